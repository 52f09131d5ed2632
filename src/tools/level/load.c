/* Loading a level: reading the file and handing it to the reader for its format. */
#include "level/reader.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool refuse_size(const level_reader *reader)
{
    return level_fail(reader, WITS_LIMIT, 0, "a level file may be at most %d MiB", LEVEL_MAX_BYTES / (1024 * 1024));
}

/* XML and JSON are printable ASCII too, and would otherwise be read as a field of markers. */
static const char *markup_in(const char *text)
{
    text += strspn(text, " \t\r\n");
    if (strncmp(text, "<?xml", strlen("<?xml")) == 0 || strncmp(text, "<map ", strlen("<map ")) == 0)
        return "XML";
    return *text == '{' && text[1 + strspn(text + 1, " \t\r\n")] == '"' ? "JSON" : NULL;
}

static bool read_text(level_reader *reader)
{
    const char *markup = markup_in(reader->text);
    if (markup)
        return level_fail(reader, WITS_INVALID, 1, "the file is %s, not an ASCII level or a Moving AI map", markup);
    reader->loaded->format = level_is_moving_ai(reader) ? LEVEL_MOVING_AI : LEVEL_ASCII;
    return reader->loaded->format == LEVEL_MOVING_AI ? level_read_moving_ai(reader) : level_read_ascii(reader);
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
    reader.text = text;
    bool read = text && level_add_file(&reader, name, LEVEL_MAP_FILE) && read_text(&reader);
    free(text);
    if (!read)
        level_dispose(loaded);
    return read;
}

/* Reads to the end without asking for a size, so that a pipe works too. The caller frees `*bytes` either way. */
static bool read_all(const level_reader *reader, FILE *file, char **bytes, size_t *length)
{
    for (size_t capacity = 4096;; capacity *= 2) {
        if (capacity > LEVEL_MAX_BYTES)
            capacity = (size_t)LEVEL_MAX_BYTES + 1;
        char *grown = realloc(*bytes, capacity);
        if (!grown)
            return level_fail(reader, WITS_OUT_OF_MEMORY, 0, "out of memory");
        *bytes = grown;
        *length += fread(grown + *length, 1, capacity - *length, file);
        if (ferror(file))
            return level_fail(reader, WITS_FILE_ERROR, 0, "cannot read the level: %s", strerror(errno));
        if (*length > LEVEL_MAX_BYTES)
            return refuse_size(reader);
        if (*length < capacity)
            return true;
    }
}

bool level_load_with(level *loaded, const char *path, const level_options *options, wits_error *error)
{
    *loaded = (level){0};
    const level_reader reader = {.name = path, .error = error};
    if (options && options->opening)
        options->opening(options->user, path);
    FILE *file = fopen(path, "rb");
    if (!file)
        return level_fail(&reader, WITS_FILE_ERROR, 0, "cannot open the level: %s", strerror(errno));
    char *bytes = NULL;
    size_t length = 0;
    bool read =
        read_all(&reader, file, &bytes, &length) && level_parse_with(loaded, path, bytes, length, options, error);
    (void)fclose(file);
    free(bytes);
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
