/* The scenes that count the stages of a tick, each with something else that is ten times as large. */
#include "benchmarks/growth/rows.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    WARM_TICKS = 42,
    COUNTED_TICKS = 2 * THINK_TICKS,
    ANSWER_EVERY = 15
};
#define FLOOR_PER_AGENT 43.0 /* square metres, as in the tick benchmark */
#define HALL_WIDTH 4.0

static bool read_script(void *user, const char *root, wits_add_script_fn add, void *list)
{
    const crowd_game *game = user;
    (void)root;
    add(list, "main.lua", text_string(&game->script), game->script.length);
    return true;
}

crowd_game *crowd_begin(const char *script)
{
    crowd_game *game = calloc(1, sizeof *game);
    if (!game)
        abort();
    game->dice = random_start(1, 0);
    game->config = wits_default_config();
    game->config.scripts = "ai";
    game->config.user = game;
    game->config.read_scripts = read_script;
    wits_text_add(&game->script, "local wits = require 'wits'\n%s\n", script);
    return game;
}

void crowd_load(crowd_game *game)
{
    wits_error error;
    game->ai = wits_create(&game->config, &error);
    require(game->ai, error.message);
}

void crowd_end(crowd_game *game)
{
    wits_destroy(game->ai);
    wits_text_dispose(&game->script);
    array_free(NULL, &game->commands);
    free(game);
}

wits_vec3 crowd_random_point(crowd_game *game)
{
    double x = random_fraction(&game->dice) * game->side;
    return wits_vec(x, random_fraction(&game->dice) * game->side, 0);
}

void crowd_add(crowd_game *game, const char *character, const char *team, wits_vec3 position)
{
    wits_object_def def = wits_default_object_def();
    def.character = character;
    def.team = team;
    def.position = game->positions[game->count] = position;
    def.facing.x = random_fraction(&game->dice) - 0.5;
    def.facing.y = random_fraction(&game->dice) - 0.5;
    game->agents[game->count] = wits_add_agent(game->ai, &def);
    require(game->agents[game->count++], wits_last_error(game->ai));
}

void crowd_tick(crowd_game *game, uint32_t shots)
{
    wits_noise_def shot = wits_default_noise_def();
    shot.kind = "shot";
    shot.radius = 20;
    for (uint32_t i = 0; i < shots; i++) {
        uint32_t shooter = random_below(&game->dice, game->count);
        shot.source = game->agents[shooter];
        shot.position = game->positions[shooter];
        require(!wits_noise(game->ai, &shot), "a noise");
    }
    require(!wits_tick(game->ai, 1.0 / 60), "a tick");
    for (const wits_event *event; (event = wits_next_event(game->ai));) {
        require(event->type != WITS_EVENT_ERROR, event->message);
        if (event->command && event->type != WITS_EVENT_CANCEL)
            require(array_push(NULL, &game->commands, event->command), "memory");
    }
    if (++game->ticks % ANSWER_EVERY != 0)
        return;
    while (game->commands.count > 0)
        wits_finish(game->ai, game->commands.items[--game->commands.count], true);
}

static void count_stages(crowd_game *game, uint32_t shots)
{
    for (int tick = 0; tick < WARM_TICKS; tick++)
        crowd_tick(game, shots);
    stages_begin(game->ai);
    for (int tick = 0; tick < COUNTED_TICKS; tick++)
        crowd_tick(game, shots);
    stages_end();
    crowd_end(game);
}

/* Walls part the ground into yards of 22 m, so that an agent has as many in sight in a small battle as in a large. */
static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    (void)user;
    for (size_t i = 0; i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        bool is_clear =
            (int)(ray->from.x / 22) == (int)(ray->to.x / 22) && (int)(ray->from.y / 22) == (int)(ray->to.y / 22);
        ray->answer = is_clear ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
    }
}

crowd_game *battle_begin(void)
{
    static const wits_world yards = {.size = sizeof yards, .cast_rays = cast_rays};
    crowd_game *game = crowd_begin("require 'wits.tactics' require 'wits.director'");
    game->config.world = &yards;
    return game;
}

/* A battle of the usual size is one block, and a larger is a row of blocks too far apart to hear each other. In one
 * field, more agents would be away from its edges, and each would have more neighbours. */
static wits_vec3 point_in_block(crowd_game *game, uint32_t block)
{
    wits_vec3 point = crowd_random_point(game);
    point.x += block * 6 * 22;
    return point;
}

void battle_fill(crowd_game *game, uint32_t scale)
{
    game->side = sqrt(USUAL_AGENTS * FLOOR_PER_AGENT);
    wits_object_def cover = wits_default_object_def();
    cover.kind = "cover";
    for (uint32_t i = 0; i < USUAL_AGENTS * scale; i++) {
        crowd_add(game, "squad_soldier", i % 2 ? "red" : "blue", point_in_block(game, i / USUAL_AGENTS));
        wits_set_fact(game->ai, game->agents[i], "armed", wits_boolean(true));
        for (int j = 0; j < 3; j++) {
            cover.position = point_in_block(game, i / USUAL_AGENTS);
            require(wits_add_place(game->ai, &cover), "a place");
        }
    }
    const wits_vec3 route[] = {{0, 0, 0}, point_in_block(game, scale)};
    require(!wits_set_route(game->ai, route, 2, sizeof *route) && !wits_set_player(game->ai, game->agents[0], true) &&
                !wits_set_spawn_points(game->ai, NULL, game->positions, game->count, sizeof(wits_vec3), NULL, 0) &&
                !wits_set_director(game->ai, "standard"),
            "a director");
}

