/* The profile: where a tick's time goes. */
#include "core/base/profile.h"

#include "support/hash.h"
#include "support/sort.h"

enum {
    MOST_LISTED = 64
};

void wits_profile_begin(profile *timing)
{
    timing->is_running = timing->clock != NULL;
    if (timing->is_running)
        timing->began = timing->lap = timing->clock(timing->user);
}

void wits_profile_lap(profile *timing, profile_system system)
{
    if (!timing->is_running)
        return;
    uint64_t now = timing->clock(timing->user);
    timing->systems[system] += now - timing->lap;
    timing->lap = now;
}

void wits_profile_end(profile *timing)
{
    if (!timing->is_running)
        return;
    timing->is_running = false;
    timing->ticks++;
    if (timing->lap - timing->began > timing->worst)
        timing->worst = timing->lap - timing->began;
}

profile_entry wits_profile_enter(profile *timing, uint64_t instructions)
{
    profile_entry entered = {{timing->clock(timing->user), instructions}, timing->inside};
    timing->inside = (profile_mark){0};
    return entered;
}

void wits_profile_leave(profile *timing, profile_entry entered, const callback *function, uint64_t instructions)
{
    profile_mark spent = {timing->clock(timing->user) - entered.began.time, instructions - entered.began.instructions};
    profile_mark own = {spent.time - timing->inside.time, spent.instructions - timing->inside.instructions};
    timing->inside = (profile_mark){entered.inside.time + spent.time, entered.inside.instructions + spent.instructions};
    source_line where = function->where;
    uint64_t key = hash_combine((uint64_t)where.file << 32 | where.line, function->name) | 1;
    uint64_t place = wits_map_get(&timing->by_callback, key);
    if (!place) {
        if (!array_reserve(timing->memory, &timing->callbacks, timing->callbacks.count + 1) ||
            !wits_map_put(timing->memory, &timing->by_callback, key, timing->callbacks.count + 1))
            return;
        timing->callbacks.items[timing->callbacks.count] = (callback_cost){.where = where, .name = function->name};
        place = ++timing->callbacks.count;
    }
    timing->callbacks.items[place - 1].calls++;
    timing->callbacks.items[place - 1].nanoseconds += own.time;
    timing->callbacks.items[place - 1].instructions += own.instructions;
}

static int compare_costs(const void *a, const void *b)
{
    uint64_t first = ((const callback_cost *)a)->nanoseconds;
    uint64_t second = ((const callback_cost *)b)->nanoseconds;
    return (first < second) - (first > second);
}

static wits_value as_seconds(uint64_t nanoseconds)
{
    return wits_number((double)nanoseconds / 1e9);
}

void wits_profile_take(profile *timing, const symbols *names, wits_table *out)
{
    static const char *const systems[PROFILE_SYSTEMS] = {"inputs", "perception", "notices",  "squads",
                                                         "agents", "barks",      "director", "recording"};
    uint64_t total = 0;
    wits_table *list = wits_table_add_table(out, "systems");
    for (size_t i = 0; i < PROFILE_SYSTEMS; total += timing->systems[i], timing->systems[i++] = 0) {
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "name", wits_string(systems[i]));
        wits_table_add(row, "seconds", as_seconds(timing->systems[i]));
    }
    wits_sort(timing->callbacks.items, timing->callbacks.count, sizeof(callback_cost), compare_costs);
    list = wits_table_add_table(out, "callbacks");
    for (uint32_t i = 0; i < timing->callbacks.count && i < MOST_LISTED; i++) {
        const callback_cost *cost = &timing->callbacks.items[i];
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "file", value_from_string(symbol_name(names, cost->where.file)));
        wits_table_add(row, "line", wits_integer(cost->where.line));
        wits_table_add(row, "name", value_from_string(symbol_name(names, cost->name)));
        wits_table_add(row, "instructions", wits_integer((int64_t)cost->instructions));
        wits_table_add(row, "calls", wits_integer((int64_t)cost->calls));
        wits_table_add(row, "seconds", as_seconds(cost->nanoseconds));
    }
    if (timing->callbacks.count > MOST_LISTED)
        wits_table_add(out, "unlisted_callbacks", wits_integer(timing->callbacks.count - MOST_LISTED));
    wits_table_add(out, "ticks", wits_integer((int64_t)timing->ticks));
    wits_table_add(out, "seconds", as_seconds(total));
    wits_table_add(out, "worst", as_seconds(timing->worst));
    timing->ticks = timing->worst = timing->callbacks.count = 0;
    wits_map_dispose(timing->memory, &timing->by_callback);
}

void wits_profile_dispose(profile *timing)
{
    array_free(timing->memory, &timing->callbacks);
    wits_map_dispose(timing->memory, &timing->by_callback);
}
