/* The public API under strain: wrong arguments, older callers, and an allocator that refuses. */
#include "helpers/game.h"
#include "helpers/system.h"
#include "runtime/runtime.h"

#include <stdlib.h>

static const char *const rules =
    "wits.facts { at = wits.location, armed = false, clips = wits.int(0, 3), hit = wits.outcome,\n"
    "  sees = function(a) return a.target and a.target.visible end }\n"
    "wits.action 'go' { effects = { at = wits.arg }, cost = function(a, p) return a:path_cost(p) end,\n"
    "  run = function(a, p) a:move_to(p, { pace = 'run' }) end }\n"
    "wits.action 'arm' { choose = function(a) return a:places('weapon') end, claim = true, requires = { at = wits.arg "
    "},\n"
    "  effects = { armed = true }, run = function(a, p) a.vars.log = { p, 'x', { a.position } }; a:use(p) end }\n"
    "wits.action 'shoot' { token = 'shot',\n"
    "  requires = { armed = true, sees = true }, effects = { hit = true, armed = false },\n"
    "  run = function(a) a:say('fire'); a:animate('fire', { aim = a.target.position }) end, stop = function(a) "
    "a:emit('shot') end }\n"
    "wits.goal 'kill' { wants = function() return { hit = true } end, priority = { { input = 'target_confidence' } } "
    "}\n"
    "wits.barks 'b' { { on = 'fire', say = 'Die!' } }\n"
    "wits.goal 'obey' { ordered = true, priority = 0.01, wants = { armed = true } }\n"
    "wits.token 'shot' { cooldown = 0.01 }\n"
    "wits.tactic 'drill' { cooldown = 0, roles = { { name = 'r', suits = function() return 1 end } },\n"
    "  stages = { { name = 's', orders = { { role = 'r', goal = 'obey', patience = 0 } } } } }\n"
    "wits.character 'man' { tactics = { 'drill' }, goals = { 'kill', 'obey' },\n"
    "  actions = { 'go', 'arm', 'shoot' }, barks = { 'b' } }\n";

TEST(a_wrong_argument_is_refused_by_name_and_changes_nothing)
{
    test_game *game = game_start(rules, NULL);
    wits_runtime *ai = game->ai;
    wits_id man = game_agent(game, "a", "man");
    wits_id rack = game_place(game, "rack", "weapon", 1, 1);
    assert_int_equal(wits_set_pose(ai, man, wits_vec(NAN, 0, 0), wits_vec(1, 0, 0)), WITS_INVALID);
    assert_contains(wits_last_error(ai), "position");
    assert_int_equal(wits_set_pose(ai, man, wits_vec(5, 0, 0), wits_vec(0, INFINITY, 0)), WITS_INVALID);
    assert_contains(wits_last_error(ai), "facing");
    assert_int_equal(wits_set_fact(ai, rack, "armed", wits_boolean(true)), WITS_STALE_ID);
    assert_int_equal(wits_set_fact(ai, man, "clips", wits_number(NAN)), WITS_INVALID);
    assert_int_equal(wits_set_fact(ai, man, "sees", wits_boolean(true)), WITS_INVALID);
    assert_int_equal(wits_set_fact(ai, man, NULL, wits_nil()), WITS_UNKNOWN_NAME);
    assert_int_equal(wits_set_var(ai, man, "x", wits_string(NULL)), WITS_INVALID);
    assert_int_equal(wits_finish(ai, man, true), WITS_STALE_ID);
    assert_int_equal(wits_remove(ai, WITS_NONE), WITS_STALE_ID);
    assert_int_equal(wits_remove(ai, UINT64_MAX), WITS_STALE_ID);
    static const double times[] = {NAN, -1, INFINITY, 3601};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_int_equal(wits_tick(ai, times[i]), WITS_INVALID);
    assert_near(wits_time(ai), 0, 0);
    wits_object_def def = {0};
    assert_int_equal(wits_add_entity(ai, &def), WITS_NONE);
    assert_contains(wits_last_error(ai), "wits_default_object_def");
    def = wits_default_object_def();
    assert_int_equal(wits_add_place(ai, &def), WITS_NONE);
    assert_contains(wits_last_error(ai), "kind is missing");
    wits_table *described = wits_describe(ai, man);
    assert_near(table_at(described, "position").as.vector.x, 0, 0);
    wits_table_release(described);
    game_end(game);
}

