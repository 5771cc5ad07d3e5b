/* Records one change, with the steps that its cost implies. */
#include "diff/compare.h"

static hp_strings rewrite_steps(const hp_pairing *p)
{
    hp_strings steps = {0};
    if (p->after->plan && !p->after->plan->workload->table_exists)
        HP_PUSH(
            p->arena, steps,
            "If the table is to stay as it is, stop here: state its layout under table.existing in the new workload.");
    HP_PUSH(p->arena, steps,
            "Create the new design at a new path. Never run it against the old one: Hudi accepts that, and gives wrong "
            "rows.");
    HP_PUSH(p->arena, steps, "Stop the writers, and note the source's position.");
    HP_PUSH(
        p->arena, steps,
        "Copy the rows with a batch job that reads the old table's snapshot, and compare the counts of rows and keys.");
    HP_PUSH(p->arena, steps, "Start the new writers from that position, without the old Flink state.");
    HP_PUSH(p->arena, steps, "Point the catalog and the readers at the new path, and only then retire the old table.");
    return steps;
}

hp_strings hp_steps_with_all_stopped(const hp_pairing *p, const char *between)
{
    hp_strings steps = HP_STRINGS(
        p->arena,
        "Stop every writer and table service, each Flink job with a savepoint, and let pending commits finish.");
    if (between)
        HP_PUSH(p->arena, steps, between);
    HP_PUSH(p->arena, steps, "Give every writer the new setting.");
    HP_PUSH(p->arena, steps,
            "Start the job that owns the table services, wait for its first commit, and then start the others.");
    return steps;
}

hp_change *hp_add_change(const hp_pairing *p, hp_cost cost, const char *subject, const char *old, const char *new,
                         const char *reason)
{
    hp_change change = {hp_or(hp_design_name(p->new_design), ""),
                        subject,
                        old && *old ? old : NULL,
                        new &&*new ? new : NULL,
                        cost,
                        cost != HP_REWRITE,
                        reason,
                        {0}};
    change.steps = cost == HP_REWRITE   ? rewrite_steps(p)
                   : cost == HP_MIGRATE ? hp_steps_with_all_stopped(p, NULL)
                                        : HP_STRINGS(p->arena, "Stop the job with a savepoint.",
                                                     "Start the changed job from that savepoint.");
    HP_PUSH(p->arena, p->diff->changes, change);
    return &p->diff->changes.items[p->diff->changes.count - 1];
}

void hp_lose_state(const hp_pairing *p, hp_change *change)
{
    if (!change)
        return;
    change->state_survives = false;
    if (change->cost == HP_RESTART)
        change->steps = HP_STRINGS(
            p->arena,
            "Stop the job with a savepoint, so that it commits what it holds, and note the source's position.");
    if (hp_job_is(p->new, HP_SET_INDEX, "FLINK_STATE") && p->new->operation == HP_OP_UPSERT &&
        !hp_job_is(p->new, HP_SET_INDEX_BOOTSTRAP, "true")) {
        /* Before any step that starts a job. */
        hp_strings steps =
            HP_STRINGS(p->arena, "Set index.bootstrap.enabled to true, or the new job stores every updated key twice.");
        HP_EACH (step, change->steps)
            HP_PUSH(p->arena, steps, *step);
        change->steps = steps;
    }
    HP_PUSH(p->arena, change->steps,
            change->cost == HP_RESTART
                ? "Start the changed job from that position, without the old state."
                : "Each Flink job starts from its source's last position, without the old state.");
}

static const char *comparable(hp_arena *arena, const char *text)
{
    text = hp_replace(arena, hp_or(text, ""), " ", "");
    return hp_ends_with(text, ".0") && hp_is_digit(*text) ? hp_replace(arena, hp_format(arena, "%s$", text), ".0$", "")
                                                          : text;
}

hp_change *hp_compare_values(const hp_pairing *p, hp_cost cost, const char *key, hp_value old, hp_value new,
                             const char *reason)
{
    if (old.origin == HP_UNKNOWN || new.origin == HP_UNKNOWN) {
        const hp_option *was = hp_job_option(p->old, key);
        const hp_option *is = hp_job_option(p->new, key);
        bool has_placeholder = (was && was->written && !was->value) || (is && is->written && !is->value);
        if (cost == HP_REWRITE && has_placeholder)
            hp_strings_add_once(
                p->arena, &p->diff->notes,
                hp_format(p->arena, "%s has a placeholder, so it was not compared. Another value would mean a rewrite.",
                          key));
        return NULL;
    }
    const char *type = hp_json_string_at(hp_engine_option(p->new->capability, p->new->engine, key), "type");
    bool (*equal)(const char *, const char *) =
        hp_equal(type, "enum") || hp_equal(type, "boolean") ? hp_equal_nocase : hp_equal;
    if (equal(comparable(p->arena, old.text), comparable(p->arena, new.text)))
        return NULL;
    if (old.origin == HP_DEFAULTED && new.origin == HP_DEFAULTED)
        reason = hp_format(p->arena, "The default moves with the release; state the old value to keep it. %s", reason);
    return hp_add_change(p, cost, key, old.text, new.text, reason);
}

hp_change *hp_compare_setting(const hp_pairing *p, hp_cost cost, hp_setting setting, const char *reason)
{
    const char *key = hp_or(hp_setting_key(p->new->capability, p->new->engine, setting),
                            hp_setting_key(p->old->capability, p->old->engine, setting));
    return key ? hp_compare_values(p, cost, key, p->old->values[setting], p->new->values[setting], reason) : NULL;
}
