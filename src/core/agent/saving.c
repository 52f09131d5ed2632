/* Saving and loading the agents. */
#include "core/agent/saving.h"

#include "core/agent/acting.h"
#include "core/agent/agents.h"
#include "core/agent/fact_tables.h"
#include "core/agent/facts.h"
#include "core/agent/goal_attempt.h"
#include "core/agent/history.h"
#include "core/agent/needs.h"
#include "core/agent/parking.h"
#include "core/agent/recent.h"
#include "core/agent/reloading.h"
#include "core/agent/search.h"
#include "core/agent/shared_facts.h"
#include "core/places/saving.h"

/* One agent that is being saved or loaded. */
typedef struct agent_io {
    archive *io;
    agent_system *agents;
    agent_state *agent;
    /* The saved action and goal, if the present scripts cannot continue them. */
    symbol lost_action, lost_goal;
    bool lost_plan;
} agent_io;

/* ---- Facts and goals ---- */

/* `fact` is NULL when loading. */
static void serialize_fact(const agent_io *one, const fact_def *fact)
{
    const agent_rules *rules = one->agents->rules;
    carried_value value = fact ? wits_parking_fact(rules, &one->agent->tables, fact) : (carried_value){0};
    wits_serialize_carried_fact(one->io, &value);
    const char *misfit =
        archive_is_loading(one->io) ? wits_parking_carry(one->agents, one->agent, rules, &value) : NULL;
    if (misfit)
        wits_document_drop(one->io, "fact", value.name, misfit);
}

static void serialize_facts(const agent_io *one, unsigned field)
{
    const agent_rules *rules = one->agents->rules;
    uint32_t count = 0;
    for (uint32_t i = 0; i < rules->fact_count; i++)
        count += fact_is_stored(&rules->facts[i]);
    count = wits_serialize_list(one->io, field, count, PLAN_MAX_FACTS);
    for (uint32_t next = 0; count > 0; count--, next++) {
        while (!one->io->reading && !fact_is_stored(&rules->facts[next]))
            next++;
        serialize_fact(one, one->io->reading ? NULL : &rules->facts[next]);
        wits_serialize_end(one->io);
    }
}

/* `goal` is NULL when loading. A cooldown that is running takes its new length. */
static void serialize_goal_state(const agent_io *one, const character_goal *goal)
{
    archive *io = one->io;
    goal_state state = goal ? *goal_state_of(one->agent, goal) : (goal_state){0};
    symbol name = goal ? goal->def->name : 0;
    micros cooldown = goal && state.cooldown_until > one->agents->scene->now
                          ? agent_duration(one->agents, one->agent, &goal->def->cooldown)
                          : 0;
    wits_serialize_required_name(io, 1, &name);
    wits_serialize_bits(io, 2, &state.priority);
    wits_serialize_bits(io, 3, &state.rank);
    wits_value subject = goal ? goal_subject(one->agent, goal) : wits_nil();
    wits_serialize_reference(io, 4, &subject);
    wits_serialize_time(io, 5, &state.cooldown_until);
    wits_serialize_time(io, 6, &cooldown);
    wits_serialize_time(io, 7, &state.retry_at);
    wits_serialize_u8(io, 8, &state.verdict, VERDICT_COUNT - 1);
    wits_serialize_u32(io, 9, &state.failures);
    wits_serialize_obstacle(io, 10, &state.obstacle);
    if (!io->reading)
        return;
    goal = wits_rules_goal(one->agent->character, name);
    wits_obstacle_release(io->memory, goal ? goal_state_of(one->agent, goal)->obstacle : state.obstacle);
    if (goal) {
        *goal_state_of(one->agent, goal) = state;
        goal_set_subject(one->agent, goal, &subject);
    }
    carried_value running = {.name = name, .is_cooldown = true, .until = state.cooldown_until, .length = cooldown};
    if (archive_is_ok(io) && running.until > one->agents->scene->now)
        wits_parking_carry(one->agents, one->agent, one->agents->rules, &running);
}

