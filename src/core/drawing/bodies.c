/* Drawing agents and entities: where they stand, what they are called, what they do and what they say. */
#include "core/drawing/sketch.h"

#include "core/barks/state.h"

void wits_sketch_body(sketch *page, const object *self)
{
    wits_role role = wits_sketch_role(page, self->id);
    uint32_t color = sketch_team_color(page, self->team);
    if (role == WITS_ROLE_BODY)
        sketch_pen(page, "body", color, 0.55);
    else if (role == WITS_ROLE_HAZARD)
        sketch_pen(page, "hazard", COLOR_BAD, 1)->filled = true;
    else
        sketch_pen(page, self->type == OBJECT_AGENT ? "agent" : "entity", color, 1)->filled = true;
    wits_sketch_marker(page, self->position, self->facing, role == WITS_ROLE_HAZARD ? BODY_RADIUS / 2 : BODY_RADIUS);
}

void wits_sketch_name(sketch *page, const object *self)
{
    const scene *stage = page->of.stage;
    const agent_state *mind = agents_find(page->of.minds, self->id);
    bool is_down = wits_sketch_role(page, self->id) == WITS_ROLE_BODY;
    symbol sort = mind ? mind->character->name : self->kind;
    sketch_pen(page, "name", is_down ? COLOR_FAINT : sketch_team_color(page, self->team), 1);
    wits_sketch_text(page, self->position, self->name ? self->name : scene_name(stage, sort));
    if (!mind || !mind->activity.step.action)
        return;
    sketch_pen(page, "action", COLOR_PLAIN, 1);
    wits_sketch_text(page, sketch_above(page, self->position, HEAD_HEIGHT / 2),
                     scene_name(stage, mind->activity.step.action->name));
}

void wits_sketch_speech(sketch *page, const object *self)
{
    const speaker *who = barks_speaker(page->of.voices, self->id);
    if (!speaker_is_talking(who))
        return;
    const char *line = wits_string_share(who->saying.text);
    sketch_pen(page, "speech", 0xFFFFFF, 1);
    wits_sketch_text(page, sketch_above(page, self->position, HEAD_HEIGHT + 0.5), line);
    wits_string_release(page->of.stage->memory, line);
}
