/* What the playground adds to the inspector's picture. */
#include "cli/play/overlay.h"

/* As 0xRRGGBB. */
enum {
    WHITE = 0xFFFFFF,
    GREY = 0xC9D3E0,
    YELLOW = 0xFFE08A,
    ORANGE = 0xFF9152,
    RED = 0xFF6262,
    GREEN = 0x5FD68B
};

/* In steps of a game of turns, or seconds. */
static double flash_time(const game *play)
{
    return play->rules->turns ? 1.5 : 0.35;
}

/* The largest radius among the effects that apply to everyone around. */
static double reach_of(effects list)
{
    double widest = 0;
    for (const effect *each = list.items; each && each < list.items + list.count; each++)
        widest = each->to == TO_AROUND && each->verb != EFFECT_NOISE ? fmax(widest, each->radius) : widest;
    return widest;
}

void scenery_follow(scenery *set, const game *play)
{
    for (int i = 0; i < play->happenings.count; i++) {
        const happening *each = &play->happenings.items[i];
        struct flash made = {each->type, each->from, each->to, 0, play->time + flash_time(play)};
        if (each->type == HAPPENING_HIT) {
            made.from = play->bodies[each->body].position;
        } else if (each->type == HAPPENING_ENDING) {
            made.from = play->things[each->thing].position;
            made.radius = reach_of(rule_of(play, &play->things[each->thing])->ending);
        } else if (each->type != HAPPENING_SHOT) {
            continue;
        }
        set->flashes[set->flash_count++ % FLASHES_KEPT] = made;
    }
}

static wits_pen pen_for(wits_layer layer, const char *what, uint32_t color, double opacity, wits_id object)
{
    wits_pen pen = wits_default_pen();
    pen.layer = layer;
    pen.what = what;
    pen.color = color << 8 | (uint32_t)(255 * fmin(opacity, 1));
    pen.object = object;
    return pen;
}

static void draw_flash(const struct flash *each, double left, const wits_drawer *drawer)
{
    wits_vec3 at = point_raised(each->from, 0);
    wits_pen pen = pen_for(WITS_LAYER_BODIES, "flash", YELLOW, left * left, WITS_NONE);
    if (each->type == HAPPENING_SHOT) {
        drawer->line(drawer->user, &pen, at, point_raised(each->to, 0));
    } else if (each->type == HAPPENING_HIT) {
        pen = pen_for(WITS_LAYER_BODIES, "flash", RED, left, WITS_NONE);
        drawer->circle(drawer->user, &pen, at, 0.9 - 0.4 * left);
    } else if (each->radius > 0) {
        pen = pen_for(WITS_LAYER_BODIES, "flash", ORANGE, 0.6 * left, WITS_NONE);
        pen.filled = true;
        drawer->circle(drawer->user, &pen, at, each->radius);
    }
}

static void draw_route(const body *someone, const wits_drawer *drawer)
{
    bool is_selected = someone->id == drawer->selected;
    uint64_t layers = drawer->layers | (is_selected ? drawer->selected_layers : 0);
    wits_pen pen = pen_for(WITS_LAYER_PATHS, "walk", is_selected ? WHITE : GREY, is_selected ? 0.8 : 0.3, someone->id);
    point from = someone->position;
    for (int i = someone->walk.next; (layers & WITS_LAYER_PATHS) && i < someone->walk.count; i++) {
        drawer->line(drawer->user, &pen, point_raised(from, 0), point_raised(someone->walk.waypoints[i], 0));
        from = someone->walk.waypoints[i];
    }
}

/* What a blow will reach, or where a dash will go. It fills as the moment of the effects comes nearer. */
static void draw_wind_up(const game *play, const body *someone, const wits_drawer *drawer)
{
    const act_order *order = &someone->act.order;
    const animation_rule *animation = &play->rules->animations.items[order->animation];
    double share = someone->act.elapsed / fmax(game_landing_time(play, order), play->step_seconds);
    wits_vec3 at = point_raised(someone->position, 0);
    wits_pen edge = pen_for(WITS_LAYER_BODIES, "wind_up", ORANGE, 0.9, someone->id);
    wits_pen fill = pen_for(WITS_LAYER_BODIES, "wind_up", ORANGE, 0.25, someone->id);
    fill.filled = true;
    bool is_drawn = false;
    for (int i = 0; i < animation->effects.count; i++) {
        const effect *each = &animation->effects.items[i];
        if (each->verb == EFFECT_HURT && each->to != TO_SELF) {
            double reach = each->to == TO_AROUND ? each->radius : animation->reach;
            drawer->circle(drawer->user, &edge, at, reach);
            drawer->circle(drawer->user, &fill, at, reach * share);
            is_drawn = true;
        } else if (each->verb == EFFECT_DASH && each->direction == DASH_TOWARD && order->aims) {
            point direction = point_direction(someone->position, order->aim, someone->facing);
            double length = fmin(each->distance, point_distance(someone->position, order->aim));
            point end = point_along(someone->position, direction, length);
            drawer->line(drawer->user, &edge, at, point_raised(end, 0));
            drawer->circle(drawer->user, &fill,
                           point_raised(point_along(someone->position, direction, length * share), 0), 0.5);
            is_drawn = true;
        }
    }
    if (is_drawn)
        drawer->text(drawer->user, &edge, at, animation->name.text);
}

