/* Making a game, and destroying it. */
#include "playground/director.h"
#include "playground/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool start_runtime(game *play, const game_options *options, wits_error *error)
{
    wits_config config = wits_default_config();
    snprintf(play->scripts, sizeof play->scripts, "%s",
             options->scripts ? options->scripts : play->rules->scripts_path);
    config.scripts = play->scripts;
    wits_world world = world_start(play, options->world);
    config.world = &world;
    config.seed = options->seed;
    config.turn_based = play->rules->turns;
    config.watch = options->watch;
    config.read_scripts = options->read_scripts;
    config.allocate = options->allocate;
    config.user = options->user;
    play->ai = wits_create(&config, error);
    if (!play->ai)
        return false;
    if (options->record && (play->recorder = wits_record(play->ai, options->record)) == NULL) {
        snprintf(error->message, sizeof error->message, "%s", wits_last_error(play->ai));
        error->status = WITS_FILE_ERROR;
        return false;
    }
    if (!functions_register(play, error))
        return false;
    if (options->language && wits_set_language(play->ai, options->language) != WITS_OK)
        return game_refuse(error, play->scripts, "%s", wits_last_error(play->ai));
    mention difficulty = play->rules->difficulty;
    if (difficulty.text && wits_set_difficulty(play->ai, difficulty.text) != WITS_OK)
        return game_refuse(error, difficulty.where, "%s", wits_last_error(play->ai));
    return true;
}

static const char *keep(scenario *rules, const char *text, bool *fits)
{
    const char *kept = text ? scenario_keep(rules, text) : NULL;
    *fits = *fits && (kept || !text);
    return kept;
}

/* Notes what a second game will be made from, and compared with. */
static bool start_watching(game *play, wits_error *error)
{
    game_options *options = &play->watch.options;
    int32_t width = wits_grid_width(play->grid);
    int32_t height = wits_grid_height(play->grid);
    uint8_t *cell = play->watch.terrain = malloc((size_t)width * (size_t)height);
    bool fits = cell != NULL;
    options->record = NULL;
    options->language = NULL;
    options->scenario = keep(play->rules, options->scenario, &fits);
    options->map = keep(play->rules, options->map, &fits);
    options->scripts = keep(play->rules, options->scripts, &fits);
    for (int32_t y = 0; fits && y < height; y++)
        for (int32_t x = 0; x < width; x++)
            *cell++ = (uint8_t)wits_grid_terrain(play->grid, wits_cell_of(x, y));
    return fits || game_refuse(error, play->rules->level_path, "out of memory");
}

static bool set_up(game *play, const game_options *options, wits_error *error)
{
    if (options->watch)
        play->watch.options = *options;
    scenario_options reading = {options->changes, options->read_file, options->user,
                                options->watch ? &play->watch.files : NULL};
    play->rules = scenario_load_with(options->scenario, &reading, error);
    if (!play->rules)
        return false;
    play->random.state = options->seed;
    play->player = nobody_playing();
    play->decided_at = INFINITY;
    /* The runtime counts whole microseconds, and the two clocks have to agree. */
    play->step_seconds = play->rules->turns ? 1 : floor(1e6 / play->rules->ticks_per_second) / 1e6;
    return marks_load(play, options, error) && start_runtime(play, options, error) && populate_level(play, error) &&
           directing_start(play, error) && (!options->watch || start_watching(play, error));
}

game *game_make(const game_options *options, file_stamps *opened, wits_error *error)
{
    *error = (wits_error){WITS_OUT_OF_MEMORY, "out of memory"};
    game *play = calloc(1, sizeof *play);
    bool is_made = play && set_up(play, options, error);
    if (play && opened) {
        *opened = play->watch.files;
        play->watch.files = (file_stamps){0};
    }
    if (is_made)
        return play;
    game_destroy(play);
    return NULL;
}

game *game_create(const game_options *options, wits_error *error)
{
    return game_make(options, NULL, error);
}

void game_destroy(game *play)
{
    if (!play)
        return;
    wits_destroy(play->ai);
    level_dispose(&play->level);
    scenario_destroy(play->rules);
    stamps_dispose(&play->watch.files);
    wits_arena_dispose(&play->texts);
    free(play->watch.terrain);
    free(play->world.late.items);
    free(play->marks);
    free(play->fittings);
    free(play->bodies);
    free(play->things);
    free(play->is_settled);
    free(play->crowd);
    free(play->found.items);
    free(play->events.items);
    free(play->happenings.items);
    free(play);
}
