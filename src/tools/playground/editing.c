/* Arranging: putting bodies and things into a game in play, moving them and taking them out. */
#include "playground/internal.h"
#include "playground/player.h"

#include <stdio.h>
#include <string.h>

static const point limbo = {-50, -50};

static bool would_be_noticed(const thing_rule *rule)
{
    return rule->role != THING_HIDDEN || rule->landing.count || rule->pulse.count || rule->ending.count ||
           rule->terrain != NO_INDEX || rule->light.radius > 0;
}

static bool describe(placeable *found, rule_kind kind, int rule, const char *name, const char *symbol)
{
    *found = (placeable){kind, rule, name, symbol, ""};
    snprintf(found->label, sizeof found->label, "%s", name);
    for (char *gap = found->label; (gap = strchr(gap, '_')) != NULL;)
        *gap = ' ';
    return true;
}

bool arrange_placeable(const game *play, int number, placeable *found)
{
    const scenario *rules = play->rules;
    if (number < 0)
        return false;
    for (int i = 0; i < rules->cast.count; i++)
        if (!rules->cast.items[i].is_variant && number-- == 0)
            return describe(found, RULE_CAST, i, rules->cast.items[i].name.text, rules->cast.items[i].symbol);
    for (int i = 0; i < rules->things.count; i++)
        if (would_be_noticed(&rules->things.items[i]) && number-- == 0)
            return describe(found, RULE_THING, i, rules->things.items[i].name.text, rules->things.items[i].symbol);
    return false;
}

/* ---- Where there is room ---- */

static bool is_taken(const game *play, point at, int except)
{
    for (int i = 0; i < play->body_count; i++)
        if (i != except && play->bodies[i].life == BODY_ALIVE && share_a_cell(play, play->bodies[i].position, at))
            return true;
    return false;
}

static bool is_open_ground(const game *play, point at)
{
    return point_is_sane(at) && wits_grid_is_walkable(play->grid, cell_under(play, at)) &&
           wits_grid_terrain(play->grid, cell_under(play, at)) != WITS_TERRAIN_CLOSED_DOOR;
}

/* The body moves to the centre of the cell in a turn-based game, and when it would otherwise touch a wall. */
static const char *fit_body(const game *play, int cast, int who, point *at)
{
    if (!is_open_ground(play, *at))
        return "nobody can stand there";
    double radius = play->rules->bodies.items[play->rules->cast.items[cast].body].radius;
    if (play->rules->turns ||
        !wits_grid_can_walk_straight(play->grid, point_raised(*at, 0), point_raised(*at, 0), radius))
        *at = middle_of(play, cell_under(play, *at));
    return play->rules->turns && is_taken(play, *at, who) ? "someone is standing there" : NULL;
}

/* One that is terrain takes a whole cell of bare floor. */
static const char *fit_thing(const game *play, const thing_rule *rule, point *at)
{
    if (!is_open_ground(play, *at))
        return "nothing can stand there";
    if (rule->terrain == NO_INDEX)
        return NULL;
    wits_cell cell = cell_under(play, *at);
    *at = middle_of(play, cell);
    if (wits_grid_terrain(play->grid, cell) != WITS_TERRAIN_FLOOR || thing_in_cell(play, cell) != NO_INDEX)
        return "something is standing there";
    return is_taken(play, *at, NO_INDEX) ? "someone is standing there" : NULL;
}

/* ---- Placing ---- */

static const char *place_body(game *play, int cast, point at, int *made)
{
    const char *refusal = fit_body(play, cast, NO_INDEX, &at);
    if (refusal)
        return refusal;
    *made = game_spawn_body(play, cast, at, body_first_facing(play, cast, at));
    if (*made == NO_INDEX)
        return play->fault;
    if (play->rules->cast.items[cast].player && play->rules->director.name.text &&
        wits_set_player(play->ai, play->bodies[*made].id, true) != WITS_OK)
        return wits_last_error(play->ai);
    return NULL;
}

static const char *place_thing(game *play, int index, point at, int *made)
{
    const thing_rule *rule = &play->rules->things.items[index];
    const char *refusal = fit_thing(play, rule, &at);
    if (refusal)
        return refusal;
    *made = thing_spawn(play, index, at, compass_point(rule->facing), NULL);
    if (*made == NO_INDEX)
        return play->fault;
    play->things[*made].in_flight = rule->landing.count > 0;
    play->things[*made].landing = at;
    return NULL;
}

