/* A level once it is read: finding things in it, the names of its parts, and freeing it. */
#include "level/level.h"

#include "support/array.h"

#include <stdlib.h>
#include <string.h>

/* In the order of wits_terrain. */
static const char *const terrain_names[] = {"floor",       "wall",      "low_cover",   "pit",        "window",
                                            "open_window", "open_door", "closed_door", "locked_door"};

static void dispose_object(level_object *object)
{
    for (size_t i = 0; i < object->property_count; i++) {
        free(object->properties[i].name);
        free(object->properties[i].text);
    }
    free(object->properties);
    free(object->points);
    free(object->kind);
    free(object->name);
}

void level_dispose(level *loaded)
{
    for (size_t i = 0; i < loaded->object_count; i++)
        dispose_object(&loaded->objects[i]);
    for (size_t i = 0; i < loaded->layer_count; i++)
        free(loaded->layers[i].name);
    for (size_t i = 0; i < loaded->file_count; i++)
        free(loaded->files[i].path);
    free(loaded->objects);
    free(loaded->layers);
    free(loaded->files);
    wits_grid_destroy(loaded->grid);
    *loaded = (level){0};
}

const level_property *level_find_property(const level_object *object, const char *name)
{
    for (size_t i = 0; i < object->property_count; i++)
        if (strcmp(object->properties[i].name, name) == 0)
            return &object->properties[i];
    return NULL;
}

const level_object *level_find_object(const level *loaded, uint32_t id)
{
    for (size_t i = 0; id != 0 && i < loaded->object_count; i++)
        if (loaded->objects[i].id == id)
            return &loaded->objects[i];
    return NULL;
}

const char *level_format_name(level_format format)
{
    static const char *const names[] = {"ascii", "movingai", "tmx", "tmj"};
    return names[format];
}

const char *level_shape_name(level_shape shape)
{
    static const char *const names[] = {"point",    "rectangle", "ellipse", "polygon",
                                        "polyline", "tile",      "text",    "capsule"};
    return names[shape];
}

const char *level_terrain_name(wits_terrain terrain)
{
    return (size_t)terrain < COUNT_OF(terrain_names) ? terrain_names[terrain] : NULL;
}

static bool spells(const char *typed, const char *name)
{
    for (; *name; name++) {
        if (*name == '_')
            typed += *typed == '_' || *typed == ' ' || *typed == '-';
        else if ((*typed++ | ('a' - 'A')) != *name)
            return false;
    }
    return !*typed || ((*typed == 's' || *typed == 'S') && !typed[1]);
}

bool level_terrain_named(const char *name, wits_terrain *terrain)
{
    name = spells(name, "door") ? "closed_door" : spells(name, "collision") ? "wall" : name;
    for (size_t i = 0; i < COUNT_OF(terrain_names); i++) {
        if (spells(name, terrain_names[i])) {
            *terrain = (wits_terrain)i;
            return true;
        }
    }
    return false;
}
