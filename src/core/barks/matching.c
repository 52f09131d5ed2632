/* Matching: finding the most specific rule that matches and can be spoken, and the best ally to reply. */
#include "core/barks/state.h"

#include "core/perception/beliefs.h"
#include "support/hash.h"

enum {
    MAX_REPLIERS = 16
};

bool wits_barks_knows_better(const bark_system *barks, wits_id agent, const bark_request *request)
{
    const memory_type *type = request->type ? wits_perception_type(barks->senses, request->type) : NULL;
    if (!type || type->category != MEMORY_CONTACT)
        return false;
    const memory *known = wits_perception_memory(barks->senses, agent, request->about);
    return known && known->category != MEMORY_CONTACT;
}

/* A belief, fetched when a test first needs it. */
typedef struct cached_belief {
    bool fetched, known;
    wits_id id;
    belief content;
} cached_belief;

typedef struct rule_search {
    bark_system *barks;
    const bark_request *request;
    bark_occasion now;
    cached_belief about, target;
    uint64_t rank_to_beat;
    bark_choice *choice;
} rule_search;

static const cached_belief *fetch_belief(rule_search *search, bool of_target)
{
    cached_belief *slot = of_target ? &search->target : &search->about;
    if (!slot->fetched) {
        const perception *senses = search->barks->senses;
        slot->fetched = true;
        slot->id = of_target ? wits_perception_target(senses, search->now.speaker) : search->request->about;
        slot->known = slot->id && wits_perception_recall(senses, search->now.speaker, slot->id, &slot->content);
    }
    return slot;
}

/* What a script reads as `belief.kind`: a noise has a kind, and is no object. */
static wits_value kind_of(const rule_search *search, wits_id id)
{
    const scene_state *scene = search->barks->scene;
    const memory *known = wits_perception_memory(search->barks->senses, search->now.speaker, id);
    const object *found = known ? NULL : objects_find(&scene->objects, id);
    return value_from_string(scene_name(scene, known ? known->kind : found ? found->kind : 0));
}

/* Reads the value of any test but a fact test. */
static wits_value read_value(rule_search *search, const bark_test *test)
{
    if (test->source == BARK_CONTEXT)
        return wits_table_get(search->request->context, test->name);
    const cached_belief *subject = fetch_belief(search, test->of_target);
    if (!subject->known)
        return wits_nil();
    switch (test->source) {
    case BARK_KIND:
        return kind_of(search, subject->id);
    case BARK_VISIBLE:
        return wits_boolean(subject->content.visible);
    case BARK_CONFIDENCE:
        return wits_number(subject->content.confidence);
    case BARK_AGE:
        return wits_number(seconds_from(subject->content.age));
    case BARK_DISTANCE:
        return wits_number(vec_distance(subject->content.position, search->now.position));
    case BARK_PROP:
        return wits_table_get(subject->content.props, test->name);
    default:
        return wits_boolean(true);
    }
}

/* A script may run, and change what the beliefs point to. */
static bool fact_holds(rule_search *search, const plan_condition *condition)
{
    const bark_speakers *agents = &search->barks->agents;
    search->about.fetched = search->target.fetched = false;
    return agents->holds(agents->user, search->now.speaker, condition);
}

static bool passes(rule_search *search, const bark_test *test)
{
    if (test->source == BARK_FACT)
        return fact_holds(search, &test->fact);
    wits_value value = read_value(search, test);
    if (test->equals.type != WITS_NIL)
        return wits_value_equal(value.type == WITS_NIL ? wits_boolean(false) : value, test->equals);
    double number = wits_to_number(value, NAN);
    return number >= test->low && number <= test->high;
}

bool wits_barks_call(bark_system *barks, const callback *function, script_access access, wits_id agent,
                     const bark_request *request)
{
    wits_value args[] = {value_from_id(request->about), wits_nested(request->context)};
    script_call call = {function, agent, access, args, COUNT_OF(args)};
    script_answer answer;
    const script_gate *scripts = &barks->scene->scripts;
    return scripts->call(scripts->user, &call, &answer) && value_is_true(answer.first);
}

/* The random roll is stored in the request, so a request that waits does not roll again. */
static bool passes_chance(const rule_search *search, const bark_rule *rule)
{
    random_stream stream = random_start(search->barks->scene->seed + 1, rule->key ^ search->request->serial);
    return random_fraction(&stream) < rule->chance;
}

/* Returns BARK_SPOKEN if nothing blocks the rule. The script's `check` runs last, because it costs most. */
static bark_outcome judge(rule_search *search, const bark_rule *rule)
{
    bark_system *barks = search->barks;
    barks->rules_tried++;
    for (uint32_t i = 0; i < rule->test_count; i++)
        if (!passes(search, &rule->tests[i]))
            return BARK_NO_MATCH;
    if (rule->chance < 1 && !passes_chance(search, rule))
        return BARK_UNLUCKY;
    if (wits_barks_is_used_up(&barks->past, rule))
        return BARK_USED_UP;
    if (wits_barks_is_cooling(&barks->past, &barks->scene->objects, barks->senses, rule, &search->now))
        return BARK_COOLING;
    if (!rule->check.handle)
        return BARK_SPOKEN;
    search->about.fetched = search->target.fetched = false;
    bool allowed = wits_barks_call(barks, &rule->check, SCRIPT_READS, search->now.speaker, search->request);
    return allowed ? BARK_SPOKEN : BARK_NO_MATCH;
}

