/* Copying files, and folders of scripts, into memory. */
#include "cli/balance/file_copies.h"

#include "cli/system/files.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

size_t copies_find(const copies *kept, const char *name)
{
    size_t at = 0;
    while (at < kept->count && strcmp(kept->items[at].name, name) != 0)
        at++;
    return at;
}

/* Closes the file. */
static bool read_whole(FILE *file, bytes *content)
{
    char block[4096];
    if (!file)
        return false;
    for (size_t length = sizeof block; length == sizeof block && !content->failed;) {
        length = fread(block, 1, sizeof block, file);
        bytes_add(content, block, length);
    }
    bool is_whole = !ferror(file) && !content->failed;
    fclose(file);
    return is_whole;
}

static void add_copy(copies *kept, const char *name, FILE *file)
{
    size_t size = strlen(name) + 1;
    file_copy copy = {.name = malloc(size)};
    bool is_read = read_whole(file, &copy.content) && copy.name;
    file_copy *grown = is_read ? realloc(kept->items, (kept->count + 1) * sizeof *grown) : NULL;
    if (!grown) {
        free(copy.name);
        bytes_dispose(&copy.content);
        kept->failed = true;
        return;
    }
    memcpy(copy.name, name, size);
    kept->items = grown;
    kept->items[kept->count++] = copy;
}

void copies_take(copies *kept, const char *path)
{
    if (copies_find(kept, path) == kept->count)
        add_copy(kept, path, fopen(path, "rb"));
}

void copies_dispose(copies *kept)
{
    for (size_t i = 0; i < kept->count; i++) {
        free(kept->items[i].name);
        bytes_dispose(&kept->items[i].content);
    }
    free(kept->items);
    *kept = (copies){0};
}

/* ---- Scripts ---- */

typedef struct open_folder {
    const struct open_folder *parent;
    const char *path;
    uint64_t identity;
    size_t root_length; /* with the slash after it */
    copies *kept;
} open_folder;

static bool is_script(const char *name)
{
    const char *ending = strrchr(name, '.');
    return !strchr("#~", name[0]) && ending && strlen(ending) == 4 && tolower((unsigned char)ending[1]) == 'l' &&
           tolower((unsigned char)ending[2]) == 'u' && tolower((unsigned char)ending[3]) == 'a';
}

static void take_entry(void *user, const char *name)
{
    const open_folder *folder = user;
    char path[MOST_PATH];
    if (name[0] == '.' || snprintf(path, sizeof path, "%s/%s", folder->path, name) >= (int)sizeof path)
        return;
    path_facts facts = path_inspect(path);
    if (facts.sort == PATH_FILE && is_script(name))
        add_copy(folder->kept, path + folder->root_length, file_open_to_read(path));
    /* A link may lead back to a folder that is being read. */
    bool is_new_folder = facts.sort == PATH_FOLDER;
    for (const open_folder *above = folder; above && is_new_folder; above = above->parent)
        is_new_folder = above->identity != facts.identity;
    if (is_new_folder)
        folder_list(path, take_entry, &(open_folder){folder, path, facts.identity, folder->root_length, folder->kept});
}

void copies_take_scripts(copies *kept, const char *root)
{
    path_facts facts = path_inspect(root);
    if (facts.sort == PATH_FOLDER)
        folder_list(root, take_entry, &(open_folder){NULL, root, facts.identity, strlen(root) + 1, kept});
    else
        add_copy(kept, "", file_open_to_read(root));
}
