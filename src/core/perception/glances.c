/* What is taken in at a glance, with no meter: allies, bodies, hazards, places, and changes to them. */
#include "core/perception/state.h"

/* Where an acquaintance is, or would go. */
static uint32_t place_among_known(const observer *self, wits_id id)
{
    uint32_t first = 0;
    for (uint32_t span = self->acquaintances.count; span > 0;) {
        bool is_later = self->acquaintances.items[first + span / 2].id < id;
        first += is_later ? span / 2 + 1 : 0;
        span = is_later ? span - span / 2 - 1 : span / 2;
    }
    return first;
}

static acquaintance *find_acquaintance(const observer *self, wits_id id)
{
    uint32_t index = place_among_known(self, id);
    return index < self->acquaintances.count && self->acquaintances.items[index].id == id
               ? &self->acquaintances.items[index]
               : NULL;
}

static void drop_the_removed(const perception *senses, observer *self)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->acquaintances.count; i++) {
        acquaintance known = self->acquaintances.items[i];
        if (objects_find(&senses->stage->objects, known.id))
            self->acquaintances.items[kept++] = known;
        else
            wits_table_release(known.props);
    }
    self->acquaintances.count = kept;
}

/* NULL when out of memory. */
static acquaintance *make_acquaintance(const perception *senses, observer *self, wits_id id)
{
    acquaintance *known = find_acquaintance(self, id);
    if (known)
        return known;
    if (self->acquaintances.count == self->acquaintances.capacity)
        drop_the_removed(senses, self);
    if (!array_reserve(senses->stage->memory, &self->acquaintances, self->acquaintances.count + 1))
        return NULL;
    uint32_t index = place_among_known(self, id);
    known = &self->acquaintances.items[index];
    memmove(known + 1, known, (self->acquaintances.count++ - index) * sizeof *known);
    *known = (acquaintance){.id = id};
    return known;
}

void wits_glances_forget_all(perception *senses, observer *self)
{
    for (uint32_t i = 0; i < self->acquaintances.count; i++)
        wits_table_release(self->acquaintances.items[i].props);
    array_free(senses->stage->memory, &self->acquaintances);
}

bool wits_glances_place_props(const perception *senses, const observer *self, const object *place,
                              const wits_table **props)
{
    const acquaintance *known = find_acquaintance(self, place->id);
    bool seen = known && known->seen;
    *props = seen ? known->props : presence_of(senses, place->id)->first_props;
    return seen || !place->traits.must_be_seen;
}

/* Props that are shared are replaced rather than changed, so the same table means the same props. */
bool wits_glances_place_is_news(const perception *senses, const observer *self, const object *place)
{
    const wits_table *props = presence_of(senses, place->id)->first_props;
    if (props == place->props && !place->traits.must_be_seen)
        return false;
    return !wits_glances_place_props(senses, self, place, &props) || props != place->props;
}

static void learn_place(const perception *senses, observer *self, const object *place, const wits_table *props,
                        uint64_t as_of)
{
    const wits_table *before;
    bool is_news = !wits_glances_place_props(senses, self, place, &before) ||
                   (before != props && !wits_value_equal(wits_nested(before), wits_nested(props)));
    acquaintance *known = make_acquaintance(senses, self, place->id);
    if (!known || as_of < known->as_of)
        return;
    wits_table *shared = wits_table_share(props);
    wits_table_release(known->props);
    *known = (acquaintance){place->id, shared, as_of, known->noticed_change, true};
    if (is_news)
        wits_scene_notify(senses->stage, self->id, senses->topics[TOPIC_SAW_PLACE], place->id, true, NULL);
}

bool wits_glances_touch(const perception *senses, observer *self, const object *place)
{
    double radius = radius_of(place);
    if (vec_distance_squared(body_of(senses, self)->position, place->position) > radius * radius || place->suspended ||
        !can_perceive(senses, self))
        return false;
    if (!senses->stage->observing && wits_glances_place_is_news(senses, self, place))
        learn_place(senses, self, place, place->props, senses->rays.next_number);
    return true;
}

/* The spatial index has no set order, so the places that have news are taken by slot. */
void wits_glances_touch_all(perception *senses, observer *self)
{
    const objects *all = &senses->stage->objects;
    if (senses->widest_place < 0)
        return;
    wits_objects_places_near(all, body_of(senses, self)->position, senses->widest_place, &senses->nearby);
    senses->strangers.count = 0;
    for (uint32_t i = 0; i < senses->nearby.count; i++)
        if (wits_glances_place_is_news(senses, self, &all->slots.items[senses->nearby.items[i]]))
            (void)array_push(senses->stage->memory, &senses->strangers, senses->nearby.items[i]);
    wits_looking_sort(&senses->strangers);
    for (uint32_t i = 0; i < senses->strangers.count; i++)
        wits_glances_touch(senses, self, &all->slots.items[senses->strangers.items[i]]);
}

