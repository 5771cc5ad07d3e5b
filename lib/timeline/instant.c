#include "timeline/instant.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *const hp_action_names[] = {"commit",        "deltacommit", "replacecommit", "compaction",
                                       "logcompaction", "clustering",  "clean",         "rollback",
                                       "restore",       "savepoint",   "indexing",      "schemacommit"};
const char *const hp_state_names[] = {"requested", "inflight", "completed"};

enum { RANKED_DIGITS = 19, FIRST_SLOTS = 256 };

typedef struct {
    const char *start;
    size_t length;
} span;

typedef struct {
    span time, completion;
    uint64_t rank;
    hp_action action;
    hp_state state;
} file_name;

hp_action hp_action_family(hp_action action)
{
    bool is_service = action >= HP_ACTION_COMPACTION && action <= HP_ACTION_CLUSTERING;
    return is_service ? action - HP_ACTION_COMPACTION : action;
}

bool hp_instant_writes(const hp_instant *instant)
{
    return instant->action <= HP_ACTION_CLUSTERING;
}

static span take_digits(const char **at, const char *end)
{
    const char *start = *at;
    const char *c = start;
    while (c < end && *c >= '0' && *c <= '9')
        c++;
    *at = c;
    return (span){start, (size_t)(c - start)};
}

static bool is_word(const char *start, const char *end, const char *word)
{
    size_t length = (size_t)(end - start);
    return length > 0 && *start == *word && strlen(word) == length && memcmp(start, word, length) == 0;
}

static bool read_suffix(file_name *file, const char *at, const char *end)
{
    const char *dot = memchr(at, '.', (size_t)(end - at));
    if (!dot && is_word(at, end, "inflight")) {
        file->action = HP_ACTION_COMMIT;
        file->state = HP_INFLIGHT;
        return true;
    }
    while (file->action < HP_ACTION_COUNT && !is_word(at, dot ? dot : end, hp_action_names[file->action]))
        file->action++;
    while (file->state < HP_COMPLETED && !(dot && is_word(dot + 1, end, hp_state_names[file->state])))
        file->state++;
    if (file->action == HP_ACTION_COUNT)
        return false;
    return dot ? file->state != HP_COMPLETED : hp_action_family(file->action) == file->action;
}

static bool read_name(file_name *file, const char *at, const char *end)
{
    file->time = take_digits(&at, end);
    if (at < end && *at == '_') {
        at++;
        file->completion = take_digits(&at, end);
    }
    if (file->time.length == 0 || at == end || *at != '.')
        return false;
    for (size_t i = 0; i < RANKED_DIGITS; i++)
        file->rank = file->rank * 10 + (i < file->time.length ? (uint64_t)(file->time.start[i] - '0') : 0);
    return read_suffix(file, at + 1, end);
}

static size_t first_slot(const hp_instant_set *set, uint64_t rank)
{
    return (size_t)(rank * UINT64_C(0x9E3779B97F4A7C15) >> 32) & (set->slot_count - 1);
}

static void make_room(hp_instant_set *set)
{
    if (set->instants.count * 2 < set->slot_count)
        return;
    set->slot_count = set->slot_count ? set->slot_count * 4 : FIRST_SLOTS;
    set->slots = hp_alloc(set->arena, set->slot_count, sizeof *set->slots);
    for (size_t i = 0; i < set->instants.count; i++) {
        size_t slot = first_slot(set, set->instants.items[i].rank);
        while (set->slots[slot])
            slot = (slot + 1) & (set->slot_count - 1);
        set->slots[slot] = (uint32_t)i + 1;
    }
}

static bool belongs_to(const file_name *file, const hp_instant *instant)
{
    return instant->rank == file->rank && hp_action_family(instant->action) == hp_action_family(file->action) &&
           strncmp(instant->time, file->time.start, file->time.length) == 0 && !instant->time[file->time.length];
}

static hp_instant *instant_of(hp_instant_set *set, const file_name *file)
{
    make_room(set);
    size_t slot = first_slot(set, file->rank);
    for (; set->slots[slot]; slot = (slot + 1) & (set->slot_count - 1))
        if (belongs_to(file, &set->instants.items[set->slots[slot] - 1]))
            return &set->instants.items[set->slots[slot] - 1];
    const char *time = hp_copy(set->arena, file->time.start, file->time.length);
    HP_PUSH(set->arena, set->instants, (hp_instant){time, NULL, file->rank, file->action, file->state});
    set->slots[slot] = (uint32_t)set->instants.count;
    return &set->instants.items[set->instants.count - 1];
}

hp_instant hp_instant_set_add(hp_instant_set *set, const char *name, size_t length)
{
    file_name file = {0};
    if (!read_name(&file, name, name + length))
        return (hp_instant){0};
    hp_instant *instant = instant_of(set, &file);
    if (file.action > instant->action)
        instant->action = file.action;
    if (file.state > instant->state)
        instant->state = file.state;
    if (file.state == HP_COMPLETED && file.completion.length > 0)
        instant->completion = hp_copy(set->arena, file.completion.start, file.completion.length);
    return (hp_instant){instant->time, NULL, file.rank, file.action, file.state};
}

static int compare_instants(const void *left, const void *right)
{
    const hp_instant *a = *(const hp_instant *const *)left;
    const hp_instant *b = *(const hp_instant *const *)right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    int by_time = strcmp(a->time, b->time);
    return by_time ? by_time : (int)hp_action_family(a->action) - (int)hp_action_family(b->action);
}

hp_instants hp_instant_set_finish(hp_instant_set *set)
{
    size_t count = set->instants.count;
    const hp_instant **order = hp_alloc(set->arena, count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = &set->instants.items[i];
    qsort(order, count, sizeof *order, compare_instants);
    hp_instants sorted = {hp_alloc(set->arena, count, sizeof(hp_instant)), count, count};
    for (size_t i = 0; i < count; i++)
        sorted.items[i] = *order[i];
    return sorted;
}
