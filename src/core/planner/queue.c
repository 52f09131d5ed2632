/* The queue as a binary heap. */
#include "core/planner/queue.h"

static void lift(queue_entry *entries, size_t hole, queue_entry entry)
{
    for (; hole > 0 && queue_before(entry, entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

void wits_plan_queue_lift_last(plan_queue *queue)
{
    lift(queue->items, queue->count - 1, queue->items[queue->count - 1]);
}

queue_entry wits_plan_queue_pop_heap(plan_queue *queue)
{
    queue_entry *entries = queue->items;
    for (size_t i = 1; !queue->is_heap && i < queue->count; i++)
        lift(entries, i, entries[i]);
    queue->is_heap = true;

    /* The hole sinks all the way before the last entry rises into place, which saves a comparison at each level. */
    queue_entry first = entries[0];
    size_t count = --queue->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += queue_before(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    if (hole < count)
        lift(entries, hole, entries[count]);
    return first;
}
