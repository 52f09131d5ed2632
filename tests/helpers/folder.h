/* A scratch folder for a test's files, and the way to the outside data. */
#ifndef WITS_TESTS_FOLDER_H
#define WITS_TESTS_FOLDER_H

#include <stddef.h>

typedef struct scratch_folder {
    char path[512];
    char joined[1024];
} scratch_folder;

void folder_create(scratch_folder *folder);
/* Deletes the folder and all that is in it. */
void folder_delete(scratch_folder *folder);

/* The full path of `name`, which lasts until the next call on this folder. */
const char *folder_path(scratch_folder *folder, const char *name);
/* Writes a file, making the folders on its way. */
void folder_write(scratch_folder *folder, const char *name, const char *content);
void folder_write_bytes(scratch_folder *folder, const char *name, const void *bytes, size_t length);

/* The path of `name` under WITS_DATA, which lasts until the next call. Skips the test when that is not set. */
const char *data_path(const char *name);

#endif
