/* A document: its header, its chunks, and the names and tables that they share. */
#include "core/base/document.h"

#include "support/sort.h"

/* The header: the magic, the version, the whole length, and the checksum of all that follows it. */
enum {
    MAGIC_SIZE = 8,
    VERSION_AT = 8,
    LENGTH_AT = 12,
    CHECKSUM_AT = 20,
    HEADER_SIZE = 28,
    TAG_SIZE = 4,
    CHUNK_HEADER_SIZE = 8
};

enum {
    TABLES_AHEAD = 4
};

struct late_part {
    late_part *next;
    document *whole;
    size_t place, chunk_start; /* where it belongs in the body */
    size_t start, length;      /* where it was written */
    /* Until then it has either a promise or copies. */
    late_part **promise;
    late_writer write;
    void *system, *owner;
    unsigned field;
    uint32_t count;
    char *copies;
    size_t item_size;
    item_writer write_item;
};

static void release_part(late_part *part)
{
    if (part->promise)
        *part->promise = NULL;
    wits_heap_free(part->whole->io.memory, part->copies, part->count * part->item_size);
    part->promise = NULL;
    part->copies = NULL;
}

/* A table is only noted as it is met, and is held afterwards: in one loop, the cache misses overlap. */
static void hold_tables(document *whole)
{
    while (!whole->io.reading && whole->progress.tables_held < whole->tables.count)
        wits_table_share(whole->tables.items[whole->progress.tables_held++]);
}

void wits_document_dispose(document *whole)
{
    heap *memory = whole->io.memory;
    hold_tables(whole);
    for (late_part *part = whole->progress.first; part; part = part->next)
        release_part(part);
    wits_arena_dispose(&whole->progress.pool);
    for (uint32_t i = 0; i < whole->tables.count; i++)
        wits_table_release(whole->tables.items[i]);
    array_free(memory, &whole->tables);
    array_free(memory, &whole->numbers);
    array_free(memory, &whole->listed);
    array_free(memory, &whole->dropped);
    wits_map_dispose(memory, &whole->table_numbers);
    wits_text_dispose(&whole->problem);
}

/* ---- Chunks ---- */

static byte_span find_chunk(document *whole, const char *tag)
{
    static const uint8_t empty[] = {0};
    for (byte_span rest = whole->chunks; rest.length > 0;) {
        uint64_t length = rest.length >= CHUNK_HEADER_SIZE ? fixed_read(rest.bytes + TAG_SIZE, 4) : UINT32_MAX;
        if (!wits_archive_require(&whole->io, CHUNK_HEADER_SIZE + length <= rest.length, "a chunk runs past the end"))
            break;
        if (memcmp(rest.bytes, tag, TAG_SIZE) == 0)
            return (byte_span){rest.bytes + CHUNK_HEADER_SIZE, (size_t)length};
        rest.bytes += CHUNK_HEADER_SIZE + length;
        rest.length -= CHUNK_HEADER_SIZE + (size_t)length;
    }
    return (byte_span){empty, sizeof empty};
}

archive *wits_serialize_chunk(document *whole, const char *tag)
{
    archive *io = &whole->io;
    if (!io->reading) {
        wits_archive_append(io, tag, TAG_SIZE);
        wits_archive_append_fixed(io, 0, 4);
        whole->chunk_start = io->length;
    } else if (archive_is_ok(io)) {
        byte_span found = find_chunk(whole, tag);
        io->end = found.bytes + found.length;
        io->at = archive_is_ok(io) ? found.bytes : io->end;
    }
    return io;
}

void wits_serialize_chunk_end(document *whole)
{
    archive *io = &whole->io;
    wits_serialize_end(io);
    if (!io->reading && io->length - whole->chunk_start > UINT32_MAX)
        wits_archive_fail(io, WITS_LIMIT, "one system's state is over 4 GiB");
    if (!io->reading && archive_is_ok(io))
        fixed_write(io->bytes + whole->chunk_start - 4, io->length - whole->chunk_start, 4);
}

static void serialize_listed_name(archive *io, symbol *name)
{
    const char *spelt = io->reading ? NULL : symbol_name(io->whole->names, *name);
    wits_serialize_string(io, 1, &spelt);
    if (io->reading && wits_archive_require(io, spelt != NULL, "a name is missing"))
        wits_archive_afford(io, (*name = wits_symbols_intern(io->whole->names, spelt)) != 0);
}

static void serialize_listed_table(archive *io, wits_table **table)
{
    if (archive_is_loading(io))
        wits_archive_afford(io, (*table = wits_table_new(io->memory)) != NULL);
    if (*table)
        wits_serialize_entries(io, 1, *table);
}

