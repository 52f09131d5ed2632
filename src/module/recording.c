/* The methods of wits/recording.h. A recorder is a number, and lasts until it is stopped or its runtime is closed. */
#include "host.h"

/* Its entry is made first, so that nothing can fail once it has started. */
int host_ai_record(host_call *call)
{
    lua_State *lua = call->lua;
    wits_recorder_config config = wits_default_recorder_config();
    if (!lua_isnil(lua, 2))
        config = host_read_recorder_config(call, 2, "the recorder");
    lua_getiuservalue(lua, call->ai_index, RUNTIME_RECORDERS);
    lua_Integer number = (lua_Integer)lua_rawlen(lua, -1) + 1;
    lua_pushboolean(lua, false);
    lua_rawseti(lua, -2, number);
    wits_recorder *recorder = wits_record(call->runtime, &config);
    if (!recorder)
        return host_fail(call, wits_last_error(call->runtime));
    lua_pushlightuserdata(lua, recorder);
    lua_rawseti(lua, -2, number);
    lua_pushinteger(lua, number);
    return 1;
}

/* Leaves the table of recorders on top of the stack. */
static wits_recorder *recorder_at(host_call *call, int index)
{
    lua_Integer number = host_integer(call, index, "recorder", 1, LUA_MAXINTEGER);
    lua_getiuservalue(call->lua, call->ai_index, RUNTIME_RECORDERS);
    lua_rawgeti(call->lua, -1, number);
    wits_recorder *recorder = lua_touserdata(call->lua, -1);
    lua_pop(call->lua, 1);
    if (!recorder)
        host_raise(call, "recorder %I has been stopped, or was never started", number);
    return recorder;
}

int host_ai_recorder_bytes(host_call *call)
{
    const void *bytes = NULL;
    size_t length = 0;
    wits_status status = wits_recorder_bytes(recorder_at(call, 2), &bytes, &length);
    return host_bytes_result(call, status, bytes, length);
}

int host_ai_recorder_excerpt(host_call *call)
{
    const void *bytes = NULL;
    size_t length = 0;
    double seconds = host_number(call, 3, "seconds");
    wits_status status = wits_recorder_excerpt(recorder_at(call, 2), seconds, &bytes, &length);
    return host_bytes_result(call, status, bytes, length);
}

int host_ai_recorder_snapshots(host_call *call)
{
    return host_table_result(call, wits_recorder_snapshots(recorder_at(call, 2)));
}

int host_ai_recorder_stop(host_call *call)
{
    wits_recorder *recorder = recorder_at(call, 2);
    int recorders = lua_gettop(call->lua);
    wits_status status = wits_recorder_stop(recorder);
    if (status != WITS_BUSY) {
        lua_pushboolean(call->lua, false);
        lua_rawseti(call->lua, recorders, lua_tointeger(call->lua, 2));
    }
    return host_result(call, status);
}
