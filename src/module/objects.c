/* The methods of wits/objects.h and wits/world.h: what there is, where it is, and the geometry around it. */
#include "host.h"

#include <math.h>

static int add_object(host_call *call, wits_id (*add)(wits_runtime *runtime, const wits_object_def *def))
{
    static const host_field fields[] = {
        HOST_FIELD(wits_object_def, character, FIELD_STRING), HOST_FIELD(wits_object_def, kind, FIELD_STRING),
        HOST_FIELD(wits_object_def, name, FIELD_STRING),      HOST_FIELD(wits_object_def, team, FIELD_STRING),
        HOST_FIELD(wits_object_def, position, FIELD_POINT),   HOST_FIELD(wits_object_def, facing, FIELD_POINT),
        HOST_FIELD(wits_object_def, radius, FIELD_NUMBER),    HOST_FIELD(wits_object_def, props, FIELD_TABLE),
        HOST_FIELD(wits_object_def, key, FIELD_BITS),         {NULL, FIELD_OTHER, 0},
    };
    wits_object_def def = wits_default_object_def();
    host_read_record(call, 2, "the object", fields, &def);
    wits_id id = add(call->runtime, &def);
    if (id == WITS_NONE)
        return host_fail(call, wits_last_error(call->runtime));
    host_push_id(call->lua, id);
    return 1;
}

static int add_agent(host_call *call)
{
    return add_object(call, wits_add_agent);
}

static int add_entity(host_call *call)
{
    return add_object(call, wits_add_entity);
}

static int add_place(host_call *call)
{
    return add_object(call, wits_add_place);
}

static int remove_object(host_call *call)
{
    return host_result(call, wits_remove(call->runtime, host_id(call, 2, "object")));
}

static int suspend(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    return host_result(call, wits_suspend(call->runtime, object, host_boolean(call, 3, "suspended")));
}

static int exists(host_call *call)
{
    lua_pushboolean(call->lua, wits_exists(call->runtime, host_optional_id(call, 2, "object")));
    return 1;
}

static int key(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    if (!wits_exists(call->runtime, object))
        return host_fail(call, lua_pushfstring(call->lua, "there is no object with id %I", (lua_Integer)object));
    lua_pushinteger(call->lua, (lua_Integer)wits_key(call->runtime, object));
    return 1;
}

static int set_pose(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    wits_vec3 position = host_point(call, 3, "position");
    wits_vec3 facing = lua_isnil(call->lua, 4) ? wits_vec(0, 0, 0) : host_point(call, 4, "facing");
    return host_result(call, wits_set_pose(call->runtime, object, position, facing));
}

static const wits_vec3 *one_point_each(host_call *call, int index, const char *field, size_t wanted)
{
    size_t count;
    const wits_vec3 *points = host_points(call, index, field, &count);
    if (count != wanted)
        host_raise(call, "%s has %I items, but objects has %I", field, (lua_Integer)count, (lua_Integer)wanted);
    return points;
}

static int set_poses(host_call *call)
{
    size_t count;
    wits_id *ids = host_list_room(call, 2, "objects", sizeof *ids, &count);
    for (size_t i = 0; i < count; i++) {
        lua_geti(call->lua, 2, (lua_Integer)i + 1);
        ids[i] = host_id(call, -1, "each of objects");
        lua_pop(call->lua, 1);
    }
    const wits_vec3 *positions = one_point_each(call, 3, "positions", count);
    const wits_vec3 *facings = lua_isnil(call->lua, 4) ? NULL : one_point_each(call, 4, "facings", count);
    return host_result(call, wits_set_poses(call->runtime, ids, count, sizeof *ids, positions, sizeof *positions,
                                            facings, sizeof *facings));
}

static int set_prop(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    const char *name = host_string(call, 3, "name");
    return host_result(call, wits_set_prop(call->runtime, object, name, host_value(call, 4, "value")));
}

static int set_relation(host_call *call)
{
    static const char *const relations[] = {
        [WITS_NEUTRAL] = "neutral", [WITS_ALLIED] = "allied", [WITS_HOSTILE] = "hostile", NULL};
    const char *team = host_string(call, 2, "team");
    const char *other = host_string(call, 3, "other");
    wits_relation relation = (wits_relation)host_choice(call, 4, "relation", relations);
    return host_result(call, wits_set_relation(call->runtime, team, other, relation));
}

static int set_team(host_call *call)
{
    wits_id object = host_id(call, 2, "object");
    return host_result(call, wits_set_team(call->runtime, object, host_optional_string(call, 3, "team")));
}

const host_method host_object_methods[] = {
    {"ai:add_agent", add_agent},
    {"ai:add_entity", add_entity},
    {"ai:add_place", add_place},
    {"ai:remove", remove_object},
    {"ai:suspend", suspend},
    {"ai:exists", exists},
    {"ai:key", key},
    {"ai:set_pose", set_pose},
    {"ai:set_poses", set_poses},
    {"ai:set_prop", set_prop},
    {"ai:set_relation", set_relation},
    {"ai:set_team", set_team},
    {NULL, NULL},
};

/* ---- The world ---- */

static int answer_ray(host_call *call)
{
    wits_id ticket = host_id(call, 2, "ticket");
    return host_result(call, wits_answer_ray(call->runtime, ticket, host_boolean(call, 3, "clear")));
}

static int answer_path(host_call *call)
{
    wits_id ticket = host_id(call, 2, "ticket");
    double cost = lua_toboolean(call->lua, 3) ? host_number(call, 3, "cost") : INFINITY;
    return host_result(call, wits_answer_path(call->runtime, ticket, cost));
}

static int invalidate(host_call *call)
{
    wits_vec3 low = host_point(call, 2, "low");
    return host_result(call, wits_invalidate(call->runtime, low, host_point(call, 3, "high")));
}

static int set_rooms(host_call *call)
{
    static const host_field fields[] = {
        HOST_FIELD(wits_portal, room_a, FIELD_UINT32),   HOST_FIELD(wits_portal, room_b, FIELD_UINT32),
        HOST_FIELD(wits_portal, position, FIELD_POINT),  HOST_FIELD(wits_portal, width, FIELD_NUMBER),
        HOST_FIELD(wits_portal, openness, FIELD_NUMBER), {NULL, FIELD_OTHER, 0},
    };
    uint32_t room_count = host_count(call, 2, "room_count");
    size_t count;
    wits_portal *portals = host_list_room(call, 3, "portals", sizeof *portals, &count);
    int top = lua_gettop(call->lua);
    for (size_t i = 0; i < count; i++) {
        portals[i] = wits_default_portal();
        lua_geti(call->lua, 3, (lua_Integer)i + 1);
        host_read_record(call, -1, "each of portals", fields, &portals[i]);
        lua_settop(call->lua, top);
    }
    return host_result(call, wits_set_rooms(call->runtime, room_count, portals, count, sizeof *portals));
}

static int set_portal_openness(host_call *call)
{
    uint32_t portal = host_count(call, 2, "portal");
    return host_result(call, wits_set_portal_openness(call->runtime, portal, host_number(call, 3, "openness")));
}

const host_method host_world_methods[] = {
    {"ai:answer_ray", answer_ray},
    {"ai:answer_path", answer_path},
    {"ai:invalidate", invalidate},
    {"ai:set_rooms", set_rooms},
    {"ai:set_portal_openness", set_portal_openness},
    {NULL, NULL},
};
