/* The text of the scripts: one snapshot of every file, read from disk or handed over by the game. */
#ifndef WITS_SOURCES_SOURCES_H
#define WITS_SOURCES_SOURCES_H

#include "support/array.h"
#include "support/text.h"

#include <wits/runtime.h>

typedef struct script_file {
    const char *path;   /* as messages give it: config.scripts and the path below it */
    const char *module; /* as `require` names it: "squad.tactics" for squad/tactics.lua */
    const char *text;   /* terminated UTF-8 without BOM or "#!" line, with the same line numbers as the file */
    size_t length;
    bool stock; /* from inside the library */
    bool sheet; /* a spreadsheet, whose `module` is its path below the scripts' folder */
} script_file;

typedef struct script_sources script_sources;
typedef struct sheet_set sheet_set;

/* Where scripts come from. `read` is NULL for the file system. */
typedef struct script_origin {
    const char *root;
    wits_read_scripts_fn read;
    void *user;
} script_origin;

/* On failure `*sources` is NULL, and `errors` has gained one line, ending in a newline, for each fault. `previous` is
 * the snapshot that is running, or NULL: a file that had content there and is now empty was caught mid-save. The
 * bytecode of each file that has not changed is taken over from it. */
wits_status wits_sources_read(heap *memory, const script_origin *origin, const script_sources *previous,
                              script_sources **sources, text *errors);
void wits_sources_destroy(script_sources *sources);

/* For putting a snapshot together from text in memory. It needs at least one file of the project's. A stock file that
 * is added takes the place of the library's. Adding copies the file; both fail when out of memory. */
script_sources *wits_sources_create(heap *memory);
bool wits_sources_add(script_sources *sources, const script_file *file);

/* For a snapshot that grows as its modules are required, and has no stock cast. `fetch` is called for each missing
 * module, and may add it as a stock file. There may be at most `most` of those. False when out of memory. */
typedef void (*fetch_module_fn)(void *user, const char *module);
bool wits_sources_fetch_with(script_sources *sources, fetch_module_fn fetch, void *user, uint32_t most);

/* The project's files, sorted by path. */
uint32_t wits_sources_count(const script_sources *sources);
const script_file *wits_sources_file(const script_sources *sources, uint32_t index);

/* The file after `file`, or the first when that is NULL: the project's, then the stock ones, then NULL. */
const script_file *wits_sources_next(const script_sources *sources, const script_file *file);

/* Scripts may add to it as they load. */
sheet_set *wits_sources_sheets(const script_sources *sources);

/* What Lua has compiled a file to. Compiling is a third of a load, and most files are the same in the next. */
typedef struct bytecode {
    size_t size;
    char bytes[];
} bytecode;

/* NULL if none is kept. */
const bytecode *wits_sources_bytecode(const script_sources *sources, const script_file *file);
/* Keeps a copy, if there is memory for it. */
void wits_sources_keep_bytecode(const script_sources *sources, const script_file *file, const char *bytes, size_t size);

/* A project's file or a stock one, or NULL. The first also finds a sheet that has been read. */
const script_file *wits_sources_find_path(const script_sources *sources, const char *path);
const script_file *wits_sources_find_module(const script_sources *sources, const char *module);

#endif
