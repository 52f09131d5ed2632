/* Perception through the public API and real scripts. */
#include "helpers/game.h"

#include "support/hash.h"

#include <stdio.h>

/* A guard at the origin, facing +x, and an intruder far behind him. */
typedef struct game {
    test_game *host;
    wits_runtime *ai;
    wits_id guard, intruder;
    double wall; /* the x of an endless wall */
} game;

static void cast_rays(void *user, wits_ray *rays, size_t count, size_t stride)
{
    double wall = ((const game *)user)->wall;
    for (size_t i = 0; i < count; i++) {
        wits_ray *ray = WITS_AT(wits_ray, rays, stride, i);
        ray->answer = (ray->from.x < wall) == (ray->to.x < wall) ? WITS_RAY_CLEAR : WITS_RAY_BLOCKED;
    }
}

static uint32_t room_at(void *user, wits_vec3 point)
{
    return point.x < ((const game *)user)->wall ? 1 : 2;
}

static void start(game *play, const char *script)
{
    wits_world world = wits_default_world();
    world.user = play;
    world.cast_rays = cast_rays;
    world.room_at = room_at;
    wits_config config = wits_default_config();
    config.world = &world;
    *play = (game){.host = game_start(script, &config), .wall = 1000};
    play->host->obliging = true;
    play->ai = play->host->ai;
    play->guard = game_agent(play->host, "guard", "guard");
    play->intruder = game_entity(play->host, "intruder", "blue", -100, 0);
}

static wits_id add_guard(game *play, double x, double y)
{
    wits_id id = game_agent(play->host, "other", "guard");
    game_move(play->host, id, x, y);
    return id;
}

static void make_noise(game *play, const char *kind, double x, double y, double radius)
{
    wits_noise_def noise = wits_default_noise_def();
    noise.kind = kind;
    noise.position = wits_vec(x, y, 0);
    noise.radius = radius;
    noise.source = play->intruder;
    assert_int_equal(wits_noise(play->ai, &noise), WITS_OK);
}

/* What a sensor of the script has put in agent.vars.out. */
static const char *output(game *play, wits_id agent)
{
    return wits_to_string(game_var(play->host, agent, "out"), "(nothing)");
}

/* A guard with more keys of senses, and a sensor that runs `code` and keeps what it returns, joined by spaces. */
#define GUARD(senses, code)                                                                                            \
    "local function read(agent) " code " end\n"                                                                        \
    "wits.sensor 'probe' { every = 0.02, run = function(agent)\n"                                                      \
    "  local results = table.pack(read(agent))\n"                                                                      \
    "  for i = 1, results.n do results[i] = tostring(results[i]) end\n"                                                \
    "  agent.vars.out = table.concat(results, ' ') end }\n"                                                            \
    "wits.character 'guard' { senses = { sensors = { 'probe' }, " senses " } }\n"

TEST(a_character_with_no_senses_sees_a_still_enemy_ahead_and_none_behind_him_or_a_wall)
{
    game play;
    start(&play, "wits.facts { sees = function(agent) return agent.target ~= nil and agent.target.visible end }\n"
                 "wits.character 'guard' {}");
    const struct {
        double x, wall;
        bool seen;
    } cases[] = {{-5, 99, false}, {5, 3, false}, {5, 99, true}, {5, 3, false}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        game_move(play.host, play.intruder, cases[i].x, 0);
        play.wall = cases[i].wall;
        game_run(play.host, 0.5);
        assert_int_equal(game_fact(play.host, play.guard, "sees").as.boolean, cases[i].seen);
    }
    assert_logged(play.host, "guard awareness combat(intruder) calm", 1);
    game_end(play.host);
}

