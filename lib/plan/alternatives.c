/* Gives every finding above a note its alternatives. Findings with one code share them. */
#include "capability/release.h"
#include "plan/offer.h"

/* A patch can be as long as the workload, so a thousand findings must not each repeat it. */
enum { REPEATS = 8 };

void hp_offer_table_type(hp_offering *o, hp_table_type type)
{
    if (o->plan->table_type != type && !o->workload->table_exists)
        hp_offer_text(o,
                      type == HP_COW ? "Use copy-on-write: every reader sees each commit, and writes cost more."
                                     : "Use merge-on-read: updates go to log files.",
                      "/choices/table_type", hp_table_type_words[type]);
}

void hp_offer_index(hp_offering *o, hp_index_type index)
{
    HP_EACH (valid, o->plan->valid_indexes)
        if (*valid == index && index != o->plan->index)
            hp_offer_text(
                o,
                index == HP_INDEX_BUCKET
                    ? "Use the bucket index: rows stay in their partition, but the bucket count is then fixed."
                    : hp_format(o->arena, "Use the %s index.", hp_index_words[index]),
                "/choices/index", hp_index_words[index]);
}

void hp_offer_upgrade(hp_offering *o)
{
    hp_strings releases = hp_builtin_releases(o->arena);
    const char *newest = releases.items[releases.count - 1];
    if (hp_release_compare(newest, o->plan->capability->hudi) > 0)
        hp_offer_text(o, hp_format(o->arena, "Move to Hudi %s.", newest), "/target/hudi", newest);
}

static void propose(hp_offering *o)
{
    hp_propose_for_workload(o);
    hp_propose_for_columns(o);
    hp_propose_for_writers(o);
    hp_propose_for_readers(o);
    hp_propose_for_pipelines(o);
    if (o->alternatives.count == 0)
        hp_advise(o, hp_codes[o->code].remedy);
}

void hp_stage_alternatives(hp_plan *plan)
{
    struct hp_trials *trials = hp_trials_new(plan);
    struct {
        hp_alternatives alternatives;
        size_t findings;
    } *by_code = hp_alloc(plan->arena, HP_CODE_COUNT, sizeof *by_code);
    HP_EACH (item, plan->findings.all) {
        hp_finding *finding = *item;
        if (finding->severity == HP_NOTE)
            continue;
        size_t earlier = by_code[finding->code].findings++;
        hp_offering offering = {plan->arena, plan, plan->workload, finding->code, {0}, trials};
        if (earlier == 0)
            propose(&offering);
        else if (earlier == REPEATS)
            hp_advise(&offering, "The alternatives of the first finding with this code mend this one too.");
        if (offering.alternatives.count > 0)
            by_code[finding->code].alternatives = offering.alternatives;
        finding->alternatives = by_code[finding->code].alternatives;
    }
}
