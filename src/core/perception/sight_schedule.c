/* Scheduling sight: which agents look in this tick, at what, and how the raycast budget is shared between them.
 *
 * A "stranger" is an enemy whose detection meter is empty. A look is charged for what its observer already sees, plus a
 * flat share for strangers whether there are any or not. So the order and the timing of looks depend only on beliefs,
 * and a hidden enemy cannot delay the sighting of anyone else. Strangers beyond the share get any rays left over. */
#include "core/perception/state.h"

#include "support/hash.h"

enum {
    STRANGERS_PER_LOOK = 4,
    PURPOSE_BITS = 2
};

/* Hysteresis: a new enemy replaces a tracked one only at this fraction of its squared distance. */
#define CLEARLY_NEARER 0.64

/* When looks are at least this far apart, no enemy is skipped. */
#define MAX_SIGHTING_AGE (MICROS_PER_SECOND / 5)

/* Unlike 0, which is the team of an object that has none, it matches no object. */
#define NO_TEAM UINT32_MAX

/* One look in progress. */
typedef struct look {
    observer *self;
    const object *body;
    wits_vec3 eye, right, over;
    double range;     /* metres: the range of the observer's longest zone */
    double attention; /* squared metres beyond which the observer cannot track another enemy */
    double threshold; /* the importance that a memory needs to fit on the blackboard; only for a glance */
    symbol friends;   /* the observer's team, if none of it can be an enemy; or else NO_TEAM */
    bool sees_behind;
    bool glances; /* this look also covers things other than enemies and hazards */
} look;

static inline bearing bearing_of(const look *view, wits_vec3 position)
{
    wits_vec3 offset = vec_sub(position, view->body->position);
    return (bearing){vec_dot(offset, view->body->facing), vec_dot(offset, view->right), vec_dot(offset, view->over)};
}

/* Sets `*where`, unless the subject cannot be seen anywhere. */
static bool is_in_view(const perception *senses, const look *view, const object *subject, bearing *where)
{
    if (!subject || subject->suspended || !(presence_of(senses, subject->id)->visibility > 0))
        return false;
    *where = bearing_of(view, subject->position);
    return is_in_zone(senses, view->self, *where, 1) ||
           (subject->type != OBJECT_PLACE && presence_of(senses, subject->id)->aspect == WITS_ASPECT_ORDINARY &&
            is_close_ally(senses, view->self, subject->id, subject->team, subject->position));
}

static inline check_purpose purpose_of(const perception *senses, const look *view, const object *subject)
{
    bool is_enemy = subject->team != view->friends &&
                    presence_of(senses, subject->id)->aspect == WITS_ASPECT_ORDINARY &&
                    relation_to_object(senses, view->self, subject) == WITS_HOSTILE;
    return is_enemy ? CHECK_ENEMY : CHECK_THING;
}

/* A stranger costs one ray. Alternate looks aim at the likeliest sample point, and those between cycle through the
 * rest. */
static unsigned probe_point(const observer *self, uint32_t count)
{
    return self->looks % 2 == 0 || count == 1 ? 1 : 2U << (self->looks / 2 % (count - 1));
}

static bool is_in_sight(const observer *self, wits_id subject)
{
    const sighting *watched = wits_sight_find(self, subject);
    return watched && watched->in_sight;
}

/* `points` is 0 for a stranger. */
SPECIALISED void fill_check(const perception *senses, const look *view, const object *subject, const bearing *where,
                            check_purpose purpose, unsigned points, check *asked)
{
    const presence *seen = presence_of(senses, subject->id);
    bool fell = purpose == CHECK_THING && seen->aspect == WITS_ASPECT_BODY && is_in_sight(view->self, subject->id);
    unsigned all = 1;
    unsigned wanted = 1;
    if (purpose == CHECK_ENEMY || fell) {
        uint32_t count = seen->points.count ? seen->points.count : wits_sight_stance(senses, subject->id)->point_count;
        all = (1U << count) - 1;
        wanted = senses->elapsed == 0 ? all : points & all ? points & all : probe_point(view->self, count);
    }
    asked->agent = view->self->id;
    asked->subject = subject->id;
    asked->eye = view->eye;
    asked->position = subject->position;
    asked->where = *where;
    asked->asked_at = senses->scene->now;
    asked->since = view->self->looked_at;
    asked->props = NULL;
    asked->team = subject->team;
    asked->change = seen->change.count;
    asked->purpose = (uint8_t)purpose;
    asked->aspect = (uint8_t)seen->aspect;
    asked->teleports = subject->teleports;
    asked->all = (uint8_t)all;
    asked->wanted = (uint8_t)wanted;
    asked->sent = asked->answered = asked->clear = 0;
    asked->fell = fell;
    asked->spare = asked->cancelled = false;
}

