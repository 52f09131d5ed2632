/* The gate: the core's calls into the scripts. Nothing here raises an error outside a protected call. */
#include "script/bindings/gate.h"

#include "core/agent/when.h"
#include "script/bindings/markers.h"
#include "script/tracing/tracer.h"
#include "support/sort.h"
#include "support/specialised.h"
#include "support/utf8.h"

enum {
    RESULTS = 2,
    LEFT = RESULTS + 1,   /* on the stack by a call: one value of the sandbox's lies under its results */
    LONGEST_ANSWER = 500, /* bytes of a string that are kept */
    CALL_WORK = 50,       /* for the call itself, and its instructions short of a check of the budget */
    STACK_NEEDED = 12
};

static int push_and_call(lua_State *lua)
{
    const script_call *call = lua_touserdata(lua, 1);
    luaL_checkstack(lua, (int)call->arg_count + STACK_NEEDED, NULL);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->function->handle);
    if (call->agent)
        wits_bind_push_id(lua, call->agent);
    else
        wits_bind_push_director(lua);
    for (uint32_t i = 0; i < call->arg_count; i++)
        wits_bind_push_value(lua, call->args[i]);
    lua_call(lua, (int)call->arg_count + 1, RESULTS);
    return RESULTS;
}

/* Pushes the function and its arguments, and returns how many arguments. Most calls pass only handles that exist, and
 * need no memory; the rest go through a function that may fail safely. */
static int push_call(const bindings *bound, lua_State *lua, const script_call *call)
{
    int self = bindings_cached_handle(bound, call->agent);
    bool bare = call->arg_count == 0 || (call->arg_count == 1 && call->args[0].type == WITS_NIL);
    int argument =
        call->arg_count == 1 && call->args[0].type == WITS_ID ? bindings_cached_handle(bound, call->args[0].as.id) : 0;
    if (!self || (!bare && !argument)) {
        lua_pushcfunction(lua, push_and_call);
        lua_pushlightuserdata(lua, (void *)call);
        return 1;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->function->handle);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, self);
    if (argument)
        lua_rawgeti(lua, LUA_REGISTRYINDEX, argument);
    return argument ? 2 : 1;
}

/* `traceback` may be NULL. */
static void report(const bindings *bound, const script_call *call, const char *message, const char *traceback)
{
    if (wits_scene_location_length(message) > 0)
        wits_scene_report_raised(bound->systems->scene, call->agent, message, traceback);
    else
        wits_scene_report_at(bound->systems->scene, call->agent, call->function->where, "%s", message);
}

/* For the call that has just failed. */
OUT_OF_LINE static void report_raised(const bindings *bound, const script_call *call, const char *message)
{
    const scene_state *scene = bound->systems->scene;
    const callback *function = call->function;
    text traceback = {.memory = scene->memory};
    wits_sandbox_traceback(bound->box, scene_name(scene, function->name), scene_name(scene, function->where.file),
                           function->where.line, &traceback);
    report(bound, call, message, traceback.failed ? NULL : traceback.characters);
    wits_text_dispose(&traceback);
}

static random_stream *random_for(bindings *bound, wits_id id)
{
    if (!id)
        return &bound->systems->director->random;
    agent_state *agent = wits_agents_find(bound->systems->agents, id);
    if (agent && !bound->systems->scene->observing)
        return wits_agent_random(agent);
    bound->idle_random = agent ? *wits_agent_random(agent) : bound->idle_random;
    return &bound->idle_random;
}

/* Leaves LEFT values on the stack, unless it fails. */
static bool run_as_agent(bindings *bound, lua_State *lua, const script_call *call)
{
    bound->counted.table = NULL;
    wits_id outer_agent = bound->agent;
    script_access outer_access = bound->access;
    random_stream *outer_random = bound->random;
    bound->agent = call->agent;
    bound->access = call->access;
    wits_sandbox_use_random(bound->box, bound->random = random_for(bound, call->agent));
    profile *timing = bound->game->timing;
    profile_entry began = {0};
    if (timing->is_running)
        began = wits_profile_enter(timing, outer_random ? wits_sandbox_spent(bound->box) : 0);
    tracer *follower = bound->game->tracer;
    if (follower)
        wits_tracer_enter(follower, bound, call);
    wits_bind_update_cache(lua);
    wits_sandbox_begin_call(bound->box);
    bool ran = wits_sandbox_finish_call(bound->box, push_call(bound, lua, call), RESULTS);
    if (timing->is_running)
        wits_profile_leave(timing, began, call->function,
                           wits_sandbox_spent(bound->box) + (outer_random ? 0 : CALL_WORK));
    source_line returned_at = follower ? wits_tracer_leave(follower, bound, call, ran) : NOWHERE;
    if (returned_at.file && !outer_random)
        bound->refused_at = returned_at;
    bound->agent = outer_agent;
    bound->access = outer_access;
    if (outer_random)
        wits_sandbox_use_random(bound->box, outer_random);
    if (outer_random && outer_agent != call->agent)
        wits_bind_update_cache(lua);
    bound->random = outer_random;
    if (!ran)
        lua_pop(lua, 1);
    return ran;
}

