#include "battle.h"

#include "pack.h"

#include <stdexcept>
#include <utility>

namespace
{

constexpr int bullet_damage = 9, blow_damage = 35, starting_clips = 6, player_health = 500;
constexpr double shot_range = 40, shot_loudness = 45, arms_length = 1.8; /* metres */

} // namespace

battle::battle(const level &walls, const navigation &floors, uint64_t seed, std::optional<vec3> player_start)
    : map(walls), mesh(floors), answers(walls, floors), dice(seed), has_player(player_start)
{
    const wits_world world = answers.world();
    wits_config config = wits_default_config();
    config.up = WITS_UP_Y;
    config.world = &world;
    config.scripts = "ai";
    config.read_scripts = read_packed_scripts;
    config.seed = seed;
    wits_error error;
    runtime.reset(wits_create(&config, &error));
    if (!runtime)
        throw std::runtime_error(error.message);

    check(wits_set_rooms(ai(), uint32_t(map.rooms.size()), map.portals.data(), map.portals.size(),
                         sizeof(wits_portal)) == WITS_OK);
    add_places();
    add_soldier("Adams", "garrison", {21, storey_height, 7}, kit::full);
    add_soldier("Baker", "garrison", {27, storey_height, 14}, kit::full);
    add_soldier("Cole", "garrison", {29, storey_height, 5}, kit::full);
    add_soldier("Dunn", "garrison", {22, storey_height, 18}, kit::empty_rifle);
    if (player_start) {
        add_player(*player_start);
        return;
    }
    add_soldier("Tate", "raiders", {2, 0, 2}, kit::none);
    add_soldier("Vance", "raiders", {1, 0, 5}, kit::full);
    add_soldier("Webb", "raiders", {1, 0, 10}, kit::full);
    add_soldier("Young", "raiders", {1, 0, 15}, kit::full);
}

void battle::check(bool succeeded) const
{
    if (!succeeded)
        throw std::runtime_error(wits_last_error(ai()));
}

wits_id battle::add_place(const char *kind, vec3 position, vec3 facing) const
{
    wits_object_def def = wits_default_object_def();
    def.kind = kind;
    def.position = position;
    def.facing = facing;
    const wits_id place = wits_add_place(ai(), &def);
    check(place != WITS_NONE);
    return place;
}

void battle::add_places() const
{
    for (const cover_spot &spot : map.cover) {
        const wits_id place = add_place("cover", spot.position, spot.facing);
        check(wits_set_prop(ai(), place, "low", wits_boolean(spot.low)) == WITS_OK);
        check(wits_set_prop(ai(), place, "peek", wits_vector(spot.peek)) == WITS_OK);
    }
    int64_t order = 1;
    for (const vec3 point : map.patrol)
        check(wits_set_prop(ai(), add_place("patrol", point), "order", wits_integer(order++)) == WITS_OK);
    add_place("ammunition", map.ammunition);
    add_place("weapon", map.spare_rifle);
    for (const vec3 point : map.room_middles)
        add_place("room", point);
    for (const wits_portal &portal : map.portals)
        add_place("chokepoint", portal.position);
}

void battle::add_soldier(const char *name, const char *team, vec3 position, kit carried)
{
    const vec3 facing = {position.y > 0 ? -1.0 : 1.0, 0, 0}; /* the hall */
    wits_object_def def = wits_default_object_def();
    def.character = "trooper";
    def.name = name;
    def.team = team;
    def.position = position;
    def.facing = facing;
    def.key = men.size() + 1;
    const wits_id id = wits_add_agent(ai(), &def);
    check(id != WITS_NONE);
    check(wits_set_fact(ai(), id, "armed", wits_boolean(carried != kit::none)) == WITS_OK);
    check(wits_set_fact(ai(), id, "loaded", wits_boolean(carried == kit::full)) == WITS_OK);
    check(wits_set_fact(ai(), id, "clips", wits_integer(carried == kit::full ? starting_clips : 0)) == WITS_OK);

    soldier &man = men.emplace_back();
    man.id = id;
    man.name = name;
    man.team = team;
    man.position = position;
    man.facing = facing;
    man.rounds = carried == kit::full ? magazine : 0;
}

void battle::add_player(vec3 position)
{
    wits_object_def def = wits_default_object_def();
    def.name = "Player";
    def.team = "raiders";
    def.position = position;
    def.key = men.size() + 1;
    men.push_back(
        {wits_add_entity(ai(), &def), def.name, def.team, position, def.facing, false, player_health, 0, {}, {}});
    check(men.back().id != WITS_NONE);
}

void battle::steer(soldier &player)
{
    player.position = mesh.slide(player.position, player.position + pressed.velocity * frame_seconds);
    player.crouched = pressed.crouches;
    wits_set_stance(ai(), player.id, player.crouched ? "crouch" : "stand");
    if (std::exchange(pressed.fires, false)) {
        player.rounds = magazine;
        shoot(player, pressed.aim, 3, 0.05);
    }
}

