/* Crowds: bounds on the work that would otherwise grow as the square of the number of bodies in one place.
 *
 * A look at a packed cell takes a random sample of it, and once a tick's noises or reports have reached many listeners,
 * one stands for all that are like it. Below these bounds nothing is left out. */
#include "core/perception/state.h"

#include "support/hash.h"

enum {
    /* A cell of the spatial index with more bodies than this is packed. */
    PACKED_CELL = 128,
    /* There, bodies are common if more than this many have their team and aspect. A look samples the common apart from
     * the rest, so an intruder or a grenade is not lost among a thousand bystanders. */
    COMMON_GROUP = 32,
    COMMON_SAMPLE = 32,
    /* The listeners that a tick's noises, or its reports, may reach before they are merged: the larger of these. */
    FEWEST_LISTENERS = 8192,
    LISTENERS_PER_AGENT = 32
};

#define COMMON_BIT (UINT64_C(1) << 32)

/* Where the bodies of a packed cell are in `members`: the rare ones, and then the common, each by slot. */
typedef struct crowd {
    uint32_t first, rare, common;
} crowd;

void wits_crowds_begin_looks(perception *senses)
{
    crowd_state *crowds = &senses->crowds;
    if (crowds->cells.count > 0)
        wits_map_dispose(senses->scene->memory, &crowds->by_cell);
    crowds->cells.count = crowds->members.count = 0;
}

/* Never zero. */
static uint64_t group_of(const perception *senses, const object *body)
{
    const presence *look = presence_of(senses, body->id);
    return (uint64_t)body->team << 32 | (uint64_t)look->aspect << 2 | (look->change.kind ? 3 : 1);
}

/* Appends to `members` the bodies in the cell of `slot`. False when out of memory. */
static bool sort_cell(perception *senses, uint32_t slot, crowd *sorted)
{
    const objects *all = &senses->scene->objects;
    crowd_state *crowds = &senses->crowds;
    slot_list *bodies = &crowds->bodies;
    if (!wits_spatial_gather_cell(all->memory, &all->bodies, slot, bodies) ||
        !array_reserve(all->memory, &crowds->members, crowds->members.count + bodies->count))
        return false;
    key_list keys = {crowds->members.items + crowds->members.count, 0, bodies->count};
    map sizes = {0};
    bool fits = true;
    for (uint32_t i = 0; fits && i < bodies->count; i++) {
        const object *body = &all->slots.items[bodies->items[i]];
        if (body->suspended)
            continue;
        uint64_t alike = group_of(senses, body);
        keys.items[keys.count++] = bodies->items[i];
        fits = wits_map_put(all->memory, &sizes, alike, wits_map_get(&sizes, alike) + 1);
    }
    *sorted = (crowd){crowds->members.count, keys.count, 0};
    for (uint32_t i = 0; keys.count > PACKED_CELL && i < keys.count; i++) {
        if (wits_map_get(&sizes, group_of(senses, &all->slots.items[keys.items[i]])) > COMMON_GROUP) {
            keys.items[i] |= COMMON_BIT;
            sorted->rare--;
            sorted->common++;
        }
    }
    wits_map_dispose(all->memory, &sizes);
    wits_keys_sort(&keys);
    crowds->members.count += keys.count;
    return fits;
}

/* Empty when out of memory. */
static crowd crowd_around(perception *senses, uint32_t slot)
{
    crowd_state *crowds = &senses->crowds;
    uint64_t place = wits_map_get(&crowds->by_cell, slot);
    if (place)
        return crowds->cells.items[place - 1];
    crowd sorted;
    if (!sort_cell(senses, slot, &sorted) || !array_push(senses->scene->memory, &crowds->cells, sorted))
        return (crowd){0};
    (void)wits_map_put(senses->scene->memory, &crowds->by_cell, slot, crowds->cells.count);
    return sorted;
}

/* `nearby` has room for every body. */
static void add_nearby(perception *senses, uint32_t slot)
{
    senses->nearby.items[senses->nearby.count++] = slot;
}

