/* Loading a scenario: scenario.lua runs in a small Lua state of its own, which is closed once its tables are read. */
#include "playground/defining.h"
#include "playground/stamps.h"
#include "support/disk.h"
#include "support/hash.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_INSTRUCTIONS = 10000000,
    MOST_LUA_BYTES = 32 * 1024 * 1024,
    MOST_FILE_BYTES = 1024 * 1024
};

/* What could run unbudgeted, or differ between runs, is taken away; pairs goes in order of keys. */
static const char prelude[] =
    "local next, sort, type = next, table.sort, type\n"
    "local function keep(library, names)\n"
    "  local wanted = {}\n"
    "  for i = 1, #names do wanted[names[i]] = true end\n"
    "  for name in next, library do if not wanted[name] then library[name] = nil end end\n"
    "end\n"
    "function pairs(t)\n"
    "  local keys, i = {}, 0\n"
    "  for key in next, t do keys[#keys + 1] = key end\n"
    "  sort(keys, function(a, b) if type(a) == type(b) then return a < b end return type(a) < type(b) end)\n"
    "  return function() i = i + 1; return keys[i], t[keys[i]] end\n"
    "end\n"
    "keep(string, { 'byte', 'char', 'format', 'len', 'lower', 'sub', 'upper' })\n"
    "keep(table, { 'concat', 'insert', 'remove', 'unpack' })\n"
    "keep(math, { 'abs', 'ceil', 'floor', 'huge', 'max', 'min', 'sqrt' })\n"
    "keep(_G, { 'assert', 'error', 'ipairs', 'math', 'pairs', 'select', 'string', 'table', 'tonumber', 'tostring',\n"
    "           'type' })\n";

/* ---- Reading the definitions ---- */

/* The first pass gives every rule its name, so that the second can resolve references in any order. */
static void read_rules(lua_State *lua, loading *load, rule_kind kind, bool names_only)
{
    scenario_reader *reader = &load->reader;
    const rule_schema *schema = &rule_schemas[kind];
    defining_push_list(lua, (int)kind);
    if (names_only) {
        any_list made = {.count = (int)lua_rawlen(lua, -1)};
        if (made.count > schema->most)
            luaL_error(lua, "%s: a scenario has at most %d of game.%s", load->path, schema->most, schema->name);
        made.items = reader_allocate(reader, (size_t)made.count * schema->size);
        memcpy((char *)reader->rules + schema->list_offset, &made, sizeof made);
    }
    any_list list = rules_of_kind(reader->rules, kind);
    for (int i = 0; i < list.count; i++) {
        mention *rule = rule_name_at(list, kind, i);
        lua_rawgeti(lua, -1, i + 1);
        source_spot spot = defining_open(lua, load);
        if (names_only) {
            lua_rawgeti(lua, -2, SLOT_NAME);
            *rule = reader_mention(reader, spot, lua_tostring(lua, -1));
            lua_pop(lua, 1);
        } else {
            snprintf(reader->subject, sizeof reader->subject, "%s \"%s\"", schema->name, rule->text);
            reader_read(reader, spot, schema->fields, rule);
        }
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
}

static void find_beside(lua_State *lua, const loading *load, const char *name, char *found)
{
    int folder = (int)(strlen(load->path) - strlen("scenario.lua"));
    bool absolute = name[0] == '/' || name[1] == ':';
    if (snprintf(found, MAX_SCENARIO_PATH, "%.*s%s", absolute ? 0 : folder, load->path, name) >= MAX_SCENARIO_PATH)
        luaL_error(lua, "%s: a path in it is too long", load->path);
}

static void read_settings(lua_State *lua, loading *load)
{
    scenario *rules = load->reader.rules;
    defining_push_list(lua, SETTINGS);
    if (lua_rawgeti(lua, -1, 1) == LUA_TNIL)
        luaL_error(lua, "%s:1: there is no game.scenario { level = \"FILE\" }", load->path);
    snprintf(load->reader.subject, sizeof load->reader.subject, "scenario");
    reader_read(&load->reader, defining_open(lua, load), scenario_fields, rules);
    find_beside(lua, load, rules->level.text, rules->level_path);
    find_beside(lua, load, rules->scripts.text ? rules->scripts.text : "ai", rules->scripts_path);
}

/* ---- The Lua state ---- */

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    loading *load = user;
    size_t total = load->lua_bytes - (block ? old_size : 0) + new_size;
    void *moved = NULL;
    if (new_size == 0)
        free(block);
    else if (total > MOST_LUA_BYTES || (moved = realloc(block, new_size)) == NULL)
        return NULL;
    load->lua_bytes = total;
    return moved;
}

static void stop_at_budget(lua_State *lua, lua_Debug *where)
{
    lua_getinfo(lua, "Sl", where);
    lua_pushfstring(lua, "%s:%d: the scenario ran for more than %d instructions", where->short_src, where->currentline,
                    MOST_INSTRUCTIONS);
    lua_error(lua);
}

