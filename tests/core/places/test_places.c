/* Places: validity, queries, smart objects, marks, rays and routes, through the public API. */
#include "helpers/game.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- A world with one round pillar, which can answer late ---- */

typedef struct pillar_world {
    wits_world world;
    double radius; /* at the origin; 0 for open ground */
    bool y_is_up, late;
    size_t rays, largest_batch, owed_count;
    wits_ray owed[64];
} pillar_world;

static double depth(const pillar_world *yard, wits_vec3 point)
{
    return yard->y_is_up ? point.z : point.y;
}

static wits_vec3 ground(const pillar_world *yard, double x, double y)
{
    return yard->y_is_up ? wits_vec(x, 0, y) : wits_vec(x, y, 0);
}

static bool is_clear(const pillar_world *yard, wits_vec3 from, wits_vec3 to)
{
    double across = to.x - from.x;
    double down = depth(yard, to) - depth(yard, from);
    double share = -(from.x * across + depth(yard, from) * down) / fmax(across * across + down * down, 1e-9);
    share = fmin(fmax(share, 0), 1);
    return hypot(from.x + across * share, depth(yard, from) + down * share) >= yard->radius;
}

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    pillar_world *yard = user;
    yard->rays += count;
    yard->largest_batch = count > yard->largest_batch ? count : yard->largest_batch;
    for (size_t i = 0; i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        if (!yard->late)
            ray->answer = is_clear(yard, ray->from, ray->to) ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
        else if (yard->owed_count < 64)
            yard->owed[yard->owed_count++] = *ray;
    }
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        double length = hypot(query->to.x - query->from.x, depth(user, query->to) - depth(user, query->from));
        query->cost = is_clear(user, query->to, query->to) ? length : INFINITY;
    }
}

static wits_config config_for(pillar_world *yard)
{
    wits_config config = wits_default_config();
    yard->world = (wits_world){sizeof yard->world, yard, cast_rays, find_path_costs, NULL, NULL, NULL};
    config.world = &yard->world;
    config.up = yard->y_is_up ? WITS_UP_Y : WITS_UP_Z;
    return config;
}

/* ---- Asking a script ---- */

/* The character "asker" is blind. Each function of `asks` answers the signal of its name, in vars.answer. */
static test_game *start_asking(const char *script, const wits_config *config)
{
    char whole[4096];
    snprintf(whole, sizeof whole,
             "local V, asks, on = wits.vector, {}, {}\n%s\n"
             "local function words(v) if type(v) ~= 'table' then return tostring(v) end\n"
             "  local each = {} for i, p in ipairs(v) do each[i] = tostring(p) end\n"
             "  return '[' .. table.concat(each, ' ') .. ']' end\n"
             "for name, ask in pairs(asks) do on[name] = function(agent, values)\n"
             "  local a, b = ask(agent, values); agent.vars.answer = words(a) .. (b and ' ' .. b or '') end end\n"
             "wits.character 'asker' { on = on, senses = { sight = false } }",
             script);
    return game_start(whole, config);
}

static const char *ask_with(test_game *game, wits_id agent, const char *question, wits_value it)
{
    wits_table *values = wits_table_create(game->ai);
    wits_table_set(values, "it", it);
    wits_signal(game->ai, agent, question, values);
    wits_table_release(values);
    game_ticks(game, 1);
    return wits_to_string(game_var(game, agent, "answer"), "(nothing)");
}

static const char *ask(test_game *game, wits_id agent, const char *question)
{
    return ask_with(game, agent, question, wits_nil());
}

static double statistic(test_game *game, const char *name)
{
    wits_table *all = wits_statistics(game->ai);
    double figure = number_at(all, name);
    wits_table_release(all);
    return figure;
}

#define HIDER                                                                                                          \
    "wits.facts { hidden = wits.outcome }\n"                                                                           \
    "wits.goal 'hide' { wants = { hidden = true } }\n"                                                                 \
    "wits.character 'hider' { goals = { 'hide' }, actions = { 'hide' }, senses = { sight = false } }\n"

