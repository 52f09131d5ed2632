/* Playing a scenario in a test, with a log of its events and happenings to assert from. */
#ifndef WITS_TESTS_REHEARSAL_H
#define WITS_TESTS_REHEARSAL_H

#include "playground/game.h"

typedef struct log_entry {
    double time;
    /* An event's type, or "shot", "hit", "death", "landed", "afflicted", "cured", "step", "left", "ending" or "level".
     */
    const char *type;
    char who[NAME_SIZE], name[64];
    char about[NAME_SIZE]; /* the subject, argument or object; of a hit or a death, who did it */
    char detail[256];      /* the reason and the message, or the line spoken */
} log_entry;

typedef struct rehearsal {
    game *play;
    log_entry *log;
    int count;
} rehearsal;

/* Fails the test if the scenario does not load. */
rehearsal rehearsal_start(game_options options);
void rehearsal_end(rehearsal *run);

void rehearsal_step(rehearsal *run);
void rehearsal_play(rehearsal *run, double seconds);
void rehearsal_play_out(rehearsal *run);

/* The first entry from index `from` on that matches, or NO_INDEX. NULL matches any `who` or `name`. */
int rehearsal_find(const rehearsal *run, int from, const char *who, const char *type, const char *name);
/* The same, but fails the test when there is none. */
int rehearsal_expect(const rehearsal *run, int from, const char *who, const char *type, const char *name);
int rehearsal_count(const rehearsal *run, int from, const char *who, const char *type, const char *name);

body *rehearsal_body(const rehearsal *run, const char *name);

#endif
