/* Does the active timeline stay as short as its settings ask? */
#include <string.h>

#include "design/estimate.h"
#include "health/check.h"

/* A double, as upstream has it: 50 commits give 56. */
static const double archival_slack = 1.1;

/* Archival stops at the first savepoint or pending write. */
static const hp_instant *blocker_of(hp_probe *probe, int64_t limit)
{
    const hp_exam *exam = probe->exam;
    const hp_instant *savepoint = hp_blocking_savepoint(probe, limit);
    const hp_instant *open = hp_first_pending_write(exam, true);
    if (open && (int64_t)exam->commits.count - hp_commits_through(exam, open->time) < limit)
        open = NULL;
    return open && (!savepoint || strcmp(open->time, savepoint->time) < 0) ? open : savepoint;
}

static bool shares_cause_of(hp_probe *probe, hp_check_id check, const char *link)
{
    const hp_result *other = hp_result_of(probe->exam, check);
    if (other->verdict != HP_UNHEALTHY || !other->cause)
        return false;
    probe->result->blocker = other->blocker;
    hp_blame(probe, other->cause,
             hp_format(probe->arena, "Archival waits for %s; see the %s check.", link, other->name));
    return true;
}

static bool has_replaced_files(const hp_exam *exam)
{
    HP_EACH (commit, exam->commits)
        if (hp_action_family((*commit)->action) == HP_ACTION_REPLACE_COMMIT)
            return true;
    return false;
}

static void name_cause(hp_probe *probe, int64_t limit)
{
    if (hp_blame_switch(probe, HP_KNOB_ARCHIVES, "Switch it on in one writer."))
        return;
    const hp_instant *blocker = blocker_of(probe, limit);
    if (blocker)
        hp_blame_instant(probe, blocker);
    else if (!shares_cause_of(probe, HP_CHECK_MDT_COMPACTION, "the metadata table's compaction") &&
             !(has_replaced_files(probe->exam) &&
               shares_cause_of(probe, HP_CHECK_CLEANER, "replaced files to be cleaned")))
        hp_remark(probe, "No pending write or savepoint holds it back. See that a writer archives "
                         "(hoodie.archive.automatic), and that these are its settings.");
}

void hp_check_archival(hp_probe *probe)
{
    int64_t limit = 0;
    if (!hp_use_archival_limit(probe, &limit))
        return;
    int64_t commits = (int64_t)probe->exam->commits.count;
    int64_t instants = probe->exam->completed;
    int64_t threshold = hp_ceil(archival_slack * (double)limit);
    hp_echo_number(probe, "effective.unhealthy.threshold.completed.commits", threshold);
    hp_echo_number(probe, "effective.absolute.ceiling.completed.instants", HP_TIMELINE_CEILING);
    hp_echo_number(probe, "observed.completed.commits", commits);
    hp_echo_number(probe, "observed.completed.instants", instants);
    hp_conclude(probe, commits >= threshold ? HP_UNHEALTHY : HP_HEALTHY,
                "%s on the active timeline; it is too long from %" PRId64 ".", hp_counted(probe, commits, "commit"),
                threshold);
    if (instants >= HP_TIMELINE_CEILING) {
        hp_conclude(probe, HP_UNHEALTHY, "%s on the active timeline; the ceiling is 5,000.",
                    hp_counted(probe, instants, "completed instant"));
        hp_remark(probe, "Every reader and writer loads the whole active timeline, which is slow at this length.%s",
                  commits < threshold ? " Retain fewer commits, or commit less often." : "");
    }
    if (commits >= threshold) {
        hp_remark(probe, "Archival should start above %s, and %" PRId64 " are active.",
                  hp_counted(probe, limit, "commit"), commits);
        name_cause(probe, limit);
    }
}
