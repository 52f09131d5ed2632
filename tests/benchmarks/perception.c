/* The cost of perception alone: two armies milling about at a steady density, shooting and reporting.
 *
 * Rays are answered from a hash, so that the world's own cost is left out. An argument runs that many agents only. */
#include "core/perception/inputs.h"
#include "core/perception/rules.h"
#include "helpers/system.h"
#include "support/hash.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICK_MICROS = 16667,
    WARM_TICKS = 120,
    TICKS = 600,
    RAYS_EACH = 2, /* the budget of a tick, for each agent */
    SQUAD_SIZE = 4,
    TICKS_BETWEEN_SHOTS = 240
};
#define SQUARE_METRES_EACH 150.0
#define METRES_A_TICK 0.025

/* Three pairs in ten can see each other, and that changes as they walk. */
static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    (void)user;
    for (size_t i = 0; i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        uint64_t pair = hash_combine(ray->agent ^ ray->target, (uint64_t)(int64_t)((ray->from.x + ray->to.x) / 8));
        ray->answer = pair % 10 < 3 ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
    }
}

static void require(bool condition)
{
    if (!condition) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
}

static void muster(scene_state *scene, perception *senses, const perception_rules *rules, uint32_t count)
{
    random_stream random = random_start(1, 0);
    double side = sqrt(count * SQUARE_METRES_EACH);
    for (uint32_t i = 0; i < count; i++) {
        object soldier = {.type = OBJECT_AGENT};
        soldier.team = wits_symbols_intern(&scene->names, i / SQUAD_SIZE % 2 ? "red" : "blue");
        soldier.position.x = random_fraction(&random) * side;
        soldier.position.y = random_fraction(&random) * side;
        soldier.facing.x = random_fraction(&random) - 0.5;
        soldier.facing.y = random_fraction(&random) - 0.5;
        wits_id id;
        require(wits_objects_add(&scene->objects, &soldier, &id) == WITS_OK && wits_perception_add(senses, id));
        wits_perception_set_senses(senses, id, &rules->human);
        require(wits_perception_set_group(senses, id, 1 + i / SQUAD_SIZE));
    }
}

static void walk_and_shoot(scene_state *scene, perception *senses, uint32_t tick)
{
    for (uint32_t slot = 1; slot < scene->objects.slots.count; slot++) {
        object *soldier = &scene->objects.slots.items[slot];
        wits_vec3 ahead = soldier->facing;
        wits_objects_move(&scene->objects, soldier, vec_add(soldier->position, vec_scale(ahead, METRES_A_TICK)),
                          wits_vec(ahead.x - ahead.y * 0.003, ahead.y + ahead.x * 0.003, 0));
        if ((slot + tick) % TICKS_BETWEEN_SHOTS == 0)
            wits_perception_noise(
                senses,
                &(wits_noise_def){.kind = "shot", .position = soldier->position, .radius = 25, .source = soldier->id});
    }
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_row(perception *senses, heap *pool, uint32_t count, double *times)
{
    double total = 0;
    for (int i = 0; i < TICKS; i++)
        total += times[i];
    qsort(times, TICKS, sizeof *times, compare_times);
    size_t bytes = pool->live_bytes / count;
    wits_table *counts = wits_table_new(pool);
    wits_perception_statistics(senses, counts);
    printf("%6u %9.3f %9.3f %10.0f %10.0f %9.3f %11zu\n", (unsigned)count, total / TICKS, times[TICKS * 99 / 100],
           wits_to_number(wits_table_get(counts, "rays"), 0) / (WARM_TICKS + TICKS),
           wits_to_number(wits_table_get(counts, "skipped_rays"), 0),
           wits_to_number(wits_table_get(counts, "worst_sense_delay"), 0), bytes);
    wits_table_release(counts);
}

static void measure(uint32_t count)
{
    heap pool;
    scene_state scene;
    wits_heap_init(&pool, NULL, NULL);
    wits_scene_init(&scene, &pool, wits_vec(0, 0, 1));
    scene.world.cast_rays = cast_rays;
    arena kept = {.memory = &pool};
    perception *senses = wits_perception_create(&scene, RAYS_EACH * count);
    const perception_rules *rules = wits_perception_default_rules(&kept, &scene.names);
    require(senses && rules);
    wits_perception_set_rules(senses, rules);
    muster(&scene, senses, rules, count);
    double times[TICKS];
    for (uint32_t tick = 0; tick < WARM_TICKS + TICKS; tick++) {
        walk_and_shoot(&scene, senses, tick);
        scene.now += TICK_MICROS;
        double start = test_processor_seconds();
        wits_perception_update(senses, TICK_MICROS);
        wits_perception_upkeep(senses);
        wits_scene_clear_notices(&scene);
        wits_events_end_tick(&scene.events);
        wits_events_begin_tick(&scene.events);
        times[tick < WARM_TICKS ? 0 : tick - WARM_TICKS] = 1000.0 * (test_processor_seconds() - start);
    }
    print_row(senses, &pool, count, times);
    wits_perception_destroy(senses);
    wits_arena_dispose(&kept);
    wits_scene_dispose(&scene);
    wits_heap_dispose(&pool);
}

int main(int argc, char **argv)
{
    puts("agents   mean ms    p99 ms  rays/tick    skipped   delay s  bytes/agent");
    unsigned long only = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    if (only > 0 && only < ID_SLOTS)
        measure((uint32_t)only);
    for (uint32_t count = 100; argc == 1 && count <= 10000; count *= 10)
        measure(count);
    return 0;
}
