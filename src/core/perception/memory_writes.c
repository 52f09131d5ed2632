/* Writing memories: the only way onto an agent's blackboard, for its senses, for scripts and for the game. */
#include "core/perception/state.h"

#include <float.h>

/* A body that fell no longer ago than this counts as seen falling. */
#define JUST_FELL (MICROS_PER_SECOND * 3 / 2)

memory wits_memories_draft(const perception *senses, memory_class category, symbol kind, wits_vec3 position)
{
    return (memory){.position = position,
                    .sensed_at = senses->scene->now,
                    .confidence = 1,
                    .strength = 1,
                    .type = category < MEMORY_DECLARED ? senses->rules->types[category].name : 0,
                    .kind = kind,
                    .category = (uint8_t)category};
}

static float lifetime(double seconds)
{
    return seconds > FLT_MAX ? INFINITY : (float)clamp(seconds, 1e-6, FLT_MAX);
}

static inline void apply_impact(const perception *senses, memory *known, const impact *effect)
{
    if (!known->own_priority)
        known->priority = (float)effect->priority;
    if (!known->own_lasts)
        known->lasts = lifetime(effect->lasts * senses->difficulty->memory);
}

void wits_memories_apply_rules(const perception *senses, memory *known)
{
    const impact effect = wits_perception_impact(senses->rules, known);
    apply_impact(senses, known, &effect);
}

/* As wits_perception_impact. The result is valid until the next call. */
static inline const impact *impact_of(perception *senses, const memory *news)
{
    if (news->category <= MEMORY_NEUTRAL)
        return &senses->rules->types[news->category].effect;
    cached_impact *cached = &senses->impacts[(news->kind * 3 + news->category) % COUNT_OF(senses->impacts)];
    if (cached->type != news->type || cached->kind != news->kind)
        *cached = (cached_impact){news->type, news->kind, wits_perception_impact(senses->rules, news)};
    return &cached->effect;
}

/* An agent with a target is not woken by other stimuli before its next scheduled think. A change of target does wake
 * it. */
static bool is_a_distraction(const observer *self, const memory *known)
{
    bool is_of_someone =
        known->category == MEMORY_CONTACT || known->category == MEMORY_BODY || known->category == MEMORY_GLIMPSE;
    return is_of_someone && self->target && known->id != self->target;
}

void wits_memories_announce(perception *senses, const observer *self, symbol name, const memory *known, bool wakes,
                            context_key key, wits_value value)
{
    scene_state *scene = senses->scene;
    wakes = wakes && !is_a_distraction(self, known);
    if (!name) {
        if (wakes)
            wits_scene_notify(scene, self->id, senses->topics[TOPIC_REMEMBERED], known->id, true, NULL);
        return;
    }
    const wits_value distance = wits_number(vec_distance(body_of(senses, self)->position, known->position));
    const wits_value kind = wits_string(scene_name(scene, known->kind));
    const wits_value about = wits_reference(known->about);
    const wits_value teller = wits_reference(known->teller);
    const wits_value *values[KEY_COUNT + 1] = {[KEY_DISTANCE] = &distance,
                                               [KEY_KIND] = known->kind ? &kind : NULL,
                                               [KEY_OBJECT] = known->about && known->about != known->id ? &about : NULL,
                                               [KEY_TELLER] = known->teller ? &teller : NULL};
    values[key] = &value;
    wits_table *context = wits_table_with_keys(senses->context_keys, values);
    wits_scene_notify(scene, self->id, name, known->id, wakes, context);
    wits_table_release(context);
}

static void announce_body(perception *senses, const observer *self, const memory *body, const impact *effect)
{
    wits_relation relation = relation_to_memory(senses, self, body);
    bool just_fell = body->visible && body->sensed_at - presence_of(senses, body->id)->aspect_since <= JUST_FELL;
    symbol name = effect->notice;
    if (relation == WITS_HOSTILE)
        name = just_fell ? senses->topics[TOPIC_ENEMY_DOWN] : 0;
    else if (relation == WITS_ALLIED && just_fell)
        name = senses->topics[TOPIC_ALLY_DOWN];
    wits_memories_announce(senses, self, name, body, effect->wakes, KEY_ALLIED, wits_boolean(relation == WITS_ALLIED));
}