const char *arrange_place(game *play, rule_kind kind, int rule, point at, int *made)
{
    int unwanted;
    made = made ? made : &unwanted;
    *made = NO_INDEX;
    if (kind == RULE_CAST && rule >= 0 && rule < play->rules->cast.count)
        return place_body(play, rule, at, made);
    if (kind == RULE_THING && rule >= 0 && rule < play->rules->things.count)
        return place_thing(play, rule, at, made);
    return "there is no such cast member or thing";
}

/* ---- Moving and removing ---- */

static body *find_body(const game *play, int who)
{
    return who >= 0 && who < play->body_count && play->bodies[who].life != BODY_GONE ? &play->bodies[who] : NULL;
}

static thing *find_thing(const game *play, int what)
{
    return what >= 0 && what < play->thing_count && play->things[what].exists ? &play->things[what] : NULL;
}

static const char *pose(game *play, body *someone, point position, point facing)
{
    crowd_put(play, someone, position);
    someone->facing = facing;
    wits_set_pose(play->ai, someone->id, game_floor_at(play, position), point_raised(facing, 0));
    return NULL;
}

const char *arrange_move_body(game *play, int who, point to)
{
    body *someone = find_body(play, who);
    const char *refusal = someone ? fit_body(play, someone->cast, who, &to) : "there is no such body";
    if (refusal)
        return refusal;
    if (someone->position.x == limbo.x)
        body_publish_visibility(play, someone);
    walking_reroute(someone);
    return pose(play, someone, to, someone->facing);
}

const char *arrange_turn_body(game *play, int who, point facing)
{
    body *someone = find_body(play, who);
    if (!someone || !point_is_sane(facing))
        return someone ? "that is no direction" : "there is no such body";
    return pose(play, someone, someone->position, point_direction((point){0, 0}, facing, someone->facing));
}

const char *arrange_hide_body(game *play, int who)
{
    body *someone = find_body(play, who);
    if (!someone)
        return "there is no such body";
    wits_set_visibility(play->ai, someone->id, 0);
    return pose(play, someone, limbo, someone->facing);
}

bool arrange_is_reading(const game *play, const char *name)
{
    return readings_number(play, name) != NO_INDEX && !readings_is_shared_fact(play, name);
}

const char *arrange_set_reading(game *play, int who, const char *name, double value)
{
    body *someone = find_body(play, who);
    int number = readings_number(play, name);
    if (!someone || number == NO_INDEX || !(value >= 0 && value <= 1e6))
        return "that is no value for a fact that the game keeps";
    int condition = number - FIXED_READINGS - play->rules->items.count;
    const char *refusal = NULL;
    if (condition < 0)
        refusal = readings_change(play, someone, number, (int)value);
    else
        body_set_condition(play, someone, condition, value != 0);
    someone->is_doubtful = true;
    readings_publish(play, someone, false);
    return refusal;
}

const char *arrange_move_thing(game *play, int what, point to)
{
    thing *something = find_thing(play, what);
    if (!something)
        return "there is no such thing";
    const thing_rule *rule = rule_of(play, something);
    if (rule->terrain != NO_INDEX && point_is_sane(to) && share_a_cell(play, something->position, to))
        return NULL;
    const char *refusal = fit_thing(play, rule, &to);
    if (refusal)
        return refusal;
    if (rule->terrain != NO_INDEX) {
        wits_grid_set_terrain(play->grid, cell_under(play, something->position), WITS_TERRAIN_FLOOR);
        wits_grid_set_terrain(play->grid, cell_under(play, to), (wits_terrain)rule->terrain);
    }
    something->position = something->landing = to;
    if (something->id != WITS_NONE)
        wits_set_pose(play->ai, something->id, point_raised(to, rule->height), wits_vec(0, 0, 0));
    thing_shine(play, something);
    return NULL;
}

const char *arrange_remove_body(game *play, int who)
{
    body *someone = find_body(play, who);
    if (someone)
        body_remove(play, someone);
    return someone ? NULL : "there is no such body";
}

const char *arrange_remove_thing(game *play, int what)
{
    thing *something = find_thing(play, what);
    if (something)
        thing_remove(play, something);
    return something ? NULL : "there is no such thing";
}
