/* Describing perception to tools. */
#include "core/perception/state.h"

enum {
    MEMORIES_EXPLAINED = 4
};

static void add_name(const perception *senses, wits_table *out, const char *key, symbol name)
{
    wits_table_add(out, key, value_from_string(scene_name(senses->scene, name)));
}

static void describe_memory(const perception *senses, const memory *known, wits_table *out)
{
    micros now = senses->scene->now;
    wits_table_add(out, "id", wits_reference(known->id));
    add_name(senses, out, "type", known->type);
    add_name(senses, out, "kind", known->kind);
    wits_table_add(out, "position", wits_vector(known->position));
    wits_table_add(out, "confidence", wits_number(memory_confidence(known, now)));
    wits_table_add(out, "importance", wits_number(memory_importance(known, now)));
    wits_table_add(out, "strength", wits_number(known->strength));
    wits_table_add(out, "age", wits_number(seconds_from(memory_age(known, now))));
    wits_table_add(out, "visible", wits_boolean(known->visible));
    wits_table_add(out, "dismissed", wits_boolean(known->dismissed));
    wits_table_add(out, "about", value_from_id(known->about));
    wits_table_add(out, "source", value_from_id(known->source));
    wits_table_add(out, "teller", value_from_id(known->teller));
    if (known->props)
        wits_table_add(out, "props", wits_nested(known->props));
}

static const char *const relation_names[] = {
    [WITS_NEUTRAL] = "neutral", [WITS_ALLIED] = "allied", [WITS_HOSTILE] = "hostile"};

static bool has_own_relation(const perception *senses, const known_object *known)
{
    return known->relation && objects_find(&senses->scene->objects, known->id);
}

static void describe_observer(const perception *senses, const observer *self, wits_table *out)
{
    wits_table_add(out, "target", value_from_id(wits_perception_target(senses, self->id)));
    add_name(senses, out, "awareness", self->aware.name);
    wits_table_add(out, "awareness_rank", wits_number(wits_perception_alarm(senses, self->id)));
    wits_table_add(out, "alarm", wits_number(self->aware.alarm));
    wits_table_add(out, "has_evidence", wits_boolean(self->aware.has_evidence));
    double range = 0;
    for (uint32_t i = 0; i < self->def->sight.zone_count; i++)
        range = fmax(range, self->def->sight.zones[i].range * senses->difficulty->sight);
    wits_table_add(out, "sight_range", wits_number(range));
    wits_table_add(out, "eye", wits_number(wits_sight_stance(senses, self->id)->eye));
    wits_table_add(out, "hearing", wits_number(wits_hearing_sensitivity(senses, self)));
    if (self->group)
        wits_table_add(out, "group", wits_integer((int64_t)self->group));
    wits_id ids[MAX_MEMORIES];
    uint32_t count = wits_perception_list(senses, self->id, &(memory_query){.with_dismissed = true}, ids, MAX_MEMORIES);
    wits_table *memories = wits_table_add_table(out, "memories");
    for (uint32_t i = 0; i < count; i++)
        describe_memory(senses, wits_blackboard_find(&self->board, ids[i]), wits_table_add_table(memories, NULL));
    wits_table *relations = wits_table_add_table(out, "relations");
    for (uint32_t i = 0; i < self->known_objects.count; i++) {
        const known_object *known = &self->known_objects.items[i];
        if (!has_own_relation(senses, known))
            continue;
        wits_table *row = wits_table_add_table(relations, NULL);
        wits_table_add(row, "subject", wits_reference(known->id));
        wits_table_add(row, "relation", wits_string(relation_names[known->relation - 1]));
    }
    wits_table *meters = wits_table_add_table(out, "meters");
    for (uint32_t i = 0; i < self->sightings.count; i++) {
        wits_table *meter = wits_table_add_table(meters, NULL);
        wits_table_add(meter, "subject", wits_reference(self->sightings.items[i].subject));
        wits_table_add(meter, "meter", wits_number(self->sightings.items[i].meter));
        wits_table_add(meter, "in_sight", wits_boolean(self->sightings.items[i].in_sight));
    }
}

void wits_perception_describe(const perception *senses, wits_id id, wits_table *out)
{
    static const char *const aspect_names[] = {"ordinary", "body", "hazard"};
    const object *described = objects_find(&senses->scene->objects, id);
    if (!described)
        return;
    const presence *look = presence_of(senses, id);
    add_name(senses, out, "change", look->change.kind);
    if (described->type == OBJECT_PLACE)
        return;
    wits_table_add(out, "aspect", wits_string(aspect_names[look->aspect]));
    add_name(senses, out, "stance", wits_sight_stance(senses, id)->name);
    wits_table_add(out, "visibility", wits_number(look->visibility));
    if (observer_of(senses, id))
        describe_observer(senses, look->mind, out);
}

