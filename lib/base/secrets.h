/* Recognises credentials, so that no output repeats one. */
#pragma once

#include "base/arena.h"

/* What stands in a path or an address where a credential was. */
#define HP_REMOVED_CREDENTIAL "${CREDENTIAL}"

/* Whether an option with this key holds a credential. */
bool hp_key_is_secret(const char *key);
/* Replaces the credentials inside a value ("user:password@", "password=…", "sig=…") by `mask`.
 * Returns `value` itself if it holds none. */
const char *hp_mask_secrets(hp_arena *arena, const char *value, const char *mask);
/* Whether the whole value is "${NAME}". */
bool hp_is_placeholder(const char *value);
