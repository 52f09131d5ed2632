/* An endless loop round every member that scripts have, in a crowded world. A test and a benchmark share them. */
#ifndef WITS_TESTS_MEMBER_LOOPS_H
#define WITS_TESTS_MEMBER_LOOPS_H

#include "helpers/game.h"

typedef struct member_loop {
    const char *owner;   /* the library, module or kind of value */
    const char *members; /* one or more names, with spaces between */
    const char *code;    /* a statement, in which `$` stands for the member */
    /* How long the statement takes for the slowest of them, in instructions of an empty loop. The benchmark `members`
     * measures it. */
    double cost;
} member_loop;

/* It ends with an entry that has no owner. */
extern const member_loop member_loops[];

/* Copies the first name of `*members` to `name`, and moves past it. False when there is none. */
bool member_next(const char **members, char name[32]);

/* A game in whose next few ticks one callback starts the loop. */
test_game *member_loop_prepare(const member_loop *loop, const char *member);
/* Ticks once. True if the loop has been stopped. */
bool member_loop_tick(test_game *game);
/* How often the statement ran, counting the times that were begun. */
double member_loop_repeats(test_game *game);

#endif
