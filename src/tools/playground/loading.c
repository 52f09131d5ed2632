/* Loading a scenario: scenario.lua and the modules that it requires run in a sandbox like the one for agents' scripts,
 * which stays open for the scenario's functions. */
#include "playground/functions.h"
#include "playground/stamps.h"
#include "script/sources/sheets.h"
#include "support/disk.h"
#include "support/embedded.h"

#include <stdlib.h>

enum {
    MOST_INSTRUCTIONS = 10000000,
    MOST_LUA_BYTES = 32 * 1024 * 1024,
    MOST_FILE_BYTES = 1024 * 1024,
    MOST_MODULES = 256,
    MOST_CALL_INSTRUCTIONS = 1000000,      /* of a function, in play */
    MOST_PRINTED_BYTES = 64 * 1024,        /* in one step */
    MOST_LOADING_BYTES = 256 * 1024 * 1024 /* while loading: Lua, the trees of its tables, and the rules */
};

#define MAIN_FILE "scenario.lua"

extern const embedded_file playground_files[]; /* common.lua alone */

typedef struct loading {
    defining definitions;
    const scenario_options *options;
    scenario *rules;
    char path[MAX_SCENARIO_PATH];
    int folder_length; /* of `path` */
    scenario_lua *lua;
    symbols names;
    uint32_t module_count;
    byte_array content;
    text errors;
} loading;

/* ---- The files ---- */

void scenario_file(const char *given, char *path)
{
    size_t length = strlen(given);
    size_t name = strlen(MAIN_FILE);
    bool is_file = length >= name && strcmp(given + length - name, MAIN_FILE) == 0 &&
                   (length == name || strchr("/\\", given[length - name - 1]));
    const char *ending = is_file ? "" : length && given[length - 1] == '/' ? MAIN_FILE : "/" MAIN_FILE;
    snprintf(path, MAX_SCENARIO_PATH, "%s%s", given, ending);
}

bool scenario_exists(const char *path)
{
    char joined[MAX_SCENARIO_PATH];
    scenario_file(path, joined);
    return wits_disk_inspect(NULL, joined, &(disk_entry){0}) == DISK_OK;
}

static disk_result read_bytes(loading *load, const char *path, size_t most, const char **bytes, size_t *length)
{
    const scenario_options *options = load->options;
    if (options->opened)
        stamps_add(options->opened, path);
    if (options->read) {
        *bytes = options->read(options->user, path, length);
        return !*bytes ? DISK_MISSING : *length > most ? DISK_TOO_LARGE : DISK_OK;
    }
    disk_result result = wits_disk_read(&load->lua->memory, path, most, &load->content);
    *bytes = load->content.items ? load->content.items : "";
    *length = load->content.count;
    return result;
}

/* Makes a file a module. Any fault but DISK_MISSING is added to the errors. */
static disk_result add_module(loading *load, const char *path, const char *module)
{
    const char *bytes;
    size_t length;
    disk_result result = read_bytes(load, path, MOST_FILE_BYTES, &bytes, &length);
    script_file file = {.path = path, .module = module, .stock = true};
    encoding_fault fault;
    if (result == DISK_OK && (!wits_encoding_decode(&load->definitions.in.scratch, bytes, length, &file, &fault) ||
                              !wits_sources_add(load->lua->sources, &file)))
        result = DISK_OUT_OF_MEMORY;
    if (result != DISK_OK) {
        if (result != DISK_MISSING)
            wits_text_add(&load->errors, "%s: %s\n", path,
                          result == DISK_TOO_LARGE ? "it is larger than 1 MiB" : disk_result_words(result));
        return result;
    }
    /* Only what is not text at all is refused: a scenario may have names in an older encoding. */
    if (fault.reason && strlen(file.text) != file.length) {
        wits_text_add(&load->errors, "%s:%u: %s\n", path, (unsigned)fault.line, fault.reason);
        return DISK_FAILED;
    }
    return DISK_OK;
}

static disk_result read_sheet(void *user, const char *path, const char **bytes, size_t *length)
{
    return read_bytes(user, path, MOST_SHEET_BYTES, bytes, length);
}

