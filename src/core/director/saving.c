/* Saving and loading the director. */
#include "core/director/saving.h"

#include "core/director/internal.h"

static void serialize_route_point(archive *io, route_point *point)
{
    wits_serialize_point(io, 1, &point->position);
    wits_serialize_number(io, 2, &point->progress);
    wits_serialize_u32(io, 3, &point->order);
    wits_serialize_bool(io, 4, &point->given);
}

static void serialize_spawn_set(archive *io, spawn_set *set)
{
    wits_serialize_name(io, 1, &set->kind);
    SERIALIZE_EACH(io, 2, &set->points, WITS_MAX_SPAWN_POINTS, serialize_route_point);
}

static void serialize_player(archive *io, player_state *player)
{
    wits_serialize_id(io, 1, &player->id);
    wits_serialize_point(io, 2, &player->position);
    wits_serialize_point(io, 3, &player->measured);
    wits_serialize_bits(io, 4, &player->progress);
    wits_serialize_bits(io, 5, &player->intensity);
    wits_serialize_time(io, 6, &player->calm_at);
}

static void serialize_team(archive *io, unsigned field, team_state *team)
{
    if (!wits_serialize_record(io, field, true))
        return;
    team->count = (uint32_t)wits_serialize_count(io, 1, team->count, WITS_MAX_PLAYERS);
    wits_serialize_bits(io, 2, &team->intensity);
    wits_serialize_id(io, 3, &team->tensest);
    wits_serialize_bool(io, 4, &team->in_combat);
    wits_serialize_bits(io, 5, &team->front);
    wits_serialize_bits(io, 6, &team->rear);
    wits_serialize_bits(io, 7, &team->drift);
    wits_serialize_end(io);
}

static void serialize_phase(archive *io, unsigned field, phase_state *phase, bool is_present)
{
    if (!wits_serialize_record(io, field, is_present))
        return;
    wits_serialize_name(io, 1, &phase->name);
    wits_serialize_time(io, 2, &phase->began);
    wits_serialize_bits(io, 3, &phase->began_at);
    wits_serialize_within(io, 4, &phase->roll, 0, 1);
    wits_serialize_u32(io, 5, &phase->count);
    wits_serialize_end(io);
}

static void serialize_candidate_item(archive *io, spawn_candidate *point)
{
    wits_serialize_point(io, 1, &point->position);
    wits_serialize_bits(io, 2, &point->progress);
    wits_serialize_bits(io, 3, &point->remoteness);
    wits_serialize_u32(io, 4, &point->order);
}

static void serialize_candidate(archive *io, unsigned field, spawn_candidate *point)
{
    if (!wits_serialize_record(io, field, true))
        return;
    serialize_candidate_item(io, point);
    wits_serialize_end(io);
}

static void serialize_group(archive *io, unsigned field, spawn_group *group)
{
    if (!wits_serialize_record(io, field, group->number != 0))
        return;
    wits_serialize_u32(io, 1, &group->number);
    wits_serialize_required_name(io, 2, &group->thing);
    group->size = (uint32_t)wits_serialize_count(io, 3, group->size, MAX_GROUP);
    group->placed = (uint32_t)wits_serialize_count(io, 4, group->placed, group->size);
    group->preferred = (route_side)serialize_enum(io, 5, group->preferred, SIDES);
    group->side = (route_side)serialize_enum(io, 6, group->side, SIDES);
    serialize_candidate(io, 7, &group->anchor);
    wits_serialize_u32(io, 8, &group->tried);
    wits_serialize_u32(io, 9, &group->seen);
    wits_serialize_u32(io, 10, &group->late);
    wits_serialize_bool(io, 11, &group->searching);
    wits_serialize_time(io, 12, &group->retry_at);
    wits_serialize_time(io, 13, &group->failing_since);
    wits_serialize_end(io);
}

static void serialize_population_clocks(archive *io, population_state *state)
{
    wits_serialize_required_name(io, 1, &state->name);
    wits_serialize_time(io, 2, &state->waited);
    wits_serialize_bits(io, 3, &state->last_at);
    wits_serialize_within(io, 4, &state->time_roll, 0, 1);
    wits_serialize_within(io, 5, &state->spacing_roll, 0, 1);
    wits_serialize_u32(io, 6, &state->groups);
    wits_serialize_u32(io, 7, &state->spawned);
}

static void serialize_population(archive *io, population_state *state)
{
    serialize_population_clocks(io, state);
    state->waiting = (waiting_for)serialize_enum(io, 8, state->waiting, WAITING_FOR_COUNT);
    wits_serialize_buffer(io, 9, state->detail, sizeof state->detail);
    serialize_group(io, 10, &state->group);
    if (state->group.number)
        SERIALIZE_EACH(io, 11, &state->candidates, WITS_MAX_SPAWN_POINTS, serialize_candidate_item);
}

static void serialize_member(archive *io, spawned_member *member)
{
    wits_serialize_id(io, 1, &member->command);
    wits_serialize_u64(io, 2, &member->object);
    wits_serialize_required_name(io, 3, &member->population);
    wits_serialize_required_name(io, 4, &member->thing);
    wits_serialize_point(io, 5, &member->position);
    wits_serialize_point(io, 6, &member->measured);
    wits_serialize_bits(io, 7, &member->progress);
    wits_serialize_time(io, 8, &member->due);
    wits_serialize_time(io, 9, &member->look_at);
    wits_serialize_bool(io, 10, &member->dismissed);
}

