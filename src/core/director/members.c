/* Members: the things that the director has spawned, from the spawn request until they die or are left behind. */
#include "core/director/internal.h"

#define ANSWER_WAIT (10 * MICROS_PER_SECOND)
#define LOOK_INTERVAL MICROS_PER_SECOND

enum {
    LOOKS_AT_ONCE = 4 /* so that despawning leaves most of the rays to spawning */
};

uint32_t wits_director_alive(const director_system *director, symbol population)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < director->members.count; i++)
        count += director->members.items[i].population == population;
    return count;
}

uint32_t wits_members_count_thing(const director_system *director, symbol thing)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < director->members.count; i++)
        count += director->members.items[i].thing == thing;
    return count;
}

bool wits_members_occupy(const director_system *director, wits_vec3 point, double width)
{
    for (uint32_t i = 0; i < director->members.count; i++)
        if (vec_distance_squared(director->members.items[i].position, point) < width * width)
            return true;
    return false;
}

static wits_table *describe_spawn(const director_system *director, const population_state *state,
                                  const spawn_candidate *point)
{
    const spawn_group *group = &state->group;
    wits_table *values = wits_table_new(director->scene->memory);
    wits_table_add(values, "population", wits_string(scene_name(director->scene, state->name)));
    wits_table_add(values, "group", wits_integer(state->groups + 1));
    wits_table_add(values, "index", wits_integer(group->placed + 1));
    wits_table_add(values, "size", wits_integer(group->size));
    wits_table_add(values, "side", wits_string(group->side == SIDE_BEHIND ? "behind" : "ahead"));
    wits_table_add(values, "progress", wits_number(point->progress));
    return values;
}

bool wits_members_spawn(director_system *director, const population_state *state, const spawn_candidate *point)
{
    scene_state *scene = director->scene;
    spawned_member member = {.command = id_make(ID_DIRECTOR, director_next_serial(director), ID_SLOTS - 1),
                             .population = state->name,
                             .thing = state->group.thing,
                             .position = point->position,
                             .measured = point->position,
                             .progress = point->progress,
                             .due = scene->now + ANSWER_WAIT};
    wits_table *values = describe_spawn(director, state, point);
    bool fits = wits_table_is_whole(values) &&
                array_reserve(scene->memory, &director->members, director->members.count + 1) &&
                wits_scene_emit(scene, (wits_event){.type = WITS_EVENT_SPAWN,
                                                    .command = member.command,
                                                    .position = point->position,
                                                    .name = scene_name(scene, member.thing),
                                                    .values = values});
    wits_table_release(values);
    if (fits)
        director->members.items[director->members.count++] = member;
    return fits;
}

bool wits_director_finish(director_system *director, wits_id command, wits_id made)
{
    for (uint32_t i = 0; i < director->members.count; i++) {
        spawned_member *member = &director->members.items[i];
        if (member->command != command)
            continue;
        member->command = WITS_NONE;
        member->object = made;
        member->due = 0;
        return true;
    }
    return false;
}

/* NULL when a reload or another director has left the member without rules. */
static const population_def *rules_of(const director_system *director, const spawned_member *member)
{
    for (uint32_t i = 0; i < director->populations.count; i++)
        if (director->populations.items[i].name == member->population)
            return &director->def->populations[i];
    return NULL;
}

static void tip_off(director_system *director, const object *hunter, const object *prey)
{
    wits_memory_def news = {.size = sizeof news,
                            .type = "contact",
                            .about = prey->id,
                            .position = prey->position,
                            .confidence = 1,
                            .strength = 1};
    wits_id id;
    wits_perception_remember(director->senses, hunter->id, &news, &id);
}

static bool is_left_behind(const director_system *director, spawned_member *member, const population_def *def)
{
    double moved = vec_distance(member->position, member->measured);
    if (def->despawn_behind == INFINITY)
        return false;
    if (moved > 0 || member->progress < 0)
        member->progress = wits_route_progress(&director->route, member->position, member->progress, moved);
    member->measured = member->position;
    return member->progress < director->team.rear - def->despawn_behind;
}

/* Members that have a target are not withdrawn until their fight ends. */
static bool should_withdraw(const director_system *director, const object *body, const population_def *def)
{
    return def->withdraws && !population_is_in_phase(director, def) &&
           !(body->type == OBJECT_AGENT && wits_perception_target(director->senses, body->id));
}

static void consider_despawning(director_system *director, spawned_member *member, const object *body,
                                const population_def *def)
{
    if ((is_left_behind(director, member, def) || should_withdraw(director, body, def)) &&
        vec_distance(wits_players_nearest(director, body->position)->position, body->position) >= def->min_distance) {
        if (wits_sightlines_count(director, 0) == LOOKS_AT_ONCE || !wits_sightlines_have_room(director))
            return;
        wits_sightlines_ask(director, (sight_check){.member = body->id, .point.position = body->position}, def);
    }
    member->look_at = director->scene->now + LOOK_INTERVAL;
}

/* Returns false once the member no longer counts toward the caps. */
static bool update_member(director_system *director, spawned_member *member)
{
    scene_state *scene = director->scene;
    if (member->command)
        return scene->now < member->due ||
               !wits_scene_emit(scene, (wits_event){.type = WITS_EVENT_CANCEL, .command = member->command});
    const object *body = objects_find(&scene->objects, member->object);
    if (!body || wits_perception_is_body(director->senses, body->id))
        return false;
    member->position = body->position;
    const population_def *def = rules_of(director, member);
    if (!def || director->team.count == 0 || member->dismissed)
        return true;
    if (def->tip_off > 0 && scene->now >= member->due && body->type == OBJECT_AGENT && !body->suspended) {
        member->due = scene->now + def->tip_off;
        tip_off(director, body, wits_players_nearest(director, body->position));
    }
    if (scene->now >= member->look_at)
        consider_despawning(director, member, body, def);
    return true;
}

void wits_members_update(director_system *director)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < director->members.count; i++)
        if (update_member(director, &director->members.items[i]))
            director->members.items[kept++] = director->members.items[i];
    director->members.count = kept;
}

void wits_members_on_sight_result(director_system *director, const sight_check *check, bool current)
{
    scene_state *scene = director->scene;
    const object *body = objects_find(&scene->objects, check->member);
    if (!current || check->seen || !body || vec_distance(body->position, check->point.position) > director->def->margin)
        return;
    for (uint32_t i = 0; i < director->members.count; i++) {
        spawned_member *member = &director->members.items[i];
        if (member->object == body->id && !member->dismissed)
            member->dismissed = wits_scene_emit(
                scene,
                (wits_event){.type = WITS_EVENT_DESPAWN, .object = body->id, .name = scene_name(scene, member->thing)});
    }
}
