/* Finding the scripts of an origin, on disk or in the game's pack. */
#include "script/sources/walk.h"

#include "support/csv.h"

bool wits_walk_has_extension(const char *name, size_t length)
{
    if (length < 4)
        return false;
    const char *end = name + length;
    return end[-4] == '.' && (end[-3] | 0x20) == 'l' && (end[-2] | 0x20) == 'u' && (end[-1] | 0x20) == 'a';
}

/* An editor's swap, lock or backup file has another ending, or starts with one of these marks. */
static bool is_script_name(const char *name)
{
    return !strchr(".#~", name[0]) && wits_walk_has_extension(name, strlen(name));
}

static bool is_separator(char character)
{
#ifdef _WIN32
    return character == '/' || character == '\\';
#else
    return character == '/';
#endif
}

static const char *last_part(const char *path)
{
    const char *part = path + strlen(path);
    while (part > path && !is_separator(part[-1]))
        part--;
    return part;
}

static bool is_over(const script_walk *walk)
{
    return walk->out_of_memory || walk->past_limit;
}

static void report(script_walk *walk, disk_result result)
{
    const char *path = text_string(&walk->path);
    if (result == DISK_OUT_OF_MEMORY)
        walk->out_of_memory = true;
    else if (result == DISK_MISSING)
        walk->fault(walk, path, "no such file or folder");
    else if (result == DISK_DENIED)
        walk->fault(walk, path, "cannot be read: permission denied");
    else if (result == DISK_TOO_LARGE)
        walk->fault(walk, path, "is larger than 8 MiB, the limit for one script");
    else if (result != DISK_OK)
        walk->fault(walk, path, "cannot be read");
}

static void pass_limit(script_walk *walk, const char *reason)
{
    walk->past_limit = true;
    walk->fault(walk, walk->origin->root, reason);
}

static void cut_path(script_walk *walk, size_t length)
{
    walk->path.length = length;
    walk->path.characters[length] = '\0';
}

static bool extend_path(script_walk *walk, const char *name)
{
    bool needs_slash = walk->path.length > 0 && !is_separator(walk->path.characters[walk->path.length - 1]);
    wits_text_add(&walk->path, "%s%s", needs_slash ? "/" : "", name);
    walk->out_of_memory |= walk->path.failed;
    return !walk->path.failed;
}

static void offer(script_walk *walk, found_script script)
{
    script.path = walk->path.characters;
    script.name = walk->path.length > walk->root_length ? script.path + walk->root_length : last_part(script.path);
    if (++walk->scripts > MOST_SCRIPTS)
        pass_limit(walk, "holds more than 4096 scripts, which is the limit");
    else
        walk->found(walk, &script);
}

static bool visit_name(void *context, const char *name);

static void enter_folder(script_walk *walk, uint64_t identity)
{
    for (uint32_t i = 0; i < walk->depth; i++)
        if (walk->open_folders[i] == identity)
            return; /* a link back to a folder that is being read */
    if (walk->depth == COUNT_OF(walk->open_folders)) {
        pass_limit(walk, "has folders nested more than 32 deep, which is the limit");
        return;
    }
    walk->open_folders[walk->depth++] = identity;
    report(walk, wits_disk_list(walk->memory, walk->path.characters, visit_name, walk));
    walk->depth--;
}

static bool visit_name(void *context, const char *name)
{
    script_walk *walk = context;
    if (name[0] == '.')
        return true;
    if (++walk->entries > MOST_FOLDER_ENTRIES) {
        pass_limit(walk, "holds more than 100000 files and folders, which is the limit");
        return false;
    }
    size_t folder_length = walk->path.length;
    if (!extend_path(walk, name))
        return false;
    disk_entry entry = {0};
    disk_result result = wits_disk_inspect(walk->memory, walk->path.characters, &entry);
    if (entry.is_folder)
        enter_folder(walk, entry.identity);
    else if (entry.is_file && is_script_name(name))
        offer(walk, (found_script){.on_disk = true, .stamp = entry.stamp});
    else if (result == DISK_OUT_OF_MEMORY || (result != DISK_MISSING && is_script_name(name)))
        report(walk, result);
    cut_path(walk, folder_length);
    return !is_over(walk);
}

