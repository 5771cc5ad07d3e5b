/* SARIF 2.1.0, for code review tools. */
#include <string.h>

#include "render/lint.h"

static const char *level_of(hp_severity severity)
{
    return severity == HP_NOTE ? "note" : severity == HP_BLOCKER ? "error" : "warning";
}

static void write_message(hp_json *json, const char *key, const char *text)
{
    hp_json_object(json, key);
    hp_json_string(json, "text", text);
    hp_json_end_object(json);
}

static const char *uri_of(hp_arena *arena, const char *file)
{
    hp_text uri = hp_text_new(arena);
    hp_add(&uri, *file == '/' ? "file://" : "");
    for (; *file; file++) {
        if (hp_is_letter(*file) || hp_is_digit(*file) || strchr("/-._~", *file))
            hp_add_char(&uri, *file);
        else
            hp_addf(&uri, "%%%02X", (unsigned)(unsigned char)*file);
    }
    return hp_text_string(&uri);
}

static void write_rule(hp_json *json, const hp_code_entry *entry)
{
    hp_json_object(json, NULL);
    hp_json_string(json, "id", entry->name);
    write_message(json, "shortDescription", entry->title);
    write_message(json, "fullDescription", entry->problem);
    write_message(json, "help", entry->remedy);
    hp_json_object(json, "defaultConfiguration");
    hp_json_string(json, "level", level_of(entry->severity));
    hp_json_end_object(json);
    hp_json_end_object(json);
}

static void write_location(hp_json *json, hp_place place)
{
    hp_json_object(json, NULL);
    hp_json_object(json, "physicalLocation");
    hp_json_object(json, "artifactLocation");
    hp_json_string(json, "uri", uri_of(json->text->arena, place.file));
    hp_json_end_object(json);
    hp_json_object(json, "region");
    hp_json_integer(json, "startLine", place.line);
    hp_json_integer(json, "startColumn", place.column);
    hp_json_end_object(json);
    hp_json_end_object(json);
    hp_json_end_object(json);
}

static void write_result(hp_json *json, const hp_finding *finding, int64_t rule)
{
    hp_json_object(json, NULL);
    hp_json_string(json, "ruleId", hp_codes[finding->code].name);
    hp_json_integer(json, "ruleIndex", rule);
    hp_json_string(json, "level", level_of(finding->severity));
    write_message(json, "message", finding->message);
    hp_json_array(json, "locations");
    write_location(json, finding->place);
    hp_json_end_array(json);
    hp_json_object(json, "properties");
    hp_json_string(json, "severity", hp_severity_names[finding->severity]);
    hp_json_strings(json, "subjects", finding->subjects);
    hp_json_end_object(json);
    hp_json_end_object(json);
}

static void write_run(hp_json *json, const hp_findings *findings)
{
    int64_t rules[HP_CODE_COUNT] = {0};
    int64_t count = 0;
    hp_json_object(json, NULL);
    hp_json_object(json, "tool");
    hp_json_object(json, "driver");
    hp_json_string(json, "name", "hudiplan");
    hp_json_string(json, "version", HP_VERSION);
    hp_json_array(json, "rules");
    for (hp_code code = 0; code < HP_CODE_COUNT; code++) {
        if (!hp_findings_have(findings, code))
            continue;
        rules[code] = count++;
        write_rule(json, &hp_codes[code]);
    }
    hp_json_end_array(json);
    hp_json_end_object(json);
    hp_json_end_object(json);
    hp_json_string(json, "columnKind", "unicodeCodePoints");
    hp_json_array(json, "results");
    HP_EACH (finding, findings->all)
        write_result(json, *finding, rules[(*finding)->code]);
    hp_json_end_array(json);
    hp_json_end_object(json);
}

const char *hp_render_lint_sarif(hp_arena *arena, const hp_lint *lint)
{
    hp_text text = hp_text_new(arena);
    hp_json json = hp_json_writer(&text);
    hp_json_object(&json, NULL);
    hp_json_string(&json, "$schema",
                   "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    hp_json_string(&json, "version", "2.1.0");
    hp_json_array(&json, "runs");
    write_run(&json, &lint->findings);
    hp_json_end_array(&json);
    hp_json_end_object(&json);
    return hp_text_string(&text);
}
