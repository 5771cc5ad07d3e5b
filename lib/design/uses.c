#include "base/location.h"
#include "design/design.h"

typedef struct {
    hp_arena *arena;
    hp_strings names;
} uses;

static void use(uses *all, bool applies, const char *name)
{
    if (applies && name)
        hp_strings_add_once(all->arena, &all->names, name);
}

const char *hp_index_feature(hp_index_type index)
{
    static const char *const features[] = {[HP_INDEX_STATE] = "index.state",
                                           [HP_INDEX_BUCKET] = "index.bucket",
                                           [HP_INDEX_RECORD] = "index.record_level",
                                           [HP_INDEX_GLOBAL_RECORD] = "index.global_record_level"};
    return features[index];
}

static void use_table(uses *all, const hp_design *design)
{
    const hp_job *lead = design->lead;
    hp_table_type type = hp_design_table_type(design);
    bool keyed = hp_design_is_keyed(design);
    use(all, type && !keyed, "table.append");
    use(all, type == HP_COW && keyed, "table.cow");
    use(all, type == HP_MOR, "table.mor");
    use(all, true, hp_format(all->arena, "table.version_%d", (int)hp_design_table_version(design)));
    use(all, design->workload->table.changes == HP_UPSERT_DELETE, "table.deletes");
    use(all, keyed && hp_keys_move(design->workload), "table.moves");
    use(all, true, hp_index_feature(hp_design_index(design)));
    use(all, lead->values[HP_SET_BUCKET_EXPRESSIONS].origin == HP_STATED, "index.partition_bucket");
    use(all, hp_job_is(lead, HP_SET_CHANGELOG, "true"), "changes.changelog");
    use(all, type && hp_job_is(lead, HP_SET_CDC, "true"), type == HP_MOR ? "changes.cdc_mor" : "changes.cdc_cow");
    use(all, !keyed && hp_job_is(lead, HP_SET_CLUSTERING_SCHEDULE, "true"), "clustering.append");
    use(all, hp_design_concurrency(design) == HP_OCC, "concurrency.occ");
    use(all, hp_design_concurrency(design) == HP_NBCC, "concurrency.nbcc");
    const hp_value *provider = &lead->values[HP_SET_LOCK_PROVIDER];
    const char *lock =
        provider->origin == HP_STATED ? hp_lock_backend_of(all->arena, design->capability, provider->text) : NULL;
    use(all, lock, hp_format(all->arena, "lock.%s", hp_or(lock, "")));
    use(all, hp_design_catalog(design) == HP_CATALOG_HMS, "sync.hms");
    use(all, hp_design_catalog(design) == HP_CATALOG_GLUE, "sync.glue");
}

static void use_job(uses *all, const hp_design *design, const hp_job *job)
{
    bool is_flink = job->engine == HP_FLINK;
    if (!hp_job_writes_data(job)) {
        use(all, true,
            !is_flink                    ? "standalone.spark"
            : job->role == HP_COMPACTION ? "standalone.compaction"
                                         : "standalone.clustering");
        return;
    }
    use(all, hp_job_is_partial(job), "partial_updates");
    use(all, is_flink && job->mode == HP_STREAMING, "writer.streaming");
    use(all, is_flink && job->operation == HP_OP_DELETE, "writer.flink_delete");
    use(all, is_flink && job->operation == HP_OP_OVERWRITE, "writer.flink_overwrite");
    use(all, is_flink && job->operation == HP_OP_BULK_INSERT, "writer.flink_bulk_insert");
    use(all, !is_flink, "writer.spark");
    use(all, !is_flink && hp_design_is_keyed(design) && hp_job_is(design->lead, HP_SET_ORDERING, "no_precombine"),
        "writer.spark_without_ordering");
}

hp_strings hp_design_uses(const hp_design *design)
{
    const hp_workload *workload = design->workload;
    uses all = {.arena = design->arena};
    use(&all, true, "release");
    use_table(&all, design);
    HP_EACH (job, design->jobs)
        use_job(&all, design, *job);
    HP_EACH (reader, workload->readers) {
        use(&all, hp_capability_entry(design->capability, "readers", reader->engine),
            hp_format(all.arena, "reader.%s", reader->engine));
        use(&all, reader->reads > HP_READS_SNAPSHOT && hp_equal(reader->engine, "flink"), "reader.streaming");
    }
    use(&all, workload->feeds_after_commit, "reader.streaming");
    use(&all, workload->feeds_after_commit, "derived.after_commit");
    HP_EACH (derived, workload->derived)
        use(&all, true, derived->runs == HP_INLINE ? "derived.inline" : "derived.after_commit");
    use(&all, workload->target.platform,
        hp_format(all.arena, "platform.%s", hp_platform_words[workload->target.platform]));
    use(&all, design->path, hp_format(all.arena, "scheme.%s", hp_scheme_of(all.arena, hp_or(design->path, ""))));
    return all.names;
}
