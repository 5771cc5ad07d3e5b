/* Rendered text. See hudiplan(3). */
#ifndef HUDIPLAN_TEXT_H
#define HUDIPLAN_TEXT_H

#include <hudiplan/error.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct hudiplan_text hudiplan_text;

/* UTF-8 with a NUL after it, valid until the text is freed. */
const char *hudiplan_text_data(const hudiplan_text *text);
/* In bytes, without that NUL. */
uint64_t hudiplan_text_length(const hudiplan_text *text);
void hudiplan_text_free(hudiplan_text *text);

/* Turns the bytes of a saved file into UTF-8 with "\n" line ends and no byte-order mark, as every parser here does. */
hudiplan_status hudiplan_text_decode(hudiplan_text **out, const char *bytes, uint64_t len, hudiplan_error **err);

#ifdef __cplusplus
}
#endif
#endif
