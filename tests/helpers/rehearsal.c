/* Playing a scenario in a test. */
#include "helpers/rehearsal.h"

#include "helpers/testing.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LOG_CAPACITY = 100000
};

rehearsal rehearsal_start(game_options options)
{
    wits_error error;
    game *play = game_create(&options, &error);
    if (!play)
        fail_msg("%s", error.message);
    rehearsal run = {play, malloc(LOG_CAPACITY * sizeof(log_entry)), 0};
    assert_non_null(run.log);
    return run;
}

void rehearsal_end(rehearsal *run)
{
    game_destroy(run->play);
    free(run->log);
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static log_entry *add_entry(rehearsal *run, const char *type, int who, const char *name, const char *about)
{
    assert_true(run->count < LOG_CAPACITY);
    log_entry *entry = &run->log[run->count++];
    *entry = (log_entry){.time = run->play->time, .type = type};
    snprintf(entry->who, sizeof entry->who, "%s", who == NO_INDEX ? "" : run->play->bodies[who].name);
    snprintf(entry->name, sizeof entry->name, "%s", or_empty(name));
    snprintf(entry->about, sizeof entry->about, "%s", or_empty(about));
    return entry;
}

void rehearsal_step(rehearsal *run)
{
    static const char *const types[] = {"shot", "hit",  "death",  "landed", "afflicted", "cured",
                                        "step", "left", "ending", "level",  "told"};
    game *play = run->play;
    if (!game_step(play))
        fail_msg("%s", play->fault);
    for (int i = 0; i < play->happenings.count; i++) {
        const happening *each = &play->happenings.items[i];
        const char *thing_name = each->thing == NO_INDEX ? NULL : play->things[each->thing].name;
        add_entry(run, types[each->type], each->body, each->name,
                  each->other == NO_INDEX ? thing_name : play->bodies[each->other].name);
    }
    for (int i = 0; i < play->events.count; i++) {
        const wits_event *each = play->events.items[i];
        const char *about = game_name_of(play, each->subject.type == WITS_ID ? each->subject.as.id : each->object);
        log_entry *entry = add_entry(run, wits_event_name(each->type), (int)each->key - 1, each->name, about);
        snprintf(entry->detail, sizeof entry->detail, "%s%s%s%s", or_empty(each->reason),
                 each->reason && each->message ? ": " : "", or_empty(each->message), or_empty(each->text));
    }
}

void rehearsal_play(rehearsal *run, double seconds)
{
    for (long steps = lround(seconds / run->play->step_seconds); steps > 0; steps--)
        rehearsal_step(run);
}

void rehearsal_play_out(rehearsal *run)
{
    while (!game_is_over(run->play))
        rehearsal_step(run);
}

int rehearsal_find(const rehearsal *run, int from, const char *who, const char *type, const char *name)
{
    for (int i = from; i < run->count; i++) {
        const log_entry *each = &run->log[i];
        if (strcmp(each->type, type) == 0 && (!who || strcmp(each->who, who) == 0) &&
            (!name || strcmp(each->name, name) == 0))
            return i;
    }
    return NO_INDEX;
}

int rehearsal_expect(const rehearsal *run, int from, const char *who, const char *type, const char *name)
{
    int found = rehearsal_find(run, from, who, type, name);
    if (found == NO_INDEX)
        fail_msg("no %s %s by %s from entry %d on, in %.1f s", type, or_empty(name), who ? who : "anyone", from,
                 run->play->time);
    return found;
}

int rehearsal_count(const rehearsal *run, int from, const char *who, const char *type, const char *name)
{
    int count = 0;
    for (int at = rehearsal_find(run, from, who, type, name); at != NO_INDEX;
         at = rehearsal_find(run, at + 1, who, type, name))
        count++;
    return count;
}

body *rehearsal_body(const rehearsal *run, const char *name)
{
    int who = game_body_named(run->play, name);
    assert_int_not_equal(who, NO_INDEX);
    return &run->play->bodies[who];
}
