/* The whole tick, with stock soldiers in squad combat. docs/programmers/performance.md has the method and the figures.
 *
 *     benchmark_tick                   everything, at 100, 1,000 and 10,000 soldiers
 *     benchmark_tick time SOLDIERS     all but the instructions, and the most expensive callbacks
 *     benchmark_tick spikes SOLDIERS   the longest frames alone
 *     benchmark_tick count SOLDIERS    the instructions alone; for a profile, run it under
 *                                      valgrind --tool=callgrind --instr-atstart=no --collect-atstart=no
 *
 * WITS_AGENT_TICKS sets how many agent ticks are counted, for a quicker and rougher figure. */
#include "benchmarks/tick/battle.h"
#include "benchmarks/tick/counting.h"
#include "benchmarks/tick/internals.h"
#include "benchmarks/tick/meter.h"
#include "benchmarks/tick/spikes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WARM_TICKS = 10 * TICKS_PER_SECOND,
    TIMED_TICKS = 6 * TICKS_PER_SECOND,
    PROFILED_TICKS = TICKS_PER_SECOND,
    COUNTED_AGENT_TICKS = 120000, /* at the least, and no less than half a second */
    SHOT_EVERY = 2 * TICKS_PER_SECOND,
    LISTED_CALLBACKS = 16
};

/* Milliseconds of the library's. */
typedef struct spread {
    double mean, high, worst; /* `high` is the 99th percentile */
} spread;

static double statistic(const wits_table *statistics, const char *name)
{
    return wits_to_number(wits_table_get(statistics, name), NAN);
}

static bool run(battle *fight, int ticks)
{
    bool ran = true;
    for (int i = 0; ran && i < ticks; i++)
        ran = battle_step(fight);
    return ran;
}

