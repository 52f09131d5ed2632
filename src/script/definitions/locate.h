/* Finding the line that a part of a definition was written on. Lua knows only the line of the call, so this reads the
 * source from there. */
#ifndef WITS_DEFINITIONS_LOCATE_H
#define WITS_DEFINITIONS_LOCATE_H

#include "script/definitions/nodes.h"
#include "support/arena.h"

/* Where the lines of files start, so that each file is gone through once. A zeroed one is empty. */
typedef struct line_index {
    struct line_table *buckets[64]; /* by the address of a file's text */
} line_index;

/* The start of a line, from 1, or past the last the end of `source`. NULL when out of memory. */
const char *wits_locate_line(line_index *lines, arena *pool, const char *source, uint32_t line);

/* The line of the node, or of the nearest table around it that is written out. `start` is the start of its
 * declaration's line. */
uint32_t wits_locate_node(const char *start, const node *at);

#endif
