/* Hearing and damage: what an agent perceives without looking. */
#include "core/perception/state.h"

#include "support/sort.h"

/* Metres that a noise carries when neither the game nor the scripts say. */
#define DEFAULT_NOISE_RADIUS 10.0
/* Metres that a source can move before its repeats are a new noise. */
#define SAME_SPOT 3.0

/* The part that noises and damage have in common. */
static bool draft_event(perception *senses, memory_class category, const char *kind, wits_id source, memory *news)
{
    const object *cause = objects_find(&senses->scene->objects, source);
    *news = wits_memories_draft(senses, category, wits_symbols_intern(&senses->scene->names, kind), news->position);
    news->source = source;
    news->team = cause ? cause->team : 0;
    return news->kind || !kind;
}

wits_status wits_perception_noise(perception *senses, const wits_noise_def *def)
{
    waiting_noise noise = {.heard = {.position = def->position}, .radius = def->radius};
    if (senses->scene->observing)
        return WITS_OK;
    if (senses->noises.count == MAX_WAITING_NOISES)
        return WITS_LIMIT;
    if (!draft_event(senses, MEMORY_NOISE, def->kind ? def->kind : "noise", def->source, &noise.heard) ||
        !array_reserve(senses->scene->memory, &senses->noises, senses->noises.count + 1))
        return WITS_OUT_OF_MEMORY;
    noise.heard.priority = (float)def->priority;
    noise.heard.own_priority = def->priority > 0;
    noise.heard.props = wits_table_share(def->props);
    senses->noises.items[senses->noises.count++] = noise;
    return WITS_OK;
}

wits_status wits_perception_damage(perception *senses, wits_id agent, const wits_damage_def *def)
{
    observer *self = observer_of(senses, agent);
    memory news = {.position = def->from ? *def->from : body_of(senses, self)->position};
    if (senses->scene->observing || !can_perceive(senses, self))
        return WITS_OK;
    if (!draft_event(senses, MEMORY_DAMAGE, def->kind, def->source, &news) ||
        !array_reserve(senses->scene->memory, &self->inbox, self->inbox.count + 1))
        return WITS_OUT_OF_MEMORY;
    news.id = new_memory_id(senses);
    news.strength = (float)def->amount;
    news.placeless = !def->from;
    news.props = (wits_table *)def->props;
    wits_memories_apply_rules(senses, &news);
    wits_inbox_deliver(senses, self, &news);
    return WITS_OK;
}

double wits_hearing_sensitivity(const perception *senses, const observer *self)
{
    const senses_def *def = self->def;
    return def->hearing.range * def->awareness.levels[self->aware.level].hearing * senses->difficulty->hearing *
           (self->off_screen ? def->hearing.off_screen : 1);
}

static int compare_slots(const void *a, const void *b)
{
    return *(const uint32_t *)a > *(const uint32_t *)b;
}

static void prefetch_listener(const observer *self)
{
    if (!self)
        return;
    prefetch_line(&self->inbox);
    prefetch_line(&self->def);
    prefetch_line(&self->aware.level);
}

void wits_hearing_spread(perception *senses, wits_vec3 origin, double radius, double muffle)
{
    double reach = radius * (senses->max_hearing * senses->difficulty->hearing);
    wits_objects_bodies_near(&senses->scene->objects, origin, reach, &senses->nearby);
    senses->crowds.listeners_left -= senses->nearby.count;
    if (senses->nearby.count == 0)
        return;
    for (uint32_t i = 0; i < senses->nearby.count; i++)
        prefetch_listener(senses->presences.items[senses->nearby.items[i]].mind);
    wits_acoustics_spread(&senses->sound, senses->scene, origin, reach, radius * muffle);
    /* The game is asked for each listener's room, and must be asked in the same order after a load, which the spatial
     * index does not keep. */
    if (senses->sound.origin_room)
        wits_sort(senses->nearby.items, senses->nearby.count, sizeof *senses->nearby.items, compare_slots);
}

bool wits_perception_in_earshot(perception *senses, wits_vec3 voice, wits_vec3 listener, double earshot)
{
    return wits_acoustics_carries(&senses->sound, senses->scene, voice, listener, earshot,
                                  earshot * wits_perception_plain_stimulus.muffle);
}

