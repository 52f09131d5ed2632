/* The stock companions in examples/horde. Their behaviours, one by one, are in companions/tests. */
#include "helpers/rehearsal.h"
#include "helpers/testing.h"

static const char *const companions[] = {"Ash", "Bea", "Cal"};
enum {
    COMPANIONS = 3
};

/* The longest that any companion was over 15 m from the player on foot, while nobody was down. */
static double play_horde(game *play)
{
    const body *player = &play->bodies[game_body_named(play, "Player")];
    const body *friends[COMPANIONS];
    double near_at[COMPANIONS] = {0};
    double longest = 0;
    for (int i = 0; i < COMPANIONS; i++)
        friends[i] = &play->bodies[game_body_named(play, companions[i])];
    while (!game_is_over(play) && player->life == BODY_ALIVE) {
        assert_true(game_step(play));
        bool is_anyone_down = false;
        for (int i = 0; i < COMPANIONS; i++)
            is_anyone_down |= body_is_down(play, friends[i]);
        for (int i = 0; i < COMPANIONS && play->tick % 10 == 0; i++) {
            if (is_anyone_down || friends[i]->life != BODY_ALIVE ||
                wits_grid_path_cost(play->grid, point_raised(friends[i]->position, 0),
                                    point_raised(player->position, 0)) <= 15)
                near_at[i] = play->time;
            longest = fmax(longest, play->time - near_at[i]);
        }
    }
    return longest;
}

TEST(the_horde_ends_with_the_player_and_does_not_leave_them_waiting)
{
    rehearsal run = rehearsal_start((game_options){.scenario = "examples/horde", .seed = 1});
    for (int fall = 0; fall < 2; fall++)
        game_hurt(run.play, game_body_named(run.play, "Player"), 100, NULL, NO_INDEX);
    rehearsal_play(&run, 2);
    assert_true(game_is_over(run.play));
    assert_int_equal(rehearsal_count(&run, 0, NULL, "error", NULL), 0);
    rehearsal_end(&run);
}

TEST(in_the_horde_nobody_is_left_behind_on_any_seed)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        wits_error error;
        game *play = game_create(&(game_options){.scenario = "examples/horde", .seed = seed}, &error);
        assert_non_null(play);
        double longest = play_horde(play);
        int living = 0;
        for (int i = 0; i < play->body_count; i++)
            living += play->bodies[i].life == BODY_ALIVE && cast_of(play, &play->bodies[i])->player;
        if (longest > 20 || living == 0 || play->route.arrived != living)
            fail_msg("seed %d: %d of %d arrived, and one was away for %.1f s", (int)seed, play->route.arrived, living,
                     longest);
        game_destroy(play);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_horde_ends_with_the_player_and_does_not_leave_them_waiting),
        cmocka_unit_test(in_the_horde_nobody_is_left_behind_on_any_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
