/* Lines of sight and of fire that scripts ask about: raycasts, sent in batches and cached for each agent. */
#include "core/places/line_of_sight.h"

/* A ray is cast again once either end has moved this far; bare points in one cell of this size share an answer. */
#define DRIFT_METRES 0.25
/* It is also cast again at this age, in case geometry moved without wits_invalidate. */
#define FRESH_FOR (2 * MICROS_PER_SECOND)
#define KEPT_FOR (3 * MICROS_PER_SECOND)
/* Once either end has moved this far, as after a teleport, the old answer is not even used until the new one comes. */
#define OBSOLETE_METRES 8.0

void wits_lines_init(sight_lines *lines, scene_state *scene, uint32_t per_tick)
{
    *lines = (sight_lines){.asked = {.scene = scene,
                                     .sort = ID_SCRIPT_RAY,
                                     .entry_size = sizeof(ray_question),
                                     .kept_for = KEPT_FOR,
                                     .per_tick = per_tick,
                                     .allowance = per_tick}};
}

void wits_lines_dispose(sight_lines *lines)
{
    array_free(lines->asked.scene->memory, &lines->batch);
    wits_questions_dispose(&lines->asked);
}

static uint64_t add_end(uint64_t key, located end)
{
    return end.id ? hash_combine(key, end.id) : question_key(key, end.position, DRIFT_METRES);
}

static uint64_t key_of(uint64_t asker, const line_request *request)
{
    uint64_t key = add_end(add_end(hash_combine(asker, request->kind), request->from), request->to);
    return question_key(key, wits_vec(request->from_height, request->to_height, request->aside), 0.01);
}

/* The body at either end that is not the agent's own. */
static wits_id target_of(wits_id agent, const line_request *request)
{
    bool to_other = id_is(request->to.id, ID_OBJECT) && request->to.id != agent;
    bool from_other = id_is(request->from.id, ID_OBJECT) && request->from.id != agent;
    if (from_other)
        return request->from.id;
    return to_other ? request->to.id : WITS_NONE;
}

bool wits_lines_is_clear(sight_lines *lines, wits_id agent, const line_request *request, bool *known)
{
    const scene_state *scene = lines->asked.scene;
    *known = !scene->world.cast_rays;
    if (*known)
        return true;
    uint64_t asker = request->from.id == agent || request->to.id == agent ? question_asker(scene, agent) : agent;
    question *entry = wits_questions_find(&lines->asked, key_of(asker, request), agent);
    if (!entry)
        return request->guess;
    wits_vec3 up = scene->objects.up;
    wits_vec3 from = vec_add(request->from.position, vec_scale(up, request->from_height));
    wits_vec3 to = vec_add(request->to.position, vec_scale(up, request->to_height));
    if (request->aside != 0)
        to = vec_add(to, vec_scale(vec_unit(vec_cross(up, vec_sub(to, from)), wits_vec(0, 0, 0)), request->aside));
    double moved_squared =
        clamp(vec_distance_squared(entry->from, from), vec_distance_squared(entry->to, to), INFINITY);
    bool stale = scene->now - entry->asked > FRESH_FOR || moved_squared > DRIFT_METRES * DRIFT_METRES;
    if (moved_squared > OBSOLETE_METRES * OBSOLETE_METRES && !scene->observing) {
        entry->answered = false;
        entry->state = entry->state == QUESTION_WAITING ? QUESTION_WAITING : QUESTION_OUTDATED;
    }
    if (wits_questions_renew(&lines->asked, entry, stale)) {
        entry->from = from;
        entry->to = to;
        as_ray(entry)->target = target_of(agent, request);
        entry->as.ray.kind = (uint8_t)request->kind;
        if (!entry->answered)
            entry->as.ray.clear = request->guess;
        if (scene->turn_based) {
            uint32_t contradicted = lines->asked.contradicted.count;
            wits_lines_send(lines);
            lines->asked.contradicted.count = contradicted; /* the agent has not used a guess */
        }
    }
    *known = entry->answered;
    return entry->answered ? entry->as.ray.clear : request->guess;
}

bool wits_lines_answer(sight_lines *lines, wits_id ticket, bool clear)
{
    question *entry = wits_questions_settle(&lines->asked, ticket);
    if (!entry)
        return false;
    if (entry->as.ray.clear != clear)
        wits_questions_surprise(&lines->asked, entry->agent);
    entry->as.ray.clear = clear;
    return true;
}

void wits_lines_send(sight_lines *lines)
{
    const scene_state *scene = lines->asked.scene;
    uint32_t count = wits_questions_due(&lines->asked);
    if (count == 0 || !array_reserve(scene->memory, &lines->batch, count))
        return;
    for (uint32_t i = 0; i < count; i++) {
        wits_ray *ray = &lines->batch.items[i];
        wits_id ticket;
        question *entry = wits_questions_take(&lines->asked, i, &ticket);
        *ray = (wits_ray){.ticket = ticket,
                          .agent = entry->agent,
                          .target = as_ray(entry)->target,
                          .from = entry->from,
                          .to = entry->to,
                          .kind = (wits_ray_kind)entry->as.ray.kind};
    }
    wits_questions_drop(&lines->asked, count);
    scene->world.cast_rays(scene->world.user, lines->batch.items, count, sizeof(wits_ray));
    for (const wits_ray *ray = lines->batch.items; ray < lines->batch.items + count; ray++)
        if (ray->answer != WITS_RAY_PENDING)
            wits_lines_answer(lines, ray->ticket, ray->answer == WITS_RAY_CLEAR);
}

static bool spans_overlap(double a, double b, double low, double high)
{
    return fmin(a, b) <= high && fmax(a, b) >= low;
}

void wits_lines_invalidate(sight_lines *lines, wits_vec3 low, wits_vec3 high)
{
    for (uint32_t index = 0; index < lines->asked.count; index++) {
        question *entry = questions_at(&lines->asked, index);
        if ((entry->state != QUESTION_CURRENT && entry->state != QUESTION_SENT) ||
            !spans_overlap(entry->from.x, entry->to.x, low.x, high.x) ||
            !spans_overlap(entry->from.y, entry->to.y, low.y, high.y) ||
            !spans_overlap(entry->from.z, entry->to.z, low.z, high.z))
            continue;
        entry->state = QUESTION_OUTDATED;
        wits_questions_surprise(&lines->asked, entry->agent);
    }
}