/* ---- Validity ---- */

TEST(a_place_is_invalid_for_a_stated_reason_whichever_axis_is_up)
{
    static const struct {
        double agent[2], threat[2];
        const char *answer;
    } cases[] = {
        {{-3, 0}, {10, 0}, "true"},  {{-3, 0}, {3, 0}, "false too_near"}, {{-3, 0}, {31, 0}, "false too_far"},
        {{-3, 0}, {10, 10}, "true"}, {{-3, 0}, {9, 10}, "false flanked"}, {{20, 1}, {10, 0}, "false crosses_threat"},
        {{9, 0}, {10, 0}, "true"},   {{20, 9}, {10, 0}, "true"},
    };
    for (int up = 0; up < 2; up++) {
        pillar_world yard = {.y_is_up = up};
        wits_config config = config_for(&yard);
        test_game *game =
            start_asking("wits.place_kind 'cover' { min_range = 4, max_range = 30, arc = 90, clearance = 3 }\n"
                         "function asks.valid(agent, v) return agent:can_use(agent:places()[1], v.it) end",
                         &config);
        wits_id ada = game_agent(game, "ada", "asker");
        wits_id crate = game_place(game, "crate", "cover", 0, 0);
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
            wits_set_pose(game->ai, ada, ground(&yard, cases[i].agent[0], cases[i].agent[1]), wits_vec(0, 0, 0));
            wits_value threat = wits_vector(ground(&yard, cases[i].threat[0], cases[i].threat[1]));
            assert_string_equal(ask_with(game, ada, "valid", threat), cases[i].answer);
        }
        wits_value above = wits_vector(up ? wits_vec(6, 20, 0) : wits_vec(6, 0, 20));
        assert_string_equal(ask_with(game, ada, "valid", above), "true");
        wits_set_pose(game->ai, ada, wits_vec(0, 0, 0), wits_vec(0, 0, 0));
        wits_set_prop(game->ai, crate, "max_range", wits_integer(8));
        assert_string_equal(ask_with(game, ada, "valid", above), "false too_far");
        game_end(game);
    }
}

TEST(claimants_keep_their_spacing_and_the_one_left_over_is_told_why)
{
    test_game *game = start_asking(
        HIDER "wits.place_kind 'cover' { spacing = 2 }\n"
              "wits.action 'hide' { choose = function(agent) return agent:places('cover') end, claim = true,\n"
              "  cost = function(agent, p) return agent:distance(p) end, effects = { hidden = true },\n"
              "  run = function(agent, p) agent:move_to(p) end }\n"
              "function asks.valid(agent, v) return agent:can_use(v.it) end\n"
              "function asks.free(agent) return agent:places('cover', { usable = true }) end",
        NULL);
    wits_id first = game_place(game, "first", "cover", 3, 0);
    wits_id beside = game_place(game, "beside", "cover", 4, 0);
    game_place(game, "apart", "cover", 9, 0);
    wits_id ada = game_agent(game, "ada", "hider");
    game_agent(game, "bo", "hider");
    wits_id cy = game_agent(game, "cy", "hider");
    wits_id di = game_agent(game, "di", "asker");
    game_run(game, 1);
    assert_log(game, "ada move(first)", "bo move(apart)", "cy goal_stop hide no_plan");
    assert_logged(game, "move(beside)", 0);
    assert_string_equal(ask_with(game, di, "valid", wits_reference(first)), "false taken");
    assert_string_equal(ask_with(game, di, "valid", wits_reference(beside)), "false crowded");
    assert_string_equal(ask(game, di, "free"), "[] crowded");
    wits_set_team(game->ai, di, "blue");
    assert_string_equal(ask(game, di, "free"), "[beside]");
    wits_remove(game->ai, ada);
    game_run(game, 1.1);
    assert_log(game, "cy move(first)");
    wits_remove(game->ai, cy);
    assert_int_equal(statistic(game, "claims"), 1);
    game_end(game);
}

