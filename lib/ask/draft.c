#include "ask/draft.h"

#include <string.h>

#include "base/error.h"
#include "base/units.h"

static json_t *parse(hp_arena *arena, const char *json)
{
    return hp_json_parse(arena, json, strlen(json));
}

hp_draft hp_draft_of(hp_arena *arena, const hp_workload *workload)
{
    return (hp_draft){arena, workload, parse(arena, hp_workload_json(arena, workload)),
                      hp_with_empty_lists_noted(arena, workload).interview};
}

static hp_strings without(hp_arena *arena, hp_strings notes, const char *field)
{
    hp_strings kept = {0};
    HP_EACH (note, notes)
        if (!hp_starts_with(*note, field) || !strchr(".[", (*note)[strlen(field)]))
            HP_PUSH(arena, kept, *note);
    return kept;
}

static void forget(hp_draft *draft, const char *field)
{
    draft->notes.not_sure = without(draft->arena, draft->notes.not_sure, field);
    draft->notes.none = without(draft->arena, draft->notes.none, field);
}

static size_t position_in(hp_arena *arena, const json_t *list, const char *step, const char *field)
{
    int64_t position = 0;
    if (!hp_parse_integer(step, &position) || position < 0 || (size_t)position > json_array_size(list))
        hp_refuse(arena, field, "the list has no such item", "Count its items from 0.");
    return (size_t)position;
}

static json_t *get(hp_arena *arena, json_t *parent, const char *step, const char *field)
{
    return json_is_array(parent) ? json_array_get(parent, position_in(arena, parent, step, field))
                                 : json_object_get(parent, step);
}

/* A NULL `value` removes. */
static void put(hp_arena *arena, json_t *parent, const char *step, json_t *value, const char *field)
{
    if (!json_is_array(parent)) {
        hp_json_check(arena, json_object_set(parent, step, value ? value : json_null()));
        return;
    }
    size_t position = position_in(arena, parent, step, field);
    if (position < json_array_size(parent))
        hp_json_check(arena, value ? json_array_set(parent, position, value) : json_array_remove(parent, position));
    else if (value)
        hp_json_check(arena, json_array_append(parent, value));
}

static void put_deep(hp_draft *draft, hp_strings steps, json_t *value, const char *field)
{
    hp_arena *arena = draft->arena;
    json_t *parent = draft->root;
    for (size_t n = 0; n + 1 < steps.count; n++) {
        json_t *child = get(arena, parent, steps.items[n], field);
        if (!json_is_object(child) && !json_is_array(child)) {
            child = hp_json_own(arena, hp_is_digit(*steps.items[n + 1]) ? json_array() : json_object());
            put(arena, parent, steps.items[n], child, field);
        }
        parent = child;
    }
    if (steps.count > 0)
        put(arena, parent, steps.items[steps.count - 1], value, field);
}

void hp_draft_set_json(hp_draft *draft, const char *field, const char *json)
{
    hp_arena *arena = draft->arena;
    const char *dotted = hp_replace(arena, hp_replace(arena, field, "[", "."), "]", "");
    put_deep(draft, hp_split(arena, dotted, '.'), json ? parse(arena, json) : NULL, field);
    forget(draft, field);
}

void hp_draft_set_text(hp_draft *draft, const char *field, const char *text)
{
    hp_draft_set_json(draft, field, hp_json_quote(draft->arena, text));
}

void hp_draft_patch(hp_draft *draft, const json_t *patch)
{
    for (size_t n = 0; n < json_array_size(patch); n++) {
        const json_t *operation = json_array_get(patch, n);
        hp_strings steps = hp_split(draft->arena, hp_json_string_at(operation, "path"), '/');
        json_t *value = json_object_get(operation, "value");
        put_deep(draft, steps, value ? hp_json_own(draft->arena, json_deep_copy(value)) : NULL, "");
        /* Notes name items by their position, which a change to the list itself may shift. */
        bool is_item = steps.count == 2 && hp_is_digit(*steps.items[1]);
        const char *field = is_item ? steps.items[0] : hp_join(draft->arena, steps, ".");
        forget(draft, field);
        if (!value && !is_item)
            HP_PUSH(draft->arena, draft->notes.none, field);
    }
}

const hp_workload *hp_draft_finish(hp_draft *draft)
{
    hp_arena *arena = draft->arena;
    const char *notes = hp_format(arena, "{\"not_sure\": %s, \"none\": %s}", hp_json_list(arena, draft->notes.not_sure),
                                  hp_json_list(arena, draft->notes.none));
    put(arena, draft->root, "interview", parse(arena, notes), "interview");
    return hp_workload_decode(arena, draft->root);
}
