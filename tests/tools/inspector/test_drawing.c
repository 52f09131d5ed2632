/* The shapes that wits_draw hands to a game. */
#include "helpers/game.h"

#include <wits/drawing.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct shape {
    const char *type;
    wits_pen pen;
    wits_vec3 at, to;
    double size, degrees;
    char text[64];
} shape;

static shape shapes[4096];
static int shape_count;

static shape *keep(const char *type, const wits_pen *pen, wits_vec3 at)
{
    assert_true(shape_count < 4096);
    shapes[shape_count] = (shape){.type = type, .pen = *pen, .at = at};
    return &shapes[shape_count++];
}

static void keep_line(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    (void)user;
    keep("line", pen, from)->to = to;
}

static void keep_circle(void *user, const wits_pen *pen, wits_vec3 center, double radius)
{
    (void)user;
    keep("circle", pen, center)->size = radius;
}

static void keep_sector(void *user, const wits_pen *pen, wits_vec3 center, wits_vec3 facing, double radius,
                        double degrees)
{
    (void)user;
    shape *kept = keep("sector", pen, center);
    kept->to = facing;
    kept->size = radius;
    kept->degrees = degrees;
}

static void keep_marker(void *user, const wits_pen *pen, wits_vec3 position, wits_vec3 facing, double radius)
{
    (void)user;
    (void)radius;
    keep("marker", pen, position)->to = facing;
}

static void keep_meter(void *user, const wits_pen *pen, wits_vec3 position, double share)
{
    (void)user;
    keep("meter", pen, position)->size = share;
}

static void keep_text(void *user, const wits_pen *pen, wits_vec3 position, const char *text)
{
    (void)user;
    snprintf(keep("text", pen, position)->text, sizeof shapes->text, "%s", text);
}

static wits_drawer keeper(wits_id selected)
{
    wits_drawer drawer = wits_default_drawer();
    drawer.line = keep_line;
    drawer.circle = keep_circle;
    drawer.sector = keep_sector;
    drawer.marker = keep_marker;
    drawer.meter = keep_meter;
    drawer.text = keep_text;
    drawer.selected = selected;
    return drawer;
}

static void draw(test_game *game, wits_drawer drawer)
{
    shape_count = 0;
    assert_int_equal(wits_draw(game->ai, &drawer), WITS_OK);
}

/* The first such shape, or NULL. */
static const shape *find(const char *type, const char *what, wits_id object)
{
    for (const shape *each = shapes; each < shapes + shape_count; each++)
        if (strcmp(each->type, type) == 0 && strcmp(each->pen.what, what) == 0 && each->pen.object == object)
            return each;
    return NULL;
}

static const shape *need(const char *type, const char *what, wits_id object)
{
    const shape *found = find(type, what, object);
    if (!found)
        fail_msg("no %s is drawn for \"%s\"", type, what);
    return found ? found : shapes;
}

static const char watcher[] =
    "wits.place_kind 'cover' { hides = 1, arc = 90, min_range = 3 }\n"
    "wits.facts { at = wits.location, seated = wits.outcome }\n"
    "wits.action 'go' { effects = { at = wits.arg }, run = function(a, p) a:say('off'); a:move_to(p) end }\n"
    "wits.action 'sit' { choose = function(a) return a:places('chair') end, claim = true,\n"
    "  requires = { at = wits.arg }, effects = { seated = true } }\n"
    "wits.goal 'rest' { wants = { seated = true }, priority = 1 }\n"
    "wits.barks 'talk' { { on = 'off', say = { 'Here I go.' } } }\n"
    "wits.character 'watcher' { goals = { 'rest' }, actions = { 'go', 'sit' }, barks = { 'talk' },\n"
    "  senses = { sight = { zones = { { range = 12, angle = 80, seconds = 1, edge = 1, dark = 0.5 } } } } }\n";

TEST(a_zone_and_a_meter_are_drawn_as_the_script_and_the_hud_have_them)
{
    test_game *game = game_start(watcher, NULL);
    wits_id ada = game_agent(game, "Ada", "watcher");
    wits_id thief = game_entity(game, "Thief", "blue", 6, 1);
    game_run(game, 0.5);
    draw(game, keeper(WITS_NONE));
    assert_near(need("sector", "zone", ada)->size, 12, 1e-9);
    assert_near(need("sector", "zone", ada)->degrees, 80, 1e-6);
    wits_detection detection = wits_default_detection();
    wits_get_detection(game->ai, ada, thief, &detection);
    assert_true(detection.meter > 0 && detection.meter < 1);
    assert_near(need("meter", "detection", ada)->size, detection.meter, 0);
    assert_string_equal(need("text", "name", thief)->text, "Thief");
    assert_int_not_equal(need("marker", "agent", ada)->pen.color, need("marker", "entity", thief)->pen.color);

    assert_near(wits_sight_strength(game->ai, ada, wits_vec(8, 0, 0), 1), 1, 1e-9);
    assert_near(wits_sight_strength(game->ai, ada, wits_vec(5, 0, 0), 0), 0.5, 1e-9);
    assert_near(wits_sight_strength(game->ai, ada, wits_vec(8, 0, 0), 0), 0, 0);
    assert_near(wits_sight_strength(game->ai, ada, wits_vec(4, 4, 0), 1), 0, 0);
    assert_near(wits_sight_strength(game->ai, thief, wits_vec(8, 1, 0), 1), 0, 0);
    game_end(game);
}

