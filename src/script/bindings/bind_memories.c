/* The methods that list, write, forget and pass on memories, and agent:noise. */
#include "script/bindings/bind_memories.h"

#include "core/perception/inputs.h"
#include "script/bindings/options.h"

const char *const wits_bind_relation_names[] = {"neutral", "allied", "hostile", NULL};

/* One call of a method, and its table of options if it has one. */
typedef struct method_call {
    lua_State *lua;
    const char *name;
    perception *senses;
    scene_state *scene;
    wits_id agent;
    options given;
} method_call;

static void enter(method_call *call, lua_State *lua, script_access needed, const char *name)
{
    const bindings *bound = wits_bind_enter(lua, needed, name);
    call->lua = lua;
    call->name = name;
    call->senses = bound->systems->senses;
    call->scene = bound->systems->scene;
    call->agent = bound->agent;
}

/* `choices` ends in NULL. */
static int choose(const method_call *call, const char *what, const char *typed, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], typed) == 0)
            return i;
    spelling guess = {.typed = typed};
    for (int i = 0; choices[i]; i++)
        wits_spelling_offer(&guess, choices[i]);
    if (guess.nearest)
        return raise_unknown(call->lua, call->name, what, &guess);
    text *message = wits_bind_message(call->lua);
    wits_text_add(message, "%s: unknown %s \"%s\"; it takes", call->name, what, typed);
    for (int i = 0; choices[i]; i++)
        wits_text_add(message, "%s %s", i ? "," : "", choices[i]);
    return wits_bind_raise(call->lua);
}

static void open_options(method_call *call, int index, const char *const *keys)
{
    wits_options_read(&call->given, call->lua, index, call->name, keys);
}

/* Its index on the stack; 0 when it is missing. */
static inline int option(const method_call *call, const char *key, int type)
{
    int at = option_at(&call->given, key);
    if (at && type != LUA_TNONE && lua_type(call->lua, at) != type)
        luaL_error(call->lua, "%s: `%s` must be a %s, not a %s", call->name, key, lua_typename(call->lua, type),
                   luaL_typename(call->lua, at));
    return at;
}

static inline double number_option(const method_call *call, const char *key, double otherwise, double high)
{
    return option_number(&call->given, key, otherwise, 0, high);
}

static const char *string_option(const method_call *call, const char *key)
{
    int at = option(call, key, LUA_TSTRING);
    return at ? lua_tostring(call->lua, at) : NULL;
}

static wits_id id_option(const method_call *call, const char *key)
{
    int at = option(call, key, LUA_TNONE);
    wits_id id = at ? wits_bind_to_id(call->lua, at) : WITS_NONE;
    if (at && !id)
        luaL_error(call->lua, "%s: `%s` must be an agent, an entity, a place or a memory", call->name, key);
    return id;
}

static const wits_table *props_option(const method_call *call)
{
    int at = option(call, "props", LUA_TNONE);
    return at ? wits_bind_optional_table(call->lua, at) : NULL;
}

/* The default is where the agent believes `about` is, or else the agent's own position. */
static wits_vec3 position_option(const method_call *call, wits_id about)
{
    int at = option(call, "position", LUA_TNONE);
    belief known;
    if (at)
        return wits_bind_check_point(call->lua, at);
    if (about && wits_perception_recall(call->senses, call->agent, about, &known))
        return known.position;
    return objects_find(&call->scene->objects, call->agent)->position;
}

static symbol check_type(const method_call *call, int index)
{
    const char *typed = luaL_checkstring(call->lua, index);
    const memory_type *type = wits_perception_type(call->senses, wits_bind_symbol(call->lua, typed));
    if (type)
        return type->name;
    spelling guess = {.typed = typed};
    wits_perception_find_type(call->senses, &guess);
    return (symbol)raise_unknown(call->lua, call->name, "memory type", &guess);
}

/* The list is sorted by insertion, and only what is remembered is looked through. */
static uint32_t list(const method_call *call, const memory_query *query, wits_id *found, uint32_t limit)
{
    uint64_t count = wits_perception_list(call->senses, call->agent, query, found, limit);
    uint64_t held = wits_perception_memory_count(call->senses, call->agent, query->board);
    wits_sandbox_pay(call->lua, 2 * held + 16 * count + count * count / 32);
    return (uint32_t)count;
}

