/* Finding the scripts of an origin, on disk or in the game's pack. */
#ifndef WITS_SOURCES_WALK_H
#define WITS_SOURCES_WALK_H

#include "script/sources/sources.h"
#include "support/disk.h"

enum {
    MOST_SCRIPTS = 4096,
    MOST_SCRIPT_BYTES = 8 * 1024 * 1024,
    MOST_FOLDER_DEPTH = 32,
    MOST_FOLDER_ENTRIES = 100000
};

/* It lasts only as long as the call that it is passed to. */
typedef struct found_script {
    const char *path; /* as messages give it */
    const char *name; /* the end of `path`: below the root, or the file's own name if it is the root */
    bool on_disk;
    uint64_t stamp;    /* if on disk */
    const char *bytes; /* if not on disk, or after wits_walk_read */
    size_t length;
} found_script;

/* Set the first six fields and zero the rest. A walk that is run again reuses its buffers. */
typedef struct script_walk {
    heap *memory;
    const script_origin *origin;
    void (*found)(struct script_walk *walk, found_script *script);
    void (*found_sheet)(struct script_walk *walk, found_script *sheet); /* only in a pack; it has no `path` */
    void (*fault)(struct script_walk *walk, const char *path, const char *reason);
    void *context;

    bool out_of_memory; /* `found` may set it too, which ends the walk */
    bool past_limit;
    text path;
    byte_array content;
    size_t root_length; /* of `path`, with the slash after it */
    uint32_t scripts, entries, depth;
    uint64_t open_folders[MOST_FOLDER_DEPTH + 1]; /* the identity of each, from the root down */
} script_walk;

/* Calls `found` for each script, in no set order, and `fault` for whatever cannot be read. */
void wits_walk_run(script_walk *walk);
/* Gives a script its bytes. False after reporting a fault. */
bool wits_walk_read(script_walk *walk, found_script *script);
void wits_walk_dispose(script_walk *walk);

/* Adds the folder that the origin's sheets are in, ending in a slash unless it is "". False when out of memory. */
bool wits_walk_folder_of(const script_origin *origin, text *folder);

/* Whether the first `length` characters of `name` end in ".lua", in either case. */
bool wits_walk_has_extension(const char *name, size_t length);

#endif