/* Serializes the names, and begins the list of tables. */
static void begin_shared(document *whole)
{
    archive *io = wits_serialize_chunk(whole, "NAME");
    SERIALIZE_EACH(io, 1, &whole->listed, UINT32_MAX, serialize_listed_name);
    wits_serialize_chunk_end(whole);
    wits_serialize_chunk(whole, "TABL");
    serialize_array(io, 1, &whole->tables, UINT32_MAX);
}

static void read_shared(document *whole)
{
    begin_shared(whole);
    for (uint32_t i = 0; i < whole->tables.count; wits_serialize_end(&whole->io), i++)
        serialize_listed_table(&whole->io, &whole->tables.items[i]);
    wits_serialize_chunk_end(whole);
}

/* ---- Parts that are written late ---- */

/* NULL if it has to be written now. */
static late_part *add_part(archive *io)
{
    document_progress *progress = &io->whole->progress;
    late_part *part = progress->is_gradual ? wits_arena_alloc(&progress->pool, 1, sizeof *part) : NULL;
    if (!part)
        return NULL;
    part->whole = io->whole;
    part->place = io->length;
    part->chunk_start = io->whole->chunk_start;
    if (progress->last)
        progress->last->next = part;
    else
        progress->first = progress->next = part;
    return progress->last = part;
}

void wits_serialize_later(archive *io, unsigned field, late_writer serialize, void *system, void *owner,
                          late_part **promise)
{
    late_part *part = add_part(io);
    if (!part) {
        serialize(io, field, system, owner);
        return;
    }
    WITS_ASSERT(!*promise);
    part->promise = promise;
    part->write = serialize;
    part->field = field;
    part->system = system;
    part->owner = owner;
    *promise = part;
}

bool wits_serialize_copies_later(archive *io, const void *items, uint32_t count, size_t size, item_writer write)
{
    late_part *part = count > 0 ? add_part(io) : NULL;
    if (!part || !(part->copies = wits_heap_alloc(io->memory, count * size)))
        return false;
    memcpy(part->copies, items, count * size);
    part->count = count;
    part->item_size = size;
    part->write_item = write;
    return true;
}

void wits_document_catch_up(late_part *part)
{
    archive *io = &part->whole->io;
    part->start = io->length;
    if (part->promise)
        part->write(io, part->field, part->system, part->owner);
    for (uint32_t i = 0; i < part->count; wits_serialize_end(io), i++)
        part->write_item(io, part->copies + i * part->item_size);
    part->length = io->length - part->start;
    hold_tables(part->whole);
    release_part(part);
    if (!archive_is_ok(io))
        return;
    uint8_t *chunk_length = io->bytes + part->chunk_start - 4;
    fixed_write(chunk_length, fixed_read(chunk_length, 4) + part->length, 4);
}

/* ---- The whole ---- */

void wits_document_begin(document *whole, const char *magic, symbols *names, archive *bytes)
{
    static const uint8_t blank[HEADER_SIZE - LENGTH_AT] = {0};
    *whole = (document){.io = *bytes, .names = names, .problem = {.memory = bytes->memory}};
    archive *io = &whole->io;
    io->whole = whole;
    whole->progress.pool.memory = io->memory;
    wits_archive_rewind(io);
    wits_archive_append(io, magic, MAGIC_SIZE);
    wits_archive_append_fixed(io, DOCUMENT_VERSION, 4);
    wits_archive_append(io, blank, sizeof blank);
    if (names)
        wits_archive_afford(io, array_reserve(io->memory, &whole->numbers, names->names.count + 1));
}

bool wits_document_advance(document *whole, size_t most)
{
    archive *io = &whole->io;
    document_progress *progress = &whole->progress;
    size_t start = io->length;
    if (!progress->body_end)
        progress->body_end = start;
    hold_tables(whole);
    for (; progress->next && io->length - start < most; progress->next = progress->next->next)
        if (progress->next->promise || progress->next->copies)
            wits_document_catch_up(progress->next);
    if (progress->next)
        return false;
    if (!progress->shared_at) {
        progress->shared_at = io->length;
        if (whole->names)
            begin_shared(whole);
    }
    for (; progress->tables_written < whole->tables.count && io->length - start < most; wits_serialize_end(io)) {
        wits_table **table = &whole->tables.items[progress->tables_written++];
        if (progress->tables_written + TABLES_AHEAD < whole->tables.count) {
            const wits_table *coming = table[TABLES_AHEAD / 2];
            prefetch(table[TABLES_AHEAD], sizeof(wits_table));
            prefetch(coming->entries.items, coming->entries.count * sizeof(table_entry));
        }
        serialize_listed_table(io, table);
        wits_table_release(*table);
        *table = NULL;
    }
    if (progress->tables_written < whole->tables.count)
        return false;
    if (whole->names)
        wits_serialize_chunk_end(whole);
    if (archive_is_ok(io))
        fixed_write_8(io->bytes + LENGTH_AT, io->length);
    progress->next = progress->first;
    return true;
}

