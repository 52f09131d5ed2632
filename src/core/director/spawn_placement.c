/* Placing a group: its first member at a hidden point drawn from its stretch of the route, and the rest at the hidden
 * points nearest to that. Each member's point is checked on its own, just before it spawns. */
#include "core/director/internal.h"
#include "support/sort.h"

#define RETRY_INTERVAL MICROS_PER_SECOND
/* How long a group may find no point before it is cut short, or the level is reported. */
#define PATIENCE_SECONDS 20

enum {
    PARALLEL_CHECKS = 4,  /* points checked at once for a group's first member */
    MOST_REFUSALS = 256,  /* on one side, before the other is tried */
    MOST_LATE = 16,       /* stale raycast results before an attempt ends */
    POINTS_PER_TICK = 128 /* that one group may consider */
};

static const char *const side_names[SIDES] = {"ahead", "behind"};

static draw_range stretch_of(const director_system *director, const population_def *def, route_side side)
{
    draw_range metres = def->sides[side];
    if (side == SIDE_AHEAD)
        return (draw_range){director->team.front + metres.low, director->team.front + metres.high};
    return (draw_range){director->team.rear - metres.high, director->team.rear - metres.low};
}

/* Round an anchor the candidates are a binary heap, nearest first: a group takes a few of what may be thousands. */
static int is_nearer(const void *first, const void *second)
{
    const spawn_candidate *a = first, *b = second;
    return a->remoteness != b->remoteness ? a->remoteness < b->remoteness : a->order < b->order;
}

/* A point across a wall is close in space, but seldom close along the route too. So the ranking uses both. */
static void rank_round_anchor(population_state *state)
{
    const spawn_candidate *anchor = &state->group.anchor;
    for (uint32_t i = 0; i < state->candidates.count; i++) {
        spawn_candidate *point = &state->candidates.items[i];
        point->remoteness = vec_distance(point->position, anchor->position) + fabs(point->progress - anchor->progress);
    }
    binary_heap_make(state->candidates.items, state->candidates.count, sizeof(spawn_candidate), is_nearer);
}

static void gather(director_system *director, population_state *state, route_side side)
{
    const population_def *def = population_rules(director, state);
    const route_points *points = wits_route_spawn_points(&director->route, def->points);
    draw_range stretch = stretch_of(director, def, side);
    wits_sightlines_drop(director, state->group.number);
    state->group.side = side;
    state->group.tried = state->candidates.count = 0;
    if (!points || !def->has_side[side])
        return;
    for (uint32_t i = wits_route_first_from(points, stretch.low); i < points->count; i++) {
        spawn_candidate point = {points->items[i].position, points->items[i].progress, 0, i};
        if (point.progress > stretch.high || !array_push(director->scene->memory, &state->candidates, point))
            break;
    }
    if (state->group.placed > 0)
        rank_round_anchor(state);
}

void wits_placing_restart(director_system *director, population_state *state)
{
    if (!state->group.number)
        return;
    wits_sightlines_drop(director, state->group.number);
    state->group.searching = false;
    state->group.retry_at = director->scene->now;
}

static bool is_usable(const director_system *director, const population_def *def, wits_vec3 point)
{
    const object *nearest = wits_players_nearest(director, point);
    return nearest && vec_distance(nearest->position, point) >= def->min_distance &&
           !wits_members_occupy(director, point, def->width);
}

static void explain_failure(const director_system *director, population_state *state, const population_def *def)
{
    const spawn_group *group = &state->group;
    const char *kind = scene_name(director->scene, def->points);
    if (!wits_route_spawn_points(&director->route, def->points))
        wits_director_phrase(state->detail, "the level has no \"%s\" spawn points: give it some with %s", kind,
                             "wits_set_spawn_points");
    else if (group->late >= MOST_LATE || group->late > group->seen)
        wits_director_phrase(state->detail, "the answers to its rays did not come, or came after a player had moved "
                                            "further than `margin`");
    else if (group->seen > 0)
        wits_director_phrase(state->detail, "there is no hidden spawn point: a player can see all %u that were tried",
                             (unsigned)group->seen);
    else
        wits_director_phrase(state->detail,
                             "no \"%s\" spawn point within its range of the players, who are %.0f m along the route, "
                             "is free and at least %g m from them",
                             kind, director->team.front, def->min_distance);
}

/* The end of a route, or a wide square, may leave a population without a hidden point for a while. That is no error. */
static bool has_never_spawned(const director_system *director)
{
    for (uint32_t i = 0; i < director->populations.count; i++)
        if (director->populations.items[i].spawned > 0)
            return false;
    return true;
}

