/* Path costs: asked of the game in batches, and remembered for each agent and destination. */
#include "core/places/paths.h"

#include "core/base/hash.h"

/* Destinations in one cell of this size share an answer. */
#define DESTINATION_METRES 0.5
/* An answer is asked for again once the agent is this far from where he asked. */
#define DRIFT_METRES 2.0
/* An answer changes the picture when it is off by more than both of these. */
#define SURPRISE_METRES 1.0
#define SURPRISE_SHARE 0.1
/* An answer that nobody reads for this long is forgotten, and a question that nobody answers is asked again. */
#define KEPT_FOR (10 * MICROS_PER_SECOND)

enum {
    SWEPT_PER_TICK = 64
};

typedef enum entry_state {
    ENTRY_FREE,
    ENTRY_CURRENT,
    ENTRY_OUTDATED,
    ENTRY_WAITING,
    ENTRY_SENT
} entry_state;

typedef struct path_entry {
    uint64_t key;
    wits_id agent;
    wits_vec3 from, to;
    double detour; /* what the walk adds to the straight line: zero until the game answers */
    micros used, asked;
    uint32_t serial; /* of the ticket */
    entry_state state;
} path_entry;

void wits_paths_dispose(path_costs *paths)
{
    heap *memory = paths->stage->memory;
    array_free(memory, &paths->entries);
    array_free(memory, &paths->free_entries);
    array_free(memory, &paths->waiting);
    array_free(memory, &paths->batch);
    array_free(memory, &paths->surprised);
    wits_map_dispose(memory, &paths->by_key);
}

static uint64_t key_of(wits_id agent, wits_vec3 to)
{
    const double coordinates[] = {to.x, to.y, to.z};
    uint64_t key = agent;
    for (int axis = 0; axis < 3; axis++)
        key = hash_combine(key, (uint64_t)(int64_t)floor(coordinates[axis] / DESTINATION_METRES));
    return key | 1;
}

static path_entry *find(const path_costs *paths, uint64_t key)
{
    uint64_t found = wits_map_get(&paths->by_key, key);
    return found ? &paths->entries.items[found - 1] : NULL;
}

static path_entry *add(path_costs *paths, uint64_t key, wits_id agent)
{
    heap *memory = paths->stage->memory;
    uint32_t count = paths->entries.count;
    if (paths->free_entries.count == 0) {
        if (count == ID_SLOTS || !array_reserve(memory, &paths->entries, count + 1) ||
            !array_reserve(memory, &paths->free_entries, count + 1))
            return NULL;
        paths->free_entries.items[paths->free_entries.count++] = paths->entries.count++;
    }
    uint32_t index = paths->free_entries.items[paths->free_entries.count - 1];
    if (!wits_map_put(memory, &paths->by_key, key, index + 1))
        return NULL;
    paths->free_entries.count--;
    path_entry *entry = &paths->entries.items[index];
    *entry = (path_entry){.key = key, .agent = agent, .serial = entry->serial, .state = ENTRY_OUTDATED};
    return entry;
}

static bool needs_asking(const path_entry *entry, wits_vec3 from, micros now)
{
    if (entry->state == ENTRY_CURRENT)
        return vec_distance(entry->from, from) > DRIFT_METRES;
    return entry->state == ENTRY_OUTDATED || (entry->state == ENTRY_SENT && now - entry->asked > KEPT_FOR);
}

double wits_paths_cost(path_costs *paths, wits_id agent, wits_vec3 to)
{
    scene *stage = paths->stage;
    wits_vec3 from = objects_find(&stage->objects, agent)->position;
    double straight = vec_distance(from, to);
    if (!stage->world.find_path_costs)
        return straight;
    uint64_t key = key_of(agent, to);
    path_entry *entry = find(paths, key);
    if (stage->observing || (!entry && !(entry = add(paths, key, agent))))
        return straight + (entry ? entry->detour : 0);
    entry->used = stage->now;
    if (needs_asking(entry, from, stage->now) &&
        array_push(stage->memory, &paths->waiting, (uint32_t)(entry - paths->entries.items))) {
        entry->state = ENTRY_WAITING;
        entry->from = from;
        entry->to = to;
    }
    paths->guesses += entry->state != ENTRY_CURRENT;
    return fmax(straight + entry->detour, 0);
}

