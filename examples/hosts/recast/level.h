/* The level, as an editor would export it: solids, rooms with the portals between them, and marked places. */
#ifndef RECAST_HOST_LEVEL_H
#define RECAST_HOST_LEVEL_H

#include "geometry.h"

#include <wits/world.h>

constexpr double storey_height = 3.5;

struct cover_spot {
    vec3 position, facing;
    vec3 peek; /* where to stand to shoot */
    bool low;
};

struct level {
    std::vector<box> solids;
    std::vector<box> rooms; /* room n is rooms[n - 1] */
    std::vector<wits_portal> portals;
    std::vector<cover_spot> cover;
    std::vector<vec3> patrol, room_middles; /* on the floor */
    vec3 ammunition, spare_rifle;           /* neither ever runs out */
};

/* A hall, with a gallery along two sides and an office over the store room. */
level build_depot();

/* Returns 0 for a point that is in no room. */
uint32_t room_at(const level &map, vec3 point);

#endif
