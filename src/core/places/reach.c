/* Reach: whether an agent should set out for a destination, given its post, its failed moves and the game's routes.
 *
 * Two things hold back an agent whose moves fail. Each dead end has a back-off, which doubles. And the agent has an
 * allowance of failures (a token bucket), which bounds them however many destinations it tries: 3, and 3 more in a
 * minute. */
#include "core/places/reach.h"

#define FIRST_BACKOFF (2 * MICROS_PER_SECOND)
#define ALLOWED_FAILURES 3
#define REFILL_EVERY (20 * MICROS_PER_SECOND)
#define FORGOTTEN_AFTER (120 * MICROS_PER_SECOND)

/* Destinations this close together are one. */
#define SAME_SPOT_METRES 0.5
/* A dead end is wider the farther away it is, and wider for a destination that may shift than for a place. */
#define RADIUS_PER_METRE 0.25
#define LEAST_SHIFT_METRES 1.5
/* A walk inside a post that is longer than this many of its radii has to lead out of it. */
#define LONGEST_WALK_IN_RADII 4

static scene_state *scene_of(const reach_memory *reach)
{
    return reach->paths->asked.scene;
}

static wits_vec3 position_of(const reach_memory *reach, wits_id agent)
{
    return objects_find(&scene_of(reach)->objects, agent)->position;
}

static void forget_dead_end(heap *memory, walker *one, uint32_t index)
{
    wits_string_release(memory, one->dead_ends.items[index].why);
    array_remove(&one->dead_ends, index);
}

static void dispose_walker(heap *memory, walker *one)
{
    while (one->dead_ends.count > 0)
        forget_dead_end(memory, one, one->dead_ends.count - 1);
    array_free(memory, &one->dead_ends);
}

void wits_reach_dispose(reach_memory *reach)
{
    heap *memory = scene_of(reach)->memory;
    for (uint32_t i = 0; i < reach->walkers.count; i++)
        dispose_walker(memory, &reach->walkers.items[i]);
    array_free(memory, &reach->walkers);
    wits_map_dispose(memory, &reach->by_agent);
    wits_text_dispose(&reach->sentence);
}

walker *wits_reach_walker(const reach_memory *reach, wits_id agent)
{
    uint64_t found = wits_map_get(&reach->by_agent, agent);
    return found ? &reach->walkers.items[found - 1] : NULL;
}

const walker *wits_reach_post(const reach_memory *reach, wits_id agent)
{
    const walker *one = wits_reach_walker(reach, agent);
    return one && one->post_radius > 0 ? one : NULL;
}

/* NULL when out of memory. */
static walker *make_walker(reach_memory *reach, wits_id agent)
{
    heap *memory = scene_of(reach)->memory;
    walker *one = wits_reach_walker(reach, agent);
    uint32_t count = reach->walkers.count;
    if (one || !array_reserve(memory, &reach->walkers, count + 1) ||
        !wits_map_put(memory, &reach->by_agent, agent, count + 1))
        return one;
    reach->walkers.items[reach->walkers.count++] = (walker){.agent = agent};
    return &reach->walkers.items[count];
}

void wits_reach_remove(reach_memory *reach, wits_id agent)
{
    heap *memory = scene_of(reach)->memory;
    walker *one = wits_reach_walker(reach, agent);
    if (!one)
        return;
    dispose_walker(memory, one);
    wits_map_remove(&reach->by_agent, agent);
    *one = reach->walkers.items[--reach->walkers.count];
    /* The map has just lost a key, so it need not grow. */
    if (one->agent != agent)
        (void)wits_map_put(memory, &reach->by_agent, one->agent, (uint64_t)(one - reach->walkers.items) + 1);
}

/* ---- Judging ---- */

static bool is_forgotten(const reach_memory *reach, const dead_end *end)
{
    return scene_of(reach)->now - end->failed_at >= FORGOTTEN_AFTER;
}

