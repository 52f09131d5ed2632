/* Awareness: an alarm that events raise and time lowers, and the named level that follows it. */
#include "core/perception/state.h"

static void decay(const perception *senses, observer *self)
{
    awareness *aware = &self->aware;
    const awareness_level *level = &self->def->awareness.levels[aware->level];
    micros falls_from = aware->raised_at + level->hold;
    if (falls_from < aware->updated_at)
        falls_from = aware->updated_at;
    aware->updated_at = senses->scene->now;
    if (aware->updated_at > falls_from && aware->rising_since == MICROS_FOREVER) {
        double lost = level->decay * senses->difficulty->calming * seconds_from(aware->updated_at - falls_from);
        aware->alarm = clamp(aware->alarm - lost, 0, 1);
    }
}

/* The highest level that the alarm has reached and whose delay is over. */
static uint32_t rise(const perception *senses, observer *self)
{
    awareness *aware = &self->aware;
    const awareness_def *def = &self->def->awareness;
    micros now = senses->scene->now;
    micros since = aware->rising_since < now ? aware->rising_since : now;
    aware->rising_since = MICROS_FOREVER;
    for (uint32_t level = def->level_count - 1; level > aware->level; level--) {
        if (aware->alarm < def->levels[level].enter)
            continue;
        if (now - since >= reaction_time(senses, def->levels[level].delay))
            return level;
        aware->rising_since = since;
    }
    return aware->level;
}

/* Hysteresis: falling has its own thresholds, so that an alarm near one does not flip the level back and forth. */
static uint32_t fall(const observer *self)
{
    const awareness_def *def = &self->def->awareness;
    uint32_t lowest = self->aware.has_evidence ? def->after_evidence : 0;
    uint32_t level = self->aware.level;
    while (level > lowest && self->aware.alarm < def->levels[level].leave)
        level--;
    return level > lowest ? level : lowest;
}

static void enter_level(perception *senses, observer *self, uint32_t level)
{
    scene_state *scene = senses->scene;
    symbol name = self->def->awareness.levels[level].name;
    bool rose = level > self->aware.level;
    wits_id cause = rose ? self->aware.cause : WITS_NONE;
    const wits_event change = {.type = WITS_EVENT_AWARENESS,
                               .agent = self->id,
                               .subject = value_from_id(cause),
                               .name = scene_name(scene, name),
                               .reason = scene_name(scene, self->aware.name)};
    wits_scene_emit(scene, change);
    wits_table *context = wits_table_new(scene->memory);
    wits_table_add(context, "from", wits_string(change.reason));
    wits_table_add(context, "level", wits_string(change.name));
    wits_scene_notify(scene, self->id, senses->topics[rose ? TOPIC_ALARM_ROSE : TOPIC_ALARM_FELL], cause, true,
                      context);
    wits_table_release(context);
    self->aware.level = level;
    self->aware.name = name;
    self->aware.parked = 0;
}

void wits_awareness_update(perception *senses, observer *self)
{
    decay(senses, self);
    uint32_t level = rise(senses, self);
    if (level == self->aware.level && self->aware.rising_since == MICROS_FOREVER)
        level = fall(self);
    if (level != self->aware.level)
        enter_level(senses, self, level);
}

/* A level that a reload removed is replaced by the one that matches the agent's alarm. */
void wits_awareness_adopt(observer *self)
{
    const awareness_def *def = &self->def->awareness;
    const awareness_level *same = RULES_NAMED(def->levels, def->level_count, self->aware.name);
    self->aware.level = same ? (uint32_t)(same - def->levels) : 0;
    for (uint32_t level = 1; !same && level < def->level_count; level++)
        if (self->aware.alarm >= def->levels[level].enter || (self->aware.has_evidence && level == def->after_evidence))
            self->aware.level = level;
    self->aware.name = def->levels[self->aware.level].name;
}

awareness_reading wits_perception_awareness(const perception *senses, wits_id agent)
{
    const observer *self = observer_of(senses, agent);
    return (awareness_reading){&self->def->awareness, self->aware.level, self->aware.alarm, self->aware.has_evidence};
}

double wits_perception_alarm(const perception *senses, wits_id agent)
{
    const observer *self = observer_of(senses, agent);
    return self && self->aware.level > 0 ? (double)self->aware.level / (self->def->awareness.level_count - 1) : 0;
}

void wits_perception_raise_alarm(perception *senses, wits_id agent, double alarm, bool evidence)
{
    if (!senses->scene->observing)
        wits_awareness_raise(senses, observer_of(senses, agent), alarm, evidence, false, WITS_NONE);
}

void wits_perception_calm_down(perception *senses, wits_id agent, double alarm)
{
    observer *self = observer_of(senses, agent);
    if (senses->scene->observing || alarm >= self->aware.alarm)
        return;
    self->aware.alarm = alarm;
    request_upkeep(self);
}
