/* Reading a recording into a reel: sorting its pages, and keeping every valid chunk. */
#include "replay/recording_reader.h"

#include "core/base/document.h"
#include "support/sort.h"

typedef struct found_page {
    uint32_t segment, place;
    byte_span contents;
} found_page;

static int compare_pages(const void *first, const void *second)
{
    const found_page *a = first;
    const found_page *b = second;
    if (a->segment != b->segment)
        return a->segment < b->segment ? -1 : 1;
    if (a->place != b->place)
        return a->place < b->place ? -1 : 1;
    return (a->contents.bytes > b->contents.bytes) - (a->contents.bytes < b->contents.bytes);
}

static bool read_setup(heap *pool, byte_span contents, reel_setup *setup)
{
    archive io = archive_for_reading(pool, contents);
    *setup = (reel_setup){.config = wits_default_config()};
    wits_serialize_string(&io, 1, &setup->release);
    wits_serialize_time(&io, 2, &setup->time);
    wits_serialize_bool(&io, 3, &setup->follows_on);
    wits_serialize_string(&io, 4, &setup->scripts);
    keep_budgets(&io, 5, &setup->config);
    setup->world = (unsigned)wits_serialize_count(&io, 6, 0, UINT32_MAX);
    setup->functions = io;
    return archive_is_ok(&io) && setup->release && setup->scripts;
}

/* Reads the chunk at `*offset` of a segment's stream, and moves the offset past it. False if there is no valid one. */
static bool read_chunk(uint32_t segment, byte_span stream, size_t *offset, reel_chunk *chunk)
{
    const uint8_t *head = stream.bytes + *offset;
    size_t left = stream.length - *offset;
    if (left < CHUNK_HEAD_SIZE || fixed_read(head + 1, 4) > left - CHUNK_HEAD_SIZE)
        return false;
    chunk->type = (chunk_type)head[0];
    chunk->contents = (byte_span){head + CHUNK_HEAD_SIZE, (size_t)fixed_read(head + 1, 4)};
    if (head[0] == 0 || chunk_checksum(segment, *offset, chunk->type, chunk->contents) != fixed_read(head + 5, 4))
        return false;
    *offset += CHUNK_HEAD_SIZE + chunk->contents.length;
    if (chunk->type != CHUNK_STEP)
        return true;
    if (chunk->contents.length < STEP_TIME_SIZE)
        return false;
    chunk->contents.length -= STEP_TIME_SIZE;
    chunk->time = (micros)(fixed_read_8(chunk->contents.bytes + chunk->contents.length) % MICROS_FOREVER);
    return true;
}

/* Puts the whole snapshot in the place of its first part, if every part is there. False when out of memory. */
static bool join_snapshot(reel *whole, const reel_segment *segment)
{
    reel_chunk *first = &whole->chunks.items[segment->snapshot];
    const reel_chunk *end = whole->chunks.items + segment->end;
    size_t length = 0;
    for (const reel_chunk *part = first; part < end; part++)
        length += part->type == CHUNK_SNAPSHOT_PART ? part->contents.length : 0;
    uint8_t *joined = wits_arena_alloc(&whole->joined, length, 1);
    uint8_t *out = joined;
    for (const reel_chunk *part = first; joined && part < end; part++)
        if (part->type == CHUNK_SNAPSHOT_PART)
            out = (uint8_t *)memcpy(out, part->contents.bytes, part->contents.length) + part->contents.length;
    if (joined && wits_document_seal(joined, length))
        *first = (reel_chunk){CHUNK_SNAPSHOT, {joined, length}, first->time};
    return joined != NULL;
}

typedef struct segment_reading {
    bool may_extend;  /* the last segment that was added comes just before this one, and has its end */
    bool is_extended; /* this one has too few of its snapshot's parts, so it has been made a part of that one */
    bool has_end;     /* all of it is valid */
} segment_reading;

/* Adds a segment if it is valid as far as its snapshot. */
static bool read_segment(reel *whole, uint32_t number, byte_span stream, segment_reading *found)
{
    reel_segment segment = {.first = whole->chunks.count};
    reel_chunk chunk = {0};
    size_t offset = 0;
    bool has_scripts = false;
    uint32_t steps_before = whole->step_count;
    if (!read_chunk(number, stream, &offset, &chunk) || chunk.type != CHUNK_SETUP ||
        !read_setup(whole->memory, chunk.contents, &segment.setup))
        return true;
    chunk.time = segment.setup.time;
    do {
        has_scripts |= chunk.type == CHUNK_SCRIPTS;
        if ((chunk.type == CHUNK_SNAPSHOT || chunk.type == CHUNK_SNAPSHOT_PART) && !segment.snapshot && has_scripts)
            segment.snapshot = whole->chunks.count;
        if (chunk.type == CHUNK_STEP && !segment.snapshot)
            break;
        whole->step_count += chunk.type == CHUNK_STEP;
        if (!array_push(whole->memory, &whole->chunks, chunk))
            return false;
    } while (read_chunk(number, stream, &offset, &chunk) && !(found->has_end = chunk.type == CHUNK_END));
    segment.end = whole->chunks.count;
    const reel_chunk *snapshot = segment.snapshot ? &whole->chunks.items[segment.snapshot] : NULL;
    if (snapshot && snapshot->type == CHUNK_SNAPSHOT_PART && !join_snapshot(whole, &segment))
        return false;
    if (snapshot && snapshot->type == CHUNK_SNAPSHOT)
        return array_push(whole->memory, &whole->segments, segment);
    found->is_extended = snapshot && found->may_extend && segment.setup.follows_on;
    if (found->is_extended) {
        whole->segments.items[whole->segments.count - 1].end = segment.end;
        return true;
    }
    whole->chunks.count = segment.first;
    whole->step_count = steps_before;
    found->has_end = false;
    return true;
}