TEST(a_script_reads_a_contact_as_it_was_last_perceived)
{
    game play;
    start(&play,
          GUARD("", "local t = agent.target; if not t then return agent.awareness, agent.group end\n"
                    "return t.team, t.type, t.relation, t.visible, t.position.x, t.props.hat, t.age > 1, t.teller,"
                    " t.confidence < 1, t.detection == 1, agent.awareness, agent.has_evidence"));
    game_run(play.host, 0.2);
    assert_string_equal(output(&play, play.guard), "calm nil");
    game_move(play.host, play.intruder, 5, 0);
    game_run(play.host, 1);
    assert_string_equal(output(&play, play.guard),
                        "blue contact hostile true 5.0 nil false nil false true combat true");
    game_move(play.host, play.intruder, -7, 0);
    wits_set_prop(play.ai, play.intruder, "hat", wits_boolean(true));
    wits_set_team(play.ai, play.intruder, "red");
    game_run(play.host, 2);
    assert_string_equal(output(&play, play.guard),
                        "blue contact hostile false 5.0 nil true nil true false combat true");
    game_end(play.host);
}

TEST(noises_are_listed_by_importance_and_filtered)
{
    game play;
    start(&play,
          "wits.stimulus 'shot' { radius = 50, priority = 5 }\n" GUARD(
              "", "local all = agent:memories('noise'); if #all < 2 then return #all end\n"
                  "return all[1].kind, all[2].kind, all[1].strength, all[1].source.confidence, all[1].source.age,"
                  " agent:knows(all[1].source), agent:recall('noise', { within = 9 }) == all[2],"
                  " #agent:memories(nil, { kind = 'never made' }), #agent:memories(nil, { limit = 1 }),"
                  " #agent:memories('noise', { relation = 'allied' }), agent:recall('noise', { max_age = 0 })"));
    make_noise(&play, "teacup", 1, 0, 3);
    make_noise(&play, "shot", 25, 0, 0);
    game_run(play.host, 0.2);
    assert_string_equal(output(&play, play.guard), "shot teacup 0.5 0.0 inf false true 0 1 0 nil");
    game_end(play.host);
}

TEST(a_script_writes_replaces_dismisses_and_forgets_memories_of_its_own_type)
{
    game play;
    start(&play,
          "wits.memory 'scent' { priority = 2, alarm = 0.3 }\n" GUARD(
              "", "local first = agent:remember('scent', { about = agent, kind = 'fox' })\n"
                  "local same = agent:remember('scent', { about = agent, kind = 'fox', position = { 1, 2, 0 },"
                  " confidence = 0.5, props = { fresh = true } })\n"
                  "local importance, fresh, y = first.importance, first.props.fresh, first.position.y\n"
                  "agent:dismiss(agent:remember('scent'))\n"
                  "local listed, all = #agent:memories('scent'), #agent:memories('scent', { with_dismissed = true })\n"
                  "agent:forget('scent'); agent:forget(nil)\n"
                  "return first == same, importance, fresh, y, listed, all, agent:knows(first),"
                  " agent:is_at_least('suspicious'), agent:is_at_least('alert')"));
    game_run(play.host, 1);
    assert_string_equal(output(&play, play.guard), "true 1.0 true 2.0 1 2 false true false");
    game_end(play.host);
}

TEST(an_order_from_the_game_is_passed_on_as_the_same_reference)
{
    game play;
    start(&play, GUARD("", "local order = agent:recall('order'); if not order then return end\n"
                           "if not order.teller then agent:report(order, 'team') end\n"
                           "agent.vars.order = order\n"
                           "return order.kind, order.teller ~= nil, agent:shared('team', 'order')[1] == order"));
    wits_id other = add_guard(&play, 500, 0);
    wits_memory_def order = wits_default_memory_def();
    order.type = "order";
    order.kind = "hold";
    wits_id id;
    assert_int_equal(wits_remember(play.ai, play.guard, &order, &id), WITS_OK);
    game_run(play.host, 1);
    assert_string_equal(output(&play, other), "hold true true");
    assert_int_equal(game_var(play.host, other, "order").as.id, id);
    game_end(play.host);
}