TEST(a_mark_spoils_a_place_for_one_side_until_it_expires)
{
    test_game *game =
        start_asking("wits.place_kind 'cover' { avoid = 'hurt' }\n"
                     "function asks.mark(a, v) a:mark('hurt', V(4, 0), { radius = 2, lasts = v.it }) end\n"
                     "function asks.left(a) return math.ceil(a:marked('hurt', V(5, 0)) or 0) end\n"
                     "function asks.free(a) return a:places('cover', { usable = true }) end",
                     NULL);
    game_place(game, "crate", "cover", 3, 0);
    game_place(game, "wall", "cover", 7, 0);
    wits_id ada = game_agent(game, "ada", "asker");
    wits_id ally = game_agent(game, "bo", "asker");
    wits_id enemy = game_agent(game, "cy", "asker");
    wits_set_team(game->ai, enemy, "blue");
    ask_with(game, ada, "mark", wits_integer(60));
    ask_with(game, ada, "mark", wits_integer(3));
    assert_int_equal(statistic(game, "marks"), 1);
    wits_remove(game->ai, ada);
    assert_int_equal(wits_reload(game->ai), WITS_OK);
    assert_string_equal(ask(game, ally, "left"), "3");
    assert_string_equal(ask(game, ally, "free"), "[wall]");
    assert_string_equal(ask(game, enemy, "free"), "[crate wall]");
    game_run(game, 3);
    assert_string_equal(ask(game, ally, "free"), "[crate wall]");
    assert_int_equal(statistic(game, "marks"), 0);
    game_end(game);
}

TEST(past_the_limit_the_mark_with_the_least_time_left_makes_way)
{
    test_game *game = start_asking(
        "function asks.fill(a) for i = 1, 4097 do a:mark('x', V(i * 3, 0), { lasts = i == 7 and 1 or 9 }) end\n"
        "  return { a:marked('x', V(3, 0)), a:marked('x', V(21, 0)) or false } end",
        NULL);
    assert_string_equal(ask(game, game_agent(game, "ada", "asker"), "fill"), "[9.0 false]");
    assert_int_equal(statistic(game, "marks"), 4096);
    game_end(game);
}

/* ---- Smart objects ---- */

TEST(a_table_is_flipped_once_with_its_own_animation_before_anyone_hides_behind_it)
{
    test_game *game = start_asking(
        HIDER "wits.place_kind 'table' { animation = 'flip', once = true }\n"
              "wits.place_kind 'cover' { after = 'table' }\n"
              "wits.action 'hide' { choose = function(agent) return agent:places('cover', { usable = true }) end,\n"
              "  effects = { hidden = true }, run = {\n"
              "    function(agent, p) agent:move_to(p.needs or p) end,\n"
              "    function(agent, p) if p.needs then agent:use(p.needs) end end,\n"
              "    function(agent, p) agent:move_to(p); agent:wait(0.5) end } }\n"
              "function asks.valid(agent, v) return agent:can_use(v.it) end",
        NULL);
    wits_id desk = game_place(game, "desk", "table", 5, 0);
    wits_id spot = game_place(game, "spot", "cover", 4.5, 0);
    wits_id ada = game_agent(game, "ada", "hider");
    game->obliging = true;
    game_run(game, 2);
    assert_log(game, "move(desk)", "use flip(desk)", "move(spot)", "hide(spot) done", "hide(spot) done");
    assert_logged(game, "use flip", 1);
    wits_set_prop(game->ai, desk, "used", wits_boolean(false));
    wits_set_prop(game->ai, desk, "animation", wits_string("kick_over"));
    game_run(game, 2);
    assert_logged(game, "use kick_over(desk)", 1);
    wits_set_character(game->ai, ada, "asker");
    assert_string_equal(ask_with(game, ada, "valid", wits_reference(desk)), "false used");
    wits_remove(game->ai, desk);
    assert_string_equal(ask_with(game, ada, "valid", wits_reference(spot)), "false unready");
    game_end(game);
}

