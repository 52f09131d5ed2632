/* Running the files, and `require`.
 *
 * Each file has a budget and a random stream of its own, so that it does not matter which file asks for it first. */
#include "script/sandbox/budget.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/libraries.h"
#include "script/sources/stock.h"

enum {
    MOST_NESTED_FILES = 48 /* well inside Lua's limit on nested C calls */
};

typedef enum file_progress {
    FILE_NOT_RUN,
    FILE_RUNNING,
    FILE_DONE,
    FILE_FAILED
} file_progress;

typedef struct loading {
    text *errors;
    wits_status status;
    bool reported; /* the failure that is unwinding is only that of a required file, which has its own line */
    uint32_t depth;
    const script_file *running[MOST_NESTED_FILES];
} loading;

static file_progress progress_of(lua_State *lua, const script_file *file)
{
    push_private(lua, TABLE_PROGRESS);
    lua_rawgetp(lua, -1, file);
    file_progress progress = (file_progress)lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return progress;
}

static void set_progress(lua_State *lua, const script_file *file, file_progress progress)
{
    push_private(lua, TABLE_PROGRESS);
    lua_pushinteger(lua, progress);
    lua_rawsetp(lua, -2, file);
    lua_pop(lua, 1);
}

typedef struct dumping {
    text bytes;
    size_t most; /* a constant is written once for each function that uses it, so a small file can have a huge dump */
} dumping;

static int add_to_dump(lua_State *lua, const void *bytes, size_t size, void *user)
{
    (void)lua;
    dumping *dump = user;
    if (dump->bytes.length + size > dump->most)
        return 1;
    wits_text_add_bytes(&dump->bytes, bytes, size);
    return dump->bytes.failed;
}

/* As luaL_loadbuffer. The only bytecode that is ever loaded is what this has made of the same text. */
static int compile(lua_State *lua, const script_file *file)
{
    sandbox *box = sandbox_of(lua);
    const char *name = lua_pushfstring(lua, "@%s", file->path);
    const bytecode *kept = wits_sources_bytecode(box->sources, file);
    if (kept)
        return luaL_loadbufferx(lua, kept->bytes, kept->size, name, "b");
    int status = luaL_loadbufferx(lua, file->text, file->length, name, "t");
    dumping dump = {{.memory = box->memory}, 8 * file->length + 4096};
    if (status == LUA_OK && lua_dump(lua, add_to_dump, &dump, false) == 0)
        wits_sources_keep_bytecode(box->sources, file, dump.bytes.characters, dump.bytes.length);
    wits_text_dispose(&dump.bytes);
    return status;
}

/* Runs the innermost of the files that are loading. */
static int compile_and_run(lua_State *lua)
{
    sandbox *box = sandbox_of(lua);
    const script_file *file = box->loading->running[box->loading->depth - 1];
    set_progress(lua, file, FILE_RUNNING);
    call_state before = box->call;
    int status = compile(lua, file);
    /* The long strings that this makes are free, since there are more or fewer of them in bytecode. */
    box->call.instructions_left = before.instructions_left;
    box->call.work_left = before.work_left;
    if (status != LUA_OK) {
        box->call.noted = (script_position){file, 1};
        wits_budget_pass_on(lua, status);
        if (strstr(lua_tostring(lua, -1), "near '<\\")) /* Lua gives such a character as the number of its first byte */
            lua_pushfstring(lua, "%s (a curly quote or a no-break space?)", lua_tostring(lua, -1));
        wits_errors_set(box, lua_tostring(lua, -1), box->call.noted);
        return wits_budget_stop(lua);
    }
    lua_pushstring(lua, file->module);
    lua_call(lua, 1, 1);
    wits_library_check_metatables(lua);
    push_private(lua, TABLE_RESULTS);
    if (lua_isnil(lua, -2))
        lua_pushboolean(lua, true);
    else
        lua_pushvalue(lua, -2);
    lua_rawsetp(lua, -2, file);
    return 0;
}

static void report_failure(sandbox *box, loading *load)
{
    if (!load->reported)
        wits_text_add(load->errors, "%s\n", box->error);
    load->reported = false;
    if (load->status != WITS_OUT_OF_MEMORY)
        load->status = box->call.out_of_memory ? WITS_OUT_OF_MEMORY : WITS_SCRIPT_ERROR;
}

