/* Effects: the few verbs from which a scenario builds what its animations, things and conditions do.
 * Harm is here with them, since a death has effects of its own. */
#include "playground/internal.h"

static const double throwing_height = 1.6; /* metres: over low cover */
static const double rebound = 0.4;         /* metres back from the wall that a throw hits */
static const double blast_height = 0.6;    /* metres: low cover shelters one who crouches behind it */
static const double least_steering = 0.3;  /* the sideways share of the player's heading that picks a dodge's side */

cause cause_of_body(const game *play, const body *someone)
{
    return (cause){.actor = index_of(play, someone),
                   .thing = NO_INDEX,
                   .target = NO_INDEX,
                   .by_hand = true,
                   .origin = someone->position,
                   .aim = point_along(someone->position, someone->facing, 10)};
}

/* The item that a reload of the body's weapon spends, or NO_INDEX: an agent may have the fact `unlimited_ammo`. */
static int ammunition_of(const game *play, const body *someone)
{
    wits_value unlimited = wits_nil();
    if (someone->is_agent)
        wits_get_fact(play->ai, someone->id, "unlimited_ammo", &unlimited);
    return wits_to_boolean(unlimited, false) ? NO_INDEX : play->rules->weapons.items[someone->weapon].ammunition;
}

const char *effects_check(const game *play, effects list, const body *someone)
{
    for (int i = 0; i < list.count; i++) {
        int verb = list.items[i].verb;
        if (verb == EFFECT_TAKE)
            return NULL; /* what follows is done with another weapon */
        if (verb != EFFECT_SHOOT && verb != EFFECT_RELOAD)
            continue;
        if (someone->weapon == NO_INDEX)
            return "unarmed";
        if (verb == EFFECT_SHOOT)
            return someone->rounds == 0 ? "the weapon is empty" : NULL;
        int ammunition = ammunition_of(play, someone);
        return ammunition != NO_INDEX && someone->items[ammunition] == 0 ? "no ammunition" : NULL;
    }
    return NULL;
}

/* ---- On bodies ---- */

/* False for a blow that the body has warded off. */
static bool affect(game *play, const effect *what, const cause *source, body *someone, double share)
{
    someone->has_news = true;
    switch (what->verb) {
    case EFFECT_HURT:
        return game_hurt(play, index_of(play, someone), what->amount * (what->fades ? share : 1), what->kind,
                         source->actor);
    case EFFECT_HEAL:
        someone->health = fmin(someone->health + what->amount, build_of(play, someone)->health);
        break;
    case EFFECT_GIVE:
        someone->items[what->item] =
            (int)fmin(someone->items[what->item] + what->amount, play->rules->items.items[what->item].most);
        break;
    case EFFECT_AFFLICT:
    case EFFECT_CURE:
        body_set_condition(play, someone, what->condition, what->verb == EFFECT_AFFLICT);
        break;
    case EFFECT_STANCE:
        body_set_stance(play, someone, what->stance);
        break;
    default:
        if (someone->is_agent)
            wits_signal(play->ai, someone->id, what->name, NULL);
    }
    return true;
}

bool effects_reach(const game *play, point from, const body *someone, double range)
{
    return someone->life == BODY_ALIVE && point_distance(from, someone->position) <= range &&
           wits_grid_ray_is_clear(play->grid, WITS_RAY_FIRE, point_raised(from, blast_height),
                                  body_chest(play, someone));
}

/* The body that the order named, or else the nearest enemy; either must be within reach. */
static int find_target(const game *play, const cause *source)
{
    if (!source->by_hand)
        return NO_INDEX;
    if (source->target == NO_INDEX)
        return game_nearest_enemy(play, &play->bodies[source->actor], source->reach, true);
    return effects_reach(play, source->origin, &play->bodies[source->target], source->reach) ? source->target
                                                                                             : NO_INDEX;
}

static void affect_audience(game *play, const effect *what, const cause *source)
{
    int reached = 0;
    int one = what->to == TO_TARGET ? find_target(play, source) : source->actor;
    if (what->to != TO_AROUND && one != NO_INDEX && play->bodies[one].life == BODY_ALIVE)
        reached += affect(play, what, source, &play->bodies[one], 1) && what->to == TO_TARGET;
    for (int i = 0; what->to == TO_AROUND && what->radius > 0 && i < play->body_count; i++) {
        body *each = &play->bodies[i];
        if ((source->by_hand && i == source->actor) || !effects_reach(play, source->origin, each, what->radius))
            continue;
        reached += affect(play, what, source, each, 1 - point_distance(source->origin, each->position) / what->radius);
    }
    if (source->by_hand)
        play->bodies[source->actor].act.affected += reached;
}

/* ---- Effects that need a body ---- */

