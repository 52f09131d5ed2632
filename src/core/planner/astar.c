/* A* over subgoals, from the goal back to one that holds at the start.
 *
 * The heuristic is consistent, so a subgoal is expanded once. Ties go to the node that seems nearest to the start, then
 * to the one with fewest unmet atoms, then to the oldest.
 *
 * The bound on counts is the exception. It is expensive, so a node is queued with its parent's bound, and gets its own
 * only when it comes first. A subgoal may then be expanded again, if a cheaper way to it is found. */
#include "core/planner/integers.h"
#include "core/planner/search.h"
#include "core/planner/single_use.h"

#include <math.h>

enum {
    QUICK_TABLE_SIZE = 64, /* at first */
    THOROUGH_TABLE_SIZE = 1024,
    MOST_NODES = 1 << 29
};

/* Two costs that differ by less than this fraction are equal, apart from rounding. */
#define SAME_COST 1e-11

/* The sizes that the functions here are specialized for. */
typedef struct search_shape {
    size_t words, width; /* as the task's */
    size_t step_words;   /* of a set of usable steps */
    bool thorough;
} search_shape;

static search_shape shape_of(const plan_search *search)
{
    return (search_shape){search->task.words, search->task.width, words_for(search->bounds.usable.count + 1),
                          search->stage == STAGE_THOROUGH};
}

static bool is_smallest(search_shape shape)
{
    return shape.width == 1 && shape.step_words == 1;
}

SPECIALISED uint64_t *subgoal_of(const plan_search *search, size_t node, search_shape shape)
{
    return search->subgoals.items + node * shape.width;
}

/* The slot that holds this subgoal, or the empty one where it belongs. */
SPECIALISED uint32_t *slot_for(const plan_search *search, const uint64_t *subgoal, search_shape shape)
{
    uint64_t hash = 0;
    for (size_t w = 0; w < shape.width; w++) {
        hash ^= subgoal[w];
        hash = (hash ^ hash >> 29) * UINT64_C(0x9E3779B97F4A7C15);
    }
    for (size_t at = (size_t)((hash >> 32) * search->table.count >> 32);; at = (at + 1) & (search->table.count - 1)) {
        uint32_t *slot = &search->table.items[at];
        if (!*slot || bits_equal(subgoal_of(search, *slot - 1, shape), subgoal, shape.width))
            return slot;
    }
}

SPECIALISED bool beats(const plan_search *search, uint32_t slot, double cost)
{
    if (!slot)
        return true;
    const search_node *rival = &search->nodes.items[slot - 1];
    return rival->expanded ? search->counting == COUNTING_IN_USE && cost < rival->cost * (1 - SAME_COST)
                           : cost < rival->cost;
}

/* Enters a node in the table. False if its subgoal has one there that is as good. */
SPECIALISED bool claim(plan_search *search, uint32_t node, search_shape shape)
{
    uint32_t *slot = slot_for(search, subgoal_of(search, node, shape), shape);
    if (*slot == node + 1)
        return true;
    if (!beats(search, *slot, search->nodes.items[node].cost))
        return false;
    search->table_load += !*slot;
    *slot = node + 1;
    return true;
}

static bool clear_table(plan_search *search, uint32_t size)
{
    if (!array_reserve(search->task.memory, &search->table, size))
        return false;
    memset(search->table.items, 0, size * sizeof *search->table.items);
    search->table.count = size;
    search->table_load = 0;
    return true;
}

static bool grow_table(plan_search *search, size_t load)
{
    uint32_t size = search->table.count;
    while (size < load * 4)
        size *= 2;
    if (!clear_table(search, size))
        return false;
    search_shape shape = shape_of(search);
    for (uint32_t node = 0; node < search->nodes.count; node++)
        if (shape.thorough || search->nodes.items[node].expanded)
            claim(search, node, shape);
    return true;
}

SPECIALISED bool make_room(plan_search *search, uint32_t more, search_shape shape)
{
    heap *memory = search->task.memory;
    size_t total = (size_t)search->nodes.count + more;
    /* The quick stage enters only the nodes that it expands. */
    size_t load = (size_t)search->table_load + (shape.thorough ? more : 1);
    if (total > (uint64_t)search->budget * PLAN_SUBGOALS_PER_EXPANSION + PLAN_MAX_STEPS || total >= MOST_NODES) {
        search->task.limit = PLAN_LIMIT_SUBGOALS;
        return false;
    }
    return array_reserve(memory, &search->nodes, total) && array_reserve(memory, &search->open, total) &&
           array_reserve(memory, &search->subgoals, total * shape.width) &&
           (load * 2 <= search->table.count || grow_table(search, load));
}