void wits_glances_measure_places(perception *senses)
{
    const objects *all = &senses->stage->objects;
    senses->widest_place = senses->widest_hiding_place = -1;
    for (uint32_t slot = 1; slot < all->slots.count; slot++) {
        const object *place = &all->slots.items[slot];
        if (!place->id || place->type != OBJECT_PLACE)
            continue;
        if (radius_of(place) > senses->widest_place)
            senses->widest_place = radius_of(place);
        if (place->traits.exposure >= 0 && radius_of(place) > senses->widest_hiding_place)
            senses->widest_hiding_place = radius_of(place);
    }
    senses->places_changed = false;
}

const stimulus_def *wits_glances_suspicious_change(const perception *senses, const observer *self, wits_id id)
{
    const presence *look = presence_of(senses, id);
    const stimulus_def *stimulus = wits_perception_stimulus(senses->rules, look->change.kind);
    if (!look->change.kind || !self->def->sight.changes || senses->stage->now - look->change.at > stimulus->recent ||
        look->change.by == self->id || relation_to(senses, self, look->change.by_team) == WITS_ALLIED)
        return NULL;
    const acquaintance *known = find_acquaintance(self, id);
    return known && known->noticed_change == look->change.count ? NULL : stimulus;
}

/* He sees that it has changed, and not who changed it. */
static void notice_change(perception *senses, observer *self, const check *asked)
{
    presence *look = presence_of(senses, asked->subject);
    if (asked->change != look->change.count || !wits_glances_suspicious_change(senses, self, asked->subject))
        return;
    acquaintance *known = make_acquaintance(senses, self, asked->subject);
    if (!known)
        return;
    known->noticed_change = asked->change;
    if (!look->change.id)
        look->change.id = new_memory_id(senses);
    memory news = wits_learning_draft(senses, MEMORY_CHANGE, look->change.kind, asked->position);
    news.id = look->change.id;
    news.about = asked->subject;
    news.props = asked->props;
    wits_learning_learn(senses, self, &news);
}

memory wits_glances_draft(const perception *senses, memory_class category, const check *asked)
{
    symbol kind = objects_find(&senses->stage->objects, asked->subject)->kind;
    memory news = wits_learning_draft(senses, category, kind, asked->position);
    news.id = news.about = asked->subject;
    news.sensed_at = asked->asked_at;
    news.props = asked->props;
    news.team = asked->team;
    news.visible = true;
    return news;
}

static memory_class class_of(const perception *senses, const observer *self, const check *asked)
{
    if (asked->role != WITS_ROLE_ORDINARY)
        return asked->role == WITS_ROLE_BODY ? MEMORY_BODY : MEMORY_DANGER;
    return relation_to(senses, self, asked->team) == WITS_ALLIED ? MEMORY_ALLY : MEMORY_NEUTRAL;
}

static void conclude_thing(perception *senses, observer *self, const check *asked)
{
    bool is_seen = asked->clear && wits_sight_shelter(senses, asked) != 0 &&
                   is_in_zone(senses, self, asked->where, wits_sight_light(senses, asked));
    memory *known = wits_blackboard_find(&self->board, asked->subject);
    sighting *watched = wits_sight_find(self, asked->subject);
    if (known && !known->teller && known->sensed_at > asked->asked_at)
        return;
    if (is_seen) {
        memory news = wits_glances_draft(senses, class_of(senses, self, asked), asked);
        wits_sight_drop(self, asked->subject);
        wits_learning_learn(senses, self, &news);
    } else if (watched && watched->in_sight) {
        wits_sight_lose(senses, self, watched, asked->asked_at);
    } else if (known) {
        known->visible = false;
    }
}

void wits_glances_conclude(perception *senses, observer *self, const check *asked)
{
    const object *subject = objects_find(&senses->stage->objects, asked->subject);
    if (asked->purpose == CHECK_THING)
        conclude_thing(senses, self, asked);
    else if (asked->clear && subject->type == OBJECT_PLACE)
        learn_place(senses, self, subject, asked->props, asked->number);
    if (asked->clear && asked->purpose == CHECK_CHANGE)
        notice_change(senses, self, asked);
}
