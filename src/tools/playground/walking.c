/* Walking: following a route to the end of a move order, through doors, with footsteps. */
#include "playground/internal.h"

static const double arrival = 0.08;       /* metres from the route's end */
static const double corner_cutting = 0.9; /* metres from a waypoint at which a body may head for the next */
static const double door_reach = 0.7;     /* metres */
static const double patience = 1;         /* seconds without getting closer, before a body looks for another route */
static const double threat_penalty = 4;
static const int most_retries = 3;

move_order game_move_order(point to)
{
    return (move_order){.to = to, .pace = NO_INDEX, .stance = NO_INDEX};
}

/* ---- Routes ---- */

/* Something that cannot be stood on, such as a locked door, is approached from whichever side is the shortest walk. */
static wits_vec3 standing_spot(const game *play, point from, point to)
{
    wits_cell cell = cell_under(play, to);
    wits_vec3 best = point_raised(to, 0);
    double shortest = INFINITY;
    for (int side = 1; side < 9 && !wits_grid_is_walkable(play->grid, cell); side += 2) {
        wits_cell beside = wits_cell_of(cell.x + side % 3 - 1, cell.y + side / 3 - 1);
        if (!wits_grid_is_walkable(play->grid, beside))
            continue;
        double cost = wits_grid_path_cost(play->grid, point_raised(from, 0), wits_grid_center(play->grid, beside));
        if (cost < shortest) {
            shortest = cost;
            best = wits_grid_center(play->grid, beside);
        }
    }
    return best;
}

static void head_for(const game *play, walk *route, int waypoint)
{
    route->next = waypoint;
    route->closest = INFINITY;
    route->closest_at = play->time;
}

static bool find_route(game *play, const body *someone, walk *route)
{
    wits_path_request request = wits_default_path_request();
    request.from = point_raised(someone->position, 0);
    request.to = standing_spot(play, someone->position, route->order.to);
    request.body_radius = fmin(build_of(play, someone)->radius + 0.05, wits_grid_cell_size(play->grid) * 0.45);
    if (route->order.avoids) {
        request.threat = point_raised(route->order.threat, 1.5);
        request.threat_penalty = threat_penalty;
    }
    request.hazards = route->order.hazards;
    request.hazard_count = route->order.hazard_count;
    const wits_path *path = NULL;
    if (wits_grid_find_path(play->grid, &request, &path) != WITS_OK || isinf(path->length))
        return false;
    route->is_whole = path->point_count <= MAX_WAYPOINTS;
    route->count = route->is_whole ? (int)path->point_count : MAX_WAYPOINTS;
    for (int i = 0; i < route->count; i++)
        route->waypoints[i] = point_under(path->points[i]);
    head_for(play, route, 0);
    return true;
}

const char *game_walk(game *play, int who, const move_order *order)
{
    body *someone = &play->bodies[who];
    if (someone->life != BODY_ALIVE)
        return "dead";
    walking_end(play, someone, "replaced by another move");
    walk route = {.active = true, .order = *order, .paused_till = someone->walk.paused_till};
    if (order->pace == NO_INDEX)
        route.order.pace = build_of(play, someone)->pace;
    if (!find_route(play, someone, &route))
        return "no route";
    someone->walk = route;
    int stance = order->stance != NO_INDEX ? order->stance : play->rules->paces.items[route.order.pace].stance;
    body_set_stance(play, someone, stance);
    return NULL;
}

/* ---- A step along one ---- */

static bool has_arrived(const game *play, const body *someone)
{
    const walk *route = &someone->walk;
    if (route->next == route->count && route->is_whole)
        return true;
    return point_distance(someone->position, route->order.to) <= route->order.within &&
           wits_grid_ray_is_clear(play->grid, WITS_RAY_SIGHT, point_raised(someone->position, 1.5),
                                  point_raised(route->order.to, 1.5));
}

static bool has_passed_waypoint(const game *play, const body *someone, double distance)
{
    const walk *route = &someone->walk;
    if (distance <= arrival)
        return true;
    /* A crowd cannot all stand on one spot, so a body that is near and gets no nearer has arrived. */
    if (route->next + 1 == route->count)
        return distance < corner_cutting && play->time - route->closest_at > patience / 2;
    /* A route that bends round a hazard has no wall to keep it from cutting through. */
    return distance < (route->order.hazard_count ? corner_cutting / 3 : corner_cutting) &&
           wits_grid_can_walk_straight(play->grid, point_raised(someone->position, 0),
                                       point_raised(route->waypoints[route->next + 1], 0),
                                       build_of(play, someone)->radius * 0.8);
}