/* Reads a module when it is first required: "a.b" is a/b.lua or a/b/init.lua, in the scenario's folder. */
static void fetch_module(void *user, const char *module)
{
    static const char *const endings[] = {".lua", "/init.lua"};
    loading *load = user;
    lua_State *lua = wits_sandbox_running(load->lua->box);
    if (++load->module_count > MOST_MODULES)
        luaL_error(lua, "a scenario may require %d modules, and this is one more", (int)MOST_MODULES);
    disk_result result = DISK_MISSING;
    bool stays_in_folder = module[0] != '.' && !strpbrk(module, "\\:");
    for (size_t i = 0; stays_in_folder && result == DISK_MISSING && i < COUNT_OF(endings); i++) {
        lua_pushlstring(lua, load->path, (size_t)load->folder_length);
        luaL_gsub(lua, module, ".", "/");
        lua_pushstring(lua, endings[i]);
        lua_concat(lua, 3);
        result = add_module(load, lua_tostring(lua, -1), module);
    }
    if (result == DISK_MISSING) {
        spelling guess = {.typed = module};
        wits_spelling_offer(&guess, "game");
        wits_spelling_offer(&guess, COMMON_MODULE);
        luaL_error(lua,
                   "unknown module \"%s\"%s; a scenario can require \"game\", \"game.common\" and the .lua files in "
                   "its folder",
                   module, wits_spelling_hint(&guess).text);
    } else if (result != DISK_OK) {
        luaL_error(lua, "the module \"%s\" cannot be read", module);
    }
}

static bool add_text(loading *load, const char *path, const char *module, const char *source, bool is_library)
{
    return wits_sources_add(load->lua->sources,
                            &(script_file){path, module, source, strlen(source), is_library, false});
}

/* The sandbox runs only "game.main", which requires the rest in order. */
static wits_status gather_sources(loading *load)
{
    const amendment *changes = load->options->changes;
    const char *program =
        changes ? "require 'scenario'; require '" AMEND_MODULE "' (); require 'game.amendment'" : "require 'scenario'";
    load->lua->sources = wits_sources_create(&load->lua->memory);
    if (!load->lua->sources || !wits_sources_fetch_with(load->lua->sources, fetch_module, load, MOST_MODULES + 3) ||
        !add_text(load, "game/main.lua", "game.main", program, false) ||
        !add_text(load, "game/common.lua", COMMON_MODULE, playground_files->text, true) ||
        (changes && !add_text(load, changes->file, "game.amendment", changes->text, true)))
        return WITS_OUT_OF_MEMORY;
    sheet_set *sheets = wits_sources_sheets(load->lua->sources);
    sheets->read = read_sheet;
    sheets->read_user = load;
    if (!wits_sheets_set_folder(sheets, load->path, (size_t)load->folder_length))
        return WITS_OUT_OF_MEMORY;
    disk_result result = add_module(load, load->path, "scenario");
    if (result == DISK_MISSING)
        wits_text_add(&load->errors, "%s: no such file; a scenario is a folder that holds a " MAIN_FILE, load->path);
    return result == DISK_OK ? WITS_OK : WITS_FILE_ERROR;
}

/* ---- Running and reading them ---- */

/* The function runs no script, so it fails only for lack of memory. */
static wits_status protect(loading *load, lua_CFunction function)
{
    lua_pushcfunction(wits_sandbox_state(load->lua->box), function);
    return wits_sandbox_call(load->lua->box, 0, 0) ? WITS_OK : WITS_OUT_OF_MEMORY;
}

static void keep_print(void *owner, const char *message, size_t text_at)
{
    (void)text_at;
    text *printed = &((scenario_lua *)owner)->printed;
    if (printed->length < MOST_PRINTED_BYTES)
        wits_text_add(printed, "%s\n", message);
}

static wits_status run_files(loading *load)
{
    sandbox_settings settings = {.memory = MOST_LUA_BYTES,
                                 .instructions_per_call = MOST_INSTRUCTIONS,
                                 .instructions_per_file = MOST_INSTRUCTIONS,
                                 .owner = load->lua,
                                 .print = keep_print};
    load->lua->box = wits_sandbox_create(&load->lua->memory, &settings, load->lua->sources);
    wits_status status = load->lua->box ? protect(load, defining_open) : WITS_OUT_OF_MEMORY;
    if (status == WITS_OK)
        status = protect(load, lua_world_open);
    if (status == WITS_OK)
        status = wits_sandbox_run_files(load->lua->box, &load->errors);
    return status == WITS_OK ? protect(load, defining_gather) : status;
}

