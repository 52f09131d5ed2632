/* Dividing the open space into rooms.
 *
 * A cell's clearance is its distance from the walls, so each room is a hill and each chokepoint a pass. Hills grow from
 * the top down, and two that meet are one room unless the pass is well below both. That gives each end of a corridor to
 * the room beside it, so corridors are cut out afterwards. */
#include "grid/rooms.h"

#include "grid/sets.h"

enum {
    /* Clearance, for a straight and a diagonal step. */
    STRAIGHT_STEP = 5,
    DIAGONAL_STEP = 7,
    MAX_CLEARANCE = STRAIGHT_STEP * WITS_GRID_MAX_SIDE,

    PILLAR_SIDE = 4,      /* cells: a free-standing wall no larger divides nothing */
    PASS_PERCENT = 70,    /* a gap narrower than this much of the smaller room is a chokepoint */
    CORRIDOR_CELLS = 4,   /* the fewest in a corridor */
    CORRIDOR_LENGTH = 3,  /* and its least length, in widths of its widest mouth */
    SCRAP_CELLS = 4,      /* a piece with fewer joins a neighbour */
    CORRIDOR_PERCENT = 45 /* a room's body is where it is at least this much of its greatest width */
};

/* Marks a cell's number while it is in the queue, or once a pass has dealt with it. */
#define VISITED UINT32_C(0x80000000)

typedef struct watershed {
    const grid_cells *cells;
    heap *memory;
    uint32_t *numbers;
    ARRAY(uint16_t) clearance; /* by cell */
    ARRAY(uint16_t) body;      /* by cell: above 0 in the broad part of a room */
    ARRAY(cell_index) order;   /* the open cells, clearest first */
    ARRAY(cell_index) queue;
    ARRAY(uint32_t) hills; /* disjoint sets; they are numbered as they appear, so a root is the highest of its set */
    ARRAY(uint16_t) peaks; /* by hill */
} watershed;

static bool is_open(const grid_cells *cells, cell_index at)
{
    return !cells_is_wall(cells, at) && !cells_is_opening(cells, at);
}

static void enqueue(watershed *shed, cell_index at)
{
    shed->queue.items[shed->queue.count++] = at;
}

/* ---- Clearance ---- */

static bool is_queued(const watershed *shed, cell_index at)
{
    for (uint32_t i = 0; i < shed->queue.count; i++)
        if (shed->queue.items[i] == at)
            return true;
    return false;
}

/* Whether the wall at a cell is small and touches no other. If so, its cells are left in the queue. */
static bool gather_pillar(watershed *shed, cell_index first)
{
    const grid_cells *cells = shed->cells;
    cell_box box = {cells_cell(cells, first), cells_cell(cells, first)};
    shed->queue.count = 0;
    enqueue(shed, first);
    for (uint32_t i = 0; i < shed->queue.count; i++) {
        cell_index at = shed->queue.items[i];
        box = box_including(box, cells_cell(cells, at));
        if (!cells_index(cells, cells_cell(cells, at)) || cells_is_opening(cells, at) ||
            box.high.x - box.low.x >= PILLAR_SIDE || box.high.y - box.low.y >= PILLAR_SIDE)
            return false;
        for (int direction = 0; direction < DIRECTIONS; direction++)
            if (!is_open(cells, at + cells->steps[direction]) && !is_queued(shed, at + cells->steps[direction]))
                enqueue(shed, at + cells->steps[direction]);
    }
    return true;
}

/* The four neighbours that a pass over the cells has already been to, when it moves by `way`. */
static void neighbours_behind(const grid_cells *cells, int32_t way, int32_t offsets[4])
{
    offsets[0] = -way;
    offsets[1] = -way * cells->stride;
    offsets[2] = -way * cells->stride - 1;
    offsets[3] = -way * cells->stride + 1;
}

