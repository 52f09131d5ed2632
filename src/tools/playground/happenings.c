/* Noting what a step brings: happenings, noises and refusals. */
#include "playground/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool game_refuse(wits_error *error, const char *where, const char *format, ...)
{
    size_t used = (size_t)snprintf(error->message, sizeof error->message, "%.1000s: ", where);
    va_list values;
    va_start(values, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, values);
    va_end(values);
    error->status = WITS_INVALID;
    return false;
}

void *game_with_room(game *play, void *items, int count, int *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    int larger = *capacity ? *capacity * 2 : 64;
    void *grown = realloc(items, (size_t)larger * size);
    if (grown)
        *capacity = larger;
    else
        play->fault = "out of memory";
    return grown;
}

happening *game_record(game *play, happening_type type, int who)
{
    happening *items =
        game_with_room(play, play->happenings.items, play->happenings.count, &play->happening_capacity, sizeof *items);
    if (items)
        play->happenings.items = items;
    happening *last = items ? &items[play->happenings.count++] : &play->unrecorded;
    *last = (happening){.type = type, .body = who, .other = NO_INDEX, .thing = NO_INDEX};
    return last;
}

void game_make_noise(game *play, sound noise, point at, wits_id source)
{
    if (!noise.kind)
        return;
    wits_noise_def def = wits_default_noise_def();
    def.kind = noise.kind;
    def.radius = noise.radius;
    def.position = point_raised(at, 0);
    def.source = source;
    wits_noise(play->ai, &def);
}