TEST(a_chain_is_used_from_its_far_end_and_a_circle_is_never_ready)
{
    test_game *game = start_asking("function asks.needs(agent, v) return v.it.needs end\n"
                                   "function asks.valid(agent, v) return agent:can_use(v.it) end",
                                   NULL);
    wits_id ada = game_agent(game, "ada", "asker");
    wits_id gate = game_place(game, "gate", "thing", 0, 0);
    wits_id lever = game_place(game, "lever", "thing", 0.1, 0);
    wits_id fuse = game_place(game, "fuse", "thing", 0.2, 0);
    wits_set_prop(game->ai, gate, "after", wits_string("lever"));
    wits_set_prop(game->ai, lever, "after", wits_reference(fuse));
    assert_string_equal(ask_with(game, ada, "needs", wits_reference(gate)), "fuse");
    wits_set_prop(game->ai, fuse, "after", wits_reference(gate));
    assert_string_equal(ask_with(game, ada, "valid", wits_reference(gate)), "false unready");
    wits_set_prop(game->ai, fuse, "used", wits_boolean(true));
    assert_string_equal(ask_with(game, ada, "needs", wits_reference(gate)), "lever");
    game_end(game);
}

/* ---- Queries ---- */

TEST(a_query_agrees_with_judging_and_sorting_every_place)
{
    test_game *game = start_asking(
        "wits.place_kind 'cover' { min_range = 10, arc = 150, clearance = 5 }\n"
        "function asks.compare(agent, v) local all = {}\n"
        "  for _, p in ipairs(agent:places('cover', { limit = 1024 })) do\n"
        "    if agent:can_use(p, v.it) and not p.props.low then all[#all + 1] = p end end\n"
        "  local function cost(p) return agent:distance(p) + 2 * math.abs(p.position:distance(v.it) - 25) end\n"
        "  table.sort(all, function(a, b) return cost(a) < cost(b) end)\n"
        "  local got = agent:places('cover', { threat = v.it, range = 25, range_weight = 2, limit = 5,\n"
        "    props = { low = false } })\n"
        "  for i = 1, 5 do if got[i] ~= all[i] then return 'differs' end end return #got end",
        NULL);
    wits_id ada = game_agent(game, "ada", "asker");
    for (int i = 0; i < 300; i++) {
        wits_id place = game_place(game, "p", i % 7 ? "cover" : "other", sin(i * 1.7) * 90, cos(i * 2.9) * 90);
        wits_set_prop(game->ai, place, "low", i % 3 ? wits_nil() : wits_boolean(true));
    }
    for (int i = 0; i < 20; i++)
        assert_string_equal(ask_with(game, ada, "compare", wits_vector(wits_vec(20 + i * 3, sin(i) * 60, 0))), "5");
    game_end(game);
}

TEST(a_query_for_a_rare_kind_weighs_no_other_place_and_follows_comings_and_goings)
{
    test_game *game = start_asking("function asks.racks(agent) return agent:places('weapon') end", NULL);
    wits_id ada = game_agent(game, "ada", "asker");
    for (int i = 0; i < 500; i++)
        game_place(game, "crate", "cover", i, 0);
    wits_id rack = game_place(game, "rack", "weapon", 900, 0);
    assert_string_equal(ask(game, ada, "racks"), "[rack]");
    assert_int_equal(statistic(game, "places_weighed"), 1);
    wits_remove(game->ai, rack);
    assert_string_equal(ask(game, ada, "racks"), "[]");
    game_place(game, "far", "weapon", 700, 0);
    wits_id close_by = game_place(game, "close", "weapon", 7, 0);
    assert_string_equal(ask(game, ada, "racks"), "[close far]");
    wits_suspend(game->ai, close_by, true);
    assert_string_equal(ask(game, ada, "racks"), "[far]");
    game_end(game);
}