/* It holds for a save that is loaded under the same scripts, and matches nothing under others. */
static uint64_t runaway_key(const bindings *bound, const script_call *call)
{
    uint64_t function = (uint64_t)call->function->where.line << 32 | (uint32_t)call->function->handle;
    return hash_combine(hash_combine(bound->fingerprint, function), call->agent) | 1;
}

OUT_OF_LINE static void report_runaway(bindings *bound, const script_call *call)
{
    scene_state *scene = bound->systems->scene;
    text *message = &bound->message;
    wits_text_clear(message);
    wits_text_add(
        message,
        "%s; until the scripts reload, the callback fails for %s without running, apart from a retry now and then",
        wits_sandbox_error(bound->box), call->agent ? "this agent" : "the director");
    const char *words = message->failed ? wits_sandbox_error(bound->box) : text_string(message);
    wits_runaways_note(&scene->budget, &scene->objects, (runaway){runaway_key(bound, call), call->agent, 0, words},
                       scene->now);
    report_raised(bound, call, words);
}

/* The same, within the budget of the tick, and unless the callback is known to run away. It reports a failure. */
static bool run(bindings *bound, lua_State *lua, const script_call *call)
{
    scene_state *scene = bound->systems->scene;
    script_budget *budget = &scene->budget;
    const runaway *known = budget->runaways.count ? wits_runaways_find(budget, runaway_key(bound, call)) : NULL;
    if (known && (scene->observing || !wits_runaways_may_retry(budget, known, scene->now))) {
        report(bound, call, known->message, NULL);
        return false;
    }
    if (!lua_checkstack(lua, STACK_NEEDED)) {
        report(bound, call, "out of memory", NULL);
        return false;
    }
    /* A nested call spends the budget of the outermost, which alone is blamed when that runs out. */
    bool outermost = !bound->random;
    if (outermost) {
        bound->systems->places->work = 0; /* it was the core's own */
        wits_sandbox_ration(bound->box, script_budget_ration(budget));
    }
    bool ran = run_as_agent(bound, lua, call);
    bool counts = outermost && !scene->observing;
    bool ran_away = !ran && wits_sandbox_ran_away(bound->box);
    if (counts)
        budget->spent += CALL_WORK + wits_sandbox_spent(bound->box);
    if (known && !ran_away)
        wits_runaways_remove(budget, scene->memory, runaway_key(bound, call));
    if (ran_away && counts)
        report_runaway(bound, call);
    else if (!ran)
        report_raised(bound, call, wits_sandbox_error(bound->box));
    return ran;
}

static const char *keep_string(scene_state *scene, const script_call *call, const char *string, text *storage)
{
    size_t length = strlen(string);
    if (length > LONGEST_ANSWER)
        wits_scene_note_cut(scene, call->function->where,
                            "this function returned a string of more than %d bytes, which is cut", LONGEST_ANSWER);
    wits_text_clear(storage);
    wits_text_add_bytes(storage, string, length <= LONGEST_ANSWER ? length : wits_utf8_whole(string, LONGEST_ANSWER));
    return text_string(storage);
}

SPECIALISED void take_answer(scene_state *scene, const script_call *call, lua_State *lua, int index, text *storage,
                             wits_value *value)
{
    if (!wits_bind_to_value(lua, index, value) || value->type == WITS_TABLE)
        *value = wits_nested(NULL);
    else if (value->type == WITS_STRING)
        value->as.string = keep_string(scene, call, value->as.string, storage);
}

