/* Takes the credentials out of SQL. */
#pragma once

#include "base/str.h"

/* Replaces each credential in an option, also inside a hint, by a ${NAME} placeholder, and drops the comments that
 * may hold one. Text that went through it once comes back unchanged. */
const char *hp_sql_redact(hp_arena *arena, const char *source);
/* Adds the ${NAME}s in the text to `names`. */
void hp_sql_placeholders(hp_arena *arena, const char *source, hp_strings *names);
