/* Finding the line that a part of a definition was written on. */
#include "script/definitions/locate.h"

#include "script/definitions/lexer.h"
#include "support/hash.h"

/* Moves to the separator or the brace that ends the current entry of a table. */
static void skip_entry(lexer *scan)
{
    for (int depth = 0; scan->length > 0; wits_lexer_advance(scan)) {
        depth += wits_lexer_change_in_depth(scan);
        if (depth < 0 || (depth == 0 && (lexer_is(scan, ",") || lexer_is(scan, ";"))))
            return;
    }
}

/* If the entry starts `name =` or `["name"] =`, gives the name and moves on to the value. */
static bool take_key(lexer *scan, const char **key, size_t *length)
{
    lexer ahead = *scan;
    bool bracketed = lexer_is(&ahead, "[");
    if (bracketed)
        wits_lexer_advance(&ahead);
    size_t quote = bracketed && ahead.length >= 2;
    *key = ahead.token + quote;
    *length = ahead.length - 2 * quote;
    for (int skipped = 0; skipped < (bracketed ? 2 : 1); skipped++)
        wits_lexer_advance(&ahead);
    if (!lexer_is(&ahead, "="))
        return false;
    wits_lexer_advance(&ahead);
    *scan = ahead;
    return true;
}

/* Fields are sorted by key. NULL if there is none. */
static const node *field_named(const node *table, const char *key, size_t length)
{
    for (uint32_t low = 0, high = table->field_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = strncmp(table->fields[middle].key, key, length);
        if (order == 0 && table->fields[middle].key[length] == 0)
            return &table->fields[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static node_source *source_of(const node *at)
{
    return (node_source *)&at->source;
}

/* Goes through a table from its opening brace. */
static void locate_entries(lexer *scan, const node *table)
{
    uint32_t position = 0;
    do {
        wits_lexer_advance(scan);
        uint32_t line = scan->line;
        const char *key;
        size_t length;
        const node *entry = NULL;
        if (take_key(scan, &key, &length))
            entry = field_named(table, key, length);
        else if (!lexer_is(scan, "}") && position < table->item_count)
            entry = &table->items[position++];
        if (entry && !entry->source.value)
            *source_of(entry) = (node_source){scan->token, line, scan->line, false};
        skip_entry(scan);
    } while (lexer_is(scan, ",") || lexer_is(scan, ";"));
}

/* The table in wits.merge { ... } and the like. */
static void locate_argument(lexer *scan, const node *marker)
{
    while (lexer_is_word_character(*scan->token) || lexer_is(scan, ".") || lexer_is(scan, "("))
        wits_lexer_advance(scan);
    if (lexer_is(scan, "{") && marker->item_count > 0)
        *source_of(marker->items) = (node_source){scan->token, scan->line, scan->line, false};
}

static bool is_name(const lexer *scan, const char *name)
{
    return name && scan->length == strlen(name) + 2 && memcmp(scan->token + 1, name, scan->length - 2) == 0;
}

/* The first table on the line, or where the line has the declaration's name in quotes, the first after that. */
static void find_body(lexer *scan, const char *name)
{
    uint32_t line = scan->next_line;
    lexer ahead = *scan;
    do
        wits_lexer_advance(&ahead);
    while (ahead.length > 0 && ahead.line == line && !is_name(&ahead, name));
    if (ahead.line == line && is_name(&ahead, name))
        *scan = ahead;
    do
        wits_lexer_advance(scan);
    while (scan->length > 0 && scan->line == line && !lexer_is(scan, "{"));
}

static void locate_table(const char *start, const node *table)
{
    if (table->source.has_located_entries)
        return;
    lexer scan = {.next = start, .next_line = table->owner->where.line, .token = ""};
    if (!table->parent) {
        find_body(&scan, table->owner->name);
    } else {
        locate_table(start, table->parent);
        scan = (lexer){.next = table->source.value ? table->source.value : "", .next_line = table->source.value_line};
        wits_lexer_advance(&scan);
    }
    if (table->type == NODE_MARKER)
        locate_argument(&scan, table);
    else if (lexer_is(&scan, "{"))
        locate_entries(&scan, table);
    source_of(table)->has_located_entries = true;
}

uint32_t wits_locate_node(const char *start, const node *at)
{
    if (at->parent)
        locate_table(start, at->parent);
    while (at->parent && !at->source.value)
        at = at->parent;
    return at->parent ? at->source.line : at->owner->where.line;
}

typedef struct line_table {
    struct line_table *next;
    uint32_t count;
    const char *starts[]; /* of each line, and last the end of the text */
} line_table;

static const char *next_line(const char *at)
{
    at += strcspn(at, "\r\n");
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : *at != 0);
}

const char *wits_locate_line(line_index *lines, arena *pool, const char *source, uint32_t line)
{
    line_table **bucket = &lines->buckets[hash_mix((uintptr_t)source) % COUNT_OF(lines->buckets)];
    line_table *table = *bucket;
    while (table && table->starts[0] != source)
        table = table->next;
    if (!table) {
        uint32_t count = 1;
        for (const char *at = source; *at; at = next_line(at))
            count++;
        table = wits_arena_alloc(pool, 1, sizeof *table + count * sizeof *table->starts);
        if (!table)
            return NULL;
        table->next = *bucket;
        *bucket = table;
        for (const char *at = source; table->count < count; at = next_line(at))
            table->starts[table->count++] = at;
    }
    return line == 0 ? source : table->starts[(line < table->count ? line : table->count) - 1];
}
