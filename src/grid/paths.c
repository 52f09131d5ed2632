/* Paths: choosing the end cells and the kind of search, and smoothing the route (string pulling). */
#include "grid/walking.h"
#include "grid/weighted.h"

#include "core/base/sized.h"
#include "core/base/vector.h"

static bool is_weighted(const wits_path_request *request)
{
    return request->threat_penalty > 0 || request->hazard_count > 0;
}

typedef struct route {
    const wits_path_request *request; /* in grid space, except for its hazards */
    bool only_measures;
    route_weights weights; /* unless jump point search serves */
    const grid_passages *passages;
    cell_index start, goal;
    route_measures measures;
    bool in_nodes; /* the search nodes still hold this route */
    bool out_of_memory;
} route;

/* Replaces `best` if the route between two cells is cheaper. */
static void try_route(wits_grid *grid, cell_index start, cell_index goal, route *best)
{
    const grid_cells *cells = &grid->cells;
    if (regions_component(&grid->regions, cells, start) != regions_component(&grid->regions, cells, goal))
        return;
    route_measures found = {0};
    if (best->passages || is_weighted(best->request)) {
        wits_grid_weights_init(&best->weights, cells, &grid->search, best->request);
        found = wits_grid_weighted_search(&best->weights, best->passages, start, goal, best->only_measures);
    } else {
        found.cost = found.length = wits_grid_jumps_search(&grid->jumps, cells, &grid->search, start, goal);
    }
    best->out_of_memory = best->out_of_memory || grid->search.out_of_memory;
    best->in_nodes = found.cost < best->measures.cost;
    if (best->in_nodes) {
        best->start = start;
        best->goal = goal;
        best->measures = found;
    }
}

/* Also puts the request in grid space. A window is as near to the floor on one side as on the other, so each side is
 * tried. False when out of memory. */
static bool find_route(wits_grid *grid, wits_path_request *request, bool only_measures, route *best)
{
    const grid_cells *cells = &grid->cells;
    request->from = cells_from_game(cells, request->from);
    request->to = cells_from_game(cells, request->to);
    request->threat = cells_from_game(cells, request->threat);
    bool has_body = cells->body_radius > 0;
    request->body_radius = clamp(request->body_radius, cells->body_radius, has_body ? INFINITY : cells->size / 2);
    double clearance = has_body ? request->body_radius : 0;
    *best = (route){request, only_measures, .measures = {NO_ROUTE, NO_ROUTE, 0, 0}};
    if (!grid->jumps.built)
        wits_grid_jumps_build(&grid->jumps, cells);
    if ((!grid->regions.joined && !wits_grid_components_update(grid)) ||
        (!cells_are_plain(cells, clearance) && !wits_grid_passages_for(grid, clearance, &best->passages)))
        return false;
    nearest_cells starts = cells_standing_for(best->passages, cells, request->from);
    nearest_cells goals = cells_standing_for(best->passages, cells, request->to);
    for (int i = 0; i < starts.count; i++)
        for (int j = 0; j < goals.count && !best->out_of_memory; j++)
            try_route(grid, starts.at[i], goals.at[j], best);
    return !best->out_of_memory;
}

