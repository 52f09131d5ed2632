/* The queue of events for the game. Each has a block of its own, so that adding one moves no other. */
#ifndef WITS_BASE_EVENTS_H
#define WITS_BASE_EVENTS_H

#include "core/base/values.h"

#include <wits/events.h>

typedef struct event_queue {
    heap *memory;
    ARRAY(wits_event *) events;
    uint32_t read;     /* how many the game has taken */
    uint32_t offered;  /* how many there were when the last tick ended */
    uint64_t overflow; /* events lost for want of memory */
} event_queue;

/* Copies the event's strings and subject, and shares its table. False when out of memory. */
bool wits_events_push(event_queue *queue, const wits_event *event);
const wits_event *wits_events_next(event_queue *queue);

/* Frees what was read, and what the game had a whole frame to read, apart from commands and cancels. */
void wits_events_begin_tick(event_queue *queue);
void wits_events_end_tick(event_queue *queue);
void wits_events_dispose(event_queue *queue);

#endif
