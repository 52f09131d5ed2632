/* Describing a definition as it stands after all its `extends`, with the file and line of each key. */
#include "script/showing.h"

#include <math.h>

enum {
    COMMENT_COLUMN = 64,
    INDENT = 2
};

typedef struct showing {
    reader *in;
    text *words;
    size_t line_start; /* in `words` */
} showing;

static bool is_same_line(source_line a, source_line b)
{
    return a.file == b.file && a.line == b.line;
}

/* The fields, and then the items. */
static const node *entry_at(const node *table, uint32_t index)
{
    return index < table->field_count ? &table->fields[index] : &table->items[index - table->field_count];
}

static uint32_t entry_count(const node *at)
{
    return at->type == NODE_TABLE ? at->field_count + at->item_count : 0;
}

/* ---- As text ---- */

static void write_where(const showing *show, source_line where)
{
    const char *file = symbol_name(show->in->names, where.file);
    wits_text_add(show->words, "%s:%u", file ? file : "?", (unsigned)where.line);
}

static void write_string(text *words, const char *string)
{
    wits_text_add(words, "\"");
    for (const unsigned char *at = (const unsigned char *)string; *at; at++)
        if (*at < ' ')
            wits_text_add(words, "\\%03d", *at);
        else
            wits_text_add(words, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    wits_text_add(words, "\"");
}

static void write_key(text *words, const char *key)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    if (!key)
        return;
    if (*key > '9' && !key[strspn(key, letters)]) {
        wits_text_add(words, "%s = ", key);
        return;
    }
    wits_text_add(words, "[");
    write_string(words, key);
    wits_text_add(words, "] = ");
}

/* Says where the function is, unless it is written at its key, and what inherited ones it is joined with. */
static void write_function(const showing *show, const node *at)
{
    wits_text_add(show->words, "<function");
    if (!is_same_line(at->function.where, wits_read_where(show->in, at))) {
        wits_text_add(show->words, " at ");
        write_where(show, at->function.where);
    }
    for (const node *joined = at; joined->earlier; joined = joined->earlier) {
        const node *earlier = joined->earlier;
        wits_text_add(show->words, joined->wraps ? ", wrapping " : ", after ");
        write_where(show,
                    earlier->type == NODE_FUNCTION ? earlier->function.where : wits_read_where(show->in, earlier));
    }
    wits_text_add(show->words, ">");
}

/* On one line. */
static void write_value(const showing *show, const node *at)
{
    text *words = show->words;
    if (at->type == NODE_BOOLEAN) {
        wits_text_add(words, at->boolean ? "true" : "false");
    } else if (at->type == NODE_NUMBER && isinf(at->number)) {
        wits_text_add(words, at->number > 0 ? "math.huge" : "-math.huge");
    } else if (at->type == NODE_NUMBER) {
        wits_text_add(words, "%.14g", at->number);
    } else if (at->type == NODE_STRING) {
        write_string(words, at->string);
    } else if (at->type == NODE_FUNCTION) {
        write_function(show, at);
    } else if (at->type == NODE_MARKER) {
        wits_text_add(words, "wits.%s", at->string);
        for (uint32_t i = 0; i < at->item_count; i++) {
            wits_text_add(words, i ? ", " : "(");
            write_value(show, &at->items[i]);
        }
        wits_text_add(words, "%s", at->item_count ? ")" : "");
    } else {
        wits_text_add(words, "{");
        for (uint32_t i = 0, count = entry_count(at); i < count; i++) {
            const node *entry = entry_at(at, (i + at->field_count) % count); /* as in { "distance", max = 9 } */
            wits_text_add(words, i ? ", " : " ");
            write_key(words, entry->key);
            write_value(show, entry);
        }
        wits_text_add(words, entry_count(at) ? " }" : "}");
    }
}

static void begin_line(showing *show, int depth)
{
    wits_text_add(show->words, "%s", show->words->length ? "\n" : "");
    show->line_start = show->words->length;
    wits_text_add(show->words, "%*s", depth * INDENT, "");
}

static void write_comment(const showing *show, source_line where)
{
    size_t width = show->words->length - show->line_start;
    wits_text_add(show->words, "%*s -- ", width < COMMENT_COLUMN ? (int)(COMMENT_COLUMN - width) : 0, "");
    write_where(show, where);
}

static bool lies_on(reader *in, const node *at, source_line where)
{
    for (uint32_t i = 0; i < entry_count(at); i++)
        if (!lies_on(in, entry_at(at, i), where))
            return false;
    return (entry_count(at) > 0 && at->written) || is_same_line(wits_read_where(in, at), where);
}

/* A table takes several lines unless all that is in it was written on one. */
static void write_entry(showing *show, const node *at, int depth)
{
    const node *first = at;
    while (entry_count(first) > 0)
        first = entry_at(first, 0);
    source_line where = wits_read_where(show->in, first);
    begin_line(show, depth);
    write_key(show->words, at->key);
    if (lies_on(show->in, at, where)) {
        write_value(show, at);
        wits_text_add(show->words, ",");
        write_comment(show, where);
        return;
    }
    wits_text_add(show->words, "{");
    write_comment(show, wits_read_where(show->in, at));
    for (uint32_t i = 0; i < entry_count(at); i++)
        write_entry(show, entry_at(at, i), depth + 1);
    begin_line(show, depth);
    wits_text_add(show->words, "},");
}

