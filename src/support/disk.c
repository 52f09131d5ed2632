/* The file system: what is the same on every platform. */
#include "support/disk_system.h"
#include "support/hash.h"

#ifndef WITS_NO_FILES

enum {
    FIRST_BLOCK = 4096,
    MOST_TEMPORARY_NAMES = 10000 /* that are tried; other threads, and processes that crashed, may hold some */
};

disk_result wits_disk_make_folders(heap *memory, const char *path)
{
    size_t length = disk_name_at(path);
    if (length <= 1)
        return DISK_OK;
    text folder = {.memory = memory};
    wits_text_add_bytes(&folder, path, length - 1);
    disk_entry entry;
    disk_result result = folder.failed ? DISK_OUT_OF_MEMORY : wits_disk_inspect(memory, folder.characters, &entry);
    if (result == DISK_MISSING && (result = wits_disk_make_folders(memory, folder.characters)) == DISK_OK)
        result = wits_system_make_folder(memory, folder.characters);
    wits_text_dispose(&folder);
    return result;
}

static uint64_t hash_name(const char *name)
{
    uint64_t hash = 0;
    for (; *name; name++) {
        uint64_t letter = (unsigned char)*name;
#if defined(_WIN32) || defined(__APPLE__)
        letter += letter >= 'A' && letter <= 'Z' ? 'a' - 'A' : 0;
#endif
        hash = hash_combine(hash, letter);
    }
    return hash;
}

uint64_t wits_disk_identify(heap *memory, const char *path)
{
    disk_entry entry;
    if (wits_disk_inspect(memory, path, &entry) == DISK_OK)
        return entry.is_file ? entry.identity : 0;
    text target = {.memory = memory};
    uint64_t identity = 0;
    if (wits_system_resolve(path, &target) == DISK_OK) {
        size_t at = disk_name_at(target.characters);
        uint64_t name = hash_name(target.characters + at);
        target.characters[at] = '\0';
        if (wits_disk_inspect(memory, at ? target.characters : ".", &entry) == DISK_OK)
            identity = hash_combine(entry.identity, name);
    }
    wits_text_dispose(&target);
    return identity;
}

/* ---- Reading ---- */

/* `size` is only a hint, since the file may be growing. */
static disk_result read_to_end(heap *memory, disk_file file, size_t size, bool only_ours, size_t most_bytes,
                               byte_array *content)
{
    while (content->count <= most_bytes) {
        if (only_ours && content->count >= 4 && memcmp(content->items, "WITS", 4) != 0)
            return DISK_OK;
        size_t wanted = content->count == 0 ? FIRST_BLOCK : (size > content->count ? size : content->count) + (size_t)1;
        if (!array_reserve(memory, content, wanted))
            return DISK_OUT_OF_MEMORY;
        size_t got = 0;
        disk_result result =
            wits_system_read(file, content->items + content->count, content->capacity - content->count, &got);
        if (result != DISK_OK || got == 0)
            return result;
        content->count += (uint32_t)got;
    }
    return DISK_TOO_LARGE;
}

disk_result wits_disk_read_as(heap *memory, const char *path, disk_reading reading, size_t most_bytes,
                              byte_array *content)
{
    disk_file file;
    uint64_t size = 0;
    content->count = 0;
    disk_result result = wits_system_open(memory, path, reading == DISK_READ_STREAM, &file, &size);
    if (result != DISK_OK)
        return result;
    result = size > most_bytes
                 ? DISK_TOO_LARGE
                 : read_to_end(memory, file, (size_t)size, reading == DISK_READ_OURS, most_bytes, content);
    wits_disk_close(file);
    return result;
}

/* ---- Writing ---- */

/* The temporary name starts with a dot, so that a watcher of the folder ignores it. */
static disk_result begin(heap *memory, const char *path, disk_draft *draft)
{
    disk_entry old;
    if (wits_disk_inspect(memory, path, &old) == DISK_OK && !old.is_file)
        return DISK_NOT_A_FILE;
    disk_result result = wits_system_resolve(path, &draft->target);
    bool is_taken = result == DISK_OK;
    for (int number = 0; is_taken && number < MOST_TEMPORARY_NAMES; number++) {
        const char *target = draft->target.characters;
        is_taken = false;
        wits_text_clear(&draft->temporary);
        wits_text_add(&draft->temporary, "%.*s.wits-%lu-%d.part", (int)disk_name_at(target), target,
                      wits_system_process_id(), number);
        result = draft->temporary.failed ? DISK_OUT_OF_MEMORY : wits_system_create(draft, &is_taken);
    }
    return result;
}

/* The file is closed before the rename where it can be, since a network drive may report a full disk only then. */
static disk_result publish(disk_draft *draft, disk_result written, disk_file *kept)
{
    disk_result result = written == DISK_OK ? wits_system_flush(draft->file) : written;
    disk_result closed = kept ? DISK_OK : wits_disk_close(draft->file);
    if (result == DISK_OK)
        result = closed == DISK_OK ? wits_system_rename(draft) : closed;
    if (kept && result == DISK_OK)
        *kept = draft->file;
    else if (kept)
        wits_disk_close(draft->file);
    if (result != DISK_OK)
        wits_system_delete(draft->temporary.memory, draft->temporary.characters);
    return result;
}

disk_result wits_disk_replace_with(heap *memory, const char *path, disk_fill_fn fill, void *context, disk_file *kept)
{
    disk_draft draft = {.target.memory = memory, .temporary.memory = memory};
    disk_result result = begin(memory, path, &draft);
    if (result == DISK_OK)
        result = publish(&draft, fill(context, draft.file), kept);
    wits_text_dispose(&draft.target);
    wits_text_dispose(&draft.temporary);
    return result;
}

typedef struct whole_contents {
    const void *bytes;
    size_t length;
} whole_contents;

static disk_result fill_at_once(void *context, disk_file file)
{
    const whole_contents *contents = context;
    return wits_disk_write(file, 0, contents->bytes, contents->length);
}

disk_result wits_disk_replace(heap *memory, const char *path, const void *bytes, size_t length, disk_file *kept)
{
    return wits_disk_replace_with(memory, path, fill_at_once, &(whole_contents){bytes, length}, kept);
}

disk_result wits_disk_create_stream(heap *memory, const char *path, FILE **stream)
{
    disk_file file = {0};
    disk_result result = path ? wits_disk_replace(memory, path, "", 0, &file) : DISK_OK;
    *stream = NULL;
    if (result == DISK_OK)
        *stream = path ? wits_system_stream_of(file) : wits_system_scratch_stream();
    else if (result == DISK_NOT_A_FILE)
        *stream = fopen(path, "wb");
    return *stream ? DISK_OK : result == DISK_OK ? DISK_FAILED : result;
}

#endif
