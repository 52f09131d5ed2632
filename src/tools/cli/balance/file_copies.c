/* Copying files, and folders of scripts, into memory. */
#include "cli/balance/file_copies.h"

#include "cli/scripts.h"
#include "level/reader.h"

#include <stdlib.h>

size_t copies_find(const copies *kept, const char *name)
{
    size_t at = 0;
    while (at < kept->count && strcmp(kept->items[at].name, name) != 0)
        at++;
    return at;
}

static void dispose_copy(file_copy *copy)
{
    free(copy->name);
    array_free(NULL, &copy->content);
}

/* No file of a fight may be larger than a level. */
static void add_copy(void *user, const char *path, const char *name)
{
    copies *kept = user;
    file_copy copy = {.name = level_copy_text(name)};
    if (!copy.name || wits_disk_read(NULL, path, LEVEL_MAX_BYTES, &copy.content) != DISK_OK ||
        !array_push(NULL, kept, copy)) {
        dispose_copy(&copy);
        kept->failed = true;
    }
}

void copies_take(copies *kept, const char *path)
{
    if (copies_find(kept, path) == kept->count)
        add_copy(kept, path, path);
}

void copies_take_scripts(copies *kept, const char *root)
{
    if (!scripts_visit(root, NULL, add_copy, kept))
        kept->failed = true;
}

void copies_dispose(copies *kept)
{
    for (size_t i = 0; i < kept->count; i++)
        dispose_copy(&kept->items[i]);
    array_free(NULL, kept);
}
