/* What an agent sees at once, with no detection meter: allies, bodies, hazards, places, and changes to them. */
#include "core/perception/state.h"

/* For a glance that the raycast budget delays, and for the turn of a turn-based game. */
#define WITNESS_MARGIN MICROS_PER_SECOND

const stimulus_def *wits_instant_sight_suspicious_change(const perception *senses, const observer *self, wits_id id)
{
    const presence *look = presence_of(senses, id);
    const stimulus_def *stimulus = wits_perception_stimulus(senses->rules, look->change.kind);
    if (!look->change.kind || !self->def->sight.changes || senses->scene->now - look->change.at > stimulus->recent ||
        look->change.by == self->id)
        return NULL;
    if (!stimulus->witnessed && relation_to(senses, self, look->change.by, look->change.by_team) == WITS_ALLIED)
        return NULL;
    const known_object *known = wits_known_objects_find(self, id);
    return known && known->noticed_change == look->change.count ? NULL : stimulus;
}

void wits_instant_sight_find_witnesses(perception *senses, wits_id changed)
{
    const presence *look = presence_of(senses, changed);
    if (!look->change.by || !look->change.kind ||
        !wits_perception_stimulus(senses->rules, look->change.kind)->witnessed)
        return;
    for (uint32_t i = 0; i < senses->roster.count; i++) {
        observer *self = senses->roster.items[i];
        const memory *doer = can_perceive(senses, self) ? wits_blackboard_find(&self->board, look->change.by) : NULL;
        known_object *known = doer && doer->visible ? wits_known_objects_make(senses, self, changed) : NULL;
        if (known)
            known->witnessed_change = look->change.count;
    }
}

/* An agent that finds the change only later did not see it made, whomever it had in view at the time. */
static bool saw_it_done(const perception *senses, const observer *self, const known_object *known, const check *asked)
{
    micros next_glance = scale_time(self->def->sight.glance + self->def->every, 1 / self->rate);
    return known->witnessed_change == asked->change &&
           asked->asked_at - presence_of(senses, asked->subject)->change.at <= next_glance + WITNESS_MARGIN;
}

/* Only a witness knows who changed the object. */
static void notice_change(perception *senses, observer *self, const check *asked)
{
    presence *look = presence_of(senses, asked->subject);
    if (asked->change != look->change.count || !wits_instant_sight_suspicious_change(senses, self, asked->subject))
        return;
    known_object *known = wits_known_objects_make(senses, self, asked->subject);
    if (!known)
        return;
    known->noticed_change = asked->change;
    if (!look->change.id)
        look->change.id = new_memory_id(senses);
    memory news = wits_memories_draft(senses, MEMORY_CHANGE, look->change.kind, asked->position);
    news.id = look->change.id;
    news.about = asked->subject;
    const memory *doer = find_valid_memory(senses, &self->board, look->change.by);
    if (doer && saw_it_done(senses, self, known, asked)) {
        news.source = doer->id;
        news.team = doer->team;
    }
    news.props = check_props(senses, asked);
    wits_memories_store(senses, self, &news);
}

static memory_class class_of(const perception *senses, const observer *self, const check *asked)
{
    if (asked->aspect != WITS_ASPECT_ORDINARY)
        return asked->aspect == WITS_ASPECT_BODY ? MEMORY_BODY : MEMORY_DANGER;
    return relation_to(senses, self, asked->subject, asked->team) == WITS_ALLIED ? MEMORY_ALLY : MEMORY_NEUTRAL;
}

/* From two looks in a row. Anything faster than a sprint was a teleport. */
static wits_vec3 velocity_since(const memory *old, const check *asked)
{
    const double fastest = 12; /* metres a second */
    double seconds = seconds_from(asked->asked_at - old->sensed_at);
    wits_vec3 moved = vec_sub(asked->position, old->position);
    if (seconds <= 0 || vec_length(moved) > fastest * seconds)
        return wits_vec(0, 0, 0);
    return wits_vec(moved.x / seconds, moved.y / seconds, moved.z / seconds);
}

/* An ally near the line of fire has to stay in memory, even when the blackboard is full of noises and bodies. */
static float priority_of_ally(const perception *senses, const observer *self, const check *asked)
{
    const float in_the_way = 5;
    float usual = (float)senses->rules->types[MEMORY_ALLY].effect.priority;
    if (!is_near_line_of_fire(senses, self, asked->position))
        return 0;
    return usual > in_the_way ? usual : in_the_way;
}

/* A check is made only of what full light would show. */
static bool shows_thing(perception *senses, const observer *self, const check *asked)
{
    if (!asked->clear || wits_sight_shelter(senses, asked) == 0)
        return false;
    double light = wits_sight_light(senses, asked);
    return (light == 1 && asked->is_fresh) || is_lit_enough(senses, self, asked, light);
}

static void conclude_thing(perception *senses, observer *self, const check *asked)
{
    bool is_seen = shows_thing(senses, self, asked);
    memory *known = wits_blackboard_find(&self->board, asked->subject);
    sighting *watched = wits_sight_find(self, asked->subject);
    /* A late answer is out of date if the agent has perceived the subject since, or has come to count it an enemy. */
    if ((known && !known->teller && known->sensed_at > asked->asked_at) ||
        (asked->aspect == WITS_ASPECT_ORDINARY &&
         relation_to(senses, self, asked->subject, asked->team) == WITS_HOSTILE))
        return;
    if (is_seen) {
        memory_class category = class_of(senses, self, asked);
        bool is_tracked = category == MEMORY_ALLY && self->aims_until > asked->asked_at;
        wits_vec3 velocity = is_tracked && known && known->visible ? velocity_since(known, asked) : wits_vec(0, 0, 0);
        memory *glimpse = watched && watched->glimpse ? wits_blackboard_find(&self->board, watched->glimpse) : NULL;
        if (glimpse)
            wits_blackboard_remove(&self->board, glimpse);
        if (watched)
            wits_sight_drop(self, asked->subject);
        wits_memories_store_seen(senses, self, category, asked, &velocity,
                                 is_tracked ? priority_of_ally(senses, self, asked) : 0);
    } else if (watched && watched->in_sight) {
        wits_sight_lose(senses, self, watched, asked->asked_at);
    } else if (known) {
        wits_blackboard_hide(&self->board, known);
    }
}

void wits_instant_sight_conclude(perception *senses, observer *self, const check *asked)
{
    const object *subject = object_at(senses, asked->subject);
    if (asked->purpose == CHECK_THING)
        conclude_thing(senses, self, asked);
    else if (asked->clear && subject->type == OBJECT_PLACE)
        wits_known_objects_learn_place(senses, self, subject, check_props(senses, asked), asked->number);
    if (asked->clear && asked->purpose == CHECK_CHANGE)
        notice_change(senses, self, asked);
}
