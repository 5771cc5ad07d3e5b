/* The options that rules reason about, by meaning. Their spelling depends on the engine and the release. */
#pragma once

#include "capability/capability.h"
#include "finding/finding.h"
#include "workload/workload.h"

typedef enum {
    HP_SET_PATH,
    HP_SET_TABLE_TYPE,
    HP_SET_OPERATION,
    HP_SET_ORDERING,
    HP_SET_MERGE_MODE,
    HP_SET_PAYLOAD,
    HP_SET_HIVE_STYLE,
    HP_SET_URL_ENCODE,
    HP_SET_TABLE_VERSION,
    HP_SET_AUTO_UPGRADE,
    HP_SET_METADATA,
    HP_SET_INDEX,
    HP_SET_INDEX_GLOBAL,
    HP_SET_INDEX_BOOTSTRAP,
    HP_SET_BUCKETS,
    HP_SET_BUCKET_EXPRESSIONS,
    HP_SET_HASH_FIELD,
    HP_SET_CONCURRENCY,
    HP_SET_FAILED_WRITES,
    HP_SET_LOCK_PROVIDER,
    HP_SET_CLIENT_ID,
    HP_SET_WRITE_TASKS,
    HP_SET_CHANGELOG,
    HP_SET_CDC,
    HP_SET_COMPACTION_SCHEDULE,
    HP_SET_COMPACTION_RUN,
    HP_SET_COMPACTION_TRIGGER,
    HP_SET_COMPACTION_COMMITS,
    HP_SET_COMPACTION_SECONDS,
    HP_SET_CLUSTERING_SCHEDULE,
    HP_SET_CLUSTERING_RUN,
    HP_SET_CLUSTERING_COMMITS,
    HP_SET_CLUSTERING_SORT,
    HP_SET_CLEAN_RUN,
    HP_SET_CLEAN_POLICY,
    HP_SET_RETAIN_COMMITS,
    HP_SET_ARCHIVE_RUN,
    HP_SET_ARCHIVE_MIN,
    HP_SET_ARCHIVE_MAX,
    HP_SET_SYNC,
    HP_SET_SYNC_MODE,
    HP_SET_SYNC_DATABASE,
    HP_SET_SYNC_TABLE,
    HP_SET_SYNC_URIS,
    HP_SET_SYNC_STRATEGY,
    HP_SET_RECORD_KEY,
    HP_SET_PARTITION_FIELD,
    HP_SET_KEY_GENERATOR,
    HP_SET_BUCKET_ENGINE,
    HP_SET_STATE_TTL,
    HP_SET_INSERT_CLUSTER,
    HP_SET_RETAIN_HOURS,
    HP_SETTING_COUNT
} hp_setting;

/* Imposed: Hudi works the value out itself, whatever the option says. */
typedef enum { HP_DEFAULTED, HP_STATED, HP_UNKNOWN, HP_IMPOSED } hp_origin;

typedef struct {
    hp_origin origin;
    const char *text; /* NULL if it is unknown, or has no default */
    const char *key;  /* as it was spelled; else as the release spells it; NULL if the release lacks it */
    hp_place place;
    const char *reason; /* why it was imposed, or how it came to be stated */
} hp_value;

/* How this engine spells the setting on this release; NULL if it has no such key. */
const char *hp_setting_key(const hp_capability *capability, hp_engine engine, hp_setting setting);
/* The profile's entry for a key of this engine's, or NULL. Flink hands core keys on, so it takes both kinds. */
const hp_node *hp_engine_option(const hp_capability *capability, hp_engine engine, const char *key);
/* Whether the key is in the profile, under any spelling, or on its allowlist. */
bool hp_key_is_known(const hp_capability *capability, hp_engine engine, const char *key);

/* Hudi's names for the values of hp_concurrency. */
extern const char *const hp_concurrency_names[];
