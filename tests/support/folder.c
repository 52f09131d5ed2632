/* A scratch folder for a test's files, and the way to the outside data. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): POSIX's own switch */
#include "support/folder.h"

#include "support/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

void folder_create(scratch_folder *folder)
{
    const char *parent = getenv("TMPDIR");
    snprintf(folder->path, sizeof folder->path, "%s/wits-test-XXXXXX", parent ? parent : "/tmp");
    assert_non_null(mkdtemp(folder->path));
}

static int delete_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void folder_delete(scratch_folder *folder)
{
    assert_int_equal(nftw(folder->path, delete_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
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
        mkdir(folder->joined, 0700);
        *slash = '/';
    }
    FILE *file = fopen(folder->joined, "wb");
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
