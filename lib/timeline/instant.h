/* Instants, from the names of their files. */
#pragma once

#include "base/str.h"

/* The first three are the families of the next three, which complete under those names. */
typedef enum {
    HP_ACTION_COMMIT,
    HP_ACTION_DELTA_COMMIT,
    HP_ACTION_REPLACE_COMMIT,
    HP_ACTION_COMPACTION,
    HP_ACTION_LOG_COMPACTION,
    HP_ACTION_CLUSTERING,
    HP_ACTION_CLEAN,
    HP_ACTION_ROLLBACK,
    HP_ACTION_RESTORE,
    HP_ACTION_SAVEPOINT,
    HP_ACTION_INDEXING,
    HP_ACTION_SCHEMA_COMMIT,
    HP_ACTION_COUNT
} hp_action;

typedef enum { HP_REQUESTED, HP_INFLIGHT, HP_COMPLETED } hp_state;

extern const char *const hp_action_names[], *const hp_state_names[];

typedef struct {
    const char *time;       /* when it was requested; compare with strcmp() */
    const char *completion; /* NULL while it is pending, and in layout 1 */
    uint64_t rank;          /* orders as `time` does, but may tie */
    hp_action action;       /* a completed service keeps its own while one of its pending files is there */
    hp_state state;
} hp_instant;

typedef HP_LIST(hp_instant) hp_instants;

hp_action hp_action_family(hp_action action);
/* It writes data files: any commit, compaction or clustering, in any state. */
bool hp_instant_writes(const hp_instant *instant);

/* Collapses the files of one folder into instants. */
typedef struct {
    hp_arena *arena;
    hp_instants instants;
    uint32_t *slots; /* positions in `instants`, from 1 */
    size_t slot_count;
} hp_instant_set;

/* Returns the file's instant as that file alone gives it, with `time` NULL if the name is not an instant's. */
hp_instant hp_instant_set_add(hp_instant_set *set, const char *name, size_t length);
/* By requested time, then family. Nothing may be added afterwards. */
hp_instants hp_instant_set_finish(hp_instant_set *set);
