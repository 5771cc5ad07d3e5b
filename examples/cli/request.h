/* Builds the JSON requests of health and gate. Each function ends the program if it fails. */
#pragma once

#include <jansson.h>

#include "cli.h"

/* A NULL text is left out. */
void cli_request_put(json_t *request, const char *field, const char *text);
void cli_request_put_list(json_t *request, const char *field, const char *const *texts, int count, const char *flag);
/* The caller frees it. */
char *cli_request_text(const json_t *request);

/* Where the library names a field of the request, the user knows a flag or a file. A NULL field ends a table. */
typedef struct {
    const char *field, *known_as;
} cli_place;

_Noreturn void cli_request_refused(const hudiplan_error *error, const cli_place *places);

/* The plan of a workload's file, on its target's profile. */
hudiplan_plan *cli_read_plan(const char *path);
