/* Is an old pending instant stopping the table? One that is merely left over does no harm. */
#include "health/check.h"

/* Beyond clock skew. */
#define FAR_AHEAD (10 * HP_MINUTE)

static const hp_check_id services[] = {HP_CHECK_COMPACTION, HP_CHECK_CLEANER, HP_CHECK_ARCHIVAL,
                                       HP_CHECK_MDT_COMPACTION};

static int64_t commits_after(const hp_exam *exam, const hp_instant *instant)
{
    return (int64_t)exam->commits.count - hp_commits_through(exam, instant->time);
}

static hp_strings services_behind(hp_exam *exam, const hp_instant *instant)
{
    hp_strings held = {0};
    for (size_t i = 0; i < HP_COUNT(services); i++) {
        const hp_result *result = hp_result_of(exam, services[i]);
        if (result->verdict == HP_UNHEALTHY && result->blocker == instant)
            HP_PUSH(exam->arena, held, result->name);
    }
    return held;
}

/* Returns whether it stalls the table, and if so says how. */
static bool report(hp_probe *probe, const hp_instant *instant)
{
    hp_strings held = services_behind(probe->exam, instant);
    if (held.count == 0 && commits_after(probe->exam, instant) > 0)
        return false;
    const char *age = hp_duration_text(probe->arena, hp_age(probe->exam, instant));
    hp_conclude(probe, HP_UNHEALTHY, "The %s %s has been pending for %s, and %s.", hp_action_names[instant->action],
                instant->time, age,
                held.count ? hp_format(probe->arena, "holds back %s", hp_join_prose(probe->arena, held, "and"))
                           : "no commit has followed it");
    hp_blame_instant(probe, instant);
    if (held.count == 0)
        hp_remark(probe, "A Flink job commits only at a checkpoint. One that was stopped, or has had no rows for this "
                         "long, looks the same: if that is usual here, raise --stalled-after.");
    if (probe->exam->offset_is_guessed)
        hp_remark(probe, "The age takes the writer's zone to be UTC%s. If it is not, give --time-zone.",
                  hp_offset_text(probe->arena, probe->exam->offset));
    return true;
}

static void echo_pending(hp_probe *probe)
{
    const hp_exam *exam = probe->exam;
    hp_echo_number(probe, "effective.unhealthy.threshold.pending.seconds", exam->stall_limit / HP_SECOND);
    hp_echo_text(probe, "effective.time.zone", hp_offset_text(probe->arena, exam->offset));
    hp_echo_number(probe, "observed.pending.instants", (int64_t)exam->pending.count);
    if (exam->pending.count > 0) {
        hp_echo_text(probe, "observed.oldest.pending.instant", exam->pending.items[0]->time);
        hp_echo_number(probe, "observed.oldest.pending.seconds", hp_age(exam, exam->pending.items[0]) / HP_SECOND);
    }
    if (exam->commits.count > 0)
        hp_echo_number(probe, "observed.last.commit.seconds",
                       hp_age(exam, exam->commits.items[exam->commits.count - 1]) / HP_SECOND);
}

static void remark_on_future(hp_probe *probe)
{
    hp_instants instants = probe->exam->timeline->instants;
    int64_t newest = instants.count ? hp_instant_clock(instants.items[instants.count - 1].time) : HP_NO_TIME;
    if (newest > probe->exam->clock + FAR_AHEAD)
        hp_remark(probe, "The newest instant lies %s in the future, so ages are too low. Check --time-zone and --now.",
                  hp_duration_text(probe->arena, newest - probe->exam->clock));
}

void hp_check_stalled(hp_probe *probe)
{
    hp_exam *exam = probe->exam;
    echo_pending(probe);
    int64_t old = 0;
    HP_EACH (instant, exam->pending) {
        if (hp_is_old(exam, *instant) && report(probe, *instant))
            return;
        old += hp_is_old(exam, *instant);
    }
    const char *limit = hp_duration_text(probe->arena, exam->stall_limit);
    if (old > 0 && hp_result_of(exam, HP_CHECK_ARCHIVAL)->verdict == HP_SKIPPED)
        hp_conclude(probe, HP_SKIPPED,
                    "An instant has been pending for over %s. Whether it holds services back "
                    "depends on hoodie.keep.max.commits, which is not known.",
                    limit);
    else if (old > 0)
        hp_conclude(probe, HP_HEALTHY, "%s left open for over %s, but commits and services carry on.",
                    hp_counted(probe, old, "instant"), limit);
    else
        hp_conclude(probe, HP_HEALTHY, "Nothing has been pending for over %s.", limit);
    remark_on_future(probe);
}
