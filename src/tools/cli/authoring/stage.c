/* Starting and stepping a test's game, and what a test can ask of it. */
#include "cli/authoring/stage.h"

#include "cli/script_output.h"
#include "playground/schema.h"
#include "support/format.h"

#include <string.h>

/* ---- What has happened ---- */

static void open_entry(lua_State *lua, const game *play, const char *type, int who, const char *name)
{
    lua_createtable(lua, 0, 8);
    stage_set_text(lua, "type", type);
    stage_set_text(lua, "who", who == NO_INDEX ? NULL : play->bodies[who].name);
    stage_set_text(lua, "name", name);
    lua_pushnumber(lua, play->time);
    lua_setfield(lua, -2, "time");
}

/* Appends the entry on top of the stack to the list at index 2. */
static void close_entry(lua_State *lua)
{
    lua_Integer number = (lua_Integer)lua_rawlen(lua, 2) + 1;
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, "index");
    lua_rawseti(lua, 2, number);
}

static void log_happening(lua_State *lua, const game *play, const happening *what)
{
    static const char *const types[] = {"shot", "hit",  "death",  "landed", "afflicted", "cured",
                                        "step", "left", "ending", "level",  "told"};
    const char *thing_name = what->thing == NO_INDEX ? NULL : play->things[what->thing].name;
    open_entry(lua, play, types[what->type], what->body, what->name);
    stage_set_text(lua, "about", what->other == NO_INDEX ? thing_name : play->bodies[what->other].name);
    close_entry(lua);
}

static void log_event(lua_State *lua, const game *play, const wits_event *event)
{
    open_entry(lua, play, wits_event_name(event->type), (int)event->key - 1, event->name);
    stage_set_text(lua, "about",
                   game_name_of(play, event->subject.type == WITS_ID ? event->subject.as.id : event->object));
    stage_set_text(lua, "reason", event->reason);
    stage_set_text(lua, "text", event->text ? event->text : event->message);
    if (event->subject.type == WITS_VECTOR || event->type == WITS_EVENT_MOVE || event->type == WITS_EVENT_SPAWN) {
        stage_push_point(lua,
                         point_under(event->subject.type == WITS_VECTOR ? event->subject.as.vector : event->position));
        lua_setfield(lua, -2, "position");
    }
    if (event->values && event->type != WITS_EVENT_PLAN) {
        stage_push_value(lua, play, wits_nested(event->values));
        lua_setfield(lua, -2, "values");
    }
    close_entry(lua);
}

/* Logs the happenings that the game holds and forgets them, as one that a test caused would be lost in the next step.
 */
static int collect(lua_State *lua)
{
    game *play = stage_check(lua);
    luaL_checktype(lua, 2, LUA_TTABLE);
    for (int i = 0; i < play->happenings.count; i++)
        log_happening(lua, play, &play->happenings.items[i]);
    play->happenings.count = 0;
    return 0;
}

static int advance(lua_State *lua)
{
    game *play = stage_check(lua);
    if (!game_step(play))
        return luaL_error(lua, "the game cannot go on: %s", play->fault);
    collect(lua);
    for (int i = 0; i < play->events.count; i++)
        log_event(lua, play, play->events.items[i]);
    lua_pushnumber(lua, play->time);
    return 1;
}

/* ---- How things stand ---- */

static void set_number(lua_State *lua, const char *key, double number)
{
    lua_pushnumber(lua, number);
    lua_setfield(lua, -2, key);
}

static void set_flag(lua_State *lua, const char *key, bool flag)
{
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, key);
}

static int describe_body(lua_State *lua)
{
    const game *play = stage_check(lua);
    const scenario *rules = play->rules;
    const body *someone = &play->bodies[stage_check_body(lua, 2)];
    stage_push_point(lua, someone->position);
    stage_push_point(lua, someone->facing);
    lua_setfield(lua, -2, "facing");
    stage_set_text(lua, "name", someone->name);
    stage_set_text(lua, "stance", rules->stances.items[someone->stance].name.text);
    stage_set_text(lua, "weapon", someone->weapon == NO_INDEX ? NULL : rules->weapons.items[someone->weapon].name.text);
    set_number(lua, "health", someone->health);
    set_flag(lua, "alive", someone->life == BODY_ALIVE);
    set_flag(lua, "is_agent", someone->is_agent && someone->life != BODY_GONE);
    lua_newtable(lua);
    for (int i = 0; i < rules->items.count; i++) {
        lua_pushinteger(lua, someone->items[i]);
        lua_setfield(lua, -2, rules->items.items[i].name.text);
    }
    lua_setfield(lua, -2, "items");
    lua_newtable(lua);
    for (int i = 0; i < rules->conditions.count; i++)
        set_flag(lua, rules->conditions.items[i].name.text, someone->conditions >> i & 1U);
    lua_setfield(lua, -2, "conditions");
    return 1;
}

