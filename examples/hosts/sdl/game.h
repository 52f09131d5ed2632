/* The heist, without its window: fetch the ledger, and get back to where you came in. */
#ifndef HEIST_GAME_H
#define HEIST_GAME_H

#include "state.h"

/* The controls that the player is holding down. */
typedef struct controls {
    wits_vec3 steer; /* a direction of any length, or zero */
    wits_vec3 aim;   /* a point */
    bool run, crouch, shoot, throw_coin;
} controls;

/* On failure there is nothing to close. */
bool game_open(game *play, const char *scripts, wits_error *error);
void game_close(game *play);

/* Advances the game by STEP_SECONDS. `hear`, which may be NULL, gets each event after the game has handled it. */
void game_step(game *play, const controls *held, void (*hear)(void *user, const wits_event *event), void *user);

#endif
