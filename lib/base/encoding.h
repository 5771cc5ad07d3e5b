/* Turns the bytes of a saved file into the text that the readers expect. */
#pragma once

#include "base/arena.h"

/* Returns UTF-8 with "\n" line ends and no byte-order mark. UTF-16 with a mark is converted; NUL bytes and other
 * encodings are refused with their line. */
const char *hp_decode_text(hp_arena *arena, const char *bytes, size_t length);
/* Reads one character of valid UTF-8 and moves past it. */
uint32_t hp_next_character(const char **at);