/* Sight raises the notice for a visible enemy, because only it knows whether the enemy was lost in between. */
static void announce_news(perception *senses, const observer *self, const memory *known, const impact *effect)
{
    if (known->teller)
        wits_memories_announce(senses, self, senses->topics[TOPIC_TOLD], known, effect->wakes, KEY_TYPE,
                               wits_string(scene_name(senses->scene, known->type)));
    else if (known->category == MEMORY_BODY)
        announce_body(senses, self, known, effect);
    else if (known->category == MEMORY_DANGER)
        wits_memories_announce(senses, self, effect->notice, known, effect->wakes, KEY_VISIBLE,
                               wits_boolean(known->visible));
    else if (known->category != MEMORY_CONTACT)
        wits_memories_announce(senses, self, effect->notice, known, effect->wakes, KEY_STRENGTH,
                               wits_number(known->strength));
    else if (!known->visible)
        wits_memories_announce(senses, self, senses->topics[TOPIC_SENSED_ENEMY], known, effect->wakes, KEY_COUNT,
                               wits_nil());
}

/* A report counts only if it was perceived later than what the agent already knows. Passing it on never changes that
 * time, so it cannot loop back and alarm anyone twice. */
static bool adds_nothing(const memory *old, const memory *news)
{
    if (old->visible && !news->visible)
        return true;
    bool names_doer = news->category == MEMORY_CHANGE && news->source && !old->source;
    return news->teller && news->sensed_at <= old->sensed_at && !names_doer;
}

static void keep_from_old(const perception *senses, memory *news, const memory *old)
{
    bool is_lasting = news->category >= MEMORY_ALLY && news->category <= MEMORY_BODY;
    news->dismissed = old->dismissed && (is_lasting || old->visible);
    if (news->category == MEMORY_CHANGE && news->teller && !news->source) {
        news->source = old->source;
        news->team = old->team;
    }
    if (news->visible || !id_is(news->id, ID_OBJECT))
        return;
    /* Hearing someone updates the position, and keeps the props that were seen. */
    if (!news->props)
        news->props = old->props;
    float earlier = (float)memory_confidence(old, senses->scene->now);
    if (!news->teller && earlier > news->confidence)
        news->confidence = earlier;
}

static bool set_class(const perception *senses, wits_relation relation, memory *known)
{
    memory_class category = class_for(relation);
    if (known->category > MEMORY_NEUTRAL || category == known->category)
        return false;
    known->category = (uint8_t)category;
    known->type = senses->rules->types[category].name;
    known->dismissed = known->own_priority = known->own_lasts = false;
    /* An enemy has to be detected before it counts as visible, and only an enemy's velocity is tracked. */
    known->visible &= category != MEMORY_CONTACT;
    memset(known->velocity, 0, sizeof known->velocity);
    wits_memories_apply_rules(senses, known);
    return true;
}

/* Someone with no team can be a contact only because the game or a script said so, and stays one. */
bool wits_memories_reclass(const perception *senses, const observer *self, memory *known)
{
    return (known->team || wits_known_objects_relation(self, known->id)) &&
           set_class(senses, relation_to_memory(senses, self, known), known);
}

static void raise_alarm(perception *senses, observer *self, const memory *news, const impact *effect, bool is_new)
{
    /* A body that is already known causes no new alarm, and a dead enemy causes none. */
    if ((effect->alarm == 0 && !effect->evidence) || (news->category == MEMORY_BODY && !is_new))
        return;
    bool is_hostile = relation_to_memory(senses, self, news) == WITS_HOSTILE;
    if (news->category == MEMORY_BODY && is_hostile)
        return;
    wits_awareness_raise(senses, self, effect->alarm * memory_confidence(news, senses->scene->now), effect->evidence,
                         is_new && !news->teller, news->id);
    if (is_hostile && effect->alarm > 0 && news->category != MEMORY_DANGER) {
        self->aware.suspect = news->category == MEMORY_CONTACT ? news->id : news->source;
        self->aware.suspect_team = news->team;
        self->aware.quiet_until = 0;
    }
}

static void stop_missing(observer *self, wits_id member)
{
    for (uint32_t i = 0; i < self->board.memories.count; i++) {
        memory *known = &self->board.memories.items[i];
        known->dismissed |= known->category == MEMORY_MISSING && known->about == member;
    }
}

