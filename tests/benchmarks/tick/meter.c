/* The meter. The linker's --wrap sends each call that meson.build lists to __wrap_NAME, and __real_NAME is the
 * library's. The playground's own walking and shooting on the grid are the game's, and do not come by here. */
#include "benchmarks/tick/meter.h"

#include "benchmarks/tick/counting.h"

#include <wits/wits.h>

#include <stdlib.h>
#include <time.h>

enum {
    DESCHEDULED = 100000, /* nanoseconds; a brief call that took this long was not running for most of it */
    TRIAL_READINGS = 1000
};

meter_state meter;
static wits_world grid_world;
static int depth; /* the library calls its own public functions too */

static int64_t read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t meter_thread_time(void)
{
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

/* What one reading of a clock takes. */
static int64_t reading_time(clockid_t clock)
{
    static int64_t taken[2];
    int64_t *known = &taken[clock == CLOCK_MONOTONIC];
    if (*known == 0) {
        int64_t start = meter_thread_time();
        for (int i = 0; i < TRIAL_READINGS; i++)
            read_clock(clock);
        *known = (meter_thread_time() - start) / TRIAL_READINGS;
    }
    return *known;
}

uint64_t meter_profile_clock(void *unused)
{
    static int64_t read_at;
    static uint64_t total;
    (void)unused;
    int64_t now = meter_thread_time();
    int64_t passed = now - read_at - reading_time(CLOCK_THREAD_CPUTIME_ID);
    read_at = now;
    return total += passed > 0 ? (uint64_t)passed : 0;
}

static inline int64_t enter(clockid_t clock)
{
    if (depth++ > 0 || meter.mode == METER_OFF)
        return 0;
    if (meter.mode == METER_TIMING)
        return read_clock(clock);
    counting_switch(true);
    return 0;
}

static inline void leave(clockid_t clock, int64_t start)
{
    if (--depth > 0 || meter.mode == METER_OFF)
        return;
    if (meter.mode == METER_COUNTING) {
        counting_switch(false);
        return;
    }
    int64_t taken = read_clock(clock) - start;
    if (clock == CLOCK_THREAD_CPUTIME_ID || taken < DESCHEDULED)
        meter.library += taken - reading_time(clock);
    meter.overhead += 2 * reading_time(clock);
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, bugprone-macro-parentheses) */
#define METERED(clock, type, name, parameters, arguments)                                                              \
    type __real_wits_##name parameters;                                                                                \
    type __wrap_wits_##name parameters;                                                                                \
    type __wrap_wits_##name parameters                                                                                 \
    {                                                                                                                  \
        int64_t start = enter(clock);                                                                                  \
        type answer = __real_wits_##name arguments;                                                                    \
        leave(clock, start);                                                                                           \
        return answer;                                                                                                 \
    }
#define LONG(...) METERED(CLOCK_THREAD_CPUTIME_ID, __VA_ARGS__)
#define BRIEF(...) METERED(CLOCK_MONOTONIC, __VA_ARGS__)

/* clang-format off */
LONG(wits_status, tick, (wits_runtime *ai, double seconds), (ai, seconds))
LONG(wits_status, grid_sync, (wits_grid *grid, wits_runtime *ai), (grid, ai))
LONG(wits_id, add_agent, (wits_runtime *ai, const wits_object_def *def), (ai, def))
LONG(wits_id, add_entity, (wits_runtime *ai, const wits_object_def *def), (ai, def))
LONG(wits_id, add_place, (wits_runtime *ai, const wits_object_def *def), (ai, def))
LONG(wits_status, remove, (wits_runtime *ai, wits_id id), (ai, id))
LONG(wits_status, set_aspect, (wits_runtime *ai, wits_id id, wits_aspect aspect), (ai, id, aspect))
LONG(wits_status, set_squad, (wits_runtime *ai, wits_id id, uint64_t number), (ai, id, number))
BRIEF(const wits_event *, next_event, (wits_runtime *ai), (ai))
BRIEF(uint64_t, key, (const wits_runtime *ai, wits_id id), (ai, id))
BRIEF(bool, exists, (const wits_runtime *ai, wits_id id), (ai, id))
BRIEF(wits_status, finish_with, (wits_runtime *ai, wits_id id, bool ok, wits_value result), (ai, id, ok, result))
BRIEF(wits_status, noise, (wits_runtime *ai, const wits_noise_def *def), (ai, def))
BRIEF(wits_status, damage, (wits_runtime *ai, wits_id id, const wits_damage_def *def), (ai, id, def))
BRIEF(wits_status, signal, (wits_runtime *ai, wits_id id, const char *name, const wits_table *values),
      (ai, id, name, values))
BRIEF(wits_status, set_pose, (wits_runtime *ai, wits_id id, wits_vec3 at, wits_vec3 facing), (ai, id, at, facing))
BRIEF(wits_status, set_prop, (wits_runtime *ai, wits_id id, const char *name, wits_value value), (ai, id, name, value))
BRIEF(wits_status, set_fact, (wits_runtime *ai, wits_id id, const char *name, wits_value value), (ai, id, name, value))
BRIEF(wits_status, set_stance, (wits_runtime *ai, wits_id id, const char *stance), (ai, id, stance))
BRIEF(wits_status, set_visibility, (wits_runtime *ai, wits_id id, double visibility), (ai, id, visibility))
BRIEF(wits_status, set_group, (wits_runtime *ai, wits_id id, uint64_t group), (ai, id, group))
/* clang-format on */

wits_runtime *__real_wits_create(const wits_config *config, wits_error *error);
wits_runtime *__wrap_wits_create(const wits_config *config, wits_error *error);

static int64_t time_if_timing(void)
{
    return meter.mode == METER_TIMING ? meter_thread_time() : 0;
}

static void cast_rays(void *grid, wits_ray *rays, size_t count, size_t stride)
{
    meter.rays -= time_if_timing();
    grid_world.cast_rays(grid, rays, count, stride);
    meter.rays += time_if_timing();
}

static void find_path_costs(void *grid, wits_path_query *queries, size_t count, size_t stride)
{
    meter.paths -= time_if_timing();
    grid_world.find_path_costs(grid, queries, count, stride);
    meter.paths += time_if_timing();
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    (void)user;
    (void)old_size;
    meter.allocations++;
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

wits_runtime *__wrap_wits_create(const wits_config *config, wits_error *error)
{
    wits_world world = grid_world = *config->world;
    world.cast_rays = cast_rays;
    world.find_path_costs = find_path_costs;
    wits_config changed = *config;
    changed.world = &world;
    changed.allocate = allocate;
    changed.rays_per_tick *= meter.budget_factor;
    changed.paths_per_tick *= meter.budget_factor;
    changed.expansions_per_tick *= meter.budget_factor;
    changed.script_rays_per_tick *= meter.budget_factor;
    changed.places_per_tick *= meter.budget_factor;
    return __real_wits_create(&changed, error);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp, bugprone-macro-parentheses) */
