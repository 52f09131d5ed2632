/* Choosing among places: agent:query, agent:places, agent:find_cover, and the tests that they filter by. */
#include "core/agent/inspection.h"
#include "core/places/queries.h"
#include "script/bindings/options.h"

#define DEFAULT_COVER_RADIUS 8.0
/* A shadow widens with distance, so its nearest point is often its farthest from the obstacle. This favours its head.
 */
#define HUGGING_WEIGHT 0.75

enum {
    DEFAULT_PLACES = 16,
    DEFAULT_POINTS = 4,
    DEFAULT_SHORTLIST = 16,
    MAX_PLACES = 1024,
    OPTIONS = 3 /* the argument that holds a query's options */
};

typedef struct scored_place {
    located where;
    double score;
} scored_place;

static place_judge judge_of(const bindings *bound)
{
    return (place_judge){.agent = bound->agent,
                         .position = objects_find(&bound->systems->scene->objects, bound->agent)->position};
}

/* Reads what both queries take. With a `score`, the query's limit becomes the shortlist's; the real one is returned. */
static uint32_t read_ranking(const options *given, place_query *query)
{
    if (option_at(given, "around"))
        query->centre = wits_bind_check_point(given->lua, option_at(given, "around"));
    query->by_route = option_is_true(given, "by_route");
    query->adds_detours = !option_at(given, "around");
    int score = option_at(given, "score");
    if (score && !lua_isfunction(given->lua, score))
        luaL_error(given->lua, "`score` has to be a function of the agent and a place");
    query->radius = option_number(given, "within", query->radius, 0, INFINITY);
    if (query->judge && query->judge->threatened && option_is_true(given, "range")) {
        query->range = option_number(given, "range", 0, 0, WITS_MAX_COORDINATE);
        query->range_weight = option_number(given, "range_weight", 1, 0, 1000);
    }
    uint32_t limit = (uint32_t)option_number(given, "limit", query->limit, 1, MAX_PLACES);
    double shortlist = option_number(given, "shortlist", DEFAULT_SHORTLIST, 1, MAX_PLACES);
    query->limit = score && shortlist > limit ? (uint32_t)shortlist : limit;
    return limit;
}

static void push_place(lua_State *lua, located where)
{
    if (where.id)
        wits_bind_push_id(lua, where.id);
    else
        wits_bind_push_vector(lua, where.position);
}

/* False when the script rules the place out. The first reason that it gives for that goes to the index `reason`. */
static bool ask_score(lua_State *lua, int score, int reason, scored_place *place)
{
    lua_pushvalue(lua, score);
    lua_pushvalue(lua, 1);
    push_place(lua, place->where);
    lua_call(lua, 2, 2);
    if (!lua_toboolean(lua, -2) && lua_type(lua, -1) == LUA_TSTRING && lua_isnil(lua, reason))
        lua_replace(lua, reason);
    else
        lua_pop(lua, 1);
    bool scored = lua_toboolean(lua, -1);
    place->score = lua_tonumber(lua, -1);
    if (scored && (lua_type(lua, -1) != LUA_TNUMBER || isnan(place->score)))
        luaL_error(lua, "`score` has to return a number, or nil to rule the place out, not %s",
                   isnan(place->score) ? "NaN" : wits_bind_type_name(lua, -1));
    lua_pop(lua, 1);
    return scored;
}

/* Returns the list of the best by `score`, and if that is empty any reason that it gave. It may run queries of its own,
 * so the shortlist is copied first. */
static int give_scored(lua_State *lua, int score, const place_system *places, uint32_t limit)
{
    uint32_t count = places->found.count;
    scored_place *list = lua_newuserdatauv(lua, count * sizeof *list, 0);
    for (uint32_t i = 0; i < count; i++)
        list[i].where = places->found.items[i].where;
    lua_pushnil(lua);
    int reason = lua_gettop(lua);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        scored_place next = list[i];
        if (!ask_score(lua, score, reason, &next))
            continue;
        uint32_t at = kept++;
        for (; at > 0 && list[at - 1].score < next.score; at--)
            list[at] = list[at - 1];
        list[at] = next;
        wits_sandbox_pay(lua, 15 + (kept - at) / 2);
    }
    kept = kept < limit ? kept : limit;
    lua_createtable(lua, (int)kept, 0);
    for (uint32_t i = 0; i < kept; i++) {
        push_place(lua, list[i].where);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    if (kept > 0 || lua_isnil(lua, reason))
        return 1;
    lua_pushvalue(lua, reason);
    return 2;
}

