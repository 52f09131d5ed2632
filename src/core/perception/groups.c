/* Groups and teams: their members, their shared blackboards, and sending reports to them. */
#include "core/perception/state.h"

static bool has_lapsed(const memory *known, const void *senses)
{
    return !memory_is_valid(senses, known);
}

void wits_memories_sweep(const perception *senses, blackboard *board)
{
    wits_blackboard_sweep(board, has_lapsed, senses);
}

group *wits_groups_find(const perception *senses, uint64_t number)
{
    uint64_t found = number ? wits_map_get(&senses->group_index, number) : 0;
    return found ? &senses->groups.items[found - 1] : NULL;
}

blackboard *wits_groups_board(const perception *senses, const observer *self, board_choice which)
{
    if (which == BOARD_OWN)
        return &presence_of(senses, self->id)->mind->board;
    if (which == BOARD_SQUAD) {
        group *squad = wits_groups_find(senses, self->group);
        return squad ? &squad->board : NULL;
    }
    for (uint32_t i = 0; i < senses->teams.count; i++)
        if (senses->teams.items[i].team == body_of(senses, self)->team)
            return &senses->teams.items[i].board;
    return NULL;
}

void wits_groups_post(perception *senses, const observer *self, board_choice which, const memory *news)
{
    heap *pool = senses->scene->memory;
    blackboard *board = wits_groups_board(senses, self, which);
    team_board first = {.team = body_of(senses, self)->team};
    if (!board && which == BOARD_TEAM && first.team && array_push(pool, &senses->teams, first))
        board = &senses->teams.items[senses->teams.count - 1].board;
    if (!board)
        return;
    const memory *old = wits_blackboard_find(board, news->id);
    if (old && old->sensed_at >= news->sensed_at)
        return;
    if (!old)
        wits_memories_sweep(senses, board);
    if (!old && board->memories.count == SHARED_CAPACITY)
        wits_scene_note_cut(senses->scene, NOWHERE,
                            "a squad or a team shares more than %d memories, and the least important were dropped",
                            SHARED_CAPACITY);
    wits_blackboard_put(pool, board, news, SHARED_CAPACITY, senses->scene->now);
}

static void release_group(heap *pool, group *gone)
{
    for (uint32_t i = 0; i < gone->absences.count; i++)
        wits_table_release(gone->absences.items[i].missed.props);
    array_free(pool, &gone->absences);
    array_free(pool, &gone->members);
    wits_blackboard_dispose(pool, &gone->board);
}

static void disband(perception *senses, group *gone)
{
    heap *pool = senses->scene->memory;
    const group *last = &senses->groups.items[--senses->groups.count];
    wits_map_put(pool, &senses->group_index, last->number, (uint64_t)(gone - senses->groups.items) + 1);
    wits_map_remove(&senses->group_index, gone->number);
    release_group(pool, gone);
    *gone = *last;
}

void wits_groups_leave(perception *senses, observer *self)
{
    group *squad = wits_groups_find(senses, self->group);
    self->group = 0;
    if (!squad)
        return;
    uint32_t index = 0;
    while (squad->members.items[index] != self->id)
        index++;
    array_remove(&squad->members, index);
    if (squad->members.count == 0)
        disband(senses, squad);
}

static bool join(perception *senses, wits_id agent, uint64_t number)
{
    heap *pool = senses->scene->memory;
    group *squad = wits_groups_find(senses, number);
    if (squad)
        return array_push(pool, &squad->members, agent);
    group founded = {.number = number};
    if (array_push(pool, &founded.members, agent) && array_reserve(pool, &senses->groups, senses->groups.count + 1) &&
        wits_map_put(pool, &senses->group_index, number, senses->groups.count + 1)) {
        senses->groups.items[senses->groups.count++] = founded;
        return true;
    }
    release_group(pool, &founded);
    return false;
}

bool wits_perception_set_group(perception *senses, wits_id agent, uint64_t number)
{
    observer *self = presence_of(senses, agent)->mind;
    if (self->group == number)
        return true;
    if (number && !join(senses, agent, number))
        return false;
    wits_groups_leave(senses, self);
    self->group = number;
    return true;
}

uint64_t wits_perception_group(const perception *senses, wits_id agent)
{
    const observer *self = observer_of(senses, agent);
    return self ? self->group : 0;
}

void wits_groups_dispose(perception *senses)
{
    heap *pool = senses->scene->memory;
    for (uint32_t i = 0; i < senses->groups.count; i++)
        release_group(pool, &senses->groups.items[i]);
    for (uint32_t i = 0; i < senses->teams.count; i++)
        wits_blackboard_dispose(pool, &senses->teams.items[i].board);
    array_free(pool, &senses->groups);
    array_free(pool, &senses->teams);
    wits_map_dispose(pool, &senses->group_index);
}

/* ---- Sending a report. reports.c delivers it. ---- */

enum {
    MAX_WAITING_REPORTS = 65536
};

static bool send(perception *senses, observer *self, const memory *known, audience to)
{
    const reports_def *def = &self->def->reports;
    micros now = senses->scene->now;
    bool is_full = senses->reports.count - senses->arrived_reports == MAX_WAITING_REPORTS;
    if (is_full)
        wits_scene_note_cut(senses->scene, NOWHERE, "more than %d reports are on their way, and no more are sent",
                            MAX_WAITING_REPORTS);
    if (is_full || !array_reserve(senses->scene->memory, &senses->reports, senses->reports.count + 1))
        return false;
    report sent = {now + reaction_time(senses, def->delay), to, *known};
    sent.content.teller = self->id;
    sent.content.confidence *= (float)def->trust;
    sent.content.visible = sent.content.dismissed = false;
    wits_table_share(known->props);
    senses->reports.items[senses->reports.count++] = sent;
    return true;
}

bool wits_perception_report(perception *senses, wits_id agent, wits_id about, audience to)
{
    observer *self = observer_of(senses, agent);
    const memory *known = find_valid_memory(senses, &self->board, about);
    return known && (senses->scene->observing || send(senses, self, known, to));
}

void wits_reports_send_automatic(perception *senses, observer *self, const memory *known, symbol as_type)
{
    const reports_def *def = &self->def->reports;
    if (known->category == MEMORY_CONTACT)
        self->report_at = senses->scene->now + def->every;
    if ((def->to != AUDIENCE_SQUAD || self->group) && RULES_NAMED(def->types, def->type_count, as_type))
        send(senses, self, known, def->to);
}
