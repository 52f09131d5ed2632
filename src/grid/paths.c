/* Paths: choosing the end cells, keeping out of a threat's view and of hazards, and smoothing the route (string
 * pulling). */
#include "grid/walking.h"

#include "core/base/sized.h"
#include "core/base/vector.h"

/* Casts at most one ray for a cell in each search. */
static bool is_exposed(wits_grid *grid, const wits_path_request *request, cell_index at)
{
    if (request->threat_penalty == 0)
        return false;
    search_node *node = search_touch(&grid->search, at);
    if (!(node->mark & (MARK_HIDDEN | MARK_EXPOSED))) {
        wits_vec3 body = cells_above(&grid->cells, cells_cell(&grid->cells, at), request->body_height);
        bool seen = vec_distance(request->threat, body) <= request->threat_range &&
                    wits_grid_line_is_clear(&grid->cells, WITS_RAY_SIGHT, request->threat, body);
        node->mark |= seen ? MARK_EXPOSED : MARK_HIDDEN;
    }
    return (node->mark & MARK_EXPOSED) != 0;
}

static inline bool is_in_hazard(const wits_grid *grid, const wits_path_request *request, wits_cell cell)
{
    for (size_t i = 0; i < request->hazard_count; i++) {
        const wits_hazard *hazard = &request->hazards[i];
        wits_vec3 position = cells_from_game(&grid->cells, hazard->position);
        wits_vec3 middle = cells_center(&grid->cells, cell, position.z);
        double reach = hazard->radius + request->body_radius;
        if (vec_distance_squared(middle, position) < reach * reach)
            return true;
    }
    return false;
}

static bool is_weighted(const wits_path_request *request)
{
    return request->threat_penalty > 0 || request->hazard_count > 0;
}

/* Plain A*, because jump point search is optimal only where every cell costs the same and can be entered from
 * any side. */
static uint64_t search_weighted(wits_grid *grid, const wits_path_request *request, const grid_passages *passages,
                                cell_index start, cell_index goal)
{
    const grid_cells *cells = &grid->cells;
    grid_search *search = &grid->search;
    wits_cell goal_cell = cells_cell(cells, goal);
    wits_grid_search_begin(search, cells, start);
    for (open_entry entry; wits_grid_search_next(search, &entry);) {
        if (entry.at == goal)
            return search->nodes[goal].cost;
        uint64_t so_far = search->nodes[entry.at].cost;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            uint64_t cost = step_cost(direction);
            cell_index next = entry.at + cells->steps[direction];
            /* Most neighbours have a route already that this one cannot beat, even with no penalty. */
            if (so_far + cost >= search_touch(search, next)->cost ||
                !passages_can_step(passages, cells, entry.at, direction))
                continue;
            search_arrival arrival = search_step(search, cells, entry, direction, cost);
            double penalty = is_exposed(grid, request, next) * request->threat_penalty +
                             is_in_hazard(grid, request, arrival.cell) * request->hazard_penalty;
            arrival.cost += (uint64_t)((double)cost * penalty);
            search_offer(search, arrival, &goal_cell);
        }
    }
    return NO_ROUTE;
}

typedef struct route {
    const grid_passages *passages;
    cell_index start, goal;
    uint64_t cost;
    bool in_nodes; /* the search nodes still hold this route */
    bool out_of_memory;
} route;

/* Replaces `best` if the route between two cells is cheaper. */
static void try_route(wits_grid *grid, const wits_path_request *request, cell_index start, cell_index goal, route *best)
{
    const grid_cells *cells = &grid->cells;
    if (regions_component(&grid->regions, cells, start) != regions_component(&grid->regions, cells, goal))
        return;
    uint64_t cost = best->passages || is_weighted(request)
                        ? search_weighted(grid, request, best->passages, start, goal)
                        : wits_grid_jumps_search(&grid->jumps, cells, &grid->search, start, goal);
    best->out_of_memory = best->out_of_memory || grid->search.out_of_memory;
    best->in_nodes = cost < best->cost;
    if (cost < best->cost) {
        best->start = start;
        best->goal = goal;
        best->cost = cost;
    }
}

/* A window is as near to the floor on one side as on the other, so each side is tried. */
static route best_route(wits_grid *grid, const wits_path_request *request, double clearance, wits_vec3 from,
                        wits_vec3 to)
{
    route best = {.cost = NO_ROUTE};
    if (!grid->jumps.built)
        wits_grid_jumps_build(&grid->jumps, &grid->cells);
    best.out_of_memory =
        (!grid->regions.joined && !wits_grid_components_update(grid)) ||
        (!cells_are_plain(&grid->cells, clearance) && !wits_grid_passages_for(grid, clearance, &best.passages));
    if (best.out_of_memory)
        return best;
    nearest_cells starts = cells_standing_for(best.passages, &grid->cells, from);
    nearest_cells goals = cells_standing_for(best.passages, &grid->cells, to);
    for (int i = 0; i < starts.count; i++)
        for (int j = 0; j < goals.count && !best.out_of_memory; j++)
            try_route(grid, request, starts.at[i], goals.at[j], &best);
    return best;
}

