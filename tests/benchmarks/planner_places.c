/* The planner as a game uses it: a soldier who has to choose a weapon, ammunition and cover among 30 places, with a
 * Lua function for what each walk costs, and then with `distance_cost`. It fails if a plan is not the cheapest. */
#include "helpers/system.h"
#include "support/hash.h"

#include <wits/wits.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLANS = 500,
    SUPPLIES = 5, /* weapons, and as many clips */
    SHELTERS = 20,
    ROUNDS = 7
};

static const char script[] =
    "local wits = require 'wits'\n"
    "wits.facts { at = wits.location, armed = false, loaded = false, clips = wits.int(0, 5), in_cover = false,\n"
    "  target_hit = wits.outcome, sees_target = function() return true end }\n"
    "wits.action 'go_to' { effects = { at = wits.arg, in_cover = false },\n"
    "  cost = function(agent, place) return 1 + agent:path_cost(place) / 10 end }\n"
    "local function visit(name, kind, effects)\n"
    "  wits.action(name) { requires = { at = wits.arg }, effects = effects, claim = true,\n"
    "    choose = function(agent) return agent:places(kind) end }\n"
    "end\n"
    "visit('take_weapon', 'weapon', { armed = true })\n"
    "visit('take_clips', 'clips', { clips = wits.add(2) })\n"
    "visit('take_cover', 'shelter', { in_cover = true })\n"
    "wits.action 'reload' { requires = { armed = true, loaded = false, clips = wits.at_least(1) },\n"
    "  effects = { loaded = true, clips = wits.add(-1) } }\n"
    "wits.action 'shoot' { requires = { armed = true, loaded = true, in_cover = true, sees_target = true },\n"
    "  effects = { target_hit = true, loaded = false } }\n"
    "wits.character 'soldier' {\n"
    "  actions = { 'go_to', 'take_weapon', 'take_clips', 'take_cover', 'reload', 'shoot' } }\n"
    "wits.action 'walk' { extends = 'go_to', cost = 1, distance_cost = 0.1 }\n"
    "wits.character 'walker' { extends = 'soldier', actions = { 'walk' }, without = { 'go_to' } }\n";

static bool read_script(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    (void)user;
    (void)root;
    add(scripts, "soldier.lua", script, strlen(script));
    return true;
}

/* Scatters them around the origin, and returns the cost of walking to the nearest and using it. */
static double add_places(wits_runtime *runtime, const char *kind, wits_vec3 *places, int count, random_stream *stream)
{
    double nearest = INFINITY;
    for (int i = 0; i < count; i++) {
        wits_object_def def = wits_default_object_def();
        def.kind = kind;
        def.position.x = 2 + 10 * random_fraction(stream);
        def.position.y = 20 * random_fraction(stream) - 10;
        wits_add_place(runtime, &def);
        places[i] = def.position;
        nearest = fmin(nearest, hypot(def.position.x, def.position.y));
    }
    return 2 + nearest / 10;
}

static double metres(wits_vec3 from, wits_vec3 to)
{
    return hypot(to.x - from.x, to.y - from.y);
}

/* The shortest walk from the origin to one of `first`, one of `second` and a shelter. */
static double shortest_tour(const wits_vec3 *first, const wits_vec3 *second, const wits_vec3 *shelters)
{
    double best = INFINITY;
    for (int i = 0; i < SUPPLIES; i++)
        for (int j = 0; j < SUPPLIES; j++)
            for (int k = 0; k < SHELTERS; k++)
                best = fmin(best, metres((wits_vec3){0}, first[i]) + metres(first[i], second[j]) +
                                      metres(second[j], shelters[k]));
    return best;
}

static bool time_problem(const char *title, wits_problem *problem, double expected)
{
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = test_processor_seconds();
        for (int i = 0; i < PLANS; i++) {
            const wits_solution *solution = wits_problem_solve(problem, 0);
            if (!solution || fabs(solution->cost - expected) > 1e-4)
                return false;
        }
        best = fmin(best, (test_processor_seconds() - start) * 1e6 / PLANS);
    }
    printf("%s: %.1f us a plan\n", title, best);
    return true;
}

static bool time_character(wits_runtime *runtime, const char *character, double unarmed, double armed)
{
    wits_object_def def = wits_default_object_def();
    def.character = character;
    wits_problem *problem = wits_problem_create(runtime, wits_add_agent(runtime, &def));
    bool ok = problem && wits_problem_want(problem, "target_hit", WITS_EQUAL, wits_boolean(true)) == WITS_OK &&
              time_problem("  unarmed, 8 steps among 30 places", problem, unarmed) &&
              wits_problem_assume(problem, "armed", wits_boolean(true)) == WITS_OK &&
              wits_problem_assume(problem, "loaded", wits_boolean(true)) == WITS_OK &&
              time_problem("  armed, 3 steps among 20 places", problem, armed);
    wits_problem_destroy(problem);
    return ok;
}

int main(void)
{
    wits_config config = wits_default_config();
    config.scripts = "generated";
    config.read_scripts = read_script;
    wits_error error = {0};
    wits_runtime *runtime = wits_create(&config, &error);
    if (!runtime) {
        (void)fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    random_stream stream = random_start(1, 0);
    wits_vec3 weapons[SUPPLIES];
    wits_vec3 clips[SUPPLIES];
    wits_vec3 shelters[SHELTERS];
    double arming = add_places(runtime, "weapon", weapons, SUPPLIES, &stream);
    arming += add_places(runtime, "clips", clips, SUPPLIES, &stream) + 1;
    double shooting = add_places(runtime, "shelter", shelters, SHELTERS, &stream) + 1;
    double tour = fmin(shortest_tour(weapons, clips, shelters), shortest_tour(clips, weapons, shelters));
    puts("with a cost function");
    bool ok = time_character(runtime, "soldier", arming + shooting, shooting);
    puts("with distance_cost");
    ok = ok && time_character(runtime, "walker", 8 + tour / 10, shooting);
    wits_destroy(runtime);
    return ok ? 0 : 1;
}
