/* What the rules share. Each file of rules has one entry here, and a row in rules.c. */
#pragma once

#include "base/units.h"
#include "design/design.h"

typedef struct {
    hp_arena *arena;
    const hp_design *design;
    const hp_job *lead;
    const hp_table *table; /* the workload's */
    hp_findings *findings;
    hp_inventory inventory;
} hp_check;

/* Each adds a subject to a finding, and the first one with a place gives the finding its place. */
void hp_about_setting(const hp_check *check, hp_finding *finding, const hp_job *job, hp_setting setting);
void hp_about_column(const hp_check *check, hp_finding *finding, const hp_schema *schema, const char *name);
/* Makes the job the culprit. `field` is one of its writer's, such as "operation". */
void hp_about_job(const hp_check *check, hp_finding *finding, const hp_job *job, const char *field);

/* Returns the column, or reports that `field` names none. */
const hp_column *hp_expect_column(const hp_check *check, const hp_schema *schema, const char *name, const char *field);

/* These judge the table as one job declares it, and run once for each declaration. */
void hp_check_columns(const hp_check *check, const hp_job *job);
void hp_check_keys(const hp_check *check, const hp_job *job);
void hp_check_partitions(const hp_check *check, const hp_job *job);

/* These run for each job. */
void hp_check_source(const hp_check *check, const hp_job *job);
void hp_check_operation(const hp_check *check, const hp_job *job);
void hp_check_options(const hp_check *check, const hp_job *job);

/* These run once. */
void hp_check_release(const hp_check *check);
void hp_check_index(const hp_check *check);
void hp_check_concurrency(const hp_check *check);
void hp_check_services(const hp_check *check);
void hp_check_readers(const hp_check *check);
void hp_check_catalog(const hp_check *check);
