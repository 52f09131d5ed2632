/* The grid on the Moving AI maps: path costs beside a plain A* on the same scenarios, rays, and loading.
 *
 * Usage: benchmark_grid [MAP]. It fails if either search gives a length other than the published one. */
#include "grid/scenarios.h"
#include "helpers/system.h"
#include "level/level.h"
#include "support/hash.h"

#include <math.h>

enum {
    SKIPPED = 77,
    MAX_SCENARIOS = 16384,
    SCENARIOS_TIMED = 400, /* spread evenly over a file, which goes from short routes to long */
    RAYS = 100000,
    RAY_REACH = 20, /* cells along each axis */
    ROUNDS = 3
};

#define ROOT_TWO 1.4142135623730951
#define LEAST_SECONDS 0.05 /* in one round */

/* ---- A plain A*: a binary heap, the octile distance, ties to the nearer cell, and nothing cleared between searches
 * ---- */

typedef struct plain_node {
    double cost;
    uint32_t search;
    bool closed;
} plain_node;

typedef struct plain_entry {
    double estimate;
    int32_t x, y;
} plain_entry;

typedef struct plain_map {
    int32_t stride;
    bool *walkable; /* inside a ring of wall */
    plain_node *nodes;
    plain_entry *open;
    size_t open_count;
    uint32_t search;
} plain_map;

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count, size);
    if (!block)
        abort();
    return block;
}

static plain_map plain_copy(const wits_grid *grid)
{
    int32_t stride = wits_grid_width(grid) + 2;
    size_t total = (size_t)stride * (size_t)(wits_grid_height(grid) + 2);
    plain_map map = {.stride = stride,
                     .walkable = allocate(total, sizeof(bool)),
                     .nodes = allocate(total, sizeof(plain_node)),
                     .open = allocate(total * 8, sizeof(plain_entry))};
    for (int32_t at = 0; at < (int32_t)total; at++)
        map.walkable[at] = wits_grid_is_walkable(grid, wits_cell_of(at % stride - 1, at / stride - 1));
    return map;
}

static inline void plain_offer(plain_map *map, int32_t x, int32_t y, double cost, wits_cell goal)
{
    plain_node *node = &map->nodes[y * map->stride + x];
    if (node->search == map->search && (node->closed || node->cost <= cost + 1e-9))
        return;
    *node = (plain_node){cost, map->search, false};
    int32_t across = abs(x - goal.x);
    int32_t down = abs(y - goal.y);
    double left = across + down + (ROOT_TWO - 2) * (across < down ? across : down);
    plain_entry entry = {cost + left * (1 + 1e-9), x, y};
    size_t hole = ++map->open_count;
    for (; hole > 1 && map->open[hole / 2].estimate > entry.estimate; hole /= 2)
        map->open[hole] = map->open[hole / 2];
    map->open[hole] = entry;
}

static inline plain_entry plain_pop(plain_map *map)
{
    plain_entry first = map->open[1];
    plain_entry last = map->open[map->open_count--];
    size_t hole = 1;
    for (size_t child = 2; child <= map->open_count; hole = child, child *= 2) {
        child += map->open[child + 1].estimate < map->open[child].estimate;
        if (map->open[child].estimate >= last.estimate)
            break;
        map->open[hole] = map->open[child];
    }
    map->open[hole] = last;
    return first;
}

static double plain_length(void *user, const path_scenario *scenario)
{
    plain_map *map = user;
    wits_cell goal = {scenario->to.x + 1, scenario->to.y + 1};
    map->search++;
    map->open_count = 0;
    plain_offer(map, scenario->from.x + 1, scenario->from.y + 1, 0, goal);
    while (map->open_count > 0) {
        plain_entry entry = plain_pop(map);
        int32_t at = entry.y * map->stride + entry.x;
        plain_node *node = &map->nodes[at];
        if (entry.x == goal.x && entry.y == goal.y)
            return node->cost;
        if (node->closed)
            continue;
        node->closed = true;
        for (int32_t down = -1; down <= 1; down++)
            for (int32_t across = -1; across <= 1 && map->walkable[at + down * map->stride]; across++)
                if ((across || down) && map->walkable[at + across] && map->walkable[at + down * map->stride + across])
                    plain_offer(map, entry.x + across, entry.y + down, node->cost + (across && down ? ROOT_TWO : 1),
                                goal);
    }
    return INFINITY;
}

/* ---- Timing ---- */

static double seconds_since(double start)
{
    return test_processor_seconds() - start;
}

