/* What the playground adds to the inspector's picture: all that Wits does not know of, such as routes and shots. */
#ifndef WITS_CLI_PLAY_OVERLAY_H
#define WITS_CLI_PLAY_OVERLAY_H

#include "playground/game.h"

#include <wits/drawing.h>

enum {
    FLASHES_KEPT = 256
};

/* Starts zeroed. */
typedef struct scenery {
    struct flash {
        happening_type type;
        point from, to;
        double radius; /* of a blast */
        double until;
    } flashes[FLASHES_KEPT];
    size_t flash_count;
} scenery;

/* Takes in the game's last step. */
void scenery_follow(scenery *set, const game *play);
void scenery_draw(const scenery *set, const game *play, const wits_drawer *drawer);

#endif
