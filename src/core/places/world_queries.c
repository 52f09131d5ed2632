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
    array_free(memory, &all->entries);
    array_free(memory, &all->free_entries);
    array_free(memory, &all->waiting);
    array_free(memory, &all->contradicted);
    wits_map_dispose(memory, &all->by_key);
}

static question *add(questions *all, uint64_t key, wits_id agent)
{
    heap *memory = all->scene->memory;
    uint32_t count = all->entries.count;
    if (all->free_entries.count == 0) {
        if (count == ID_SLOTS || !array_reserve(memory, &all->entries, count + 1) ||
            !array_reserve(memory, &all->free_entries, count + 1))
            return NULL;
        all->free_entries.items[all->free_entries.count++] = all->entries.count++;
    }
    uint32_t index = all->free_entries.items[all->free_entries.count - 1];
    if (!wits_map_put(memory, &all->by_key, key, index + 1))
        return NULL;
    all->free_entries.count--;
    question *entry = &all->entries.items[index];
    uint32_t serial = entry->serial;
    memset(entry, 0, sizeof *entry);
    entry->key = key;
    entry->agent = agent;
    entry->serial = serial;
    entry->state = QUESTION_OUTDATED;
    return entry;
}

question *wits_questions_held(const questions *all, uint64_t key)
{
    uint64_t found = wits_map_get(&all->by_key, key | 1);
    return found ? &all->entries.items[found - 1] : NULL;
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
    if (needed && array_push(scene->memory, &all->waiting, (uint32_t)(entry - all->entries.items)))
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
    uint32_t share = SWEPT_PER_TICK + all->entries.count / TICKS_PER_SWEEP;
    for (uint32_t i = 0; i < share && i < all->entries.count; i++) {
        all->swept = all->swept + 1 < all->entries.count ? all->swept + 1 : 0;
        question *entry = &all->entries.items[all->swept];
        if (entry->state == QUESTION_FREE || entry->state == QUESTION_WAITING ||
            all->scene->now - entry->used <= all->kept_for)
            continue;
        wits_map_remove(&all->by_key, entry->key);
        entry->state = QUESTION_FREE;
        all->free_entries.items[all->free_entries.count++] = all->swept;
    }
}

uint32_t wits_questions_due(const questions *all)
{
    return all->waiting.count < all->allowance ? all->waiting.count : all->allowance;
}

const question *wits_questions_take(questions *all, uint32_t place, wits_id *ticket)
{
    uint32_t index = all->waiting.items[place];
    question *entry = &all->entries.items[index];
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
    question *entry = index < all->entries.count ? &all->entries.items[index] : NULL;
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
    for (uint32_t i = 0; i < all->entries.count; i++) {
        if (all->entries.items[i].state == QUESTION_SENT) {
            all->entries.items[i].state = QUESTION_OUTDATED;
            wits_questions_surprise(all, all->entries.items[i].agent);
        }
    }
}
