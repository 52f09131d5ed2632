/* Folders, which standard C knows nothing of. */
#ifndef WITS_CLI_AUTHORING_FOLDERS_H
#define WITS_CLI_AUTHORING_FOLDERS_H

#include <stdbool.h>

typedef enum path_sort {
    PATH_MISSING,
    PATH_FILE,
    PATH_FOLDER,
    PATH_OTHER
} path_sort;

path_sort path_sort_of(const char *path);
/* Tells `hear` each name, in no order. False when the folder cannot be read, with the cause in errno. */
bool folder_list(const char *path, void (*hear)(void *user, const char *name), void *user);
/* Makes the folders that a file is to be in. False with the cause in errno. `path` is as it was on return. */
bool folder_make_for(char *path);

#endif
