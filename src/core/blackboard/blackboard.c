/* A blackboard: memories sorted by id. When it is full, the least important is evicted. */
#include "core/blackboard/blackboard.h"

#include <math.h>

/* How long a floor lasts. Over a longer time memories fade further, so it would turn fewer away. */
#define FLOOR_TIME (MICROS_PER_SECOND / 3)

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

static uint8_t hint_for(uint32_t index)
{
    return index < UINT8_MAX ? (uint8_t)(index + 1) : UINT8_MAX;
}

memory *wits_blackboard_search(const blackboard *board, wits_id id)
{
    uint32_t index = place_of(board, id);
    if (index == board->memories.count || board->memories.items[index].id != id)
        return NULL;
    ((blackboard *)board)->hints[id % BOARD_HINTS] = hint_for(index);
    return &board->memories.items[index];
}

/* Zero for an index that the masks do not reach. */
static memory_mask bit_for(size_t index)
{
    return index < BOARD_MASK_BITS ? (memory_mask)1 << index : 0;
}

static void lower_floor(blackboard *board, const memory *known)
{
    double importance = memory_importance(known, board->floor_until);
    board->floor = importance < board->floor ? importance : board->floor;
}

static inline void add_hint(blackboard *board, wits_id id, uint32_t index)
{
    board->shared_hints |= (uint64_t)(board->hints[id % BOARD_HINTS] != 0) << id % BOARD_HINTS;
    board->hints[id % BOARD_HINTS] = hint_for(index);
}

static inline void add_to_masks(blackboard *board, uint32_t index)
{
    const memory *known = &board->memories.items[index];
    memory_mask bit = bit_for(index);
    board->of_type[known->type % BOARD_TYPE_MASKS] |= bit;
    board->in_view = known->visible ? board->in_view | bit : board->in_view & ~bit;
}

static void index_all(blackboard *board)
{
    memset(board->hints, 0, sizeof board->hints);
    memset(board->of_type, 0, sizeof board->of_type);
    board->shared_hints = 0;
    for (uint32_t i = 0; i < board->memories.count; i++) {
        add_hint(board, board->memories.items[i].id, i);
        add_to_masks(board, i);
    }
}

void wits_blackboard_reindex(blackboard *board)
{
    index_all(board);
    board->floor_until = 0;
}

/* The memories from `index` on have moved up by one. */
static void index_gap(blackboard *board, uint32_t index)
{
    memory_mask moved = ~(bit_for(index) - 1);
    board->in_view += board->in_view & moved;
    for (size_t i = 0; i < BOARD_TYPE_MASKS; i++)
        board->of_type[i] += board->of_type[i] & moved;
    uint8_t first = hint_for(index);
    for (size_t i = 0; i < BOARD_HINTS; i++)
        board->hints[i] = (uint8_t)(board->hints[i] + ((board->hints[i] >= first) & (board->hints[i] != UINT8_MAX)));
}

/* The memory that comes down into the last bit may be of any kind. */
static memory_mask close_up(memory_mask mask, memory_mask moved)
{
    return (mask & ~moved) | ((mask >> 1 | bit_for(BOARD_MASK_BITS - 1)) & moved);
}

/* The memories after `index` have moved down by one. */
static void index_removal(blackboard *board, uint32_t index)
{
    memory_mask moved = ~(bit_for(index) - 1);
    board->in_view = close_up(board->in_view, moved);
    for (size_t i = 0; i < BOARD_TYPE_MASKS; i++)
        board->of_type[i] = close_up(board->of_type[i], moved);
    uint8_t removed = hint_for(index);
    for (size_t i = 0; i < BOARD_HINTS; i++)
        board->hints[i] = (uint8_t)(board->hints[i] - (board->hints[i] > removed));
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

/* Most news that reaches a full board is clearly the least important, and this tells so without a search. */
static bool is_below_floor(blackboard *board, double importance, micros now)
{
    if (now >= board->floor_until) {
        board->floor_until = now + FLOOR_TIME;
        board->floor = INFINITY;
        for (uint32_t i = 0; i < board->memories.count; i++)
            lower_floor(board, &board->memories.items[i]);
    }
    return importance < board->floor;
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
    index_gap(board, index);
    add_hint(board, id, index);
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
    add_to_masks(board, (uint32_t)(old - board->memories.items));
    lower_floor(board, old);
    return old;
}

memory *wits_blackboard_replace(blackboard *board, memory *old, const memory *news)
{
    overwrite(board, old, news);
    if (board->parked.count > 0)
        wits_blackboard_unpark(board, old->id);
    return old;
}

void wits_blackboard_hide(blackboard *board, memory *known)
{
    known->visible = false;
    board->in_view &= ~bit_for((size_t)(known - board->memories.items));
    lower_floor(board, known);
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

memory *wits_blackboard_add(heap *pool, blackboard *board, const memory *news, uint32_t capacity, micros now)
{
    memory *stored = NULL;
    if (board->memories.count >= capacity && is_below_floor(board, memory_importance(news, now), now))
        return NULL;
    /* `news` may be borrowing the props of the memory that is evicted. */
    wits_table *props = wits_table_share(news->props);
    if (board->memories.count < capacity || (capacity > 0 && make_room(board, news, now)))
        stored = open_gap(pool, board, news->id, capacity);
    if (stored)
        wits_blackboard_replace(board, stored, news);
    wits_table_release(props);
    return stored;
}

memory *wits_blackboard_put(heap *pool, blackboard *board, const memory *news, uint32_t capacity, micros now)
{
    memory *old = wits_blackboard_find(board, news->id);
    return old ? wits_blackboard_replace(board, old, news) : wits_blackboard_add(pool, board, news, capacity, now);
}

void wits_blackboard_remove(blackboard *board, memory *dropped)
{
    uint32_t index = (uint32_t)(dropped - board->memories.items);
    if (!(board->shared_hints >> dropped->id % BOARD_HINTS & 1))
        board->hints[dropped->id % BOARD_HINTS] = 0;
    wits_table_release(dropped->props);
    array_remove(&board->memories, index);
    index_removal(board, index);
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
    for (uint32_t i = 0; i < board->memories.count; i++) {
        const memory *known = &board->memories.items[i];
        if (is_unwanted(known, user)) {
            wits_table_release(known->props);
            continue;
        }
        if (kept != i)
            board->memories.items[kept] = *known;
        kept++;
    }
    if (kept == board->memories.count)
        return;
    board->memories.count = kept;
    index_all(board);
}

void wits_blackboard_dispose(heap *pool, blackboard *board)
{
    for (uint32_t i = 0; i < board->memories.count; i++)
        wits_table_release(board->memories.items[i].props);
    for (uint32_t i = 0; i < board->parked.count; i++)
        wits_table_release(board->parked.items[i].props);
    array_free(pool, &board->memories);
    array_free(pool, &board->parked);
    wits_blackboard_reindex(board);
}
