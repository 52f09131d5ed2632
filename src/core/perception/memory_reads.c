/* Reading what an agent believes. */
#include "core/perception/state.h"

#include "support/specialised.h"

static const memory *shared_memory_of(const perception *senses, const observer *self, wits_id about)
{
    for (board_choice which = BOARD_SQUAD; which <= BOARD_TEAM; which++) {
        const blackboard *board = wits_groups_board(senses, self, which);
        const memory *known = board ? find_valid_memory(senses, board, about) : NULL;
        if (known && !(which == BOARD_SQUAD && is_from_enemy(senses, self, known)))
            return known;
    }
    return NULL;
}

SPECIALISED const memory *memory_of(const perception *senses, const observer *self, wits_id about)
{
    const memory *known = find_valid_memory(senses, &self->board, about);
    return known ? known : shared_memory_of(senses, self, about);
}

const memory *wits_perception_memory(const perception *senses, wits_id agent, wits_id about)
{
    const observer *self = observer_of(senses, agent);
    return self ? memory_of(senses, self, about) : NULL;
}

void wits_perception_prefetch(const perception *senses, wits_id agent)
{
    observer_prefetch(presence_of(senses, agent)->mind);
}

void wits_perception_prefetch_lookup(const perception *senses, wits_id agent, wits_id about)
{
    const observer *self = id_slot(agent) < senses->presences.count ? presence_of(senses, agent)->mind : NULL;
    if (!self)
        return;
    prefetch_line(&self->id);
    prefetch_line(&self->board.memories);
    prefetch_line(&self->board.hints[about % BOARD_HINTS]);
}

const blackboard *wits_perception_board(const perception *senses, wits_id agent)
{
    return &observer_of(senses, agent)->board;
}

memory_mask wits_perception_of_class(const perception *senses, const blackboard *board, memory_class category)
{
    return blackboard_of_type(board, senses->rules->types[category].name);
}

/* Most places never change, so everyone knows them as they are. */
static bool recall_place(const perception *senses, observer *self, const object *place, belief *known)
{
    *known = (belief){place->position, 1, 0, false, place->props};
    bool is_common_knowledge = presence_of(senses, place->id)->first_props == place->props &&
                               !place->traits.must_be_seen &&
                               (self->known_objects.count == 0 || !wits_known_objects_find(self, place->id));
    return is_common_knowledge || wits_known_objects_touch(senses, self, place) ||
           wits_known_objects_place_props(senses, self, place, &known->props);
}

bool wits_perception_recall(const perception *senses, wits_id agent, wits_id about, belief *known)
{
    observer *self = observer_of(senses, agent);
    const object *truth = objects_find(&senses->scene->objects, about);
    if (!self)
        return false;
    if (truth && about == agent) {
        *known = (belief){truth->position, 1, 0, true, truth->props};
        return true;
    }
    if (truth && truth->type == OBJECT_PLACE)
        return recall_place(senses, self, truth, known);
    if (!truth && !id_is(about, ID_MEMORY))
        return false;
    micros now = senses->scene->now;
    const memory *held = wits_blackboard_find(&self->board, about);
    if (!held || !memory_is_held(held, now))
        held = shared_memory_of(senses, self, about);
    if (held)
        *known =
            (belief){held->position, memory_confidence(held, now), memory_age(held, now), held->visible, held->props};
    return held != NULL;
}

wits_relation wits_perception_relation(const perception *senses, wits_id agent, const memory *known)
{
    return relation_to_memory(senses, observer_of(senses, agent), known);
}

const memory_type *wits_perception_type(const perception *senses, symbol name)
{
    return RULES_NAMED(senses->rules->types, senses->rules->type_count, name);
}

const memory_type *wits_perception_find_type(const perception *senses, spelling *guess)
{
    const symbols *names = &senses->scene->names;
    const memory_type *type = wits_perception_type(senses, wits_symbols_find(names, guess->typed));
    if (!type)
        RULES_OFFER(senses->rules->types, senses->rules->type_count, names, guess);
    return type;
}

static bool passes_filters(const perception *senses, const observer *self, const memory_query *query,
                           const memory *known)
{
    micros now = senses->scene->now;
    if ((query->kind && known->kind != query->kind) || (query->by_visible && known->visible != query->visible) ||
        (query->by_age && memory_age(known, now) > query->max_age) ||
        (query->min_confidence > 0 && memory_confidence(known, now) < query->min_confidence) ||
        (query->by_relation && relation_to_memory(senses, self, known) != query->relation) ||
        (query->by_distance && vec_distance(known->position, body_of(senses, self)->position) > query->within) ||
        (query->board == BOARD_SQUAD && is_from_enemy(senses, self, known)))
        return false;
    const memory *own = query->board == BOARD_OWN ? known : wits_blackboard_find(&self->board, known->id);
    return query->with_dismissed || !own || !own->dismissed;
}