/* Queues a check. NULL when out of memory. */
static check *ask(perception *senses, const look *view, const object *subject, const bearing *where,
                  check_purpose purpose, unsigned points)
{
    ray_queue *queue = &senses->rays;
    if (!array_reserve(senses->scene->memory, &queue->checks, (size_t)queue->checks.count + 1))
        return NULL;
    check *asked = &queue->checks.items[queue->checks.count++];
    asked->number = queue->next_number++;
    asked->is_fresh = true;
    fill_check(senses, view, subject, where, purpose, points, asked);
    return asked;
}

/* A check that exceeds the budget waits, and goes first in the next tick. */
static void spend(perception *senses, check *asked)
{
    if (asked)
        senses->rays.credit -= wits_rays_send(senses, asked, senses->rays.credit);
}

static uint32_t share_for_strangers(const perception *senses)
{
    uint32_t budget = senses->elapsed == 0 ? UINT32_MAX : senses->rays.per_tick;
    return budget < STRANGERS_PER_LOOK ? budget : STRANGERS_PER_LOOK;
}

/* A detected enemy that is not the target is checked only on every other look. */
static bool can_wait(const perception *senses, const observer *self, const sighting *watched)
{
    return watched->detected && watched->subject != self->target && watched->seen_at == self->looked_at &&
           senses->elapsed > 0 && senses->scene->now - watched->seen_at < MAX_SIGHTING_AGE;
}

static void look_again(perception *senses, const look *view)
{
    observer *self = view->self;
    bearing where;
    memory_mask urgent = blackboard_of_type(&self->board, senses->rules->types[MEMORY_DANGER].name) |
                         blackboard_of_type(&self->board, senses->rules->types[MEMORY_ALLY].name);
    EACH_MASKED (i, &self->board, view->glances ? self->board.in_view : self->board.in_view & urgent) {
        memory *known = &self->board.memories.items[i];
        if (!known->visible || known->category == MEMORY_CONTACT)
            continue;
        if (!view->glances && known->category != MEMORY_DANGER &&
            !(known->category == MEMORY_ALLY && is_near_line_of_fire(senses, view->self, known->position)))
            continue;
        const object *subject = objects_find(&senses->scene->objects, known->id);
        if (is_in_view(senses, view, subject, &where) && purpose_of(senses, view, subject) == CHECK_THING)
            spend(senses, ask(senses, view, subject, &where, CHECK_THING, 1));
        else
            wits_blackboard_hide(&self->board, known);
    }
    for (uint32_t i = 0; i < self->sightings.count; i++) {
        sighting *watched = &self->sightings.items[i];
        if (!watched->in_sight || can_wait(senses, self, watched))
            continue;
        const object *subject = objects_find(&senses->scene->objects, watched->subject);
        if (is_in_view(senses, view, subject, &where))
            spend(senses, ask(senses, view, subject, &where, purpose_of(senses, view, subject), watched->points));
        else
            wits_sight_lose(senses, self, watched, senses->scene->now);
    }
}

static void list_stranger(perception *senses, const object *subject, check_purpose purpose)
{
    uint64_t key = (uint64_t)id_slot(subject->id) << PURPOSE_BITS | purpose;
    (void)array_push(senses->scene->memory, &senses->strangers, key);
}

static void consider_change(perception *senses, const look *view, const object *subject)
{
    const stimulus_def *change = wits_instant_sight_suspicious_change(senses, view->self, subject->id);
    bearing where;
    if (change && (vec_distance(view->body->position, subject->position) <= change->radius ||
                   is_in_view(senses, view, subject, &where)))
        list_stranger(senses, subject, CHECK_CHANGE);
}

