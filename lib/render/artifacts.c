/* The files of a plan, by name. */
#include "base/quote.h"
#include "render/markdown.h"
#include "render/render.h"
#include "sql/quote.h"

typedef struct {
    const char *name;
    void (*render)(hp_text *, const hp_plan *);
} plan_file;

typedef struct {
    const char *extension;
    void (*render)(hp_text *, const hp_plan *, const hp_planned_writer *);
} writer_file;

static const plan_file plan_files[] = {{"bundles.txt", hp_render_bundles},
                                       {"shared.properties", hp_render_shared_properties},
                                       {"catalog.properties", hp_render_catalog_properties},
                                       {"health.properties", hp_render_health_properties},
                                       {"publishing.md", hp_render_publishing}};
static const writer_file writer_files[] = {{".md", hp_render_instructions},
                                           {".sql", hp_render_flink_sql},
                                           {".properties", hp_render_writer_properties},
                                           {".sh", hp_render_command}};

static bool plan_has(const hp_plan *plan, const plan_file *file)
{
    if (file->render == hp_render_publishing)
        return plan->workload->publishing.stated;
    return file->render != hp_render_catalog_properties || plan->catalog != HP_CATALOG_NONE;
}

static bool writer_has(const hp_planned_writer *writer, const writer_file *file)
{
    if (file->render == hp_render_command)
        return writer->command.count > 0;
    return file->render == hp_render_instructions ||
           (file->render == hp_render_flink_sql) == (writer->job->source != NULL);
}

hp_strings hp_artifact_names(hp_arena *arena, const hp_plan *plan)
{
    hp_strings names = HP_STRINGS(arena, "plan.json", "workload.json", "adr.md");
    if (!hp_plan_renders(plan))
        return names;
    for (size_t i = 0; i < HP_COUNT(plan_files); i++)
        if (plan_has(plan, &plan_files[i]))
            HP_PUSH(arena, names, plan_files[i].name);
    HP_EACH (writer, plan->writers)
        for (size_t i = 0; i < HP_COUNT(writer_files); i++)
            if (writer_has(writer, &writer_files[i]))
                HP_PUSH(arena, names, hp_format(arena, "writers/%s%s", writer->job->name, writer_files[i].extension));
    HP_EACH (planned, plan->derived) {
        HP_PUSH(arena, names, hp_format(arena, "derived/%s.md", planned->derived->name));
        HP_PUSH(arena, names, hp_format(arena, "derived/%s.sql", planned->derived->name));
    }
    return names;
}

/* The file names itself, so that the program can tell a stale artifact from a user's file. What is unverified comes
 * next. */
static hp_text head(hp_arena *arena, const hp_plan *plan, const char *name)
{
    hp_text out = hp_text_new(arena);
    bool is_markdown = hp_ends_with(name, ".md");
    bool is_sql = hp_ends_with(name, ".sql");
    const char *comment = is_sql ? "-- " : "# ";
    if (hp_ends_with(name, ".sh"))
        hp_add(&out, "#!/bin/sh\n");
    if (is_markdown)
        hp_addf(&out, "<!-- %s, written by hudiplan -->\n\n", name);
    else
        hp_addf(&out, "%s%s, written by hudiplan for %s\n", comment, name, hp_target_title(arena, plan));
    HP_EACH (finding, plan->findings.all) {
        if ((*finding)->severity != HP_REVIEW)
            continue;
        const char *text =
            hp_format(arena, "NEEDS REVIEW, %s: %s", hp_codes[(*finding)->code].name, (*finding)->message);
        if (is_markdown)
            hp_md_paragraph(&out, text);
        else
            hp_add_wrapped(&out, comment, comment, is_sql ? hp_sql_comment(arena, text) : hp_one_line(arena, text),
                           120);
    }
    return out;
}

static const char *render_configuration(hp_arena *arena, const hp_plan *plan, const char *name)
{
    hp_text out = head(arena, plan, name);
    for (size_t i = 0; i < HP_COUNT(plan_files); i++) {
        if (hp_equal(name, plan_files[i].name) && plan_has(plan, &plan_files[i])) {
            plan_files[i].render(&out, plan);
            return hp_text_string(&out);
        }
    }
    HP_EACH (planned, plan->derived) {
        if (hp_equal(name, hp_format(arena, "derived/%s.md", planned->derived->name)))
            hp_render_derived_page(&out, planned);
        else if (hp_equal(name, hp_format(arena, "derived/%s.sql", planned->derived->name)))
            hp_render_derived_sql(&out, planned);
        else
            continue;
        return hp_text_string(&out);
    }
    if (!hp_starts_with(name, "writers/"))
        return NULL;
    const char *file = name + sizeof "writers/" - 1;
    HP_EACH (writer, plan->writers) {
        for (size_t i = 0; hp_starts_with(file, writer->job->name) && i < HP_COUNT(writer_files); i++) {
            if (hp_equal(file, hp_format(arena, "%s%s", writer->job->name, writer_files[i].extension)) &&
                writer_has(writer, &writer_files[i])) {
                writer_files[i].render(&out, plan, writer);
                return hp_text_string(&out);
            }
        }
    }
    return NULL;
}

static bool could_be_rendered(const char *name)
{
    for (size_t i = 0; i < HP_COUNT(plan_files); i++)
        if (hp_equal(name, plan_files[i].name))
            return true;
    return hp_starts_with(name, "writers/") || hp_starts_with(name, "derived/");
}

const char *hp_render_artifact(hp_arena *arena, const hp_plan *plan, const char *name)
{
    if (hp_equal(name, "plan.json"))
        return hp_render_plan_json(arena, plan);
    if (hp_equal(name, "workload.json"))
        return hp_workload_json(arena, plan->workload);
    if (hp_equal(name, "adr.md")) {
        hp_text out = hp_text_new(arena);
        hp_render_adr(&out, plan);
        return hp_text_string(&out);
    }
    if (!hp_plan_renders(plan) && could_be_rendered(name)) {
        const hp_finding *worst = plan->findings.all.items[0];
        hp_raise(arena, (hp_error){.status = HUDIPLAN_NOT_RENDERED,
                                   .path = "",
                                   .cause = hp_format(arena, "the plan is %s, so it has no SQL or configuration",
                                                      hp_plan_status(plan)),
                                   .mend = hp_format(arena, "%s: %s", hp_codes[worst->code].name, worst->message)});
    }
    const char *text = render_configuration(arena, plan, name);
    if (!text)
        hp_raise(arena, (hp_error){.status = HUDIPLAN_NOT_FOUND,
                                   .path = "",
                                   .cause = hp_format(arena, "this plan has no artifact %s", name),
                                   .mend = hp_format(arena, "It has %s.",
                                                     hp_join_prose(arena, hp_artifact_names(arena, plan), "and"))});
    return text;
}