static void write_ancestor(showing *show, const char *child, const char *name)
{
    begin_line(show, 1);
    wits_text_add(show->words, strcmp(child, name) == 0 ? "-- patches " : "-- extends ");
    write_string(show->words, name);
}

/* `only` is the one entry to show of a nameless declaration. */
static void write_definition(showing *show, const declaration *declared, const node *only)
{
    wits_text_add(show->words, "%s", show->words->length ? "\n" : "");
    begin_line(show, 0);
    wits_text_add(show->words, "wits.%s ", declared->kind);
    if (declared->name)
        write_string(show->words, declared->name);
    wits_text_add(show->words, declared->name ? " {" : "{");
    write_comment(show, declared->where);
    for (const declaration *child = declared; child && child->name; child = child->base) {
        if (child->base) {
            write_ancestor(show, child->name, child->base->name);
            wits_text_add(show->words, " at ");
            write_where(show, child->base->where);
        } else if (child->built_in) {
            write_ancestor(show, child->name, child->built_in->string);
            wits_text_add(show->words, ", which is built in");
        }
    }
    for (uint32_t i = 0; i < (only ? 1 : entry_count(declared->merged)); i++)
        write_entry(show, only ? only : entry_at(declared->merged, i), 1);
    wits_text_add(show->words, "\n}");
}

/* ---- As tables ---- */

static void describe_where(const reader *in, source_line where, wits_table *out)
{
    wits_table_add(out, "file", wits_string(symbol_name(in->names, where.file)));
    wits_table_add(out, "line", wits_integer(where.line));
}

static void describe_entry(showing *show, const node *at, wits_table *list)
{
    wits_table *out = wits_table_add_table(list, NULL);
    wits_table_add(out, "key", value_from_string(at->key));
    describe_where(show->in, wits_read_where(show->in, at), out);
    if (at->type == NODE_TABLE) {
        wits_table *entries = wits_table_add_table(out, "entries");
        for (uint32_t i = 0; i < entry_count(at); i++)
            describe_entry(show, entry_at(at, i), entries);
    } else if (at->type == NODE_BOOLEAN) {
        wits_table_add(out, "value", wits_boolean(at->boolean));
    } else if (at->type == NODE_NUMBER) {
        wits_table_add(out, "value", at->is_integer ? wits_integer(at->integer) : wits_number(at->number));
    } else if (at->type == NODE_STRING) {
        wits_table_add(out, "value", wits_string(at->string));
    } else {
        showing apart = {show->in, &show->in->message, 0};
        wits_text_clear(apart.words);
        write_value(&apart, at);
        show->words->failed |= apart.words->failed;
        wits_table_add(out, "code", wits_string(text_string(apart.words)));
    }
}

static void describe_declaration(const reader *in, const declaration *declared, const char *name, wits_table *out)
{
    wits_table_add(out, "name", wits_string(name));
    wits_table_add(out, "stock", wits_boolean(declared->stock));
    describe_where(in, declared->where, out);
}

static void show_definition(showing *show, const declaration *declared, const node *only, wits_table *list)
{
    wits_table *out = wits_table_add_table(list, NULL);
    wits_table_add(out, "kind", wits_string(declared->kind));
    describe_declaration(show->in, declared, only ? only->key : declared->name, out);
    wits_table *ancestors = wits_table_add_table(out, "ancestors");
    for (const declaration *base = declared->base; base; base = base->base)
        describe_declaration(show->in, base, base->name, wits_table_add_table(ancestors, NULL));
    wits_table *entries = wits_table_add_table(out, "entries");
    for (uint32_t i = 0; i < (only ? 1 : entry_count(declared->merged)); i++)
        describe_entry(show, only ? only : entry_at(declared->merged, i), entries);
    write_definition(show, declared, only);
}

/* Of a fact or a tuning value that is declared more than once, the one that counts comes first. */
static bool show_entry_named(showing *show, const char *kind, spelling *guess, wits_table *out)
{
    uint32_t count;
    const node **entries = wits_read_entries(show->in, kind, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(entries[i]->key, guess->typed) == 0) {
            show_definition(show, entries[i]->owner, entries[i], out);
            return true;
        }
        wits_spelling_offer(guess, entries[i]->key);
    }
    return false;
}

static wits_status show_all(reader *in, const char *name, wits_table *out, text *words)
{
    showing show = {in, words, 0};
    spelling guess = {.typed = name};
    bool found = false;
    for (const declarations *kind = in->kinds; kind != END_OF(in->kinds, in->kind_count); kind++) {
        if (kind->count > 0 && !kind->items->name) {
            found |= show_entry_named(&show, kind->kind, &guess, out);
            continue;
        }
        int32_t index = wits_read_lookup(kind, name);
        if (index >= 0)
            show_definition(&show, &kind->items[index], NULL, out);
        found |= index >= 0;
        wits_read_offer_names(in, kind, &guess);
    }
    if (found)
        return WITS_OK;
    wits_text_add(words, "the scripts define nothing named \"%s\"", name);
    wits_spelling_suggest(&guess, words);
    return WITS_UNKNOWN_NAME;
}

wits_status wits_show_definitions(reader *in, const char *name, wits_table *out, text *words)
{
    if (setjmp(in->out_of_memory))
        return WITS_OUT_OF_MEMORY;
    return show_all(in, name, out, words);
}
