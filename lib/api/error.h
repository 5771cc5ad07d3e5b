/* Turns a failure into the error object that the caller owns. */
#pragma once

#include "base/arena.h"

/* `failure` and `err` may be NULL. */
hudiplan_status hp_error_report(hp_arena *arena, const hp_error *failure, hudiplan_error **err);
hudiplan_status hp_error_report_no_memory(hudiplan_error **err);
