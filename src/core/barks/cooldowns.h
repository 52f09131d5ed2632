/* The times that one rule was spoken, and whether they keep a speaker from it now. */
#ifndef WITS_BARKS_COOLDOWNS_H
#define WITS_BARKS_COOLDOWNS_H

#include "core/barks/rules.h"

enum {
    MAX_COOLING = 4096 /* occasions of one rule */
};

/* Someone saying a line, or about to. */
typedef struct bark_occasion {
    wits_id speaker;
    uint64_t squad; /* 0 for none */
    symbol team;
    wits_vec3 position;
    micros time;
} bark_occasion;

/* A zeroed one is empty. In a crowd the occasions are many, and are indexed anew for each round of the speak stage, in
 * which nobody moves. Rounds count from 1. */
typedef struct cooldowns {
    ARRAY(bark_occasion) occasions; /* oldest first */
    slot_list heads, links;         /* chains of entries, each plus one; an occasion has two entries */
    uint64_t indexed_in;            /* the round */
} cooldowns;

bool wits_cooldowns_hold(cooldowns *past, const objects *all, const bark_settings *settings, const bark_occasion *now,
                         uint64_t round);
/* `occasions` has room for it. False if the oldest had to end early. */
bool wits_cooldowns_add(cooldowns *past, const objects *all, const bark_settings *settings, const bark_occasion *now,
                        uint64_t round);
void wits_cooldowns_dispose(heap *memory, cooldowns *past);

#endif