/* Whether this is an ally or a neutral for which a full blackboard has no room. */
static bool has_no_room_for(const perception *senses, const look *view, const object *subject)
{
    if (view->threshold == 0 || presence_of(senses, subject->id)->aspect != WITS_ASPECT_ORDINARY ||
        is_near_line_of_fire(senses, view->self, subject->position))
        return false;
    memory_class category = class_for(relation_to_object(senses, view->self, subject));
    return IN_VIEW_FACTOR * senses->rules->types[category].effect.priority < view->threshold;
}

/* A hazard cannot wait for the next glance, nor can an ally who might be shot. Nor can the body of a tracked enemy, or
 * the enemy would be called lost. */
static bool is_urgent(const perception *senses, const look *view, const object *subject)
{
    wits_aspect aspect = presence_of(senses, subject->id)->aspect;
    if (aspect == WITS_ASPECT_ORDINARY)
        return is_near_line_of_fire(senses, view->self, subject->position) &&
               relation_to_object(senses, view->self, subject) == WITS_ALLIED;
    return aspect == WITS_ASPECT_HAZARD || wits_sight_find(view->self, subject->id);
}

static inline bool has_attention_for(const look *view, const object *enemy, const sighting *watched)
{
    return watched || vec_distance_squared(view->body->position, enemy->position) < view->attention;
}

/* The cheaper tests come first. */
static void consider_body(perception *senses, const look *view, const object *subject)
{
    check_purpose purpose = purpose_of(senses, view, subject);
    if (purpose == CHECK_THING && !view->glances && !is_urgent(senses, view, subject))
        return;
    const sighting *watched = wits_sight_find(view->self, subject->id);
    if (watched && watched->in_sight)
        return;
    bool is_wanted;
    if (purpose == CHECK_ENEMY) {
        is_wanted = has_attention_for(view, subject, watched);
    } else {
        const memory *known = wits_blackboard_find(&view->self->board, subject->id);
        is_wanted = known ? !known->visible : watched || !has_no_room_for(senses, view, subject);
    }
    bearing where;
    if (is_wanted && is_in_view(senses, view, subject, &where))
        list_stranger(senses, subject, purpose);
}

/* Leaves in `nearby` the bodies that are in range. It has no branch to mispredict, so their loads overlap. */
static void find_bodies_in_range(perception *senses, const look *view)
{
    wits_crowds_find_bodies(senses, view->self, view->range);
    const object *bodies = senses->scene->objects.slots.items;
    const wits_vec3 here = view->body->position;
    const double range_squared = view->range * view->range;
    uint32_t *slots = senses->nearby.items;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = senses->nearby.count; i < count; i++) {
        uint32_t slot = slots[kept] = slots[i];
        kept += vec_distance_squared(bodies[slot].position, here) <= range_squared;
    }
    senses->nearby.count = kept;
}

static void find_strangers(perception *senses, const look *view)
{
    const objects *all = &senses->scene->objects;
    senses->strangers.count = 0;
    find_bodies_in_range(senses, view);
    const wits_vec3 here = view->body->position;
    const wits_vec3 facing = view->body->facing;
    for (uint32_t i = 0, count = senses->nearby.count; i < count; i++) {
        const object *subject = &all->slots.items[senses->nearby.items[i]];
        wits_vec3 offset = vec_sub(subject->position, here);
        if (subject->suspended || subject == view->body)
            continue;
        if (vec_dot(offset, facing) >= 0 || view->sees_behind ||
            (vec_dot(offset, offset) < CLOSE_ALLY * CLOSE_ALLY &&
             is_close_ally(senses, view->self, subject->id, subject->team, subject->position)))
            consider_body(senses, view, subject);
        if (view->glances && presence_of(senses, subject->id)->change.kind)
            consider_change(senses, view, subject);
    }
    if (!view->glances || senses->widest_place < 0)
        return;
    wits_objects_notable_places_near(all, view->body->position, view->range, &senses->nearby);
    for (uint32_t i = 0; i < senses->nearby.count; i++) {
        const object *place = &all->slots.items[senses->nearby.items[i]];
        bearing where;
        if (wits_known_objects_place_is_news(senses, view->self, place) && is_in_view(senses, view, place, &where))
            list_stranger(senses, place, CHECK_PLACE);
        if (presence_of(senses, place->id)->change.kind)
            consider_change(senses, view, place);
    }
}

