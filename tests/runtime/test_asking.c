/* Asking changes nothing, even when a game function that the question reaches calls back into the API. */
#include "helpers/game.h"

static const char script[] =
    "wits.tuning { patience = 8 }\n"
    "wits.facts { coins = wits.int(0, 9), done = wits.outcome, lit = function() return wits.game.meddle() end }\n"
    "wits.memory 'clue' { lasts = 100 }\n"
    "wits.barks 'talk' { { on = 'hello', say = 'Hello, and a long good morning to you.' } }\n"
    "wits.action 'wave' { requires = { lit = true }, check = function() return wits.game.meddle() end,\n"
    "  effects = { done = true }, run = function(agent) agent:animate('wave') end }\n"
    "wits.action 'bow' { cost = 9, check = function() return wits.game.meddle() end, effects = { done = true } }\n"
    "wits.goal 'greet' { wants = { done = true } }\n"
    "wits.character 'host' { goals = { 'greet' }, actions = { 'wave', 'bow' }, barks = { 'talk' } }\n"
    "wits.character 'guest' {}\n";

typedef struct meddler {
    test_game *game;
    wits_id agent, other;
    bool is_armed;
    int visits;
    const char *allowed; /* the first call that was not refused */
} meddler;

#define TRY(call) (self->allowed = !self->allowed && (call) != WITS_BUSY ? #call : self->allowed)
#define TRY_POINTER(call) TRY((call) ? WITS_OK : wits_last_status(ai))

/* Makes every call that changes a runtime. */
static bool meddle(void *user, wits_id caller, const wits_value *args, size_t count, wits_value *result)
{
    (void)caller, (void)args, (void)count;
    meddler *self = user;
    *result = wits_boolean(true);
    if (!self->is_armed)
        return true;
    self->visits++;
    wits_runtime *ai = self->game->ai;
    wits_id agent = self->agent;
    wits_vec3 points[] = {{1, 2, 0}, {3, 4, 0}};
    wits_noise_def noise = wits_default_noise_def();
    wits_damage_def damage = wits_default_damage_def();
    wits_memory_def memory = wits_default_memory_def();
    wits_object_def thing = wits_default_object_def();
    memory.type = thing.kind = "clue";
    TRY(wits_set_fact(ai, agent, "coins", wits_integer(5)));
    TRY(wits_set_var(ai, agent, "mood", wits_integer(5)));
    TRY(wits_set_tuning(ai, agent, "patience", wits_integer(5)));
    TRY(wits_set_think_rate(ai, agent, 2));
    TRY(wits_set_sense_rate(ai, agent, 2));
    TRY(wits_finish(ai, self->game->commands[0].id, true));
    TRY(wits_finish_with(ai, self->game->commands[0].id, true, wits_nil()));
    TRY(wits_signal(ai, agent, "hello", NULL));
    TRY(wits_set_pose(ai, agent, points[0], points[1]));
    TRY(wits_set_poses(ai, &agent, 1, sizeof agent, points, sizeof *points, NULL, 0));
    TRY(wits_set_prop(ai, agent, "hat", wits_boolean(true)));
    TRY(wits_set_team(ai, agent, "green"));
    TRY(wits_set_relation(ai, "red", "blue", WITS_HOSTILE));
    TRY(wits_answer_path(ai, 1, 1));
    TRY(wits_answer_ray(ai, 1, true));
    TRY(wits_invalidate(ai, points[0], points[1]));
    TRY(wits_say(ai, agent, "hello", WITS_NONE, NULL));
    TRY(wits_hold_bark(ai, agent, NULL, 9));
    TRY(wits_finish_bark(ai, agent, NULL));
    TRY(wits_noise(ai, &noise));
    TRY(wits_damage(ai, agent, &damage));
    TRY(wits_mark_change(ai, self->other, "opened", agent));
    TRY(wits_remember(ai, agent, &memory, NULL));
    TRY(wits_forget(ai, agent, self->other));
    TRY(wits_set_aspect(ai, self->other, WITS_ASPECT_HAZARD));
    TRY(wits_set_stance(ai, self->other, "crouch"));
    TRY(wits_set_sample_points(ai, self->other, points, 2, sizeof *points));
    TRY(wits_set_visibility(ai, self->other, 0.5));
    TRY(wits_set_off_screen(ai, agent, true));
    TRY(wits_set_group(ai, agent, 7));
    TRY(wits_set_difficulty(ai, "normal"));
    TRY(wits_set_language(ai, NULL));
    TRY(wits_set_rooms(ai, 2, NULL, 0, 0));
    TRY(wits_set_portal_openness(ai, 1, 0));
    TRY(wits_set_squad(ai, agent, 3));
    TRY(wits_set_director(ai, NULL));
    TRY(wits_set_player(ai, self->other, true));
    TRY(wits_set_route(ai, points, 2, sizeof *points));
    TRY(wits_set_spawn_points(ai, NULL, points, 2, sizeof *points, NULL, 0));
    TRY(wits_stress(ai, self->other, "hurt", 1));
    TRY(wits_set_character(ai, agent, "guest"));
    TRY(wits_suspend(ai, agent, true));
    TRY(wits_remove(ai, self->other));
    TRY(wits_register(ai, "meddle", NULL, NULL));
    TRY(wits_attach(ai, "note", "x", 1));
    TRY(wits_think(ai, agent));
    TRY(wits_tick(ai, 1));
    TRY(wits_reload(ai));
    TRY(wits_load(ai, "", 0));
    TRY(wits_reissue_commands(ai));
    TRY_POINTER(wits_add_entity(ai, &thing));
    TRY_POINTER(wits_add_place(ai, &thing));
    TRY_POINTER(wits_next_event(ai));
    wits_report_error(ai, "meddled");
    return true;
}

