/* The files that a map names: its tilesets, its templates and theirs. Each is read once. */
#include "level/tiled.h"
#include "support/disk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In the order of level_file_role. Each is also the tag of such a file's root. */
static const char *const role_names[] = {"map", "tileset", "template"};

const tree_node *tiled_parse(tiled_map *map, const char *file, const char *text, level_file_role role)
{
    const tree_node *root = NULL;
    char first = text[strspn(text, " \t\r\n")];
    if (first == '<' || first == '{') {
        root = first == '<' ? tree_from_xml(&map->store, file, text) : tree_from_json(&map->store, file, text);
        if (!root || tree_is(root, role_names[role]))
            return root;
    }
    const tree_node top = {.file = file, .line = root ? root->line : 1};
    const char *what = root ? (first == '<' ? "XML" : "JSON") : first ? "neither XML nor JSON" : "empty";
    for (size_t i = 0; i < sizeof role_names / sizeof *role_names; i++) {
        if (tree_is(root, role_names[i])) {
            tree_fail(&map->store, WITS_INVALID, &top, "the file is a Tiled %s, not a %s", role_names[i],
                      role_names[role]);
            return NULL;
        }
    }
    tree_fail(&map->store, WITS_INVALID, &top, "the file is %s, %s not a Tiled %s", what, root ? "but" : "so it is",
              role_names[role]);
    return NULL;
}

static bool is_separator(char symbol)
{
    return symbol == '/' || symbol == '\\';
}

/* Takes out "." and "name/..", as Tiled does, so that one file has one path. */
static void tidy_path(char *path)
{
    char *start = path + strspn(path, "/");
    char *end = start;
    int names = 0;
    for (const char *next = start; *next;) {
        size_t length = strcspn(next, "/");
        size_t step = length + (next[length] == '/');
        bool is_up = length == 2 && strncmp(next, "..", 2) == 0;
        if (is_up && names > 0) {
            for (names--, end--; end > start && end[-1] != '/';)
                end--;
        } else if (length > 1 || (length == 1 && *next != '.')) {
            end = (char *)memmove(end, next, step) + step;
            names += !is_up;
        }
        next += step;
    }
    *end = '\0';
}

static bool join_path(const char *beside, const char *source, char path[TILED_MAX_PATH])
{
    size_t folder = strlen(beside);
    if (is_separator(source[0]) || (source[0] && source[1] == ':' && is_separator(source[2])))
        folder = 0;
    while (folder > 0 && !is_separator(beside[folder - 1]))
        folder--;
    if (snprintf(path, TILED_MAX_PATH, "%.*s%s", (int)folder, beside, source) >= TILED_MAX_PATH)
        return false;
    for (char *each = path; (each = strchr(each, '\\'));)
        *each = '/';
    tidy_path(path);
    return true;
}

/* The text of a file, for the caller to free. */
static char *read_text(tiled_map *map, const tree_node *from, const char *path, level_file_role role)
{
    const level_options *options = &map->store.reader->options;
    const level_reader file = {.name = path, .error = map->store.reader->error};
    if (options->opening)
        options->opening(options->user, path);
    byte_array owned = {0};
    disk_result result = options->read ? DISK_OK : wits_disk_read(NULL, path, LEVEL_MAX_BYTES, &owned);
    size_t length = owned.count;
    const void *bytes = options->read ? options->read(options->user, path, &length) : owned.items;
    if (result == DISK_OK && !bytes)
        result = DISK_MISSING;
    char *text = NULL;
    if (result != DISK_OK && result != DISK_TOO_LARGE)
        tree_fail(&map->store, WITS_FILE_ERROR, from, "cannot open the %s \"%s\": %s", role_names[role], path,
                  disk_result_words(result));
    else if (result == DISK_TOO_LARGE || length > LEVEL_MAX_BYTES || (map->file_bytes += length) > LEVEL_MAX_BYTES)
        tree_fail(&map->store, WITS_LIMIT, from, "a level's files may come to %d MiB, and \"%s\" takes them past that",
                  LEVEL_MAX_BYTES / (1024 * 1024), path);
    else
        text = level_decode(&file, bytes, length);
    array_free(NULL, &owned);
    return text;
}

typedef const void *content_reader(tiled_map *map, const tree_node *root);