bool wits_document_take(document *whole, archive *out, size_t most)
{
    const archive *io = &whole->io;
    document_progress *progress = &whole->progress;
    for (size_t start = out->length; out->length - start < most && archive_is_ok(out);) {
        bool is_in_body = progress->next || progress->taken < progress->body_end;
        if (!is_in_body && progress->taken < progress->shared_at)
            progress->taken = progress->shared_at;
        size_t end = progress->next ? progress->next->place : is_in_body ? progress->body_end : io->length;
        size_t length = end - progress->taken < most ? end - progress->taken : most;
        wits_archive_append(out, io->bytes + progress->taken, length);
        progress->taken += length;
        if (progress->next && progress->taken == end) {
            wits_archive_append(out, io->bytes + progress->next->start, progress->next->length);
            progress->next = progress->next->next;
        }
        if (progress->taken == io->length)
            return true;
    }
    return false;
}

wits_status wits_document_close(document *whole, archive *bytes)
{
    *bytes = whole->io;
    bytes->whole = NULL;
    wits_document_dispose(whole);
    return bytes->status;
}

bool wits_document_seal(uint8_t *bytes, size_t length)
{
    if (length < HEADER_SIZE || fixed_read_8(bytes + LENGTH_AT) != length)
        return false;
    byte_span body = {bytes + HEADER_SIZE, length - HEADER_SIZE};
    fixed_write_8(bytes + CHECKSUM_AT, wits_checksum(fixed_read(bytes + VERSION_AT, 4), body));
    return true;
}

wits_status wits_document_finish(document *whole, archive *bytes)
{
    WITS_ASSERT(!whole->progress.is_gradual);
    wits_document_advance(whole, SIZE_MAX);
    if (archive_is_ok(&whole->io))
        wits_document_seal(whole->io.bytes, whole->io.length);
    return wits_document_close(whole, bytes);
}

void wits_document_refuse(archive *io, wits_status status, const char *format, ...)
{
    if (!archive_is_ok(io))
        return;
    va_list arguments;
    va_start(arguments, format);
    wits_text_add_list(&io->whole->problem, format, arguments);
    va_end(arguments);
    wits_archive_fail(io, status, "");
}

static void check_header(archive *io, const char *magic, const char *what, byte_span source)
{
    size_t compared = source.length < MAGIC_SIZE ? source.length : MAGIC_SIZE;
    if (source.length == 0 || memcmp(source.bytes, magic, compared) != 0) {
        wits_document_refuse(io, WITS_DAMAGED, source.length ? "is not a Wits %s" : "is empty, and so is no %s", what);
        return;
    }
    if (source.length < HEADER_SIZE) {
        wits_document_refuse(io, WITS_DAMAGED, "is cut off within its header");
        return;
    }
    uint64_t version = fixed_read(source.bytes + VERSION_AT, 4);
    uint64_t length = fixed_read_8(source.bytes + LENGTH_AT);
    byte_span body = {source.bytes + HEADER_SIZE, source.length - HEADER_SIZE};
    if (version > DOCUMENT_VERSION)
        wits_document_refuse(io, WITS_TOO_NEW, "is a %s of format %llu, from a later Wits: this one reads up to %d",
                             what, (unsigned long long)version, DOCUMENT_VERSION);
    else if (length != source.length)
        wits_document_refuse(io, WITS_DAMAGED, "is %s: it has %llu bytes, and should have %llu",
                             length > source.length ? "cut off" : "damaged", (unsigned long long)source.length,
                             (unsigned long long)length);
    else if (wits_checksum(version, body) != fixed_read_8(source.bytes + CHECKSUM_AT))
        wits_document_refuse(io, WITS_DAMAGED, "is damaged: its checksum does not match");
    else
        io->whole->chunks = body;
}

wits_status wits_document_open(document *whole, const char *magic, const char *what, heap *memory, symbols *names,
                               byte_span source)
{
    *whole = (document){.io = {.memory = memory, .reading = true}, .names = names, .problem = {.memory = memory}};
    whole->io.whole = whole;
    check_header(&whole->io, magic, what, source);
    if (names)
        read_shared(whole);
    return wits_document_verdict(whole);
}

