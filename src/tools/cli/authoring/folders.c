/* Folders, on Windows and elsewhere. */
#ifndef _WIN32
#define _POSIX_C_SOURCE 200809L
#endif

#include "cli/authoring/folders.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#include <io.h>

#define IS_FOLDER(mode) (((mode)&_S_IFMT) == _S_IFDIR)
#define IS_FILE(mode) (((mode)&_S_IFMT) == _S_IFREG)
#define MAKE_FOLDER(path) _mkdir(path)
#define SEPARATORS "/\\"

bool folder_list(const char *path, void (*hear)(void *user, const char *name), void *user)
{
    char pattern[4096];
    struct _finddata_t found;
    snprintf(pattern, sizeof pattern, "%s/*", path);
    intptr_t search = _findfirst(pattern, &found);
    if (search == -1)
        return false;
    do
        hear(user, found.name);
    while (_findnext(search, &found) == 0);
    _findclose(search);
    return true;
}
#else
#include <dirent.h>

#define IS_FOLDER(mode) S_ISDIR(mode)
#define IS_FILE(mode) S_ISREG(mode)
#define MAKE_FOLDER(path) mkdir(path, 0777)
#define SEPARATORS "/"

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
#endif

path_sort path_sort_of(const char *path)
{
    struct stat found;
    if (stat(path, &found) != 0)
        return PATH_MISSING;
    return IS_FOLDER(found.st_mode) ? PATH_FOLDER : IS_FILE(found.st_mode) ? PATH_FILE : PATH_OTHER;
}

bool folder_make_for(char *path)
{
    for (char *end = path; *end && (end = strpbrk(end + 1, SEPARATORS)) != NULL;) {
        char separator = *end;
        *end = '\0';
        bool is_there = end[-1] == ':' || path_sort_of(path) != PATH_MISSING || MAKE_FOLDER(path) == 0;
        *end = separator;
        if (!is_there)
            return false;
    }
    return true;
}
