/* Watching a game for agents who stand idle under threat, and for claims that leak.
 *
 * Being busy is judged from the bodies, not from what the runtime says: he has moved, or is playing an animation. */
#include "lua/audit.h"

#include <stdio.h>
#include <string.h>

static const double longest_stillness = 3; /* seconds */
static const double least_progress = 0.5;  /* metres */
static const double setting_off = 1;       /* seconds */
static const double last_beat = 0.25;      /* seconds for which the dead may still hold a claim */
static const double claim_reach = 2.5;     /* metres: the widest place's radius, and a beat's run */

enum {
    TICKS_PER_SAMPLE = 10,
    MOST_WATCHED = 64
};

typedef struct watch {
    audit *found;
    const game_options *options;
    game *play;
    point anchor[MOST_WATCHED];
    double busy_at[MOST_WATCHED];
    double excused_at[MOST_WATCHED]; /* a walk that follows a stated wait needs time to get anywhere */
} watch;

static void blame(const watch *over, int *count, const char *what, const char *details)
{
    if (audit_faults(over->found) == 0)
        snprintf(over->found->first_fault, sizeof over->found->first_fault, "%.200s, seed %llu, %.1f s: %s: %.1700s",
                 over->options->map ? over->options->map : over->options->scenario,
                 (unsigned long long)over->options->seed, over->play ? over->play->time : 0, what, details);
    ++*count;
}

/* A wait that will end, or a goal that has no plan and says why. */
static bool states_a_reason(const char *why)
{
    return strstr(why, "and waits another") || (strstr(why, "stands still") && strstr(why, "no plan"));
}

static void judge_stillness(watch *over, int who, const wits_table *described)
{
    const body *someone = &over->play->bodies[who];
    if (wits_table_get(described, "target").type == WITS_NIL) {
        over->busy_at[who] = over->play->time;
        return;
    }
    over->found->samples++;
    const char *why = wits_to_string(wits_table_get(described, "text"), "");
    if (!someone->walk.active && states_a_reason(why))
        over->excused_at[who] = over->play->time;
    if (over->play->time - over->busy_at[who] <= longest_stillness)
        return;
    if (someone->walk.active) {
        if (over->play->time - over->excused_at[who] > setting_off)
            blame(over, &over->found->stuck, "stuck", why);
    } else if (!states_a_reason(why)) {
        blame(over, &over->found->unexplained, "idle", why);
    } else {
        over->found->explained++;
    }
}

/* A claim on a thing is in order while he is near it, or his explanation names it. */
static size_t judge_claims(watch *over, const body *someone, const wits_table *described)
{
    const wits_table *claims = wits_to_table(wits_table_get(described, "claims"));
    const char *why = wits_to_string(wits_table_get(described, "text"), "");
    for (size_t i = 0; i < wits_table_count(claims); i++) {
        wits_value claim = wits_table_value(claims, i);
        int what = claim.type == WITS_ID ? game_thing_of(over->play, claim.as.id) : NO_INDEX;
        const thing *held = what == NO_INDEX ? NULL : &over->play->things[what];
        bool is_needed =
            !held || point_distance(held->position, someone->position) <= claim_reach || strstr(why, held->name);
        if (someone->life == BODY_ALIVE ? !is_needed : over->play->time - someone->died_at > last_beat)
            blame(over, &over->found->leaks, "a claim has leaked", why);
    }
    return wits_table_count(claims);
}

static void check_claim_count(watch *over, size_t held)
{
    wits_table *statistics = wits_statistics(over->play->ai);
    if (wits_to_number(wits_table_get(statistics, "claims"), -1) != (double)held)
        blame(over, &over->found->leaks, "a claim has leaked", "no agent holds it");
    wits_table_release(statistics);
}

static void sample(watch *over)
{
    size_t held = 0;
    for (int who = 0; who < over->play->body_count && who < MOST_WATCHED; who++) {
        const body *someone = &over->play->bodies[who];
        if (!someone->is_agent || someone->life == BODY_GONE)
            continue;
        wits_table *described = wits_describe(over->play->ai, someone->id);
        held += judge_claims(over, someone, described);
        if (someone->life == BODY_ALIVE)
            judge_stillness(over, who, described);
        wits_table_release(described);
    }
    check_claim_count(over, held);
}

static void note_step(watch *over)
{
    const game *play = over->play;
    for (int who = 0; who < play->body_count && who < MOST_WATCHED; who++) {
        if (!play->bodies[who].act.active &&
            point_distance(play->bodies[who].position, over->anchor[who]) < least_progress)
            continue;
        over->anchor[who] = play->bodies[who].position;
        over->busy_at[who] = play->time;
    }
    for (int i = 0; i < play->events.count; i++)
        if (play->events.items[i]->type == WITS_EVENT_ERROR)
            blame(over, &over->found->errors, "error", play->events.items[i]->message);
}

void audit_game(audit *found, game_options options)
{
    wits_error error;
    watch over = {.found = found, .options = &options, .play = game_create(&options, &error)};
    found->games++;
    if (!over.play) {
        blame(&over, &found->errors, "error", error.message);
        return;
    }
    while (!game_is_over(over.play) && game_step(over.play)) {
        note_step(&over);
        if (over.play->tick % TICKS_PER_SAMPLE == 0)
            sample(&over);
    }
    if (over.play->fault)
        blame(&over, &found->errors, "error", over.play->fault);
    for (int who = 0; who < over.play->body_count; who++)
        if (over.play->bodies[who].life != BODY_GONE)
            wits_remove(over.play->ai, over.play->bodies[who].id);
    check_claim_count(&over, 0);
    game_destroy(over.play);
}