/* Returns the list and, if validity has left it empty, the reason. */
static int give_found(const options *given, const place_system *places, uint32_t limit, place_fault chief)
{
    lua_State *lua = given->lua;
    uint32_t count = places->found.count;
    bindings_pay(lua, 40 + 5 * (uint64_t)count);
    if (count > 0 && option_at(given, "score"))
        return give_scored(lua, option_at(given, "score"), places, limit);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        push_place(lua, places->found.items[i].where);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    if (count > 0 || !chief)
        return 1;
    lua_pushstring(lua, wits_validity_name(chief));
    return 2;
}

static int agent_places(lua_State *lua)
{
    static const char *const keys[] = {"around", "within",       "limit", "props",     "usable",   "threat",
                                       "range",  "range_weight", "score", "shortlist", "by_route", NULL};
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:places");
    place_system *places = bound->systems->places;
    const char *kind = luaL_optstring(lua, 2, NULL);
    wits_bind_mention(lua, MENTION_PLACE_WANTED, kind);
    place_judge judge = judge_of(bound);
    place_query query = {
        .kind = wits_bind_symbol(lua, kind), .centre = judge.position, .radius = INFINITY, .limit = DEFAULT_PLACES};
    options given;
    wits_options_read(&given, lua, OPTIONS, "agent:places", keys);
    judge.threatened = wits_bind_locate_option(&given, "threat", &judge.threat);
    query.judge = option_is_true(&given, "threat") || option_is_true(&given, "usable") ? &judge : NULL;
    uint32_t limit = read_ranking(&given, &query);
    query.props = option_at(&given, "props") ? wits_bind_optional_table(lua, option_at(&given, "props")) : NULL;
    place_fault chief = PLACE_VALID;
    places->found.count = 0;
    if ((query.kind || !kind) && !wits_places_find(places, bound->agent, &query, &chief))
        return luaL_error(lua, "out of memory");
    return give_found(&given, places, limit, chief);
}

static int give_verdict(lua_State *lua, place_fault found)
{
    lua_pushboolean(lua, !found);
    if (found)
        lua_pushstring(lua, wits_validity_name(found));
    return found ? 2 : 1;
}

static int agent_can_use(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:can_use");
    wits_id place = wits_bind_check_id(lua, 2);
    place_judge judge = judge_of(bound);
    judge.threatened = wits_bind_locate(lua, 3, &judge.threat);
    bool sure;
    return give_verdict(lua, wits_validity_of(bound->systems->places, &judge, place, &sure));
}

/* The terms are those of the kind that the option `like` names. */
static void read_cover(const options *given, cover_query *cover)
{
    lua_State *lua = given->lua;
    static const char *const rays[] = {[WITS_RAY_SIGHT] = "sight", [WITS_RAY_FIRE] = "fire", NULL};
    const system_set *systems = bindings_of(lua)->systems;
    *cover = (cover_query){wits_places_kind(systems->places, 0)->terms, 1, 0.6, WITS_RAY_SIGHT};
    cover->terms.hides = 1;
    int like = option_at(given, "like");
    if (like) {
        const char *name = lua_type(lua, like) == LUA_TSTRING ? lua_tostring(lua, like) : NULL;
        const place_kind *kind = wits_places_kind(systems->places, wits_bind_symbol(lua, name));
        if (!kind->name)
            luaL_error(lua, "`like` has to name a wits.place_kind, which \"%s\" is not",
                       luaL_tolstring(lua, like, NULL));
        cover->terms = wits_places_terms(systems->places, kind, bindings_of(lua)->agent);
        cover->terms.least_cosine = -INFINITY;
    }
    int ray = option_at(given, "ray");
    if (ray) {
        const char *name = lua_type(lua, ray) == LUA_TSTRING ? lua_tostring(lua, ray) : "";
        cover->ray = strcmp(name, rays[WITS_RAY_FIRE]) == 0 ? WITS_RAY_FIRE : WITS_RAY_SIGHT;
        if (strcmp(name, rays[cover->ray]) != 0)
            luaL_error(lua, "`ray` has to be \"sight\" or \"fire\"");
    }
    double height = cover->terms.hides > 0 ? cover->terms.hides : 1;
    cover->terms.hides = option_number(given, "height", height, 0, 100);
    cover->step = option_number(given, "step", cover->step, 0.25, 100);
    cover->width = option_number(given, "width", cover->width, 0, 100);
}

