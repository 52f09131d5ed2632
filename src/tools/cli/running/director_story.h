/* The director's part in the summary of a run: its counts, and the curve of its intensity. */
#ifndef WITS_CLI_RUNNING_DIRECTOR_STORY_H
#define WITS_CLI_RUNNING_DIRECTOR_STORY_H

#include "playground/game.h"

#include <stdio.h>

enum {
    CURVE_COLUMNS = 96
};

/* Starts zeroed. */
typedef struct pacing_record {
    struct pacing_column {
        double intensity; /* the highest in its time */
        char phase;       /* the initial of the latest */
        bool has_crowd;   /* a large group appeared */
    } columns[CURVE_COLUMNS];
    int halvings; /* of the curve: a column is a second, doubled this often */
    char phase;
    bool has_news;           /* a phase began in the last step */
    int extras, most_extras; /* alive */
    int spawned, despawned;
} pacing_record;

/* Takes in the game's last step. */
void pacing_follow(pacing_record *record, const game *play);

void pacing_summarise(const pacing_record *record, const game *play, FILE *out);

#endif