static void run_file(lua_State *lua, const script_file *file)
{
    sandbox *box = sandbox_of(lua);
    loading *load = box->loading;
    call_state outer_call = box->call;
    uint32_t nesting = box->nesting;
    random_stream *outer_random = box->random;
    random_stream random = random_start(box->settings.seed, hash_bytes(file->module, strlen(file->module)));
    box->random = &random;
    budget_start(box, lua, box->settings.instructions_per_file);
    box->call.noted = (script_position){file, 1};
    load->running[load->depth++] = file;

    lua_pushcfunction(lua, wits_errors_handle);
    lua_pushcfunction(lua, compile_and_run);
    int status = lua_pcall(lua, 0, 0, -2);
    if (status != LUA_OK) {
        wits_errors_finish(box, lua, status);
        wits_errors_add_callers(box);
        report_failure(box, load);
    }
    lua_pop(lua, 1);

    load->depth--;
    box->nesting = nesting;
    box->random = outer_random;
    budget_start(box, lua, 0);
    box->call = outer_call;
    set_progress(lua, file, status == LUA_OK ? FILE_DONE : FILE_FAILED);
}

static int run_project(lua_State *lua)
{
    const sandbox *box = sandbox_of(lua);
    for (uint32_t i = 0; i < wits_sources_count(box->sources) && box->loading->status != WITS_OUT_OF_MEMORY; i++)
        if (progress_of(lua, wits_sources_file(box->sources, i)) == FILE_NOT_RUN)
            run_file(lua, wits_sources_file(box->sources, i));
    return 0;
}

wits_status wits_sandbox_run_files(sandbox *box, text *errors)
{
    loading load = {.errors = errors};
    box->loading = &load;
    lua_pushcfunction(box->lua, run_project);
    if (!wits_sandbox_call(box, 0, 0))
        report_failure(box, &load);
    box->loading = NULL;
    return load.status;
}

bool wits_sandbox_has_run(const sandbox *box, const script_file *file)
{
    return progress_of(box->lua, file) != FILE_NOT_RUN;
}

void wits_sandbox_provide(lua_State *lua, const char *name)
{
    push_private(lua, TABLE_PROVIDED);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, name);
    lua_pop(lua, 1);
}

/* As in Lua, slashes serve for dots, and a folder's name for its init.lua. */
static const script_file *find_module(lua_State *lua, const char *name)
{
    const script_sources *sources = sandbox_of(lua)->sources;
    wits_budget_charge(lua, wits_sources_count(sources) / 4 + strlen(name));
    const char *dotted = luaL_gsub(lua, name, "/", ".");
    const script_file *file = wits_sources_find_module(sources, dotted);
    return file ? file : wits_sources_find_module(sources, lua_pushfstring(lua, "%s.init", dotted));
}

static int refuse_unknown(lua_State *lua, const char *name)
{
    const script_sources *sources = sandbox_of(lua)->sources;
    wits_budget_charge(lua, (uint64_t)wits_sources_count(sources) * 16);
    wits_sandbox_pay_for_hint(lua, name, wits_sources_count(sources) + 64);
    spelling guess = {.typed = name};
    const char *in_folder = NULL;
    for (const script_file *file = NULL; (file = wits_sources_next(sources, file));) {
        wits_spelling_offer(&guess, file->module);
        const char *dot = strrchr(file->module, '.');
        if (!in_folder && dot && strcmp(dot + 1, name) == 0)
            in_folder = file->module;
    }
    push_private(lua, TABLE_PROVIDED);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        wits_spelling_offer(&guess, lua_tostring(lua, -2));
    if (in_folder || guess.nearest)
        return luaL_error(lua, "unknown module \"%s\" (did you mean \"%s\"?)", name,
                          in_folder ? in_folder : guess.nearest);
    return luaL_error(lua, "unknown module \"%s\"; require finds only the scripts' own files and the stock cast", name);
}

