/* Pages: laying chunks out on them, and getting them to the file. */
#include "record/pages.h"

#include <wits/recording.h>

static void write_file_header(uint8_t *header)
{
    memcpy(header, RECORDING_MAGIC, RECORDING_MAGIC_SIZE); /* NOLINT(bugprone-not-null-terminated-result) */
    fixed_write(header + RECORDING_MAGIC_SIZE, RECORDING_VERSION, 4);
}

static bool affords(page_store *store, bool had_memory)
{
    if (!had_memory && store->result == DISK_OK)
        store->result = DISK_OUT_OF_MEMORY;
    return store->result == DISK_OK;
}

disk_result wits_pages_flush(page_store *store)
{
    archive *unwritten = &store->unwritten;
    if (!affords(store, archive_is_ok(unwritten)) || unwritten->length == 0)
        return store->result;
    if (store->is_open) {
        store->result = wits_disk_write(store->file, store->unwritten_at, unwritten->bytes, unwritten->length);
    } else {
        store->result =
            wits_disk_replace(store->memory, store->path, unwritten->bytes, unwritten->length, &store->file);
        store->is_open = store->result == DISK_OK;
    }
    store->unwritten_at += unwritten->length;
    unwritten->length = 0;
    return store->result;
}

/* `at` is within the newest page. */
static void put(page_store *store, size_t at, const uint8_t *bytes, size_t length)
{
    uint32_t slot = store->live.items[store->live.count - 1];
    uint64_t offset = RECORDING_HEADER_SIZE + (uint64_t)slot * PAGE_SIZE_IN_FILE + at;
    if (!store->path) {
        memcpy(store->pages.items[slot] + at, bytes, length);
        return;
    }
    if (offset != store->unwritten_at + store->unwritten.length) {
        wits_pages_flush(store);
        store->unwritten_at = offset;
    }
    wits_archive_append(&store->unwritten, bytes, length);
}

static bool add_slot(page_store *store)
{
    if (!array_reserve(store->memory, &store->spare, store->slot_count + 1))
        return false;
    if (!store->path) {
        uint8_t *page = array_reserve(store->memory, &store->pages, store->slot_count + 1)
                            ? wits_heap_zalloc(store->memory, PAGE_SIZE_IN_FILE)
                            : NULL;
        if (!page)
            return false;
        store->pages.items[store->pages.count++] = page;
    }
    store->spare.items[store->spare.count++] = store->slot_count++;
    return true;
}

static void turn_page(page_store *store)
{
    if (!affords(store, (store->spare.count > 0 || add_slot(store)) &&
                            array_push(store->memory, &store->live, store->spare.items[0])))
        return;
    array_remove(&store->spare, 0);
    uint8_t header[PAGE_HEADER_SIZE];
    fixed_write(header, store->number, 4);
    fixed_write(header + 4, store->segments.items[store->segments.count - 1].page_count++, 4);
    put(store, 0, header, sizeof header);
}

static void write_stream(page_store *store, const uint8_t *bytes, size_t length)
{
    while (length > 0 && store->result == DISK_OK) {
        size_t used = (size_t)(store->offset % PAGE_ROOM);
        size_t part = length < PAGE_ROOM - used ? length : PAGE_ROOM - used;
        if (used == 0)
            turn_page(store);
        if (store->result == DISK_OK)
            put(store, PAGE_HEADER_SIZE + used, bytes, part);
        store->offset += part;
        bytes += part;
        length -= part;
    }
}

void wits_pages_begin_segment(page_store *store, kept_segment begun)
{
    if (store->path && store->number == 0) {
        uint8_t header[RECORDING_HEADER_SIZE];
        write_file_header(header);
        store->unwritten = archive_for_writing(store->memory);
        wits_archive_append(&store->unwritten, header, sizeof header);
    }
    affords(store, array_push(store->memory, &store->segments, begun));
    store->number++;
    store->offset = 0;
}

void wits_pages_write_chunk(page_store *store, chunk_type type, byte_span contents)
{
    uint8_t head[CHUNK_HEAD_SIZE] = {(uint8_t)type};
    if (contents.length > WITS_MAX_RECORDING_BYTES / 4 && store->result == DISK_OK)
        store->result = DISK_TOO_LARGE;
    fixed_write(head + 1, contents.length, 4);
    fixed_write(head + 5, chunk_checksum(store->number, store->offset, type, contents), 4);
    write_stream(store, head, sizeof head);
    write_stream(store, contents.bytes, contents.length);
}

void wits_pages_drop_oldest(page_store *store)
{
    uint32_t count = store->segments.items[0].page_count;
    memcpy(store->spare.items + store->spare.count, store->live.items, count * sizeof(uint32_t));
    store->spare.count += count;
    store->live.count -= count;
    memmove(store->live.items, store->live.items + count, store->live.count * sizeof(uint32_t));
    array_remove(&store->segments, 0);
}

static uint32_t pages_before(const page_store *store, uint32_t segment)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < segment; i++)
        count += store->segments.items[i].page_count;
    return count;
}

disk_result wits_pages_read(page_store *store, uint32_t first, uint32_t end, byte_array *out)
{
    if (store->path) {
        wits_pages_flush(store);
        return wits_disk_read(store->memory, store->path, LARGEST_RECORDING, out);
    }
    const uint32_t *slots = store->live.items + pages_before(store, first);
    uint32_t count = pages_before(store, end) - pages_before(store, first);
    size_t size = RECORDING_HEADER_SIZE + (size_t)count * PAGE_SIZE_IN_FILE;
    if (!array_reserve(store->memory, out, size))
        return DISK_OUT_OF_MEMORY;
    write_file_header((uint8_t *)out->items);
    for (uint32_t i = 0; i < count; i++)
        memcpy(out->items + RECORDING_HEADER_SIZE + (size_t)i * PAGE_SIZE_IN_FILE, store->pages.items[slots[i]],
               PAGE_SIZE_IN_FILE);
    size_t unused = (size_t)((PAGE_ROOM - store->offset % PAGE_ROOM) % PAGE_ROOM);
    out->count = (uint32_t)(store->result == DISK_OK && end == store->segments.count ? size - unused : size);
    return DISK_OK;
}

disk_result wits_pages_dispose(page_store *store)
{
    heap *memory = store->memory;
    disk_result result = store->result;
    if (store->is_open) {
        result = wits_pages_flush(store);
        disk_result closed = wits_disk_close(store->file);
        result = result == DISK_OK ? closed : result;
    }
    for (uint32_t i = 0; i < store->pages.count; i++)
        wits_heap_free(memory, store->pages.items[i], PAGE_SIZE_IN_FILE);
    array_free(memory, &store->pages);
    array_free(memory, &store->live);
    array_free(memory, &store->spare);
    array_free(memory, &store->segments);
    wits_archive_dispose(&store->unwritten);
    return result;
}
