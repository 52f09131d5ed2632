/* Watching a game for agents who stand idle under threat, and for claims that leak. */
#ifndef WITS_TESTS_AUDIT_H
#define WITS_TESTS_AUDIT_H

#include "playground/game.h"

typedef struct audit {
    int games, samples; /* a sample is one look at one living agent who has a target */
    int explained;      /* samples in which he had been still for too long, with a stated reason */
    int unexplained, stuck, leaks, errors;
    char first_fault[2048];
} audit;

/* Plays one game out, and adds what it finds. A game that does not load counts as an error. */
void audit_game(audit *found, game_options options);

static inline int audit_faults(const audit *found)
{
    return found->unexplained + found->stuck + found->leaks + found->errors;
}

#endif
