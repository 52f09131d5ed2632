/* Raycasts for sight: sending them to the game in batches, and accepting its answers whenever they come. */
#include "core/perception/state.h"

/* A ray that the game leaves unanswered for this long, or behind this many later checks, counts as blocked. */
#define PATIENCE (3 * MICROS_PER_SECOND)
enum {
    MAX_OPEN_CHECKS = 1 << 17,
    POINT_BITS = 3,
    CHECKS_AHEAD = 4 /* how early a verdict's state is prefetched */
};

/* Metres above their positions at which things without a stance are looked at. */
#define LOW_POINT 0.25
#define PLACE_POINT 1.0

/* The stance whose sample points a check's rays go to, or NULL if they go to the game's own points or to just one. */
static inline const stance_def *stance_of(const perception *senses, const check *asked)
{
    bool is_upright = asked->purpose < CHECK_PLACE && (asked->aspect == WITS_ASPECT_ORDINARY || asked->fell);
    return is_upright && presence_of(senses, asked->subject)->points.count == 0
               ? wits_sight_stance(senses, asked->subject)
               : NULL;
}

SPECIALISED wits_vec3 offset_of(const perception *senses, const check *asked, const stance_def *stance, uint32_t point)
{
    wits_vec3 up = senses->scene->objects.up;
    if (!stance) {
        const presence *look = presence_of(senses, asked->subject);
        if (look->points.count > 0)
            return look->points.items[point < look->points.count ? point : 0];
        return vec_scale(up, asked->purpose >= CHECK_PLACE ? PLACE_POINT : LOW_POINT);
    }
    sample_point sample = stance->points[point < stance->point_count ? point : 0];
    if (sample.across == 0)
        return vec_scale(up, sample.up);
    wits_vec3 ahead = vec_sub(asked->position, asked->eye);
    wits_vec3 across = vec_unit(vec_cross(ahead, senses->scene->objects.turn_axis), wits_vec(1, 0, 0));
    return vec_add(vec_scale(across, sample.across), vec_scale(up, sample.up));
}

SPECIALISED void aim_ray(const perception *senses, const check *asked, const stance_def *stance, uint32_t point,
                         wits_ray *ray)
{
    ray->to = vec_add(asked->position, offset_of(senses, asked, stance, point));
    ray->from = asked->eye;
    ray->ticket = id_from_count(ID_SIGHT_RAY, asked->number << POINT_BITS | point);
    ray->agent = asked->agent;
    ray->target = asked->subject;
    ray->kind = WITS_RAY_SIGHT;
    ray->answer = WITS_RAY_PENDING;
}

wits_ray wits_rays_make(const perception *senses, const check *asked, uint32_t point)
{
    wits_ray ray;
    aim_ray(senses, asked, stance_of(senses, asked), point, &ray);
    return ray;
}

bool wits_perception_is_question(wits_id ticket)
{
    return ticket >> POINT_BITS == id_from_count(ID_SIGHT_RAY, 0) >> POINT_BITS;
}

uint32_t wits_rays_send(perception *senses, check *asked, uint32_t most)
{
    heap *pool = senses->scene->memory;
    ray_queue *queue = &senses->rays;
    uint32_t first = queue->batch.count;
    if (asked->cancelled || !array_reserve(pool, &queue->batch, first + WITS_MAX_SAMPLE_POINTS) ||
        !array_reserve(pool, &queue->askers, first + WITS_MAX_SAMPLE_POINTS))
        return 0;
    most = most < queue->room ? most : queue->room;
    const stance_def *stance = stance_of(senses, asked);
    uint32_t asker = (uint32_t)(asked - queue->checks.items);
    uint32_t count = 0;
    unsigned unsent = asked->wanted & ~(unsigned)asked->sent;
    for (; unsent && count < most; unsent &= unsent - 1, count++) {
        aim_ray(senses, asked, stance, lowest_bit(unsent), &queue->batch.items[first + count]);
        queue->askers.items[first + count] = asker;
    }
    asked->sent |= (uint8_t)(asked->wanted & ~unsent);
    queue->batch.count = queue->askers.count = first + count;
    queue->room -= count;
    return count;
}

static bool record_answer(check *asked, wits_id ticket, bool clear)
{
    uint8_t bit = (uint8_t)(1U << (ticket % WITS_MAX_SAMPLE_POINTS));
    if (asked->cancelled || !(asked->sent & bit) || asked->answered & bit)
        return false;
    asked->answered |= bit;
    asked->clear |= clear ? bit : 0;
    return true;
}

