/* Filling the level: markers become marks, and marks, doors, windows and cover become bodies and things. */
#include "playground/parts.h"
#include "playground/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* On a staged map, cover is made only this near to a mark: a large map has tens of thousands of places. */
static const double staged_cover_range = 30;

/* ---- Marks ---- */

static bool find_meaning(const scenario *rules, const char *name, mark *marked)
{
    marked->cast = scenario_find(rules, RULE_CAST, name);
    marked->thing_rule = marked->cast == NO_INDEX ? scenario_find(rules, RULE_THING, name) : NO_INDEX;
    return marked->cast != NO_INDEX || marked->thing_rule != NO_INDEX;
}

static bool check_markers(const scenario *rules, wits_error *error)
{
    for (int k = 0; k < rules->markers.count; k++) {
        const marker_rule *each = &rules->markers.items[k];
        mark unused;
        if (find_meaning(rules, each->meaning.text, &unused))
            continue;
        spelling search = spelling_of(each->meaning.text);
        for (int i = 0; i < rules->cast.count; i++)
            spelling_offer(&search, "", rules->cast.items[i].name.text);
        for (int i = 0; i < rules->things.count; i++)
            spelling_offer(&search, "", rules->things.items[i].name.text);
        return game_refuse(error, each->meaning.where, "marker \"%s\" means \"%s\", which is no cast member or thing%s",
                           each->key.text, each->meaning.text, search.hint);
    }
    return true;
}

/* A kind that `markers` leaves out may itself be the name of a cast member or a thing. */
static bool read_mark(const scenario *rules, const level_object *object, mark *marked)
{
    const char *meaning = object->kind;
    for (int i = 0; i < rules->markers.count; i++)
        if (strcmp(rules->markers.items[i].key.text, object->kind) == 0)
            meaning = rules->markers.items[i].meaning.text;
    snprintf(marked->name, sizeof marked->name, "%s", object->name);
    snprintf(marked->kind, sizeof marked->kind, "%s", object->kind);
    marked->position = point_under(object->position);
    return find_meaning(rules, meaning, marked);
}

/* By kind, and then in reading order, so that the markers 1 to 9 make a route. `index` holds the reading order. */
static int compare_marks(const void *first, const void *second)
{
    const mark *a = first;
    const mark *b = second;
    int by_kind = strcmp(a->kind, b->kind);
    return by_kind ? by_kind : a->index - b->index;
}

static bool read_marks(game *play, const level *source, const char *path, wits_error *error)
{
    const scenario *rules = play->rules;
    free(play->marks);
    play->marks = calloc(source->object_count + 1, sizeof *play->marks);
    if (!play->marks)
        return game_refuse(error, path, "out of memory");
    play->mark_count = (int)source->object_count;
    for (int i = 0; i < play->mark_count; i++) {
        const level_object *object = &source->objects[i];
        char where[MAX_SCENARIO_PATH + 16];
        play->marks[i].index = i;
        if (read_mark(rules, object, &play->marks[i]))
            continue;
        snprintf(where, sizeof where, "%s:%d", path, object->line);
        return game_refuse(error, where, "the marker \"%s\" has no meaning; add it to \"markers\" in scenario.lua",
                           object->kind);
    }
    qsort(play->marks, source->object_count, sizeof *play->marks, compare_marks);
    int counts[2 * MAX_RULES] = {0};
    for (mark *each = play->marks; each < play->marks + play->mark_count; each++)
        each->order = ++counts[each->cast != NO_INDEX ? each->cast : rules->cast.count + each->thing_rule];
    return true;
}

/* Whether the level is marked for this scenario: it has every kind of mark, and no marker without a meaning. */
static bool brings_its_own_marks(const game *play)
{
    const level *other = &play->level;
    for (size_t i = 0; i < other->object_count; i++) {
        mark unused;
        if (!read_mark(play->rules, &other->objects[i], &unused))
            return false;
    }
    for (int i = 0; i < play->mark_count; i++) {
        bool found = i > 0 && strcmp(play->marks[i].kind, play->marks[i - 1].kind) == 0;
        for (size_t k = 0; k < other->object_count && !found; k++)
            found = strcmp(other->objects[k].kind, play->marks[i].kind) == 0;
        if (!found)
            return false;
    }
    return true;
}

static bool load_level(game *play, const char *path, wits_error *error)
{
    wits_grid_config config = wits_default_grid_config();
    config.cell_size = play->rules->cell_size;
    config.ambient_light = play->rules->ambient_light;
    level_dispose(&play->level);
    bool loaded = level_load(&play->level, path, &config, error);
    play->grid = play->level.grid;
    return loaded;
}

