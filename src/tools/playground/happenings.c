/* Noting what a step brings: happenings, noises, refusals and warnings. */
#include "playground/internal.h"
#include "support/format.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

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

void game_copy_name(game *play, char out[NAME_SIZE], const char *name)
{
    wits_format(out, NAME_SIZE, "%s", name);
    if (strlen(name) >= NAME_SIZE && !play->cut_name[0])
        wits_format(play->cut_name, sizeof play->cut_name, "%s", name);
}

wits_table *game_warnings(const game *play)
{
    wits_table *list = wits_warnings(play->ai);
    if (!list || !play->cut_name[0])
        return list;
    char warning[160];
    wits_format(warning, sizeof warning,
                "warning: a name in the scenario or its level is cut to \"%s\", since a name has at most %d bytes",
                play->cut_name, NAME_SIZE - 1);
    if (wits_table_put(list, wits_integer((int64_t)wits_table_count(list) + 1), wits_string(warning)) == WITS_OK)
        return list;
    wits_table_release(list);
    return NULL;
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
