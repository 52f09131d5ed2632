/* The story of a run: events and happenings told as lines that a person can read, and counted for the summary. */
#ifndef WITS_CLI_RUNNING_STORY_H
#define WITS_CLI_RUNNING_STORY_H

#include "cli/narrator.h"
#include "cli/running/director_story.h"

#include <jansson.h>
#include <stdio.h>

enum {
    STORY_LINES_KEPT = 32,
    FOLDS_KEPT = 12,
    FOLD_KEY_SIZE = 96
};

typedef struct story_line {
    story_tone tone;
    double time;
    char text[STORY_LINE_SIZE];
} story_line;

/* Something that has been told, and is only counted for a while if it happens again. */
typedef struct fold {
    char key[FOLD_KEY_SIZE];
    double told_at, quiet_for; /* seconds */
    int untold;
} fold;

/* One body's part in the story. */
typedef struct role {
    wits_id id;
    char goal[64], action[96], awareness[32], speech[128];
    char told_goal[64], steps[FOLD_KEY_SIZE]; /* of the last plan: its actions, each after a space */
    double speaks_until;
    bool is_mid_plan; /* the goal has not ended since that plan was made */
    bool has_news;    /* in the last step, the story printed a new plan or the lack of one */
    int shots, hits, kills;
    int told_quarter; /* quarters of health lost */
    fold folds[FOLDS_KEPT];
} role;

typedef struct story {
    const game *play;
    FILE *out; /* NULL keeps the lines only */
    role *roles;
    story_line lines[STORY_LINES_KEPT]; /* a ring */
    size_t line_count;
    story_line banner;                            /* the latest reload or error */
    json_t *goals, *actions, *concepts, *tactics; /* how often each name came up */
    int reloads, failed_reloads;
    uint64_t prints_told; /* for wits_prints */
    FILE *prints_out;     /* for the scripts' prints alone, when the story has no `out`; may be NULL */
    pacing_record pacing;
} story;

/* False when out of memory; it is to be disposed of either way. */
bool story_init(story *teller, const game *play);
void story_dispose(story *teller);

/* Tells what the game's last step brought. */
void story_follow(story *teller);

/* The only team that is left, or NULL. */
const char *story_winner(const game *play);

/* The game has gone back to an earlier time. The counts go on, and so include what has been undone. */
void story_rewind(story *teller);

/* The outcome, the counts, and every script error and warning. Returns how many distinct errors there are. */
size_t story_summarise(const story *teller, FILE *out);

#endif