/* Reads a type and a filter from `index` on, and lists at most `limit` of what they match. */
static uint32_t find(method_call *call, board_choice board, int index, wits_id *found, uint32_t limit)
{
    static const char *const keys[] = {"kind",           "relation",       "visible", "within", "max_age",
                                       "min_confidence", "with_dismissed", "limit",   NULL};
    lua_State *lua = call->lua;
    memory_query query = {.board = board, .type = lua_isnoneornil(lua, index) ? 0 : check_type(call, index)};
    open_options(call, index + 1, keys);
    if (call->given.count == 0)
        return list(call, &query, found, limit);
    const char *kind = string_option(call, "kind");
    const char *relation = string_option(call, "relation");
    int visible = option(call, "visible", LUA_TBOOLEAN);
    int dismissed = option(call, "with_dismissed", LUA_TBOOLEAN);
    query.kind = kind ? wits_bind_symbol(lua, kind) : 0;
    query.by_relation = relation != NULL;
    query.relation = relation ? (wits_relation)choose(call, "relation", relation, wits_bind_relation_names) : 0;
    query.by_visible = visible != 0;
    query.visible = visible && lua_toboolean(lua, visible);
    query.with_dismissed = dismissed && lua_toboolean(lua, dismissed);
    query.within = number_option(call, "within", INFINITY, INFINITY);
    query.by_distance = query.within < INFINITY;
    query.max_age = micros_from(number_option(call, "max_age", INFINITY, INFINITY));
    query.by_age = query.max_age < MICROS_FOREVER;
    query.min_confidence = number_option(call, "min_confidence", 0, 1);
    limit = (uint32_t)clamp(number_option(call, "limit", limit, INFINITY), 0, limit);
    /* A kind that is not a symbol matches nothing. It costs the same, because a load may make it a symbol. */
    return list(call, &query, found, kind && !query.kind ? 0 : limit);
}

