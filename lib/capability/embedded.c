#include "capability/embedded.h"

const hp_node *hp_embedded_json(const char *name)
{
    for (const hp_embedded_file *file = hp_embedded_files; file->name; file++)
        if (hp_equal(file->name, name))
            return file->root;
    return NULL;
}
