/* What the scripts have printed lately, with repeats folded. Like the profile, it is no part of the game's state: no
 * decision reads it, and no save holds it. */
#ifndef WITS_BASE_PRINTS_H
#define WITS_BASE_PRINTS_H

#include "core/base/scene.h"

enum {
    PRINTS_KEPT = 1024,
    LONGEST_PRINT = 1000 /* bytes */
};

/* A site is one line of a script, for one agent. */
typedef struct printed {
    const char *words;       /* counted; NULL once the entry has been dropped, or listed again further on */
    const char *file, *name; /* counted; each may be NULL */
    uint32_t line;
    wits_id agent;
    uint64_t key, site; /* hashes: of the site and the words, and of the site */
    uint64_t count;
    micros first, last;
    micros site_before; /* the last time before `last` at which the site printed anything */
} printed;

/* Start one as (print_log){.memory = ...}. Entries are numbered from 1. */
typedef struct print_log {
    heap *memory;
    ARRAY(printed) ring;
    uint64_t latest;      /* the number of the newest */
    map by_key, by_site;  /* to the number of the entry that was last added to */
    bool hears_questions; /* set while a planning problem is solved, which is a run that the user asked for */
} print_log;

/* `file` may be NULL. A print that does not fit in memory is left out. */
void wits_prints_add(print_log *log, const scene_state *scene, wits_id agent, const char *file, uint32_t line,
                     const char *words);
/* Call after a reload or a load. Nothing is folded into an earlier entry, and entries later than `now` are dropped. */
void wits_prints_start_over(print_log *log, micros now);
void wits_prints_describe(const print_log *log, uint64_t after, wits_table *out);
void wits_prints_dispose(print_log *log);

#endif
