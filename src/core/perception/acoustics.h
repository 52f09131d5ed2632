/* Acoustics: how far a sound has to travel through rooms and portals, and where it seems to come from. */
#ifndef WITS_PERCEPTION_ACOUSTICS_H
#define WITS_PERCEPTION_ACOUSTICS_H

#include "core/base/archive.h"
#include "core/base/scene.h"

enum {
    MAX_ROOMS = 1 << 22,
    MAX_PORTALS = 1 << 23
};

/* A zeroed one has no rooms, and sound then goes in straight lines. */
typedef struct acoustics {
    uint32_t room_count;
    ARRAY(struct opening) portals;
    slot_list first_door; /* by room: where its portals start in `doors` */
    slot_list doors;
    ARRAY(struct wavefront) frontier; /* a binary heap */
    uint64_t spreads;                 /* numbers the sounds, so that portals need no reset between them */
    wits_vec3 origin;                 /* of the latest sound */
    uint32_t origin_room;
    double reach, muffling; /* of the latest sound; the reach is negative once a portal has changed since */
} acoustics;

typedef struct arrival {
    double distance; /* metres travelled, and what shut portals have added; INFINITY when it does not arrive */
    wits_vec3 from;  /* the last portal on its way, or the origin */
} arrival;

/* Starts a graph with room for its portals, to be added one by one and then linked. False when out of memory. */
bool wits_acoustics_begin(acoustics *graph, heap *pool, uint32_t room_count, uint32_t portal_count);
void wits_acoustics_add(acoustics *graph, const wits_portal *portal);
void wits_acoustics_link(acoustics *graph);
void wits_acoustics_dispose(acoustics *graph, heap *pool);
/* Saves it, or loads into one that is zeroed. */
void wits_acoustics_serialize(acoustics *graph, archive *io, unsigned field);

/* Portals count from 1. Returns whether this one is more open than it was. */
bool wits_acoustics_set_openness(acoustics *graph, uint32_t portal, double openness);

/* Spreads a sound up to `reach` metres; each shut portal adds `muffling` metres. */
void wits_acoustics_spread(acoustics *graph, scene_state *scene, wits_vec3 origin, double reach, double muffling);
/* Whether such a sound gets to a listener. Asking about the same sound again does not repeat the search. */
bool wits_acoustics_carries(acoustics *graph, scene_state *scene, wits_vec3 origin, wits_vec3 listener, double reach,
                            double muffling);
/* How the latest sound gets to a listener. */
arrival wits_acoustics_arrival(const acoustics *graph, scene_state *scene, wits_vec3 listener);

#endif
