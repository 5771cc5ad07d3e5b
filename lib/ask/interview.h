/* What the questions are written against: a workload, its plan, and what that plan lacks or assumes. */
#pragma once

#include "ask/ask.h"

typedef struct {
    hp_arena *arena;
    const hp_workload *workload;
    const hp_plan *plan;
    hp_index answered, missing, assumed, asked; /* by field */
    hp_questions questions;                     /* in their order, open or not */
} hp_interview;

/* interview.c */
const hp_capability *hp_profile_of(hp_arena *arena, const hp_workload *workload);
hp_interview hp_interview_of(hp_arena *arena, const hp_workload *workload);
/* NULL if no question is about this field. */
const hp_question *hp_question_about(const hp_interview *i, const char *field);
/* A fact that the plan misses is asked for whatever `need` says. A question without choices takes text. */
hp_question *hp_ask(hp_interview *i, hp_need need, const char *field, const char *text, const char *why);
void hp_list_choice(hp_interview *i, hp_question *question, const char *answer, const char *meaning);
bool hp_is_assumed(const hp_interview *i, const char *field);

/* questions.c */
void hp_write_questions(hp_interview *i);

/* remedies.c. The patch of the chosen alternative; NULL for the number of "not sure". */
const hp_node *hp_remedy_patch(hp_arena *arena, const hp_workload *workload, hp_code code, const char *answer);
