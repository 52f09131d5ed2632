/* The file system, for the library and the tools. Paths are UTF-8 on every platform. */
#ifndef WITS_SUPPORT_DISK_H
#define WITS_SUPPORT_DISK_H

#include "support/array.h"

#include <stdio.h>

typedef enum disk_result {
    DISK_OK,
    DISK_MISSING, /* also a link that leads nowhere */
    DISK_DENIED,
    DISK_TOO_LARGE,
    DISK_FULL,
    DISK_NOT_A_FILE,
    DISK_OUT_OF_MEMORY,
    DISK_LEFT_OUT, /* of the build, by WITS_NO_FILES */
    DISK_FAILED
} disk_result;

typedef struct disk_entry {
    bool is_file, is_folder; /* of what a link leads to; a pipe or a device is neither */
    uint64_t identity;       /* the same by whichever path it is reached */
    uint64_t stamp;          /* of a file: a hash of its size and times */
} disk_entry;

typedef ARRAY(char) byte_array;

/* Hears one name in a folder, and returns false to hear no more. */
typedef bool (*disk_name_fn)(void *context, const char *name);

disk_result wits_disk_inspect(heap *memory, const char *path, disk_entry *entry);
/* `path` may change or move once `hear` has been called. */
disk_result wits_disk_list(heap *memory, const char *path, disk_name_fn hear, void *context);
/* Makes the folders that the file `path` is to be in. */
disk_result wits_disk_make_folders(heap *memory, const char *path);

/* A number that is equal for all paths to one file, even a file that is still to be made. It is 0 for what is not an
 * ordinary file, and for a file whose folder is missing. */
uint64_t wits_disk_identify(heap *memory, const char *path);
/* The same for an open stream. */
uint64_t wits_disk_identify_stream(FILE *stream);

/* ---- Reading ---- */

typedef enum disk_reading {
    DISK_READ_FILE,  /* an ordinary file. A pipe or a device may never end, and is refused */
    DISK_READ_OURS,  /* the same, but only the first block of a file that does not start "WITS" */
    DISK_READ_STREAM /* a pipe or a device too, which is waited for */
} disk_reading;

/* Replaces `content`. A file over `most_bytes` is refused unread. Never keeps an editor from saving or renaming it. */
disk_result wits_disk_read_as(heap *memory, const char *path, disk_reading reading, size_t most_bytes,
                              byte_array *content);

static inline disk_result wits_disk_read(heap *pool, const char *path, size_t most_bytes, byte_array *content)
{
    return wits_disk_read_as(pool, path, DISK_READ_FILE, most_bytes, content);
}

/* ---- Writing ---- */

/* An open file. What has been written to it survives a crash of the process. */
typedef union disk_file {
    int descriptor;
    void *handle;
} disk_file;

/* Writes the bytes to a temporary file of its own beside `path`, flushes that to the disk and renames it to `path`.
 * Whenever the process or the machine stops, and whoever else writes there, `path` holds all of one writer's bytes.
 * The old file's permissions are kept. `kept`, unless it is NULL, receives the new file, still open. */
disk_result wits_disk_replace(heap *memory, const char *path, const void *bytes, size_t length, disk_file *kept);
/* The same for contents that `fill` writes a piece at a time. If it fails, `path` stays as it was. */
typedef disk_result (*disk_fill_fn)(void *context, disk_file file);
disk_result wits_disk_replace_with(heap *memory, const char *path, disk_fill_fn fill, void *context, disk_file *kept);

disk_result wits_disk_write(disk_file file, uint64_t offset, const void *bytes, size_t length);
disk_result wits_disk_close(disk_file file);

/* A new, empty file to write and read through stdio, which replaces `path` as above. A pipe or a device is opened for
 * writing as it is. With no `path` it is a scratch file, which goes when it is closed. */
disk_result wits_disk_create_stream(heap *memory, const char *path, FILE **stream);

/* For any but DISK_OK. */
static inline const char *disk_result_words(disk_result result)
{
    static const char *const words[] = {
        [DISK_MISSING] = "there is no such file or folder",
        [DISK_DENIED] = "permission is denied",
        [DISK_TOO_LARGE] = "it is too large",
        [DISK_FULL] = "the disk is full",
        [DISK_NOT_A_FILE] = "it is not an ordinary file",
        [DISK_OUT_OF_MEMORY] = "out of memory",
        [DISK_LEFT_OUT] = "this build has no file access (WITS_NO_FILES)",
        [DISK_FAILED] = "the system reports a fault",
    };
    return words[result];
}

#endif
