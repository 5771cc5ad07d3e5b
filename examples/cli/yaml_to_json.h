/* YAML for people, JSON for the library. */
#pragma once

#include <jansson.h>

typedef struct {
    char *json;    /* the caller frees it */
    json_t *lines; /* a field's path, such as "table.key", to its line; the caller releases it */
} cli_yaml;

/* Every scalar but null becomes a string, so that 1.20 stays 1.20 and "no" stays a name. Ends the program on bad YAML.
 */
cli_yaml cli_yaml_to_json(const char *yaml, const char *file);
