#include "sql/redact.h"

#include <string.h>

#include "base/index.h"
#include "base/secrets.h"
#include "base/text.h"
#include "sql/lexer.h"
#include "sql/quote.h"

typedef struct {
    hp_arena *arena;
    hp_index taken; /* two tables' passwords need two names */
} redaction;

static const char *placeholder_for(redaction *r, const char *key)
{
    char *name = hp_copy(r->arena, hp_upper(r->arena, key), strlen(key));
    for (char *c = name; *c; c++)
        if (!hp_is_letter(*c) && !hp_is_digit(*c))
            *c = '_';
    const char *unique =
        hp_index_find(&r->taken, name) == HP_ABSENT ? name : hp_format(r->arena, "%s_%zu", name, r->taken.count + 1);
    hp_index_add(r->arena, &r->taken, unique, 0);
    return hp_format(r->arena, "${%s}", unique);
}

/* Returns NULL if the string may stay. `key` is NULL unless it is an option's value. */
static const char *redacted_string(redaction *r, const char *key, const char *value)
{
    if (key && hp_key_is_secret(key))
        return *value && !hp_is_placeholder(value) ? placeholder_for(r, key) : NULL;
    if (!key || hp_mask_secrets(r->arena, value, "") == value)
        return NULL;
    return hp_mask_secrets(r->arena, value, placeholder_for(r, hp_format(r->arena, "%s.credential", key)));
}

static bool may_hold_secret(hp_arena *arena, const char *comment)
{
    hp_strings words = hp_split(arena, hp_replace(arena, hp_replace(arena, comment, "'", " "), "\n", " "), ' ');
    HP_EACH (word, words)
        if (hp_key_is_secret(*word))
            return true;
    return hp_mask_secrets(arena, comment, "") != comment;
}

static const char *redact(redaction *r, const char *source);

static const char *replacement_for(redaction *r, const hp_token *token, const hp_token *first)
{
    if (token->kind == HP_TOKEN_COMMENT)
        return may_hold_secret(r->arena, token->value) ? " " : NULL;
    if (token->kind == HP_TOKEN_HINT)
        return hp_format(r->arena, "/*+%s*/", redact(r, token->value));
    if (token->kind != HP_TOKEN_STRING)
        return NULL;
    bool is_value = token - first >= 2 && hp_token_is(token - 1, "=") && token[-2].kind == HP_TOKEN_STRING;
    const char *value = redacted_string(r, is_value ? token[-2].value : NULL, token->value);
    return value ? hp_sql_string(r->arena, value) : NULL;
}

static const char *redact(redaction *r, const char *source)
{
    hp_lexed lexed = hp_sql_lex(r->arena, source);
    hp_text text = hp_text_new(r->arena);
    size_t comments_seen = 0;
    for (const hp_token *token = lexed.tokens.items;;) {
        bool comment_first =
            comments_seen < lexed.comments.count && lexed.comments.items[comments_seen].start < token->start;
        if (!comment_first && token->kind == HP_TOKEN_END)
            break;
        const hp_token *next = comment_first ? &lexed.comments.items[comments_seen++] : token++;
        const char *replacement = replacement_for(r, next, lexed.tokens.items);
        if (replacement) {
            hp_add_bytes(&text, source, (size_t)(next->start - source));
            hp_add(&text, replacement);
            source = next->start + next->length;
        }
    }
    hp_add(&text, source);
    return hp_text_string(&text);
}

const char *hp_sql_redact(hp_arena *arena, const char *source)
{
    return redact(&(redaction){.arena = arena}, source);
}

void hp_sql_placeholders(hp_arena *arena, const char *source, hp_strings *names)
{
    for (const char *at = strstr(source, "${"); at; at = strstr(at + 2, "${")) {
        size_t length = 2 + strcspn(at + 2, "}'$ \n");
        if (at[length] == '}')
            hp_strings_add_once(arena, names, hp_copy(arena, at, length + 1));
    }
}
