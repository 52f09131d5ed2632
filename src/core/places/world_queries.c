/* World queries (raycasts and path costs): queued, sent to the game within a budget, and cached with their answers. */
#include "core/places/world_queries.h"

/* A question that nobody answers is asked again. */
#define PATIENCE (10 * MICROS_PER_SECOND)

enum {
    SWEPT_PER_TICK = 64, /* at least */
    TICKS_PER_SWEEP = 64 /* at most */
};

void wits_questions_dispose(questions *all)
{
    heap *memory = all->scene->memory;
    for (uint32_t i = 0; i < all->pages.count; i++)
        wits_heap_free(memory, all->pages.items[i], QUESTIONS_PER_PAGE * all->entry_size);
    array_free(memory, &all->pages);
    array_free(memory, &all->by_key);
    array_free(memory, &all->free_entries);
    array_free(memory, &all->waiting);
    array_free(memory, &all->contradicted);
}

/* ---- Finding a question by its key ---- */

/* What a cell of `by_key` has above the slot. It is never 0, and saves most looks at entries with other keys. */
static inline uint32_t tag_of(uint64_t key)
{
    return (uint32_t)(key | 1) << ID_SLOT_BITS;
}

static inline uint32_t home_of(const questions *all, uint64_t key)
{
    return (uint32_t)((key * UINT64_C(0x9E3779B97F4A7C15) >> 32) * all->by_key.count >> 32);
}

static inline uint32_t cell_after(const questions *all, uint32_t at)
{
    return at + 1 < all->by_key.count ? at + 1 : 0;
}

/* The key's cell, or the empty one where it would go. */
static inline uint32_t *cell_of(const questions *all, uint64_t key)
{
    for (uint32_t at = home_of(all, key);; at = cell_after(all, at)) {
        uint32_t slot = all->by_key.items[at] ^ tag_of(key);
        if (!all->by_key.items[at] || (slot < ID_SLOTS && questions_at(all, slot)->key == key))
            return &all->by_key.items[at];
    }
}

/* The table is kept at most half full. */
static bool make_room_in_index(questions *all)
{
    if (all->indexed * 2 < all->by_key.count)
        return true;
    slot_list old = all->by_key, grown = {0};
    if (!array_reserve(all->scene->memory, &grown, old.count + old.count / 2 + 16))
        return false;
    grown.count = grown.capacity;
    all->by_key = grown;
    for (uint32_t i = 0; i < old.count; i++)
        if (old.items[i])
            *cell_of(all, questions_at(all, old.items[i] % ID_SLOTS)->key) = old.items[i];
    array_free(all->scene->memory, &old);
    return true;
}

bool wits_questions_index(questions *all, uint32_t slot)
{
    if (!make_room_in_index(all))
        return false;
    uint64_t key = questions_at(all, slot)->key;
    *cell_of(all, key) = tag_of(key) | slot;
    all->indexed++;
    return true;
}

static void unindex(questions *all, uint64_t key)
{
    uint32_t *cells = all->by_key.items;
    uint32_t hole = (uint32_t)(cell_of(all, key) - cells);
    /* Later cells of the same run move back, so that no probe stops early at the hole. Differences wrap round. */
    for (uint32_t at = cell_after(all, hole); cells[at]; at = cell_after(all, at)) {
        if (at - home_of(all, questions_at(all, cells[at] % ID_SLOTS)->key) >= at - hole) {
            cells[hole] = cells[at];
            hole = at;
        }
    }
    cells[hole] = 0;
    all->indexed--;
}

uint32_t wits_questions_slot(const questions *all, const question *entry)
{
    return *cell_of(all, entry->key) % ID_SLOTS;
}

question *wits_questions_held(const questions *all, uint64_t key)
{
    uint32_t cell = all->indexed > 0 ? *cell_of(all, key | 1) : 0;
    return cell ? questions_at(all, cell % ID_SLOTS) : NULL;
}

/* ---- Asking ---- */

bool wits_questions_extend(questions *all)
{
    heap *memory = all->scene->memory;
    if (all->count == all->pages.count * QUESTIONS_PER_PAGE) {
        if (!array_reserve(memory, &all->pages, all->pages.count + 1) ||
            !(all->pages.items[all->pages.count] = wits_heap_zalloc(memory, QUESTIONS_PER_PAGE * all->entry_size)))
            return false;
        all->pages.count++;
    }
    all->count++;
    return true;
}

