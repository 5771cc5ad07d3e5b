/* The statements around a Flink writer's CREATE TABLE: what must exist first, and the write itself. */
#include <string.h>

#include "design/source.h"
#include "plan/stage.h"
#include "sql/quote.h"

typedef struct {
    hp_arena *arena;
    const hp_job *job;
    hp_index declared;
} selection;

static const char *select_item(const selection *s, const hp_column *column)
{
    const char *name = hp_sql_name(s->arena, column->name);
    const char *type = hp_type_nullable_text(s->arena, column->type);
    if (!hp_job_writes_column(s->job, column->name))
        return hp_format(s->arena, "CAST(NULL AS %s) AS %s", type, name);
    size_t position = hp_index_find(&s->declared, column->name);
    const hp_type *given = position == HP_ABSENT ? NULL : s->job->source->declared->columns.items[position].type;
    bool needs_cast = column->expression || (given && !hp_equal(hp_type_nullable_text(s->arena, given), type));
    const char *value = hp_or(column->expression, name);
    if (needs_cast && !hp_type_is_nested(column->type))
        return hp_format(s->arena, "CAST(%s AS %s) AS %s", value, type, name);
    return column->expression ? hp_format(s->arena, "%s AS %s", value, name) : name;
}

/* A delete selects the key alone. */
static const char *select_for(hp_arena *arena, const hp_job *job, const char *indent)
{
    const hp_source *source = job->source;
    const selection s = {arena, job, hp_source_columns(arena, source)};
    bool deletes = job->operation == HP_OP_DELETE;
    bool by_name = deletes || hp_job_is_partial(job);
    hp_strings items = {0};
    HP_EACH (column, job->schema->columns) {
        by_name |= column->expression != NULL;
        if (!deletes || hp_job_writes_column(job, column->name))
            HP_PUSH(arena, items, select_item(&s, column));
    }
    if (source->query && !by_name)
        return source->query;
    hp_text text = hp_text_new(arena);
    hp_addf(&text, "SELECT\n%s  %s\n%sFROM ", indent, hp_join(arena, items, hp_format(arena, ",\n%s  ", indent)),
            indent);
    if (source->query)
        hp_addf(&text, "(\n%s\n%s)", source->query, indent);
    else
        hp_add(&text, hp_sql_names(arena, source->name, "."));
    if (source->where)
        hp_addf(&text, "\n%sWHERE %s", indent, source->where);
    return hp_text_string(&text);
}

const char *hp_select_for(hp_arena *arena, const hp_job *job)
{
    return select_for(arena, job, "");
}

static const char *write_statement(hp_arena *arena, const hp_job *job, hp_strings name)
{
    const char *table = hp_sql_names(arena, name, ".");
    if (job->operation != HP_OP_DELETE)
        return hp_format(arena, "INSERT %s %s\n%s", job->operation == HP_OP_OVERWRITE ? "OVERWRITE" : "INTO", table,
                         select_for(arena, job, ""));
    const char *own = name.items[name.count - 1];
    const char *alias = hp_sql_name(arena, hp_format(arena, "%s_to_delete", own));
    hp_strings matches = {0};
    HP_EACH (key, job->schema->key)
        HP_PUSH(arena, matches,
                hp_format(arena, "%s.%s = %s.%s", alias, hp_sql_name(arena, *key), hp_sql_name(arena, own),
                          hp_sql_name(arena, *key)));
    return hp_format(arena, "DELETE FROM %s\nWHERE EXISTS (\n  SELECT 1\n  FROM (\n    %s\n  ) AS %s\n  WHERE %s\n)",
                     table, select_for(arena, job, "    "), alias, hp_join(arena, matches, " AND "));
}

static bool same_table(hp_strings source, const char *database, const char *name)
{
    const char *source_database = source.count > 1 ? source.items[source.count - 2] : "default_database";
    return source.count > 0 && hp_equal(source.items[source.count - 1], name) && hp_equal(source_database, database);
}

static hp_strings name_in_session(const hp_plan *plan, const hp_source *source)
{
    const hp_table *table = &plan->workload->table;
    const char *database = hp_or(table->database, "default_database");
    bool is_taken = same_table(source->name, database, table->name);
    HP_EACH (other, source->tables)
        is_taken |= same_table((*other)->name, database, table->name);
    if (is_taken)
        return HP_STRINGS(plan->arena, hp_format(plan->arena, "%s_hudi", hp_or(table->database, "default")),
                          table->name);
    return table->database ? HP_STRINGS(plan->arena, database, table->name) : HP_STRINGS(plan->arena, table->name);
}

/* Only Hudi's own catalog stores counts by partition. It puts a table at catalog.path/database/table. */
static hp_strings name_in_hudi_catalog(const hp_plan *plan, hp_script *script)
{
    hp_arena *arena = plan->arena;
    char *root = hp_copy(arena, plan->design.path, strlen(plan->design.path));
    const char *parts[2] = {"", ""};
    for (size_t i = 2; i > 0 && strrchr(root, '/'); i--) {
        char *slash = strrchr(root, '/');
        parts[i - 1] = slash + 1;
        *slash = '\0';
    }
    HP_PUSH(arena, script->preamble,
            hp_format(arena,
                      "-- Only a Hudi catalog stores the bucket counts. DROP TABLE in it deletes the data.\n"
                      "CREATE CATALOG `hudi_lake` WITH ('type' = 'hudi', 'mode' = 'dfs', 'catalog.path' = %s)",
                      hp_sql_string(arena, root)));
    script->table_persists = true;
    return HP_STRINGS(arena, "hudi_lake", parts[0], parts[1]);
}

static void create_database(hp_arena *arena, hp_script *script, hp_strings table)
{
    table.count--;
    if (table.count > 0)
        hp_strings_add_once(arena, &script->preamble,
                            hp_format(arena, "CREATE DATABASE IF NOT EXISTS %s", hp_sql_names(arena, table, ".")));
}

static void write_script(const hp_plan *plan, hp_planned_writer *writer)
{
    hp_arena *arena = plan->arena;
    const hp_source *source = writer->job->source;
    hp_script *script = &writer->script;
    if (source->statements.count == 0 && !source->query)
        script->missing_table = hp_join(arena, source->name, ".");
    /* A DDL with statements other than tables is taken to create its own databases. */
    HP_EACH (table, source->tables)
        if ((*table)->name.count == 2 && source->statements.count == source->tables.count)
            create_database(arena, script, (*table)->name);
    HP_EACH (statement, source->statements)
        HP_PUSH(arena, script->preamble, *statement);
    hp_strings name = plan->bucket_expressions ? name_in_hudi_catalog(plan, script) : name_in_session(plan, source);
    create_database(arena, script, name);
    script->table = hp_sql_names(arena, name, ".");
    script->write = write_statement(arena, writer->job, name);
}

/* A statement names every column, so a thousand writers of a wide table must not each build their own. */
static bool writes_alike(const hp_job *a, const hp_job *b)
{
    return a->source && a->source == b->source && a->operation == b->operation && a->schema == b->schema &&
           !hp_job_is_partial(a) && !hp_job_is_partial(b);
}

void hp_stage_statements(hp_plan *plan)
{
    if (!plan->workload->table.name || !plan->design.path)
        return;
    HP_EACH (writer, plan->writers) {
        if (writer != plan->writers.items && writes_alike(writer->job, writer[-1].job)) {
            writer->script = writer[-1].script;
        } else if (writer->job->source) {
            write_script(plan, writer);
        }
    }
}
