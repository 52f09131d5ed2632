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

/* The others keep their order, which decides between equally good spelling suggestions. */
static void unregister(wits_runtime *runtime, uint32_t index)
{
    game_link *game = &runtime->game;
    wits_heap_free(&runtime->memory, game->functions.items[index].user, sizeof(registered));
    wits_map_remove(&game->function_index, game->functions.items[index].name);
    array_remove(&game->functions, index);
    for (uint32_t i = index; i < game->functions.count; i++)
        wits_map_put(&runtime->memory, &game->function_index, game->functions.items[i].name, i + 1);
}

wits_status wits_register_impl(wits_runtime *runtime, const char *name, wits_game_fn function, void *user)
{
    game_link *game = &runtime->game;
    if (!name || !*name)
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_register: name is missing");
    symbol key = wits_symbols_intern(&runtime->systems->scene->names, name);
    uint32_t number = key ? (uint32_t)wits_map_get(&game->function_index, key) : 0;
    if (number && function)
        *(registered *)game->functions.items[number - 1].user = (registered){runtime, function, user};
    else if (number)
        unregister(runtime, number - 1);
    if (number || (key && !function))
        return WITS_OK;
    bool fits = key && array_reserve(&runtime->memory, &game->functions, game->functions.count + 1);
    registered *entry = fits ? wits_heap_alloc(&runtime->memory, sizeof *entry) : NULL;
    if (!entry || !wits_map_put(&runtime->memory, &game->function_index, key, game->functions.count + 1)) {
        wits_heap_free(&runtime->memory, entry, sizeof *entry);
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_register");
    }
    *entry = (registered){runtime, function, user};
    game->functions.items[game->functions.count++] = (game_function){key, call_registered, entry};
    return WITS_OK;
}

void wits_callbacks_dispose(wits_runtime *runtime)
{
    while (runtime->game.functions.count > 0)
        unregister(runtime, runtime->game.functions.count - 1);
    array_free(&runtime->memory, &runtime->game.functions);
    wits_map_dispose(&runtime->memory, &runtime->game.function_index);
}
