#include "gate/request.h"

#include <string.h>

#include "base/error.h"
#include "base/json_in.h"
#include "base/secrets.h"
#include "base/text.h"

static hp_strings read_names(hp_arena *arena, const hp_node *root, const char *field)
{
    const hp_node *list = hp_node_get(root, field);
    hp_strings names = hp_json_strings_at(arena, root, field);
    if (list && !hp_node_is_null(list) && (!hp_node_is_array(list) || names.count != hp_node_count(list)))
        hp_refuse(arena, field, "it has the wrong type", "Give a list of strings.");
    HP_EACH (name, names) {
        if (!**name)
            hp_refuse(arena, field, "one is empty", "Give each a name.");
        *name = hp_mask_secrets(arena, *name, HP_REMOVED_CREDENTIAL);
    }
    return names;
}

static const char *read_instant(hp_arena *arena, const hp_node *root, const char *field)
{
    const hp_node *value = hp_node_get(root, field);
    const char *time = hp_node_string(value);
    if (value && !hp_node_is_null(value) && (!time || !*time || time[strspn(time, "0123456789")]))
        hp_refuse(arena, field, "it is not an instant's time",
                  "Give the digits that start the instant's file name, such as \"20260301060000123\".");
    return time;
}

const hp_gate_request *hp_gate_request_parse(hp_arena *arena, const char *json, size_t length)
{
    const hp_node *root = hp_json_parse(arena, json, length);
    if (!hp_node_is_object(root))
        hp_refuse(arena, "request", "it is not a JSON object", "See hudiplan(3).");
    hp_strings known = HP_STRINGS(arena, "paths", "checked_through", "published", "metastores", "tables");
    hp_strings fields = hp_json_keys(arena, root);
    HP_EACH (field, fields)
        if (!hp_strings_have(known, *field))
            hp_refuse(arena, *field, "the request has no such field",
                      hp_format(arena, "The nearest is %s.", hp_nearest(*field, known)));
    hp_gate_request *request = HP_NEW(arena, hp_gate_request);
    request->paths = read_names(arena, root, "paths");
    request->checked_through = read_instant(arena, root, "checked_through");
    request->published = read_instant(arena, root, "published");
    request->metastores = read_names(arena, root, "metastores");
    request->tables = read_names(arena, root, "tables");
    return request;
}
