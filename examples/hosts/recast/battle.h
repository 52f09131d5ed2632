/* The game: raiders come into the hall, and the garrison starts upstairs. Both sides are the stock soldier.
 * One raider has no rifle and one of the garrison no ammunition, and what each lacks is on the other's storey. */
#ifndef RECAST_HOST_BATTLE_H
#define RECAST_HOST_BATTLE_H

#include "queries.h"
#include "soldier.h"

#include <functional>
#include <random>

/* Callbacks for the story or a test. The soldier is null for an event that is not about a soldier. */
struct audience {
    std::function<void(const wits_event &, const soldier *)> on_event = [](const wits_event &, const soldier *) {};
    std::function<void(const soldier &killer, const soldier &victim)> on_kill = [](const soldier &, const soldier &) {};
    std::function<void(const soldier &attacker, const soldier &victim)> on_hit = [](auto &, auto &) {};
    std::function<void(const soldier &attacker, vec3 aim)> on_attack = [](const soldier &, vec3) {};
};

/* What the player's keys say. */
struct controls {
    vec3 velocity{}, aim{}; /* metres per second; the position of the target's feet */
    bool crouches = false;
    bool fires = false; /* one burst */
};

class battle
{
  public:
    static constexpr double frame_seconds = 1.0 / 60;

    /* The level and its navmesh must outlive the battle. Throws std::runtime_error if a Wits call fails. With
     * `player_start`, a player replaces the raiders, and friendly fire is on. */
    battle(const level &walls, const navigation &floors, uint64_t seed, std::optional<vec3> player_start = {});
    battle(const battle &) = delete;
    battle &operator=(const battle &) = delete;

    void play_to(audience watching)
    {
        watchers = std::move(watching);
    }

    void play_frame();

    controls &keys()
    {
        return pressed;
    }

    /* The only team with anyone alive, or empty while there are two. */
    std::string winner() const;

    wits_runtime *ai() const
    {
        return runtime.get();
    }
    const std::vector<soldier> &soldiers() const
    {
        return men;
    }
    size_t late_rays() const
    {
        return rays_answered;
    }

  private:
    enum class kit {
        none,
        empty_rifle,
        full
    };

    void check(bool succeeded) const;
    wits_id add_place(const char *kind, vec3 position, vec3 facing = {1, 0, 0}) const;
    void add_places() const;
    void add_soldier(const char *name, const char *team, vec3 position, kit carried);
    void add_player(vec3 position);
    void steer(soldier &player);
    soldier *find(wits_id id);
    void handle(const wits_event &event);
    void carry_out(soldier &man, const animation &ended);
    void shoot(soldier &shooter, vec3 aim, int rounds, double spread);
    void hurt(soldier &victim, const soldier &attacker, int amount);

    const level &map;
    const navigation &mesh;
    queries answers;
    std::unique_ptr<wits_runtime, decltype(&wits_destroy)> runtime{nullptr, wits_destroy};
    std::vector<soldier> men; /* a soldier's key is its index plus 1 */
    audience watchers;
    std::mt19937_64 dice;
    size_t rays_answered = 0;
    bool has_player; /* the player is the last of the soldiers */
    controls pressed;
};

#endif