static int list_bodies(lua_State *lua)
{
    const game *play = stage_check(lua);
    lua_newtable(lua);
    for (int i = 0; i < play->body_count; i++) {
        lua_pushstring(lua, play->bodies[i].name);
        lua_rawseti(lua, -2, i + 1);
    }
    return 1;
}

static int list_rules(lua_State *lua)
{
    const game *play = stage_check(lua);
    const char *name = luaL_checkstring(lua, 2);
    lua_newtable(lua);
    for (int kind = 0; kind < RULE_KIND_COUNT; kind++) {
        any_list list = rules_of_kind(play->rules, (rule_kind)kind);
        for (int i = 0; strcmp(rule_schemas[kind].name, name) == 0 && i < list.count; i++) {
            lua_pushstring(lua, rule_name_at(list, (rule_kind)kind, i)->text);
            lua_rawseti(lua, -2, i + 1);
        }
    }
    return 1;
}

static const point *find_spot(const game *play, const char *name)
{
    int who = game_body_named(play, name);
    if (who != NO_INDEX)
        return &play->bodies[who].position;
    for (int i = 0; i < play->thing_count; i++)
        if (play->things[i].exists && strcmp(play->things[i].name, name) == 0)
            return &play->things[i].position;
    for (int i = 0; i < play->mark_count; i++)
        if (strcmp(play->marks[i].name, name) == 0 || strcmp(play->marks[i].kind, name) == 0)
            return &play->marks[i].position;
    return NULL;
}

static int spot(lua_State *lua)
{
    const point *found = find_spot(stage_check(lua), luaL_checkstring(lua, 2));
    if (found)
        stage_push_point(lua, *found);
    return found != NULL;
}

/* Returns nothing if no body or thing has that name. */
static int count(lua_State *lua)
{
    const game *play = stage_check(lua);
    const char *name = luaL_checkstring(lua, 2);
    int item = stage_check_rule(lua, 3, RULE_ITEM);
    int who = game_body_named(play, name);
    const int *items = who != NO_INDEX ? play->bodies[who].items : NULL;
    for (int i = 0; !items && i < play->thing_count; i++)
        if (play->things[i].exists && strcmp(play->things[i].name, name) == 0)
            items = play->things[i].items;
    if (items)
        lua_pushinteger(lua, items[item]);
    return items != NULL;
}

static int terrain(lua_State *lua)
{
    const wits_grid *grid = stage_check(lua)->grid;
    wits_cell cell = wits_grid_cell_at(grid, point_raised(stage_check_point(lua, 2), 0));
    lua_pushstring(lua, level_terrain_name(wits_grid_terrain(grid, cell)));
    return 1;
}

static int in_view(lua_State *lua)
{
    const double eye = 1.5; /* metres */
    wits_vec3 from = point_raised(stage_check_point(lua, 2), eye);
    point to = stage_check_point(lua, 3);
    double height = luaL_checknumber(lua, 4);
    lua_pushboolean(lua,
                    wits_grid_ray_is_clear(stage_check(lua)->grid, WITS_RAY_SIGHT, from, point_raised(to, height)));
    return 1;
}

/* ---- What the runtime says ---- */

static int push_answer(lua_State *lua, wits_table *answer)
{
    const game *play = stage_check(lua);
    if (!answer)
        return luaL_error(lua, "%s", wits_last_error(play->ai));
    stage_push_value(lua, play, wits_nested(answer));
    wits_table_release(answer);
    return 1;
}

static int describe_mind(lua_State *lua)
{
    const game *play = stage_check(lua);
    return push_answer(lua, wits_describe(play->ai, play->bodies[stage_check_body(lua, 2)].id));
}