/* The readings only explain the latest think, so they are dropped if the considerations have changed. */
static void serialize_goals(const agent_io *one, unsigned field)
{
    archive *io = one->io;
    const character_def *character = one->agent->character;
    uint32_t count = wits_serialize_list(io, field, character->goal_count, UINT32_MAX);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++)
        serialize_goal_state(one, io->reading ? NULL : &character->goals[i]);
    count = wits_serialize_list(io, field + 1, character->factor_count, UINT32_MAX);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++) {
        if (count == character->factor_count) {
            wits_serialize_float(io, 1, &one->agent->tables.factors[i].input);
            wits_serialize_float(io, 2, &one->agent->tables.factors[i].output);
        }
    }
}

/* ---- The attempt and the running step ---- */

/* Uses fields 1 to 5. Returns the action's name, which is all that is left of an action that cannot continue. */
static symbol serialize_step(agent_io *one, step *planned)
{
    archive *io = one->io;
    const action_def *action = planned->action;
    symbol name = action ? action->name : 0;
    wits_serialize_required_name(io, 1, &name);
    uint64_t stages = wits_serialize_count(io, 2, action ? action->stage_count : 0, UINT32_MAX);
    uint64_t argument = wits_serialize_count(io, 3, action ? action->argument : 0, UINT32_MAX);
    wits_serialize_reference(io, 4, &planned->argument);
    wits_serialize_bits(io, 5, &planned->cost);
    if (io->reading) {
        action = wits_rules_action(one->agent->character, name);
        planned->action = action && action->stage_count == stages && action->argument == argument ? action : NULL;
    }
    return name;
}

/* Returns the fact's definition, or NULL if the present scripts lack it. */
static const fact_def *serialize_fact_index(agent_io *one, uint32_t *index)
{
    const agent_rules *rules = one->agents->rules;
    symbol name = one->io->reading ? 0 : rules->facts[*index].name;
    wits_serialize_required_name(one->io, 1, &name);
    const fact_def *fact = rules_fact(rules, name);
    *index = fact ? rules_fact_index(rules, fact) : 0;
    return fact;
}

static void serialize_plan(agent_io *one, attempt *current)
{
    archive *io = one->io;
    for (uint32_t i = 0, count = serialize_array(io, 9, &current->wants, MAX_WANTS); i < count;
         wits_serialize_end(io), i++) {
        fact_want *want = &current->wants.items[i];
        one->lost_plan |= !serialize_fact_index(one, &want->fact);
        wits_serialize_i32(io, 2, &want->low);
        wits_serialize_i32(io, 3, &want->high);
        wits_serialize_reference(io, 4, &want->reference);
    }
    for (uint32_t i = 0, count = serialize_array(io, 10, &current->plan, UINT32_MAX); i < count;
         wits_serialize_end(io), i++) {
        serialize_step(one, &current->plan.items[i]);
        wits_serialize_within(io, 6, &current->plan.items[i].metres, 0, MAX_COST);
        one->lost_plan |= !current->plan.items[i].action;
    }
    for (uint32_t i = 0, count = serialize_array(io, 11, &current->relied, UINT32_MAX); i < count;
         wits_serialize_end(io), i++) {
        const fact_def *fact = serialize_fact_index(one, &current->relied.items[i].fact);
        one->lost_plan |= !fact || fact->type != FACT_FUNCTION;
        wits_serialize_bool(io, 2, &current->relied.items[i].holds);
    }
}

