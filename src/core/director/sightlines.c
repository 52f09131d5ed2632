/* Sight lines: asking the game whether any player can see a point. The answers may come on a later frame. */
#include "core/director/internal.h"

#define ANSWER_WAIT (2 * MICROS_PER_SECOND)
/* Of a body's height: its ankles, which can show under a lorry or a fence. */
#define ANKLE_SHARE 0.1

static sight_check *free_check(const director_system *director)
{
    for (uint32_t i = 0; i < MAX_SIGHT_CHECKS; i++)
        if (!director->checks[i].serial)
            return (sight_check *)&director->checks[i];
    return NULL;
}

bool wits_sightlines_have_room(const director_system *director)
{
    return director->team.count > 0 &&
           director->batch.count + director->team.count * RAYS_PER_PLAYER <= director->def->rays_per_tick &&
           free_check(director);
}

static void queue_ray(director_system *director, sight_check *check, wits_id player, wits_vec3 from, wits_vec3 to)
{
    uint32_t number = check->unanswered++;
    check->awaited[number / 8] |= (uint8_t)(1U << number % 8);
    wits_id ticket = id_make(ID_DIRECTOR, check->serial, number);
    director->batch.items[director->batch.count++] =
        (wits_ray){ticket, player, check->member, from, to, WITS_RAY_SIGHT, WITS_RAY_PENDING};
}

/* One ray goes to the head and one to the ankles. The other two pass either side of the head, from either side of the
 * eye, so that a point which a step would reveal counts as seen. */
static void queue_rays(director_system *director, sight_check *check, const object *viewer, const population_def *shape)
{
    const director_def *def = director->def;
    wits_vec3 up = director->scene->objects.up;
    wits_vec3 feet = check->point.position;
    wits_vec3 eye = vec_add(viewer->position, vec_scale(up, def->eye_height));
    wits_vec3 head = vec_add(feet, vec_scale(up, shape->height));
    wits_vec3 across = vec_unit(vec_cross(up, vec_sub(head, eye)), wits_vec(1, 0, 0));
    queue_ray(director, check, viewer->id, eye, head);
    queue_ray(director, check, viewer->id, eye, vec_add(feet, vec_scale(up, shape->height * ANKLE_SHARE)));
    for (int sign = -1; sign <= 1; sign += 2)
        queue_ray(director, check, viewer->id, vec_add(eye, vec_scale(across, sign * def->margin)),
                  vec_add(head, vec_scale(across, sign * shape->width / 2)));
}

void wits_sightlines_ask(director_system *director, sight_check wanted, const population_def *shape)
{
    sight_check *check = free_check(director);
    *check = wanted;
    check->serial = director_next_serial(director);
    check->drift = director->team.drift;
    check->expires = director->scene->now + ANSWER_WAIT;
    double range = director->def->sight_range + director->def->margin;
    for (uint32_t i = 0; i < director->players.count; i++) {
        const object *viewer = player_body(director, &director->players.items[i]);
        if (viewer && vec_distance(viewer->position, check->point.position) <= range)
            queue_rays(director, check, viewer, shape);
    }
}

bool wits_director_answer_ray(director_system *director, wits_id ticket, bool clear)
{
    uint32_t number = id_slot(ticket);
    uint8_t bit = (uint8_t)(1U << number % 8);
    for (uint32_t i = 0; number < MAX_SIGHT_RAYS && i < MAX_SIGHT_CHECKS; i++) {
        sight_check *check = &director->checks[i];
        if (!check->serial || id_make(ID_DIRECTOR, check->serial, number) != ticket ||
            !(check->awaited[number / 8] & bit))
            continue;
        check->awaited[number / 8] &= (uint8_t)~bit;
        check->unanswered--;
        check->seen |= clear;
        return true;
    }
    return false;
}

void wits_sightlines_cast(director_system *director)
{
    const wits_world *world = &director->scene->world;
    if (director->batch.count > 0 && world->cast_rays)
        world->cast_rays(world->user, director->batch.items, director->batch.count, sizeof(wits_ray));
    for (uint32_t i = 0; i < director->batch.count; i++) {
        const wits_ray *ray = &director->batch.items[i];
        if (!world->cast_rays || ray->answer != WITS_RAY_PENDING)
            wits_director_answer_ray(director, ray->ticket, ray->answer != WITS_RAY_BLOCKED);
    }
    director->rays += director->batch.count;
    director->batch.count = 0;
}

bool wits_sightlines_take(director_system *director, sight_check *check, bool *current)
{
    for (sight_check *slot = director->checks; slot < director->checks + MAX_SIGHT_CHECKS; slot++) {
        if (!slot->serial || (slot->unanswered > 0 && director->scene->now < slot->expires))
            continue;
        *check = *slot;
        slot->serial = 0;
        *current = check->unanswered == 0 && director->team.drift - check->drift <= director->def->margin;
        return true;
    }
    return false;
}

void wits_director_invalidate(director_system *director)
{
    for (uint32_t i = 0; i < MAX_SIGHT_CHECKS; i++)
        director->checks[i].drift = -INFINITY;
}

uint32_t wits_sightlines_count(const director_system *director, uint32_t group)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < MAX_SIGHT_CHECKS; i++)
        count += director->checks[i].serial && director->checks[i].group == group;
    return count;
}

void wits_sightlines_drop(director_system *director, uint32_t group)
{
    for (uint32_t i = 0; i < MAX_SIGHT_CHECKS; i++)
        if (director->checks[i].group == group)
            director->checks[i].serial = 0;
}
