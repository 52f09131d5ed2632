/* Events: everything that Wits has to say to the game, read after the tick. */
#ifndef WITS_EVENTS_H
#define WITS_EVENTS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Beside each type are the fields that it fills, apart from time, agent and key. Ignore a type that you do not know.
 *
 * An agent has one move at a time: a WITS_EVENT_CANCEL for the earlier comes before the next. An animation or a use
 * cancels nothing, and may go on beside a move. */
typedef enum wits_event_type {
    WITS_EVENT_MOVE = 0,     /* command, position, values; object, when the destination is one */
    WITS_EVENT_ANIMATE,      /* command, name, values */
    WITS_EVENT_USE,          /* command, object, values; name, when the object carries an animation */
    WITS_EVENT_CANCEL,       /* command: stop carrying it out, and do not answer it */
    WITS_EVENT_GOAL,         /* name, subject */
    WITS_EVENT_GOAL_STOP,    /* name, subject, reason, message */
    WITS_EVENT_PLAN,         /* name (the goal), values: cost, and steps, a list of name, arg and cost */
    WITS_EVENT_ACTION_START, /* name, subject (the argument) */
    WITS_EVENT_ACTION_STOP,  /* name, subject (the argument), reason, message */
    WITS_EVENT_BARK,         /* name (the concept), text, subject, values: line, duration, priority and so on */
    WITS_EVENT_RELOAD,       /* ok, message, values: added, removed and changed, or else sources */
    WITS_EVENT_ERROR,        /* message, which starts "file:line:"; values: traceback, if a callback raised it */
    WITS_EVENT_CUSTOM,       /* name, values: from agent:emit */
    WITS_EVENT_AWARENESS,    /* name (the new level), subject (what caused it), reason (the old level) */
    WITS_EVENT_BARK_CUT,     /* as the bark's own event, and reason: stop playing it */
    WITS_EVENT_TACTIC,       /* name (a squad's new tactic), values: squad, and roles; the agent is its leader */
    WITS_EVENT_TACTIC_STOP,  /* the same, and reason, message */
    WITS_EVENT_ORDER,        /* name (the goal), subject, values: tactic, stage, role and order */
    WITS_EVENT_ORDER_STOP,   /* the same, and reason (done, refused, failed or cancelled), message */
    WITS_EVENT_PHASE,        /* name (the director's new phase), reason (the old one), message (why), values */
    WITS_EVENT_SPAWN,        /* command, name (the thing to spawn), position, values: population, size and so on */
    WITS_EVENT_DESPAWN       /* object, name: it was spawned, and is now unwanted and out of sight; remove it */
} wits_event_type;

/* Fields that a type does not fill are zero, or NULL. The struct may grow, so it is only ever handed out by pointer. */
typedef struct wits_event {
    wits_event_type type;
    bool ok;                  /* whether a reload succeeded */
    double time;              /* seconds, as wits_time gives them */
    wits_id agent;            /* WITS_NONE for events that concern no agent */
    uint64_t key;             /* the agent's key */
    wits_id command;          /* for wits_finish; in a cancel, the command that is over */
    wits_id object;           /* what to go to, use or remove */
    wits_vec3 position;       /* where to go or to spawn, in metres */
    wits_value subject;       /* whom or what it is about: an id, a point or any other value of the script's */
    const char *name;         /* of the animation, goal, action and so on */
    const char *reason;       /* one word, for code: "done", "failed", "interrupted" and so on */
    const char *message;      /* a sentence, for people */
    const char *text;         /* the words of a bark */
    const wits_table *values; /* the rest, by name; NULL reads as empty */
} wits_event;

/* The oldest unread event, or NULL. An event and all that it points to last until the next tick. Unread commands and
 * cancels are kept until they are read; any other event is dropped by the first tick after the one it came with. */
WITS_API const wits_event *wits_next_event(wits_runtime *runtime);

/* "move", "action_start" and so on; NULL for a number that is no type. */
WITS_API const char *wits_event_name(wits_event_type type);

/* The event as a table of the fields that its type fills, named as in traces and in wits.host. `event` is the library's
 * own pointer, not a copy. The caller releases the table. NULL with the cause in wits_last_error. */
WITS_API wits_table *wits_describe_event(wits_runtime *runtime, const wits_event *event);

#ifdef __cplusplus
}
#endif

#endif
