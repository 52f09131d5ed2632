/* Saving and loading perception. The roster and the groups' index are rebuilt from the rest. */
#include "core/perception/saving.h"

#include "core/blackboard/saving.h"
#include "core/perception/state.h"

static void serialize_sighting(archive *io, sighting *watched)
{
    wits_serialize_id(io, 1, &watched->subject);
    wits_serialize_id(io, 2, &watched->glimpse);
    wits_serialize_point(io, 3, &watched->position);
    wits_serialize_time(io, 4, &watched->seen_at);
    wits_serialize_time(io, 5, &watched->checked_at);
    wits_serialize_time(io, 6, &watched->drained_at);
    wits_serialize_bits(io, 7, &watched->meter);
    wits_serialize_u8(io, 8, &watched->points, UINT8_MAX);
    wits_serialize_bool(io, 9, &watched->in_sight);
    wits_serialize_bool(io, 10, &watched->detected);
    wits_serialize_bool(io, 11, &watched->engaged);
    wits_serialize_u8(io, 12, &watched->teleports, UINT8_MAX);
}

static void serialize_acquaintance(archive *io, known_object *known)
{
    wits_serialize_id(io, 1, &known->id);
    wits_serialize_share(io, 2, &known->props);
    wits_serialize_u64(io, 3, &known->as_of);
    wits_serialize_u32(io, 4, &known->noticed_change);
    wits_serialize_bool(io, 5, &known->seen);
    wits_serialize_u32(io, 6, &known->witnessed_change);
    wits_serialize_u8(io, 7, &known->relation, RELATION_COUNT);
}

/* Entries for removed objects stay in memory until their space is needed, but are not saved. */
static void serialize_known_objects(archive *io, unsigned field, const objects *all, observer *self)
{
    if (io->reading) {
        SERIALIZE_EACH(io, field, &self->known_objects, UINT32_MAX, serialize_acquaintance);
        return;
    }
    known_object *known = self->known_objects.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->known_objects.count; i++)
        count += objects_find(all, known[i].id) != NULL;
    for (wits_serialize_list(io, field, count, count); count > 0; known++) {
        if (objects_find(all, known->id)) {
            serialize_acquaintance(io, known);
            wits_serialize_end(io);
            count--;
        }
    }
}

static void serialize_awareness(archive *io, unsigned field, awareness *aware)
{
    if (!wits_serialize_record(io, field, true))
        return;
    wits_serialize_name(io, 1, &aware->name);
    wits_serialize_bits(io, 2, &aware->alarm);
    wits_serialize_time(io, 3, &aware->raised_at);
    wits_serialize_time(io, 4, &aware->updated_at);
    wits_serialize_time(io, 5, &aware->rising_since);
    wits_serialize_id(io, 6, &aware->cause);
    wits_serialize_bool(io, 7, &aware->has_evidence);
    wits_serialize_name(io, 8, &aware->parked);
    wits_serialize_id(io, 9, &aware->suspect);
    wits_serialize_name(io, 10, &aware->suspect_team);
    wits_serialize_time(io, 11, &aware->quiet_until);
    wits_serialize_end(io);
}

