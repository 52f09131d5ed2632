/* Path costs: asked of the game in batches, and cached for each agent and destination. */
#include "core/places/paths.h"

/* Destinations in one cell of this size share an answer. */
#define DESTINATION_METRES 0.5
/* A cost is queried again once the agent or the threat has moved this far. */
#define DRIFT_METRES 2.0
/* An answer makes the agent replan when it differs from the guess by more than both of these. */
#define SURPRISE_METRES 1.0
#define SURPRISE_SHARE 0.1
#define KEPT_FOR (10 * MICROS_PER_SECOND)

void wits_paths_init(path_costs *paths, scene_state *scene, uint32_t per_tick)
{
    *paths = (path_costs){
        .asked = {
            .scene = scene, .sort = ID_PATH_QUERY, .kept_for = KEPT_FOR, .per_tick = per_tick, .allowance = per_tick}};
}

void wits_paths_dispose(path_costs *paths)
{
    array_free(paths->asked.scene->memory, &paths->batch);
    wits_questions_dispose(&paths->asked);
}

static bool has_drifted(const scene_state *scene, const question *entry, wits_vec3 from, const path_request *request)
{
    double drift = scene->turn_based ? 0 : DRIFT_METRES;
    return vec_distance(entry->from, from) > drift ||
           (request->penalty > 0 && vec_distance(entry->as.path.threat, request->threat) > drift);
}

double wits_paths_cost(path_costs *paths, wits_id agent, const path_request *request, bool *known)
{
    const scene_state *scene = paths->asked.scene;
    wits_vec3 from = objects_find(&scene->objects, agent)->position;
    double straight = vec_distance(from, request->to);
    *known = !scene->world.find_path_costs;
    if (*known)
        return straight;
    uint64_t key = hash_combine(question_asker(scene, agent), (uint64_t)ceil(request->penalty * 100));
    question *entry = wits_questions_find(&paths->asked, question_key(key, request->to, DESTINATION_METRES), agent);
    if (!entry)
        return straight;
    if (wits_questions_renew(&paths->asked, entry, has_drifted(scene, entry, from, request))) {
        entry->from = from;
        entry->to = request->to;
        entry->as.path.threat = request->threat;
        entry->as.path.penalty = request->penalty;
        if (scene->turn_based) {
            uint32_t contradicted = paths->asked.contradicted.count;
            wits_paths_send(paths);
            paths->asked.contradicted.count = contradicted; /* the agent has not used a guess */
        }
    }
    *known = entry->answered;
    return fmax(straight + entry->as.path.detour, 0);
}

bool wits_paths_answer(path_costs *paths, wits_id ticket, double cost)
{
    question *entry = wits_questions_settle(&paths->asked, ticket);
    if (!entry)
        return false;
    double straight = vec_distance(entry->from, entry->to);
    double expected = straight + entry->as.path.detour;
    if (cost != expected && fabs(cost - expected) > fmax(SURPRISE_METRES, SURPRISE_SHARE * fmin(cost, expected)))
        wits_questions_surprise(&paths->asked, entry->agent);
    entry->as.path.detour = cost - straight;
    return true;
}

void wits_paths_send(path_costs *paths)
{
    const scene_state *scene = paths->asked.scene;
    uint32_t count = wits_questions_due(&paths->asked);
    if (count == 0 || !array_reserve(scene->memory, &paths->batch, count))
        return;
    for (uint32_t i = 0; i < count; i++) {
        wits_id ticket;
        const question *entry = wits_questions_take(&paths->asked, i, &ticket);
        paths->batch.items[i] = (wits_path_query){.ticket = ticket,
                                                  .agent = entry->agent,
                                                  .from = entry->from,
                                                  .to = entry->to,
                                                  .cost = WITS_PATH_PENDING,
                                                  .threat = entry->as.path.threat,
                                                  .threat_penalty = entry->as.path.penalty};
    }
    wits_questions_drop(&paths->asked, count);
    scene->world.find_path_costs(scene->world.user, paths->batch.items, count, sizeof(wits_path_query));
    for (uint32_t i = 0; i < count; i++)
        if (paths->batch.items[i].cost >= 0)
            wits_paths_answer(paths, paths->batch.items[i].ticket, paths->batch.items[i].cost);
}

static double distance_to_box(wits_vec3 point, wits_vec3 low, wits_vec3 high)
{
    return vec_distance(
        point, wits_vec(clamp(point.x, low.x, high.x), clamp(point.y, low.y, high.y), clamp(point.z, low.z, high.z)));
}

static bool may_depend_on(const question *entry, wits_vec3 low, wits_vec3 high)
{
    /* A route through the box is at least this long, so a shorter one neither crossed it nor gains by it. */
    double through = distance_to_box(entry->from, low, high) + distance_to_box(entry->to, low, high);
    double cost = vec_distance(entry->from, entry->to) + entry->as.path.detour + 1e-6;
    if (through <= cost)
        return true;
    /* Nor can the box block the threat's view of the route if it is farther from the threat than all of the route. */
    wits_vec3 threat = entry->as.path.threat;
    return entry->as.path.penalty > 0 && distance_to_box(threat, low, high) <= vec_distance(threat, entry->from) + cost;
}

void wits_paths_invalidate(path_costs *paths, wits_vec3 low, wits_vec3 high)
{
    for (uint32_t index = 0; index < paths->asked.entries.count; index++) {
        question *entry = &paths->asked.entries.items[index];
        if (entry->state == QUESTION_SENT || (entry->state == QUESTION_CURRENT && may_depend_on(entry, low, high))) {
            entry->state = QUESTION_OUTDATED;
            wits_questions_surprise(&paths->asked, entry->agent);
        }
    }
}
