/* The state of the bark system, and what its files have in common. Between ticks only `rules` and each `voice` point
 * into the definitions. */
#ifndef WITS_BARKS_STATE_H
#define WITS_BARKS_STATE_H

#include "core/barks/history.h"
#include "core/base/vector.h"

enum {
    MAX_BARK_REQUESTS = 16 /* of one agent */
};

/* The outcome of a request. When several rules fail, the reason that comes last in this list is reported. */
typedef enum bark_outcome {
    BARK_NO_MATCH,
    BARK_UNLUCKY,
    BARK_USED_UP,
    BARK_COOLING,
    BARK_ALREADY_SAID,
    BARK_NO_LONGER_TRUE,
    BARK_EXPIRED,
    BARK_CROWDED_OUT,
    BARK_CANNOT_SPEAK,
    BARK_NO_MEMORY,
    BARK_SPOKEN,
    BARK_OUTCOMES
} bark_outcome;

typedef struct bark_request {
    uint64_t serial; /* counts all requests, from 1 */
    wits_id about;
    wits_table *context; /* owned; may be NULL */
    micros asked;
    symbol topic;
    /* What the request dies with; 0 for none. `type` is that of the agent's memory of `about`. */
    symbol type, action, order, tactic;
    bool known, visible; /* the agent's belief about `about` at the time of the request */
    bool is_notice;
    bool is_new; /* from an action or a tactic, and no speak stage has seen it yet */
    /* `depth` is above zero for a reply: how many lines of the conversation came before. A reply waits in the queue of
     * whoever spoke last, and goes to an ally within `earshot` metres of that speaker. */
    double earshot;
    uint32_t depth;
    /* Once it has had to wait: */
    int32_t priority;
    wits_id blocker; /* who was talking */
    micros patience; /* how long after `asked` it expires */
} bark_request;

/* A line that is being said. */
typedef struct utterance {
    bark_request cause;
    const char *text;   /* reference-counted */
    wits_table *values; /* of its event; owned */
    symbol reply;
    micros started, ends;
    bark_settings settings;
} utterance;

typedef struct speaker {
    wits_id id; /* WITS_NONE for a slot that holds no agent */
    const voice_def *voice;
    ARRAY(bark_request) requests; /* oldest first */
    utterance *saying;            /* owned; NULL while the agent is silent */
    /* Derived. Unless it is WITS_NONE, every request waits for this talker, and none expires until after that time. */
    wits_id held_by;
    micros held_until;
    bool queued;
    struct {
        symbol topic;
        bark_outcome outcome;
        micros time;
    } latest; /* the last request that was settled */
} speaker;

/* The answer to a request. */
typedef struct bark_choice {
    const bark_rule *rule; /* NULL when there is none */
    wits_id speaker;
    bark_outcome why_not;
} bark_choice;

/* A request that competes to be spoken in this tick. */
typedef struct bark_bid {
    wits_id asker;
    uint64_t serial;
    micros asked;
    uint32_t specificity;
    bool is_reply;
    bark_choice choice;
} bark_bid;

/* Where a line is being said, packed so that a crowd's requests scan them quickly. */
typedef struct active_line {
    wits_vec3 position; /* as of this tick */
    double earshot;
    wits_id speaker;
} active_line;

/* Whether that line, and one said at `position` that carries `earshot` metres, would be heard together. */
static inline bool talk_overlaps(perception *senses, const active_line *spot, wits_vec3 position, double earshot)
{
    double reach = earshot > spot->earshot ? earshot : spot->earshot;
    return vec_distance_squared(position, spot->position) <= reach * reach &&
           wits_perception_in_earshot(senses, position, spot->position, reach);
}

