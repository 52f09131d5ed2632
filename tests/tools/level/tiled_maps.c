/* Reading Tiled maps from memory, for tests. */
#include "tiled_maps.h"

#include <stdio.h>
#include <stdlib.h>

static level last;
static wits_error last_error;
static char *other_text, *long_text;

static char *with_quotes(const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    assert_non_null(copy);
    memcpy(copy, text, size);
    for (char *each = copy; (each = strchr(each, '\''));)
        *each = '"';
    return copy;
}

/* A path that ends in * stands for all that start with it. */
static const void *read_other(void *user, const char *path, size_t *length)
{
    for (const char *const *file = user; *file; file += 2) {
        size_t fixed = strcspn(file[0], "*");
        if (strncmp(file[0], path, fixed + !file[0][fixed]) == 0) {
            free(other_text);
            other_text = with_quotes(file[1]);
            *length = strlen(other_text);
            return other_text;
        }
    }
    return NULL;
}

static bool parse(const char *const *files, const level_options *given)
{
    level_options options = given ? *given : (level_options){0};
    options.read = read_other;
    options.user = (void *)files;
    level_dispose(&last);
    char *text = with_quotes(files[1]);
    bool parsed = level_parse_with(&last, files[0], text, strlen(text), &options, &last_error);
    free(text);
    return parsed;
}

const level *read_files(const char *const *files, const level_options *options)
{
    if (!parse(files, options))
        fail_msg("%s", last_error.message);
    return &last;
}

const char *refusal_of_files(const char *const *files, const level_options *options)
{
    assert_false(parse(files, options));
    assert_true(!last.grid && !last.objects && !last.layers && !last.files);
    return last_error.message;
}

const level *read_map(const char *text)
{
    return read_files(FILES("a", text), NULL);
}

const char *refusal_of(const char *text)
{
    return refusal_of_files(FILES("a", text), NULL);
}

int forget_map(void **state)
{
    (void)state;
    level_dispose(&last);
    free(other_text);
    free(long_text);
    other_text = long_text = NULL;
    return 0;
}

const char *drawing_of(const level *loaded)
{
    static char text[4096];
    assert_true((wits_grid_width(loaded->grid) + 1) * wits_grid_height(loaded->grid) < (int)sizeof text);
    char *end = text;
    for (int32_t y = 0; y < wits_grid_height(loaded->grid); y++) {
        for (int32_t x = 0; x < wits_grid_width(loaded->grid); x++)
            *end++ = level_terrain_symbol(wits_grid_terrain(loaded->grid, wits_cell_of(x, y)));
        *end++ = '\n';
    }
    *end = '\0';
    return text;
}

const char *repeated(const char *head, const char *part, int times, const char *tail)
{
    const char *count = strstr(part, "%d");
    size_t length = strlen(part);
    size_t size = strlen(head) + (length + (count ? 10 : 0)) * (size_t)times + strlen(tail) + 1;
    char *text = malloc(size);
    assert_non_null(text);
    size_t used = (size_t)snprintf(text, size, "%s", head);
    for (int i = 1; i <= times; i++) {
        if (count) {
            used += (size_t)snprintf(text + used, size - used, "%.*s%d%s", (int)(count - part), part, i, count + 2);
        } else {
            memcpy(text + used, part, length + 1);
            used += length;
        }
    }
    snprintf(text + used, size - used, "%s", tail);
    free(long_text);
    return long_text = text;
}
