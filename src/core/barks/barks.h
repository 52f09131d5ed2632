/* Barks: choosing who says what, and when. */
#ifndef WITS_BARKS_BARKS_H
#define WITS_BARKS_BARKS_H

#include "core/perception/perception.h"
#include "core/planner/planner.h"

typedef struct bark_system bark_system;
typedef struct bark_rules bark_rules; /* every bark table of one load of the scripts */
typedef struct voice_def voice_def;   /* the tables of one character */

/* What an agent is doing, by name; 0 for none. */
typedef struct bark_activity {
    symbol action, tactic;
    symbol order; /* the goal of an order that is open or done */
    bool order_is_done;
    bool is_obeying; /* the action is part of carrying out that order */
} bark_activity;

/* What asks for a line. The request dies with it. */
typedef enum bark_origin {
    BARK_FROM_NOTHING, /* the game, or a callback that is over at once */
    BARK_FROM_ACTION,
    BARK_FROM_TACTIC
} bark_origin;

/* What barks need to know about agents, which are kept by a later system. */
typedef struct bark_speakers {
    void *user;
    bool (*holds)(void *user, wits_id agent, const plan_condition *condition);
    uint64_t (*squad_of)(void *user, wits_id agent);         /* 0 for none; when NULL, the agent's group is used */
    bark_activity (*activity_of)(void *user, wits_id agent); /* may be NULL if requests come from nothing */
} bark_speakers;

/* NULL when out of memory. */
bark_system *wits_barks_create(scene_state *scene, perception *senses, bark_speakers speakers);
void wits_barks_destroy(bark_system *barks);

/* Call these just after an agent joins the scene and just before it leaves. Adding returns false when out of memory,
 * with nothing to undo. */
bool wits_barks_add(bark_system *barks, wits_id agent);
void wits_barks_remove(bark_system *barks, wits_id agent);

/* A reload sets the rules, and then every agent's voice, while the old ones can still be read. Neither can fail.
 * Cooldowns and used once-only lines are kept. */
void wits_barks_set_rules(bark_system *barks, const bark_rules *rules);
void wits_barks_set_voice(bark_system *barks, wits_id agent, const voice_def *def);

/* Asks for a line. `about` may be WITS_NONE; `context` is shared, and may be NULL. Nearly free for a topic that the
 * agent has no rule for. False when out of memory. */
bool wits_barks_request(bark_system *barks, wits_id agent, symbol topic, wits_id about, const wits_table *context,
                        bark_origin origin);
/* The same for a notice. The request dies with the belief or the order that raised it. */
void wits_barks_hear(bark_system *barks, const notice *heard);

/* The speak stage of a tick. */
void wits_barks_update(bark_system *barks);

/* Makes the agent's line end after `remaining`. Returns false if the agent is silent, or if `line` is given and is not
 * the id of its current line. */
bool wits_barks_set_remaining(bark_system *barks, wits_id agent, const char *line, micros remaining);

/* Whether the agent is saying, or waiting to say, a line that was asked for at this time, or a reply asked for since.
 */
bool wits_barks_has_line_from(const bark_system *barks, wits_id agent, micros asked);

/* Sets the language that `guess` has typed, or none for NULL. For an unknown one it offers the names, and is false. */
bool wits_barks_set_language(bark_system *barks, spelling *guess);
/* NULL for none. */
const char *wits_barks_language(const bark_system *barks);

/* Adds `languages` to the result of wits_describe_scripts. */
void wits_barks_describe_languages(const bark_system *barks, wits_table *out);
/* Adds a line for each language that is not complete. */
void wits_barks_warn(const bark_system *barks, text *warnings);

/* These add to the results of wits_describe, wits_statistics and wits_list_barks. */
void wits_barks_describe(const bark_system *barks, wits_id agent, wits_table *out);
void wits_barks_statistics(const bark_system *barks, wits_table *out);
void wits_barks_list_lines(const bark_system *barks, wits_table *out);

#endif
