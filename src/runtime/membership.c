/* Adding, removing and changing objects. Every system must be told of these changes. */
#include "runtime/checks.h"

static bool check_character(call_checks *checks, const char *name)
{
    system_set *systems = checks->runtime->systems;
    text *problem = wits_runtime_problem(checks->runtime);
    return wits_rules_find_character(wits_agents_rules(systems->agents), &systems->scene->names, name, problem) ||
           REFUSE(checks, WITS_UNKNOWN_NAME, "%s", text_string(problem));
}

bool wits_add_agent_check(call_checks *checks, const wits_object_def *def)
{
    check_given(checks, "character", def->character);
    return def->character && check_character(checks, def->character);
}

bool wits_add_entity_check(call_checks *checks, const wits_object_def *def)
{
    return !def->character || REFUSE(checks, WITS_INVALID, "%s is only for agents", "character");
}

bool wits_add_place_check(call_checks *checks, const wits_object_def *def)
{
    check_given(checks, "kind", def->kind);
    return def->kind && wits_add_entity_check(checks, def);
}

/* Returns false when out of memory. No system then knows of the object. */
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

void wits_runtime_mention_object(wits_runtime *runtime, const object *added)
{
    mention_list *given = &runtime->game.mentions;
    wits_mentions_note(given, added->type == OBJECT_PLACE ? MENTION_PLACE_GIVEN : MENTION_BODY_GIVEN,
                       scene_name(runtime->systems->scene, added->kind));
    wits_mentions_note_keys(given, MENTION_PROP_SET, added->props);
}

static wits_id add_object(wits_runtime *runtime, const wits_object_def *def, object_type type, const char *call)
{
    system_set *systems = runtime->systems;
    const character_def *character =
        def->character ? wits_rules_character(wits_agents_rules(systems->agents),
                                              wits_symbols_find(&systems->scene->names, def->character))
                       : NULL;
    objects *all = &systems->scene->objects;
    object model = {.position = def->position,
                    .facing = def->facing,
                    .type = type,
                    .kind = wits_symbols_intern(&systems->scene->names, def->kind ? def->kind : def->character),
                    .team = wits_symbols_intern(&systems->scene->names, def->team),
                    .radius = def->radius,
                    .name = def->name,
                    .key = def->key,
                    .props = (wits_table *)def->props};
    wits_id id = WITS_NONE;
    wits_status status = (def->kind && !model.kind) || (def->team && !model.team) ? WITS_OUT_OF_MEMORY
                                                                                  : wits_objects_add(all, &model, &id);
    if (status == WITS_OK && !introduce(runtime, id, character)) {
        wits_objects_remove(all, objects_find(all, id));
        status = WITS_OUT_OF_MEMORY;
    }
    if (status == WITS_OK)
        wits_runtime_mention_object(runtime, objects_find(all, id));
    return wits_runtime_check(runtime, status, call) == WITS_OK ? id : WITS_NONE;
}

wits_id wits_add_agent_impl(wits_runtime *runtime, const wits_object_def *def)
{
    return add_object(runtime, def, OBJECT_AGENT, "wits_add_agent");
}

wits_id wits_add_entity_impl(wits_runtime *runtime, const wits_object_def *def)
{
    return add_object(runtime, def, OBJECT_ENTITY, "wits_add_entity");
}

wits_id wits_add_place_impl(wits_runtime *runtime, const wits_object_def *def)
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
    if (!character)
        wits_scene_note_cut(runtime->systems->scene, NOWHERE,
                            "wits_set_character was put off to the next tick, by when a reload had removed \"%s\"",
                            scene_name(runtime->systems->scene, name));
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
    if (request.what == DEFERRED_PAUSE || request.what == DEFERRED_UNPAUSE) {
        if (agent)
            wits_acting_pause(runtime->systems->agents, agent, request.what == DEFERRED_PAUSE);
        return WITS_OK;
    }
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
    if (runtime->busy)
        return wits_runtime_check(
            runtime, array_push(&runtime->memory, &runtime->systems->deferred, asked) ? WITS_OK : WITS_OUT_OF_MEMORY,
            call);
    wits_runtime_enter(runtime, false, call);
    wits_status status = carry_out(runtime, asked);
    wits_runtime_leave(runtime);
    return wits_runtime_check(runtime, status, call);
}

wits_status wits_remove_impl(wits_runtime *runtime, wits_id id)
{
    return request(runtime, (deferred_request){DEFERRED_REMOVE, id, 0}, "wits_remove");
}

wits_status wits_suspend_impl(wits_runtime *runtime, wits_id id, bool suspended)
{
    return request(runtime, (deferred_request){suspended ? DEFERRED_SUSPEND : DEFERRED_RESUME, id, 0}, "wits_suspend");
}

wits_status wits_pause_impl(wits_runtime *runtime, wits_id id, bool paused)
{
    return request(runtime, (deferred_request){paused ? DEFERRED_PAUSE : DEFERRED_UNPAUSE, id, 0}, "wits_pause");
}

bool wits_set_character_check(call_checks *checks, wits_id id, const char *character)
{
    (void)id;
    return check_character(checks, character);
}

wits_status wits_set_character_impl(wits_runtime *runtime, wits_id id, const char *character)
{
    symbol name = wits_symbols_find(&runtime->systems->scene->names, character);
    return request(runtime, (deferred_request){DEFERRED_CHARACTER, id, name}, "wits_set_character");
}
