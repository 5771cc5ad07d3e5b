#include "design/setting.h"

const char *const hp_concurrency_names[] = {"", "SINGLE_WRITER", "OPTIMISTIC_CONCURRENCY_CONTROL",
                                            "NON_BLOCKING_CONCURRENCY_CONTROL", NULL};

enum { SPELLINGS = 2 };

/* Of each list, the first key that the profile has is used. Flink takes the core's key where it has none of its own. */
static const struct {
    const char *flink[SPELLINGS], *core[SPELLINGS];
} spellings[HP_SETTING_COUNT] = {
    [HP_SET_PATH] = {{"path"}, {0}},
    [HP_SET_TABLE_TYPE] = {{"table.type"}, {"hoodie.datasource.write.table.type"}},
    [HP_SET_OPERATION] = {{"write.operation"}, {"hoodie.datasource.write.operation"}},
    [HP_SET_ORDERING] = {{"ordering.fields", "precombine.field"}, {"hoodie.datasource.write.precombine.field"}},
    [HP_SET_MERGE_MODE] = {{"hoodie.write.record.merge.mode"}, {"hoodie.write.record.merge.mode"}},
    [HP_SET_PAYLOAD] = {{"payload.class"}, {"hoodie.datasource.write.payload.class"}},
    [HP_SET_HIVE_STYLE] = {{0}, {"hoodie.datasource.write.hive_style_partitioning"}},
    [HP_SET_URL_ENCODE] = {{0}, {"hoodie.datasource.write.partitionpath.urlencode"}},
    [HP_SET_TABLE_VERSION] = {{0}, {"hoodie.write.table.version"}},
    [HP_SET_AUTO_UPGRADE] = {{0}, {"hoodie.write.auto.upgrade"}},
    [HP_SET_METADATA] = {{"metadata.enabled"}, {"hoodie.metadata.enable"}},
    [HP_SET_INDEX] = {{"index.type"}, {"hoodie.index.type"}},
    [HP_SET_INDEX_GLOBAL] = {{"index.global.enabled"}, {0}},
    [HP_SET_INDEX_BOOTSTRAP] = {{"index.bootstrap.enabled"}, {0}},
    [HP_SET_BUCKETS] = {{0}, {"hoodie.bucket.index.num.buckets"}},
    [HP_SET_BUCKET_EXPRESSIONS] = {{0}, {"hoodie.bucket.index.partition.expressions"}},
    [HP_SET_HASH_FIELD] = {{0}, {"hoodie.bucket.index.hash.field"}},
    [HP_SET_CONCURRENCY] = {{0}, {"hoodie.write.concurrency.mode"}},
    [HP_SET_FAILED_WRITES] = {{0}, {"hoodie.clean.failed.writes.policy", "hoodie.cleaner.policy.failed.writes"}},
    [HP_SET_LOCK_PROVIDER] = {{0}, {"hoodie.write.lock.provider"}},
    [HP_SET_CLIENT_ID] = {{"write.client.id"}, {0}},
    [HP_SET_WRITE_TASKS] = {{"write.tasks"}, {0}},
    [HP_SET_CHANGELOG] = {{"changelog.enabled"}, {0}},
    [HP_SET_CDC] = {{"cdc.enabled"}, {"hoodie.table.cdc.enabled"}},
    [HP_SET_COMPACTION_SCHEDULE] = {{"compaction.schedule.enabled"}, {"hoodie.compact.inline"}},
    [HP_SET_COMPACTION_RUN] = {{"compaction.async.enabled"}, {"hoodie.datasource.compaction.async.enable"}},
    [HP_SET_COMPACTION_TRIGGER] = {{"compaction.trigger.strategy"}, {"hoodie.compact.inline.trigger.strategy"}},
    [HP_SET_COMPACTION_COMMITS] = {{"compaction.delta_commits"}, {"hoodie.compact.inline.max.delta.commits"}},
    [HP_SET_COMPACTION_SECONDS] = {{"compaction.delta_seconds"}, {"hoodie.compact.inline.max.delta.seconds"}},
    [HP_SET_CLUSTERING_SCHEDULE] = {{"clustering.schedule.enabled"}, {"hoodie.clustering.inline"}},
    [HP_SET_CLUSTERING_RUN] = {{"clustering.async.enabled"}, {"hoodie.clustering.async.enabled"}},
    [HP_SET_CLUSTERING_COMMITS] = {{"clustering.delta_commits"}, {"hoodie.clustering.async.max.commits"}},
    [HP_SET_CLUSTERING_SORT] = {{"clustering.plan.strategy.sort.columns"},
                                {"hoodie.clustering.plan.strategy.sort.columns"}},
    [HP_SET_CLEAN_RUN] = {{"clean.async.enabled"}, {"hoodie.clean.automatic"}},
    [HP_SET_CLEAN_POLICY] = {{"clean.policy"}, {"hoodie.clean.policy", "hoodie.cleaner.policy"}},
    [HP_SET_RETAIN_COMMITS] = {{"clean.retain_commits"},
                               {"hoodie.clean.commits.retained", "hoodie.cleaner.commits.retained"}},
    [HP_SET_ARCHIVE_RUN] = {{0}, {"hoodie.archive.automatic"}},
    [HP_SET_ARCHIVE_MIN] = {{"archive.min_commits"}, {"hoodie.keep.min.commits"}},
    [HP_SET_ARCHIVE_MAX] = {{"archive.max_commits"}, {"hoodie.keep.max.commits"}},
    [HP_SET_SYNC] = {{"hive_sync.enabled"}, {"hoodie.datasource.meta.sync.enable"}},
    [HP_SET_SYNC_MODE] = {{"hive_sync.mode"}, {"hoodie.datasource.hive_sync.mode"}},
    [HP_SET_SYNC_DATABASE] = {{"hive_sync.db"}, {"hoodie.datasource.hive_sync.database"}},
    [HP_SET_SYNC_TABLE] = {{"hive_sync.table"}, {"hoodie.datasource.hive_sync.table"}},
    [HP_SET_SYNC_URIS] = {{"hive_sync.metastore.uris"}, {"hoodie.datasource.hive_sync.metastore.uris"}},
    [HP_SET_SYNC_STRATEGY] = {{"hive_sync.table.strategy"}, {"hoodie.datasource.hive_sync.table.strategy"}},
    [HP_SET_RECORD_KEY] = {{0}, {"hoodie.datasource.write.recordkey.field"}},
    [HP_SET_PARTITION_FIELD] = {{0}, {"hoodie.datasource.write.partitionpath.field"}},
    [HP_SET_KEY_GENERATOR] = {{0}, {"hoodie.datasource.write.keygenerator.class"}},
    [HP_SET_BUCKET_ENGINE] = {{0}, {"hoodie.index.bucket.engine"}},
    [HP_SET_STATE_TTL] = {{"index.state.ttl"}, {0}},
    [HP_SET_INSERT_CLUSTER] = {{"write.insert.cluster"}, {0}},
    [HP_SET_RETAIN_HOURS] = {{"clean.retain_hours"}, {"hoodie.clean.hours.retained", "hoodie.cleaner.hours.retained"}},
};

const hp_node *hp_engine_option(const hp_capability *capability, hp_engine engine, const char *key)
{
    const hp_node *own = engine == HP_FLINK ? hp_option_entry(capability, HP_CONNECTOR_KEYS, key) : NULL;
    return own ? own : hp_option_entry(capability, HP_CORE_KEYS, key);
}

const char *hp_setting_key(const hp_capability *capability, hp_engine engine, hp_setting setting)
{
    bool is_flinks = engine == HP_FLINK && spellings[setting].flink[0];
    const char *const *keys = is_flinks ? spellings[setting].flink : spellings[setting].core;
    for (size_t i = 0; i < SPELLINGS && keys[i]; i++)
        if (is_flinks ? hp_option_entry(capability, HP_CONNECTOR_KEYS, keys[i])
                      : hp_engine_option(capability, engine, keys[i]))
            return keys[i];
    return NULL;
}

bool hp_key_is_known(const hp_capability *capability, hp_engine engine, const char *key)
{
    return hp_engine_option(capability, engine, key) || hp_key_is_allowlisted(capability, key) ||
           (engine == HP_FLINK && hp_canonical_key(capability, HP_CONNECTOR_KEYS, key)) ||
           hp_canonical_key(capability, HP_CORE_KEYS, key);
}
