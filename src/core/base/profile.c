/* The profile: where a tick's time goes. */
#include "core/base/profile.h"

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

profile_mark wits_profile_enter(profile *timing)
{
    profile_mark began = {timing->clock(timing->user), timing->inside};
    timing->inside = 0;
    return began;
}

void wits_profile_leave(profile *timing, profile_mark began, source_line where)
{
    uint64_t spent = timing->clock(timing->user) - began.time;
    uint64_t own = spent - timing->inside;
    timing->inside = began.inside + spent;
    uint64_t key = ((uint64_t)where.file << 32 | where.line) + 1;
    uint64_t place = wits_map_get(&timing->by_line, key);
    if (!place) {
        if (!array_reserve(timing->memory, &timing->callbacks, timing->callbacks.count + 1) ||
            !wits_map_put(timing->memory, &timing->by_line, key, timing->callbacks.count + 1))
            return;
        timing->callbacks.items[timing->callbacks.count] = (callback_cost){.where = where};
        place = ++timing->callbacks.count;
    }
    timing->callbacks.items[place - 1].calls++;
    timing->callbacks.items[place - 1].nanoseconds += own;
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
        wits_table_add(row, "calls", wits_integer((int64_t)cost->calls));
        wits_table_add(row, "seconds", as_seconds(cost->nanoseconds));
    }
    if (timing->callbacks.count > MOST_LISTED)
        wits_table_add(out, "unlisted_callbacks", wits_integer(timing->callbacks.count - MOST_LISTED));
    wits_table_add(out, "ticks", wits_integer((int64_t)timing->ticks));
    wits_table_add(out, "seconds", as_seconds(total));
    wits_table_add(out, "worst", as_seconds(timing->worst));
    timing->ticks = timing->worst = timing->callbacks.count = 0;
    wits_map_dispose(timing->memory, &timing->by_line);
}

void wits_profile_dispose(profile *timing)
{
    array_free(timing->memory, &timing->callbacks);
    wits_map_dispose(timing->memory, &timing->by_line);
}