TEST(a_call_that_returns_an_id_or_a_table_leaves_its_status)
{
    test_game *game = game_start(rules, NULL);
    assert_int_equal(wits_last_status(game->ai), WITS_OK);
    wits_object_def def = wits_default_object_def();
    def.character = "woman";
    assert_int_equal(wits_add_agent(game->ai, &def), WITS_NONE);
    assert_int_equal(wits_last_status(game->ai), WITS_UNKNOWN_NAME);
    assert_null(wits_history(game->ai, WITS_NONE));
    assert_int_equal(wits_last_status(game->ai), WITS_STALE_ID);
    assert_int_equal(wits_add_place(game->ai, &def), WITS_NONE);
    game_agent(game, "a", "man");
    assert_int_equal(wits_last_status(game->ai), WITS_INVALID);
    game_end(game);
}

TEST(the_description_of_the_scripts_has_their_tactics)
{
    test_game *game = game_start(rules, NULL);
    wits_table *scripts = wits_describe_scripts(game->ai);
    assert_string_equal(text_at(scripts, "tactics.1.name"), "drill");
    assert_contains(text_at(scripts, "tactics.1.file"), "main.lua");
    assert_string_equal(text_at(scripts, "tactics.1.roles.1"), "r");
    assert_string_equal(text_at(scripts, "tactics.1.stages.1"), "s");
    assert_string_equal(text_at(scripts, "tactics.1.characters.1"), "man");
    wits_table_release(scripts);
    game_end(game);
}

TEST(a_paused_game_reloads_a_saved_script_once)
{
    wits_config config = wits_default_config();
    config.watch = true;
    test_game *game = game_start(rules, &config);
    assert_int_equal(wits_reload_if_changed(game->ai), WITS_OK);
    game_write(game, "wits.character 'woman' {}");
    for (int frame = 0; frame < 3; frame++) {
        test_sleep(110);
        assert_int_equal(wits_reload_if_changed(game->ai), WITS_OK);
    }
    game_read_events(game);
    game_agent(game, "b", "woman");
    assert_near(wits_time(game->ai), 0, 0);
    game_run(game, 0.5);
    assert_logged(game, "reload ok", 1);
    game_write(game, "wits.character 'woman' {");
    test_sleep(110);
    assert_int_equal(wits_reload_if_changed(game->ai), WITS_SCRIPT_ERROR);
    game_end(game);
}

TEST(poses_are_read_from_strided_arrays_and_a_bad_one_is_skipped)
{
    test_game *game = game_start(rules, NULL);
    struct {
        char other[3];
        wits_vec3 position;
        wits_id id;
    } bodies[] = {{"", {1, 0, 0}, game_agent(game, "a", "man")},
                  {"", {2, 0, 0}, 999},
                  {"", {3, 0, 0}, game_agent(game, "b", "man")}};
    assert_int_equal(
        wits_set_poses(game->ai, &bodies->id, 3, sizeof *bodies, &bodies->position, sizeof *bodies, NULL, 0),
        WITS_STALE_ID);
    assert_contains(wits_last_error(game->ai), "element 1");
    wits_table *described = wits_describe(game->ai, bodies[2].id);
    assert_near(table_at(described, "position").as.vector.x, 3, 0);
    wits_table_release(described);
    game_end(game);
}

TEST(a_caller_built_against_a_shorter_struct_has_only_its_own_bytes_touched)
{
    test_game *game = game_start(rules, NULL);
    size_t old_size = offsetof(wits_config, user);
    wits_config *old = malloc(sizeof *old);
    assert_non_null(old);
    memset(old, 0xAB, sizeof *old);
    wits_init_config(old, old_size);
    for (size_t i = old_size; i < sizeof *old; i++)
        assert_int_equal(((unsigned char *)old)[i], 0xAB);
    old->scripts = game->folder.path;
    wits_runtime *ai = wits_create(old, NULL);
    assert_non_null(ai);
    assert_int_equal(ai->config.expansions_per_plan, wits_default_config().expansions_per_plan);
    wits_destroy(ai);
    free(old);
    game_end(game);
}

typedef struct stingy_allocator {
    long calls, refused_call, blocks;
} stingy_allocator;

static void *allocate_stingily(void *user, void *block, size_t old_size, size_t new_size)
{
    stingy_allocator *allocator = user;
    (void)old_size;
    if (new_size == 0) {
        allocator->blocks--;
        free(block);
        return NULL;
    }
    if (++allocator->calls == allocator->refused_call)
        return NULL;
    allocator->blocks += block == NULL;
    return realloc(block, new_size);
}

