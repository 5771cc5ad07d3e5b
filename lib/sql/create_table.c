#include "sql/create_table.h"

#include "sql/expression.h"

static void read_column(hp_cursor *cursor, hp_create_table *table)
{
    hp_sql_column column = {.place = cursor->at};
    column.name = hp_expect_name(cursor, "a column's name");
    if (hp_accept(cursor, "AS")) {
        const hp_token *first = cursor->at;
        hp_skip_expression(cursor, "COMMENT");
        column.expression = hp_tokens_text(cursor->arena, first, cursor->at);
        column.type = hp_expression_type(cursor->arena, first, cursor->at);
    } else {
        column.type = hp_type_read(cursor);
    }
    column.is_metadata = hp_accept(cursor, "METADATA");
    if (column.is_metadata && hp_accept(cursor, "FROM"))
        hp_expect_string(cursor, "the metadata's key");
    hp_accept(cursor, "VIRTUAL");
    if (hp_accept(cursor, "CONSTRAINT"))
        hp_expect_name(cursor, "the constraint's name");
    if (hp_accept(cursor, "PRIMARY KEY")) {
        HP_PUSH(cursor->arena, table->primary_key, column.name);
        hp_accept(cursor, "NOT ENFORCED");
    }
    if (hp_accept(cursor, "COMMENT"))
        column.comment = hp_expect_string(cursor, "the comment");
    HP_PUSH(cursor->arena, table->columns, column);
}

static void read_element(hp_cursor *cursor, hp_create_table *table)
{
    if (hp_accept(cursor, "CONSTRAINT"))
        hp_expect_name(cursor, "the constraint's name");
    if (hp_accept(cursor, "PRIMARY KEY")) {
        table->primary_key = hp_expect_name_list(cursor);
        hp_accept(cursor, "NOT ENFORCED");
    } else if (hp_accept(cursor, "WATERMARK FOR")) {
        hp_skip_expression(cursor, NULL);
    } else {
        read_column(cursor, table);
    }
}

hp_sql_options hp_sql_options_read(hp_cursor *cursor)
{
    hp_sql_options options = {0};
    hp_expect(cursor, "(");
    if (hp_accept(cursor, ")"))
        return options;
    do {
        hp_sql_option option = {.place = cursor->at};
        option.key = hp_expect_string(cursor, "an option's key");
        hp_expect(cursor, "=");
        option.value = hp_expect_string(cursor, "the option's value");
        HP_PUSH(cursor->arena, options, option);
    } while (hp_accept(cursor, ","));
    hp_expect(cursor, ")");
    return options;
}

static void read_clause(hp_cursor *cursor, hp_create_table *table)
{
    if (hp_accept(cursor, "COMMENT")) {
        hp_expect_string(cursor, "the comment");
    } else if (hp_accept(cursor, "PARTITIONED BY")) {
        table->partitioned_by = hp_expect_name_list(cursor);
    } else if (hp_accept(cursor, "WITH")) {
        table->options = hp_sql_options_read(cursor);
    } else if (hp_accept(cursor, "LIKE")) {
        table->like = hp_expect_qualified_name(cursor, "a table's name");
        hp_skip_expression(cursor, NULL);
    } else if (hp_accept(cursor, "DISTRIBUTED")) {
        hp_skip_expression(cursor, "WITH");
    } else {
        hp_unexpected(cursor, "COMMENT, PARTITIONED BY, WITH, LIKE or the end of the statement");
    }
}

hp_create_table *hp_create_table_read(hp_cursor *cursor)
{
    if (!hp_accept(cursor, "CREATE TABLE") && !hp_accept(cursor, "CREATE TEMPORARY TABLE"))
        return NULL;
    hp_accept(cursor, "IF NOT EXISTS");
    hp_create_table *table = HP_NEW(cursor->arena, hp_create_table);
    table->place = cursor->at;
    table->name = hp_expect_qualified_name(cursor, "the table's name");
    if (hp_accept(cursor, "(")) {
        do
            read_element(cursor, table);
        while (hp_accept(cursor, ","));
        if (!hp_accept(cursor, ")"))
            hp_unexpected(cursor, "\",\" or \")\" after the column");
    }
    while (!hp_at_statement_end(cursor))
        read_clause(cursor, table);
    return table;
}

const char *hp_sql_option_value(hp_sql_options options, const char *key)
{
    const char *value = NULL;
    HP_EACH (option, options)
        value = hp_equal(option->key, key) ? option->value : value;
    return value;
}