TEST(senses_extend_each_other_and_a_reload_changes_them_with_memories_kept)
{
#define WATCHER(range)                                                                                                 \
    "wits.senses 'keen' { extends = 'base', sight = { drain = 1 } }\n"                                                 \
    "wits.senses 'base' { sight = { zones = { { shape = 'coffin', range = " range ", seconds = 0 } } } }\n" GUARD(     \
        "extends = 'keen', hearing = false", "return agent.target and agent.target.visible, #agent:memories()")
    game play;
    start(&play, WATCHER("90"));
    game_move(play.host, play.intruder, 80, 0);
    make_noise(&play, "shot", 0, 0, 50);
    game_run(play.host, 0.2);
    assert_string_equal(output(&play, play.guard), "true 1");
    assert_int_equal(game_reload(play.host, WATCHER("70")), WITS_OK);
    game_run(play.host, 0.2);
    assert_string_equal(output(&play, play.guard), "false 1");
    game_end(play.host);
}

TEST(a_script_scores_targets_by_their_props)
{
    game play;
    start(&play, GUARD("target = { score = function(_, contact) return contact.props.rank end }",
                       "return agent.target and agent.target.props.rank"));
    for (int rank = 1; rank <= 3; rank++)
        wits_set_prop(play.ai, game_entity(play.host, NULL, "blue", 2 * rank, 0), "rank", wits_integer(rank));
    game_run(play.host, 0.5);
    assert_string_equal(output(&play, play.guard), "3");
    game_end(play.host);
}

static double meter_after_a_moment(game *play)
{
    assert_int_equal(wits_forget(play->ai, play->guard, WITS_NONE), WITS_OK);
    game_run(play->host, 0.5);
    wits_detection reading = wits_default_detection();
    assert_int_equal(wits_get_detection(play->ai, WITS_NONE, play->intruder, &reading), WITS_OK);
    assert_int_equal(reading.observer, reading.meter > 0 ? play->guard : WITS_NONE);
    return reading.meter;
}

TEST(the_hud_meter_follows_declared_stances_and_difficulties)
{
    game play;
    start(&play, "wits.stance 'hang' { points = { { 0, 1 } }, visibility = 0.5 }\n"
                 "wits.difficulty 'story' { detection = 0.25 }\n"
                 "wits.character 'guard' { senses = { sight = { zones = { { range = 20, seconds = 2 } } } } }");
    game_move(play.host, play.intruder, 10, 0);
    game_run(play.host, 0.1);
    assert_near(meter_after_a_moment(&play), 0.25, 1e-4);
    assert_int_equal(wits_set_stance(play.ai, play.intruder, "hang"), WITS_OK);
    assert_near(meter_after_a_moment(&play), 0.125, 1e-4);
    assert_int_equal(wits_set_difficulty(play.ai, "story"), WITS_OK);
    assert_near(meter_after_a_moment(&play), 0.03125, 1e-4);
    assert_int_equal(wits_set_visibility(play.ai, play.intruder, 0), WITS_OK);
    assert_near(meter_after_a_moment(&play), 0, 0);
    game_end(play.host);
}

TEST(a_noise_next_door_is_placed_at_the_door_and_lost_when_that_is_shut)
{
    game play;
    start(&play, GUARD("", "local heard = agent:memories('noise'); return #heard, heard[1] and heard[1].position.y"));
    play.wall = 3;
    wits_portal door = wits_default_portal();
    door.room_a = 1;
    door.room_b = 2;
    door.position = wits_vec(3, 4, 0);
    assert_int_equal(wits_set_rooms(play.ai, 2, &door, 1, sizeof door), WITS_OK);
    for (int shut = 0; shut < 2; shut++) {
        assert_int_equal(wits_set_portal_openness(play.ai, 1, 1 - shut), WITS_OK);
        make_noise(&play, "cough", 6, 0, 15);
        game_run(play.host, 1);
        assert_string_equal(output(&play, play.guard), "1 4.0");
    }
    game_end(play.host);
}