static const char *const cover_keys[] = {"around", "within", "limit", "range",  "range_weight", "score",    "shortlist",
                                         "step",   "like",   "ray",   "height", "width",        "by_route", NULL};

static int agent_find_cover(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:find_cover");
    place_system *places = bound->systems->places;
    place_judge judge = judge_of(bound);
    place_query query = {.centre = judge.position,
                         .radius = DEFAULT_COVER_RADIUS,
                         .limit = DEFAULT_POINTS,
                         .judge = &judge,
                         .range_weight = HUGGING_WEIGHT};
    cover_query cover;
    options given;
    judge.threatened = wits_bind_locate(lua, 2, &judge.threat);
    wits_options_read(&given, lua, OPTIONS, "agent:find_cover", cover_keys);
    uint32_t limit = read_ranking(&given, &query);
    read_cover(&given, &cover);
    if (query.radius > cover.step * MAX_COVER_STEPS)
        return luaL_error(lua, "`within` can be at most %d times `step`", (int)MAX_COVER_STEPS);
    place_fault chief = judge.threatened ? PLACE_VALID : PLACE_UNKNOWN;
    places->found.count = 0;
    if (judge.threatened && !wits_places_find_cover(places, &query, &cover, &chief))
        return luaL_error(lua, "out of memory");
    return give_found(&given, places, limit, chief);
}

static int agent_is_cover(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:is_cover");
    wits_vec3 point = wits_bind_check_point(lua, 2);
    place_judge judge = judge_of(bound);
    cover_query cover;
    options given;
    wits_options_read(&given, lua, 4, "agent:is_cover", cover_keys);
    read_cover(&given, &cover);
    judge.threatened = wits_bind_locate(lua, 3, &judge.threat);
    return give_verdict(lua, judge.threatened ? wits_places_judge_cover(bound->systems->places, &judge, &cover, point)
                                              : PLACE_UNKNOWN);
}

/* An action gives commands on the result, before an answer could wake the agent. So for an action the game is asked at
 * once, and the query is run again with whatever it has answered. */
static bool run_query(const bindings *bound, agent_state *agent, const query_def *query, wits_value subject,
                      query_result *result)
{
    static const int most_rounds = 4;
    agent_system *agents = bound->systems->agents;
    bool asks_now = bound->access == SCRIPT_ACTS && !bound->systems->scene->observing;
    for (int round = 1;; round++) {
        uint64_t guesses = wits_agents_guesses(agents);
        if (!wits_agents_query(agents, agent, query, subject, wits_nil(), result))
            return false;
        if (!asks_now || round == most_rounds || !wits_agents_settle_guesses(agents, guesses))
            return true;
    }
}

static int agent_query(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent:query");
    const scene_state *scene = bound->systems->scene;
    agent_state *agent = wits_agents_find(bound->systems->agents, bound->agent);
    const char *name = luaL_checkstring(lua, 2);
    const query_def *query = wits_rules_query(bound->rules, &scene->names, name, NULL);
    if (!query) {
        spelling guess = {.typed = name};
        wits_sandbox_pay_for_hint(lua, name, bound->rules->query_count);
        wits_rules_query(bound->rules, &scene->names, name, &guess);
        text *message = wits_bind_message(lua);
        wits_text_add(message, "agent:query: unknown query \"%s\"", name);
        wits_spelling_suggest(&guess, message);
        return wits_bind_raise(lua);
    }
    wits_value subject = lua_isnone(lua, 3) ? wits_agent_subject(agent) : wits_bind_check_reference(lua, 3);
    query_result result;
    wits_sandbox_enter(lua, FRAME_LARGE);
    bool ran = run_query(bound, agent, query, subject, &result);
    wits_sandbox_leave(lua, FRAME_LARGE);
    bindings_pay(lua, 40 + 5 * (uint64_t)result.count);
    if (!ran)
        return luaL_error(lua, "query \"%s\" failed: %s", name, text_string(&scene->last_fault));
    lua_createtable(lua, (int)result.count, 0);
    for (uint32_t i = 0; i < result.count; i++) {
        wits_bind_push_value(lua, result.found[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    if (result.count > 0)
        return 1;
    lua_pushstring(lua, result.reason);
    return 2;
}

void wits_bind_place_queries(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"query", agent_query},       {"places", agent_places},
                                       {"can_use", agent_can_use},   {"find_cover", agent_find_cover},
                                       {"is_cover", agent_is_cover}, {NULL, NULL}};
    wits_bind_members(lua, methods, NULL);
}
