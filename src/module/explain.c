/* The methods of wits/explain.h, and the lists of objects and barks. */
#include "host.h"

static int why(host_call *call)
{
    const char *reasons = wits_why(call->runtime, host_id(call, 2, "agent"));
    if (!reasons)
        return host_fail(call, wits_last_error(call->runtime));
    lua_pushstring(call->lua, reasons);
    return 1;
}

static int history(host_call *call)
{
    return host_table_result(call, wits_history(call->runtime, host_id(call, 2, "agent")));
}

static int why_not(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    return host_table_result(call, wits_why_not(call->runtime, agent, host_string(call, 3, "action")));
}

static int describe(host_call *call)
{
    return host_table_result(call, wits_describe(call->runtime, host_id(call, 2, "object")));
}

static int describe_scripts(host_call *call)
{
    return host_table_result(call, wits_describe_scripts(call->runtime));
}

static int warnings(host_call *call)
{
    return host_table_result(call, wits_warnings(call->runtime));
}

static int errors(host_call *call)
{
    return host_table_result(call, wits_errors(call->runtime));
}

static int statistics(host_call *call)
{
    return host_table_result(call, wits_statistics(call->runtime));
}

static int list_objects(host_call *call)
{
    return host_table_result(call, wits_list_objects(call->runtime));
}

static int list_barks(host_call *call)
{
    return host_table_result(call, wits_list_barks(call->runtime));
}

const host_method host_explain_methods[] = {
    {"ai:why", why},
    {"ai:history", history},
    {"ai:why_not", why_not},
    {"ai:describe", describe},
    {"ai:describe_scripts", describe_scripts},
    {"ai:warnings", warnings},
    {"ai:errors", errors},
    {"ai:statistics", statistics},
    {"ai:list_objects", list_objects},
    {"ai:list_barks", list_barks},
    {NULL, NULL},
};

/* The methods of wits/squads.h. */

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
