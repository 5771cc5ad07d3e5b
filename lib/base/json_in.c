#include "base/json_in.h"

#include <locale.h>
#include <pthread.h>
#include <string.h>

#include "base/encoding.h"
#include "base/error.h"
#include "base/text.h"

static void seed_hashes(void)
{
    json_object_seed(0);
}

static void release(void *value)
{
    json_decref(value);
}

json_t *hp_json_own(hp_arena *arena, json_t *value)
{
    if (!value)
        hp_out_of_memory(arena);
    hp_defer(arena, release, value);
    return value;
}

void hp_json_check(hp_arena *arena, int result)
{
    if (result != 0)
        hp_out_of_memory(arena);
}

/* jansson recurses 2,048 deep, which overflows a small stack. */
static void check_depth(hp_arena *arena, const char *text)
{
    uint64_t depth = 0;
    bool in_string = false;
    for (; *text; text++) {
        if (in_string && *text == '\\' && text[1])
            text++;
        else if (*text == '"')
            in_string = !in_string;
        else if (!in_string && (*text == '[' || *text == '{'))
            hp_check_limit(arena, "", ++depth, HP_JSON_MAX_DEPTH, "levels of nesting");
        else if (!in_string && (*text == ']' || *text == '}') && depth > 0)
            depth--;
    }
}

static _Noreturn void refuse(hp_arena *arena, const json_error_t *error)
{
    if (!error->text[0] || json_error_code(error) == json_error_out_of_memory)
        hp_out_of_memory(arena);
    if (json_error_code(error) == json_error_null_character)
        hp_refuse_at(arena, (uint32_t)error->line, 0, "a value holds a NUL character", "Remove it.");
    /* What follows "near" is the user's text, which may be a credential. */
    const char *near = strstr(error->text, " near ");
    bool is_duplicate = json_error_code(error) == json_error_duplicate_key;
    int length = (int)(near && !is_duplicate ? (size_t)(near - error->text) : strlen(error->text));
    hp_refuse_at(arena, error->line > 0 ? (uint32_t)error->line : 1, error->column > 0 ? (uint32_t)error->column : 0,
                 hp_format(arena, "this is not valid JSON: %.*s", length, error->text),
                 is_duplicate ? "Keep one of the two." : "Check the quotes, commas and brackets there.");
}

json_t *hp_json_parse(hp_arena *arena, const char *bytes, size_t length)
{
    static pthread_once_t seeded = PTHREAD_ONCE_INIT;
    pthread_once(&seeded, seed_hashes);
    hp_check_limit(arena, "", length, HP_JSON_MAX_BYTES, "bytes of JSON");
    const char *text = hp_decode_text(arena, bytes, length);
    check_depth(arena, text);

    /* jansson aborts on "1.5" in a locale whose decimal point is not one byte. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        hp_out_of_memory(arena);
    locale_t hosts = uselocale(plain);
    json_error_t error = {0};
    json_t *value = json_loadb(text, strlen(text), JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    uselocale(hosts);
    freelocale(plain);
    if (!value)
        refuse(arena, &error);
    return hp_json_own(arena, value);
}

const char *hp_json_string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

int64_t hp_json_integer_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

bool hp_json_is_true_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_true(value);
}

bool hp_json_list_has(const json_t *object, const char *key, const char *string)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (hp_equal(json_string_value(json_array_get(list, i)), string))
            return true;
    return false;
}

hp_strings hp_json_strings_at(hp_arena *arena, const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    hp_strings strings = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *string = json_string_value(json_array_get(list, i));
        if (string)
            HP_PUSH(arena, strings, string);
    }
    return strings;
}

hp_strings hp_json_keys(hp_arena *arena, const json_t *object)
{
    /* Iterating changes nothing, but jansson's iterators are not declared const. */
    json_t *members = (json_t *)object;
    hp_strings keys = {0};
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at))
        HP_PUSH(arena, keys, json_object_iter_key(at));
    return keys;
}
