/* The runtime's life: creating it, ticking it and destroying it. */
#include "runtime/runtime.h"

#include "core/base/sized.h"

enum {
    MOST_WAITING_NOTICES = 65536,
    SNAPSHOT_BYTES_PER_STEP = 256 * 1024
};

const char *wits_version(void)
{
    return WITS_VERSION;
}

/* What is wrong with a configuration, or NULL. */
static const char *read_config(const wits_config *given, wits_config *config, wits_world *world)
{
    *config = wits_default_config();
    *world = wits_default_world();
    if (!sized_read(config, sizeof *config, given))
        return "wits_create: config has to come from wits_default_config()";
    if (config->world && !sized_read(world, sizeof *world, config->world))
        return "wits_create: config.world has to come from wits_default_world()";
    if (!config->scripts || !*config->scripts)
        return "wits_create: config.scripts has to name a .lua file or a folder";
    if ((unsigned)config->up > WITS_UP_Y_LEFT_HANDED)
        return "wits_create: config.up has to be WITS_UP_Z or WITS_UP_Y, or one of those with _LEFT_HANDED";
    if (!config->rays_per_tick || !config->paths_per_tick)
        return "wits_create: config.rays_per_tick and config.paths_per_tick have to be at least 1";
    if (!config->script_rays_per_tick || !config->places_per_tick)
        return "wits_create: config.script_rays_per_tick and config.places_per_tick have to be at least 1";
    if (!config->expansions_per_tick || !config->expansions_per_plan)
        return "wits_create: config.expansions_per_tick and config.expansions_per_plan have to be at least 1";
    if (!config->instructions_per_callback || !config->instructions_per_load)
        return "wits_create: config.instructions_per_callback and config.instructions_per_load have to be at least 1";
    if (config->script_memory < (size_t)256 << 10)
        return "wits_create: config.script_memory has to be at least 256 KiB";
    return NULL;
}

static bool furnish(wits_runtime *runtime, const wits_world *world)
{
    wits_config *config = &runtime->config;
    heap *memory = &runtime->memory;
    bool has_reserve = wits_heap_reserve(memory, config->reserved_memory);
    runtime->problem = runtime->last_error = runtime->explanation = (text){.memory = memory};
    runtime->saved = runtime->chunk = runtime->snapshot.bytes = archive_for_writing(memory);
    runtime->snapshot.step_bytes = SNAPSHOT_BYTES_PER_STEP;
    runtime->timing = (profile){.memory = memory};
    config->world = NULL;
    config->scripts = wits_string_copy(memory, config->scripts);
    runtime->game.timing = &runtime->timing;
    runtime->game.prints.memory = runtime->game.mentions.names.memory = memory;
    if (!(runtime->systems = wits_systems_create(memory, config, NULL)))
        return false;
    wits_callbacks_connect(runtime, world);
    return has_reserve && config->scripts && wits_locales_init(&runtime->locale) &&
           (!config->watch || (runtime->watch = wits_watch_create(memory, &runtime->origin)));
}

static wits_runtime *refuse(wits_error *error, wits_status status, const char *message)
{
    wits_error_set(error, status, message);
    return NULL;
}

wits_runtime *wits_runtime_create(const wits_config *given, source_finder find, void *user, wits_error *error)
{
    wits_config config;
    wits_world world;
    const char *objection = read_config(given, &config, &world);
    if (objection)
        return refuse(error, WITS_INVALID, objection);
    if (!wits_sandbox_has_right_lua())
        return refuse(error, WITS_INVALID,
                      "wits_create: this program has another Lua, such as LuaJIT or one before 5.4.4, in the place of "
                      "the one that "
                      "libwits needs; build Wits with its private Lua (meson setup --force-fallback-for=wits-lua)");
    heap memory;
    wits_heap_init(&memory, config.allocate, config.user);
    wits_runtime *runtime = memory.allocate(memory.user, NULL, 0, sizeof *runtime);
    if (!runtime)
        return refuse(error, WITS_OUT_OF_MEMORY, "wits_create: out of memory");
    *runtime = (wits_runtime){.memory = memory, .config = config};
    wits_status status =
        wits_runtime_check(runtime, furnish(runtime, &world) ? WITS_OK : WITS_OUT_OF_MEMORY, "wits_create");
    if (status == WITS_OK) {
        wits_runtime_enter(runtime, false, "wits_create");
        status = wits_runtime_load(runtime, find, user);
        wits_runtime_leave(runtime);
    }
    refuse(error, status, wits_last_error(runtime));
    if (status == WITS_OK)
        return runtime;
    wits_destroy(runtime);
    return NULL;
}

wits_runtime *wits_create(const wits_config *config, wits_error *error)
{
    return wits_runtime_create(config, wits_runtime_read_sources, NULL, error);
}

wits_status wits_destroy(wits_runtime *runtime)
{
    if (!runtime)
        return WITS_OK;
    if (runtime->busy)
        return wits_runtime_check(runtime, WITS_BUSY, "wits_destroy");
    heap *memory = &runtime->memory;
    wits_recording_dispose(runtime);
    wits_runtime_drop_early_load(runtime);
    wits_systems_destroy(runtime->systems, NULL);
    wits_table_release(runtime->load_report);
    wits_archive_dispose(&runtime->saved);
    wits_profile_dispose(&runtime->timing);
    wits_prints_dispose(&runtime->game.prints);
    wits_mentions_dispose(&runtime->game.mentions);
    wits_script_destroy(runtime->scripts);
    if (runtime->watch)
        wits_watch_destroy(runtime->watch);
    wits_string_release(memory, runtime->config.scripts);
    wits_callbacks_dispose(runtime);
    wits_locales_dispose(&runtime->locale);
    wits_text_dispose(&runtime->problem);
    wits_text_dispose(&runtime->last_error);
    wits_text_dispose(&runtime->explanation);
    wits_heap_dispose(memory);
    memory->allocate(memory->user, runtime, sizeof *runtime, 0);
    return WITS_OK;
}

