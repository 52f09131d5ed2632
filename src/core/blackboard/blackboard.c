/* A blackboard: memories sorted by id. When it is full, the least important is evicted. */
#include "core/blackboard/blackboard.h"

#include <math.h>

/* Where a memory with this id is, or would go. */
static uint32_t place_of(const blackboard *board, wits_id id)
{
    const memory *first = board->memories.items;
    size_t span = board->memories.count;
    if (span == 0)
        return 0;
    for (; span > 1; span -= span / 2)
        first = first[span / 2].id <= id ? first + span / 2 : first;
    return (uint32_t)(first - board->memories.items) + (first->id < id);
}

memory *wits_blackboard_find(const blackboard *board, wits_id id)
{
    uint32_t *recent = (uint32_t *)&board->recent;
    if (*recent < board->memories.count && board->memories.items[*recent].id == id)
        return &board->memories.items[*recent];
    uint32_t index = place_of(board, id);
    if (index == board->memories.count || board->memories.items[index].id != id)
        return NULL;
    *recent = index;
    return &board->memories.items[index];
}

bool wits_blackboard_may_hold(const blackboard *board, symbol type)
{
    return (board->types & blackboard_type_bit(type)) != 0;
}

memory *wits_blackboard_least_important(const blackboard *board, micros now)
{
    WITS_ASSERT(board->memories.count > 0);
    memory *least = board->memories.items;
    double lowest = memory_importance(least, now);
    for (memory *other = least + 1, *end = least + board->memories.count; other < end; other++) {
        double importance = memory_importance(other, now);
        if (importance <= lowest && (importance < lowest || other->sensed_at < least->sensed_at)) {
            least = other;
            lowest = importance;
        }
    }
    return least;
}

/* A visible memory wins a tie. Otherwise the members of a crowd would evict each other on every glance. */
static bool make_room(blackboard *board, const memory *news, micros now)
{
    memory *least = wits_blackboard_least_important(board, now);
    double margin = memory_importance(news, now) - memory_importance(least, now);
    if (margin < 0 || (margin == 0 && least->visible))
        return false;
    wits_blackboard_remove(board, least);
    return true;
}

double wits_blackboard_threshold(const blackboard *board, uint32_t capacity, micros now)
{
    if (board->memories.count < capacity)
        return 0;
    return capacity > 0 ? memory_importance(wits_blackboard_least_important(board, now), now) : INFINITY;
}

static memory *open_gap(heap *pool, blackboard *board, wits_id id, uint32_t capacity)
{
    if (!array_reserve_within(pool, &board->memories, board->memories.count + 1, capacity))
        return NULL;
    uint32_t index = place_of(board, id);
    WITS_ASSERT(index == board->memories.count || board->memories.items[index].id > id);
    memory *gap = &board->memories.items[index];
    memmove(gap + 1, gap, (board->memories.count++ - index) * sizeof *gap);
    gap->props = NULL;
    return gap;
}

static memory *overwrite(blackboard *board, memory *old, const memory *news)
{
    if (old->props != news->props) {
        wits_table_share(news->props);
        wits_table_release(old->props);
    }
    *old = *news;
    board->types |= blackboard_type_bit(news->type);
    return old;
}

memory *wits_blackboard_replace(blackboard *board, memory *old, const memory *news)
{
    overwrite(board, old, news);
    wits_blackboard_unpark(board, old->id);
    return old;
}

bool wits_blackboard_insert(heap *pool, blackboard *board, const memory *known, uint32_t capacity)
{
    memory *gap = board->memories.count < capacity ? open_gap(pool, board, known->id, capacity) : NULL;
    return gap && overwrite(board, gap, known);
}

bool wits_blackboard_park(heap *pool, blackboard *board, const memory *known, micros now)
{
    for (uint32_t i = 0; i < board->parked.count; i++)
        if (board->parked.items[i].id == known->id)
            return true;
    /* Nobody is watching over a parked copy, so it fades from now on. */
    memory copy = *known;
    copy.sensed_at = now - memory_age(known, now);
    copy.visible = false;
    if (board->parked.count == MAX_PARKED_MEMORIES || !array_push(pool, &board->parked, copy))
        return false;
    wits_table_share(copy.props);
    return true;
}

void wits_blackboard_unpark(blackboard *board, wits_id id)
{
    for (uint32_t i = 0; i < board->parked.count; i++) {
        if (board->parked.items[i].id == id) {
            wits_table_release(board->parked.items[i].props);
            array_remove(&board->parked, i);
            return;
        }
    }
}

memory *wits_blackboard_put(heap *pool, blackboard *board, const memory *news, uint32_t capacity, micros now)
{
    memory *stored = wits_blackboard_find(board, news->id);
    if (stored)
        return wits_blackboard_replace(board, stored, news);
    /* `news` may be borrowing the props of the memory that is evicted. */
    wits_table *props = wits_table_share(news->props);
    if (board->memories.count < capacity || (capacity > 0 && make_room(board, news, now)))
        stored = open_gap(pool, board, news->id, capacity);
    if (stored)
        wits_blackboard_replace(board, stored, news);
    wits_table_release(props);
    return stored;
}

void wits_blackboard_remove(blackboard *board, memory *dropped)
{
    uint32_t index = (uint32_t)(dropped - board->memories.items);
    wits_table_release(dropped->props);
    array_remove(&board->memories, index);
}

void wits_blackboard_trim(blackboard *board, uint32_t capacity, micros now)
{
    while (board->memories.count > capacity)
        wits_blackboard_remove(board, wits_blackboard_least_important(board, now));
}

void wits_blackboard_sweep(blackboard *board, bool (*is_unwanted)(const memory *known, const void *user),
                           const void *user)
{
    uint32_t kept = 0;
    board->types = 0;
    for (uint32_t i = 0; i < board->memories.count; i++) {
        const memory *known = &board->memories.items[i];
        if (is_unwanted(known, user)) {
            wits_table_release(known->props);
            continue;
        }
        board->types |= blackboard_type_bit(known->type);
        if (kept != i)
            board->memories.items[kept] = *known;
        kept++;
    }
    board->memories.count = kept;
}

void wits_blackboard_dispose(heap *pool, blackboard *board)
{
    for (uint32_t i = 0; i < board->memories.count; i++)
        wits_table_release(board->memories.items[i].props);
    for (uint32_t i = 0; i < board->parked.count; i++)
        wits_table_release(board->parked.items[i].props);
    array_free(pool, &board->memories);
    array_free(pool, &board->parked);
    board->types = 0;
}
