/* Saving and loading an agent's history, and the obstacles that explain it. */
#include "core/agent/history.h"
#include "core/agent/saving.h"

void wits_keep_obstacle(archive *io, unsigned field, obstacle **found)
{
    if (!wits_keep_record(io, field, *found != NULL))
        return;
    obstacle model = *found ? **found : (obstacle){0};
    wits_keep_string(io, 1, &model.kind);
    wits_keep_name(io, 2, &model.fact);
    wits_keep_name(io, 3, &model.action);
    wits_keep_source(io, 4, &model.where);
    wits_keep_string(io, 5, &model.reason);
    wits_keep_string(io, 6, &model.text);
    wits_keep_end(io);
    if (!io->reading || !wits_archive_require(io, model.kind && model.text, "an obstacle is not whole"))
        return;
    model.kind = symbol_name(io->whole->names, wits_symbols_intern(io->whole->names, model.kind));
    wits_archive_afford(io, model.kind && (*found = wits_obstacle_create(io->memory, &model)));
}

/* It takes two fields. */
static void keep_noted_reference(archive *io, unsigned field, noted_reference *noted)
{
    wits_keep_reference(io, field, &noted->value);
    wits_keep_text(io, field + 1, &noted->label);
}

static void keep_option(archive *io, decision *noted, uint32_t index)
{
    noted_option option = wits_decision_option(noted, index);
    wits_keep_required_name(io, 1, &option.name);
    wits_keep_name(io, 2, &option.intent);
    wits_keep_source(io, 3, &option.where);
    wits_keep_float(io, 4, &option.priority);
    wits_keep_u8(io, 6, &option.verdict, VERDICT_UNINTERRUPTIBLE);
    wits_keep_u8(io, 7, &option.factor_count, MAX_CONSIDERATIONS);
    wits_keep_obstacle(io, 8, &option.obstacle);
    if (!io->reading)
        return;
    wits_archive_afford(io, wits_decision_set_option(io->memory, noted, index, &option));
    wits_obstacle_release(io->memory, option.obstacle);
}

static void keep_factor(archive *io, noted_factor *factor)
{
    wits_keep_required_name(io, 1, &factor->name);
    wits_keep_float(io, 2, &factor->reading.input);
    wits_keep_float(io, 3, &factor->reading.output);
}

static void keep_noted_step(archive *io, noted_step *planned)
{
    wits_keep_required_name(io, 1, &planned->name);
    wits_keep_source(io, 2, &planned->where);
    wits_keep_bits(io, 3, &planned->cost);
    keep_noted_reference(io, 4, &planned->argument);
}

static uint32_t count_factors(const decision *noted)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < noted->option_count; i++)
        count += wits_decision_option(noted, i).factor_count;
    return count;
}

/* The list has to be as long as the decision has said. */
static uint32_t keep_exactly(archive *io, unsigned field, uint32_t count)
{
    return wits_archive_require(io, wits_keep_list(io, field, count, count) == count, "a decision is not whole") ? count
                                                                                                                 : 0;
}

static void keep_decision(archive *io, decision *noted, uint32_t factor_count)
{
    noted->intent_count = (uint32_t)wits_keep_count(io, 4, noted->intent_count, noted->option_count);
    wits_keep_u64(io, 5, &noted->signature);
    wits_keep_time(io, 6, &noted->time);
    wits_keep_time(io, 7, &noted->last_time);
    wits_keep_u32(io, 8, &noted->repeats);
    wits_keep_name(io, 9, &noted->woken_by);
    wits_keep_name(io, 10, &noted->goal);
    keep_noted_reference(io, 11, &noted->subject);
    wits_keep_bool(io, 13, &noted->ended);
    noted->ending = (stop_reason)wits_keep_count(io, 14, noted->ending, STOP_NO_PLAN);
    wits_keep_time(io, 15, &noted->ended_at);
    wits_keep_text(io, 16, &noted->ending_message);
    for (uint32_t i = 0, count = keep_exactly(io, 17, noted->option_count); i < count; wits_keep_end(io), i++)
        keep_option(io, noted, i);
    wits_archive_require(io, count_factors(noted) == factor_count, "a decision is not whole");
    for (uint32_t i = 0, count = keep_exactly(io, 18, factor_count); i < count; wits_keep_end(io), i++)
        keep_factor(io, &noted->factors[i]);
    for (uint32_t i = 0, count = keep_exactly(io, 19, noted->step_count); i < count; wits_keep_end(io), i++)
        keep_noted_step(io, &noted->steps[i]);
}

/* The sizes come first, since a decision is one block. Each thing that they count takes at least a byte. */
static void keep_history_item(archive *io, decision **noted)
{
    uint64_t most = io->reading ? (uint64_t)(io->end - io->at) : UINT32_MAX;
    uint32_t options = (uint32_t)wits_keep_count(io, 1, *noted ? (*noted)->option_count : 0, most);
    uint32_t factors = (uint32_t)wits_keep_count(io, 2, *noted ? count_factors(*noted) : 0, most);
    uint32_t steps = (uint32_t)wits_keep_count(io, 3, *noted ? (*noted)->step_count : 0, most);
    if (archive_is_loading(io))
        wits_archive_afford(io, (*noted = wits_decision_blank(io->memory, options, factors, steps)) != NULL);
    if (*noted)
        keep_decision(io, *noted, factors);
}

void wits_keep_history(archive *io, unsigned field, agents *minds, agent_state *mind)
{
    KEEP_EACH(io, field, &mind->history, UINT32_MAX, keep_history_item);
    while (archive_is_loading(io) && mind->history.count > minds->budgets.history_length) {
        wits_decision_free(io->memory, mind->history.items[0]);
        array_remove(&mind->history, 0);
    }
    for (uint32_t i = 1; archive_is_loading(io) && i < mind->history.count; i++)
        wits_decision_share_outline(io->memory, mind->history.items[i], mind->history.items[i - 1]);
}