SPECIALISED double greater(double first, double second)
{
    return first > second ? first : second;
}

/* The heuristic: a lower bound on the cost of reaching a subgoal. `*unmet` gets how many of its atoms do not hold at
 * the start. */
SPECIALISED double estimate(const plan_search *search, const uint64_t *subgoal, uint32_t *unmet, search_shape shape)
{
    const plan_bounds *bounds = &search->bounds;
    double bound = 0;
    double shared = 0;
    uint64_t landmarks = 0;
    if (shape.width > shape.words) {
        if (!bits_within(subgoal, bounds->reached, shape.words))
            return INFINITY;
        bound = wits_plan_integers_bound(&search->task, subgoal);
    }
    EACH_BIT (index, w, shape.words, subgoal[w] & ~search->task.start[w]) {
        const atom_bound *atom = &bounds->atoms.items[index];
        ++*unmet;
        bound = greater(bound, atom->cost);
        if (shape.thorough) {
            shared = greater(shared, atom->spare_cost);
            landmarks |= atom->landmarks;
        }
    }
    for (; landmarks; landmarks &= landmarks - 1)
        shared += bounds->landmark_costs[lowest_bit(landmarks)];
    return shape.thorough ? greater(bound, shared) : bound;
}

SPECIALISED double travel_bound(plan_search *search, uint32_t node, search_shape shape)
{
    if (!search->task.walks.are_chained || !search->travel.places)
        return 0;
    return wits_plan_travel_bound(&search->travel, &search->task, subgoal_of(search, node, shape));
}

SPECIALISED void enqueue(plan_search *search, uint32_t node, search_shape shape)
{
    uint32_t unmet = 0;
    double bound = estimate(search, subgoal_of(search, node, shape), &unmet, shape);
    if (shape.width > shape.words && shape.thorough)
        bound += travel_bound(search, node, shape);
    double total = search->nodes.items[node].cost + bound;
    if (total == INFINITY)
        return;
    if (shape.width > shape.words && search->counting == COUNTING_IN_USE &&
        total < search->frontier * (1 + SAME_COST)) {
        total = search->frontier;
        bound = greater(total - search->nodes.items[node].cost, 0);
    }
    /* The leading bits of the bound are enough for breaking ties. */
    uint32_t rank = (uint32_t)(queue_entry_of(bound, 0, 0).cost >> 41) << 10 | (unmet < 1023 ? unmet : 1023);
    queue_push(&search->open, queue_entry_of(total, rank, node));
}

SPECIALISED void index_servers(plan_search *search, search_shape shape)
{
    const uint32_t *usable = search->bounds.usable.items;
    uint64_t *restrict servers = search->servers.items;
    memset(servers, 0, search->task.atom_count * shape.step_words * sizeof *servers);
    for (size_t i = 0, count = search->bounds.usable.count; i < count; i++)
        EACH_BIT (atom, w, shape.words, task_role(&search->task, usable[i], SERVES, shape.words)[w])
            bits_add_within(servers + atom * shape.step_words, i, shape.step_words);
}

/* Lists the steps that serve one of a subgoal's atoms and forbid none, and returns how many. */
SPECIALISED size_t find_candidates(plan_search *search, const uint64_t *restrict subgoal, search_shape shape)
{
    const uint32_t *usable = search->bounds.usable.items;
    uint32_t *restrict candidates = search->candidates.items;
    size_t count = 0;
    for (size_t at = 0; at < shape.step_words; at++) {
        uint64_t serving = 0;
        EACH_BIT (atom, w, shape.words, subgoal[w])
            serving |= search->servers.items[atom * shape.step_words + at];
        for (; serving; serving &= serving - 1) {
            uint32_t step = candidates[count] = usable[member_at(at, serving)];
            count += !bits_meet(task_role(&search->task, step, FORBIDS, shape.words), subgoal, shape.words);
        }
    }
    return count;
}

SPECIALISED bool has_chained_walks(const plan_search *search, search_shape shape)
{
    return shape.width > shape.words && search->task.walks.are_chained;
}

/* The node and its subgoal have been written after the last. */
SPECIALISED void add_node(plan_search *search, uint32_t node, search_shape shape)
{
    if (shape.thorough && !claim(search, node, shape))
        return;
    search->nodes.count++;
    enqueue(search, node, shape);
}

/* The same with the cost of distance. A subgoal that holds at the start ends the search, but a shortcut could still
 * come before it, so then it has a second node, whose walk stays open. */
