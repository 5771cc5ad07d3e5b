/* Every key must be one of the release's. */
#include "rules/check.h"

void hp_check_options(const hp_check *check, const hp_job *job)
{
    HP_EACH (option, job->options) {
        if (hp_key_is_known(job->capability, job->engine, option->key))
            continue;
        hp_finding *finding =
            hp_report(check->findings, HP_OPTION_UNKNOWN, option->key,
                      "The profile of Hudi %s has no key %s, which %s needs, so Hudi would ignore it.",
                      job->capability->hudi, option->key, job->name);
        finding->place = option->place;
    }
}
