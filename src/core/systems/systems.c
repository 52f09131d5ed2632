/* The system set: creating the systems, giving them their rules, saving them and destroying them. */
#include "core/systems/systems.h"

#include "core/agent/inspection.h"
#include "core/barks/saving.h"
#include "core/base/scene_saving.h"
#include "core/director/saving.h"
#include "core/perception/saving.h"
#include "core/places/saving.h"
#include "core/squad/saving.h"

/* A set and the systems that it points to, in one allocation. */
typedef struct set_storage {
    system_set set;
    scene_state scene;
    place_system places;
    squad_system squads;
    director_system director;
} set_storage;

static bool speaker_meets(void *user, wits_id id, const plan_condition *condition)
{
    const system_set *systems = user;
    fact_want want = want_from(condition, wits_nil());
    return wits_facts_hold(systems->agents, wits_agents_find(systems->agents, id), &want);
}

static uint64_t speaker_squad(void *user, wits_id id)
{
    const system_set *systems = user;
    const squad_state *squad = squad_of(systems->squads, id);
    return squad ? squad->id : wits_perception_group(systems->senses, id);
}

static bark_activity speaker_activity(void *user, wits_id id)
{
    const system_set *systems = user;
    const agent_state *agent = wits_agents_find(systems->agents, id);
    const action_def *action = wits_agent_step(agent, 0)->action;
    const goal_def *goal = wits_agent_goal(agent);
    const agent_order *order = wits_agent_order(agent);
    const squad_state *squad = active_squad_of(systems->squads, id);
    return (bark_activity){.action = action ? action->name : 0,
                           .tactic = squad && squad->run.def ? squad->run.def->name : 0,
                           .order = order_is_open(order) || order->status == ORDER_DONE ? order->goal : 0,
                           .order_is_done = order->status == ORDER_DONE,
                           .is_obeying = order_is_open(order) && goal && goal->name == order->goal};
}

static void swap_symbols(scene_state *a, scene_state *b)
{
    symbols held = a->names;
    a->names = b->names;
    b->names = held;
}

system_set *wits_systems_create(heap *memory, const wits_config *config, system_set *previous)
{
    set_storage *all = wits_heap_zalloc(memory, sizeof *all);
    if (!all)
        return NULL;
    system_set *systems = &all->set;
    scene_state *scene = &all->scene;
    wits_scene_init(scene, memory, wits_y_is_up(config->up) ? wits_vec(0, 1, 0) : wits_vec(0, 0, 1));
    if (config->up >= WITS_UP_Z_LEFT_HANDED)
        scene->objects.turn_axis = wits_y_is_up(config->up) ? wits_vec(0, -1, 0) : wits_vec(0, 0, -1);
    scene->seed = config->seed;
    scene->turn_based = config->turn_based;
    if (previous) {
        swap_symbols(scene, previous->scene);
        scene->world = previous->scene->world;
        scene->log = previous->scene->log;
        scene->log_user = previous->scene->log_user;
    }
    *systems = (system_set){.scene = scene,
                            .senses = wits_perception_create(scene, config->rays_per_tick),
                            .places = &all->places,
                            .squads = &all->squads,
                            .director = &all->director};
    wits_places_init(systems->places, scene, systems->senses,
                     (place_budgets){config->paths_per_tick, config->script_rays_per_tick, config->places_per_tick});
    wits_director_init(systems->director, scene, systems->senses);
    agent_budgets budgets = {config->thinks_per_tick, config->expansions_per_tick, config->expansions_per_plan,
                             config->history_length};
    bark_speakers speakers = {
        .user = systems, .holds = speaker_meets, .squad_of = speaker_squad, .activity_of = speaker_activity};
    if (systems->senses && (systems->agents = wits_agents_create(scene, systems->senses, systems->places, budgets)) &&
        wits_squads_init(systems->squads, scene, systems->senses, systems->agents) &&
        (systems->barks = wits_barks_create(scene, systems->senses, speakers)))
        return systems;
    wits_systems_destroy(systems, previous);
    return NULL;
}

void wits_systems_destroy(system_set *systems, system_set *heir)
{
    if (!systems)
        return;
    heap *memory = systems->scene->memory;
    wits_director_dispose(systems->director);
    wits_squads_dispose(systems->squads);
    wits_agents_destroy(systems->agents);
    wits_barks_destroy(systems->barks);
    wits_places_dispose(systems->places);
    wits_perception_destroy(systems->senses);
    if (heir)
        swap_symbols(systems->scene, heir->scene);
    wits_scene_dispose(systems->scene);
    array_free(memory, &systems->deferred);
    wits_heap_free(memory, systems, sizeof(set_storage));
}

