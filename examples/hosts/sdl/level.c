#include "level.h"

#include <string.h>

/* # wall, o crate, + door, = window, * lamp, @ thief, $ ledger. The watchman A walks a to d, and B walks 1 to 4. The
 * doorman D stands still. */
static const char plan[LEVEL_HEIGHT][LEVEL_WIDTH + 1] = {
    "########################################", //
    "#..........#..................#........#", //
    "#..oo......#..a.......*.....b.#...*..$.#", //
    "#..........+..................#........#", //
    "#.....*....#.....oo.....oo....#..oo....#", //
    "#..........#.....oo.....oo....#........#", //
    "#..o.......=.A................+......D.#", //
    "#..o.......#.......##...o.....#........#", //
    "#..........#.......##.........#....o...#", //
    "#####+######..d.......*.....c.#........#", //
    "#..........#..................####+#####", //
    "#..........######+#####==######........#", //
    "#...oo.....#...........................#", //
    "#..........#...1.........*........2....#", //
    "#..........+...........................#", //
    "#..........#......oo........oo.........#", //
    "#......o...#......oo...##...oo.....*...#", //
    "#......o...#...........##..............#", //
    "#..........=...4...*..........B...3....#", //
    "#.@........#...........................#", //
    "#..........#.........oo................#", //
    "########################################",
};

static wits_terrain terrain_of(char symbol)
{
    switch (symbol) {
    case '#':
        return WITS_TERRAIN_WALL;
    case 'o':
        return WITS_TERRAIN_LOW_COVER;
    case '+':
        return WITS_TERRAIN_CLOSED_DOOR;
    case '=':
        return WITS_TERRAIN_WINDOW;
    default:
        return WITS_TERRAIN_FLOOR;
    }
}

wits_grid *level_build(wits_error *error)
{
    wits_grid_config config = wits_default_grid_config();
    config.width = LEVEL_WIDTH;
    config.height = LEVEL_HEIGHT;
    config.ambient_light = 0.25;
    wits_grid *grid = wits_grid_create(&config, error);
    for (int y = 0; grid && y < LEVEL_HEIGHT; y++)
        for (int x = 0; x < LEVEL_WIDTH; x++) {
            wits_grid_set_terrain(grid, wits_cell_of(x, y), terrain_of(plan[y][x]));
            wits_light lamp = wits_default_light();
            lamp.position = wits_vec(x + 0.5, y + 0.5, 2.5);
            if (plan[y][x] == '*')
                wits_grid_add_light(grid, &lamp, NULL);
        }
    return grid;
}

static wits_id add_place(game *play, const char *kind, wits_vec3 position, wits_vec3 facing)
{
    wits_object_def def = wits_default_object_def();
    def.kind = kind;
    def.position = position;
    def.facing = facing;
    return wits_add_place(play->ai, &def);
}

static bool add_patrol_point(game *play, wits_vec3 position, const char *route, int order)
{
    wits_id place = add_place(play, "patrol", position, wits_vec(1, 0, 0));
    return place && !wits_set_prop(play->ai, place, "route", wits_string(route)) &&
           !wits_set_prop(play->ai, place, "order", wits_integer(order));
}

static bool add_body(game *play, size_t index, wits_object_def *def)
{
    def->key = index + 1;
    wits_id id = def->character ? wits_add_agent(play->ai, def) : wits_add_entity(play->ai, def);
    play->now.bodies[index] =
        (body){.id = id, .position = def->position, .facing = def->facing, .health = 100, .rounds = MAGAZINE};
    return id != WITS_NONE;
}

static bool add_guard(game *play, wits_vec3 position, const char *name, const char *route)
{
    wits_object_def def = wits_default_object_def();
    def.character = route ? "watchman" : "doorman";
    def.name = name;
    def.team = "guards";
    def.position = position;
    def.facing = wits_vec(-1, 0, 0);
    size_t index = play->now.body_count++;
    if (!add_body(play, index, &def))
        return false;
    wits_id id = play->now.bodies[index].id;
    return !wits_set_group(play->ai, id, 1) && !wits_set_fact(play->ai, id, "armed", wits_boolean(true)) &&
           !wits_set_fact(play->ai, id, "loaded", wits_boolean(true)) &&
           !wits_set_fact(play->ai, id, "clips", wits_integer(9)) &&
           !wits_set_var(play->ai, id, "route", route ? wits_string(route) : wits_nil());
}

static bool add_thief(game *play, wits_vec3 position)
{
    wits_object_def def = wits_default_object_def();
    def.name = "Thief";
    def.team = "thieves";
    def.position = play->now.way_out = position;
    return add_body(play, THIEF, &def);
}

static bool add_marked(game *play, wits_cell cell, char symbol)
{
    wits_vec3 position = wits_grid_center(play->grid, cell);
    if (strchr("abcd", symbol))
        return add_patrol_point(play, position, "hall", symbol - 'a' + 1);
    if (strchr("1234", symbol))
        return add_patrol_point(play, position, "yard", symbol - '1' + 1);
    switch (symbol) {
    case '@':
        return add_thief(play, position);
    case 'A':
        return add_guard(play, position, "Adams", "hall");
    case 'B':
        return add_guard(play, position, "Baker", "yard");
    case 'D':
        return add_guard(play, position, "Dunn", NULL);
    case '+': {
        wits_id id = add_place(play, "door", position, wits_vec(1, 0, 0));
        play->now.doors[play->now.door_count++] = (door){id, cell};
        return id != WITS_NONE;
    }
    case '$':
        play->now.ledger = position;
        return true;
    default:
        return true;
    }
}

bool level_populate(game *play)
{
    play->now.body_count = THIEF + 1;
    for (int y = 0; y < LEVEL_HEIGHT; y++)
        for (int x = 0; x < LEVEL_WIDTH; x++)
            if (!add_marked(play, wits_cell_of(x, y), plan[y][x]))
                return false;
    return wits_grid_add_places(play->grid, play->ai, NULL, NULL) == WITS_OK;
}
