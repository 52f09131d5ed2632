/* Meetings: an agent gathers willing neighbours for one run of a tactic.
 *
 * A meeting is a squad that lasts as long as its tactic, so it shares the squads' roles, stages, orders and saves. Its
 * members stay in their own squads, but a member has only one role and one order, so a squad that is running a tactic
 * never has a member in a meeting. */
#include "core/squad/state.h"

/* The time between an agent's attempts to start a meeting. */
#define MEETING_INTERVAL MICROS_PER_SECOND

static bool are_hostile(const squad_system *all, wits_id a, wits_id b)
{
    const objects *world = &all->scene->objects;
    return wits_objects_relation(world, objects_find(world, a)->team, objects_find(world, b)->team) == WITS_HOSTILE;
}

static bool is_free(const squad_system *all, wits_id agent)
{
    const squad_state *squad = squad_of(all, agent);
    return !member_of(all, agent)->meeting && !(squad && squad->run.def) && !why_unavailable(all, agent) &&
           !wits_agent_is_paused(wits_agents_find(all->agents, agent));
}

static bool is_in_reach(const squad_system *all, const tactic_def *tactic, wits_id host, wits_id other)
{
    return wits_perception_in_earshot(all->senses, member_position(all, host), member_position(all, other),
                                      tactic->meet_within);
}

static bool may_invite(const squad_system *all, const tactic_def *tactic, wits_id host, wits_id other)
{
    const tactic_option *option = options_find(&member_of(all, other)->options, tactic->name);
    return other != host && is_free(all, other) && !(option && option->cooldown_until > all->scene->now) &&
           member_knows(all, other, tactic) && !are_hostile(all, host, other);
}

/* Lists the host, and then the nearest agents that it may invite; of equals, the lowest id first. */
static void gather_candidates(squad_system *all, const tactic_def *tactic, wits_id host, squad_state *meeting)
{
    wits_vec3 position = member_position(all, host);
    double distances[WITS_MAX_SQUAD] = {0};
    meeting->members[0] = host;
    meeting->count = 1;
    if (!wits_objects_bodies_near(&all->scene->objects, position, tactic->meet_within, &all->nearby))
        return;
    for (uint32_t i = 0; i < all->nearby.count; i++) {
        const object *other = &all->scene->objects.slots.items[all->nearby.items[i]];
        double distance = vec_distance_squared(position, other->position);
        uint32_t at = meeting->count;
        while (at > 1 && (distance < distances[at - 1] ||
                          (distance == distances[at - 1] && other->id < meeting->members[at - 1])))
            at--;
        if (at == WITS_MAX_SQUAD || other->type != OBJECT_AGENT || !may_invite(all, tactic, host, other->id) ||
            !is_in_reach(all, tactic, host, other->id))
            continue;
        if (meeting->count < WITS_MAX_SQUAD)
            meeting->count++;
        for (uint32_t moved = meeting->count - 1; moved > at; moved--) {
            meeting->members[moved] = meeting->members[moved - 1];
            distances[moved] = distances[moved - 1];
        }
        meeting->members[at] = other->id;
        distances[at] = distance;
    }
}

/* NULL when out of memory. */
static tactic_option *option_for(const squad_system *all, option_list *options, symbol name)
{
    tactic_option *option = options_find(options, name);
    if (!option && array_push(all->scene->memory, options, ((tactic_option){.name = name})))
        option = &options->items[options->count - 1];
    return option;
}

/* Leaves only the candidates that got a role. False when out of memory. */
static bool keep_the_cast(squad_system *all, squad_state *meeting, const tactic_def *tactic, role_assignment *cast)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < meeting->count; i++) {
        if (!cast->role[i])
            continue;
        if (!option_for(all, &member_of(all, meeting->members[i])->options, tactic->name))
            return false;
        meeting->members[kept] = meeting->members[i];
        cast->role[kept] = cast->role[i];
        cast->rank[kept++] = cast->rank[i];
    }
    meeting->count = kept;
    return option_for(all, &meeting->options, tactic->name) != NULL;
}

static void begin(squad_system *all, squad_state *meeting, const tactic_def *tactic, double priority,
                  const role_assignment *cast)
{
    for (uint32_t i = 0; i < meeting->count; i++) {
        squad_member *one = member_of(all, meeting->members[i]);
        tactic_option *option = options_find(&one->options, tactic->name);
        one->meeting = id_slot(meeting->id);
        option->verdict = TACTIC_RUNNING;
        squad_note(all, &option->why, NULL);
        wits_orders_bind(wits_agents_find(all->agents, meeting->members[i]), true);
    }
    wits_squad_begin(all, meeting, tactic, priority, cast);
    if (!meeting->run.def)
        wits_meeting_dissolve(all, meeting, WITS_NONE);
}