static void serialize_check(archive *io, sight_check *check)
{
    wits_serialize_u32(io, 1, &check->serial);
    if (!check->serial)
        return;
    wits_serialize_u32(io, 2, &check->group);
    wits_serialize_id(io, 3, &check->member);
    serialize_candidate(io, 4, &check->point);
    wits_serialize_bits(io, 5, &check->drift);
    wits_serialize_time(io, 6, &check->expires);
    wits_serialize_u32(io, 7, &check->unanswered);
    byte_span awaited = {check->awaited, sizeof check->awaited};
    wits_serialize_bytes(io, 8, &awaited);
    if (io->reading && wits_archive_require(io, awaited.length == sizeof check->awaited, "a check is not whole"))
        memcpy(check->awaited, awaited.bytes, awaited.length);
    wits_serialize_bool(io, 9, &check->seen);
}

static void serialize_decision(archive *io, director_decision *decided)
{
    wits_serialize_time(io, 1, &decided->time);
    decided->type = (decision_type)serialize_enum(io, 2, decided->type, DECISION_TYPE_COUNT);
    wits_serialize_required_name(io, 3, &decided->name);
    wits_serialize_source(io, 4, &decided->where);
    wits_serialize_bits(io, 5, &decided->intensity);
    wits_serialize_bits(io, 6, &decided->progress);
    wits_serialize_buffer(io, 7, decided->reason, sizeof decided->reason);
}

static bool has_group(const director_system *director, uint32_t number)
{
    for (uint32_t i = 0; number && i < director->populations.count; i++)
        if (director->populations.items[i].group.number == number)
            return true;
    return false;
}

static bool has_population(const director_def *def, symbol name)
{
    for (uint32_t i = 0; i < def->population_count; i++)
        if (def->populations[i].name == name)
            return true;
    return false;
}

static void check_rays(const director_system *director, archive *io)
{
    for (const sight_check *check = director->checks; check < director->checks + MAX_SIGHT_CHECKS; check++)
        wits_archive_require(io,
                             !check->serial || (director->def && (check->member || has_group(director, check->group))),
                             "the director has rays out for nothing");
}

/* If the populations differ from the saved ones, they are matched by name, as in a reload. */
static void restore_running(director_system *director, archive *io, symbol name)
{
    const director_def *def = director->def = wits_director_find(director->rules, name);
    if (!def) {
        wits_document_refuse(io, WITS_UNKNOWN_NAME, "was made with the director \"%s\" running, which is not defined",
                             scene_name(director->scene, name));
        return;
    }
    bool is_lined_up = director->populations.count == def->population_count;
    for (uint32_t i = 0; i < director->populations.count; i++) {
        symbol population = director->populations.items[i].name;
        is_lined_up = is_lined_up && def->populations[i].name == population;
        if (!has_population(def, population))
            wits_document_drop(io, "population", population, "is no longer defined");
    }
    wits_director_find_phase(director);
    if (director->phase.name && director->phase.index == def->phase_count)
        wits_document_drop(io, "phase", director->phase.name, "is no longer defined");
    if (wits_archive_afford(io, wits_director_make_room(director, def)) && !is_lined_up)
        wits_director_set_rules(director, director->rules);
}

void wits_director_serialize(director_system *director, archive *io)
{
    symbol name = director->def ? director->def->name : 0;
    wits_serialize_name(io, 1, &name);
    wits_serialize_u64(io, 2, &director->random.state);
    SERIALIZE_EACH(io, 3, &director->route.corners, WITS_MAX_ROUTE_POINTS, serialize_route_point);
    SERIALIZE_EACH(io, 4, &director->route.sets, UINT32_MAX, serialize_spawn_set);
    SERIALIZE_EACH(io, 5, &director->players, WITS_MAX_PLAYERS, serialize_player);
    serialize_team(io, 6, &director->team);
    serialize_phase(io, 7, &director->phase, true);
    SERIALIZE_EACH(io, 8, &director->populations, name ? MAX_POPULATIONS : 0, serialize_population);
    SERIALIZE_EACH(io, 9, &director->members, UINT32_MAX, serialize_member);
    uint32_t count = wits_serialize_list(io, 10, name ? MAX_SIGHT_CHECKS : 0, MAX_SIGHT_CHECKS);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++)
        serialize_check(io, &director->checks[i]);
    SERIALIZE_EACH(io, 11, &director->history, UINT32_MAX, serialize_decision);
    wits_serialize_time(io, 12, &director->last_think);
    wits_serialize_time(io, 13, &director->next_think);
    wits_serialize_u32(io, 14, &director->serial);
    director->turn = (uint32_t)wits_serialize_count(io, 15, director->turn, MAX_POPULATIONS);
    wits_serialize_u64(io, 16, &director->rays);
    serialize_phase(io, 17, &director->parked_phase, director->parked_phase.name != 0);
    SERIALIZE_EACH(io, 18, &director->parked, MAX_POPULATIONS, serialize_population_clocks);
    if (name && archive_is_loading(io))
        restore_running(director, io, name);
    if (archive_is_loading(io))
        check_rays(director, io);
}
