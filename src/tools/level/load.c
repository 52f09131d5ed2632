/* Loading a level: reading the file and handing it to the reader for its format. */
#include "level/reader.h"
#include "support/disk.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* XML and JSON are printable ASCII too, and a row of an ASCII level may start with the marker < or {. */
static bool is_markup(const char *text)
{
    static const char *const starts[] = {"<?xml",  "<!DOCTYPE", "<!-- ",     "<map ",
                                         "<map\n", "<map\r",    "<tileset ", "<template>"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (starts_with(text, starts[i]))
            return true;
    return *text == '{' && text[1 + strspn(text + 1, " \t\r\n")] == '"';
}

/* A map that is damaged at its start, or is half saved, must not pass for a row of markers. */
static bool has_tiled_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    char ending[8] = "";
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof ending; i++)
        ending[i] = (char)tolower((unsigned char)dot[i]);
    return strcmp(ending, ".tmx") == 0 || strcmp(ending, ".tmj") == 0 || strcmp(ending, ".json") == 0;
}

static bool read_text(level_reader *reader, char *text)
{
    reader->text = text;
    const char *start = text + strspn(text, " \t\r\n");
    if (is_markup(start) || has_tiled_name(reader->name)) {
        reader->loaded->format = *start == '<' ? LEVEL_TILED_XML : LEVEL_TILED_JSON;
        return level_read_tiled(reader);
    }
    level_tidy(text);
    reader->loaded->format = level_is_moving_ai(reader) ? LEVEL_MOVING_AI : LEVEL_ASCII;
    return reader->loaded->format == LEVEL_MOVING_AI ? level_read_moving_ai(reader) : level_read_ascii(reader);
}

static bool refuse_size(const level_reader *reader)
{
    return level_fail(reader, WITS_LIMIT, 0, "a level file may be at most %d MiB", LEVEL_MAX_BYTES / (1024 * 1024));
}

bool level_parse_with(level *loaded, const char *name, const void *bytes, size_t length, const level_options *options,
                      wits_error *error)
{
    *loaded = (level){0};
    level_reader reader = {.loaded = loaded, .name = name, .error = error};
    if (options)
        reader.options = *options;
    reader.config = reader.options.grid ? *reader.options.grid : wits_default_grid_config();
    if (length > LEVEL_MAX_BYTES)
        return refuse_size(&reader);
    char *text = level_decode(&reader, bytes, length);
    bool read = text && level_add_file(&reader, name, LEVEL_MAP_FILE) && read_text(&reader, text);
    free(text);
    if (!read)
        level_dispose(loaded);
    return read;
}

bool level_load_with(level *loaded, const char *path, const level_options *options, wits_error *error)
{
    *loaded = (level){0};
    const level_reader reader = {.name = path, .error = error};
    if (options && options->opening)
        options->opening(options->user, path);
    byte_array content = {0};
    disk_result result = wits_disk_read_as(NULL, path, DISK_READ_STREAM, LEVEL_MAX_BYTES, &content);
    bool read = result == DISK_OK && level_parse_with(loaded, path, content.items, content.count, options, error);
    if (result == DISK_TOO_LARGE)
        refuse_size(&reader);
    else if (result != DISK_OK)
        level_fail(&reader, WITS_FILE_ERROR, 0, "cannot open the level: %s", disk_result_words(result));
    array_free(NULL, &content);
    return read;
}

bool level_load(level *loaded, const char *path, const wits_grid_config *config, wits_error *error)
{
    return level_load_with(loaded, path, &(level_options){.grid = config}, error);
}

bool level_parse(level *loaded, const char *name, const void *bytes, size_t length, const wits_grid_config *config,
                 wits_error *error)
{
    return level_parse_with(loaded, name, bytes, length, &(level_options){.grid = config}, error);
}
