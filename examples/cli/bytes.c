#include "bytes.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

enum { CHUNK_BYTES = 64 * 1024, MAX_BYTES = 1024 * 1024 * 1024 };

void cli_bytes_add(cli_bytes *bytes, const char *data, size_t length)
{
    if (!bytes->data || bytes->length + length >= bytes->capacity) {
        bytes->capacity = (bytes->length + length + 1) * 2;
        bytes->data = realloc(bytes->data, bytes->capacity);
        if (!bytes->data)
            cli_die("out of memory");
    }
    memcpy(bytes->data + bytes->length, data, length);
    bytes->length += length;
    bytes->data[bytes->length] = '\0';
}

void cli_bytes_add_text(cli_bytes *bytes, const char *text)
{
    cli_bytes_add(bytes, text, strlen(text));
}

long cli_bytes_read_some(cli_bytes *bytes, int descriptor)
{
    char chunk[CHUNK_BYTES];
    if (bytes->length > MAX_BYTES) {
        errno = EFBIG;
        return -1;
    }
    ssize_t count = read(descriptor, chunk, sizeof chunk);
    if (count >= 0)
        cli_bytes_add(bytes, chunk, (size_t)count);
    return count;
}

bool cli_bytes_read_file(cli_bytes *bytes, const char *path)
{
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
    if (descriptor < 0)
        return false;
    long count = 1;
    while (count > 0)
        count = cli_bytes_read_some(bytes, descriptor);
    int problem = errno;
    close(descriptor);
    errno = problem;
    return count == 0;
}

char *cli_join(const char *first, ...)
{
    cli_bytes joined = {0};
    cli_bytes_add_text(&joined, first);
    va_list texts;
    va_start(texts, first);
    for (const char *text; (text = va_arg(texts, const char *));)
        cli_bytes_add_text(&joined, text);
    va_end(texts);
    return joined.data;
}
