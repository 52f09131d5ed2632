/* Move commands: holding back those that are known to be in vain, telling the game of hazards, and following what
 * moves. */
#include "core/agent/moves.h"

#include "core/agent/blame.h"

/* The game is not asked for a route to correct a move by this much, or to take a step this long. */
#define NEARBY_METRES 2.5
#define STEP_METRES 1.5
/* With `follow = true`, a move is given again once its subject has drifted by both of these; the second is a share of
 * the distance to it. A smaller drift than the last never counts. */
#define FOLLOW_METRES 1.0
#define FOLLOW_SHARE 0.1
#define LEAST_DRIFT_METRES 0.25

const route_rules *wits_moves_rules(const agent_system *agents, wits_id agent)
{
    const agent_state *found = agents_find(agents, agent);
    return found ? &found->character->routes : NULL;
}

bool wits_moves_is_under_way(const activity *doing)
{
    for (uint32_t i = 0; i < doing->commands.count; i++)
        if (doing->commands.items[i].type == WITS_EVENT_MOVE)
            return true;
    return false;
}

static reach_test test_for(const agent_system *agents, const agent_state *agent, const wits_event *move)
{
    if (value_is_true(wits_table_get(move->values, "force")))
        return REACH_FORCED;
    bool is_correction = wits_moves_is_under_way(&agent->activity) &&
                         vec_distance(agent->activity.destination, move->position) <= NEARBY_METRES;
    bool is_step = vec_distance(agent_body(agents, agent)->position, move->position) <= STEP_METRES;
    return is_correction || is_step ? REACH_SILENT : REACH_ASKING;
}

const char *wits_moves_objection(agent_system *agents, const agent_state *agent, const wits_event *move)
{
    reach_memory *reach = &agents->places->reach;
    if (!agent->character->routes.checked && !wits_reach_post(reach, agent->id))
        return NULL;
    located to = {move->object, move->position};
    reach_test test = test_for(agents, agent, move);
    uint64_t guesses = places_guesses(agents->places);
    reach_verdict found = wits_reach_judge(reach, agent->id, to, test).verdict;
    if (places_guesses(agents->places) != guesses) {
        wits_paths_send(&agents->places->paths);
        found = wits_reach_judge(reach, agent->id, to, test).verdict;
    }
    if (found == REACH_OPEN)
        return NULL;
    text *why = agents_sentence(agents);
    wits_text_add(why, "it cannot go to ");
    wits_write_reference(agents, agent, to.id ? wits_reference(to.id) : wits_vector(to.position), why);
    wits_text_add(why, ": %s", wits_reach_explain(reach, agent->id, to.position, found));
    return text_string(why);
}

wits_table *wits_moves_add_hazards(const agent_system *agents, const agent_state *agent, const wits_table *values)
{
    wits_hazard hazards[WITS_MAX_HAZARDS];
    uint32_t count = wits_paths_hazards(&agents->places->paths, agent->id, hazards);
    if (count == 0 || wits_table_get(values, "hazards").type != WITS_NIL)
        return NULL;
    wits_table *extended = wits_table_new(agents->scene->memory);
    for (size_t i = 0; i < wits_table_count(values); i++)
        wits_table_add(extended, wits_to_string(wits_table_key(values, i), NULL), wits_table_value(values, i));
    wits_table *list = wits_table_add_table(extended, "hazards");
    for (uint32_t i = 0; i < count; i++) {
        wits_table *hazard = wits_table_add_table(list, NULL);
        wits_table_add(hazard, "position", wits_vector(hazards[i].position));
        wits_table_add(hazard, "radius", wits_number(hazards[i].radius));
    }
    if (wits_table_is_whole(extended))
        return extended;
    wits_table_release(extended);
    return NULL;
}

void wits_moves_follow(activity *doing, const wits_event *move)
{
    wits_value follow = move && move->subject.type == WITS_ID ? wits_table_get(move->values, "follow") : wits_nil();
    bool follows = move && (follow.type == WITS_BOOLEAN ? value_is_true(follow) : wits_to_number(follow, 0) > 0);
    wits_table *before = doing->move_values;
    doing->followed = follows ? move->subject.as.id : WITS_NONE;
    doing->move_values = follows ? wits_table_share(move->values) : NULL;
    wits_table_release(before);
}

bool wits_moves_has_fallen_behind(const agent_system *agents, agent_state *agent, wits_vec3 *destination)
{
    activity *doing = &agent->activity;
    if (!doing->failure &&
        wits_places_locate(agents->places, agent->id, wits_reference(doing->followed), destination)) {
        double drift = vec_distance(doing->destination, *destination);
        double left = vec_distance(agent_body(agents, agent)->position, *destination);
        if (wits_moves_is_under_way(doing)) {
            double usual = fmax(FOLLOW_METRES, FOLLOW_SHARE * left);
            return drift >
                   fmax(wits_to_number(wits_table_get(doing->move_values, "follow"), usual), LEAST_DRIFT_METRES);
        }
        double within = wits_to_number(wits_table_get(doing->move_values, "within"), DEFAULT_RADIUS);
        if (drift > LEAST_DRIFT_METRES && left > within && !agents->scene->turn_based)
            return true;
    }
    wits_moves_follow(doing, NULL);
    return false;
}
