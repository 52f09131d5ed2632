/* What the game and the scripts set: the rules, the difficulty, and how each object looks and senses. */
#include "core/perception/state.h"

static void retune(const perception *senses, blackboard *board, bool is_reload)
{
    if (is_reload)
        wits_memories_park_shortened(senses, board);
    for (uint32_t i = 0; i < board->memories.count; i++)
        wits_memories_apply_rules(senses, &board->memories.items[i]);
    wits_blackboard_reindex(board);
}

static void retune_shared(const perception *senses, blackboard *board, bool is_reload)
{
    retune(senses, board, is_reload);
    if (is_reload)
        wits_memories_restore(senses, board, SHARED_CAPACITY);
}

/* A difficulty that a reload has removed counts as the default until it is defined again. */
static void apply_rules(perception *senses, bool is_reload)
{
    const perception_rules *rules = senses->rules;
    const difficulty_def *chosen = RULES_NAMED(rules->difficulties, rules->difficulty_count, senses->difficulty_name);
    senses->difficulty = chosen ? chosen : &rules->difficulties[0];
    for (uint32_t i = 0; i < senses->roster.count; i++)
        retune(senses, &senses->roster.items[i]->board, is_reload);
    for (uint32_t i = 0; i < senses->groups.count; i++)
        retune_shared(senses, &senses->groups.items[i].board, is_reload);
    for (uint32_t i = 0; i < senses->teams.count; i++)
        retune_shared(senses, &senses->teams.items[i].board, is_reload);
}

void wits_perception_set_rules(perception *senses, const perception_rules *rules)
{
    senses->rules = rules;
    memset(senses->impacts, 0, sizeof senses->impacts);
    senses->max_hearing = 0;
    senses->places_changed = true;
    apply_rules(senses, true);
}

symbol wits_perception_difficulty(const perception *senses)
{
    return senses->difficulty_name;
}

bool wits_perception_set_difficulty(perception *senses, spelling *guess)
{
    const perception_rules *rules = senses->rules;
    symbol name = wits_symbols_find(&senses->scene->names, guess->typed);
    if (!RULES_NAMED(rules->difficulties, rules->difficulty_count, name)) {
        RULES_OFFER(rules->difficulties, rules->difficulty_count, &senses->scene->names, guess);
        return false;
    }
    senses->difficulty_name = name;
    apply_rules(senses, false);
    return true;
}

static void bring_forward(const perception *senses, const observer *self, micros *due, micros period)
{
    micros next = wits_upkeep_next_time(senses, self, period);
    if (next < *due)
        *due = next;
}

/* What is already due stays due, so that a game may set the rate on every frame. */
static void reschedule(const perception *senses, observer *self)
{
    bring_forward(senses, self, &self->look_at, self->def->every);
    bring_forward(senses, self, &self->beat_at, self->def->every);
    bring_forward(senses, self, &self->glance_at, self->def->sight.glance);
    bring_forward(senses, self, &self->upkeep_at, self->def->every);
    self->sensors_at = 0;
    self->sweep_at = 0;
}

void wits_perception_set_senses(perception *senses, wits_id agent, const senses_def *def)
{
    observer *self = presence_of(senses, agent)->mind;
    /* A new agent looks at once, so that its first decision is not made blind. */
    if (!self->def)
        self->look_at = senses->scene->now;
    self->def = def;
    self->must_choose = true;
    wits_awareness_adopt(self);
    wits_blackboard_trim(&self->board, def->capacity, senses->scene->now);
    reschedule(senses, self);
    for (uint32_t i = 0; i < def->awareness.level_count; i++) {
        double keenness = def->hearing.range * def->awareness.levels[i].hearing;
        if (keenness > senses->max_hearing)
            senses->max_hearing = keenness;
    }
}

void wits_perception_set_rate(perception *senses, wits_id agent, double rate)
{
    observer *self = observer_of(senses, agent);
    bool faster = rate > self->rate;
    self->rate = rate;
    if (faster)
        reschedule(senses, self);
}

/* A teleport is a move of more than this many metres, and faster than this many a second over the last tick or turn. */
#define TELEPORT_METRES 2.0
#define TELEPORT_SPEED 40.0

bool wits_perception_is_jump(const perception *senses, wits_vec3 from, wits_vec3 to)
{
    double seconds = senses->scene->turn_based ? 1 : seconds_from(senses->elapsed);
    double most = clamp(TELEPORT_SPEED * seconds, TELEPORT_METRES, INFINITY);
    return vec_distance_squared(from, to) > most * most;
}

void wits_perception_sides_changed(perception *senses, wits_id id)
{
    observer *self = observer_of(senses, id);
    senses->relations_changed |= !id;
    if (self) {
        self->must_revise = true;
        request_upkeep(self);
    }
}

void wits_perception_set_off_screen(perception *senses, wits_id agent, bool off_screen)
{
    observer_of(senses, agent)->off_screen = off_screen;
}

void wits_perception_set_aspect(perception *senses, wits_id id, wits_aspect aspect)
{
    presence *look = presence_of(senses, id);
    if (look->aspect == aspect)
        return;
    if (look->mind && (aspect == WITS_ASPECT_BODY || look->aspect == WITS_ASPECT_BODY)) {
        wits_absences_set_silent(senses, look->mind, aspect == WITS_ASPECT_BODY);
        request_upkeep(look->mind);
    }
    look->aspect = aspect;
    look->aspect_since = senses->scene->now;
}

void wits_perception_set_visibility(perception *senses, wits_id id, double visibility)
{
    presence_of(senses, id)->visibility = visibility;
}

bool wits_perception_set_stance(perception *senses, wits_id id, spelling *guess)
{
    const perception_rules *rules = senses->rules;
    symbol name = wits_symbols_find(&senses->scene->names, guess->typed);
    if (!RULES_NAMED(rules->stances, rules->stance_count, name)) {
        RULES_OFFER(rules->stances, rules->stance_count, &senses->scene->names, guess);
        return false;
    }
    presence_of(senses, id)->stance = name;
    return true;
}

bool wits_perception_set_points(perception *senses, wits_id id, const wits_vec3 *offsets, uint32_t count)
{
    presence *look = presence_of(senses, id);
    if (!array_reserve(senses->scene->memory, &look->points, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        look->points.items[i] = offsets[i];
    look->points.count = count;
    return true;
}

void wits_perception_mark_change(perception *senses, wits_id id, symbol kind, wits_id by)
{
    const object *cause = objects_find(&senses->scene->objects, by);
    presence *look = presence_of(senses, id);
    look->change.kind = kind;
    look->change.by = by;
    look->change.by_team = cause ? cause->team : 0;
    look->change.id = WITS_NONE;
    look->change.at = senses->scene->now;
    look->change.count++;
    wits_objects_set_notable(&senses->scene->objects, objects_find(&senses->scene->objects, id), true);
    wits_instant_sight_find_witnesses(senses, id);
}

acoustics *wits_perception_acoustics(perception *senses)
{
    return &senses->sound;
}
