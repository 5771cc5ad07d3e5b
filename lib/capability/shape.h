/* Checks a user's profile against the project's own JSON Schema, so that queries need not doubt its shape. */
#pragma once

#include "base/json_in.h"

/* Knows only the keywords that capability.schema.json uses. Refuses with the path of what does not fit. */
void hp_check_shape(hp_arena *arena, const hp_node *value, const hp_node *schema, const char *path);
