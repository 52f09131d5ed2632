/* The systems of a runtime: making them, giving them their rules, and ending them. */
#include "runtime/runtime.h"

#include "core/agent/facts.h"
#include "core/agent/reloading.h"
#include "script/bindings/gate.h"

static bool speaker_meets(void *user, wits_id id, const plan_condition *condition)
{
    agent_system *agents = user;
    fact_want want = want_from(condition, wits_nil());
    return wits_facts_hold(agents, agents_find(agents, id), &want);
}

static uint64_t speaker_squad(void *user, wits_id id)
{
    const agent_system *agents = user;
    const squad_state *squad = squad_of(agents->teamwork.user, id);
    return squad ? squad->id : wits_perception_group(agents->senses, id);
}

bool wits_runtime_create_systems(wits_runtime *runtime)
{
    const wits_config *config = &runtime->config;
    scene_state *scene = &runtime->scene;
    script_systems *systems = &runtime->systems;
    runtime->squads = (squad_system){0};
    systems->barks = NULL;
    systems->senses = wits_perception_create(scene, config->rays_per_tick);
    wits_places_init(systems->places, scene, systems->senses,
                     (place_budgets){config->paths_per_tick, config->script_rays_per_tick, config->places_per_tick});
    wits_director_init(systems->director, scene, systems->senses);
    agent_budgets budgets = {config->thinks_per_tick, config->expansions_per_tick, config->expansions_per_plan,
                             config->history_length};
    return wits_agents_init(systems->agents, scene, systems->senses, systems->places, budgets) && systems->senses &&
           wits_squads_init(systems->squads, scene, systems->agents) &&
           (systems->barks = wits_barks_create(
                scene, systems->senses,
                (bark_speakers){.user = systems->agents, .holds = speaker_meets, .squad_of = speaker_squad}));
}

void wits_runtime_dispose_systems(wits_runtime *runtime)
{
    wits_director_dispose(&runtime->director);
    wits_squads_dispose(&runtime->squads);
    wits_agents_dispose(&runtime->agents);
    wits_barks_destroy(runtime->systems.barks);
    wits_places_dispose(&runtime->places);
    wits_perception_destroy(runtime->systems.senses);
}

void wits_runtime_equip(wits_runtime *runtime, const agent_state *agent)
{
    wits_perception_set_senses(runtime->systems.senses, agent->id, agent->character->senses);
    wits_barks_set_voice(runtime->systems.barks, agent->id, agent->character->voice);
}

wits_status wits_runtime_prepare_rules(wits_runtime *runtime, const script *fresh, text *errors)
{
    wits_status status = wits_director_prepare_rules(&runtime->director, &fresh->rules.directors, errors);
    return status == WITS_OK ? wits_reloading_prepare(&runtime->agents, &fresh->rules.agents, errors) : status;
}

void wits_runtime_set_rules(wits_runtime *runtime, script *fresh)
{
    script_systems *systems = &runtime->systems;
    const definitions *rules = &fresh->rules;
    wits_scene_clear_faults(systems->scene);
    systems->scene->scripts = wits_gate_for(&fresh->bound);
    wits_reloading_commit(systems->agents, &rules->agents);
    wits_squads_set_rules(systems->squads, &rules->squads);
    wits_places_set_rules(systems->places, &rules->places);
    wits_perception_set_rules(systems->senses, rules->perception);
    wits_barks_set_rules(systems->barks, rules->barks);
    wits_director_set_rules(systems->director, &rules->directors);
    for (uint32_t slot = 0; slot < systems->agents->slots.count; slot++)
        if (systems->agents->slots.items[slot].agent)
            wits_runtime_equip(runtime, systems->agents->slots.items[slot].agent);
}
