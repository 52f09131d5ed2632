/* Runs a callback's `when`. */
#include "core/agent/when.h"

#include "core/agent/facts.h"
#include "core/agent/needs.h"
#include "core/places/clear_shot.h"

enum {
    TEST_WORK = 4,
    MEMORY_WORK = 4
};

/* What the tests of one `when` share. */
typedef struct trial {
    agent_system *agents;
    const agent_state *agent;
    tuning_view tuning;
} trial;

static double read_target(const trial *tried, when_input input)
{
    const perception *senses = tried->agents->senses;
    wits_id target = wits_perception_target(senses, tried->agent->id);
    belief known;
    if (!target || !wits_perception_recall(senses, tried->agent->id, target, &known))
        return NAN;
    if (input == WHEN_TARGET_DISTANCE)
        return vec_distance(agent_body(tried->agents, tried->agent)->position, known.position);
    if (input == WHEN_TARGET_AGE)
        return seconds_from(known.age);
    return input == WHEN_TARGET_CONFIDENCE ? known.confidence : known.visible;
}

static double read_fact(const trial *tried, uint32_t index)
{
    const fact_def *fact = &tried->agents->rules->facts[index];
    if (fact->type == FACT_FUNCTION)
        return wits_facts_sample(tried->agents, tried->agent, index);
    if (fact_takes_reference(fact))
        return wits_facts_get(tried->agents, tried->agent, fact).type != WITS_NIL;
    return fact->need_number ? wits_needs_value(tried->agents, tried->agent, fact) : tried->agent->tables.facts[index];
}

static bool is_at_fact(const trial *tried, uint32_t index)
{
    wits_value reference = wits_facts_get(tried->agents, tried->agent, &tried->agents->rules->facts[index]);
    return reference.type != WITS_NIL && wits_places_is_at(tried->agents->places, tried->agent->id, reference);
}

static double read_var(const trial *tried, const when_test *test)
{
    const scene_state *scene = tried->agents->scene;
    wits_value value = wits_table_get(tried->agent->vars, scene_name(scene, test->name));
    if (test->input == WHEN_SINCE)
        return seconds_from(scene->now) - wits_to_number(value, -INFINITY);
    return wits_to_number(value, value_is_true(value));
}

static const char *obstacle_to(const trial *tried, const when_test *test, located aim)
{
    shot_request shot = shot_request_of(test->shot, &tried->tuning);
    shot.line.from = (located){tried->agent->id, agent_body(tried->agents, tried->agent)->position};
    shot.line.to = aim;
    shot.allies_only = test->allies_only;
    shot_verdict judged = wits_shots_judge(tried->agents->places, tried->agent->id, &shot);
    return judged.ally && test->level_only ? NULL : judged.obstacle;
}

static const char *objection_to_shot(const trial *tried, const when_test *test)
{
    const agent_system *agents = tried->agents;
    wits_value at = test->name ? wits_table_get(tried->agent->vars, scene_name(agents->scene, test->name))
                               : value_from_id(wits_perception_target(agents->senses, tried->agent->id));
    located aim = {.id = at.type == WITS_ID ? at.as.id : WITS_NONE};
    bool is_known = (aim.id || (at.type == WITS_VECTOR && vec_is_valid(at.as.vector))) &&
                    wits_places_locate(agents->places, tried->agent->id, at, &aim.position);
    const char *obstacle = is_known ? obstacle_to(tried, test, aim) : "there is nothing to aim at";
    if ((obstacle == NULL) != test->is_inverted)
        return NULL;
    return test->why ? test->why : obstacle;
}