/* A `check` refuses with false and a reason, so a stage that does the same is probably meant to fail. */
static void note_false_return(bindings *bound, const callback *stage)
{
    const scene_state *scene = bound->systems->scene;
    const char *name = scene_name(scene, stage->name);
    mention_entry *entry = name && !scene->observing
                               ? wits_mentions_add(&bound->mentions, MENTION_FALSE_RETURN, name, strlen(name))
                               : NULL;
    if (entry && !entry->file)
        wits_mentions_locate(entry, scene_name(scene, stage->where.file), stage->where.line, false);
}

/* Why the function's `when` fails, or NULL. Within another callback, that one pays for the work. */
static const char *objection_to(const bindings *bound, const script_call *call)
{
    scene_state *scene = bound->systems->scene;
    place_system *places = bound->systems->places;
    bool outermost = !bound->random;
    if (outermost)
        places->work = 0; /* it was the core's own */
    const char *why = wits_when_objection(bound->systems->agents, call->agent, call->function->when);
    if (outermost) {
        scene->budget.spent += scene->observing ? 0 : places->work;
        places->work = 0;
    }
    if (bound->game->tracer && (why || !call->function->handle))
        wits_tracer_skip(bound->game->tracer, bound, call, why);
    return why;
}

static bool gate_call(void *user, const script_call *call, script_answer *answer)
{
    bindings *bound = user;
    if (call->function->when) {
        const char *why = objection_to(bound, call);
        if (why || !call->function->handle) {
            *answer = (script_answer){wits_boolean(!why), value_from_string(why), call->function->where};
            return true;
        }
    }
    lua_State *lua = wits_sandbox_state(bound->box);
    bound->refused_at = (source_line){0};
    bool ran = run(bound, lua, call);
    answer->where = bound->refused_at.file ? bound->refused_at : call->function->where;
    bound->refused_at = (source_line){0};
    if (!ran)
        return false;
    take_answer(bound->systems->scene, call, lua, -2, &bound->answers[0], &answer->first);
    take_answer(bound->systems->scene, call, lua, -1, &bound->answers[1], &answer->second);
    if (call->access == SCRIPT_ACTS && answer->second.type == WITS_STRING && answer->first.type == WITS_BOOLEAN &&
        !answer->first.as.boolean)
        note_false_return(bound, call->function);
    lua_pop(lua, LEFT);
    return true;
}

/* Puts the stack back to `top`, and reports the bindings' message if there is one. */
static bool conclude(bindings *bound, lua_State *lua, int top, const script_call *call)
{
    lua_settop(lua, top);
    if (bound->message.length == 0 && !bound->message.failed)
        return true;
    wits_scene_report_at(bound->systems->scene, call->agent, call->function->where, "%s", text_string(&bound->message));
    return false;
}

typedef struct reference_list {
    wits_value *items;
    uint32_t count, capacity;
    text *problem;
} reference_list;

/* `what` is the value's type in words. */
static void add_reference(reference_list *list, wits_value value, const char *what)
{
    value = reference_from(value);
    if (value.type == WITS_NIL || list->problem->length > 0)
        return;
    if (!value_is_reference(value))
        wits_text_add(list->problem, "this function has to return places, entities, memories or vectors, not %s", what);
    else if (value.type == WITS_VECTOR && !vec_is_valid(value.as.vector))
        wits_text_add(list->problem, "this function returned a point that is not finite");
    else if (list->count < list->capacity)
        list->items[list->count++] = value;
}

static void add_reference_at(reference_list *list, lua_State *lua, int index)
{
    wits_value value;
    if (!wits_bind_to_value(lua, index, &value))
        value = wits_nested(NULL);
    add_reference(list, value, value_is_reference(value) ? "" : wits_bind_type_name(lua, index));
}

