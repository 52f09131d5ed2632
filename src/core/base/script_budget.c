/* What limits the scripts as a whole: their work in one tick, and the callbacks that have run away. */
#include "core/base/script_budget.h"

#include "support/hash.h"
#include "support/strings.h"

#define RETRY_INTERVAL MICROS_PER_SECOND
#define AS_GOOD_AS_UNLIMITED (UINT64_C(1) << 60)

enum {
    USUAL_CALLBACK = 200000, /* instructions; a smaller budget for one callback shrinks nothing here */
    CALLBACKS_PER_TICK = 50, /* that run to the end of their budget */
    INSTRUCTIONS_PER_BODY = 5000,
    CALLBACKS_OF_GRACE = 20 /* which is more than one callback and its work in C can spend */
};

static uint64_t greater(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

void wits_script_budget_begin_tick(script_budget *budget, uint64_t per_tick, uint32_t per_callback, uint32_t bodies)
{
    uint64_t callback = greater(per_callback, USUAL_CALLBACK);
    per_tick = per_tick < AS_GOOD_AS_UNLIMITED ? per_tick : AS_GOOD_AS_UNLIMITED;
    budget->per_tick = per_tick ? per_tick : CALLBACKS_PER_TICK * callback + (uint64_t)INSTRUCTIONS_PER_BODY * bodies;
    budget->tick_limit = budget->stage_limit = budget->spent + budget->per_tick;
    budget->grace = greater(budget->per_tick / 2, CALLBACKS_OF_GRACE * callback);
}

void wits_script_budget_begin_stage(script_budget *budget)
{
    if (budget->per_tick)
        budget->stage_limit = greater(budget->tick_limit, budget->spent + budget->per_tick / 4 + 1);
}

bool wits_script_budget_end_tick(script_budget *budget)
{
    bool kept = !budget->per_tick || budget->spent <= budget->tick_limit;
    budget->per_tick = budget->tick_limit = budget->stage_limit = budget->grace = 0;
    return kept;
}

const runaway *wits_runaways_find(const script_budget *budget, uint64_t key)
{
    uint64_t position = wits_map_get(&budget->by_key, key);
    return position ? &budget->runaways.items[position - 1] : NULL;
}

bool wits_runaways_may_retry(const script_budget *budget, const runaway *known, micros now)
{
    return now >= known->retry_at && now >= budget->next_retry && !script_budget_ration(budget);
}

void wits_runaways_remove(script_budget *budget, heap *memory, uint64_t key)
{
    uint64_t position = wits_map_get(&budget->by_key, key);
    if (!position || !budget->runaways.items)
        return;
    runaway *removed = &budget->runaways.items[position - 1];
    wits_string_release(memory, removed->message);
    *removed = budget->runaways.items[--budget->runaways.count];
    wits_map_put(memory, &budget->by_key, removed->key, position);
    wits_map_remove(&budget->by_key, key);
}

/* Looking at two for each that is added keeps those of removed agents to about half of the list. */
static void drop_some_of_the_removed(script_budget *budget, const objects *all, uint64_t seed)
{
    for (uint64_t look = 0; look < 2 && budget->runaways.count > 0; look++) {
        const runaway *old = &budget->runaways.items[hash_combine(seed, look) % budget->runaways.count];
        if (old->agent && !objects_find(all, old->agent))
            wits_runaways_remove(budget, all->memory, old->key);
    }
}

void wits_runaways_note(script_budget *budget, const objects *all, runaway failed, micros now)
{
    heap *memory = all->memory;
    bool is_retry = wits_runaways_find(budget, failed.key) != NULL;
    budget->next_retry = now + RETRY_INTERVAL;
    /* One that fails again waits until each of the others could have had a turn. */
    failed.retry_at = now + RETRY_INTERVAL * (is_retry ? (micros)budget->runaways.count : 1);
    wits_runaways_remove(budget, memory, failed.key);
    drop_some_of_the_removed(budget, all, failed.agent);
    failed.message = wits_string_copy(memory, failed.message);
    if (failed.message && array_reserve(memory, &budget->runaways, budget->runaways.count + 1) &&
        wits_map_put(memory, &budget->by_key, failed.key, budget->runaways.count + 1))
        budget->runaways.items[budget->runaways.count++] = failed;
    else
        wits_string_release(memory, failed.message);
}

void wits_runaways_clear(script_budget *budget, heap *memory)
{
    for (uint32_t i = 0; i < budget->runaways.count; i++)
        wits_string_release(memory, budget->runaways.items[i].message);
    array_free(memory, &budget->runaways);
    wits_map_dispose(memory, &budget->by_key);
    budget->next_retry = 0;
}