void wits_paths_begin_tick(path_costs *paths)
{
    paths->allowance = paths->per_tick;
    for (uint32_t i = 0; i < SWEPT_PER_TICK && i < paths->entries.count; i++) {
        paths->swept = (paths->swept + 1) % paths->entries.count;
        path_entry *entry = &paths->entries.items[paths->swept];
        if (entry->state == ENTRY_FREE || entry->state == ENTRY_WAITING || paths->stage->now - entry->used <= KEPT_FOR)
            continue;
        wits_map_remove(&paths->by_key, entry->key);
        entry->state = ENTRY_FREE;
        paths->free_entries.items[paths->free_entries.count++] = paths->swept;
    }
}

static void surprise(path_costs *paths, wits_id agent)
{
    if (paths->surprised.count == 0 || paths->surprised.items[paths->surprised.count - 1] != agent)
        (void)array_push(paths->stage->memory, &paths->surprised, agent);
}

bool wits_paths_answer(path_costs *paths, wits_id ticket, double cost)
{
    uint32_t index = id_slot(ticket);
    path_entry *entry = index < paths->entries.count ? &paths->entries.items[index] : NULL;
    if (!entry || entry->state != ENTRY_SENT || ticket != id_make(ID_PATH_QUERY, entry->serial, index))
        return false;
    double straight = vec_distance(entry->from, entry->to);
    double expected = straight + entry->detour;
    if (cost != expected && fabs(cost - expected) > fmax(SURPRISE_METRES, SURPRISE_SHARE * fmin(cost, expected)))
        surprise(paths, entry->agent);
    entry->detour = cost - straight;
    entry->state = ENTRY_CURRENT;
    return true;
}

void wits_paths_send(path_costs *paths)
{
    scene *stage = paths->stage;
    uint32_t count = paths->waiting.count < paths->allowance ? paths->waiting.count : paths->allowance;
    if (count == 0 || !array_reserve(stage->memory, &paths->batch, count))
        return;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = paths->waiting.items[i];
        path_entry *entry = &paths->entries.items[index];
        entry->state = ENTRY_SENT;
        entry->asked = stage->now;
        paths->batch.items[i] = (wits_path_query){id_make(ID_PATH_QUERY, ++entry->serial, index), entry->agent,
                                                  entry->from, entry->to, WITS_PATH_PENDING};
    }
    paths->waiting.count -= count;
    memmove(paths->waiting.items, paths->waiting.items + count, paths->waiting.count * sizeof(uint32_t));
    paths->allowance -= count;
    paths->questions += count;
    stage->world.find_path_costs(stage->world.user, paths->batch.items, count, sizeof(wits_path_query));
    for (uint32_t i = 0; i < count; i++)
        if (paths->batch.items[i].cost >= 0)
            wits_paths_answer(paths, paths->batch.items[i].ticket, paths->batch.items[i].cost);
}

static double distance_to_box(wits_vec3 point, wits_vec3 low, wits_vec3 high)
{
    return vec_distance(
        point, wits_vec(clamp(point.x, low.x, high.x), clamp(point.y, low.y, high.y), clamp(point.z, low.z, high.z)));
}

void wits_paths_invalidate(path_costs *paths, wits_vec3 low, wits_vec3 high)
{
    for (uint32_t index = 0; index < paths->entries.count; index++) {
        path_entry *entry = &paths->entries.items[index];
        if (entry->state != ENTRY_CURRENT && entry->state != ENTRY_SENT)
            continue;
        /* A route through the box is at least this long, so a shorter one neither crossed it nor gains by it. */
        double through = distance_to_box(entry->from, low, high) + distance_to_box(entry->to, low, high);
        if (entry->state == ENTRY_SENT || through <= vec_distance(entry->from, entry->to) + entry->detour + 1e-6) {
            entry->state = ENTRY_OUTDATED;
            surprise(paths, entry->agent);
        }
    }
}