/* Of the dead ends that cover a point, the one that failed last; NULL for none. */
static dead_end *dead_end_at(const reach_memory *reach, const walker *one, wits_vec3 point, bool exactly)
{
    for (uint32_t i = one ? one->dead_ends.count : 0; i-- > 0;) {
        dead_end *end = &one->dead_ends.items[i];
        if (!is_forgotten(reach, end) &&
            vec_distance(end->position, point) <= (exactly ? SAME_SPOT_METRES : end->radius))
            return end;
    }
    return NULL;
}

static bool can_afford(const walker *one, micros now, int failures)
{
    return one->rested_at - now <= (ALLOWED_FAILURES - failures) * REFILL_EVERY;
}

/* A retry leaves the last of the allowance alone, so that one dead end does not keep the agent from going elsewhere. */
static reach_verdict judge_by_failures(const reach_memory *reach, const walker *one, wits_vec3 to, bool exactly)
{
    micros now = scene_of(reach)->now;
    const dead_end *end = dead_end_at(reach, one, to, exactly);
    if (end && (now < end->retry_at || !can_afford(one, now, end->reopened && !end->misled ? 1 : 2)))
        return REACH_DEAD_END;
    return can_afford(one, now, 1) ? REACH_OPEN : REACH_RESTING;
}

reach_answer wits_reach_judge(reach_memory *reach, wits_id agent, located to, reach_test test)
{
    const walker *one = wits_reach_walker(reach, agent);
    wits_vec3 from = position_of(reach, agent);
    reach_answer answer = {REACH_OPEN, true, vec_distance(from, to.position)};
    bool goes_nowhere = answer.cost <= SAME_SPOT_METRES;
    bool has_post = one && one->post_radius > 0 && test != REACH_FORCED && !goes_nowhere;
    if (has_post && vec_distance(one->post, to.position) > one->post_radius)
        answer.verdict = REACH_OFF_POST;
    else if (one)
        answer.verdict = judge_by_failures(reach, one, to.position, test == REACH_FORCED);
    if (answer.verdict || test != REACH_ASKING || goes_nowhere)
        return answer;
    bool is_inside = has_post && vec_distance(one->post, from) <= one->post_radius;
    double longest = is_inside ? LONGEST_WALK_IN_RADII * fmax(one->post_radius, 1) : INFINITY;
    answer.cost = wits_paths_route(reach->paths, agent, to, &answer.known);
    if (isinf(answer.cost))
        answer.verdict = REACH_NO_ROUTE;
    else if (answer.cost > longest)
        answer.verdict = REACH_OFF_POST;
    return answer;
}

const char *wits_reach_reason(reach_verdict verdict)
{
    static const char *const reasons[] = {
        [REACH_OFF_POST] = "that would take the agent away from its post",
        [REACH_DEAD_END] = "a move there failed, and it is too soon to try again",
        [REACH_RESTING] = "too many of the agent's moves have failed, so it stays where it is for a while",
        [REACH_NO_ROUTE] = "there is no route",
    };
    return reasons[verdict];
}

const char *wits_reach_explain(reach_memory *reach, wits_id agent, wits_vec3 to, reach_verdict verdict)
{
    const walker *one = wits_reach_walker(reach, agent);
    const dead_end *end = verdict == REACH_DEAD_END ? dead_end_at(reach, one, to, false) : NULL;
    if (verdict == REACH_RESTING && one->dead_ends.count > 0)
        end = &one->dead_ends.items[one->dead_ends.count - 1];
    if (!end || !end->why)
        return wits_reach_reason(verdict);
    wits_text_clear(&reach->sentence);
    wits_text_add(&reach->sentence, "%s (%s)", wits_reach_reason(verdict), end->why);
    return reach->sentence.failed ? wits_reach_reason(verdict) : text_string(&reach->sentence);
}

void wits_reach_describe(const reach_memory *reach, wits_id agent, wits_table *out)
{
    const walker *one = wits_reach_walker(reach, agent);
    if (wits_reach_post(reach, agent)) {
        wits_table *post = wits_table_add_table(out, "post");
        wits_table_add(post, "position", wits_vector(one->post));
        wits_table_add(post, "radius", wits_number(one->post_radius));
    }
    wits_table *list = NULL;
    for (uint32_t i = 0; one && i < one->dead_ends.count; i++) {
        const dead_end *end = &one->dead_ends.items[i];
        if (is_forgotten(reach, end))
            continue;
        list = list ? list : wits_table_add_table(out, "dead_ends");
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "position", wits_vector(end->position));
        wits_table_add(row, "radius", wits_number(end->radius));
        wits_table_add(row, "until", wits_number(seconds_from(end->retry_at)));
        wits_table_add(row, "reason", value_from_string(end->why));
    }
}