/* It is made off the map, where no wall muffles it. Unlike the stock cast's "shot", it wakes all who hear it. */
static void fire_the_shot_that_all_hear(const battle *fight)
{
    wits_noise_def shot = wits_default_noise_def();
    shot.kind = "cannon";
    shot.priority = 9;
    shot.position = wits_vec(-1, -1, 0);
    shot.radius = 1e5;
    wits_noise(fight->play->ai, &shot);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool time_ticks(battle *fight, bool with_shots, spread *found)
{
    double times[TIMED_TICKS];
    double sum = 0;
    bool ran = true;
    meter.mode = METER_TIMING;
    for (int i = 0; i < TIMED_TICKS; i++) {
        int64_t before = meter.library;
        if (with_shots && i % SHOT_EVERY == 0)
            fire_the_shot_that_all_hear(fight);
        ran = ran && battle_step(fight);
        sum += times[i] = (double)(meter.library - before) / 1e6;
    }
    meter.mode = METER_OFF;
    qsort(times, TIMED_TICKS, sizeof *times, compare_times);
    *found = (spread){sum / TIMED_TICKS, times[TIMED_TICKS * 99 / 100], times[TIMED_TICKS - 1]};
    return ran;
}

static void print_spread(const char *name, spread found)
{
    printf("  %-22s mean %.3f ms, 99th percentile %.3f (%.2f times the mean), worst %.3f\n", name, found.mean,
           found.high, found.high / found.mean, found.worst);
}

static void print_rates(const wits_table *before, const wits_table *after)
{
    static const char *const names[] = {"thinks", "searches",    "looks",        "rays",
                                        "noises", "script_rays", "path_queries", "skipped_rays"};
    printf("  %-22s", "each second");
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        printf("%s %.0f %s", i ? "," : "",
               (statistic(after, names[i]) - statistic(before, names[i])) * TICKS_PER_SECOND / TIMED_TICKS, names[i]);
    printf("\n");
}

/* The time in callbacks includes whatever they ask of the library. Returns milliseconds a tick, or NaN. */
static double time_callbacks(battle *fight, bool lists)
{
    wits_set_clock(fight->play->ai, meter_profile_clock, NULL);
    wits_table *timings = run(fight, PROFILED_TICKS) ? wits_take_profile(fight->play->ai) : NULL;
    wits_set_clock(fight->play->ai, NULL, NULL);
    const wits_table *callbacks = wits_to_table(wits_table_get(timings, "callbacks"));
    double seconds = timings ? 0 : NAN;
    for (size_t i = 1; i <= wits_table_length(callbacks); i++) {
        const wits_table *row = wits_to_table(wits_table_find(callbacks, wits_integer((int64_t)i)));
        double calls = statistic(row, "calls");
        double own = statistic(row, "seconds");
        seconds += own;
        if (lists && i <= LISTED_CALLBACKS)
            printf("    %s:%.0f: %.3f ms and %.1f calls a tick\n", wits_to_string(wits_table_get(row, "file"), ""),
                   statistic(row, "line"), own * 1e3 / PROFILED_TICKS, calls / PROFILED_TICKS);
    }
    wits_table_release(timings);
    return seconds * 1e3 / PROFILED_TICKS;
}

static bool time_at_a_distance(battle *fight)
{
    spread distant;
    battle_set_rate(fight, 0.25);
    if (!time_ticks(fight, false, &distant))
        return false;
    print_spread("at a quarter the rates", distant);
    return true;
}

static void print_delays_and_memory(const battle *fight, const wits_table *now, double empty_bytes)
{
    uint32_t agents_held = 0;
    for (int i = 0; i < fight->play->body_count; i++)
        agents_held += fight->play->bodies[i].life != BODY_GONE;
    printf("  %-22s %.0f ms between looks, %.0f ms from being woken or due to thinking\n", "longest waits",
           statistic(now, "worst_sense_delay") * 1e3, statistic(now, "worst_think_delay") * 1e3);
    printf("  %-22s %.0f bytes for each of %u agents, the fallen too; %.1f MB for scripts and places\n", "memory",
           (statistic(now, "memory") - empty_bytes) / agents_held, (unsigned)agents_held, empty_bytes / 1e6);
}

/* Returns the mean tick in milliseconds, or NaN. */
static double time_battle(int soldiers, bool lists)
{
    battle fight;
    bool ran = battle_start(&fight, soldiers);
    double empty_bytes = ran ? battle_statistic(&fight, "memory") : 0;
    if (!ran || !run(&fight, WARM_TICKS)) {
        battle_end(&fight);
        return NAN;
    }
    printf("%d soldiers on %s\n", soldiers, fight.is_generated ? "a generated map" : "brc202d");
    wits_table *before = wits_statistics(fight.play->ai);
    meter.allocations = 0;
    fight.shots = fight.bursts = fight.deaths = 0;
    spread plain;
    spread startled;
    int64_t began = meter_thread_time();
    ran = time_ticks(&fight, false, &plain);
    double game_time = (double)(meter_thread_time() - began - meter.library - meter.overhead) / 1e6 / TIMED_TICKS;
    meter_state spent = meter;
    wits_table *after = wits_statistics(fight.play->ai);
    printf("  %-22s %.2f rounds fired in %.3f bursts, and %.3f deaths, for each soldier and second\n", "the fight",
           (double)fight.shots * TICKS_PER_SECOND / TIMED_TICKS / soldiers,
           (double)fight.bursts * TICKS_PER_SECOND / TIMED_TICKS / soldiers,
           (double)fight.deaths * TICKS_PER_SECOND / TIMED_TICKS / soldiers);
    print_rates(before, after);
    print_spread("tick", plain);
    printf("  %-22s %.0f ns\n", "an agent and tick", plain.mean * 1e6 / soldiers);
    ran = ran && time_ticks(&fight, true, &startled);
    if (ran)
        print_spread("all hear a shot", startled);
    double rays = (double)spent.rays / 1e6 / TIMED_TICKS;
    double paths = (double)spent.paths / 1e6 / TIMED_TICKS;
    double callbacks = time_callbacks(&fight, lists);
    printf("  %-22s %.3f ms: rays %.3f, path costs %.3f, Lua callbacks %.3f\n", "floor", rays + paths + callbacks, rays,
           paths, callbacks);
    printf("  %-22s %.3f ms a tick\n", "the playground, apart", game_time);
    wits_table_release(after);
    after = wits_statistics(fight.play->ai);
    print_delays_and_memory(&fight, after, empty_bytes);
    printf("  %-22s %llu calls in %d ticks\n", "the game's allocator", (unsigned long long)spent.allocations,
           TIMED_TICKS);
    printf("  %-22s %.3f ms at the longest\n", "a collection step", internals_longest_collection_step(fight.play->ai));
    ran =
        ran && !isnan(callbacks) && spikes_in_battle(&fight) && (soldiers > BUDGETED_FOR || time_at_a_distance(&fight));
    wits_table_release(before);
    wits_table_release(after);
    battle_end(&fight);
    return ran && spikes_at_start(soldiers) ? plain.mean : NAN;
}

/* Under callgrind, --toggle-collect chooses what to count. */
static bool time_spikes(int soldiers)
{
    battle fight;
    bool ran = battle_start(&fight, soldiers) && run(&fight, WARM_TICKS);
    counting_begin();
    ran = ran && spikes_in_battle(&fight);
    battle_end(&fight);
    ran = ran && spikes_at_start(soldiers);
    counting_end();
    return ran;
}

static int counted_ticks(int soldiers)
{
    const char *wanted = getenv("WITS_AGENT_TICKS");
    return (int)fmax(TICKS_PER_SECOND / 2.0, (wanted ? strtod(wanted, NULL) : COUNTED_AGENT_TICKS) / soldiers);
}

/* False if the battle failed. `*total` is 0 under callgrind. */
static bool count_battle(int soldiers, uint64_t *total)
{
    battle fight;
    bool ran = battle_start(&fight, soldiers) && run(&fight, WARM_TICKS) && counting_begin();
    meter.mode = METER_COUNTING;
    ran = ran && run(&fight, counted_ticks(soldiers));
    meter.mode = METER_OFF;
    *total = counting_end();
    battle_end(&fight);
    return ran;
}

static bool has_counter(void)
{
    bool is_there = counting_begin();
    counting_end();
    return is_there;
}

/* Returns the instructions of a tick, or NaN. */
static double print_instructions(int soldiers)
{
    char number[16];
    uint64_t total = 0;
    snprintf(number, sizeof number, "%d", soldiers);
    fflush(stdout);
    if (has_counter())
        count_battle(soldiers, &total);
    else
        total = counting_by_callgrind("count", number);
    double each_tick = total ? (double)total / counted_ticks(soldiers) : NAN;
    if (total)
        printf("  %-22s %.0f for each agent and tick\n", "instructions", each_tick / soldiers);
    else
        printf("  %-22s not counted: that needs perf_event_open, or valgrind\n", "instructions");
    return each_tick;
}

static bool measure_all(void)
{
    double time = 0;
    double instructions = 0;
    for (int soldiers = 100; soldiers <= 10000; soldiers *= 10) {
        double new_time = time_battle(soldiers, false);
        if (isnan(new_time))
            return false;
        double new_instructions = print_instructions(soldiers);
        if (time > 0)
            printf("  %-22s %.1f times the time, %.1f times the instructions\n", "against a tenth", new_time / time,
                   new_instructions / instructions);
        time = new_time;
        instructions = new_instructions;
    }
    return true;
}

int main(int count, char **words)
{
    long soldiers = count == 3 ? strtol(words[2], NULL, 10) : 0;
    bool is_sound = soldiers >= 2L * SQUAD_SIZE && soldiers <= 10000;
    uint64_t total;
    if (count == 1)
        return measure_all() ? EXIT_SUCCESS : EXIT_FAILURE;
    if (is_sound && strcmp(words[1], "time") == 0)
        return isnan(time_battle((int)soldiers, true)) ? EXIT_FAILURE : EXIT_SUCCESS;
    if (is_sound && strcmp(words[1], "spikes") == 0)
        return time_spikes((int)soldiers) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (is_sound && strcmp(words[1], "count") == 0 && counting_is_watched())
        return count_battle((int)soldiers, &total) ? EXIT_SUCCESS : EXIT_FAILURE;
    if (is_sound && strcmp(words[1], "count") == 0)
        return isnan(print_instructions((int)soldiers)) ? EXIT_FAILURE : EXIT_SUCCESS;
    fprintf(stderr, "usage: benchmark_tick [time|spikes|count SOLDIERS], with from 8 to 10,000 of them\n");
    return 2;
}
