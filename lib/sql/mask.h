/* Hides the credentials in a file that is to be quoted. It goes by the text alone, so broken SQL, comments and the
 * code around a statement are covered too. */
#pragma once

#include "base/str.h"

#define HP_MASK "***"
/* Stands for each hidden byte, so that places stay as they are. */
enum { HP_HIDDEN = '\x01' };

/* Also for a misspelt key, which is the kind that gets quoted. */
bool hp_key_may_be_secret(hp_arena *arena, const char *key);
/* Returns the text with HP_HIDDEN over every credential that follows its key, and adds those to `secrets`. */
const char *hp_hide_credentials(hp_arena *arena, const char *text, hp_strings *secrets);
/* Puts HP_MASK for hidden bytes, for credentials inside addresses, and for each of `secrets` that is not a short word.
 */
const char *hp_mask(hp_arena *arena, const char *text, hp_strings secrets);