static int refuse_circle(lua_State *lua, const script_file *file)
{
    const loading *load = sandbox_of(lua)->loading;
    uint32_t first = 0;
    while (first < load->depth && load->running[first] != file)
        first++;
    lua_pushliteral(lua, "");
    for (uint32_t i = first; i < load->depth; i++) {
        lua_pushfstring(lua, "\"%s\" requires ", load->running[i]->module);
        lua_concat(lua, 2);
    }
    return luaL_error(lua, "circular require: %s\"%s\"", lua_tostring(lua, -1), file->module);
}

static void run_required(lua_State *lua, const script_file *file)
{
    loading *load = sandbox_of(lua)->loading;
    if (!load) {
        luaL_error(lua, "\"%s\" has not been loaded, and a callback cannot load it; require it at the top of the file",
                   file->module);
        return;
    }
    if (progress_of(lua, file) == FILE_RUNNING)
        refuse_circle(lua, file);
    if (load->depth == MOST_NESTED_FILES)
        luaL_error(lua, "requires are nested more than %d deep, which is the limit", MOST_NESTED_FILES);
    if (progress_of(lua, file) == FILE_NOT_RUN)
        run_file(lua, file);
    if (progress_of(lua, file) == FILE_FAILED) {
        load->reported = true;
        wits_budget_stop(lua);
    }
}

/* Tables that both have are filled in too, down to `depth`. Lists are left as they are. */
static void add_missing_fields(lua_State *lua, int to, int from, int depth)
{
    luaL_checkstack(lua, 6, NULL);
    int key = lua_gettop(lua) + 1;
    for (lua_pushnil(lua); lua_next(lua, from); lua_settop(lua, key)) {
        lua_pushvalue(lua, key);
        int type = lua_rawget(lua, to);
        if (type == LUA_TTABLE && depth > 0 && lua_istable(lua, key + 1)) {
            add_missing_fields(lua, key + 2, key + 1, depth - 1);
        } else if (type == LUA_TNIL && lua_type(lua, key) == LUA_TSTRING) {
            lua_pushvalue(lua, key);
            lua_pushvalue(lua, key + 1);
            lua_rawset(lua, to);
        }
    }
}

/* A project's copy of a stock module, under the name that it had in an earlier release, lacks whatever the other stock
 * modules have come to need of it. So the stock module runs too. The copy's definitions replace its own, as any
 * script's do, and the copy's table gains the fields that it does not have. */
static void complete_copy(lua_State *lua, const script_file *copy, const char *name)
{
    const sandbox *box = sandbox_of(lua);
    if (copy->stock || !box->loading || strcmp(wits_stock_alias(name), copy->module) != 0 ||
        strcmp(name, copy->module) == 0)
        return;
    const script_file *stock = copy;
    while (stock && !(stock->stock && strcmp(stock->module, name) == 0))
        stock = wits_sources_next(box->sources, stock);
    if (!stock || progress_of(lua, stock) != FILE_NOT_RUN)
        return;
    run_required(lua, stock);
    push_private(lua, TABLE_RESULTS);
    int results = lua_gettop(lua);
    int own_type = lua_rawgetp(lua, results, copy);
    if (lua_rawgetp(lua, results, stock) != LUA_TTABLE)
        return;
    if (own_type == LUA_TBOOLEAN) /* it returned nothing */
        lua_rawsetp(lua, results, copy);
    else if (own_type == LUA_TTABLE)
        add_missing_fields(lua, results + 1, results + 2, 1);
}

static int script_require(lua_State *lua)
{
    const char *name = luaL_checkstring(lua, 1);
    lua_settop(lua, 1);
    wits_sandbox_pay(lua, 15 + lua_rawlen(lua, 1) / BYTES_PER_INSTRUCTION);
    push_private(lua, TABLE_PROVIDED);
    if (lua_getfield(lua, -1, name) != LUA_TNIL)
        return 1;
    const script_file *file = find_module(lua, name);
    if (!file)
        return refuse_unknown(lua, name);
    if (progress_of(lua, file) != FILE_DONE)
        run_required(lua, file);
    complete_copy(lua, file, name);
    lua_settop(lua, 1);
    push_private(lua, TABLE_RESULTS);
    lua_rawgetp(lua, -1, file);
    return 1;
}

void wits_library_open_modules(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"require", script_require}, {NULL, NULL}};
    wits_library_add(lua, -1, functions);
    wits_library_count_frame(lua, "require", FRAME_SMALL);
}