static double grid_length(void *grid, const path_scenario *scenario)
{
    return wits_grid_path_cost(grid, wits_grid_center(grid, scenario->from), wits_grid_center(grid, scenario->to));
}

typedef double (*length_fn)(void *user, const path_scenario *scenario);

/* Processor microseconds for one scenario in the best round; NaN after a wrong answer. */
static double time_paths(length_fn length_of, void *user, const path_scenario *scenarios, size_t count)
{
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = test_processor_seconds();
        size_t solved = 0;
        do {
            for (size_t i = 0; i < count; i += count / SCENARIOS_TIMED + 1, solved++)
                if (!(fabs(length_of(user, &scenarios[i]) - scenarios[i].length) <= SCENARIO_TOLERANCE))
                    return NAN;
        } while (seconds_since(start) < LEAST_SECONDS);
        best = fmin(best, seconds_since(start) * 1e6 / (double)solved);
    }
    return best;
}

/* Nanoseconds for a ray between two points of floor, near enough for one to be looking for the other. */
static double time_rays(wits_grid *grid, const path_scenario *scenarios, size_t count)
{
    random_stream random = random_start(1, 0);
    wits_ray *rays = allocate(RAYS, sizeof *rays);
    for (size_t i = 0; i < RAYS; i += wits_grid_is_walkable(grid, wits_grid_cell_at(grid, rays[i].to))) {
        wits_cell cell = scenarios[random_below(&random, (uint32_t)count)].from;
        rays[i].from.x = cell.x + random_fraction(&random);
        rays[i].from.y = cell.y + random_fraction(&random);
        rays[i].to.x = cell.x + RAY_REACH * (2 * random_fraction(&random) - 1);
        rays[i].to.y = cell.y + RAY_REACH * (2 * random_fraction(&random) - 1);
        rays[i].from.z = rays[i].to.z = 1.6;
    }
    const wits_world *world = wits_grid_world(grid);
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = test_processor_seconds();
        world->cast_rays(world->user, rays, RAYS, sizeof *rays);
        best = fmin(best, seconds_since(start) * 1e9 / RAYS);
    }
    free(rays);
    return best;
}

static bool measure(const char *name, wits_grid *grid, const path_scenario *scenarios, size_t count)
{
    double start = test_processor_seconds();
    bool prepared = wits_grid_prepare(grid) == WITS_OK;
    double preparing = seconds_since(start);
    plain_map map = plain_copy(grid);
    double plain = time_paths(plain_length, &map, scenarios, count);
    double ours = time_paths(grid_length, grid, scenarios, count);
    printf("%-13s %9.2f %9.2f %8.1f %7.0f %11.1f %6u %8u %6u\n", name, plain, ours, plain / ours,
           time_rays(grid, scenarios, count), preparing * 1e3, wits_grid_room_count(grid), wits_grid_portal_count(grid),
           wits_grid_cover_count(grid));
    free(map.walkable);
    free(map.nodes);
    free(map.open);
    return prepared && !isnan(plain) && !isnan(ours);
}

static bool run_map(const char *folder, const char *name)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/grids/%s.map", folder, name);
    level loaded;
    wits_error error;
    if (!level_load(&loaded, path, NULL, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    snprintf(path, sizeof path, "%s/grids/%s.map.scen", folder, name);
    FILE *file = fopen(path, "r");
    path_scenario *scenarios = allocate(MAX_SCENARIOS, sizeof *scenarios);
    size_t count = 0;
    while (file && count < MAX_SCENARIOS && read_scenario(file, &scenarios[count]))
        count++;
    if (file)
        fclose(file);
    if (count == 0)
        fprintf(stderr, "%s: no scenarios\n", path);
    bool right = count > 0 && measure(name, loaded.grid, scenarios, count);
    free(scenarios);
    level_dispose(&loaded);
    return right;
}

int main(int argc, char **argv)
{
    const char *folder = getenv("WITS_DATA");
    if (!folder) {
        puts("Skipped: set WITS_DATA to a folder that holds grids/.");
        return SKIPPED;
    }
    printf("%-13s %9s %9s %8s %7s %11s %6s %8s %6s\n", "map", "A* us", "grid us", "speed-up", "ray ns", "prepare ms",
           "rooms", "portals", "cover");
    if (argc > 1)
        return run_map(folder, argv[1]) ? EXIT_SUCCESS : EXIT_FAILURE;
    bool right = true;
    for (size_t i = 0; i < sizeof scenario_maps / sizeof *scenario_maps; i++)
        right = run_map(folder, scenario_maps[i]) && right;
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
