/* The public API of squads. */
#include "runtime/runtime.h"

wits_status wits_set_squad_impl(wits_runtime *runtime, wits_id agent, uint64_t number)
{
    wits_runtime_enter(runtime, false, "wits_set_squad");
    wits_status status = wits_squads_fix(runtime->systems->squads, agent, number);
    wits_runtime_leave(runtime);
    if (status == WITS_OK)
        return WITS_OK;
    return wits_runtime_fail(runtime, status, "wits_set_squad: that squad has the limit of %d members", WITS_MAX_SQUAD);
}

wits_id wits_squad_of(wits_runtime *runtime, wits_id agent)
{
    const squad_state *squad =
        wits_runtime_agent(runtime, agent, "wits_squad_of") ? squad_of(runtime->systems->squads, agent) : NULL;
    return squad ? squad->id : WITS_NONE;
}

wits_table *wits_describe_squad(wits_runtime *runtime, wits_id id)
{
    const squad_state *squad = wits_squads_find(runtime->systems->squads, id);
    if (!squad) {
        wits_runtime_fail(runtime, WITS_STALE_ID, "wits_describe_squad: the id names no squad");
        return NULL;
    }
    wits_table *out = wits_table_new(&runtime->memory);
    text words = {.memory = &runtime->memory};
    bool may_run_scripts = !runtime->busy && wits_runtime_enter(runtime, true, "wits_describe_squad") == WITS_OK;
    wits_squads_describe(runtime->systems->squads, squad, out, &words);
    if (may_run_scripts)
        wits_runtime_leave(runtime);
    return wits_runtime_finish_words(runtime, out, &words, "wits_describe_squad");
}

wits_table *wits_list_squads(wits_runtime *runtime)
{
    wits_table *list = wits_table_new(&runtime->memory);
    for (uint32_t slot = 0; slot < runtime->systems->squads->slots.count; slot++)
        if (runtime->systems->squads->slots.items[slot].squad)
            wits_table_add(list, NULL, wits_reference(runtime->systems->squads->slots.items[slot].squad->id));
    return wits_runtime_finish_table(runtime, list, "wits_list_squads");
}