bool wits_perception_answer_ray(perception *senses, wits_id ticket, bool clear)
{
    ray_queue *queue = &senses->rays;
    uint64_t number = (ticket - id_from_count(ID_SIGHT_RAY, 0)) >> POINT_BITS;
    for (uint32_t low = 0, high = queue->checks.count; id_is(ticket, ID_SIGHT_RAY) && low < high;) {
        uint32_t middle = (low + high) / 2;
        check *asked = &queue->checks.items[middle];
        if (asked->number == number)
            return record_answer(asked, ticket, clear);
        if (asked->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

static void cast_batch(perception *senses)
{
    ray_queue *queue = &senses->rays;
    const wits_world *world = &senses->scene->world;
    if (world->cast_rays && queue->batch.count > 0)
        world->cast_rays(world->user, queue->batch.items, queue->batch.count, sizeof(wits_ray));
    for (uint32_t i = 0; i < queue->batch.count; i++) {
        const wits_ray *ray = &queue->batch.items[i];
        wits_ray_answer answer = world->cast_rays ? ray->answer : WITS_RAY_CLEAR;
        if (answer != WITS_RAY_PENDING)
            record_answer(&queue->checks.items[queue->askers.items[i]], ray->ticket, answer == WITS_RAY_CLEAR);
    }
    senses->counts.rays += queue->batch.count;
    queue->batch.count = queue->askers.count = 0;
}

/* Allies and bystanders are too many to keep. */
static void note_look(perception *senses, const check *asked, bool is_unanswered)
{
    if (asked->purpose == CHECK_ENEMY || asked->aspect != WITS_ASPECT_ORDINARY)
        *recent_look(&senses->recent, asked->agent, asked->subject) =
            (past_look){asked->agent,    asked->subject, asked->eye,   asked->position, asked->asked_at, 1,
                        asked->answered, asked->clear,   is_unanswered};
}

/* Returns true when the check is complete. */
static bool settle(perception *senses, check *asked, bool is_crowded_out)
{
    micros now = senses->scene->now;
    observer *self = observer_of(senses, asked->agent);
    const object *subject = objects_find(&senses->scene->objects, asked->subject);
    if (asked->cancelled || !self || !subject || subject->suspended || !can_perceive(senses, self))
        return true;
    bool is_unanswered = asked->answered != asked->wanted;
    if (is_unanswered) {
        if (now - asked->asked_at < PATIENCE && !is_crowded_out)
            return false;
        if (is_crowded_out)
            wits_scene_note_cut(
                senses->scene, NOWHERE,
                "more than %d subjects await the game's answer to a ray, and the oldest count as hidden",
                MAX_OPEN_CHECKS);
        else
            wits_scene_note_cut(senses->scene, NOWHERE,
                                "the game left a ray unanswered for %g s, so it counts as blocked",
                                seconds_from(PATIENCE));
        senses->counts.unanswered_rays += count_points(asked->wanted & ~(unsigned)asked->answered);
        asked->wanted = asked->all;
    }
    if (now - asked->since > senses->counts.worst_delay)
        senses->counts.worst_delay = now - asked->since;
    note_look(senses, asked, is_unanswered);
    if (asked->purpose != CHECK_ENEMY) {
        wits_instant_sight_conclude(senses, self, asked);
        return true;
    }
    if (wits_sight_conclude(senses, self, asked))
        return true;
    asked->wanted = asked->all;
    return false;
}

/* One look's checks come together, and its first asks for the observer. `coming` is not the first in the queue. */
static void prefetch_for(const perception *senses, const check *coming)
{
    const observer *self = coming->agent != coming[-1].agent ? observer_of(senses, coming->agent) : NULL;
    if (self)
        observer_prefetch(self);
}

void wits_rays_cast(perception *senses)
{
    ray_queue *queue = &senses->rays;
    cast_batch(senses);
    uint32_t count = queue->checks.count;
    for (uint32_t i = 0; i < count; i++) {
        if (i + CHECKS_AHEAD < count)
            prefetch_for(senses, &queue->checks.items[i + CHECKS_AHEAD]);
        if (settle(senses, &queue->checks.items[i], count - i > MAX_OPEN_CHECKS))
            queue->checks.items[i].cancelled = true;
    }
    /* Cleared only now, because the game may answer a ticket from inside light_at. */
    queue->checks.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        check *asked = &queue->checks.items[i];
        if (asked->cancelled) {
            if (!asked->is_fresh)
                wits_table_release(asked->props);
            continue;
        }
        asked->props = asked->is_fresh ? wits_table_share(check_props(senses, asked)) : asked->props;
        asked->is_fresh = false;
        queue->checks.items[queue->checks.count++] = *asked;
    }
}

static bool spans_meet(double from, double to, double low, double high)
{
    /* Metres by which a sample point may stand off from its body's position. */
    const double margin = 2;
    return (from < to ? from : to) - margin <= high && (from < to ? to : from) + margin >= low;
}

/* Results are not cached between looks, so only pending raycasts are affected. The next look casts them again. */
void wits_perception_invalidate(perception *senses, wits_vec3 low, wits_vec3 high)
{
    for (uint32_t i = 0; i < senses->rays.checks.count; i++) {
        check *asked = &senses->rays.checks.items[i];
        asked->cancelled |= asked->sent && spans_meet(asked->eye.x, asked->position.x, low.x, high.x) &&
                            spans_meet(asked->eye.y, asked->position.y, low.y, high.y) &&
                            spans_meet(asked->eye.z, asked->position.z, low.z, high.z);
    }
}

void wits_rays_dispose(perception *senses)
{
    ray_queue *queue = &senses->rays;
    for (uint32_t i = 0; i < queue->checks.count; i++)
        wits_table_release(queue->checks.items[i].props);
    array_free(senses->scene->memory, &queue->checks);
    array_free(senses->scene->memory, &queue->batch);
    array_free(senses->scene->memory, &queue->askers);
}
