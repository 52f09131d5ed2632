/* Corridors. The watershed assigns each end of a corridor to the room beside it. This pass makes it a room of its
 * own. */
#include "grid/division.h"

enum {
    BODY_PERCENT = 45,   /* a room's body is where it has at least this much of its greatest width */
    CORRIDOR_CELLS = 8,  /* the fewest in a corridor */
    CORRIDOR_LENGTH = 3, /* and its least length, in widths of a mouth */
    FRAGMENT_CELLS = 4   /* a piece with fewer joins a neighbour */
};

static void spread_body(watershed *shed, int32_t way)
{
    uint16_t *body = shed->body.items;
    int32_t behind[4];
    neighbours_behind(shed->cells, way, behind);
    for (cell_index at = way > 0 ? 0 : shed->cells->total - 1; at >= 0 && at < shed->cells->total; at += way)
        for (int i = 0; i < 4 && shed->clearance.items[at] > 0; i++)
            if (body[at + behind[i]] > body[at] + 1)
                body[at] = (uint16_t)(body[at + behind[i]] - 1);
}

/* A room's body is the squares, out to the walls, around each of its cells that is clear enough. */
static void find_bodies(watershed *shed)
{
    for (uint32_t i = 0; i < shed->order.count; i++) {
        cell_index at = shed->order.items[i];
        uint16_t clearance = shed->clearance.items[at];
        if (width_at(clearance) * 100 >= width_at(shed->peaks.items[shed->numbers[at]]) * BODY_PERCENT)
            shed->body.items[at] = clearance / STRAIGHT_STEP;
    }
    for (int pass = 0; pass < 4; pass++)
        spread_body(shed, pass % 2 ? -1 : 1);
}

/* Queues and marks a connected piece: of a room if `number` is not 0, and otherwise of what is outside the bodies. */
static void gather_piece(watershed *shed, cell_index first, uint32_t number)
{
    shed->queue.count = 0;
    shed->numbers[first] |= VISITED;
    enqueue(shed, first);
    for (uint32_t i = 0; i < shed->queue.count; i++)
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
            cell_index next = shed->queue.items[i] + shed->cells->steps[direction];
            uint32_t found = shed->numbers[next];
            if (number ? found == number : found && !(found & VISITED) && !shed->body.items[next]) {
                shed->numbers[next] |= VISITED;
                enqueue(shed, next);
            }
        }
}

static void number_piece(watershed *shed, uint32_t number)
{
    for (uint32_t i = 0; i < shed->queue.count; i++)
        shed->numbers[shed->queue.items[i]] = number | VISITED;
}

static void clear_marks(watershed *shed)
{
    for (uint32_t i = 0; i < shed->order.count; i++)
        shed->numbers[shed->order.items[i]] &= ~VISITED;
}

/* A corridor is long for the width of its mouths. A ragged fringe along a wall is nearly all mouth. */
static bool piece_is_corridor(const watershed *shed)
{
    uint64_t mouths = 0;
    for (uint32_t i = 0; i < shed->queue.count; i++)
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
            cell_index next = shed->queue.items[i] + shed->cells->steps[direction];
            mouths += shed->numbers[next] && shed->body.items[next];
        }
    /* As if it had two mouths of one width. */
    return shed->queue.count >= CORRIDOR_CELLS && (uint64_t)shed->queue.count * 4 >= mouths * mouths * CORRIDOR_LENGTH;
}

static void cut_corridors(watershed *shed)
{
    uint32_t unused = shed->hills.count;
    find_bodies(shed);
    for (uint32_t i = 0; i < shed->order.count; i++) {
        cell_index at = shed->order.items[i];
        if (shed->body.items[at] || shed->numbers[at] & VISITED)
            continue;
        gather_piece(shed, at, 0);
        if (piece_is_corridor(shed))
            number_piece(shed, unused++);
    }
    clear_marks(shed);
}

/* The number of any other room beside the piece, or 0. */
static uint32_t room_beside_piece(const watershed *shed, uint32_t own)
{
    for (uint32_t i = 0; i < shed->queue.count; i++)
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
            uint32_t number = shed->numbers[shed->queue.items[i] + shed->cells->steps[direction]] & ~VISITED;
            if (number && number != own)
                return number;
        }
    return 0;
}

/* Cutting out a corridor can leave small fragments of a room on its far side. They are merged into a neighbour. */
static void merge_fragments(watershed *shed)
{
    for (uint32_t i = 0; i < shed->order.count; i++) {
        uint32_t number = shed->numbers[shed->order.items[i]];
        if (number & VISITED)
            continue;
        gather_piece(shed, shed->order.items[i], number);
        uint32_t beside = shed->queue.count < FRAGMENT_CELLS ? room_beside_piece(shed, number) : 0;
        if (beside)
            number_piece(shed, beside);
    }
    clear_marks(shed);
}

uint32_t wits_grid_number_rooms(watershed *shed)
{
    cut_corridors(shed);
    merge_fragments(shed);
    uint32_t count = 0;
    for (cell_index at = 0; at < shed->cells->total; at++)
        if (shed->numbers[at] && !(shed->numbers[at] & VISITED)) {
            gather_piece(shed, at, shed->numbers[at]);
            number_piece(shed, ++count);
        }
    clear_marks(shed);
    return count;
}
