/* SQL inside another kind of file: Markdown's code blocks, and the string literals of Java, Scala and Python. */
#pragma once

#include "sql/lexer.h"

typedef struct {
    const char *name, *text;
} hp_file;

typedef HP_LIST(hp_file) hp_files;

/* The tokens of the file's SQL, each with its place in the file. The name's ending tells the kind; else the text. */
hp_lexed hp_file_lex(hp_arena *arena, const hp_file *file);