double wits_grid_path_cost(wits_grid *grid, wits_vec3 from, wits_vec3 to)
{
    if (!grid)
        return INFINITY;
    wits_path_request request = wits_default_path_request();
    route best = best_route(grid, &request, grid->cells.body_radius, cells_from_game(&grid->cells, from),
                            cells_from_game(&grid->cells, to));
    if (!best.out_of_memory)
        return cost_in_metres(&grid->cells, best.cost);
    grid_out_of_memory(grid);
    return INFINITY;
}

static int32_t sign_of(int32_t number)
{
    return (number > 0) - (number < 0);
}

/* Follows the parents back from the goal, and then turns the list round. */
static bool list_cells(wits_grid *grid, cell_index goal)
{
    wits_cell cell = cells_cell(&grid->cells, goal);
    bool fits = array_push(&grid->memory, &grid->path_cells, cell);
    for (cell_index at = grid->search.nodes[goal].parent; at; at = grid->search.nodes[at].parent) {
        wits_cell parent = cells_cell(&grid->cells, at);
        while (fits && (cell.x != parent.x || cell.y != parent.y)) {
            int32_t across = parent.x - cell.x;
            int32_t down = parent.y - cell.y;
            cell.x += abs(across) >= abs(down) ? sign_of(across) : 0;
            cell.y += abs(down) >= abs(across) ? sign_of(down) : 0;
            fits = array_push(&grid->memory, &grid->path_cells, cell);
        }
    }
    wits_cell *list = grid->path_cells.items;
    for (uint32_t i = 0, count = grid->path_cells.count; i < count / 2; i++) {
        cell = list[i];
        list[i] = list[count - 1 - i];
        list[count - 1 - i] = cell;
    }
    return fits;
}

static void measure_cells(wits_grid *grid, const wits_path_request *request)
{
    const wits_cell *list = grid->path_cells.items;
    uint64_t total = 0;
    uint64_t exposed = 0;
    uint64_t hazardous = 0;
    for (uint32_t i = 1; i < grid->path_cells.count; i++) {
        uint64_t cost = open_ground_cost(list[i - 1], list[i]);
        total += cost;
        exposed += is_exposed(grid, request, cells_index(&grid->cells, list[i])) ? cost : 0;
        hazardous += is_in_hazard(grid, request, list[i]) ? cost : 0;
    }
    grid->path.length = cost_in_metres(&grid->cells, total);
    grid->path.exposed_length = cost_in_metres(&grid->cells, exposed);
    grid->path.hazard_length = cost_in_metres(&grid->cells, hazardous);
}

/* Metres of a straight line that are in the threat's view, from samples a quarter of a cell apart. A metre in a hazard
 * counts for as many more as its penalty is greater. */
static double exposure_between(wits_grid *grid, const wits_path_request *request, wits_vec3 from, wits_vec3 to)
{
    if (!is_weighted(request))
        return 0;
    double length = vec_distance(from, to);
    int samples = (int)(length / grid->cells.size * 4) + 1;
    double hazard_weight = request->hazard_penalty / fmax(request->threat_penalty, 1);
    double exposed = 0;
    for (int i = 0; i < samples; i++) {
        wits_vec3 point = vec_add(from, vec_scale(vec_sub(to, from), (i + 0.5) / samples));
        cell_index at = cells_index_at(&grid->cells, point);
        exposed +=
            is_exposed(grid, request, at) + is_in_hazard(grid, request, cells_cell(&grid->cells, at)) * hazard_weight;
    }
    return length * exposed / samples;
}

/* Adds a point, in place of the last one if going straight there is neither blocked nor more exposed. */
static bool add_point(wits_grid *grid, const wits_path_request *request, wits_vec3 point)
{
    uint32_t count = grid->path_points.count;
    if (count > 0) {
        wits_vec3 *last = &grid->path_points.items[count - 1];
        wits_vec3 anchor = count > 1 ? last[-1] : request->from;
        if (vec_equal(*last, point))
            return true;
        if (wits_grid_sweep_is_clear(&grid->cells, anchor, point, request->body_radius) &&
            exposure_between(grid, request, anchor, point) <=
                exposure_between(grid, request, anchor, *last) + exposure_between(grid, request, *last, point)) {
            *last = point;
            return true;
        }
    }
    return array_push(&grid->memory, &grid->path_points, point);
}