static void serialize_observer(archive *io, const objects *all, observer *self)
{
    wits_serialize_time(io, 1, &self->look_at);
    wits_serialize_time(io, 2, &self->upkeep_at);
    wits_serialize_time(io, 3, &self->beat_at);
    wits_serialize_time(io, 4, &self->glance_at);
    wits_serialize_time(io, 5, &self->sweep_at);
    wits_serialize_time(io, 6, &self->sensors_at);
    wits_serialize_time(io, 7, &self->report_at);
    wits_serialize_time(io, 8, &self->looked_at);
    wits_serialize_time(io, 9, &self->swept_at);
    wits_serialize_time(io, 10, &self->sensors_ran_at);
    wits_serialize_u32(io, 11, &self->looks);
    wits_serialize_usually(io, 12, &self->rate, 1, MIN_SENSE_RATE, MAX_SENSE_RATE);
    wits_serialize_bool(io, 13, &self->off_screen);
    wits_serialize_bool(io, 14, &self->asleep);
    wits_serialize_bool(io, 15, &self->must_choose);
    wits_serialize_id(io, 16, &self->target);
    wits_serialize_point(io, 17, &self->checked_in);
    serialize_awareness(io, 18, &self->aware);
    wits_serialize_board(io, 19, &self->board);
    SERIALIZE_EACH(io, 20, &self->inbox, UINT32_MAX, wits_serialize_memory_item);
    SERIALIZE_EACH(io, 21, &self->sightings, MAX_ATTENTION, serialize_sighting);
    if (io->reading)
        self->sighted = UINT64_MAX;
    serialize_known_objects(io, 22, all, self);
    wits_serialize_parked_memories(io, 23, &self->board);
    wits_serialize_bool(io, 24, &self->must_revise);
    wits_serialize_point(io, 25, &self->aim);
    wits_serialize_time(io, 26, &self->aims_until);
    wits_serialize_bool(io, 27, &self->has_own_relations);
}

static void serialize_offset(archive *io, wits_vec3 *offset)
{
    wits_serialize_point(io, 1, offset);
}

static void serialize_presence(archive *io, const objects *all, presence *look)
{
    look->aspect = (wits_aspect)serialize_enum(io, 1, look->aspect, ASPECT_COUNT);
    wits_serialize_name(io, 2, &look->stance);
    wits_serialize_number(io, 3, &look->visibility);
    wits_serialize_time(io, 4, &look->aspect_since);
    SERIALIZE_EACH(io, 5, &look->points, WITS_MAX_SAMPLE_POINTS, serialize_offset);
    wits_serialize_share(io, 6, &look->first_props);
    wits_serialize_bool(io, 7, &look->is_settled);
    wits_serialize_name(io, 8, &look->change.kind);
    wits_serialize_name(io, 9, &look->change.by_team);
    wits_serialize_u32(io, 10, &look->change.count);
    wits_serialize_id(io, 11, &look->change.by);
    wits_serialize_id(io, 12, &look->change.id);
    wits_serialize_time(io, 13, &look->change.at);
    wits_serialize_name(io, 14, &look->noise.kind);
    wits_serialize_id(io, 15, &look->noise.id);
    wits_serialize_time(io, 16, &look->noise.at);
    wits_serialize_point(io, 17, &look->noise.position);
    if (!wits_serialize_record(io, 18, look->mind != NULL))
        return;
    if (io->reading)
        wits_archive_afford(io, (look->mind = wits_heap_zalloc(io->memory, sizeof *look->mind)) != NULL);
    if (look->mind)
        serialize_observer(io, all, look->mind);
    wits_serialize_end(io);
}

static void enrol_everyone(perception *senses, archive *io)
{
    const objects *all = &senses->scene->objects;
    const perception_rules *rules = senses->rules;
    for (uint32_t slot = 0; slot < all->slots.count && archive_is_loading(io); slot++) {
        const object *body = &all->slots.items[slot];
        const presence *look = slot < senses->presences.count ? &senses->presences.items[slot] : NULL;
        bool is_agent = body->id && body->type == OBJECT_AGENT;
        bool matches = look ? is_agent == (look->mind != NULL) : !body->id;
        if (!wits_archive_require(io, matches, "an object and its presence do not match") || !look)
            continue;
        if (look->stance && !RULES_NAMED(rules->stances, rules->stance_count, look->stance))
            wits_document_drop(io, "stance", look->stance, "is no longer defined");
        if (look->mind && wits_archive_afford(io, array_push(io->memory, &senses->roster, look->mind)))
            look->mind->id = body->id;
    }
}

