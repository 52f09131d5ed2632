/* `wits level`: what a level file was read as. */
#include "level/level.h"
#include "cli/commands.h"
#include "common/json.h"
#include "playground/scenario.h"
#include "support/enum_counts.h"

enum {
    WIDEST_DRAWING = 160, /* cells */
    MAX_WALL_LAYERS = 64
};

/* In the order of level_layer_type and of level_file_role. */
static const char *const layer_types[] = {"tiles", "objects", "image", "group"};
static const char *const file_roles[] = {"map", "tileset", "template"};

static void count_terrain(const wits_grid *grid, int counts[TERRAIN_COUNT])
{
    for (int32_t y = 0; y < wits_grid_height(grid); y++)
        for (int32_t x = 0; x < wits_grid_width(grid); x++)
            counts[wits_grid_terrain(grid, wits_cell_of(x, y))]++;
}

static json_t *describe_property(const level_property *property)
{
    if (property->type == LEVEL_TEXT)
        return json_from_text(property->text);
    if (property->type == LEVEL_REFERENCE)
        return json_pack("{sI}", "object", (json_int_t)property->number);
    return property->type == LEVEL_NUMBER ? json_from_number(property->number) : json_boolean(property->number != 0);
}

static json_t *describe_cell(wits_cell cell)
{
    return json_pack("{si si}", "x", cell.x, "y", cell.y);
}

static json_t *describe_object(const level_object *object)
{
    json_t *properties = json_object();
    for (size_t i = 0; i < object->property_count; i++) {
        json_t *name = json_from_text(object->properties[i].name);
        json_object_set_new(properties, json_string_value(name), describe_property(&object->properties[i]));
        json_decref(name);
    }
    json_t *points = json_array();
    for (size_t i = 0; i < object->point_count; i++)
        json_array_append_new(points, json_from_vector(object->points[i]));
    return json_pack("{so so sI so ss so so sf sf sf so so sb ss? si so}", "kind", json_from_text(object->kind), "name",
                     json_from_text(object->name), "id", (json_int_t)object->id, "layer", json_from_text(object->layer),
                     "shape", level_shape_name(object->shape), "cell", describe_cell(object->cell), "position",
                     json_from_vector(object->position), "width", object->width, "height", object->height, "rotation",
                     object->rotation, "facing", json_from_vector(object->facing), "points", points, "flipped",
                     object->is_flipped, "terrain", object->is_terrain ? level_terrain_name(object->terrain) : NULL,
                     "line", object->line, "properties", properties);
}

static json_t *describe_layer(const level_layer *layer)
{
    return json_pack("{so ss si sI sI ss? si}", "name", json_from_text(layer->name), "type", layer_types[layer->type],
                     "depth", layer->depth, "count", (json_int_t)layer->count, "flipped", (json_int_t)layer->flipped,
                     "terrain", layer->is_terrain ? level_terrain_name(layer->terrain) : NULL, "line", layer->line);
}

static json_t *describe_level(const char *path, const level *loaded, const int *counts)
{
    wits_grid *grid = loaded->grid;
    json_t *terrain = json_object();
    for (size_t i = 0; i < TERRAIN_COUNT; i++)
        json_object_set_new(terrain, level_terrain_name((wits_terrain)i), json_integer(counts[i]));
    json_t *objects = json_array();
    for (size_t i = 0; i < loaded->object_count; i++)
        json_array_append_new(objects, describe_object(&loaded->objects[i]));
    json_t *layers = json_array();
    for (size_t i = 0; i < loaded->layer_count; i++)
        json_array_append_new(layers, describe_layer(&loaded->layers[i]));
    json_t *files = json_array();
    for (size_t i = 0; i < loaded->file_count; i++)
        json_array_append_new(files, json_pack("{so ss}", "path", json_from_text(loaded->files[i].path), "role",
                                               file_roles[loaded->files[i].role]));
    return json_pack("{so ss si si sf so si si si so so so so}", "file", json_from_text(path), "format",
                     level_format_name(loaded->format), "width", wits_grid_width(grid), "height",
                     wits_grid_height(grid), "cell_size", wits_grid_cell_size(grid), "terrain", terrain, "rooms",
                     (int)wits_grid_room_count(grid), "portals", (int)wits_grid_portal_count(grid), "cover",
                     (int)wits_grid_cover_count(grid), "origin", describe_cell(loaded->origin), "files", files,
                     "layers", layers, "objects", objects);
}

static void draw_terrain(const wits_grid *grid, FILE *out)
{
    fputc('\n', out);
    for (int32_t y = 0; y < wits_grid_height(grid); y++) {
        for (int32_t x = 0; x < wits_grid_width(grid); x++)
            fputc(level_terrain_symbol(wits_grid_terrain(grid, wits_cell_of(x, y))), out);
        fputc('\n', out);
    }
}

static void print_sources(const level *loaded, const int *counts, FILE *out)
{
    if (loaded->origin.x || loaded->origin.y)
        print(out, "cell (0, 0) is Tiled's tile (%d, %d)\n", loaded->origin.x, loaded->origin.y);
    for (size_t i = 1; i < loaded->file_count; i++)
        print(out, "%s: %s\n", file_roles[loaded->files[i].role], loaded->files[i].path);
    print(out, "layers: %zu\n", loaded->layer_count);
    for (size_t i = 0; i < loaded->layer_count; i++) {
        const level_layer *layer = &loaded->layers[i];
        print(out, "%*s\"%s\": %s", 2 + 2 * layer->depth, "", layer->name, layer_types[layer->type]);
        if (layer->type == LEVEL_TILE_LAYER || layer->type == LEVEL_OBJECT_LAYER)
            print(out, " (%zu)", layer->count);
        if (layer->is_terrain)
            print(out, ", read as %s", level_terrain_name(layer->terrain));
        fputc('\n', out);
    }
    if (counts[WITS_TERRAIN_WALL] == 0)
        fputs("nothing is a wall: call a layer \"walls\", or name one with --walls\n", out);
}

