/* Compiling the declarations, each kind after those that it may name. */
#include "script/definitions/definitions.h"

const char *const wits_agent_kinds[] = {"action", "action_set", "goal", "goal_set", "intent", "character", NULL};

static wits_status compile_domains(heap *memory, agent_rules *rules)
{
    for (uint32_t i = 0; i < rules->character_count; i++) {
        character_def *character = &rules->characters[i];
        character->domain = wits_plan_domain_create(memory, rules->planning_facts, rules->fact_count,
                                                    character->planning, character->action_count);
        if (!character->domain)
            return WITS_OUT_OF_MEMORY;
    }
    return WITS_OK;
}

static wits_status compile(reader *in, definitions *out)
{
    if (setjmp(in->out_of_memory))
        return WITS_OUT_OF_MEMORY;
    wits_define_tuning(in, out);
    wits_define_facts(in, out);
    wits_define_perception(in, out);
    wits_define_places(in, out);
    wits_define_barks(in, out);
    wits_define_queries(in, out);
    wits_define_actions(in, out);
    wits_define_goals(in, out);
    wits_define_tactics(in, out);
    wits_define_characters(in, out);
    wits_define_directors(in, out);
    wits_finish_tuning(in, out);
    return in->error_count > 0 ? WITS_SCRIPT_ERROR : compile_domains(out->memory.memory, &out->agents);
}

wits_status wits_definitions_compile(reader *in, definitions *out)
{
    wits_status status = compile(in, out);
    wits_map_dispose(in->scratch.memory, &in->members);
    return status;
}

void wits_definitions_dispose(definitions *compiled)
{
    for (uint32_t i = 0; i < compiled->agents.character_count; i++)
        if (compiled->agents.characters[i].domain)
            wits_plan_domain_destroy(compiled->agents.characters[i].domain);
    wits_arena_dispose(&compiled->memory);
}
