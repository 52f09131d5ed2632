/* The player: a body that does what the designer's keys say. */
#include "playground/player.h"

#include "playground/internal.h"

#include <string.h>

static const double ahead = 10; /* metres to the default aim point */

static body *played(const game *play)
{
    return play->player.body == NO_INDEX ? NULL : &play->bodies[play->player.body];
}

static const char *unfitness(const game *play)
{
    if (!played(play))
        return "nobody is being played";
    return played(play)->life == BODY_ALIVE ? NULL : "dead";
}

static bool can_be_taken(const game *play, int who)
{
    return who >= 0 && who < play->body_count && play->bodies[who].life == BODY_ALIVE && !play->bodies[who].is_agent;
}

int player_default_body(const game *play)
{
    for (int i = 0; i < play->body_count; i++)
        if (can_be_taken(play, i))
            return i;
    return NO_INDEX;
}

void player_hand_back(game *play)
{
    play->player = nobody_playing();
}

const char *player_take(game *play, int who)
{
    if (!can_be_taken(play, who))
        return "only a living body that is no agent can be played";
    player_hand_back(play);
    game_halt(play, who, "taken over");
    play->bodies[who].routine.stage = 0;
    play->bodies[who].routine.foe = NO_INDEX;
    play->player.body = who;
    return NULL;
}

/* ---- Moving and aiming ---- */

const char *player_move(game *play, point direction)
{
    const char *refusal = point_is_sane(direction) ? unfitness(play) : "that is no direction";
    if (refusal)
        return refusal;
    point heading = point_direction((point){0, 0}, direction, (point){0, 0});
    if (play->rules->turns && point_dot(heading, heading) == 0)
        return NULL; /* releasing a key does not undo the step */
    if (play->rules->turns && (refusal = turn_obstacle(play, played(play), heading)) != NULL)
        return refusal;
    play->player.heading = heading;
    play->player.has_acted = true;
    return NULL;
}

const char *player_aim(game *play, point at)
{
    const char *refusal = point_is_sane(at) ? unfitness(play) : "that is no point";
    if (refusal)
        return refusal;
    play->player.aims = true;
    play->player.aim = at;
    return NULL;
}

bool player_is_awaited(const game *play)
{
    return play->rules->turns && !unfitness(play) && !play->player.has_acted && !played(play)->act.active;
}

static point aim_of(const game *play)
{
    const body *someone = played(play);
    return play->player.aims ? play->player.aim : point_along(someone->position, someone->facing, ahead);
}

/* ---- What a control would do ---- */

int player_control_count(const game *play)
{
    return play->rules->offered.count ? play->rules->offered.count : play->rules->controls.count;
}

const control_rule *player_control(const game *play, int control)
{
    if (control < 0 || control >= player_control_count(play))
        return NULL;
    return &play->rules->controls.items[play->rules->offered.count ? play->rules->offered.items[control] : control];
}

int player_control_named(const game *play, const char *name)
{
    for (int i = 0; i < player_control_count(play); i++)
        if (strcmp(player_control(play, i)->name.text, name) == 0)
            return i;
    return NO_INDEX;
}

bool player_is_teammate(const game *play, int who)
{
    return played(play) && who >= 0 && who < play->body_count && team_listens(play, &play->bodies[who], played(play));
}

bool player_is_offered(const game *play, int control)
{
    const control_rule *rule = player_control(play, control);
    if (!rule || !played(play))
        return false;
    bool has_teammate = false;
    for (int i = 0; i < play->body_count && !has_teammate; i++)
        has_teammate = player_is_teammate(play, i);
    return has_teammate || (rule->does.verb != CONTROL_ORDER && rule->does.on != ON_TEAMMATE);
}

/* A rule's bit among those that are held or toggled. */
static uint64_t bit_of(const game *play, const control_rule *rule)
{
    return (uint64_t)1 << (rule - play->rules->controls.items);
}

bool player_is_on(const game *play, int control)
{
    const control_rule *rule = player_control(play, control);
    return rule && (play->player.on & bit_of(play, rule));
}

static act_order use_of(const game *play, const control_deed *deed, int what)
{
    const thing_rule *rule = rule_of(play, &play->things[what]);
    act_order order = game_act_order(deed->animation == NO_INDEX ? rule->uses.items[0] : deed->animation);
    order.thing = what;
    return order;
}

/* Not through a wall, and not the door that the body is standing in. */
static bool is_at_hand(const game *play, const body *someone, const thing *something)
{
    if (rule_of(play, something)->terrain != NO_INDEX)
        return !share_a_cell(play, someone->position, something->position);
    return wits_grid_ray_is_clear(play->grid, WITS_RAY_FIRE, point_raised(someone->position, 1.5),
                                  point_raised(something->position, 1.5));
}

/* The thing that a control of CONTROL_USE would use now, or NO_INDEX. */
static int find_usable(const game *play, int control)
{
    const control_rule *rule = player_control(play, control);
    if (!rule || rule->does.verb != CONTROL_USE || unfitness(play))
        return NO_INDEX;
    int found = NO_INDEX;
    double nearest = INFINITY;
    for (int i = 0; i < play->thing_count; i++) {
        const thing *each = &play->things[i];
        double distance = point_distance(played(play)->position, each->position);
        if (!each->exists || rule_of(play, each)->uses.count == 0 || distance >= nearest)
            continue;
        act_order order = use_of(play, &rule->does, i);
        if (!act_obstacle(play, played(play), &order) && is_at_hand(play, played(play), each)) {
            found = i;
            nearest = distance;
        }
    }
    return found;
}

