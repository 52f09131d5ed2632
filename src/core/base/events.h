/* The queue of events for the game. Each has its own allocation, so that adding one moves no other. */
#ifndef WITS_BASE_EVENTS_H
#define WITS_BASE_EVENTS_H

#include "core/base/values.h"
#include "support/map.h"

#include <wits/events.h>

typedef struct event_queue {
    heap *memory;
    ARRAY(wits_event *) events;
    uint32_t read;               /* how many the game has taken */
    uint32_t offered;            /* how many there were when the last tick ended */
    uint64_t overflow;           /* events lost because memory ran out */
    ARRAY(wits_event *) awaited; /* commands that are neither answered nor cancelled, read or not */
    map awaited_index;           /* by command: its index in `awaited`, plus one */
} event_queue;

/* Copies the event's strings and subject, and shares its table. A command is awaited from then on, until its cancel is
 * pushed or it is settled. False when out of memory. */
bool wits_events_push(event_queue *queue, const wits_event *event);
void wits_events_settle(event_queue *queue, wits_id command);
/* Queues each awaited command again, unless it is still unread. False when out of memory, with none queued. */
bool wits_events_reissue(event_queue *queue);

/* For loading: the two halves of a push. */
bool wits_events_append(event_queue *queue, const wits_event *event);
bool wits_events_await(event_queue *queue, const wits_event *command);
/* Puts the events that the game has taken from `old`, and may still be reading, at the front. False when out of memory.
 */
bool wits_events_inherit(event_queue *queue, const event_queue *old);

const wits_event *wits_events_next(event_queue *queue);

/* Frees what was read, and what the game had a whole frame to read, apart from commands and cancels. */
void wits_events_begin_tick(event_queue *queue);
void wits_events_end_tick(event_queue *queue);
void wits_events_dispose(event_queue *queue);

#endif
