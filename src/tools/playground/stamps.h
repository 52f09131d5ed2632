/* Telling when files have been saved. */
#ifndef WITS_PLAYGROUND_STAMPS_H
#define WITS_PLAYGROUND_STAMPS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct file_stamp {
    char *path;
    int64_t size, saved_at;
    bool is_settled;   /* it was read so long after `saved_at` that another save has to change that */
    uint64_t content;  /* a hash, as of the latest look; 0 when it cannot be read */
    uint64_t accepted; /* and as of the last change that was reported */
} file_stamp;

typedef struct file_stamps {
    file_stamp *items;
    int count;
} file_stamps;

/* Starts to follow a file, which need not exist. False when out of memory. */
bool stamps_add(file_stamps *files, const char *path);
/* True once for each change of content, on the second look that finds the same: a save may be half done on the first.
 */
bool stamps_look(file_stamps *files);
void stamps_dispose(file_stamps *files);

#define HASH_START 0xCBF29CE484222325U
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);

#endif
