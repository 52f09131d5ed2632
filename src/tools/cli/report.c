/* Running a report in a Lua state of its own, with the module "reports.engine". */
#include "cli/report.h"

#include <lauxlib.h>
#include <lualib.h>
#include <string.h>

extern const embedded_file report_files[];

typedef struct reporting {
    const invocation *call;
    report_request request;
    json_t *item; /* the latest, kept here so that a Lua error cannot leak it */
} reporting;

void embedded_require(lua_State *lua, const char *package, const embedded_file *files, const char *name)
{
    luaL_openlibs(lua);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    for (; files->name; files++) {
        const char *source = lua_pushfstring(lua, "=%s", package);
        const char *module = luaL_gsub(lua, lua_pushfstring(lua, "%s.%s", package, files->name), ".lua", "");
        if (luaL_loadbufferx(lua, files->text, strlen(files->text), source, "t") != LUA_OK)
            lua_error(lua);
        lua_setfield(lua, -5, module);
        lua_pop(lua, 3);
    }
    lua_getglobal(lua, "require");
    lua_pushfstring(lua, "%s.%s", package, name);
    lua_call(lua, 1, 1);
}

static void push_json(lua_State *lua, json_t *json)
{
    luaL_checkstack(lua, 3, NULL);
    if (json_is_string(json))
        lua_pushstring(lua, json_string_value(json));
    else if (json_is_integer(json))
        lua_pushinteger(lua, json_integer_value(json));
    else if (json_is_real(json))
        lua_pushnumber(lua, json_real_value(json));
    else if (json_is_boolean(json))
        lua_pushboolean(lua, json_is_true(json));
    else if (json_is_array(json) || json_is_object(json))
        lua_createtable(lua, (int)json_array_size(json), (int)json_object_size(json));
    else
        lua_pushnil(lua);
    for (size_t i = 0; i < json_array_size(json); i++) {
        push_json(lua, json_array_get(json, i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    for (void *each = json_object_iter(json); each; each = json_object_iter_next(json, each)) {
        push_json(lua, json_object_iter_value(each));
        lua_setfield(lua, -2, json_object_iter_key(each));
    }
}

/* Takes the arguments of string.format. As with `print`, only the format's own newlines break a line. */
static int print_formatted(lua_State *lua, FILE *out)
{
    int count = lua_gettop(lua);
    for (int i = 2; i <= count; i++) {
        if (lua_type(lua, i) == LUA_TSTRING) {
            luaL_gsub(lua, lua_tostring(lua, i), "\n", " ");
            lua_replace(lua, i);
        }
    }
    lua_getfield(lua, 1, "format");
    lua_insert(lua, 1);
    lua_call(lua, count, 1);
    print_lines(out, "", lua_pushfstring(lua, "%s\n", lua_tostring(lua, 1)));
    return 0;
}

static reporting *reporting_of(lua_State *lua)
{
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int say(lua_State *lua)
{
    return print_formatted(lua, reporting_of(lua)->call->out);
}

static int complain(lua_State *lua)
{
    fflush(reporting_of(lua)->call->out);
    return print_formatted(lua, reporting_of(lua)->call->err);
}

static int item(lua_State *lua)
{
    reporting *run = reporting_of(lua);
    size_t index = (size_t)luaL_checkinteger(lua, 1) - 1;
    json_decref(run->item);
    run->item = run->request.item(run->request.user, index);
    push_json(lua, run->item);
    return 1;
}

static int run_report(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"say", say}, {"complain", complain}, {"item", item}, {NULL, NULL}};
    const reporting *run = lua_touserdata(lua, 1);
    luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    luaL_getsubtable(lua, -1, "reports.engine");
    lua_pushvalue(lua, 1);
    luaL_setfuncs(lua, functions, 1);
    embedded_require(lua, "reports", report_files, run->request.name);
    push_json(lua, run->request.given);
    lua_call(lua, 1, 1);
    return 1;
}

exit_status report_print(const invocation *call, report_request request)
{
    reporting run = {call, request, NULL};
    lua_State *lua = request.given ? luaL_newstate() : NULL;
    exit_status status = EXIT_FAULT;
    if (lua) {
        lua_pushcfunction(lua, run_report);
        lua_pushlightuserdata(lua, &run);
        if (lua_pcall(lua, 1, 1, 0) != LUA_OK)
            report_fault(call, "wits %s: %s", call->command->name, lua_tostring(lua, -1));
        else if (lua_isnil(lua, -1) || lua_toboolean(lua, -1))
            status = EXIT_OK;
        lua_close(lua);
    } else {
        report_fault(call, "wits %s: out of memory", call->command->name);
    }
    json_decref(run.item);
    json_decref(request.given);
    return status;
}
