/* Telling when files have been saved. A file's time is in whole seconds, so a fresh one is read on every look. */
#include "playground/stamps.h"

#include "level/level.h"
#include "support/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static const int64_t settling = 3; /* seconds */

static uint64_t hash_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return 0;
    uint64_t hash = HASH_START;
    char block[4096];
    for (size_t length = sizeof block; length == sizeof block;) {
        length = fread(block, 1, sizeof block, file);
        hash = hash_more_bytes(hash, block, length);
    }
    fclose(file);
    return hash;
}

static void look_at(file_stamp *file)
{
    struct stat found;
    /* Only a plain file has a size; a pipe could be read just once. */
    if (stat(file->path, &found) != 0 || found.st_size == 0 || found.st_size > LEVEL_MAX_BYTES) {
        file->content = 0;
        file->is_settled = false;
        return;
    }
    if (file->is_settled && file->size == found.st_size && file->saved_at == found.st_mtime)
        return;
    file->size = found.st_size;
    file->saved_at = found.st_mtime;
    file->is_settled = llabs((int64_t)time(NULL) - file->saved_at) > settling;
    file->content = hash_file(file->path);
}

bool stamps_add(file_stamps *files, const char *path)
{
    for (uint32_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i].path, path) == 0)
            return true;
    if (!array_reserve(NULL, files, files->count + 1))
        return false;
    size_t size = strlen(path) + 1;
    file_stamp added = {.path = malloc(size)};
    if (!added.path)
        return false;
    memcpy(added.path, path, size);
    look_at(&added);
    added.accepted = added.content;
    files->items[files->count++] = added;
    return true;
}

bool stamps_look(file_stamps *files)
{
    bool is_steady = true;
    bool has_changed = false;
    for (uint32_t i = 0; i < files->count; i++) {
        file_stamp *each = &files->items[i];
        uint64_t before = each->content;
        look_at(each);
        is_steady = is_steady && each->content == before;
        has_changed = has_changed || each->content != each->accepted;
    }
    for (uint32_t i = 0; is_steady && i < files->count; i++)
        files->items[i].accepted = files->items[i].content;
    return is_steady && has_changed;
}

void stamps_dispose(file_stamps *files)
{
    for (uint32_t i = 0; i < files->count; i++)
        free(files->items[i].path);
    array_free(NULL, files);
}
