/* The methods of wits/squads.h. */
#include "host.h"

static int set_squad(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    return host_result(call, wits_set_squad(call->runtime, agent, host_optional_id(call, 3, "number")));
}

static int squad_of(host_call *call)
{
    host_push_id(call->lua, wits_squad_of(call->runtime, host_id(call, 2, "agent")));
    return 1;
}

static int describe_squad(host_call *call)
{
    return host_table_result(call, wits_describe_squad(call->runtime, host_id(call, 2, "squad")));
}

static int list_squads(host_call *call)
{
    return host_table_result(call, wits_list_squads(call->runtime));
}

const host_method host_squad_methods[] = {
    {"ai:set_squad", set_squad},
    {"ai:squad_of", squad_of},
    {"ai:describe_squad", describe_squad},
    {"ai:list_squads", list_squads},
    {NULL, NULL},
};
