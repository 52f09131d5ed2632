/* Bodies: coming into the game and leaving it, stances and conditions. */
#include "playground/internal.h"

#include "support/format.h"

#include <stdio.h>
#include <string.h>

static const double chest_share = 0.8; /* of a stance's height */

bool bodies_are_enemies(const game *play, const body *a, const body *b)
{
    const char *team = cast_of(play, a)->team;
    const char *other = cast_of(play, b)->team;
    return a->cast != b->cast && team && other && strcmp(team, other) != 0;
}

wits_vec3 body_chest(const game *play, const body *someone)
{
    wits_vec3 chest = game_floor_at(play, someone->position);
    chest.z += play->rules->stances.items[someone->stance].height * chest_share;
    return chest;
}

int game_nearest_enemy(const game *play, const body *someone, double range, bool in_line)
{
    int nearest = NO_INDEX;
    for (const body *other = play->bodies; other < play->bodies + play->body_count; other++) {
        if (other->life != BODY_ALIVE || !bodies_are_enemies(play, someone, other))
            continue;
        double distance = point_distance(someone->position, other->position);
        if (distance > range ||
            (in_line &&
             !wits_grid_ray_is_clear(play->grid, WITS_RAY_FIRE, body_chest(play, someone), body_chest(play, other))))
            continue;
        range = distance;
        nearest = index_of(play, other);
    }
    return nearest;
}

void body_set_stance(game *play, body *someone, int stance)
{
    if (stance == NO_INDEX || stance == someone->stance)
        return;
    someone->stance = stance;
    const mention *name = &play->rules->stances.items[stance].name;
    if (wits_set_stance(play->ai, someone->id, name->text) != WITS_OK) {
        wits_error error;
        game_refuse(&error, name->where, "%s", wits_last_error(play->ai));
        wits_report_error(play->ai, error.message);
    }
}

void body_turn_toward(const game *play, body *someone, point direction)
{
    double most = build_of(play, someone)->turn_rate * RADIANS_PER_DEGREE * play->step_seconds;
    point turned = point_turned(someone->facing, point_dot(point_right(someone->facing), direction) < 0 ? -most : most);
    bool would_pass = point_dot(someone->facing, direction) >= point_dot(someone->facing, turned);
    someone->facing = would_pass ? direction : turned;
}

/* ---- Adding and removing ---- */

point body_first_facing(const game *play, int cast, point position)
{
    int best = play->rules->cast.items[cast].facing;
    if (best != NO_INDEX)
        return compass_point(best);
    double farthest = -1;
    for (int i = 0; i < 4; i++) {
        wits_vec3 end = point_raised(point_along(position, compass_point(i), 20), 1.5);
        double clear = point_distance(
            position, point_under(wits_grid_trace(play->grid, WITS_RAY_SIGHT, point_raised(position, 1.5), end)));
        if (clear > farthest) {
            farthest = clear;
            best = i;
        }
    }
    return compass_point(best);
}

static void name_body(game *play, body *someone)
{
    const cast_rule *cast = cast_of(play, someone);
    int before = play->spawned[original_cast(play->rules, someone->cast)]++;
    if (before < cast->names.count)
        game_copy_name(play, someone->name, cast->names.items[before]);
    else
        wits_format(someone->name, sizeof someone->name, "%.19s_%d", cast->name.text, before + 1);
}

static bool tell_runtime(game *play, body *someone)
{
    const cast_rule *cast = cast_of(play, someone);
    wits_object_def def = wits_default_object_def();
    def.character = cast->character.text;
    def.kind = cast->kind ? cast->kind : cast->name.text;
    def.name = someone->name;
    def.team = cast->team;
    def.position = game_floor_at(play, someone->position);
    def.facing = point_raised(someone->facing, 0);
    def.key = (uint64_t)index_of(play, someone) + 1;
    someone->id = someone->is_agent ? wits_add_agent(play->ai, &def) : wits_add_entity(play->ai, &def);
    if (someone->id == WITS_NONE)
        return false;
    readings_set_props(play, someone->id, cast->props);
    readings_publish(play, someone, true);
    if (!someone->is_agent)
        return true;
    bool told = wits_set_group(play->ai, someone->id, (uint64_t)cast->group) == WITS_OK;
    const named_value *facts = cast->facts.items;
    const named_value *vars = cast->vars.items;
    for (int i = 0; told && i < cast->facts.count; i++)
        told = wits_set_fact(play->ai, someone->id, facts[i].key.text, facts[i].value) == WITS_OK;
    for (int i = 0; told && i < cast->vars.count; i++)
        told = wits_set_var(play->ai, someone->id, vars[i].key.text, vars[i].value) == WITS_OK;
    const named_value *tuning = cast->tuning.items;
    for (int i = 0; told && i < cast->tuning.count; i++)
        told = wits_set_tuning(play->ai, someone->id, tuning[i].key.text, tuning[i].value) == WITS_OK;
    return told;
}