static void fail_attempt(director_system *director, population_state *state, const population_def *def)
{
    spawn_group *group = &state->group;
    micros now = director->scene->now;
    bool hopeless = seconds_from(now - group->failing_since) >= PATIENCE_SECONDS;
    explain_failure(director, state, def);
    if (state->waiting != WAITING_POINT && group->placed == 0)
        wits_director_note(director, DECISION_WAIT, state->name, def->where, "%s", state->detail);
    state->waiting = WAITING_POINT;
    group->searching = false;
    /* Retry soon, because members that were just placed will step off their points. */
    group->retry_at = now + (group->placed > 0 ? DIRECTOR_THINK_INTERVAL : RETRY_INTERVAL);
    if (!wits_route_spawn_points(&director->route, def->points) || (hopeless && has_never_spawned(director)))
        wits_scene_report_at(director->scene, WITS_NONE, def->where, "population \"%s\" cannot be placed: %s",
                             scene_name(director->scene, state->name), state->detail);
    if (hopeless && group->placed > 0) {
        wits_director_note(director, DECISION_WAIT, state->name, def->where, "gave up after %u of %u: %s",
                           (unsigned)group->placed, (unsigned)group->size, state->detail);
        wits_populations_end_group(director, state);
    }
}

/* Until there is a first member the points come in a random order. */
static spawn_candidate next_candidate(director_system *director, population_state *state)
{
    bool is_anchored = state->group.placed > 0;
    uint32_t drawn = is_anchored ? 0 : random_below(&director->random, state->candidates.count);
    spawn_candidate point = state->candidates.items[drawn];
    state->candidates.items[drawn] = state->candidates.items[--state->candidates.count];
    state->group.tried++;
    if (is_anchored)
        binary_heap_sift_down(state->candidates.items, state->candidates.count, sizeof point, is_nearer, 0);
    return point;
}

static bool is_exhausted(const population_state *state)
{
    const spawn_group *group = &state->group;
    return state->candidates.count == 0 || group->late >= MOST_LATE ||
           (group->placed == 0 && group->tried == MOST_REFUSALS);
}

static void seek(director_system *director, population_state *state)
{
    const population_def *def = population_rules(director, state);
    spawn_group *group = &state->group;
    if (!group->searching) {
        group->searching = true;
        group->seen = group->late = 0;
        gather(director, state, group->preferred);
    }
    uint32_t asked = wits_sightlines_count(director, group->number);
    if (asked == 0 && is_exhausted(state)) {
        if (group->side == group->preferred && group->late < MOST_LATE)
            gather(director, state, group->side == SIDE_AHEAD ? SIDE_BEHIND : SIDE_AHEAD);
        else
            fail_attempt(director, state, def);
        return;
    }
    uint32_t wanted = group->placed > 0 ? group->size - group->placed : PARALLEL_CHECKS;
    for (int i = 0; i < POINTS_PER_TICK && asked < wanted; i++) {
        if (is_exhausted(state) || !wits_sightlines_have_room(director))
            return;
        spawn_candidate point = next_candidate(director, state);
        if (is_usable(director, def, point.position)) {
            wits_sightlines_ask(director, (sight_check){.group = group->number, .point = point}, def);
            asked++;
        }
    }
}

void wits_placing_seek(director_system *director)
{
    uint32_t count = director->populations.count;
    if (count == 0 || director->team.count == 0 || director->route.corners.count == 0)
        return;
    director->turn = (director->turn + 1) % count;
    for (uint32_t i = 0; i < count; i++) {
        population_state *state = &director->populations.items[(director->turn + i) % count];
        if (state->group.number && director->scene->now >= state->group.retry_at)
            seek(director, state);
    }
}

static void anchor_group(director_system *director, population_state *state, const spawn_candidate *point)
{
    spawn_group *group = &state->group;
    double metres = point->progress - (group->side == SIDE_AHEAD ? director->team.front : director->team.rear);
    wits_director_note(director, DECISION_SPAWN, state->name, population_rules(director, state)->where,
                       "%u %s, %.0f m %s%s, after %.1f s of waiting", (unsigned)group->size,
                       scene_name(director->scene, group->thing), fabs(metres), side_names[group->side],
                       group->side == group->preferred ? "" : " (the other way has no hidden point)",
                       seconds_from(state->waited));
    group->anchor = *point;
    group->preferred = group->side;
    wits_sightlines_drop(director, group->number);
    if (group->placed < group->size)
        rank_round_anchor(state);
}

void wits_placing_on_sight_result(director_system *director, const sight_check *check, bool current)
{
    population_state *state = director->populations.items;
    while (state->group.number != check->group)
        state++;
    spawn_group *group = &state->group;
    group->seen += check->seen;
    group->late += !check->seen && !current;
    if (check->seen || !current || !is_usable(director, population_rules(director, state), check->point.position) ||
        !wits_members_spawn(director, state, &check->point))
        return;
    state->spawned++;
    state->waiting = WAITING_NOTHING;
    group->failing_since = director->scene->now;
    if (++group->placed == 1)
        anchor_group(director, state, &check->point);
    if (group->placed == group->size)
        wits_populations_end_group(director, state);
}
