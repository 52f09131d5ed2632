/* Replaying a recording without the game, under its own scripts or edited ones. docs/programmers/recording.md is the
 * manual. */
#ifndef WITS_REPLAY_H
#define WITS_REPLAY_H

#include "events.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Used by one thread at a time. */
typedef struct wits_replay wits_replay;

typedef struct wits_replay_config {
    size_t size;
    const char *path;          /* the recording's file; or NULL, and then */
    const void *bytes;         /* its contents, which are copied */
    size_t length;             /* of `bytes` */
    const char *scripts;       /* a .lua file or a folder to ask "what if" of; NULL replays the recorded ones */
    void *user;                /* passed to allocate */
    wits_allocate_fn allocate; /* NULL is realloc and free */
} wits_replay_config;

WITS_API void wits_init_replay_config(wits_replay_config *config, size_t size);
static inline wits_replay_config wits_default_replay_config(void)
{
    wits_replay_config config;
    wits_init_replay_config(&config, sizeof config);
    return config;
}

/* Opens it at its start. One that is cut short opens, and ends at its last whole tick. On failure returns NULL and
 * fills `error`, which may be NULL. */
WITS_API wits_replay *wits_replay_open(const wits_replay_config *config, wits_error *error);
/* Release its tables, and its runtime's, first. NULL is allowed. */
WITS_API void wits_replay_close(wits_replay *replay);

/* The runtime after the latest step, for explaining, describing or drawing. It belongs to the replay, and lasts as
 * long: do not change, tick or destroy it. Under edited scripts it is the one that runs those. */
WITS_API wits_runtime *wits_replay_runtime(wits_replay *replay);

/* Goes on to the end of the next wits_tick, wits_think or wits_reload. False at the end of the recording, and under
 * edited scripts once the recorded world no longer applies. */
WITS_API bool wits_replay_step(wits_replay *replay);

/* Goes to the last step that ends by `seconds` of game time, or to the start. If a load took the game back in time, the
 * last visit to that time counts. Edited scripts take over at the snapshot before, and the replay may then stop early.
 * The cause of a failure is in its runtime's wits_last_error. */
WITS_API wits_status wits_replay_seek(wits_replay *replay, double seconds);

/* The game time of the latest step. */
WITS_API double wits_replay_time(const wits_replay *replay);

/* The events that the game got in the latest step, one by one, and then NULL. They come from the recording, whatever
 * the rerun decides, and last until the next step or seek. */
WITS_API const wits_event *wits_replay_next_event(wits_replay *replay);

typedef enum wits_replay_verdict {
    WITS_REPLAY_FAITHFUL = 0, /* the runtime has done exactly what was recorded */
    WITS_REPLAY_ASTRAY,       /* it has diverged under the recorded scripts, and pauses until the next snapshot */
    WITS_REPLAY_DIFFERS,      /* the edited scripts have made another decision */
    WITS_REPLAY_UNANSWERED    /* they have asked the game something that the recording has no answer to */
} wits_replay_verdict;

/* How the rerun compares with the recording, as of the latest step. */
WITS_API wits_replay_verdict wits_replay_state(const wits_replay *replay);

/* What the recording holds, and the first difference so far. The caller releases it. NULL when out of memory. */
WITS_API wits_table *wits_replay_describe(wits_replay *replay);

/* As wits_trace, for any callback: the calls that the game really made, in the latest step that had any. It looks back
 * from the replay's latest step, or from the game time `to` if that is earlier, to the snapshot at or before `from`, or
 * to a load. The answer's `from` says how far that was, and `is_first` whether there is nothing earlier to search.
 * WITS_NONE stands for anyone, the director too. It plays a copy, so the replay stays as it is. NULL with the cause in
 * its runtime's wits_last_error. */
WITS_API wits_table *wits_replay_trace(wits_replay *replay, wits_id agent, const char *name, double from, double to);

/* What the game had attached under that name by the latest step, which lasts as long as the replay. False for none. */
WITS_API bool wits_replay_attachment(wits_replay *replay, const char *name, const void **bytes, size_t *length);

#ifdef __cplusplus
}
#endif

#endif
