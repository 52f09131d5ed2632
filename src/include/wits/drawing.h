/* Debug drawing: what the agents sense, believe and intend, as shapes for the game's own renderer. Nothing here changes
 * a decision or an event, or queries the world. docs/tools/inspector.md lists what each layer holds. */
#ifndef WITS_DRAWING_H
#define WITS_DRAWING_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Bits of a set of layers. They are drawn in this order, so the later lie on top. */
typedef enum wits_layer {
    WITS_LAYER_SIGHT = 1 << 0,   /* zones, coloured by alarm */
    WITS_LAYER_ROUTE = 1 << 1,   /* the director's way through the level */
    WITS_LAYER_PLACES = 1 << 2,  /* all but cover */
    WITS_LAYER_COVER = 1 << 3,   /* for the selected agent, with why each nearby spot is rejected */
    WITS_LAYER_CLAIMS = 1 << 4,  /* and marks */
    WITS_LAYER_SQUADS = 1 << 5,  /* members, tactic and roles */
    WITS_LAYER_PATHS = 1 << 6,   /* where the steps of each plan lead */
    WITS_LAYER_SOUND = 1 << 7,   /* the path of each noise of the last two seconds */
    WITS_LAYER_BELIEFS = 1 << 8, /* where enemies and dangers are believed to be, against where they are */
    WITS_LAYER_BODIES = 1 << 9,  /* agents and entities */
    WITS_LAYER_METERS = 1 << 10, /* detection */
    WITS_LAYER_NAMES = 1 << 11,  /* and running actions */
    WITS_LAYER_SPEECH = 1 << 12
} wits_layer;

#define WITS_ALL_LAYERS UINT64_MAX

/* How a shape is to look, and what it stands for. */
typedef struct wits_pen {
    size_t size;
    wits_layer layer; /* that the shape belongs to */
    uint32_t color;   /* 0xRRGGBBAA; default white */
    bool filled;      /* a closed shape is an area, not an outline */
    bool dashed;      /* it is believed or intended, not seen */
    const char *what; /* such as "agent", "zone" or "speech", for a renderer with pictures of its own; default "" */
    wits_vec3 up;     /* the normal of closed shapes; default z */
    wits_id object;   /* whose it is, or WITS_NONE */
} wits_pen;

WITS_API void wits_init_pen(wits_pen *pen, size_t size);
static inline wits_pen wits_default_pen(void)
{
    wits_pen pen;
    wits_init_pen(&pen, sizeof pen);
    return pen;
}

/* Any function may be NULL. Its shapes then arrive as lines, apart from text, so `line` alone gives a whole picture.
 * What a function is handed lasts for the call. Lengths are metres, and directions are of unit length. */
typedef struct wits_drawer {
    size_t size;
    void *user; /* passed to each function */
    void (*line)(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to);
    void (*circle)(void *user, const wits_pen *pen, wits_vec3 center, double radius);
    /* A slice of a circle, such as a vision cone. `degrees` is its whole angle. */
    void (*sector)(void *user, const wits_pen *pen, wits_vec3 center, wits_vec3 facing, double radius, double degrees);
    void (*polygon)(void *user, const wits_pen *pen, const wits_vec3 *points, size_t count);
    /* Something that stands somewhere and faces some way: a body, a place, a belief. */
    void (*marker)(void *user, const wits_pen *pen, wits_vec3 position, wits_vec3 facing, double radius);
    /* A progress bar. `share` is from 0 to 1. */
    void (*meter)(void *user, const wits_pen *pen, wits_vec3 position, double share);
    void (*text)(void *user, const wits_pen *pen, wits_vec3 position, const char *text);

    uint64_t layers;          /* drawn for everyone; default all but beliefs */
    uint64_t selected_layers; /* drawn for `selected` as well; default all */
    wits_id selected;         /* an agent; anything else selects nobody */
    wits_vec3 center;         /* anything further than `range` from here is left out, unless it is selected */
    double range;             /* metres; default INFINITY */
} wits_drawer;

WITS_API void wits_init_drawer(wits_drawer *drawer, size_t size);
static inline wits_drawer wits_default_drawer(void)
{
    wits_drawer drawer;
    wits_init_drawer(&drawer, sizeof drawer);
    return drawer;
}

/* Calls the drawer's functions, which are callbacks like any other. Refused from inside a callback. */
WITS_API wits_status wits_draw(wits_runtime *runtime, const wits_drawer *drawer);

/* How fast the agent's best vision zone fills its detection meter, per second, for a target whose feet are at `point`
 * in this much light, ignoring walls. 0 outside its zones, and for an id that is not an agent's. */
WITS_API double wits_sight_strength(wits_runtime *runtime, wits_id agent, wits_vec3 point, double light);

/* What drawings and explanations call a value: an object by its name or kind, and one of `agent`'s memories by its kind
 * and place. `agent` may be WITS_NONE. Lasts until the next call on the runtime. NULL when out of memory. */
WITS_API const char *wits_label(wits_runtime *runtime, wits_id agent, wits_value value);

#ifdef __cplusplus
}
#endif

#endif
