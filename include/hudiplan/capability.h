/* The capability profile: what one Hudi release can do. See hudiplan-capability(5). */
#ifndef HUDIPLAN_CAPABILITY_H
#define HUDIPLAN_CAPABILITY_H

#include <hudiplan/workload.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hudiplan_capability hudiplan_capability;

/* The built-in profile of the workload's target, or the nearest one; the plan says if it is not the target's own. */
hudiplan_status hudiplan_capability_for(hudiplan_capability **out, const hudiplan_workload *w, hudiplan_error **err);
/* The built-in profile of exactly this release, such as "1.2.1". */
hudiplan_status hudiplan_capability_builtin(hudiplan_capability **out, const char *hudi, hudiplan_error **err);
/* A profile of the caller's own, which may extend a built-in one. */
hudiplan_status hudiplan_capability_parse(hudiplan_capability **out, const char *json, uint64_t len,
                                          hudiplan_error **err);
void hudiplan_capability_free(hudiplan_capability *capability);

#ifdef __cplusplus
}
#endif
#endif
