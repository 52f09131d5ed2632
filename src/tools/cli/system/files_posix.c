/* Files and folders on POSIX. */
#define _POSIX_C_SOURCE 200809L

#include "cli/system/files.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

path_facts path_inspect(const char *path)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return (path_facts){PATH_MISSING, 0};
    path_sort sort = S_ISDIR(found.st_mode) ? PATH_FOLDER : S_ISREG(found.st_mode) ? PATH_FILE : PATH_OTHER;
    return (path_facts){sort, (uint64_t)found.st_ino ^ (uint64_t)found.st_dev << 40};
}

bool folder_list(const char *path, void (*hear)(void *user, const char *name), void *user)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;)
        hear(user, entry->d_name);
    closedir(folder);
    return true;
}

bool folder_make_for(char *path)
{
    for (char *end = path; *end && (end = strpbrk(end + 1, "/")) != NULL;) {
        char separator = *end;
        *end = '\0';
        bool is_there = path_inspect(path).sort != PATH_MISSING || mkdir(path, 0777) == 0;
        *end = separator;
        if (!is_there)
            return false;
    }
    return true;
}

FILE *file_open_to_read(const char *path)
{
    return fopen(path, "rb");
}

FILE *file_open_scratch(void)
{
    return tmpfile();
}

bool file_may_be_replaced(const char *path)
{
    struct stat found;
    return lstat(path, &found) != 0 || S_ISREG(found.st_mode);
}

bool file_replace(const char *from, const char *to)
{
    return rename(from, to) == 0;
}
