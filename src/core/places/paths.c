/* Path costs: asked of the game in batches, and cached for each agent and destination. */
#include "core/places/paths.h"

#include "core/perception/beliefs.h"

/* Destinations in one cell of this size share an answer. */
#define DESTINATION_METRES 0.5
/* A cost is queried again once the agent or the threat has moved this far. */
#define DRIFT_METRES 2.0
/* An answer makes the agent replan when it differs from the guess by more than both of these. */
#define SURPRISE_METRES 1.0
#define SURPRISE_SHARE 0.1
/* An agent this near to the edge of a hazard counts as being in it. */
#define HAZARD_MARGIN_METRES 0.5
/* An answer that there is no route is checked again after this long, doubling each time. */
#define FIRST_RECHECK (2 * MICROS_PER_SECOND)
/* An answer that takes longer than this is no longer waited for. */
#define LEG_PATIENCE (2 * MICROS_PER_SECOND)
/* The first answer for a leg of a plan makes the agent replan unless it is this close to the straight line. */
#define GUESS_METRES 0.01
#define KEPT_FOR (10 * MICROS_PER_SECOND)

void wits_paths_init(path_costs *paths, scene_state *scene, const perception *senses, uint32_t per_tick)
{
    *paths = (path_costs){.asked = {.scene = scene,
                                    .sort = ID_PATH_QUERY,
                                    .entry_size = sizeof(path_question),
                                    .kept_for = KEPT_FOR,
                                    .per_tick = per_tick,
                                    .allowance = per_tick},
                          .senses = senses};
}

void wits_paths_dispose(path_costs *paths)
{
    array_free(paths->asked.scene->memory, &paths->batch);
    array_free(paths->asked.scene->memory, &paths->hazards);
    wits_questions_dispose(&paths->asked);
}

uint32_t wits_paths_hazards(const path_costs *paths, wits_id agent, wits_hazard *hazards)
{
    const route_rules *rules = paths->rules_of(paths->agents, agent);
    if (!rules || !rules->hazard_type)
        return 0;
    wits_id ids[WITS_MAX_HAZARDS];
    memory_query wanted = {.type = rules->hazard_type, .with_dismissed = true};
    uint32_t count = wits_perception_list(paths->senses, agent, &wanted, ids, WITS_MAX_HAZARDS);
    for (uint32_t i = 0; i < count; i++) {
        const memory *known = wits_perception_memory(paths->senses, agent, ids[i]);
        double radius = wits_to_number(wits_table_get(known->props, "radius"), NAN);
        hazards[i] =
            (wits_hazard){known->position, radius >= 0 ? fmin(radius, MAX_HAZARD_RADIUS) : rules->hazard_radius};
    }
    return count;
}

/* A path cost leaves out a hazard that the agent is in, so that no surprising answer delays its escape. */
static uint32_t hazards_ahead(const path_costs *paths, wits_id agent, wits_vec3 from, wits_hazard *hazards)
{
    uint32_t kept = 0;
    for (uint32_t i = 0, count = wits_paths_hazards(paths, agent, hazards); i < count; i++)
        if (vec_distance(from, hazards[i].position) > hazards[i].radius + HAZARD_MARGIN_METRES)
            hazards[kept++] = hazards[i];
    return kept;
}

/* It changes when a hazard comes, goes or moves. 0 for none. */
static uint32_t hash_of_hazards(const path_costs *paths, wits_id agent, wits_vec3 from)
{
    wits_hazard hazards[WITS_MAX_HAZARDS];
    uint32_t hash = 0;
    for (uint32_t i = hazards_ahead(paths, agent, from, hazards); i-- > 0;)
        hash += (uint32_t)question_key((uint64_t)hazards[i].radius, hazards[i].position, DRIFT_METRES);
    return hash;
}

