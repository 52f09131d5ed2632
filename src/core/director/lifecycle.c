/* The director's life: starting, changing its rules, and the order of its work in a tick. */
#include "core/director/parts.h"

#define DIRECTOR_STREAM UINT64_C(0xD12EC702)

void wits_director_init(director *pacing, scene *stage, perception *senses)
{
    *pacing = (director){.stage = stage, .senses = senses, .random = random_start(stage->seed, DIRECTOR_STREAM)};
}

static void forget_populations(director *pacing)
{
    for (uint32_t i = 0; i < pacing->populations.count; i++)
        array_free(pacing->stage->memory, &pacing->populations.items[i].candidates);
    pacing->populations.count = 0;
    memset(pacing->checks, 0, sizeof pacing->checks);
}

void wits_director_dispose(director *pacing)
{
    heap *memory = pacing->stage->memory;
    forget_populations(pacing);
    wits_route_dispose(memory, &pacing->route);
    array_free(memory, &pacing->players);
    array_free(memory, &pacing->populations);
    array_free(memory, &pacing->members);
    array_free(memory, &pacing->batch);
    array_free(memory, &pacing->nearby);
    array_free(memory, &pacing->history);
}

const director_def *wits_director_find(const director_rules *rules, symbol name)
{
    for (uint32_t i = 0; i < rules->count; i++)
        if (rules->directors[i].name == name)
            return &rules->directors[i];
    return NULL;
}

/* A reload lines the new populations up after the old, before it lets the old go. */
bool wits_director_make_room(director *pacing, const director_def *def)
{
    heap *memory = pacing->stage->memory;
    return array_reserve(memory, &pacing->populations, pacing->populations.count + def->population_count) &&
           array_reserve(memory, &pacing->batch, def->rays_per_tick);
}

bool wits_director_start(director *pacing, const director_def *def)
{
    if (def && !wits_director_make_room(pacing, def))
        return false;
    forget_populations(pacing);
    pacing->def = def;
    pacing->phase.name = 0;
    pacing->last_beat = pacing->next_beat = pacing->stage->now;
    for (uint32_t i = 0; def && i < def->population_count; i++)
        pacing->populations.items[pacing->populations.count++] =
            wits_populations_fresh(pacing, def->populations[i].name);
    return true;
}

wits_status wits_director_prepare_rules(director *pacing, const director_rules *rules, text *errors)
{
    const director_def *running = pacing->def;
    if (!running)
        return WITS_OK;
    const director_def *successor = wits_director_find(rules, running->name);
    if (successor)
        return wits_director_make_room(pacing, successor) ? WITS_OK : WITS_OUT_OF_MEMORY;
    wits_text_add(errors, "%s:%u: director \"%s\" is running, so it cannot be removed\n",
                  scene_name(pacing->stage, running->where.file), (unsigned)running->where.line,
                  scene_name(pacing->stage, running->name));
    return WITS_SCRIPT_ERROR;
}

static population_state carry_over(director *pacing, symbol name)
{
    for (uint32_t i = 0; i < pacing->populations.count; i++) {
        population_state *old = &pacing->populations.items[i];
        if (old->name != name)
            continue;
        population_state kept = *old;
        *old = (population_state){0};
        return kept;
    }
    return wits_populations_fresh(pacing, name);
}

void wits_director_find_phase(director *pacing)
{
    const director_def *def = pacing->def;
    pacing->phase.index = 0;
    while (pacing->phase.index < def->phase_count && def->phases[pacing->phase.index].name != pacing->phase.name)
        pacing->phase.index++;
}

void wits_director_set_rules(director *pacing, const director_rules *rules)
{
    pacing->rules = rules;
    const director_def *def = pacing->def = pacing->def ? wits_director_find(rules, pacing->def->name) : NULL;
    if (!def)
        return;
    wits_director_find_phase(pacing);

    population_state *fresh = pacing->populations.items + pacing->populations.count;
    for (uint32_t i = 0; i < def->population_count; i++)
        fresh[i] = carry_over(pacing, def->populations[i].name);
    forget_populations(pacing);
    for (uint32_t i = 0; i < def->population_count; i++)
        pacing->populations.items[pacing->populations.count++] = fresh[i];
    wits_director_level_changed(pacing, false);
}

void wits_director_level_changed(director *pacing, bool new_route)
{
    for (uint32_t i = 0; i < pacing->populations.count; i++)
        wits_placing_restart(pacing, &pacing->populations.items[i]);
    if (!new_route)
        return;
    for (uint32_t i = 0; i < pacing->players.count; i++)
        pacing->players.items[i].progress = -1;
    for (uint32_t i = 0; i < pacing->members.count; i++)
        pacing->members.items[i].progress = -1;
    wits_players_measure(pacing);
    pacing->phase.began_at = pacing->team.front;
    for (uint32_t i = 0; i < pacing->populations.count; i++)
        pacing->populations.items[i].last_at = pacing->team.front;
}

static void think(director *pacing)
{
    micros now = pacing->stage->now;
    micros elapsed = now - pacing->last_beat;
    pacing->last_beat = now;
    pacing->next_beat = now + DIRECTOR_BEAT;
    wits_players_measure(pacing);
    wits_members_update(pacing);
    if (!pacing->def || pacing->team.count == 0)
        return;
    wits_phases_update(pacing);
    if (pacing->route.corners.count > 0)
        wits_populations_update(pacing, elapsed);
    else if (pacing->def->population_count > 0)
        wits_scene_report_at(pacing->stage, WITS_NONE, pacing->def->where,
                             "director \"%s\" can place nothing, because the level has no route: give it one with "
                             "wits_set_route",
                             scene_name(pacing->stage, pacing->def->name));
}

static void hand_out_verdicts(director *pacing)
{
    sight_check check;
    bool current;
    while (wits_sightlines_take(pacing, &check, &current)) {
        if (check.member)
            wits_members_hear_verdict(pacing, &check, current);
        else
            wits_placing_hear_verdict(pacing, &check, current);
    }
}

void wits_director_update(director *pacing, micros elapsed)
{
    if (!pacing->def && pacing->players.count == 0 && pacing->members.count == 0)
        return;
    wits_players_follow(pacing, elapsed);
    hand_out_verdicts(pacing);
    if (elapsed == 0 || pacing->stage->now >= pacing->next_beat)
        think(pacing);
    wits_placing_seek(pacing);
    wits_sightlines_cast(pacing);
    hand_out_verdicts(pacing);
}
