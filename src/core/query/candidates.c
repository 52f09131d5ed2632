/* Gathering a query's candidates, from what the agent believes. */
#include "core/query/run.h"

#include "core/perception/beliefs.h"
#include "support/portable_math.h"
#include "support/sort.h"

#define FULL_TURN (2 * 3.14159265358979323846)

enum {
    RECALL_WORK = 6,
    RING_POINT_WORK = 30,
    RING_STEPS = 8 /* of the default lattice, in a ring's radius */
};

static bool locate_value(const query_run *run, wits_value reference, located *found)
{
    found->id = reference.type == WITS_ID ? reference.as.id : WITS_NONE;
    return wits_places_locate(run->places, run->request.agent, reference, &found->position);
}

static uint32_t call_for_references(query_run *run, const callback *function, wits_value *references, uint32_t capacity)
{
    const script_gate *scripts = &run->places->scene->scripts;
    script_call call = {function, run->request.agent, SCRIPT_READS, &run->request.subject, 1};
    uint32_t count = 0;
    const char *reason;
    query_collect_work(run);
    run->failed =
        run->failed || !scripts->call_for_references(scripts->user, &call, references, capacity, &count, &reason);
    return run->failed ? 0 : count;
}

bool wits_query_locate(query_run *run, const anchor *wanted, located *found)
{
    wits_value reference;
    switch (wanted->type) {
    case ANCHOR_AGENT:
        *found = (located){run->body->id, run->body->position};
        return true;
    case ANCHOR_TARGET:
        if (!run->knows_target) {
            reference = value_from_id(wits_perception_target(run->places->senses, run->body->id));
            run->has_target = locate_value(run, reference, &run->target);
            run->knows_target = true;
        }
        *found = run->target;
        return run->has_target;
    case ANCHOR_SUBJECT:
        return locate_value(run, run->request.subject, found);
    case ANCHOR_CENTRE:
        *found = run->centre;
        return true;
    case ANCHOR_FUNCTION:
        return call_for_references(run, &wanted->function, &reference, 1) > 0 && locate_value(run, reference, found);
    default:
        return false;
    }
}

static bool make_room(query_run *run, uint32_t count)
{
    run->places->work += (uint64_t)count * RECALL_WORK;
    run->out_of_memory |= !array_reserve(run->places->scene->memory, &run->candidates, run->candidates.count + count);
    return !run->out_of_memory;
}

/* There is room for it, and `distance` is from the centre. What the agent does not know of is no candidate. */
static inline void add(query_run *run, const located *where, double distance)
{
    candidate *added = &run->candidates.items[run->candidates.count];
    if (!where->id)
        added->known = (belief){.position = where->position, .confidence = 1};
    else if (!wits_perception_recall(run->places->senses, run->body->id, where->id, &added->known))
        return;
    /* Of equal scores the nearer to the centre wins. Places are gathered in no set order, so their slots decide next.
     */
    source_type source = run->request.query->source.type;
    float nearness = source == SOURCE_FUNCTION ? 0 : (float)distance;
    uint32_t bits;
    memcpy(&bits, &nearness, sizeof bits);
    added->tie_break = (uint64_t)bits << 32 | (source == SOURCE_PLACES ? id_slot(where->id) : run->candidates.count);
    prefetch_line(added->known.props);
    added->where = *where;
    added->score = 1;
    added->hides = 0;
    added->reason = NULL;
    added->step = 0;
    added->assumed = false;
    added->verdict = CANDIDATE_DEMOTED;
    run->farthest = distance > run->farthest ? distance : run->farthest;
    run->candidates.count++;
}

static void add_within(query_run *run, located where, double radius)
{
    double distance = vec_distance(where.position, run->centre.position);
    if (distance <= radius)
        add(run, &where, distance);
}

static int compare_places(const void *first, const void *second)
{
    const found_place *a = first, *b = second;
    return a->cost != b->cost ? a->cost > b->cost : a->tie_break > b->tie_break;
}

/* Places come in no set order, which only a report would show. */
static void gather_places(query_run *run)
{
    double covered = run->sweep.steps > 0 ? run->sweep.reach * run->sweep.reach : -1;
    run->out_of_memory |= !wits_places_widen(run->places, &run->sweep, &run->listed);
    if (run->reports)
        wits_sort(run->listed.items, run->listed.count, sizeof(found_place), compare_places);
    if (!make_room(run, run->listed.count))
        return;
    for (uint32_t i = 0; i < run->listed.count; i++) {
        const found_place *each = &run->listed.items[i];
        if (covered < 0 || vec_distance_squared(each->where.position, run->centre.position) > covered)
            add(run, &each->where, each->cost);
    }
}

