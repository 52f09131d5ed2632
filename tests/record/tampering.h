/* Saves and recordings that have been tampered with and then sealed again, so that the damage gets past the checksums
 * and reaches the parsers. The tests and the fuzzers share these. */
#ifndef WITS_TESTS_TAMPERING_H
#define WITS_TESTS_TAMPERING_H

#include "record/monkey.h"

/* Each puts the lengths and checksums right, as far as the bytes allow. */
void seal_save(uint8_t *bytes, size_t length);
void seal_recording(uint8_t *bytes, size_t length);

/* Loads it, and if that succeeds has the monkey play on, ask why and save again. Gives the load's status. */
wits_status try_save(monkey *ape, const uint8_t *bytes, size_t length);
/* Opens it, and if that succeeds replays it, under `scripts` unless that is NULL. Gives whether it opened. */
bool try_recording(const uint8_t *bytes, size_t length, const char *scripts);

#endif
