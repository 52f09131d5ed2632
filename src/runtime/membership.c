/* Objects joining, leaving and changing what they are, which every system has to hear of. */
#include "runtime/runtime.h"

#include "core/base/sized.h"

void wits_init_object_def(wits_object_def *def, size_t size)
{
    static const wits_object_def defaults = {.facing = {1, 0, 0}};
    sized_init(def, size, &defaults, sizeof defaults);
}

static const character_def *find_character(wits_runtime *runtime, const char *name, const char *call)
{
    const character_def *found =
        wits_rules_find_character(wits_agents_rules(runtime->systems->agents), &runtime->systems->scene->names, name,
                                  wits_runtime_problem(runtime));
    if (!found)
        wits_runtime_refuse(runtime, WITS_UNKNOWN_NAME, call);
    return found;
}

static wits_status check_def(wits_runtime *runtime, const wits_object_def *def, object_type type, const char *call)
{
    if (wits_runtime_check_vector(runtime, def->position, call, "position") != WITS_OK ||
        wits_runtime_check_vector(runtime, def->facing, call, "facing") != WITS_OK)
        return WITS_INVALID;
    if (!(def->radius >= 0 && def->radius <= WITS_MAX_COORDINATE))
        return wits_runtime_fail(runtime, WITS_INVALID, "%s: radius is %g, but has to be finite and 0 or more", call,
                                 def->radius);
    if (type == OBJECT_PLACE && !def->kind)
        return wits_runtime_fail(runtime, WITS_INVALID, "%s: kind is missing", call);
    if ((type == OBJECT_AGENT) != (def->character != NULL))
        return wits_runtime_fail(runtime, WITS_INVALID, "%s: character is %s", call,
                                 def->character ? "only for agents" : "missing");
    return WITS_OK;
}

/* False when out of memory, with no system knowing of the object. */
static bool introduce(wits_runtime *runtime, wits_id id, const character_def *character)
{
    system_set *systems = runtime->systems;
    wits_places_add(systems->places, objects_find(&runtime->systems->scene->objects, id));
    if (!wits_perception_add(systems->senses, id))
        return false;
    if (!character)
        return true;
    if (wits_squads_add(systems->squads, id) && wits_barks_add(systems->barks, id)) {
        const agent_state *agent = wits_agents_add(systems->agents, id, character);
        if (agent) {
            wits_systems_equip(runtime->systems, wits_agent_id(agent));
            return true;
        }
        wits_barks_remove(systems->barks, id);
    }
    wits_perception_remove(systems->senses, id);
    return false;
}

static wits_id add_object(wits_runtime *runtime, const wits_object_def *given, object_type type, const char *call)
{
    wits_object_def def = wits_default_object_def();
    const character_def *character = NULL;
    if (!sized_read(&def, sizeof def, given)) {
        wits_runtime_fail(runtime, WITS_INVALID, "%s: def has to come from wits_default_object_def()", call);
        return WITS_NONE;
    }
    if (wits_runtime_check(runtime, runtime->busy ? WITS_BUSY : WITS_OK, call) != WITS_OK ||
        check_def(runtime, &def, type, call) != WITS_OK ||
        (def.character && !(character = find_character(runtime, def.character, call))))
        return WITS_NONE;
    JOURNAL(&runtime->journal, CALL_ADD, wits_integer(type), value_from_string(def.character),
            value_from_string(def.kind), value_from_string(def.name), value_from_string(def.team),
            wits_vector(def.position), wits_vector(def.facing), wits_number(def.radius), journal_table(def.props),
            wits_reference(def.key));
    objects *all = &runtime->systems->scene->objects;
    object model = {.position = def.position,
                    .facing = def.facing,
                    .type = type,
                    .kind = wits_symbols_intern(&runtime->systems->scene->names, def.kind ? def.kind : def.character),
                    .team = wits_symbols_intern(&runtime->systems->scene->names, def.team),
                    .radius = def.radius,
                    .name = def.name,
                    .key = def.key,
                    .props = (wits_table *)def.props};
    wits_id id = WITS_NONE;
    wits_status status = (def.kind && !model.kind) || (def.team && !model.team) ? WITS_OUT_OF_MEMORY
                                                                                : wits_objects_add(all, &model, &id);
    if (status == WITS_OK && !introduce(runtime, id, character)) {
        wits_objects_remove(all, objects_find(all, id));
        status = WITS_OUT_OF_MEMORY;
    }
    return wits_runtime_check(runtime, status, call) == WITS_OK ? id : WITS_NONE;
}

wits_id wits_add_agent(wits_runtime *runtime, const wits_object_def *def)
{
    return add_object(runtime, def, OBJECT_AGENT, "wits_add_agent");
}

wits_id wits_add_entity(wits_runtime *runtime, const wits_object_def *def)
{
    return add_object(runtime, def, OBJECT_ENTITY, "wits_add_entity");
}

