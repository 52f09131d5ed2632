/* Finding the line that a part of a definition was written on, with just enough of a Lua lexer. */
#include "script/definitions/locate.h"

typedef struct lexer {
    const char *next;
    uint32_t next_line;
    const char *token; /* empty at the end */
    size_t length;
    uint32_t line;
} lexer;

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

static bool is_word_character(char letter)
{
    return letter == '_' || (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z');
}

static void advance(lexer *scan)
{
    for (;;) {
        if (scan->next[0] == '-' && scan->next[1] == '-') {
            scan->next += 2;
            if (!skip_long_bracket(scan))
                scan->next += strcspn(scan->next, "\r\n");
        } else if (*scan->next && (unsigned char)*scan->next <= ' ') {
            skip_character(scan);
        } else {
            break;
        }
    }
    scan->token = scan->next;
    scan->line = scan->next_line;
    if (*scan->next == '"' || *scan->next == '\'')
        skip_quoted(scan);
    else if (is_word_character(*scan->next))
        while (is_word_character(*scan->next))
            scan->next++;
    else if (*scan->next && !skip_long_bracket(scan))
        scan->next += scan->next[0] == '=' && scan->next[1] == '=' ? 2 : 1;
    scan->length = (size_t)(scan->next - scan->token);
}

static bool is(const lexer *scan, const char *token)
{
    return scan->token[0] == token[0] && strlen(token) == scan->length && memcmp(scan->token, token, scan->length) == 0;
}

static int change_in_depth(const lexer *scan)
{
    if (is(scan, "{") || is(scan, "(") || is(scan, "[") || is(scan, "function") || is(scan, "do") || is(scan, "if") ||
        is(scan, "repeat"))
        return 1;
    return -(is(scan, "}") || is(scan, ")") || is(scan, "]") || is(scan, "end") || is(scan, "until"));
}

/* Moves to the separator or the brace that ends the current entry of a table. */
static void skip_entry(lexer *scan)
{
    for (int depth = 0; scan->length > 0; advance(scan)) {
        depth += change_in_depth(scan);
        if (depth < 0 || (depth == 0 && (is(scan, ",") || is(scan, ";"))))
            return;
    }
}

/* If the entry starts `name =` or `["name"] =`, gives the name and moves on to the value. */
static bool take_key(lexer *scan, const char **key, size_t *length)
{
    lexer ahead = *scan;
    bool bracketed = is(&ahead, "[");
    if (bracketed)
        advance(&ahead);
    size_t quote = bracketed && ahead.length >= 2;
    *key = ahead.token + quote;
    *length = ahead.length - 2 * quote;
    for (int skipped = 0; skipped < (bracketed ? 2 : 1); skipped++)
        advance(&ahead);
    if (!is(&ahead, "="))
        return false;
    advance(&ahead);
    *scan = ahead;
    return true;
}

/* Moves from a table's opening brace to the value of one of its entries, and sets `line` to the entry's. */
static bool enter(lexer *scan, const node *entry, uint32_t *line)
{
    uint32_t position = 0;
    if (!is(scan, "{"))
        return false;
    do {
        advance(scan);
        uint32_t entry_line = scan->line;
        const char *key;
        size_t length;
        bool found = take_key(scan, &key, &length)
                         ? entry->key && strlen(entry->key) == length && memcmp(entry->key, key, length) == 0
                         : !is(scan, "}") && ++position == entry->position;
        if (found) {
            *line = entry_line;
            return true;
        }
        skip_entry(scan);
    } while (is(scan, ",") || is(scan, ";"));
    return false;
}

static bool is_name(const lexer *scan, const char *name)
{
    return name && scan->length == strlen(name) + 2 && memcmp(scan->token + 1, name, scan->length - 2) == 0;
}

/* The first table on the line, or where the line has the declaration's name in quotes, the first after that. */
static bool find_body(lexer *scan, const char *name, uint32_t line)
{
    while (*scan->next && scan->next_line < line)
        skip_character(scan);
    lexer ahead = *scan;
    do
        advance(&ahead);
    while (ahead.length > 0 && ahead.line == line && !is_name(&ahead, name));
    if (ahead.line == line && is_name(&ahead, name))
        *scan = ahead;
    do
        advance(scan);
    while (scan->length > 0 && scan->line == line && !is(scan, "{"));
    return is(scan, "{");
}

static bool find(lexer *scan, const node *at, uint32_t *line)
{
    return at->parent ? find(scan, at->parent, line) && enter(scan, at, line) : find_body(scan, at->owner->name, *line);
}

uint32_t wits_locate_node(const char *source, const node *at)
{
    lexer scan = {.next = source, .next_line = 1};
    uint32_t line = at->owner->where.line;
    find(&scan, at, &line);
    return line;
}

void wits_locate_items(const char *source, const node *list, source_line *items)
{
    lexer scan = {.next = source, .next_line = 1};
    uint32_t line = list->owner->where.line;
    if (!find(&scan, list, &line) || !is(&scan, "{"))
        return;
    uint32_t position = 0;
    do {
        advance(&scan);
        line = scan.line;
        const char *key;
        size_t length;
        if (!take_key(&scan, &key, &length) && !is(&scan, "}") && position < list->item_count)
            items[position++].line = line;
        skip_entry(&scan);
    } while (is(&scan, ",") || is(&scan, ";"));
}
