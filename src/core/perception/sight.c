/* Seeing enemies: the detection meter fills and drains, and a full one creates a contact memory. */
#include "core/perception/state.h"

/* Metres a second at which a body counts as running. */
#define RUNNING_SPEED 5.0
/* When a known contact comes into view, its meter starts at this fraction of the agent's confidence in it. */
#define HEAD_START 0.9

double wits_sight_light(perception *senses, const check *asked)
{
    const wits_world *world = &senses->scene->world;
    wits_vec3 middle = vec_add(asked->position, vec_scale(senses->scene->objects.up, 0.5));
    if (!world->light_at)
        return 1;
    double light = clamp(world->light_at(world->user, middle), 0, 1);
    if (light == 1)
        return light;
    past_look *noted = recent_look(&senses->recent, asked->agent, asked->subject);
    if (!senses->scene->observing && noted->agent == asked->agent && noted->subject == asked->subject)
        noted->light = light;
    return light;
}

/* Where places overlap, the one that hides best counts. */
double wits_sight_shelter(perception *senses, const check *asked)
{
    const objects *all = &senses->scene->objects;
    double exposure = -1;
    /* A question may come before the update that measures a new place. */
    bool is_unmeasured = senses->scene->observing && senses->places_changed;
    double widest = is_unmeasured ? WITS_MAX_COORDINATE : senses->widest_hiding_place;
    if (widest < 0)
        return exposure;
    wits_objects_places_near(all, asked->position, widest, &senses->nearby);
    for (uint32_t i = 0; i < senses->nearby.count; i++) {
        const object *place = &all->slots.items[senses->nearby.items[i]];
        if (place->traits.exposure >= 0 && (exposure < 0 || place->traits.exposure < exposure) &&
            vec_distance(place->position, asked->position) <= radius_of(place))
            exposure = place->traits.exposure;
    }
    return exposure;
}

void wits_sight_drain(perception *senses, observer *self)
{
    micros now = senses->scene->now;
    const sight_def *sight = &self->def->sight;
    self->sighted = 0;
    for (uint32_t i = self->sightings.count; i-- > 0;) {
        sighting *watched = &self->sightings.items[i];
        self->sighted |= sighting_bit(watched->subject);
        if (watched->in_sight)
            continue;
        micros since = watched->drained_at > watched->checked_at ? watched->drained_at : watched->checked_at;
        watched->meter = clamp(watched->meter - seconds_from(now - since) / sight->drain, 0, 1);
        watched->drained_at = now;
        if (watched->engaged && now - watched->seen_at >= sight->lose_after) {
            const memory *contact = find_valid_memory(senses, &self->board, watched->subject);
            watched->engaged = false;
            if (contact && contact->category == MEMORY_CONTACT && watched->subject == self->target)
                wits_memories_announce(senses, self, senses->topics[TOPIC_LOST_ENEMY], contact, true, KEY_COUNT,
                                       wits_nil());
        }
        if (watched->meter == 0 && !watched->engaged)
            array_remove(&self->sightings, i);
    }
}

/* NULL if the agent already tracks as many enemies as it can, all of them nearer, or when out of memory. */
static sighting *begin_watching(perception *senses, observer *self, const check *asked)
{
    if (self->sightings.count >= self->def->sight.attention) {
        wits_vec3 here = body_of(senses, self)->position;
        const sighting *least = wits_sight_least_urgent(senses, self);
        if (least->in_sight &&
            vec_distance_squared(here, least->position) <= vec_distance_squared(here, asked->position))
            return NULL;
        wits_sight_drop(self, least->subject);
    }
    if (!array_reserve_within(senses->scene->memory, &self->sightings, self->sightings.count + 1,
                              self->def->sight.attention))
        return NULL;
    self->sighted |= sighting_bit(asked->subject);
    sighting *begun = &self->sightings.items[self->sightings.count++];
    *begun = (sighting){.subject = asked->subject};
    return begun;
}

meter_factors wits_sight_factors(const perception *senses, const observer *self, wits_id subject, double exposure,
                                 double speed)
{
    return (meter_factors){.exposure = exposure,
                           .visibility = presence_of(senses, subject)->visibility,
                           .movement = 1 + (self->def->sight.movement - 1) * clamp(speed / RUNNING_SPEED, 0, 1),
                           .awareness = self->def->awareness.levels[self->aware.level].detection,
                           .difficulty = senses->difficulty->detection};
}

static void fill_meter(const perception *senses, const observer *self, sighting *watched, const check *asked,
                       const sight_of *shown, double speed)
{
    const senses_def *def = self->def;
    micros interval = senses->scene->turn_based ? MICROS_PER_SECOND : def->every;
    micros first_look = senses->elapsed > interval ? senses->elapsed : interval;
    double seconds = seconds_from(watched->in_sight ? asked->asked_at - watched->seen_at : first_look);
    const meter_factors factors = wits_sight_factors(senses, self, asked->subject, shown->exposure, speed);
    double gain = meter_gain(&factors, seconds);
    const memory *known = watched->in_sight ? NULL : find_valid_memory(senses, &self->board, asked->subject);
    if (known && known->category == MEMORY_CONTACT)
        watched->meter = clamp(HEAD_START * memory_confidence(known, senses->scene->now), watched->meter, 1);
    double before = watched->meter;
    for (uint32_t i = 0; i < def->sight.zone_count; i++) {
        const sight_zone *zone = &def->sight.zones[i];
        double rate = wits_zones_speed(zone, asked->where, senses->difficulty->sight, shown->light);
        double filled = clamp(before + gain * rate, 0, zone->limit);
        watched->meter = filled > watched->meter ? filled : watched->meter;
    }
}

