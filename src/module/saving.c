/* The methods of wits/saving.h. */
#include "host.h"

int host_bytes_result(host_call *call, wits_status status, const void *bytes, size_t length)
{
    if (status != WITS_OK)
        return host_result(call, status);
    lua_pushlstring(call->lua, host_copy(call, bytes, length), length);
    return 1;
}

const void *host_bytes(host_call *call, int index, const char *field, size_t *length)
{
    host_check_type(call, index, field, LUA_TSTRING);
    return lua_tolstring(call->lua, index, length);
}

static int save(host_call *call)
{
    const void *bytes = NULL;
    size_t length = 0;
    wits_status status = wits_save(call->runtime, &bytes, &length);
    return host_bytes_result(call, status, bytes, length);
}

static int load(host_call *call)
{
    size_t length;
    const void *bytes = host_bytes(call, 2, "bytes", &length);
    return host_result(call, wits_load(call->runtime, bytes, length));
}

static int save_file(host_call *call)
{
    return host_result(call, wits_save_file(call->runtime, host_string(call, 2, "path")));
}

static int load_file(host_call *call)
{
    return host_result(call, wits_load_file(call->runtime, host_string(call, 2, "path")));
}

static int load_report(host_call *call)
{
    return host_table_result(call, wits_load_report(call->runtime));
}

static int reissue_commands(host_call *call)
{
    return host_result(call, wits_reissue_commands(call->runtime));
}

const host_method host_saving_methods[] = {
    {"ai:save", save},
    {"ai:load", load},
    {"ai:save_file", save_file},
    {"ai:load_file", load_file},
    {"ai:load_report", load_report},
    {"ai:reissue_commands", reissue_commands},
    {NULL, NULL},
};
