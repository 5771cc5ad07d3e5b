#include "render/markdown.h"

#include <string.h>

#include "base/quote.h"

static void start_block(hp_text *out)
{
    if (out->length > 1 && out->bytes[out->length - 2] != '\n')
        hp_add_char(out, '\n');
}

void hp_md_heading(hp_text *out, int level, const char *text)
{
    start_block(out);
    hp_add_repeated(out, '#', (size_t)level);
    hp_addf(out, " %s\n\n", hp_markdown_text(out->arena, text));
}

void hp_md_paragraph(hp_text *out, const char *text)
{
    start_block(out);
    hp_addf(out, "%s\n\n", hp_markdown_text(out->arena, text));
}

void hp_md_item(hp_text *out, const char *indent, const char *label, const char *text)
{
    hp_addf(out, "%s- ", indent);
    if (label)
        hp_addf(out, "**%s** ", hp_markdown_text(out->arena, label));
    hp_addf(out, "%s\n", hp_markdown_text(out->arena, text));
}

void hp_md_table_head(hp_text *out, hp_strings titles)
{
    start_block(out);
    hp_md_row(out, titles);
    for (size_t i = 0; i < titles.count; i++)
        hp_add(out, "|---");
    hp_add(out, "|\n");
}

void hp_md_row(hp_text *out, hp_strings cells)
{
    HP_EACH (cell, cells)
        hp_addf(out, "| %s ", hp_markdown_text(out->arena, *cell));
    hp_add(out, "|\n");
}

void hp_md_code(hp_text *out, const char *language, const char *code)
{
    size_t fence = 3;
    for (const char *run = strchr(code, '`'); run; run = strchr(run + strspn(run, "`"), '`'))
        fence = strspn(run, "`") >= fence ? strspn(run, "`") + 1 : fence;
    start_block(out);
    hp_add_repeated(out, '`', fence);
    hp_addf(out, "%s\n%s%s", language, code, hp_ends_with(code, "\n") ? "" : "\n");
    hp_add_repeated(out, '`', fence);
    hp_add(out, "\n\n");
}
