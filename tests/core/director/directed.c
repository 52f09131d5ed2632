/* A small game for a director to run. */
#include "directed.h"

#include <stdio.h>
#include <stdlib.h>

/* The street winds through lanes that lie side by side, with a thin wall between each and the next. */
enum {
    LANES = 40,
    LANE_LENGTH = 30,
    LANE_WIDTH = 6, /* with its wall */
    TURN = 3,       /* from the end of a lane to its corner */
    CORNERS = 2 * LANES
};

#define TICK_SECONDS 0.05

/* Changes between the grid's axes and the runtime's, either way. */
static wits_vec3 turned(const directed *level, wits_vec3 point)
{
    return level->options.y_up ? wits_vec(point.x, point.z, point.y) : point;
}

static wits_vec3 corner(int index)
{
    int lane = index / 2;
    return wits_vec((index + lane) % 2 ? LANE_LENGTH - TURN : TURN, lane * LANE_WIDTH + 2.5, 0);
}

static wits_vec3 along_street(double metres)
{
    for (int i = 1; i < CORNERS; i++) {
        wits_vec3 from = corner(i - 1);
        wits_vec3 to = corner(i);
        double length = fabs(to.x - from.x) + fabs(to.y - from.y);
        if (metres <= length)
            return wits_vec(from.x + (to.x - from.x) * metres / length, from.y + (to.y - from.y) * metres / length, 0);
        metres -= length;
    }
    return corner(CORNERS - 1);
}

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    directed *level = user;
    level->most_rays = count > level->most_rays ? count : level->most_rays;
    for (size_t i = 0; level->options.ray_delay >= 0 && i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        bool clear = wits_grid_ray_is_clear(level->grid, ray->kind, turned(level, ray->from), turned(level, ray->to));
        assert_true(level->late_count < DIRECTED_RECORDS);
        if (level->options.ray_delay == 0)
            ray->answer = clear ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
        else
            level->late[level->late_count++] = (late_ray){ray->ticket, level->tick + level->options.ray_delay, clear};
    }
}

static void build_grid(directed *level)
{
    wits_grid_config config = wits_default_grid_config();
    config.width = LANE_LENGTH;
    config.height = LANES * LANE_WIDTH;
    level->grid = wits_grid_create(&config, NULL);
    for (int lane = 0; !level->options.open_ground && lane < LANES; lane++)
        for (int x = 0; x < LANE_LENGTH - 2 * TURN; x++)
            wits_grid_set_terrain(level->grid, wits_cell_of(x + lane % 2 * 2 * TURN, (lane + 1) * LANE_WIDTH - 1),
                                  WITS_TERRAIN_WALL);
}

static void describe_level(directed *level)
{
    static wits_vec3 points[LANES * LANE_WIDTH * LANE_LENGTH];
    for (int i = 0; i < CORNERS; i++)
        points[i] = turned(level, corner(i));
    if (!level->options.no_route)
        assert_int_equal(wits_set_route(level->ai, points, CORNERS, sizeof *points), WITS_OK);
    size_t count = 0;
    for (int y = 0; !level->options.no_points && y < LANES * LANE_WIDTH; y++)
        for (int x = y % 2; x < LANE_LENGTH; x += 2)
            if (wits_grid_is_walkable(level->grid, wits_cell_of(x, y)))
                points[count++] = turned(level, wits_grid_center(level->grid, wits_cell_of(x, y)));
    assert_int_equal(wits_set_spawn_points(level->ai, NULL, points, count, sizeof *points, NULL, 0), WITS_OK);
    assert_int_equal(wits_set_spawn_points(level->ai, "item", points, count / 7, 7 * sizeof *points, NULL, 0), WITS_OK);
}

void directed_place(directed *level, double metres)
{
    level->walked = metres;
    for (int i = 0; i < DIRECTED_PLAYERS; i++) {
        level->positions[i] = along_street(fmax(metres - 2 * i, 0));
        wits_set_pose(level->ai, level->players[i], turned(level, level->positions[i]), wits_vec(0, 0, 0));
    }
}

directed *directed_start(const char *script, directed_options options)
{
    directed *level = calloc(1, sizeof *level);
    assert_non_null(level);
    level->options = options;
    build_grid(level);
    wits_world world = wits_default_world();
    world.user = level;
    world.cast_rays = cast_rays;
    wits_config config = wits_default_config();
    config.world = &world;
    config.seed = options.seed;
    config.up = options.y_up ? WITS_UP_Y : WITS_UP_Z;
    level->game = game_start(script, &config);
    level->ai = level->game->ai;
    describe_level(level);
    level->players[0] = game_entity(level->game, "Ann", "blue", 0, 0);
    level->players[1] = game_entity(level->game, "Bob", "blue", 0, 0);
    directed_place(level, 100);
    for (int i = 0; i < DIRECTED_PLAYERS; i++)
        assert_int_equal(wits_set_player(level->ai, level->players[i], true), WITS_OK);
    assert_int_equal(wits_set_director(level->ai, options.director ? options.director : "test"), WITS_OK);
    return level;
}

void directed_end(directed *level)
{
    game_end(level->game);
    wits_grid_destroy(level->grid);
    free(level);
}

