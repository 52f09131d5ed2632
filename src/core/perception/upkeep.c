/* Each agent's periodic upkeep, which needs no raycasts. It is spread evenly over the ticks. */
#include "core/perception/state.h"

/* How often faded memories are swept up, the roll is called and the target is reconsidered unprompted. */
#define SWEEP_PERIOD (MICROS_PER_SECOND / 2)

/* Phases step by the golden ratio from slot to slot, which spreads any number of agents evenly over any period. */
static micros next_in_series(const observer *self, micros period, micros after)
{
    if (period >= MICROS_FOREVER)
        return MICROS_FOREVER;
    if (period < 1)
        period = 1;
    micros phase = (micros)((double)period * (uint32_t)(id_slot(self->id) * 0x9E3779B9U) * 0x1p-32);
    return after + period - (after + phase) % period;
}

static micros stretched(const observer *self, micros period)
{
    return self->rate == 1 ? period : scale_time(period, 1 / self->rate);
}

micros wits_upkeep_next_time(const perception *senses, const observer *self, micros period)
{
    return next_in_series(self, stretched(self, period), senses->scene->now);
}

/* A sensor is due when its series has had a time since the last run, so none needs a timer of its own. */
static void run_sensors(perception *senses, observer *self)
{
    micros now = senses->scene->now;
    micros soonest = MICROS_FOREVER;
    for (uint32_t i = 0; i < self->def->sensor_count; i++) {
        const sensor_def *sensor = &self->def->sensors[i];
        micros period = stretched(self, sensor->every);
        script_answer ignored;
        if (senses->elapsed == 0 || next_in_series(self, period, self->sensors_ran_at) <= now)
            scene_call(senses->scene, &sensor->run, self->id, SCRIPT_WRITES, NULL, &ignored);
        micros next = next_in_series(self, period, now);
        soonest = next < soonest ? next : soonest;
    }
    self->sensors_ran_at = now;
    self->sensors_at = soonest;
}

static void sweep(perception *senses, observer *self)
{
    wits_memories_sweep(senses, &self->board);
    wits_absences_check(senses, self, self->swept_at);
    self->must_choose = true;
    self->swept_at = senses->scene->now;
    self->sweep_at = wits_upkeep_next_time(senses, self, SWEEP_PERIOD);
}

static void periodic_upkeep(perception *senses, observer *self)
{
    micros now = senses->scene->now;
    wits_sight_drain(senses, self);
    wits_known_objects_touch_all(senses, self);
    if (self->sweep_at <= now || senses->elapsed == 0)
        sweep(senses, self);
    if (self->target && !find_valid_memory(senses, &self->board, self->target))
        self->must_choose = true;
    self->beat_at = wits_upkeep_next_time(senses, self, self->def->every);
}

static void repeat_reports(perception *senses, observer *self)
{
    const memory *contact = find_valid_memory(senses, &self->board, self->target);
    if (contact && contact->visible)
        wits_reports_send_automatic(senses, self, contact, contact->type);
}

/* An agent's alarm does not fall while it is suspended or unconscious. */
static void pause_while_inactive(perception *senses, observer *self)
{
    if (!self->asleep) {
        wits_sight_clear(senses, self);
        wits_inbox_empty(senses, self);
    }
    self->asleep = true;
    self->aware.updated_at = senses->scene->now;
    self->upkeep_at = wits_upkeep_next_time(senses, self, self->def->every);
}

void wits_upkeep_run(perception *senses, observer *self)
{
    micros now = senses->scene->now;
    self->asleep = false;
    if (self->must_revise)
        wits_memories_revise(senses, self);
    if (self->beat_at <= now || senses->elapsed == 0)
        periodic_upkeep(senses, self);
    if (self->sensors_at <= now || senses->elapsed == 0)
        run_sensors(senses, self);
    wits_awareness_update(senses, self);
    if (self->must_choose)
        wits_targets_choose(senses, self);
    if (self->target && self->report_at <= now)
        repeat_reports(senses, self);
    self->upkeep_at = self->beat_at < self->sensors_at ? self->beat_at : self->sensors_at;
}

void wits_upkeep_update(perception *senses)
{
    micros due = senses->elapsed == 0 ? MICROS_FOREVER : senses->scene->now;
    for (uint32_t i = 0; i < senses->roster.count; i++) {
        observer *self = senses->roster.items[i];
        if (self->upkeep_at > due || !self->def)
            continue;
        if (can_perceive(senses, self))
            wits_upkeep_run(senses, self);
        else
            pause_while_inactive(senses, self);
    }
}

void wits_upkeep_inactive_agents(perception *senses)
{
    for (uint32_t i = 0; i < senses->roster.count; i++)
        if (senses->roster.items[i]->def && !can_perceive(senses, senses->roster.items[i]))
            pause_while_inactive(senses, senses->roster.items[i]);
}

/* Sweeping up the memories that no longer stand. */
