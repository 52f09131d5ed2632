/* The game's callbacks, each of which runs in the game's own locale. */
#include "runtime/runtime.h"

/* The `user` of each of game.functions. */
typedef struct registered {
    wits_runtime *runtime;
    wits_game_fn function;
    void *user;
} registered;

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    wits_runtime *runtime = user;
    bool was_plain = wits_locales_use_plain(&runtime->locale, false);
    runtime->world.cast_rays(runtime->world.user, rays, count, stride);
    wits_locales_use_plain(&runtime->locale, was_plain);
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    wits_runtime *runtime = user;
    bool was_plain = wits_locales_use_plain(&runtime->locale, false);
    runtime->world.find_path_costs(runtime->world.user, queries, count, stride);
    wits_locales_use_plain(&runtime->locale, was_plain);
}

static double light_at(void *user, wits_vec3 point)
{
    wits_runtime *runtime = user;
    bool was_plain = wits_locales_use_plain(&runtime->locale, false);
    double light = runtime->world.light_at(runtime->world.user, point);
    wits_locales_use_plain(&runtime->locale, was_plain);
    return light;
}

static uint32_t room_at(void *user, wits_vec3 point)
{
    wits_runtime *runtime = user;
    bool was_plain = wits_locales_use_plain(&runtime->locale, false);
    uint32_t room = runtime->world.room_at(runtime->world.user, point);
    wits_locales_use_plain(&runtime->locale, was_plain);
    return room;
}

static size_t find_steps(void *user, wits_id agent, wits_vec3 from, wits_vec3 *steps, size_t capacity)
{
    wits_runtime *runtime = user;
    bool was_plain = wits_locales_use_plain(&runtime->locale, false);
    size_t count = runtime->world.find_steps(runtime->world.user, agent, from, steps, capacity);
    wits_locales_use_plain(&runtime->locale, was_plain);
    return count;
}

static void write_log(void *user, wits_log_level level, const char *message)
{
    wits_runtime *runtime = user;
    bool was_plain = wits_locales_use_plain(&runtime->locale, false);
    runtime->config.log(runtime->config.user, level, message);
    wits_locales_use_plain(&runtime->locale, was_plain);
}

static bool read_scripts(void *user, const char *root, wits_add_script_fn add, void *list)
{
    wits_runtime *runtime = user;
    bool was_plain = wits_locales_use_plain(&runtime->locale, false);
    bool succeeded = runtime->config.read_scripts(runtime->config.user, root, add, list);
    wits_locales_use_plain(&runtime->locale, was_plain);
    return succeeded;
}

void wits_callbacks_connect(wits_runtime *runtime, const wits_world *world)
{
    const wits_config *config = &runtime->config;
    runtime->world = *world;
    runtime->systems->scene->world = (wits_world){.size = sizeof *world,
                                                  .user = runtime,
                                                  .cast_rays = world->cast_rays ? cast_rays : NULL,
                                                  .find_path_costs = world->find_path_costs ? find_path_costs : NULL,
                                                  .light_at = world->light_at ? light_at : NULL,
                                                  .room_at = world->room_at ? room_at : NULL,
                                                  .find_steps = world->find_steps ? find_steps : NULL};
    runtime->systems->scene->log = config->log ? write_log : NULL;
    runtime->systems->scene->log_user = runtime;
    runtime->origin = (script_origin){config->scripts, config->read_scripts ? read_scripts : NULL, runtime};
}

static bool call_registered(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    /* A copy, since the function may register another in its place. */
    registered called = *(const registered *)user;
    bool was_plain = wits_locales_use_plain(&called.runtime->locale, false);
    bool succeeded = called.function(called.user, agent, args, count, result);
    wits_locales_use_plain(&called.runtime->locale, was_plain);
    return succeeded;
}

static void unregister(wits_runtime *runtime, uint32_t index)
{
    wits_heap_free(&runtime->memory, runtime->game.functions.items[index].user, sizeof(registered));
    array_remove(&runtime->game.functions, index);
}

wits_status wits_register_impl(wits_runtime *runtime, const char *name, wits_game_fn function, void *user)
{
    game_link *game = &runtime->game;
    if (!name || !*name)
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_register: name is missing");
    symbol key = wits_symbols_intern(&runtime->systems->scene->names, name);
    bool fits = key && array_reserve(&runtime->memory, &game->functions, game->functions.count + 1);
    registered *entry = fits && function ? wits_heap_zalloc(&runtime->memory, sizeof *entry) : NULL;
    if (!fits || (function && !entry))
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_register");
    for (uint32_t i = game->functions.count; i-- > 0;)
        if (game->functions.items[i].name == key)
            unregister(runtime, i);
    if (entry) {
        *entry = (registered){runtime, function, user};
        game->functions.items[game->functions.count++] = (game_function){key, call_registered, entry};
    }
    return WITS_OK;
}

void wits_callbacks_dispose(wits_runtime *runtime)
{
    while (runtime->game.functions.count > 0)
        unregister(runtime, runtime->game.functions.count - 1);
    array_free(&runtime->memory, &runtime->game.functions);
}
