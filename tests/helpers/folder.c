/* A scratch folder for a test's files, and the way to the outside data. */
#include "helpers/folder.h"

#include "helpers/system.h"
#include "helpers/testing.h"

#include <stdlib.h>

void folder_create(scratch_folder *folder)
{
    assert_true(test_make_scratch_folder(folder->path, sizeof folder->path));
}

void folder_delete(scratch_folder *folder)
{
    assert_true(test_delete_tree(folder->path));
}

const char *folder_path(scratch_folder *folder, const char *name)
{
    snprintf(folder->joined, sizeof folder->joined, "%s/%s", folder->path, name);
    return folder->joined;
}

void folder_write_bytes(scratch_folder *folder, const char *name, const void *bytes, size_t length)
{
    folder_path(folder, name);
    for (char *slash = folder->joined + strlen(folder->path); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        test_make_folder(folder->joined);
        *slash = '/';
    }
    FILE *file = test_create_file(folder->joined);
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

void folder_write(scratch_folder *folder, const char *name, const char *content)
{
    folder_write_bytes(folder, name, content, strlen(content));
}

const char *data_path(const char *name)
{
    static char path[1024];
    const char *root = getenv("WITS_DATA");
    if (!root || !*root)
        skip();
    snprintf(path, sizeof path, "%s/%s", root, name);
    return path;
}
