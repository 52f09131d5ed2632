/* Populations: when each is due for a group, and how large the caps let that be. */
#include "core/director/internal.h"

population_state wits_populations_fresh(director_system *director, symbol name)
{
    population_state state = {.name = name, .last_at = director->team.front};
    state.time_roll = random_fraction(&director->random);
    state.spacing_roll = random_fraction(&director->random);
    return state;
}

double wits_populations_seconds_left(const director_system *director, const population_state *state)
{
    const population_def *def = population_rules(director, state);
    return range_at(state->groups == 0 ? def->first : def->every, state->time_roll) - seconds_from(state->waited);
}

double wits_populations_metres_left(const director_system *director, const population_state *state)
{
    double spacing = range_at(population_rules(director, state)->spacing, state->spacing_roll);
    return spacing > 0 ? state->last_at + spacing - director->team.front : 0;
}

static uint32_t left_of(uint32_t cap, uint32_t used)
{
    return cap > used ? cap - used : 0;
}

/* Groups that are still being placed count toward the caps. */
static uint32_t room_for_thing(const director_system *director, symbol thing)
{
    uint32_t used = wits_members_count_thing(director, thing);
    for (uint32_t i = 0; i < director->populations.count; i++) {
        const spawn_group *group = &director->populations.items[i].group;
        if (group->number && group->thing == thing)
            used += group->size - group->placed;
    }
    for (uint32_t i = 0; i < director->def->cap_count; i++)
        if (director->def->caps[i].thing == thing)
            return left_of(director->def->caps[i].most, used);
    return UINT32_MAX;
}

static bool passes_check(director_system *director, population_state *state, const population_def *def)
{
    script_answer answer = {.first = wits_nil(), .second = wits_string("its `check` has an error")};
    if (!def->check.handle || (director_call(director, &def->check, &answer) && value_is_true(answer.first)))
        return true;
    wits_director_phrase(state->detail, "%s", wits_to_string(answer.second, "its `check` says no"));
    return false;
}

/* Zero for nothing. */
static symbol choose_thing(director_system *director, population_state *state, const population_def *def)
{
    if (!def->chooser.handle)
        return def->things[random_below(&director->random, def->thing_count)];
    script_answer answer;
    bool ran = director_call(director, &def->chooser, &answer);
    const char *name = ran ? wits_to_string(answer.first, NULL) : NULL;
    const char *objection = wits_symbols_objection(&director->scene->names, name);
    if (name && !objection)
        return wits_symbols_intern(&director->scene->names, name);
    if (objection)
        wits_scene_report_at(director->scene, WITS_NONE, def->chooser.where, "%s", objection);
    else if (ran && value_is_true(answer.first))
        wits_scene_report_at(director->scene, WITS_NONE, def->chooser.where,
                             "`spawn` has to return a name or nil, not %s", wits_value_type_name(answer.first.type));
    wits_director_phrase(state->detail, "%s", ran ? "its `spawn` chose nothing" : "its `spawn` has an error");
    return 0;
}

static route_side choose_side(director_system *director, const population_def *def)
{
    if (def->has_side[SIDE_AHEAD] && def->has_side[SIDE_BEHIND])
        return random_fraction(&director->random) < def->from_behind ? SIDE_BEHIND : SIDE_AHEAD;
    return def->has_side[SIDE_BEHIND] ? SIDE_BEHIND : SIDE_AHEAD;
}

/* A group shrinks to fit the caps, but never below its minimum size. */
static waiting_for begin_group(director_system *director, population_state *state, const population_def *def)
{
    uint32_t least = (uint32_t)def->size.low;
    uint32_t room = left_of(def->cap, wits_director_alive(director, state->name));
    if (wits_populations_seconds_left(director, state) > 0)
        return WAITING_TIME;
    if (wits_populations_metres_left(director, state) > 0)
        return WAITING_PROGRESS;
    if (room < least)
        return WAITING_ROOM;
    symbol thing = passes_check(director, state, def) ? choose_thing(director, state, def) : 0;
    if (!thing)
        return WAITING_CHECK;
    uint32_t shared_room = room_for_thing(director, thing);
    if (shared_room < least)
        return WAITING_ROOM;
    room = shared_room < room ? shared_room : room;
    uint32_t size = least + random_below(&director->random, (uint32_t)def->size.high - least + 1);
    state->group = (spawn_group){.number = director_next_serial(director),
                                 .thing = thing,
                                 .size = size < room ? size : room,
                                 .failing_since = director->scene->now};
    state->group.preferred = choose_side(director, def);
    return WAITING_NOTHING;
}

static void update(director_system *director, population_state *state, micros elapsed)
{
    const population_def *def = population_rules(director, state);
    bool in_phase = population_is_in_phase(director, def);
    /* A group that has begun to appear is completed, whatever the phase. */
    if (!in_phase && state->group.number && state->group.placed == 0) {
        wits_sightlines_drop(director, state->group.number);
        state->group.number = 0;
    }
    if (state->group.number)
        return;
    state->waited += in_phase ? elapsed : 0;
    waiting_for before = state->waiting;
    state->waiting = in_phase ? begin_group(director, state, def) : WAITING_PHASE;
    if (state->waiting == before)
        return;
    if (state->waiting == WAITING_ROOM)
        wits_director_note(director, DECISION_WAIT, state->name, def->where, "the caps leave no room for a group");
    if (state->waiting == WAITING_CHECK)
        wits_director_note(director, DECISION_WAIT, state->name, def->where, "%s", state->detail);
}

void wits_populations_update(director_system *director, micros elapsed)
{
    for (uint32_t i = 0; i < director->populations.count; i++)
        update(director, &director->populations.items[i], elapsed);
}

void wits_populations_end_group(director_system *director, population_state *state)
{
    wits_sightlines_drop(director, state->group.number);
    state->group.number = 0;
    state->groups++;
    state->waited = 0;
    state->waiting = WAITING_TIME;
    state->last_at = director->team.front;
    state->time_roll = random_fraction(&director->random);
    state->spacing_roll = random_fraction(&director->random);
}
