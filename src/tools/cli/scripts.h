/* Finding the script files under a path, as the library does. */
#ifndef WITS_CLI_SCRIPTS_H
#define WITS_CLI_SCRIPTS_H

#include <stdbool.h>

/* `name` is the part of `path` below the root. */
typedef void (*script_visit_fn)(void *user, const char *path, const char *name);

/* Visits each script and sheet under a folder, in no order; a root that is no folder is itself visited, with the name
 * "". Unless `planned` is NULL, each folder is taken to hold a script of that name too. False when out of memory. */
bool scripts_visit(const char *root, const char *planned, script_visit_fn visit, void *user);

#endif
