#include "rules/rules.h"

#include "rules/check.h"

static void place_at(hp_finding *finding, hp_place place)
{
    if (!finding->place.line)
        finding->place = place;
}

void hp_about_setting(const hp_check *check, hp_finding *finding, const hp_job *job, hp_setting setting)
{
    hp_add_subject(check->findings, finding, job->values[setting].key);
    place_at(finding, job->values[setting].place);
}

void hp_about_column(const hp_check *check, hp_finding *finding, const hp_schema *schema, const char *name)
{
    hp_add_subject(check->findings, finding, name);
    place_at(finding, hp_schema_place(schema, hp_schema_column(schema, name)));
}

void hp_about_job(const hp_check *check, hp_finding *finding, const hp_job *job, const char *field)
{
    const hp_workload *workload = check->design->workload;
    if (job->source == &workload->source && hp_starts_with(field, "source"))
        hp_add_subject(check->findings, finding, field);
    else if (job->writer)
        hp_add_subject(check->findings, finding,
                       hp_format(check->arena, "writers[%d].%s", (int)(job->writer - workload->writers.items), field));
    finding->culprit = job;
    place_at(finding, job->place);
}

static void check_declaration(const hp_check *check, const hp_job *job)
{
    hp_check_columns(check, job);
    hp_check_keys(check, job);
    hp_check_partitions(check, job);
}

void hp_check_design(const hp_design *design, hp_findings *findings)
{
    const hp_check check = {
        design->arena, design, design->lead, &design->workload->table, findings, hp_design_inventory(design)};
    hp_check_index(&check);
    hp_check_concurrency(&check);
    hp_check_release(&check);
    check_declaration(&check, design->lead);
    HP_EACH (job, design->jobs) {
        if ((*job)->schema != design->lead->schema)
            check_declaration(&check, *job);
        hp_check_source(&check, *job);
        hp_check_operation(&check, *job);
        hp_check_options(&check, *job);
    }
    hp_check_services(&check);
    hp_check_readers(&check);
    hp_check_catalog(&check);
}
