/* The game's side of the director, for a scenario that has one. */
#ifndef WITS_PLAYGROUND_DIRECTOR_H
#define WITS_PLAYGROUND_DIRECTOR_H

#include "playground/game.h"

/* Once the level is populated. Does nothing for a scenario with no director. */
bool directing_start(game *play, wits_error *error);
/* Decides the game once every living player has reached the finish, or none is left. */
void directing_judge(game *play);
/* Carries out a spawn or a despawn; any other event is left alone. */
void directing_take(game *play, const wits_event *event);

#endif
