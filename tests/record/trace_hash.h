/* Hashes of what a runtime says, made through the public API alone. */
#ifndef WITS_TESTS_TRACE_HASH_H
#define WITS_TESTS_TRACE_HASH_H

#include <wits/wits.h>

#define TRACE_START UINT64_C(0xCBF29CE484222325)

/* Each adds to a hash, and gives the same on every platform. */
uint64_t trace_value(uint64_t hash, wits_value value);
uint64_t trace_event(uint64_t hash, wits_runtime *ai, const wits_event *event);

#endif
