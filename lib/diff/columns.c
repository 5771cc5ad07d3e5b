/* The table's columns. Without schema-on-read, Hudi takes only what Avro can resolve: new nullable columns, and wider
 * numbers. */
#include "diff/compare.h"

static bool places_rows(const hp_schema *schema, const char *name)
{
    return hp_strings_have(schema->key, name) || hp_strings_have(schema->partition_by, name);
}

static const char *stored_type(hp_arena *arena, const hp_type *type)
{
    return hp_type_is_text(type)     ? "STRING"
           : hp_type_is_binary(type) ? "BYTES"
                                     : hp_type_nullable_text(arena, hp_type_widened(arena, type));
}

static void readers_first(const hp_pairing *p, hp_change *change)
{
    change->steps = hp_steps_with_all_stopped(
        p, "Declare the new columns wherever the table is read, and try the change on a copy that has old files.");
    hp_lose_state(p, change);
}

static void compare_type(const hp_pairing *p, const hp_column *old, const hp_column *new, const char *subject)
{
    hp_arena *arena = p->arena;
    const char *was = hp_type_text(arena, old->type);
    const char *is = hp_type_text(arena, new->type);
    bool is_key = hp_strings_have(p->old->schema->key, old->name) || hp_strings_have(p->new->schema->key, old->name);
    bool same_storage = hp_equal(stored_type(arena, old->type), stored_type(arena, new->type));
    bool widens =
        (old->type->kind >= HP_TYPE_TINYINT && old->type->kind <= HP_TYPE_INT && new->type->kind == HP_TYPE_BIGINT) ||
        (old->type->kind == HP_TYPE_FLOAT && new->type->kind == HP_TYPE_DOUBLE &&
         !places_rows(p->new->schema, new->name));
    if (!same_storage && !widens)
        hp_add_change(p, HP_REWRITE, subject, was, is, "The files that are there cannot be read as the new type.");
    else if (new->type->not_null && !old->type->not_null && !is_key)
        hp_add_change(p, HP_REWRITE, subject, was, is,
                      "The files that are there allow NULL, and Avro does not resolve that to a required field.");
    else if (!same_storage || (old->type->not_null != new->type->not_null && !is_key))
        readers_first(p, hp_add_change(p, HP_MIGRATE, subject, was, is,
                                       "Old files keep the old type, so every reader has to take both."));
    else if (!hp_equal(hp_type_nullable_text(arena, old->type), hp_type_nullable_text(arena, new->type)))
        hp_lose_state(p, hp_add_change(p, HP_RESTART, subject, was, is,
                                       "Hudi stores both types alike, but the job's rows change."));
    if (places_rows(p->new->schema, new->name) && p->before->plan && p->after->plan &&
        !hp_equal(hp_or(old->expression, ""), hp_or(new->expression, "")))
        hp_add_change(p, HP_REWRITE, subject, old->expression, new->expression,
                      "A row would get another key or partition than its stored copy has.");
}

void hp_compare_columns(const hp_pairing *p)
{
    const hp_schema *before = p->old->schema;
    const hp_schema *after = p->new->schema;
    if (before->columns.count == 0 || after->columns.count == 0) {
        hp_strings_add_once(p->arena, &p->diff->notes,
                            "One side does not show its columns, so those were not compared.");
        return;
    }
    const hp_column *previous = NULL;
    HP_EACH (old, before->columns) {
        const hp_column *new = hp_schema_column(after, old->name);
        const char *subject = hp_format(p->arena, "column %s", old->name);
        if (!new) {
            hp_add_change(p, HP_REWRITE, subject, hp_type_text(p->arena, old->type), NULL,
                          "Hudi drops or renames a column only through schema-on-read, which a Flink DDL does not "
                          "drive. Keeping it and writing NULL needs no rewrite.");
            continue;
        }
        compare_type(p, old, new, subject);
        if (previous && new < previous)
            readers_first(p, hp_add_change(p, HP_MIGRATE, hp_format(p->arena, "position of %s", subject),
                                           hp_format(p->arena, "after %s", previous->name),
                                           hp_format(p->arena, "before %s", previous->name),
                                           "An INSERT and a metastore go by position."));
        previous = previous && previous > new ? previous : new;
    }
    HP_EACH (new, after->columns) {
        if (hp_schema_column(before, new->name))
            continue;
        const char *subject = hp_format(p->arena, "column %s", new->name);
        const char *type = hp_type_text(p->arena, new->type);
        if (new->type->not_null)
            hp_add_change(p, HP_REWRITE, subject, NULL, type,
                          "The rows that are there have no value for it. A nullable column needs no rewrite.");
        else if (previous && new < previous)
            readers_first(p, hp_add_change(p, HP_MIGRATE, subject, NULL, type,
                                           "It moves the columns after it, and a metastore goes by position. Adding it "
                                           "last needs only a restart."));
        else
            hp_lose_state(p, hp_add_change(p, HP_RESTART, subject, NULL, type,
                                           "Old rows read as NULL, and the job's query changes."));
    }
}
