/* Explaining hearing: what became of a recent noise, or would become of one that is not made. */
#include "core/perception/state.h"

enum {
    NOISES_EXPLAINED = 8
};

typedef struct hearing_case {
    perception *senses;
    const observer *self;
    const past_noise *noise;
    const char *kind;
    listening made;
    bool was_made;      /* it is a real noise */
    bool is_considered; /* otherwise the agent was so far off that `made` has only its present position and reach */
    bool has_game;
    text *words;
} hearing_case;

static const char *say(const hearing_case *why, const char *verdict, const char *format, ...) PRINTF_LIKE(3, 4);
static const char *say(const hearing_case *why, const char *verdict, const char *format, ...)
{
    static const char *const verbs[2][2] = {{"would not hear", "would hear"}, {"did not hear", "heard"}};
    const scene_state *scene = why->senses->scene;
    wits_scene_write_value(scene, wits_reference(why->self->id), why->words);
    wits_text_add(why->words, " %s \"%s\" ", verbs[why->was_made][strcmp(verdict, "heard") == 0], why->kind);
    bool has_source = objects_find(&scene->objects, why->noise->source) != NULL;
    wits_text_add(why->words, "%s", has_source ? "from " : "at ");
    wits_scene_write_value(scene, has_source ? wits_reference(why->noise->source) : wits_vector(why->noise->position),
                           why->words);
    if (why->was_made && scene->now == why->noise->at)
        wits_text_add(why->words, ", just now");
    else if (why->was_made)
        wits_text_add(why->words, ", %.1f s ago", seconds_from(scene->now - why->noise->at));
    va_list arguments;
    va_start(arguments, format);
    wits_text_add_list(why->words, format, arguments);
    va_end(arguments);
    return verdict;
}

/* Metres through rooms and portals as they are now, however far that is. */
static double way_to(const hearing_case *why, double muffle)
{
    perception *senses = why->senses;
    wits_acoustics_spread(&senses->sound, senses->scene, why->noise->position, INFINITY, why->noise->radius * muffle);
    return wits_acoustics_arrival(&senses->sound, senses->scene, why->made.position).distance;
}

/* The noise would have arrived in a straight line. A door may have opened since, and then the cause is not known. */
static const char *blame_walls(const hearing_case *why, double straight)
{
    const char *verdict =
        say(why, "muffled", ": muffled. It carries %.1f m and is only %.1f m away, but ", why->made.reach, straight);
    double muffle = wits_perception_stimulus(why->senses->rules, why->noise->kind)->muffle;
    double open = why->has_game ? way_to(why, 0) : 0, shut = why->has_game ? way_to(why, muffle) : 0;
    if (isinf(open))
        wits_text_add(why->words, "no opening joins the two rooms.");
    else if (open > why->made.reach)
        wits_text_add(why->words, "the way round the walls is %.1f m.", open);
    else if (shut > why->made.reach)
        wits_text_add(why->words, "shut doors or narrow openings make it as faint as at %.1f m.", shut);
    else
        wits_text_add(why->words, "walls or shut doors were in the way.");
    return verdict;
}

static bool is_of_noise(const hearing_case *why, const memory *known)
{
    return known->category == MEMORY_NOISE && !known->teller && known->kind == why->noise->kind &&
           known->source == why->noise->source && known->sensed_at >= why->noise->at;
}

static bool remembers(const hearing_case *why)
{
    const observer *self = why->self;
    for (uint32_t i = 0; i < self->inbox.count; i++)
        if (is_of_noise(why, &self->inbox.items[i]))
            return true;
    for (uint32_t i = 0; i < self->board.memories.count; i++)
        if (is_of_noise(why, &self->board.memories.items[i]))
            return memory_is_valid(why->senses, &self->board.memories.items[i]);
    return false;
}

static const char *tell_heard(const hearing_case *why, wits_table *out)
{
    const listening *made = &why->made;
    const memory news = wits_memories_draft(why->senses, MEMORY_NOISE, why->noise->kind, why->noise->position);
    const impact effect = wits_perception_impact(why->senses->rules, &news);
    const char *verdict = say(why, "heard", ". It carries %.1f m, and the way is %.1f m.", made->reach, made->distance);
    wits_table_add(out, "strength", wits_number(1 - made->distance / made->reach));
    if (effect.alarm <= 0)
        wits_text_add(why->words, " This kind raises no alarm.");
    if (why->was_made && !remembers(why))
        wits_text_add(why->words, " The memory has faded, or has given way to more important ones.");
    return verdict;
}

static const char *judge(const hearing_case *why, double straight, wits_table *out)
{
    const listening *made = &why->made;
    if (why->noise->is_merged)
        return say(why, "merged", ": there were so many noises that a similar one nearby stood for it.");
    switch (made->outcome) {
    case HEARING_HEARD:
        return tell_heard(why, out);
    case HEARING_OWN:
        return say(why, "own", ": an agent does not hear its own noises.");
    case HEARING_INACTIVE:
        return say(why, "inactive", ": the listener is suspended, dead or unconscious.");
    case HEARING_ALLY:
        return say(why, "ally", ": this kind is ignored when an ally makes it (from_allies = false).");
    case HEARING_AFTERMATH:
        return say(why, "ally", ": allies' noises are ignored for a moment after a threat has ended.");
    case HEARING_OUT_OF_REACH:
        break;
    }
    if (made->reach <= 0)
        return say(why, "deaf", ": its hearing%s is 0.", why->self->off_screen ? ", off screen," : "");
    if (straight > made->reach)
        return say(why, "too_far", ": too far. It carries %.1f m, and is %.1f m away.", made->reach, straight);
    if (!why->is_considered)
        return say(why, "too_far", ": too far. It carries %.1f m, and the listener was not that near then.",
                   made->reach);
    return blame_walls(why, straight);
}

