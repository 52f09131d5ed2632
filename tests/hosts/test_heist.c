/* The rules of the SDL game, played without its window. */
#include "helpers/testing.h"
#include "sdl/game.h"
#include "sdl/snapshot.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct session {
    game play;
    char log[1 << 18]; /* "TYPE NAME" and any text, a line for each event */
    size_t length;
} session;

static session *begin(void)
{
    session *self = calloc(1, sizeof *self);
    wits_error error;
    assert_non_null(self);
    if (!game_open(&self->play, "examples/hosts/sdl/ai", &error))
        fail_msg("%s", error.message);
    return self;
}

static void end(session *self)
{
    game_close(&self->play);
    free(self);
}

static void hear(void *user, const wits_event *event)
{
    session *self = user;
    if (event->type == WITS_EVENT_ERROR)
        fail_msg("%s", event->message);
    self->length +=
        (size_t)snprintf(self->log + self->length, sizeof self->log - self->length, "%.2f %s %s %s\n", event->time,
                         wits_event_name(event->type), event->name ? event->name : "", event->text ? event->text : "");
    assert_true(self->length < sizeof self->log);
}

static body *thief(session *self)
{
    return &self->play.now.bodies[THIEF];
}

/* After every step, nobody is in a wall. */
static void hold(session *self, controls held, double seconds)
{
    for (long step = lround(seconds / STEP_SECONDS); step > 0; step--) {
        game_step(&self->play, &held, hear, self);
        for (size_t i = 0; i < self->play.now.body_count; i++) {
            wits_vec3 at = self->play.now.bodies[i].position;
            assert_true(wits_grid_can_walk_straight(self->play.grid, at, at, 0.9 * BODY_RADIUS));
        }
    }
}

static wits_vec3 way_to(session *self, wits_vec3 goal)
{
    wits_path_request request = wits_default_path_request();
    request.from = thief(self)->position;
    request.to = goal;
    const wits_path *path;
    assert_int_equal(wits_grid_find_path(self->play.grid, &request, &path), WITS_OK);
    return path->point_count ? between(request.from, path->points[0]) : wits_vec(0, 0, 0);
}

/* He runs there, and if he is armed shoots at any guard within 12 m on the way. */
static void run_to(session *self, wits_vec3 goal, bool armed)
{
    for (int step = 0; step < 3600 && thief(self)->health > 0 && distance(thief(self)->position, goal) > 0.9; step++) {
        controls held = {.steer = way_to(self, goal), .aim = goal, .run = true};
        for (size_t i = THIEF + 1; armed && i < self->play.now.body_count; i++) {
            const body *guard = &self->play.now.bodies[i];
            if (guard->health > 0 && distance(guard->position, thief(self)->position) < 12 &&
                wits_grid_can_walk_straight(self->play.grid, guard->position, thief(self)->position, 0.1)) {
                held.aim = guard->position;
                held.shoot = true;
            }
        }
        hold(self, held, STEP_SECONDS);
    }
}

TEST(left_alone_the_guards_walk_their_rounds_and_notice_nothing)
{
    session *self = begin();
    double farthest = 0;
    const body *adams = &self->play.now.bodies[1];
    wits_vec3 start = adams->position;
    for (int second = 0; second < 40; second++) {
        hold(self, (controls){0}, 1);
        farthest = fmax(farthest, distance(start, adams->position));
    }
    assert_true(farthest > 12);
    assert_contains(self->log, "action_start stand_post");
    assert_null(strstr(self->log, "awareness"));
    end(self);
}

TEST(a_wall_stops_the_thief)
{
    session *self = begin();
    hold(self, (controls){.steer = {-1, 1, 0}, .run = true}, 2);
    assert_near(thief(self)->position.x, 1 + BODY_RADIUS, 1e-9);
    assert_near(thief(self)->position.y, LEVEL_HEIGHT - 1 - BODY_RADIUS, 1e-9);
    end(self);
}