/* What follows from learning that someone is a body, an ally or a neutral. */
static void learn_is_harmless(perception *senses, observer *self, const memory *known, bool was_contact)
{
    bool is_dead = known->category == MEMORY_BODY;
    if (was_contact && known->teller)
        wits_sight_drop(self, known->id);
    if (was_contact || known->id == self->aware.suspect)
        wits_threats_resolve(senses, self, known->id, is_dead);
    if (!is_dead && self->group)
        stop_missing(self, known->id);
}

static memory *take_in(perception *senses, observer *self, memory *news, const impact *effect)
{
    micros now = senses->scene->now;
    apply_impact(senses, news, effect);
    memory *found = wits_blackboard_find(&self->board, news->id);
    const memory *old = found && memory_is_valid(senses, found) ? found : NULL;
    if (!memory_is_valid(senses, news) || (old && adds_nothing(old, news)) ||
        is_last_of_the_gunfire(senses, self, news))
        return NULL;
    bool is_new = !old || old->type != news->type;
    bool was_contact = old && old->category == MEMORY_CONTACT;
    bool was_visible = old && old->visible;
    if (!is_new)
        keep_from_old(senses, news, old);
    if ((was_contact || news->category == MEMORY_CONTACT) && (is_new || !was_visible)) {
        self->must_choose = true;
        request_upkeep(self);
    }
    raise_alarm(senses, self, news, effect, is_new);
    memory *stored = found ? wits_blackboard_replace(&self->board, found, news)
                           : wits_blackboard_add(senses->scene->memory, &self->board, news, self->def->capacity, now);
    if (stored && is_new) {
        announce_news(senses, self, stored, effect);
        bool is_harmless = stored->category >= MEMORY_ALLY && stored->category <= MEMORY_BODY;
        /* Those who were told of an enemy are also told that it is one no longer. */
        symbol as_type = was_contact && is_harmless ? senses->rules->types[MEMORY_CONTACT].name : stored->type;
        if (!stored->teller)
            wits_reports_send_automatic(senses, self, stored, as_type);
        if (is_harmless)
            learn_is_harmless(senses, self, stored, was_contact);
    }
    return stored;
}

/* What a memory reveals about its source: that a hazard is there, or an enemy. False if it reveals nothing. */
static bool infer_source(perception *senses, observer *self, const memory *news, double reveals)
{
    const object *source = objects_find(&senses->scene->objects, news->source);
    if (!source || source->type == OBJECT_PLACE || source->id == self->id)
        return false;
    wits_aspect aspect = presence_of(senses, source->id)->aspect;
    bool is_hazard = aspect == WITS_ASPECT_HAZARD && news->category == MEMORY_NOISE;
    bool is_enemy =
        aspect == WITS_ASPECT_ORDINARY && reveals > 0 && relation_to_memory(senses, self, news) == WITS_HOSTILE;
    if (!is_hazard && !is_enemy)
        return false;
    memory inferred =
        wits_memories_draft(senses, is_hazard ? MEMORY_DANGER : MEMORY_CONTACT, source->kind, news->position);
    inferred.id = inferred.about = source->id;
    inferred.team = news->team;
    inferred.sensed_at = news->sensed_at;
    inferred.confidence = is_hazard ? news->confidence : (float)reveals;
    take_in(senses, self, &inferred, impact_of(senses, &inferred));
    return true;
}

memory *wits_memories_store(perception *senses, observer *self, const memory *news)
{
    memory tuned = *news;
    if (tuned.teller)
        wits_memories_reclass(senses, self, &tuned);
    const impact *effect = impact_of(senses, &tuned);
    memory *stored = take_in(senses, self, &tuned, effect);
    bool was_stored = stored != NULL;
    if (!news->source || news->teller || news->placeless || !infer_source(senses, self, news, effect->reveals))
        return stored;
    return was_stored ? wits_blackboard_find(&self->board, news->id) : NULL;
}

/* Whether storing it afresh would change only where the subject is, how it moves and its props. */
static bool is_seen_again(const observer *self, const memory *known, memory_class category, const check *asked,
                          float priority)
{
    return known && known->visible && known->category == category && known->team == asked->team && !known->own_lasts &&
           (known->own_priority ? known->priority == priority : priority == 0) && self->board.parked.count == 0;
}

