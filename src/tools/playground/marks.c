/* Marks: loading the level, and reading what each of its markers and objects stands for. */
#include "playground/internal.h"
#include "support/format.h"
#include "support/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_tiled(const level *source)
{
    return source->format == LEVEL_TILED_XML || source->format == LEVEL_TILED_JSON;
}

/* ---- Meanings ---- */

static bool find_meaning(const scenario *rules, const char *name, mark *marked)
{
    marked->cast = scenario_find(rules, RULE_CAST, name);
    marked->thing_rule = marked->cast == NO_INDEX ? scenario_find(rules, RULE_THING, name) : NO_INDEX;
    return marked->cast != NO_INDEX || marked->thing_rule != NO_INDEX;
}

static spelling nearest_meaning(const scenario *rules, const char *name)
{
    spelling search = {.typed = name};
    for (int i = 0; i < rules->cast.count; i++)
        wits_spelling_offer(&search, rules->cast.items[i].name.text);
    for (int i = 0; i < rules->things.count; i++)
        wits_spelling_offer(&search, rules->things.items[i].name.text);
    return search;
}

static bool check_markers(const scenario *rules, wits_error *error)
{
    for (int k = 0; k < rules->markers.count; k++) {
        const marker_rule *each = &rules->markers.items[k];
        mark unused;
        if (find_meaning(rules, each->meaning.text, &unused))
            continue;
        spelling search = nearest_meaning(rules, each->meaning.text);
        return game_refuse(error, each->meaning.where, "marker \"%s\" means \"%s\", which is no cast member or thing%s",
                           each->key.text, each->meaning.text, wits_spelling_hint(&search).text);
    }
    return true;
}

/* A kind that `markers` leaves out may itself be the name of a cast member or a thing. One that is drawn into the grid
 * gets its thing from its terrain, and so means neither. */
static bool read_meaning(const scenario *rules, const level_object *object, mark *marked)
{
    for (int i = 0; i < rules->markers.count; i++)
        if (strcmp(rules->markers.items[i].key.text, object->kind) == 0)
            return find_meaning(rules, rules->markers.items[i].meaning.text, marked);
    bool is_found = find_meaning(rules, object->kind, marked);
    if (object->is_terrain && marked->thing_rule != NO_INDEX && rules->things.items[marked->thing_rule].generated)
        marked->thing_rule = NO_INDEX;
    return is_found || object->is_terrain;
}

/* Scenery and notes have no class. */
static bool is_passed_over(const scenario *rules, const level_object *object)
{
    return !*object->kind || scenario_ignores(rules, object->kind) || scenario_ignores(rules, object->layer);
}

static bool refuse_kind(const scenario *rules, const level *source, const char *kind, const char *where,
                        wits_error *error)
{
    if (!is_tiled(source))
        return game_refuse(error, where, "the marker \"%s\" has no meaning; add it to \"markers\" in scenario.lua",
                           kind);
    spelling search = nearest_meaning(rules, kind);
    wits_spelling_offer(&search, "door");
    for (int i = 0; level_terrain_name((wits_terrain)i); i++)
        wits_spelling_offer(&search, level_terrain_name((wits_terrain)i));
    return game_refuse(error, where,
                       "the class \"%s\" is no cast member, thing or terrain%s; give it a meaning under \"markers\" in "
                       "scenario.lua, or list it under \"ignore\"",
                       kind, wits_spelling_hint(&search).text);
}

/* ---- From objects to marks ---- */

/* By kind, `order` and reading order, so that the markers 1 to 9 make a route. `index` holds the reading order. */
static int compare_marks(const void *first, const void *second)
{
    const mark *a = first;
    const mark *b = second;
    int by_kind = strcmp(a->kind, b->kind);
    return by_kind ? by_kind : a->rank != b->rank ? a->rank - b->rank : a->index - b->index;
}

/* A line or an outline that has a name is the route of that name. */
static bool name_route(scenario *rules, const char *name, named_values *props)
{
    named_value *items = scenario_allocate(rules, ((size_t)props->count + 1) * sizeof *items);
    const char *kept = scenario_keep(rules, name);
    if (!items || !kept)
        return false;
    items[0] = (named_value){{"route", NULL}, wits_string(kept)};
    for (int i = 0; i < props->count; i++)
        items[i + 1] = props->items[i];
    *props = (named_values){items, props->count + 1};
    return true;
}

static bool read_object(game *play, const level *source, const level_object *object, const char *where,
                        wits_error *error)
{
    mark read = {.position = point_under(object->position), .has_own_name = is_tiled(source) && *object->name};
    if (!read_meaning(play->rules, object, &read))
        return refuse_kind(play->rules, source, object->kind, where, error);
    game_copy_name(play, read.name, object->name);
    game_copy_name(play, read.kind, object->kind);
    if (object->rotation != 0)
        read.facing = point_under(object->facing);
    if (!properties_read(play, source, object, &read, where, error))
        return false;
    bool is_terrain = read.cast == NO_INDEX && read.thing_rule == NO_INDEX;
    if (is_terrain) {
        play->fittings[play->fitting_count++] = read;
        return true;
    }
    if (object->point_count && read.has_own_name && !name_route(play->rules, object->name, &read.props))
        return game_refuse(error, where, "out of memory");
    read.has_own_name = read.has_own_name && object->point_count == 0;
    for (size_t i = 0; i < object->point_count || i == 0; i++) {
        read.position = object->point_count ? point_under(object->points[i]) : read.position;
        read.index = play->mark_count;
        play->marks[play->mark_count++] = read;
        wits_cell cell = wits_grid_cell_at(source->grid, point_raised(read.position, 0));
        if (cell.x < 0 || cell.y < 0 || cell.x >= wits_grid_width(source->grid) ||
            cell.y >= wits_grid_height(source->grid))
            return game_refuse(error, where, "this %s is off the map", object->kind);
        if (read.cast != NO_INDEX && !wits_grid_is_walkable(source->grid, cell))
            return game_refuse(error, where, "this %s is in a %s, where nobody can stand", object->kind,
                               level_terrain_name(wits_grid_terrain(source->grid, cell)));
    }
    return true;
}