/* False, with the verdict in the host's option, if the meeting does not start. */
static bool convene(squad_system *all, wits_id host, const tactic_def *tactic, tactic_option *option)
{
    squad_state *meeting = wits_squad_blank(all);
    role_assignment cast;
    text why = {.memory = all->scene->memory};
    bool is_cast = false;
    option->verdict = TACTIC_UNMANNED;
    if (!meeting)
        return false;
    meeting->is_meeting = true;
    gather_candidates(all, tactic, host, meeting);
    all->forming = meeting;
    if (meeting->count < tactic_fewest(tactic))
        wits_text_add(&why, "it needs %u more within %g m, and %u of those who have it are free",
                      (unsigned)tactic_fewest(tactic) - 1, tactic->meet_within, (unsigned)meeting->count - 1);
    else
        is_cast = wits_squad_assign_roles(all, meeting, tactic, &cast, &why);
    all->forming = NULL;
    squad_note(all, &option->why, is_cast ? NULL : text_string(&why));
    wits_text_dispose(&why);
    if (!is_cast || !keep_the_cast(all, meeting, tactic, &cast) || !wits_squad_install(all, meeting)) {
        wits_squad_discard(all, meeting);
        return false;
    }
    begin(all, meeting, tactic, option->priority, &cast);
    return true;
}

/* A tactic that is cooling down keeps the reason that it last ended for. */
static void score(squad_system *all, wits_id host, const tactic_def *tactic)
{
    tactic_option *option = option_for(all, &member_of(all, host)->options, tactic->name);
    if (option && option->cooldown_until > all->scene->now) {
        option->verdict = TACTIC_COOLDOWN;
        option->priority = 0;
    } else if (option) {
        wits_squad_score(all, tactic, host, option);
    }
}

void wits_meeting_consider(squad_system *all, wits_id host)
{
    squad_member *one = member_of(all, host);
    const teamwork_def *teamwork = teamwork_of(all, host);
    if (all->scene->now < one->meet_at || !is_free(all, host))
        return;
    one->meet_at = staggered_time(all->scene->now, id_slot(host), MEETING_INTERVAL);
    for (uint32_t i = 0; i < teamwork->tactic_count; i++)
        if (tactic_is_meeting(&all->rules->tactics[teamwork->tactics[i]]))
            score(all, host, &all->rules->tactics[teamwork->tactics[i]]);
    for (const tactic_def *tactic; (tactic = wits_squad_best_untried(all, &one->options, true, 0));) {
        tactic_option *option = options_find(&one->options, tactic->name);
        if (!member_knows(all, host, tactic))
            option->verdict = TACTIC_IRRELEVANT;
        else if (wits_squad_check(all, tactic, host, option) && convene(all, host, tactic, option))
            return;
    }
}

/* An agent also turns to its own goals when its order has failed. That is the tactic's failure, and not a departure. */
static bool has_failed_order(const squad_system *all, const squad_state *meeting, wits_id id)
{
    const squad_member *one = member_of(all, id);
    order_status status = wits_agent_order(wits_agents_find(all->agents, id))->status;
    return one->under_orders && order_def_of(meeting, one)->required &&
           (status == ORDER_REFUSED || status == ORDER_FAILED);
}

/* False if the member can stay. */
static bool write_departure(const squad_system *all, const squad_state *meeting, wits_id id, text *why)
{
    const agent_state *agent = wits_agents_find(all->agents, id);
    const tactic_def *tactic = meeting->run.def;
    bool has_jumped = member_of(all, id)->teleported;
    member_of(all, id)->teleported = false;
    if (why_unavailable(all, id))
        wits_text_add(why, "%s", why_unavailable(all, id));
    else if (!member_knows(all, id, tactic))
        wits_text_add(why, "the agent no longer has the tactic");
    else if (id != meeting->members[0] && are_hostile(all, meeting->members[0], id))
        wits_text_add(why, "the agent is now an enemy");
    else if (has_jumped && !is_in_reach(all, tactic, meeting->members[id == meeting->members[0]], id))
        wits_text_add(why, "the agent was teleported away");
    else if (wits_agent_order(agent)->deserted && !has_failed_order(all, meeting, id))
        wits_text_add(why, "%s came first",
                      wits_agent_goal(agent) ? scene_name(all->scene, wits_agent_goal(agent)->name) : "another goal");
    else
        return false;
    return true;
}

void wits_meeting_update(squad_system *all, squad_state *meeting)
{
    text why = {.memory = all->scene->memory};
    bool goes_on = true;
    for (uint32_t i = meeting->count; goes_on && i-- > 0; wits_text_clear(&why)) {
        wits_id id = meeting->members[i];
        if (write_departure(all, meeting, id, &why))
            goes_on = wits_meeting_leave(all, id, text_string(&why));
    }
    wits_text_dispose(&why);
    if (!goes_on)
        return;
    wits_squad_run(all, meeting);
    if (!meeting->run.def)
        wits_meeting_dissolve(all, meeting, WITS_NONE);
}
