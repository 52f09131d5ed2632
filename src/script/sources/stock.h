/* The stock cast, which support/embed.c compiles into the library. */
#ifndef WITS_SOURCES_STOCK_H
#define WITS_SOURCES_STOCK_H

#include "script/sources/sources.h"

/* The last one has no path. */
extern const script_file wits_stock_files[];

/* The other name of a module that has both an old and a new one; otherwise `module` itself. */
const char *wits_stock_alias(const char *module);

#endif
