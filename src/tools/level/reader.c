/* What the readers of each level format share: messages, and filling in the level. */
#include "level/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool level_fail(const level_reader *reader, wits_status status, int line, const char *format, ...)
{
    wits_error *error = reader->error;
    if (!error)
        return false;
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error->status = status;
    if (line > 0)
        (void)snprintf(error->message, sizeof error->message, "%.1500s:%d: %s", reader->name, line, cause);
    else
        (void)snprintf(error->message, sizeof error->message, "%.1500s: %s", reader->name, cause);
    return false;
}

bool level_make_grid(level_reader *reader, int line, size_t width, size_t height)
{
    wits_error error;
    reader->config.width = (int32_t)width;
    reader->config.height = (int32_t)height;
    reader->loaded->grid = wits_grid_create(&reader->config, &error);
    return reader->loaded->grid ||
           level_fail(reader, error.status, error.status == WITS_LIMIT ? line : 0, "%s", error.message);
}

static char *copy_of(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool level_add_file(level_reader *reader, const char *path, level_file_role role)
{
    level *loaded = reader->loaded;
    level_file *files = realloc(loaded->files, (loaded->file_count + 1) * sizeof *files);
    if (!files)
        return level_fail(reader, WITS_OUT_OF_MEMORY, 0, "out of memory");
    loaded->files = files;
    files[loaded->file_count] = (level_file){copy_of(path), role};
    return files[loaded->file_count++].path || level_fail(reader, WITS_OUT_OF_MEMORY, 0, "out of memory");
}

bool level_add_object(level_reader *reader, const char *kind, const char *name, wits_cell cell, int line)
{
    level *loaded = reader->loaded;
    if (loaded->object_count == LEVEL_MAX_OBJECTS)
        return level_fail(reader, WITS_LIMIT, line, "a level may hold %d objects, and \"%s\" is one more",
                          LEVEL_MAX_OBJECTS, kind);
    if (loaded->object_count == reader->object_capacity) {
        size_t capacity = reader->object_capacity * 2 + 16;
        level_object *objects = realloc(loaded->objects, capacity * sizeof *objects);
        if (!objects)
            return level_fail(reader, WITS_OUT_OF_MEMORY, 0, "out of memory");
        loaded->objects = objects;
        reader->object_capacity = capacity;
    }
    level_object *object = &loaded->objects[loaded->object_count++];
    *object = (level_object){.kind = copy_of(kind),
                             .name = copy_of(name),
                             .cell = cell,
                             .position = wits_grid_center(loaded->grid, cell),
                             .line = line,
                             .layer = "",
                             .facing = {1, 0, 0}};
    return (object->kind && object->name) || level_fail(reader, WITS_OUT_OF_MEMORY, 0, "out of memory");
}