struct bark_system {
    scene_state *scene;
    perception *senses;
    bark_speakers agents;
    const bark_rules *rules;
    symbol language;         /* 0 for none. One that a reload has removed counts as none until it is defined again */
    ARRAY(speaker) speakers; /* by slot */
    ARRAY(wits_id) queue;    /* those with requests; has room for every slot */
    ARRAY(active_line) talking;
    double widest_earshot; /* of those lines; worked out in each tick */
    bark_history past;
    uint64_t request_count;
    uint64_t outcomes[BARK_OUTCOMES], cut_count, rules_tried;
    symbol saw_enemy, lost_enemy, ordered;
    ARRAY(bark_bid) bids; /* this and the next are scratch */
    slot_list neighbours;
};

/* NULL for anything but an agent. */
static inline speaker *barks_speaker(const bark_system *barks, wits_id agent)
{
    uint32_t slot = id_slot(agent);
    bool found = agent && slot < barks->speakers.count && barks->speakers.items[slot].id == agent;
    return found ? &barks->speakers.items[slot] : NULL;
}

static inline const object *barks_body(const bark_system *barks, wits_id agent)
{
    return &barks->scene->objects.slots.items[id_slot(agent)];
}

/* Returns "suspended" or "died", or NULL for an agent that can speak. */
static inline const char *barks_silenced_by(const bark_system *barks, wits_id agent)
{
    if (barks_body(barks, agent)->suspended)
        return "suspended";
    return wits_perception_is_body(barks->senses, agent) ? "died" : NULL;
}

static inline bool speaker_is_talking(const speaker *who)
{
    return who && who->saying;
}

/* requests.c */

/* Queues a copy of `request`, with a serial and the time, sharing its context. False when out of memory. */
bool wits_barks_enqueue(bark_system *barks, speaker *asker, bark_request request);
/* Removes a request from the queue, and records its outcome. */
void wits_barks_settle(bark_system *barks, speaker *asker, uint32_t index, bark_outcome outcome);

/* Whether the belief, the order or the tactic that caused a request has ended. */
bool wits_barks_is_outdated(const bark_system *barks, const speaker *asker, const bark_request *request);
/* Whether it has waited beyond the action that asked for it. */
bool wits_barks_outlives_action(const bark_system *barks, const speaker *asker, const bark_request *request);
/* For the speak stage of the tick that asked. An action or a tactic that is over by then asked for the line as it
 * ended, to report its result, so the request is cut loose from it. */
void wits_barks_release_last_words(const bark_system *barks, speaker *asker, bark_request *request);
/* Whether a request is about an enemy that this agent knows to be dead, or to be an enemy no longer. */
bool wits_barks_knows_better(const bark_system *barks, wits_id agent, const bark_request *request);

/* matching.c */

bool wits_barks_has_topic(const speaker *who, symbol topic);
bark_occasion wits_barks_occasion(const bark_system *barks, wits_id agent);
/* The best rule that can be spoken now, and who speaks it: the asker, or for a reply one of its allies. Scripts may
 * run, and the game may then add requests, so `request` must be the caller's own copy. */
bark_choice wits_barks_choose(bark_system *barks, wits_id asker, const bark_request *request);
/* Calls a rule's `check` or `spoken`, and returns whether the result was true. */
bool wits_barks_call(bark_system *barks, const callback *function, script_access access, wits_id agent,
                     const bark_request *request);

/* wording.c */

/* The line in the game's language, or NULL. */
const char *wits_barks_translation(const bark_system *barks, const bark_line *line);
/* A counted copy of the words, with the rule's placeholders filled in. NULL when out of memory. */
const char *wits_barks_fill(scene_state *scene, const bark_rule *rule, const char *words, const wits_table *context);

/* lines.c */

/* Speaks the choice, interrupting the lines that overlap it. Returns false when out of memory, with nothing
 * consumed. */
bool wits_barks_start_line(bark_system *barks, wits_id asker, const bark_request *request, bark_choice choice);
/* Ends the lines whose time is up, and asks for their replies. */
void wits_barks_end_lines(bark_system *barks);
void wits_barks_cut_line(bark_system *barks, speaker *talker, const char *reason);
/* NULL is allowed. */
void wits_barks_free_line(heap *memory, utterance *line);

#endif
