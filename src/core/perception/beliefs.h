/* An agent's memories and awareness in full, for scripts and tools. `agent` is a live agent throughout. */
#ifndef WITS_PERCEPTION_BELIEFS_H
#define WITS_PERCEPTION_BELIEFS_H

#include "core/perception/perception.h"
#include "core/perception/rules.h"

/* The agent's own memory of something, or else its squad's or its team's; NULL for none. The pointer is valid until a
 * memory is written. */
const memory *wits_perception_memory(const perception *senses, wits_id agent, wits_id about);

/* The agent's own memories, including any that have faded but are not yet swept away. */
const blackboard *wits_perception_board(const perception *senses, wits_id agent);

/* Narrows a loop over a board to the memories that may be of a built-in class. */
memory_mask wits_perception_of_class(const perception *senses, const blackboard *board, memory_class category);

/* For the next second, the agent checks on allies near the line to `aim` on every look instead of every glance, and
 * tracks the velocity of allies. It has no effect while the scene is being observed. */
void wits_perception_watch_line(const perception *senses, wits_id agent, wits_vec3 aim);

/* The agent's relation to the object that a memory is about, or else to the memory's source. */
wits_relation wits_perception_relation(const perception *senses, wits_id agent, const memory *known);

/* NULL if there is none of that name. */
const memory_type *wits_perception_type(const perception *senses, symbol name);
/* The type whose name is `guess->typed`; or NULL, with the nearest in `guess`. */
const memory_type *wits_perception_find_type(const perception *senses, spelling *guess);

typedef enum board_choice {
    BOARD_OWN,
    BOARD_SQUAD,
    BOARD_TEAM
} board_choice;

/* A zeroed query lists all of the agent's own memories that it has not dismissed. */
typedef struct memory_query {
    board_choice board;
    symbol type, kind;
    bool by_relation, by_visible, by_distance, by_age;
    wits_relation relation;
    bool visible;
    double within;
    micros max_age;
    double min_confidence;
    bool with_dismissed;
} memory_query;

/* Writes every memory that matches, in order of id, and returns their number. `found` has room for MAX_MEMORIES, and
 * its pointers are valid until a memory is written. */
uint32_t wits_perception_select(const perception *senses, wits_id agent, const memory_query *query,
                                const memory **found);
/* Writes the ids of up to `limit` memories, the most important first, and returns their number. */
uint32_t wits_perception_list(const perception *senses, wits_id agent, const memory_query *query, wits_id *found,
                              uint32_t limit);
uint32_t wits_perception_memory_count(const perception *senses, wits_id agent, board_choice choice);

/* How many of the agent's own memories, not dismissed, are of this type and kind; a kind of 0 is any. */
uint32_t wits_perception_count(const perception *senses, wits_id agent, symbol type, symbol kind);

/* If the agent's contacts have changed, picks its target now rather than in the next tick. It may call scripts. */
void wits_perception_review_target(perception *senses, wits_id agent);

void wits_perception_dismiss(perception *senses, wits_id agent, wits_id about);

/* Makes one of the agent's own memories last at least `time` from now. */
void wits_perception_prolong(perception *senses, wits_id agent, wits_id about, micros time);

/* False if a notice tells of a state that the agent has since left: an awareness level, an enemy that is hidden or in
 * view, or the end of a threat. */
bool wits_perception_notice_holds(const perception *senses, wits_id agent, symbol name, wits_id about,
                                  const wits_table *context);

/* Sends one of the agent's own memories to its allies. False if it has no such memory, or the queue is full. */
bool wits_perception_report(perception *senses, wits_id agent, wits_id about, audience to);

typedef struct awareness_reading {
    const awareness_def *def;
    uint32_t level;
    double alarm;
    bool has_evidence;
} awareness_reading;

awareness_reading wits_perception_awareness(const perception *senses, wits_id agent);
void wits_perception_raise_alarm(perception *senses, wits_id agent, double alarm, bool evidence);
void wits_perception_calm_down(perception *senses, wits_id agent, double alarm);

/* As wits_get_detection; either id may be WITS_NONE. */
wits_detection wits_perception_detection(const perception *senses, wits_id agent, wits_id subject);

#endif
