/* Reads the syntax of java.util.Properties. */
#pragma once

#include "base/str.h"

typedef struct {
    const char *key, *value;
    uint32_t line; /* where the entry starts */
} hp_property;

typedef HP_LIST(hp_property) hp_properties;

/* Bytes that are not UTF-8 (or UTF-16 with a mark) are ISO-8859-1, as Java has them. Repeated keys are all kept. */
hp_properties hp_properties_parse(hp_arena *arena, const char *bytes, size_t length);
/* The last entry with this key, or NULL. */
const hp_property *hp_properties_find(hp_properties properties, const char *key);