/* String pulling. Only the route's ends and bends are candidates for waypoints. */
static bool smooth_path(wits_grid *grid, const wits_path_request *request)
{
    const wits_cell *list = grid->path_cells.items;
    uint32_t last = grid->path_cells.count - 1;
    /* The middle of the first cell may lie deeper in a hazard than the start does. */
    uint32_t first = request->hazard_count > 0 && last > 0 &&
                     wits_grid_sweep_is_clear(&grid->cells, request->from, cells_center(&grid->cells, list[1], 0),
                                              request->body_radius);
    for (uint32_t i = first; i <= last; i++) {
        bool straight_on = i > first && i < last && list[i - 1].x + list[i + 1].x == 2 * list[i].x &&
                           list[i - 1].y + list[i + 1].y == 2 * list[i].y;
        if (!straight_on && !add_point(grid, request, cells_center(&grid->cells, list[i], 0)))
            return false;
    }
    wits_vec3 middle = cells_center(&grid->cells, list[last], 0);
    return !wits_grid_sweep_is_clear(&grid->cells, middle, request->to, request->body_radius) ||
           add_point(grid, request, request->to);
}

static const char *fault_in(const wits_path_request *request)
{
    if (!vec_is_valid(request->from))
        return "request.from is not a finite point";
    if (!vec_is_valid(request->to))
        return "request.to is not a finite point";
    if (!vec_is_valid(request->threat))
        return "request.threat is not a finite point";
    if (!(request->body_radius >= 0))
        return "request.body_radius must be 0 or more";
    if (!is_between(request->threat_penalty, 0, 100))
        return "request.threat_penalty must be from 0 to 100";
    if (!(request->threat_range >= 0))
        return "request.threat_range must be 0 or more";
    if (!is_between(request->hazard_penalty, 0, 100))
        return "request.hazard_penalty must be from 0 to 100";
    for (size_t i = 0; i < request->hazard_count; i++)
        if (!request->hazards || !vec_is_valid(request->hazards[i].position) || !(request->hazards[i].radius >= 0))
            return "request.hazards must each have a finite position, and a radius of 0 or more";
    return fabs(request->body_height) <= WITS_MAX_COORDINATE ? NULL : "request.body_height is not finite";
}

/* Puts the points on the floor, in the game's coordinates. `to` is the goal as the game gave it. */
static void place_points(wits_grid *grid, wits_vec3 goal, wits_vec3 to)
{
    const grid_cells *cells = &grid->cells;
    for (uint32_t i = 0; i < grid->path_points.count; i++) {
        wits_vec3 *point = &grid->path_points.items[i];
        bool is_goal = vec_equal(*point, goal);
        point->z = cells_floor(cells, cells_index_at(cells, *point));
        *(cells->y_is_up ? &to.y : &to.z) = point->z;
        *point = is_goal ? to : cells_to_game(cells, *point);
    }
}

static bool write_path(wits_grid *grid, wits_path_request *request)
{
    const grid_cells *cells = &grid->cells;
    wits_vec3 to = request->to;
    request->from = cells_from_game(cells, request->from);
    request->to = cells_from_game(cells, request->to);
    request->threat = cells_from_game(cells, request->threat);
    bool has_body = cells->body_radius > 0;
    request->body_radius = clamp(request->body_radius, cells->body_radius, has_body ? INFINITY : cells->size / 2);
    route best = best_route(grid, request, has_body ? request->body_radius : 0, request->from, request->to);
    request->from.z = request->to.z = 0;
    if (best.out_of_memory || best.cost == NO_ROUTE)
        return !best.out_of_memory;
    if (!best.in_nodes) {
        best.cost = NO_ROUTE;
        try_route(grid, request, best.start, best.goal, &best);
    }
    if (best.out_of_memory || !list_cells(grid, best.goal) || !smooth_path(grid, request))
        return false;
    measure_cells(grid, request);
    if (cells->is_moved || cells->uneven || cells->corner.z != 0)
        place_points(grid, request->to, to);
    grid->path.cells = grid->path_cells.items;
    grid->path.cell_count = grid->path_cells.count;
    grid->path.points = grid->path_points.items;
    grid->path.point_count = grid->path_points.count;
    return true;
}

wits_status wits_grid_find_path(wits_grid *grid, const wits_path_request *request, const wits_path **path)
{
    if (!grid || !path)
        return wits_grid_fail(grid, WITS_INVALID, "path is NULL");
    grid->path = (wits_path){.length = INFINITY};
    grid->path_cells.count = grid->path_points.count = 0;
    *path = &grid->path;
    wits_path_request ours = wits_default_path_request();
    if (!sized_read(&ours, sizeof ours, request))
        return wits_grid_fail(grid, WITS_INVALID, "request must come from wits_default_path_request()");
    const char *fault = fault_in(&ours);
    if (fault)
        return wits_grid_fail(grid, WITS_INVALID, fault);
    if (grid->cells.body_radius > 0 && ours.body_radius > WITS_GRID_MAX_BODY_CELLS * grid->cells.size)
        return wits_grid_fail(grid, WITS_INVALID, "request.body_radius must be at most 16 times the cell size");
    return write_path(grid, &ours) ? WITS_OK : grid_out_of_memory(grid);
}
