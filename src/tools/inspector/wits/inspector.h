/* The inspector: a page in the browser that shows what a running game's agents think. It is the library
 * wits-inspector, and docs/tools/inspector.md is its manual.
 *
 * It has no thread. Everything happens inside these calls, which are made between ticks and never wait for the browser.
 * Each allows a NULL inspector, so a game that could not open one, or ships without, runs the same loop. */
#ifndef WITS_INSPECTOR_H
#define WITS_INSPECTOR_H

#include "drawing.h"
#include "events.h"
#include "grid.h"

#if defined(_WIN32) && defined(WITS_INSPECTOR_EXPORTS)
#define WITS_INSPECTOR_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WITS_INSPECTOR_API __attribute__((visibility("default")))
#else
#define WITS_INSPECTOR_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wits_inspector wits_inspector;

/* Beside each type are the fields that it fills. */
typedef enum wits_input_type {
    WITS_INPUT_PRESS = 0, /* control, pointer, object (under the pointer), selected */
    WITS_INPUT_RELEASE,   /* control */
    WITS_INPUT_STEER,     /* direction (of the keys that are held, or zero); again as a key repeats */
    WITS_INPUT_AIM,       /* pointer */
    WITS_INPUT_LET_GO,    /* the page has lost the keyboard, or is gone: nothing is held any more */
    WITS_INPUT_DRAG,      /* object, pointer: put it there */
    WITS_INPUT_TURN,      /* object, pointer: have it face there */
    WITS_INPUT_REWIND     /* time: go on from that moment of the past */
} wits_input_type;

/* Something that the designer did in the page. Points are finite and lie at height 0; ids may be stale. The struct may
 * grow, so it is only ever handed out by pointer. */
typedef struct wits_input {
    wits_input_type type;
    const char *control; /* its name; never NULL, and not always one that was offered */
    wits_vec3 pointer;   /* metres: where the mouse is on the map */
    wits_vec3 direction; /* along the ground; not always of length 1 */
    wits_id object;      /* the one that is under the pointer or is dragged, or WITS_NONE */
    wits_id selected;    /* the one that the panel shows, or WITS_NONE */
    double time;         /* seconds */
} wits_input;

typedef struct wits_inspector_config {
    size_t size;
    const char *title;   /* of the page; copied; may be NULL */
    uint32_t port;       /* on 127.0.0.1; default 0, which takes a free one */
    double step_seconds; /* that the step button lets pass; default 1/60 */
    double time_scale;   /* seconds, or turns, of the game's to a real second at normal speed; default 1 */
    double keep_seconds; /* of the past, to scrub back through; default 120; 0 records nothing */

    /* Any of these may be NULL. They are called inside wits_inspector_poll, and may not close the inspector. */
    void *user; /* passed to the three functions below */
    /* Adds shapes of the game's, such as routes and shots, by calling the drawer's functions, none of which is NULL. */
    void (*draw)(void *user, const wits_drawer *drawer);
    /* Fills `offer` with what the page may do to the game: see the manual. */
    void (*describe)(void *user, wits_table *offer);
    /* Carries out one of those things. Returns NULL, or why not, which lasts until the poll returns. */
    const char *(*input)(void *user, const wits_input *input);

    bool paused;         /* the game starts paused */
    double page_timeout; /* real seconds after which a game that a silent page holds up goes on; default 5 */
} wits_inspector_config;

WITS_INSPECTOR_API void wits_init_inspector_config(wits_inspector_config *config, size_t size);
static inline wits_inspector_config wits_default_inspector_config(void)
{
    wits_inspector_config config;
    wits_init_inspector_config(&config, sizeof config);
    return config;
}

/* Starts serving. `grid` gives the picture of the level. It, `config` and `error` may be NULL. NULL on failure. */
WITS_INSPECTOR_API wits_inspector *wits_inspector_open(wits_runtime *runtime, wits_grid *grid,
                                                       const wits_inspector_config *config, wits_error *error);
/* The same for a recording, with no game. */
WITS_INSPECTOR_API wits_inspector *wits_inspector_open_recording(const char *path, const wits_inspector_config *config,
                                                                 wits_error *error);
/* Comes before the runtime or the grid is destroyed. */
WITS_INSPECTOR_API void wits_inspector_close(wits_inspector *inspector);

/* What to open in a browser. It ends in this run's token, without which the page can only look. "" for NULL. */
WITS_INSPECTOR_API const char *wits_inspector_address(const wits_inspector *inspector);

/* Turns to another runtime, which starts the timeline afresh, or only to another grid. The old runtime has to be there
 * still. */
WITS_INSPECTOR_API void wits_inspector_watch(wits_inspector *inspector, wits_runtime *runtime, wits_grid *grid);

/* Takes a new `title`, `step_seconds` and `time_scale` from `config`, as for another level. WITS_INVALID for a config
 * that wits_inspector_open would refuse. */
WITS_INSPECTOR_API wits_status wits_inspector_configure(wits_inspector *inspector, const wits_inspector_config *config);

/* Hands over an event that the game has read, for the timeline and the error banner. The inspector reads none itself.
 */
WITS_INSPECTOR_API void wits_inspector_note(wits_inspector *inspector, const wits_event *event);

/* Answers the page. Call it every frame, paused or not, with the real seconds since the last call. It returns the
 * seconds that the game should now let pass: those times the page's speed and `time_scale`, so fewer in slow motion and
 * more when fast. While paused it returns 0, and the game skips its tick, or `step_seconds` for each press of Step.
 * A game with a fixed step adds the result to the time that it owes, and may then run several steps in one frame. */
WITS_INSPECTOR_API double wits_inspector_poll(wits_inspector *inspector, double seconds);

/* Has the runtime's recordings carry a picture of the grid as it is now. An open inspector does that by itself, so this
 * is for a game that records without one. It reads every cell: call it after a change, and not on every frame. */
WITS_INSPECTOR_API wits_status wits_inspector_attach_level(wits_runtime *runtime, const wits_grid *grid);

#ifdef __cplusplus
}
#endif

#endif
