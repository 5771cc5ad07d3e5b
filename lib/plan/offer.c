#include "plan/offer.h"

#include <string.h>

#include "capability/release.h"

struct hp_trials {
    const char *workload_json;
    hp_arena *scratch; /* of the trial under way */
    HP_LIST(const hp_capability *) profiles;
};

static void end_trial(void *trials)
{
    struct hp_trials *all = trials;
    hp_arena_free(all->scratch);
    all->scratch = NULL;
}

struct hp_trials *hp_trials_new(const hp_plan *plan)
{
    struct hp_trials *trials = HP_NEW(plan->arena, struct hp_trials);
    hp_defer(plan->arena, end_trial, trials);
    return trials;
}

const hp_capability *hp_builtin_profile(hp_offering *o, const char *release)
{
    HP_EACH (profile, o->trials->profiles)
        if (hp_equal((*profile)->hudi, release))
            return *profile;
    HP_PUSH(o->arena, o->trials->profiles, hp_capability_builtin(o->arena, release));
    return o->trials->profiles.items[o->trials->profiles.count - 1];
}

static const hp_capability *profile_for(hp_offering *o, const hp_workload *patched)
{
    const char *hudi = patched->target.hudi;
    if (!hudi || hp_equal(hudi, o->workload->target.hudi) || hp_equal(hudi, o->plan->capability->hudi))
        return o->plan->capability;
    return hp_builtin_profile(o, hp_nearest_release(o->arena, hudi));
}

static json_t *child_of(json_t *parent, const char *segment)
{
    int64_t position = 0;
    return json_is_array(parent) && hp_parse_integer(segment, &position) ? json_array_get(parent, (size_t)position)
                                                                         : json_object_get(parent, segment);
}

static void change(hp_arena *arena, json_t *parent, const char *segment, const char *json)
{
    json_t *value = json ? hp_json_parse(arena, json, strlen(json)) : NULL;
    int64_t position = 0;
    if (!json_is_array(parent))
        hp_json_check(arena, value ? json_object_set(parent, segment, value) : json_object_del(parent, segment));
    else if (hp_parse_integer(segment, &position))
        hp_json_check(arena, value ? json_array_set(parent, (size_t)position, value)
                                   : json_array_remove(parent, (size_t)position));
}

/* Applies the edit, and adds the operation that does the same. A missing parent is added with the value inside it. */
static void apply(hp_arena *arena, json_t *document, hp_edit edit, hp_strings *operations)
{
    hp_strings segments = hp_split(arena, edit.pointer, '/');
    json_t *parent = document;
    size_t depth = 0;
    for (; depth + 1 < segments.count && child_of(parent, segments.items[depth]); depth++)
        parent = child_of(parent, segments.items[depth]);
    bool exists = child_of(parent, segments.items[depth]) != NULL;
    if (!edit.json && !exists)
        return;
    for (; segments.count > depth + 1; segments.count--)
        edit.json = hp_format(arena, "{\"%s\": %s}", segments.items[segments.count - 1], edit.json);
    change(arena, parent, segments.items[depth], edit.json);
    const char *path = hp_join(arena, segments, "/");
    HP_PUSH(arena, *operations,
            edit.json ? hp_format(arena, "{\"op\": \"%s\", \"path\": \"/%s\", \"value\": %s}",
                                  exists ? "replace" : "add", path, edit.json)
                      : hp_format(arena, "{\"op\": \"remove\", \"path\": \"/%s\"}", path));
}

typedef struct {
    hp_offering *offering;
    hp_edits edits;
    hp_alternative alternative; /* has a patch if it cleared the finding */
} trial;

static void run_trial(hp_arena *scratch, void *context)
{
    trial *t = context;
    hp_offering *o = t->offering;
    json_t *document = hp_json_parse(scratch, o->trials->workload_json, strlen(o->trials->workload_json));
    hp_strings operations = {0};
    HP_EACH (edit, t->edits)
        apply(scratch, document, *edit, &operations);
    const hp_workload *patched = hp_workload_decode(scratch, document);
    const hp_plan *result = hp_plan_decide(scratch, patched, profile_for(o, patched));
    bool is_worse = hp_plan_renders(o->plan) && hp_worst_severity(&result->findings) == HP_BLOCKER;
    if (is_worse || hp_findings_have(&result->findings, o->code))
        return;
    const char *patch = hp_format(scratch, "[%s]", hp_join(scratch, operations, ", "));
    t->alternative.patch = hp_json_parse(o->arena, patch, strlen(patch));
    t->alternative.leads_to = hp_plan_status(result);
}

bool hp_offer(hp_offering *o, const char *summary, hp_edits edits)
{
    if (edits.count == 0)
        return false;
    if (!o->trials->workload_json)
        o->trials->workload_json = hp_workload_json(o->arena, o->workload);
    o->trials->scratch = hp_arena_new();
    if (!o->trials->scratch)
        hp_out_of_memory(o->arena);
    trial t = {o, edits, {.summary = summary}};
    const hp_error *failure = hp_try(o->trials->scratch, run_trial, &t);
    if (failure && failure->status == HUDIPLAN_NO_MEMORY)
        hp_out_of_memory(o->arena);
    end_trial(o->trials);
    if (t.alternative.patch)
        HP_PUSH(o->arena, o->alternatives, t.alternative);
    return t.alternative.patch != NULL;
}

void hp_edit_add(hp_offering *o, hp_edits *edits, const char *pointer, const char *json)
{
    HP_PUSH(o->arena, *edits, (hp_edit){pointer, json});
}

bool hp_offer_json(hp_offering *o, const char *summary, const char *pointer, const char *json)
{
    return hp_offer(o, summary, (hp_edits){&(hp_edit){pointer, json}, 1, 1});
}

bool hp_offer_text(hp_offering *o, const char *summary, const char *pointer, const char *text)
{
    return hp_offer_json(o, summary, pointer, hp_json_quote(o->arena, text));
}

void hp_advise(hp_offering *o, const char *summary)
{
    HP_PUSH(o->arena, o->alternatives, (hp_alternative){.summary = summary});
}
