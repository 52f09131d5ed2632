/* The queue of events for the game. */
#include "core/base/events.h"

/* An event's strings follow it in the same block. */
typedef struct stored_event {
    wits_event event;
    size_t size;
} stored_event;

static void free_event(heap *memory, wits_event *event)
{
    wits_value_release(memory, &event->subject);
    wits_table_release((wits_table *)event->values);
    wits_heap_free(memory, event, ((stored_event *)event)->size);
}

static wits_event *store(heap *memory, const wits_event *event)
{
    wits_event copy = *event;
    const char **strings[] = {&copy.name, &copy.reason, &copy.message, &copy.text};
    size_t sizes[COUNT_OF(strings)];
    size_t size = sizeof(stored_event);
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        size += sizes[i] = *strings[i] ? strlen(*strings[i]) + 1 : 0;
    stored_event *stored = wits_heap_alloc(memory, size);
    if (!stored || wits_value_copy(memory, event->subject, &copy.subject) != WITS_OK) {
        wits_heap_free(memory, stored, size);
        return NULL;
    }
    char *room = (char *)(stored + 1);
    for (size_t i = 0; i < COUNT_OF(strings); room += sizes[i++])
        if (sizes[i])
            *strings[i] = memcpy(room, *strings[i], sizes[i]);
    copy.values = wits_table_share(event->values);
    *stored = (stored_event){copy, size};
    return &stored->event;
}

bool wits_events_push(event_queue *queue, const wits_event *event)
{
    wits_event *stored = NULL;
    if (!array_reserve(queue->memory, &queue->events, queue->events.count + 1) ||
        !(stored = store(queue->memory, event))) {
        queue->overflow++;
        return false;
    }
    queue->events.items[queue->events.count++] = stored;
    return true;
}

const wits_event *wits_events_next(event_queue *queue)
{
    return queue->read < queue->events.count ? queue->events.items[queue->read++] : NULL;
}

void wits_events_begin_tick(event_queue *queue)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queue->events.count; i++) {
        wits_event *event = queue->events.items[i];
        if (i >= queue->read && (i >= queue->offered || event->command))
            queue->events.items[kept++] = event;
        else
            free_event(queue->memory, event);
    }
    queue->events.count = kept;
    queue->read = 0;
}

void wits_events_end_tick(event_queue *queue)
{
    queue->offered = queue->events.count;
}

void wits_events_dispose(event_queue *queue)
{
    for (uint32_t i = 0; i < queue->events.count; i++)
        free_event(queue->memory, queue->events.items[i]);
    array_free(queue->memory, &queue->events);
}
