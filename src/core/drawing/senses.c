/* Drawing perception: vision cones, detection meters, the paths of sounds, and beliefs beside the true positions. */
#include "core/drawing/internal.h"

#include "core/perception/state.h"
#include "support/portable_math.h"

#define SOUND_SHOWN_FOR 2.0 /* seconds */

wits_aspect wits_sketch_aspect(const sketch *page, wits_id id)
{
    return presence_of(page->of.senses, id)->aspect;
}

symbol wits_sketch_stance(const sketch *page, wits_id id)
{
    const stance_def *stance = wits_sight_stance(page->of.senses, id);
    return stance == page->of.senses->rules->stances ? 0 : stance->name;
}

/* NULL unless the agent can perceive. */
static const observer *active_observer(const perception *senses, wits_id id)
{
    const observer *self = observer_of(senses, id);
    return self && can_perceive(senses, self) ? self : NULL;
}

static uint32_t alarm_color(const observer *self)
{
    if (self->aware.level == 0)
        return COLOR_CALM;
    return self->aware.level + 1 == self->def->awareness.level_count ? COLOR_BAD : COLOR_WARY;
}

/* Its first corner is the eye. */
static void draw_coffin(const sketch *page, const object *self, const sight_zone *zone, double reach)
{
    const double corners[][2] = {{0, 0},
                                 {zone->widest, zone->width / 2},
                                 {zone->range, zone->end_width / 2},
                                 {zone->range, -zone->end_width / 2},
                                 {zone->widest, -zone->width / 2}};
    wits_vec3 ahead = wits_sketch_level(page, self->facing);
    wits_vec3 aside = vec_cross(page->pen.up, ahead);
    wits_vec3 points[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        points[i] = vec_add(self->position,
                            vec_add(vec_scale(ahead, corners[i][0] * reach), vec_scale(aside, corners[i][1] * reach)));
    wits_sketch_polygon(page, points, COUNT_OF(points));
}

void wits_sketch_sight(sketch *page, const object *self)
{
    const observer *eyes = active_observer(page->of.senses, self->id);
    for (uint32_t i = 0; eyes && i < eyes->def->sight.zone_count; i++) {
        const sight_zone *zone = &eyes->def->sight.zones[i];
        double reach = page->of.senses->difficulty->sight;
        sketch_pen(page, "zone", alarm_color(eyes), self->id == page->selected ? 0.13 : 0.045)->filled = true;
        if (zone->shape == ZONE_COFFIN)
            draw_coffin(page, self, zone, reach);
        else
            wits_sketch_sector(page, self->position, wits_sketch_level(page, self->facing), zone->range * reach,
                               zone->side_cosine <= -1 ? 360
                                                       : 2 * DEGREES_PER_RADIAN * wits_math_acos(zone->side_cosine));
    }
}

double wits_drawing_sight_strength(const perception *senses, wits_id agent, wits_vec3 point, double light)
{
    const observer *self = active_observer(senses, agent);
    if (!self)
        return 0;
    const object *body = body_of(senses, self);
    wits_vec3 right = vec_unit(vec_cross(body->facing, senses->scene->objects.up), wits_vec(1, 0, 0));
    wits_vec3 offset = vec_sub(point, body->position);
    bearing where = {vec_dot(offset, body->facing), vec_dot(offset, right),
                     vec_dot(offset, vec_cross(right, body->facing))};
    double best = 0;
    for (uint32_t i = 0; i < self->def->sight.zone_count; i++)
        best = fmax(best, wits_zones_speed(&self->def->sight.zones[i], where, senses->difficulty->sight, light));
    return best;
}

void wits_sketch_meters(sketch *page, const object *self)
{
    const observer *eyes = active_observer(page->of.senses, self->id);
    double fullest = 0;
    for (uint32_t i = 0; eyes && i < eyes->sightings.count; i++) {
        const sighting each = eyes->sightings.items[i];
        fullest = fmax(fullest, each.meter);
        /* In a fight, a line from every agent to every enemy that it has detected would hide everything else. */
        if (!each.in_sight || (each.detected && self->id != page->selected))
            continue;
        sketch_pen(page, "gaze", each.detected ? COLOR_BAD : COLOR_WARY, 0.3 + 0.4 * each.meter);
        wits_sketch_line(page, self->position, each.position);
    }
    if (fullest <= 0)
        return;
    sketch_pen(page, "detection", fullest >= 1 ? COLOR_BAD : COLOR_WARY, 1);
    wits_sketch_meter(page, sketch_above(page, self->position, HEAD_HEIGHT), fullest);
}

/* Footsteps leave a trail of memories, and only the latest is drawn. */
static bool is_latest_of_its_sort(const blackboard *board, const memory *known)
{
    for (uint32_t i = 0; i < board->memories.count; i++) {
        const memory *other = &board->memories.items[i];
        if (other->sensed_at > known->sensed_at && other->type == known->type && other->kind == known->kind &&
            other->source == known->source)
            return false;
    }
    return true;
}

/* An agent locates a sound at the last portal that it came through. The true origin is known only while this is its
 * source's latest noise. */
static void draw_noise(sketch *page, const object *self, const memory *heard, double fresh)
{
    const perception *senses = page->of.senses;
    const presence *maker =
        objects_find(&senses->scene->objects, heard->source) ? presence_of(senses, heard->source) : NULL;
    wits_vec3 origin = maker && maker->noise.id == heard->id ? maker->noise.position : heard->position;
    sketch_pen(page, "sound", COLOR_SOUND, 0.8 * fresh);
    wits_sketch_line(page, heard->position, self->position);
    wits_sketch_circle(page, origin, 0.5 + 1.5 * (1 - fresh));
    page->pen.dashed = true;
    if (!vec_equal(origin, heard->position))
        wits_sketch_line(page, origin, heard->position);
    sketch_pen(page, "noise", COLOR_SOUND, 2 * fresh);
    wits_sketch_text(page, origin, scene_name(senses->scene, heard->kind));
}

void wits_sketch_sound(sketch *page, const object *self)
{
    const observer *ears = active_observer(page->of.senses, self->id);
    for (uint32_t i = 0; ears && i < ears->board.memories.count; i++) {
        const memory *known = &ears->board.memories.items[i];
        double fresh = 1 - seconds_from(page->of.scene->now - known->sensed_at) / SOUND_SHOWN_FOR;
        if (known->category != MEMORY_NOISE || known->teller || fresh <= 0 ||
            !is_latest_of_its_sort(&ears->board, known))
            continue;
        const memory heard = *known;
        draw_noise(page, self, &heard, fresh);
    }
}

static void draw_belief(sketch *page, const object *self, const memory *known, bool is_subject)
{
    const scene_state *scene = page->of.scene;
    const object *truth = known->category <= MEMORY_DANGER ? objects_find(&scene->objects, known->id) : NULL;
    double confidence = memory_confidence(known, scene->now);
    sketch_pen(page, truth ? "belief" : "clue", COLOR_BELIEF, 0.35 + 0.65 * confidence)->dashed = !known->visible;
    wits_sketch_circle(page, known->position, truth ? 1.6 * BODY_RADIUS : BODY_RADIUS / 2);
    if (known->visible)
        return;
    if (truth && vec_distance(truth->position, known->position) > 2 * BODY_RADIUS)
        wits_sketch_line(page, known->position, truth->position);
    if (self->id != page->selected || !(truth || is_subject))
        return;
    if (truth)
        wits_scene_write_value(scene, wits_reference(known->id), &page->words);
    else
        wits_text_add(&page->words, "%s", scene_name(scene, known->kind ? known->kind : known->type));
    wits_text_add(&page->words, "? %.0f%%, %.0f s ago", 100 * confidence, seconds_from(memory_age(known, scene->now)));
    sketch_pen(page, "belief", COLOR_BELIEF, 1);
    wits_sketch_words(page, known->position);
}

/* What the agent sees is exactly where it believes it to be, so among visible things only the target is drawn. */
static bool is_worth_drawing(const observer *eyes, const memory *known)
{
    if (known->dismissed || known->category == MEMORY_ALLY || known->category == MEMORY_NEUTRAL ||
        known->category == MEMORY_BODY || known->category == MEMORY_FAILURE)
        return false;
    if (known->category <= MEMORY_DANGER)
        return !known->visible || known->id == eyes->target;
    return is_latest_of_its_sort(&eyes->board, known);
}

void wits_sketch_beliefs(sketch *page, const object *self)
{
    const observer *eyes = active_observer(page->of.senses, self->id);
    const agent_state *agent = wits_agents_find(page->of.agents, self->id);
    for (uint32_t i = 0; eyes && i < eyes->board.memories.count; i++) {
        const memory known = eyes->board.memories.items[i];
        bool is_subject = wits_value_equal(wits_agent_subject(agent), wits_reference(known.id));
        if (!known.placeless && (is_subject || is_worth_drawing(eyes, &known)) &&
            memory_is_valid(page->of.senses, &known))
            draw_belief(page, self, &known, is_subject);
    }
}