static void add_node_with_walks(plan_search *search)
{
    search_node added = search->nodes.items[search->nodes.count];
    plan_task *task = &search->task;
    search_shape shape = shape_of(search);
    const uint64_t *after = subgoal_of(search, added.parent, shape);
    uint64_t *before = subgoal_of(search, search->nodes.count, shape);
    bool holds = bits_within(before, task->start, shape.words);
    if (holds && task->walks.has_shortcuts) {
        search_node *unfinished = &search->nodes.items[search->nodes.count];
        unfinished->cost += wits_plan_walks_regress(task, added.step, after, before, false);
        if (before[task->walks.word] && unfinished->cost < INFINITY)
            add_node(search, search->nodes.count, shape);
        uint64_t *copy = subgoal_of(search, search->nodes.count, shape);
        bits_copy(copy, before, shape.width);
        before = copy;
    }
    added.is_first = holds;
    added.cost += wits_plan_walks_regress(task, added.step, after, before, holds);
    search->nodes.items[search->nodes.count] = added;
    if (added.cost < INFINITY)
        add_node(search, search->nodes.count, shape);
}

/* Adds the subgoal that has to hold before a step, for the parent's to hold after it. */
SPECIALISED void regress(plan_search *search, uint32_t parent, uint32_t index, search_shape shape)
{
    const plan_task *task = &search->task;
    const task_step *step = &task->steps.items[index];
    uint32_t node = search->nodes.count;
    const uint64_t *after = subgoal_of(search, parent, shape);
    uint64_t *before = subgoal_of(search, node, shape);
    for (size_t w = 0; w < shape.words; w++)
        before[w] =
            (after[w] & ~task_role(task, index, ADDS, shape.words)[w]) | task_role(task, index, NEEDS, shape.words)[w];
    if (shape.width > shape.words) {
        bits_copy(before + shape.words, after + shape.words, shape.width - shape.words);
        if (!wits_plan_integers_regress(task, step, before) ||
            (step->use && !wits_plan_uses_regress(task, index, before)))
            return;
    }
    search->nodes.items[node] =
        (search_node){search->nodes.items[parent].cost + step->cost, parent, (uint16_t)index, false, false, false};
    if (has_chained_walks(search, shape))
        add_node_with_walks(search);
    else
        add_node(search, node, shape);
}

SPECIALISED bool expand(plan_search *search, uint32_t node, search_shape shape)
{
    uint32_t count = (uint32_t)find_candidates(search, subgoal_of(search, node, shape), shape);
    search->nodes.items[node].expanded = true;
    search->result.expansions++;
    bool has_shortcuts = has_chained_walks(search, shape) && search->task.walks.has_shortcuts;
    if (has_shortcuts)
        count = wits_plan_walks_shortcuts(&search->task, &search->bounds, subgoal_of(search, node, shape),
                                          search->candidates.items, count);
    if (!make_room(search, has_shortcuts ? 2 * count : count, shape))
        return false;
    for (uint32_t i = 0; i < count; i++)
        regress(search, node, search->candidates.items[i], shape);
    return true;
}

/* Asks for the real cost of a node's step. False, with the node queued again, if that is more than its lower bound. */
SPECIALISED bool confirm(plan_search *search, uint32_t index, search_shape shape)
{
    search_node *node = &search->nodes.items[index];
    task_step *step = &search->task.steps.items[node->step];
    if (step->state == STEP_UNPRICED)
        wits_plan_task_price(&search->task, step);
    double cost = search->nodes.items[node->parent].cost + step->cost;
    if (has_chained_walks(search, shape))
        cost += wits_plan_walks_regress(&search->task, node->step, subgoal_of(search, node->parent, shape),
                                        subgoal_of(search, index, shape), node->is_first);
    if (cost <= node->cost)
        return true;
    node->cost = cost;
    enqueue(search, index, shape);
    return false;
}

/* Whether a node is still the best way to its subgoal, and as good as it seemed. */
SPECIALISED bool is_current(plan_search *search, uint32_t node, search_shape shape)
{
    uint32_t *slot = slot_for(search, subgoal_of(search, node, shape), shape);
    if (*slot || shape.thorough)
        return *slot == node + 1;
    if (node > 0 && !confirm(search, node, shape))
        return false;
    *slot = node + 1;
    search->table_load++;
    return true;
}

/* Queues a node again, by the bound on counts. That leaves out the steps that only bind, so their landmarks add to
 * it. */
