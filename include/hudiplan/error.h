/* Statuses and errors. See hudiplan(3). */
#ifndef HUDIPLAN_ERROR_H
#define HUDIPLAN_ERROR_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* 0 is success. Later releases may add statuses. */
typedef int32_t hudiplan_status;
enum {
    HUDIPLAN_OK = 0,
    HUDIPLAN_BAD_INPUT = 1,    /* the text could not be read */
    HUDIPLAN_BAD_ARGUMENT = 2, /* a pointer was NULL */
    HUDIPLAN_NO_MEMORY = 3,
    HUDIPLAN_TOO_LARGE = 4,   /* the input is past a documented limit */
    HUDIPLAN_NOT_FOUND = 5,   /* no such writer, artifact, code or release */
    HUDIPLAN_NOT_RENDERED = 6 /* the plan is blocked or incomplete, so it has no SQL or configuration */
};

/* Every fallible function takes a `hudiplan_error **err` last. It may be NULL. Otherwise *err becomes NULL on
 * success, and on failure an error that the caller frees. */
typedef struct hudiplan_error hudiplan_error;

hudiplan_status hudiplan_error_status(const hudiplan_error *error);
/* Place, cause and mend in one line. The strings are UTF-8, never NULL, and live as long as the error. */
const char *hudiplan_error_message(const hudiplan_error *error);
/* The field concerned, such as "table.key[0]"; "" if there is none. */
const char *hudiplan_error_path(const hudiplan_error *error);
/* Counted from 1; 0 if the place is not a line. */
uint32_t hudiplan_error_line(const hudiplan_error *error);
void hudiplan_error_free(hudiplan_error *error);

#ifdef __cplusplus
}
#endif
#endif