soldier *battle::find(wits_id id)
{
    const uint64_t key = wits_key(ai(), id);
    return key ? &men[key - 1] : nullptr;
}

void battle::play_frame()
{
    rays_answered += answers.answer_rays(ai());
    if (has_player && men.back().health > 0)
        steer(men.back());
    for (soldier &man : men)
        if (const std::optional<animation> ended = advance(ai(), mesh, man, frame_seconds))
            carry_out(man, *ended);

    constexpr size_t stride = sizeof(soldier);
    check(wits_set_poses(ai(), &men[0].id, men.size(), stride, &men[0].position, stride, &men[0].facing, stride) ==
          WITS_OK);
    check(wits_tick(ai(), frame_seconds) == WITS_OK);
    while (const wits_event *event = wits_next_event(ai()))
        handle(*event);
}

void battle::handle(const wits_event &event)
{
    soldier *man = event.key ? &men[event.key - 1] : nullptr;
    watchers.on_event(event, man);
    if (!man || man->health == 0)
        return;
    if (event.type == WITS_EVENT_MOVE)
        start_walk(ai(), mesh, *man, event);
    else if (event.type == WITS_EVENT_ANIMATE || event.type == WITS_EVENT_USE)
        start_animation(ai(), *man, event);
    else if (event.type == WITS_EVENT_CANCEL)
        cancel(*man, event.command);
}

void battle::carry_out(soldier &man, const animation &ended)
{
    if (ended.name == "fire") {
        shoot(man, ended.aim, 3, 0.05);
    } else if (ended.name == "suppress" || ended.name == "blind_fire") {
        shoot(man, ended.aim, 6, 0.12);
    } else if (ended.name == "reload") {
        man.rounds = magazine;
    } else if (ended.name == "melee") {
        watchers.on_attack(man, ended.aim);
        soldier *victim = find(ended.target);
        if (victim && victim->health > 0 && length(victim->position - man.position) <= arms_length)
            hurt(*victim, man, blow_damage);
    }
    wits_finish(ai(), ended.command, true);
}

/* `aim` is where the agent believes the target's feet are. `spread` is the sideways error per metre of flight. */
void battle::shoot(soldier &shooter, vec3 aim, int rounds, double spread)
{
    const auto wobble = [&] { return spread * (double(dice() % 2001) / 1000 - 1); };
    const vec3 muzzle = above(shooter.position, 1.45);
    if (shooter.rounds > 0)
        watchers.on_attack(shooter, aim);
    for (; rounds > 0 && shooter.rounds > 0; rounds--, shooter.rounds--) {
        const vec3 end =
            muzzle + unit(unit(above(aim, 1.3) - muzzle) + vec3{wobble(), wobble(), wobble()}) * shot_range;
        double nearest = trace(map.solids, muzzle, end);
        soldier *victim = nullptr;
        for (soldier &man : men) {
            const double share = entry(hit_box(man), muzzle, end);
            if (&man != &shooter && (has_player || man.team != shooter.team) && man.health > 0 && share < nearest) {
                nearest = share;
                victim = &man;
            }
        }
        if (victim)
            hurt(*victim, shooter, bullet_damage);
    }
    if (shooter.rounds == 0)
        wits_set_fact(ai(), shooter.id, "loaded", wits_boolean(false));

    wits_noise_def noise = wits_default_noise_def();
    noise.kind = "shot";
    noise.position = shooter.position;
    noise.radius = shot_loudness;
    noise.source = shooter.id;
    wits_noise(ai(), &noise);
}

void battle::hurt(soldier &victim, const soldier &attacker, int amount)
{
    victim.health = std::max(0, victim.health - amount);
    watchers.on_hit(attacker, victim);
    wits_set_fact(ai(), victim.id, "health", wits_integer(victim.health));
    wits_set_prop(ai(), victim.id, "health", wits_integer(victim.health));
    if (victim.health > 0) {
        wits_damage_def damage = wits_default_damage_def();
        damage.amount = amount;
        damage.source = attacker.id;
        damage.from = &attacker.position;
        wits_damage(ai(), victim.id, &damage);
        return;
    }
    victim.walking = {};
    victim.playing = {};
    wits_signal(ai(), victim.id, "died", nullptr);
    wits_set_aspect(ai(), victim.id, WITS_ASPECT_BODY);
    watchers.on_kill(attacker, victim);
}

std::string battle::winner() const
{
    std::string team;
    for (const soldier &man : men) {
        if (man.health > 0 && !team.empty() && team != man.team)
            return {};
        if (man.health > 0)
            team = man.team;
    }
    return team;
}
