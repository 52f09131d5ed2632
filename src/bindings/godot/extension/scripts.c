/* Reading scripts and sheets through Godot, which finds them in the project's folder or in an exported game's pack. */
#include "binding.h"

#include <stdio.h>
#include <string.h>

enum {
    DEEPEST_FOLDER = 32 /* as on disk. It also ends a loop of links */
};

typedef struct folder_walk {
    gd_call call;
    wits_add_script_fn add;
    void *list;
    size_t root_length; /* with its last slash */
    bool only_sheets;
} folder_walk;

static variant ask_about(const char *class_name, const char *method, const char *path)
{
    variant arguments[] = {gd_string(class_name), gd_string(method), gd_string(path)};
    return gd_ask("ClassDB", "class_call_static", arguments, 3);
}

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strlen(dot) == 4 && (dot[1] | 0x20) == extension[0] && (dot[2] | 0x20) == extension[1] &&
           (dot[3] | 0x20) == extension[2];
}

bool gd_find_project_scripts(gd_call *call, const char *root)
{
    variant answer = has_extension(root, "lua") ? ask_about("FileAccess", "file_exists", root)
                                                : ask_about("DirAccess", "dir_exists_absolute", root);
    return gd_read_boolean(call, &answer, root);
}

static const char *join(folder_walk *walk, const char *folder, const char *name, const char *end)
{
    size_t size = strlen(folder) + strlen(name) + strlen(end) + 1;
    char *path = gd_room(&walk->call, size, 1);
    if (path)
        snprintf(path, size, "%s%s%s", folder, name, end);
    return path ? path : "";
}

static void add_file(folder_walk *walk, const char *path, const char *name)
{
    variant file = ask_about("FileAccess", "get_file_as_bytes", path);
    size_t length = 0;
    const char *bytes = gd_read_bytes(&walk->call, &file, path, &length);
    gd_drop(&file);
    if (walk->call.status == WITS_OK)
        walk->add(walk->list, name, bytes, length);
}

/* `folder` ends with a slash. */
static void add_folder(folder_walk *walk, const char *folder, int depth)
{
    if (depth == DEEPEST_FOLDER)
        gd_fail(&walk->call, WITS_LIMIT, "has folders nested more than %d deep, which is the limit", DEEPEST_FOLDER);
    for (int folders = 0; folders <= 1; folders++) {
        variant names = ask_about("DirAccess", folders ? "get_directories_at" : "get_files_at", folder);
        for (size_t i = 0, count = gd_size(&names); i < count && walk->call.status == WITS_OK; i++) {
            variant each = gd_at(&names, i);
            const char *name = gd_read_string(&walk->call, &each, folder);
            const char *path = join(walk, folder, name, folders ? "/" : "");
            gd_drop(&each);
            if (strchr(".#~", name[0]) || !*path)
                continue;
            if (folders)
                add_folder(walk, path, depth + 1);
            else if (has_extension(name, "csv") || has_extension(name, "tsv") ||
                     (has_extension(name, "lua") && !walk->only_sheets))
                add_file(walk, path, path + walk->root_length);
        }
        gd_drop(&names);
    }
}

bool gd_read_project_scripts(void *user, const char *root, wits_add_script_fn add, void *list)
{
    (void)user;
    folder_walk walk = {.call = {.name = root}, .add = add, .list = list, .only_sheets = has_extension(root, "lua")};
    bool exists = gd_find_project_scripts(&walk.call, root);
    /* A single script has the sheets of the folder that it is in. */
    const char *last_slash = strrchr(root, '/');
    bool ends_in_name = !walk.only_sheets && last_slash[1];
    walk.root_length = ends_in_name ? strlen(root) + 1 : (size_t)(last_slash + 1 - root);
    char *folder = gd_room(&walk.call, walk.root_length + 1, 1);
    if (exists && folder) {
        snprintf(folder, walk.root_length + 1, "%s/", root);
        if (walk.only_sheets)
            add_file(&walk, root, "");
        add_folder(&walk, folder, 0);
    }
    gd_end(&walk.call);
    return exists && walk.call.status == WITS_OK;
}
