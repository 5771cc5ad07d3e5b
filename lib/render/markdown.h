/* Markdown in which every argument is plain text. */
#pragma once

#include "base/str.h"
#include "base/text.h"

void hp_md_heading(hp_text *out, int level, const char *text);
void hp_md_paragraph(hp_text *out, const char *text);
/* "- **label** text"; the label may be NULL. */
void hp_md_item(hp_text *out, const char *indent, const char *label, const char *text);
void hp_md_table_head(hp_text *out, hp_strings titles);
void hp_md_row(hp_text *out, hp_strings cells);
/* Fenced by more back-quotes than the code holds in a row. */
void hp_md_code(hp_text *out, const char *language, const char *code);

#define HP_MD_HEAD(out, ...) hp_md_table_head((out), HP_STRINGS((out)->arena, __VA_ARGS__))
#define HP_MD_ROW(out, ...) hp_md_row((out), HP_STRINGS((out)->arena, __VA_ARGS__))