static void draw_stun(const game *play, const body *someone, const wits_drawer *drawer)
{
    wits_vec3 at = point_raised(someone->position, 0);
    wits_pen pen = pen_for(WITS_LAYER_BODIES, "stun", YELLOW, 1, someone->id);
    drawer->circle(drawer->user, &pen, at, 0.9);
    for (int i = 0; i < play->rules->conditions.count; i++)
        if ((someone->conditions >> i & 1U) && play->rules->conditions.items[i].pauses)
            drawer->text(drawer->user, &pen, at, play->rules->conditions.items[i].name.text);
}

static void draw_body(const game *play, const body *someone, const wits_drawer *drawer)
{
    double health = someone->health / build_of(play, someone)->health;
    wits_vec3 at = point_raised(someone->position, 0);
    bool is_played = someone - play->bodies == play->player.body;
    if (someone->walk.active && !is_played)
        draw_route(someone, drawer);
    if (health < 1) {
        wits_pen pen = pen_for(WITS_LAYER_BODIES, "health", health > 0.4 && !body_is_down(play, someone) ? GREEN : RED,
                               1, someone->id);
        drawer->meter(drawer->user, &pen, at, health);
    }
    if (body_is_down(play, someone)) {
        wits_pen pen = pen_for(WITS_LAYER_BODIES, "down", RED, 1, someone->id);
        drawer->circle(drawer->user, &pen, at, 0.8);
        drawer->text(drawer->user, &pen, at, "down");
    }
    if (someone->is_paused)
        draw_stun(play, someone, drawer);
    else if (someone->act.active && !someone->act.has_landed && someone->act.order.animation != NO_INDEX)
        draw_wind_up(play, someone, drawer);
    if (is_played && play->player.aims && !play->rules->turns) {
        wits_pen pen = pen_for(WITS_LAYER_PATHS, "aim", WHITE, 0.35, someone->id);
        pen.dashed = true;
        drawer->line(drawer->user, &pen, at,
                     wits_grid_trace(play->grid, WITS_RAY_FIRE, point_raised(someone->position, 1.5),
                                     point_raised(play->player.aim, 1.5)));
    }
}

static void draw_thing(const game *play, const thing *something, const wits_drawer *drawer)
{
    const thing_rule *rule = rule_of(play, something);
    wits_vec3 at = point_raised(something->position, 0);
    double reach = fmax(reach_of(rule->pulse), reach_of(rule->ending));
    wits_pen pen = pen_for(WITS_LAYER_CLAIMS, "reach", ORANGE, rule->pulse.count ? 0.25 : 0.6, something->id);
    pen.filled = rule->pulse.count > 0;
    pen.dashed = !pen.filled;
    if (reach > 0 && !something->in_flight)
        drawer->circle(drawer->user, &pen, at, reach);
    if (something->in_flight && something->id == WITS_NONE) {
        pen = pen_for(WITS_LAYER_BODIES, "thrown", GREY, 1, WITS_NONE);
        pen.filled = true;
        drawer->circle(drawer->user, &pen, at, 0.15);
    }
}

static void draw_finish(const game *play, const wits_drawer *drawer)
{
    wits_vec3 at = point_raised(play->route.finish, 0);
    wits_pen pen = pen_for(WITS_LAYER_ROUTE, "finish", GREEN, 1, WITS_NONE);
    pen.dashed = true;
    drawer->circle(drawer->user, &pen, at, play->rules->director.safe);
    drawer->text(drawer->user, &pen, at, "finish");
}

void scenery_draw(const scenery *set, const game *play, const wits_drawer *drawer)
{
    if (play->rules->director.name.text)
        draw_finish(play, drawer);
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        if (each->life == BODY_ALIVE)
            draw_body(play, each, drawer);
    for (const thing *each = play->things; each < play->things + play->thing_count; each++)
        if (each->exists)
            draw_thing(play, each, drawer);
    for (const struct flash *each = set->flashes; each < set->flashes + FLASHES_KEPT; each++)
        if (each->until > play->time)
            draw_flash(each, (each->until - play->time) / flash_time(play), drawer);
}