/* The events of a removal come with the next step, and name the slot. */
static bool is_slot_free(const game *play, const body *slot)
{
    return slot->life == BODY_GONE && play->tick >= slot->free_at;
}

int body_spawn(game *play, int cast_index, point position, point facing, const char *name)
{
    int index = 0;
    while (index < play->body_count && !is_slot_free(play, &play->bodies[index]))
        index++;
    if (index == play->body_capacity) {
        play->fault = "the game has no room for another body: at most 2,048 can be added to the level's own";
        return NO_INDEX;
    }
    const cast_rule *cast = &play->rules->cast.items[cast_index];
    const body_rule *build = &play->rules->bodies.items[cast->body];
    body *someone = &play->bodies[index];
    *someone = (body){.life = BODY_ALIVE,
                      .cast = cast_index,
                      .is_agent = cast->character.text != NULL,
                      .position = position,
                      .facing = point_direction((point){0, 0}, facing, (point){1, 0}),
                      .stance = NO_INDEX,
                      .health = build->health,
                      .weapon = cast->weapon,
                      .routine = {.mode = cast->fights.when, .foe = NO_INDEX}};
    if (cast->weapon != NO_INDEX && cast->loaded)
        someone->rounds = play->rules->weapons.items[cast->weapon].magazine;
    for (int i = 0; i < cast->items.count; i++)
        someone->items[cast->items.items[i].item] = cast->items.items[i].amount;
    if (name)
        game_copy_name(play, someone->name, name);
    else
        name_body(play, someone);
    if (!tell_runtime(play, someone)) {
        play->fault = wits_last_error(play->ai);
        if (someone->id != WITS_NONE)
            wits_remove(play->ai, someone->id);
        someone->life = BODY_GONE;
        return NO_INDEX;
    }
    body_set_stance(play, someone, build->stance);
    play->drift = INFINITY;
    play->body_count += index == play->body_count;
    return index;
}

int game_spawn_body(game *play, int cast, point position, point facing)
{
    return body_spawn(play, cast, position, facing, NULL);
}

void body_remove(game *play, body *someone)
{
    game_halt(play, index_of(play, someone), "gone");
    wits_remove(play->ai, someone->id);
    someone->life = BODY_GONE;
    someone->free_at = play->tick + 2;
    if (play->player.body == index_of(play, someone))
        play->player = nobody_playing();
}

/* ---- Conditions ---- */

void body_publish_visibility(game *play, const body *someone)
{
    double visibility = 1;
    for (int i = 0; i < play->rules->conditions.count; i++)
        visibility *= has_condition(someone, i) ? play->rules->conditions.items[i].visibility : 1;
    wits_set_visibility(play->ai, someone->id, fmin(visibility, 100));
}

void body_set_condition(game *play, body *someone, int condition, bool has_it)
{
    const condition_rule *rule = &play->rules->conditions.items[condition];
    someone->condition[condition].ends_at = play->time + rule->lasts;
    someone->conditions_due_at = 0;
    if (has_condition(someone, condition) == has_it)
        return;
    someone->conditions ^= 1U << condition;
    someone->condition[condition].pulse_at = play->time + rule->every;
    someone->has_news = true;
    body_publish_visibility(play, someone);
    if (someone->life != BODY_ALIVE)
        return;
    happening *change = game_record(play, has_it ? HAPPENING_AFFLICTED : HAPPENING_CURED, index_of(play, someone));
    change->name = rule->name.text;
    change->is_quiet = rule->quiet;
}

/* Ending a body's walk or act, and answering the command that began it. */

void walking_end(game *play, body *someone, const char *failure)
{
    if (!someone->walk.active)
        return;
    someone->walk.active = false;
    someone->last_order_failed = failure != NULL;
    someone->failed_moves += failure && someone->walk.order.command != WITS_NONE;
    if (someone->walk.order.command != WITS_NONE)
        wits_finish_with(play->ai, someone->walk.order.command, !failure, failure ? wits_string(failure) : wits_nil());
}

void walking_reroute(body *someone)
{
    someone->walk.next = someone->walk.count;
    someone->walk.is_whole = false;
}

void act_end(game *play, body *someone, const char *failure)
{
    act *current = &someone->act;
    if (!current->active)
        return;
    if (current->order.command != WITS_NONE)
        wits_finish_with(play->ai, current->order.command, !failure,
                         failure ? wits_string(failure) : wits_integer(current->affected));
    *current = (act){0};
    someone->last_order_failed = failure != NULL;
}

void game_halt(game *play, int who, const char *reason)
{
    walking_end(play, &play->bodies[who], reason);
    act_end(play, &play->bodies[who], reason);
}
