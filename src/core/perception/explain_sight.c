/* Explaining sight: one look's own tests, made in turn without their effects, and put into words. */
#include "core/perception/state.h"

#include "support/portable_math.h"

/* A past look stands for the present while it is this young, and neither end has moved more than this many metres. */
#define OLDEST_LOOK (5 * MICROS_PER_SECOND)
#define SAME_SPOT 1.0

typedef struct sight_case {
    perception *senses;
    observer *self;
    const object *subject;
    preview look;
    const sighting *watched; /* may be NULL */
    const past_look *past;   /* the look that stands in for rays that were not answered at once; or NULL */
    bool is_pending;         /* the rays' answers are not known */
    double distance, shelter;
    sight_of shown;
    meter_factors factors;
    text *words;
} sight_case;

/* Returns the points whose rays the game answered at once. */
static unsigned cast_rays(perception *senses, check *asked)
{
    const wits_world *world = &senses->scene->world;
    wits_ray rays[WITS_MAX_SAMPLE_POINTS];
    uint32_t count = count_points(asked->all);
    for (uint32_t point = 0; point < count; point++)
        rays[point] = wits_rays_make(senses, asked, point);
    if (world->cast_rays)
        world->cast_rays(world->user, rays, count, sizeof *rays);
    unsigned answered = 0;
    for (uint32_t point = 0; point < count; point++) {
        wits_ray_answer answer = world->cast_rays ? rays[point].answer : WITS_RAY_CLEAR;
        answered |= (unsigned)(answer != WITS_RAY_PENDING) << point;
        asked->clear |= (uint8_t)((answer == WITS_RAY_CLEAR) << point);
    }
    return answered;
}

/* NULL if there is none that still applies. */
static const past_look *last_look(perception *senses, const check *asked)
{
    const past_look *past = recent_look(&senses->recent, asked->agent, asked->subject);
    bool applies = past->agent == asked->agent && past->subject == asked->subject &&
                   asked->asked_at - past->at <= OLDEST_LOOK && vec_distance(past->eye, asked->eye) <= SAME_SPOT &&
                   vec_distance(past->position, asked->position) <= SAME_SPOT;
    return applies ? past : NULL;
}

static bool believes_visible(const sight_case *why)
{
    const memory *known = wits_blackboard_find(&why->self->board, why->subject->id);
    return known && known->visible;
}

/* For rays that the game answers later, or that a recording has no answer to. */
static void recall_rays(sight_case *why)
{
    check *asked = &why->look.asked;
    const past_look *past = why->past = last_look(why->senses, asked);
    bool is_in_sight = believes_visible(why) || (why->watched && why->watched->in_sight);
    bool is_whole = past && !past->is_unanswered && (!past->clear || past->answered == asked->all);
    if (is_whole)
        asked->clear = past->clear & asked->all;
    else if (is_in_sight)
        asked->clear = asked->all;
    why->is_pending = !is_whole && !is_in_sight;
}

static void measure(sight_case *why, bool has_game)
{
    perception *senses = why->senses;
    check *asked = &why->look.asked;
    if (why->look.is_in_view && cast_rays(senses, asked) != asked->all)
        recall_rays(why);
    const past_look *past = last_look(senses, asked);
    double light = has_game ? wits_sight_light(senses, asked) : past ? past->light : 1;
    why->shelter = asked->purpose == CHECK_PLACE ? -1 : wits_sight_shelter(senses, asked);
    why->shown = wits_sight_judge(senses, asked, light, why->shelter);
    if (asked->purpose != CHECK_ENEMY)
        why->shown.needed = 1;
    double speed = why->watched && why->watched->in_sight ? why->watched->speed : 0;
    why->factors = wits_sight_factors(senses, why->self, asked->subject, why->shown.exposure, speed);
}

/* ---- The meter ---- */

static double zone_speed(const sight_case *why, uint32_t zone, double light)
{
    return wits_zones_speed(&why->self->def->sight.zones[zone], why->look.asked.where, why->senses->difficulty->sight,
                            light);
}

