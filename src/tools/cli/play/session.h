/* One sitting of `wits play`: the game, its inspector, its past and its recording. */
#ifndef WITS_CLI_PLAY_SESSION_H
#define WITS_CLI_PLAY_SESSION_H

#include "cli/command.h"
#include "cli/play/overlay.h"
#include "rewind/rewind.h"

#include <wits/inspector.h>

#define SESSION_KEEP_SECONDS 120.0

/* Starts zeroed, but for `call`. */
typedef struct session {
    const invocation *call;
    game *play;
    wits_inspector *inspector;
    rewinder *past;
    wits_recorder *recorder; /* of --record */
    scenery set;
    double owed;           /* game seconds that the clock is ahead */
    double watched_at;     /* by the clock: when the files were last looked at */
    double snapshot_at;    /* by the clock: no snapshot is taken before */
    uint64_t prints_shown; /* for wits_prints */
    struct {
        char text[1024]; /* the latest thing that the page should be told, or empty */
        double time;
        int64_t number;
    } news;
    wits_error fault; /* why the latest call failed */
} session;

/* Fills in the title, the step and the time scale of the current game. */
void session_configure(const session *sitting, wits_inspector_config *config);
/* Reads the scenario, and replaces the current game with it. Whoever was being played still is. On failure the current
 * game continues. */
bool session_start(session *sitting);
/* Starts the game once more, recorded, if that was asked for. It is a step of its own, so that a game that does not
 * start leaves an earlier recording as it was. */
bool session_record(session *sitting);
bool session_pass_time(session *sitting, double seconds);
bool session_rewind(session *sitting, double time);
/* False if the recording could not be finished. */
bool session_end(session *sitting);

#endif
