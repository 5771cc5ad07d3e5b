/* The answers that state more than one field, or in other words than a workload's. */
#pragma once

#include "ask/draft.h"

#define HP_EXISTING_COW "existing_cow"
#define HP_EXISTING_MOR "existing_mor"

/* Both tables end with a NULL word. */
typedef struct {
    const char *word, *meaning;
    const char *changes, *updates, *replays;
} hp_changes_answer;
extern const hp_changes_answer hp_changes_answers[];

typedef struct {
    const char *word, *meaning;
    const char *role, *engine, *mode; /* of the other writer; without a role, `mode` is the first writer's */
} hp_writer_answer;
extern const hp_writer_answer hp_writer_answers[];

/* answer_words.c. `words` is not empty, and numbers are already replaced by the answers that they stand for. */
void hp_answer_changes(hp_draft *draft, hp_strings words);
void hp_answer_writers(hp_draft *draft, hp_strings words);
void hp_answer_partitions(hp_draft *draft, hp_strings words);
void hp_answer_path(hp_draft *draft, hp_strings words);
void hp_answer_readers(hp_draft *draft, hp_strings words);

/* answer_sql.c: a list of columns, the table's CREATE TABLE, the source's statements, or both of those. */
void hp_answer_columns(hp_draft *draft, const char *sql);
