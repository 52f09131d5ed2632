/* A priority queue of numbered items: cheapest first, then by rank, then by number. */
#ifndef WITS_PLANNER_QUEUE_H
#define WITS_PLANNER_QUEUE_H

#include "core/base/array.h"

typedef struct queue_entry {
    uint64_t cost; /* the bits of a double that is not negative, which sort as it does */
    uint64_t tie;  /* the rank, above the item */
} queue_entry;

/* A binary heap. */
typedef ARRAY(queue_entry) plan_queue;

static inline queue_entry queue_entry_of(double cost, uint32_t rank, uint32_t item)
{
    queue_entry entry = {.tie = (uint64_t)rank << 32 | item};
    memcpy(&entry.cost, &cost, sizeof cost);
    return entry;
}

static inline double queue_cost(queue_entry entry)
{
    double cost;
    memcpy(&cost, &entry.cost, sizeof cost);
    return cost;
}

static inline uint32_t queue_item(queue_entry entry)
{
    return (uint32_t)entry.tie;
}

/* One comparison instead of two, since which way it goes cannot be predicted. */
static inline bool queue_before(queue_entry first, queue_entry second)
{
    return first.cost < second.cost + (first.tie < second.tie);
}

static inline void queue_lift(queue_entry *entries, size_t hole, queue_entry entry)
{
    for (; hole > 0 && queue_before(entry, entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = entry;
}

/* The room has been reserved. */
static inline void queue_push(plan_queue *queue, queue_entry entry)
{
    queue_lift(queue->items, queue->count++, entry);
}

static inline queue_entry queue_pop(plan_queue *queue)
{
    queue_entry *entries = queue->items;
    queue_entry first = entries[0];
    size_t count = --queue->count;
    size_t hole = 0;
    for (size_t child = 1; child < count; child = 2 * hole + 1) {
        child += queue_before(entries[child + 1], entries[child]);
        entries[hole] = entries[child];
        hole = child;
    }
    if (hole < count)
        queue_lift(entries, hole, entries[count]);
    return first;
}

#endif
