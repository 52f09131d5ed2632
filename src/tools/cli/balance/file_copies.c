/* Copying files, and folders of scripts, into memory. */
#include "cli/balance/file_copies.h"

#include "cli/scripts.h"
#include "level/reader.h"
#include "support/csv.h"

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

static void add_script(void *user, const char *path, const char *name)
{
    if (!wits_csv_is_sheet_name(name))
        add_copy(user, path, name);
}

void copies_take_scripts(copies *kept, const char *root, wits_runtime *loaded)
{
    wits_table *described = wits_describe_scripts(loaded);
    if (!described || !scripts_visit(root, NULL, add_script, kept))
        kept->failed = true;
    const wits_table *sheets = wits_to_table(wits_table_get(described, "sheets"));
    for (size_t i = 0; i < wits_table_count(sheets); i++)
        add_copy(kept, wits_table_value(sheets, i).as.string, wits_table_key(sheets, i).as.string);
    wits_table_release(described);
}

void copies_dispose(copies *kept)
{
    for (size_t i = 0; i < kept->count; i++)
        dispose_copy(&kept->items[i]);
    array_free(NULL, kept);
}