TEST(a_belief_stays_where_he_last_saw_and_points_to_the_truth)
{
    test_game *game = game_start(watcher, NULL);
    wits_id ada = game_agent(game, "Ada", "watcher");
    wits_id thief = game_entity(game, "Thief", "blue", 6, 1);
    game_run(game, 2);
    game_move(game, thief, -30, 5);
    game_run(game, 2);
    draw(game, keeper(ada));
    assert_near(need("circle", "belief", ada)->at.x, 6, 0);
    assert_near(need("line", "belief", ada)->to.x, -30, 0);
    assert_contains(need("text", "belief", ada)->text, "Thief? ");
    draw(game, keeper(WITS_NONE));
    assert_null(find("circle", "belief", ada));
    game_end(game);
}

static uint32_t west_or_east(void *user, wits_vec3 point)
{
    (void)user;
    return point.x < 3 ? 1 : 2;
}

TEST(a_sound_is_drawn_through_the_opening_that_it_came_by)
{
    wits_world world = wits_default_world();
    world.room_at = west_or_east;
    wits_config config = wits_default_config();
    config.world = &world;
    test_game *game = game_start(watcher, &config);
    wits_portal door = wits_default_portal();
    door.room_a = 1;
    door.room_b = 2;
    door.position = wits_vec(3, 4, 0);
    wits_set_rooms(game->ai, 2, &door, 1, sizeof door);
    wits_id ada = game_agent(game, "Ada", "watcher");
    wits_noise_def noise = wits_default_noise_def();
    noise.kind = "cough";
    noise.radius = 40;
    noise.position = wits_vec(20, 0, 0);
    noise.source = game_entity(game, "Thief", "blue", 20, 0);
    wits_noise(game->ai, &noise);
    game_run(game, 1);
    draw(game, keeper(WITS_NONE));
    assert_near(need("line", "sound", ada)->at.y, 4, 0);
    assert_near(need("circle", "sound", ada)->at.x, 20, 0);
    assert_string_equal(need("text", "noise", ada)->text, "cough");
    game_run(game, 1.5);
    draw(game, keeper(WITS_NONE));
    assert_null(find("line", "sound", ada));
    game_end(game);
}

TEST(cover_says_why_it_is_of_no_use_to_the_selected_agent)
{
    test_game *game = game_start(watcher, NULL);
    wits_id ada = game_agent(game, "Ada", "watcher");
    game_entity(game, "Thief", "blue", 6, 0);
    wits_id near = game_place(game, NULL, "cover", 5, 0);
    wits_id beside = game_place(game, NULL, "cover", 6, 6);
    wits_id open = game_place(game, NULL, "cover", -2, 0);
    game_run(game, 2);
    draw(game, keeper(ada));
    assert_string_equal(need("text", "verdict", near)->text, "too_near");
    assert_string_equal(need("text", "verdict", beside)->text, "flanked");
    assert_string_equal(need("text", "verdict", open)->text, "exposed");
    draw(game, keeper(WITS_NONE));
    assert_null(find("text", "verdict", near));
    assert_non_null(find("marker", "cover", near));
    game_end(game);
}

TEST(a_plan_its_claim_and_a_line_are_drawn)
{
    test_game *game = game_start(watcher, NULL);
    wits_id ada = game_agent(game, "Ada", "watcher");
    wits_id chair = game_place(game, "the chair", "chair", 7, -3);
    game_run(game, 0.3);
    draw(game, keeper(WITS_NONE));
    assert_near(need("line", "plan", ada)->to.y, -3, 0);
    assert_near(need("circle", "claim", ada)->at.x, 7, 0);
    assert_string_equal(need("text", "action", ada)->text, "go");
    assert_string_equal(need("text", "speech", ada)->text, "Here I go.");
    assert_string_equal(wits_label(game->ai, ada, wits_reference(chair)), "the chair");
    game_end(game);
}

