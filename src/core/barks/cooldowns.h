/* When one rule was spoken, and whether its cooldown still applies to a speaker. */
#ifndef WITS_BARKS_COOLDOWNS_H
#define WITS_BARKS_COOLDOWNS_H

#include "core/barks/rules.h"

enum {
    MAX_COOLING = 4096 /* occasions of one rule */
};

/* One use of a rule, past or proposed. */
typedef struct bark_occasion {
    wits_id speaker;
    uint64_t squad; /* 0 for none */
    symbol team;
    wits_vec3 position;
    micros time;
} bark_occasion;

/* A zeroed struct is empty. In a crowd there are many occasions, so the index is rebuilt for each round of the speak
 * stage, during which nobody moves. Rounds count from 1. */
typedef struct cooldowns {
    ARRAY(bark_occasion) occasions; /* oldest first */
    slot_list heads, links;         /* hash chains of entry numbers, plus one; an occasion has two entries */
    uint64_t indexed_in;            /* the round that the index was built for */
} cooldowns;

bool wits_cooldowns_hold(cooldowns *past, const objects *all, perception *senses, const bark_settings *settings,
                         const bark_occasion *now, uint64_t round);
/* `occasions` has room for it. False if the oldest had to end early. */
bool wits_cooldowns_add(cooldowns *past, const objects *all, const bark_settings *settings, const bark_occasion *now,
                        uint64_t round);
void wits_cooldowns_dispose(heap *memory, cooldowns *past);

#endif