static int give_list(method_call *call, board_choice board, int index)
{
    wits_id found[MAX_MEMORIES];
    uint32_t count = find(call, board, index, found, MAX_MEMORIES);
    lua_createtable(call->lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        wits_bind_push_id(call->lua, found[i]);
        lua_rawseti(call->lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int memories(lua_State *lua)
{
    method_call call;
    enter(&call, lua, SCRIPT_READS, "agent:memories");
    return give_list(&call, BOARD_OWN, 2);
}

static int shared(lua_State *lua)
{
    static const char *const boards[] = {"squad", "team", NULL};
    method_call call;
    enter(&call, lua, SCRIPT_READS, "agent:shared");
    return give_list(&call, choose(&call, "board", luaL_checkstring(lua, 2), boards) ? BOARD_TEAM : BOARD_SQUAD, 3);
}

static int recall(lua_State *lua)
{
    method_call call;
    enter(&call, lua, SCRIPT_READS, "agent:recall");
    wits_id best = WITS_NONE;
    find(&call, BOARD_OWN, 2, &best, 1);
    wits_bind_push_id(lua, best);
    return 1;
}

/* WITS_NONE for nil, wits.none and a point. */
static wits_id optional_id(lua_State *lua, int index)
{
    wits_value reference = lua_isnone(lua, index) ? wits_nil() : wits_bind_check_reference(lua, index);
    return reference.type == WITS_ID ? reference.as.id : WITS_NONE;
}

static int knows(lua_State *lua)
{
    method_call call;
    enter(&call, lua, SCRIPT_READS, "agent:knows");
    belief known;
    lua_pushboolean(lua, wits_perception_recall(call.senses, call.agent, optional_id(lua, 2), &known));
    return 1;
}

static int remember(lua_State *lua)
{
    static const char *const keys[] = {"kind",     "about",    "source", "position", "confidence",
                                       "strength", "priority", "lasts",  "props",    NULL};
    method_call call;
    enter(&call, lua, SCRIPT_WRITES, "agent:remember");
    wits_memory_def def = {.size = sizeof def, .type = scene_name(call.scene, check_type(&call, 2))};
    open_options(&call, 3, keys);
    def.kind = wits_bind_check_name(lua, string_option(&call, "kind"));
    def.about = id_option(&call, "about");
    def.source = id_option(&call, "source");
    def.position = position_option(&call, def.about);
    def.confidence = number_option(&call, "confidence", 1, 1);
    def.strength = number_option(&call, "strength", 1, MAX_STRENGTH);
    def.priority = number_option(&call, "priority", 0, MAX_PRIORITY);
    def.lasts = number_option(&call, "lasts", 0, INFINITY);
    def.props = props_option(&call);
    wits_id id;
    wits_sandbox_pay(lua, 60 + 2 * (uint64_t)wits_perception_memory_count(call.senses, call.agent, BOARD_OWN));
    wits_status status = wits_perception_remember(call.senses, call.agent, &def, &id);
    if (status == WITS_INVALID)
        return luaL_error(lua, "agent:remember: a \"%s\" needs `about` to be another agent or an entity", def.type);
    if (status != WITS_OK)
        return luaL_error(lua, "agent:remember: out of memory");
    wits_bind_push_id(lua, id);
    return 1;
}

static int forget(lua_State *lua)
{
    method_call call;
    enter(&call, lua, SCRIPT_WRITES, "agent:forget");
    wits_id found[MAX_MEMORIES];
    uint32_t count;
    if (lua_type(lua, 2) == LUA_TSTRING) {
        const memory_query query = {.type = check_type(&call, 2), .with_dismissed = true};
        count = list(&call, &query, found, MAX_MEMORIES);
    } else {
        found[0] = optional_id(lua, 2);
        count = found[0] != WITS_NONE;
    }
    for (uint32_t i = 0; i < count; i++)
        wits_perception_forget(call.senses, call.agent, found[i]);
    return 0;
}

static int dismiss(lua_State *lua)
{
    method_call call;
    enter(&call, lua, SCRIPT_WRITES, "agent:dismiss");
    wits_perception_dismiss(call.senses, call.agent, optional_id(lua, 2));
    return 0;
}

/* Someone who has been removed is ignored, since a memory can outlast its source. */
static int set_relation(lua_State *lua)
{
    method_call call;
    enter(&call, lua, SCRIPT_WRITES, "agent:set_relation");
    wits_id other = wits_bind_check_id(lua, 2);
    const char *name = luaL_optstring(lua, 3, NULL);
    wits_relation relation = name ? (wits_relation)choose(&call, "relation", name, wits_bind_relation_names) : 0;
    wits_sandbox_pay(lua, 20 + 2 * (uint64_t)wits_perception_memory_count(call.senses, call.agent, BOARD_OWN));
    if (id_is(other, ID_OBJECT) && !objects_find(&call.scene->objects, other))
        return 0;
    wits_status status = wits_perception_set_relation(call.senses, call.agent, other, name ? &relation : NULL);
    if (status == WITS_INVALID)
        return luaL_error(lua, "agent:set_relation needs another agent or an entity; for a memory of a noise, a hit or "
                               "a change, give its `source`");
    return status == WITS_OK ? 0 : luaL_error(lua, "agent:set_relation: out of memory");
}

#define MAX_PROLONGING 1e6

static int prolong(lua_State *lua)
{
    method_call call;
    enter(&call, lua, SCRIPT_WRITES, "agent:prolong");
    double seconds = luaL_checknumber(lua, 3);
    luaL_argcheck(lua, seconds >= 0 && seconds <= MAX_PROLONGING, 3, "seconds have to be from 0 to 1000000");
    wits_perception_prolong(call.senses, call.agent, optional_id(lua, 2), micros_from(seconds));
    return 0;
}

static int report(lua_State *lua)
{
    method_call call;
    enter(&call, lua, SCRIPT_WRITES, "agent:report");
    audience to = (audience)choose(&call, "audience", luaL_optstring(lua, 3, "nearby"), wits_perception_audiences);
    wits_sandbox_pay(lua, 60);
    lua_pushboolean(lua, wits_perception_report(call.senses, call.agent, optional_id(lua, 2), to));
    return 1;
}

static int noise(lua_State *lua)
{
    static const char *const keys[] = {"position", "radius", "priority", "props", NULL};
    method_call call;
    enter(&call, lua, SCRIPT_WRITES, "agent:noise");
    wits_noise_def def = {
        .size = sizeof def, .kind = wits_bind_check_name(lua, luaL_checkstring(lua, 2)), .source = call.agent};
    open_options(&call, 3, keys);
    def.position = position_option(&call, WITS_NONE);
    def.radius = number_option(&call, "radius", 0, MAX_NOISE_RADIUS);
    def.priority = number_option(&call, "priority", 0, MAX_PRIORITY);
    def.props = props_option(&call);
    wits_sandbox_pay(lua, 60);
    wits_bind_mention(lua, MENTION_NOISE_GIVEN, def.kind);
    wits_status status = wits_perception_noise(call.senses, &def);
    if (status == WITS_LIMIT)
        return luaL_error(lua, "agent:noise: more than %d noises in one tick", MAX_WAITING_NOISES);
    return status == WITS_OK ? 0 : luaL_error(lua, "agent:noise: out of memory");
}

void wits_bind_memories(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"memories", memories},
                                       {"recall", recall},
                                       {"shared", shared},
                                       {"knows", knows},
                                       {"remember", remember},
                                       {"forget", forget},
                                       {"dismiss", dismiss},
                                       {"prolong", prolong},
                                       {"report", report},
                                       {"noise", noise},
                                       {"set_relation", set_relation},
                                       {NULL, NULL}};
    wits_bind_members(lua, methods, NULL);
}
