/* The end of a threat: what an agent stops worrying about when an enemy dies, or is an enemy no longer. */
#include "core/perception/state.h"

/* Long enough for allies to learn of it too, and to finish their bursts. */
#define CEASE_FIRE (3 * MICROS_PER_SECOND)

/* A noise or a hit, whose `team` is its source's. */
static bool is_trace(const memory *known)
{
    return known->category == MEMORY_NOISE || known->category == MEMORY_DAMAGE;
}

static bool is_threat(const perception *senses, const observer *self, const memory *known)
{
    return (known->category == MEMORY_CONTACT || (is_trace(known) && !known->dismissed)) &&
           memory_is_valid(senses, known) && relation_to_memory(senses, self, known) == WITS_HOSTILE;
}

/* The alarm falls to what the other memories call for. The fight explains its bodies, and the noise that allies made.
 */
static void stand_down(perception *senses, observer *self, bool keeps_evidence)
{
    micros now = senses->scene->now;
    awareness *aware = &self->aware;
    double alarm = 0;
    for (uint32_t i = 0; i < self->board.memories.count; i++) {
        memory *known = &self->board.memories.items[i];
        known->dismissed |= is_trace(known) && relation_to_memory(senses, self, known) == WITS_ALLIED;
        if (known->category <= MEMORY_NEUTRAL || !memory_is_valid(senses, known))
            continue;
        impact effect = wits_perception_impact(senses->rules, known);
        bool is_open = !known->dismissed && known->category != MEMORY_BODY;
        keeps_evidence |= effect.evidence && (is_open || known->category == MEMORY_BODY);
        if (is_open)
            alarm = fmax(alarm, effect.alarm * memory_confidence(known, now));
    }
    aware->alarm = fmin(aware->alarm, alarm);
    aware->has_evidence &= keeps_evidence;
    aware->suspect = aware->cause = WITS_NONE;
    aware->suspect_team = 0;
    aware->quiet_until = now + CEASE_FIRE;
    request_upkeep(self);
}

void wits_threats_explain(const perception *senses, observer *self, wits_id source, symbol team)
{
    for (uint32_t i = 0; i < self->board.memories.count; i++) {
        memory *known = &self->board.memories.items[i];
        bool is_of_team = team && known->team == team && relation_to_memory(senses, self, known) != WITS_HOSTILE;
        known->dismissed |= is_trace(known) && ((source && known->source == source) || is_of_team);
    }
}

void wits_threats_resolve(perception *senses, observer *self, wits_id enemy, bool is_dead)
{
    const memory *threat = NULL;
    wits_threats_explain(senses, self, enemy, 0);
    for (uint32_t i = 0; i < self->board.memories.count; i++) {
        const memory *known = &self->board.memories.items[i];
        if (is_threat(senses, self, known) && (!threat || known->sensed_at > threat->sensed_at))
            threat = known;
    }
    if (threat) {
        self->aware.suspect = is_trace(threat) ? threat->source : threat->id;
        self->aware.suspect_team = threat->team;
        return;
    }
    stand_down(senses, self, is_dead);
    wits_table *context = wits_table_new(senses->scene->memory);
    wits_table_add(context, "dead", wits_boolean(is_dead));
    wits_scene_notify(senses->scene, self->id, senses->topics[TOPIC_THREAT_OVER], enemy, true, context);
    wits_table_release(context);
}
