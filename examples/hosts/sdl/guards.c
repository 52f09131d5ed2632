#include "guards.h"

#include "bodies.h"

#include <stdio.h>
#include <string.h>

#define WALKING_SPEED 1.5 /* metres a second */
#define RUNNING_SPEED 3.8
#define TURNING 0.15 /* the largest turn in one step: about 500 degrees per second */
#define ARMS_LENGTH 1.6

typedef struct clip {
    const char *name;
    double seconds;
    int rounds;
    double spread;
} clip;

/* The last clip is used for any unknown name, so that a script can use an animation before the art exists. */
static const clip clips[] = {
    {"fire", 0.6, 3, 0.06}, {"suppress", 1, 5, 0.15}, {"blind_fire", 0.8, 4, 0.25},
    {"reload", 1.8, 0, 0},  {"melee", 0.7, 0, 0},     {"look", 0.9, 0, 0},
    {NULL, 0.4, 0, 0},
};

static const clip *clip_named(const char *name)
{
    const clip *found = clips;
    while (found->name && strcmp(found->name, name) != 0)
        found++;
    return found;
}

static bool says(const wits_event *command, const char *key, const char *word)
{
    return strcmp(wits_to_string(wits_table_get(command->values, key), ""), word) == 0;
}

static void start_walk(game *play, body *guard, const wits_event *move)
{
    wits_path_request request = wits_default_path_request();
    request.from = guard->position;
    request.to = move->position;
    wits_value avoid = wits_table_get(move->values, "avoid");
    if (avoid.type == WITS_VECTOR) {
        request.threat = wits_vec(avoid.as.vector.x, avoid.as.vector.y, 1.5);
        request.threat_penalty = 1;
    }
    const wits_path *path;
    if (wits_grid_find_path(play->grid, &request, &path) || isinf(path->length) || path->point_count > MOST_CORNERS) {
        wits_finish_with(play->ai, move->command, false, wits_string("no route"));
        return;
    }
    wits_value face = wits_table_get(move->values, "face");
    guard->walking = (walk){
        .command = move->command,
        .count = path->point_count,
        .speed = says(move, "pace", "run") ? RUNNING_SPEED : WALKING_SPEED,
        .within = wits_to_number(wits_table_get(move->values, "within"), 0),
        .faces = face.type == WITS_VECTOR,
        .face = wits_to_vector(face, move->position),
    };
    for (size_t i = 0; i < path->point_count; i++)
        guard->walking.corners[i] = path->points[i];
    body_crouch(play, guard, says(move, "stance", "crouch"));
}

static void start_animation(game *play, body *guard, const wits_event *command, const char *name)
{
    if (guard->playing.command) /* Wits cancels one move before it gives another, but leaves animations to the game */
        wits_finish_with(play->ai, guard->playing.command, false, wits_string("another animation took its place"));
    guard->playing = (animation){
        .command = command->command,
        .seconds_left = wits_to_number(wits_table_get(command->values, "seconds"), clip_named(name)->seconds),
        .aim = wits_to_vector(wits_table_get(command->values, "aim"), along(guard->position, guard->facing, 5)),
        .object = command->object,
    };
    snprintf(guard->playing.name, sizeof guard->playing.name, "%s", name);
    if (strcmp(name, "crouch") == 0 || strcmp(name, "stand") == 0)
        body_crouch(play, guard, strcmp(name, "crouch") == 0);
}

void guard_obey(game *play, const wits_event *event)
{
    if (!event->command || !event->key)
        return;
    body *guard = &play->now.bodies[event->key - 1];
    if (event->type == WITS_EVENT_MOVE)
        start_walk(play, guard, event);
    else if (event->type == WITS_EVENT_ANIMATE)
        start_animation(play, guard, event, event->name);
    else if (event->type == WITS_EVENT_USE)
        start_animation(play, guard, event, wits_to_string(wits_table_get(event->values, "animation"), "use"));
    else if (event->type == WITS_EVENT_CANCEL && guard->walking.command == event->command)
        guard->walking.command = WITS_NONE;
    else if (event->type == WITS_EVENT_CANCEL && guard->playing.command == event->command)
        guard->playing.command = WITS_NONE;
}

static void turn_toward(body *guard, wits_vec3 point)
{
    if (distance(guard->position, point) < BODY_RADIUS)
        return;
    wits_vec3 wanted = direction(guard->position, point), left = wits_vec(-guard->facing.y, guard->facing.x, 0);
    double side = wanted.x * left.x + wanted.y * left.y < 0 ? -TURNING : TURNING;
    bool is_near = distance(guard->facing, wanted) <= TURNING;
    guard->facing = is_near ? wanted : direction(wits_vec(0, 0, 0), along(guard->facing, left, side));
}

static void keep_walking(game *play, body *guard)
{
    walk *way = &guard->walking;
    double stride = way->speed * STEP_SECONDS;
    while (way->next < way->count && distance(guard->position, way->corners[way->next]) <= stride)
        way->next++;
    bool is_last_leg = way->next + 1 == way->count; /* `within` must not count through a wall */
    if (way->next == way->count || (is_last_leg && distance(guard->position, way->corners[way->next]) <= way->within)) {
        wits_finish(play->ai, way->command, true);
        way->command = WITS_NONE;
        return;
    }
    turn_toward(guard, way->faces ? way->face : way->corners[way->next]);
    body_step(play, guard, direction(guard->position, way->corners[way->next]), stride);
}

/* Applies an animation's result as it ends. Returns false if that fails. */
static bool take_effect(game *play, body *guard)
{
    const animation *ended = &guard->playing;
    const clip *played = clip_named(ended->name);
    for (int i = 0; i < played->rounds && guard->rounds > 0; i++) {
        body_shoot(play, guard, ended->aim, played->spread);
        if (--guard->rounds == 0)
            wits_set_fact(play->ai, guard->id, "loaded", wits_boolean(false));
    }
    body *thief = &play->now.bodies[THIEF];
    if (strcmp(ended->name, "reload") == 0)
        guard->rounds = MAGAZINE;
    if (strcmp(ended->name, "melee") == 0 && distance(guard->position, thief->position) <= ARMS_LENGTH)
        body_hurt(play, thief, guard, 25);
    return strcmp(ended->name, "close_door") != 0 || shut_door(play, ended->object);
}

void guard_advance(game *play, body *guard)
{
    if (guard->health == 0)
        return;
    if (guard->walking.command)
        keep_walking(play, guard);
    if (!guard->playing.command)
        return;
    turn_toward(guard, guard->playing.aim);
    guard->playing.seconds_left -= STEP_SECONDS;
    if (guard->playing.seconds_left <= 0) {
        wits_finish(play->ai, guard->playing.command, take_effect(play, guard));
        guard->playing.command = WITS_NONE;
    }
}
