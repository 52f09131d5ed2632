/* `wits level`: what a level file was read as. */
#include "level/level.h"
#include "cli/commands.h"
#include "cli/json.h"

enum {
    WIDEST_DRAWING = 160 /* cells */
};

/* In the order of wits_terrain. */
static const char *const terrain_names[] = {"floor",       "wall",      "low_cover",   "pit",        "window",
                                            "open_window", "open_door", "closed_door", "locked_door"};
#define TERRAIN_COUNT (sizeof terrain_names / sizeof *terrain_names)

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
    return property->type == LEVEL_NUMBER ? json_from_number(property->number) : json_boolean(property->number != 0);
}

static json_t *describe_object(const level_object *object)
{
    json_t *properties = json_object();
    for (size_t i = 0; i < object->property_count; i++) {
        json_t *name = json_from_text(object->properties[i].name);
        json_object_set_new(properties, json_string_value(name), describe_property(&object->properties[i]));
        json_decref(name);
    }
    return json_pack("{so so s{si si} so si so}", "kind", json_from_text(object->kind), "name",
                     json_from_text(object->name), "cell", "x", object->cell.x, "y", object->cell.y, "position",
                     json_from_vector(object->position), "line", object->line, "properties", properties);
}

static json_t *describe_level(const char *path, const level *loaded, const int *counts)
{
    wits_grid *grid = loaded->grid;
    json_t *terrain = json_object();
    for (size_t i = 0; i < TERRAIN_COUNT; i++)
        json_object_set_new(terrain, terrain_names[i], json_integer(counts[i]));
    json_t *objects = json_array();
    for (size_t i = 0; i < loaded->object_count; i++)
        json_array_append_new(objects, describe_object(&loaded->objects[i]));
    return json_pack("{so ss si si sf so si si si so}", "file", json_from_text(path), "format",
                     level_format_name(loaded->format), "width", wits_grid_width(grid), "height",
                     wits_grid_height(grid), "cell_size", wits_grid_cell_size(grid), "terrain", terrain, "rooms",
                     (int)wits_grid_room_count(grid), "portals", (int)wits_grid_portal_count(grid), "cover",
                     (int)wits_grid_cover_count(grid), "objects", objects);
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

static void print_level(const char *path, const level *loaded, const int *counts, FILE *out)
{
    wits_grid *grid = loaded->grid;
    fprintf(out, "%s: %s, %d by %d cells of %g m\n", path, level_format_name(loaded->format), wits_grid_width(grid),
            wits_grid_height(grid), wits_grid_cell_size(grid));
    for (size_t i = 0; i < TERRAIN_COUNT; i++)
        if (counts[i])
            fprintf(out, "  %c %-12s %d\n", level_terrain_symbol((wits_terrain)i), terrain_names[i], counts[i]);
    fprintf(out, "rooms: %u, portals: %u, cover: %u, objects: %zu\n", wits_grid_room_count(grid),
            wits_grid_portal_count(grid), wits_grid_cover_count(grid), loaded->object_count);
    for (size_t i = 0; i < loaded->object_count; i++) {
        const level_object *object = &loaded->objects[i];
        fprintf(out, "  %-8s kind \"%s\" in cell (%d, %d), line %d\n", object->name, object->kind, object->cell.x,
                object->cell.y, object->line);
    }
    if (wits_grid_width(grid) <= WIDEST_DRAWING)
        draw_terrain(grid, out);
}

static exit_status run_level(const invocation *call)
{
    level loaded;
    wits_error error;
    if (!level_load(&loaded, call->operand, NULL, &error))
        return report_fault(call, "%s", error.message);
    int counts[TERRAIN_COUNT] = {0};
    count_terrain(loaded.grid, counts);
    bool printed = true;
    if (option_given(call, "json"))
        printed = json_print(describe_level(call->operand, &loaded, counts), 2, call->out);
    else
        print_level(call->operand, &loaded, counts, call->out);
    level_dispose(&loaded);
    return printed ? EXIT_OK : EXIT_FAULT;
}

static const option options[] = {
    {.name = "json", .type = OPTION_FLAG, .help = "print one JSON object; its \"objects\" lists every object"},
    {0},
};

const command level_command = {
    .name = "level",
    .operand = "FILE",
    .summary = "Show what a level file was read as",
    .details = "FILE is an ASCII level or a Moving AI map. A level of up to 160 columns is also drawn.",
    .options = options,
    .run = run_level,
};
