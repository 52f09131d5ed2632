/* The methods of wits/director.h: pacing. */
#include "host.h"

static int set_director(host_call *call)
{
    return host_result(call, wits_set_director(call->runtime, host_optional_string(call, 2, "name")));
}

static int set_player(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    return host_result(call, wits_set_player(call->runtime, object, host_boolean(call, 3, "is_player")));
}

static int set_route(host_call *call)
{
    size_t count;
    const wits_vec3 *points = host_points(call, 2, "points", &count);
    return host_result(call, wits_set_route(call->runtime, points, count, sizeof *points));
}

static const double *read_progress(host_call *call, int index, size_t wanted)
{
    size_t count;
    double *progress = host_list_room(call, index, "progress", sizeof *progress, &count);
    if (count != wanted)
        host_raise(call, "progress must have a number for each of the positions");
    for (size_t i = 0; i < count; i++) {
        lua_geti(call->lua, index, (lua_Integer)i + 1);
        progress[i] = host_number(call, -1, "each of progress");
        lua_pop(call->lua, 1);
    }
    return progress;
}

static int set_spawn_points(host_call *call)
{
    const char *kind = host_optional_string(call, 2, "kind");
    size_t count;
    const wits_vec3 *positions = host_points(call, 3, "positions", &count);
    const double *progress = lua_isnil(call->lua, 4) ? NULL : read_progress(call, 4, count);
    return host_result(call, wits_set_spawn_points(call->runtime, kind, positions, count, sizeof *positions, progress,
                                                   sizeof(double)));
}

static int stress(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    const char *cause = host_string(call, 3, "cause");
    double amount = lua_isnil(call->lua, 4) ? 1 : host_number(call, 4, "amount");
    return host_result(call, wits_stress(call->runtime, object, cause, amount));
}

static int intensity(host_call *call)
{
    lua_pushnumber(call->lua, wits_intensity(call->runtime, host_optional_id(call, 2, "player")));
    return 1;
}

static int player_progress(host_call *call)
{
    lua_pushnumber(call->lua, wits_progress(call->runtime, host_optional_id(call, 2, "player")));
    return 1;
}

static int describe_director(host_call *call)
{
    return host_table_result(call, wits_describe_director(call->runtime));
}

const host_method host_director_methods[] = {
    {"ai:set_director", set_director},
    {"ai:set_player", set_player},
    {"ai:set_route", set_route},
    {"ai:set_spawn_points", set_spawn_points},
    {"ai:stress", stress},
    {"ai:intensity", intensity},
    {"ai:progress", player_progress},
    {"ai:describe_director", describe_director},
    {NULL, NULL},
};
