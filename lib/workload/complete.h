/* What follows from a decoded workload's fields taken together. */
#pragma once

#include "workload/workload.h"

/* Reads the DDL, names the writers, orders the readers, and refuses fields that contradict each other. */
void hp_workload_complete(hp_arena *arena, hp_workload *workload);
/* Fills table.columns from a CREATE TABLE. */
void hp_paste_columns(hp_arena *arena, hp_workload *workload, const char *ddl);
