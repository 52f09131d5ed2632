/* Random queries on random levels, against a search that tests and scores every place in full. */
#include "field.h"

#include "support/hash.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_PLACES = 200,
    TRIALS = 150
};

typedef enum measure {
    DISTANCE,
    SUBJECT_DISTANCE,
    HEIGHT,
    APPROACH,
    ANGLE,
    COMFORT,
    SCRIPTED,
    PATH_COST,
    LINE,
    REACHABLE,
    MEASURES
} measure;

static const struct {
    const char *text, *anchor;
    double low, high;
} measures[MEASURES] = {
    {"'distance'", NULL, 0, 70},
    {"'subject_distance'", NULL, 0, 70},
    {"'height'", NULL, -1, 7},
    {"'approach'", "'subject'", -40, 20},
    {"'angle'", "'subject'", 0, 180},
    {"'props.comfort'", NULL, 0, 1},
    {"function(_, place) return place.position.x end", NULL, -50, 50},
    {"'path_cost'", NULL, 0, 90},
    {"'line_of_fire'", "'subject'", 0, 1},
    {"'reachable'", NULL, 0, 1},
};

typedef struct random_step {
    measure what;
    bool is_score, wanted;
    double from, to, floor;
    int curve;
} random_step;

typedef struct trial {
    field world;
    wits_vec3 agent, subject, places[MOST_PLACES];
    double comfort[MOST_PLACES], within;
    int place_count, limit, step_count;
    random_step steps[6];
    char script[2048];
} trial;

static double between(random_stream *random, double low, double high)
{
    return round((low + (high - low) * random_fraction(random)) * 1024) / 1024;
}

