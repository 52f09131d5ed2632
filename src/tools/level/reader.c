/* What the readers of each level format share: messages, and filling in the level. */
#include "level/reader.h"

#include "support/format.h"
#include "support/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool level_fail(const level_reader *reader, wits_status status, int line, const char *format, ...)
{
    wits_error *error = reader->error;
    if (!error)
        return false;
    char cause[LEVEL_MAX_CAUSE];
    va_list arguments;
    va_start(arguments, format);
    wits_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error->status = status;
    if (line > 0)
        wits_format(error->message, sizeof error->message, "%.1500s:%d: %s", reader->name, line, cause);
    else
        wits_format(error->message, sizeof error->message, "%.1500s: %s", reader->name, cause);
    wits_utf8_clean(error->message, "");
    return false;
}

bool level_out_of_memory(const level_reader *reader)
{
    return level_fail(reader, WITS_OUT_OF_MEMORY, 0, "out of memory");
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

char *level_copy_text(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool level_add_file(level_reader *reader, const char *path, level_file_role role)
{
    level *loaded = reader->loaded;
    if (!items_reserve(NULL, loaded->files, reader->file_capacity, loaded->file_count + 1, SIZE_MAX))
        return level_out_of_memory(reader);
    level_file *files = loaded->files;
    files[loaded->file_count] = (level_file){level_copy_text(path), role};
    return files[loaded->file_count++].path || level_out_of_memory(reader);
}

level_object *level_add_object(level_reader *reader, const char *kind, const char *name, int line)
{
    level *loaded = reader->loaded;
    if (loaded->object_count == LEVEL_MAX_OBJECTS) {
        level_fail(reader, WITS_LIMIT, line, "a level may hold %d objects, and this is one more", LEVEL_MAX_OBJECTS);
        return NULL;
    }
    if (!items_reserve(NULL, loaded->objects, reader->object_capacity, loaded->object_count + 1, LEVEL_MAX_OBJECTS)) {
        level_out_of_memory(reader);
        return NULL;
    }
    level_object *object = &loaded->objects[loaded->object_count++];
    *object = (level_object){
        .kind = level_copy_text(kind), .name = level_copy_text(name), .line = line, .layer = "", .facing = {1, 0, 0}};
    return (object->kind && object->name) || level_out_of_memory(reader) ? object : NULL;
}
