/* Reads one value of a workload as people type it, into its one spelling. */
#pragma once

#include "workload/fields.h"

/* For every kind of field but a section and a list. `value` is not null. */
void hp_scalar_decode(hp_arena *arena, const hp_field *field, const hp_node *value, const char *path, void *slot);
/* Runs a reader of SQL, and moves its refusal from a line of that text to the field at `path`. */
void hp_read_sql_at(hp_arena *arena, const char *path, void (*read)(hp_arena *, void *), void *context);
