/* A game that touches no file: two squads fight on a grid, with a save and a load halfway. It prints a hash of every
 * event, which each way of building Wits must agree on. With an argument, it prints what saving to that file gives. */
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <wits/wits.h>

enum {
    SOLDIERS = 8,
    TICKS = 1200
};

typedef struct soldier {
    wits_id id, walk, animation;
    wits_vec3 at, to;
    int animation_ends; /* a tick */
} soldier;

static soldier soldiers[SOLDIERS];
static uint64_t hash = 14695981039346656037U;
static int shots;

static void add_to_hash(const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 1099511628211U;
}

static bool read_scripts(void *user, const char *root, wits_add_script_fn add, void *list)
{
    static const char script[] = "require 'wits.tactics'";
    (void)user, (void)root;
    add(list, "cast.lua", script, strlen(script));
    return true;
}

static void populate(wits_runtime *ai, wits_grid *grid)
{
    for (int i = 0; i < SOLDIERS; i++) {
        wits_object_def def = wits_default_object_def();
        def.character = "squad_soldier";
        def.team = i % 2 ? "red" : "blue";
        def.position = soldiers[i].at = wits_vec(i % 2 ? 3.3 : 24.7, 3.1 + 1.7 * i, 0);
        def.facing = wits_vec(i % 2 ? 1 : -1, 0.1, 0);
        def.key = (uint64_t)i + 1;
        soldiers[i].id = wits_add_agent(ai, &def);
        wits_set_fact(ai, soldiers[i].id, "armed", wits_boolean(true));
        wits_set_fact(ai, soldiers[i].id, "unlimited_ammo", wits_boolean(true));
    }
    wits_grid_add_places(grid, ai, NULL, NULL);
}

static void advance(wits_runtime *ai, soldier *each, int tick)
{
    double dx = each->to.x - each->at.x, dy = each->to.y - each->at.y, left = sqrt(dx * dx + dy * dy);
    if (each->walk && left > 0.1) {
        each->at = wits_vec(each->at.x + 0.07 * dx / left, each->at.y + 0.07 * dy / left, 0);
        wits_set_pose(ai, each->id, each->at, wits_vec(dx, dy, 0));
    } else if (each->walk) {
        wits_finish(ai, each->walk, true);
        each->walk = WITS_NONE;
    }
    if (each->animation && tick >= each->animation_ends) {
        wits_finish(ai, each->animation, true);
        each->animation = WITS_NONE;
    }
}

static void take(const wits_event *event, int tick)
{
    const char *name = event->name ? event->name : "";
    add_to_hash(&event->time, sizeof event->time);
    add_to_hash(&event->agent, sizeof event->agent);
    add_to_hash(&event->position, sizeof event->position);
    add_to_hash(name, strlen(name) + 1);
    if (event->type == WITS_EVENT_MOVE) {
        soldiers[event->key - 1].walk = event->command;
        soldiers[event->key - 1].to = event->position;
    } else if (event->type == WITS_EVENT_ANIMATE || event->type == WITS_EVENT_USE) {
        soldiers[event->key - 1].animation = event->command;
        soldiers[event->key - 1].animation_ends = tick + 30;
        shots += strcmp(name, "fire") == 0;
    }
}

int main(int argc, char **argv)
{
    wits_grid_config shape = wits_default_grid_config();
    shape.width = 28;
    shape.height = 20;
    wits_grid *grid = wits_grid_create(&shape, NULL);
    for (int32_t y = 2; y < 18; y += 3)
        for (int32_t x = 7; x < 22; x += 7)
            wits_grid_set_terrain(grid, wits_cell_of(x, y), y % 2 ? WITS_TERRAIN_WALL : WITS_TERRAIN_LOW_COVER);
    wits_config config = wits_default_config();
    config.scripts = "ai";
    config.read_scripts = read_scripts;
    config.world = wits_grid_world(grid);
    wits_error error;
    wits_runtime *ai = wits_create(&config, &error);
    if (!ai)
        return fprintf(stderr, "%s\n", error.message), 1;
    populate(ai, grid);
    for (int tick = 0; tick < TICKS; tick++) {
        const void *save;
        size_t size;
        if (tick == TICKS / 2 && (wits_save(ai, &save, &size) != WITS_OK || wits_load(ai, save, size) != WITS_OK))
            return fprintf(stderr, "%s\n", wits_last_error(ai)), 1;
        for (int i = 0; i < SOLDIERS; i++)
            advance(ai, &soldiers[i], tick);
        wits_tick(ai, 1.0 / 60);
        for (const wits_event *event; (event = wits_next_event(ai));)
            take(event, tick);
    }
    if (argc > 1)
        puts(wits_save_file(ai, argv[1]) == WITS_OK ? "saved" : wits_last_error(ai));
    else
        printf("%d shots, %016llx\n", shots, (unsigned long long)hash);
    wits_destroy(ai);
    wits_grid_destroy(grid);
    return shots == 0;
}