/* ---- Remembering ---- */

bool wits_reach_set_post(reach_memory *reach, wits_id agent, wits_vec3 centre, double radius)
{
    walker *one = radius > 0 ? make_walker(reach, agent) : wits_reach_walker(reach, agent);
    if (!one)
        return radius == 0;
    if (radius != one->post_radius || !vec_equal(centre, one->post))
        wits_questions_surprise(&reach->paths->asked, agent);
    one->post = centre;
    one->post_radius = radius;
    return true;
}

/* The dead ends stay in the order of their latest failures. */
void wits_reach_note_failure(reach_memory *reach, wits_id agent, located to, const char *why)
{
    scene_state *scene = scene_of(reach);
    walker *one = make_walker(reach, agent);
    if (!one)
        return;
    micros in_debt = scene->now + ALLOWED_FAILURES * REFILL_EVERY;
    one->rested_at = (one->rested_at > scene->now ? one->rested_at : scene->now) + REFILL_EVERY;
    one->rested_at = one->rested_at < in_debt ? one->rested_at : in_debt;
    const object *place = objects_find(&scene->objects, to.id);
    double least = place && place->type == OBJECT_PLACE ? SAME_SPOT_METRES : LEAST_SHIFT_METRES;
    double radius = vec_distance(position_of(reach, agent), to.position) * RADIUS_PER_METRE;
    dead_end added = {.position = to.position, .radius = clamp(radius, least, MAX_DEAD_END_RADIUS), .failures = 1};
    const dead_end *old = dead_end_at(reach, one, to.position, false);
    if (old) {
        added.failures = (uint8_t)(old->failures + (old->failures < MAX_DEAD_END_FAILURES));
        added.misled = old->misled || old->reopened;
    }
    added.failed_at = scene->now;
    added.retry_at = scene->now + (FIRST_BACKOFF << (added.failures - 1));
    if (old && vec_distance(old->position, to.position) <= SAME_SPOT_METRES)
        forget_dead_end(scene->memory, one, (uint32_t)(old - one->dead_ends.items));
    else if (one->dead_ends.count == MAX_DEAD_ENDS)
        forget_dead_end(scene->memory, one, 0);
    if (!array_reserve(scene->memory, &one->dead_ends, one->dead_ends.count + 1))
        return;
    added.why = wits_string_copy(scene->memory, why);
    one->dead_ends.items[one->dead_ends.count++] = added;
}

void wits_reach_note_arrival(reach_memory *reach, wits_id agent, wits_vec3 at)
{
    walker *one = wits_reach_walker(reach, agent);
    for (uint32_t i = one ? one->dead_ends.count : 0; i-- > 0;) {
        dead_end *end = &one->dead_ends.items[i];
        double apart = vec_distance(end->position, at);
        if (apart <= LEAST_SHIFT_METRES && apart <= end->radius)
            forget_dead_end(scene_of(reach)->memory, one, i);
        else if (apart <= end->radius)
            end->radius = apart / 2;
    }
}

void wits_reach_forget(reach_memory *reach, wits_id agent)
{
    walker *one = wits_reach_walker(reach, agent);
    while (one && one->dead_ends.count > 0)
        forget_dead_end(scene_of(reach)->memory, one, one->dead_ends.count - 1);
}

void wits_reach_reopen(reach_memory *reach)
{
    micros now = scene_of(reach)->now;
    for (walker *one = reach->walkers.items; one != END_OF(reach->walkers.items, reach->walkers.count); one++) {
        for (uint32_t i = 0; i < one->dead_ends.count; i++) {
            one->dead_ends.items[i].reopened = true;
            one->dead_ends.items[i].retry_at = now;
        }
    }
    wits_paths_reopen(reach->paths);
}
