/* A sandbox over scripts that are held in memory. */
#include "script/sandbox_fixture.h"

#include <stdio.h>
#include <stdlib.h>

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)old_size;
    sandbox_fixture *fixture = user;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    fixture->allocations++;
    bool fails = fixture->failing_allocation && fixture->allocations >= fixture->failing_allocation;
    return fails ? NULL : realloc(block, new_size);
}

static bool read_files(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    (void)root;
    for (const char *const *file = user; *file; file += 2)
        add(scripts, file[0], file[1], strlen(file[1]));
    return true;
}

static void hear_print(void *owner, const char *message, size_t text_at)
{
    (void)text_at;
    wits_text_add(&((sandbox_fixture *)owner)->printed, "%s\n", message);
}

static int token_rank(lua_State *lua)
{
    lua_pushinteger(lua, *(lua_Integer *)lua_touserdata(lua, 1));
    return 1;
}

/* A token looks like the list {"only"}. */
static int token_next(lua_State *lua)
{
    if (!lua_isnoneornil(lua, 2))
        return 0;
    lua_pushinteger(lua, 1);
    lua_pushliteral(lua, "only");
    return 2;
}

static int make_token(lua_State *lua)
{
    static const luaL_Reg events[] = {{"__rank", token_rank}, {"__next", token_next}, {NULL, NULL}};
    lua_Integer rank = luaL_checkinteger(lua, 1);
    *(lua_Integer *)lua_newuserdatauv(lua, sizeof rank, (int)luaL_optinteger(lua, 2, 0)) = rank;
    if (luaL_newmetatable(lua, "token")) {
        luaL_setfuncs(lua, events, 0);
        lua_pushliteral(lua, "token");
        lua_setfield(lua, -2, "__type");
    }
    lua_setmetatable(lua, -2);
    return 1;
}

static int call_nested(lua_State *lua)
{
    const sandbox_fixture *fixture = wits_sandbox_owner(lua);
    lua_xmove(lua, wits_sandbox_state(fixture->box), 1);
    lua_pushboolean(lua, wits_sandbox_call(fixture->box, 0, 0));
    return 1;
}

static int provide_probe(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"token", make_token}, {"nested", call_nested}, {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    wits_sandbox_provide(lua, "probe");
    return 0;
}

static bool call_function(sandbox_fixture *fixture, lua_CFunction function, const char *argument)
{
    lua_State *lua = wits_sandbox_state(fixture->box);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, (void *)argument);
    bool worked = wits_sandbox_call(fixture->box, 1, 0);
    assert_int_equal(lua_gettop(lua), 0);
    return worked;
}

wits_status fixture_open(sandbox_fixture *fixture, const char *const *files)
{
    wits_heap_init(&fixture->memory, allocate, fixture);
    if (fixture->failing_allocation)
        fixture->memory.pooled = false;
    fixture->errors = fixture->printed = (text){.memory = &fixture->memory};
    script_origin origin = {fixture->root ? fixture->root : "ai", read_files, (void *)files};
    wits_status status = wits_sources_read(&fixture->memory, &origin, NULL, &fixture->sources, &fixture->errors);
    if (status != WITS_OK)
        return status;
    sandbox_settings settings = {.memory = fixture->memory_cap ? fixture->memory_cap : 64 << 20,
                                 .instructions_per_call = 200000,
                                 .instructions_per_file = fixture->file_budget ? fixture->file_budget : 1000000,
                                 .seed = fixture->seed,
                                 .owner = fixture,
                                 .print = hear_print};
    fixture->box = wits_sandbox_create(&fixture->memory, &settings, fixture->sources);
    if (!fixture->box || !call_function(fixture, provide_probe, NULL))
        return WITS_OUT_OF_MEMORY;
    return wits_sandbox_run_files(fixture->box, &fixture->errors);
}

void fixture_close(sandbox_fixture *fixture)
{
    wits_sandbox_destroy(fixture->box);
    wits_sources_destroy(fixture->sources);
    wits_text_dispose(&fixture->errors);
    wits_text_dispose(&fixture->printed);
    assert_int_equal(fixture->memory.live_bytes, 0);
    wits_heap_dispose(&fixture->memory);
}

static int call_global(lua_State *lua)
{
    lua_getglobal(lua, lua_touserdata(lua, 1));
    lua_call(lua, 0, 0);
    return 0;
}

bool fixture_call(sandbox_fixture *fixture, const char *name)
{
    return call_function(fixture, call_global, name);
}

static int note_callback(lua_State *lua)
{
    lua_newtable(lua);
    lua_getglobal(lua, "callback");
    lua_rawseti(lua, -2, 1);
    wits_sandbox_note_locals(lua, -1);
    return 0;
}

bool fixture_note_locals(sandbox_fixture *fixture)
{
    return call_function(fixture, note_callback, NULL);
}

/* `cause` is NULL if the code should work. */
static void check_outcome(const char *code, bool as_callback, int line, const char *cause)
{
    char script[4096];
    snprintf(script, sizeof script, as_callback ? "function callback() %s\nend function after() return {} end" : "%s",
             code);
    sandbox_fixture fixture = {0};
    bool worked = fixture_open(&fixture, FILES("main.lua", script)) == WITS_OK;
    const char *message = text_string(&fixture.errors);
    if (worked && as_callback) {
        worked = fixture_call(&fixture, "callback");
        message = wits_sandbox_error(fixture.box);
    }
    char position[32];
    snprintf(position, sizeof position, "ai/main.lua:%d: ", line);
    if (cause ? worked || strncmp(message, position, strlen(position)) != 0 || !strstr(message, cause) : !worked)
        fail_msg("as a %s, `%s` gave: %s", as_callback ? "callback" : "file", code, worked ? "no error" : message);
    if (as_callback)
        assert_true(fixture_call(&fixture, "after"));
    fixture_close(&fixture);
}

void assert_runs(const char *code)
{
    assert_fails(code, 0, NULL);
}

void assert_fails(const char *code, int line, const char *cause)
{
    check_outcome(code, false, line, cause);
    check_outcome(code, true, line, cause);
}
