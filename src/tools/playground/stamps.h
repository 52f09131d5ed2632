/* Telling when files have been saved. */
#ifndef WITS_PLAYGROUND_STAMPS_H
#define WITS_PLAYGROUND_STAMPS_H

#include "support/array.h"

typedef struct file_stamp {
    char *path;
    int64_t size, saved_at;
    bool is_settled;   /* it was read so long after `saved_at` that another save has to change that */
    uint64_t content;  /* a hash, as of the latest look; 0 when it cannot be read */
    uint64_t accepted; /* and as of the last change that was reported */
} file_stamp;

typedef ARRAY(file_stamp) file_stamps;

/* Starts to follow a file, which need not exist. False when out of memory. */
bool stamps_add(file_stamps *files, const char *path);
/* True once for each change of content, on the second look that finds the same: a save may be half done on the first.
 */
bool stamps_look(file_stamps *files);
void stamps_dispose(file_stamps *files);

#endif
