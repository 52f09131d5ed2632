/* Plain A*, because jump point search is optimal only where every cell costs the same and can be entered from any
 * side. */
#include "grid/weighted.h"

#include "core/base/vector.h"
#include "support/specialised.h"

void wits_grid_weights_init(route_weights *weights, const grid_cells *cells, grid_search *search,
                            const wits_path_request *request)
{
    *weights = (route_weights){.cells = cells, .search = search, .request = request};
    weights->has_threat = request->threat_penalty > 0 && wits_grid_place_eye(cells, request->threat, &weights->eye);
    for (uint32_t rating = 0; rating < MARK_RATINGS; rating++) {
        double penalty = (rating & MARK_EXPOSED ? request->threat_penalty : 0) +
                         (rating & MARK_HAZARDOUS ? request->hazard_penalty : 0);
        weights->steps[rating][0] = STRAIGHT_COST + (uint64_t)(int64_t)((double)STRAIGHT_COST * penalty);
        weights->steps[rating][1] = DIAGONAL_COST + (uint64_t)(int64_t)((double)DIAGONAL_COST * penalty);
    }
}

static inline bool is_in_hazard(const route_weights *weights, wits_cell cell)
{
    const wits_path_request *request = weights->request;
    wits_vec3 middle = cells_center(weights->cells, cell, 0);
    for (size_t i = 0; i < request->hazard_count; i++) {
        wits_vec3 position = cells_from_game(weights->cells, request->hazards[i].position);
        double across = middle.x - position.x;
        double down = middle.y - position.y;
        double reach = request->hazards[i].radius + request->body_radius;
        if (across * across + down * down < reach * reach)
            return true;
    }
    return false;
}

static uint32_t rate(const route_weights *weights, cell_index at, wits_cell cell)
{
    uint32_t rating = is_in_hazard(weights, cell) ? MARK_HAZARDOUS : 0;
    if (!weights->has_threat)
        return rating;
    const wits_path_request *request = weights->request;
    wits_vec3 body = cells_center(weights->cells, cell, cells_floor(weights->cells, at) + request->body_height);
    bool is_seen = vec_distance(request->threat, body) <= request->threat_range &&
                   wits_grid_sees_cell(weights->cells, &weights->eye, cell, body.z);
    return is_seen ? rating | MARK_EXPOSED : rating;
}

/* The node has been touched. */
static inline uint32_t rating_in(const route_weights *weights, search_node *node, cell_index at, wits_cell cell)
{
    if (!(node->mark & MARK_RATED))
        node->mark |= MARK_RATED | rate(weights, at, cell);
    return node->mark % MARK_RATINGS;
}

uint32_t wits_grid_rating_of(const route_weights *weights, cell_index at)
{
    return rating_in(weights, search_touch(weights->search, at), at, cells_cell(weights->cells, at));
}

/* A cell whose neighbours are being opened. */
typedef struct expansion {
    const route_weights *weights;
    const grid_passages *passages;
    grid_search *search;
    search_node *nodes;
    uint32_t mark;
    ptrdiff_t stride;
    wits_cell cell, end;
    cell_index at;
    uint64_t cost;
    uint64_t least[2]; /* the cost at a neighbour before its own penalty; straight and diagonal */
    bool is_backward;
} expansion;

SPECIALISED void step_toward(const expansion *from, int direction)
{
    const wits_cell offset = direction_offset(direction);
    const bool is_diagonal = direction >= STRAIGHT_DIRECTIONS;
    const cell_index next = from->at + offset.y * (cell_index)from->stride + offset.x;
    uint64_t cost = from->least[is_diagonal];
    search_node *node = &from->nodes[next];
    /* Most neighbours have a route already that this one cannot beat, even with no penalty. */
    if ((node->mark >= from->mark && cost >= node->cost) ||
        !passages_can_step(from->passages, from->weights->cells, from->at, direction))
        return;
    wits_cell cell = {from->cell.x + offset.x, from->cell.y + offset.y};
    if (!from->is_backward)
        cost =
            from->cost +
            from->weights->steps[rating_in(from->weights, search_touch(from->search, next), next, cell)][is_diagonal];
    search_offer(from->search, (search_arrival){next, from->at, cell, direction, cost}, &from->end);
}

/* A step pays for the cell that the walker enters. In a backward search that is the cell being expanded. */
SPECIALISED bool search_between(const route_weights *weights, const grid_passages *passages, cell_index first,
                                cell_index last, bool is_backward)
{
    grid_search *search = weights->search;
    wits_grid_search_begin(search, weights->cells, first);
    expansion from = {weights,
                      passages,
                      search,
                      search->nodes,
                      search->mark,
                      weights->cells->stride,
                      .end = cells_cell(weights->cells, last),
                      .is_backward = is_backward};
    for (open_entry entry; wits_grid_search_next(search, &entry);) {
        if (entry.at == last)
            return true;
        search_node *node = &from.nodes[entry.at];
        from.at = entry.at;
        from.cell = wits_cell_of(entry.x, entry.y);
        from.cost = node->cost;
        const uint64_t *steps = weights->steps[is_backward ? rating_in(weights, node, from.at, from.cell) : 0];
        from.least[0] = from.cost + steps[0];
        from.least[1] = from.cost + steps[1];
        /* Not a loop, so that each direction's offsets are constants. */
        step_toward(&from, 0);
        step_toward(&from, 1);
        step_toward(&from, 2);
        step_toward(&from, 3);
        step_toward(&from, 4);
        step_toward(&from, 5);
        step_toward(&from, 6);
        step_toward(&from, 7);
    }
    return false;
}

static route_measures measure(const search_node *nodes, cell_index last, bool is_backward)
{
    route_measures route = {.cost = nodes[last].cost};
    for (const search_node *node = &nodes[last]; node->parent; node = &nodes[node->parent]) {
        uint64_t length = step_cost(node_direction(node));
        uint32_t entered = is_backward ? nodes[node->parent].mark : node->mark;
        route.length += length;
        route.exposed += entered & MARK_EXPOSED ? length : 0;
        route.hazardous += entered & MARK_HAZARDOUS ? length : 0;
    }
    return route;
}

route_measures wits_grid_weighted_search(const route_weights *weights, const grid_passages *passages, cell_index start,
                                         cell_index goal, bool only_measures)
{
    /* A forward search for a goal inside a hazard first tries every detour that is cheaper than entering it, which may
     * be a hundred metres. A backward one pays at once. It also casts rays only for the cells that it closes. But it
     * may break ties differently, and so round differently, so it is not used where there are no hazards. */
    bool is_backward = only_measures && weights->request->hazard_count > 0;
    cell_index first = is_backward ? goal : start;
    cell_index last = is_backward ? start : goal;
    bool is_found = passages      ? search_between(weights, passages, first, last, is_backward)
                    : is_backward ? search_between(weights, NULL, first, last, true)
                                  : search_between(weights, NULL, first, last, false);
    return is_found ? measure(weights->search->nodes, last, is_backward) : (route_measures){.cost = NO_ROUTE};
}
