/* The JSON files of capability/ and schema/, compiled in by tools/embed.py. */
#pragma once

#include "base/json_in.h"

typedef struct {
    const char *name; /* such as "capability/1.2.1" */
    const char *bytes;
    size_t length;
} hp_embedded_file;

extern const hp_embedded_file hp_embedded_files[];

/* NULL if there is no such file. */
json_t *hp_embedded_json(hp_arena *arena, const char *name);
