/* What only the reading of scripts needs to know of Hudi and Flink: capability/shared/lint.json, Flink's own keys, and
 * the other releases. Each part is loaded when it is first asked for, so that a plan never pays for it. */
#pragma once

#include "capability/capability.h"
#include "sql/lexer.h"

typedef HP_LIST(const hp_capability *) hp_capabilities;

typedef struct {
    hp_arena *arena;
    const hp_node *root, *flink_keys;
    hp_capabilities releases;
} hp_lore;

hp_lore *hp_lore_new(hp_arena *arena);
/* Each takes a NULL `lore`, which knows nothing. */
const hp_node *hp_lore_section(const hp_lore *lore, const char *section);
const hp_node *hp_lore_entry(const hp_lore *lore, const char *section, const char *name);
/* Whether that Flink line takes this name only in back-quotes, and it has none. */
bool hp_lore_reserves(const hp_lore *lore, const char *flink_line, const hp_token *name);
/* Whether the release has this entry of "behaviours". */
bool hp_lore_holds(const hp_lore *lore, const hp_capability *capability, const char *behaviour);

/* The built-in profiles, from oldest to newest. */
hp_capabilities hp_lore_releases(hp_lore *lore);
/* Flink's SET keys, each with the lines that are known to lack it. */
const hp_node *hp_lore_flink_keys(hp_lore *lore);
