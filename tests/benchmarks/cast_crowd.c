/* What a thousand stock soldiers cost: on patrol, and with one yard in ten or every yard in a fight.
 *
 * The times are of the playground's whole step. For the runtime alone, name one case, 0, 10 or 100, and count:
 *     valgrind --tool=callgrind --toggle-collect=wits_tick benchmark_cast_crowd 10 */
#include "benchmarks/written_game.h"
#include "helpers/system.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    YARD_WIDTH = 32,
    YARD_HEIGHT = 16,
    ACROSS = 10,
    DOWN = 25,
    STEPS = 600
};

static const char rules[] =
    "local game = require 'game.common'\n"
    "game.scenario { level = 'level.txt', cover = 'cover', ticks_per_second = 60,\n"
    "  markers = { s = 'soldier', f = 'foe', p = 'patrol' } }\n"
    "game.weapon 'rifle' { extends = 'rifle', noise = { kind = 'shot', radius = 20 } }\n"
    "game.body 'dummy' { extends = 'human', health = 1000000 }\n"
    "game.cast 'soldier' { character = 'soldier', body = 'human', team = 'red', facing = 'east', weapon = 'rifle',\n"
    "  items = { clips = 9 } }\n"
    "game.cast 'foe' { body = 'dummy', team = 'blue' }\n";

static const char yard[YARD_HEIGHT][YARD_WIDTH + 1] = {
    "################################", "#..............................#", "#......s..p.=..................#",
    "#..............................#", "#..............................#", "#......s..p...=................#",
    "#..............................#", "#......................f.......#", "#..............................#",
    "#......s..p...=................#", "#..............................#", "#..............................#",
    "#......s..p.=..................#", "#..............................#", "#..............................#",
    "################################",
};

static game *create_yards(int percent_fighting)
{
    static char map[DOWN * YARD_HEIGHT * (ACROSS * YARD_WIDTH + 1) + 1];
    char *end = map;
    for (int y = 0; y < DOWN * YARD_HEIGHT; y++) {
        for (int x = 0; x < ACROSS * YARD_WIDTH; x++) {
            char cell = yard[y % YARD_HEIGHT][x % YARD_WIDTH];
            *end++ = (char)(cell == 'f' && x / YARD_WIDTH * 100 >= percent_fighting * ACROSS ? '.' : cell);
        }
        *end++ = '\n';
    }
    return create_written_game(rules, map, "require 'wits.soldier'");
}

static bool measure(int percent_fighting)
{
    game *play = create_yards(percent_fighting);
    if (!play)
        return false;
    int shots = 0;
    double start = test_processor_seconds();
    for (int tick = 0; tick < STEPS && game_step(play); tick++)
        for (int i = 0; i < play->happenings.count; i++)
            shots += play->happenings.items[i].type == HAPPENING_SHOT;
    double taken = test_processor_seconds() - start;
    wits_table *statistics = wits_statistics(play->ai);
    printf("%3d%% fighting: %.2f ms a step over %d steps, %.1f KB an agent, %d shots, thinks at most %.2f s late\n",
           percent_fighting, taken * 1e3 / STEPS, STEPS, wits_to_number(wits_table_get(statistics, "memory"), 0) / 1e6,
           shots, wits_to_number(wits_table_get(statistics, "worst_think_delay"), 0));
    wits_table_release(statistics);
    game_destroy(play);
    return true;
}

int main(int count, char **words)
{
    bool measured = count > 1 ? measure((int)strtol(words[1], NULL, 10)) : measure(0) && measure(10) && measure(100);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