static const void *content_of(tiled_map *map, const tree_node *from, const char *source, level_file_role role,
                              content_reader *read_content)
{
    level *loaded = map->loaded;
    char path[TILED_MAX_PATH];
    if (!join_path(from->file, source, path)) {
        tree_fail(&map->store, WITS_LIMIT, from, "the path of a %s must be under %d bytes", role_names[role],
                  TILED_MAX_PATH);
        return NULL;
    }
    size_t index = 0;
    while (index < loaded->file_count && strcmp(loaded->files[index].path, path) != 0)
        index++;
    if (index < loaded->file_count) {
        if (!map->contents[index])
            tree_fail(&map->store, WITS_INVALID, from, "the %s \"%s\" makes a cycle: it is what led to this file",
                      role_names[role], path);
        else if (loaded->files[index].role != role)
            tree_fail(&map->store, WITS_INVALID, from, "\"%s\" is a Tiled %s, not a %s", path,
                      role_names[loaded->files[index].role], role_names[role]);
        else
            return map->contents[index];
        return NULL;
    }
    if (index == TILED_MAX_FILES) {
        tree_fail(&map->store, WITS_LIMIT, from, "a level may be made of %d files", TILED_MAX_FILES);
        return NULL;
    }
    char *text = level_add_file(map->store.reader, path, role) ? read_text(map, from, path, role) : NULL;
    const tree_node *root = text ? tiled_parse(map, loaded->files[index].path, text, role) : NULL;
    free(text);
    map->contents[index] = root ? read_content(map, root) : NULL;
    return map->contents[index];
}

static bool check_not_chained(const tiled_map *map, const tree_node *node, const char *attribute, const char *what)
{
    const char *other = tree_text(node, attribute, "");
    return !*other ||
           tree_fail(&map->store, WITS_INVALID, node,
                     "the %s names another, \"%.200s\", but Tiled has no chains or cycles of them", what, other);
}

static const void *read_tileset_file(tiled_map *map, const tree_node *root)
{
    return check_not_chained(map, root, "source", "tileset") ? tiled_read_tileset(map, root) : NULL;
}

static const tiled_tileset *read_tileset(tiled_map *map, const tree_node *node)
{
    const char *source = tree_text(node, "source", "");
    return *source ? content_of(map, node, source, LEVEL_TILESET_FILE, read_tileset_file)
                   : tiled_read_tileset(map, node);
}

static int compare_ranges(const void *first, const void *second)
{
    const tiled_range *a = first;
    const tiled_range *b = second;
    if (a->first_gid != b->first_gid)
        return a->first_gid > b->first_gid ? 1 : -1;
    return (a->order > b->order) - (a->order < b->order);
}

bool tiled_read_numbering(tiled_map *map, const tree_node *owner, tiled_numbering *numbering)
{
    size_t count = 0;
    for (const tree_node *each = owner->first; each; each = each->next)
        count += tree_is(each, "tileset");
    *numbering = (tiled_numbering){tree_allocate(&map->store, count * sizeof *numbering->ranges), 0};
    if (!numbering->ranges)
        return false;
    for (const tree_node *each = owner->first; each; each = each->next) {
        if (!tree_is(each, "tileset"))
            continue;
        int64_t first = 1;
        const tiled_tileset *tileset = read_tileset(map, each);
        if (!tileset || !tree_integer(&map->store, each, "firstgid", 1, ~TILED_FLIP_BITS, &first))
            return false;
        numbering->ranges[numbering->count] = (tiled_range){(uint32_t)first, numbering->count, tileset};
        numbering->count++;
    }
    qsort(numbering->ranges, count, sizeof *numbering->ranges, compare_ranges);
    return true;
}

const tree_node *tiled_shape_of(const tree_node *object)
{
    const tree_node *child = object->first;
    while (child && !tree_is(child, "point") && !tree_is(child, "ellipse") && !tree_is(child, "polygon") &&
           !tree_is(child, "polyline") && !tree_is(child, "text") && !tree_is(child, "capsule"))
        child = child->next;
    return child;
}

static const void *read_template(tiled_map *map, const tree_node *root)
{
    const tree_node *object = tree_child(root, "object");
    if (!object) {
        tree_fail(&map->store, WITS_INVALID, root, "the template holds no object");
        return NULL;
    }
    if (!check_not_chained(map, object, "template", "template"))
        return NULL;
    tiled_template *read = tree_allocate(&map->store, sizeof *read);
    if (!read)
        return NULL;
    *read = (tiled_template){.object = object, .shape = tiled_shape_of(object)};
    return tiled_read_numbering(map, root, &read->numbering) && tiled_read_properties(map, object, &read->properties)
               ? read
               : NULL;
}

const tiled_template *tiled_template_of(tiled_map *map, const tree_node *object)
{
    static const tiled_template none = {0};
    const char *source = tree_text(object, "template", "");
    return *source ? content_of(map, object, source, LEVEL_TEMPLATE_FILE, read_template) : &none;
}