static const char *explain(const hearing_case *why, wits_table *out)
{
    double straight = vec_distance(why->noise->position, why->made.position);
    const char *verdict = judge(why, straight, out);
    wits_table_add(out, "verdict", wits_string(verdict));
    wits_table_add(out, "kind", wits_string(why->kind));
    wits_table_add(out, "source", value_from_id(why->noise->source));
    wits_table_add(out, "position", wits_vector(why->noise->position));
    wits_table_add(out, "time", wits_number(seconds_from(why->noise->at)));
    wits_table_add(out, "radius", wits_number(why->noise->radius));
    wits_table_add(out, "distance", wits_number(straight));
    if (why->made.reach > 0)
        wits_table_add(out, "range", wits_number(why->made.reach));
    return verdict;
}

void wits_perception_explain_noise(perception *senses, wits_id agent, const wits_noise_def *def, bool has_game,
                                   wits_table *out, text *words)
{
    scene_state *scene = senses->scene;
    const char *kind = def->kind ? def->kind : "noise";
    const object *source = objects_find(&scene->objects, def->source);
    memory news = wits_memories_draft(senses, MEMORY_NOISE, wits_symbols_find(&scene->names, kind), def->position);
    news.source = def->source;
    news.team = source ? source->team : 0;
    const stimulus_def *stimulus = wits_perception_stimulus(senses->rules, news.kind);
    const past_noise noise = {.source = def->source,
                              .position = def->position,
                              .at = scene->now,
                              .radius = wits_hearing_radius(stimulus, def->radius),
                              .kind = news.kind};
    hearing_case why = {
        senses,        presence_of(senses, agent)->mind, &noise, kind, .is_considered = true, .has_game = has_game,
        .words = words};
    wits_acoustics_spread(&senses->sound, scene, noise.position, INFINITY, noise.radius * stimulus->muffle);
    why.made = wits_hearing_listen(senses, why.self, &news, stimulus, noise.radius, &(arrival){0});
    explain(&why, out);
    if (!has_game && senses->sound.room_count > 0)
        wits_text_add(words, " A recording cannot say which walls are in the way.");
}

/* False if the rings no longer hold what the agent made of the noise. */
static bool find_listening(hearing_case *why)
{
    const recent_senses *recent = &why->senses->recent;
    uint64_t oldest = recent->listener_count > RECENT_LISTENERS ? recent->listener_count - RECENT_LISTENERS : 0;
    uint64_t first = why->noise->first_listener;
    for (uint64_t i = first > oldest ? first : oldest; i < why->noise->end_listener; i++) {
        why->made = recent->listeners[i % RECENT_LISTENERS];
        why->is_considered = why->made.agent == why->self->id;
        if (why->is_considered)
            return true;
    }
    why->made = (listening){.position = body_of(why->senses, why->self)->position,
                            .reach = why->noise->radius * wits_hearing_sensitivity(why->senses, why->self),
                            .outcome = why->noise->source == why->self->id    ? HEARING_OWN
                                       : can_perceive(why->senses, why->self) ? HEARING_OUT_OF_REACH
                                                                              : HEARING_INACTIVE};
    return first >= oldest || first == why->noise->end_listener;
}

static bool is_repeat(const past_noise *const *told, uint32_t count, const past_noise *noise)
{
    for (uint32_t i = 0; i < count; i++)
        if (told[i]->source == noise->source && told[i]->kind == noise->kind &&
            (noise->source || vec_is_same(told[i]->position, noise->position)))
            return true;
    return false;
}

void wits_perception_explain_hearing(perception *senses, wits_id agent, wits_id source, bool has_game, wits_table *out,
                                     text *words)
{
    const recent_senses *recent = &senses->recent;
    const past_noise *told[NOISES_EXPLAINED];
    uint32_t count = 0;
    const char *latest = "no_noise";
    text line = {.memory = words->memory};
    wits_table *list = wits_table_add_table(out, "noises");
    for (uint64_t age = 0; age < recent->noise_count && age < RECENT_NOISES && count < NOISES_EXPLAINED; age++) {
        const past_noise *noise = &recent->noises[(recent->noise_count - 1 - age) % RECENT_NOISES];
        hearing_case why = {senses,
                            presence_of(senses, agent)->mind,
                            noise,
                            scene_name(senses->scene, noise->kind),
                            .was_made = true,
                            .has_game = has_game,
                            .words = &line};
        if ((source ? noise->source != source : noise->source == agent) || is_repeat(told, count, noise) ||
            !find_listening(&why))
            continue;
        wits_text_clear(&line);
        wits_table *row = wits_table_add_table(list, NULL);
        const char *verdict = explain(&why, row);
        wits_table_add_text(row, "text", &line);
        wits_text_add(words, "%s%s", count > 0 ? "\n" : "", text_string(&line));
        latest = count == 0 ? verdict : latest;
        told[count++] = noise;
    }
    wits_text_dispose(&line);
    wits_table_add(out, "verdict", wits_string(latest));
    if (count > 0)
        return;
    wits_text_add(words, "There has been no recent noise%s", source ? " from " : "");
    if (source)
        wits_scene_write_value(senses->scene, wits_reference(source), words);
    wits_text_add(words, ".");
}
