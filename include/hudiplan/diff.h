/* What moving from one design to another costs. See hudiplan(3). */
#ifndef HUDIPLAN_DIFF_H
#define HUDIPLAN_DIFF_H

#include <hudiplan/deployment.h>
#include <hudiplan/text.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hudiplan_diff hudiplan_diff;

/* A side is its files if it has any, else its workload's plan, else (`before` only) its table. A side without releases
 * takes those of the other. */
hudiplan_status hudiplan_diff_create(hudiplan_diff **out, const hudiplan_deployment *before,
                                     const hudiplan_deployment *after, hudiplan_error **err);
void hudiplan_diff_free(hudiplan_diff *diff);

/* The dearest change's cost: "none", "restart", "migrate" or "rewrite". */
const char *hudiplan_diff_verdict(const hudiplan_diff *diff);
/* `format` is "text" or "json". */
hudiplan_status hudiplan_render_diff(hudiplan_text **out, const hudiplan_diff *diff, const char *format,
                                     hudiplan_error **err);

#ifdef __cplusplus
}
#endif
#endif