/* A hash of the events of each tick. */
static uint64_t trace_of_a_search(double stride)
{
    uint64_t trace = 0;
    game play;
    start(&play, "wits.facts { at = wits.location }\n"
                 "wits.action 'go' { effects = { at = wits.arg }, run = function(agent, to) agent:move_to(to) end }\n"
                 "wits.goal 'search' { priority = function() return 0.5 + math.random() / 10 end,\n"
                 "  subject = function(agent) return agent:recall() end,\n"
                 "  wants = function(_, clue) return { at = clue } end,\n"
                 "  stop = function(agent, reason, clue) if reason == 'done' then agent:dismiss(clue) end end }\n"
                 "wits.character 'guard' { goals = { 'search' }, actions = { 'go' },"
                 " senses = { reports = { to = 'nearby' } } }");
    add_guard(&play, -8, 3);
    play.wall = 12;
    game_move(play.host, play.intruder, 7, 1);
    game_run(play.host, 1);
    for (int step = 0; step < 40; step++) {
        game_move(play.host, play.intruder, 14 + step % 7 * stride, step % 3 * stride);
        make_noise(&play, "step", 14 + step % 7 * stride, 0, 1);
        if (step % 10 == 5)
            make_noise(&play, "stone", -step, 5, 60);
        for (int tick = 0; tick < 12; tick++) {
            game_ticks(play.host, 1);
            trace = hash_combine(trace, hash_bytes(play.host->log, play.host->log_length));
        }
    }
    assert_logged_between(play.host, " move", 6, 40);
    game_end(play.host);
    return trace;
}

TEST(where_an_enemy_goes_once_he_is_hidden_changes_no_event)
{
    assert_int_equal(trace_of_a_search(0), trace_of_a_search(2));
    assert_int_equal(trace_of_a_search(0), trace_of_a_search(50));
}

TEST(notices_reach_barks_with_their_context_and_tools_see_the_memories)
{
    game play;
    start(&play, "wits.barks 'b' { { on = 'heard_noise', say = { 'Huh?' } },\n"
                 "  { on = 'heard_noise', context = { kind = 'shot' }, say = { 'Gunfire!' } } }\n"
                 "wits.character 'guard' { barks = { 'b' } }");
    make_noise(&play, "shot", 3, 4, 20);
    game_run(play.host, 1);
    assert_log(play.host, "Gunfire!", "guard awareness suspicious");
    wits_table *guard = wits_describe(play.ai, play.guard);
    assert_string_equal(text_at(guard, "memories.1.kind"), "shot");
    assert_near(number_at(guard, "memories.1.strength"), 0.75, 0);
    assert_string_equal(text_at(guard, "awareness"), "suspicious");
    wits_table_release(guard);
    game_end(play.host);
}

