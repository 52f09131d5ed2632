/* Saves and recordings that have been tampered with and then sealed again, so that the damage gets past the checksums
 * and reaches the parsers. The tests and the fuzzers share these. */
#ifndef WITS_TESTS_TAMPERING_H
#define WITS_TESTS_TAMPERING_H

#include "record/monkey.h"

enum {
    SAVE_HEADER_SIZE = 28
};

/* Copies one way or the other between a stream and the pages from `first` on that have the same segment. Gives the
 * stream's length. */
size_t copy_pages(uint8_t *first, const uint8_t *end, uint8_t *stream, bool to_pages);

/* Each puts the lengths and checksums right, as far as the bytes allow. */
void seal_save(uint8_t *bytes, size_t length);
void seal_recording(uint8_t *bytes, size_t length);

/* Draws and describes everything in its runtime. */
void question_monkey(monkey *ape);
/* Loads it, and if that succeeds has the monkey play on, ask why and save again. Gives the load's status. */
wits_status try_save(monkey *ape, const uint8_t *bytes, size_t length);
/* Opens it, and if that succeeds replays it, under `scripts` unless that is NULL. Gives whether it opened. */
bool try_recording(const uint8_t *bytes, size_t length, const char *scripts);

#endif
