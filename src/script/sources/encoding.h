/* Turning a file's bytes, however an editor saved them, into plain UTF-8. */
#ifndef WITS_SOURCES_ENCODING_H
#define WITS_SOURCES_ENCODING_H

#include "script/sources/sources.h"
#include "support/arena.h"

typedef struct encoding_fault {
    const char *reason; /* NULL when there is none */
    uint32_t line;
} encoding_fault;

/* Sets the file's text and length; `file->sheet` says which kind it is. False when out of memory. */
bool wits_encoding_decode(arena *pool, const char *bytes, size_t length, script_file *file, encoding_fault *fault);

/* The line that `position` is on, counted as Lua does. */
uint32_t wits_encoding_line_at(const char *characters, const char *position);

#endif