TEST(a_score_orders_only_the_shortlist_and_may_query_in_its_turn)
{
    test_game *game = start_asking(
        "function asks.best(agent) return agent:places('cover', { limit = 2, shortlist = 4,\n"
        "  score = function(a, p) return p.name ~= 'c' and #a:places('cover', { within = p.position.x }) end }) end",
        NULL);
    for (int i = 0; i < 6; i++)
        game_place(game, (char[]){(char)('a' + i), 0}, "cover", i + 1, 0);
    assert_string_equal(ask(game, game_agent(game, "ada", "asker"), "best"), "[d b]");
    game_end(game);
}

TEST(the_first_plan_already_passes_over_cover_that_the_threat_can_see_into)
{
    pillar_world yard = {.radius = 1};
    wits_config config = config_for(&yard);
    test_game *game = game_start(
        HIDER "wits.place_kind 'cover' { hides = 1 }\n"
              "wits.action 'hide' { effects = { hidden = true }, run = function(a, p) a:move_to(p) end,\n"
              "  choose = function(a) return a:places('cover', { threat = wits.vector(10, 0), limit = 1 }) end }",
        &config);
    game_move(game, game_agent(game, "ada", "hider"), -2, 20);
    for (int i = 0; i < 60; i++)
        game_place(game, i == 8 ? "shadow" : "open", "cover", -2, 16 - 2 * i);
    game_run(game, 0.5);
    assert_logged(game, "ada move", 1);
    assert_logged(game, "ada move(shadow)", 1);
    assert_in_range(yard.rays, 9, 15);
    game_end(game);
}

TEST(queries_beyond_the_budget_wait_for_later_ticks_and_nobody_starves)
{
    wits_config config = wits_default_config();
    config.places_per_tick = 100;
    test_game *game = game_start(HIDER "wits.action 'hide' { effects = { hidden = true },\n"
                                       "  choose = function(a) return a:places('cover', { limit = 1 }) end,\n"
                                       "  run = function(a, p) a:move_to(p) end }",
                                 &config);
    for (int i = 0; i < 50; i++)
        game_place(game, "crate", "cover", 2 + i * 0.1, 0);
    for (int i = 0; i < 20; i++)
        game_agent(game, "ada", "hider");
    game_ticks(game, 1);
    assert_logged(game, "ada move", 2);
    game_ticks(game, 14);
    assert_logged(game, "ada move", 20);
    game_end(game);
}

/* ---- Cover that nobody marked ---- */

static const char *const skulker =
    "wits.facts { hidden = wits.outcome }\n"
    "wits.goal 'hide' { wants = { hidden = true }, priority = function(a) return a.target and 1 or 0 end }\n"
    "wits.action 'hide' { effects = { hidden = true },\n"
    "  choose = function(a) return a:find_cover(a.target, { limit = 1 }) end,\n"
    "  run = function(a, p) a:move_to(p); a:wait(math.huge) end,\n"
    "  update = function(a, p) return not a:is_cover(p, a.target) and 'done' or nil end }\n"
    "wits.character 'skulker' { goals = { 'hide' }, actions = { 'hide' }, senses = { sight = false } }";

static void hear_of(test_game *game, wits_id agent, wits_id enemy, wits_vec3 position)
{
    wits_memory_def contact = wits_default_memory_def();
    contact.type = "contact";
    contact.about = enemy;
    contact.position = position;
    wits_remember(game->ai, agent, &contact, NULL);
}

static wits_vec3 position_of(test_game *game, wits_id id)
{
    wits_table *described = wits_describe(game->ai, id);
    wits_vec3 position = wits_table_get(described, "position").as.vector;
    wits_table_release(described);
    return position;
}

