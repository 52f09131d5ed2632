/* The queue of events for the game. */
#include "core/base/events.h"

#include "support/enum_counts.h"
#include "support/sort.h"

/* An event's strings follow it in the same block. */
typedef struct stored_event {
    wits_event event;
    size_t size;
    uint32_t owners;
    bool is_unread; /* scratch */
} stored_event;

static wits_event *share_event(wits_event *event)
{
    ((stored_event *)event)->owners++;
    return event;
}

static void free_event(heap *memory, wits_event *event)
{
    WITS_ASSERT(((stored_event *)event)->owners > 0);
    if (--((stored_event *)event)->owners > 0)
        return;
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
    *stored = (stored_event){copy, size, 1, false};
    return &stored->event;
}

bool wits_events_append(event_queue *queue, const wits_event *event)
{
    wits_event *stored =
        array_reserve(queue->memory, &queue->events, queue->events.count + 1) ? store(queue->memory, event) : NULL;
    if (stored)
        queue->events.items[queue->events.count++] = stored;
    return stored != NULL;
}

void wits_events_settle(event_queue *queue, wits_id command)
{
    uint64_t place = wits_map_get(&queue->awaited_index, command);
    if (!place)
        return;
    wits_event *settled = queue->awaited.items[place - 1];
    wits_event *last = queue->awaited.items[--queue->awaited.count];
    queue->awaited.items[place - 1] = last;
    wits_map_put(queue->memory, &queue->awaited_index, last->command, place);
    wits_map_remove(&queue->awaited_index, command);
    free_event(queue->memory, settled);
}

static bool await(event_queue *queue, wits_event *command)
{
    wits_events_settle(queue, command->command);
    if (!array_reserve(queue->memory, &queue->awaited, queue->awaited.count + 1) ||
        !wits_map_put(queue->memory, &queue->awaited_index, command->command, queue->awaited.count + 1))
        return false;
    queue->awaited.items[queue->awaited.count++] = share_event(command);
    return true;
}

bool wits_events_await(event_queue *queue, const wits_event *command)
{
    wits_event *stored = store(queue->memory, command);
    bool is_kept = stored && (!command->command || await(queue, stored));
    if (stored)
        free_event(queue->memory, stored);
    return is_kept;
}

bool wits_events_push(event_queue *queue, const wits_event *event)
{
    WITS_ASSERT((unsigned)event->type < EVENT_TYPE_COUNT);
    if (event->type == WITS_EVENT_CANCEL)
        wits_events_settle(queue, event->command);
    bool is_queued = wits_events_append(queue, event);
    if (is_queued && event->command && event->type != WITS_EVENT_CANCEL &&
        !await(queue, queue->events.items[queue->events.count - 1])) {
        free_event(queue->memory, queue->events.items[--queue->events.count]);
        is_queued = false;
    }
    queue->overflow += !is_queued;
    return is_queued;
}

static int compare_commands(const void *a, const void *b)
{
    const wits_event *first = *(wits_event *const *)a;
    const wits_event *second = *(wits_event *const *)b;
    if (first->time != second->time)
        return first->time < second->time ? -1 : 1;
    return (first->command > second->command) - (first->command < second->command);
}

bool wits_events_reissue(event_queue *queue)
{
    uint32_t before = queue->events.count;
    if (!array_reserve(queue->memory, &queue->events, (size_t)before + queue->awaited.count + 1))
        return false;
    for (uint32_t i = queue->read; i < before; i++) {
        uint64_t place = wits_map_get(&queue->awaited_index, queue->events.items[i]->command);
        if (place)
            ((stored_event *)queue->awaited.items[place - 1])->is_unread = true;
    }
    for (uint32_t i = 0; i < queue->awaited.count; i++) {
        stored_event *command = (stored_event *)queue->awaited.items[i];
        if (!command->is_unread)
            queue->events.items[queue->events.count++] = share_event(&command->event);
        command->is_unread = false;
    }
    wits_sort(queue->events.items + before, queue->events.count - before, sizeof(wits_event *), compare_commands);
    return true;
}

bool wits_events_inherit(event_queue *queue, const event_queue *old)
{
    if (!array_reserve(queue->memory, &queue->events, (size_t)queue->events.count + old->read + 1))
        return false;
    memmove(queue->events.items + old->read, queue->events.items, queue->events.count * sizeof(wits_event *));
    for (uint32_t i = 0; i < old->read; i++)
        queue->events.items[i] = share_event(old->events.items[i]);
    queue->events.count += old->read;
    queue->read += old->read;
    queue->offered += old->read;
    return true;
}

const wits_event *wits_events_next(event_queue *queue)
{
    return queue->read < queue->events.count ? queue->events.items[queue->read++] : NULL;
}

/* Each step reads what the step before it asked for, a few events earlier. */
static void prefetch_after(const event_queue *queue, uint32_t index)
{
    if (index + 6 >= queue->events.count)
        return;
    prefetch(queue->events.items[index + 6], sizeof(stored_event));
    prefetch_line(queue->events.items[index + 4]->values);
    table_prefetch_entries(queue->events.items[index + 2]->values);
}

void wits_events_begin_tick(event_queue *queue)
{
    WITS_ASSERT(queue->read <= queue->events.count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queue->events.count; i++) {
        wits_event *event = queue->events.items[i];
        prefetch_after(queue, i);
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
    for (uint32_t i = 0; i < queue->awaited.count; i++)
        free_event(queue->memory, queue->awaited.items[i]);
    array_free(queue->memory, &queue->events);
    array_free(queue->memory, &queue->awaited);
    wits_map_dispose(queue->memory, &queue->awaited_index);
}
