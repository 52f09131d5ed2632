/* The guards' bodies: they carry out the commands of Wits, and answer each when it ends. */
#ifndef HEIST_GUARDS_H
#define HEIST_GUARDS_H

#include "state.h"

/* Starts or cancels a command, and ignores any other event. */
void guard_obey(game *play, const wits_event *event);

void guard_advance(game *play, body *guard);

#endif