uint32_t wits_perception_memory_count(const perception *senses, wits_id agent, board_choice choice)
{
    const blackboard *board = wits_groups_board(senses, observer_of(senses, agent), choice);
    return board ? board->memories.count : 0;
}

uint32_t wits_perception_select(const perception *senses, wits_id agent, const memory_query *query,
                                const memory **found)
{
    const observer *self = observer_of(senses, agent);
    const blackboard *board = query->board == BOARD_OWN ? &self->board : wits_groups_board(senses, self, query->board);
    if (!board)
        return 0;
    bool has_filters = query->board != BOARD_OWN || query->kind || query->by_relation || query->by_visible ||
                       query->by_distance || query->by_age || query->min_confidence > 0;
    memory_mask mask = blackboard_of_type(board, query->type);
    uint32_t count = 0;
    EACH_MASKED (i, board, query->by_visible && query->visible ? mask & board->in_view : mask) {
        const memory *known = &board->memories.items[i];
        if ((known->type == query->type || !query->type) && memory_is_valid(senses, known) && count < MAX_MEMORIES &&
            (has_filters ? passes_filters(senses, self, query, known) : !known->dismissed || query->with_dismissed))
            found[count++] = known;
    }
    return count;
}

uint32_t wits_perception_list(const perception *senses, wits_id agent, const memory_query *query, wits_id *found,
                              uint32_t limit)
{
    const memory *selected[MAX_MEMORIES];
    double importances[MAX_MEMORIES];
    uint32_t count = 0;
    for (uint32_t i = 0, total = wits_perception_select(senses, agent, query, selected); i < total; i++) {
        double importance = memory_importance(selected[i], senses->scene->now);
        uint32_t at = count < limit ? count++ : limit;
        for (; at > 0 && importances[at - 1] < importance; at--) {
            if (at < limit) {
                importances[at] = importances[at - 1];
                found[at] = found[at - 1];
            }
        }
        if (at < limit) {
            importances[at] = importance;
            found[at] = selected[i]->id;
        }
    }
    return count;
}

uint32_t wits_perception_count(const perception *senses, wits_id agent, symbol type, symbol kind)
{
    const blackboard *board = &observer_of(senses, agent)->board;
    uint32_t count = 0;
    EACH_MASKED (i, board, blackboard_of_type(board, type)) {
        const memory *known = &board->memories.items[i];
        if (known->type == type && (!kind || known->kind == kind) && !known->dismissed)
            count += memory_is_valid(senses, known);
    }
    return count;
}

bool wits_perception_notice_holds(const perception *senses, wits_id agent, symbol name, wits_id about,
                                  const wits_table *context)
{
    const observer *self = observer_of(senses, agent);
    const symbol *topics = senses->topics;
    if (name == topics[TOPIC_ALARM_ROSE] || name == topics[TOPIC_ALARM_FELL]) {
        const char *level = wits_to_string(wits_table_get(context, "level"), NULL);
        return !level || wits_symbols_find(&senses->scene->names, level) == self->aware.name;
    }
    if (name == topics[TOPIC_THREAT_OVER])
        return !self->aware.suspect_team && !self->aware.suspect;
    const memory *known = memory_of(senses, self, about);
    if (name == topics[TOPIC_TARGET_HID] || name == topics[TOPIC_SENSED_ENEMY])
        return !known || !known->visible;
    return name != topics[TOPIC_TARGET_SHOWED] || !known || known->visible;
}

static void consider_meters(const perception *senses, const observer *self, wits_id subject, wits_detection *best)
{
    for (uint32_t i = 0; can_perceive(senses, self) && i < self->sightings.count; i++) {
        const sighting *watched = &self->sightings.items[i];
        if ((subject && watched->subject != subject) || !objects_find(&senses->scene->objects, watched->subject))
            continue;
        if (watched->meter > best->meter || (watched->meter == best->meter && watched->in_sight > best->in_sight)) {
            best->observer = self->id;
            best->meter = watched->meter;
            best->in_sight = watched->in_sight;
        }
    }
}

wits_detection wits_perception_detection(const perception *senses, wits_id agent, wits_id subject)
{
    wits_detection best = {.size = sizeof best, .observer = agent};
    if (agent)
        consider_meters(senses, observer_of(senses, agent), subject, &best);
    for (uint32_t i = 0; !agent && i < senses->roster.count; i++)
        if (senses->roster.items[i]->sightings.count > 0)
            consider_meters(senses, senses->roster.items[i], subject, &best);
    const observer *self = observer_of(senses, best.observer);
    if (self) {
        best.alarm = self->aware.alarm;
        best.awareness = scene_name(senses->scene, self->aware.name);
    }
    return best;
}