static void serialize_check(archive *io, check *asked)
{
    wits_serialize_u64(io, 1, &asked->number);
    wits_serialize_id(io, 2, &asked->agent);
    wits_serialize_id(io, 3, &asked->subject);
    wits_serialize_point(io, 4, &asked->eye);
    wits_serialize_point(io, 5, &asked->position);
    wits_serialize_number(io, 6, &asked->where.ahead);
    wits_serialize_number(io, 7, &asked->where.aside);
    wits_serialize_number(io, 8, &asked->where.above);
    wits_serialize_time(io, 9, &asked->asked_at);
    wits_serialize_time(io, 10, &asked->since);
    wits_serialize_share(io, 11, &asked->props);
    wits_serialize_name(io, 12, &asked->team);
    wits_serialize_u32(io, 13, &asked->change);
    wits_serialize_u8(io, 14, &asked->purpose, CHECK_PURPOSE_COUNT - 1);
    wits_serialize_u8(io, 15, &asked->aspect, ASPECT_COUNT - 1);
    wits_serialize_u8(io, 16, &asked->all, UINT8_MAX);
    wits_serialize_u8(io, 17, &asked->wanted, UINT8_MAX);
    wits_serialize_u8(io, 18, &asked->sent, UINT8_MAX);
    wits_serialize_u8(io, 19, &asked->answered, UINT8_MAX);
    wits_serialize_u8(io, 20, &asked->clear, UINT8_MAX);
    wits_serialize_bool(io, 21, &asked->spare);
    wits_serialize_bool(io, 22, &asked->cancelled);
    wits_serialize_u8(io, 23, &asked->teleports, UINT8_MAX);
    wits_serialize_bool(io, 24, &asked->fell);
}

static void serialize_noise(archive *io, waiting_noise *noise)
{
    wits_serialize_memory(io, 1, &noise->heard);
    wits_serialize_number(io, 2, &noise->radius);
}

static void serialize_report(archive *io, report *sent)
{
    wits_serialize_time(io, 1, &sent->arrives_at);
    sent->to = (audience)serialize_enum(io, 2, sent->to, AUDIENCE_COUNT);
    wits_serialize_memory(io, 3, &sent->content);
}

static void serialize_absence(archive *io, absence *silence)
{
    wits_serialize_memory(io, 1, &silence->missed);
    wits_serialize_time(io, 2, &silence->since);
}

static void serialize_group(archive *io, group *squad)
{
    wits_serialize_id(io, 1, &squad->number);
    SERIALIZE_EACH(io, 2, &squad->members, ID_SLOTS, serialize_id_item);
    SERIALIZE_EACH(io, 3, &squad->absences, UINT32_MAX, serialize_absence);
    wits_serialize_board(io, 4, &squad->board);
    wits_serialize_parked_memories(io, 5, &squad->board);
}

static void index_groups(perception *senses, archive *io)
{
    for (uint32_t i = 0; i < senses->groups.count && archive_is_loading(io); i++) {
        const group *squad = &senses->groups.items[i];
        bool is_sound = squad->number && squad->members.count > 0 && !wits_groups_find(senses, squad->number);
        if (wits_archive_require(io, is_sound, "a group is empty, or is there twice"))
            wits_archive_afford(io, wits_map_put(io->memory, &senses->group_index, squad->number, i + 1));
        for (uint32_t j = 0; j < squad->members.count && archive_is_ok(io); j++) {
            wits_id id = squad->members.items[j];
            observer *self = objects_find(&senses->scene->objects, id) ? presence_of(senses, id)->mind : NULL;
            if (wits_archive_require(io, self && !self->group, "a group's member is no agent, or is in two") && self)
                self->group = squad->number;
        }
    }
}

static void serialize_team(archive *io, team_board *team)
{
    wits_serialize_name(io, 1, &team->team);
    wits_serialize_board(io, 2, &team->board);
    wits_serialize_parked_memories(io, 3, &team->board);
}