static void play_battle(uint32_t scale)
{
    crowd_game *game = battle_begin();
    crowd_load(game);
    battle_fill(game, scale);
    wits_recorder_config recording = wits_default_recorder_config();
    require(wits_record(game->ai, &recording), "a recording");
    count_stages(game, 2 * scale);
}

/* Agents who only perceive. */
static crowd_game *begin_watchers(const char *senses, double side)
{
    crowd_game *game = crowd_begin("");
    wits_text_add(&game->script, "wits.character 'watcher' { senses = { %s } }\n", senses);
    game->side = side;
    crowd_load(game);
    return game;
}

static void play_relations(uint32_t scale)
{
    crowd_game *game = crowd_begin("wits.character 'watcher' {}");
    game->config.rays_per_tick *= scale;
    game->side = 60;
    crowd_load(game);
    char team[16];
    char other[16];
    for (uint32_t i = 0; i < USUAL_AGENTS * scale; i++) {
        snprintf(team, sizeof team, "team %u", (unsigned)i);
        snprintf(other, sizeof other, "team %u", (unsigned)i + 1);
        require(!wits_set_relation(game->ai, team, other, WITS_ALLIED), "a relation");
        crowd_add(game, "watcher", team, point_in_block(game, i / USUAL_AGENTS));
    }
    count_stages(game, 0);
}

static void play_packed_room(uint32_t scale)
{
    crowd_game *game = begin_watchers("", 20);
    for (uint32_t i = 0; i < 200 * scale; i++)
        crowd_add(game, "watcher", "crowd", crowd_random_point(game));
    count_stages(game, 0);
}

/* The shots stay few: the din has ten times those. */
static void play_packed_fight(uint32_t scale)
{
    crowd_game *game = crowd_begin("require 'wits.tactics'");
    game->side = 20;
    crowd_load(game);
    for (uint32_t i = 0; i < 200 * scale; i++)
        crowd_add(game, "squad_soldier", i % 2 ? "red" : "blue", crowd_random_point(game));
    count_stages(game, 4);
}

static void play_tower(uint32_t scale)
{
    crowd_game *game = begin_watchers("", 30);
    for (uint32_t i = 0; i < 200 * scale; i++) {
        wits_vec3 position = crowd_random_point(game);
        position.z = 4 * floor(i / 4.0);
        crowd_add(game, "watcher", i % 2 ? "red" : "blue", position);
    }
    count_stages(game, 2 * scale);
}

static void play_din(uint32_t scale)
{
    crowd_game *game = begin_watchers("sight = false", 14);
    for (uint32_t i = 0; i < 200 * scale; i++)
        crowd_add(game, "watcher", NULL, crowd_random_point(game));
    count_stages(game, 50 * scale);
}

static void play_radio(uint32_t scale)
{
    crowd_game *game = begin_watchers("reports = { to = 'team', every = 0.1, delay = 0.1 }", 60);
    for (uint32_t i = 0; i < 200 * scale; i++)
        crowd_add(game, "watcher", i % 2 ? "red" : "blue", point_in_block(game, i / 200));
    count_stages(game, 0);
}

/* Room 1 is a hall, with the others along its side. */
static uint32_t room_at(void *user, wits_vec3 point)
{
    const crowd_game *game = user;
    return point.y < HALL_WIDTH ? 1 : 2 + (uint32_t)(point.x / game->side * game->count);
}

static void play_doors(uint32_t scale)
{
    static wits_portal doors[MOST_AGENTS];
    crowd_game *game = crowd_begin("wits.character 'watcher' { senses = { sight = false } }");
    const wits_world world = {.size = sizeof world, .user = game, .room_at = room_at};
    game->config.world = &world;
    game->side = 15;
    crowd_load(game);
    uint32_t count = USUAL_AGENTS * scale;
    for (uint32_t i = 0; i < count; i++) {
        double x = (i + 0.5) * game->side / count;
        doors[i] = (wits_portal){sizeof *doors, 1, 2 + i, {x, HALL_WIDTH, 0}, 1, 1};
        crowd_add(game, "watcher", NULL, wits_vec(x, HALL_WIDTH + 1, 0));
    }
    require(!wits_set_rooms(game->ai, count + 1, doors, count, sizeof *doors), "rooms");
    count_stages(game, 1);
}

const growth_scene tick_scenes[] = {{"battle", play_battle},
                                    {"relations", play_relations},
                                    {"packed_room", play_packed_room},
                                    {"packed_fight", play_packed_fight},
                                    {"tower", play_tower},
                                    {"din", play_din},
                                    {"radio", play_radio},
                                    {"doors", play_doors},
                                    {NULL, NULL}};
