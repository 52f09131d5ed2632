/* The names that a game gives for the values of enums. */
#include "host.h"

const char *const host_ray_kinds[] = {[WITS_RAY_SIGHT] = "sight", [WITS_RAY_FIRE] = "fire", NULL};

const char *const host_terrains[] = {
    [WITS_TERRAIN_FLOOR] = "floor",
    [WITS_TERRAIN_WALL] = "wall",
    [WITS_TERRAIN_LOW_COVER] = "low_cover",
    [WITS_TERRAIN_PIT] = "pit",
    [WITS_TERRAIN_WINDOW] = "window",
    [WITS_TERRAIN_OPEN_WINDOW] = "open_window",
    [WITS_TERRAIN_OPEN_DOOR] = "open_door",
    [WITS_TERRAIN_CLOSED_DOOR] = "closed_door",
    [WITS_TERRAIN_LOCKED_DOOR] = "locked_door",
    NULL,
};
