#include "ask/draft.h"

#include <string.h>

#include "base/error.h"
#include "base/units.h"

static const hp_node *parse(hp_arena *arena, const char *json)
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

/* A NULL `value` removes. Whatever stands in the way of the steps becomes a list or a section. */
static const hp_node *put(hp_arena *arena, const hp_node *parent, const char **steps, size_t count,
                          const hp_node *value, const char *field)
{
    int64_t position = 0;
    if (hp_node_is_array(parent) &&
        (!hp_parse_integer(*steps, &position) || position < 0 || (size_t)position > hp_node_count(parent)))
        hp_refuse(arena, field, "the list has no such item", "Count its items from 0.");
    if (count > 1) {
        const hp_node *child = hp_node_child(parent, *steps);
        if (!hp_node_is_object(child) && !hp_node_is_array(child))
            child = parse(arena, hp_is_digit(*steps[1]) ? "[]" : "{}");
        value = put(arena, child, steps + 1, count - 1, value, field);
    }
    /* A null, so that decoding still checks the field's name. */
    return hp_node_with(arena, parent, *steps, value || hp_node_is_array(parent) ? value : parse(arena, "null"));
}

static void put_deep(hp_draft *draft, hp_strings steps, const hp_node *value, const char *field)
{
    if (steps.count > 0)
        draft->root = put(draft->arena, draft->root, steps.items, steps.count, value, field);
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

void hp_draft_patch(hp_draft *draft, const hp_node *patch)
{
    for (size_t n = 0; n < hp_node_count(patch); n++) {
        const hp_node *operation = hp_node_at(patch, n);
        hp_strings steps = hp_split(draft->arena, hp_json_string_at(operation, "path"), '/');
        const hp_node *value = hp_node_get(operation, "value");
        put_deep(draft, steps, value, "");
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
    return hp_workload_decode(arena, hp_node_with(arena, draft->root, "interview", parse(arena, notes)));
}
