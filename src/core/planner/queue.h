/* A priority queue of numbered items: cheapest first, then by rank, then by number. */
#ifndef WITS_PLANNER_QUEUE_H
#define WITS_PLANNER_QUEUE_H

#include "support/array.h"

typedef struct queue_entry {
    uint64_t cost; /* the bits of a double that is not negative, which sort as it does */
    uint64_t tie;  /* the rank, above the item */
} queue_entry;

enum {
    QUEUE_FEW = 24
};

/* An unordered list while it is short, since a scan has no branch to mispredict, and a binary heap from then on. It
 * grows as an ARRAY does. */
typedef struct plan_queue {
    queue_entry *items;
    uint32_t count, capacity;
    bool is_heap;
} plan_queue;

static inline void queue_clear(plan_queue *queue)
{
    queue->count = 0;
    queue->is_heap = false;
}

static inline queue_entry queue_entry_of(double cost, uint32_t rank, uint32_t item)
{
    WITS_ASSERT(cost >= 0);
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

/* For the two below. */
void wits_plan_queue_lift_last(plan_queue *queue);
queue_entry wits_plan_queue_pop_heap(plan_queue *queue);

/* The room has been reserved. */
static inline void queue_push(plan_queue *queue, queue_entry entry)
{
    WITS_ASSERT(queue->count < queue->capacity);
    queue->items[queue->count++] = entry;
    if (queue->is_heap)
        wits_plan_queue_lift_last(queue);
}

/* It is not empty. */
static inline queue_entry queue_pop(plan_queue *queue)
{
    WITS_ASSERT(queue->count > 0);
    if (queue->is_heap || queue->count > QUEUE_FEW)
        return wits_plan_queue_pop_heap(queue);
    queue_entry *last = &queue->items[--queue->count];
    queue_entry *first = last;
    for (queue_entry *entry = queue->items; entry < last; entry++)
        first = queue_before(*entry, *first) ? entry : first;
    queue_entry popped = *first;
    *first = *last;
    return popped;
}

#endif