/* Strangers are always checked in order of slot. Only the choice of which ones fit in the share rotates. */
static void look_for_strangers(perception *senses, const look *view)
{
    find_strangers(senses, view);
    uint32_t count = senses->strangers.count;
    wits_keys_sort(&senses->strangers);
    uint32_t share = share_for_strangers(senses);
    uint32_t turn = count > share ? (uint32_t)(hash_mix(view->self->looks) % count) : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t key = senses->strangers.items[i];
        bool spare = (i + turn) % count >= share;
        if (spare && senses->rays.spare_checks >= senses->rays.room) {
            senses->counts.skipped_rays++;
            continue;
        }
        const object *subject = &senses->scene->objects.slots.items[key >> PURPOSE_BITS];
        const bearing where = bearing_of(view, subject->position);
        check *asked = ask(senses, view, subject, &where, (check_purpose)(key % (1U << PURPOSE_BITS)), 0);
        senses->rays.spare_checks += spare;
        if (asked && spare)
            asked->spare = true;
        else if (asked)
            wits_rays_send(senses, asked, WITS_MAX_SAMPLE_POINTS);
    }
}

static look begin_look(const perception *senses, observer *self)
{
    wits_vec3 up = senses->scene->objects.up;
    const object *body = body_of(senses, self);
    bool is_stretched = self->sightings.count >= self->def->sight.attention;
    const sighting *least = is_stretched ? wits_sight_least_urgent(senses, self) : NULL;
    look view = {.self = self, .body = body, .attention = INFINITY};
    view.glances = self->glance_at <= senses->scene->now || senses->elapsed == 0;
    if (view.glances)
        view.threshold = wits_blackboard_threshold(&self->board, self->def->capacity, senses->scene->now);
    view.eye = vec_add(body->position, vec_scale(up, wits_sight_stance(senses, self->id)->eye));
    view.right = vec_unit(vec_cross(body->facing, up), wits_vec(1, 0, 0));
    view.over = vec_cross(view.right, body->facing);
    bool trusts_team = !self->has_own_relations && relation_to(senses, self, WITS_NONE, body->team) != WITS_HOSTILE;
    view.friends = trusts_team ? body->team : NO_TEAM;
    for (uint32_t i = 0; i < self->def->sight.zone_count; i++) {
        const sight_zone *zone = &self->def->sight.zones[i];
        view.range = zone->range > view.range ? zone->range : view.range;
        view.sees_behind |= zone->shape == ZONE_CONE && zone->side_cosine < 0;
    }
    view.range *= senses->difficulty->sight;
    if (least && least->in_sight)
        view.attention = vec_distance_squared(body->position, least->position) * CLEARLY_NEARER;
    return view;
}

preview wits_sight_preview(const perception *senses, observer *self, const object *subject)
{
    look view = begin_look(senses, self);
    view.threshold = wits_blackboard_threshold(&self->board, self->def->capacity, senses->scene->now);
    bearing where = bearing_of(&view, subject->position);
    preview seen = {.range = view.range,
                    .is_in_view = is_in_view(senses, &view, subject, &where),
                    .has_attention = has_attention_for(&view, subject, wits_sight_find(self, subject->id)),
                    .has_room = !has_no_room_for(senses, &view, subject)};
    check_purpose purpose = subject->type == OBJECT_PLACE ? CHECK_PLACE : purpose_of(senses, &view, subject);
    fill_check(senses, &view, subject, &where, purpose, UINT8_MAX, &seen.asked);
    return seen;
}

