/* A profile is a JSON merge patch (RFC 7396) over those that it extends. */
#include "base/error.h"
#include "base/text.h"
#include "capability/capability.h"
#include "capability/embedded.h"
#include "capability/release.h"
#include "capability/shape.h"

static void merge(hp_arena *arena, json_t *target, json_t *patch)
{
    for (void *at = json_object_iter(patch); at; at = json_object_iter_next(patch, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        json_t *old = json_object_get(target, key);
        if (json_is_null(value))
            json_object_del(target, key);
        else if (json_is_object(value) && json_is_object(old))
            merge(arena, old, value);
        else
            hp_json_check(arena, json_object_set_nocheck(target, key, value));
    }
}

static json_t *embedded_profile(hp_arena *arena, const char *name)
{
    return hp_embedded_json(arena, hp_format(arena, "capability/%s", name));
}

static json_t *resolved(hp_arena *arena, json_t *profile)
{
    const char *lone = hp_json_string_at(profile, "extends");
    hp_strings parents = lone ? HP_STRINGS(arena, lone) : hp_json_strings_at(arena, profile, "extends");
    hp_check_limit(arena, "extends", parents.count, 16, "profiles");
    json_t *whole = NULL;
    HP_EACH (name, parents) {
        json_t *parent = embedded_profile(arena, *name);
        if (!parent)
            hp_refuse(arena, "extends", "it names no built-in profile",
                      hp_format(arena, "Use %s.", hp_join_prose(arena, hp_builtin_releases(arena), "or")));
        parent = resolved(arena, parent);
        if (whole)
            merge(arena, whole, parent);
        else
            whole = parent;
    }
    if (!whole)
        return profile;
    /* A test shows something of one release, and of no other. */
    json_object_del(whole, "shown");
    merge(arena, whole, profile);
    json_object_del(whole, "extends");
    return whole;
}

static const hp_capability *wrap(hp_arena *arena, const json_t *root)
{
    hp_capability *capability = HP_NEW(arena, hp_capability);
    *capability = (hp_capability){root, hp_json_string_at(root, "hudi")};
    return capability;
}

const hp_capability *hp_capability_builtin(hp_arena *arena, const char *hudi)
{
    if (!hp_strings_have(hp_builtin_releases(arena), hudi))
        return NULL;
    return wrap(arena, resolved(arena, embedded_profile(arena, hudi)));
}

const hp_capability *hp_capability_parse(hp_arena *arena, const char *json, size_t length)
{
    const json_t *root = resolved(arena, hp_json_parse(arena, json, length));
    hp_check_shape(arena, root, hp_embedded_json(arena, "schema/capability.schema"), "");
    const hp_capability *capability = wrap(arena, root);
    if (!hp_release_has_patch(capability->hudi) || !hp_is_made_of(capability->hudi, ".-_+"))
        hp_refuse(arena, "hudi", "it is not a release number", "Write all three numbers, as in \"1.2.1\".");
    hp_strings lines = hp_json_strings_at(arena, root, "flink");
    if (lines.count == 0)
        hp_refuse(arena, "flink", "it lists no Flink line", "List those that the release has a bundle for.");
    HP_EACH (line, lines)
        if (!hp_capability_entry(capability, "flink_lines", *line))
            hp_refuse(arena, "flink", "it lists a line that \"flink_lines\" does not describe",
                      "Add that line's settings there.");
    return capability;
}
