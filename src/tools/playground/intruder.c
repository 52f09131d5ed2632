/* The scripted intruder: a body with no agent, which follows a list of steps and interrupts them to fight. It plays the
 * part of a player, so unlike an agent it knows where everyone is. */
#include "playground/internal.h"
#include "playground/schema.h"
#include "support/spelling.h"

#include <string.h>

static const double glance = 0.25;     /* seconds between looks for enemies */
static const double following = 1;     /* seconds between routes to someone who moves */
static const double arms_length = 1.1; /* metres */
static const double hiding_range = 15; /* metres' walk */

/* ---- What steps name ---- */

typedef struct subject {
    point position;
    int body, thing;
} subject;

static void consider(const body *someone, subject candidate, subject *best, double *nearest)
{
    double distance = point_distance(someone->position, candidate.position);
    if (distance < *nearest) {
        *nearest = distance;
        *best = candidate;
    }
}

static bool thing_answers_to(const game *play, const thing *something, const char *name)
{
    const thing_rule *rule = rule_of(play, something);
    return strcmp(something->name, name) == 0 || (rule->kind && strcmp(rule->kind, name) == 0);
}

/* The nearest match for `name`, which is "enemy", a body's name, a mark, or a thing's name or kind. */
static bool find_subject(const game *play, const body *someone, const char *name, subject *found)
{
    double nearest = INFINITY;
    bool wants_enemy = strcmp(name, "enemy") == 0;
    for (int i = 0; i < play->body_count; i++) {
        const body *each = &play->bodies[i];
        if (each->life == BODY_ALIVE &&
            (wants_enemy ? bodies_are_enemies(play, someone, each) : strcmp(each->name, name) == 0))
            consider(someone, (subject){each->position, i, NO_INDEX}, found, &nearest);
    }
    for (int i = 0; !wants_enemy && i < play->mark_count; i++) {
        const mark *each = &play->marks[i];
        if (!mark_answers_to(play, each, name))
            continue;
        if (each->cast == NO_INDEX)
            consider(someone, (subject){play->things[each->index].position, NO_INDEX, each->index}, found, &nearest);
        else if (play->bodies[each->index].life == BODY_ALIVE && each->index != index_of(play, someone))
            consider(someone, (subject){play->bodies[each->index].position, each->index, NO_INDEX}, found, &nearest);
    }
    for (int i = 0; !wants_enemy && i < play->thing_count; i++)
        if (play->things[i].exists && thing_answers_to(play, &play->things[i], name))
            consider(someone, (subject){play->things[i].position, NO_INDEX, i}, found, &nearest);
    return !isinf(nearest);
}

/* True when `known` is the very name that was typed. */
static bool offer(spelling *search, const char *known)
{
    wits_spelling_offer(search, known);
    return strcmp(search->typed, known) == 0;
}

/* A kind of thing is valid even if the level has none, which can happen on a staged level. The step is then skipped. */
static bool check_subject(const game *play, mention name, wits_error *error)
{
    spelling search = {.typed = name.text};
    bool is_known = offer(&search, "enemy");
    for (int i = 0; i < play->mark_count; i++) {
        if (mark_answers_to(play, &play->marks[i], name.text))
            return true;
        is_known |= offer(&search, play->marks[i].name);
    }
    for (int i = 0; i < play->body_count; i++)
        is_known |= offer(&search, play->bodies[i].name);
    for (int i = 0; i < play->thing_count; i++)
        is_known |= offer(&search, play->things[i].name);
    for (int i = 0; i < play->rules->things.count; i++)
        if (play->rules->things.items[i].kind)
            is_known |= offer(&search, play->rules->things.items[i].kind);
    return is_known || game_refuse(error, name.where, "nothing in the level is called \"%s\"%s", name.text,
                                   wits_spelling_hint(&search).text);
}

static const char *pace_of(const step *going)
{
    return going->verb <= STEP_RUN ? step_verbs[going->verb] : NULL;
}

