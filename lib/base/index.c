#include "base/index.h"

#include "base/str.h"

typedef struct hp_index_slot {
    const char *name;
    size_t position;
} slot;

static slot *slot_for(const hp_index *index, const char *name)
{
    size_t at = (size_t)(hp_hash(name) % index->capacity);
    while (index->slots[at].name && !hp_equal(index->slots[at].name, name))
        at = (at + 1) % index->capacity;
    return &index->slots[at];
}

static void enlarge(hp_arena *arena, hp_index *index)
{
    hp_index larger = {.count = index->count, .capacity = index->capacity * 2 + 31};
    larger.slots = hp_alloc(arena, larger.capacity, sizeof(slot));
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].name)
            *slot_for(&larger, index->slots[i].name) = index->slots[i];
    *index = larger;
}

bool hp_index_add(hp_arena *arena, hp_index *index, const char *name, size_t position)
{
    if (index->count * 2 >= index->capacity)
        enlarge(arena, index);
    slot *place = slot_for(index, name);
    if (place->name)
        return false;
    *place = (slot){name, position};
    index->count++;
    return true;
}

size_t hp_index_find(const hp_index *index, const char *name)
{
    const slot *place = index->capacity ? slot_for(index, name) : NULL;
    return place && place->name ? place->position : HP_ABSENT;
}
