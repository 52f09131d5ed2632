/* The players: how hard each is pressed, and how far along the route he has come. */
#include "core/director/parts.h"

player_state *wits_director_player(const director *pacing, wits_id id)
{
    for (uint32_t i = 0; i < pacing->players.count; i++)
        if (pacing->players.items[i].id == id)
            return &pacing->players.items[i];
    return NULL;
}

static void sum_up(director *pacing)
{
    team_state team = {.drift = pacing->team.drift};
    for (uint32_t i = 0; i < pacing->players.count; i++) {
        const player_state *player = &pacing->players.items[i];
        if (!player_body(pacing, player))
            continue;
        bool first = team.count++ == 0;
        if (first || player->intensity > team.intensity) {
            team.intensity = player->intensity;
            team.tensest = player->id;
        }
        team.in_combat |= pacing->stage->now < player->calm_at;
        team.front = first || player->progress > team.front ? player->progress : team.front;
        team.rear = first || player->progress < team.rear ? player->progress : team.rear;
    }
    /* Whoever has joined or come back has not been asked what he sees. */
    if (team.count > pacing->team.count)
        wits_director_invalidate(pacing);
    pacing->team = team;
}

static void forget_the_gone(director *pacing)
{
    for (uint32_t i = pacing->players.count; i-- > 0;)
        if (!objects_find(&pacing->stage->objects, pacing->players.items[i].id))
            array_remove(&pacing->players, i);
}

static void measure_progress(const director *pacing, player_state *player, wits_vec3 position)
{
    player->progress =
        wits_route_progress(&pacing->route, position, player->progress, vec_distance(position, player->measured));
    player->measured = position;
}

wits_status wits_director_set_player(director *pacing, wits_id id, bool is_player)
{
    forget_the_gone(pacing);
    const player_state *known = wits_director_player(pacing, id);
    if (known && !is_player) {
        uint32_t index = (uint32_t)(known - pacing->players.items);
        array_remove(&pacing->players, index);
    } else if (!known && is_player) {
        player_state joined = {id, objects_find(&pacing->stage->objects, id)->position, .progress = -1};
        measure_progress(pacing, &joined, joined.position);
        if (pacing->players.count == WITS_MAX_PLAYERS)
            return WITS_LIMIT;
        if (!array_push(pacing->stage->memory, &pacing->players, joined))
            return WITS_OUT_OF_MEMORY;
        wits_director_invalidate(pacing);
    }
    sum_up(pacing);
    return WITS_OK;
}

void wits_director_stress(director *pacing, const object *victim, const stress_def *cause, double amount)
{
    for (uint32_t i = 0; i < pacing->players.count; i++) {
        player_state *player = &pacing->players.items[i];
        const object *body = player_body(pacing, player);
        if (!body)
            continue;
        double share = body == victim;
        if (cause->radius > 0)
            share = 1 - vec_distance(body->position, victim->position) / cause->radius;
        if (share <= 0 || amount * cause->gain <= 0)
            continue;
        player->intensity = clamp(player->intensity + share * amount * cause->gain, 0, 1);
        player->calm_at = pacing->stage->now + pacing->def->calm_after;
    }
    sum_up(pacing);
}

void wits_players_follow(director *pacing, micros elapsed)
{
    forget_the_gone(pacing);
    double furthest = 0;
    for (uint32_t i = 0; i < pacing->players.count; i++) {
        player_state *player = &pacing->players.items[i];
        const object *body = player_body(pacing, player);
        if (!body)
            continue;
        furthest = fmax(furthest, vec_distance(body->position, player->position));
        player->position = body->position;
        double calm_seconds = clamp(seconds_from(pacing->stage->now - player->calm_at), 0, seconds_from(elapsed));
        if (pacing->def)
            player->intensity = clamp(player->intensity - pacing->def->decay * calm_seconds, 0, 1);
    }
    pacing->team.drift += furthest;
    sum_up(pacing);
}

/* A player is in combat while an agent close by has him for a target. */
static void find_fights(director *pacing)
{
    const objects *all = &pacing->stage->objects;
    double range = pacing->def->combat_range;
    micros calm_at = pacing->stage->now + pacing->def->calm_after;
    for (uint32_t i = 0; i < pacing->players.count; i++) {
        player_state *player = &pacing->players.items[i];
        const object *body = player_body(pacing, player);
        if (!body || !wits_objects_bodies_near(all, body->position, range, &pacing->nearby))
            continue;
        for (uint32_t n = 0; n < pacing->nearby.count; n++) {
            const object *other = &all->slots.items[pacing->nearby.items[n]];
            belief known;
            if (other->type == OBJECT_AGENT && wits_perception_target(pacing->senses, other->id) == player->id &&
                !wits_perception_is_body(pacing->senses, other->id) &&
                wits_perception_recall(pacing->senses, other->id, player->id, &known) && known.visible)
                player->calm_at = calm_at;
        }
    }
}

void wits_players_measure(director *pacing)
{
    for (uint32_t i = 0; i < pacing->players.count; i++) {
        const object *body = objects_find(&pacing->stage->objects, pacing->players.items[i].id);
        if (body)
            measure_progress(pacing, &pacing->players.items[i], body->position);
    }
    if (pacing->def)
        find_fights(pacing);
    sum_up(pacing);
}

const object *wits_players_nearest(const director *pacing, wits_vec3 point)
{
    const object *nearest = NULL;
    for (uint32_t i = 0; i < pacing->players.count; i++) {
        const object *body = player_body(pacing, &pacing->players.items[i]);
        if (body &&
            (!nearest || vec_distance_squared(body->position, point) < vec_distance_squared(nearest->position, point)))
            nearest = body;
    }
    return nearest;
}
