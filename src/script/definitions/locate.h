/* Finding the line that a part of a definition was written on. Lua knows only the line of the call, so this reads the
 * source from there. */
#ifndef WITS_DEFINITIONS_LOCATE_H
#define WITS_DEFINITIONS_LOCATE_H

#include "script/definitions/reader.h"

/* The line of the node, or of the nearest table around it that is written out in `source`. */
uint32_t wits_locate_node(const char *source, const node *at);

#endif
