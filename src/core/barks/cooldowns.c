/* Bark cooldowns: which speakers share one, and a spatial index for checking them in a crowd. */
#include "core/barks/cooldowns.h"

#include "core/base/vector.h"
#include "support/hash.h"

enum {
    FEW_OCCASIONS = 48 /* up to this many, a linear scan is faster than the index */
};

/* Earshot is measured both from where the line was said and from where its speaker is now. So a squad does not repeat a
 * line after moving on, nor after losing the speaker. */
static inline bool was_in_earshot(const objects *all, perception *senses, double earshot, const bark_occasion *then,
                                  const bark_occasion *now)
{
    const object *speaker = objects_find(all, then->speaker);
    /* In a crowd most occasions are far away, and this test is much cheaper than the rest. */
    if (vec_distance_squared(now->position, then->position) > earshot * earshot &&
        (!speaker || vec_distance_squared(now->position, speaker->position) > earshot * earshot))
        return false;
    return wits_objects_relation(all, then->team, now->team) == WITS_ALLIED &&
           (wits_perception_in_earshot(senses, now->position, then->position, earshot) ||
            (speaker && wits_perception_in_earshot(senses, now->position, speaker->position, earshot)));
}

static inline bool shares_cooldown(const objects *all, perception *senses, const bark_settings *settings,
                                   const bark_occasion *then, const bark_occasion *now)
{
    if (then->speaker == now->speaker || settings->scope == BARK_WORLD)
        return true;
    if (settings->scope == BARK_SQUAD)
        return then->squad && then->squad == now->squad;
    return settings->scope == BARK_EARSHOT && was_in_earshot(all, senses, settings->earshot, then, now);
}

static inline bool holds(const objects *all, perception *senses, const bark_settings *settings,
                         const bark_occasion *then, const bark_occasion *now)
{
    return now->time - then->time < settings->cooldown && shares_cooldown(all, senses, settings, then, now);
}

static void drop_expired(cooldowns *past, const objects *all, const bark_settings *settings, micros now)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < past->occasions.count; i++) {
        const bark_occasion *then = &past->occasions.items[i];
        if (now - then->time < settings->cooldown &&
            (settings->scope != BARK_SPEAKER || objects_find(all, then->speaker)))
            past->occasions.items[kept++] = *then;
    }
    past->occasions.count = kept;
    past->indexed_in = 0;
}

/* ---- The index: a hash table keyed by speaker and squad, or for earshot by two grid cells. ---- */

/* The key of the cell at an offset from `position`, given in earshots along each axis. A cell is over two earshots
 * wide, so the four corners round a position cover every cell that it can be heard from. */
static uint64_t cell_key(const objects *all, const bark_settings *settings, wits_vec3 position, int across, int along)
{
    double reach = settings->earshot + 1;
    double depth = all->up.z != 0 ? position.y : position.z;
    return (uint64_t)(int64_t)floor((position.x / reach + across) / 2) << 32 ^
           (uint64_t)(int64_t)floor((depth / reach + along) / 2);
}

static uint32_t *head_of(const cooldowns *past, uint64_t key)
{
    return &past->heads.items[hash_mix(key) & (past->heads.count - 1)];
}

static void file_entry(cooldowns *past, uint64_t key)
{
    uint32_t *head = head_of(past, key);
    past->links.items[past->links.count++] = *head;
    *head = past->links.count;
}

static void file_occasion(cooldowns *past, const objects *all, const bark_settings *settings, const bark_occasion *then)
{
    if (settings->scope != BARK_EARSHOT) {
        file_entry(past, then->speaker);
        file_entry(past, then->squad ? then->squad : then->speaker);
        return;
    }
    const object *speaker = objects_find(all, then->speaker);
    file_entry(past, cell_key(all, settings, then->position, 0, 0));
    file_entry(past, cell_key(all, settings, speaker ? speaker->position : then->position, 0, 0));
}

/* False when out of memory. */
static bool build_index(cooldowns *past, const objects *all, const bark_settings *settings, micros now)
{
    drop_expired(past, all, settings, now);
    uint32_t size = 1;
    while (size < 2 * past->occasions.count)
        size *= 2;
    if (!array_reserve(all->memory, &past->heads, size) ||
        !array_reserve(all->memory, &past->links, 2 * (size_t)past->occasions.count))
        return false;
    memset(past->heads.items, 0, size * sizeof *past->heads.items);
    past->heads.count = size;
    past->links.count = 0;
    for (uint32_t i = 0; i < past->occasions.count; i++)
        file_occasion(past, all, settings, &past->occasions.items[i]);
    return true;
}

static bool chain_holds(const cooldowns *past, uint64_t key, const objects *all, perception *senses,
                        const bark_settings *settings, const bark_occasion *now)
{
    for (uint32_t entry = *head_of(past, key); entry; entry = past->links.items[entry - 1])
        if (holds(all, senses, settings, &past->occasions.items[(entry - 1) / 2], now))
            return true;
    return false;
}

static bool index_holds(const cooldowns *past, const objects *all, perception *senses, const bark_settings *settings,
                        const bark_occasion *now)
{
    if (settings->scope != BARK_EARSHOT)
        return chain_holds(past, now->speaker, all, senses, settings, now) ||
               chain_holds(past, now->squad, all, senses, settings, now);
    for (int corner = 0; corner < 4; corner++) {
        uint64_t key = cell_key(all, settings, now->position, corner % 2 ? 1 : -1, corner / 2 ? 1 : -1);
        if (chain_holds(past, key, all, senses, settings, now))
            return true;
    }
    return false;
}

bool wits_cooldowns_hold(cooldowns *past, const objects *all, perception *senses, const bark_settings *settings,
                         const bark_occasion *now, uint64_t round)
{
    if (past->indexed_in != round && past->occasions.count > FEW_OCCASIONS && settings->scope != BARK_WORLD &&
        build_index(past, all, settings, now->time))
        past->indexed_in = round;
    uint32_t indexed = past->indexed_in == round ? past->links.count / 2 : 0;
    for (uint32_t i = past->occasions.count; i-- > indexed;)
        if (holds(all, senses, settings, &past->occasions.items[i], now))
            return true;
    return indexed > 0 && index_holds(past, all, senses, settings, now);
}

bool wits_cooldowns_add(cooldowns *past, const objects *all, const bark_settings *settings, const bark_occasion *now,
                        uint64_t round)
{
    if (past->indexed_in != round || past->occasions.count >= MAX_COOLING)
        drop_expired(past, all, settings, now->time);
    bool fits = past->occasions.count < MAX_COOLING;
    if (!fits)
        array_remove(&past->occasions, 0);
    past->occasions.items[past->occasions.count++] = *now;
    return fits;
}

void wits_cooldowns_dispose(heap *memory, cooldowns *past)
{
    array_free(memory, &past->occasions);
    array_free(memory, &past->heads);
    array_free(memory, &past->links);
}
