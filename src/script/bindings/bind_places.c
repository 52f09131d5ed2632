/* Places one at a time: distances, routes, lines of sight, marks, and what using one takes. */

#include "core/places/clear_shot.h"
#include "core/places/uses.h"
#include "script/bindings/bind_memories.h"
#include "script/bindings/options.h"

#define DEFAULT_PENALTY 4.0
#define DEFAULT_AIM_HEIGHT 1.0
#define DEFAULT_MARK_RADIUS 1.0
#define DEFAULT_MARK_SECONDS 10.0

static const object *own_body(const bindings *bound)
{
    return objects_find(&bound->systems->scene->objects, bound->agent);
}

/* Argument 2, which may not be left out. */
static bool locate_argument(lua_State *lua, located *found)
{
    if (!lua_toboolean(lua, 2))
        wits_bind_check_point(lua, 2);
    return wits_bind_locate(lua, 2, found);
}

static int agent_distance(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:distance");
    located to;
    lua_pushnumber(lua, locate_argument(lua, &to) ? vec_distance(own_body(bound)->position, to.position) : INFINITY);
    return 1;
}

static int agent_height_of(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:height_of");
    wits_vec3 offset = vec_sub(wits_bind_check_point(lua, 2), own_body(bound)->position);
    lua_pushnumber(lua, vec_dot(offset, bound->systems->scene->objects.up));
    return 1;
}

static int agent_path_cost(lua_State *lua)
{
    static const char *const keys[] = {"avoid", "penalty", NULL};
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:path_cost");
    path_request request = {0};
    located end;
    options given;
    wits_options_read(&given, lua, 3, "agent:path_cost", keys);
    if (wits_bind_locate_option(&given, "avoid", &end)) {
        request.threat = vec_add(end.position, vec_scale(bound->systems->scene->objects.up, DEFAULT_EYE));
        request.penalty = option_number(&given, "penalty", DEFAULT_PENALTY, 0, 100);
    }
    if (!locate_argument(lua, &end)) {
        lua_pushnumber(lua, INFINITY);
        return 1;
    }
    bool known;
    wits_sandbox_pay(lua, 15);
    request.to = end.position;
    lua_pushnumber(lua, wits_paths_cost(&bound->systems->places->paths, bound->agent, &request, &known));
    return 1;
}

static int agent_is_at(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:is_at");
    lua_pushboolean(lua, wits_places_is_at(bound->systems->places, bound->agent, wits_bind_check_reference(lua, 2)));
    return 1;
}

/* Reads argument 2, and the options into a line that has its default heights. False if the agent does not know where
 * one of the ends is. */
static bool read_line(lua_State *lua, const bindings *bound, const options *given, line_request *line)
{
    line->from = (located){bound->agent, own_body(bound)->position};
    bool has_ends = locate_argument(lua, &line->to);
    line->from_height = option_number(given, "eye", line->from_height, -100, 100);
    line->to_height = option_number(given, "height", line->to_height, -100, 100);
    return (!option_at(given, "from") || wits_bind_locate_option(given, "from", &line->from)) && has_ends;
}

static int ask_about_line(lua_State *lua, const char *method, wits_ray_kind kind)
{
    static const char *const keys[] = {"from", "eye", "height", NULL};
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, method);
    line_request line = {.from_height = DEFAULT_EYE, .to_height = DEFAULT_AIM_HEIGHT, .kind = kind};
    options given;
    wits_options_read(&given, lua, 3, method, keys);
    bool has_ends = read_line(lua, bound, &given, &line);
    bool known = true;
    wits_sandbox_pay(lua, 20);
    lua_pushboolean(lua, has_ends && wits_lines_is_clear(&bound->systems->places->lines, bound->agent, &line, &known));
    if (known)
        return 1;
    lua_pushliteral(lua, "pending");
    return 2;
}

static int agent_can_see(lua_State *lua)
{
    return ask_about_line(lua, "agent:can_see", WITS_RAY_SIGHT);
}

static int agent_can_shoot(lua_State *lua)
{
    return ask_about_line(lua, "agent:can_shoot", WITS_RAY_FIRE);
}

/* The wits.shot that argument 3 names. */
static const shot_def *check_shot(lua_State *lua, const bindings *bound)
{
    const place_rules *rules = bound->systems->places->rules;
    const char *name = lua_tostring(lua, 3);
    const shot_def *shot = RULES_NAMED(rules->shots, rules->shot_count, wits_bind_symbol(lua, name));
    if (shot)
        return shot;
    spelling guess = {.typed = name};
    wits_sandbox_pay_for_hint(lua, name, rules->shot_count);
    RULES_OFFER(rules->shots, rules->shot_count, &bound->systems->scene->names, &guess);
    raise_unknown(lua, "agent:has_clear_shot", "shot", &guess);
    return NULL;
}