/* The body within reach that is nearest to the player's aim. */
static int target_of(const game *play, const control_deed *deed)
{
    const body *someone = played(play);
    double reach = play->rules->animations.items[deed->animation].reach;
    int found = NO_INDEX;
    double nearest = INFINITY;
    for (int i = 0; i < play->body_count; i++) {
        const body *each = &play->bodies[i];
        double distance = point_distance(aim_of(play), each->position);
        bool fits = deed->on == ON_ENEMY ? bodies_are_enemies(play, someone, each) : player_is_teammate(play, i);
        if (fits && distance < nearest && effects_reach(play, someone->position, each, reach)) {
            found = i;
            nearest = distance;
        }
    }
    return found;
}

/* The thing of the order's kind that is nearest to the player's aim. */
static int topic_of(const game *play, const control_deed *deed)
{
    int found = NO_INDEX;
    double nearest = INFINITY;
    for (int i = 0; deed->about && i < play->thing_count; i++) {
        const thing *each = &play->things[i];
        double distance = point_distance(aim_of(play), each->position);
        if (each->exists && distance < nearest && strcmp(thing_kind(rule_of(play, each)), deed->about) == 0) {
            found = i;
            nearest = distance;
        }
    }
    return found;
}

/* Fills in the act of a control that plays or uses. */
static const char *prepare_act(const game *play, int control, act_order *order)
{
    const control_deed *deed = &player_control(play, control)->does;
    if (played(play)->act.active)
        return "busy";
    if (deed->verb == CONTROL_USE) {
        int what = find_usable(play, control);
        if (what == NO_INDEX)
            return "nothing is within reach";
        *order = use_of(play, deed, what);
        return NULL;
    }
    *order = game_act_order(deed->animation);
    order->aims = deed->on == ON_AIM;
    order->aim = aim_of(play);
    order->target = deed->on == ON_ENEMY || deed->on == ON_TEAMMATE ? target_of(play, deed) : NO_INDEX;
    if (order->target == NO_INDEX && (deed->on == ON_ENEMY || deed->on == ON_TEAMMATE))
        return "nobody is within reach";
    return act_obstacle(play, played(play), order);
}

const char *player_obstacle(const game *play, int control)
{
    const control_rule *rule = player_control(play, control);
    const char *refusal = rule ? unfitness(play) : "there is no such control";
    if (refusal || rule->does.verb == CONTROL_PACE)
        return refusal;
    if (!player_is_offered(play, control))
        return "the player has no teammate";
    if (rule->does.verb == CONTROL_ORDER)
        return rule->does.about && topic_of(play, &rule->does) == NO_INDEX ? "there is none in the level" : NULL;
    act_order order;
    return body_is_down(play, played(play)) ? "down" : prepare_act(play, control, &order);
}

/* ---- Pressing ---- */

const char *player_order(game *play, int control, int to)
{
    const char *refusal = player_obstacle(play, control);
    if (refusal)
        return refusal;
    const control_deed *deed = &player_control(play, control)->does;
    if (deed->verb != CONTROL_ORDER)
        return "that is no order";
    if (to != NO_INDEX && !player_is_teammate(play, to))
        return "that is no teammate";
    int topic = topic_of(play, deed);
    team_order order = {deed->what, to == NO_INDEX ? NULL : play->bodies[to].name,
                        topic == NO_INDEX ? aim_of(play) : play->things[topic].position, topic};
    game_give_order(play, play->player.body, &order);
    play->player.has_acted = true;
    return NULL;
}

static const char *start_act(game *play, int control)
{
    act_order order;
    const char *refusal = player_obstacle(play, control);
    if (refusal || (refusal = prepare_act(play, control, &order)) != NULL)
        return refusal;
    return game_act(play, play->player.body, &order);
}

const char *player_press(game *play, int control)
{
    const control_rule *rule = player_control(play, control);
    if (!rule || unfitness(play))
        return player_obstacle(play, control);
    if (rule->does.verb == CONTROL_ORDER)
        return player_order(play, control, NO_INDEX);
    if (rule->does.toggles)
        play->player.on ^= bit_of(play, rule);
    else if (rule->does.verb == CONTROL_PACE || (rule->does.repeats && !play->rules->turns))
        play->player.on |= bit_of(play, rule);
    return rule->does.verb == CONTROL_PACE ? NULL : start_act(play, control);
}

void player_release(game *play, int control)
{
    const control_rule *rule = player_control(play, control);
    if (rule && !rule->does.toggles)
        play->player.on &= ~bit_of(play, rule);
}

/* ---- The player's step ---- */

/* A pace that is held comes before one that is toggled. */
static int chosen_pace(const game *play, const body *someone)
{
    int held = NO_INDEX;
    int toggled = build_of(play, someone)->pace;
    for (int i = 0; i < player_control_count(play); i++) {
        const control_deed *deed = &player_control(play, i)->does;
        if (deed->verb == CONTROL_PACE && player_is_on(play, i))
            *(deed->toggles ? &toggled : &held) = deed->pace;
    }
    return held == NO_INDEX ? toggled : held;
}

void player_advance(game *play, body *someone)
{
    player_state *player = &play->player;
    for (int i = 0; i < player_control_count(play); i++)
        if (player_is_on(play, i) && player_control(play, i)->does.repeats)
            start_act(play, i);
    move_order *order = &someone->walk.order;
    *order = game_move_order(someone->position);
    order->pace = chosen_pace(play, someone);
    order->faces = player->aims;
    order->face = player->aim;
    if (!someone->act.active)
        body_set_stance(play, someone, play->rules->paces.items[order->pace].stance);
    player->has_acted = false;
    if (!play->rules->turns) {
        walking_steer(play, someone, player->heading);
        return;
    }
    if (point_dot(player->heading, player->heading) > 0 && !someone->act.active)
        turn_steer(play, someone, player->heading);
    player->heading = (point){0, 0};
}