static void serialize_attempt(agent_io *one, unsigned field)
{
    archive *io = one->io;
    attempt *current = &one->agent->attempt;
    symbol name = current->goal ? current->goal->def->name : 0;
    if (!wits_serialize_record(io, field, true))
        return;
    wits_serialize_name(io, 1, &name);
    wits_serialize_reference(io, 2, &current->subject);
    wits_serialize_time(io, 3, &current->since);
    wits_serialize_u32(io, 4, &current->stalls);
    wits_serialize_bool(io, 5, &current->wants_known);
    wits_serialize_bool(io, 6, &current->stale);
    wits_serialize_bool(io, 7, &current->must_replan);
    wits_serialize_bool(io, 8, &current->keep_step);
    serialize_plan(one, current);
    wits_serialize_bool(io, 12, &current->displaced);
    wits_serialize_end(io);
    if (io->reading && name && !(current->goal = wits_rules_goal(one->agent->character, name)))
        one->lost_goal = name;
}

static void serialize_command(archive *io, command *given)
{
    wits_serialize_id(io, 1, &given->id);
    given->type = (wits_event_type)wits_serialize_count(io, 2, given->type, WITS_EVENT_USE);
    wits_serialize_time(io, 3, &given->deadline);
    wits_serialize_id(io, 4, &given->object);
}

static void serialize_activity(agent_io *one, unsigned field)
{
    archive *io = one->io;
    activity *doing = &one->agent->activity;
    if (!wits_serialize_record(io, field, doing->step.action != NULL))
        return;
    symbol name = serialize_step(one, &doing->step);
    doing->stage = (uint32_t)wits_serialize_count(io, 6, doing->stage, INT32_MAX);
    wits_serialize_bool(io, 7, &doing->committed);
    wits_serialize_bool(io, 8, &doing->used_argument);
    wits_serialize_bool(io, 9, &doing->again);
    wits_serialize_text(io, 10, &doing->failure);
    SERIALIZE_EACH(io, 11, &doing->commands, MAX_COMMANDS, serialize_command);
    wits_serialize_point(io, 12, &doing->progress);
    wits_serialize_time(io, 13, &doing->resume_at);
    wits_serialize_time(io, 14, &doing->began);
    wits_serialize_point(io, 15, &doing->began_at);
    wits_serialize_name(io, 16, &doing->awaited);
    wits_serialize_time(io, 17, &doing->awaited_until);
    wits_serialize_point(io, 18, &doing->destination);
    wits_serialize_bool(io, 19, &doing->holds_slot);
    wits_serialize_within(io, 22, &doing->step.metres, 0, MAX_COST);
    wits_serialize_id(io, 23, &doing->followed);
    wits_serialize_table(io, 24, &doing->move_values);
    wits_serialize_end(io);
    if (!doing->step.action)
        one->lost_action = name;
}

/* Their `stop` functions went with the old scripts, so only the game is told. */
static void announce_lost(const agent_io *one)
{
    agent_system *agents = one->agents;
    agent_state *agent = one->agent;
    if (one->lost_action) {
        const action_def remains = {.name = one->lost_action};
        bool exists = wits_rules_action(agent->character, remains.name) != NULL;
        wits_document_drop(one->io, "action", remains.name,
                           exists ? "was running, and its stages or its argument have changed"
                                  : "was running, and is no longer available");
        agent->activity.step.action = &remains;
        wits_acting_stop(agents, agent, STOP_RELOAD,
                         exists ? "its stages or its argument changed" : "the action was removed");
    }
    if (one->lost_goal) {
        const goal_def remains = {.name = one->lost_goal};
        wits_document_drop(one->io, "goal", remains.name, "was being pursued, and is no longer available");
        wits_history_end(agents, agent, STOP_RELOAD, "the goal was removed");
        wits_attempt_announce_stop(agents, agent, &remains, agent->attempt.subject, STOP_RELOAD,
                                   "the goal was removed");
        agent->attempt.subject = wits_nil();
        wits_facts_clear_outcomes(agents->rules, agent->tables.facts);
    }
    if (one->lost_action || one->lost_goal || one->lost_plan)
        wits_reloading_forget_plan(agents, agent);
}

/* ---- An agent ---- */

