/* Explains a search's result in words. */
#include "core/agent/blame.h"

#include "core/agent/claiming.h"
#include "core/agent/reservations.h"
#include "core/perception/beliefs.h"

void wits_write_reference(const agent_system *agents, const agent_state *agent, wits_value reference, text *out)
{
    bool is_memory = reference.type == WITS_ID && id_is(reference.as.id, ID_MEMORY);
    const memory *known = is_memory ? wits_perception_memory(agents->senses, agent->id, reference.as.id) : NULL;
    if (known)
        wits_text_add(out, "%s at ", scene_name(agents->scene, known->kind ? known->kind : known->type));
    wits_scene_write_value(agents->scene, known ? wits_vector(known->position) : reference, out);
}

void wits_write_step(const agent_system *agents, const agent_state *agent, const action_def *action,
                     wits_value argument, text *out)
{
    wits_text_add(out, "%s", scene_name(agents->scene, action->name));
    if (argument.type == WITS_NIL)
        return;
    wits_text_add(out, "(");
    wits_write_reference(agents, agent, argument, out);
    wits_text_add(out, ")");
}

static void write_condition(const search *work, const plan_condition *condition, text *out)
{
    fact_want want = want_from(condition, wits_nil());
    if (fact_takes_reference(&work->agents->rules->facts[condition->fact]))
        want.reference = search_reference(work, condition->low);
    wits_rules_write_want(work->agents->rules, work->agents->scene, &want, out);
}

static void blame_claim(const search *work, wits_value argument, text *out)
{
    place_system *places = work->agents->places;
    if (wits_claims_holder(&places->claims, argument)) {
        wits_text_add(out, "claimed by ");
        wits_claiming_write_holders(work->agents, argument, out);
        return;
    }
    bool has_queue = wits_places_ahead(places, work->agent->id, argument) > 0;
    wits_text_add(out, "%s", has_queue ? "about to be claimed by " : "too close to the claim of ");
    wits_scene_write_value(places->scene, value_from_id(wits_places_rival(places, work->agent->id, argument)), out);
}

static void blame_refusal(const search *work, const action_def *action, wits_value argument, obstacle *found, text *out)
{
    const refusal *refused = wits_search_refusal(work, action, argument);
    refusal_cause cause = refused ? refused->cause : REFUSED_BY_COST;
    static const struct {
        obstacle_kind kind;
        const char *words;
    } causes[] = {
        [REFUSED_BY_CHECK] = {OBSTACLE_REFUSED, "its check refuses"},
        [REFUSED_BY_COST] = {OBSTACLE_RULED_OUT, "its cost rules it out"},
        [REFUSED_BY_CHANCE] = {OBSTACLE_CHANCE, "it lost the roll for its chance"},
        [REFUSED_BY_CLAIM] = {OBSTACLE_CLAIMED, "that is "},
        [REFUSED_BY_RESERVATION] = {OBSTACLE_CLAIMED, "a count is too high until others withdraw from it"},
        [REFUSED_BY_TOKEN] = {OBSTACLE_NO_TOKEN, "it has to wait its turn"},
        [REFUSED_BY_ERROR] = {OBSTACLE_ERROR, "its script failed"},
        [REFUSED_AS_GONE] = {OBSTACLE_GONE, "its argument is gone"},
        [REFUSED_BY_CHOOSE] = {OBSTACLE_NO_CHOICE, "its `choose` offers nothing that fits"},
        [REFUSED_BY_COOLDOWN] = {OBSTACLE_COOLDOWN, "it was used too recently"},
    };
    found->kind = causes[cause].kind;
    found->reason = refused ? refused->reason : NULL;
    wits_text_add(out, "%s", causes[cause].words);
    if (cause == REFUSED_BY_CLAIM)
        blame_claim(work, argument, out);
    if (cause == REFUSED_BY_CHOOSE)
        found->where = action->choose.function.where;
    if (cause == REFUSED_BY_CHECK)
        found->where = refused->where.file ? refused->where : action->check.where;
    if (cause == REFUSED_BY_COST && action->cost_function.handle)
        found->where = refused && refused->where.file ? refused->where : action->cost_function.where;
}

