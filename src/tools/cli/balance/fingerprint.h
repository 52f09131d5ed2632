/* Hashes of the files that a fight depends on. Where they lie, their line endings and a byte order mark make no
 * difference, so that two machines' checkouts agree. */
#ifndef WITS_CLI_BALANCE_FINGERPRINT_H
#define WITS_CLI_BALANCE_FINGERPRINT_H

#include "cli/balance/file_copies.h"

#include <stdint.h>

/* Of the texts from `first` up to `end`, in their order. */
uint64_t fingerprint_files(const copies *files, size_t first, size_t end);
/* Of each one's name and text, in any order, since a folder is listed in none. */
uint64_t fingerprint_scripts(const copies *scripts);

#endif
