/* Drawing what lies on the ground: the route, places, cover, claims and marks. */
#include "core/drawing/internal.h"

#include "core/places/validity.h"

#define PLACE_RADIUS 0.25
/* Metres from the selected agent within which cover is tested. */
#define JUDGED_WITHIN 15.0

void wits_sketch_route(sketch *page)
{
    const route_points *corners = &page->of.director->route.corners;
    sketch_pen(page, "route", COLOR_FAINT, 0.5)->dashed = true;
    for (uint32_t i = 1; (page->drawer.layers & WITS_LAYER_ROUTE) && i < corners->count; i++)
        wits_sketch_line(page, corners->items[i - 1].position, corners->items[i].position);
}

/* NULL unless the slot holds a place that is in use, and whose kind is cover or is not, as asked. */
static const object *place_in(const sketch *page, uint32_t slot, bool is_cover)
{
    const object *each = &page->of.scene->objects.slots.items[slot];
    if (!each->id || each->type != OBJECT_PLACE || each->suspended)
        return NULL;
    return (wits_places_kind(page->of.places, each->kind)->terms.hides > 0) == is_cover ? each : NULL;
}

void wits_sketch_places(sketch *page)
{
    const scene_state *scene = page->of.scene;
    for (uint32_t slot = 1; slot < scene->objects.slots.count; slot++) {
        const object *place = place_in(page, slot, false);
        if (!place || !sketch_wants(page, WITS_NONE, place->position))
            continue;
        page->pen.object = place->id;
        sketch_pen(page, "place", COLOR_FAINT, 0.9);
        wits_sketch_marker(page, place->position, place->facing, PLACE_RADIUS);
        wits_sketch_text(page, place->position, scene_name(scene, place->kind));
    }
}

/* Gives the same verdict as the agent's own queries, from the raycast results that it has cached. */
static void judge_cover(sketch *page, const place_judge *judge, const object *place)
{
    bool sure;
    place_fault found = wits_validity_of(page->of.places, judge, place->id, &sure);
    const char *reason = found ? wits_validity_name(found) : sure ? "valid" : "unchecked";
    uint32_t color = found ? COLOR_BAD : sure ? COLOR_GOOD : COLOR_WARY;
    sketch_pen(page, "cover", color, found ? 0.55 : 1)->filled = !found;
    wits_sketch_marker(page, place->position, place->facing, PLACE_RADIUS);
    sketch_pen(page, "verdict", color, 1);
    wits_sketch_text(page, place->position, reason);
}

void wits_sketch_cover(sketch *page)
{
    const objects *all = &page->of.scene->objects;
    place_judge judge = {.agent = page->selected};
    if (judge.agent) {
        judge.position = objects_find(all, judge.agent)->position;
        judge.threat.id = wits_perception_target(page->of.senses, judge.agent);
        judge.threatened =
            judge.threat.id &&
            wits_places_locate(page->of.places, judge.agent, wits_reference(judge.threat.id), &judge.threat.position);
    }
    for (uint32_t slot = 1; slot < all->slots.count; slot++) {
        const object *place = place_in(page, slot, true);
        if (!place)
            continue;
        page->pen.object = place->id;
        if (judge.threatened && vec_distance(judge.position, place->position) <= JUDGED_WITHIN) {
            judge_cover(page, &judge, place);
        } else if (sketch_wants(page, WITS_NONE, place->position)) {
            sketch_pen(page, "cover", COLOR_FAINT, 0.4);
            wits_sketch_marker(page, place->position, place->facing, PLACE_RADIUS);
        }
    }
}

static void draw_claim(sketch *page, const pin *claim)
{
    const object *holder = objects_find(&page->of.scene->objects, claim->agent);
    sketch_pen(page, "claim", sketch_team_color(page, claim->team), 0.8);
    wits_sketch_circle(page, claim->position, 1.5 * BODY_RADIUS);
    sketch_pen(page, "claim", sketch_team_color(page, claim->team), 0.25);
    if (holder)
        wits_sketch_line(page, holder->position, claim->position);
}

static void draw_mark(sketch *page, const pin *mark)
{
    if (mark->until <= page->of.scene->now)
        return;
    sketch_pen(page, "mark", COLOR_FAINT, 0.45)->dashed = true;
    wits_sketch_circle(page, mark->position, mark->radius);
    sketch_pen(page, "mark", COLOR_FAINT, 1);
    wits_sketch_text(page, mark->position, scene_name(page->of.scene, mark->name));
}

static void draw_pins(sketch *page, const pins *board, void (*draw)(sketch *page, const pin *each))
{
    for (uint32_t slot = 1; slot < board->slots.count; slot++) {
        const pin each = board->slots.items[slot];
        page->pen.object = each.agent;
        if (each.agent && sketch_wants(page, each.agent, each.position))
            draw(page, &each);
    }
}

void wits_sketch_claims(sketch *page)
{
    draw_pins(page, &page->of.places->marks.left, draw_mark);
    draw_pins(page, &page->of.places->claims.held, draw_claim);
}
