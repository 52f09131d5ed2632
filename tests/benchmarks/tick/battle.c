/* The battle: its map, its posts and its replacements. */
#include "benchmarks/tick/battle.h"

#include "benchmarks/tick/meter.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GENERATED_SIDE = 240,
    ROOM_SIDE = 16,
    SQUAD_SPREAD = 2 /* cells from its middle */
};

/* A dead soldier's rifle goes with the body, or the map would fill with them. */
static const char rules[] =
    "local game = require 'game.common'\n"
    "game.scenario { level = 'level.txt', ticks_per_second = 60,\n"
    "  cover = 'cover', rooms = 'room', chokepoints = 'chokepoint' }\n"
    "game.body 'trooper' { extends = 'human', corpse_lasts = 2, dying = { { 'noise', kind = 'thud', radius = 4 } } }\n"
    "game.cast 'red' { character = 'squad_soldier', body = 'trooper', team = 'red', weapon = 'rifle',\n"
    "  items = { clips = 9, grenades = 2 } }\n"
    "game.cast 'blue' { extends = 'red', team = 'blue' }\n";

/* Rooms with a wide doorway in each wall, and crates. */
static wits_terrain generated_terrain(int x, int y)
{
    int across = x % ROOM_SIDE;
    int down = y % ROOM_SIDE;
    bool is_doorway = x > 0 && y > 0 && abs(across + down - ROOM_SIDE / 2) <= 2;
    if (across == 0 || down == 0)
        return is_doorway ? WITS_TERRAIN_FLOOR : WITS_TERRAIN_WALL;
    random_stream draws = {(uint64_t)y * GENERATED_SIDE + (uint64_t)x};
    return random_fraction(&draws) * 40 < 1 ? WITS_TERRAIN_LOW_COVER : WITS_TERRAIN_FLOOR;
}

/* Repeats `tile`, or the generated one for NULL, row by row until there is floor enough. The caller frees it. */
static char *draw_map(const wits_grid *tile, int soldiers)
{
    int tile_width = tile ? wits_grid_width(tile) : GENERATED_SIDE;
    int tile_height = tile ? wits_grid_height(tile) : GENERATED_SIDE;
    int width = tile_width * (soldiers > 2000 ? 2 : 1);
    char *map = calloc(WITS_GRID_MAX_SIDE, (size_t)width + 2);
    char *end = map;
    for (int y = 0, floor = 0; map && y < WITS_GRID_MAX_SIDE && floor < soldiers * FLOOR_PER_SOLDIER; y++) {
        for (int x = 0; x < width; x++) {
            wits_cell cell = wits_cell_of(x % tile_width, y % tile_height);
            wits_terrain terrain = tile ? wits_grid_terrain(tile, cell) : generated_terrain(cell.x, cell.y);
            floor += terrain == WITS_TERRAIN_FLOOR;
            *end++ = level_terrain_symbol(terrain);
        }
        *end++ = '\n';
    }
    return map;
}

static game *create_game(battle *fight)
{
    char path[1024];
    const char *data = getenv("WITS_DATA");
    level tile = {0};
    wits_error error;
    snprintf(path, sizeof path, "%s/grids/brc202d.map", data ? data : "");
    fight->is_generated = !data || !level_load(&tile, path, NULL, &error);
    char *map = draw_map(tile.grid, fight->soldiers);
    level_dispose(&tile);
    if (!map)
        return NULL;
    folder_write(&fight->files, "scenario.lua", rules);
    folder_write(&fight->files, "level.txt", map);
    folder_write(&fight->files, "ai/main.lua", BATTLE_SCRIPT);
    free(map);
    game *play = game_create(&(game_options){.scenario = fight->files.path}, &error);
    if (!play)
        fprintf(stderr, "%s\n", error.message);
    return play;
}

/* A floor cell of the box that starts at `low`. */
static wits_cell floor_within(const wits_grid *grid, wits_cell low, int width, int height, random_stream *draws)
{
    for (;;) {
        wits_cell cell = low;
        cell.x += (int)(random_fraction(draws) * width);
        cell.y += (int)(random_fraction(draws) * height);
        if (wits_grid_is_walkable(grid, cell))
            return cell;
    }
}

static void choose_posts(battle *fight)
{
    const wits_grid *grid = fight->play->grid;
    random_stream draws = {0};
    wits_cell middle = {0};
    for (int i = 0; i < fight->soldiers; i++) {
        if (i % SQUAD_SIZE == 0)
            middle = floor_within(grid, wits_cell_of(0, 0), wits_grid_width(grid), wits_grid_height(grid), &draws);
        wits_cell low = wits_cell_of(middle.x - SQUAD_SPREAD, middle.y - SQUAD_SPREAD);
        wits_cell cell = floor_within(grid, low, 2 * SQUAD_SPREAD + 1, 2 * SQUAD_SPREAD + 1, &draws);
        fight->posts[i].position = point_under(wits_grid_center(grid, cell));
    }
}