static question *add(questions *all, uint64_t key, wits_id agent)
{
    if (all->free_entries.count == 0) {
        if (all->count == ID_SLOTS || !array_reserve(all->scene->memory, &all->free_entries, 1) ||
            !wits_questions_extend(all))
            return NULL;
        all->free_entries.items[all->free_entries.count++] = all->count - 1;
    }
    uint32_t slot = all->free_entries.items[all->free_entries.count - 1];
    question *entry = questions_at(all, slot);
    question blank = {.key = key, .agent = agent, .serial = entry->serial, .state = QUESTION_OUTDATED};
    entry->key = key;
    if (!wits_questions_index(all, slot))
        return NULL;
    all->free_entries.count--;
    if (all->sort == ID_PATH_QUERY)
        *as_path(entry) = (path_question){.common = blank};
    else
        *as_ray(entry) = (ray_question){.common = blank};
    return entry;
}

question *wits_questions_find(questions *all, uint64_t key, wits_id agent)
{
    question *found = wits_questions_held(all, key);
    return found || all->scene->observing ? found : add(all, key | 1, agent);
}

bool wits_questions_renew(questions *all, question *entry, bool stale)
{
    scene_state *scene = all->scene;
    if (scene->observing)
        return false;
    bool needed = entry->state == QUESTION_OUTDATED || (entry->state == QUESTION_CURRENT && stale) ||
                  (entry->state == QUESTION_SENT && scene->now - entry->asked > PATIENCE);
    if (needed && array_push(scene->memory, &all->waiting, wits_questions_slot(all, entry)))
        entry->state = QUESTION_WAITING;
    entry->used = scene->now;
    all->guesses += entry->state != QUESTION_CURRENT && !scene->turn_based;
    if (scene->turn_based)
        all->allowance = UINT32_MAX;
    return entry->state == QUESTION_WAITING;
}

void wits_questions_begin_tick(questions *all)
{
    all->allowance = all->per_tick;
    uint32_t share = SWEPT_PER_TICK + all->count / TICKS_PER_SWEEP;
    micros oldest = all->scene->now - all->kept_for;
    uint32_t slot = all->swept;
    for (share = share < all->count ? share : all->count; share > 0; share--) {
        slot = slot + 1 < all->count ? slot + 1 : 0;
        question *entry = questions_at(all, slot);
        if (entry->used >= oldest || entry->state == QUESTION_FREE || entry->state == QUESTION_WAITING ||
            !array_push(all->scene->memory, &all->free_entries, slot))
            continue;
        unindex(all, entry->key);
        entry->state = QUESTION_FREE;
    }
    all->swept = slot;
}

uint32_t wits_questions_due(const questions *all)
{
    return all->waiting.count < all->allowance ? all->waiting.count : all->allowance;
}

question *wits_questions_take(questions *all, uint32_t place, wits_id *ticket)
{
    uint32_t index = all->waiting.items[place];
    question *entry = questions_at(all, index);
    entry->state = QUESTION_SENT;
    entry->asked = all->scene->now;
    *ticket = id_make(all->sort, ++entry->serial, index);
    return entry;
}

void wits_questions_drop(questions *all, uint32_t count)
{
    all->waiting.count -= count;
    memmove(all->waiting.items, all->waiting.items + count, all->waiting.count * sizeof(uint32_t));
    all->allowance -= count;
    all->sent += count;
}

question *wits_questions_settle(questions *all, wits_id ticket)
{
    uint32_t index = id_slot(ticket);
    question *entry = index < all->count ? questions_at(all, index) : NULL;
    if (!entry || entry->state != QUESTION_SENT || ticket != id_make(all->sort, entry->serial, index))
        return NULL;
    entry->state = QUESTION_CURRENT;
    entry->answered = true;
    return entry;
}

void wits_questions_surprise(questions *all, wits_id agent)
{
    if (all->contradicted.count == 0 || all->contradicted.items[all->contradicted.count - 1] != agent)
        (void)array_push(all->scene->memory, &all->contradicted, agent);
}

void wits_questions_ask_again(questions *all)
{
    for (uint32_t i = 0; i < all->count; i++) {
        question *entry = questions_at(all, i);
        if (entry->state == QUESTION_SENT) {
            entry->state = QUESTION_OUTDATED;
            wits_questions_surprise(all, entry->agent);
        }
    }
}
