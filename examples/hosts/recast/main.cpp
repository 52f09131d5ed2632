/* Tells the story of one battle: depot [SEED] */
#include "battle.h"

#include <cstdio>
#include <cstdlib>

namespace
{

constexpr double longest_battle = 300; /* seconds */

const char *whereabouts(const soldier &man)
{
    if (man.position.y > storey_height - 0.2)
        return "upstairs";
    return man.position.y < 0.2 ? "downstairs" : "on the stairs";
}

void tell(const wits_event &event, const soldier *man)
{
    if (event.type == WITS_EVENT_ERROR)
        std::fprintf(stderr, "%s\n", event.message);
    else if (event.type == WITS_EVENT_BARK)
        std::printf("%5.1f  %s, %s: \"%s\"\n", event.time, man->name.c_str(), whereabouts(*man), event.text);
}

void play(uint64_t seed)
{
    const level map = build_depot();
    const navigation mesh(map.solids);
    battle fight(map, mesh, seed);
    const auto tell_kill = [&](const soldier &killer, const soldier &victim) {
        std::printf("%5.1f  %s, %s, kills %s, %s.\n", wits_time(fight.ai()), killer.name.c_str(), whereabouts(killer),
                    victim.name.c_str(), whereabouts(victim));
    };
    fight.play_to({tell, tell_kill});
    while (fight.winner().empty() && wits_time(fight.ai()) < longest_battle)
        fight.play_frame();
    if (fight.winner().empty())
        std::puts("It is a draw.");
    else
        std::printf("The %s win.\n", fight.winner().c_str());
}

} // namespace

int main(int count, char **arguments)
{
    char *rest = nullptr;
    const uint64_t seed = count == 2 ? std::strtoull(arguments[1], &rest, 10) : 1;
    if (count > 2 || (rest && (*rest || rest == arguments[1]))) {
        std::fputs("usage: depot [SEED]\n", stderr);
        return 2;
    }
    try {
        play(seed);
    } catch (const std::exception &fault) {
        std::fprintf(stderr, "%s\n", fault.what());
        return 1;
    }
    return 0;
}