TEST(a_faulty_definition_is_refused_with_its_line_and_its_cause)
{
    static const char *const cases[][2] = {
        {"wits.senses 's' { sihgt = {} }", "did you mean \"sight\""},
        {"wits.senses 's' { extends = 's' }", "extends itself"},
        {"wits.senses 's' { extends = 't' } wits.senses 't' { extends = 's' }", "extends itself"},
        {"wits.senses 's' { capacity = 257 }", "capacity"},
        {"wits.senses 's' { every = 0 }", "every"},
        {"wits.senses 's' { sensors = { 'nose' } }", "nose"},
        {"wits.senses 's' { sight = { zones = { { angle = 90 } } } }", "range"},
        {"wits.senses 's' { sight = { zones = { range = 9 } } }", "zones"},
        {"wits.senses 's' { sight = { zones = { { range = 0/0 } } } }", "range"},
        {"wits.senses 's' { sight = { zones = { { range = 9, width = 2 } } } }", "only a \"coffin\" has"},
        {"wits.senses 's' { sight = { zones = { { range = 9, seconds = { 1, 2, 3 } } } } }", "nearest, farthest"},
        {"local z = { range = 1 } wits.senses 's' { sight = { zones = { z, z, z, z, z, z, z, z, z } } }", "0 to 8"},
        {"wits.senses 's' { reports = { types = { 'bodie' } } }", "did you mean \"body\""},
        {"wits.senses 's' { reports = { to = 'all' } }", "nearby"},
        {"wits.senses 's' { awareness = { after_evidence = 'weary' } }", "did you mean \"wary\""},
        {"wits.senses 's' { awareness = { levels = {} } }", "1 to 8"},
        {"wits.senses 's' { awareness = { levels = { { name = 'a' }, { name = 'a' } } } }", "two levels"},
        {"wits.senses 's' { awareness = { levels = { { name = 'a' }, { name = 'b' }, { name = 'c' } } } }",
         "never reach level \"c\""},
        {"wits.senses 's' { awareness = { levels = { { name = 'a' }, { name = 'b', enter = 0.5 },"
         " { name = 'c', enter = 0.4 } } } }",
         "not above the 0.5"},
        {"wits.stance 'lean' { needed = 1 }", "points"},
        {"wits.stance 'lean' { points = { { 0, 1 } }, needed = 2 }", "needed"},
        {"wits.stance 'lean' { points = { { 0, 1, 2 } } }", "across, up"},
        {"wits.stimulus 'shot' { alarm = 2 }", "alarm"},
        {"wits.memory 'scent' { radius = 2 }", "radius"},
        {"wits.sensor 'nose' {}", "run"},
        {"wits.difficulty 'mean' { sight = -1 }", "sight"},
        {"wits.character 'guard' { senses = 3 }", "name of a wits.senses"},
        {"wits.senses 'keen' {} wits.character 'guard' { senses = 'kean' }", "did you mean \"keen\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *errors = game_load_errors(cases[i][0]);
        assert_contains(errors, "main.lua:2: ");
        assert_contains(errors, cases[i][1]);
    }
}

TEST(a_faulty_call_is_an_error_that_says_what_was_meant)
{
    static const char *const cases[][2] = {
        {"agent:recall('nosie')", "unknown memory type \"nosie\" (did you mean \"noise\"?)"},
        {"agent:memories('noise', { witin = 3 })", "did you mean \"within\""},
        {"agent:memories('noise', { within = 'near' })", "`within` has to be a number"},
        {"agent:shared('sqad')", "did you mean \"squad\""},
        {"agent:is_at_least('alret')", "did you mean \"alert\""},
        {"agent:remember('contact')", "needs `about`"},
        {"agent:remember('noise', { confidence = 0/0 })", "`confidence` has to be a number from 0 to 1"},
        {"agent:remember('noise', { source = 3 })", "`source` must be"},
        {"agent:noise('shout', { radius = -1 })", "`radius`"},
        {"agent:report(nil, 'everyone')", "unknown audience"},
        {"agent:set_relation(agent, 'friendly')", "\"friendly\"; it takes neutral, allied, hostile"},
        {"agent:raise_alarm(2)", "from 0 to 1"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char script[1024];
        snprintf(script, sizeof script, GUARD("", "return pcall(function() %s end)"), cases[i][0]);
        game play;
        start(&play, script);
        game_run(play.host, 0.2);
        assert_contains(output(&play, play.guard), cases[i][1]);
        game_end(play.host);
    }
}

#define assert_refused(call, status, words)                                                                            \
    do {                                                                                                               \
        assert_int_equal(call, status);                                                                                \
        assert_contains(wits_last_error(play.ai), words);                                                              \
    } while (0)

TEST(what_the_game_gets_wrong_is_refused_with_the_field_named)
{
    game play;
    start(&play, "wits.character 'guard' {}");
    wits_runtime *ai = play.ai;
    wits_noise_def noise = wits_default_noise_def();
    noise.radius = NAN;
    assert_refused(wits_noise(ai, &noise), WITS_INVALID, "radius");
    noise.position.y = INFINITY;
    assert_refused(wits_noise(ai, &noise), WITS_INVALID, "position");
    assert_refused(wits_noise(ai, &(wits_noise_def){0}), WITS_INVALID, "wits_default_noise_def");
    wits_damage_def damage = wits_default_damage_def();
    assert_refused(wits_damage(ai, play.intruder, &damage), WITS_STALE_ID, "wits_damage");
    damage.source = 999;
    assert_refused(wits_damage(ai, play.guard, &damage), WITS_STALE_ID, "source");
    wits_memory_def memory = wits_default_memory_def();
    assert_refused(wits_remember(ai, play.guard, &memory, NULL), WITS_INVALID, "type");
    memory.type = "contacts";
    assert_refused(wits_remember(ai, play.guard, &memory, NULL), WITS_UNKNOWN_NAME, "did you mean \"contact\"");
    memory.type = "contact";
    assert_refused(wits_remember(ai, play.guard, &memory, NULL), WITS_INVALID, "about");
    assert_refused(wits_set_stance(ai, play.guard, "crouched"), WITS_UNKNOWN_NAME, "did you mean \"crouch\"");
    assert_refused(wits_set_difficulty(ai, "hardd"), WITS_UNKNOWN_NAME, "did you mean \"hard\"");
    assert_refused(wits_set_aspect(ai, play.guard, (wits_aspect)7), WITS_INVALID, "aspect");
    assert_refused(wits_set_sample_points(ai, play.guard, &noise.position, 9, 0), WITS_INVALID, "count");
    assert_refused(wits_set_sample_points(ai, play.guard, &noise.position, 1, 0), WITS_INVALID, "offsets");
    assert_refused(wits_set_sense_rate(ai, play.guard, 0), WITS_INVALID, "rate");
    assert_refused(wits_set_group(ai, play.guard, UINT64_C(1) << 53), WITS_INVALID, "group");
    assert_refused(wits_mark_change(ai, play.intruder, "opened", 999), WITS_STALE_ID, "by");
    assert_refused(wits_answer_ray(ai, 12345, true), WITS_STALE_ID, "ticket");
    wits_portal portals[2] = {wits_default_portal(), wits_default_portal()};
    portals[0].room_a = portals[1].room_a = 1;
    portals[0].room_b = 2;
    portals[1].room_b = 3;
    assert_int_equal(wits_set_rooms(ai, 2, portals, 1, sizeof *portals), WITS_OK);
    assert_refused(wits_set_rooms(ai, 2, portals, 2, sizeof *portals), WITS_INVALID, "portal 2: room_b is 3");
    assert_refused(wits_set_portal_openness(ai, 2, 1), WITS_INVALID, "portal is 2");
    assert_refused(wits_set_portal_openness(ai, 1, 1.5), WITS_INVALID, "openness");
    game_end(play.host);
}

TEST(a_caller_with_an_older_struct_has_only_its_own_bytes_written)
{
    game play;
    start(&play, "wits.character 'guard' {}");
    wits_detection older = {.awareness = "untouched"};
    wits_init_detection(&older, offsetof(wits_detection, awareness));
    assert_int_equal(wits_get_detection(play.ai, play.guard, WITS_NONE, &older), WITS_OK);
    assert_int_equal(older.observer, play.guard);
    assert_string_equal(older.awareness, "untouched");
    game_end(play.host);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_with_no_senses_sees_a_still_enemy_ahead_and_none_behind_him_or_a_wall),
        cmocka_unit_test(a_script_reads_a_contact_as_it_was_last_perceived),
        cmocka_unit_test(noises_are_listed_by_importance_and_filtered),
        cmocka_unit_test(a_script_writes_replaces_dismisses_and_forgets_memories_of_its_own_type),
        cmocka_unit_test(an_order_from_the_game_is_passed_on_as_the_same_reference),
        cmocka_unit_test(senses_extend_each_other_and_a_reload_changes_them_with_memories_kept),
        cmocka_unit_test(a_script_scores_targets_by_their_props),
        cmocka_unit_test(the_hud_meter_follows_declared_stances_and_difficulties),
        cmocka_unit_test(a_noise_next_door_is_placed_at_the_door_and_lost_when_that_is_shut),
        cmocka_unit_test(where_an_enemy_goes_once_he_is_hidden_changes_no_event),
        cmocka_unit_test(notices_reach_barks_with_their_context_and_tools_see_the_memories),
        cmocka_unit_test(a_faulty_definition_is_refused_with_its_line_and_its_cause),
        cmocka_unit_test(a_faulty_call_is_an_error_that_says_what_was_meant),
        cmocka_unit_test(what_the_game_gets_wrong_is_refused_with_the_field_named),
        cmocka_unit_test(a_caller_with_an_older_struct_has_only_its_own_bytes_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