/* A burst of fire or a run of footsteps counts as one noise, so it neither floods a blackboard nor restarts anyone's
 * investigation. */
static wits_id identify(perception *senses, const memory *heard, const stimulus_def *stimulus)
{
    if (!objects_find(&senses->scene->objects, heard->source))
        return new_memory_id(senses);
    presence *maker = presence_of(senses, heard->source);
    if (maker->noise.kind != heard->kind || heard->sensed_at - maker->noise.at >= stimulus->merge ||
        vec_distance(maker->noise.position, heard->position) > SAME_SPOT) {
        maker->noise.kind = heard->kind;
        maker->noise.id = new_memory_id(senses);
        maker->noise.position = heard->position;
    }
    maker->noise.at = heard->sensed_at;
    return maker->noise.id;
}

double wits_hearing_radius(const stimulus_def *stimulus, double given)
{
    double radius = given > 0 ? given : stimulus->radius;
    return radius > 0 ? radius : DEFAULT_NOISE_RADIUS;
}

listening wits_hearing_listen(perception *senses, const observer *self, const memory *noise,
                              const stimulus_def *stimulus, double radius, arrival *sound)
{
    listening made = {.agent = self->id, .position = body_of(senses, self)->position};
    if (self->id == noise->source) {
        made.outcome = HEARING_OWN;
    } else if (!can_perceive(senses, self)) {
        made.outcome = HEARING_INACTIVE;
    } else if (!stimulus->from_allies && relation_to_memory(senses, self, noise) == WITS_ALLIED) {
        made.outcome = HEARING_ALLY;
    } else {
        made.reach = radius * wits_hearing_sensitivity(senses, self);
        *sound = wits_acoustics_arrival(&senses->sound, senses->scene, made.position);
        made.distance = sound->distance;
        made.outcome = made.distance > made.reach || made.reach <= 0 ? HEARING_OUT_OF_REACH
                       : is_last_of_the_gunfire(senses, self, noise) ? HEARING_AFTERMATH
                                                                     : HEARING_HEARD;
    }
    return made;
}

static void sound_noise(perception *senses, waiting_noise *noise)
{
    const stimulus_def *stimulus = wits_perception_stimulus(senses->rules, noise->heard.kind);
    double radius = wits_hearing_radius(stimulus, noise->radius);
    noise->heard.sensed_at = senses->scene->now;
    wits_memories_apply_rules(senses, &noise->heard);
    past_noise *noted = recent_add_noise(&senses->recent, &noise->heard, radius);
    if (wits_crowds_is_repeat(senses, &noise->heard, noise->heard.team, noise->heard.position, radius)) {
        senses->counts.merged_noises++;
        noted->is_merged = true;
        return;
    }
    wits_hearing_spread(senses, noise->heard.position, radius, stimulus->muffle);
    for (uint32_t i = 0; i < senses->nearby.count; i++) {
        observer *self = senses->presences.items[senses->nearby.items[i]].mind;
        if (!self || !self->def)
            continue;
        arrival sound = {0};
        listening made = wits_hearing_listen(senses, self, &noise->heard, stimulus, radius, &sound);
        recent_add_listener(&senses->recent, noted, &made);
        if (made.outcome != HEARING_HEARD && made.outcome != HEARING_AFTERMATH)
            continue;
        if (!noise->heard.id)
            noise->heard.id = identify(senses, &noise->heard, stimulus);
        memory news = noise->heard;
        news.position = sound.from;
        news.strength = (float)(1 - sound.distance / made.reach);
        news.confidence = (1 + news.strength) / 2;
        wits_inbox_deliver(senses, self, &news);
    }
}

/* A noise that the game makes from inside room_at waits for the next update. */
void wits_hearing_update(perception *senses)
{
    uint32_t count = senses->noises.count;
    if (count == 0)
        return;
    wits_crowds_begin_news(senses);
    for (uint32_t i = 0; i < count; i++) {
        waiting_noise noise = senses->noises.items[i];
        sound_noise(senses, &noise);
        wits_table_release(noise.heard.props);
    }
    senses->counts.noises += count;
    senses->noises.count -= count;
    memmove(senses->noises.items, senses->noises.items + count, senses->noises.count * sizeof(waiting_noise));
}
