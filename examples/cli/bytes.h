/* A growing run of bytes. Each function ends the program when memory is out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* All zeroes is an empty one. Once `data` is there, a NUL follows it. */
typedef struct {
    char *data;
    size_t length, capacity;
} cli_bytes;

void cli_bytes_add(cli_bytes *bytes, const char *data, size_t length);
void cli_bytes_add_text(cli_bytes *bytes, const char *text);
/* Adds what one read() gives. Returns its count: 0 at the end, and -1 with errno set. */
long cli_bytes_read_some(cli_bytes *bytes, int descriptor);
/* Adds a whole file; "-" is standard input. Returns false with errno set. */
bool cli_bytes_read_file(cli_bytes *bytes, const char *path);
/* Joins the texts up to a NULL. The caller frees the result. */
char *cli_join(const char *first, ...) __attribute__((sentinel, returns_nonnull));