static inline void copy_sight(memory *known, const check *asked, const wits_vec3 *velocity)
{
    known->position = asked->position;
    known->sensed_at = asked->asked_at;
    known->velocity[0] = (float)velocity->x;
    known->velocity[1] = (float)velocity->y;
    known->velocity[2] = (float)velocity->z;
}

memory *wits_memories_store_seen(perception *senses, observer *self, memory_class category, const check *asked,
                                 const wits_vec3 *velocity, float priority)
{
    wits_table *props = check_props(senses, asked);
    memory *known = wits_blackboard_find(&self->board, asked->subject);
    if (is_seen_again(self, known, category, asked, priority)) {
        copy_sight(known, asked, velocity);
        if (known->props != props) {
            wits_table_release(known->props);
            known->props = wits_table_share(props);
        }
        raise_alarm(senses, self, known, impact_of(senses, known), false);
        return known;
    }
    memory news = wits_memories_draft(senses, category, object_at(senses, asked->subject)->kind, asked->position);
    copy_sight(&news, asked, velocity);
    news.id = news.about = asked->subject;
    news.props = props;
    news.team = asked->team;
    news.priority = priority;
    news.own_priority = priority > 0;
    news.visible = true;
    return take_in(senses, self, &news, impact_of(senses, &news));
}

/* A memory of the same type and kind about the same thing is the same memory. */
static wits_id id_for(perception *senses, const observer *self, const memory *news)
{
    for (uint32_t i = 0; news->about && i < self->board.memories.count; i++) {
        const memory *old = &self->board.memories.items[i];
        if (old->about == news->about && old->type == news->type && old->kind == news->kind &&
            id_is(old->id, ID_MEMORY) && memory_is_valid(senses, old))
            return old->id;
    }
    return new_memory_id(senses);
}

static memory draft_from(const perception *senses, const memory_type *type, symbol kind, const wits_memory_def *def)
{
    const object *source = objects_find(&senses->scene->objects, def->source);
    memory news = wits_memories_draft(senses, type->category, kind, def->position);
    news.type = type->name;
    news.about = def->about;
    news.source = def->source;
    news.team = source ? source->team : 0;
    news.props = (wits_table *)def->props;
    news.confidence = (float)def->confidence;
    news.strength = (float)def->strength;
    news.priority = (float)def->priority;
    news.lasts = lifetime(def->lasts);
    news.own_priority = def->priority > 0;
    news.own_lasts = def->lasts > 0;
    return news;
}

wits_status wits_perception_remember(perception *senses, wits_id agent, const wits_memory_def *def, wits_id *id)
{
    *id = WITS_NONE;
    observer *self = observer_of(senses, agent);
    const memory_type *type = wits_perception_type(senses, wits_symbols_find(&senses->scene->names, def->type));
    if (!type)
        return WITS_UNKNOWN_NAME;
    const object *about = objects_find(&senses->scene->objects, def->about);
    bool is_of_object = type->category <= MEMORY_DANGER && about && about->type != OBJECT_PLACE && about->id != agent;
    if (!is_of_object && type->category <= MEMORY_NEUTRAL)
        return WITS_INVALID;
    if (!self || senses->scene->observing)
        return WITS_OK;
    symbol kind = wits_symbols_intern(&senses->scene->names, def->kind);
    uint32_t room = self->board.memories.count + (self->board.memories.count < self->def->capacity);
    if ((def->kind && !kind) || !array_reserve(senses->scene->memory, &self->board.memories, room))
        return WITS_OUT_OF_MEMORY;
    memory news = draft_from(senses, type, kind, def);
    news.id = is_of_object ? about->id : id_for(senses, self, &news);
    if (is_of_object) {
        news.team = about->team;
        news.kind = kind ? kind : about->kind;
    }
    wits_memories_store(senses, self, &news);
    *id = find_valid_memory(senses, &self->board, news.id) ? news.id : WITS_NONE;
    return WITS_OK;
}