TEST(an_agent_keeps_a_round_pillar_between_himself_and_a_circling_player)
{
    for (int up = 0; up < 2; up++) {
        pillar_world yard = {.radius = 1, .y_is_up = up};
        wits_config config = config_for(&yard);
        test_game *game = game_start(skulker, &config);
        wits_id ada = game_agent(game, "ada", "skulker");
        wits_id player = game_entity(game, "player", "blue", 7, 0);
        wits_set_pose(game->ai, ada, ground(&yard, 1, 4), wits_vec(0, 0, 0));
        game->obliging = true;
        for (int tick = 0; tick < 1500; tick++) {
            wits_vec3 spot = ground(&yard, 7 * cos(tick / 200.0), 7 * sin(tick / 200.0));
            hear_of(game, ada, player, spot);
            game_ticks(game, 1);
            wits_vec3 hiding = position_of(game, ada);
            assert_true(is_clear(&yard, hiding, hiding));
            assert_true(tick < 30 || !is_clear(&yard, spot, hiding));
        }
        assert_logged(game, "no_plan", 0);
        assert_logged_between(game, "ada move", 6, 40);
        game_end(game);
    }
}

TEST(cover_is_from_where_the_threat_is_believed_to_be)
{
    pillar_world yard = {.radius = 1};
    wits_config config = config_for(&yard);
    test_game *game = game_start(skulker, &config);
    wits_id ada = game_agent(game, "ada", "skulker");
    game_move(game, ada, 0, 4);
    hear_of(game, ada, game_entity(game, "player", "blue", -7, 0), wits_vec(7, 0, 0));
    game->obliging = true;
    game_run(game, 2);
    assert_logged(game, "ada move", 1);
    assert_true(position_of(game, ada).x < 0);
    game_end(game);
}

/* ---- Rays and routes ---- */

static const char *const sniper =
    "wits.facts { hit = wits.outcome, clear = function(a) return a:can_shoot(wits.vector(5, 0)) end }\n"
    "wits.goal 'hit' { wants = { hit = true } }\n"
    "wits.action 'fire' { keep = { clear = true }, requires = { clear = true }, effects = { hit = true },\n"
    "  run = function(a) a:animate('fire') end }\n"
    "wits.character 'sniper' { goals = { 'hit' }, actions = { 'fire' }, think_every = 60, senses = { sight = false } }";

TEST(a_late_ray_wakes_the_agent_and_is_asked_again_when_the_geometry_changes)
{
    pillar_world yard = {.late = true};
    wits_config config = config_for(&yard);
    test_game *game = game_start(sniper, &config);
    game_agent(game, "ada", "sniper");
    game_ticks(game, 20);
    assert_int_equal(yard.owed_count, 1);
    assert_int_equal(yard.owed[0].kind, WITS_RAY_FIRE);
    assert_logged(game, "animate", 0);
    assert_int_equal(wits_answer_ray(game->ai, yard.owed[0].ticket, true), WITS_OK);
    assert_int_equal(wits_answer_ray(game->ai, yard.owed[0].ticket, false), WITS_STALE_ID);
    game_ticks(game, 1);
    assert_logged(game, "animate fire", 1);
    wits_invalidate(game->ai, wits_vec(2, 3, 0), wits_vec(3, 4, 3));
    game_ticks(game, 2);
    assert_int_equal(yard.owed_count, 1);
    wits_invalidate(game->ai, wits_vec(2, -1, 0), wits_vec(3, 1, 3));
    game_ticks(game, 2);
    assert_int_equal(yard.owed_count, 2);
    assert_logged(game, "cancel", 0);
    wits_answer_ray(game->ai, yard.owed[1].ticket, false);
    game_ticks(game, 1);
    assert_logged(game, "cancel", 1);
    game_end(game);
}

