/* `wits new`: writing the starter scenario. */
#include "cli/commands.h"
#include "cli/outputs.h"
#include "support/disk.h"
#include "support/embedded.h"

#include <string.h>

extern const embedded_file starter_files[], type_files[];

enum {
    PATH_SIZE = 4096
};

/* The editor's settings are kept under a plain name, so that they do not apply to this project's own folder. */
static const char *name_of(const embedded_file *file)
{
    return strcmp(file->name, "luarc.json") == 0 ? ".luarc.json" : file->name;
}

static exit_status path_of(const invocation *call, const embedded_file *file, char *path)
{
    const char *folder = call->operand;
    int length =
        wits_format(path, PATH_SIZE, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name_of(file));
    return length < PATH_SIZE ? EXIT_OK : report_fault(call, "%.60s...: the path is too long", folder);
}

static exit_status check_absent(const invocation *call, const embedded_file *files)
{
    char path[PATH_SIZE];
    for (; files->name; files++) {
        if (path_of(call, files, path) != EXIT_OK)
            return EXIT_FAULT;
        if (wits_disk_inspect(NULL, path, &(disk_entry){0}) == DISK_OK)
            return report_fault(call, "%s: it exists already, so nothing was written; choose another folder", path);
    }
    return EXIT_OK;
}

static exit_status write_files(const invocation *call, const embedded_file *files)
{
    char path[PATH_SIZE];
    for (; files->name; files++) {
        path_of(call, files, path);
        if (output_write(call, path, files->text) != EXIT_OK)
            return EXIT_FAULT;
    }
    return EXIT_OK;
}

static exit_status run_new(const invocation *call)
{
    if (check_absent(call, starter_files) != EXIT_OK || check_absent(call, type_files) != EXIT_OK ||
        write_files(call, starter_files) != EXIT_OK || write_files(call, type_files) != EXIT_OK)
        return EXIT_FAULT;
    const char *folder = call->operand;
    const char *quote = strchr(folder, ' ') ? "\"" : "";
    print(call->out,
          "Made %s:\n"
          "  ai/guard.lua       what the guards think; start here\n"
          "  ai/characters.lua  which goals, actions and barks each character has\n"
          "  level.txt          the level\n"
          "  scenario.lua       who is on it, and what they carry\n"
          "  tests/guard.lua    what has to stay true\n"
          "  .luarc.json        with types/, completion and checking with lua-language-server\n\n"
          "Next:\n  wits play %s%s%s\n  wits test %s%s%s\n",
          folder, quote, folder, quote, quote, folder, quote);
    return EXIT_OK;
}

static const option options[] = {{0}};

const command new_command = {
    .name = "new",
    .operand = "DIR",
    .summary = "Make a starter scenario: scripts, a level, a test and editor settings",
    .details = "DIR is made if it is missing. If any of the files is there already, nothing is written.",
    .options = options,
    .run = run_new,
};
