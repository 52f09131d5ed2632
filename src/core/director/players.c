/* The players: the intensity of each, and its progress along the route. */
#include "core/director/internal.h"

player_state *wits_director_player(const director_system *director, wits_id id)
{
    for (uint32_t i = 0; i < director->players.count; i++)
        if (director->players.items[i].id == id)
            return &director->players.items[i];
    return NULL;
}

static void sum_up(director_system *director)
{
    team_state team = {.drift = director->team.drift};
    for (uint32_t i = 0; i < director->players.count; i++) {
        const player_state *player = &director->players.items[i];
        if (!player_body(director, player))
            continue;
        bool first = team.count++ == 0;
        if (first || player->intensity > team.intensity) {
            team.intensity = player->intensity;
            team.tensest = player->id;
        }
        team.in_combat |= director->scene->now < player->calm_at;
        team.front = first || player->progress > team.front ? player->progress : team.front;
        team.rear = first || player->progress < team.rear ? player->progress : team.rear;
    }
    /* Pending visibility checks have no rays from a player who has just joined or come back. */
    if (team.count > director->team.count)
        wits_director_invalidate(director);
    director->team = team;
}

static void drop_removed_players(director_system *director)
{
    for (uint32_t i = director->players.count; i-- > 0;)
        if (!objects_find(&director->scene->objects, director->players.items[i].id))
            array_remove(&director->players, i);
}

static void measure_progress(const director_system *director, player_state *player, wits_vec3 position)
{
    player->progress =
        wits_route_progress(&director->route, position, player->progress, vec_distance(position, player->measured));
    player->measured = position;
}

wits_status wits_director_set_player(director_system *director, wits_id id, bool is_player)
{
    drop_removed_players(director);
    const player_state *known = wits_director_player(director, id);
    if (known && !is_player) {
        uint32_t index = (uint32_t)(known - director->players.items);
        array_remove(&director->players, index);
    } else if (!known && is_player) {
        player_state joined = {id, objects_find(&director->scene->objects, id)->position, .progress = -1};
        measure_progress(director, &joined, joined.position);
        if (director->players.count == WITS_MAX_PLAYERS)
            return WITS_LIMIT;
        if (!array_push(director->scene->memory, &director->players, joined))
            return WITS_OUT_OF_MEMORY;
        wits_director_invalidate(director);
    }
    sum_up(director);
    return WITS_OK;
}

void wits_director_stress(director_system *director, const object *victim, const stress_def *cause, double amount)
{
    for (uint32_t i = 0; i < director->players.count; i++) {
        player_state *player = &director->players.items[i];
        const object *body = player_body(director, player);
        if (!body)
            continue;
        double share = body == victim;
        if (cause->radius > 0)
            share = 1 - vec_distance(body->position, victim->position) / cause->radius;
        if (share <= 0 || amount * cause->gain <= 0)
            continue;
        player->intensity = clamp(player->intensity + share * amount * cause->gain, 0, 1);
        player->calm_at = director->scene->now + director->def->calm_after;
    }
    sum_up(director);
}

void wits_players_follow(director_system *director, micros elapsed)
{
    drop_removed_players(director);
    double furthest = 0;
    for (uint32_t i = 0; i < director->players.count; i++) {
        player_state *player = &director->players.items[i];
        const object *body = player_body(director, player);
        if (!body)
            continue;
        furthest = fmax(furthest, vec_distance(body->position, player->position));
        player->position = body->position;
        double calm_seconds = clamp(seconds_from(director->scene->now - player->calm_at), 0, seconds_from(elapsed));
        if (director->def)
            player->intensity = clamp(player->intensity - director->def->decay * calm_seconds, 0, 1);
    }
    director->team.drift += furthest;
    sum_up(director);
}

/* A player is in combat while it is the target of a nearby agent. */
static void find_fights(director_system *director)
{
    const objects *all = &director->scene->objects;
    double range = director->def->combat_range;
    micros calm_at = director->scene->now + director->def->calm_after;
    for (uint32_t i = 0; i < director->players.count; i++) {
        player_state *player = &director->players.items[i];
        const object *body = player_body(director, player);
        if (!body || !wits_objects_bodies_near(all, body->position, range, &director->nearby))
            continue;
        for (uint32_t n = 0; n < director->nearby.count; n++) {
            const object *other = &all->slots.items[director->nearby.items[n]];
            belief known;
            if (other->type == OBJECT_AGENT && wits_perception_target(director->senses, other->id) == player->id &&
                !wits_perception_is_body(director->senses, other->id) &&
                wits_perception_recall(director->senses, other->id, player->id, &known) && known.visible)
                player->calm_at = calm_at;
        }
    }
}

void wits_players_measure(director_system *director)
{
    for (uint32_t i = 0; i < director->players.count; i++) {
        const object *body = objects_find(&director->scene->objects, director->players.items[i].id);
        if (body)
            measure_progress(director, &director->players.items[i], body->position);
    }
    if (director->def)
        find_fights(director);
    sum_up(director);
}

const object *wits_players_nearest(const director_system *director, wits_vec3 point)
{
    const object *nearest = NULL;
    for (uint32_t i = 0; i < director->players.count; i++) {
        const object *body = player_body(director, &director->players.items[i]);
        if (body &&
            (!nearest || vec_distance_squared(body->position, point) < vec_distance_squared(nearest->position, point)))
            nearest = body;
    }
    return nearest;
}
