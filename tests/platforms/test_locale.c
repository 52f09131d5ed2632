/* A game that has set a German locale gets the same words and results as any other, and keeps its locale. */
#include "helpers/game.h"
#include "support/format.h"

#include <locale.h>
#include <stdio.h>

static const char *const rules =
    "wits.facts { done = wits.outcome, half = function() return 0.5 .. '' == '0.5' end }\n"
    "local loaded = 1.5 .. ''\n"
    "wits.action 'talk' { cost = 1.25, effects = { done = true }, run = function(a)\n"
    "  print(wits.game.ask())\n"
    "  a.vars.said = table.concat({ loaded, 2.5, tostring(3.0), ('%.2f'):format(0.25), tostring(tonumber '0,5'),\n"
    "    tostring('B' < 'a'), tostring(a:path_cost(a.position + wits.vector(0.5, 0, 0)) > 0) }, ' ')\n"
    "  a:animate 'talk' end }\n"
    "wits.goal 'chat' { priority = 0.75, wants = { done = true } }\n"
    "wits.character 'man' { goals = { 'chat' }, actions = { 'talk' } }\n";

static bool is_german(void)
{
    char half[8];
    snprintf(half, sizeof half, "%.1f", 0.5);
    return strcmp(half, "0,5") == 0;
}

static void speak_german(void)
{
    if (!setlocale(LC_ALL, "de_DE.ISO-8859-1") && !setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "German"))
        skip();
    assert_true(is_german());
}

/* Each callback counts the times that it was called in German. */
static struct {
    int asked, logged, paths, lines;
} heard;

static bool ask(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)args, (void)count;
    wits_value half;
    wits_get_fact(user, agent, "half", &half);
    heard.asked += is_german() && wits_to_boolean(half, false);
    *result = wits_nil();
    return true;
}

static void hear_log(void *user, wits_log_level level, const char *message)
{
    (void)user, (void)level, (void)message;
    heard.logged += is_german();
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        WITS_AT(wits_path_query, queries, stride, i)->cost = 1;
    heard.paths += is_german();
}

static void draw_line(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    (void)user, (void)pen, (void)from, (void)to;
    heard.lines += is_german();
}

TEST(scripts_read_and_write_numbers_and_order_strings_as_ever)
{
    speak_german();
    wits_world world = wits_default_world();
    world.find_path_costs = find_path_costs;
    wits_config config = wits_default_config();
    config.world = &world;
    config.log = hear_log;
    test_game *game = game_start(rules, &config);
    assert_int_equal(wits_register(game->ai, "ask", ask, game->ai), WITS_OK);
    wits_id man = game_agent(game, "a", "man");
    game_run(game, 0.5);
    assert_string_equal(game_var(game, man, "said").as.string, "1.5 2.5 3.0 0.25 nil true true");
    assert_true(game_fact(game, man, "half").as.boolean);
    assert_contains(wits_why(game->ai, man), "talk [1.25]");
    wits_drawer drawer = wits_default_drawer();
    drawer.line = draw_line;
    assert_int_equal(wits_draw(game->ai, &drawer), WITS_OK);
    assert_true(heard.asked > 0 && heard.logged > 0 && heard.paths > 0 && heard.lines > 0);
    game_end(game);
    assert_true(is_german());
}

TEST(messages_have_a_full_stop_for_the_point)
{
    speak_german();
    test_game *game = game_start(rules, NULL);
    assert_int_equal(wits_tick(game->ai, -0.5), WITS_INVALID);
    assert_contains(wits_last_error(game->ai), "not -0.5");
    assert_string_equal(wits_label(game->ai, WITS_NONE, wits_vector(wits_vec(1.5, -2, 0))), "(1.5, -2.0, 0.0)");
    game_end(game);
    assert_contains(game_load_errors("wits.action 'a' { cost = -1.5 }"), "not -1.5");
    assert_true(is_german());
}

static int format(char *out, size_t size, const char *form, ...) PRINTF_LIKE(3, 4);
static int format(char *out, size_t size, const char *form, ...)
{
    va_list arguments;
    va_start(arguments, form);
    int length = wits_format_list(out, size, form, arguments);
    va_end(arguments);
    return length;
}

#define MIXTURE                                                                                                        \
    "1,5 %s %.0f%% %.*s %+d %g %lu %.3g %c %llu [%6.2f] %g %g", "2,5", 99.6, 2, "abc", 7, 1.5e-9, 8UL, 1234.5, 'x',    \
        1ULL << 40, -0.25, -HUGE_VAL, 3.0

TEST(a_format_gives_what_it_does_in_the_c_locale_however_little_room_there_is)
{
    char expected[128];
    setlocale(LC_ALL, "C");
    int length = snprintf(expected, sizeof expected, MIXTURE);
    speak_german();
    assert_int_equal(format(NULL, 0, MIXTURE), length);
    for (size_t size = 1; size <= (size_t)length + 1; size++) {
        char ours[sizeof expected];
        memset(ours, '#', sizeof ours);
        assert_int_equal(format(ours, size, MIXTURE), length);
        assert_true(strncmp(ours, expected, size - 1) == 0 && ours[size - 1] == '\0' && ours[size] == '#');
    }
    format(expected, sizeof expected, "%g", copysign(NAN, -1));
    assert_string_equal(expected, "nan");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_read_and_write_numbers_and_order_strings_as_ever),
        cmocka_unit_test(messages_have_a_full_stop_for_the_point),
        cmocka_unit_test(a_format_gives_what_it_does_in_the_c_locale_however_little_room_there_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
