/* Drawing what agents mean to do: where their plans lead, and their part in a squad. */
#include "core/drawing/internal.h"

/* A step's argument is drawn where the agent believes it to be. Drawing the path there is left to the game. */
void wits_sketch_plan(sketch *page, const object *self)
{
    const agent_state *agent = wits_agents_find(page->of.agents, self->id);
    wits_vec3 from = self->position;
    const step *each;
    for (uint32_t i = 0; agent && (each = wits_agent_step(agent, i)); i++) {
        wits_vec3 to;
        if (!each->action || !wits_places_locate(page->of.places, self->id, each->argument, &to) ||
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

static wits_vec3 middle_of(const squad_system *all, const squad_state *squad)
{
    wits_vec3 sum = wits_vec(0, 0, 0);
    for (uint32_t i = 0; i < squad->count; i++)
        sum = vec_add(sum, member_position(all, squad->members[i]));
    return vec_scale(sum, 1.0 / squad->count);
}

static void draw_member(sketch *page, const squad_state *squad, wits_id agent, wits_vec3 middle)
{
    const squad_system *all = page->of.squads;
    uint8_t role = member_of(all, agent)->role;
    page->pen.object = agent;
    sketch_pen(page, "squad", COLOR_SQUAD, squad->run.def ? 0.6 : 0.25);
    wits_sketch_line(page, middle, member_position(all, agent));
    sketch_pen(page, "role", COLOR_SQUAD, 1);
    if (squad->run.def && role)
        wits_sketch_text(page, sketch_above(page, member_position(all, agent), HEAD_HEIGHT / 4),
                         scene_name(all->scene, squad->run.def->roles[role - 1].name));
}

/* The first member for whom the layer is wanted draws the whole squad. */
void wits_sketch_squad(sketch *page, const object *self)
{
    const squad_system *all = page->of.squads;
    const squad_state *squad = self->type == OBJECT_AGENT ? active_squad_of(all, self->id) : NULL;
    if (!squad || squad->count < 2)
        return;
    for (const wits_id *earlier = squad->members; *earlier != self->id; earlier++)
        if (sketch_wants(page, *earlier, member_position(all, *earlier)))
            return;
    wits_vec3 middle = middle_of(all, squad);
    for (uint32_t i = 0; i < squad->count; i++)
        draw_member(page, squad, squad->members[i], middle);
    if (!squad->run.def)
        return;
    wits_text_add(&page->words, "%s: %s", scene_name(all->scene, squad->run.def->name),
                  scene_name(all->scene, squad->run.def->stages[squad->run.stage].name));
    page->pen.object = squad->members[0];
    sketch_pen(page, "tactic", COLOR_SQUAD, 1);
    wits_sketch_words(page, middle);
}