static void serialize_counts(archive *io, unsigned field, perception_counts *counts)
{
    if (!wits_serialize_record(io, field, true))
        return;
    wits_serialize_u64(io, 1, &counts->looks);
    wits_serialize_u64(io, 2, &counts->rays);
    wits_serialize_u64(io, 3, &counts->skipped_rays);
    wits_serialize_u64(io, 4, &counts->unanswered_rays);
    wits_serialize_u64(io, 5, &counts->noises);
    wits_serialize_u64(io, 6, &counts->reports);
    wits_serialize_time(io, 7, &counts->worst_delay);
    wits_serialize_u64(io, 8, &counts->crowded_looks);
    wits_serialize_u64(io, 9, &counts->merged_noises);
    wits_serialize_u64(io, 10, &counts->merged_reports);
    wits_serialize_end(io);
}

static void find_difficulty(perception *senses, archive *io)
{
    const perception_rules *rules = senses->rules;
    const difficulty_def *chosen = RULES_NAMED(rules->difficulties, rules->difficulty_count, senses->difficulty_name);
    if (chosen)
        senses->difficulty = chosen;
    else if (senses->difficulty_name)
        wits_document_drop(io, "difficulty", senses->difficulty_name, "is no longer defined");
}

void wits_perception_serialize(perception *senses, archive *io)
{
    wits_serialize_name(io, 1, &senses->difficulty_name);
    wits_serialize_u64(io, 2, &senses->memory_count);
    wits_serialize_time(io, 3, &senses->elapsed);
    wits_serialize_u32(io, 4, &senses->next_reader);
    wits_serialize_bool(io, 5, &senses->has_mail);
    wits_serialize_number(io, 6, &senses->max_hearing);
    wits_serialize_bool(io, 7, &senses->places_changed);
    wits_serialize_number(io, 8, &senses->widest_place);
    wits_serialize_number(io, 9, &senses->widest_hiding_place);
    const objects *all = &senses->scene->objects;
    for (uint32_t i = 0, count = serialize_array(io, 10, &senses->presences, all->slots.count); i < count;
         wits_serialize_end(io), i++) {
        const observer *coming = i + 2 < count ? senses->presences.items[i + 1].mind : NULL;
        if (coming) {
            prefetch(senses->presences.items[i + 2].mind, sizeof(observer));
            prefetch(coming->board.memories.items, coming->board.memories.count * sizeof(memory));
        }
        serialize_presence(io, all, &senses->presences.items[i]);
    }
    SERIALIZE_EACH(io, 11, &senses->rays.checks, UINT32_MAX, serialize_check);
    wits_serialize_u64(io, 12, &senses->rays.next_number);
    wits_serialize_bool(io, 13, &senses->rays.ran_short);
    wits_acoustics_serialize(&senses->sound, io, 14);
    SERIALIZE_EACH(io, 15, &senses->noises, MAX_WAITING_NOISES, serialize_noise);
    wits_reports_sweep(senses);
    SERIALIZE_EACH(io, 16, &senses->reports, UINT32_MAX, serialize_report);
    SERIALIZE_EACH(io, 17, &senses->groups, ID_SLOTS, serialize_group);
    SERIALIZE_EACH(io, 18, &senses->teams, UINT32_MAX, serialize_team);
    serialize_counts(io, 19, &senses->counts);
    wits_serialize_bool(io, 20, &senses->relations_changed);
    if (!archive_is_loading(io))
        return;
    enrol_everyone(senses, io);
    index_groups(senses, io);
    find_difficulty(senses, io);
}

void wits_perception_restore_senses(perception *senses, wits_id agent, const senses_def *def, archive *io)
{
    observer *self = presence_of(senses, agent)->mind;
    symbol level = self->aware.name;
    self->def = def;
    wits_observer_fit(senses, self, def, io);
    wits_awareness_adopt(self);
    if (level && !RULES_NAMED(def->awareness.levels, def->awareness.level_count, level))
        wits_document_drop(io, "awareness level", level, "is no longer defined");
    const perception_rules *rules = senses->rules;
    for (uint32_t i = 0; i < self->board.memories.count; i++)
        if (!RULES_NAMED(rules->types, rules->type_count, self->board.memories.items[i].type))
            wits_document_drop(io, "memory type", self->board.memories.items[i].type,
                               "is no longer defined, and is left to fade");
}
