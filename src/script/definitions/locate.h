/* Finding the line that a part of a definition was written on. Lua knows only the line of the call, so this reads the
 * source from there. */
#ifndef WITS_DEFINITIONS_LOCATE_H
#define WITS_DEFINITIONS_LOCATE_H

#include "script/definitions/nodes.h"

/* The line of the node, or of the nearest table around it that is written out in `source`. */
uint32_t wits_locate_node(const char *source, const node *at);

/* The same for every item of a list, in one pass. An item that is not written out keeps the line that it has. */
void wits_locate_items(const char *source, const node *list, source_line *items);

#endif
