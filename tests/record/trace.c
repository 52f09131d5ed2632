/* Playing the example scenarios for the hashes of their events. */
#include "record/trace.h"

#include "helpers/testing.h"

const char *const trace_scenarios[] = {"examples/warehouse", "examples/stealth", "examples/horde", "examples/dungeon",
                                       NULL};

uint64_t trace_step(uint64_t hash, game *play)
{
    if (!game_step(play))
        fail_msg("%s", play->fault);
    for (int i = 0; i < play->events.count; i++)
        hash = trace_event(hash, play->ai, play->events.items[i]);
    return hash;
}

game *trace_start(const char *example, uint64_t seed)
{
    wits_error error;
    game *play = game_create(&(game_options){.scenario = example, .seed = seed}, &error);
    if (!play)
        fail_msg("%s", error.message);
    return play;
}
