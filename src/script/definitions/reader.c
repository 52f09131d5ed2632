/* Reading definitions: checked ways to take values out of the designer's tables. */
#include "script/definitions/reader.h"

#include "support/sort.h"

#include <math.h>

/* Faults past this many are counted, but not listed. */
enum {
    MAX_ERRORS = 200
};

static void *checked(reader *in, void *block)
{
    if (!block)
        longjmp(in->out_of_memory, 1);
    return block;
}

void *wits_read_alloc(reader *in, size_t count, size_t item_size)
{
    return checked(in, wits_arena_alloc(in->kept, count, item_size));
}

void *wits_read_scratch(reader *in, size_t count, size_t item_size)
{
    return checked(in, wits_arena_alloc(&in->scratch, count, item_size));
}

const char *wits_read_keep(reader *in, const char *string)
{
    return string ? checked(in, wits_arena_copy_text(in->kept, string, strlen(string))) : NULL;
}

symbol wits_read_symbol(reader *in, const char *name)
{
    symbol interned = wits_symbols_intern(in->names, name);
    if (name && !interned)
        longjmp(in->out_of_memory, 1);
    return interned;
}

source_line wits_read_where(reader *in, const node *at)
{
    at = node_as_written(at);
    source_line where = at->owner->where;
    const script_file *file = wits_sources_find_path(in->sources, symbol_name(in->names, where.file));
    if (file && !file->sheet && at->parent)
        where.line = wits_locate_node(
            checked(in, (void *)wits_locate_line(&in->lines, &in->scratch, file->text, where.line)), at);
    return where;
}

bool wits_read_lists_errors(const reader *in)
{
    return in->error_count - in->repeats < MAX_ERRORS;
}

/* An error in a parent appears again in everything that extends it. */
static bool is_repeat(const node *at, const char *format)
{
    node *written = (node *)node_as_written(at);
    if (at->owner->is_orphan)
        return true;
    if (!written->fault) {
        written->fault = format;
        written->fault_owner = at->owner;
    }
    return written->fault == format && written->fault_owner != at->owner;
}

static void report(reader *in, const node *at, const spelling *guess, const char *format, va_list arguments)
    PRINTF_LIKE(4, 0);

static void report(reader *in, const node *at, const spelling *guess, const char *format, va_list arguments)
{
    bool repeats = is_repeat(at, format);
    in->repeats += repeats;
    uint32_t listed = ++in->error_count - in->repeats;
    if (repeats || listed > MAX_ERRORS + 1)
        return;
    source_line where = wits_read_where(in, at);
    size_t start = in->errors->length;
    wits_text_add(in->errors, "%s:%u: ", symbol_name(in->names, where.file), (unsigned)where.line);
    if (listed > MAX_ERRORS) {
        wits_text_add(in->errors, "there are more errors, but only the first %d are listed\n", MAX_ERRORS);
        return;
    }
    if (at->owner->name)
        wits_text_add(in->errors, "%s \"%s\" ", at->owner->kind, at->owner->name);
    else
        wits_text_add(in->errors, "%s.%s ", in->module ? in->module : "wits", at->owner->kind);
    wits_text_add_list(in->errors, format, arguments);
    if (guess)
        wits_spelling_suggest(guess, in->errors);
    if (node_as_written(at)->owner != at->owner)
        wits_text_add(in->errors, "; the definition at %s:%u inherits this",
                      symbol_name(in->names, at->owner->where.file), (unsigned)at->owner->where.line);
    for (size_t i = start; i < in->errors->length; i++)
        if ((unsigned char)in->errors->characters[i] < ' ')
            in->errors->characters[i] = ' ';
    wits_text_add(in->errors, "\n");
}

void wits_read_error(reader *in, const node *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(in, at, NULL, format, arguments);
    va_end(arguments);
}

void wits_read_misspelt(reader *in, const node *at, const spelling *guess, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(in, at, guess, format, arguments);
    va_end(arguments);
}

/* Whether it is the one thing that a call such as wits.need wraps, and so needs no index in a path. */
static bool is_wrapped(const node *at)
{
    return wits_read_is_marker(at->parent, "merge") || wits_read_is_marker(at->parent, "need") ||
           (wits_read_is_marker(at->parent, "shared") && at->position == 1);
}