static void serialize_order(archive *io, unsigned field, agent_order *order)
{
    if (!wits_serialize_record(io, field, order->goal != 0))
        return;
    wits_serialize_required_name(io, 1, &order->goal);
    order->status = (order_status)serialize_enum(io, 2, order->status, ORDER_STATUS_COUNT);
    wits_serialize_reference(io, 3, &order->subject);
    wits_serialize_time(io, 4, &order->since);
    wits_serialize_text(io, 5, &order->why);
    wits_serialize_bool(io, 6, &order->binding);
    wits_serialize_bool(io, 7, &order->deserted);
    wits_serialize_end(io);
}

static void serialize_blacklist_entry(archive *io, blacklist_entry *barred)
{
    wits_serialize_required_name(io, 1, &barred->action);
    wits_serialize_bool(io, 2, &barred->for_attempt);
    wits_serialize_reference(io, 3, &barred->argument);
    wits_serialize_time(io, 4, &barred->until);
    wits_serialize_text(io, 5, &barred->why);
}

static void serialize_history(archive *io, unsigned field, void *agents, void *agent)
{
    wits_serialize_history(io, field, agents, agent);
}

static void serialize_mind(agent_io *one)
{
    archive *io = one->io;
    agent_state *agent = one->agent;
    wits_serialize_overrides(io, 6, one->agents, agent);
    serialize_facts(one, 7);
    serialize_goals(one, 8);
    wits_serialize_bool(io, 10, &agent->has_outcomes);
    wits_serialize_entries(io, 11, agent->vars);
    wits_serialize_value(io, 12, &agent->result);
    wits_serialize_u64(io, 13, &agent->random.state);
    serialize_attempt(one, 14);
    serialize_activity(one, 15);
    serialize_order(io, 16, &agent->order);
    SERIALIZE_EACH(io, 17, &agent->blacklist, UINT32_MAX, serialize_blacklist_entry);
    for (uint32_t i = 0, count = serialize_array(io, 18, &agent->claims, UINT32_MAX); i < count;
         wits_serialize_end(io), i++)
        wits_places_serialize_claim(one->agents->places, io, agent->id, &agent->claims.items[i]);
    wits_serialize_search(io, 19, one->agents, agent);
    wits_serialize_u8(io, 20, &agent->postponements, MAX_POSTPONEMENTS);
    wits_serialize_name(io, 21, &agent->woken_by);
    wits_serialize_name(io, 22, &agent->last_woken_by);
    wits_serialize_time(io, 23, &agent->last_think);
    wits_serialize_later(io, 24, serialize_history, one->agents, agent, &agent->unsaved_history);
    wits_serialize_usually(io, 25, &agent->think_rate, 1, MIN_THINK_RATE, MAX_THINK_RATE);
    wits_serialize_parked(io, 26, one->agents, agent);
    wits_serialize_recent(io, 27, agent);
    wits_serialize_needs(io, 28, one->agents, agent);
    wits_serialize_bool(io, 29, &agent->paused);
    wits_serialize_time(io, 30, &agent->paused_at);
}

static agent_state *make_mind(agent_system *agents, archive *io, wits_id id, symbol name)
{
    const character_def *character = wits_rules_character(agents->rules, name);
    if (!character) {
        wits_document_refuse(io, WITS_UNKNOWN_NAME, "has an agent of the character \"%s\", which is not defined",
                             scene_name(agents->scene, name));
        return NULL;
    }
    agent_state *agent = wits_agents_make(agents, id, character);
    wits_archive_afford(io, agent != NULL);
    return agent;
}