static int run_and_read(lua_State *lua)
{
    loading *load = loading_of(lua);
    luaL_requiref(lua, LUA_GNAME, luaopen_base, 1);
    luaL_requiref(lua, LUA_STRLIBNAME, luaopen_string, 1);
    luaL_requiref(lua, LUA_TABLIBNAME, luaopen_table, 1);
    luaL_requiref(lua, LUA_MATHLIBNAME, luaopen_math, 1);
    defining_run(lua, prelude, strlen(prelude), "prelude");
    lua_register(lua, "require", defining_require);
    lua_sethook(lua, stop_at_budget, LUA_MASKCOUNT, MOST_INSTRUCTIONS);
    defining_run(lua, load->text, load->length, "scenario.lua");
    load->reader.rules->source_hash = hash_bytes(load->text, load->length);
    if (load->changes)
        defining_amend(lua, load);
    for (int pass = 0; pass < 2; pass++)
        for (int kind = 0; kind < RULE_KIND_COUNT; kind++)
            read_rules(lua, load, (rule_kind)kind, pass == 0);
    read_settings(lua, load);
    return 0;
}

/* Lua cuts a long file name short, so it knows the file as scenario.lua and the whole path is put back here. */
static void describe_failure(const loading *load, const char *message, wits_error *error)
{
    size_t short_name = strlen("scenario.lua");
    int room = (int)sizeof error->message / 2 - 32;
    if (!message)
        message = "an error was raised with something other than a message";
    const char *hint = strstr(message, "near '<\\") ? " (a curly quote or a no-break space?)" : "";
    if (strncmp(message, "scenario.lua:", short_name + 1) == 0)
        snprintf(error->message, sizeof error->message, "%.*s%.*s%s", room, load->path, room, message + short_name,
                 hint);
    else if (strstr(message, ".lua:"))
        snprintf(error->message, sizeof error->message, "%s", message);
    else
        snprintf(error->message, sizeof error->message, "%.*s: %.*s", room, load->path, room, message);
    error->status = WITS_SCRIPT_ERROR;
}

/* ---- The file ---- */

static const char no_such_file[] = "no such file; a scenario is a folder that holds a scenario.lua";

void scenario_file(const char *given, char *path)
{
    size_t length = strlen(given);
    size_t name = strlen("scenario.lua");
    bool is_file = length >= name && strcmp(given + length - name, "scenario.lua") == 0 &&
                   (length == name || strchr("/\\", given[length - name - 1]));
    const char *ending = is_file ? "" : length && given[length - 1] == '/' ? "scenario.lua" : "/scenario.lua";
    snprintf(path, MAX_SCENARIO_PATH, "%s%s", given, ending);
}

bool scenario_exists(const char *path)
{
    char joined[MAX_SCENARIO_PATH];
    scenario_file(path, joined);
    return wits_disk_inspect(NULL, joined, &(disk_entry){0}) == DISK_OK;
}

/* Each of these two returns what is wrong, or NULL. */
static const char *read_bytes(loading *load, const scenario_options *options)
{
    byte_array owned = {0};
    disk_result result = options->read ? DISK_OK : wits_disk_read(NULL, load->path, MOST_FILE_BYTES, &owned);
    load->length = owned.count;
    const void *bytes = options->read ? options->read(options->user, load->path, &load->length) : owned.items;
    if (result == DISK_OK)
        result = !bytes ? DISK_MISSING : load->length > MOST_FILE_BYTES ? DISK_TOO_LARGE : DISK_OK;
    if (result == DISK_OK)
        memcpy(load->text, bytes, load->length);
    array_free(NULL, &owned);
    if (result == DISK_MISSING)
        return no_such_file;
    return result == DISK_OK ? NULL : result == DISK_TOO_LARGE ? "it is larger than 1 MiB" : disk_result_words(result);
}

/* A byte order mark becomes spaces, and a first line of "#!" a comment. */
static const char *read_file(loading *load, const scenario_options *options)
{
    const char *fault = read_bytes(load, options);
    if (fault)
        return fault;
    if (strlen(load->text) != load->length)
        return "it is UTF-16, or not text; save it as UTF-8";
    size_t start = strncmp(load->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    memset(load->text, ' ', start);
    if (strncmp(load->text + start, "#!", 2) == 0)
        memset(load->text + start, '-', 2);
    return NULL;
}

static bool load_rules(loading *load, const scenario_options *options, wits_error *error)
{
    const char *fault = read_file(load, options);
    lua_State *lua = fault ? NULL : lua_newstate(allocate, load);
    if (!lua) {
        snprintf(error->message, sizeof error->message, "%.1500s: %s", load->path, fault ? fault : "out of memory");
        error->status = fault ? WITS_FILE_ERROR : WITS_OUT_OF_MEMORY;
        return false;
    }
    load->reader.lua = lua;
    lua_pushcfunction(lua, run_and_read);
    bool loaded = lua_pcall(lua, 0, 0, 0) == LUA_OK;
    if (!loaded)
        describe_failure(load, lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : NULL, error);
    lua_close(lua);
    return loaded;
}

scenario *scenario_load(const char *path, wits_error *error)
{
    return scenario_load_with(path, &(scenario_options){0}, error);
}

scenario *scenario_load_with(const char *path, const scenario_options *options, wits_error *error)
{
    loading load = {.reader.rules = calloc(1, sizeof(scenario)),
                    .text = calloc(1, MOST_FILE_BYTES + 2),
                    .changes = options->changes};
    scenario_file(path, load.path);
    *error = (wits_error){WITS_OUT_OF_MEMORY, "out of memory"};
    bool loaded = load.reader.rules && load.text && load_rules(&load, options, error);
    free(load.text);
    if (loaded)
        return load.reader.rules;
    scenario_destroy(load.reader.rules);
    return NULL;
}