static void blame_blacklist(const agent_state *agent, const action_def *action, wits_value argument, obstacle *found,
                            text *out)
{
    found->kind = OBSTACLE_BARRED;
    wits_text_add(out, "it failed a moment ago");
    for (uint32_t i = 0; i < agent->blacklist.count; i++)
        if (agent->blacklist.items[i].action == action->name &&
            wits_value_equal(agent->blacklist.items[i].argument, argument))
            found->reason = agent->blacklist.items[i].why;
}

/* Ends the message with why the last link's action cannot be used. */
static void blame_action(const search *work, plan_obstacle cause, const plan_link *link, obstacle *found, text *out)
{
    const action_def *action = &work->agent->character->actions[link->action];
    wits_value argument = search_reference(work, link->argument);
    found->action = action->name;
    found->where = action->where;
    wits_text_add(out, "%s", out->length > 0 ? ", but " : "");
    if (cause == PLAN_BARRED) {
        blame_blacklist(work->agent, action, argument, found, out);
    } else if (cause == PLAN_NO_CHOICE && !wits_search_refusal(work, action, wits_nil())) {
        found->kind = OBSTACLE_NO_CHOICE;
        found->where = action->choose.function.where;
        wits_text_add(out, "its `choose` offers nothing that fits");
    } else {
        blame_refusal(work, action, cause == PLAN_NO_CHOICE ? wits_nil() : argument, found, out);
    }
    if (found->reason)
        wits_text_add(out, ": %s", found->reason);
}

/* Ends the message with why no action can meet the last link's condition. */
static void blame_fact(const search *work, plan_obstacle cause, const fact_def *fact, obstacle *found, text *out)
{
    found->where = fact->where;
    found->kind = cause == PLAN_CIRCULAR ? OBSTACLE_CIRCULAR : OBSTACLE_NO_PROVIDER;
    if (cause == PLAN_CIRCULAR)
        wits_text_add(out, ", and whatever provides that needs it first");
    else
        wits_text_add(out, ", which does not hold now and which no action of \"%s\" provides",
                      scene_name(work->agents->scene, work->agent->character->name));
}

/* Ends the message with the leg that the last link's action cannot walk. */
static void blame_route(const search *work, plan_reference origin, const plan_link *link, obstacle *found, text *out)
{
    wits_vec3 position;
    found->kind = OBSTACLE_NO_ROUTE;
    found->where = work->agent->character->actions[link->action].where;
    if (!wits_places_locate(work->agents->places, work->agent->id, search_reference(work, link->argument), &position)) {
        wits_text_add(out, ", but the agent does not know where that is");
        return;
    }
    wits_text_add(out, ", but there is no route to it from %s", origin ? "" : "where the agent stands");
    if (origin)
        wits_write_reference(work->agents, work->agent, search_reference(work, origin), out);
}

static void blame_chain(const search *work, const plan_blame *blame, obstacle *found, text *out)
{
    const plan_link *last = &blame->links[blame->link_count - 1];
    bool ends_on_fact = blame->obstacle == PLAN_NO_PROVIDER || blame->obstacle == PLAN_CIRCULAR;
    for (const plan_link *link = blame->links; link <= last; link++) {
        if (blame->links_left_out && link == blame->links + PLAN_MAX_LINKS / 2)
            wits_text_add(out, ", and so on through %u more actions, the last of which requires ",
                          (unsigned)blame->links_left_out);
        else
            wits_text_add(out, "%s", link == blame->links ? "it wants " : ", but requires ");
        write_condition(work, &link->condition, out);
        if (link->action == PLAN_NO_ACTION || (link == last && ends_on_fact))
            continue;
        wits_text_add(out, "; ");
        wits_write_step(work->agents, work->agent, &work->agent->character->actions[link->action],
                        search_reference(work, link->argument), out);
        wits_text_add(out, " would provide that");
        found->action = work->agent->character->actions[link->action].name;
    }
    const fact_def *fact = &work->agents->rules->facts[last->condition.fact];
    found->fact = fact->name;
    if (ends_on_fact || last->action == PLAN_NO_ACTION)
        blame_fact(work, blame->obstacle, fact, found, out);
    else if (blame->obstacle == PLAN_NO_ROUTE)
        blame_route(work, blame->origin, last, found, out);
    else
        blame_action(work, blame->obstacle, last, found, out);
    wits_write_source(work->agents->scene, found->where, out);
}