static void count_node(plan_search *search, uint32_t node)
{
    search_shape shape = shape_of(search);
    const uint64_t *subgoal = subgoal_of(search, node, shape);
    uint64_t landmarks = 0;
    EACH_BIT (atom, w, shape.words, subgoal[w] & ~search->task.start[w])
        landmarks |= search->bounds.atoms.items[atom].landmarks & search->bounds.binding_landmarks;
    double total = search->nodes.items[node].cost + travel_bound(search, node, shape);
    for (; landmarks; landmarks &= landmarks - 1)
        total += search->bounds.landmark_costs[lowest_bit(landmarks)];
    double known = search->frontier * (1 + SAME_COST);
    total += wits_plan_counts_bound(&search->counts, &search->task, subgoal, known - total, &search->owed);
    search->nodes.items[node].is_counted = true;
    if (total > known)
        search->frontier = total;
    if (total < INFINITY)
        enqueue(search, node, shape);
}

static plan_status write_plan(plan_search *search, uint32_t first)
{
    double cost = 0;
    search->first_node = first;
    search->plan.count = 0;
    for (uint32_t node = first; node > 0; node = search->nodes.items[node].parent) {
        const task_step *step = &search->task.steps.items[search->nodes.items[node].step];
        if (!array_push(search->task.memory, &search->plan, ((plan_step){step->action, step->argument, step->cost})))
            return PLAN_GAVE_UP;
    }
    if (search->task.use_words)
        wits_plan_uses_cheapest_first(&search->task, search->plan.items, search->plan.count);
    for (uint32_t i = 0; i < search->plan.count; i++)
        cost += search->plan.items[i].cost;
    search->result = (plan_result){search->plan.items, search->plan.count, cost, search->result.expansions, false};
    return PLAN_FOUND;
}

static bool lacks_binding(const plan_task *task, const uint64_t *subgoal)
{
    EACH_BIT (atom, w, task->words, subgoal[w] & ~task->start[w])
        if (task_is_binding(task, atom))
            return true;
    return false;
}

SPECIALISED plan_status run(plan_search *search, uint32_t limit, search_shape shape)
{
    while (search->open.count) {
        queue_entry entry = queue_pop(&search->open);
        uint32_t node = queue_item(entry);
        if (!is_current(search, node, shape))
            continue;
        if (bits_within(subgoal_of(search, node, shape), search->task.start, shape.words) &&
            !(has_chained_walks(search, shape) && subgoal_of(search, node, shape)[search->task.walks.word]))
            return write_plan(search, node);
        if (!shape.thorough && search->has_rivals && lacks_binding(&search->task, subgoal_of(search, node, shape))) {
            search->stage = STAGE_RIVALS;
            return PLAN_SEARCHING;
        }
        if (shape.width > shape.words && shape.thorough) {
            search->frontier = queue_cost(entry);
            if (search->counting == COUNTING_IN_USE && !search->nodes.items[node].is_counted) {
                count_node(search, node);
                return PLAN_SEARCHING;
            }
        }
        if (search->result.expansions >= limit) {
            queue_push(&search->open, entry);
            return PLAN_SEARCHING;
        }
        if (!expand(search, node, shape))
            return PLAN_GAVE_UP;
    }
    return PLAN_IMPOSSIBLE;
}

plan_status wits_plan_astar_run(plan_search *search, uint32_t limit)
{
    search_shape shape = shape_of(search);
    if (is_smallest(shape))
        return shape.thorough ? run(search, limit, (search_shape){1, 1, 1, true})
                              : run(search, limit, (search_shape){1, 1, 1, false});
    if (shape.words == 1)
        return run(search, limit, (search_shape){1, shape.width, shape.step_words, shape.thorough});
    return run(search, limit, shape);
}

SPECIALISED plan_status start(plan_search *search, search_shape shape)
{
    const plan_task *task = &search->task;
    search->nodes.count = 0;
    search->frontier = 0;
    queue_clear(&search->open);
    if (!clear_table(search, shape.thorough ? THOROUGH_TABLE_SIZE : QUICK_TABLE_SIZE) || !make_room(search, 1, shape) ||
        !array_reserve(task->memory, &search->candidates, search->bounds.usable.count) ||
        !array_reserve(task->memory, &search->servers, task->atom_count * shape.step_words))
        return PLAN_GAVE_UP;
    index_servers(search, shape);
    size_t use_words = shape.width > shape.words ? task->use_words : 0;
    bits_copy(search->subgoals.items, task->goal, shape.width - use_words);
    bits_clear(search->subgoals.items + shape.width - use_words, use_words);
    search->nodes.items[search->nodes.count++] = (search_node){0};
    if (shape.thorough)
        claim(search, 0, shape);
    enqueue(search, 0, shape);
    return search->open.count ? PLAN_SEARCHING : PLAN_IMPOSSIBLE;
}

plan_status wits_plan_astar_start(plan_search *search)
{
    search_shape shape = shape_of(search);
    return is_smallest(shape) ? start(search, (search_shape){1, 1, 1, shape.thorough}) : start(search, shape);
}