bool populate_marks(game *play, const char *map, wits_error *error)
{
    const char *home = play->rules->level_path;
    if (!check_markers(play->rules, error) || !load_level(play, home, error) ||
        !read_marks(play, &play->level, home, error) || (map && !load_level(play, map, error)))
        return false;
    play->is_staged = map && !brings_its_own_marks(play);
    if (play->is_staged)
        return staging_place_marks(play, map, error);
    return !map || read_marks(play, &play->level, map, error);
}

/* ---- Bodies and things ---- */

static bool realise_mark(game *play, mark *marked, wits_error *error)
{
    if (marked->cast != NO_INDEX) {
        const cast_rule *cast = &play->rules->cast.items[marked->cast];
        point facing = body_first_facing(play, marked->cast, marked->position);
        marked->index = game_spawn_body(play, marked->cast, marked->position, facing);
        return marked->index != NO_INDEX ||
               game_refuse(error, cast->name.where, "cast \"%s\": %s", cast->name.text, play->fault);
    }
    const thing_rule *rule = &play->rules->things.items[marked->thing_rule];
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.19s_%d", rule->name.text, marked->order);
    marked->index = thing_spawn(play, marked->thing_rule, marked->position, compass_point(rule->facing), name);
    if (marked->index == NO_INDEX)
        return game_refuse(error, rule->name.where, "thing \"%s\": %s", rule->name.text, play->fault);
    if (rule->role != THING_HIDDEN) {
        wits_set_prop(play->ai, play->things[marked->index].id, "marker", wits_string(marked->kind));
        wits_set_prop(play->ai, play->things[marked->index].id, "order", wits_integer(marked->order));
    }
    return true;
}

/* Counts the things that stand for cells of their terrain, and makes them unless `only_count`. */
static int generate_from_terrain(game *play, bool only_count)
{
    int count = 0;
    for (int rule = 0; rule < play->rules->things.count; rule++) {
        const thing_rule *each = &play->rules->things.items[rule];
        for (int32_t y = 0; each->generated && y < wits_grid_height(play->grid); y++) {
            for (int32_t x = 0; x < wits_grid_width(play->grid); x++) {
                if ((int)wits_grid_terrain(play->grid, wits_cell_of(x, y)) != each->terrain)
                    continue;
                count++;
                if (!only_count && !play->fault)
                    game_spawn_thing(play, rule, middle_of(play, wits_cell_of(x, y)));
            }
        }
    }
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
        wits_grid_cover cover = *wits_grid_get_cover(play->grid, i);
        point at = point_under(cover.position);
        if (!is_on_stage(play, at))
            continue;
        int made = thing_spawn(play, play->rules->cover, at, point_under(cover.direction), NULL);
        if (made == NO_INDEX)
            return;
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
    return made == NO_INDEX ? WITS_NONE : play->things[made].id;
}

static void generate_rooms(game *play)
{
    for (uint32_t i = 1; play->rules->rooms != NO_INDEX && i <= wits_grid_room_count(play->grid); i++) {
        wits_grid_room room = *wits_grid_get_room(play->grid, i);
        wits_id id = generate_landmark(play, play->rules->rooms, room.center);
        if (id != WITS_NONE)
            wits_set_prop(play->ai, id, "area", wits_number(room.area));
    }
    for (uint32_t i = 1; play->rules->chokepoints != NO_INDEX && i <= wits_grid_portal_count(play->grid); i++) {
        wits_grid_portal portal = *wits_grid_get_portal(play->grid, i);
        bool is_a_way = wits_grid_is_walkable(play->grid, cell_under(play, point_under(portal.position)));
        wits_id id = is_a_way ? generate_landmark(play, play->rules->chokepoints, portal.position) : WITS_NONE;
        if (id != WITS_NONE)
            wits_set_prop(play->ai, id, "width", wits_number(portal.width));
    }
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
    return play->bodies && play->crowd && play->things;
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
    if (play->rules->cover != NO_INDEX)
        generate_cover(play);
    generate_rooms(play);
    if (play->fault)
        return game_refuse(error, where, "%s", play->fault);
    for (int i = 0; i < play->rules->cast.count; i++)
        if (!intruder_check_steps(play, &play->rules->cast.items[i], error))
            return false;
    return wits_grid_prepare(play->grid) == WITS_OK ||
           game_refuse(error, where, "%s", wits_grid_last_error(play->grid));
}