/* Where the conditions conflict, a refusal is what a designer can most likely do something about. */
static void blame_conflict(const search *work, bool ran_out, obstacle *found, text *out)
{
    wits_text_add(out, "%s",
                  ran_out ? "every plan would use a place twice whose kind is `once`: `choose` offers too few of them"
                          : "each thing that it wants can be brought about, but no order of actions meets them all");
    if (work->refusals.count > 0) {
        const refusal *refused = &work->refusals.items[0];
        plan_link link = {.action = refused->action, .argument = refused->argument};
        wits_text_add(out, "; ");
        wits_write_step(work->agents, work->agent, &work->agent->character->actions[link.action],
                        search_reference(work, link.argument), out);
        wits_text_add(out, " might help");
        blame_action(work, PLAN_REFUSED, &link, found, out);
        wits_write_source(work->agents->scene, found->where, out);
    }
    found->kind = OBSTACLE_CONFLICT;
}

static void blame_second_use(const search *work, const action_def *action, obstacle *found, text *out)
{
    wits_text_add(out, "; a plan can use %s only once, because it has a cooldown",
                  scene_name(work->agents->scene, action->name));
    wits_write_source(work->agents->scene, action->where, out);
    found->action = action->name;
    found->where = action->where;
}

/* Finds the action that the chain would have to use twice. The facts past the scripts' own stand for cooldowns. */
static bool find_overused(const search *work, const plan_blame *blame, const action_def **action)
{
    for (uint32_t i = 0; i < blame->link_count; i++) {
        uint32_t fact = blame->links[i].condition.fact;
        if (fact >= work->agents->rules->fact_count) {
            *action = rules_limited_action(work->agents->rules, work->agent->character, fact);
            return true;
        }
    }
    return false;
}

static void blame_limit(const search *work, text *out)
{
    unsigned expansions = wits_plan_result(work->planner)->expansions;
    wits_text_add(out, "the search gave up after %u expansions, so a plan may still exist: ", expansions);
    switch (work->out_of_memory ? PLAN_LIMIT_MEMORY : wits_plan_limit(work->planner)) {
    case PLAN_LIMIT_EXPANSIONS:
        wits_text_add(out, "that is its whole budget (`expansions_per_plan`)");
        break;
    case PLAN_LIMIT_SUBGOALS:
        wits_text_add(out, "it has passed the limit of %d subgoals for each expansion of its budget",
                      PLAN_SUBGOALS_PER_EXPANSION);
        break;
    case PLAN_LIMIT_STEPS:
        wits_text_add(out, "it has more than %d relevant actions, counted once for each argument", PLAN_MAX_STEPS);
        break;
    case PLAN_LIMIT_BINDINGS:
        wits_text_add(out, "it has more than %d pairs of a fact and a reference", PLAN_MAX_BINDINGS);
        break;
    default:
        wits_text_add(out, "it ran out of memory");
    }
}

static bool starts_with_forced_action(const search *work, const plan_blame *blame)
{
    return blame->link_count > 0 && blame->links[0].action != PLAN_NO_ACTION &&
           &work->agent->character->actions[blame->links[0].action] == work->request.must_use;
}

/* Finds the step of the action that the search had to use, if that step was itself refused. */
static bool find_own_refusal(const search *work, const plan_blame *blame, plan_link *link)
{
    const action_def *action = work->request.must_use;
    if (!action)
        return false;
    *link = starts_with_forced_action(work, blame)
                ? blame->links[0]
                : (plan_link){.action = (uint32_t)(action - work->agent->character->actions)};
    const refusal *refused = wits_search_refusal(work, action, search_reference(work, link->argument));
    return refused && refused->cause != REFUSED_BY_CHOOSE;
}

bool wits_blame_lies_elsewhere(const search *work)
{
    plan_blame blame;
    plan_link own;
    wits_plan_blame(work->planner, &blame);
    return !starts_with_forced_action(work, &blame) && !find_own_refusal(work, &blame, &own);
}