static void ask_why_not(meddler *self)
{
    wits_table_release(wits_why_not(self->game->ai, self->agent, "bow"));
}

static void ask_for_a_fact(meddler *self)
{
    assert_true(game_fact(self->game, self->agent, "lit").as.boolean);
}

static void ask_for_a_plan(meddler *self)
{
    wits_problem *problem = wits_problem_create(self->game->ai, self->agent);
    assert_int_equal(wits_problem_want_goal(problem, "greet"), WITS_OK);
    assert_non_null(wits_problem_solve(problem, 100));
    wits_problem_destroy(problem);
}

TEST(a_game_function_can_change_nothing_for_a_question)
{
    void (*const questions[])(meddler *) = {ask_why_not, ask_for_a_fact, ask_for_a_plan};
    meddler self = {.game = game_start(script, NULL)};
    wits_runtime *ai = self.game->ai;
    wits_register(ai, "meddle", meddle, &self);
    self.agent = game_agent(self.game, "ann", "host");
    self.other = game_entity(self.game, "bob", "blue", 5, 0);
    game_ticks(self.game, 10);
    assert_int_equal(self.game->command_count, 1);
    wits_say(ai, self.agent, "hello", WITS_NONE, NULL);
    wits_tick(ai, 0.1); /* which leaves the bark's event unread */

    const void *bytes;
    size_t length, later_length;
    assert_int_equal(wits_save(ai, &bytes, &length), WITS_OK);
    void *before = memcpy(malloc(length), bytes, length);
    self.is_armed = true;
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        self.visits = 0;
        questions[i](&self);
        assert_true(self.visits > 0);
        assert_string_equal(self.allowed ? self.allowed : "", "");
        assert_int_equal(wits_save(ai, &bytes, &later_length), WITS_OK);
        assert_int_equal(later_length, length);
        assert_memory_equal(bytes, before, length);
    }
    self.is_armed = false;
    game_read_events(self.game);
    assert_logged(self.game, "ann bark", 1);
    free(before);
    game_end(self.game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_game_function_can_change_nothing_for_a_question)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
