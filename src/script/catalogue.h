/* The catalogue: a digest of each definition, so that a reload can say which of them it changed. */
#ifndef WITS_SCRIPT_CATALOGUE_H
#define WITS_SCRIPT_CATALOGUE_H

#include "core/base/symbols.h"
#include "core/base/values.h"
#include "script/definitions/reader.h"

#include <lua.h>

typedef struct catalogue_entry {
    const char *kind, *name, *file; /* they last as long as the runtime */
    uint32_t line;
    uint32_t order;  /* in which it was added */
    uint64_t digest; /* of its table, the text of its functions, and the file locals that those use */
} catalogue_entry;

typedef struct catalogue {
    ARRAY(catalogue_entry) entries; /* by kind and name */
} catalogue;

typedef struct cataloguer {
    lua_State *lua;
    catalogue *made;
    reader *in;
} cataloguer;

/* These may raise a Lua error. */

/* Takes the declaration's table from the top of the stack and leaves it there. A named one is given its digest; each
 * entry of a nameless one is listed at once. */
void wits_catalogue_note(const cataloguer *lister, declaration *declared);
/* Lists the named declarations of a kind, once their digests include their ancestors'. */
void wits_catalogue_add(const cataloguer *lister, const declarations *kind);
void wits_catalogue_end(const cataloguer *lister);

/* After compiling: makes what the definitions read from sheets part of their digests. */
void wits_catalogue_add_sheets(catalogue *made, reader *in);

/* Adds the lists `added`, `removed` and `changed`, of kind, name, file and line. */
void wits_catalogue_compare(const catalogue *old, const catalogue *fresh, wits_table *out);

#endif
