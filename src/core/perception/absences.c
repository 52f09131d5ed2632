/* Absences: how a group notices that one of its members has stopped checking in. */
#include "core/perception/state.h"

enum {
    MAX_ABSENCES = 15
};

/* Metres from where a member last checked in, within which an ally's body explains the silence. */
#define EXPLAINED_WITHIN 5.0

static void drop_absence(group *squad, uint32_t index)
{
    wits_table_release(squad->absences.items[index].missed.props);
    array_remove(&squad->absences, index);
}

void wits_absences_set_silent(perception *senses, const observer *self, bool silent)
{
    heap *pool = senses->scene->memory;
    group *squad = wits_groups_find(senses, self->group);
    for (uint32_t i = squad ? squad->absences.count : 0; i-- > 0;)
        if (squad->absences.items[i].missed.about == self->id)
            drop_absence(squad, i);
    if (!squad || !silent)
        return;
    if (squad->absences.count == MAX_ABSENCES) {
        wits_scene_note_cut(senses->scene, NOWHERE,
                            "more than %d members of a group have fallen silent, and the earliest are not missed",
                            MAX_ABSENCES);
        drop_absence(squad, 0);
    }
    if (!array_reserve(pool, &squad->absences, squad->absences.count + 1))
        return;
    const object *member = body_of(senses, self);
    memory missed = wits_memories_draft(senses, MEMORY_MISSING, 0, self->checked_in);
    missed.about = self->id;
    missed.team = member->team;
    missed.props = member->name ? wits_table_new(pool) : NULL;
    wits_table_add(missed.props, "name", value_from_string(member->name));
    squad->absences.items[squad->absences.count++] = (absence){missed, senses->scene->now};
}

/* The game may have replaced the member with a corpse that has its own id, so any body at the spot counts. */
static bool knows_of_body(const perception *senses, const observer *self, const memory *missed)
{
    for (uint32_t i = 0; i < self->board.memories.count; i++) {
        const memory *known = &self->board.memories.items[i];
        if (known->category == MEMORY_BODY && memory_is_valid(senses, known) &&
            (known->id == missed->about ||
             (known->team == missed->team && vec_distance(known->position, missed->position) <= EXPLAINED_WITHIN)))
            return true;
    }
    return false;
}

void wits_absences_check(perception *senses, observer *self, micros since)
{
    micros now = senses->scene->now;
    group *squad = wits_groups_find(senses, self->group);
    self->checked_in = body_of(senses, self)->position;
    for (uint32_t i = 0; squad && i < squad->absences.count; i++) {
        absence *silence = &squad->absences.items[i];
        micros overdue = silence->since + self->def->reports.missing_after;
        if (overdue < since || overdue >= now || knows_of_body(senses, self, &silence->missed) ||
            is_turncoat(senses, self, silence->missed.about, silence->missed.team))
            continue;
        if (!silence->missed.id)
            silence->missed.id = new_memory_id(senses);
        silence->missed.sensed_at = now;
        wits_memories_store(senses, self, &silence->missed);
    }
}