bool intruder_check_steps(const game *play, const cast_rule *cast, wits_error *error)
{
    const mention *name = &cast->name;
    if (cast->character.text && cast->steps.count)
        return game_refuse(error, name->where, "cast \"%s\" has both a character and steps", name->text);
    for (int i = 0; i < cast->steps.count; i++) {
        const step *each = &cast->steps.items[i];
        if (each->subject.text && !check_subject(play, each->subject, error))
            return false;
        if (each->who.text && game_body_named(play, each->who.text) == NO_INDEX)
            return game_refuse(error, each->who.where, "nobody in the level is called \"%s\"", each->who.text);
        if (pace_of(each) && scenario_find(play->rules, RULE_PACE, pace_of(each)) == NO_INDEX)
            return game_refuse(error, each->subject.where, "there is no game.pace \"%s\"", pace_of(each));
        if (each->verb == STEP_REPEAT && each->from > i)
            return game_refuse(error, name->where, "cast \"%s\": step %d repeats from step %d, which is not before it",
                               name->text, i + 1, each->from);
    }
    return true;
}

/* ---- Steps. Each is called while the body has no order, and returns whether it has finished. ---- */

static bool go(game *play, body *someone, point to, double within, const char *pace)
{
    move_order order = game_move_order(to);
    order.within = within;
    order.pace = pace ? scenario_find(play->rules, RULE_PACE, pace) : someone->walk.order.pace;
    if (!pace && someone->walk.count == 0)
        order.pace = NO_INDEX;
    return game_walk(play, index_of(play, someone), &order) == NULL;
}

static bool is_hidden(const game *play, const body *someone, wits_vec3 chest)
{
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        if (each->life == BODY_ALIVE && bodies_are_enemies(play, someone, each) &&
            wits_grid_ray_is_clear(play->grid, WITS_RAY_SIGHT, body_chest(play, each), chest))
            return false;
    return true;
}

static point nearest_hiding_place(game *play, const body *someone, const step *hiding)
{
    body hidden = {.stance = hiding->stance == NO_INDEX ? someone->stance : hiding->stance};
    const wits_area *area = NULL;
    if (wits_grid_reachable_cells(play->grid, point_raised(someone->position, 0), hiding_range, &area) != WITS_OK)
        return someone->position;
    for (size_t i = 0; i < area->count; i++) {
        hidden.position = middle_of(play, area->cells[i]);
        if (wits_grid_terrain(play->grid, area->cells[i]) == WITS_TERRAIN_FLOOR &&
            is_hidden(play, someone, body_chest(play, &hidden)))
            return hidden.position;
    }
    return someone->position;
}

static bool wait_out(game *play, body *someone, const step *waiting, bool is_starting)
{
    if (is_starting) {
        someone->routine.until = play->time + waiting->seconds;
        body_set_stance(play, someone, waiting->stance);
    }
    return play->time + MOMENT >= someone->routine.until;
}

static bool perform(game *play, body *someone, const step *current, subject aim)
{
    act_order order = game_act_order(current->animation);
    order.target = aim.body;
    order.aims = current->subject.text != NULL;
    order.aim = aim.position;
    if (current->verb == STEP_USE && aim.thing != NO_INDEX) {
        const thing_rule *rule = rule_of(play, &play->things[aim.thing]);
        order.thing = aim.thing;
        order.animation = current->animation == NO_INDEX && rule->uses.count ? rule->uses.items[0] : current->animation;
    }
    return game_act(play, index_of(play, someone), &order) == NULL;
}

