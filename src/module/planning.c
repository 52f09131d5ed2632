/* A planning problem as a Lua object. Its user value keeps its runtime, and closing the runtime closes it. */
#include "host.h"

typedef struct host_problem {
    host_object object;
    wits_problem *problem;
    struct host_problem *next, **link; /* in its runtime's list; `link` is what points here */
} host_problem;

static void enter_problem(host_call *call, int index)
{
    call->problem = ((host_problem *)lua_touserdata(call->lua, index))->problem;
    lua_getiuservalue(call->lua, index, 1);
    host_use_object(call, -1, HOST_RUNTIME, "its runtime");
}

static void release_problem(host_object *object)
{
    host_problem *self = (host_problem *)object;
    wits_problem_destroy(self->problem);
    *self->link = self->next;
    if (self->next)
        self->next->link = self->link;
    *self = (host_problem){0};
}

void host_close_problems(host_runtime *ai)
{
    for (host_problem *self = ai->problems, *next = NULL; self; self = next) {
        next = self->next;
        release_problem(&self->object);
    }
}

static int new_problem(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    host_problem *self = host_new_object(call, &host_problem_class, sizeof *self, 1);
    lua_pushvalue(call->lua, 1);
    lua_setiuservalue(call->lua, -2, 1);
    wits_problem *problem = wits_problem_create(call->runtime, agent);
    if (!problem)
        return host_fail(call, wits_last_error(call->runtime));
    *self =
        (host_problem){{.type = &host_problem_class, .open = true}, problem, call->ai->problems, &call->ai->problems};
    if (self->next)
        self->next->link = &self->next;
    call->ai->problems = self;
    return 1;
}

const host_method host_planning_methods[] = {{"ai:problem", new_problem}, {NULL, NULL}};

static wits_status give_assumption(host_call *call, wits_value value)
{
    return wits_problem_assume(call->problem, host_string(call, 2, "fact"), value);
}

static int assume(host_call *call)
{
    return host_give_fact(call, 3, give_assumption);
}

static wits_status give_want(host_call *call, wits_value value)
{
    static const char *const comparisons[] = {
        [WITS_EQUAL] = "equal", [WITS_AT_LEAST] = "at_least", [WITS_AT_MOST] = "at_most", NULL};
    int comparison = lua_isnil(call->lua, 4) ? WITS_EQUAL : host_choice(call, 4, "comparison", comparisons);
    return wits_problem_want(call->problem, host_string(call, 2, "fact"), (wits_comparison)comparison, value);
}

static int want(host_call *call)
{
    return host_give_fact(call, 3, give_want);
}

static int want_goal(host_call *call)
{
    return host_result(call, wits_problem_want_goal(call->problem, host_string(call, 2, "goal")));
}

static uint32_t budget_at(host_call *call, int index)
{
    return lua_isnil(call->lua, index) ? 0 : host_count(call, index, "budget");
}

static int solve(host_call *call)
{
    static const char *const statuses[] = {
        [WITS_PLAN_FOUND] = "found", [WITS_PLAN_IMPOSSIBLE] = "impossible", [WITS_PLAN_GAVE_UP] = "gave_up"};
    lua_State *lua = call->lua;
    const wits_solution *lent = wits_problem_solve(call->problem, budget_at(call, 2));
    if (!lent)
        return host_fail(call, wits_last_error(call->runtime));
    wits_solution solution = *lent;
    lua_pushstring(lua, solution.error);
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "error");
    lua_pushstring(lua, statuses[solution.status]);
    lua_setfield(lua, -2, "status");
    lua_pushinteger(lua, (lua_Integer)solution.expansions);
    lua_setfield(lua, -2, "expansions");
    if (solution.status != WITS_PLAN_FOUND)
        return 1;
    lua_pushnumber(lua, solution.cost);
    lua_setfield(lua, -2, "cost");
    lua_newtable(lua);
    for (uint32_t i = 0; i < solution.step_count; i++) {
        lua_pushstring(lua, wits_problem_step(call->problem, i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(lua, -2, "plan");
    return 1;
}

static int explain(host_call *call)
{
    return host_table_result(call, wits_problem_explain(call->problem, budget_at(call, 2)));
}

static int why_not(host_call *call)
{
    const char *action = host_string(call, 2, "action");
    return host_table_result(call, wits_problem_why_not(call->problem, action, budget_at(call, 3)));
}

static const host_method problem_methods[] = {
    {"problem:assume", assume},
    {"problem:want", want},
    {"problem:want_goal", want_goal},
    {"problem:solve", solve},
    {"problem:explain", explain},
    {"problem:why_not", why_not},
    {NULL, NULL},
};

static const host_method *const problem_groups[] = {problem_methods, NULL};

const host_class host_problem_class = {HOST_PROBLEM, problem_groups, enter_problem, release_problem};
