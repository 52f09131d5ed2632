/* Noting what a step brings: happenings, noises and refusals. */
#include "playground/internal.h"

#include <stdarg.h>
#include <stdio.h>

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

happening *game_record(game *play, happening_type type, int who)
{
    happening *last = &play->unrecorded;
    if (items_reserve(NULL, play->happenings.items, play->happening_capacity, (size_t)play->happenings.count + 1,
                      SIZE_MAX))
        last = &play->happenings.items[play->happenings.count++];
    else
        play->fault = "out of memory";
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