static void write_path(const node *at, text *out)
{
    if (!at->parent)
        return;
    write_path(at->parent, out);
    if (at->key)
        wits_text_add(out, "%s%s", at->parent->parent ? "." : "", at->key);
    else if (!is_wrapped(at))
        wits_text_add(out, "[%u]", (unsigned)at->position);
}

/* Such as `requires.clips`; it lasts until the next. */
static const char *path_of(reader *in, const node *at)
{
    text path = {.memory = in->scratch.memory};
    wits_text_add(&path, "`");
    write_path(at, &path);
    wits_text_add(&path, "`");
    wits_text_clear(&in->message);
    wits_text_add(&in->message, "%s", at->parent ? text_string(&path) : "its table");
    wits_text_dispose(&path);
    return text_string(&in->message);
}

static bool needs_parent(const node *marker)
{
    return wits_read_is_marker(marker, "remove") || wits_read_is_marker(marker, "merge") ||
           wits_read_is_marker(marker, "wrap") || wits_read_is_marker(marker, "inherited");
}

void wits_read_mistyped(reader *in, const node *at, const char *wanted)
{
    const char *path = path_of(in, at);
    bool is_like_tested = at->type == NODE_TABLE && at->field_count == 1 &&
                          (at->item_count == 0 || (at->item_count == 1 && at->items->type == NODE_FUNCTION));
    spelling guess = {.typed = is_like_tested ? at->fields->key : ""};
    if (is_like_tested)
        wits_spelling_offer(&guess, "when");
    if (node_has_when(at) && at->item_count == 1 && at->items->type == NODE_FUNCTION)
        wits_read_error(in, at,
                        "has a `when` in %s, but only a plain fact, a `subject`, a `choose`, an `update`, an `input`, "
                        "a `suits` and the `check` of an action or a tactic take one",
                        path);
    else if (guess.nearest && !node_has_when(at) && (at->item_count == 1 || guess.distance <= 1))
        wits_read_misspelt(in, at->fields, &guess, "has unknown key %s", path_of(in, at->fields));
    else if (at->type == NODE_NUMBER && !isnan(at->number))
        wits_read_error(in, at, "needs %s for %s, not %.10g", wanted, path, at->number);
    else if (at->type == NODE_STRING)
        wits_read_error(in, at, "needs %s for %s, not \"%.80s\"", wanted, path, at->string);
    else if (at->type == NODE_MARKER && needs_parent(at))
        wits_read_error(in, at, "needs %s for %s, not wits.%s, which %s", wanted, path, at->string,
                        at->owner->base ? "does not apply there" : "needs an `extends`");
    else if (at->type == NODE_MARKER)
        wits_read_error(in, at, "needs %s for %s, not wits.%s", wanted, path, at->string);
    else {
        const char *const given[] = {[NODE_BOOLEAN] = at->boolean ? "true" : "false",
                                     [NODE_NUMBER] = "NaN",
                                     [NODE_FUNCTION] = "a function",
                                     [NODE_TABLE] = "a table",
                                     [NODE_OTHER] = at->string};
        wits_read_error(in, at, "needs %s for %s, not %s", wanted, path, given[at->type]);
    }
}

const node *wits_read_field(const node *table, const char *key)
{
    for (uint32_t i = 0; table && i < table->field_count; i++)
        if (table->fields[i].key[0] == key[0] && strcmp(table->fields[i].key, key) == 0)
            return &table->fields[i];
    return NULL;
}

const node *wits_read_required(reader *in, const node *table, const char *key)
{
    const node *field = wits_read_field(table, key);
    if (!field && table && table->parent)
        wits_read_error(in, table, "has no `%s` in %s", key, path_of(in, table));
    else if (!field && table)
        wits_read_error(in, table, "has no `%s`", key);
    return field;
}

static bool has_type(reader *in, const node *at, node_type type, const char *wanted)
{
    if (at && at->type != type)
        wits_read_mistyped(in, at, wanted);
    return at && at->type == type;
}

/* The index of `typed` among `names`, or -1 with the nearest of them in `guess`. */
static int find_among(const char *const *names, spelling *guess)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], guess->typed) == 0)
            return i;
    for (int i = 0; names[i]; i++)
        wits_spelling_offer(guess, names[i]);
    return -1;
}