/* A glimpse does not say who was seen. An enemy that the agent already believes to be nearby leaves no glimpse. */
static void note_glimpse(perception *senses, observer *self, sighting *watched, const check *asked)
{
    const memory *known = find_valid_memory(senses, &self->board, asked->subject);
    if (known && known->category == MEMORY_CONTACT)
        return;
    if (!watched->glimpse)
        watched->glimpse = new_memory_id(senses);
    memory news = wits_memories_draft(senses, MEMORY_GLIMPSE, 0, asked->position);
    news.id = watched->glimpse;
    news.sensed_at = asked->asked_at;
    news.strength = (float)watched->meter;
    wits_memories_store(senses, self, &news);
}

static void note_contact(perception *senses, observer *self, sighting *watched, const check *asked, wits_vec3 velocity)
{
    memory *glimpse = watched->glimpse ? wits_blackboard_find(&self->board, watched->glimpse) : NULL;
    if (glimpse)
        wits_blackboard_remove(&self->board, glimpse);
    watched->glimpse = WITS_NONE;
    const memory *known = watched->engaged ? NULL : find_valid_memory(senses, &self->board, asked->subject);
    bool again = known && known->category == MEMORY_CONTACT;
    const memory *contact = wits_memories_store_seen(senses, self, MEMORY_CONTACT, asked, &velocity, 0);
    const impact *effect = &senses->rules->types[MEMORY_CONTACT].effect;
    if (contact && !watched->engaged)
        wits_memories_announce(senses, self, effect->notice, contact, effect->wakes, KEY_AGAIN, wits_boolean(again));
    else if (!watched->detected)
        wake_for_target(senses, self, asked->subject, TOPIC_TARGET_SHOWED);
    watched->engaged |= contact != NULL;
    watched->detected = true;
}

/* The first `count` of some points. */
static uint8_t first_points(unsigned points, uint32_t count)
{
    unsigned rest = points;
    for (; count > 0 && rest; count--)
        rest &= rest - 1;
    return (uint8_t)(points ^ rest);
}

static void see(perception *senses, observer *self, sighting *watched, const check *asked, const sight_of *shown)
{
    micros between = watched->in_sight ? asked->asked_at - watched->seen_at : 0;
    bool jumped = watched->teleports != asked->teleports;
    wits_vec3 velocity =
        vec_scale(vec_sub(asked->position, watched->position), between && !jumped ? 1 / seconds_from(between) : 0);
    /* Two looks at the same time give no speed. */
    const memory *known =
        watched->in_sight && !between && !jumped ? wits_blackboard_find(&self->board, asked->subject) : NULL;
    if (known)
        velocity = wits_vec(known->velocity[0], known->velocity[1], known->velocity[2]);
    if (!watched->detected) {
        double speed = vec_length(velocity);
        fill_meter(senses, self, watched, asked, shown, speed);
        watched->speed = (float)speed;
    }
    watched->in_sight = true;
    watched->position = asked->position;
    watched->teleports = asked->teleports;
    watched->seen_at = watched->checked_at = asked->asked_at;
    /* Exposure matters only while the meter fills. After that, it is enough to cast the fewest rays that show the enemy
     * is still visible. */
    watched->points = watched->meter < 1 ? asked->all : first_points(asked->clear, shown->needed);
    if (watched->meter >= 1)
        note_contact(senses, self, watched, asked, velocity);
    else if (watched->meter >= self->def->sight.glimpse)
        note_glimpse(senses, self, watched, asked);
}

sight_of wits_sight_judge(const perception *senses, const check *asked, double light, double shelter)
{
    if (shelter >= 0)
        return (sight_of){light, shelter, 1};
    const stance_def *stance = wits_sight_stance(senses, asked->subject);
    uint32_t count = count_points(asked->all);
    return (sight_of){light, stance->visibility * count_points(asked->clear) / count,
                      stance->needed < count ? stance->needed : count};
}

/* The game is asked about the light only when a ray is clear. */
static sight_of judge(perception *senses, const observer *self, const check *asked)
{
    double light = asked->clear ? wits_sight_light(senses, asked) : 1;
    sight_of shown = wits_sight_judge(senses, asked, light, asked->clear ? wits_sight_shelter(senses, asked) : -1);
    if (light < 1 && !is_lit_enough(senses, self, asked, light))
        shown.exposure = 0;
    return shown;
}

/* A late answer may show an enemy that the agent has since learnt to be dead, or that a truce has made a friend. */
static bool is_overtaken(const perception *senses, const observer *self, const check *asked)
{
    if (asked->is_fresh)
        return false;
    const memory *known = wits_blackboard_find(&self->board, asked->subject);
    return relation_to(senses, self, asked->subject, asked->team) != WITS_HOSTILE ||
           (known && known->category != MEMORY_CONTACT && known->sensed_at > asked->asked_at);
}

bool wits_sight_conclude(perception *senses, observer *self, const check *asked)
{
    sighting *watched = wits_sight_find(self, asked->subject);
    if ((!watched && !asked->clear) || is_overtaken(senses, self, asked))
        return true;
    const sight_of shown = judge(senses, self, asked);
    if (watched && asked->asked_at < watched->checked_at)
        return true;
    bool is_enough = shown.exposure > 0 && count_points(asked->clear) >= shown.needed;
    bool might_show = asked->clear ? shown.exposure > 0 : watched && watched->in_sight;
    if (asked->wanted != asked->all && might_show && !(is_enough && watched && watched->detected))
        return false;
    if (is_enough && !watched)
        watched = begin_watching(senses, self, asked);
    if (watched && is_enough)
        see(senses, self, watched, asked, &shown);
    else if (watched)
        wits_sight_lose(senses, self, watched, asked->asked_at);
    return true;
}
