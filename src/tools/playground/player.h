/* The designer controlling a body as the player, and adding, moving and removing objects.
 *
 *     player_take(play, player_default_body(play));
 *     ... each frame: player_move, player_aim, and player_press or player_release for each key that changed ...
 *     if (!player_is_awaited(play))
 *         game_step(play);
 *
 * All of it is called between steps. Whatever gives a `const char *` gives NULL, or a few words on why it was refused,
 * and has then changed nothing. Any index or point may be passed, however wrong. The state is `play->player`. */
#ifndef WITS_PLAYGROUND_PLAYER_H
#define WITS_PLAYGROUND_PLAYER_H

#include "playground/game.h"

/* ---- Playing ---- */

/* The first living body that is no agent, or NO_INDEX. */
int player_default_body(const game *play);
/* Pauses the body's scripted steps. Any body that was being played is released first. */
const char *player_take(game *play, int who);
/* The body's scripted steps continue, from the start of the step that it had reached. */
void player_hand_back(game *play);

/* Holds a direction of any length until the next call. Zero stands still. Closed doors open when the body walks into
 * them. In a turn-based game this is one step to a neighbouring cell, or an attack on the enemy there. */
const char *player_move(game *play, point direction);
/* The body faces this point, and shoots, throws and gives orders at it. Until an aim is set, it faces where it
 * walks. */
const char *player_aim(game *play, point at);

/* Whether this is a game of turns, and the next one should wait until the player has moved or pressed something. */
bool player_is_awaited(const game *play);

/* The scenario's controls, numbered from 0: see control_rule. Orders are those whose `does.verb` is CONTROL_ORDER. */
int player_control_count(const game *play);
const control_rule *player_control(const game *play, int control);
int player_control_named(const game *play, const char *name);
/* Whether to show the control for the body being played. For example, an order is hidden if it has no teammate. */
bool player_is_offered(const game *play, int control);
/* Whether that body takes the player's orders. */
bool player_is_teammate(const game *play, int who);
/* Whether it is held, or toggled on. */
bool player_is_on(const game *play, int control);
/* Why pressing it now would be refused, or NULL. */
const char *player_obstacle(const game *play, int control);

/* A key goes down, and comes up. A control that repeats stays held even when this press is refused. */
const char *player_press(game *play, int control);
void player_release(game *play, int control);
/* Presses a control of CONTROL_ORDER for one teammate, given as a body, and not for all of them. */
const char *player_order(game *play, int control, int to);

/* ---- Arranging ---- */

typedef struct placeable {
    rule_kind kind;     /* RULE_CAST or RULE_THING */
    int rule;           /* among those of its kind */
    const char *name;   /* the rule's */
    const char *symbol; /* or NULL */
    char label[NAME_SIZE];
} placeable;

/* The cast, and then every thing that would be noticed, numbered from 0. False past the last. */
bool arrange_placeable(const game *play, int number, placeable *found);
/* `*made` becomes the index of the new body or thing; it may be NULL. A thing that is meant to be thrown lands. */
const char *arrange_place(game *play, rule_kind kind, int rule, point at, int *made);

/* A body who was walking finds a new route to the same spot. */
const char *arrange_move_body(game *play, int who, point to);
const char *arrange_turn_body(game *play, int who, point facing);
/* Moves the body far outside the level, where nobody sees it, until it is moved back. Agents still remember it. */
const char *arrange_hide_body(game *play, int who);
/* Whether a fact is one that the game keeps up to date: armed, loaded, rounds, health, an item or a condition. */
bool arrange_is_reading(const game *play, const char *name);
/* Changes the body so that such a fact has this value; 0 or 1 for a boolean. */
const char *arrange_set_reading(game *play, int who, const char *name, double value);
const char *arrange_move_thing(game *play, int what, point to);
const char *arrange_remove_body(game *play, int who);
const char *arrange_remove_thing(game *play, int what);

#endif
