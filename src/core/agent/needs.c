/* Needs: integer facts that change steadily with time. */
#include "core/agent/needs.h"

#include "core/base/document.h"

/* Measured from the last change of rate, so that it does not depend on how often the agent has thought. */
static double progress_of(const need_clock *clock, micros now)
{
    return clock->fraction + clock->rate * seconds_from(now - clock->since);
}

/* The small addition keeps a rate such as 0.7 from falling just short of a whole unit by rounding. */
static double whole_units(const need_clock *clock, micros now)
{
    double progress = progress_of(clock, now);
    return trunc(progress + copysign(1e-9, progress));
}

static need_clock *clock_of(const agent_tables *tables, const fact_def *need)
{
    WITS_ASSERT(need->need_number > 0);
    return &tables->needs[need->need_number - 1];
}

/* The clock from now on, at another rate. */
static need_clock restarted(const need_clock *clock, micros now, double rate)
{
    return (need_clock){.since = now, .rate = rate, .fraction = progress_of(clock, now) - whole_units(clock, now)};
}

int32_t wits_needs_value(const agent_system *agents, const agent_state *agent, const fact_def *need)
{
    const need_clock *clock = clock_of(&agent->tables, need);
    bool is_assumed = agent->tables.facts == agents->assumed_facts.items;
    double due = is_assumed ? 0 : whole_units(clock, agents->scene->now) - clock->counted;
    return (int32_t)clamp(agent->tables.facts[rules_fact_index(agents->rules, need)] + due, need->min, need->max);
}

static bool crosses_a_precondition(const character_def *character, uint32_t fact, int32_t from, int32_t to)
{
    for (uint32_t i = 0; i < character->action_count; i++) {
        condition_list required = character->actions[i].requirements;
        for (const plan_condition *each = required.items; each != END_OF(required.items, required.count); each++)
            if (each->fact == fact &&
                (each->low <= from && from <= each->high) != (each->low <= to && to <= each->high))
                return true;
    }
    return false;
}

void wits_needs_catch_up(agent_system *agents, agent_state *agent)
{
    micros now = agents->scene->now;
    for (uint32_t i = 0; i < agents->rules->need_count; i++) {
        uint32_t fact = agents->rules->needs[i];
        const fact_def *need = &agents->rules->facts[fact];
        need_clock *clock = clock_of(&agent->tables, need);
        int32_t value = wits_needs_value(agents, agent, need);
        int32_t *stored = &agent->tables.facts[fact];
        if (value != *stored && crosses_a_precondition(agent->character, fact, *stored, value)) {
            agent->attempt.stale = true;
            agent->woken_by = agent->woken_by ? agent->woken_by : need->name;
        }
        *stored = value;
        clock->counted = whole_units(clock, now);
        double rate = agent_number(agents, agent, &need->per_second);
        if (rate != clock->rate)
            *clock = restarted(clock, now, rate);
    }
}

void wits_needs_start(const agent_system *agents, agent_state *agent, const agent_rules *rules, const agent_tables *old)
{
    tuning_view tuning = agent_tuning_under(agents, agent, rules, agent->character);
    for (uint32_t i = 0; i < rules->need_count; i++) {
        const fact_def *need = &rules->facts[rules->needs[i]];
        const fact_def *was = old ? rules_fact(agents->rules, need->name) : NULL;
        need_clock clock = was && was->need_number ? *clock_of(old, was) : (need_clock){0};
        double rate = tunable_value(&need->per_second, &tuning);
        *clock_of(&agent->tables, need) = rate == clock.rate ? clock : restarted(&clock, agents->scene->now, rate);
    }
}

/* A need that the save lacks starts now. If its rate has changed, the next think takes that up. */
void wits_serialize_needs(archive *io, unsigned field, const agent_system *agents, agent_state *agent)
{
    const agent_rules *rules = agents->rules;
    if (io->reading)
        wits_needs_start(agents, agent, rules, NULL);
    uint32_t count = wits_serialize_list(io, field, rules->need_count, PLAN_MAX_FACTS);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++) {
        symbol name = io->reading ? 0 : rules->facts[rules->needs[i]].name;
        need_clock clock = io->reading ? (need_clock){0} : agent->tables.needs[i];
        wits_serialize_required_name(io, 1, &name);
        wits_serialize_time(io, 2, &clock.since);
        wits_serialize_within(io, 3, &clock.rate, -MAX_NEED_RATE, MAX_NEED_RATE);
        wits_serialize_within(io, 4, &clock.fraction, -1, 1);
        wits_serialize_within(io, 5, &clock.counted, -1e30, 1e30);
        const fact_def *need = rules_fact(rules, name);
        if (archive_is_loading(io) && need && need->need_number)
            *clock_of(&agent->tables, need) = clock;
    }
}
