/* What disk.c needs of each system, beyond the calls of disk.h that the system's file defines. */
#ifndef WITS_SUPPORT_DISK_SYSTEM_H
#define WITS_SUPPORT_DISK_SYSTEM_H

#include "support/disk.h"
#include "support/text.h"

/* A temporary file that is to replace another. */
typedef struct disk_draft {
    disk_file file;
    text target, temporary; /* paths */
} disk_draft;

/* `size` is 0 for a pipe or a device, which is refused unless `takes_streams`. */
disk_result wits_system_open(heap *memory, const char *path, bool takes_streams, disk_file *file, uint64_t *size);
/* `got` is 0 at the end. */
disk_result wits_system_read(disk_file file, void *bytes, size_t most, size_t *got);
disk_result wits_system_make_folder(heap *memory, const char *path);

/* Adds to `target` the path of the file that writing to `path` would reach. */
disk_result wits_system_resolve(const char *path, text *target);
/* Creates the draft's temporary file with its target's permissions. Sets `is_taken` if that name is in use. */
disk_result wits_system_create(disk_draft *draft, bool *is_taken);
disk_result wits_system_flush(disk_file file);
/* Renames the temporary file to the target, durably. May change the text of `target`. */
disk_result wits_system_rename(disk_draft *draft);
void wits_system_delete(heap *memory, const char *path);
unsigned long wits_system_process_id(void);

/* These give NULL on failure. The first takes the file over either way. */
FILE *wits_system_stream_of(disk_file file);
FILE *wits_system_scratch_stream(void);

/* Where a path's last name starts. */
static inline size_t disk_name_at(const char *path)
{
    size_t at = strlen(path);
#ifdef _WIN32
    while (at > 0 && !strchr("/\\:", path[at - 1]))
#else
    while (at > 0 && path[at - 1] != '/')
#endif
        at--;
    return at;
}

#endif
