#include "design/lore.h"

#include "capability/embedded.h"
#include "capability/release.h"

hp_lore *hp_lore_new(hp_arena *arena)
{
    hp_lore *lore = HP_NEW(arena, hp_lore);
    *lore = (hp_lore){.arena = arena, .root = hp_node_get(hp_embedded_json("capability/shared/lint"), "lint")};
    return lore;
}

const hp_node *hp_lore_section(const hp_lore *lore, const char *section)
{
    return lore ? hp_node_get(lore->root, section) : NULL;
}

const hp_node *hp_lore_entry(const hp_lore *lore, const char *section, const char *name)
{
    return name ? hp_node_get(hp_lore_section(lore, section), name) : NULL;
}

bool hp_lore_reserves(const hp_lore *lore, const char *flink_line, const hp_token *name)
{
    if (!lore || name->kind != HP_TOKEN_WORD)
        return false;
    const char *word = hp_upper(lore->arena, name->value);
    return hp_json_list_has(lore->root, "reserved_words", word) ||
           hp_json_list_has(hp_lore_section(lore, "also_reserved"), flink_line, word);
}

bool hp_lore_holds(const hp_lore *lore, const hp_capability *capability, const char *behaviour)
{
    const hp_node *entry = hp_lore_entry(lore, "behaviours", behaviour);
    const char *since = hp_json_string_at(entry, "since");
    const char *before = hp_json_string_at(entry, "before");
    return entry && (!since || hp_release_compare(capability->hudi, since) >= 0) &&
           (!before || hp_release_compare(capability->hudi, before) < 0);
}

hp_capabilities hp_lore_releases(hp_lore *lore)
{
    hp_strings names = hp_builtin_releases(lore->arena);
    for (size_t i = lore->releases.count; i < names.count; i++)
        HP_PUSH(lore->arena, lore->releases, hp_capability_builtin(lore->arena, names.items[i]));
    return lore->releases;
}

const hp_node *hp_lore_flink_keys(hp_lore *lore)
{
    if (!lore->flink_keys)
        lore->flink_keys = hp_node_get(hp_embedded_json("capability/shared/flink_keys"), "flink_keys");
    return lore->flink_keys;
}