/* A fact can only be tested against a range, so its branch is found by binary search. */
static const bark_node *fact_branch(rule_search *search, const bark_split *split)
{
    const bark_branch *first = split->branches;
    plan_condition range = split->probe->fact;
    for (uint32_t count = split->branch_count; count > 0;) {
        uint32_t half = (count + 1) / 2;
        range.low = bark_fact_number(first->value);
        range.high = bark_fact_number(first[half - 1].value);
        if (!fact_holds(search, &range)) {
            first += half;
            count -= half;
        } else if (half == 1) {
            return &first->node;
        } else {
            count = half;
        }
    }
    return NULL;
}

static void search_node(rule_search *search, const bark_node *node)
{
    if (!node || node->best_rank <= search->rank_to_beat)
        return;
    for (uint32_t i = 0; i < node->split_count; i++) {
        const bark_split *split = &node->splits[i];
        if (split->best_rank <= search->rank_to_beat)
            continue;
        if (split->probe->source == BARK_FACT)
            search_node(search, fact_branch(search, split));
        else
            search_node(search, wits_barks_branch(split->branches, split->branch_count,
                                                  wits_barks_value_key(read_value(search, split->probe))));
    }
    bark_choice *choice = search->choice;
    for (uint32_t i = 0; i < node->rule_count && bark_rank(node->rules[i]) > search->rank_to_beat; i++) {
        bark_outcome verdict = judge(search, node->rules[i]);
        if (verdict == BARK_SPOKEN) {
            choice->rule = node->rules[i];
            choice->speaker = search->now.speaker;
            search->rank_to_beat = bark_rank(choice->rule);
        } else if (verdict > choice->why_not) {
            choice->why_not = verdict;
        }
    }
}

static const bark_node *topic_in(const bark_table *table, symbol topic)
{
    return wits_barks_branch(table->topics, table->topic_count, topic);
}

bool wits_barks_has_topic(const speaker *who, symbol topic)
{
    for (uint32_t i = 0; who->voice && i < who->voice->table_count; i++)
        if (topic_in(who->voice->tables[i], topic))
            return true;
    return false;
}

bark_occasion wits_barks_occasion(const bark_system *barks, wits_id agent)
{
    const object *body = barks_body(barks, agent);
    uint64_t squad = barks->agents.squad_of ? barks->agents.squad_of(barks->agents.user, agent)
                                            : wits_perception_group(barks->senses, agent);
    return (bark_occasion){agent, squad, body->team, body->position, barks->scene->now};
}

/* Replaces the choice if this agent has a more specific rule. */
static void search_voice(bark_system *barks, wits_id agent, const bark_request *request, bark_choice *choice)
{
    const voice_def *voice = barks_speaker(barks, agent)->voice;
    rule_search search = {barks, request, wits_barks_occasion(barks, agent), .choice = choice};
    for (uint32_t i = voice ? voice->table_count : 0; i-- > 0;) {
        search.rank_to_beat = choice->rule ? bark_rank(choice->rule) | UINT32_MAX : 0;
        search_node(&search, topic_in(voice->tables[i], request->topic));
    }
}

typedef struct replier {
    double distance_squared;
    wits_id id;
} replier;

static bool is_nearer(replier a, replier b)
{
    return a.distance_squared < b.distance_squared || (a.distance_squared == b.distance_squared && a.id < b.id);
}

/* Finds the allies in earshot who have a rule for the reply, nearest first. `nearest` has room for MAX_REPLIERS + 1. */
static uint32_t find_repliers(bark_system *barks, wits_id asker, const bark_request *request, replier *nearest)
{
    const objects *all = &barks->scene->objects;
    const object *centre = barks_body(barks, asker);
    uint32_t count = 0;
    if (!wits_objects_bodies_near(all, centre->position, request->earshot, &barks->neighbours))
        return 0;
    for (uint32_t i = 0; i < barks->neighbours.count; i++) {
        const object *body = &all->slots.items[barks->neighbours.items[i]];
        const speaker *ally = barks_speaker(barks, body->id);
        if (!ally || body == centre || wits_objects_relation(all, centre->team, body->team) != WITS_ALLIED ||
            !wits_barks_has_topic(ally, request->topic) || barks_silenced_by(barks, ally->id) ||
            wits_barks_knows_better(barks, ally->id, request) ||
            !wits_perception_in_earshot(barks->senses, centre->position, body->position, request->earshot))
            continue;
        replier candidate = {vec_distance_squared(body->position, centre->position), body->id};
        uint32_t at = count;
        for (; at > 0 && is_nearer(candidate, nearest[at - 1]); at--)
            nearest[at] = nearest[at - 1];
        nearest[at] = candidate;
        if (count == MAX_REPLIERS)
            wits_scene_note_cut(barks->scene, NOWHERE,
                                "more than %d allies could reply to \"%s\", and only the nearest were asked",
                                MAX_REPLIERS, scene_name(barks->scene, request->topic));
        count += count < MAX_REPLIERS;
    }
    return count;
}

bark_choice wits_barks_choose(bark_system *barks, wits_id asker, const bark_request *request)
{
    bark_choice choice = {.why_not = BARK_NO_MATCH};
    if (request->depth == 0) {
        search_voice(barks, asker, request, &choice);
        return choice;
    }
    replier nearest[MAX_REPLIERS + 1];
    uint32_t count = find_repliers(barks, asker, request, nearest);
    for (uint32_t i = 0; i < count; i++)
        search_voice(barks, nearest[i].id, request, &choice);
    return choice;
}