static bool continue_step(game *play, body *someone, const step *current, int stage)
{
    subject aim = {someone->position, NO_INDEX, NO_INDEX};
    if (current->subject.text && !find_subject(play, someone, current->subject.text, &aim))
        return true;
    double within = current->within == 0 && aim.body != NO_INDEX ? arms_length : current->within;
    switch (current->verb) {
    case STEP_WAIT:
        return wait_out(play, someone, current, stage == 0);
    case STEP_HIDE:
        if (stage > 0)
            return wait_out(play, someone, current, stage == 1);
        go(play, someone, current->subject.text ? aim.position : nearest_hiding_place(play, someone, current), 0, NULL);
        return false;
    case STEP_USE:
        if (stage == 0 && current->within > 0 &&
            wits_grid_path_cost(play->grid, point_raised(someone->position, 0), point_raised(aim.position, 0)) > within)
            return true;
        return stage == 0 ? !go(play, someone, aim.position, arms_length, NULL)
                          : stage > 1 || !perform(play, someone, current, aim);
    case STEP_PLAY:
        return stage > 0 || !perform(play, someone, current, aim);
    case STEP_FIGHT:
        someone->routine.mode = current->when;
        return true;
    case STEP_ORDER:
        game_give_order(play, index_of(play, someone),
                        &(team_order){current->order, current->who.text, aim.position, aim.thing});
        return true;
    case STEP_LEAVE:
        game_record(play, HAPPENING_LEFT, index_of(play, someone));
        body_remove(play, someone);
        return true;
    case STEP_REPEAT:
        someone->routine.step = current->from - 2;
        return true;
    default:
        if (stage > 0 && (aim.body == NO_INDEX || someone->last_order_failed))
            return true;
        if (stage > 0 && current->seconds > 0)
            return true;
        someone->routine.until = aim.body == NO_INDEX ? INFINITY : play->time + following;
        if (current->seconds > 0)
            someone->routine.until = play->time + current->seconds;
        return point_distance(someone->position, aim.position) <= within ||
               !go(play, someone, aim.position, within * 0.8, pace_of(current));
    }
}

static void follow_steps(game *play, body *someone)
{
    routine *progress = &someone->routine;
    const cast_rule *cast = cast_of(play, someone);
    if (progress->step >= cast->steps.count)
        return;
    const step *current = &cast->steps.items[progress->step];
    if (pace_of(current) && progress->stage > 0 && play->time >= progress->until)
        walking_end(play, someone, NULL);
    if (someone->walk.active || someone->act.active)
        return;
    bool is_new = !progress->is_announced;
    bool is_over = continue_step(play, someone, current, progress->stage++);
    if (is_new && (!is_over || !current->subject.text || current->verb == STEP_ORDER)) {
        happening *started = game_record(play, HAPPENING_STEP, index_of(play, someone));
        started->name = current->verb == STEP_PLAY ? play->rules->animations.items[current->animation].name.text
                                                   : step_verbs[current->verb];
        started->tells = current->tells;
    }
    progress->is_announced = !is_over;
    progress->stage = is_over ? 0 : progress->stage;
    progress->step += is_over;
}

/* ---- Fighting ---- */

/* The animation that the body can use on that enemy now, or NO_INDEX. */
static int choose_attack(const game *play, const body *someone, const body *foe)
{
    const struct cast_fighting *fights = &cast_of(play, someone)->fights;
    const animation_rule *animations = play->rules->animations.items;
    if (fights->melee != NO_INDEX &&
        point_distance(someone->position, foe->position) <= animations[fights->melee].reach)
        return fights->melee;
    if (fights->attack != NO_INDEX && !effects_check(play, animations[fights->attack].effects, someone))
        return fights->attack;
    if (fights->reload != NO_INDEX && !effects_check(play, animations[fights->reload].effects, someone))
        return fights->reload;
    return NO_INDEX;
}

/* The interrupted step starts again afterwards. */
static void fight(game *play, body *someone)
{
    routine *progress = &someone->routine;
    const struct cast_fighting *fights = &cast_of(play, someone)->fights;
    if (someone->act.active) {
        progress->ready_at = play->time + (progress->foe == NO_INDEX ? 0 : fights->pause);
        return;
    }
    if (play->time < progress->ready_at)
        return;
    progress->ready_at = play->time + glance;
    bool is_willing = progress->mode == FIGHT_ON_SIGHT || (progress->mode == FIGHT_WHEN_HURT && someone->was_hurt);
    int foe = is_willing ? game_nearest_enemy(play, someone, fights->range, true) : NO_INDEX;
    act_order order = game_act_order(foe == NO_INDEX ? NO_INDEX : choose_attack(play, someone, &play->bodies[foe]));
    order.target = foe;
    progress->foe = order.animation != NO_INDEX && !game_act(play, index_of(play, someone), &order) ? foe : NO_INDEX;
    if (progress->foe != NO_INDEX) {
        walking_end(play, someone, NULL);
        progress->stage = 0;
    }
}

void intruder_advance(game *play, body *someone)
{
    fight(play, someone);
    if (body_is_down(play, someone))
        someone->routine.stage = 0;
    else if (someone->routine.foe == NO_INDEX)
        follow_steps(play, someone);
}