/* Whether any were left out. */
static bool sample(perception *senses, const observer *self, uint32_t first, uint32_t count, uint32_t most)
{
    uint32_t at = count > most ? (uint32_t)(hash_combine(self->id, self->looks) % count) : 0;
    for (uint32_t i = 0; i < count && i < most; i++, at = at + 1 < count ? at + 1 : 0)
        add_nearby(senses, (uint32_t)senses->crowds.members.items[first + at]);
    return count > most;
}

/* An enemy who was in sight a moment ago is looked for, whatever the sample. */
static void add_lost_enemies(perception *senses, const observer *self)
{
    for (uint32_t i = 0; i < self->sightings.count; i++) {
        const object *enemy = objects_find(&senses->scene->objects, self->sightings.items[i].subject);
        if (self->sightings.items[i].in_sight || !enemy || enemy->suspended || enemy->type == OBJECT_PLACE)
            continue;
        uint32_t at = 0;
        while (at < senses->nearby.count && senses->nearby.items[at] != id_slot(enemy->id))
            at++;
        if (at == senses->nearby.count)
            add_nearby(senses, id_slot(enemy->id));
    }
}

void wits_crowds_find_bodies(perception *senses, const observer *self, double range)
{
    slot_list *packed = &senses->crowds.packed;
    uint32_t most = senses->elapsed == 0 ? UINT32_MAX : PACKED_CELL;
    const spatial_search search = {
        .centre = body_of(senses, self)->position, .reach = range, .most = most, .packed = packed};
    senses->nearby.count = packed->count = 0;
    if (!wits_spatial_gather(senses->scene->memory, &senses->scene->objects.bodies, &search, &senses->nearby))
        return;
    bool is_partial = false;
    for (uint32_t i = 0; i < packed->count; i++) {
        crowd cell = crowd_around(senses, packed->items[i]);
        is_partial |= sample(senses, self, cell.first, cell.rare, PACKED_CELL);
        is_partial |= sample(senses, self, cell.first + cell.rare, cell.common, COMMON_SAMPLE);
    }
    if (!is_partial)
        return;
    add_lost_enemies(senses, self);
    senses->counts.crowded_looks++;
    wits_scene_note_cut(senses->scene, NOWHERE,
                        "more than %d agents and entities were close together, and a look considered a sample of them",
                        PACKED_CELL);
}

void wits_crowds_begin_news(perception *senses)
{
    uint64_t share = (uint64_t)senses->roster.count * LISTENERS_PER_AGENT;
    senses->crowds.listeners_left = (int64_t)(share > FEWEST_LISTENERS ? share : FEWEST_LISTENERS);
    if (senses->crowds.spread.count > 0)
        wits_map_dispose(senses->scene->memory, &senses->crowds.spread);
}

/* Numbers that round to the same are within a quarter of each other. */
static double roughly(double number)
{
    int exponent;
    double eighths = floor(frexp(number, &exponent) * 8);
    return ldexp(eighths, exponent - 3);
}

bool wits_crowds_is_repeat(perception *senses, const memory *news, symbol team, wits_vec3 origin, double radius)
{
    crowd_state *crowds = &senses->crowds;
    if (crowds->listeners_left > 0)
        return false;
    uint64_t key = hash_combine(hash_combine(news->type, news->kind), team);
    key = hash_number(key, roughly(news->priority));
    if (radius > 0) {
        double side = roughly(radius) / 3;
        wits_vec3 cell = {floor(origin.x / side + 0.5), floor(origin.y / side + 0.5), floor(origin.z / side + 0.5)};
        key = hash_point(hash_number(key, side), cell);
    }
    key = hash_mix(key) | 1;
    if (wits_map_get(&crowds->spread, key)) {
        wits_scene_note_cut(senses->scene, NOWHERE,
                            "one tick's noises or reports reached more than %d listeners, and like ones were merged",
                            FEWEST_LISTENERS);
        return true;
    }
    (void)wits_map_put(senses->scene->memory, &crowds->spread, key, 1);
    return false;
}

void wits_crowds_dispose(perception *senses)
{
    heap *pool = senses->scene->memory;
    crowd_state *crowds = &senses->crowds;
    array_free(pool, &crowds->cells);
    array_free(pool, &crowds->members);
    array_free(pool, &crowds->packed);
    array_free(pool, &crowds->bodies);
    wits_map_dispose(pool, &crowds->by_cell);
    wits_map_dispose(pool, &crowds->spread);
}