/* The playground leaves room for the marks of its level and a fixed number more, and this level has no marks. */
static bool make_room(game *play, int bodies)
{
    free(play->bodies);
    free(play->crowd);
    play->body_capacity = bodies;
    play->bodies = calloc((size_t)bodies, sizeof *play->bodies);
    play->crowd = calloc((size_t)bodies, sizeof *play->crowd);
    return play->bodies && play->crowd;
}

bool battle_start(battle *fight, int soldiers)
{
    *fight = (battle){.soldiers = soldiers, .rate = 1, .posts = calloc((size_t)soldiers, sizeof(post))};
    fight->last_shots = calloc(2 * (size_t)soldiers, sizeof(double));
    meter = (meter_state){.budget_factor = (uint32_t)((soldiers + BUDGETED_FOR - 1) / BUDGETED_FOR)};
    folder_create(&fight->files);
    fight->play = create_game(fight);
    if (!fight->play || !fight->posts || !fight->last_shots || !make_room(fight->play, 2 * soldiers)) {
        fprintf(stderr, "the battle could not be set up\n");
        return false;
    }
    choose_posts(fight);
    return true;
}

static void apply_rate(const battle *fight, wits_id soldier)
{
    wits_set_think_rate(fight->play->ai, soldier, fight->rate);
    wits_set_sense_rate(fight->play->ai, soldier, fight->rate);
}

void battle_set_rate(battle *fight, double rate)
{
    fight->rate = rate;
    for (int i = 0; i < fight->soldiers; i++)
        apply_rate(fight, fight->posts[i].soldier);
}

static bool man_post(battle *fight, int number)
{
    game *play = fight->play;
    post *manned = &fight->posts[number];
    int band = number / SQUAD_SIZE;
    int cast = scenario_find(play->rules, RULE_CAST, band % 2 ? "blue" : "red");
    manned->body = game_spawn_body(play, cast, manned->position, compass_point(number % 4));
    if (manned->body == NO_INDEX)
        return false;
    manned->soldier = play->bodies[manned->body].id;
    apply_rate(fight, manned->soldier);
    if (wits_set_squad(play->ai, manned->soldier, (uint64_t)band + 1) != WITS_OK)
        play->fault = wits_last_error(play->ai);
    return !play->fault;
}

bool battle_muster(battle *fight, int count)
{
    game *play = fight->play;
    for (int i = 0; i < count && !play->fault; i++)
        if (!fight->posts[i].soldier || play->bodies[fight->posts[i].body].life != BODY_ALIVE)
            man_post(fight, i);
    if (play->fault)
        fprintf(stderr, "%s\n", play->fault);
    return !play->fault;
}

static void count_shot(battle *fight, int shooter)
{
    const double longest_gap = 0.15; /* seconds; the rounds of a rifle's burst are 0.1 apart */
    fight->shots++;
    fight->bursts += fight->play->time - fight->last_shots[shooter] > longest_gap;
    fight->last_shots[shooter] = fight->play->time;
}

bool battle_step(battle *fight)
{
    game *play = fight->play;
    int64_t arrived = play->tick < MUSTER_TICKS ? fight->soldiers * (play->tick + 1) / MUSTER_TICKS : fight->soldiers;
    if (!battle_muster(fight, (int)arrived))
        return false;
    const char *fault = game_step(play) ? NULL : play->fault;
    for (int i = 0; i < play->events.count; i++)
        if (play->events.items[i]->type == WITS_EVENT_ERROR)
            fault = play->events.items[i]->message;
    for (int i = 0; i < play->happenings.count; i++) {
        if (play->happenings.items[i].type == HAPPENING_SHOT)
            count_shot(fight, play->happenings.items[i].body);
        fight->deaths += play->happenings.items[i].type == HAPPENING_DEATH;
    }
    if (fault)
        fprintf(stderr, "%s\n", fault);
    return !fault;
}

double battle_time_step(battle *fight)
{
    int64_t before = meter.library;
    meter.mode = METER_TIMING;
    bool ran = battle_step(fight);
    meter.mode = METER_OFF;
    return ran ? (double)(meter.library - before) / 1e6 : NAN;
}

double battle_statistic(const battle *fight, const char *name)
{
    wits_table *statistics = wits_statistics(fight->play->ai);
    double number = wits_to_number(wits_table_get(statistics, name), NAN);
    wits_table_release(statistics);
    return number;
}

void battle_end(battle *fight)
{
    game_destroy(fight->play);
    folder_delete(&fight->files);
    free(fight->posts);
    free(fight->last_shots);
}
