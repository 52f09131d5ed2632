/* Putting the runtime's events into words, for the story of a run and of a replay. */
#ifndef WITS_CLI_NARRATOR_H
#define WITS_CLI_NARRATOR_H

#include "playground/game.h"
#include "support/format.h"

enum {
    STORY_LINE_SIZE = 512,
    CROWD = 10 /* the smallest group of extras whose spawning is told */
};

#define STORY_LINE "%6.1f  %-10s %s" /* the time, who, and a phrase */

typedef enum story_tone {
    TONE_PLAIN,
    TONE_QUIET,
    TONE_SPEECH,
    TONE_HARM,
    TONE_GOOD,
    TONE_FAULT
} story_tone;

/* Starts zeroed. */
typedef struct phrase {
    char text[STORY_LINE_SIZE - 64];
    story_tone tone;
    const char *more; /* the lines of an error's message that are still to be told, or NULL */
} phrase;

typedef struct narrator {
    wits_runtime *ai;
    const game *play; /* NULL in a replay, where things have the runtime's names */
    int extras;       /* alive in the game */
} narrator;

void phrase_add(phrase *words, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds a name for `value` between `before` and `after`, if it has one. `agent` may know it as a memory. */
void narrate_value(const narrator *voice, wits_id agent, phrase *words, const char *before, wits_value value,
                   const char *after);
/* Leaves the text empty for an event that is not worth a line. While `more` is set, call it again for another line. */
void narrate_event(const narrator *voice, const wits_event *event, phrase *words);

#endif