static bool is_stale(const scene_state *scene, question *entry, wits_vec3 from, const path_request *request)
{
    double drift = scene->turn_based ? 0 : DRIFT_METRES;
    return vec_distance(entry->from, from) > drift ||
           (request->penalty > 0 && vec_distance(as_path(entry)->threat, request->threat) > drift);
}

/* The game may open a door without saying so, and so a refusal does not stand for ever. */
static bool route_is_stale(const scene_state *scene, question *entry, wits_vec3 to)
{
    uint8_t refusals = entry->as.path.refusals;
    return vec_distance(entry->to, to) > (refusals ? DRIFT_METRES / 2 : DRIFT_METRES) ||
           (refusals && scene->now - entry->asked > FIRST_RECHECK << (refusals - 1));
}

/* In a turn the agent waits for the answer, so it has used no guess that the answer could contradict. */
static void send_now(path_costs *paths)
{
    uint32_t contradicted = paths->asked.contradicted.count;
    wits_paths_send(paths);
    if (paths->asked.scene->turn_based)
        paths->asked.contradicted.count = contradicted;
}

/* `moving` is the id of a destination that may move, and otherwise WITS_NONE. */
static double read_cost(path_costs *paths, wits_id agent, const path_request *request, wits_id moving,
                        path_reader reader, bool *known)
{
    const scene_state *scene = paths->asked.scene;
    wits_vec3 from = objects_find(&scene->objects, agent)->position;
    double straight = vec_distance(from, request->to);
    *known = !scene->world.find_path_costs;
    if (*known)
        return straight;
    uint64_t key = hash_combine(question_asker(scene, agent), (uint64_t)ceil(request->penalty * 100));
    key = moving ? hash_combine(key, moving) : question_key(key, request->to, DESTINATION_METRES);
    question *entry = wits_questions_find(&paths->asked, key, agent);
    if (!entry)
        return straight;
    uint32_t hazards = reader == READ_COST ? hash_of_hazards(paths, agent, from) : as_path(entry)->hazards;
    bool stale = is_stale(scene, entry, from, request) || hazards != as_path(entry)->hazards ||
                 (reader == READ_ROUTE && route_is_stale(scene, entry, request->to));
    if (!scene->observing)
        entry->as.path.readers |= (uint8_t)reader;
    if (wits_questions_renew(&paths->asked, entry, stale)) {
        entry->from = from;
        entry->to = request->to;
        as_path(entry)->threat = request->threat;
        as_path(entry)->penalty = request->penalty;
        as_path(entry)->hazards = hazards;
        if (scene->turn_based)
            send_now(paths);
    }
    *known = entry->answered;
    if (!*known && reader == READ_ROUTE && !scene->observing)
        paths->awaited = wits_questions_slot(&paths->asked, entry) + 1;
    return fmax(straight + as_path(entry)->detour, 0);
}

double wits_paths_cost(path_costs *paths, wits_id agent, const path_request *request, bool *known)
{
    return read_cost(paths, agent, request, WITS_NONE, READ_COST, known);
}

double wits_paths_route(path_costs *paths, wits_id agent, located to, bool *known)
{
    const object *found = objects_find(&paths->asked.scene->objects, to.id);
    wits_id moving = found && found->type != OBJECT_PLACE ? to.id : WITS_NONE;
    return read_cost(paths, agent, &(path_request){.to = to.position}, moving, READ_ROUTE, known);
}

bool wits_paths_awaits_route(const path_costs *paths, wits_id agent)
{
    question *entry = paths->awaited ? questions_at(&paths->asked, paths->awaited - 1) : NULL;
    return entry && entry->agent == agent && !entry->answered;
}

static uint64_t key_of_later_leg(wits_id agent, wits_vec3 from, wits_vec3 to)
{
    return question_key(question_key(agent, from, DESTINATION_METRES), to, DESTINATION_METRES);
}

