/* The systems of a runtime: making them, giving them their rules, and ending them. */
#include "runtime/runtime.h"

#include "core/agent/facts.h"
#include "core/agent/reloading.h"
#include "script/bindings/gate.h"

static bool speaker_meets(void *user, wits_id id, const plan_condition *condition)
{
    agents *minds = user;
    fact_want want = want_from(condition, wits_nil());
    return wits_facts_hold(minds, agents_find(minds, id), &want);
}

static uint64_t speaker_squad(void *user, wits_id id)
{
    const agents *minds = user;
    const squad *band = squad_of(minds->teamwork.user, id);
    return band ? band->id : wits_perception_group(minds->senses, id);
}

bool wits_runtime_create_systems(wits_runtime *runtime)
{
    const wits_config *config = &runtime->config;
    scene *stage = &runtime->stage;
    script_systems *systems = &runtime->systems;
    runtime->bands = (squads){0};
    systems->voices = NULL;
    systems->senses = wits_perception_create(stage, config->rays_per_tick);
    wits_places_init(systems->spots, stage, systems->senses,
                     (place_budgets){config->paths_per_tick, config->script_rays_per_tick, config->places_per_tick});
    wits_director_init(systems->pacing, stage, systems->senses);
    agent_budgets budgets = {config->thinks_per_tick, config->expansions_per_tick, config->expansions_per_plan,
                             config->history_length};
    return wits_agents_init(systems->minds, stage, systems->senses, systems->spots, budgets) && systems->senses &&
           wits_squads_init(systems->bands, stage, systems->minds) &&
           (systems->voices = wits_barks_create(
                stage, systems->senses,
                (bark_speakers){.user = systems->minds, .holds = speaker_meets, .squad_of = speaker_squad}));
}

void wits_runtime_dispose_systems(wits_runtime *runtime)
{
    wits_director_dispose(&runtime->pacing);
    wits_squads_dispose(&runtime->bands);
    wits_agents_dispose(&runtime->minds);
    wits_barks_destroy(runtime->systems.voices);
    wits_places_dispose(&runtime->spots);
    wits_perception_destroy(runtime->systems.senses);
}

void wits_runtime_equip(wits_runtime *runtime, const agent_state *mind)
{
    wits_perception_set_senses(runtime->systems.senses, mind->id, mind->character->senses);
    wits_barks_set_voice(runtime->systems.voices, mind->id, mind->character->voice);
}

wits_status wits_runtime_prepare_rules(wits_runtime *runtime, const script *fresh, text *errors)
{
    wits_status status = wits_director_prepare_rules(&runtime->pacing, &fresh->rules.directors, errors);
    return status == WITS_OK ? wits_reloading_prepare(&runtime->minds, &fresh->rules.agents, errors) : status;
}

void wits_runtime_set_rules(wits_runtime *runtime, script *fresh)
{
    script_systems *systems = &runtime->systems;
    const definitions *rules = &fresh->rules;
    wits_scene_clear_faults(systems->stage);
    systems->stage->scripts = wits_gate_for(&fresh->bound);
    wits_reloading_commit(systems->minds, &rules->agents);
    wits_squads_set_rules(systems->bands, &rules->squads);
    wits_places_set_rules(systems->spots, &rules->places);
    wits_perception_set_rules(systems->senses, rules->perception);
    wits_barks_set_rules(systems->voices, rules->barks);
    wits_director_set_rules(systems->pacing, &rules->directors);
    for (uint32_t slot = 0; slot < systems->minds->slots.count; slot++)
        if (systems->minds->slots.items[slot].mind)
            wits_runtime_equip(runtime, systems->minds->slots.items[slot].mind);
}