/* Returns how many shots were fired. */
static int play(wits_runtime *ai, int ticks)
{
    int shots = 0;
    for (int tick = 0; tick < ticks; tick++) {
        assert_int_equal(wits_tick(ai, 0.25), WITS_OK);
        for (const wits_event *event; (event = wits_next_event(ai));) {
            shots += event->type == WITS_EVENT_ANIMATE;
            if (event->type == WITS_EVENT_MOVE)
                wits_set_pose(ai, event->agent, event->position, wits_vec(0, 0, 0));
            if (event->command && event->type != WITS_EVENT_CANCEL)
                wits_finish(ai, event->command, true);
        }
    }
    return shots;
}

/* One refusal cannot fail a call twice. */
static wits_id add(wits_runtime *ai, wits_id (*adder)(wits_runtime *, const wits_object_def *), wits_object_def def)
{
    wits_id id = adder(ai, &def);
    id = id ? id : adder(ai, &def);
    assert_int_not_equal(id, WITS_NONE);
    return id;
}

static wits_id populate(wits_runtime *ai)
{
    size_t size = sizeof(wits_object_def);
    add(ai, wits_add_place, (wits_object_def){size, .kind = "weapon", .name = "rack", .position = {2, 0, 0}});
    add(ai, wits_add_entity, (wits_object_def){size, .team = "blue", .position = {7, 0, 0}});
    return add(ai, wits_add_agent, (wits_object_def){size, .character = "man", .team = "red"});
}

/* Where the heap pools, the game sees only its chunks; under a sanitizer it sees, and refuses, every block. */
TEST(whichever_allocation_is_refused_nothing_leaks_and_the_soldier_fights_on)
{
    test_game *game = game_start(rules, NULL);
    stingy_allocator allocator = {0};
    wits_config config = wits_default_config();
    config.scripts = game->folder.path;
    config.allocate = allocate_stingily;
    config.user = &allocator;
    for (long refused = 1; refused == 1 || allocator.calls >= allocator.refused_call; refused++) {
        allocator = (stingy_allocator){.refused_call = refused};
        wits_error error;
        wits_runtime *ai = wits_create(&config, &error);
        if (ai) {
            wits_id man = populate(ai);
            play(ai, 6);
            wits_why(ai, man);
            wits_table_release(wits_why_not(ai, man, "go"));
            wits_table_release(wits_history(ai, man));
            wits_table_release(wits_warnings(ai));
            wits_status reloaded = wits_reload(ai);
            assert_true(reloaded == WITS_OK || reloaded == WITS_OUT_OF_MEMORY);
            long calls = allocator.calls;
            allocator.refused_call = 0;
            /* A command that could not be answered has to time out. */
            assert_true(play(ai, 8) > 0 || play(ai, 160) > 0);
            wits_destroy(ai);
            allocator = (stingy_allocator){calls, refused, allocator.blocks};
        } else {
            assert_int_equal(error.status, WITS_OUT_OF_MEMORY);
        }
        assert_int_equal(allocator.blocks, 0);
    }
    game_end(game);
}

TEST(a_warm_tick_does_not_call_the_games_allocator)
{
    stingy_allocator allocator = {0};
    wits_config config = wits_default_config();
    config.allocate = allocate_stingily;
    config.user = &allocator;
    test_game *game = game_start(rules, &config);
    bool pooled = game->ai->memory.pooled;
    if (pooled) {
        populate(game->ai);
        play(game->ai, 5000);
        long calls = allocator.calls;
        assert_true(play(game->ai, 20000) > 1000);
        assert_int_equal(allocator.calls, calls);
    }
    game_end(game);
    if (!pooled)
        skip();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_argument_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(a_call_that_returns_an_id_or_a_table_leaves_its_status),
        cmocka_unit_test(the_description_of_the_scripts_has_their_tactics),
        cmocka_unit_test(a_paused_game_reloads_a_saved_script_once),
        cmocka_unit_test(poses_are_read_from_strided_arrays_and_a_bad_one_is_skipped),
        cmocka_unit_test(a_caller_built_against_a_shorter_struct_has_only_its_own_bytes_touched),
        cmocka_unit_test(whichever_allocation_is_refused_nothing_leaks_and_the_soldier_fights_on),
        cmocka_unit_test(a_warm_tick_does_not_call_the_games_allocator),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