static void explain_memory(const perception *senses, const memory *known, text *words)
{
    const scene_state *scene = senses->scene;
    wits_text_add(words, "\n  %s", scene_name(scene, known->type));
    if (known->kind && known->about != known->id)
        wits_text_add(words, " \"%s\"", scene_name(scene, known->kind));
    if (known->about) {
        wits_text_add(words, " about ");
        wits_scene_write_value(scene, wits_reference(known->about), words);
    }
    if (known->category == MEMORY_CHANGE && known->source) {
        wits_text_add(words, " by ");
        wits_scene_write_value(scene, wits_reference(known->source), words);
    }
    wits_text_add(words, " at ");
    wits_scene_write_value(scene, wits_vector(known->position), words);
    if (known->visible)
        wits_text_add(words, ": in view");
    else
        wits_text_add(words, ": %.0f s old, %.0f%% sure", seconds_from(memory_age(known, scene->now)),
                      100 * memory_confidence(known, scene->now));
    if (known->teller) {
        wits_text_add(words, ", from ");
        wits_scene_write_value(scene, wits_reference(known->teller), words);
    }
}

/* Memories of bystanders and of failures are left out, since they would crowd out what alarmed the agent. */
static void explain_memories(const perception *senses, const observer *self, text *words)
{
    wits_id ids[MAX_MEMORIES];
    uint32_t count = wits_perception_list(senses, self->id, &(memory_query){0}, ids, MAX_MEMORIES);
    for (uint32_t i = 0, told = 0; i < count && told < MEMORIES_EXPLAINED; i++) {
        const memory *known = wits_blackboard_find(&self->board, ids[i]);
        if (known->category == MEMORY_ALLY || known->category == MEMORY_NEUTRAL || known->category == MEMORY_FAILURE)
            continue;
        explain_memory(senses, known, words);
        told++;
    }
}

static void explain_relations(const perception *senses, const observer *self, text *words)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->known_objects.count; i++) {
        const known_object *known = &self->known_objects.items[i];
        if (!has_own_relation(senses, known) || ++count > MEMORIES_EXPLAINED)
            continue;
        wits_text_add(words, "%s", count == 1 ? "\nWhatever their teams, it treats " : ", ");
        wits_scene_write_value(senses->scene, wits_reference(known->id), words);
        wits_text_add(words, " as %s", relation_names[known->relation - 1]);
    }
    if (count > MEMORIES_EXPLAINED)
        wits_text_add(words, ", and has %u more such relations", (unsigned)(count - MEMORIES_EXPLAINED));
    wits_text_add(words, "%s", count > 0 ? "." : "");
}

void wits_perception_explain(const perception *senses, wits_id agent, text *words)
{
    const observer *self = observer_of(senses, agent);
    if (self)
        explain_relations(senses, self, words);
    if (!self || (self->aware.level == 0 && self->aware.alarm == 0 && self->sightings.count == 0))
        return;
    wits_text_add(words, "\nIts awareness is %s, with the alarm at %.0f%%%s.",
                  scene_name(senses->scene, self->aware.name), 100 * self->aware.alarm,
                  self->aware.has_evidence ? ", and has found hard evidence" : "");
    for (uint32_t i = 0; i < self->sightings.count; i++) {
        const sighting *each = &self->sightings.items[i];
        wits_text_add(words, "\n  meter for ");
        wits_scene_write_value(senses->scene, wits_reference(each->subject), words);
        wits_text_add(words, ": %.0f%%, %s", 100.0 * each->meter, each->in_sight ? "in sight" : "out of sight");
    }
    explain_memories(senses, self, words);
}

void wits_perception_statistics(const perception *senses, wits_table *out)
{
    const perception_counts *counts = &senses->counts;
    wits_table_add(out, "looks", wits_integer((int64_t)counts->looks));
    wits_table_add(out, "rays", wits_integer((int64_t)counts->rays));
    wits_table_add(out, "crowded_looks", wits_integer((int64_t)counts->crowded_looks));
    wits_table_add(out, "merged_noises", wits_integer((int64_t)counts->merged_noises));
    wits_table_add(out, "merged_reports", wits_integer((int64_t)counts->merged_reports));
    wits_table_add(out, "skipped_rays", wits_integer((int64_t)counts->skipped_rays));
    wits_table_add(out, "unanswered_rays", wits_integer((int64_t)counts->unanswered_rays));
    wits_table_add(out, "noises", wits_integer((int64_t)counts->noises));
    wits_table_add(out, "reports", wits_integer((int64_t)counts->reports));
    wits_table_add(out, "worst_sense_delay", wits_number(seconds_from(counts->worst_delay)));
}