TEST(layers_and_range_leave_out_all_but_the_selected_agent)
{
    test_game *game = game_start(watcher, NULL);
    wits_id ada = game_agent(game, "Ada", "watcher");
    wits_id bob = game_agent(game, "Bob", "watcher");
    wits_id cy = game_agent(game, "Cy", "watcher");
    game_move(game, ada, 50, 0);
    game_move(game, cy, 50, 0);
    wits_drawer drawer = keeper(ada);
    drawer.layers = WITS_LAYER_BODIES;
    drawer.selected_layers = WITS_LAYER_SIGHT;
    drawer.range = 10;
    draw(game, drawer);
    assert_int_equal(shape_count, 3);
    assert_true(find("sector", "zone", ada) && find("marker", "agent", ada) && find("marker", "agent", bob));
    game_end(game);
}

TEST(lines_alone_draw_a_zone_flat_on_the_ground_with_y_up)
{
    wits_config config = wits_default_config();
    config.up = WITS_UP_Y;
    test_game *game = game_start(watcher, &config);
    game_agent(game, "Ada", "watcher");
    wits_drawer drawer = wits_default_drawer();
    drawer.line = keep_line;
    drawer.layers = WITS_LAYER_SIGHT | WITS_LAYER_NAMES;
    draw(game, drawer);
    assert_true(shape_count > 4);
    for (int i = 0; i + 1 < shape_count; i++) {
        assert_near(shapes[i].to.y, 0, 1e-12);
        assert_near(hypot(shapes[i].to.x, shapes[i].to.z), 12, 1e-9);
        assert_memory_equal(&shapes[i].to, &shapes[i + 1].at, sizeof(wits_vec3));
    }
    assert_near(fabs(atan2(shapes[0].to.z, shapes[0].to.x)), 40 * acos(-1) / 180, 1e-9);
    game_end(game);
}

TEST(a_goal_under_a_lesser_intent_is_said_to_be_unrated_and_not_to_have_no_priority)
{
    test_game *game = game_start("wits.facts { done = wits.outcome }\n"
                                 "wits.action 'work' { effects = { done = true }, run = function(a) a:wait(9) end }\n"
                                 "wits.intent 'duty' { priority = 0.9, goals = { 'toil' } }\n"
                                 "wits.intent 'leisure' { priority = 0.2, goals = { 'play' } }\n"
                                 "wits.goal 'toil' { wants = { done = true }, priority = 0.5 }\n"
                                 "wits.goal 'play' { wants = { done = true }, priority = function() return 1 end }\n"
                                 "wits.character 'clerk' { intents = { 'duty', 'leisure' }, actions = { 'work' } }\n",
                                 NULL);
    wits_id ada = game_agent(game, "Ada", "clerk");
    game_run(game, 0.3);
    assert_contains(wits_why(game->ai, ada), "under leisure, not rated: it ranks below toil");
    game_end(game);
}

static void meddle(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    wits_drawer inner = wits_default_drawer();
    assert_int_equal(wits_draw(user, &inner), WITS_BUSY);
    assert_int_equal(wits_tick(user, 1), WITS_BUSY);
    keep_line(NULL, pen, from, to);
}

TEST(a_bad_drawer_is_refused_and_an_old_one_is_read_only_as_far_as_it_goes)
{
    test_game *game = game_start(watcher, NULL);
    game_agent(game, "Ada", "watcher");
    wits_drawer drawer = {0};
    assert_int_equal(wits_draw(game->ai, &drawer), WITS_INVALID);
    assert_int_equal(wits_draw(game->ai, NULL), WITS_INVALID);
    drawer = wits_default_drawer();
    drawer.range = NAN;
    assert_int_equal(wits_draw(game->ai, &drawer), WITS_INVALID);
    assert_contains(wits_last_error(game->ai), "range");
    drawer.size = offsetof(wits_drawer, circle);
    drawer.user = game->ai;
    drawer.line = meddle;
    draw(game, drawer);
    assert_true(shape_count > 0);
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_and_a_meter_are_drawn_as_the_script_and_the_hud_have_them),
        cmocka_unit_test(a_belief_stays_where_he_last_saw_and_points_to_the_truth),
        cmocka_unit_test(a_sound_is_drawn_through_the_opening_that_it_came_by),
        cmocka_unit_test(cover_says_why_it_is_of_no_use_to_the_selected_agent),
        cmocka_unit_test(a_plan_its_claim_and_a_line_are_drawn),
        cmocka_unit_test(layers_and_range_leave_out_all_but_the_selected_agent),
        cmocka_unit_test(lines_alone_draw_a_zone_flat_on_the_ground_with_y_up),
        cmocka_unit_test(a_goal_under_a_lesser_intent_is_said_to_be_unrated_and_not_to_have_no_priority),
        cmocka_unit_test(a_bad_drawer_is_refused_and_an_old_one_is_read_only_as_far_as_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
