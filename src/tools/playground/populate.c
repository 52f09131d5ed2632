/* Filling the level: marks, doors, windows and cover become bodies and things. */
#include "playground/internal.h"
#include "support/format.h"
#include "support/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* On a staged map, cover is made only this near to a mark: a large map has tens of thousands of places. */
static const double staged_cover_range = 30;

static bool realise_mark(game *play, mark *marked, wits_error *error)
{
    bool is_turned = point_dot(marked->facing, marked->facing) > 0;
    if (marked->cast != NO_INDEX) {
        const cast_rule *cast = &play->rules->cast.items[marked->cast];
        point facing = is_turned ? marked->facing : body_first_facing(play, marked->cast, marked->position);
        marked->index =
            body_spawn(play, marked->cast, marked->position, facing, marked->has_own_name ? marked->name : NULL);
        return marked->index != NO_INDEX ||
               game_refuse(error, cast->name.where, "cast \"%s\": %s", cast->name.text, play->fault);
    }
    const thing_rule *rule = &play->rules->things.items[marked->thing_rule];
    char name[NAME_SIZE];
    wits_format(name, sizeof name, "%.19s_%d", rule->name.text, marked->order);
    marked->index = thing_spawn(play, marked->thing_rule, marked->position,
                                is_turned ? marked->facing : compass_point(rule->facing),
                                marked->has_own_name ? marked->name : name);
    if (marked->index == NO_INDEX)
        return game_refuse(error, rule->name.where, "thing \"%s\": %s", rule->name.text, play->fault);
    if (rule->role != THING_HIDDEN) {
        wits_set_prop(play->ai, play->things[marked->index].id, "marker", wits_string(marked->kind));
        wits_set_prop(play->ai, play->things[marked->index].id, "order", wits_integer(marked->order));
    }
    thing *made = &play->things[marked->index];
    readings_set_props(play, made->id, marked->props);
    made->shine = marked->light;
    thing_shine(play, made);
    return true;
}

/* Never zero. */
static uint64_t cell_key(const game *play, point at)
{
    wits_cell cell = cell_under(play, at);
    return (uint64_t)(cell.x + 2) << 32 | (uint32_t)cell.y;
}

static void generate_fitting(game *play, const map *fittings, int rule, point at)
{
    uint64_t place = wits_map_get(fittings, cell_key(play, at));
    const mark *drawn = place ? &play->fittings[place - 1] : NULL;
    int made = thing_spawn(play, rule, at, compass_point(0), drawn && drawn->has_own_name ? drawn->name : NULL);
    if (drawn && made != NO_INDEX)
        readings_set_props(play, play->things[made].id, drawn->props);
}

/* Counts the things that stand for cells of their terrain, and makes them unless `only_count`. */
static int generate_from_terrain(game *play, bool only_count)
{
    int count = 0;
    map fittings = {0}; /* by cell: the place of the last one drawn there, plus one */
    for (int i = 0; !only_count && i < play->fitting_count; i++)
        if (!wits_map_put(NULL, &fittings, cell_key(play, play->fittings[i].position), (uint64_t)i + 1))
            play->fault = "out of memory";
    for (int rule = 0; rule < play->rules->things.count; rule++) {
        const thing_rule *each = &play->rules->things.items[rule];
        for (int32_t y = 0; each->generated && y < wits_grid_height(play->grid); y++) {
            for (int32_t x = 0; x < wits_grid_width(play->grid); x++) {
                if ((int)wits_grid_terrain(play->grid, wits_cell_of(x, y)) != each->terrain)
                    continue;
                count++;
                if (!only_count && !play->fault)
                    generate_fitting(play, &fittings, rule, middle_of(play, wits_cell_of(x, y)));
            }
        }
    }
    wits_map_dispose(NULL, &fittings);
    return count;
}

static bool is_on_stage(const game *play, point at)
{
    bool found = !play->is_staged;
    for (int i = 0; i < play->mark_count && !found; i++)
        found = point_distance(at, play->marks[i].position) <= staged_cover_range;
    return found;
}