static void take_look(perception *senses, observer *self)
{
    micros now = senses->scene->now;
    prefetch(self, sizeof *self);
    array_prefetch(&self->sightings);
    const look view = begin_look(senses, self);
    senses->rays.credit -= view.range > 0 ? share_for_strangers(senses) : 0;
    look_again(senses, &view);
    if (view.range > 0)
        look_for_strangers(senses, &view);
    if (view.glances)
        self->glance_at = wits_upkeep_next_time(senses, self, self->def->sight.glance);
    if (now - self->looked_at > senses->counts.worst_delay)
        senses->counts.worst_delay = now - self->looked_at;
    senses->counts.looks++;
    self->looks++;
    self->looked_at = now;
    self->look_at = wits_upkeep_next_time(senses, self, self->def->every);
}

/* The observers that have waited longest come first, and a wait counts double for one that is tracking an enemy or is
 * alarmed. A key has the sort order in its high bits and the roster index in its low bits. */
static void queue_lookers(perception *senses)
{
    const micros longest = INT64_C(1) << 40;
    micros now = senses->scene->now;
    micros due = senses->elapsed == 0 ? MICROS_FOREVER : now;
    senses->queue.count = 0;
    for (uint32_t i = 0; i < senses->roster.count; i++) {
        observer *self = senses->roster.items[i];
        if (self->look_at > due || !self->def)
            continue;
        if (!can_perceive(senses, self)) {
            self->looked_at = now;
            self->look_at = wits_upkeep_next_time(senses, self, self->def->every);
            continue;
        }
        micros waited = senses->elapsed == 0 ? 0 : now - self->look_at + senses->elapsed;
        waited *= self->sightings.count > 0 || self->aware.level > self->def->awareness.after_evidence ? 2 : 1;
        uint64_t key = (uint64_t)(waited < longest ? longest - waited : 0) << ID_SLOT_BITS | i;
        (void)array_push(senses->scene->memory, &senses->queue, key);
    }
}

static void send_follow_ups(perception *senses)
{
    for (uint32_t i = 0; i < senses->rays.checks.count; i++)
        if (senses->rays.checks.items[i].sent != senses->rays.checks.items[i].wanted)
            spend(senses, &senses->rays.checks.items[i]);
}

/* The order matters only when the raycast budget is short, so it is not computed otherwise. */
static void take_looks(perception *senses)
{
    ray_queue *rays = &senses->rays;
    uint32_t share = share_for_strangers(senses);
    wits_crowds_begin_looks(senses);
    queue_lookers(senses);
    if (rays->ran_short || senses->queue.count * share > rays->credit)
        wits_keys_sort(&senses->queue);
    uint32_t served = 0;
    for (; served < senses->queue.count && rays->credit >= share; served++)
        take_look(senses, senses->roster.items[senses->queue.items[served] % ID_SLOTS]);
    rays->ran_short = served < senses->queue.count;
}

static void send_spares(perception *senses)
{
    for (uint32_t i = 0; senses->rays.spare_checks > 0 && i < senses->rays.checks.count; i++) {
        check *asked = &senses->rays.checks.items[i];
        if (asked->spare && wits_rays_send(senses, asked, WITS_MAX_SAMPLE_POINTS) == 0) {
            asked->cancelled = true;
            senses->counts.skipped_rays++;
        }
        asked->spare = false;
    }
    senses->rays.spare_checks = 0;
}

void wits_sight_update(perception *senses)
{
    senses->rays.credit = senses->rays.room = senses->elapsed == 0 ? UINT32_MAX : senses->rays.per_tick;
    send_follow_ups(senses);
    take_looks(senses);
    send_spares(senses);
    wits_rays_cast(senses);
    send_follow_ups(senses);
    if (senses->rays.batch.count > 0)
        wits_rays_cast(senses);
}

void wits_sight_look_now(perception *senses, observer *self)
{
    senses->rays.credit = senses->rays.room = UINT32_MAX;
    take_look(senses, self);
    send_spares(senses);
    wits_rays_cast(senses);
}

void wits_perception_watch_line(const perception *senses, wits_id agent, wits_vec3 aim)
{
    observer *self = observer_of(senses, agent);
    if (senses->scene->observing || !vec_is_valid(aim))
        return;
    const object *body = body_of(senses, self);
    self->aim = vec_unit(vec_sub(aim, body->position), body->facing);
    self->aims_until = senses->scene->now + MICROS_PER_SECOND;
}
