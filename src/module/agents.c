/* The methods of wits/agents.h and wits/barks.h: talking to one agent. */
#include "host.h"

static wits_status give_fact(host_call *call, wits_value value)
{
    wits_id agent = host_id(call, 2, "agent");
    return wits_set_fact(call->runtime, agent, host_string(call, 3, "name"), value);
}

static int set_fact(host_call *call)
{
    return host_give_fact(call, 4, give_fact);
}

static int read_named(host_call *call,
                      wits_status (*get)(wits_runtime *runtime, wits_id agent, const char *name, wits_value *value))
{
    wits_id agent = host_id(call, 2, "agent");
    wits_value value;
    wits_status status = get(call->runtime, agent, host_string(call, 3, "name"), &value);
    if (status != WITS_OK)
        return host_result(call, status);
    host_push_lent_value(call, value);
    return 1;
}

static int fact(host_call *call)
{
    return read_named(call, wits_get_fact);
}

static int set_var(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    const char *name = host_string(call, 3, "name");
    return host_result(call, wits_set_var(call->runtime, agent, name, host_value(call, 4, "value")));
}

static int var(host_call *call)
{
    return read_named(call, wits_get_var);
}

static int set_character(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    return host_result(call, wits_set_character(call->runtime, agent, host_string(call, 3, "character")));
}

static int set_think_rate(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    return host_result(call, wits_set_think_rate(call->runtime, agent, host_number(call, 3, "rate")));
}

static int finish(host_call *call)
{
    wits_id command = host_id(call, 2, "command");
    bool succeeded = host_boolean(call, 3, "succeeded");
    return host_result(call, wits_finish_with(call->runtime, command, succeeded, host_value(call, 4, "result")));
}

static int send_signal(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    const char *name = host_string(call, 3, "name");
    return host_result(call, wits_signal(call->runtime, agent, name, host_optional_table(call, 4, "values")));
}

static int think(host_call *call)
{
    return host_result(call, wits_think(call->runtime, host_id(call, 2, "agent")));
}

static int say(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    const char *topic = host_string(call, 3, "concept");
    wits_id about = host_optional_id(call, 4, "about");
    return host_result(call, wits_say(call->runtime, agent, topic, about, host_optional_table(call, 5, "context")));
}

static int finish_bark(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    return host_result(call, wits_finish_bark(call->runtime, agent, host_optional_string(call, 3, "line")));
}

static int hold_bark(host_call *call)
{
    wits_id agent = host_id(call, 2, "agent");
    const char *line = host_optional_string(call, 3, "line");
    return host_result(call, wits_hold_bark(call->runtime, agent, line, host_number(call, 4, "seconds")));
}

const host_method host_agent_methods[] = {
    {"ai:set_fact", set_fact},
    {"ai:fact", fact},
    {"ai:set_var", set_var},
    {"ai:var", var},
    {"ai:set_character", set_character},
    {"ai:set_think_rate", set_think_rate},
    {"ai:finish", finish},
    {"ai:signal", send_signal},
    {"ai:think", think},
    {"ai:say", say},
    {"ai:finish_bark", finish_bark},
    {"ai:hold_bark", hold_bark},
    {NULL, NULL},
};
