/* How long an endless loop round each member of the script API holds a tick, beside an empty loop.
 *
 * Usage: benchmark_members [OWNER]. The column "cost" is what tests/script/member_loops.c records. */
#include "script/member_loops.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum {
    ROUNDS = 3
};

/* Seconds of processor time: the least of several rounds, so that noise is left out. */
static double time_of(const member_loop *loop, const char *member, double *repeats)
{
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        test_game *game = member_loop_prepare(loop, member);
        clock_t began;
        do
            began = clock();
        while (!member_loop_tick(game));
        least = fmin(least, (double)(clock() - began) / CLOCKS_PER_SEC);
        *repeats = member_loop_repeats(game);
        game_end(game);
    }
    return least;
}

int main(int count, char **arguments)
{
    double repeats;
    double empty = time_of(&(member_loop){"language", "", "while true do end", 0}, "", &repeats);
    double instruction = empty / wits_default_config().instructions_per_callback;
    printf("An empty loop takes %.2f ms.\n%6s %8s %8s\n", empty * 1000, "times", "repeats", "cost");
    for (const member_loop *loop = member_loops; loop->owner; loop++) {
        char member[32];
        if (count > 1 && strcmp(arguments[1], loop->owner) != 0)
            continue;
        for (const char *members = loop->members; member_next(&members, member);) {
            double seconds = time_of(loop, member, &repeats);
            printf("%6.1f %8.0f %8.0f  %s %s: %s\n", seconds / empty, repeats, seconds / instruction / repeats,
                   loop->owner, member, loop->code);
        }
    }
    return 0;
}
