/* The file system, as far as scripts, saves and recordings need it. Paths are UTF-8 with forward slashes on every
 * platform. */
#ifndef WITS_SOURCES_DISK_H
#define WITS_SOURCES_DISK_H

#include "core/base/micros.h"
#include "support/array.h"

typedef enum disk_result {
    DISK_OK,
    DISK_MISSING, /* also a link that leads nowhere */
    DISK_DENIED,
    DISK_TOO_LARGE,
    DISK_FULL,
    DISK_NOT_A_FILE,
    DISK_OUT_OF_MEMORY,
    DISK_FAILED
} disk_result;

typedef struct disk_entry {
    bool is_file, is_folder; /* of what a link leads to; a pipe or a device is neither */
    uint64_t identity;       /* of a folder: the same by whichever path it is reached */
    uint64_t stamp;          /* of a file: a hash of its size and times */
} disk_entry;

typedef ARRAY(char) byte_array;

/* Hears one name in a folder, and returns false to hear no more. */
typedef bool (*disk_name_fn)(void *context, const char *name);

disk_result wits_disk_inspect(heap *memory, const char *path, disk_entry *entry);
/* `path` may change or move once `hear` has been called. */
disk_result wits_disk_list(heap *memory, const char *path, disk_name_fn hear, void *context);
/* Replaces `content`. Never keeps an editor from saving or renaming the file. */
disk_result wits_disk_read(heap *memory, const char *path, size_t most_bytes, byte_array *content);

/* Writes the bytes to the disk beside `path`, under that name and ".part", and then renames them over it. Whenever the
 * process or the machine stops, `path` holds either all of its old contents or all of the new. */
disk_result wits_disk_replace(heap *memory, const char *path, const void *bytes, size_t length);

/* A file that exists, open for writing. What has been written survives a crash of the process. */
typedef union disk_file {
    int descriptor;
    void *handle;
} disk_file;

disk_result wits_disk_open(heap *memory, const char *path, disk_file *file);
disk_result wits_disk_write(disk_file file, uint64_t offset, const void *bytes, size_t length);
disk_result wits_disk_close(disk_file file);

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
        [DISK_FAILED] = "the system reports a fault",
    };
    return words[result];
}

/* Real time since some fixed moment. It never goes back. */
micros wits_disk_clock(void);

#endif