/* Where no name is near, the message lists them all. */
static const char *with_choices(reader *in, const char *const *names, const spelling *guess)
{
    for (int i = 0; !guess->nearest && names[i]; i++)
        wits_text_add(&in->message, "%s%s", i ? ", " : "; it takes ", names[i]);
    return text_string(&in->message);
}

bool wits_read_keys(reader *in, const node *table, const char *const *keys)
{
    if (!has_type(in, table, NODE_TABLE, "a table"))
        return false;
    for (uint32_t i = 0; i < table->field_count; i++) {
        spelling guess = {.typed = table->fields[i].key};
        if (find_among(keys, &guess) >= 0)
            continue;
        if (!table->parent && table->owner->name)
            wits_spelling_offer(&guess, "extends");
        path_of(in, &table->fields[i]);
        wits_read_misspelt(in, &table->fields[i], &guess, "has unknown key %s", with_choices(in, keys, &guess));
    }
    return true;
}

bool wits_read_map(reader *in, const node *table)
{
    if (!has_type(in, table, NODE_TABLE, "a table"))
        return false;
    if (table->item_count > 0)
        wits_read_error(in, table->items, "has an entry without a key in %s; write `name = value`", path_of(in, table));
    return true;
}

bool wits_read_record(reader *in, const node *table, const char *const *keys)
{
    return wits_read_map(in, table) && wits_read_keys(in, table, keys);
}

uint32_t wits_read_list(reader *in, const node *list, const node **items)
{
    static const node none;
    *items = list ? list : &none; /* so that callers may add the count to it */
    if (!list || list->type != NODE_TABLE)
        return list != NULL;
    if (list->field_count > 0)
        wits_read_error(in, list->fields, "has the key `%s` in %s, which is a list", list->fields[0].key,
                        path_of(in, list));
    *items = list->items;
    return list->item_count;
}

bool wits_read_boolean(reader *in, const node *at, bool otherwise)
{
    return has_type(in, at, NODE_BOOLEAN, "true or false") ? at->boolean : otherwise;
}

static bool is_within(reader *in, const node *at, const char *noun, double low, double high)
{
    if (!has_type(in, at, NODE_NUMBER, noun))
        return false;
    if (at->number >= low && at->number <= high)
        return true;
    text wanted = {.memory = in->scratch.memory};
    if (isinf(high))
        wits_text_add(&wanted, "%s of %.10g or more", noun, low);
    else
        wits_text_add(&wanted, "%s from %.10g to %.10g", noun, low, high);
    wits_read_mistyped(in, at, text_string(&wanted));
    wits_text_dispose(&wanted);
    return false;
}

double wits_read_number(reader *in, const node *at, double otherwise, double low, double high)
{
    return is_within(in, at, "a number", low, high) ? at->number : otherwise;
}

int32_t wits_read_integer(reader *in, const node *at, int32_t otherwise, int32_t low, int32_t high)
{
    if (!is_within(in, at, "a whole number", low, high))
        return otherwise;
    if (at->number == floor(at->number))
        return (int32_t)at->number;
    wits_read_mistyped(in, at, "a whole number");
    return otherwise;
}

micros wits_read_duration(reader *in, const node *at, double otherwise)
{
    return micros_from(is_within(in, at, "a time in seconds", 0, INFINITY) ? at->number : otherwise);
}

const char *wits_read_string(reader *in, const node *at, const char *otherwise)
{
    return has_type(in, at, NODE_STRING, "a string") ? at->string : otherwise;
}

static void write_callback_name(const node *at, text *out)
{
    if (!at->parent) {
        wits_text_add(out, "%s", at->owner->name ? at->owner->name : at->owner->kind);
        return;
    }
    write_callback_name(at->parent, out);
    if (at->key)
        wits_text_add(out, ".%s", at->key);
    else if (!wits_read_is_marker(at->parent, "merge") && !(at->type == NODE_FUNCTION && node_has_when(at->parent)))
        wits_text_add(out, ".%u", (unsigned)at->position);
}

static symbol name_callback(reader *in, const node *at, bool with_kind)
{
    wits_text_clear(&in->message);
    if (with_kind)
        wits_text_add(&in->message, "%s.", at->owner->kind);
    write_callback_name(at, &in->message);
    return wits_read_symbol(in, checked(in, in->message.failed ? NULL : in->message.characters));
}