wits_status wits_document_verdict(document *whole)
{
    const archive *io = &whole->io;
    if (io->status != WITS_OK && whole->problem.length == 0)
        wits_text_add(&whole->problem, "%s: %s", io->status == WITS_DAMAGED ? "is damaged" : "cannot be loaded",
                      io->fault);
    return io->status;
}

void wits_document_drop(archive *io, const char *kind, symbol name, const char *why)
{
    document *whole = io->whole;
    for (uint32_t i = 0; i < whole->dropped.count; i++) {
        dropped_part *part = &whole->dropped.items[i];
        if (part->name == name && strcmp(part->kind, kind) == 0 && strcmp(part->why, why) == 0) {
            part->count++;
            return;
        }
    }
    if (archive_is_ok(io))
        wits_archive_afford(io, array_push(io->memory, &whole->dropped, ((dropped_part){kind, why, name, 1})));
}

/* ---- Fields ---- */

void wits_document_name(archive *io, unsigned field, symbol *name)
{
    document *whole = io->whole;
    if (io->reading) {
        uint64_t number = wits_serialize_count(io, field, 0, whole->listed.count);
        *name = number ? whole->listed.items[number - 1] : 0;
    } else if (*name && archive_is_ok(io)) {
        uint32_t *number = &whole->numbers.items[*name];
        if (!*number && wits_archive_afford(io, array_push(io->memory, &whole->listed, *name)))
            *number = whole->listed.count;
        wits_serialize_u32(io, field, number);
    }
}

void wits_serialize_source(archive *io, unsigned field, source_line *where)
{
    if (!wits_serialize_record(io, field, where->file != 0))
        return;
    wits_serialize_name(io, 1, &where->file);
    wits_serialize_u32(io, 2, &where->line);
    wits_serialize_end(io);
}

static uint64_t number_table(archive *io, wits_table *table)
{
    document *whole = io->whole;
    uint64_t number = wits_map_get(&whole->table_numbers, (uintptr_t)table);
    if (number || !wits_archive_afford(io, array_push(io->memory, &whole->tables, table)))
        return number;
    wits_archive_afford(io, wits_map_put(io->memory, &whole->table_numbers, (uintptr_t)table, whole->tables.count));
    return whole->tables.count;
}

void wits_document_hold(archive *io, wits_table *table)
{
    if (table && archive_is_ok(io))
        number_table(io, table);
}

void wits_serialize_share(archive *io, unsigned field, wits_table **table)
{
    document *whole = io->whole;
    bool is_written = !io->reading && *table && archive_is_ok(io);
    uint64_t number = is_written ? number_table(io, *table) : 0;
    number = wits_serialize_count(io, field, number, whole->tables.count);
    if (io->reading)
        *table = number ? wits_table_share(whole->tables.items[number - 1]) : NULL;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = ((const map_entry *)a)->key;
    uint64_t second = ((const map_entry *)b)->key;
    return (first > second) - (first < second);
}

static void serialize_map_entry(archive *io, map_entry *entry)
{
    wits_serialize_u64(io, 1, &entry->key);
    wits_serialize_u64(io, 2, &entry->content);
    wits_archive_require(io, entry->key && entry->content, "a map has an empty entry");
}

/* In the order of the keys, so that equal maps give equal bytes. */
void wits_serialize_map(archive *io, unsigned field, map *table)
{
    ARRAY(map_entry) entries = {0};
    for (uint32_t i = 0; i < table->capacity; i++)
        if (table->entries[i].key)
            wits_archive_afford(io, array_push(io->memory, &entries, table->entries[i]));
    wits_sort(entries.items, entries.count, sizeof *entries.items, compare_keys);
    SERIALIZE_EACH(io, field, &entries, UINT32_MAX, serialize_map_entry);
    for (uint32_t i = 0; i < entries.count && archive_is_loading(io); i++)
        wits_archive_afford(io, wits_map_put(io->memory, table, entries.items[i].key, entries.items[i].content));
    array_free(io->memory, &entries);
}

void wits_serialize_buffer(archive *io, unsigned field, char *buffer, size_t size)
{
    const char *words = *buffer ? buffer : NULL;
    wits_serialize_string(io, field, &words);
    if (io->reading && words && wits_archive_require(io, strlen(words) < size, "a text is too long"))
        memcpy(buffer, words, strlen(words) + 1);
}