static int read_fact(lua_State *lua)
{
    const game *play = stage_check(lua);
    wits_id agent = play->bodies[stage_check_body(lua, 2)].id;
    wits_value value;
    if (wits_get_fact(play->ai, agent, luaL_checkstring(lua, 3), &value) != WITS_OK)
        return luaL_error(lua, "%s", wits_last_error(play->ai));
    stage_push_value(lua, play, value);
    return 1;
}

static int why(lua_State *lua)
{
    const game *play = stage_check(lua);
    lua_pushstring(lua, wits_why(play->ai, play->bodies[stage_check_body(lua, 2)].id));
    return 1;
}

static int why_not(lua_State *lua)
{
    const game *play = stage_check(lua);
    wits_id agent = play->bodies[stage_check_body(lua, 2)].id;
    return push_answer(lua, wits_why_not(play->ai, agent, luaL_checkstring(lua, 3)));
}

/* Nil for someone who has left the game. */
static int explain_sight(lua_State *lua)
{
    const game *play = stage_check(lua);
    wits_id agent = play->bodies[stage_check_body(lua, 2)].id, subject = play->bodies[stage_check_body(lua, 3)].id;
    return wits_exists(play->ai, subject) ? push_answer(lua, wits_explain_sight(play->ai, agent, subject)) : 0;
}

static int explain_hearing(lua_State *lua)
{
    const game *play = stage_check(lua);
    return push_answer(lua, wits_explain_hearing(play->ai, play->bodies[stage_check_body(lua, 2)].id, WITS_NONE));
}

static int describe_scripts(lua_State *lua)
{
    return push_answer(lua, wits_describe_scripts(stage_check(lua)->ai));
}

static int list_barks(lua_State *lua)
{
    return push_answer(lua, wits_list_barks(stage_check(lua)->ai));
}

static int list_warnings(lua_State *lua)
{
    return push_answer(lua, game_warnings(stage_check(lua)));
}

static void add_print(void *lua, double time, const char *who, const char *line)
{
    char when[40];
    wits_format(when, sizeof when, "%6.2f s", time);
    lua_pushfstring(lua, "%s %s %s", when, *who ? who : "-", line);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

static int list_prints(lua_State *lua)
{
    wits_runtime *ai = stage_check(lua)->ai;
    lua_newtable(lua);
    script_prints_tell(ai, &(uint64_t){0}, add_print, lua);
    return 1;
}

/* ---- Its life ---- */

static int close_stage(lua_State *lua)
{
    game **held = luaL_checkudata(lua, 1, STAGE_TYPE);
    game_destroy(*held);
    *held = NULL;
    return 0;
}

static void push_metatable(lua_State *lua)
{
    static const luaL_Reg methods[] = {
        {"step", advance},
        {"collect", collect},
        {"body", describe_body},
        {"bodies", list_bodies},
        {"rules", list_rules},
        {"spot", spot},
        {"count", count},
        {"terrain", terrain},
        {"in_view", in_view},
        {"mind", describe_mind},
        {"fact", read_fact},
        {"why", why},
        {"why_not", why_not},
        {"sight", explain_sight},
        {"hearing", explain_hearing},
        {"scripts", describe_scripts},
        {"barks", list_barks},
        {"warnings", list_warnings},
        {"prints", list_prints},
        {"close", close_stage},
        {"__gc", close_stage},
        {NULL, NULL},
    };
    if (!luaL_newmetatable(lua, STAGE_TYPE))
        return;
    luaL_setfuncs(lua, methods, 0);
    luaL_setfuncs(lua, stage_changes, 0);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "__index");
}

int stage_start(lua_State *lua, const char *language)
{
    amendment changes = {.is_bare = lua_toboolean(lua, 5)};
    game_options options = {.changes = &changes, .language = language};
    options.scenario = luaL_checkstring(lua, 1);
    options.seed = (uint64_t)luaL_checkinteger(lua, 2);
    changes.file = luaL_checkstring(lua, 3);
    changes.text = luaL_checkstring(lua, 4);
    options.room = luaL_optstring(lua, 6, NULL);
    game **held = lua_newuserdatauv(lua, sizeof(game *), 0);
    *held = NULL;
    push_metatable(lua);
    lua_setmetatable(lua, -2);
    wits_error error;
    *held = game_create(&options, &error);
    if (*held) {
        lua_pushnumber(lua, (*held)->step_seconds);
    } else {
        lua_pushnil(lua);
        lua_pushstring(lua, error.message);
    }
    return 2;
}
