/* Drawing agents and entities: where they stand, what they are called, what they do and what they say. */
#include "core/drawing/internal.h"

#include "core/barks/state.h"

static uint32_t color_of(const sketch *page, const object *self)
{
    return wits_sketch_aspect(page, self->id) == WITS_ASPECT_HAZARD ? COLOR_BAD : sketch_team_color(page, self->team);
}

void wits_sketch_body(sketch *page, const object *self)
{
    wits_aspect aspect = wits_sketch_aspect(page, self->id);
    uint32_t color = color_of(page, self);
    if (aspect == WITS_ASPECT_BODY)
        sketch_pen(page, "body", color, 0.55);
    else if (aspect == WITS_ASPECT_HAZARD)
        sketch_pen(page, "hazard", color, 1)->filled = true;
    else
        sketch_pen(page, self->type == OBJECT_AGENT ? "agent" : "entity", color, 1)->filled = true;
    wits_sketch_marker(page, self->position, self->facing,
                       aspect == WITS_ASPECT_HAZARD ? BODY_RADIUS / 2 : BODY_RADIUS);
}

void wits_sketch_name(sketch *page, const object *self)
{
    const scene_state *scene = page->of.scene;
    const agent_state *agent = wits_agents_find(page->of.agents, self->id);
    wits_aspect aspect = wits_sketch_aspect(page, self->id);
    symbol sort = agent ? wits_agent_character(agent)->name : self->kind;
    sketch_pen(page, "name", aspect == WITS_ASPECT_BODY ? COLOR_FAINT : color_of(page, self), 1);
    bool goes_by_sort = !self->name || (aspect == WITS_ASPECT_HAZARD && sort);
    wits_sketch_text(page, self->position, goes_by_sort ? scene_name(scene, sort) : self->name);
    symbol stance = aspect == WITS_ASPECT_ORDINARY ? wits_sketch_stance(page, self->id) : 0;
    if (stance) {
        sketch_pen(page, "stance", COLOR_PLAIN, 1);
        wits_sketch_text(page, sketch_above(page, self->position, HEAD_HEIGHT / 4), scene_name(scene, stance));
    }
    if (!agent || !wits_agent_step(agent, 0)->action)
        return;
    sketch_pen(page, "action", COLOR_PLAIN, 1);
    wits_sketch_text(page, sketch_above(page, self->position, HEAD_HEIGHT / 2),
                     scene_name(scene, wits_agent_step(agent, 0)->action->name));
}

void wits_sketch_speech(sketch *page, const object *self)
{
    const speaker *who = barks_speaker(page->of.barks, self->id);
    if (!speaker_is_talking(who))
        return;
    const char *line = wits_string_share(who->saying->text);
    sketch_pen(page, "speech", 0xFFFFFF, 1);
    wits_sketch_text(page, sketch_above(page, self->position, HEAD_HEIGHT + 0.5), line);
    wits_string_release(page->of.scene->memory, line);
}
