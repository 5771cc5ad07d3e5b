#include "capability/embedded.h"

json_t *hp_embedded_json(hp_arena *arena, const char *name)
{
    for (const hp_embedded_file *file = hp_embedded_files; file->name; file++)
        if (hp_equal(file->name, name))
            return hp_json_parse(arena, file->bytes, file->length);
    return NULL;
}