static void generate_cover(game *play)
{
    for (uint32_t i = 1; !play->fault && i <= wits_grid_cover_count(play->grid); i++) {
        wits_cover_info cover = *wits_grid_cover(play->grid, i);
        point at = point_under(cover.position);
        if (!is_on_stage(play, at))
            continue;
        int made = thing_spawn(play, play->rules->cover, at, point_under(cover.direction), NULL);
        if (made == NO_INDEX)
            return;
        play->things[made].is_derived = true;
        wits_set_prop(play->ai, play->things[made].id, "low", wits_boolean(cover.low));
        wits_set_prop(play->ai, play->things[made].id, "direction", wits_vector(cover.direction));
        wits_set_prop(play->ai, play->things[made].id, "peek", wits_vector(cover.peek));
    }
}

/* WITS_NONE when the scenario asks for no such thing, or it is off stage or hidden. */
static wits_id generate_landmark(game *play, int rule, wits_vec3 position)
{
    if (rule == NO_INDEX || play->fault || !is_on_stage(play, point_under(position)))
        return WITS_NONE;
    int made = thing_spawn(play, rule, point_under(position), compass_point(0), NULL);
    if (made == NO_INDEX)
        return WITS_NONE;
    play->things[made].is_derived = true;
    return play->things[made].id;
}

static void generate_rooms(game *play)
{
    for (uint32_t i = 1; play->rules->rooms != NO_INDEX && i <= wits_grid_room_count(play->grid); i++) {
        wits_room_info room = *wits_grid_room(play->grid, i);
        wits_id id = generate_landmark(play, play->rules->rooms, room.center);
        if (id != WITS_NONE)
            wits_set_prop(play->ai, id, "area", wits_number(room.area));
    }
    for (uint32_t i = 1; play->rules->chokepoints != NO_INDEX && i <= wits_grid_portal_count(play->grid); i++) {
        wits_portal_info portal = *wits_grid_portal(play->grid, i);
        bool is_a_way = wits_grid_is_walkable(play->grid, cell_under(play, point_under(portal.position)));
        wits_id id = is_a_way ? generate_landmark(play, play->rules->chokepoints, portal.position) : WITS_NONE;
        if (id != WITS_NONE)
            wits_set_prop(play->ai, id, "width", wits_number(portal.width));
    }
}

void populate_derived(game *play)
{
    if (play->rules->cover != NO_INDEX)
        generate_cover(play);
    generate_rooms(play);
}

static bool make_room(game *play)
{
    /* Marks may change the terrain, and each can add a few places of cover. */
    int cover = play->rules->cover == NO_INDEX ? 0 : (int)wits_grid_cover_count(play->grid) + 8 * play->mark_count;
    bool has_rooms = play->rules->rooms != NO_INDEX || play->rules->chokepoints != NO_INDEX;
    int rooms = has_rooms ? (int)(wits_grid_room_count(play->grid) + wits_grid_portal_count(play->grid)) : 0;
    play->body_capacity = play->mark_count + SPARE_SLOTS;
    play->thing_capacity = play->body_capacity + generate_from_terrain(play, true) + cover + rooms;
    play->bodies = calloc((size_t)play->body_capacity, sizeof *play->bodies);
    play->crowd = calloc((size_t)play->body_capacity, sizeof *play->crowd);
    play->things = calloc((size_t)play->thing_capacity, sizeof *play->things);
    play->is_settled = calloc((size_t)play->thing_capacity, sizeof *play->is_settled);
    return play->bodies && play->crowd && play->things && play->is_settled;
}

bool populate_level(game *play, wits_error *error)
{
    const char *where = play->rules->level.where;
    if (!make_room(play))
        return game_refuse(error, where, "out of memory");
    generate_from_terrain(play, false);
    for (int i = 0; i < play->mark_count && !play->fault; i++)
        if (!realise_mark(play, &play->marks[i], error))
            return false;
    populate_derived(play);
    if (play->fault)
        return game_refuse(error, where, "%s", play->fault);
    for (int i = 0; i < play->rules->cast.count; i++)
        if (!intruder_check_steps(play, &play->rules->cast.items[i], error))
            return false;
    return wits_grid_prepare(play->grid) == WITS_OK ||
           game_refuse(error, where, "%s", wits_grid_last_error(play->grid));
}