static void prefetch_for(const system_set *systems, const notice *coming)
{
    prefetch_line(wits_agents_in_slot(systems->agents, id_slot(coming->agent)));
    prefetch_line(coming->context);
    wits_perception_prefetch_lookup(systems->senses, coming->agent, coming->about);
}

/* Notices that the handlers themselves cause wait for the next tick, as do those that the scripts' budget has no room
 * for. */
static void deliver_notices(wits_runtime *runtime)
{
    scene_state *scene = runtime->systems->scene;
    uint32_t count = scene->notices.count;
    uint32_t taken = 0;
    wits_script_budget_begin_stage(&scene->budget);
    while (taken < count && (script_budget_has_room(&scene->budget) || count - taken > MOST_WAITING_NOTICES)) {
        notice heard = scene->notices.items[taken++];
        if (taken + 1 < count)
            prefetch_for(runtime->systems, &scene->notices.items[taken + 1]);
        agent_state *agent = wits_agents_find(runtime->systems->agents, heard.agent);
        if (!agent || objects_find(&scene->objects, heard.agent)->suspended)
            continue;
        wits_barks_hear(runtime->systems->barks, &heard);
        wits_agents_hear(runtime->systems->agents, agent, &heard);
    }
    wits_scene_drop_notices(scene, taken);
}

static void take_inputs(wits_runtime *runtime, micros elapsed)
{
    wits_events_begin_tick(&runtime->systems->scene->events);
    runtime->systems->scene->now += elapsed;
    runtime->systems->scene->signals_sent = 0;
    runtime->ticks++;
    if (runtime->watch && !runtime->has_looked && wits_runtime_poll_watch(runtime))
        wits_runtime_reload(runtime, wits_runtime_read_sources, NULL);
    runtime->has_looked = false;
    if (runtime->recorded_reload)
        runtime->recorded_reload(runtime->recorded_reload_user);
    wits_runtime_catch_up(runtime);
}

/* The update asks the game about light and rooms very often, and runs no script, so all of it is in the game's locale.
 */
static void perceive(wits_runtime *runtime, micros elapsed)
{
    bool was_plain = wits_locales_use_plain(&runtime->locale, false);
    wits_perception_update(runtime->systems->senses, elapsed);
    wits_locales_use_plain(&runtime->locale, was_plain);
    wits_perception_upkeep(runtime->systems->senses);
}

/* In a turn-based game nothing can wait for a later tick, so there is no such budget. */
static void begin_script_budget(wits_runtime *runtime)
{
    scene_state *scene = runtime->systems->scene;
    if (!scene->turn_based)
        wits_script_budget_begin_tick(&scene->budget, runtime->config.instructions_per_tick,
                                      runtime->config.instructions_per_callback, scene->objects.bodies.count);
}

static void end_script_budget(scene_state *scene)
{
    if (!wits_script_budget_end_tick(&scene->budget))
        wits_scene_note_cut(
            scene, NOWHERE,
            "the scripts passed config.instructions_per_tick, so agents may think and hear signals late");
}

wits_status wits_tick_impl(wits_runtime *runtime, double seconds)
{
    wits_runtime_enter(runtime, false, "wits_tick");
    profile *timing = &runtime->timing;
    micros elapsed = micros_from(seconds);
    uint32_t refusals = runtime->memory.refusals;
    wits_profile_begin(timing);
    take_inputs(runtime, elapsed);
    begin_script_budget(runtime);
    wits_profile_lap(timing, PROFILE_INPUTS);
    perceive(runtime, elapsed);
    wits_profile_lap(timing, PROFILE_PERCEPTION);
    deliver_notices(runtime);
    wits_profile_lap(timing, PROFILE_NOTICES);
    wits_squads_update(runtime->systems->squads, runtime->systems->barks, elapsed);
    wits_profile_lap(timing, PROFILE_SQUADS);
    if (runtime->systems->scene->turn_based)
        wits_turns_pass(runtime->systems->agents);
    else
        wits_agents_update(runtime->systems->agents, elapsed);
    wits_sandbox_collect(runtime->scripts->bound.box);
    wits_profile_lap(timing, PROFILE_AGENTS);
    wits_script_budget_begin_stage(&runtime->systems->scene->budget);
    wits_barks_update(runtime->systems->barks);
    wits_profile_lap(timing, PROFILE_BARKS);
    wits_director_update(runtime->systems->director, elapsed);
    end_script_budget(runtime->systems->scene);
    wits_events_end_tick(&runtime->systems->scene->events);
    wits_profile_lap(timing, PROFILE_DIRECTOR);
    wits_recording_end_step(runtime);
    wits_profile_lap(timing, PROFILE_RECORDING);
    wits_profile_end(timing);
    if (runtime->memory.refusals != refusals)
        wits_scene_note_cut(runtime->systems->scene, NOWHERE,
                            "the game's allocator ran out of memory during a tick, so some work was left undone");
    wits_runtime_leave(runtime);
    return WITS_OK;
}

double wits_time(const wits_runtime *runtime)
{
    return seconds_from(runtime->systems->scene->now);
}