static int agent_has_clear_shot(lua_State *lua)
{
    static const char *const keys[] = {"from",      "eye",     "height", "spread",      "clearance",
                                       "overshoot", "seconds", "lead",   "allies_only", NULL};
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:has_clear_shot");
    const place_system *places = bound->systems->places;
    bool is_named = lua_type(lua, 3) == LUA_TSTRING;
    const shot_def *def = is_named ? check_shot(lua, bound) : &wits_default_shot;
    tuning_view tuning = places->tuning_of(places->agents, bound->agent);
    options given;
    wits_options_read(&given, lua, 3 + is_named, "agent:has_clear_shot", keys);
    shot_request shot = shot_request_of(def, &tuning);
    if (given.count > 0) {
        shot.spread = option_number(&given, "spread", shot.spread, 0, MAX_SPREAD);
        shot.clearance = option_number(&given, "clearance", shot.clearance, 0, 100);
        shot.overshoot = option_number(&given, "overshoot", shot.overshoot, 0, WITS_MAX_COORDINATE);
        shot.seconds = option_number(&given, "seconds", shot.seconds, 0, 100);
        shot.lead = option_number(&given, "lead", shot.lead, 0, 100);
        shot.allies_only = option_is_true(&given, "allies_only");
    }
    shot_verdict verdict = {.obstacle = "the agent does not know where that is"};
    if (read_line(lua, bound, &given, &shot.line))
        verdict = wits_shots_judge(bound->systems->places, bound->agent, &shot);
    bindings_pay(lua, 0);
    lua_pushboolean(lua, !verdict.obstacle);
    if (!verdict.obstacle && !verdict.pending)
        return 1;
    lua_pushstring(lua, verdict.pending ? "pending" : verdict.obstacle);
    wits_bind_push_id(lua, verdict.ally);
    return 3;
}

static int agent_mark(lua_State *lua)
{
    static const char *const keys[] = {"radius", "lasts", NULL};
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:mark");
    scene_state *scene = bound->systems->scene;
    pin mark = {.agent = bound->agent,
                .team = own_body(bound)->team,
                .name = wits_symbols_intern(&scene->names, wits_bind_check_name(lua, luaL_checkstring(lua, 2))),
                .position = lua_isnoneornil(lua, 3) ? own_body(bound)->position : wits_bind_check_point(lua, 3)};
    options given;
    wits_options_read(&given, lua, 4, "agent:mark", keys);
    wits_sandbox_pay(lua, 40);
    mark.radius = option_number(&given, "radius", DEFAULT_MARK_RADIUS, 0, MAX_MARK_RADIUS);
    mark.until = scene->now + micros_from(option_number(&given, "lasts", DEFAULT_MARK_SECONDS, 0, INFINITY));
    return mark.name && wits_marks_leave(bound->systems->scene, &bound->systems->places->marks, mark)
               ? 0
               : luaL_error(lua, "out of memory");
}

static int agent_marked(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:marked");
    const scene_state *scene = bound->systems->scene;
    symbol name = wits_bind_symbol(lua, luaL_checkstring(lua, 2));
    located spot = {.position = own_body(bound)->position};
    bool known = name && (lua_isnoneornil(lua, 3) || wits_bind_locate(lua, 3, &spot));
    micros until = known ? wits_marks_until(&bound->systems->places->marks, bound->agent, name, spot.position) : 0;
    if (until > scene->now)
        lua_pushnumber(lua, until >= MICROS_FOREVER ? INFINITY : seconds_from(until - scene->now));
    else
        lua_pushnil(lua);
    return 1;
}

static int handle_claimant(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    wits_bind_push_id(lua, wits_claims_holder(&bound->systems->places->claims, wits_reference(bound->self)));
    return 1;
}

static int handle_animation(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    lua_pushstring(lua, wits_uses_animation(bound->systems->places, bound->agent, bound->self));
    return 1;
}

static int handle_needs(lua_State *lua)
{
    const bindings *bound = bindings_of(lua);
    wits_id first;
    wits_uses_next(bound->systems->places, bound->agent, bound->self, &first);
    wits_bind_push_id(lua, first);
    return 1;
}

void wits_bind_places(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"distance", agent_distance},
                                       {"path_cost", agent_path_cost},
                                       {"is_at", agent_is_at},
                                       {"can_see", agent_can_see},
                                       {"can_shoot", agent_can_shoot},
                                       {"mark", agent_mark},
                                       {"marked", agent_marked},
                                       {"height_of", agent_height_of},
                                       {"has_clear_shot", agent_has_clear_shot},
                                       {NULL, NULL}};
    static const luaL_Reg fields[] = {
        {"claimant", handle_claimant}, {"animation", handle_animation}, {"needs", handle_needs}, {NULL, NULL}};
    wits_bind_members(lua, methods, fields);
    wits_bind_place_queries(lua);
    wits_bind_reach(lua);
}
