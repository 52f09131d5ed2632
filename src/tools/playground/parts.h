/* How the parts of the playground call each other. */
#ifndef WITS_PLAYGROUND_PARTS_H
#define WITS_PLAYGROUND_PARTS_H

#include "playground/game.h"

/* The key that the runtime keeps for a body or a thing: its index from 1, and this bit for a thing. */
#define THING_KEY ((uint64_t)1 << 32)

/* Times are sums of steps, so two that should be equal can differ by rounding. */
#define MOMENT 1e-6

/* Where some effects come from. */
typedef struct cause {
    int actor; /* who does it, or answers for it; or NO_INDEX */
    int thing; /* what it is done to, or comes from; or NO_INDEX */
    int target;
    bool by_hand; /* it comes from the actor's own act, not from a thing that he left behind */
    double reach;
    point origin, aim;
} cause;

static inline int index_of(const game *play, const body *someone)
{
    return (int)(someone - play->bodies);
}

static inline wits_cell cell_under(const game *play, point at)
{
    return wits_grid_cell_at(play->grid, point_raised(at, 0));
}

static inline point middle_of(const game *play, wits_cell cell)
{
    return point_under(wits_grid_center(play->grid, cell));
}

/* game.c. game_record gives a happening to fill in further, which lasts until the next; there is always one. */
happening *game_record(game *play, happening_type type, int who);
void game_make_noise(game *play, sound noise, point at, wits_id source);
void game_read_events(game *play);
bool game_refuse(wits_error *error, const char *where, const char *format, ...);

/* populate.c, staging.c */
bool populate_marks(game *play, const char *map, wits_error *error);
bool populate_level(game *play, wits_error *error);
/* Whether `name` is the mark's own, its kind, or the name of what it means. */
bool mark_answers_to(const game *play, const mark *marked, const char *name);
bool staging_place_marks(game *play, const char *map, wits_error *error);

/* bodies.c */
bool bodies_are_enemies(const game *play, const body *a, const body *b);
/* The point that he shoots from and is shot at. */
wits_vec3 body_chest(const game *play, const body *someone);
void body_set_stance(game *play, body *someone, int stance);
void body_set_condition(game *play, body *someone, int condition, bool has_it);
void body_turn_toward(const game *play, body *someone, point direction);
void body_remove(game *play, body *someone);
void body_advance(game *play, body *someone);

/* readings.c */
void readings_publish(game *play, body *someone, bool for_the_first_time);
/* His props as they are now, for the caller to release; NULL when out of memory. */
wits_table *readings_table(const game *play, const body *someone);
void readings_set_props(game *play, wits_id object, named_values props);

/* things.c. `name` may be NULL. */
int thing_spawn(game *play, int rule, point position, point facing, const char *name);
int thing_in_cell(const game *play, wits_cell cell);
void thing_become(game *play, thing *something, int rule, const char *change, int by);
void thing_remove(game *play, thing *something);
void thing_advance(game *play, thing *something);

/* walking.c, crowd.c */
void walking_end(game *play, body *someone, const char *failure);
void walking_advance(game *play, body *someone);
/* Opens the door in a cell, if it has a shut one. Returns NULL, or why he cannot. */
const char *walking_open_door(game *play, body *someone, wits_cell cell);
void crowd_index(game *play);
/* Moves him `stride` metres of the `to_go` that he has along `heading`, round other bodies and along walls. With a
 * stride of 0 he only makes way. */
void crowd_move(game *play, body *someone, point heading, double stride, double to_go);

/* acts.c, orders.c */
void act_end(game *play, body *someone, const char *failure);
/* Applies an animation's effects. Returns NULL, or why it failed. */
const char *act_land(game *play, body *someone, int animation, const cause *source);
void act_advance(game *play, body *someone);
void orders_take(game *play, const wits_event *event);

/* effects.c */
cause cause_of_body(const game *play, const body *someone);
/* NULL, or why the body could not bring these about. */
const char *effects_check(const game *play, effects list, const body *someone);
/* Whether an effect that starts at `from` and carries `range` metres gets to a living body. */
bool effects_reach(const game *play, point from, const body *someone, double range);
/* Returns NULL, or the reason of a "fail" among them. */
const char *effects_apply(game *play, effects list, const cause *source);

/* weapons.c */
void weapon_fire_round(game *play, body *shooter);
void weapon_reload(game *play, body *someone);
void weapon_drop(game *play, body *someone);
void weapon_take(game *play, body *someone, thing *pickup);

/* team.c */
void team_signal_beacons(game *play);

/* turns.c */
void turns_play_round(game *play);
/* Has him do one thing: go on with his act, or else take a step. */
void turn_play(game *play, body *someone);

/* intruder.c */
bool intruder_check_steps(const game *play, const cast_rule *cast, wits_error *error);
void intruder_advance(game *play, body *someone);

#endif
