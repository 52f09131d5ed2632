/* The `wits.host` module's own functions, and its entry point. */
#include "host.h"

#if defined(_WIN32)
#define HOST_EXPORT __declspec(dllexport)
#else
#define HOST_EXPORT __attribute__((visibility("default")))
#endif

int host_module_event_types(host_call *call)
{
    lua_newtable(call->lua);
    const char *name;
    for (int type = 0; (name = wits_event_name((wits_event_type)type)); type++) {
        lua_pushstring(call->lua, name);
        lua_rawseti(call->lua, -2, type + 1);
    }
    return 1;
}

HOST_EXPORT int luaopen_wits_host(lua_State *lua);

int luaopen_wits_host(lua_State *lua)
{
    luaL_checkversion(lua);
    host_define_points(lua);
    host_define_ids(lua);
    host_define_class(lua, &host_runtime_class);
    host_define_class(lua, &host_problem_class);
    host_define_class(lua, &host_grid_class);
    host_define_class(lua, &host_replay_class);
    lua_newtable(lua);
    host_add_methods(lua, NULL, host_module_methods);
    host_push_later(lua);
    lua_setfield(lua, -2, "later");
    return 1;
}
