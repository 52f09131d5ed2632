/* Just enough of a Lua lexer, for text that has already compiled. */
#include "script/definitions/lexer.h"

static void skip_character(lexer *scan)
{
    char skipped = *scan->next++;
    scan->next_line += skipped == '\n' || (skipped == '\r' && *scan->next != '\n');
}

/* Skips [==[ ... ]==], if that is what comes next. */
static bool skip_long_bracket(lexer *scan)
{
    size_t level = scan->next[0] == '[' ? strspn(scan->next + 1, "=") : 0;
    if (scan->next[0] != '[' || scan->next[level + 1] != '[')
        return false;
    while (*scan->next && !(*scan->next == ']' && strspn(scan->next + 1, "=") == level && scan->next[level + 1] == ']'))
        skip_character(scan);
    if (*scan->next)
        scan->next += level + 2;
    return true;
}

static void skip_quoted(lexer *scan)
{
    char quote = *scan->next++;
    while (*scan->next && *scan->next != quote) {
        if (*scan->next == '\\' && scan->next[1])
            scan->next++;
        skip_character(scan);
    }
    if (*scan->next)
        scan->next++;
}

static void skip_blanks(lexer *scan)
{
    for (;;) {
        const char *next = scan->next;
        while (*next == ' ')
            next++;
        scan->next = next;
        if (next[0] == '-' && next[1] == '-') {
            scan->next += 2;
            if (!skip_long_bracket(scan))
                scan->next += strcspn(scan->next, "\r\n");
        } else if (*next && (unsigned char)*next < ' ') {
            skip_character(scan);
        } else {
            return;
        }
    }
}

static const char *end_of_word(const char *at)
{
    while (lexer_is_word_character(*at))
        at++;
    return at;
}

void wits_lexer_advance(lexer *scan)
{
    skip_blanks(scan);
    scan->token = scan->next;
    scan->line = scan->next_line;
    if (*scan->next == '"' || *scan->next == '\'')
        skip_quoted(scan);
    else if (lexer_is_word_character(*scan->next))
        scan->next = end_of_word(scan->next);
    else if (*scan->next && (*scan->next != '[' || !skip_long_bracket(scan)))
        scan->next += scan->next[0] == '=' && scan->next[1] == '=' ? 2 : 1;
    scan->length = (size_t)(scan->next - scan->token);
}

int wits_lexer_change_in_depth(const lexer *scan)
{
    if (lexer_is(scan, "{") || lexer_is(scan, "(") || lexer_is(scan, "[") || lexer_is(scan, "function") ||
        lexer_is(scan, "do") || lexer_is(scan, "if") || lexer_is(scan, "repeat"))
        return 1;
    return -(lexer_is(scan, "}") || lexer_is(scan, ")") || lexer_is(scan, "]") || lexer_is(scan, "end") ||
             lexer_is(scan, "until"));
}
