/* Portals: each is an unbroken run of the edges between two rooms, all bare, all door or all window. */
#include "grid/rooms.h"

#include "core/base/vector.h"
#include "grid/sets.h"

typedef struct portal_shape {
    cell_box cells;    /* of its door or window; of a bare portal, the corners that its edges run between */
    wits_vec3 on_edge; /* the point of its edges that is nearest to the middle of that box */
} portal_shape;

typedef struct portal_finder {
    heap *memory;
    grid_rooms *rooms;
    const grid_cells *cells;
    ARRAY(cell_index) queue;
    ARRAY(uint32_t) runs;       /* disjoint sets of edges */
    ARRAY(portal_shape) shapes; /* by portal */
} portal_finder;

/* The lower of two different rooms that face each other through an opening, or 0. */
static uint32_t room_through(const portal_finder *finder, cell_index at)
{
    for (int direction = 0; direction < 2; direction++) {
        int32_t step = finder->cells->steps[direction];
        uint32_t ahead = cells_is_opening(finder->cells, at + step) ? 0 : finder->rooms->numbers[at + step];
        uint32_t behind = cells_is_opening(finder->cells, at - step) ? 0 : finder->rooms->numbers[at - step];
        if (ahead && behind && ahead != behind)
            return ahead < behind ? ahead : behind;
    }
    return 0;
}

/* An opening that does not lie between two rooms (one of two doors in a row, a window in the map's edge) makes a room
 * with those like it that it touches, so that it still has a portal. */
static bool make_own_room(portal_finder *finder, cell_index first)
{
    const grid_cells *cells = finder->cells;
    uint32_t *numbers = finder->rooms->numbers;
    numbers[first] = ++finder->rooms->count;
    finder->queue.count = 0;
    bool fits = array_push(finder->memory, &finder->queue, first);
    for (uint32_t i = 0; i < finder->queue.count; i++)
        for (int direction = 0; direction < STRAIGHT_DIRECTIONS && fits; direction++) {
            cell_index next = finder->queue.items[i] + cells->steps[direction];
            if (numbers[next] || cells_fixture(cells, next) != cells_fixture(cells, first) ||
                room_through(finder, next))
                continue;
            numbers[next] = numbers[first];
            fits = array_push(finder->memory, &finder->queue, next);
        }
    return fits;
}

static bool number_openings(portal_finder *finder)
{
    uint32_t *numbers = finder->rooms->numbers;
    for (cell_index at = 0; at < finder->cells->total; at++) {
        if (!cells_is_opening(finder->cells, at) || numbers[at])
            continue;
        numbers[at] = room_through(finder, at);
        if (!numbers[at] && !make_own_room(finder, at))
            return false;
    }
    return true;
}

static bool list_edges(portal_finder *finder)
{
    grid_rooms *rooms = finder->rooms;
    rooms->edges.count = 0;
    for (cell_index at = 0; at < finder->cells->total; at++)
        for (int direction = 0; direction < 2 && rooms->numbers[at]; direction++) {
            room_edge edge = {at, at + finder->cells->steps[direction], 0};
            uint32_t index = rooms->edges.count;
            if (rooms->numbers[edge.second] && rooms->numbers[edge.second] != rooms->numbers[at] &&
                !(array_push(finder->memory, &rooms->edges, edge) && array_push(finder->memory, &finder->runs, index)))
                return false;
        }
    return true;
}

/* The cell that gives an edge its kind: a door before a window before floor. */
static cell_index deciding_cell(const grid_cells *cells, const room_edge *edge)
{
    return cells_fixture(cells, edge->second) > cells_fixture(cells, edge->first) ? edge->second : edge->first;
}

static wits_portal_info portal_of(const grid_rooms *rooms, const room_edge *edge)
{
    uint32_t a = rooms->numbers[edge->first];
    uint32_t b = rooms->numbers[edge->second];
    return (wits_portal_info){.room_a = a < b ? a : b, .room_b = a < b ? b : a};
}

/* Joins an edge to the one between two cells, if there is one and it is of the same rooms and kind. */
static void join_to(portal_finder *finder, uint32_t index, cell_index first, cell_index second)
{
    const grid_cells *cells = finder->cells;
    const room_edge *edges = finder->rooms->edges.items;
    uint32_t low = 0;
    for (uint32_t high = finder->rooms->edges.count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (edges[middle].first < first || (edges[middle].first == first && edges[middle].second < second))
            low = middle + 1;
        else
            high = middle;
    }
    wits_portal_info ours = portal_of(finder->rooms, &edges[index]);
    wits_portal_info theirs = portal_of(finder->rooms, &edges[low]);
    if (edges[low].first == first && edges[low].second == second && ours.room_a == theirs.room_a &&
        ours.room_b == theirs.room_b &&
        cells_fixture(cells, deciding_cell(cells, &edges[index])) ==
            cells_fixture(cells, deciding_cell(cells, &edges[low])))
        set_join(finder->runs.items, index, low);
}

