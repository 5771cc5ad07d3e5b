#include "sql/lexer.h"

#include <string.h>

#include "base/str.h"
#include "base/text.h"

static bool is_word_char(char c)
{
    return hp_is_letter(c) || hp_is_digit(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static void scan_quoted(hp_arena *arena, hp_token *token)
{
    const char *start = token->start;
    const char quote[] = {*start, '\0'};
    const char *end = strchr(start + 1, *quote);
    while (end && end[1] == *quote)
        end = strchr(end + 2, *quote);
    if (!end)
        return;
    token->kind = *quote == '`' ? HP_TOKEN_QUOTED_NAME : HP_TOKEN_STRING;
    token->length = (size_t)(end + 1 - start);
    token->value = hp_replace(arena, hp_copy(arena, start + 1, token->length - 2), *quote == '`' ? "``" : "''", quote);
}

static void scan_block_comment(hp_arena *arena, hp_token *token)
{
    const char *start = token->start;
    const char *end = strstr(start + 2, "*/");
    if (!end)
        return;
    token->kind = start[2] == '+' ? HP_TOKEN_HINT : HP_TOKEN_COMMENT;
    token->length = (size_t)(end + 2 - start);
    const char *inside = start + (token->kind == HP_TOKEN_HINT ? 3 : 2);
    token->value = hp_copy(arena, inside, (size_t)(end - inside));
}

static void scan(hp_arena *arena, hp_token *token)
{
    const char *start = token->start;
    token->kind = HP_TOKEN_BROKEN;
    token->value = "";
    if (*start == '\'' || *start == '`') {
        scan_quoted(arena, token);
    } else if (hp_starts_with(start, "/*")) {
        scan_block_comment(arena, token);
    } else if (hp_starts_with(start, "--") || hp_starts_with(start, "//")) {
        token->kind = HP_TOKEN_COMMENT;
        token->length = strcspn(start, "\n");
        token->value = hp_copy(arena, start + 2, token->length - 2);
    } else {
        while (is_word_char(start[token->length]))
            token->length++;
        token->kind = token->length == 0 ? HP_TOKEN_SYMBOL : hp_is_digit(*start) ? HP_TOKEN_NUMBER : HP_TOKEN_WORD;
        token->length += token->length == 0;
        token->value = hp_copy(arena, start, token->length);
    }
    if (token->kind == HP_TOKEN_BROKEN)
        token->length = strlen(start);
}

static void move_on(hp_token *place, size_t length)
{
    for (; length > 0; length--, place->start++) {
        place->line += *place->start == '\n';
        place->column = *place->start == '\n' ? 1 : place->column + (((unsigned char)*place->start & 0xC0) != 0x80);
    }
}

hp_lexed hp_sql_lex(hp_arena *arena, const char *source)
{
    hp_lexed lexed = {0};
    hp_token place = {.kind = HP_TOKEN_END, .value = "", .start = source, .line = 1, .column = 1};
    while (*place.start) {
        if (hp_is_space(*place.start)) {
            move_on(&place, 1);
            continue;
        }
        hp_token token = place;
        scan(arena, &token);
        hp_tokens *list = token.kind == HP_TOKEN_COMMENT ? &lexed.comments : &lexed.tokens;
        HP_PUSH(arena, *list, token);
        move_on(&place, token.length);
    }
    HP_PUSH(arena, lexed.tokens, place);
    return lexed;
}

bool hp_token_is(const hp_token *token, const char *word_or_symbol)
{
    return (token->kind == HP_TOKEN_WORD || token->kind == HP_TOKEN_SYMBOL) &&
           hp_equal_nocase(token->value, word_or_symbol);
}

bool hp_token_is_name(const hp_token *token)
{
    return token->kind == HP_TOKEN_WORD || token->kind == HP_TOKEN_QUOTED_NAME;
}

const char *hp_tokens_text(hp_arena *arena, const hp_token *first, const hp_token *end)
{
    hp_text text = hp_text_new(arena);
    for (const hp_token *token = first; token < end; token++) {
        if (token > first && token[-1].start + token[-1].length != token->start)
            hp_add_char(&text, ' ');
        hp_add_bytes(&text, token->start, token->length);
    }
    return hp_text_string(&text);
}
