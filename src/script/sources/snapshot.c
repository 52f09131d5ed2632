/* The text of the scripts: one snapshot of every file, read from disk or handed over by the game. */
#include "script/sources/sources.h"

#include "script/sources/sheets.h"
#include "script/sources/stock.h"
#include "script/sources/walk.h"
#include "support/map.h"

enum {
    MOST_BYTES_IN_ALL = 64 * 1024 * 1024
};

struct script_sources {
    arena pool;
    ARRAY(script_file) files;
    ARRAY(script_file) stock; /* a recording's own, which come before the library's */
    sheet_set *sheets;
    map compiled; /* from a file to its bytecode, which is in `pool` */
    fetch_module_fn fetch;
    void *fetch_user;
};

typedef struct reading {
    script_sources *sources;
    const script_sources *previous;
    text *errors;
    size_t bytes;
    wits_status status;
} reading;

/* The index of the first file whose path does not sort before `path`. */
static uint32_t position_of(const script_sources *sources, const char *path)
{
    uint32_t low = 0;
    for (uint32_t high = sources->files.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(sources->files.items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const script_file *find_project_path(const script_sources *sources, const char *path)
{
    uint32_t at = position_of(sources, path);
    return at < sources->files.count && strcmp(sources->files.items[at].path, path) == 0 ? &sources->files.items[at]
                                                                                         : NULL;
}

static bool insert_file(script_sources *sources, script_file file)
{
    uint32_t at = position_of(sources, file.path);
    if (!array_reserve(sources->pool.memory, &sources->files, (size_t)sources->files.count + 1))
        return false;
    script_file *place = sources->files.items + at;
    memmove(place + 1, place, (sources->files.count++ - at) * sizeof *place);
    *place = file;
    return true;
}

static const char *module_name(arena *pool, const char *name)
{
    size_t length = strlen(name);
    char *module = wits_arena_copy_text(pool, name, wits_walk_has_extension(name, length) ? length - 4 : length);
    for (char *slash = module; slash && (slash = strchr(slash, '/'));)
        *slash = '.';
    return module;
}

static bool is_blank(const script_file *file)
{
    for (size_t i = 0; i < file->length; i++)
        if ((unsigned char)file->text[i] > ' ')
            return false;
    return true;
}

/* An empty file is valid Lua, so without this a save caught halfway would take away all that the file defines. */
static bool was_emptied(const script_sources *previous, const script_file *file)
{
    const script_file *before = previous ? find_project_path(previous, file->path) : NULL;
    return before && is_blank(file) && !is_blank(before);
}

static void note_fault(script_walk *walk, const char *path, const char *reason)
{
    reading *progress = walk->context;
    wits_text_add(progress->errors, "%s: %s\n", path, reason);
    progress->status = WITS_FILE_ERROR;
}

static bool may_add(script_walk *walk, const found_script *script)
{
    reading *progress = walk->context;
    if (find_project_path(progress->sources, script->path)) {
        note_fault(walk, script->path, "the game's read_scripts added this script twice");
        return false;
    }
    progress->bytes += script->length;
    if (progress->bytes > MOST_BYTES_IN_ALL) {
        note_fault(walk, walk->origin->root, "holds more than 64 MiB of scripts, which is the limit");
        walk->past_limit = true;
    }
    return !walk->past_limit;
}

static void add_script(script_walk *walk, found_script *script)
{
    if (!wits_walk_read(walk, script) || !may_add(walk, script))
        return;
    reading *progress = walk->context;
    arena *pool = &progress->sources->pool;
    script_file file = {.path = wits_arena_copy_text(pool, script->path, strlen(script->path))};
    file.module = module_name(pool, script->name);
    encoding_fault fault;
    if (!file.path || !file.module || !wits_encoding_decode(pool, script->bytes, script->length, &file, &fault) ||
        !insert_file(progress->sources, file)) {
        walk->out_of_memory = true;
        return;
    }
    if (was_emptied(progress->previous, &file))
        fault = (encoding_fault){"this file is now empty, as if caught mid-save; if that is meant, delete it", 1};
    if (!fault.reason)
        return;
    wits_text_add(progress->errors, "%s:%u: %s\n", file.path, (unsigned)fault.line, fault.reason);
    if (progress->status == WITS_OK)
        progress->status = WITS_SCRIPT_ERROR;
}

static void add_sheet(script_walk *walk, found_script *found)
{
    const reading *progress = walk->context;
    walk->out_of_memory |= !wits_sheets_add_bytes(progress->sources->sheets, found->name, found->bytes, found->length);
}

/* Sheets are in the root, or beside it if it is one script. */
static bool find_sheets(sheet_set *sheets, const script_origin *origin)
{
    text folder = {.memory = sheets->pool.memory};
    bool is_found =
        wits_walk_folder_of(origin, &folder) && wits_sheets_set_folder(sheets, text_string(&folder), folder.length);
    wits_text_dispose(&folder);
    sheets->is_on_disk = !origin->read;
    return is_found;
}

static wits_status read_all(heap *memory, const script_origin *origin, reading *progress)
{
    script_walk walk = {.memory = memory,
                        .origin = origin,
                        .found = add_script,
                        .found_sheet = add_sheet,
                        .fault = note_fault,
                        .context = progress};
    wits_walk_run(&walk);
    if (!walk.out_of_memory && progress->status == WITS_OK && progress->sources->files.count == 0)
        note_fault(&walk, origin->root, "holds no .lua files");
    wits_walk_dispose(&walk);
    if (walk.out_of_memory)
        return WITS_OUT_OF_MEMORY;
    return walk.past_limit ? WITS_LIMIT : progress->status;
}

script_sources *wits_sources_create(heap *memory)
{
    script_sources *sources = wits_heap_zalloc(memory, sizeof *sources);
    if (!sources)
        return NULL;
    sources->pool.memory = memory;
    if (!(sources->sheets = wits_heap_zalloc(memory, sizeof *sources->sheets))) {
        wits_heap_free(memory, sources, sizeof *sources);
        return NULL;
    }
    sources->sheets->pool.memory = memory;
    return sources;
}

bool wits_sources_add(script_sources *sources, const script_file *file)
{
    if (file->sheet)
        return wits_sheets_add(sources->sheets, file);
    arena *pool = &sources->pool;
    script_file copy = *file;
    copy.path = wits_arena_copy_text(pool, file->path, strlen(file->path));
    copy.module = wits_arena_copy_text(pool, file->module, strlen(file->module));
    copy.text = wits_arena_copy_text(pool, file->text, file->length);
    return copy.path && copy.module && copy.text &&
           (file->stock ? array_push(pool->memory, &sources->stock, copy) : insert_file(sources, copy));
}

bool wits_sources_fetch_with(script_sources *sources, fetch_module_fn fetch, void *user, uint32_t most)
{
    sources->fetch = fetch;
    sources->fetch_user = user;
    return array_reserve(sources->pool.memory, &sources->stock,
                         most); /* the sandbox points to files, so none may move */
}

const bytecode *wits_sources_bytecode(const script_sources *sources, const script_file *file)
{
    uintptr_t address = (uintptr_t)wits_map_get(&sources->compiled, (uintptr_t)file);
    return (const bytecode *)address; /* NOLINT(performance-no-int-to-ptr) */
}

void wits_sources_keep_bytecode(const script_sources *sources, const script_file *file, const char *bytes, size_t size)
{
    script_sources *cache = (script_sources *)sources;
    bytecode *kept = wits_arena_alloc(&cache->pool, 1, sizeof *kept + size);
    if (!kept)
        return;
    kept->size = size;
    memcpy(kept->bytes, bytes, size);
    (void)wits_map_put(cache->pool.memory, &cache->compiled, (uintptr_t)file, (uintptr_t)kept);
}

static void take_over_bytecode(const script_sources *sources, const script_sources *previous)
{
    for (const script_file *old = NULL; (old = wits_sources_next(previous, old));) {
        const bytecode *code = wits_sources_bytecode(previous, old);
        const script_file *file = code ? wits_sources_find_path(sources, old->path) : NULL;
        if (file && file->length == old->length && memcmp(file->text, old->text, old->length) == 0)
            wits_sources_keep_bytecode(sources, file, code->bytes, code->size);
    }
}

wits_status wits_sources_read(heap *memory, const script_origin *origin, const script_sources *previous,
                              script_sources **sources, text *errors)
{
    *sources = wits_sources_create(memory);
    wits_status status = WITS_OUT_OF_MEMORY;
    if (*sources && find_sheets((*sources)->sheets, origin))
        status = read_all(memory, origin, &(reading){.sources = *sources, .previous = previous, .errors = errors});
    if (status == WITS_OK && previous)
        take_over_bytecode(*sources, previous);
    if (status == WITS_OUT_OF_MEMORY)
        wits_text_add(errors, "%s: out of memory while reading the scripts\n", origin->root);
    if (status != WITS_OK) {
        wits_sources_destroy(*sources);
        *sources = NULL;
    }
    return status;
}

void wits_sources_destroy(script_sources *sources)
{
    if (!sources)
        return;
    heap *memory = sources->pool.memory;
    array_free(memory, &sources->files);
    array_free(memory, &sources->stock);
    wits_map_dispose(memory, &sources->compiled);
    wits_arena_dispose(&sources->sheets->pool);
    wits_heap_free(memory, sources->sheets, sizeof *sources->sheets);
    wits_arena_dispose(&sources->pool);
    wits_heap_free(memory, sources, sizeof *sources);
}

sheet_set *wits_sources_sheets(const script_sources *sources)
{
    return sources->sheets;
}

uint32_t wits_sources_count(const script_sources *sources)
{
    return sources->files.count;
}

const script_file *wits_sources_file(const script_sources *sources, uint32_t index)
{
    return &sources->files.items[index];
}

const script_file *wits_sources_next(const script_sources *sources, const script_file *file)
{
    if (!file)
        return sources->files.items;
    bool ends_project = file == &sources->files.items[sources->files.count - 1];
    if (ends_project && sources->stock.count > 0)
        return sources->stock.items;
    bool ends_own = sources->stock.count > 0 && file == &sources->stock.items[sources->stock.count - 1];
    if (sources->fetch && (ends_project || ends_own))
        return NULL;
    const script_file *next = ends_project || ends_own ? wits_stock_files : file + 1;
    return next->path ? next : NULL;
}

const script_file *wits_sources_find_path(const script_sources *sources, const char *path)
{
    const script_file *file = find_project_path(sources, path);
    if (file)
        return file;
    file = wits_sources_next(sources, &sources->files.items[sources->files.count - 1]);
    while (file && strcmp(file->path, path) != 0)
        file = wits_sources_next(sources, file);
    if (file)
        return file;
    do
        file = wits_sheets_next(sources->sheets, file);
    while (file && strcmp(file->path, path) != 0);
    return file;
}

static const script_file *find_present_module(const script_sources *sources, const char *module)
{
    /* The first file with either name wins. So a project's or a recording's copy under the old name also answers to
     * the new one, and the module never runs twice. */
    const char *alias = wits_stock_alias(module);
    const script_file *file = wits_sources_next(sources, NULL);
    while (file && strcmp(file->module, module) != 0 && strcmp(file->module, alias) != 0)
        file = wits_sources_next(sources, file);
    return file;
}

const script_file *wits_sources_find_module(const script_sources *sources, const char *module)
{
    const script_file *file = find_present_module(sources, module);
    if (file || !sources->fetch)
        return file;
    sources->fetch(sources->fetch_user, module);
    return find_present_module(sources, module);
}
