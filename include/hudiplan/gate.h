/* The newest instant of a replicated table that readers may see. See hudiplan(3). */
#ifndef HUDIPLAN_GATE_H
#define HUDIPLAN_GATE_H

#include <hudiplan/plan.h>
#include <hudiplan/table.h>
#include <hudiplan/text.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hudiplan_gate hudiplan_gate;

/* `timelines` has the primary first. List it last, so that no replica seems ahead of it. Give each timeline its local
 * files, or else the files that it wants. `request` is a JSON object, of which only "paths" is needed:
 *
 *   paths            ["path", ...], one for each timeline; they stand in the report and in the pins
 *   checked_through  the newest instant that has passed the quality checks
 *   published        the instant that readers see now; the answer is a later one, or none
 *   metastores       ["name", ...] in the order of promotion; absent: one for each path
 *   tables           ["database.name", ...] as the metastores have them; absent: the plan's, or Hudi's defaults
 *
 * `plan` may be NULL. Having nothing to publish is a successful call. */
hudiplan_status hudiplan_gate_check(hudiplan_gate **out, const hudiplan_timeline *const *timelines, uint64_t count,
                                    const hudiplan_plan *plan, const char *request, uint64_t request_len,
                                    hudiplan_error **err);
void hudiplan_gate_free(hudiplan_gate *gate);

/* The requested time of the instant to publish, or NULL if there is nothing new. It lives as long as the gate. */
const char *hudiplan_gate_instant(const hudiplan_gate *gate);

/* `format` is "text" or "json". */
hudiplan_status hudiplan_render_gate(hudiplan_text **out, const hudiplan_gate *gate, const char *format,
                                     hudiplan_error **err);

#ifdef __cplusplus
}
#endif
#endif
