#include "base/secrets.h"

#include <string.h>

#include "base/str.h"
#include "base/text.h"

enum { KEY_TAIL_BYTES = 96 };

static bool names_a_secret(const char *key, size_t length)
{
    static const char *const parts[] = {"password",         "passwd",    "passphrase", "secret",     "token",
                                        "credential",       "accesskey", "apikey",     "accountkey", "privatekey",
                                        "keystorekey",      "signature", "jaasconfig", "userinfo",   "authorization",
                                        "connectionstring", "sharedkey", "authparam",  "bearer"};
    static const char *const words[] = {"sig", "pwd", "pass", "sas", "auth"};
    /* Keys such as "s3.credentials.provider" say how to get a secret, and hold none. */
    static const char *const harmless_ends[] = {"provider", "source", "class",       "file",
                                                "path",     "type",   "endpointurl", "enabled"};
    char letters[KEY_TAIL_BYTES + 1] = {0};
    size_t count = 0;
    size_t last_word = 0;
    for (size_t i = length > KEY_TAIL_BYTES ? length - KEY_TAIL_BYTES : 0; i < length; i++) {
        if (hp_is_letter(key[i]))
            letters[count++] = hp_lower_char(key[i]);
        else
            last_word = count;
    }
    for (size_t i = 0; i < HP_COUNT(harmless_ends); i++)
        if (hp_ends_with(letters, harmless_ends[i]))
            return false;
    for (size_t i = 0; i < HP_COUNT(parts); i++)
        if (strstr(letters, parts[i]))
            return true;
    for (size_t i = 0; i < HP_COUNT(words); i++)
        if (hp_equal(letters + last_word, words[i]))
            return true;
    return false;
}

bool hp_key_is_secret(const char *key)
{
    return names_a_secret(key, strlen(key)) || hp_find_nocase(key, "account.key");
}

bool hp_is_placeholder(const char *value)
{
    size_t length = strlen(value);
    return length > 3 && hp_starts_with(value, "${") && strcspn(value, "}") == length - 1;
}

typedef struct {
    const char *start, *end;
} span;

/* The last "@" before the next blank. Remembered, so that a long run of addresses is read once. */
typedef struct {
    const char *end, *last_sign;
} word;

static const char *last_sign(word *w, const char *at)
{
    if (!w->end || at > w->end) {
        w->last_sign = NULL;
        for (w->end = at; *w->end && !strchr(" \t\n", *w->end); w->end++)
            w->last_sign = *w->end == '@' ? w->end : w->last_sign;
    }
    return w->last_sign && w->last_sign >= at ? w->last_sign : NULL;
}

/* `colon` is at the "://" of an address. */
static span user_info(const char *value, const char *colon, const char *sign)
{
    const char *start = colon + 3;
    const char *end = start + strcspn(start, "/ \t\n");
    /* A secret key may hold a slash, so after "name:" that is not a port, look past it. */
    const char *after_name = memchr(start, ':', (size_t)(end - start));
    bool has_port = after_name && hp_is_digit(after_name[1]) &&
                    strchr("/,;? ", after_name[1 + strspn(after_name + 1, "0123456789")]);
    if (after_name && !has_port && *start != '[')
        end = sign + 1;
    while (end > start && end[-1] != '@')
        end--;
    /* Azure writes container@account. */
    bool is_container = false;
    for (size_t length = 4; length <= 5 && colon - value >= (ptrdiff_t)length; length++)
        is_container |= hp_starts_with_nocase(colon - length, "abfs") || hp_starts_with_nocase(colon - length, "wasb");
    if (end == start || (is_container && !memchr(start, ':', (size_t)(end - start))))
        return (span){0};
    return (span){start, end - 1};
}

/* `equals` is at the "=" of what may be name=value. */
static span parameter(const char *value, const char *equals)
{
    const char *name_end = equals;
    while (name_end > value && (name_end[-1] == ' ' || name_end[-1] == '"'))
        name_end--;
    const char *name = name_end;
    while (name > value && (hp_is_letter(name[-1]) || hp_is_digit(name[-1]) || strchr("._-", name[-1])))
        name--;
    if (!names_a_secret(name, (size_t)(name_end - name)))
        return (span){0};
    const char *start = equals + 1 + strspn(equals + 1, " ");
    if (*start == '"' || *start == '\'')
        return (span){start + 1, start + 1 + strcspn(start + 1, *start == '"' ? "\"" : "'")};
    return (span){start, start + strcspn(start, "&; \t\n")};
}

/* Oracle writes jdbc:oracle:thin:user/password@host. */
static span oracle_login(const char *at)
{
    const char *start = at + strlen(":thin:");
    const char *end = start + strcspn(start, "@ ");
    return *end == '@' && end > start ? (span){start, end} : (span){0};
}

const char *hp_mask_secrets(hp_arena *arena, const char *value, const char *mask)
{
    hp_text masked = hp_text_new(arena);
    const char *copied = value;
    word current = {0};
    for (const char *at = strpbrk(value, ":="); at; at = strpbrk(at + 1, ":=")) {
        span secret = {0};
        const char *sign = last_sign(&current, at);
        if (sign && hp_starts_with(at, "://"))
            secret = user_info(value, at, sign);
        else if (sign && hp_starts_with(at, ":thin:"))
            secret = oracle_login(at);
        else if (*at == '=' || (*at == ':' && at > value && at[-1] == '"'))
            secret = parameter(value, at);
        if (!secret.start || hp_is_placeholder(hp_copy(arena, secret.start, (size_t)(secret.end - secret.start))))
            continue;
        hp_add_bytes(&masked, copied, (size_t)(secret.start - copied));
        hp_add(&masked, mask);
        copied = secret.end;
        at = copied - 1;
    }
    if (copied == value)
        return value;
    hp_add(&masked, copied);
    return hp_text_string(&masked);
}
