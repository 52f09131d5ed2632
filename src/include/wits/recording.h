/* Recording: one file that holds the scripts, snapshots, and all that the game told the runtime, so that `wits replay`
 * can rerun it without the game. It changes no decision and no event. docs/programmers/recording.md is the manual. */
#ifndef WITS_RECORDING_H
#define WITS_RECORDING_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A recording in progress. A runtime may have several, and stops those that are left when it is destroyed. */
typedef struct wits_recorder wits_recorder;

/* The size of the largest recording. */
#define WITS_MAX_RECORDING_BYTES ((uint64_t)1 << 30)

typedef struct wits_recorder_config {
    size_t size;
    const char *path;      /* the file, usually NAME.wits, which is replaced; NULL keeps it in memory */
    double keep_seconds;   /* a ring buffer: anything older may be dropped; default 0 keeps all that fits */
    double snapshot_every; /* seconds; the ring buffer and wits_replay_seek use these; default 10 */
    uint64_t most_bytes;   /* past this the oldest is dropped; from 64 KiB to the default, WITS_MAX_RECORDING_BYTES */
} wits_recorder_config;

WITS_API void wits_init_recorder_config(wits_recorder_config *config, size_t size);
static inline wits_recorder_config wits_default_recorder_config(void)
{
    wits_recorder_config config;
    wits_init_recorder_config(&config, sizeof config);
    return config;
}

/* These four are refused from inside a callback, and give the cause of a failure in wits_last_error. */

/* Starts recording from the present. The file is brought up to date at the end of every tick. NULL on failure. */
WITS_API wits_recorder *wits_record(wits_runtime *runtime, const wits_recorder_config *config);

/* The recording so far, as a file would hold it. The bytes last until the next call with this recorder. */
WITS_API wits_status wits_recorder_bytes(wits_recorder *recorder, const void **bytes, size_t *length);

/* The same for only the part that a seek to `seconds` needs: from the snapshot at or before that time to the next. It
 * is a recording of its own, which is quicker to copy and to open. A recorder with a `path` gives all of its file. */
WITS_API wits_status wits_recorder_excerpt(wits_recorder *recorder, double seconds, const void **bytes, size_t *length);

/* Ends the recording and frees the recorder. WITS_FILE_ERROR if it had already ended because the file could not be
 * written, which is logged when it happens. NULL is allowed. */
WITS_API wits_status wits_recorder_stop(wits_recorder *recorder);

/* A list of the snapshots that it still holds, in the order that they were taken. Each has its game `time`, and
 * `follows_on`, which is false at the start and after a load. The caller releases it. NULL when out of memory. */
WITS_API wits_table *wits_recorder_snapshots(wits_recorder *recorder);

/* Bytes of the game's own for recordings to carry, such as a build number or a picture of the level. They are copied,
 * and replace those of the same name; NULL bytes remove them. A save does not hold them. */
#define WITS_MAX_ATTACHMENT_BYTES ((size_t)64 << 20)
WITS_API wits_status wits_attach(wits_runtime *runtime, const char *name, const void *bytes, size_t length);

#ifdef __cplusplus
}
#endif

#endif
