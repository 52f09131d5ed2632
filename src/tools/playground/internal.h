/* How the parts of the playground call each other. */
#ifndef WITS_PLAYGROUND_INTERNAL_H
#define WITS_PLAYGROUND_INTERNAL_H

#include "playground/game.h"
#include "support/array.h"

/* The key that the runtime keeps for a body or a thing: its index from 1, and this bit for a thing. */
#define THING_KEY ((uint64_t)1 << 32)

/* Times are sums of steps, so two that should be equal can differ by rounding. */
#define MOMENT 1e-6

/* Where some effects come from. */
typedef struct cause {
    int actor; /* who does it, or answers for it; or NO_INDEX */
    int thing; /* what it is done to, or comes from; or NO_INDEX */
    int target;
    bool by_hand; /* it comes from the actor's own act, not from a thing that it left behind */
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

static inline bool share_a_cell(const game *play, point a, point b)
{
    wits_cell first = cell_under(play, a);
    wits_cell second = cell_under(play, b);
    return first.x == second.x && first.y == second.y;
}

static inline const char *thing_kind(const thing_rule *rule)
{
    return rule->kind ? rule->kind : rule->name.text;
}

static inline bool has_condition(const body *someone, int condition)
{
    return someone->conditions >> condition & 1U;
}

/* Each file calls only those above it. */

/* happenings.c */
/* A happening to fill in further, which lasts until the next; there is always one. */
happening *game_record(game *play, happening_type type, int who);
void game_make_noise(game *play, sound noise, point at, wits_id source);
/* Copies a name from a scenario or a level. One that does not fit is cut, which game_warnings tells of. */
void game_copy_name(game *play, char out[NAME_SIZE], const char *name);
/* A copy that lasts until the next step. */
const char *game_keep_text(game *play, const char *words);
bool game_refuse(wits_error *error, const char *where, const char *format, ...);

/* lookup.c */
/* Whether `name` is the mark's own, its kind, or the name of what it means. */
bool mark_answers_to(const game *play, const mark *marked, const char *name);

/* functions.c. An error in a function is reported, and the game goes on. */
/* Returns NULL, or why the effect failed. */
const char *functions_run_effect(game *play, int function, const cause *source);
/* Returns the damage that a hit does, after the victim's `on_hurt`. */
double functions_adjust_damage(game *play, int function, const happening *hit);
/* Offers the scenario's `functions` to the scripts. */
bool functions_register(game *play, wits_error *error);
/* Makes a happening of each line that has been printed since the last call. */
void functions_tell_prints(game *play);

/* crowd.c */
void crowd_index(game *play);
/* Every change of a body's position goes through this. */
void crowd_put(game *play, body *someone, point position);
/* Fills `play->found`, in order, with every living body within `reach` metres of a line, and perhaps some others. */
void crowd_find_along(game *play, point from, point direction, double length, double reach);
/* Moves the body `stride` metres along `heading`, around other bodies and along walls. `to_go` is the distance that
 * remains. With a stride of 0, the body only makes way for others. */
void crowd_move(game *play, body *someone, point heading, double stride, double to_go);

/* body_props.c */
/* Of the reading of that name, or NO_INDEX. */
int readings_number(const game *play, const char *name);
bool readings_is_shared_fact(const game *play, const char *name);
/* Changes the body so that a reading has this value, unless it is a condition. Returns NULL, or the reason for
 * failure. */
const char *readings_change(const game *play, body *someone, int number, int value);
void readings_publish(game *play, body *someone, bool for_the_first_time);
/* New scripts may declare facts that the old did not. */
void readings_doubt_all(game *play);
/* The body's current props, for the caller to release. NULL when out of memory. */
wits_table *readings_table(const game *play, const body *someone);
void readings_set_props(game *play, wits_id object, named_values props);

/* world.c */
wits_world world_start(game *play, world_options options);
/* Gives the late answers that are due. */
void world_give_answers(game *play);

/* team.c */
bool team_listens(const game *play, const body *listener, const body *speaker);
void team_signal_beacons(game *play);

/* bodies.c */
bool bodies_are_enemies(const game *play, const body *a, const body *b);
/* The point that a body shoots from and is shot at. */
wits_vec3 body_chest(const game *play, const body *someone);
void body_set_stance(game *play, body *someone, int stance);
void body_publish_visibility(game *play, const body *someone);
void body_set_condition(game *play, body *someone, int condition, bool has_it);
void body_turn_toward(const game *play, body *someone, point direction);
/* The facing that its cast member gives, or else the most open direction. */
point body_first_facing(const game *play, int cast, point position);
/* `name` may be NULL. */
int body_spawn(game *play, int cast, point position, point facing, const char *name);
void body_remove(game *play, body *someone);
/* Makes the body find a new path to where it was going. */
void walking_reroute(body *someone);
void walking_end(game *play, body *someone, const char *failure);
void act_end(game *play, body *someone, const char *failure);

/* things.c */
/* The first slot from that one on which is not settled, or `thing_count`. */
int thing_next_unsettled(const game *play, int from);
/* `name` may be NULL. */
int thing_spawn(game *play, int rule, point position, point facing, const char *name);
/* The point on the floor, or on top of a thing that has a height. */
wits_vec3 game_floor_at(const game *play, point at);
int thing_in_cell(const game *play, wits_cell cell);
void thing_become(game *play, thing *something, int rule, const char *change, int by);
void thing_set_count(game *play, thing *something, int item, int count);
/* Brings its light up to date with its rule and position. */
void thing_shine(game *play, thing *something);
void thing_remove(game *play, thing *something);

/* effects.c */
void weapon_reload(game *play, body *someone);
void weapon_drop(game *play, body *someone);
void weapon_take(game *play, body *someone, thing *pickup);
cause cause_of_body(const game *play, const body *someone);
/* NULL, or why the body could not bring these about. */
const char *effects_check(const game *play, effects list, const body *someone);
/* Whether an effect that starts at `from` and carries `range` metres gets to a living body. */
bool effects_reach(const game *play, point from, const body *someone, double range);
/* Returns NULL, or the reason of a "fail" among them. */
const char *effects_apply(game *play, effects list, const cause *source);

/* firing.c */
void weapon_fire_round(game *play, body *shooter);

/* animations.c */
/* NULL, or the reason that the body cannot do it now. */
const char *act_obstacle(const game *play, const body *someone, const act_order *order);
/* Applies an animation's effects. Returns NULL, or why it failed. */
const char *act_land(game *play, body *someone, int animation, const cause *source);
void act_advance(game *play, body *someone);

/* walking.c */
void walking_advance(game *play, body *someone);
/* Takes one stride along a heading, which may be zero, with the pace and facing of the body's last move order. */
void walking_steer(game *play, body *someone, point heading);
/* Opens the door in a cell, if it has a closed one. Returns NULL, or the reason for failure. */
const char *walking_open_door(game *play, body *someone, wits_cell cell);

/* orders.c */
void orders_take(game *play, const wits_event *event);

/* intruder.c */
bool intruder_check_steps(const game *play, const cast_rule *cast, wits_error *error);
void intruder_advance(game *play, body *someone);

/* turns.c */
/* Makes the body do one thing: continue its act, or else take a step. */
void turn_play(game *play, body *someone);
/* NULL, or the reason that the body can neither step to the next cell in that direction nor attack a body there. */
const char *turn_obstacle(const game *play, const body *someone, point heading);
void turn_steer(game *play, body *someone, point heading);

/* player.c */
void player_advance(game *play, body *someone);

/* body_update.c */
void body_advance(game *play, body *someone);
void thing_advance(game *play, thing *something);

/* auto_placement.c */
bool staging_place_marks(game *play, const char *map, wits_error *error);

/* properties.c */
/* The mark has its meaning already. A cast member that the object changes becomes a variant. */
bool properties_read(game *play, const level *source, const level_object *object, mark *marked, const char *where,
                     wits_error *error);

/* marks.c */
bool marks_load(game *play, const game_options *options, wits_error *error);

/* populate.c */
bool populate_level(game *play, wits_error *error);
/* Makes the cover, rooms and chokepoints that the walls give. */
void populate_derived(game *play);

/* lifecycle.c */
/* As game_create. `opened` takes over the files that it would watch, even when it fails. */
game *game_make(const game_options *options, file_stamps *opened, wits_error *error);

/* reloading.c */
void reloading_advance(game *play);
void reloading_look(game *play);

#endif
