/* Each spike is caused a few times. Other programs only add to a time, so the median is printed. */
#include "benchmarks/tick/spikes.h"

#include "benchmarks/tick/internals.h"
#include "benchmarks/tick/meter.h"

#include <stdio.h>

enum {
    TRIALS = 3,
    MOST_RECORDED_TICKS = 5000,      /* a recorder that has failed takes no more snapshots */
    AFTERMATH = TICKS_PER_SECOND / 4 /* ticks in which to look for the worst */
};

static double median(const double trials[TRIALS])
{
    return fmax(fmin(trials[0], trials[1]), fmin(fmax(trials[0], trials[1]), trials[2]));
}

static double milliseconds_since(int64_t start)
{
    return (double)(meter_thread_time() - start) / 1e6;
}

/* Milliseconds, or NaN if the battle failed. */
static double worst_of(battle *fight, int ticks)
{
    double worst = 0;
    for (int i = 0; i < ticks && !isnan(worst); i++) {
        double taken = battle_time_step(fight);
        worst = taken <= worst ? worst : taken;
    }
    return worst;
}

static bool time_reloads(battle *fight)
{
    double reloads[TRIALS];
    double stalls[TRIALS];
    double later[TRIALS];
    for (int i = 0; i < TRIALS; i++) {
        int64_t start = meter_thread_time();
        bool ran = wits_reload(fight->play->ai) == WITS_OK;
        reloads[i] = milliseconds_since(start);
        stalls[i] = reloads[i] + battle_time_step(fight);
        if (!ran || isnan(stalls[i]) || isnan(later[i] = worst_of(fight, AFTERMATH)))
            return false;
    }
    printf("  %-22s %.1f ms, and %.1f with the next tick; the worst tick after that %.1f\n", "wits_reload",
           median(reloads), median(stalls), median(later));
    return true;
}

/* The watch is made here, so that the other figures are those of a game that has none. */
static bool time_saved_scripts(battle *fight)
{
    double worst[TRIALS];
    bool ran = internals_set_watch(fight->play->ai, true);
    for (int i = 0; ran && i < TRIALS; i++) {
        char edited[64];
        double reloads = battle_statistic(fight, "reloads");
        snprintf(edited, sizeof edited, BATTLE_SCRIPT " -- edit %d", i);
        folder_write(&fight->files, "ai/main.lua", edited);
        ran = !isnan(worst[i] = worst_of(fight, 2 * AFTERMATH)) && battle_statistic(fight, "reloads") == reloads + 1;
    }
    internals_set_watch(fight->play->ai, false);
    if (ran)
        printf("  %-22s %.1f ms in the worst tick\n", "a script is saved", median(worst));
    return ran;
}

static bool time_saves(const battle *fight)
{
    double saves[TRIALS];
    const void *bytes;
    size_t length = 0;
    for (int i = 0; i < TRIALS; i++) {
        int64_t start = meter_thread_time();
        if (wits_save(fight->play->ai, &bytes, &length) != WITS_OK)
            return false;
        saves[i] = milliseconds_since(start);
    }
    printf("  %-22s %.1f ms, for %.0f bytes a soldier\n", "wits_save", median(saves), (double)length / fight->soldiers);
    return true;
}

static double latest_snapshot(wits_recorder *recorder)
{
    wits_table *list = wits_recorder_snapshots(recorder);
    const wits_table *latest = wits_to_table(wits_table_value(list, wits_table_count(list) - 1));
    double time = wits_to_number(wits_table_get(latest, "time"), NAN);
    wits_table_release(list);
    return time;
}

/* A ring in a file. Each trial ends with a snapshot, which has to wait until the one before it is written. */
static bool time_recorder(battle *fight)
{
    double worst[TRIALS] = {0};
    wits_recorder_config config = wits_default_recorder_config();
    config.path = folder_path(&fight->files, "battle.wits");
    config.snapshot_every = config.keep_seconds = 0.5;
    wits_recorder *recorder = wits_record(fight->play->ai, &config);
    bool ran = recorder != NULL;
    int64_t before = meter.library;
    int ticks = 0;
    for (int i = 0; ran && i < TRIALS; i++) {
        for (double previous = latest_snapshot(recorder); ran && latest_snapshot(recorder) == previous; ticks++) {
            double taken = battle_time_step(fight);
            worst[i] = fmax(worst[i], taken);
            ran = !isnan(taken) && ticks < MOST_RECORDED_TICKS;
        }
    }
    if (ran)
        printf("  %-22s %.1f ms in the worst tick, and %.1f in the mean, with a snapshot every %d ticks\n",
               "a recorder is on", median(worst), (double)(meter.library - before) / 1e6 / ticks, ticks / TRIALS);
    return wits_recorder_stop(recorder) == WITS_OK && ran;
}

bool spikes_in_battle(battle *fight)
{
    return time_saves(fight) && time_recorder(fight) && time_reloads(fight) && time_saved_scripts(fight);
}

bool spikes_at_start(int soldiers)
{
    battle fight;
    bool ran = battle_start(&fight, soldiers);
    meter.mode = METER_TIMING;
    int64_t before = meter.library;
    ran = ran && battle_muster(&fight, soldiers);
    double adding = (double)(meter.library - before) / 1e6;
    double first = ran ? battle_time_step(&fight) : NAN;
    double worst = isnan(first) ? NAN : worst_of(&fight, TICKS_PER_SECOND);
    if (!isnan(worst))
        printf("  %-22s %.1f ms to add them, %.1f in the first tick and %.1f in the worst after it; the last first "
               "think waits at most %.0f ms\n",
               "all start at once", adding, first, worst, battle_statistic(&fight, "worst_think_delay") * 1e3);
    battle_end(&fight);
    return !isnan(worst);
}
