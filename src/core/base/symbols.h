/* Symbols: interned names, as small numbers. They outlive reloads, which lets state be keyed by name.
 *
 * A symbol's number depends on the order in which names were first met, so no decision may depend on it. */
#ifndef WITS_BASE_SYMBOLS_H
#define WITS_BASE_SYMBOLS_H

#include "support/arena.h"
#include "support/array.h"
#include "support/map.h"

/* Zero is no name. */
typedef uint32_t symbol;

typedef struct symbols {
    arena characters;
    ARRAY(const char *) names; /* by symbol - 1 */
    ARRAY(uint64_t) hashes;    /* of the names, likewise */
    map by_hash;
} symbols;

/* Where something was written in the scripts. */
typedef struct source_line {
    symbol file;
    uint32_t line;
} source_line;

void wits_symbols_init(symbols *table, heap *memory);
void wits_symbols_dispose(symbols *table);

/* Zero for NULL, and when out of memory. */
symbol wits_symbols_intern(symbols *table, const char *name);
/* Zero for a name that was never interned. */
symbol wits_symbols_find(const symbols *table, const char *name);

/* No symbol is ever freed, so names that callbacks create are limited. Returns the limit that this name exceeds, or
 * NULL. */
const char *wits_symbols_objection(const symbols *table, const char *name);

/* Lasts as long as the table; NULL for no name. */
static inline const char *symbol_name(const symbols *table, symbol name)
{
    return name - 1 < table->names.count ? table->names.items[name - 1] : NULL;
}

/* Unlike the symbol itself, the same in every runtime. Zero for no name. */
static inline uint64_t symbol_hash(const symbols *table, symbol name)
{
    return name ? table->hashes.items[name - 1] : 0;
}

#endif
