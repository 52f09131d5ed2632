/* Hashes of the files that a fight depends on. Where they lie, their line endings and a byte order mark make no
 * difference, so that two machines' checkouts agree. A file that cannot be read counts as empty. */
#ifndef WITS_CLI_BALANCE_FINGERPRINT_H
#define WITS_CLI_BALANCE_FINGERPRINT_H

#include <stdint.h>

uint64_t fingerprint_file(const char *path);
/* The scenario's own file, and its level's. */
uint64_t fingerprint_scenario(const char *scenario, const char *level);
/* The name and text of each script that the library would load from a file or a folder. */
uint64_t fingerprint_scripts(const char *root);

#endif