static void spread_clearance(watershed *shed, int32_t way)
{
    uint16_t *clearance = shed->clearance.items;
    int32_t behind[4];
    neighbours_behind(shed->cells, way, behind);
    for (cell_index at = way > 0 ? 0 : shed->cells->total - 1; at >= 0 && at < shed->cells->total; at += way)
        for (int i = 0; i < 4 && clearance[at] > 0; i++) {
            int through = clearance[at + behind[i]] + (i < 2 ? STRAIGHT_STEP : DIAGONAL_STEP);
            if (through < clearance[at])
                clearance[at] = (uint16_t)through;
        }
}

static void measure_clearance(watershed *shed)
{
    const grid_cells *cells = shed->cells;
    for (cell_index at = cells->stride; at < cells->total; at++) {
        if (is_open(cells, at))
            shed->clearance.items[at] = MAX_CLEARANCE;
        else if (is_open(cells, at - 1) && is_open(cells, at - cells->stride) && gather_pillar(shed, at))
            for (uint32_t i = 0; i < shed->queue.count; i++)
                shed->clearance.items[shed->queue.items[i]] = MAX_CLEARANCE;
    }
    spread_clearance(shed, 1);
    spread_clearance(shed, -1);
}

/* A counting sort. */
static bool sort_by_clearance(watershed *shed)
{
    const grid_cells *cells = shed->cells;
    size_t levels = (size_t)STRAIGHT_STEP * (size_t)cells->stride;
    uint32_t *places = wits_heap_zalloc(shed->memory, levels * sizeof *places);
    if (!places)
        return false;
    for (cell_index at = 0; at < cells->total; at++)
        places[shed->clearance.items[at]] += is_open(cells, at);
    for (size_t level = levels; level-- > 0;) {
        uint32_t count = places[level];
        places[level] = shed->order.count;
        shed->order.count += count;
    }
    for (cell_index at = 0; at < cells->total; at++)
        if (is_open(cells, at))
            shed->order.items[places[shed->clearance.items[at]]++] = at;
    wits_heap_free(shed->memory, places, levels * sizeof *places);
    return true;
}

/* ---- Hills ---- */

static bool has_hill(const watershed *shed, cell_index at)
{
    return shed->numbers[at] != 0 && shed->numbers[at] != VISITED;
}

/* The hill of the clearest neighbour that has one, or 0. */
static uint32_t hill_above(const watershed *shed, cell_index at)
{
    cell_index best = 0;
    for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
        cell_index next = at + shed->cells->steps[direction];
        if (has_hill(shed, next) && shed->clearance.items[next] > shed->clearance.items[best])
            best = next;
    }
    return shed->numbers[best];
}

/* Clearance is from a cell's middle to a wall's middle, so this is the width of the space in the same units. */
static int width_at(int clearance)
{
    return 2 * clearance - STRAIGHT_STEP;
}

static void meet(watershed *shed, uint32_t a, uint32_t b, int pass)
{
    a = set_root(shed->hills.items, a);
    b = set_root(shed->hills.items, b);
    int lower_peak = shed->peaks.items[a > b ? a : b];
    if (lower_peak - pass < STRAIGHT_STEP || width_at(pass) * 100 >= width_at(lower_peak) * PASS_PERCENT)
        set_join(shed->hills.items, a, b);
}

/* Gives a hill to each queued cell, and to the level ground beyond. Breadth first, so that hills share it fairly. */
static void grow_hills(watershed *shed)
{
    for (uint32_t i = 0; i < shed->queue.count; i++) {
        cell_index at = shed->queue.items[i];
        uint16_t level = shed->clearance.items[at];
        if (!has_hill(shed, at))
            shed->numbers[at] = hill_above(shed, at);
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS; direction++) {
            cell_index next = at + shed->cells->steps[direction];
            if (has_hill(shed, next) && shed->numbers[next] != shed->numbers[at])
                meet(shed, shed->numbers[at], shed->numbers[next], level);
            if (!shed->numbers[next] && shed->clearance.items[next] == level && is_open(shed->cells, next)) {
                shed->numbers[next] = VISITED;
                enqueue(shed, next);
            }
        }
    }
    shed->queue.count = 0;
}