void wits_perception_note_failure(perception *senses, wits_id agent, symbol action, wits_value argument,
                                  const char *why)
{
    observer *self = observer_of(senses, agent);
    if (!self || senses->scene->observing)
        return;
    memory news = wits_memories_draft(senses, MEMORY_FAILURE, action, body_of(senses, self)->position);
    belief known;
    if (argument.type == WITS_VECTOR)
        news.position = argument.as.vector;
    news.about = argument.type == WITS_ID ? argument.as.id : agent;
    if (argument.type == WITS_ID && wits_perception_recall(senses, agent, news.about, &known))
        news.position = known.position;
    news.id = id_for(senses, self, &news);
    news.props = why ? wits_table_new(senses->scene->memory) : NULL;
    wits_table_add(news.props, "why", value_from_string(why));
    wits_memories_store(senses, self, &news);
    wits_table_release(news.props);
}

/* ---- Changes of team and relation ---- */

/* The memory of `cleared` is reclassed even if it has no team. That may be WITS_NONE. */
static void revise(perception *senses, observer *self, wits_id cleared)
{
    self->must_revise = false;
    self->must_choose = true;
    wits_id former = WITS_NONE;
    for (uint32_t i = 0; i < self->board.memories.count; i++) {
        memory *known = &self->board.memories.items[i];
        memory revised = *known;
        if (!memory_is_valid(senses, known) ||
            !(known->id == cleared ? set_class(senses, relation_to_memory(senses, self, known), &revised)
                                   : wits_memories_reclass(senses, self, &revised)))
            continue;
        bool was_contact = known->category == MEMORY_CONTACT;
        wits_sight_drop(self, known->id);
        wits_blackboard_replace(&self->board, known, &revised);
        if (was_contact) {
            former = known->id;
            wits_threats_explain(senses, self, WITS_NONE, known->team);
        } else if (known->category == MEMORY_CONTACT && memory_is_valid(senses, known)) {
            impact effect = wits_perception_impact(senses->rules, known);
            raise_alarm(senses, self, known, &effect, true);
            wits_memories_announce(senses, self, senses->topics[TOPIC_SENSED_ENEMY], known, true, KEY_COUNT,
                                   wits_nil());
        }
    }
    wits_id suspect = self->aware.suspect;
    symbol team = self->aware.suspect_team;
    bool is_cleared = (team || suspect) && relation_to(senses, self, suspect, team) != WITS_HOSTILE;
    if (is_cleared)
        wits_threats_explain(senses, self, team ? WITS_NONE : suspect, team);
    if (is_cleared || former)
        wits_threats_resolve(senses, self, former, false);
}

void wits_memories_revise(perception *senses, observer *self)
{
    revise(senses, self, WITS_NONE);
}

wits_status wits_perception_set_relation(perception *senses, wits_id agent, wits_id other,
                                         const wits_relation *relation)
{
    observer *self = observer_of(senses, agent);
    const object *body = objects_find(&senses->scene->objects, other);
    unsigned wanted = relation ? *relation + 1U : 0;
    if (!body || body->type == OBJECT_PLACE || other == agent)
        return WITS_INVALID;
    if (!self || senses->scene->observing || wanted == wits_known_objects_relation(self, other))
        return WITS_OK;
    known_object *known = wits_known_objects_make(senses, self, other);
    if (!known)
        return WITS_OUT_OF_MEMORY;
    known->relation = (uint8_t)wanted;
    self->has_own_relations = true;
    revise(senses, self, other);
    request_upkeep(self);
    return WITS_OK;
}

static void revise_board(const perception *senses, symbol team, blackboard *board)
{
    for (uint32_t i = 0; i < board->memories.count; i++) {
        memory revised = board->memories.items[i];
        if (revised.team &&
            set_class(senses, wits_objects_relation(&senses->scene->objects, team, revised.team), &revised))
            wits_blackboard_replace(board, &board->memories.items[i], &revised);
    }
}

void wits_memories_revise_all(perception *senses)
{
    senses->relations_changed = false;
    for (uint32_t i = 0; i < senses->teams.count; i++)
        revise_board(senses, senses->teams.items[i].team, &senses->teams.items[i].board);
    for (uint32_t i = 0; i < senses->groups.count; i++) {
        group *squad = &senses->groups.items[i];
        revise_board(senses, objects_find(&senses->scene->objects, squad->members.items[0])->team, &squad->board);
    }
    for (uint32_t i = 0; i < senses->roster.count; i++) {
        senses->roster.items[i]->must_revise = true;
        request_upkeep(senses->roster.items[i]);
    }
}
