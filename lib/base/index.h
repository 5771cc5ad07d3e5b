/* Finds a position by name in constant time, so that wide tables plan in linear time. */
#pragma once

#include "base/arena.h"

#define HP_ABSENT SIZE_MAX

/* All zeroes is an empty index. It keeps the names' pointers, not copies. */
typedef struct {
    struct hp_index_slot *slots;
    size_t count, capacity;
} hp_index;

/* Returns false, and changes nothing, if the name is there already. */
bool hp_index_add(hp_arena *arena, hp_index *index, const char *name, size_t position);
size_t hp_index_find(const hp_index *index, const char *name);
