/* The live view of a run: the level, who is doing what and why, and the story's last lines. */
#ifndef WITS_CLI_RUNNING_VIEW_H
#define WITS_CLI_RUNNING_VIEW_H

#include "cli/running/canvas.h"
#include "cli/running/story.h"

enum {
    TRACERS_KEPT = 32
};

typedef struct view {
    int selected; /* a body, or NO_INDEX */
    double speed; /* game seconds to a real one */
    bool is_paused, is_over, has_unicode;
    bool explains;        /* the reasons take the map's place */
    story_line complaint; /* why a restart failed, or what came of a saved level */
    wits_cell corner;     /* at the top left of the map */
    struct tracer {
        point from, to;
        double until;
    } tracers[TRACERS_KEPT]; /* a ring */
    size_t tracer_count;
} view;

/* After each step of the game. */
void view_follow(view *seen, const game *play);
/* Selects the next living agent, or with a `direction` of -1 the one before. */
void view_select(view *seen, const game *play, int direction);
void view_draw(view *seen, const story *teller, canvas *page);

#endif