/* The zone that fills the meter fastest from this level; zone_count if none fills it further. */
static uint32_t best_zone(const sight_case *why, double level)
{
    const sight_def *sight = &why->self->def->sight;
    uint32_t best = sight->zone_count;
    double fastest = 0;
    for (uint32_t i = 0; i < sight->zone_count; i++) {
        double speed = zone_speed(why, i, why->shown.light);
        if (sight->zones[i].limit > level && speed > fastest) {
            best = i;
            fastest = speed;
        }
    }
    return best;
}

static double meter_of(const sight_case *why)
{
    return why->watched ? why->watched->meter : 0;
}

/* Returns the level at which the meter will stop if nothing changes, and the seconds until then. */
static double forecast(const sight_case *why, double *seconds)
{
    const sight_def *sight = &why->self->def->sight;
    double level = meter_of(why), gain = meter_gain(&why->factors, 1);
    *seconds = 0;
    for (uint32_t zone; gain > 0 && (zone = best_zone(why, level)) < sight->zone_count;) {
        *seconds += (sight->zones[zone].limit - level) / (gain * zone_speed(why, zone, why->shown.light));
        level = sight->zones[zone].limit;
    }
    return level;
}

static void describe_meter(const sight_case *why, wits_table *out, bool in_words)
{
    uint32_t zone = best_zone(why, meter_of(why));
    zone = zone < why->self->def->sight.zone_count ? zone : best_zone(why, 0);
    bool has_zone = zone < why->self->def->sight.zone_count;
    double lit = has_zone ? zone_speed(why, zone, 1) : 0,
           speed = has_zone ? zone_speed(why, zone, why->shown.light) : 0;
    const struct {
        const char *name;
        double value;
    } factors[] = {{"zone", lit},
                   {"light", has_zone ? speed / lit : why->shown.light},
                   {"exposure", why->factors.exposure},
                   {"visibility", why->factors.visibility},
                   {"movement", why->factors.movement},
                   {"awareness", why->factors.awareness},
                   {"difficulty", why->factors.difficulty}};
    double rate = speed * meter_gain(&why->factors, 1);
    wits_table_add(out, "rate", wits_number(rate));
    if (has_zone)
        wits_table_add(out, "zone", wits_integer(zone + 1));
    wits_table *list = wits_table_add_table(out, "factors");
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "name", wits_string(factors[i].name));
        wits_table_add(row, "value", wits_number(factors[i].value));
    }
    if (!in_words || !has_zone)
        return;
    wits_text_add(why->words, "\nThe meter gains %.2f a second: zone %u gives %.2f", rate, (unsigned)zone + 1, lit);
    for (size_t i = 1; i < COUNT_OF(factors); i++)
        if (factors[i].value != 1)
            wits_text_add(why->words, ", %s x %.2f", factors[i].name, factors[i].value);
    wits_text_add(why->words, ".");
}

/* ---- Verdicts. Each function writes its sentence, and gives NULL if it has no objection. ---- */

static const char *say(const sight_case *why, const char *verdict, const char *format, ...) PRINTF_LIKE(3, 4);
static const char *say(const sight_case *why, const char *verdict, const char *format, ...)
{
    wits_scene_write_value(why->senses->scene, wits_reference(why->self->id), why->words);
    wits_text_add(why->words, "%s", strcmp(verdict, "seen") == 0 ? " sees " : " does not see ");
    wits_scene_write_value(why->senses->scene, wits_reference(why->subject->id), why->words);
    va_list arguments;
    va_start(arguments, format);
    wits_text_add_list(why->words, format, arguments);
    va_end(arguments);
    return verdict;
}

static double degrees_aside(bearing where)
{
    double flat = sqrt(where.ahead * where.ahead + where.aside * where.aside);
    return flat > 0 ? DEGREES_PER_RADIAN * wits_math_acos(clamp(where.ahead / flat, -1, 1)) : 0;
}

