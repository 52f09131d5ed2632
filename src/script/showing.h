/* Describing a definition as it stands after all its `extends`, with the file and line of each key. */
#ifndef WITS_SCRIPT_SHOWING_H
#define WITS_SCRIPT_SHOWING_H

#include "core/base/values.h"
#include "script/definitions/reader.h"

/* Adds to the list `out` a table for each definition of that name, whatever its kind, and writes the same to `words`
 * in the manner of Lua. If there is none it returns WITS_UNKNOWN_NAME, and `words` says so, with the nearest spelling.
 */
wits_status wits_show_definitions(reader *in, const char *name, wits_table *out, text *words);

#endif
