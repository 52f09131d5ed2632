/* A game whose files a benchmark writes itself. */
#ifndef WITS_TESTS_WRITTEN_GAME_H
#define WITS_TESTS_WRITTEN_GAME_H

#include "helpers/folder.h"
#include "playground/game.h"

#include <stdio.h>

/* `rules` names its level "level.txt". NULL, with the cause printed, if it does not load. */
static inline game *create_written_game(const char *rules, const char *map, const char *script)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "scenario.lua", rules);
    folder_write(&folder, "level.txt", map);
    folder_write(&folder, "ai/main.lua", script);
    wits_error error;
    game *play = game_create(&(game_options){.scenario = folder.path}, &error);
    folder_delete(&folder);
    if (!play)
        fprintf(stderr, "%s\n", error.message);
    return play;
}

#endif
