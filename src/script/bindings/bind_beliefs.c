/* The fields through which a script reads what the running agent believes, and how alarmed it is. */
#include "script/bindings/bind_memories.h"

static perception *senses_of(lua_State *lua)
{
    return bindings_of(lua)->systems->senses;
}

/* What is unknown reads as unseen, unsure and infinitely old, so that a script need not test before it compares. */
static belief belief_at(lua_State *lua)
{
    belief known;
    if (!wits_perception_recall(senses_of(lua), bindings_of(lua)->agent, bindings_of(lua)->self, &known))
        return (belief){.age = MICROS_FOREVER};
    return known;
}

static const memory *memory_at(lua_State *lua)
{
    return wits_perception_memory(senses_of(lua), bindings_of(lua)->agent, bindings_of(lua)->self);
}

static int give(lua_State *lua, wits_value value)
{
    wits_bind_push_value(lua, value);
    return 1;
}

static int give_name(lua_State *lua, symbol name)
{
    return give(lua, value_from_string(scene_name(bindings_of(lua)->systems->scene, name)));
}

static int get_visible(lua_State *lua)
{
    return give(lua, wits_boolean(belief_at(lua).visible));
}

static int get_confidence(lua_State *lua)
{
    return give(lua, wits_number(belief_at(lua).confidence));
}

static int get_age(lua_State *lua)
{
    micros age = belief_at(lua).age;
    return give(lua, wits_number(age < MICROS_FOREVER ? seconds_from(age) : INFINITY));
}

static int get_props(lua_State *lua)
{
    wits_bind_push_props(lua, bindings_of(lua)->self, belief_at(lua).props);
    return 1;
}

static int get_type(lua_State *lua)
{
    const memory *known = memory_at(lua);
    return give_name(lua, known ? known->type : 0);
}

static const object *object_at(lua_State *lua)
{
    return objects_find(&bindings_of(lua)->systems->scene->objects, bindings_of(lua)->self);
}

static int get_kind(lua_State *lua)
{
    const memory *known = memory_at(lua);
    const object *truth = object_at(lua);
    return give_name(lua, known ? known->kind : truth ? truth->kind : 0);
}

/* An object that changed teams out of sight is still believed to be on the team that it was last seen on. */
static int get_team(lua_State *lua)
{
    const memory *known = memory_at(lua);
    const object *truth = object_at(lua);
    return give_name(lua, known ? known->team : truth ? truth->team : 0);
}

static int get_about(lua_State *lua)
{
    const memory *known = memory_at(lua);
    return give(lua, value_from_id(known ? known->about : WITS_NONE));
}

static int get_source(lua_State *lua)
{
    const memory *known = memory_at(lua);
    return give(lua, value_from_id(known ? known->source : WITS_NONE));
}

static int get_teller(lua_State *lua)
{
    const memory *known = memory_at(lua);
    return give(lua, value_from_id(known ? known->teller : WITS_NONE));
}

static int get_velocity(lua_State *lua)
{
    const memory *known = memory_at(lua);
    return give(lua,
                known ? wits_vector(wits_vec(known->velocity[0], known->velocity[1], known->velocity[2])) : wits_nil());
}

static int get_relation(lua_State *lua)
{
    const memory *known = memory_at(lua);
    if (!known)
        return give(lua, wits_nil());
    wits_relation relation = wits_perception_relation(senses_of(lua), bindings_of(lua)->agent, known);
    return give(lua, wits_string(wits_bind_relation_names[relation]));
}

static int get_strength(lua_State *lua)
{
    const memory *known = memory_at(lua);
    return give(lua, known ? wits_number(known->strength) : wits_nil());
}

static int get_importance(lua_State *lua)
{
    const memory *known = memory_at(lua);
    return give(lua, known ? wits_number(memory_importance(known, bindings_of(lua)->systems->scene->now)) : wits_nil());
}