wits_id wits_add_place(wits_runtime *runtime, const wits_object_def *def)
{
    return add_object(runtime, def, OBJECT_PLACE, "wits_add_place");
}

static void remove_object(wits_runtime *runtime, object *gone, agent_state *agent)
{
    if (agent)
        wits_agents_stop(runtime->systems->agents, agent, STOP_REMOVED, NULL);
    wits_acting_lose(runtime->systems->agents, gone);
    if (agent) {
        wits_squads_remove(runtime->systems->squads, gone->id);
        wits_barks_remove(runtime->systems->barks, gone->id);
        wits_agents_remove(runtime->systems->agents, agent);
    }
    wits_perception_remove(runtime->systems->senses, gone->id);
    wits_objects_remove(&runtime->systems->scene->objects, gone);
}

static wits_status change_character(wits_runtime *runtime, agent_state *agent, symbol name)
{
    const character_def *character = wits_rules_character(wits_agents_rules(runtime->systems->agents), name);
    if (!character || character == wits_agent_character(agent))
        return WITS_OK;
    if (!wits_agents_set_character(runtime->systems->agents, agent, character))
        return WITS_OUT_OF_MEMORY;
    wits_systems_equip(runtime->systems, wits_agent_id(agent));
    return WITS_OK;
}

/* The runtime is busy. The object may have gone since the request was made. */
static wits_status carry_out(wits_runtime *runtime, deferred_request request)
{
    object *found = objects_find(&runtime->systems->scene->objects, request.object);
    agent_state *agent = wits_agents_find(runtime->systems->agents, request.object);
    if (!found)
        return WITS_OK;
    if (request.what == DEFERRED_CHARACTER)
        return agent ? change_character(runtime, agent, request.character) : WITS_OK;
    if (request.what == DEFERRED_REMOVE) {
        remove_object(runtime, found, agent);
        return WITS_OK;
    }
    if (agent && request.what == DEFERRED_SUSPEND)
        wits_agents_stop(runtime->systems->agents, agent, STOP_INTERRUPTED, "the agent was suspended");
    else if (agent && found->suspended)
        wits_agents_start(runtime->systems->agents, agent);
    found->suspended = request.what == DEFERRED_SUSPEND;
    return WITS_OK;
}

void wits_runtime_catch_up(wits_runtime *runtime)
{
    uint32_t count = runtime->systems->deferred.count;
    if (count == 0)
        return;
    for (uint32_t i = 0; i < count; i++)
        carry_out(runtime, runtime->systems->deferred.items[i]);
    runtime->systems->deferred.count -= count;
    memmove(runtime->systems->deferred.items, runtime->systems->deferred.items + count,
            runtime->systems->deferred.count * sizeof(deferred_request));
}

static wits_status request(wits_runtime *runtime, deferred_request asked, const char *call)
{
    if (!wits_runtime_object(runtime, asked.object, call))
        return WITS_STALE_ID;
    if (wits_runtime_allow_change(runtime, call) != WITS_OK)
        return WITS_BUSY;
    if (asked.what == DEFERRED_REMOVE)
        JOURNAL(&runtime->journal, CALL_REMOVE, wits_reference(asked.object));
    else if (asked.what == DEFERRED_CHARACTER)
        JOURNAL(&runtime->journal, CALL_SET_CHARACTER, wits_reference(asked.object),
                wits_string(scene_name(runtime->systems->scene, asked.character)));
    else
        JOURNAL(&runtime->journal, CALL_SUSPEND, wits_reference(asked.object),
                wits_boolean(asked.what == DEFERRED_SUSPEND));
    if (runtime->busy)
        return wits_runtime_check(
            runtime, array_push(&runtime->memory, &runtime->systems->deferred, asked) ? WITS_OK : WITS_OUT_OF_MEMORY,
            call);
    wits_runtime_enter(runtime, false, call);
    wits_status status = carry_out(runtime, asked);
    wits_runtime_leave(runtime);
    return wits_runtime_check(runtime, status, call);
}

wits_status wits_remove(wits_runtime *runtime, wits_id id)
{
    return request(runtime, (deferred_request){DEFERRED_REMOVE, id, 0}, "wits_remove");
}

wits_status wits_suspend(wits_runtime *runtime, wits_id id, bool suspended)
{
    return request(runtime, (deferred_request){suspended ? DEFERRED_SUSPEND : DEFERRED_RESUME, id, 0}, "wits_suspend");
}

wits_status wits_set_character(wits_runtime *runtime, wits_id id, const char *character)
{
    if (!wits_runtime_agent(runtime, id, "wits_set_character"))
        return WITS_STALE_ID;
    const character_def *found = find_character(runtime, character, "wits_set_character");
    if (!found)
        return WITS_UNKNOWN_NAME;
    return request(runtime, (deferred_request){DEFERRED_CHARACTER, id, found->name}, "wits_set_character");
}