static void join_runs(portal_finder *finder)
{
    for (uint32_t i = 0; i < finder->rooms->edges.count; i++) {
        room_edge edge = finder->rooms->edges.items[i];
        int32_t through = edge.second - edge.first;
        int32_t along = through == 1 ? finder->cells->stride : 1;
        join_to(finder, i, edge.first + along, edge.second + along);
        join_to(finder, i, edge.first, edge.first + along);
        join_to(finder, i, edge.second, edge.second + along);
        join_to(finder, i, edge.second - along, edge.second);
        if (cells_is_opening(finder->cells, edge.second))
            join_to(finder, i, edge.second, edge.second + through);
    }
}

/* The two corners of cells that an edge runs between; or, for a door or window, its cell. */
static cell_box extent_of(const grid_cells *cells, const room_edge *edge)
{
    cell_index deciding = deciding_cell(cells, edge);
    if (cells_is_opening(cells, deciding))
        return (cell_box){cells_cell(cells, deciding), cells_cell(cells, deciding)};
    return (cell_box){cells_cell(cells, edge->second), cells_cell(cells, edge->first + cells->stride + 1)};
}

static bool make_portals(portal_finder *finder)
{
    grid_rooms *rooms = finder->rooms;
    rooms->portals.count = 0;
    for (uint32_t i = 0; i < rooms->edges.count; i++) {
        room_edge *edge = &rooms->edges.items[i];
        cell_box extent = extent_of(finder->cells, edge);
        uint32_t root = set_root(finder->runs.items, i);
        edge->portal = root == i ? rooms->portals.count : rooms->edges.items[root].portal;
        portal_shape first = {extent, {INFINITY, INFINITY, 0}};
        if (root == i && !(array_push(finder->memory, &rooms->portals, portal_of(rooms, edge)) &&
                           array_push(finder->memory, &finder->shapes, first)))
            return false;
        cell_box *box = &finder->shapes.items[edge->portal].cells;
        *box = box_including(box_including(*box, extent.low), extent.high);
    }
    return true;
}

static wits_vec3 middle_of_run(const grid_cells *cells, cell_box box, bool of_cells)
{
    double shift = of_cells ? 1 : 0;
    return vec_scale(wits_vec(box.low.x + box.high.x + shift, box.low.y + box.high.y + shift, 0), cells->size / 2);
}

/* A portal that bends may have a wall in the middle of its box, and is then placed on its nearest edge. */
static void place_portals(portal_finder *finder)
{
    const grid_cells *cells = finder->cells;
    for (uint32_t i = 0; i < finder->rooms->edges.count; i++) {
        const room_edge *edge = &finder->rooms->edges.items[i];
        portal_shape *shape = &finder->shapes.items[edge->portal];
        bool fitted = cells_is_opening(cells, deciding_cell(cells, edge));
        wits_vec3 middle = middle_of_run(cells, shape->cells, fitted);
        wits_vec3 here = middle_of_run(cells, extent_of(cells, edge), fitted);
        if (vec_distance_squared(here, middle) < vec_distance_squared(shape->on_edge, middle))
            shape->on_edge = here;
        wits_vec3 span = {shape->cells.high.x - shape->cells.low.x, shape->cells.high.y - shape->cells.low.y, 0};
        wits_portal_info *portal = &finder->rooms->portals.items[edge->portal];
        bool on_run = vec_distance(shape->on_edge, middle) <= 0.75 * cells->size &&
                      !cells_is_wall(cells, cells_index_at(cells, middle));
        wits_vec3 position = on_run ? middle : shape->on_edge;
        portal->position = cells_to_game(cells, wits_vec(position.x, position.y, cells->corner.z));
        portal->width = (vec_length(span) + (fitted ? 1 : 0)) * cells->size;
    }
}

bool wits_grid_rooms_find_portals(heap *memory, grid_rooms *rooms, const grid_cells *cells)
{
    portal_finder finder = {.memory = memory, .rooms = rooms, .cells = cells};
    bool fits = number_openings(&finder) && list_edges(&finder);
    if (fits)
        join_runs(&finder);
    fits = fits && make_portals(&finder);
    if (fits)
        place_portals(&finder);
    array_free(memory, &finder.queue);
    array_free(memory, &finder.runs);
    array_free(memory, &finder.shapes);
    return fits;
}
