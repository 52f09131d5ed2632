/* The game's pack of assets, which is in memory. Wits reads its scripts from there, and opens no file. */
#ifndef RECAST_HOST_PACK_H
#define RECAST_HOST_PACK_H

#include <wits/runtime.h>

/* For wits_config.read_scripts. */
bool read_packed_scripts(void *user, const char *root, wits_add_script_fn add, void *scripts);

#endif