static bool read_marks(game *play, const level *source, const char *path, wits_error *error)
{
    const scenario *rules = play->rules;
    size_t most = 1;
    for (size_t i = 0; i < source->object_count; i++)
        most += source->objects[i].point_count + 1;
    free(play->marks);
    free(play->fittings);
    play->marks = calloc(most, sizeof *play->marks);
    play->fittings = calloc(source->object_count + 1, sizeof *play->fittings);
    play->mark_count = play->fitting_count = 0;
    if (!play->marks || !play->fittings)
        return game_refuse(error, path, "out of memory");
    for (size_t i = 0; i < source->object_count; i++) {
        char where[MAX_SCENARIO_PATH + 16];
        wits_format(where, sizeof where, "%s:%d", path, source->objects[i].line);
        if (!is_passed_over(rules, &source->objects[i]) &&
            !read_object(play, source, &source->objects[i], where, error))
            return false;
    }
    qsort(play->marks, (size_t)play->mark_count, sizeof *play->marks, compare_marks);
    int counts[2 * MAX_RULES] = {0};
    for (mark *each = play->marks; each < play->marks + play->mark_count; each++)
        each->order =
            ++counts[each->cast != NO_INDEX ? original_cast(rules, each->cast) : MAX_RULES + each->thing_rule];
    return true;
}

/* Whether the level is marked for this scenario. A Tiled map is if it has one of the cast. Any other needs every kind
 * of mark, and no marker without a meaning. */
static bool brings_its_own_marks(const game *play)
{
    const level *other = &play->level;
    for (size_t i = 0; i < other->object_count; i++) {
        mark read;
        bool has_meaning = read_meaning(play->rules, &other->objects[i], &read);
        if (is_tiled(other) ? read.cast != NO_INDEX && !is_passed_over(play->rules, &other->objects[i]) : !has_meaning)
            return is_tiled(other);
    }
    for (int i = 0; i < play->mark_count && !is_tiled(other); i++) {
        bool found = i > 0 && strcmp(play->marks[i].kind, play->marks[i - 1].kind) == 0;
        for (size_t k = 0; k < other->object_count && !found; k++)
            found = strcmp(other->objects[k].kind, play->marks[i].kind) == 0;
        if (!found)
            return false;
    }
    return !is_tiled(other);
}

/* ---- Loading ---- */

bool scenario_level_options(scenario *rules, wits_grid_config *grid, level_options *options)
{
    level_layer_rule *layers = scenario_allocate(rules, ((size_t)rules->layers.count + 1) * sizeof *layers);
    if (!layers)
        return false;
    for (int i = 0; i < rules->layers.count; i++)
        layers[i] = (level_layer_rule){rules->layers.items[i].key.text, (wits_terrain)rules->layers.items[i].terrain};
    *grid = wits_default_grid_config();
    grid->cell_size = rules->cell_size;
    grid->ambient_light = rules->ambient_light;
    *options = (level_options){.grid = grid, .layers = layers, .layer_count = (size_t)rules->layers.count};
    return true;
}

static void note_file(void *files, const char *path)
{
    stamps_add(files, path);
}

/* `text` stands in for the file, unless it is NULL. */
static bool load_level(game *play, const game_options *given, const char *path, const char *text, bool by_layers,
                       wits_error *error)
{
    size_t length = text ? strlen(text) : 0;
    if (!text && given->read_file && (text = given->read_file(given->user, path, &length)) == NULL)
        return game_refuse(error, path, "cannot open the level");
    wits_grid_config config;
    level_options options;
    if (!scenario_level_options(play->rules, &config, &options))
        return game_refuse(error, path, "out of memory");
    options.layer_count = by_layers ? options.layer_count : 0;
    options.user = given->watch ? &play->watch.files : given->user;
    options.opening = given->watch ? note_file : NULL;
    options.read = given->read_file;
    level_dispose(&play->level);
    bool loaded = text ? level_parse_with(&play->level, path, text, length, &options, error)
                       : level_load_with(&play->level, path, &options, error);
    play->grid = play->level.grid;
    return loaded;
}

/* A map that was drawn for another scenario lacks this one's layers, so its terrain is guessed from its layers'
 * names. */
static bool load_other_level(game *play, const game_options *options, wits_error *error)
{
    return load_level(play, options, options->map, NULL, true, error) ||
           (play->rules->layers.count > 0 && load_level(play, options, options->map, NULL, false, error));
}

bool marks_load(game *play, const game_options *options, wits_error *error)
{
    const char *home = options->room ? "the room" : play->rules->level_path;
    const char *map = options->map;
    if (!check_markers(play->rules, error) || !load_level(play, options, home, options->room, true, error) ||
        !read_marks(play, &play->level, home, error) || (map && !load_other_level(play, options, error)))
        return false;
    play->is_staged = map && !brings_its_own_marks(play);
    if (!play->is_staged)
        return !map || read_marks(play, &play->level, map, error);
    play->fitting_count = 0;
    return staging_place_marks(play, map, error);
}