/* Returns NULL, or the reason that the body cannot continue. */
static const char *keep_to_route(game *play, body *someone)
{
    walk *route = &someone->walk;
    if (route->next == route->count)
        return route->is_whole || find_route(play, someone, route) ? NULL : "no route";
    double distance = point_distance(someone->position, route->waypoints[route->next]);
    if (has_passed_waypoint(play, someone, distance)) {
        route->retries = 0;
        head_for(play, route, route->next + 1);
    } else if (distance < route->closest - 0.02) {
        route->closest = distance;
        route->closest_at = play->time;
    } else if (play->time - route->closest_at > patience) {
        if (++route->retries > most_retries)
            return "stuck";
        return find_route(play, someone, route) ? NULL : "no route";
    }
    return NULL;
}

/* A closed door in the way plays its `bump`. The effects apply at once, and the body waits for the animation's
 * length. */
const char *walking_open_door(game *play, body *someone, wits_cell cell)
{
    if (wits_grid_terrain(play->grid, cell) != WITS_TERRAIN_CLOSED_DOOR)
        return NULL;
    wits_cell end = cell_under(play, someone->walk.order.to);
    if (someone->walk.order.within > 0 && end.x == cell.x && end.y == cell.y) {
        walking_end(play, someone, NULL); /* the door itself was the destination */
        return NULL;
    }
    cause source = cause_of_body(play, someone);
    source.thing = thing_in_cell(play, cell);
    int bump = source.thing == NO_INDEX ? NO_INDEX : rule_of(play, &play->things[source.thing])->bump;
    if (bump == NO_INDEX || !build_of(play, someone)->opens_doors)
        return "a door is shut";
    const animation_rule *animation = &play->rules->animations.items[bump];
    someone->walk.paused_till = play->time + animation->seconds;
    return act_land(play, someone, bump, &source);
}

static const char *open_door_ahead(game *play, body *someone, point heading)
{
    wits_cell ahead = cell_under(play, point_along(someone->position, heading, door_reach));
    if (wits_grid_terrain(play->grid, ahead) != WITS_TERRAIN_CLOSED_DOOR)
        ahead = cell_under(play, point_along(someone->position, heading, door_reach / 4));
    return walking_open_door(play, someone, ahead);
}

static double speed_of(const game *play, const body *someone)
{
    const scenario *rules = play->rules;
    double speed = rules->paces.items[someone->walk.order.pace].speed * build_of(play, someone)->speed *
                   rules->stances.items[someone->stance].speed;
    for (int i = 0; someone->conditions >> i; i++)
        speed *= someone->conditions >> i & 1U ? rules->conditions.items[i].speed : 1;
    return speed;
}

static void take_stride(game *play, body *someone, point heading, double distance)
{
    walk *route = &someone->walk;
    point from = someone->position;
    if (!someone->act.active || !someone->act.order.aims)
        body_turn_toward(play, someone,
                         route->order.faces ? point_direction(from, route->order.face, heading) : heading);
    double speed = speed_of(play, someone);
    if (speed == 0) {
        walking_end(play, someone, "cannot move");
        return;
    }
    crowd_move(play, someone, heading, fmin(speed * play->step_seconds, distance), distance);
    someone->stride += point_distance(from, someone->position);
    if (someone->stride >= build_of(play, someone)->stride) {
        someone->stride = 0;
        game_make_noise(play, play->rules->paces.items[route->order.pace].noise, someone->position, someone->id);
    }
}

void walking_steer(game *play, body *someone, point heading)
{
    const move_order *order = &someone->walk.order;
    bool moves = point_dot(heading, heading) > 0 && someone->act.dash.distance <= 0;
    if (moves && play->time >= someone->walk.paused_till)
        open_door_ahead(play, someone, heading);
    if (moves && play->time >= someone->walk.paused_till)
        take_stride(play, someone, heading, speed_of(play, someone) * play->step_seconds);
    else if (order->faces && !(someone->act.active && someone->act.order.aims))
        body_turn_toward(play, someone, point_direction(someone->position, order->face, someone->facing));
}

void walking_advance(game *play, body *someone)
{
    walk *route = &someone->walk;
    if (!route->active || play->time < route->paused_till || someone->act.dash.distance > 0) {
        route->closest_at = play->time;
        crowd_move(play, someone, (point){0, 0}, 0, 0);
        return;
    }
    const char *failure = keep_to_route(play, someone);
    if (failure || has_arrived(play, someone)) {
        walking_end(play, someone, failure);
        return;
    }
    if (route->next == route->count)
        return;
    point waypoint = route->waypoints[route->next];
    point heading = point_direction(someone->position, waypoint, someone->facing);
    failure = open_door_ahead(play, someone, heading);
    if (failure)
        walking_end(play, someone, failure);
    else if (route->active && play->time >= route->paused_till)
        take_stride(play, someone, heading, point_distance(someone->position, waypoint));
}
