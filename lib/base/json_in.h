/* Reading JSON through jansson, guarded against its known faults. */
#pragma once

#include "base/node.h"

enum { HP_JSON_MAX_BYTES = 32 * 1024 * 1024, HP_JSON_MAX_DEPTH = 32, HP_JSON_MAX_VALUES = 1000000 };

/* Bad JSON is refused with its line; the message never quotes the input. */
const hp_node *hp_json_parse(hp_arena *arena, const char *bytes, size_t length);

/* Members of an object that may be NULL; an absent member gives NULL, 0, false or an empty list. */
const char *hp_json_string_at(const hp_node *object, const char *key);
int64_t hp_json_integer_at(const hp_node *object, const char *key);
bool hp_json_is_true_at(const hp_node *object, const char *key);
bool hp_json_list_has(const hp_node *object, const char *key, const char *string);
hp_strings hp_json_strings_at(hp_arena *arena, const hp_node *object, const char *key);
hp_strings hp_json_keys(hp_arena *arena, const hp_node *object);
