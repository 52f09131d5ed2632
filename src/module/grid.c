/* A grid as a Lua object: making it, and sharing it with the runtimes whose world it is. */
#include "host.h"

int host_module_new_grid(host_call *call)
{
    wits_grid_config config = host_read_grid_config(call, 1, "the configuration");
    config.allocate = lua_getallocf(call->lua, &config.user);
    host_grid *self = host_new_object(call, &host_grid_class, sizeof *self, 0);
    wits_error error;
    wits_grid *grid = wits_grid_create(&config, &error);
    if (!grid)
        return host_fail(call, error.message);
    *self = (host_grid){{.type = &host_grid_class, .open = true}, grid, 1};
    return 1;
}

void host_release_grid(host_grid *shared)
{
    if (--shared->owners == 0)
        wits_grid_destroy(shared->grid);
}

static void release_grid(host_object *object)
{
    host_release_grid((host_grid *)object);
}

static void enter_grid(host_call *call, int index)
{
    call->grid = ((host_grid *)lua_touserdata(call->lua, index))->grid;
}

const host_class host_grid_class = {HOST_GRID, host_grid_methods, enter_grid, release_grid};