/* A leg keeps its answer when the agent reaches its start. Otherwise a new plan there would rest on a guess again. */
static uint64_t key_of_leg(const path_costs *paths, wits_id agent, const path_leg *leg)
{
    const scene_state *scene = paths->asked.scene;
    if (!leg->is_first)
        return key_of_later_leg(agent, leg->from, leg->to);
    if (leg->has_origin) {
        uint64_t key = key_of_later_leg(agent, leg->origin, leg->to);
        question *entry = wits_questions_held(&paths->asked, key);
        if (entry && entry->answered && !is_stale(scene, entry, leg->from, &(path_request){0}))
            return key;
    }
    return question_key(hash_combine(question_asker(scene, agent), 0), leg->to, DESTINATION_METRES);
}

static bool leg_is_stale(const scene_state *scene, question *entry, const path_leg *leg, uint32_t hazards)
{
    return is_stale(scene, entry, leg->from, &(path_request){0}) || hazards != as_path(entry)->hazards ||
           route_is_stale(scene, entry, leg->to);
}

double wits_paths_held_leg(path_costs *paths, wits_id agent, const path_leg *leg)
{
    const scene_state *scene = paths->asked.scene;
    double straight = vec_distance(leg->from, leg->to);
    question *entry = wits_questions_held(&paths->asked, key_of_leg(paths, agent, leg));
    if (!entry || !entry->answered)
        return straight;
    if (!scene->observing) {
        entry->used = scene->now;
        entry->as.path.readers |= READ_COST;
    }
    double metres = fmax(straight + as_path(entry)->detour, 0);
    bool is_current =
        entry->state == QUESTION_CURRENT && !leg_is_stale(scene, entry, leg, hash_of_hazards(paths, agent, leg->from));
    return is_current ? metres : fmin(metres, straight);
}

double wits_paths_ask_leg(path_costs *paths, wits_id agent, const path_leg *leg)
{
    const scene_state *scene = paths->asked.scene;
    double straight = vec_distance(leg->from, leg->to);
    question *entry =
        scene->world.find_path_costs ? wits_questions_find(&paths->asked, key_of_leg(paths, agent, leg), agent) : NULL;
    if (!entry)
        return straight;
    uint32_t hazards = hash_of_hazards(paths, agent, leg->from);
    if (wits_questions_renew(&paths->asked, entry, leg_is_stale(scene, entry, leg, hazards))) {
        entry->from = leg->from;
        entry->to = leg->to;
        as_path(entry)->hazards = hazards;
        send_now(paths);
    }
    if (!scene->observing)
        entry->as.path.readers |= READ_COST | READ_ROUTE | (entry->answered ? 0 : READ_GUESS);
    return fmax(straight + as_path(entry)->detour, 0);
}

bool wits_paths_awaits_leg(const path_costs *paths, wits_id agent, const path_leg *leg)
{
    const scene_state *scene = paths->asked.scene;
    question *entry = wits_questions_held(&paths->asked, key_of_leg(paths, agent, leg));
    return entry && !entry->answered && (entry->state != QUESTION_SENT || scene->now - entry->asked < LEG_PATIENCE);
}

static bool is_surprising(question *entry, double cost)
{
    double expected = vec_distance(entry->from, entry->to) + as_path(entry)->detour;
    if (!entry->as.path.readers)
        return false;
    if (entry->as.path.readers & READ_GUESS)
        return fabs(cost - expected) > GUESS_METRES;
    if (entry->as.path.readers == READ_ROUTE)
        return !isinf(cost) != !isinf(expected);
    return cost != expected && fabs(cost - expected) > fmax(SURPRISE_METRES, SURPRISE_SHARE * fmin(cost, expected));
}