/* A segment with no first page is one that the ring buffer has begun to overwrite, unless others come before it. */
static bool read_segments(reel *whole, const found_page *pages, size_t count)
{
    uint8_t *out = whole->stream;
    uint32_t ended = 0; /* the number of the last segment that was added, if it had its end */
    bool has_lost = false;
    for (size_t i = 0; i < count;) {
        uint32_t number = pages[i].segment;
        uint32_t before = whole->segments.count;
        byte_span stream = {out, 0};
        for (uint32_t place = 0; i < count && pages[i].segment == number; i++) {
            if (pages[i].place != place || stream.length != (size_t)place * PAGE_ROOM)
                continue;
            memcpy(out + stream.length, pages[i].contents.bytes, pages[i].contents.length);
            stream.length += pages[i].contents.length;
            place++;
        }
        out += stream.length;
        segment_reading found = {.may_extend = ended && ended + 1 == number};
        if (!read_segment(whole, number, stream, &found))
            return false;
        if (whole->segments.count == before && !found.is_extended) {
            has_lost |= stream.length > 0;
            whole->cut_short |= stream.length > 0;
            continue;
        }
        if (!found.is_extended && (has_lost || (before > 0 && !found.may_extend))) {
            whole->segments.items[before].setup.follows_on = false;
            whole->gaps++;
        }
        ended = found.has_end ? number : 0;
        has_lost = false;
        whole->cut_short = !found.has_end;
    }
    return true;
}

static wits_status refuse(text *problem, wits_status status, const char *words)
{
    wits_text_add(problem, "%s", words);
    return status;
}

static wits_status check_header(reel *whole, byte_span file, text *problem)
{
    if (file.length == 0)
        return refuse(problem, WITS_DAMAGED, "is empty, and so is no recording");
    if (memcmp(file.bytes, RECORDING_MAGIC, file.length < RECORDING_MAGIC_SIZE ? file.length : RECORDING_MAGIC_SIZE) !=
        0)
        return refuse(problem, WITS_DAMAGED,
                      file.length >= 8 && memcmp(file.bytes, "WITSSAVE", 8) == 0 ? "is a save, not a recording"
                                                                                 : "is not a Wits recording");
    if (file.length < RECORDING_HEADER_SIZE)
        return refuse(problem, WITS_DAMAGED, "is cut off within its header");
    whole->version = (uint32_t)fixed_read(file.bytes + RECORDING_MAGIC_SIZE, 4);
    if (whole->version <= RECORDING_VERSION)
        return whole->version > 0 ? WITS_OK : refuse(problem, WITS_DAMAGED, "is damaged: it has no version");
    wits_text_add(problem, "is a recording of format %lu, from a later Wits: this one reads up to %d",
                  (unsigned long)whole->version, RECORDING_VERSION);
    return WITS_TOO_NEW;
}

wits_status wits_reel_read(reel *whole, heap *pool, byte_span file, text *problem)
{
    *whole = (reel){.memory = pool, .joined.memory = pool};
    wits_status status = check_header(whole, file, problem);
    if (status != WITS_OK)
        return status;
    ARRAY(found_page) pages = {0};
    whole->stream = wits_heap_alloc(pool, whole->stream_size = file.length);
    bool fits = whole->stream && array_reserve(pool, &pages, file.length / PAGE_SIZE_IN_FILE + 1) && pages.items;
    for (size_t at = RECORDING_HEADER_SIZE; fits && at + PAGE_HEADER_SIZE < file.length; at += PAGE_SIZE_IN_FILE) {
        const uint8_t *page = file.bytes + at;
        size_t size = file.length - at < PAGE_SIZE_IN_FILE ? file.length - at : PAGE_SIZE_IN_FILE;
        pages.items[pages.count++] = (found_page){(uint32_t)fixed_read(page, 4),
                                                  (uint32_t)fixed_read(page + 4, 4),
                                                  {page + PAGE_HEADER_SIZE, size - PAGE_HEADER_SIZE}};
    }
    if (fits)
        wits_sort(pages.items, pages.count, sizeof *pages.items, compare_pages);
    fits = fits && read_segments(whole, pages.items, pages.count);
    array_free(pool, &pages);
    if (!fits)
        return refuse(problem, WITS_OUT_OF_MEMORY, "cannot be read: out of memory");
    return whole->segments.count > 0
               ? WITS_OK
               : refuse(problem, WITS_DAMAGED, "is cut off or damaged before the end of its first snapshot");
}

void wits_reel_dispose(reel *whole)
{
    if (whole->stream)
        wits_heap_free(whole->memory, whole->stream, whole->stream_size);
    wits_arena_dispose(&whole->joined);
    array_free(whole->memory, &whole->chunks);
    array_free(whole->memory, &whole->segments);
}
