/* What has been said: cooldowns, shuffle bags and used once-only lines. All of it is keyed by the stable keys of rules
 * and lines, and stores times rather than deadlines. So it survives a reload, and a changed cooldown applies at
 * once. */
#ifndef WITS_BARKS_HISTORY_H
#define WITS_BARKS_HISTORY_H

#include "core/barks/cooldowns.h"
#include "core/base/scene.h"

typedef struct rule_history {
    uint64_t key;
    uint64_t draws;
    uint64_t last_line; /* its key */
    cooldowns cooling;
} rule_history;

/* A zeroed history is empty. */
typedef struct bark_history {
    ARRAY(rule_history) rules;
    map rule_indexes; /* by rule, plus one */
    map drawn;        /* by rule and line: how often it has left the present bag, plus one */
    map said;         /* by once-only line: how often it has been said, plus one */
    uint64_t round;   /* of the speak stage; it is not saved */
} bark_history;

void wits_barks_history_dispose(heap *memory, bark_history *past);

/* The bags and cooldowns of lines and rules that the scripts lack stay parked where they are, in case those come back.
 * This drops them all once there are too many. Spent lines stay spent. */
void wits_barks_history_prune(scene_state *scene, bark_history *past, const bark_rules *rules);

bool wits_barks_is_cooling(bark_history *past, const objects *all, perception *senses, const bark_rule *rule,
                           const bark_occasion *now);
bool wits_barks_is_used_up(const bark_history *past, const bark_rule *rule);

/* Picks the next line of a rule that is not used up. It consumes nothing, but reserves memory for wits_barks_record.
 * NULL when out of memory. */
const bark_line *wits_barks_draw(heap *memory, bark_history *past, const bark_rule *rule, uint64_t seed);

/* Notes that the line just drawn was spoken. */
void wits_barks_record(scene_state *scene, bark_history *past, const bark_rule *rule, const bark_line *line,
                       const bark_occasion *now);

#endif
