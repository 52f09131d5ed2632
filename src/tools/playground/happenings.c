/* Noting what a step brings: happenings, noises, refusals and warnings. */
#include "playground/defining.h"
#include "playground/internal.h"
#include "playground/names.h"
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

const char *game_keep_text(game *play, const char *words)
{
    const char *kept = wits_arena_copy_text(&play->texts, words, strlen(words));
    return kept ? kept : "out of memory";
}

static bool add_warning(wits_table *list, const char *warning)
{
    return wits_table_put(list, wits_integer((int64_t)wits_table_count(list) + 1), wits_string(warning)) == WITS_OK;
}

/* A function that keeps state in a Lua variable would not be rewound. */
static bool warn_of_changed_locals(const game *play, wits_table *list)
{
    text found = {0};
    bool fits = true;
    wits_sandbox_changed_locals(play->rules->lua->box, "a rewind does not restore; use a count or a condition", &found);
    for (const char *line = text_string(&found); fits && *line; line += strcspn(line, "\n") + 1) {
        char warning[MAX_SCENARIO_PATH];
        wits_format(warning, sizeof warning, "%.*s", (int)strcspn(line, "\n"), line);
        fits = add_warning(list, warning);
    }
    wits_text_dispose(&found);
    return fits;
}

/* The runtime cannot know where the game got a name, so its warning of one has no file and line. */
static bool locate_given_names(const game *play, wits_table *list)
{
    wits_table *scripts = wits_describe_scripts(play->ai);
    const wits_table *typos = wits_to_table(wits_table_get(scripts, "game_typos"));
    bool fits = scripts != NULL;
    for (size_t k = 0; k < wits_table_count(typos); k++) {
        const wits_table *typo = wits_to_table(wits_table_value(typos, k));
        const char *warning = wits_to_string(wits_table_get(typo, "warning"), "");
        const char *where = names_where(play, wits_to_string(wits_table_get(typo, "name"), ""));
        for (size_t i = 0; fits && where && i < wits_table_count(list); i++) {
            if (strcmp(wits_table_value(list, i).as.string, warning) != 0)
                continue;
            char words[MAX_SCENARIO_PATH];
            wits_format(words, sizeof words, "%s: %s", where, warning);
            fits = wits_table_put(list, wits_table_key(list, i), wits_string(words)) == WITS_OK;
        }
    }
    wits_table_release(scripts);
    return fits;
}

wits_table *game_warnings(const game *play)
{
    wits_table *list = wits_warnings(play->ai);
    char warning[160];
    wits_format(warning, sizeof warning,
                "warning: a name in the scenario or its level is cut to \"%s\", since a name has at most %d bytes",
                play->cut_name, NAME_SIZE - 1);
    if (!list || (locate_given_names(play, list) && (!play->cut_name[0] || add_warning(list, warning)) &&
                  warn_of_changed_locals(play, list)))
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
