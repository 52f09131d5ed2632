/* Copies of the files that a fight is made from. They are read once, so that a save during a run reaches no seed. */
#ifndef WITS_CLI_BALANCE_FILE_COPIES_H
#define WITS_CLI_BALANCE_FILE_COPIES_H

#include "support/disk.h"

#include <wits/wits.h>

typedef struct file_copy {
    char *name;
    byte_array content;
} file_copy;

/* A zeroed one is empty. */
typedef struct copies {
    file_copy *items; /* as they were taken */
    uint32_t count, capacity;
    bool failed; /* a file could not be read, or did not fit in memory */
} copies;

/* Gives `count` when there is none of that name. */
size_t copies_find(const copies *kept, const char *name);
/* Copies a file under the name of its path, unless there is one already. */
void copies_take(copies *kept, const char *path);
/* Copies each script that the library would load from a file or a folder, under its path below `root`; and each
 * sheet that they read in `loaded`. */
void copies_take_scripts(copies *kept, const char *root, wits_runtime *loaded);
void copies_dispose(copies *kept);

#endif