/* Metres that the agent sees in the subject's direction, found by halving. */
static double range_towards(const sight_case *why, double light)
{
    bearing where = why->look.asked.where;
    double near = 0, far = 1;
    for (int i = 0; i < 24; i++) {
        double share = (near + far) / 2;
        bearing nearer = {where.ahead * share, where.aside * share, where.above * share};
        *(is_in_zone(why->senses, why->self, nearer, light) ? &near : &far) = share;
    }
    return near * why->distance;
}

static const char *object_to_view(const sight_case *why)
{
    const check *asked = &why->look.asked;
    if (!can_perceive(why->senses, why->self))
        return say(why, "inactive", ": the observer is %s.",
                   body_of(why->senses, why->self)->suspended ? "suspended" : "dead or unconscious");
    if (why->look.range <= 0)
        return say(why, "blind", ": its senses have no zone of sight.");
    if (why->subject->suspended || why->factors.visibility <= 0)
        return say(why, "invisible", ", %s.", why->subject->suspended ? "which is suspended" : "whose visibility is 0");
    if (!why->look.is_in_view && why->distance > why->look.range)
        return say(why, "too_far", ": too far. It is %.1f m away, and sight reaches %.1f m.", why->distance,
                   why->look.range);
    if (!why->look.is_in_view) {
        double degrees = degrees_aside(asked->where), range = range_towards(why, 1);
        const char *verdict =
            say(why, "out_of_view", ": out of view. It is %.1f m away, %.0f degrees from straight ahead", why->distance,
                degrees);
        if (fabs(asked->where.above) >= 1)
            wits_text_add(why->words, " and %.1f m %s", fabs(asked->where.above),
                          asked->where.above > 0 ? "up" : "down");
        if (range >= 0.05)
            wits_text_add(why->words, ", where sight reaches only %.1f m%s.", range,
                          why->shown.light < 1 ? " even in full light" : "");
        else
            wits_text_add(why->words, ", where no zone of sight reaches.");
        return verdict;
    }
    if (asked->purpose == CHECK_PLACE || is_lit_enough(why->senses, why->self, asked, why->shown.light))
        return NULL;
    bool is_blocked = !why->is_pending && count_points(asked->clear) < why->shown.needed;
    return say(why, "too_dark", ": too dark. It is %.1f m away in %.0f%% light, where sight reaches only %.1f m.%s",
               why->distance, 100 * why->shown.light, range_towards(why, why->shown.light),
               is_blocked ? " Something is in the way as well." : "");
}

static const char *stance_of(const sight_case *why)
{
    return scene_name(why->senses->scene, wits_sight_stance(why->senses, why->subject->id)->name);
}

static const char *object_to_rays(const sight_case *why, bool has_game)
{
    const check *asked = &why->look.asked;
    uint32_t clear = count_points(asked->clear);
    if (why->is_pending && why->past && why->past->is_unanswered)
        return say(why, "pending", ": the game has left a raycast unanswered for so long that it counts as blocked.");
    if (why->is_pending)
        return say(why, "pending", ": it is in view, but %s.",
                   has_game ? "the game answers raycasts late, and has not answered one for this spot yet"
                            : "the recording has no raycast for this moment");
    if (clear == 0)
        return say(why, "blocked", ": blocked. It is in view, %.1f m away, but something is in the way (stance: %s).",
                   why->distance, stance_of(why));
    if (clear < why->shown.needed)
        return say(why, "blocked",
                   ": blocked. Only %u of its %u sample points can be seen, and %u must be (stance: %s).",
                   (unsigned)clear, (unsigned)count_points(asked->all), (unsigned)why->shown.needed, stance_of(why));
    if (why->shelter == 0)
        return say(why, "hidden", ", which is in a hiding place with an exposure of 0.");
    if (asked->purpose == CHECK_ENEMY && why->shown.exposure <= 0)
        return say(why, "hidden", ", whose stance has a visibility of 0 (stance: %s).", stance_of(why));
    return NULL;
}