TEST(rays_go_out_in_batches_within_their_budget_and_are_cached)
{
    pillar_world yard = {0};
    wits_config config = config_for(&yard);
    config.script_rays_per_tick = 16;
    test_game *game =
        start_asking("function asks.look(a) local clear = 0\n"
                     "  for i = 1, 40 do clear = clear + (a:can_see(V(i, 9)) and 1 or 0) end return clear end",
                     &config);
    wits_id ada = game_agent(game, "ada", "asker");
    static const char *const answers[] = {"0", "16", "32", "40", "40"};
    for (int i = 0; i < 5; i++)
        assert_string_equal(ask(game, ada, "look"), answers[i]);
    assert_int_equal(yard.rays, 40);
    assert_int_equal(yard.largest_batch, 16);
    game_end(game);
}

TEST(explaining_an_agent_asks_the_game_nothing)
{
    pillar_world yard = {.radius = 1};
    wits_config config = config_for(&yard);
    test_game *game = start_asking("wits.facts { safe = function(a) return #a:find_cover(V(9, 0)) > 0 end }", &config);
    wits_id ada = game_agent(game, "ada", "asker");
    assert_false(game_fact(game, ada, "safe").as.boolean);
    wits_table_release(wits_describe(game->ai, ada));
    game_ticks(game, 3);
    assert_int_equal(yard.rays, 0);
    assert_int_equal(statistic(game, "places_weighed"), 0);
    game_end(game);
}

TEST(a_route_in_the_threats_view_costs_more_and_a_move_carries_his_believed_position)
{
    wits_grid_config shape = wits_default_grid_config();
    shape.width = shape.height = 12;
    wits_grid *grid = wits_grid_create(&shape, NULL);
    wits_config config = wits_default_config();
    config.world = wits_grid_world(grid);
    test_game *game = game_start(
        HIDER "local to = wits.vector(10.5, 0.5)\n"
              "wits.action 'hide' { effects = { hidden = true }, check = function(a) return a.target end,\n"
              "  cost = function(a) return a:path_cost(to) + a:path_cost(to, { avoid = a.target, penalty = 2 }) end,\n"
              "  run = function(a) a:move_to(to, { avoid = a.target, pace = 'run' }) end }",
        &config);
    wits_id ada = game_agent(game, "ada", "hider");
    game_move(game, ada, 0.5, 0.5);
    hear_of(game, ada, game_entity(game, "player", "blue", 1, 1), wits_vec(5, 9, 0));
    double cost = 0;
    double avoided = 0;
    for (int tick = 0; tick < 30; tick++) {
        wits_tick(game->ai, 1 / 60.0);
        for (const wits_event *event; (event = wits_next_event(game->ai));) {
            cost += event->type == WITS_EVENT_PLAN ? number_at(event->values, "cost") : 0;
            avoided += event->type == WITS_EVENT_MOVE ? wits_table_get(event->values, "avoid").as.vector.y : 0;
        }
    }
    assert_int_equal(lround(cost), 10 + 30);
    assert_int_equal(lround(avoided), 9);
    game_end(game);
    wits_grid_destroy(grid);
}

TEST(mistakes_in_kinds_and_queries_are_named)
{
    assert_contains(game_load_errors("wits.place_kind 'a' { spaceing = 1 }"), "did you mean \"spacing\"");
    assert_contains(game_load_errors("wits.place_kind 'a' { min_range = 5, max_range = 4 }"), "below its `min_range`");
    assert_contains(game_load_errors("wits.place_kind 'a' { avoid = { 'a', 'b', 'c', 'd', 'e' } }"), "limit is 4");
    test_game *game = start_asking("function asks.a(a) a:places(nil, { thraet = V(0, 0) }) end\n"
                                   "function asks.b(a) a:places(nil, { score = function() return 'high' end }) end\n"
                                   "function asks.c(a) a:find_cover(V(0, 0), { within = 33 }) end\n"
                                   "function asks.d(a) a:find_cover(V(0, 0), { like = 'covr' }) end",
                                   NULL);
    wits_id ada = game_agent(game, "ada", "asker");
    game_place(game, "crate", "cover", 1, 0);
    game->expects_errors = true;
    for (int i = 0; i < 4; i++)
        ask(game, ada, (char[]){(char)('a' + i), 0});
    assert_log(game, "did you mean \"threat\"", "`score` has to return a number", "at most 32 times `step`",
               "\"covr\"");
    game_end(game);
}

