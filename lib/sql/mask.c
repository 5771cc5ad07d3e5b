#include "sql/mask.h"

#include <string.h>

#include "base/secrets.h"
#include "base/text.h"

enum { SHORTEST_SOUGHT = 6, LONGEST_KEY = 200 };

static bool is_key_char(char c)
{
    return hp_is_letter(c) || hp_is_digit(c) || c == '.' || c == '_' || c == '-';
}

bool hp_key_may_be_secret(hp_arena *arena, const char *key)
{
    static const char *const words[] = {"password", "secret",    "token",    "credential",
                                        "headers",  "secretkey", "accesskey"};
    const char *names[HP_COUNT(words)];
    memcpy(names, words, sizeof words);
    if (hp_key_is_secret(key) || hp_ends_with(key, ".key") || hp_ends_with(key, ".psw"))
        return true;
    const char *last = key + strlen(key);
    while (last > key && hp_is_letter(last[-1]))
        last--;
    return strlen(last) >= 4 && hp_likely_meant(hp_lower(arena, last), (hp_strings){names, HP_COUNT(names), 0});
}

static const char *quoted_end(const char *open)
{
    const char *at = open + 1;
    while (*at && (*at != *open || at[1] == *open || (*open == '"' && at[-1] == '\\')))
        at += *at == *open && at[1] == *open ? 2 : 1;
    /* What sticks to the closing quote belongs to a value whose own quote was not doubled. */
    return *at && !strchr(" \t\n,);\"\\", at[1]) && !hp_starts_with(at + 1, "--") ? at + strcspn(at, "\n") : at;
}

static const char *after_blanks(const char *at)
{
    for (at += strspn(at, " \t\n"); hp_starts_with(at, "--") || (hp_starts_with(at, "/*") && strstr(at, "*/"));) {
        at = *at == '-' ? at + strcspn(at, "\n") : strstr(at, "*/") + 2;
        at += strspn(at, " \t\n");
    }
    return at;
}

typedef struct {
    const char *start, *end;
} span;

/* `end` is just after a key. `in_prose` says that no bare word after it can be SQL. */
static span secret_after(hp_arena *arena, const char *key, const char *end, bool is_quoted, bool in_prose)
{
    const char *at = end + strspn(end, " \t\\");
    /* After a typographic quote or an odd blank, nothing shows where the value ends. */
    if (hp_starts_with(end, "\u2019") || (is_quoted && (unsigned char)*after_blanks(at + (*at == key[-1])) >= 0x80))
        return (span){end + (is_quoted && *end == key[-1]), end + strcspn(end, "\n")};
    at += is_quoted && *at == key[-1];
    const char *next = after_blanks(at);
    bool assigns = *next == '=' || *next == ':' || (*next == ',' && is_quoted && key[-1] == '"');
    bool has_value = assigns || (is_quoted && *next == '\'');
    /* Asked before the value is sought, which may run to the end of a long line. */
    if (!(has_value || in_prose) || !hp_key_may_be_secret(arena, hp_copy(arena, key, (size_t)(end - key))))
        return (span){0};
    if (!has_value)
        return (span){end, end + strcspn(end, "\n")};
    at = next + assigns;
    next = is_quoted ? after_blanks(at) : at + strspn(at, " \t");
    next += *next == '\\' && next[1] == '"';
    if (*next == '\'' || *next == '"')
        return (span){next + 1, quoted_end(next)};
    for (end = next; *end && (*end != '\n' || end[-1] == '\\');)
        end++;
    return (span){next, end};
}

static bool starts_prose(const char *text, const char *at)
{
    return hp_starts_with(at, "--") || hp_starts_with(at, "/* ") || *at == '#' ||
           (hp_starts_with(at, "//") && (at == text || at[-1] != ':')) || hp_starts_with_nocase(at, "COMMENT '");
}

const char *hp_hide_credentials(hp_arena *arena, const char *text, hp_strings *secrets)
{
    char *hidden = hp_copy(arena, text, strlen(text));
    bool in_prose = false;
    bool in_string = false;
    for (const char *at = text; *at;) {
        const char *key = at;
        in_prose = *at != '\n' && (in_prose || (!in_string && starts_prose(text, at)));
        in_string = *at != '\n' && in_string != (*at == '\'');
        while (is_key_char(*at) && (at > key || *at != '-') && !hp_starts_with(at, "--"))
            at++;
        if (at == key || at - key > LONGEST_KEY) {
            at += at == key;
            continue;
        }
        bool is_quoted = key > text && (key[-1] == '\'' || key[-1] == '"');
        span value = secret_after(arena, key, at, is_quoted, in_prose);
        if (value.end <= value.start)
            continue;
        const char *secret = hp_copy(arena, value.start, (size_t)(value.end - value.start));
        if (hp_is_placeholder(secret))
            continue;
        HP_PUSH(arena, *secrets, hp_replace(arena, secret, "''", "'"));
        for (at = value.start; at < value.end; at++)
            hidden[at - text] = (char)(*at == '\n' || ((unsigned char)*at & 0xC0) == 0x80 ? *at : HP_HIDDEN);
        in_string = *at == '\'';
    }
    return hidden;
}

const char *hp_mask(hp_arena *arena, const char *text, hp_strings secrets)
{
    hp_text masked = hp_text_new(arena);
    for (const char *at = text; *at; at++) {
        if (*at != HP_HIDDEN) {
            hp_add_char(&masked, *at);
            continue;
        }
        hp_add(&masked, HP_MASK);
        while (at[1] == HP_HIDDEN || ((unsigned char)at[1] & 0xC0) == 0x80)
            at++;
    }
    text = hp_mask_secrets(arena, hp_text_string(&masked), HP_MASK);
    HP_EACH (secret, secrets)
        if (strlen(*secret) >= SHORTEST_SOUGHT && strstr(text, *secret))
            text = hp_replace(arena, text, *secret, HP_MASK);
    return text;
}
