/* Watching: noticing that a script was saved. */
#ifndef WITS_SOURCES_WATCH_H
#define WITS_SOURCES_WATCH_H

#include "core/base/micros.h"
#include "script/sources/sources.h"

typedef struct script_watch script_watch;

/* Create it before the scripts are first read, so that no save is missed. `origin` outlives it. NULL when out of
 * memory. */
script_watch *wits_watch_create(heap *memory, const script_origin *origin);
void wits_watch_destroy(script_watch *watch);

/* Call on every tick. True, once, when the files have changed and then stayed as they are for a moment. */
bool wits_watch_poll(script_watch *watch, micros game_time);

/* A number for the contents of the files at the latest look, never 0; and whether a poll has yet to report them. */
uint64_t wits_watch_version(const script_watch *watch);
bool wits_watch_is_unsure(const script_watch *watch);

/* Takes the files as they are now for seen. Call before reading them for a reload that the watch did not ask for. */
void wits_watch_catch_up(script_watch *watch);

/* Watches the sheets that a load asked for, found or not, in place of any others. A change is counted from what that
 * load read. False when out of memory, with nothing changed. */
bool wits_watch_follow_sheets(script_watch *watch, const sheet_set *sheets);

#endif