static bool gate_call_for_references(void *user, const script_call *call, wits_value *references, uint32_t capacity,
                                     uint32_t *count, const char **reason)
{
    bindings *bound = user;
    lua_State *lua = wits_sandbox_state(bound->box);
    int top = lua_gettop(lua);
    *count = 0;
    *reason = call->function->when ? objection_to(bound, call) : NULL;
    if (*reason)
        return true;
    if (!run(bound, lua, call))
        return false;
    reference_list list = {references, 0, capacity, wits_bind_message(lua)};
    wits_value whole;
    int first = top + LEFT - 1;
    if (lua_istable(lua, first)) {
        for (lua_Integer i = 1; list.count < capacity && lua_rawgeti(lua, first, i) != LUA_TNIL; i++) {
            add_reference_at(&list, lua, -1);
            lua_pop(lua, 1);
        }
    } else if (wits_bind_to_value(lua, first, &whole) && whole.type == WITS_TABLE) {
        for (size_t i = 1; i <= wits_table_length(whole.as.table); i++) {
            wits_value item = wits_table_find(whole.as.table, wits_integer((int64_t)i));
            add_reference(&list, item, wits_value_type_name(item.type));
        }
    } else {
        add_reference_at(&list, lua, first);
    }
    *count = list.count;
    if (list.count == 0 && lua_type(lua, first + 1) == LUA_TSTRING) {
        wits_value second;
        take_answer(bound->systems->scene, call, lua, first + 1, &bound->answers[1], &second);
        *reason = wits_to_string(second, NULL);
    }
    return conclude(bound, lua, top, call);
}

/* The value that is wanted of a fact is on top of the stack. */
static bool read_want(const bindings *bound, lua_State *lua, const script_call *call, const char *name, fact_want *want,
                      text *problem)
{
    const symbols *names = &bound->systems->scene->names;
    const fact_def *fact = wits_rules_find_fact(bound->rules, names, name, problem);
    const marker_userdata *marker = wits_bind_to_userdata(lua, -1, USERDATA_MARKER);
    wits_comparison comparison = WITS_EQUAL;
    wits_value value;
    if (marker && strncmp(marker->name, "at_", strlen("at_")) == 0) {
        comparison = strcmp(marker->name, "at_least") == 0 ? WITS_AT_LEAST : WITS_AT_MOST;
        lua_getiuservalue(lua, -1, 1);
        lua_remove(lua, -2);
    }
    if (marker && strcmp(marker->name, "arg") == 0 && call->arg_count > 0)
        value = call->args[0];
    else if (!wits_bind_to_value(lua, -1, &value))
        value = wits_nested(NULL);
    return fact && wits_rules_make_want(bound->rules, names, fact, comparison, value, want, problem);
}

static int compare_wants(const void *a, const void *b)
{
    return (int)((const fact_want *)a)->fact - (int)((const fact_want *)b)->fact;
}

/* Lua's own order of keys differs from process to process, so the wants are sorted, and of several faults the one
 * whose message comes first is reported. */
static void read_wants(bindings *bound, lua_State *lua, const script_call *call, fact_want *wants, uint32_t capacity,
                       uint32_t *count)
{
    text *reported = &bound->message;
    text *problem = &bound->answers[0];
    uint32_t entries = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        fact_want want;
        wits_text_clear(problem);
        if (lua_type(lua, -2) != LUA_TSTRING)
            wits_text_add(problem, "`wants` returned an entry that is not `fact = value`");
        else if (read_want(bound, lua, call, lua_tostring(lua, -2), &want, problem) && entries++ < capacity)
            wants[(*count)++] = want;
        reported->failed |= problem->failed;
        if (problem->length > 0 && (reported->length == 0 || strcmp(text_string(problem), text_string(reported)) < 0)) {
            wits_text_clear(reported);
            wits_text_add(reported, "%s", text_string(problem));
        }
    }
    if (entries > capacity && reported->length == 0)
        wits_text_add(reported, "`wants` returned more than the limit of %u conditions", (unsigned)capacity);
    wits_sort(wants, *count, sizeof *wants, compare_wants);
}

static bool gate_call_for_wants(void *user, const script_call *call, fact_want *wants, uint32_t capacity,
                                uint32_t *count)
{
    bindings *bound = user;
    lua_State *lua = wits_sandbox_state(bound->box);
    int top = lua_gettop(lua);
    *count = 0;
    if (!run(bound, lua, call))
        return false;
    text *problem = wits_bind_message(lua);
    lua_pop(lua, RESULTS - 1);
    if (lua_istable(lua, -1))
        read_wants(bound, lua, call, wants, capacity, count);
    else
        wits_text_add(problem, "`wants` has to return a table of conditions, not %s", wits_bind_type_name(lua, -1));
    return conclude(bound, lua, top, call);
}

script_gate wits_gate_for(bindings *bound)
{
    return (script_gate){bound, gate_call, gate_call_for_references, gate_call_for_wants};
}
