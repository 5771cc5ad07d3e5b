/* Reading JSON through jansson, guarded against its known faults. */
#pragma once

#include <jansson.h>

#include "base/str.h"

enum { HP_JSON_MAX_BYTES = 32 * 1024 * 1024, HP_JSON_MAX_DEPTH = 32 };

/* The arena owns the result. Bad JSON is refused with its line; the message never quotes the input. */
json_t *hp_json_parse(hp_arena *arena, const char *bytes, size_t length);
/* Gives a new reference to the arena; NULL is taken as jansson running out of memory. */
json_t *hp_json_own(hp_arena *arena, json_t *value);
/* For jansson's calls that return -1 when memory is out. */
void hp_json_check(hp_arena *arena, int result);

/* Members of an object that may be NULL; an absent member gives NULL, 0, false or an empty list. */
const char *hp_json_string_at(const json_t *object, const char *key);
int64_t hp_json_integer_at(const json_t *object, const char *key);
bool hp_json_is_true_at(const json_t *object, const char *key);
bool hp_json_list_has(const json_t *object, const char *key, const char *string);
hp_strings hp_json_strings_at(hp_arena *arena, const json_t *object, const char *key);
hp_strings hp_json_keys(hp_arena *arena, const json_t *object);
