/* Drawing what agents mean to do: where their plans lead, and their part in a squad. */
#include "core/drawing/sketch.h"

/* A step's argument is where he believes it to be. The way that his body takes there is the game's to draw. */
void wits_sketch_plan(sketch *page, const object *self)
{
    const agent_state *mind = agents_find(page->of.minds, self->id);
    wits_vec3 from = self->position;
    for (uint32_t i = 0; mind && i <= mind->attempt.plan.count; i++) {
        const step *each = i == 0 ? &mind->activity.step : &mind->attempt.plan.items[i - 1];
        wits_vec3 to;
        if (!each->action || !wits_places_locate(page->of.spots, self->id, each->argument, &to) ||
            vec_distance(from, to) < DEFAULT_RADIUS)
            continue;
        sketch_pen(page, "plan", sketch_team_color(page, self->team), self->id == page->selected ? 0.7 : 0.35)->dashed =
            true;
        wits_sketch_line(page, from, to);
        page->pen.dashed = false;
        wits_sketch_circle(page, to, BODY_RADIUS / 2);
        from = to;
    }
}

static wits_vec3 middle_of(const squads *all, const squad *band)
{
    wits_vec3 sum = wits_vec(0, 0, 0);
    for (uint32_t i = 0; i < band->count; i++)
        sum = vec_add(sum, member_position(all, band->members[i]));
    return vec_scale(sum, 1.0 / band->count);
}

static void draw_member(sketch *page, const squad *band, wits_id agent, wits_vec3 middle)
{
    const squads *all = page->of.bands;
    uint8_t role = member_of(all, agent)->role;
    page->pen.object = agent;
    sketch_pen(page, "squad", COLOR_SQUAD, band->run.def ? 0.6 : 0.25);
    wits_sketch_line(page, middle, member_position(all, agent));
    sketch_pen(page, "role", COLOR_SQUAD, 1);
    if (band->run.def && role)
        wits_sketch_text(page, sketch_above(page, member_position(all, agent), HEAD_HEIGHT / 4),
                         scene_name(all->stage, band->run.def->roles[role - 1].name));
}

/* The first member for whom the layer is wanted draws the whole squad. */
void wits_sketch_squad(sketch *page, const object *self)
{
    const squads *all = page->of.bands;
    const squad *band = self->type == OBJECT_AGENT ? squad_of(all, self->id) : NULL;
    if (!band || band->count < 2)
        return;
    for (const wits_id *earlier = band->members; *earlier != self->id; earlier++)
        if (sketch_wants(page, *earlier, member_position(all, *earlier)))
            return;
    wits_vec3 middle = middle_of(all, band);
    for (uint32_t i = 0; i < band->count; i++)
        draw_member(page, band, band->members[i], middle);
    if (!band->run.def)
        return;
    wits_text_add(&page->words, "%s: %s", scene_name(all->stage, band->run.def->name),
                  scene_name(all->stage, band->run.def->stages[band->run.stage].name));
    page->pen.object = band->members[0];
    sketch_pen(page, "tactic", COLOR_SQUAD, 1);
    wits_sketch_words(page, middle);
}
