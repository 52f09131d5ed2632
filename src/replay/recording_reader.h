/* A reel: a recording read into memory, as one ordered list of valid chunks. */
#ifndef WITS_REPLAY_RECORDING_READER_H
#define WITS_REPLAY_RECORDING_READER_H

#include "record/format.h"
#include "support/arena.h"

/* What CHUNK_SETUP says. */
typedef struct reel_setup {
    const char *release, *scripts;
    micros time;
    bool follows_on; /* it continues the previous segment, so a matching replay is already in the snapshot's state */
    wits_config config;
    unsigned world;
    archive functions; /* about to read the list of the registered functions, which is field 7 */
} reel_setup;

typedef struct reel_chunk {
    chunk_type type;
    byte_span contents;
    micros time; /* of the latest step or setup, this one included */
} reel_chunk;

typedef struct reel_segment {
    reel_setup setup;
    uint32_t first, snapshot, end; /* among the chunks */
} reel_segment;

typedef struct reel {
    heap *memory;
    uint8_t *stream;
    size_t stream_size;
    arena joined; /* the snapshots that came in parts */
    ARRAY(reel_chunk) chunks;
    ARRAY(reel_segment) segments; /* at least one */
    uint32_t version, step_count;
    uint32_t gaps;  /* stretches that are lost to damage */
    bool cut_short; /* the last segment has no end */
} reel;

/* `problem` gets the end of a sentence that starts with the recording's name. Dispose of the reel even after a
 * failure. */
wits_status wits_reel_read(reel *whole, heap *pool, byte_span file, text *problem);
void wits_reel_dispose(reel *whole);

#endif
