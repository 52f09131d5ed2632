/* Things: places, doors, lights, pickups, and whatever is thrown or burns. A thing changes by becoming another rule. */
#include "playground/internal.h"

#include "support/format.h"

#include <stdio.h>
#include <string.h>

static const double platform_radius = 1.3; /* metres, for a thing with no `radius`: it takes in a step aside */

wits_vec3 game_floor_at(const game *play, point at)
{
    double height = 0;
    for (int i = 0; play->rules->has_platforms && i < play->thing_count; i++) {
        const thing_rule *rule = rule_of(play, &play->things[i]);
        if (play->things[i].exists && rule->height > height &&
            point_distance(at, play->things[i].position) <= (rule->radius > 0 ? rule->radius : platform_radius))
            height = rule->height;
    }
    return point_raised(at, height);
}

void thing_shine(game *play, thing *something)
{
    const thing_rule *rule = rule_of(play, something);
    wits_light light = wits_default_light();
    light.position = point_raised(something->position, rule->light.height);
    light.radius = rule->light.radius;
    light.brightness = rule->light.brightness;
    bool is_on = something->exists && light.radius > 0;
    light.radius = something->shine.radius > 0 ? something->shine.radius : light.radius;
    light.brightness = something->shine.brightness > 0 ? something->shine.brightness : light.brightness;
    if (is_on && something->light)
        wits_grid_set_light(play->grid, something->light, &light);
    else if (is_on && wits_grid_add_light(play->grid, &light, &something->light) != WITS_OK)
        wits_report_error(play->ai, wits_grid_last_error(play->grid));
    if (something->light)
        wits_grid_switch_light(play->grid, something->light, is_on);
    play->redrawings += something->light || rule->terrain != NO_INDEX;
}

void thing_set_count(game *play, thing *something, int item, int count)
{
    something->items[item] = count;
    if (something->id != WITS_NONE)
        wits_set_prop(play->ai, something->id, play->rules->items.items[item].name.text, wits_integer(count));
}

static void take_on_rule(game *play, thing *something, int index)
{
    const thing_rule *rule = &play->rules->things.items[index];
    something->rule = index;
    play->is_settled[something - play->things] = false;
    something->ends_at = play->time + rule->lasts;
    something->pulse_at = rule->pulse.count ? play->time + rule->every : INFINITY;
    readings_set_props(play, something->id, rule->props);
    for (int i = 0; i < rule->items.count; i++)
        thing_set_count(play, something, rule->items.items[i].item, rule->items.items[i].amount);
    if (rule->terrain != NO_INDEX)
        wits_grid_set_terrain(play->grid, cell_under(play, something->position), (wits_terrain)rule->terrain);
    thing_shine(play, something);
}

static bool tell_runtime(game *play, thing *something, const thing_rule *rule, point facing)
{
    wits_object_def def = wits_default_object_def();
    def.kind = thing_kind(rule);
    def.name = something->name;
    def.position = point_raised(something->position, rule->height);
    def.facing = point_raised(facing, 0);
    def.radius = rule->radius;
    def.key = THING_KEY + (uint64_t)(something - play->things) + 1;
    something->id = rule->role == THING_PLACE ? wits_add_place(play->ai, &def) : wits_add_entity(play->ai, &def);
    return something->id != WITS_NONE &&
           (rule->role != THING_HAZARD || wits_set_aspect(play->ai, something->id, WITS_ASPECT_HAZARD) == WITS_OK);
}

/* A slot is not used again in the step that freed it, nor while an act or a mark still names it. */
static bool is_slot_free(const game *play, int index)
{
    const thing *slot = &play->things[index];
    bool is_free = !slot->exists && slot->ends_at < play->time;
    for (int i = 0; is_free && i < play->body_count; i++)
        is_free = !play->bodies[i].act.active || play->bodies[i].act.order.thing != index;
    for (int i = 0; is_free && i < play->mark_count; i++)
        is_free = play->marks[i].thing_rule == NO_INDEX || play->marks[i].index != index;
    return is_free;
}

int thing_next_unsettled(const game *play, int from)
{
    const bool *found = memchr(play->is_settled + from, false, (size_t)(play->thing_count - from));
    return found ? (int)(found - play->is_settled) : play->thing_count;
}

int thing_spawn(game *play, int rule_index, point position, point facing, const char *name)
{
    int index = play->tick ? thing_next_unsettled(play, 0) : play->thing_count;
    while (index < play->thing_count && !is_slot_free(play, index))
        index = thing_next_unsettled(play, index + 1);
    if (index == play->thing_capacity) {
        play->fault = "the game has no room for another thing: at most 2,048 can be added to the level's own";
        return NO_INDEX;
    }
    const thing_rule *rule = &play->rules->things.items[rule_index];
    thing *something = &play->things[index];
    *something = (thing){.rule = rule_index, .owner = NO_INDEX, .position = position, .light = something->light};
    wits_cell cell = cell_under(play, position);
    if (name)
        game_copy_name(play, something->name, name);
    else
        wits_format(something->name, sizeof something->name, "%.20s@%d,%d",
                    rule->generated ? thing_kind(rule) : rule->name.text, cell.x & 0xFFF, cell.y & 0xFFF);
    if (rule->role != THING_HIDDEN && !tell_runtime(play, something, rule, facing)) {
        play->fault = wits_last_error(play->ai);
        return NO_INDEX;
    }
    something->exists = true;
    take_on_rule(play, something, rule_index);
    play->thing_count += index == play->thing_count;
    return index;
}

int game_spawn_thing(game *play, int rule, point position)
{
    return thing_spawn(play, rule, position, (point){1, 0}, NULL);
}

int thing_in_cell(const game *play, wits_cell cell)
{
    for (int i = 0; i < play->thing_count; i++) {
        const thing *each = &play->things[i];
        if (!each->exists || rule_of(play, each)->terrain == NO_INDEX)
            continue;
        wits_cell its = cell_under(play, each->position);
        if (its.x == cell.x && its.y == cell.y)
            return i;
    }
    return NO_INDEX;
}

void thing_become(game *play, thing *something, int rule, const char *change, int by)
{
    named_values old = rule_of(play, something)->props;
    for (int i = 0; something->id != WITS_NONE && i < old.count; i++)
        wits_set_prop(play->ai, something->id, old.items[i].key.text, wits_nil());
    take_on_rule(play, something, rule);
    if (something->id != WITS_NONE)
        wits_mark_change(play->ai, something->id, change, by == NO_INDEX ? WITS_NONE : play->bodies[by].id);
}

void thing_remove(game *play, thing *something)
{
    if (something->id != WITS_NONE)
        wits_remove(play->ai, something->id);
    if (rule_of(play, something)->terrain != NO_INDEX)
        wits_grid_set_terrain(play->grid, cell_under(play, something->position), WITS_TERRAIN_FLOOR);
    something->exists = play->is_settled[something - play->things] = false;
    something->ends_at = play->time;
    thing_shine(play, something);
}
