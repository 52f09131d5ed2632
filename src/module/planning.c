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

int host_ai_problem(host_call *call)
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

int host_problem_solve(host_call *call)
{
    lua_State *lua = call->lua;
    const wits_solution *lent =
        wits_problem_solve(call->problem, lua_isnil(lua, 2) ? 0 : host_count(call, 2, "budget"));
    if (!lent)
        return host_fail(call, wits_last_error(call->runtime));
    wits_solution solution = *lent;
    lua_pushstring(lua, solution.error);
    lua_newtable(lua);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "error");
    lua_pushstring(lua, host_plan_status_names[solution.status]);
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

const host_class host_problem_class = {HOST_PROBLEM, host_problem_methods, enter_problem, release_problem};
