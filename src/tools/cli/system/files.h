/* Files and folders, as far as standard C knows nothing of them. Paths are UTF-8 on every system. */
#ifndef WITS_CLI_SYSTEM_FILES_H
#define WITS_CLI_SYSTEM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum {
    MOST_PATH = 8192
};

typedef enum path_sort {
    PATH_MISSING,
    PATH_FILE,
    PATH_FOLDER,
    PATH_OTHER
} path_sort;

/* Of what a link leads to. */
typedef struct path_facts {
    path_sort sort;
    uint64_t identity; /* of a folder: the same by whichever path it is reached */
} path_facts;

path_facts path_inspect(const char *path);

/* Tells `hear` each name, in no order. False when the folder cannot be read, with the cause in errno. */
bool folder_list(const char *path, void (*hear)(void *user, const char *name), void *user);
/* Makes the folders that a file is to be in. False with the cause in errno. `path` is as it was on return. */
bool folder_make_for(char *path);

FILE *file_open_to_read(const char *path);
/* An empty file to write and read, which goes when it is closed. NULL on failure. */
FILE *file_open_scratch(void);
/* False for a link, a pipe, a device or a folder, none of which a file may be moved over. */
bool file_may_be_replaced(const char *path);
/* Moves `from` over `to` in one step. */
bool file_replace(const char *from, const char *to);

#endif