TEST(a_guard_goes_to_look_at_a_coin_thrown_through_the_window)
{
    session *self = begin();
    wits_vec3 spot = {24, 18.5, 0};
    hold(self, (controls){.steer = {0, -1, 0}, .crouch = true}, 0.7);
    hold(self, (controls){.aim = spot, .throw_coin = true}, STEP_SECONDS);
    double nearest = INFINITY;
    for (int second = 0; second < 12; second++) {
        hold(self, (controls){.crouch = true}, 1);
        nearest = fmin(nearest, distance(spot, self->play.now.bodies[3].position));
    }
    assert_contains(self->log, "Who's throwing money about?");
    assert_contains(self->log, "action_start go_and_look");
    assert_true(nearest < 3);
    end(self);
}

TEST(a_guard_shuts_a_door_that_was_left_open)
{
    session *self = begin();
    wits_cell way_in = wits_cell_of(11, 14);
    run_to(self, wits_vec(12.5, 14.5, 0), false);
    assert_int_equal(wits_grid_terrain(self->play.grid, way_in), WITS_TERRAIN_OPEN_DOOR);
    run_to(self, wits_vec(2, 20, 0), false);
    hold(self, (controls){.crouch = true}, 60);
    assert_contains(self->log, "action_start put_right");
    assert_int_equal(wits_grid_terrain(self->play.grid, way_in), WITS_TERRAIN_CLOSED_DOOR);
    end(self);
}

TEST(a_thief_who_stands_in_the_light_is_shot_dead)
{
    session *self = begin();
    run_to(self, wits_vec(24, 13.5, 0), false);
    hold(self, (controls){0}, 40);
    assert_contains(self->log, "animate fire");
    assert_int_equal(thief(self)->health, 0);
    end(self);
}

TEST(the_game_can_be_won)
{
    session *self = begin();
    run_to(self, self->play.now.ledger, true);
    assert_true(self->play.now.has_ledger);
    assert_false(self->play.now.escaped);
    run_to(self, self->play.now.way_out, true);
    assert_true(self->play.now.escaped);
    end(self);
}

TEST(a_save_in_mid_fight_plays_on_the_same_in_another_game)
{
    session *self = begin(), *other = begin();
    run_to(self, wits_vec(24, 13.5, 0), false);
    hold(self, (controls){0}, 1);
    size_t length;
    void *bytes = snapshot_take(&self->play, &length);
    assert_null(snapshot_restore(&other->play, bytes, length));
    self->length = 0;
    hold(self, (controls){.steer = {-1, 0, 0}}, 8);
    hold(other, (controls){.steer = {-1, 0, 0}}, 8);
    assert_contains(self->log, "animate fire");
    assert_string_equal(self->log, other->log);
    assert_int_equal(thief(self)->health, thief(other)->health);
    free(bytes);
    end(self);
    end(other);
}

TEST(a_damaged_save_is_refused_and_changes_nothing)
{
    session *self = begin();
    size_t length;
    unsigned char *bytes = snapshot_take(&self->play, &length);
    hold(self, (controls){.steer = {1, 0, 0}}, 1);
    double x = thief(self)->position.x;
    for (size_t at = 0; at < length; at += length / 50) {
        assert_non_null(snapshot_restore(&self->play, bytes, at));
        bytes[at] ^= 1;
        assert_non_null(snapshot_restore(&self->play, bytes, length));
        bytes[at] ^= 1;
    }
    assert_near(thief(self)->position.x, x, 0);
    assert_near(wits_time(self->play.ai), 1, 1e-3);
    free(bytes);
    end(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_alone_the_guards_walk_their_rounds_and_notice_nothing),
        cmocka_unit_test(a_wall_stops_the_thief),
        cmocka_unit_test(a_guard_goes_to_look_at_a_coin_thrown_through_the_window),
        cmocka_unit_test(a_guard_shuts_a_door_that_was_left_open),
        cmocka_unit_test(a_thief_who_stands_in_the_light_is_shot_dead),
        cmocka_unit_test(the_game_can_be_won),
        cmocka_unit_test(a_save_in_mid_fight_plays_on_the_same_in_another_game),
        cmocka_unit_test(a_damaged_save_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