static int get_dismissed(lua_State *lua)
{
    const memory *known = memory_at(lua);
    return give(lua, wits_boolean(known && known->dismissed));
}

static int get_detection(lua_State *lua)
{
    wits_id watcher = bindings_of(lua)->agent;
    wits_id subject = bindings_of(lua)->self;
    return give(lua, wits_number(watcher ? wits_perception_detection(senses_of(lua), watcher, subject).meter : 0));
}

static int get_target(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent.target");
    wits_bind_push_id(lua, wits_perception_target(bound->systems->senses, bound->agent));
    return 1;
}

static int get_group(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, "agent.group");
    uint64_t number = wits_perception_group(bound->systems->senses, bound->agent);
    return give(lua, number ? wits_integer((int64_t)number) : wits_nil());
}

static awareness_reading awareness_for(lua_State *lua, const char *member)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_READS, member);
    return wits_perception_awareness(bound->systems->senses, bound->agent);
}

static int get_awareness(lua_State *lua)
{
    awareness_reading aware = awareness_for(lua, "agent.awareness");
    return give_name(lua, aware.def->levels[aware.level].name);
}

static int get_alarm(lua_State *lua)
{
    return give(lua, wits_number(awareness_for(lua, "agent.alarm").alarm));
}

static int get_has_evidence(lua_State *lua)
{
    return give(lua, wits_boolean(awareness_for(lua, "agent.has_evidence").has_evidence));
}

static int is_at_least(lua_State *lua)
{
    awareness_reading aware = awareness_for(lua, "agent:is_at_least");
    const symbols *names = &bindings_of(lua)->systems->scene->names;
    spelling guess = {.typed = luaL_checkstring(lua, 2)};
    const awareness_level *level =
        RULES_NAMED(aware.def->levels, aware.def->level_count, wits_bind_symbol(lua, guess.typed));
    if (level)
        return give(lua, wits_boolean(level <= &aware.def->levels[aware.level]));
    RULES_OFFER(aware.def->levels, aware.def->level_count, names, &guess);
    return raise_unknown(lua, "agent:is_at_least", "awareness level", &guess);
}

static double check_alarm(lua_State *lua, double alarm)
{
    luaL_argcheck(lua, alarm >= 0 && alarm <= 1, 2, "an alarm is from 0 to 1");
    return alarm;
}

static int raise_alarm(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:raise_alarm");
    double alarm = check_alarm(lua, luaL_checknumber(lua, 2));
    wits_perception_raise_alarm(bound->systems->senses, bound->agent, alarm, lua_toboolean(lua, 3));
    return 0;
}

static int calm_down(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:calm_down");
    wits_perception_calm_down(bound->systems->senses, bound->agent, check_alarm(lua, luaL_optnumber(lua, 2, 0)));
    return 0;
}

void wits_bind_beliefs(lua_State *lua)
{
    static const luaL_Reg methods[] = {
        {"is_at_least", is_at_least}, {"raise_alarm", raise_alarm}, {"calm_down", calm_down}, {NULL, NULL}};
    static const luaL_Reg fields[] = {{"visible", get_visible},
                                      {"confidence", get_confidence},
                                      {"age", get_age},
                                      {"props", get_props},
                                      {"type", get_type},
                                      {"kind", get_kind},
                                      {"team", get_team},
                                      {"about", get_about},
                                      {"source", get_source},
                                      {"teller", get_teller},
                                      {"velocity", get_velocity},
                                      {"relation", get_relation},
                                      {"strength", get_strength},
                                      {"importance", get_importance},
                                      {"dismissed", get_dismissed},
                                      {"detection", get_detection},
                                      {"target", get_target},
                                      {"group", get_group},
                                      {"awareness", get_awareness},
                                      {"alarm", get_alarm},
                                      {"has_evidence", get_has_evidence},
                                      {NULL, NULL}};
    wits_bind_members(lua, methods, fields);
    wits_bind_memories(lua);
}
