/* The registry of finding codes, for people and for programs. */
#include "render/render.h"

enum { WIDTH = 100 };

static void write_code(hp_json *json, const hp_code_entry *entry)
{
    hp_json_object(json, NULL);
    hp_json_string(json, "code", entry->name);
    hp_json_string(json, "severity", hp_severity_names[entry->severity]);
    hp_json_string(json, "title", entry->title);
    hp_json_string(json, "problem", entry->problem);
    hp_json_string(json, "remedy", entry->remedy);
    hp_json_end_object(json);
}

static const hp_code_entry *entry_named(hp_arena *arena, const char *name)
{
    hp_code code = hp_code_named(name, HP_CODE_COUNT);
    if (code != HP_CODE_COUNT)
        return &hp_codes[code];
    hp_strings names = {0};
    for (size_t i = 0; i < HP_CODE_COUNT; i++)
        HP_PUSH(arena, names, hp_codes[i].name);
    hp_raise(arena, (hp_error){.status = HUDIPLAN_NOT_FOUND,
                               .path = "",
                               .cause = hp_format(arena, "there is no code %s", name),
                               .mend = hp_format(arena, "Did you mean %s?", hp_nearest(name, names))});
}

static void list_all(hp_text *out, bool as_json)
{
    hp_json json = hp_json_writer(out);
    if (as_json)
        hp_json_array(&json, NULL);
    for (size_t i = 0; i < HP_CODE_COUNT; i++) {
        if (as_json)
            write_code(&json, &hp_codes[i]);
        else
            hp_addf(out, "%-33s %-8s %s\n", hp_codes[i].name, hp_severity_names[hp_codes[i].severity],
                    hp_codes[i].title);
    }
    if (as_json)
        hp_json_end_array(&json);
}

const char *hp_render_explanation(hp_arena *arena, const char *code, bool as_json)
{
    hp_text out = hp_text_new(arena);
    hp_json json = hp_json_writer(&out);
    const hp_code_entry *entry = code ? entry_named(arena, code) : NULL;
    if (!entry) {
        list_all(&out, as_json);
    } else if (as_json) {
        write_code(&json, entry);
    } else {
        hp_addf(&out, "%s (usually: %s)\n%s.\n\n", entry->name, hp_severity_names[entry->severity], entry->title);
        hp_add_wrapped(&out, "Problem  ", "         ", entry->problem, WIDTH);
        hp_add_wrapped(&out, "Remedy   ", "         ", entry->remedy, WIDTH);
    }
    return hp_text_string(&out);
}
