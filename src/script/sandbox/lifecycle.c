/* The sandbox: making the state, and calling into it. */
#include "script/sandbox/budget.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/libraries.h"
#include "script/sandbox/locals.h"

#include <stdlib.h>

/* Earlier releases run some __close handlers with no hook, and so outside the budget. */
#if !defined(LUA_VERSION_RELEASE_NUM) || LUA_VERSION_RELEASE_NUM < 50404
#error "Wits needs Lua 5.4.4 or later"
#endif

enum {
    MESSAGE_ROOM = 2400 /* bytes, besides the path */
};

static void create_private_tables(lua_State *lua)
{
    for (int table = 0; table < TABLE_COUNT; table++) {
        lua_newtable(lua);
        if (table == TABLE_NUMBERS || table == TABLE_TRAVERSALS) {
            lua_createtable(lua, 0, 1);
            lua_pushliteral(lua, "k");
            lua_setfield(lua, -2, "__mode");
            lua_setmetatable(lua, -2);
        }
        sandbox_of(lua)->tables[table] = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
}

static int furnish(lua_State *lua)
{
    wits_budget_open(lua);
    create_private_tables(lua);
    push_private(lua, TABLE_GLOBALS);
    wits_library_open_basics(lua);
    wits_library_open_traversal(lua);
    wits_library_open_control(lua);
    wits_library_open_modules(lua);
    wits_library_open_math(lua);
    wits_library_open_strings(lua);
    wits_library_open_tables(lua);
    return 0;
}

static bool reserve_message(sandbox *box)
{
    size_t longest = 0;
    for (const script_file *file = NULL; (file = wits_sources_next(box->sources, file));)
        if (strlen(file->path) > longest)
            longest = strlen(file->path);
    box->error_capacity = longest + MESSAGE_ROOM;
    box->error = wits_heap_zalloc(box->memory, box->error_capacity);
    return box->error != NULL;
}

static bool open_state(sandbox *box)
{
    box->lua = lua_newstate(wits_budget_allocate, box);
    if (!box->lua)
        return false;
    box->owner = box->settings.owner;
    *(sandbox **)lua_getextraspace(box->lua) = box;
    box->running = box->lua;
    lua_pushcfunction(box->lua, furnish);
    return wits_sandbox_call(box, 0, 0);
}

static void *note_and_refuse(void *kind, void *block, size_t old_size, size_t new_size)
{
    (void)block, (void)new_size;
    *(size_t *)kind = old_size;
    return NULL;
}

/* A shared Lua may be older than its headers. Lua's DLL does not export lua_ident, but a game ships that itself. */
static bool is_late_release(void)
{
#ifdef _WIN32
    return true;
#else
    const char *version = strstr(lua_ident, "Lua 5.4.");
    return version && strtol(version + strlen("Lua 5.4."), NULL, 10) >= 4;
#endif
}

/* Every Lua has lua_newstate, and gives up cleanly when refused. Only from 5.2 on does it say what it is allocating,
 * and only then is lua_version sure to be the same Lua's. Before 5.4, that returns no number. */
bool wits_sandbox_has_right_lua(void)
{
    size_t kind = 0;
    lua_newstate(note_and_refuse, &kind);
    return kind == LUA_TTHREAD && lua_version(NULL) == LUA_VERSION_NUM && is_late_release();
}

sandbox *wits_sandbox_create(heap *memory, const sandbox_settings *settings, const script_sources *sources)
{
    sandbox *box = wits_heap_alloc(memory, sizeof *box);
    if (!box)
        return NULL;
    *box = (sandbox){.memory = memory,
                     .settings = *settings,
                     .sources = sources,
                     .random = &box->own_random,
                     .own_random = random_start(settings->seed, 0)};
    if (reserve_message(box) && open_state(box))
        return box;
    wits_sandbox_destroy(box);
    return NULL;
}

void wits_sandbox_destroy(sandbox *box)
{
    if (!box)
        return;
    if (box->lua) {
        wits_locals_forget(box);
        box->running = NULL;
        lua_close(box->lua);
    }
    wits_heap_free(box->memory, box->error, box->error_capacity);
    wits_heap_free(box->memory, box, sizeof *box);
}

lua_State *wits_sandbox_state(const sandbox *box)
{
    return box->lua;
}

lua_State *wits_sandbox_running(const sandbox *box)
{
    return box->running;
}