static const char *conclude(const sight_case *why)
{
    check_purpose purpose = why->look.asked.purpose;
    bool is_detected = why->watched && why->watched->detected;
    if (purpose == CHECK_PLACE || (believes_visible(why) && (is_detected || purpose == CHECK_THING)))
        return say(why, "seen", ", %.1f m away%s.", why->distance,
                   purpose == CHECK_THING && why->look.asked.aspect == WITS_ASPECT_ORDINARY ? ", but not as an enemy"
                                                                                            : "");
    if (purpose == CHECK_ENEMY ? is_detected : !why->look.has_room)
        return say(why, "no_room", ": it is in sight, but all %u memories are taken by more important things.",
                   (unsigned)why->self->def->capacity);
    if (purpose == CHECK_THING)
        return say(why, "not_yet", " yet: it is in sight, and will be noticed at the next glance.");
    if (!why->look.has_attention)
        return say(why, "distracted", ": it is in sight, but the observer's attention, %u, is taken by other enemies.",
                   (unsigned)why->self->def->sight.attention);
    double seconds, ceiling = forecast(why, &seconds);
    if (ceiling < 1)
        return say(why, "capped", ": it is in sight, but from there the meter stops at %.0f%%. It is at %.0f%%.",
                   100 * ceiling, 100 * meter_of(why));
    return say(why, "filling", " yet: it is in sight, and the meter is at %.0f%%. It will be full in %.1f s.",
               100 * meter_of(why), seconds);
}

static void describe_case(const sight_case *why, wits_table *out)
{
    const check *asked = &why->look.asked;
    wits_table_add(out, "subject", wits_reference(asked->subject));
    wits_table_add(out, "distance", wits_number(why->distance));
    wits_table_add(out, "range", wits_number(why->look.range));
    wits_table_add(out, "angle", wits_number(degrees_aside(asked->where)));
    wits_table_add(out, "light", wits_number(why->shown.light));
    wits_table_add(out, "stance", wits_string(stance_of(why)));
    wits_table_add(out, "enemy", wits_boolean(asked->purpose == CHECK_ENEMY));
    wits_table_add(out, "meter", wits_number(meter_of(why)));
    wits_table_add(out, "points", wits_integer(count_points(asked->all)));
    wits_table_add(out, "needed_points", wits_integer(why->shown.needed));
    if (why->look.is_in_view && !why->is_pending)
        wits_table_add(out, "clear_points", wits_integer(count_points(asked->clear)));
}

void wits_perception_explain_sight(perception *senses, wits_id agent, wits_id subject, bool has_game, wits_table *out,
                                   text *words)
{
    sight_case why = {.senses = senses,
                      .self = presence_of(senses, agent)->mind,
                      .subject = &senses->scene->objects.slots.items[id_slot(subject)],
                      .words = words};
    why.look = wits_sight_preview(senses, why.self, why.subject);
    why.watched = wits_sight_find(why.self, subject);
    why.distance = vec_distance(body_of(senses, why.self)->position, why.subject->position);
    measure(&why, has_game);
    const char *verdict = object_to_view(&why);
    verdict = verdict ? verdict : object_to_rays(&why, has_game);
    bool is_in_sight = !verdict;
    verdict = verdict ? verdict : conclude(&why);
    wits_table_add(out, "verdict", wits_string(verdict));
    describe_case(&why, out);
    describe_meter(&why, out, is_in_sight && why.look.asked.purpose == CHECK_ENEMY && meter_of(&why) < 1);
    if (why.past && !why.is_pending)
        wits_text_add(words, "\nThe rays are those of its last look, %.1f s ago.",
                      seconds_from(senses->scene->now - why.past->at));
    if (!is_in_sight && !why.is_pending && believes_visible(&why))
        wits_text_add(words, "\nIt still believes that it does, until its next look.");
}
