/* What the profile says of the features that a design uses. */
#include "rules/check.h"

/* In a script, points at the option that asks for the feature. */
static void point_at(const hp_check *check, hp_finding *finding, const char *feature)
{
    static const struct {
        const char *prefix;
        hp_setting setting;
    } askers[] = {{"index.partition_bucket", HP_SET_BUCKET_EXPRESSIONS},
                  {"index.", HP_SET_INDEX},
                  {"concurrency.", HP_SET_CONCURRENCY},
                  {"lock.", HP_SET_LOCK_PROVIDER},
                  {"sync.", HP_SET_SYNC_MODE},
                  {"changes.cdc", HP_SET_CDC},
                  {"changes.", HP_SET_CHANGELOG},
                  {"clustering.", HP_SET_CLUSTERING_SCHEDULE},
                  {"writer.flink", HP_SET_OPERATION}};
    for (size_t i = 0; i < HP_COUNT(askers) && finding && check->lead->statement; i++)
        if (!finding->place.line && hp_starts_with(feature, askers[i].prefix))
            hp_about_setting(check, finding, check->lead, askers[i].setting);
}

static void check_feature(const hp_check *check, const char *name)
{
    hp_finding *finding = NULL;
    const hp_capability *capability = check->design->capability;
    hp_feature feature = hp_feature_of(capability, name);
    int64_t version = hp_design_table_version(check->design);
    if (!feature.listed)
        return;
    if (feature.support == HP_UNSUPPORTED)
        finding = hp_report(check->findings, HP_FEATURE_UNSUPPORTED, name,
                            "The design needs %s, which Hudi %s cannot be trusted with: %s.", name, capability->hudi,
                            feature.source);
    else if (feature.support == HP_INFERRED)
        finding = hp_report(check->findings, HP_FEATURE_UNVERIFIED, name,
                            "The design uses %s, which is unverified on Hudi %s: %s.", name, capability->hudi,
                            feature.source);
    else if (version && version < feature.min_table_version)
        finding = hp_report(check->findings, HP_FEATURE_UNVERIFIED, name,
                            "The design uses %s at table version %d, and no source shows it working below version %d.",
                            name, (int)version, (int)feature.min_table_version);
    point_at(check, finding, name);
}

static void check_regression(const hp_check *check, const hp_node *regression, hp_strings uses)
{
    hp_strings conditions = hp_json_strings_at(check->arena, regression, "when");
    HP_EACH (condition, conditions)
        if (!hp_strings_have(uses, *condition))
            return;
    const char *fixed_in = hp_json_string_at(regression, "fixed_in");
    hp_finding *finding = hp_report(
        check->findings, hp_code_named(hp_json_string_at(regression, "code"), HP_RELEASE_REGRESSION), "target.hudi",
        "On Hudi %s, %s (%s).%s", check->design->capability->hudi, hp_json_string_at(regression, "text"),
        hp_json_string_at(regression, "source"), fixed_in ? hp_format(check->arena, " Move to %s.", fixed_in) : "");
    finding->severity = hp_severity_named(hp_json_string_at(regression, "severity"), HP_REVIEW);
    HP_EACH (condition, conditions)
        point_at(check, finding, *condition);
}

void hp_check_release(const hp_check *check)
{
    const hp_capability *capability = check->design->capability;
    hp_strings uses = hp_design_uses(check->design);
    HP_EACH (name, uses)
        check_feature(check, *name);
    hp_strings regressions = hp_json_keys(check->arena, hp_node_get(capability->root, "regressions"));
    HP_EACH (name, regressions)
        check_regression(check, hp_capability_entry(capability, "regressions", *name), uses);
}
