/* Changing one field of the records that saves and recordings are made of. */
#ifndef WITS_TESTS_FUZZ_FIELDS_H
#define WITS_TESTS_FUZZ_FIELDS_H

#include "fuzz/harness.h"

/* Changes, drops or adds a field among the records from `start` to `end`, and leaves them well formed. */
void bend_fields(random_stream *dice, draft *input, size_t start, size_t end);

/* The same in one chunk of a save, whose length it puts right. */
void bend_save(random_stream *dice, draft *input, size_t start, size_t end);

#endif