static double apart(wits_vec3 a, wits_vec3 b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

static double heading(const trial *run, wits_vec3 to)
{
    return atan2(run->world.y_is_up ? to.z - run->subject.z : to.y - run->subject.y, to.x - run->subject.x);
}

static double measured(const trial *run, measure what, int place)
{
    wits_vec3 at = run->places[place];
    double route = field_route(&run->world, run->agent, at);
    const double values[MEASURES] = {
        apart(at, run->agent),
        apart(at, run->subject),
        run->world.y_is_up ? at.y : at.z,
        apart(run->agent, run->subject) - apart(at, run->subject),
        acos(cos(heading(run, at) - heading(run, run->agent))) * 45 / atan(1),
        run->comfort[place],
        at.x,
        isinf(route) ? NAN : route,
        field_is_clear(&run->world, at, run->subject),
        isfinite(route),
    };
    return values[what];
}

/* 0 for a place that is ruled out. */
static double score_of(const trial *run, int place)
{
    double score = apart(run->places[place], run->agent) <= run->within;
    for (const random_step *step = run->steps; step < run->steps + run->step_count; step++) {
        double value = measured(run, step->what, place);
        double x = isnan(value) ? 0 : fmin(fmax((value - step->from) / (step->to - step->from), 0), 1);
        const double shapes[] = {x, x * x, 16 * pow(x * (1 - x), 2)};
        if (step->is_score)
            score *= step->floor + (1 - step->floor) * shapes[step->curve];
        else
            score *= step->what >= LINE ? value == step->wanted : value >= step->from && value <= step->to;
    }
    return score;
}

static void expected_answer(const trial *run, char *out, size_t size)
{
    double scores[MOST_PLACES] = {0};
    for (int i = 0; i < run->place_count; i++)
        scores[i] = score_of(run, i);
    out[0] = '\0';
    for (int taken = 0; taken < run->limit; taken++) {
        int best = 0;
        for (int i = 1; i < run->place_count; i++)
            if (scores[i] > scores[best] ||
                (scores[i] == scores[best] && apart(run->places[i], run->agent) < apart(run->places[best], run->agent)))
                best = i;
        if (scores[best] == 0)
            return;
        snprintf(out + strlen(out), size - strlen(out), "%sp%d", taken ? " " : "", best);
        scores[best] = 0;
    }
}

#define ADD(run, ...)                                                                                                  \
    snprintf((run)->script + strlen((run)->script), sizeof(run)->script - strlen((run)->script), __VA_ARGS__)

static void add_step(trial *run, random_stream *random, bool is_score)
{
    static const char *const curves[] = {"linear", "ease_in", "bell"};
    random_step *step = &run->steps[run->step_count++];
    measure what = (measure)random_below(random, MEASURES);
    double low = measures[what].low, high = measures[what].high;
    *step = (random_step){.what = what, .is_score = is_score, .wanted = random_below(random, 4) > 0};
    step->from = between(random, low, low + (high - low) / 3);
    step->to = between(random, high - (high - low) / 3, high);
    step->floor = random_below(random, 2) * 0.25;
    step->curve = what >= LINE ? 0 : (int)random_below(random, 3);
    if (is_score && random_below(random, 2)) {
        double from = step->from;
        step->from = step->to;
        step->to = from;
    }
    if (is_score)
        ADD(run, "{ input = %s, from = %.17g, to = %.17g, floor = %g, curve = '%s'", measures[what].text, step->from,
            step->to, step->floor, curves[step->curve]);
    else if (what >= LINE)
        ADD(run, "{ %s, is = %s", measures[what].text, step->wanted ? "true" : "false");
    else
        ADD(run, "{ %s, min = %.17g, max = %.17g", measures[what].text, step->from, step->to);
    if (measures[what].anchor)
        ADD(run, ", %s = %s", is_score ? "relative_to" : "to", measures[what].anchor);
    ADD(run, " },\n");
}

static void set_up(trial *run, uint64_t seed)
{
    random_stream random = random_start(seed, 0);
    memset(run, 0, sizeof *run);
    run->world.pillar = 6;
    run->world.moat = 20;
    run->world.y_is_up = seed % 2;
    run->world.delay = seed % 3 == 0 ? 2 : 0;
    run->limit = 1 + (int)random_below(&random, 4);
    run->within = between(&random, 30, 120);
    ADD(run, "wits.query 'q' { from = { places = 'spot', within = %.17g }, limit = %d, wait = %s, require = {\n",
        run->within, run->limit, seed % 5 ? "false" : "true");
    for (uint32_t left = random_below(&random, 4); left > 0; left--)
        add_step(run, &random, false);
    ADD(run, "}, score = {\n");
    for (uint32_t left = random_below(&random, 4); left > 0; left--)
        add_step(run, &random, true);
    ADD(run, "} }");
    field_start(&run->world, run->script);
    run->agent = field_point(&run->world, between(&random, -20, 20), between(&random, -20, 20), 0);
    run->subject = field_point(&run->world, between(&random, 8, 20), between(&random, -20, 20), 0);
    wits_set_pose(run->world.game->ai, run->world.ada, run->agent, wits_vec(1, 0, 0));
    /* With many places, the search widens in steps. They lie a metre or more apart, or they would share answers. */
    run->place_count = seed % 4 ? 30 : MOST_PLACES;
    for (int i = 0; i < run->place_count; i++) {
        char name[16];
        snprintf(name, sizeof name, "p%d", i);
        double x = -50 + 100 * floor(i / 2.0) / floor(run->place_count / 2.0);
        double depth = between(&random, 1, 50) * (i % 2 ? 1 : -1);
        run->places[i] = field_point(&run->world, x, depth, between(&random, 0, 6));
        run->comfort[i] = between(&random, 0, 1);
        wits_id place = field_place(&run->world, name, "spot", run->places[i]);
        wits_set_prop(run->world.game->ai, place, "comfort", wits_number(run->comfort[i]));
    }
}

TEST(a_query_finds_what_scoring_every_place_in_full_finds)
{
    static trial run;
    int found = 0;
    for (uint64_t seed = 1; seed <= TRIALS; seed++) {
        char expected[64];
        set_up(&run, seed);
        expected_answer(&run, expected, sizeof expected);
        const char *answer = field_settle(&run.world, "q", wits_vector(run.subject));
        if (expected[0] ? strcmp(answer, expected) != 0 : strncmp(answer, "none: ", 6) != 0)
            fail_msg("seed %d: \"%s\", not \"%s\", from\n%s", (int)seed, answer, expected, run.script);
        found += expected[0] != '\0';
        game_end(run.world.game);
    }
    assert_in_range(found, TRIALS / 2, TRIALS - 1);
}

/* Each query is one test of 60 points. Lua says which should pass, from the positions of the allies, each of whom
 * claims and marks its own. Enemies do so too. */
static const char crowd_script[] =
    "local aim = wits.vector(30, 4, 0)\n"
    "local function in_cone(from, body)\n"
    "  local way, offset = aim - from, body - from\n"
    "  local length = math.sqrt(way.x ^ 2 + way.y ^ 2)\n"
    "  local ahead, aside = (offset.x * way.x + offset.y * way.y) / length, (offset.y * way.x - offset.x * way.y) / "
    "length\n"
    "  return ahead >= 0 and ahead <= length + 3 and math.abs(aside) <= 1 + math.tan(math.rad(8)) * ahead\n"
    "end\n"
    "local function within(metres)\n"
    "  return function(point, ally) return (point.x - ally.x) ^ 2 + (point.y - ally.y) ^ 2 < metres ^ 2 end\n"
    "end\n"
    "wits.shot 'level' { eye = 1, height = 1, spread = 8, clearance = 1, overshoot = 3 }\n"
    "local cases = {\n"
    "  marked = { { 'marks.fire' }, within(5) },\n"
    "  crowded = { { 'claimed', spacing = 4 }, within(4) },\n"
    "  close = { { 'nearest.ally', max = 5 }, within(5) },\n"
    "  blocked = { { 'clear_shot', shot = 'level', to = 'subject', is = false }, in_cone },\n"
    "  clear = { { 'clear_shot', shot = 'level', to = 'subject' }, in_cone, wants_none = true },\n"
    "  blocking = { { 'blocks_ally', shot = 'level', to = 'subject' }, function(point, ally) return in_cone(ally, "
    "point) end },\n"
    "}\n"
    "local function spread_out(agent)\n"
    "  local list = {}\n"
    "  for i = 1, 60 do list[i] = wits.vector(math.sin(i * 7) * agent.vars.extent, math.cos(i * 3) * 20, 0) end\n"
    "  return list\n"
    "end\n"
    "for name, case in pairs(cases) do wits.query(name) { from = spread_out, require = { case[1] }, limit = 64 } end\n"
    "wits.facts { there = wits.outcome }\n"
    "wits.action 'hold' { effects = { there = true }, claim = true, choose = function(agent) return agent.position "
    "end,\n"
    "  run = function(agent) agent:mark('fire', agent.position, { radius = 5 }) agent:animate('wait') end }\n"
    "wits.goal 'stay' { wants = { there = true } }\n"
    "wits.character 'holder' { goals = { 'stay' }, actions = { 'hold' }, senses = { sight = false } }\n"
    "wits.character 'main' { senses = { sight = false }, on = { ask = function(agent, values)\n"
    "  agent.vars.extent = values.subject\n"
    "  local expected, found = {}, agent:query(values.query, aim)\n"
    "  for _, point in ipairs(spread_out(agent)) do\n"
    "    local case, is_any = cases[values.query], false\n"
    "    for _, ally in ipairs(agent:memories('ally')) do is_any = is_any or case[2](point, ally.position) end\n"
    "    if is_any == not case.wants_none then expected[#expected + 1] = point end\n"
    "  end\n"
    "  local is_right = #found == #expected and #found > 0 and #found < 60\n"
    "  for i = 1, #found do is_right = is_right and found[i] == expected[i] end\n"
    "  agent.vars.answer = is_right and 'right' or #found .. ' found, and ' .. #expected .. ' expected'\n"
    "end } }";

static void add_holder(field *world, const char *team, wits_vec3 position)
{
    wits_object_def def = wits_default_object_def();
    def.character = "holder";
    def.team = team;
    def.position = position;
    wits_memory_def known = wits_default_memory_def();
    known.about = wits_add_agent(world->game->ai, &def);
    known.type = "ally";
    known.position = position;
    if (strcmp(team, "red") == 0)
        assert_int_equal(wits_remember(world->game->ai, world->ada, &known, NULL), WITS_OK);
}

TEST(tests_of_allies_claims_and_marks_agree_with_a_search_for_each_point)
{
    static const char *const queries[] = {"marked", "crowded", "close", "blocked", "clear", "blocking"};
    static field world;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        random_stream random = random_start(seed, 1);
        memset(&world, 0, sizeof world);
        field_start(&world, crowd_script);
        for (int i = 0; i < 16; i++)
            add_holder(&world, i % 2 ? "red" : "blue",
                       wits_vec(between(&random, -25, 25), between(&random, -20, 20), 0));
        field_ticks(&world, 12);
        /* A narrow area has its marks and claims collected, and a wide one does not. */
        wits_value extent = wits_number(seed % 4 ? 25 : 45);
        for (size_t i = 0; i < sizeof queries / sizeof *queries; i++) {
            for (int round = 0; round < 3; round++)
                field_ask(&world, queries[i], extent);
            const char *answer = field_ask(&world, queries[i], extent);
            if (strcmp(answer, "right") != 0)
                fail_msg("seed %d, %s: %s", (int)seed, queries[i], answer);
        }
        game_end(world.game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_query_finds_what_scoring_every_place_in_full_finds),
        cmocka_unit_test(tests_of_allies_claims_and_marks_agree_with_a_search_for_each_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