void wits_systems_equip(system_set *systems, wits_id agent)
{
    const character_def *character = wits_agent_character(wits_agents_find(systems->agents, agent));
    wits_perception_set_senses(systems->senses, agent, character->senses);
    wits_barks_set_voice(systems->barks, agent, character->voice);
}

void wits_systems_move(system_set *systems, object *moved, wits_vec3 position, wits_vec3 facing)
{
    bool is_teleport =
        moved->type != OBJECT_PLACE && wits_perception_is_jump(systems->senses, moved->position, position);
    wits_objects_move(&systems->scene->objects, moved, position, facing);
    moved->teleports += is_teleport;
    if (!is_teleport || moved->type != OBJECT_AGENT)
        return;
    /* Some games carry out a move in one jump, which is no surprise to the agent. */
    const double arrival_metres = 2;
    if (wits_agent_is_bound_for(wits_agents_find(systems->agents, moved->id), position, arrival_metres))
        return;
    wits_questions_surprise(&systems->places->paths.asked, moved->id);
    wits_reach_forget(&systems->places->reach, moved->id);
    wits_squads_note_teleport(systems->squads, moved->id);
}

wits_status wits_systems_prepare_rules(system_set *systems, system_rules rules, text *errors)
{
    wits_status status = wits_director_prepare_rules(systems->director, rules.directors, errors);
    return status == WITS_OK ? wits_reloading_prepare(systems->agents, rules.agents, errors) : status;
}

void wits_systems_retire(system_set *systems, system_rules rules)
{
    wits_squads_retire(systems->squads, rules.squads);
    wits_reloading_retire(systems->agents, rules.agents);
}

void wits_systems_set_rules(system_set *systems, system_rules rules, script_gate scripts)
{
    WITS_ASSERT(!systems->scene->observing);
    wits_scene_clear_faults(systems->scene);
    systems->scene->scripts = scripts;
    wits_reloading_commit(systems->agents, rules.agents);
    wits_squads_set_rules(systems->squads, rules.squads);
    wits_places_set_rules(systems->places, rules.places);
    wits_perception_set_rules(systems->senses, rules.perception);
    wits_barks_set_rules(systems->barks, rules.barks);
    wits_director_set_rules(systems->director, rules.directors);
    for (uint32_t slot = 0; slot < systems->scene->objects.slots.count; slot++) {
        const agent_state *agent = wits_agents_in_slot(systems->agents, slot);
        if (!agent)
            continue;
        wits_perception_reload_senses(systems->senses, wits_agent_id(agent), wits_agent_character(agent)->senses);
        wits_systems_equip(systems, wits_agent_id(agent));
    }
}

static void restore_equipment(system_set *systems, archive *io)
{
    for (uint32_t slot = 0; slot < systems->scene->objects.slots.count && archive_is_loading(io); slot++) {
        const agent_state *agent = wits_agents_in_slot(systems->agents, slot);
        if (!agent)
            continue;
        wits_perception_restore_senses(systems->senses, wits_agent_id(agent), wits_agent_character(agent)->senses, io);
        wits_barks_set_voice(systems->barks, wits_agent_id(agent), wits_agent_character(agent)->voice);
    }
}

void wits_systems_serialize(system_set *systems, document *whole)
{
    wits_scene_serialize(systems->scene, wits_serialize_chunk(whole, "SCEN"));
    wits_serialize_chunk_end(whole);
    wits_perception_serialize(systems->senses, wits_serialize_chunk(whole, "SENS"));
    wits_serialize_chunk_end(whole);
    wits_places_serialize(systems->places, wits_serialize_chunk(whole, "PLAC"));
    wits_serialize_chunk_end(whole);
    wits_barks_serialize(systems->barks, wits_serialize_chunk(whole, "BARK"));
    wits_serialize_chunk_end(whole);
    wits_agents_serialize(systems->agents, wits_serialize_chunk(whole, "MIND"));
    wits_serialize_chunk_end(whole);
    restore_equipment(systems, &whole->io);
    wits_squads_serialize(systems->squads, wits_serialize_chunk(whole, "SQAD"));
    wits_serialize_chunk_end(whole);
    wits_director_serialize(systems->director, wits_serialize_chunk(whole, "DIRE"));
    wits_serialize_chunk_end(whole);
    archive *io = wits_serialize_chunk(whole, "WAIT");
    uint32_t count = serialize_array(io, 1, &systems->deferred, UINT32_MAX);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++) {
        deferred_request *asked = &systems->deferred.items[i];
        asked->what = (deferred_change)serialize_enum(io, 1, asked->what, DEFERRED_CHANGES);
        wits_serialize_id(io, 2, &asked->object);
        wits_serialize_name(io, 3, &asked->character);
    }
    wits_serialize_chunk_end(whole);
}
