/* Pages: where a recorder's chunks go, in a file or in memory.
 *
 * A ring reuses the pages of its oldest segment, so nothing is ever moved, and a file is readable at every moment. */
#ifndef WITS_RECORD_PAGES_H
#define WITS_RECORD_PAGES_H

#include "core/base/spatial.h"
#include "record/format.h"
#include "support/disk.h"

typedef struct kept_segment {
    uint32_t page_count;
    micros began; /* on the recorder's own clock, which a load does not turn back */
    micros time;  /* the game's, at its snapshot */
    bool follows_on;
} kept_segment;

/* Start one as (page_store){.memory = ..., .path = ...}. */
typedef struct page_store {
    heap *memory;
    const char *path; /* counted; NULL for memory */
    bool is_open;
    disk_file file;
    disk_result result;     /* once it is not DISK_OK nothing more is written */
    ARRAY(uint8_t *) pages; /* in memory, by slot */
    archive unwritten;      /* for the file, at the offset below */
    uint64_t unwritten_at;
    uint32_t slot_count;
    slot_list live, spare; /* each oldest first */
    ARRAY(kept_segment) segments;
    uint32_t number; /* of the newest segment */
    uint64_t offset; /* in its stream */
} page_store;

void wits_pages_begin_segment(page_store *store, kept_segment begun);
void wits_pages_write_chunk(page_store *store, chunk_type type, byte_span contents);
/* Frees the pages of the oldest segment for reuse. It is not the only one. */
void wits_pages_drop_oldest(page_store *store);

/* Brings the file up to date. The first time, that replaces any old one whole. */
disk_result wits_pages_flush(page_store *store);
/* Replaces `out` with what a file holds, or would. From memory it takes only the segments from `first` up to `end`. */
disk_result wits_pages_read(page_store *store, uint32_t first, uint32_t end, byte_array *out);
/* Gives the first fault that there has been. */
disk_result wits_pages_dispose(page_store *store);

#endif
