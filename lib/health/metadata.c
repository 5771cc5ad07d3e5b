/* Does the metadata table compact, and follow the table? */
#include <string.h>

#include "health/check.h"

static bool applies(hp_probe *probe)
{
    const hp_timeline *timeline = probe->exam->timeline;
    if (!timeline->table->has_metadata_table)
        hp_conclude(probe, HP_SKIPPED, "The table has no metadata table.");
    else if (!hp_need(probe, HP_KNOB_METADATA))
        return false;
    else if (!hp_use_switch(probe, HP_KNOB_METADATA, false))
        hp_conclude(probe, HP_SKIPPED, "hoodie.metadata.enable is false.");
    else if (!timeline->lists_metadata_table)
        hp_conclude(probe, HP_SKIPPED, "The table names a metadata table, but .hoodie/metadata is not in the listing.");
    else
        return true;
    return false;
}

static const char *latest_delta(const hp_backlog *backlog)
{
    return backlog->deltas.count ? backlog->deltas.items[backlog->deltas.count - 1]->time : NULL;
}

static void echo_backlog(hp_probe *probe, const hp_backlog *backlog)
{
    const char *latest = latest_delta(backlog);
    hp_echo_number(probe, "observed.mdt.delta.commits.since.compaction", backlog->since);
    hp_echo_text(probe, "observed.last.mdt.compaction.instant", backlog->last ? backlog->last->time : "none");
    hp_echo_text(probe, "observed.latest.mdt.delta.commit.instant", hp_or(latest, "none"));
    int64_t from = backlog->last ? hp_instant_clock(backlog->last->time) : HP_NO_TIME;
    int64_t to = latest ? hp_instant_clock(latest) : HP_NO_TIME;
    if (from != HP_NO_TIME && to != HP_NO_TIME)
        hp_echo_number(probe, "observed.lag.duration.minutes", hp_max(0, to - from) / HP_MINUTE);
    hp_echo_number(probe, "observed.pending.mdt.compactions", backlog->pending);
}

static void name_cause(hp_probe *probe, const hp_backlog *backlog, int64_t trigger)
{
    /* It compacts nothing after a pending instant of the table, so one that is a whole cycle old is in its way. */
    const hp_instant *open = hp_first_pending_write(probe->exam, true);
    int64_t after = 0;
    HP_EACH (delta, backlog->deltas)
        after += open && strcmp((*delta)->time, open->time) > 0;
    if (backlog->oldest_pending) {
        hp_blame(probe,
                 hp_format(probe->arena, "the metadata table's compaction %s has not completed",
                           backlog->oldest_pending->time),
                 "Read the writer's log.");
    } else if (open && after > trigger) {
        hp_echo_text(probe, "observed.data.table.earliest.pending.instant", open->time);
        hp_blame_instant(probe, open);
    } else {
        hp_blame(probe, "no compaction of the metadata table is scheduled", "Read the writer's log.");
    }
}

void hp_check_mdt_compaction(hp_probe *probe)
{
    if (!applies(probe) || !hp_need(probe, HP_KNOB_METADATA_COMMITS))
        return;
    hp_backlog backlog = hp_backlog_of(probe->arena, probe->exam->timeline->metadata_instants);
    int64_t trigger = hp_use_number(probe, HP_KNOB_METADATA_COMMITS);
    int64_t threshold = HP_SLACK * trigger;
    hp_echo_number(probe, "effective.unhealthy.threshold.delta.commits", threshold);
    echo_backlog(probe, &backlog);
    hp_conclude(probe, backlog.since > threshold ? HP_UNHEALTHY : HP_HEALTHY,
                "%s since the metadata table was compacted; the limit is %" PRId64 ".",
                hp_counted(probe, backlog.since, "delta commit"), threshold);
    if (backlog.since <= threshold)
        return;
    hp_remark(probe, "File listings slow down, and the table's archival waits for this compaction.");
    name_cause(probe, &backlog, trigger);
}

void hp_check_mdt_sync(hp_probe *probe)
{
    if (!applies(probe))
        return;
    const hp_exam *exam = probe->exam;
    hp_backlog backlog = hp_backlog_of(probe->arena, exam->timeline->metadata_instants);
    const char *synced = latest_delta(&backlog);
    size_t commits = exam->commits.count;
    int64_t behind = (int64_t)commits - hp_commits_through(exam, hp_or(synced, ""));
    hp_echo_text(probe, "observed.data.table.latest.completed.instant",
                 commits ? exam->commits.items[commits - 1]->time : "none");
    hp_echo_text(probe, "observed.mdt.synced.instant", hp_or(synced, "none"));
    hp_echo_number(probe, "observed.data.table.writes.behind", behind);
    if (behind == 0) {
        hp_conclude(probe, HP_HEALTHY, "The metadata table has the latest commit; its file lists were not compared.");
        return;
    }
    hp_conclude(probe, HP_UNHEALTHY, "The metadata table is %s behind the table.", hp_counted(probe, behind, "commit"));
    hp_remark(probe,
              "Readers that list files through it miss what was written from %s on. See that every writer has "
              "hoodie.metadata.enable=true.",
              exam->commits.items[commits - (size_t)behind]->time);
}

void hp_check_record_index(hp_probe *probe)
{
    hp_conclude(probe, HP_SKIPPED, "Sizing the record index needs its data files, and only the timeline is read.");
}
