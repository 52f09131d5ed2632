/* Saving and loading an agent's history, and the obstacles that explain it. */
#include "core/agent/history.h"
#include "core/agent/saving.h"

void wits_serialize_obstacle(archive *io, unsigned field, obstacle **found)
{
    if (!wits_serialize_record(io, field, *found != NULL))
        return;
    obstacle model = *found ? **found : (obstacle){0};
    const char *kind = wits_obstacle_names[model.kind];
    wits_serialize_string(io, 1, &kind);
    wits_serialize_name(io, 2, &model.fact);
    wits_serialize_name(io, 3, &model.action);
    wits_serialize_source(io, 4, &model.where);
    wits_serialize_string(io, 5, &model.reason);
    wits_serialize_string(io, 6, &model.text);
    wits_serialize_end(io);
    if (!io->reading || !wits_archive_require(io, kind && model.text, "an obstacle is not whole") || !kind)
        return;
    model.kind = 0;
    while (model.kind < OBSTACLE_KIND_COUNT && strcmp(kind, wits_obstacle_names[model.kind]) != 0)
        model.kind++;
    if (wits_archive_require(io, model.kind < OBSTACLE_KIND_COUNT, "an obstacle is of an unknown kind"))
        wits_archive_afford(io, (*found = wits_obstacle_create(io->memory, &model)) != NULL);
}

/* It takes two fields. */
static void serialize_noted_reference(archive *io, unsigned field, noted_reference *noted)
{
    wits_serialize_reference(io, field, &noted->value);
    wits_serialize_text(io, field + 1, &noted->label);
}

static void serialize_option(archive *io, decision *noted, uint32_t index)
{
    noted_option option = wits_decision_option(noted, index);
    wits_serialize_required_name(io, 1, &option.name);
    wits_serialize_name(io, 2, &option.intent);
    wits_serialize_source(io, 3, &option.where);
    wits_serialize_float(io, 4, &option.priority);
    wits_serialize_u8(io, 6, &option.verdict, VERDICT_COUNT - 1);
    wits_serialize_u8(io, 7, &option.factor_count, MAX_CONSIDERATIONS);
    wits_serialize_obstacle(io, 8, &option.obstacle);
    if (!io->reading)
        return;
    wits_archive_afford(io, wits_decision_set_option(io->memory, noted, index, &option));
    wits_obstacle_release(io->memory, option.obstacle);
}

static void serialize_factor(archive *io, noted_factor *factor)
{
    wits_serialize_required_name(io, 1, &factor->name);
    wits_serialize_float(io, 2, &factor->reading.input);
    wits_serialize_float(io, 3, &factor->reading.output);
}

static void serialize_noted_step(archive *io, noted_step *planned)
{
    wits_serialize_required_name(io, 1, &planned->name);
    wits_serialize_source(io, 2, &planned->where);
    wits_serialize_bits(io, 3, &planned->cost);
    serialize_noted_reference(io, 4, &planned->argument);
    wits_serialize_within(io, 6, &planned->metres, 0, MAX_COST);
}

static uint32_t count_factors(const decision *noted)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < noted->option_count; i++)
        count += wits_decision_option(noted, i).factor_count;
    return count;
}

/* The list must have the length that the decision states. */
static uint32_t serialize_exactly(archive *io, unsigned field, uint32_t count)
{
    return wits_archive_require(io, wits_serialize_list(io, field, count, count) == count, "a decision is not whole")
               ? count
               : 0;
}

static void serialize_decision(archive *io, decision *noted, uint32_t factor_count)
{
    noted->intent_count = (uint32_t)wits_serialize_count(io, 4, noted->intent_count, noted->option_count);
    wits_serialize_u64(io, 5, &noted->signature);
    wits_serialize_time(io, 6, &noted->time);
    wits_serialize_time(io, 7, &noted->last_time);
    wits_serialize_u32(io, 8, &noted->repeats);
    wits_serialize_name(io, 9, &noted->woken_by);
    wits_serialize_name(io, 10, &noted->goal);
    serialize_noted_reference(io, 11, &noted->subject);
    wits_serialize_bool(io, 13, &noted->ended);
    noted->ending = (stop_reason)serialize_enum(io, 14, noted->ending, STOP_REASON_COUNT);
    wits_serialize_time(io, 15, &noted->ended_at);
    wits_serialize_text(io, 16, &noted->ending_message);
    for (uint32_t i = 0, count = serialize_exactly(io, 17, noted->option_count); i < count; wits_serialize_end(io), i++)
        serialize_option(io, noted, i);
    wits_archive_require(io, count_factors(noted) == factor_count, "a decision is not whole");
    for (uint32_t i = 0, count = serialize_exactly(io, 18, factor_count); i < count; wits_serialize_end(io), i++)
        serialize_factor(io, &noted->factors[i]);
    for (uint32_t i = 0, count = serialize_exactly(io, 19, noted->step_count); i < count; wits_serialize_end(io), i++)
        serialize_noted_step(io, &noted->steps[i]);
}

/* The sizes come first, since a decision is one allocation. Each item that they count takes at least a byte. */
static void serialize_history_item(archive *io, decision **noted)
{
    uint64_t most = io->reading ? (uint64_t)(io->end - io->at) : UINT32_MAX;
    uint32_t options = (uint32_t)wits_serialize_count(io, 1, *noted ? (*noted)->option_count : 0, most);
    uint32_t factors = (uint32_t)wits_serialize_count(io, 2, *noted ? count_factors(*noted) : 0, most);
    uint32_t steps = (uint32_t)wits_serialize_count(io, 3, *noted ? (*noted)->step_count : 0, most);
    if (archive_is_loading(io))
        wits_archive_afford(io, (*noted = wits_decision_blank(io->memory, options, factors, steps)) != NULL);
    if (*noted)
        serialize_decision(io, *noted, factors);
}

void wits_serialize_history(archive *io, unsigned field, agent_system *agents, agent_state *agent)
{
    SERIALIZE_EACH(io, field, &agent->history, UINT32_MAX, serialize_history_item);
    while (archive_is_loading(io) && agent->history.count > agents->budgets.history_length) {
        wits_decision_free(io->memory, agent->history.items[0]);
        array_remove(&agent->history, 0);
    }
    for (uint32_t i = 1; archive_is_loading(io) && i < agent->history.count; i++)
        wits_decision_share_outline(io->memory, agent->history.items[i], agent->history.items[i - 1]);
}