TEST(the_first_plan_uses_each_once_place_once_or_says_that_there_are_too_few)
{
    test_game *game = game_start(
        "wits.facts { at = wits.location, logs = wits.int(0, 9) } wits.place_kind 'tree' { once = true }\n"
        "wits.action 'walk' { effects = { at = wits.arg }, run = function(a, to) a:move_to(to) end,\n"
        "  cost = function(a, to) return a:path_cost(to) end }\n"
        "wits.action 'fell' { choose = function(a) return a:places('tree') end, requires = { at = wits.arg },\n"
        "  effects = { logs = wits.add(1) }, run = function(a, tree) a:use(tree) end }\n"
        "wits.goal 'stock_up' { wants = { logs = wits.at_least(2) } }\n"
        "wits.character 'feller' { goals = { 'stock_up' }, actions = { 'walk', 'fell' } }\n",
        NULL);
    game_place(game, "ash", "tree", 6, 0);
    wits_id ada = game_agent(game, "ada", "feller");
    game_ticks(game, 5);
    assert_contains(wits_why(game->ai, ada), "would use a place twice whose kind is `once`");
    game_place(game, "elm", "tree", 3, 0);
    game_place(game, "oak", "tree", 9, 0);
    game_run(game, 2);
    assert_log(game, "ada plan stock_up: walk(elm) fell(elm) walk(ash) fell(ash)");
    assert_logged(game, "ada plan", 1);
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_place_is_invalid_for_a_stated_reason_whichever_axis_is_up),
        cmocka_unit_test(claimants_keep_their_spacing_and_the_one_left_over_is_told_why),
        cmocka_unit_test(a_mark_spoils_a_place_for_one_side_until_it_expires),
        cmocka_unit_test(past_the_limit_the_mark_with_the_least_time_left_makes_way),
        cmocka_unit_test(a_table_is_flipped_once_with_its_own_animation_before_anyone_hides_behind_it),
        cmocka_unit_test(the_first_plan_uses_each_once_place_once_or_says_that_there_are_too_few),
        cmocka_unit_test(a_chain_is_used_from_its_far_end_and_a_circle_is_never_ready),
        cmocka_unit_test(a_query_agrees_with_judging_and_sorting_every_place),
        cmocka_unit_test(a_query_for_a_rare_kind_weighs_no_other_place_and_follows_comings_and_goings),
        cmocka_unit_test(a_score_orders_only_the_shortlist_and_may_query_in_its_turn),
        cmocka_unit_test(the_first_plan_already_passes_over_cover_that_the_threat_can_see_into),
        cmocka_unit_test(queries_beyond_the_budget_wait_for_later_ticks_and_nobody_starves),
        cmocka_unit_test(an_agent_keeps_a_round_pillar_between_himself_and_a_circling_player),
        cmocka_unit_test(cover_is_from_where_the_threat_is_believed_to_be),
        cmocka_unit_test(a_late_ray_wakes_the_agent_and_is_asked_again_when_the_geometry_changes),
        cmocka_unit_test(rays_go_out_in_batches_within_their_budget_and_are_cached),
        cmocka_unit_test(explaining_an_agent_asks_the_game_nothing),
        cmocka_unit_test(a_route_in_the_threats_view_costs_more_and_a_move_carries_his_believed_position),
        cmocka_unit_test(mistakes_in_kinds_and_queries_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