obstacle *wits_blame_search(const search *work)
{
    text *out = agents_sentence(work->agents);
    obstacle found = {.kind = OBSTACLE_GAVE_UP};
    plan_blame blame = {.obstacle = PLAN_CONFLICT};
    plan_link own;
    const action_def *overused;
    if (work->status == PLAN_IMPOSSIBLE)
        wits_plan_blame(work->planner, &blame);
    if (work->status != PLAN_IMPOSSIBLE) {
        blame_limit(work, out);
    } else if (blame.obstacle == PLAN_DOES_NOT_SERVE) {
        found.kind = OBSTACLE_DOES_NOT_SERVE;
        wits_text_add(out, "it does nothing towards that");
    } else if (find_own_refusal(work, &blame, &own) && (blame.link_count != 1 || blame.links[0].action != own.action)) {
        blame_action(work, PLAN_REFUSED, &own, &found, out);
        wits_write_source(work->agents->scene, found.where, out);
    } else if (find_overused(work, &blame, &overused)) {
        found.kind = OBSTACLE_COOLDOWN;
        wits_text_add(out, "what it wants takes more than one use of an action");
        blame_second_use(work, overused, &found, out);
    } else if (blame.link_count > 0) {
        blame_chain(work, &blame, &found, out);
    } else {
        blame_conflict(work, blame.ran_out, &found, out);
        if (work->limited)
            blame_second_use(work, work->limited, &found, out);
    }
    wits_reservations_blame(work, out);
    if (work->cut_choice) {
        const action_def *action = &work->agent->character->actions[work->cut_choice - 1];
        wits_text_add(out, "; only the first %d results of the `choose` of %s were tried", PLAN_MAX_CHOICES,
                      scene_name(work->agents->scene, action->name));
        wits_write_source(work->agents->scene, action->choose.function.where, out);
    }
    found.text = text_string(out);
    return wits_obstacle_create(work->agents->scene->memory, &found);
}

void wits_describe_cost(double cost, double metres, wits_table *row, text *words)
{
    wits_table_add(row, "cost", wits_number(cost));
    wits_text_add(words, " [%.6g", cost);
    if (metres > 0) {
        wits_table_add(row, "metres", wits_number(metres));
        wits_text_add(words, " for %.6g m", round(metres * 10) / 10);
    }
    wits_text_add(words, "]");
}

static void describe_plan(const search *work, wits_table *out, text *words)
{
    const scene_state *scene = work->agents->scene;
    double cost = wits_plan_result(work->planner)->cost;
    wits_table_add(out, "cost", wits_number(cost));
    wits_table *steps = wits_table_add_table(out, "steps");
    for (uint32_t i = 0; i < search_step_count(work); i++) {
        step planned = search_step(work, i);
        wits_table *row = wits_table_add_table(steps, NULL);
        wits_table_add(row, "name", wits_string(scene_name(scene, planned.action->name)));
        wits_table_add(row, "arg", planned.argument);
        wits_describe_source(scene, planned.action->where, row);
        wits_text_add(words, "%s", i ? ", " : "");
        size_t start = words->length;
        wits_write_step(work->agents, work->agent, planned.action, planned.argument, words);
        wits_table_add(row, "text", wits_string(text_string(words) + start));
        wits_describe_cost(planned.cost, planned.metres, row, words);
    }
    if (search_step_count(work) == 0)
        wits_text_add(words, "nothing to do, as it already holds");
    else
        wits_text_add(words, "; cost %.6g in all", cost);
    if (wits_plan_result(work->planner)->is_approximate) {
        wits_table_add(out, "approximate", wits_boolean(true));
        wits_text_add(words, " (there were too many walks to compare, so a cheaper order may exist)");
    }
}

void wits_describe_search(const search *work, wits_table *out, text *words)
{
    const char *status = work->status == PLAN_IMPOSSIBLE ? "impossible" : "gave_up";
    wits_table_add(out, "status", wits_string(work->status == PLAN_FOUND ? "found" : status));
    wits_table_add(out, "expansions", wits_integer(wits_plan_result(work->planner)->expansions));
    if (work->status == PLAN_FOUND) {
        describe_plan(work, out, words);
        return;
    }
    obstacle *found = wits_blame_search(work);
    wits_obstacle_describe(work->agents->scene, found, out);
    wits_text_add(words, "%s", found ? found->text : "");
    words->failed |= !found;
    wits_obstacle_release(work->agents->scene->memory, found);
}
