/* The interview: what to ask next about a partial workload, and what an answer does to it. See hudiplan(3). */
#ifndef HUDIPLAN_ASK_H
#define HUDIPLAN_ASK_H

#include <hudiplan/text.h>
#include <hudiplan/workload.h>

#ifdef __cplusplus
extern "C" {
#endif

/* JSON: {questions, remedies}, each a list of {field, text, why, answers, meanings, takes, example, required}, the
 * next one first. A nonzero `all` adds the questions for which the plan has a cautious default. Remedies are the ways
 * out of a plan that is blocked or needs review; they come when no question is left. */
hudiplan_status hudiplan_questions(hudiplan_text **out, const hudiplan_workload *w, uint32_t all, hudiplan_error **err);

/* A new workload with the answer in it; `w` stays as it is. `field` is a question's or a remedy's, or any other field
 * of a workload. `answer` is as a person types it: a listed answer or its number, other text, JSON, or "not sure". */
hudiplan_status hudiplan_answer(hudiplan_workload **out, const hudiplan_workload *w, const char *field,
                                const char *answer, uint64_t len, hudiplan_error **err);

/* The workload in its one spelling, to save and to resume from. */
hudiplan_status hudiplan_workload_to_json(hudiplan_text **out, const hudiplan_workload *w, hudiplan_error **err);

#ifdef __cplusplus
}
#endif
#endif