static void throw_thing(game *play, const effect *what, const cause *source, const body *thrower)
{
    point direction = point_direction(source->origin, source->aim, thrower->facing);
    point end =
        point_along(source->origin, direction, fmin(point_distance(source->origin, source->aim), what->distance));
    point stop = point_under(wits_grid_trace(play->grid, WITS_RAY_FIRE, point_raised(source->origin, throwing_height),
                                             point_raised(end, throwing_height)));
    if (point_distance(stop, end) > MOMENT)
        stop = point_along(stop, direction, -fmin(rebound, point_distance(source->origin, stop)));
    int made = game_spawn_thing(play, what->thing, source->origin);
    if (made == NO_INDEX)
        return;
    thing *thrown = &play->things[made];
    thrown->owner = source->actor;
    thrown->in_flight = true;
    thrown->landing = stop;
    thrown->speed = what->speed;
}

static double room_toward(const game *play, point from, point direction, double most)
{
    wits_vec3 end = wits_grid_trace(play->grid, WITS_RAY_FIRE, point_raised(from, blast_height),
                                    point_raised(point_along(from, direction, most), blast_height));
    return point_distance(from, point_under(end));
}

static void start_dash(game *play, const effect *what, const cause *source, body *someone)
{
    point direction = point_direction(someone->position, source->aim, someone->facing);
    double distance = what->distance;
    if (what->direction == DASH_TOWARD)
        distance = fmin(distance, point_distance(someone->position, source->aim));
    else
        direction = point_right(what->direction == DASH_AWAY ? point_right(direction) : direction);
    if (what->direction == DASH_ASIDE) {
        point left = point_offset(direction, (point){0, 0});
        double lean = room_toward(play, someone->position, direction, distance) -
                      room_toward(play, someone->position, left, distance);
        double steering = play->player.body == index_of(play, someone) ? point_dot(play->player.heading, direction) : 0;
        if (fabs(steering) > least_steering ? steering < 0 : lean + (random_fraction(&play->random) - 0.5) * 0.2 < 0)
            direction = left;
    }
    someone->act.dash.direction = direction;
    someone->act.dash.distance = distance;
    someone->act.dash.speed = what->speed;
    someone->act.dash.shoves = what->shoves;
}

static void start_burst(const game *play, const effect *what, const cause *source, body *shooter)
{
    shooter->act.order.aim = source->aim;
    shooter->act.burst.rounds = what->rounds ? what->rounds : play->rules->weapons.items[shooter->weapon].burst;
    shooter->act.burst.next_at = play->time;
    shooter->act.burst.spread = what->spread;
    shooter->act.burst.height = what->height;
}

static void do_by_hand(game *play, const effect *what, const cause *source, body *actor)
{
    if (what->verb == EFFECT_SHOOT && actor->act.active && actor->weapon != NO_INDEX)
        start_burst(play, what, source, actor);
    else if (what->verb == EFFECT_DASH && actor->act.active)
        start_dash(play, what, source, actor);
    else if (what->verb == EFFECT_RELOAD)
        weapon_reload(play, actor);
    else if (what->verb == EFFECT_DROP)
        weapon_drop(play, actor);
    else if (what->verb == EFFECT_TAKE && source->thing != NO_INDEX)
        weapon_take(play, actor, &play->things[source->thing]);
    else if (what->verb == EFFECT_THROW)
        throw_thing(play, what, source, actor);
}

/* ---- On the world ---- */

static void change_world(game *play, const effect *what, const cause *source)
{
    thing *subject = source->thing == NO_INDEX ? NULL : &play->things[source->thing];
    point at = subject ? subject->position : source->origin;
    if (what->verb == EFFECT_NOISE) {
        /* A listener cannot tell who threw a lure, but can tell that a hazard made its own noise. */
        wits_id maker = subject && rule_of(play, subject)->role == THING_HAZARD ? subject->id : WITS_NONE;
        game_make_noise(play, (sound){what->kind, what->radius}, at,
                        source->by_hand ? play->bodies[source->actor].id : maker);
    } else if (what->verb == EFFECT_SPAWN) {
        int made = game_spawn_thing(play, what->thing, at);
        if (made != NO_INDEX)
            play->things[made].owner = source->actor;
    } else if (subject && subject->exists && what->verb == EFFECT_BECOME) {
        thing_become(play, subject, what->thing, what->change, source->actor);
    } else if (subject && subject->exists) {
        thing_remove(play, subject);
    }
}

/* The verbs are declared in these groups. */
const char *effects_apply(game *play, effects list, const cause *source)
{
    for (int i = 0; i < list.count; i++) {
        const effect *what = &list.items[i];
        if (what->verb == EFFECT_FAIL)
            return what->reason;
        if (what->verb == EFFECT_FUNCTION) {
            cause aimed = *source;
            aimed.target = find_target(play, source);
            const char *failure = functions_run_effect(play, what->function, &aimed);
            if (failure)
                return failure;
        } else if (what->verb >= EFFECT_NOISE)
            change_world(play, what, source);
        else if (what->verb >= EFFECT_HURT)
            affect_audience(play, what, source);
        else if (source->by_hand)
            do_by_hand(play, what, source, &play->bodies[source->actor]);
    }
    return NULL;
}