bool wits_paths_answer(path_costs *paths, wits_id ticket, double cost)
{
    question *entry = wits_questions_settle(&paths->asked, ticket);
    if (!entry)
        return false;
    if (is_surprising(entry, cost))
        wits_questions_surprise(&paths->asked, entry->agent);
    entry->as.path.readers &= (uint8_t)~READ_GUESS;
    uint8_t refusals = entry->as.path.refusals;
    entry->as.path.refusals = isinf(cost) ? (uint8_t)(refusals + (refusals < MAX_PATH_REFUSALS)) : 0;
    as_path(entry)->detour = cost - vec_distance(entry->from, entry->to);
    return true;
}

void wits_paths_send(path_costs *paths)
{
    const scene_state *scene = paths->asked.scene;
    uint32_t count = wits_questions_due(&paths->asked);
    if (count == 0 || !array_reserve(scene->memory, &paths->batch, count) ||
        !array_reserve(scene->memory, &paths->hazards, (size_t)count * WITS_MAX_HAZARDS))
        return;
    for (uint32_t i = 0; i < count; i++) {
        wits_id ticket;
        question *entry = wits_questions_take(&paths->asked, i, &ticket);
        wits_hazard *hazards = &paths->hazards.items[(size_t)i * WITS_MAX_HAZARDS];
        /* Hazards make a route longer, and never close it. */
        uint32_t hazard_count = as_path(entry)->hazards ? hazards_ahead(paths, entry->agent, entry->from, hazards) : 0;
        paths->batch.items[i] = (wits_path_query){.ticket = ticket,
                                                  .agent = entry->agent,
                                                  .from = entry->from,
                                                  .to = entry->to,
                                                  .cost = WITS_PATH_PENDING,
                                                  .threat = as_path(entry)->threat,
                                                  .threat_penalty = as_path(entry)->penalty,
                                                  .hazards = hazard_count ? hazards : NULL,
                                                  .hazard_count = hazard_count};
    }
    wits_questions_drop(&paths->asked, count);
    scene->world.find_path_costs(scene->world.user, paths->batch.items, count, sizeof(wits_path_query));
    for (uint32_t i = 0; i < count; i++)
        if (paths->batch.items[i].cost >= 0)
            wits_paths_answer(paths, paths->batch.items[i].ticket, paths->batch.items[i].cost);
}

void wits_paths_reopen(path_costs *paths)
{
    for (uint32_t index = 0; index < paths->asked.count; index++) {
        question *entry = questions_at(&paths->asked, index);
        if (entry->state == QUESTION_CURRENT && entry->as.path.readers & READ_ROUTE && entry->as.path.refusals)
            entry->state = QUESTION_OUTDATED;
    }
}

static double distance_to_box(wits_vec3 point, wits_vec3 low, wits_vec3 high)
{
    return vec_distance(
        point, wits_vec(clamp(point.x, low.x, high.x), clamp(point.y, low.y, high.y), clamp(point.z, low.z, high.z)));
}

static bool may_depend_on(question *entry, wits_vec3 low, wits_vec3 high)
{
    /* A route through the box is at least this long, so a shorter one neither crossed it nor gains by it. */
    double through = distance_to_box(entry->from, low, high) + distance_to_box(entry->to, low, high);
    double cost = vec_distance(entry->from, entry->to) + as_path(entry)->detour + 1e-6;
    if (through <= cost)
        return true;
    /* Nor can the box block the threat's view of the route if it is farther from the threat than all of the route. */
    wits_vec3 threat = as_path(entry)->threat;
    return as_path(entry)->penalty > 0 &&
           distance_to_box(threat, low, high) <= vec_distance(threat, entry->from) + cost;
}

void wits_paths_invalidate(path_costs *paths, wits_vec3 low, wits_vec3 high)
{
    for (uint32_t index = 0; index < paths->asked.count; index++) {
        question *entry = questions_at(&paths->asked, index);
        if (entry->state == QUESTION_SENT || (entry->state == QUESTION_CURRENT && may_depend_on(entry, low, high))) {
            entry->state = QUESTION_OUTDATED;
            wits_questions_surprise(&paths->asked, entry->agent);
        }
    }
}