static bool find_beside(const loading *load, const char *name, char *found)
{
    int folder = name[0] == '/' || name[1] == ':' ? 0 : load->folder_length;
    return snprintf(found, MAX_SCENARIO_PATH, "%.*s%s", folder, load->path, name) < MAX_SCENARIO_PATH;
}

static wits_status load_rules(loading *load)
{
    scenario *rules = load->rules;
    wits_status status = gather_sources(load);
    load->definitions.in.sources = load->lua->sources;
    if (status == WITS_OK)
        status = run_files(load);
    if (status == WITS_OK)
        status = scenario_read(&load->definitions.in, rules);
    if (status != WITS_OK)
        return status;
    for (int i = 0; i < rules->things.count; i++)
        rules->has_platforms |= rules->things.items[i].height > 0;
    if (!rules->level.text)
        wits_text_add(&load->errors, "%s:1: there is no game.scenario { level = \"FILE\" }", load->path);
    else if (!find_beside(load, rules->level.text, rules->level_path) ||
             !find_beside(load, rules->scripts.text ? rules->scripts.text : "ai", rules->scripts_path))
        wits_text_add(&load->errors, "%s: a path in it is too long", load->path);
    else
        return WITS_OK;
    return WITS_SCRIPT_ERROR;
}

/* A table can name one long string any number of times, so the cap on Lua's memory does not bound its copy. */
static void *allocate_within_limit(void *user, void *block, size_t old_size, size_t new_size)
{
    if (new_size > 0)
        return ((heap *)user)->live_bytes - old_size + new_size <= MOST_LOADING_BYTES ? realloc(block, new_size) : NULL;
    free(block);
    return NULL;
}

scenario *scenario_load_with(const char *path, const scenario_options *options, wits_error *error)
{
    loading load = {.options = options, .rules = calloc(1, sizeof(scenario))};
    wits_error_set(error, WITS_OUT_OF_MEMORY, "out of memory");
    if (!load.rules || !(load.lua = load.rules->lua = calloc(1, sizeof *load.lua))) {
        free(load.rules);
        return NULL;
    }
    scenario_file(path, load.path);
    load.folder_length = (int)(strlen(load.path) - strlen(MAIN_FILE));
    heap *memory = &load.lua->memory;
    wits_heap_init(memory, allocate_within_limit, memory);
    memory->pooled = false; /* so that the rules' blocks come straight from malloc, and can outlive this heap */
    wits_symbols_init(&load.names, memory);
    load.rules->pool.memory = memory;
    load.definitions = (defining){.in = {.module = "game",
                                         .names = &load.names,
                                         .kept = &load.rules->pool,
                                         .scratch = {.memory = memory},
                                         .errors = &load.errors},
                                  .changes = options->changes};
    load.lua->definitions = &load.definitions;

    wits_status status = load_rules(&load);
    load.lua->definitions = NULL;
    load.rules->pool.memory = NULL;
    if (status == WITS_OUT_OF_MEMORY && load.errors.length == 0)
        wits_text_add(&load.errors, "%s: out of memory; loading a scenario may take 256 MiB", load.path);
    if (status != WITS_OK)
        wits_error_set(error, status, text_string(&load.errors));
    wits_arena_dispose(&load.definitions.in.scratch);
    wits_text_dispose(&load.definitions.in.message);
    wits_symbols_dispose(&load.names);
    array_free(memory, &load.content);
    wits_text_dispose(&load.errors);
    if (status != WITS_OK) {
        scenario_destroy(load.rules);
        return NULL;
    }
    wits_sources_fetch_with(load.lua->sources, NULL, NULL, 0);
    wits_sandbox_ration(load.lua->box, MOST_CALL_INSTRUCTIONS);
    return load.rules;
}

void scenario_destroy(scenario *rules)
{
    if (!rules)
        return;
    wits_sandbox_destroy(rules->lua->box);
    wits_sources_destroy(rules->lua->sources);
    wits_text_dispose(&rules->lua->printed);
    wits_arena_dispose(&rules->pool);
    free(rules->lua);
    free(rules);
}

scenario *scenario_load(const char *path, wits_error *error)
{
    return scenario_load_with(path, &(scenario_options){0}, error);
}