static void gather_memories(query_run *run, const query_source *source)
{
    const perception *senses = run->places->senses;
    memory_query wanted = {.type = source->memory_type,
                           .kind = source->kind,
                           .by_age = true,
                           .max_age = micros_from(query_number(run, &source->max_age))};
    wits_id ids[MAX_MEMORIES];
    uint32_t count = wits_perception_list(senses, run->body->id, &wanted, ids, MAX_MEMORIES);
    run->places->work += 2 * wits_perception_memory_count(senses, run->body->id, BOARD_OWN) + count * count / 32;
    wits_places_spend(run->places, count);
    if (!make_room(run, count))
        return;
    for (uint32_t i = 0; i < count; i++) {
        located where;
        if (locate_value(run, wits_reference(ids[i]), &where))
            add_within(run, where, run->sweep.radius);
    }
}

static double snap(double coordinate, double step)
{
    return step > 0 ? (floor(coordinate / step) + 0.5) * step : coordinate;
}

/* The points are moved onto a lattice that is fixed to the world, so that they, and the game's answers about them, last
 * while the centre moves. */
static void gather_ring(query_run *run, const query_source *source)
{
    bool z_is_up = run->places->scene->objects.up.z != 0;
    wits_vec3 centre = run->centre.position;
    double radius = run->sweep.radius;
    double step = query_number(run, &source->step) < 0 ? radius / RING_STEPS : query_number(run, &source->step);
    uint32_t count = (uint32_t)query_number(run, &source->count);
    step = step < 0.001 ? 0 : step;
    wits_places_spend(run->places, count);
    run->places->work += (uint64_t)count * RING_POINT_WORK;
    if (!make_room(run, count))
        return;
    for (uint32_t i = 0; i < count; i++) {
        double x = snap(centre.x + radius * wits_math_cos(FULL_TURN * i / count), step);
        double depth = snap((z_is_up ? centre.y : centre.z) + radius * wits_math_sin(FULL_TURN * i / count), step);
        wits_vec3 point = z_is_up ? wits_vec(x, depth, centre.z) : wits_vec(x, centre.y, depth);
        const candidate *earlier = run->candidates.items;
        bool repeats =
            run->candidates.count > 0 && (vec_equal(point, earlier[0].where.position) ||
                                          vec_equal(point, earlier[run->candidates.count - 1].where.position));
        if (!repeats && vec_is_valid(point))
            add_within(run, (located){WITS_NONE, point}, INFINITY);
    }
}

static void gather_grid(query_run *run, const query_source *source)
{
    double step = query_number(run, &source->step);
    double radius = fmin(run->sweep.radius, step * MAX_COVER_STEPS);
    if (radius < run->sweep.radius)
        wits_scene_note_cut(run->places->scene, run->request.query->where,
                            "the grid of query \"%s\" would reach more than %d steps from its centre, and ends there",
                            scene_name(run->places->scene, run->request.query->name), MAX_COVER_STEPS);
    run->out_of_memory |= !wits_places_lattice(run->places, run->centre.position, radius, step, &run->listed);
    if (!make_room(run, run->listed.count))
        return;
    for (uint32_t i = 0; i < run->listed.count; i++)
        if (vec_is_valid(run->listed.items[i].where.position))
            add(run, &run->listed.items[i].where, run->listed.items[i].cost);
}

static void gather_listed(query_run *run, const query_source *source)
{
    wits_value listed[MAX_LISTED_CANDIDATES + 1];
    uint32_t count = call_for_references(run, &source->function, listed, COUNT_OF(listed));
    if (count > MAX_LISTED_CANDIDATES)
        wits_scene_note_cut(run->places->scene, source->function.where,
                            "the `from` of query \"%s\" gave more than %d candidates, and the rest are ignored",
                            scene_name(run->places->scene, run->request.query->name), MAX_LISTED_CANDIDATES);
    wits_places_spend(run->places, count);
    if (!make_room(run, count))
        return;
    for (uint32_t i = 0; i < count && i < MAX_LISTED_CANDIDATES; i++) {
        located where;
        if (locate_value(run, listed[i], &where))
            add_within(run, where, INFINITY);
    }
}

void wits_query_gather(query_run *run)
{
    const query_source *source = &run->request.query->source;
    run->sweep.finished = source->type != SOURCE_PLACES;
    if (source->type == SOURCE_PLACES)
        gather_places(run);
    else if (source->type == SOURCE_MEMORIES)
        gather_memories(run, source);
    else if (source->type == SOURCE_RING)
        gather_ring(run, source);
    else if (source->type == SOURCE_GRID)
        gather_grid(run, source);
    else
        gather_listed(run, source);
}