/* A director ignores a cause that it does not list, so a refusal is not an error. */
static void report_stress(game *play, const body *victim, double amount, bool has_fallen)
{
    bool is_player = cast_of(play, victim)->player;
    if (is_player)
        wits_stress(play->ai, victim->id, "damage", amount);
    if (is_player && has_fallen)
        wits_stress(play->ai, victim->id, "downed", 1);
    if (victim->health > 0)
        return;
    wits_stress(play->ai, victim->id, is_player ? "death" : "kill", 1);
    wits_set_player(play->ai, victim->id, false);
}

/* The body keeps its id, so that agents that knew it alive can recognise it dead. */
static void die(game *play, body *someone, int by)
{
    const body_rule *build = build_of(play, someone);
    cause source = cause_of_body(play, someone);
    someone->life = BODY_DEAD;
    someone->died_at = play->time;
    someone->walk.active = someone->act.active = false;
    game_record(play, HAPPENING_DEATH, index_of(play, someone))->other = by;
    for (int i = 0; i < play->rules->conditions.count; i++)
        body_set_condition(play, someone, i, false);
    effects_apply(play, build->dying, &source);
    body_set_stance(play, someone, build->dead_stance);
    wits_set_pose(play->ai, someone->id, game_floor_at(play, someone->position), point_raised(someone->facing, 0));
    wits_set_aspect(play->ai, someone->id, WITS_ASPECT_BODY);
    if (someone->is_agent)
        wits_signal(play->ai, someone->id, "died", NULL);
}

bool game_hurt(game *play, int who, double amount, const char *kind, int by)
{
    body *victim = &play->bodies[who];
    if (victim->life != BODY_ALIVE)
        return false;
    by = by == who ? NO_INDEX : by;
    const body_rule *build = build_of(play, victim);
    if (build->on_hurt) {
        amount = functions_adjust_damage(play, build->on_hurt,
                                         &(happening){.body = who, .other = by, .amount = amount, .name = kind});
        if (amount == 0 || victim->life != BODY_ALIVE)
            return amount != 0;
    }
    victim->health = fmax(victim->health - amount, 0);
    victim->was_hurt = victim->has_news = true;
    happening *hit = game_record(play, HAPPENING_HIT, who);
    hit->other = by;
    hit->amount = amount;
    hit->name = kind;
    bool has_fallen = victim->health == 0 && build->downed != NO_INDEX && !body_is_down(play, victim);
    if (has_fallen) {
        victim->health = fmin(build->downed_health, build->health);
        body_set_condition(play, victim, build->downed, true);
        game_halt(play, who, "downed");
    }
    report_stress(play, victim, amount, has_fallen);
    if (victim->health == 0) {
        die(play, victim, by);
    } else if (victim->is_agent) {
        wits_damage_def damage = wits_default_damage_def();
        wits_vec3 from = point_raised(play->bodies[by == NO_INDEX ? who : by].position, 0);
        /* A grenade that is thrown around a corner does not reveal the thrower. */
        bool is_plain = by != NO_INDEX && play->bodies[by].life == BODY_ALIVE &&
                        wits_grid_ray_is_clear(play->grid, WITS_RAY_SIGHT, point_raised(victim->position, 1.5),
                                               point_raised(play->bodies[by].position, 1.5));
        damage.kind = kind;
        damage.amount = amount;
        damage.source = is_plain ? play->bodies[by].id : WITS_NONE;
        damage.from = is_plain ? &from : NULL;
        wits_damage(play->ai, victim->id, &damage);
    }
    return true;
}

/* Weapons: loading, dropping and picking up. */

void weapon_reload(game *play, body *someone)
{
    if (someone->weapon == NO_INDEX)
        return;
    const weapon_rule *weapon = &play->rules->weapons.items[someone->weapon];
    int ammunition = ammunition_of(play, someone);
    if (ammunition != NO_INDEX) {
        if (someone->items[ammunition] == 0)
            return;
        someone->items[ammunition]--;
    }
    someone->rounds = weapon->magazine;
    someone->has_news = true;
}

void weapon_drop(game *play, body *someone)
{
    int pickup = someone->weapon == NO_INDEX ? NO_INDEX : play->rules->weapons.items[someone->weapon].pickup;
    int made = pickup == NO_INDEX ? NO_INDEX : game_spawn_thing(play, pickup, someone->position);
    if (made != NO_INDEX) {
        play->things[made].owner = index_of(play, someone);
        play->things[made].rounds = someone->rounds;
    }
    someone->weapon = NO_INDEX;
    someone->rounds = 0;
    someone->has_news = true;
}

void weapon_take(game *play, body *someone, thing *pickup)
{
    int weapon = rule_of(play, pickup)->weapon;
    if (weapon == NO_INDEX)
        return;
    weapon_drop(play, someone);
    someone->weapon = weapon;
    someone->rounds = pickup->rounds;
    pickup->rounds = 0;
}