/* A goal and an action may share a name, and both have a `stop`. The one that is read later is then "goal.NAME.stop".
 * A parent's table is read again for each definition that extends it, so a name may come twice from one kind. */
callback wits_read_function(reader *in, const node *at)
{
    if (!has_type(in, at, NODE_FUNCTION, "a function"))
        return (callback){0};
    callback function = at->function;
    if (in->module)
        return function;
    uint64_t kind = wits_read_symbol(in, at->owner->kind);
    function.name = name_callback(in, at, false);
    uint64_t holder = wits_map_get(&in->listed_callbacks, function.name);
    if (holder && holder != kind)
        function.name = name_callback(in, at, true);
    if (wits_map_get(&in->listed_callbacks, function.name))
        return function;
    checked(in, wits_map_put(in->scratch.memory, &in->listed_callbacks, function.name, kind) ? in : NULL);
    named_callback *added = wits_read_alloc(in, 1, sizeof *added);
    *added = (named_callback){function, symbol_name(in->names, (symbol)kind), NULL};
    *(in->last_callback ? &in->last_callback->next : &in->callbacks) = added;
    in->last_callback = added;
    return function;
}

int wits_read_choice(reader *in, const node *at, const char *const *choices, int otherwise)
{
    spelling guess = {.typed = wits_read_string(in, at, NULL)};
    int index = guess.typed ? find_among(choices, &guess) : otherwise;
    if (index >= 0 || !guess.typed)
        return index;
    path_of(in, at);
    wits_read_misspelt(in, at, &guess, "has unknown value \"%s\" for %s", guess.typed,
                       with_choices(in, choices, &guess));
    return otherwise;
}

bool wits_read_is_marker(const node *at, const char *name)
{
    return at && at->type == NODE_MARKER && strcmp(at->string, name) == 0;
}

const declarations *wits_read_kind(const reader *in, const char *kind)
{
    static const declarations none = {.kind = ""};
    for (uint32_t i = 0; i < in->kind_count; i++)
        if (strcmp(in->kinds[i].kind, kind) == 0)
            return &in->kinds[i];
    return &none;
}

int32_t wits_read_lookup(const declarations *kind, const char *name)
{
    for (uint32_t low = 0, high = kind->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(kind->items[middle].name, name);
        if (order == 0)
            return (int32_t)middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

void wits_read_offer_names(const reader *in, const declarations *kind, spelling *guess)
{
    for (uint32_t i = 0; wits_read_lists_errors(in) && i < kind->count; i++)
        wits_spelling_offer(guess, kind->items[i].name);
}

int32_t wits_read_name(reader *in, const node *at, const char *kind)
{
    spelling guess = {.typed = wits_read_string(in, at, NULL)};
    int32_t index = guess.typed ? wits_read_lookup(wits_read_kind(in, kind), guess.typed) : -1;
    if (index < 0 && guess.typed) {
        wits_read_offer_names(in, wits_read_kind(in, kind), &guess);
        wits_read_misspelt(in, at, &guess, "names unknown %s \"%s\"", kind, guess.typed);
    }
    return index;
}

/* By name, with the project's before the stock ones, and otherwise as they were declared. */
static int compare_fields(const void *a, const void *b)
{
    const node *first = *(const node *const *)a;
    const node *second = *(const node *const *)b;
    int order = strcmp(first->key, second->key);
    if (order != 0)
        return order;
    if (first->owner->stock != second->owner->stock)
        return first->owner->stock ? 1 : -1;
    return (first->owner > second->owner) - (first->owner < second->owner);
}

const node **wits_read_entries(reader *in, const char *kind, uint32_t *count)
{
    const declarations *tables = wits_read_kind(in, kind);
    *count = 0;
    for (uint32_t i = 0; i < tables->count; i++)
        *count += wits_read_map(in, &tables->items[i].body) ? tables->items[i].body.field_count : 0;
    const node **fields = wits_read_scratch(in, *count, sizeof(const node *));
    for (uint32_t i = 0, filled = 0; i < tables->count; i++)
        for (uint32_t j = 0; j < tables->items[i].body.field_count; j++)
            fields[filled++] = &tables->items[i].body.fields[j];
    wits_sort((void *)fields, *count, sizeof(const node *), compare_fields);
    return fields;
}