static bool add_hill(watershed *shed, uint16_t peak)
{
    uint32_t hill = shed->hills.count;
    return array_push(shed->memory, &shed->hills, hill) && array_push(shed->memory, &shed->peaks, peak);
}

/* Cells of one clearance: those that no hill reaches are new peaks. */
static bool cover_level(watershed *shed, const cell_index *level, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (hill_above(shed, level[i])) {
            shed->numbers[level[i]] = VISITED;
            enqueue(shed, level[i]);
        }
    grow_hills(shed);
    for (uint32_t i = 0; i < count; i++) {
        if (shed->numbers[level[i]])
            continue;
        shed->numbers[level[i]] = shed->hills.count;
        if (!add_hill(shed, shed->clearance.items[level[i]]))
            return false;
        enqueue(shed, level[i]);
        grow_hills(shed);
    }
    return true;
}

static bool find_hills(watershed *shed)
{
    const cell_index *order = shed->order.items;
    const uint16_t *clearance = shed->clearance.items;
    shed->queue.count = 0;
    if (!add_hill(shed, 0))
        return false;
    for (uint32_t first = 0, end = 0; first < shed->order.count; first = end) {
        while (end < shed->order.count && clearance[order[end]] == clearance[order[first]])
            end++;
        if (!cover_level(shed, order + first, end - first))
            return false;
    }
    for (uint32_t i = 0; i < shed->order.count; i++)
        shed->numbers[order[i]] = set_root(shed->hills.items, shed->numbers[order[i]]);
    return true;
}

/* ---- Corridors ---- */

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
        if (width_at(clearance) * 100 >= width_at(shed->peaks.items[shed->numbers[at]]) * CORRIDOR_PERCENT)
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

/* ---- Numbering ---- */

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

/* Cutting out a corridor can leave crumbs of a room on the far side of it. */
static void sweep_up_scraps(watershed *shed)
{
    for (uint32_t i = 0; i < shed->order.count; i++) {
        uint32_t number = shed->numbers[shed->order.items[i]];
        if (number & VISITED)
            continue;
        gather_piece(shed, shed->order.items[i], number);
        uint32_t beside = shed->queue.count < SCRAP_CELLS ? room_beside_piece(shed, number) : 0;
        if (beside)
            number_piece(shed, beside);
    }
    clear_marks(shed);
}

/* Makes each connected piece a room, in reading order, and counts them. */
static uint32_t number_rooms(watershed *shed)
{
    uint32_t count = 0;
    for (cell_index at = 0; at < shed->cells->total; at++)
        if (shed->numbers[at] && !(shed->numbers[at] & VISITED)) {
            gather_piece(shed, at, shed->numbers[at]);
            number_piece(shed, ++count);
        }
    clear_marks(shed);
    return count;
}

bool wits_grid_rooms_divide(heap *memory, grid_rooms *rooms, const grid_cells *cells)
{
    size_t total = (size_t)cells->total;
    watershed shed = {.cells = cells, .memory = memory, .numbers = rooms->numbers};
    memset(rooms->numbers, 0, total * sizeof *rooms->numbers);
    bool fits = array_reserve(memory, &shed.clearance, total) && array_reserve(memory, &shed.body, total) &&
                array_reserve(memory, &shed.order, total) && array_reserve(memory, &shed.queue, total);
    if (fits)
        measure_clearance(&shed);
    fits = fits && sort_by_clearance(&shed) && find_hills(&shed);
    if (fits) {
        cut_corridors(&shed);
        sweep_up_scraps(&shed);
        rooms->count = number_rooms(&shed);
    }
    array_free(memory, &shed.clearance);
    array_free(memory, &shed.body);
    array_free(memory, &shed.order);
    array_free(memory, &shed.queue);
    array_free(memory, &shed.hills);
    array_free(memory, &shed.peaks);
    return fits;
}