static void print_tiled_object(const level_object *object, FILE *out)
{
    print(out, "  %-4lu %s", (unsigned long)object->id, level_shape_name(object->shape));
    if (*object->name)
        print(out, " \"%s\"", object->name);
    if (*object->kind)
        print(out, " of kind \"%s\"", object->kind);
    if (object->cell.x < 0)
        fputs(" off the grid", out);
    else
        print(out, " in cell (%d, %d)", object->cell.x, object->cell.y);
    if (object->is_terrain)
        print(out, ", read as %s", level_terrain_name(object->terrain));
    print(out, ", line %d\n", object->line);
    for (size_t i = 0; i < object->property_count; i++) {
        const level_property *property = &object->properties[i];
        const char *quote = property->type == LEVEL_TEXT ? "\"" : "";
        print(out, "         %s = %s%s%s\n", property->name, property->type == LEVEL_REFERENCE ? "object " : quote,
              property->text, quote);
    }
}

static void print_level(const char *path, const level *loaded, const int *counts, FILE *out)
{
    wits_grid *grid = loaded->grid;
    print(out, "%s: %s, %d by %d cells of %g m\n", path, level_format_name(loaded->format), wits_grid_width(grid),
          wits_grid_height(grid), wits_grid_cell_size(grid));
    for (size_t i = 0; i < TERRAIN_COUNT; i++)
        if (counts[i])
            print(out, "  %c %-12s %d\n", level_terrain_symbol((wits_terrain)i), level_terrain_name((wits_terrain)i),
                  counts[i]);
    bool is_tiled = loaded->format == LEVEL_TILED_XML || loaded->format == LEVEL_TILED_JSON;
    if (is_tiled)
        print_sources(loaded, counts, out);
    print(out, "rooms: %u, portals: %u, cover: %u, objects: %zu\n", wits_grid_room_count(grid),
          wits_grid_portal_count(grid), wits_grid_cover_count(grid), loaded->object_count);
    for (size_t i = 0; i < loaded->object_count; i++) {
        const level_object *object = &loaded->objects[i];
        if (is_tiled)
            print_tiled_object(object, out);
        else
            print(out, "  %-8s kind \"%s\" in cell (%d, %d), line %d\n", object->name, object->kind, object->cell.x,
                  object->cell.y, object->line);
    }
    if (wits_grid_width(grid) <= WIDEST_DRAWING)
        draw_terrain(grid, out);
}

static exit_status show_level(const invocation *call, const char *path, const level_options *reading)
{
    level loaded;
    wits_error error;
    if (!level_load_with(&loaded, path, reading, &error))
        return report_fault(call, "%s", error.message);
    int counts[TERRAIN_COUNT] = {0};
    count_terrain(loaded.grid, counts);
    bool printed = true;
    if (option_given(call, "json"))
        printed = json_print(describe_level(path, &loaded, counts), 2, call->out);
    else
        print_level(path, &loaded, counts, call->out);
    level_dispose(&loaded);
    return printed ? EXIT_OK : EXIT_FAULT;
}

static exit_status show_level_of_scenario(const invocation *call)
{
    if (option_given(call, "walls"))
        return report_usage(call, "--walls goes with a level file; a scenario has its own `layers`");
    wits_error error;
    scenario *rules = scenario_load(call->operand, &error);
    if (!rules)
        return report_fault(call, "%s", error.message);
    wits_grid_config grid;
    level_options reading;
    exit_status status = scenario_level_options(rules, &grid, &reading)
                             ? show_level(call, rules->level_path, &reading)
                             : report_fault(call, "wits level: out of memory");
    scenario_destroy(rules);
    return status;
}

static exit_status run_level(const invocation *call)
{
    if (scenario_exists(call->operand))
        return show_level_of_scenario(call);
    level_layer_rule walls[MAX_WALL_LAYERS];
    level_options reading = {.layers = walls};
    for (const char *name; (name = option_text_at(call, "walls", reading.layer_count));) {
        if (reading.layer_count == MAX_WALL_LAYERS)
            return report_usage(call, "--walls may be given %d times; name a group instead", MAX_WALL_LAYERS);
        walls[reading.layer_count++] = (level_layer_rule){name, WITS_TERRAIN_WALL};
    }
    return show_level(call, call->operand, &reading);
}

static const option options[] = {
    {.name = "json", .type = OPTION_FLAG, .help = "print one JSON object; its \"objects\" lists every object"},
    {.name = "walls",
     .type = OPTION_TEXT,
     .value_name = "LAYER",
     .repeats = true,
     .help = "a layer of a Tiled map that is walls"},
    {0},
};

const command level_command = {
    .name = "level",
    .operand = "FILE",
    .summary = "Show what a level file was read as",
    .details = "FILE is an ASCII level, a Tiled map or a Moving AI map; or a scenario, for its level as it reads it.\n"
               "A level of up to 160 columns is also drawn.",
    .options = options,
    .run = run_level,
};