static void walk_disk(script_walk *walk)
{
    disk_entry entry = {0};
    disk_result result = wits_disk_inspect(walk->memory, walk->path.characters, &entry);
    if (result != DISK_OK)
        report(walk, result);
    else if (entry.is_folder)
        enter_folder(walk, entry.identity);
    else if (entry.is_file)
        offer(walk, (found_script){.on_disk = true, .stamp = entry.stamp});
    else
        walk->fault(walk, walk->path.characters, "is neither a file nor a folder");
}

/* An empty path is the root itself. */
static void add_packed(void *context, const char *path, const char *bytes, size_t length)
{
    script_walk *walk = context;
    if (is_over(walk))
        return;
    if (!path || (!bytes && length > 0)) {
        walk->fault(walk, walk->origin->root, "read_scripts added a script with a NULL path or text");
        return;
    }
    while (path[0] == '.' && path[1] == '/')
        path += 2;
    if (wits_csv_is_sheet_name(path))
        walk->found_sheet(walk, &(found_script){.name = path, .bytes = bytes ? bytes : "", .length = length});
    size_t folder_length = walk->path.length;
    if (*path && (path[0] == '.' || strstr(path, "/.") || !is_script_name(last_part(path)) || !extend_path(walk, path)))
        return;
    if (length > MOST_SCRIPT_BYTES)
        report(walk, DISK_TOO_LARGE);
    else
        offer(walk, (found_script){.bytes = bytes ? bytes : "", .length = length});
    cut_path(walk, folder_length);
}

void wits_walk_run(script_walk *walk)
{
    const script_origin *origin = walk->origin;
    walk->out_of_memory = walk->past_limit = false;
    walk->scripts = walk->entries = 0;
    walk->path.memory = walk->memory;
    wits_text_clear(&walk->path);
    if (!extend_path(walk, origin->root))
        return;
    size_t length = walk->path.length;
    while (length > 1 && is_separator(origin->root[length - 1]) && origin->root[length - 2] != ':')
        length--;
    cut_path(walk, length);
    walk->root_length = length == 0 || is_separator(origin->root[length - 1]) ? length : length + 1;

    if (!origin->read)
        walk_disk(walk);
    else if (!origin->read(origin->user, origin->root, add_packed, walk))
        walk->fault(walk, origin->root, "the game's read_scripts could not read it");
}

bool wits_walk_folder_of(const script_origin *origin, text *folder)
{
    const char *root = origin->root;
    size_t length = strlen(root);
    disk_entry entry = {.is_file = wits_walk_has_extension(root, length)};
    if (!origin->read && wits_disk_inspect(folder->memory, root, &entry) == DISK_OUT_OF_MEMORY)
        return false;
    if (entry.is_file)
        length = (size_t)(last_part(root) - root);
    while (length > 1 && is_separator(root[length - 1]) && is_separator(root[length - 2]))
        length--;
    wits_text_add_bytes(folder, root, length);
    if (length > 0 && !is_separator(root[length - 1]))
        wits_text_add(folder, "/");
    return !folder->failed;
}

bool wits_walk_read(script_walk *walk, found_script *script)
{
    if (!script->on_disk)
        return true;
    disk_result result = wits_disk_read(walk->memory, script->path, MOST_SCRIPT_BYTES, &walk->content);
    report(walk, result);
    script->bytes = walk->content.items;
    script->length = walk->content.count;
    return result == DISK_OK;
}

void wits_walk_dispose(script_walk *walk)
{
    wits_text_dispose(&walk->path);
    array_free(walk->memory, &walk->content);
}
