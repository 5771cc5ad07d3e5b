/* Does a savepoint hold archival back, or look forgotten? */
#include "health/check.h"

#define FORGOTTEN_AFTER (7 * HP_DAY)

void hp_check_savepoint(hp_probe *probe)
{
    int64_t limit = 0;
    if (!hp_use_archival_limit(probe, &limit))
        return;
    hp_instant_list savepoints = probe->exam->savepoints;
    hp_strings times = {0};
    HP_EACH (savepoint, savepoints)
        HP_PUSH(probe->arena, times, (*savepoint)->time);
    hp_echo_number(probe, "observed.savepoint.count", (int64_t)times.count);
    if (times.count == 0) {
        hp_conclude(probe, HP_HEALTHY, "There is no savepoint.");
        return;
    }
    hp_echo_text(probe, "observed.savepoints", hp_join(probe->arena, times, ","));
    const hp_instant *blocking = hp_blocking_savepoint(probe, limit);
    if (blocking) {
        hp_conclude(probe, HP_UNHEALTHY, "Savepoint %s is behind the %s that archival keeps.", blocking->time,
                    hp_counted(probe, limit, "commit"));
        hp_blame_instant(probe, blocking);
    } else {
        hp_conclude(probe, HP_HEALTHY, "%s, and none holds archival back.",
                    hp_counted(probe, (int64_t)times.count, "savepoint"));
    }
    HP_EACH (savepoint, savepoints)
        if (hp_age(probe->exam, *savepoint) > FORGOTTEN_AFTER)
            hp_remark(probe,
                      "Savepoint %s is older than 7 days (%s) and may be forgotten. Its files are never cleaned.",
                      (*savepoint)->time, hp_duration_text(probe->arena, hp_age(probe->exam, *savepoint)));
}
