/* The director's life cycle: starting, changing its rules, and the order of its work in a tick. */
#include "core/director/internal.h"

#define DIRECTOR_STREAM UINT64_C(0xD12EC702)

void wits_director_init(director_system *director, scene_state *scene, perception *senses)
{
    *director =
        (director_system){.scene = scene, .senses = senses, .random = random_start(scene->seed, DIRECTOR_STREAM)};
}

static void forget_populations(director_system *director)
{
    for (uint32_t i = 0; i < director->populations.count; i++)
        array_free(director->scene->memory, &director->populations.items[i].candidates);
    director->populations.count = 0;
    memset(director->checks, 0, sizeof director->checks);
}

void wits_director_dispose(director_system *director)
{
    heap *memory = director->scene->memory;
    forget_populations(director);
    wits_route_dispose(memory, &director->route);
    array_free(memory, &director->players);
    array_free(memory, &director->populations);
    array_free(memory, &director->parked);
    array_free(memory, &director->members);
    array_free(memory, &director->batch);
    array_free(memory, &director->nearby);
    array_free(memory, &director->history);
}

const director_def *wits_director_find(const director_rules *rules, symbol name)
{
    for (uint32_t i = 0; i < rules->count; i++)
        if (rules->directors[i].name == name)
            return &rules->directors[i];
    return NULL;
}

/* A reload builds the new populations after the old ones in the same array, and then frees the old. */
bool wits_director_make_room(director_system *director, const director_def *def)
{
    heap *memory = director->scene->memory;
    return array_reserve(memory, &director->populations, director->populations.count + def->population_count) &&
           array_reserve(memory, &director->parked, director->parked.count + director->populations.count) &&
           array_reserve(memory, &director->batch, def->rays_per_tick);
}

bool wits_director_start(director_system *director, const director_def *def)
{
    if (def && !wits_director_make_room(director, def))
        return false;
    forget_populations(director);
    director->def = def;
    director->phase.name = 0;
    director->parked_phase = (phase_state){0};
    director->parked.count = 0;
    director->last_think = director->next_think = director->scene->now;
    for (uint32_t i = 0; def && i < def->population_count; i++)
        director->populations.items[director->populations.count++] =
            wits_populations_fresh(director, def->populations[i].name);
    return true;
}

wits_status wits_director_prepare_rules(director_system *director, const director_rules *rules, text *errors)
{
    const director_def *running = director->def;
    if (!running)
        return WITS_OK;
    const director_def *successor = wits_director_find(rules, running->name);
    if (successor)
        return wits_director_make_room(director, successor) ? WITS_OK : WITS_OUT_OF_MEMORY;
    wits_text_add(errors, "%s:%u: director \"%s\" is running, so it cannot be removed\n",
                  scene_name(director->scene, running->where.file), (unsigned)running->where.line,
                  scene_name(director->scene, running->name));
    return WITS_SCRIPT_ERROR;
}

static population_state carry_over(director_system *director, symbol name)
{
    for (uint32_t i = 0; i < director->populations.count; i++) {
        population_state *old = &director->populations.items[i];
        if (old->name != name)
            continue;
        population_state kept = *old;
        *old = (population_state){0};
        return kept;
    }
    for (uint32_t i = 0; i < director->parked.count; i++) {
        population_state kept = director->parked.items[i];
        if (kept.name == name) {
            array_remove(&director->parked, i);
            return kept;
        }
    }
    return wits_populations_fresh(director, name);
}

/* Parks the clocks and counts of the populations that were not carried over. A group being placed is given up. */
static void park_the_rest(director_system *director)
{
    for (uint32_t i = 0; i < director->populations.count; i++) {
        const population_state *old = &director->populations.items[i];
        if (!old->name)
            continue;
        if (director->parked.count == MAX_POPULATIONS) {
            wits_scene_note_cut(director->scene, director->def->where,
                                "reloads have removed more than %d populations, so the oldest would start afresh",
                                MAX_POPULATIONS);
            array_remove(&director->parked, 0);
        }
        director->parked.items[director->parked.count++] = (population_state){.name = old->name,
                                                                              .waited = old->waited,
                                                                              .last_at = old->last_at,
                                                                              .time_roll = old->time_roll,
                                                                              .spacing_roll = old->spacing_roll,
                                                                              .groups = old->groups,
                                                                              .spawned = old->spawned};
    }
}

void wits_director_find_phase(director_system *director)
{
    const director_def *def = director->def;
    director->phase.index = 0;
    while (director->phase.index < def->phase_count && def->phases[director->phase.index].name != director->phase.name)
        director->phase.index++;
}

void wits_director_set_rules(director_system *director, const director_rules *rules)
{
    director->rules = rules;
    const director_def *def = director->def = director->def ? wits_director_find(rules, director->def->name) : NULL;
    if (!def)
        return;
    wits_director_find_phase(director);

    population_state *fresh = director->populations.items + director->populations.count;
    for (uint32_t i = 0; i < def->population_count; i++)
        fresh[i] = carry_over(director, def->populations[i].name);
    park_the_rest(director);
    forget_populations(director);
    for (uint32_t i = 0; i < def->population_count; i++)
        director->populations.items[director->populations.count++] = fresh[i];
    wits_director_level_changed(director, false);
}

void wits_director_level_changed(director_system *director, bool new_route)
{
    for (uint32_t i = 0; i < director->populations.count; i++)
        wits_placing_restart(director, &director->populations.items[i]);
    if (!new_route)
        return;
    for (uint32_t i = 0; i < director->players.count; i++)
        director->players.items[i].progress = -1;
    for (uint32_t i = 0; i < director->members.count; i++)
        director->members.items[i].progress = -1;
    wits_players_measure(director);
    director->phase.began_at = director->team.front;
    if (director->parked_phase.name)
        director->parked_phase.began_at = director->team.front;
    for (uint32_t i = 0; i < director->parked.count; i++)
        director->parked.items[i].last_at = director->team.front;
    for (uint32_t i = 0; i < director->populations.count; i++)
        director->populations.items[i].last_at = director->team.front;
}

static void think(director_system *director)
{
    micros now = director->scene->now;
    micros elapsed = now - director->last_think;
    director->last_think = now;
    director->next_think = now + DIRECTOR_THINK_INTERVAL;
    wits_players_measure(director);
    wits_members_update(director);
    if (!director->def || director->team.count == 0)
        return;
    wits_phases_update(director);
    if (director->route.corners.count > 0)
        wits_populations_update(director, elapsed);
    else if (director->def->population_count > 0)
        wits_scene_report_at(director->scene, WITS_NONE, director->def->where,
                             "director \"%s\" can place nothing, because the level has no route: give it one with "
                             "wits_set_route",
                             scene_name(director->scene, director->def->name));
}

static void deliver_sight_results(director_system *director)
{
    sight_check check;
    bool current;
    while (wits_sightlines_take(director, &check, &current)) {
        if (check.member)
            wits_members_on_sight_result(director, &check, current);
        else
            wits_placing_on_sight_result(director, &check, current);
    }
}

void wits_director_update(director_system *director, micros elapsed)
{
    if (!director->def && director->players.count == 0 && director->members.count == 0)
        return;
    wits_players_follow(director, elapsed);
    deliver_sight_results(director);
    if (elapsed == 0 || director->scene->now >= director->next_think)
        think(director);
    wits_placing_seek(director);
    wits_sightlines_cast(director);
    deliver_sight_results(director);
}
