/* Writing a recording's scripts out, to be edited and asked "what if" of. */
#include "cli/outputs.h"
#include "cli/replay/internal.h"
#include "support/disk.h"

#include <string.h>

/* A module's dots become folders, so no name in a recording can lead out of the folder. */
static bool path_for(const char *folder, const char *module, char *path, size_t size)
{
    int length = wits_format(path, size, "%s/%s.lua", folder, module);
    if (length >= (int)size || !*module || strpbrk(module, "\\:"))
        return false;
    for (char *letter = path + strlen(folder) + 1; letter < path + length - strlen(".lua"); letter++)
        *letter = (char)(*letter == '.' ? '/' : *letter);
    return true;
}

/* The library reads no sheet whose name leads out of its folder. */
static bool path_for_sheet(const char *folder, const char *name, char *path, size_t size)
{
    return wits_format(path, size, "%s/%s", folder, name) < (int)size;
}

static exit_status write_script(const viewing *show, const char *folder, const wits_table *file)
{
    const char *module = wits_to_string(wits_table_get(file, "module"), "");
    const char *source = wits_script_text(show->ai, wits_to_string(wits_table_get(file, "file"), ""));
    char path[4096];
    bool is_sheet = wits_to_boolean(wits_table_get(file, "sheet"), false);
    if (!source || !(is_sheet ? path_for_sheet : path_for)(folder, module, path, sizeof path))
        return report_fault(show->call, "%s: the script \"%s\" has no name that can be written here", folder, module);
    if (output_write(show->call, path, source) != EXIT_OK)
        return EXIT_FAULT;
    print(show->call->out, "%s\n", path);
    return EXIT_OK;
}

exit_status extract_scripts(const viewing *show, const char *folder)
{
    if (wits_disk_inspect(NULL, folder, &(disk_entry){0}) == DISK_OK)
        return report_fault(show->call, "%s: exists already; --extract makes a new folder", folder);
    wits_table *described = wits_replay_describe(show->replay);
    const wits_table *files = wits_to_table(wits_table_get(described, "files"));
    exit_status status = described ? EXIT_OK : report_fault(show->call, "wits replay: out of memory");
    for (size_t i = 0; status == EXIT_OK && i < wits_table_count(files); i++) {
        const wits_table *file = wits_to_table(wits_table_value(files, i));
        if (!wits_to_boolean(wits_table_get(file, "stock"), false))
            status = write_script(show, folder, file);
    }
    wits_table_release(described);
    return status;
}