double wits_grid_path_cost(wits_grid *grid, wits_vec3 from, wits_vec3 to)
{
    wits_path_request request = {.from = from, .to = to};
    route best;
    if (grid && find_route(grid, &request, true, &best))
        return cost_in_metres(&grid->cells, best.measures.length);
    if (grid)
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

/* Metres of a straight line that are in the threat's view, from samples a quarter of a cell apart. A metre in a hazard
 * counts for as many more as its penalty is greater. */
static double exposure_between(wits_grid *grid, const route *way, wits_vec3 from, wits_vec3 to)
{
    const wits_path_request *request = way->request;
    if (!is_weighted(request))
        return 0;
    double length = vec_distance(from, to);
    int samples = (int)(length / grid->cells.size * 4) + 1;
    double hazard_weight = request->hazard_penalty / fmax(request->threat_penalty, 1);
    double exposed = 0;
    for (int i = 0; i < samples; i++) {
        wits_vec3 point = vec_add(from, vec_scale(vec_sub(to, from), (i + 0.5) / samples));
        uint32_t rating = wits_grid_rating_of(&way->weights, cells_index_at(&grid->cells, point));
        exposed += (rating & MARK_EXPOSED ? 1 : 0) + (rating & MARK_HAZARDOUS ? hazard_weight : 0);
    }
    return length * exposed / samples;
}

/* Adds a point, in place of the last one if going straight there is neither blocked nor more exposed. */
static bool add_point(wits_grid *grid, const route *way, wits_vec3 point)
{
    const wits_path_request *request = way->request;
    uint32_t count = grid->path_points.count;
    if (count > 0) {
        wits_vec3 *last = &grid->path_points.items[count - 1];
        wits_vec3 anchor = count > 1 ? last[-1] : request->from;
        if (vec_equal(*last, point))
            return true;
        if (wits_grid_sweep_is_clear(&grid->cells, anchor, point, request->body_radius) &&
            exposure_between(grid, way, anchor, point) <=
                exposure_between(grid, way, anchor, *last) + exposure_between(grid, way, *last, point)) {
            *last = point;
            return true;
        }
    }
    return array_push(&grid->memory, &grid->path_points, point);
}

/* String pulling. Only the route's ends and bends are candidates for waypoints. */
static bool smooth_path(wits_grid *grid, const route *way)
{
    const wits_path_request *request = way->request;
    const wits_cell *list = grid->path_cells.items;
    uint32_t last = grid->path_cells.count - 1;
    /* The middle of the first cell may lie deeper in a hazard than the start does. */
    uint32_t first = request->hazard_count > 0 && last > 0 &&
                     wits_grid_sweep_is_clear(&grid->cells, request->from, cells_center(&grid->cells, list[1], 0),
                                              request->body_radius);
    for (uint32_t i = first; i <= last; i++) {
        bool straight_on = i > first && i < last && list[i - 1].x + list[i + 1].x == 2 * list[i].x &&
                           list[i - 1].y + list[i + 1].y == 2 * list[i].y;
        if (!straight_on && !add_point(grid, way, cells_center(&grid->cells, list[i], 0)))
            return false;
    }
    wits_vec3 middle = cells_center(&grid->cells, list[last], 0);
    return !wits_grid_sweep_is_clear(&grid->cells, middle, request->to, request->body_radius) ||
           add_point(grid, way, request->to);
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
    route best;
    if (!find_route(grid, request, false, &best))
        return false;
    if (best.measures.cost == NO_ROUTE)
        return true;
    if (!best.in_nodes) {
        best.measures.cost = NO_ROUTE;
        try_route(grid, best.start, best.goal, &best);
    }
    request->from.z = request->to.z = 0;
    if (best.out_of_memory || !list_cells(grid, best.goal) || !smooth_path(grid, &best))
        return false;
    grid->path.length = cost_in_metres(cells, best.measures.length);
    grid->path.exposed_length = cost_in_metres(cells, best.measures.exposed);
    grid->path.hazard_length = cost_in_metres(cells, best.measures.hazardous);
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

/* A query whose penalties are invalid gets the plain cost. */
double wits_grid_query_cost(wits_grid *grid, const wits_path_query *query)
{
    const grid_cells *cells = &grid->cells;
    if (!(query->threat_penalty > 0) && query->hazard_count == 0)
        return wits_grid_path_cost(grid, query->from, query->to);
    wits_path_request request = wits_default_path_request();
    request.from = query->from;
    request.to = query->to;
    if (cells->body_radius > 0)
        request.body_radius = cells->body_radius;
    request.threat = query->threat;
    request.threat_penalty = query->threat_penalty;
    request.hazards = query->hazards;
    request.hazard_count = query->hazard_count;
    route best;
    if (fault_in(&request) || !find_route(grid, &request, true, &best))
        return wits_grid_path_cost(grid, query->from, query->to);
    return cost_in_metres(cells, best.measures.length) +
           request.threat_penalty * cost_in_metres(cells, best.measures.exposed) +
           request.hazard_penalty * cost_in_metres(cells, best.measures.hazardous);
}
