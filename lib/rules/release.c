/* What the profile says of the features that a design uses. */
#include "rules/check.h"

static void check_feature(const hp_check *check, const char *name)
{
    const hp_capability *capability = check->design->capability;
    hp_feature feature = hp_feature_of(capability, name);
    int64_t version = hp_design_table_version(check->design);
    if (!feature.listed)
        return;
    if (feature.support == HP_UNSUPPORTED)
        hp_report(check->findings, HP_FEATURE_UNSUPPORTED, name,
                  "The design needs %s, which Hudi %s cannot be trusted with: %s.", name, capability->hudi,
                  feature.source);
    else if (feature.support == HP_INFERRED)
        hp_report(check->findings, HP_FEATURE_UNVERIFIED, name,
                  "The design uses %s, which is unverified on Hudi %s: %s.", name, capability->hudi, feature.source);
    else if (version && version < feature.min_table_version)
        hp_report(check->findings, HP_FEATURE_UNVERIFIED, name,
                  "The design uses %s at table version %d, and no source shows it working below version %d.", name,
                  (int)version, (int)feature.min_table_version);
}

static void check_regression(const hp_check *check, const json_t *regression, hp_strings uses)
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
}

void hp_check_release(const hp_check *check)
{
    const hp_capability *capability = check->design->capability;
    hp_strings uses = hp_design_uses(check->design);
    HP_EACH (name, uses)
        check_feature(check, *name);
    hp_strings regressions = hp_json_keys(check->arena, json_object_get(capability->root, "regressions"));
    HP_EACH (name, regressions)
        check_regression(check, hp_capability_entry(capability, "regressions", *name), uses);
}
