/* One Flink writer's script. */
#include "base/quote.h"
#include "render/render.h"
#include "sql/quote.h"

static void add_reason(hp_text *out, const char *reason)
{
    if (reason)
        hp_addf(out, "  -- %s", hp_sql_comment(out->arena, reason));
    hp_add_char(out, '\n');
}

static void add_option(hp_text *out, const char *before, const hp_option *option, const char *after)
{
    hp_addf(out, "%s%s = %s%s", before, hp_sql_string(out->arena, option->key),
            hp_sql_string(out->arena, option->value), after);
    add_reason(out, option->reason);
}

static void add_columns(hp_text *out, const hp_schema *schema)
{
    hp_arena *arena = out->arena;
    hp_strings elements = {0};
    HP_EACH (column, schema->columns)
        HP_PUSH(arena, elements,
                hp_format(arena, "%s %s%s%s", hp_sql_name(arena, column->name), hp_type_text(arena, column->type),
                          column->comment ? " COMMENT " : "",
                          column->comment ? hp_sql_string(arena, hp_one_line(arena, column->comment)) : ""));
    if (schema->key.count > 0)
        HP_PUSH(arena, elements,
                hp_format(arena, "PRIMARY KEY (%s) NOT ENFORCED", hp_sql_names(arena, schema->key, ", ")));
    hp_addf(out, " (\n  %s\n)", hp_join(arena, elements, ",\n  "));
    if (schema->partition_by.count > 0)
        hp_addf(out, " PARTITIONED BY (%s)", hp_sql_names(arena, schema->partition_by, ", "));
}

static void add_table(hp_text *out, const hp_planned_writer *writer)
{
    hp_options options = writer->job->options;
    hp_addf(out, "CREATE TABLE %s%s", writer->script.table_persists ? "IF NOT EXISTS " : "", writer->script.table);
    add_columns(out, writer->job->schema);
    hp_add(out, " WITH (\n");
    for (size_t i = 0; i < options.count; i++)
        add_option(out, "  ", &options.items[i], i + 1 < options.count ? "," : "");
    hp_add(out, ");\n\n");
}

/* What no option shows, for whoever lints the script without its workload. */
static void add_directives(hp_text *out, const hp_job *job)
{
    if (job->runs != HP_CONCURRENT)
        hp_addf(out, "-- hudiplan: runs %s\n", hp_runs_words[job->runs]);
    if (job->overlap != HP_OVERLAP_UNKNOWN)
        hp_addf(out, "-- hudiplan: overlap %s\n",
                job->overlap == HP_OVERLAP_NONE   ? "none"
                : job->overlap == HP_OVERLAP_KEYS ? "keys"
                                                  : "partitions");
}

void hp_render_flink_sql(hp_text *out, const hp_plan *plan, const hp_planned_writer *writer)
{
    hp_arena *arena = out->arena;
    const hp_job *job = writer->job;
    hp_add_wrapped(
        out, "-- ", "-- ",
        hp_sql_comment(arena, hp_format(arena, "%s %s. Its jars and start order are in writers/%s.md.%s", job->name,
                                        hp_join_prose(arena, writer->duties, "and"), job->name,
                                        plan->writers.count > 1 || plan->inventory.several
                                            ? " The keys of shared.properties apply identically to every writer."
                                            : "")),
        120);
    add_directives(out, job);
    hp_add_char(out, '\n');
    HP_EACH (setting, job->settings)
        hp_addf(out, "%sSET %s = %s;\n",
                setting->reason ? hp_format(arena, "-- %s\n", hp_sql_comment(arena, setting->reason)) : "",
                hp_sql_string(arena, setting->key), hp_sql_string(arena, setting->value));
    hp_add_char(out, '\n');
    if (job->source->statements.count == 0 && !job->source->query)
        hp_addf(out, "-- The table %s must exist in this session.\n\n",
                hp_sql_comment(arena, hp_join(arena, job->source->name, ".")));
    HP_EACH (statement, writer->script.preamble)
        hp_addf(out, "%s;\n\n", *statement);
    add_table(out, writer);
    hp_addf(out, "%s;\n", writer->script.write);
}