static bool is_wanted(const trial *tried, const when_test *test, const memory *known)
{
    const memory_filter *filter = test->filter;
    place_system *places = tried->agents->places;
    const object *body = agent_body(tried->agents, tried->agent);
    if (filter->has_height) {
        double height = vec_dot(vec_sub(known->position, body->position), places->scene->objects.up);
        if (height < tunable_value(&filter->min_height, &tried->tuning) ||
            height > tunable_value(&filter->max_height, &tried->tuning))
            return false;
    }
    for (uint32_t i = 0; i < filter->prop_count; i++) {
        const prop_test *prop = &filter->props[i];
        wits_value value = wits_table_get(known->props, scene_name(places->scene, prop->name));
        if (prop->is.type == WITS_BOOLEAN ? value_is_true(value) != prop->is.as.boolean
                                          : !wits_value_equal(value, prop->is))
            return false;
    }
    if (filter->has_radius) {
        double radius =
            wits_to_number(wits_table_get(known->props, "radius"), tunable_value(&filter->radius, &tried->tuning));
        if (vec_distance(body->position, known->position) > radius + tunable_value(&filter->within, &tried->tuning))
            return false;
    }
    for (int i = 0; i < MAX_WHEN_MARKS && filter->unmarked[i]; i++)
        if (wits_marks_until(&places->marks, body->id, filter->unmarked[i], known->position) > places->scene->now)
            return false;
    return !test->shot || !obstacle_to(tried, test, (located){known->id, known->position});
}

/* It stops at the first, unless the test needs their number. */
static uint32_t count_memories(const trial *tried, const when_test *test)
{
    const memory_filter *filter = test->filter;
    memory_query query = filter->query;
    query.within = tunable_value(&filter->within, &tried->tuning);
    query.min_confidence = tunable_value(&filter->min_confidence, &tried->tuning);
    query.max_age = query.by_age ? micros_from(tunable_value(&filter->max_age, &tried->tuning)) : 0;
    const memory *found[MAX_MEMORIES];
    uint32_t listed = wits_perception_select(tried->agents->senses, tried->agent->id, &query, found);
    tried->agents->places->work += (uint64_t)listed * MEMORY_WORK;
    for (uint32_t i = 0; (filter->props || filter->has_radius) && i < listed; i++)
        table_prefetch_entries(found[i]->props);
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed && (count == 0 || test->has_range); i++)
        count += is_wanted(tried, test, found[i]);
    return count;
}

/* NaN when there is nothing to read. */
static double read_input(const trial *tried, const when_test *test)
{
    const agent_state *agent = tried->agent;
    switch (test->input) {
    case WHEN_AWARENESS_RANK:
        return wits_perception_alarm(tried->agents->senses, agent->id);
    case WHEN_POST:
        return wits_reach_post(&tried->agents->places->reach, agent->id) != NULL;
    case WHEN_FACT:
        return read_fact(tried, test->fact);
    case WHEN_AT:
        return is_at_fact(tried, test->fact);
    case WHEN_VAR:
    case WHEN_SINCE:
        return read_var(tried, test);
    case WHEN_GOAL:
        return agent->attempt.goal && agent->attempt.goal->def->name == test->name;
    case WHEN_ACTION:
        return agent->activity.step.action && agent->activity.step.action->name == test->name;
    case WHEN_MEMORIES:
        return count_memories(tried, test);
    default:
        return read_target(tried, test->input);
    }
}

static bool passes(const trial *tried, const when_test *test)
{
    tried->agents->places->work += TEST_WORK;
    double number = read_input(tried, test);
    if (test->has_range)
        return number >= tunable_value(&test->min, &tried->tuning) &&
               number <= tunable_value(&test->max, &tried->tuning);
    return (fabs(number) > 0) != test->is_inverted;
}

static const char *objection_to_list(const trial *tried, const when_test *list)
{
    const char *why = NULL;
    for (const when_test *test = list + 1; test < list + list->size; test += test->size) {
        if (test->input >= WHEN_ALL)
            why = objection_to_list(tried, test);
        else if (test->input == WHEN_CLEAR_SHOT)
            why = objection_to_shot(tried, test);
        else
            why = passes(tried, test) ? NULL : test->why;
        if ((why == NULL) == (list->input == WHEN_ANY))
            break;
    }
    return why && list->why ? list->why : why;
}

const char *wits_when_objection(agent_system *agents, wits_id agent, const when_test *tests)
{
    const agent_state *state = agents_find(agents, agent);
    WITS_ASSERT(tests->input == WHEN_ALL);
    if (!state)
        return "there is no such agent";
    const when_test *list = tests[1].input >= WHEN_ALL ? tests + 1 : tests; /* the root holds one test or list */
    return objection_to_list(&(trial){agents, state, wits_agent_tuning(agents, state)}, list);
}
