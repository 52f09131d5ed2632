/* What a step of the playground costs with a crowd of scripted bodies, who run to and fro across a hall of pillars. */
#include "benchmarks/written_game.h"
#include "helpers/system.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 128, /* cells */
    STEPS = 1500
};

static const char rules[] = "local game = require 'game.common'\n"
                            "game.scenario { level = 'level.txt' }\n"
                            "game.cast 'runner' { body = 'human' }\n";

static point random_floor(game *play, random_stream *random)
{
    wits_cell cell = {0, 0};
    double x = random_fraction(random) * SIDE;
    wits_grid_nearest_walkable(play->grid, wits_vec(x, random_fraction(random) * SIDE, 0), INFINITY, &cell);
    return point_under(wits_grid_center(play->grid, cell));
}

static game *create_hall(void)
{
    static char hall[SIDE * (SIDE + 1) + 1];
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x <= SIDE; x++)
            hall[y * (SIDE + 1) + x] = (char)(x == SIDE ? '\n' : x % 8 > 5 && y % 8 > 5 ? '#' : '.');
    return create_written_game(rules, hall, "require('wits').facts {}");
}

int main(void)
{
    const int bodies = 1000;
    game *play = create_hall();
    if (!play)
        return EXIT_FAILURE;
    random_stream random = {1};
    for (int i = 0; i < bodies; i++)
        game_spawn_body(play, 0, random_floor(play, &random), (point){1, 0});
    int moves = 0;
    int failures = 0;
    double start = test_processor_seconds();
    for (int tick = 0; tick < STEPS; tick++) {
        for (int i = 0; i < bodies; i++) {
            if (play->bodies[i].walk.active)
                continue;
            move_order order = game_move_order(random_floor(play, &random));
            order.pace = scenario_find(play->rules, RULE_PACE, "run");
            failures += play->bodies[i].last_order_failed || game_walk(play, i, &order);
            play->bodies[i].last_order_failed = false;
            moves++;
        }
        game_step(play);
    }
    printf("%d running bodies: %.3f ms a step; %d moves, of which %d failed\n", bodies,
           (test_processor_seconds() - start) * 1e3 / STEPS, moves, failures);
    game_destroy(play);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