/* Along a line that is moved `aside` metres. */
static bool can_see(const directed *level, wits_vec3 eye, wits_vec3 feet, double aside)
{
    double share = aside / hypot(feet.x - eye.x, feet.y - eye.y);
    double x = (eye.y - feet.y) * share;
    double y = (feet.x - eye.x) * share;
    return wits_grid_ray_is_clear(level->grid, WITS_RAY_SIGHT, wits_vec(eye.x + x, eye.y + y, 1.7),
                                  wits_vec(feet.x + x, feet.y + y, 1));
}

/* No late answer can rule out a glimpse, by a player on the move, through a slit narrower than the margin. */
static void assert_hidden(const directed *level, wits_vec3 feet)
{
    bool is_exact = level->options.ray_delay == 0 || level->speed == 0;
    for (int i = 0; i < DIRECTED_PLAYERS; i++) {
        wits_vec3 eye = level->positions[i];
        if (can_see(level, eye, feet, 0) &&
            (is_exact || can_see(level, eye, feet, 0.5) || can_see(level, eye, feet, -0.5)))
            fail_msg("(%g, %g) is in view of (%g, %g)", feet.x, feet.y, eye.x, eye.y);
    }
}

static void spawn(directed *level, const wits_event *event)
{
    assert_true(level->spawn_count < DIRECTED_RECORDS);
    spawn_record *made = &level->spawns[level->spawn_count++];
    *made = (spawn_record){.command = event->command,
                           .time = event->time,
                           .progress = number_at(event->values, "progress"),
                           .position = turned(level, event->position),
                           .group = (int)number_at(event->values, "group"),
                           .index = (int)number_at(event->values, "index"),
                           .size = (int)number_at(event->values, "size"),
                           .behind = strcmp(text_at(event->values, "side"), "behind") == 0};
    snprintf(made->name, sizeof made->name, "%s", event->name);
    snprintf(made->population, sizeof made->population, "%s", text_at(event->values, "population"));
    assert_hidden(level, made->position);
    if (level->ignores_spawns)
        return;
    wits_object_def def = wits_default_object_def();
    def.position = event->position;
    def.team = "red";
    def.character = strcmp(event->name, "hunter") == 0 ? event->name : NULL;
    made->object = def.character ? wits_add_agent(level->ai, &def) : wits_add_entity(level->ai, &def);
    assert_int_equal(wits_finish_with(level->ai, event->command, true, wits_reference(made->object)), WITS_OK);
}

static void despawn(directed *level, wits_id object)
{
    for (int i = 0; i < level->spawn_count; i++) {
        if (level->spawns[i].object == object) {
            assert_hidden(level, level->spawns[i].position);
            level->spawns[i].despawned = true;
        }
    }
    assert_int_equal(wits_remove(level->ai, object), WITS_OK);
}

static void note_phase(directed *level, const wits_event *event)
{
    assert_true(level->phase_count < DIRECTED_RECORDS);
    phase_record *began = &level->phases[level->phase_count++];
    *began = (phase_record){.time = event->time,
                            .intensity = number_at(event->values, "intensity"),
                            .progress = number_at(event->values, "progress")};
    snprintf(began->name, sizeof began->name, "%s", event->name);
    snprintf(began->why, sizeof began->why, "%s", event->message);
}

static void tick(directed *level)
{
    int waiting = 0;
    level->tick++;
    for (int i = 0; i < level->late_count; i++) {
        if (level->late[i].due <= level->tick)
            wits_answer_ray(level->ai, level->late[i].ticket, level->late[i].clear);
        else
            level->late[waiting++] = level->late[i];
    }
    level->late_count = waiting;
    if (level->speed != 0)
        directed_place(level, level->walked + level->speed * TICK_SECONDS);
    assert_int_equal(wits_tick(level->ai, TICK_SECONDS), WITS_OK);
    for (const wits_event *event; (event = wits_next_event(level->ai));) {
        size_t used = strlen(level->errors);
        if (event->type == WITS_EVENT_SPAWN)
            spawn(level, event);
        else if (event->type == WITS_EVENT_DESPAWN)
            despawn(level, event->object);
        else if (event->type == WITS_EVENT_PHASE)
            note_phase(level, event);
        else if (event->type == WITS_EVENT_ERROR)
            snprintf(level->errors + used, sizeof level->errors - used, "%s\n", event->message);
        level->cancels += event->type == WITS_EVENT_CANCEL;
    }
}

void directed_run(directed *level, double seconds)
{
    for (long i = lround(seconds / TICK_SECONDS); i > 0; i--)
        tick(level);
}

int directed_alive(const directed *level, const char *population)
{
    int alive = 0;
    for (int i = 0; i < level->spawn_count; i++)
        alive += wits_exists(level->ai, level->spawns[i].object) &&
                 (!population || strcmp(level->spawns[i].population, population) == 0);
    return alive;
}

const char *directed_phase(const directed *level)
{
    return level->phase_count > 0 ? level->phases[level->phase_count - 1].name : "";
}

const char *directed_why(const directed *level)
{
    static char words[16384];
    wits_table *described = wits_describe_director(level->ai);
    snprintf(words, sizeof words, "%s", text_at(described, "text"));
    wits_table_release(described);
    return words;
}