static void serialize_slot(agent_system *agents, archive *io, uint32_t index)
{
    agent_slot *slot = &agents->slots.items[index];
    const object *body = &agents->scene->objects.slots.items[index];
    symbol character = slot->agent ? slot->agent->character->name : 0;
    wits_serialize_u32(io, 1, &slot->command_serial);
    wits_serialize_name(io, 2, &character);
    if (io->reading)
        slot->think_at = slot->act_at = MICROS_FOREVER;
    bool is_agent = body->id && body->type == OBJECT_AGENT;
    if (!wits_archive_require(io, is_agent == (character != 0), "an agent and its object do not match") || !is_agent)
        return;
    if (io->reading && !make_mind(agents, io, body->id, character))
        return;
    wits_serialize_time(io, 3, &slot->think_at);
    wits_serialize_time(io, 4, &slot->act_at);
    slot->queued = (queue_place)serialize_enum(io, 5, slot->queued, QUEUE_PLACE_COUNT);
    agent_io one = {.io = io, .agents = agents, .agent = slot->agent};
    serialize_mind(&one);
    if (io->reading && slot->agent->activity.step.argument.type == WITS_ID)
        slot->last_argument = slot->agent->activity.step.argument.as.id;
    if (archive_is_loading(io))
        announce_lost(&one);
}

/* ---- All of them ---- */

static void serialize_queued(archive *io, queued_think *next)
{
    wits_serialize_id(io, 1, &next->agent);
    wits_serialize_time(io, 2, &next->since);
}

/* Rebuilds the list of agents whose search was restored and is unfinished, each once. */
static void rebuild_search_queue(agent_system *agents)
{
    wits_id *ids = agents->searching.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < agents->searching.count; i++) {
        agent_state *agent = agents_find(agents, ids[i]);
        bool belongs = agent && agent->pending && agent->pending->status == PLAN_SEARCHING;
        for (uint32_t j = 0; belongs && j < kept; j++)
            belongs = ids[j] != ids[i];
        if (belongs)
            ids[kept++] = ids[i];
        else if (agent && !agent->pending)
            wits_reloading_forget_plan(agents, agent);
    }
    agents->searching.count = kept;
}

/* Each pointer is followed one agent after what holds it was asked for. */
static void fetch_ahead(const agent_slot *slots)
{
    prefetch(slots[3].agent, sizeof(agent_state));
    if (slots[2].agent) {
        prefetch(slots[2].agent->vars, sizeof(wits_table));
        prefetch(slots[2].agent->tables.references, slots[2].agent->tables.size);
    }
    const wits_table *vars = slots[1].agent ? slots[1].agent->vars : NULL;
    if (vars)
        prefetch(vars->entries.items, vars->entries.count * sizeof(table_entry));
}

void wits_agents_serialize(agent_system *agents, archive *io)
{
    const objects *all = &agents->scene->objects;
    SERIALIZE_EACH(io, 1, &agents->urgent, UINT32_MAX, serialize_queued);
    SERIALIZE_EACH(io, 2, &agents->routine, UINT32_MAX, serialize_queued);
    uint32_t count = serialize_array(io, 3, &agents->slots, all->slots.count);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++) {
        if (!io->reading && i + 3 < count)
            fetch_ahead(&agents->slots.items[i]);
        serialize_slot(agents, io, i);
    }
    for (uint32_t i = count; i < all->slots.count; i++)
        wits_archive_require(io, !all->slots.items[i].id || all->slots.items[i].type != OBJECT_AGENT,
                             "an agent and its object do not match");
    SERIALIZE_EACH(io, 4, &agents->searching, count, serialize_id_item);
    wits_serialize_u32(io, 5, &agents->allowance);
    wits_serialize_u64(io, 6, &agents->counts.thinks);
    wits_serialize_u64(io, 7, &agents->counts.searches);
    wits_serialize_u64(io, 8, &agents->counts.expansions);
    wits_serialize_u64(io, 9, &agents->counts.failed_steps);
    wits_serialize_time(io, 10, &agents->counts.worst_delay);
    wits_shared_serialize(agents, io, 11);
    if (archive_is_loading(io))
        rebuild_search_queue(agents);
}
