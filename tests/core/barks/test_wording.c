/* Translations, placeholders, bark tables in sheets, and stages that wait for a line. */
#include "helpers/game.h"

#include <stdio.h>

#define GRUNT "wits.character 'grunt' { barks = { 'talk' } }\n"
#define FRENCH "wits.language 'fr' { sheet = 'lines.csv' }\n"
#define TALK                                                                                                           \
    "wits.barks 'talk' { { on = 'hi', say = { { 'Hello.', id = 'hi' } } }, { on = 'bye', say = 'Bye {x}.' },\n"        \
    "  { on = 'count', placeholders = true, say = { { '{who}: {n} left {{ok}}', id = 'count' } } } }\n" GRUNT

static test_game *game;
static wits_id grunt;

static wits_status load(const char *script, const char *sheet)
{
    folder_write(&game->folder, "lines.csv", sheet);
    wits_status status = game_reload(game, script);
    while (wits_next_event(game->ai))
        continue;
    return status;
}

static int set_up(void **state)
{
    (void)state;
    game = game_start(TALK, NULL);
    grunt = game_agent(game, "Ann", "grunt");
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    game_end(game);
    return 0;
}

/* "TEXT|LANGUAGE|DURATION" of the line that is said, with `n` in the context unless it is negative; or "". */
static const char *said(const char *topic, int n)
{
    static char heard[256];
    wits_table *context = wits_table_create(game->ai);
    wits_table_set(context, "who", wits_reference(grunt));
    if (n >= 0)
        wits_table_set(context, "n", wits_integer(n));
    assert_int_equal(wits_say(game->ai, grunt, topic, WITS_NONE, context), WITS_OK);
    wits_table_release(context);
    heard[0] = '\0';
    for (int tick = 0; tick < 20; tick++) {
        assert_int_equal(wits_tick(game->ai, 0.25), WITS_OK);
        for (const wits_event *event; (event = wits_next_event(game->ai));)
            if (event->type == WITS_EVENT_BARK)
                snprintf(heard, sizeof heard, "%s|%s|%g", event->text,
                         wits_to_string(wits_table_get(event->values, "language"), ""),
                         number_at(event->values, "duration"));
    }
    return heard;
}

/* The first language's problems, a line each. */
static const char *problems(void)
{
    static char all[2048];
    wits_table *scripts = wits_describe_scripts(game->ai);
    const wits_table *list = wits_to_table(table_at(scripts, "languages.1.problems"));
    size_t length = 0;
    all[0] = '\0';
    for (size_t i = 0; i < wits_table_count(list); i++)
        length += (size_t)snprintf(all + length, sizeof all - length, "%s\n", wits_table_value(list, i).as.string);
    wits_table_release(scripts);
    return all;
}

static const char *refusal(const char *script, const char *sheet)
{
    assert_int_equal(load(script, sheet), WITS_SCRIPT_ERROR);
    return wits_last_error(game->ai);
}

TEST(a_language_changes_the_words_and_not_the_duration)
{
    assert_int_equal(load(TALK FRENCH "wits.language 'en' {}", "ID;Fr\nhi;'- Bonjour, toi.\n"), WITS_OK);
    assert_string_equal(said("hi", 0), "Hello.||0.76");
    assert_int_equal(wits_set_language(game->ai, "fr"), WITS_OK);
    assert_string_equal(said("hi", 0), "- Bonjour, toi.|fr|0.76");
    assert_string_equal(said("bye", 0), "Bye {x}.||0.88");
    assert_int_equal(wits_set_language(game->ai, "FR"), WITS_UNKNOWN_NAME);
    assert_string_equal(wits_language(game->ai), "fr");
    assert_int_equal(wits_set_language(game->ai, "en"), WITS_OK);
    assert_string_equal(said("hi", 0), "Hello.||0.76");
    assert_int_equal(wits_set_language(game->ai, NULL), WITS_OK);
    assert_null(wits_language(game->ai));
}

TEST(the_language_outlasts_a_reload_without_it_and_is_saved)
{
    assert_int_equal(load(TALK FRENCH, "id,fr\nhi,Salut.\n"), WITS_OK);
    assert_int_equal(wits_set_language(game->ai, "fr"), WITS_OK);
    assert_int_equal(load(TALK, ""), WITS_OK);
    assert_null(wits_language(game->ai));
    assert_contains(said("hi", 0), "Hello.|");
    assert_int_equal(load(TALK FRENCH, "id,fr\nhi,'Tention.\n"), WITS_OK);
    assert_contains(said("hi", 0), "'Tention.|fr");
    assert_int_equal(wits_save_file(game->ai, folder_path(&game->folder, "game.sav")), WITS_OK);
    assert_int_equal(wits_set_language(game->ai, NULL), WITS_OK);
    assert_int_equal(wits_load_file(game->ai, folder_path(&game->folder, "game.sav")), WITS_OK);
    assert_contains(said("hi", 0), "'Tention.|fr");
}

TEST(missing_and_stale_translations_are_listed_and_not_said)
{
    assert_int_equal(load(TALK FRENCH, "id,text,fr\nhi,Hi.,Salut.\ngone,Gone.,Parti.\ncount,,{n} encore\n"), WITS_OK);
    assert_contains(
        problems(),
        "lines.csv:2: warning: language \"fr\" has a stale translation: hi was \"Hi.\", and is now \"Hello.\"");
    assert_contains(problems(), "main.lua:2: warning: language \"fr\" is missing the line talk.bye.");
    assert_contains(problems(),
                    "lines.csv:3: warning: language \"fr\" has a stale translation: no line has the id \"gone\"");
    assert_contains(problems(), "lines.csv:4: warning: language \"fr\" leaves out the placeholder {who}");
    wits_table *warnings = wits_warnings(game->ai);
    assert_contains(wits_table_value(warnings, wits_table_count(warnings) - 1).as.string,
                    "main.lua:5: warning: language \"fr\" has translations that are missing (1), stale (2) or lack a "
                    "placeholder (1)");
    wits_table_release(warnings);
    assert_int_equal(wits_set_language(game->ai, "fr"), WITS_OK);
    assert_contains(said("hi", 0), "Hello.||");
}

TEST(placeholders_are_filled_in_every_language_and_only_where_they_are_on)
{
    assert_int_equal(load(TALK FRENCH, "text,fr\nBye {x}.,Adieu {y.\n{who}: {n} left {{ok}},Plus que {n} pour {who}\n"),
                     WITS_OK);
    assert_contains(said("count", 3), "Ann: 3 left {ok}|");
    assert_int_equal(wits_set_language(game->ai, "fr"), WITS_OK);
    assert_contains(said("count", 2), "Plus que 2 pour Ann|");
    assert_contains(said("bye", 2), "Adieu {y.|");
    assert_contains(said("count", -1), "Plus que {n} pour Ann|");
    wits_table *warnings = wits_warnings(game->ai);
    assert_contains(wits_table_value(warnings, wits_table_count(warnings) - 1).as.string,
                    "main.lua:3: warning: a line has the placeholder {n}, and the context of \"count\" had no n");
    wits_table_release(warnings);
}

TEST(a_faulty_translation_is_a_load_error_at_its_row)
{
    static const char *const cases[][2] = {
        {"id,fr\n\ncount,{qui} {n}\n",
         "lines.csv:3: language \"fr\" has the placeholder {qui}, which is not in the line"},
        {"id,fr\ncount,{who} { n}\n", "lines.csv:2: language \"fr\" has a stray brace"},
        {"id,fr\nhi,A\nhi,B\n", "lines.csv:3: language \"fr\" translates \"hi\" here, and in other words on line 2"},
        {"id,fr\nhi,Salut, toi\n", "lines.csv:2: language \"fr\" has a row that is longer than the header"},
        {"key,fr\nhi,Salut\n", "lines.csv:2: language \"fr\" has a translation with neither"},
        {"id,french\n",
         "lines.csv:1: language \"fr\" cannot be read: there is no header: no row has the column \"fr\""},
        {"id,fr\nhi,\xE9\n", "lines.csv:2: this line is not valid UTF-8"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(refusal(TALK FRENCH, cases[i][0]), cases[i][1]);
    assert_contains(refusal("wits.barks 'talk' { placeholders = true,\n { on = 'a', say = 'b {c' } }", ""),
                    "main.lua:3: barks \"talk\" has a stray brace");
}

#define WRITTEN                                                                                                        \
    "wits.facts { stance = wits.enum { 'stand', 'crouch' }, armed = false }\n"                                         \
    "wits.barks 'talk' { sheet = 'lines.csv', placeholders = true, { on = 'bye', say = 'Bye.' } }\n" GRUNT

TEST(a_writers_sheet_is_a_bark_table_and_can_hold_its_translations)
{
    const char *sheet = "Lines of the east wing\n"
                        "Table;Concept;When;Context;Text;Once;Duration;Cooldown;fr\n"
                        ";Greetings\n"
                        "talk;hi;;;One.;yes;1,5;;Un.\n"
                        "other;hi;;n = 1;Not ours.\n"
                        ";hi;not armed, stance = crouch;;Down here.\n"
                        ";hi;;n >= 5;{n} of them!;;2;;Ils sont {n} !\n"
                        ";hi;;;Two.;yes;1,5;;Deux.\n"
                        ";hi;stance=crouch,armed=no;;Down here.;;;60\n";
    assert_int_equal(load(WRITTEN FRENCH, sheet), WITS_OK);
    assert_int_equal(wits_set_language(game->ai, "fr"), WITS_OK);
    assert_string_equal(said("hi", 7), "Ils sont 7 !|fr|2");
    game_set(game, grunt, "stance", wits_string("crouch"));
    assert_contains(said("hi", 1), "Down here.|");
    bool is_one_first = strcmp(said("hi", 1), "Un.|fr|1.5") == 0;
    assert_string_equal(said("hi", 1), is_one_first ? "Deux.|fr|1.5" : "Un.|fr|1.5");
    assert_string_equal(said("hi", 1), "");
    assert_contains(said("bye", 1), "Bye.|");
    assert_contains(problems(), "lines.csv:6: warning: language \"fr\" is missing the line");
}

/* The names of the definitions that saving the sheet changes, each followed by a space. */
static const char *changed_by(const char *sheet)
{
    static char names[128];
    folder_write(&game->folder, "lines.csv", sheet);
    assert_int_equal(wits_reload(game->ai), WITS_OK);
    const wits_table *changed = wits_to_table(table_at(wits_next_event(game->ai)->values, "changed"));
    size_t length = 0;
    names[0] = '\0';
    for (size_t i = 0; i < wits_table_count(changed); i++)
        length += (size_t)snprintf(names + length, sizeof names - length, "%s ",
                                   text_at(wits_to_table(wits_table_value(changed, i)), "name"));
    return names;
}

TEST(a_reload_names_the_tables_and_languages_whose_cells_changed)
{
#define HEADER "table,concept,text,ends_with_action,fr,remark\n"
    assert_int_equal(load(WRITTEN FRENCH
                          "wits.barks 'heir' { extends = 'talk' } wits.barks 'other' { sheet = 'lines.csv' }",
                          HEADER "talk,hi,Hi.,,Salut.\nother,hi,Ho.\n"),
                     WITS_OK);
    assert_string_equal(changed_by(HEADER "\ntalk,hi,Hi.,,Salut.,good\nother,hi,Ho.\n"), "");
    assert_string_equal(changed_by(HEADER "talk,hi,Hi.,,Bonjour.\nother,hi,Ho.\n"), "fr ");
    assert_string_equal(changed_by(HEADER "talk,hi,Hi.,yes,Bonjour.\nother,hi,Ho.\n"), "heir talk ");
    assert_contains(refusal(WRITTEN, HEADER "talk,hi,Hi.,soon\n"), "column \"ends_with_action\" has \"soon\"");
}

TEST(a_fault_in_a_writers_sheet_is_at_its_row)
{
    static const char *const cases[][2] = {
        {"concept,text,when\na,b,\na,c,stanse = crouch\n", "lines.csv:3: barks \"talk\" tests unknown fact \"stanse\""},
        {"concept,text,when\na,b,armed != no\n", "lines.csv:2: barks \"talk\" cannot be read: column \"when\""},
        {"concept;text;context\na;b;n <= 0,5\n", "conditions are written as in"},
        {"concept;text;context\na;b;n >= 1, n <= 2\n", "tests n twice"},
        {"concept,text,weight\na,b,1\na,c,500\n", "lines.csv:3: barks \"talk\" needs"},
        {"concept,text,cooldown\na,b,1\na,c,2\n",
         "lines.csv:3: barks \"talk\" has another cooldown here than on line 2"},
        {"concept,text\na,b\n,c\n", "lines.csv:3: barks \"talk\" has a line with no concept"},
        {"concept,text,reply\na,b,byee\n", "(did you mean \"bye\"?)"},
        {"on,text\n", "lines.csv:1: barks \"talk\" cannot be read: the header has no column \"concept\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(refusal(WRITTEN, cases[i][0]), cases[i][1]);
}

/* Seconds from the start of a stage that asks for a line until the next stage starts. */
static double stage_length(const char *keys, const char *topic)
{
    char script[1024];
    snprintf(
        script, sizeof script,
        "wits.barks 'talk' { { on = 'go', say = { { 'Go!', duration = 2 } } },\n"
        "  { on = 'ask', reply = 'go', say = { { 'Ready?', duration = 1 } } } }\n"
        "wits.character 'grunt' { barks = { 'talk' }, tactics = { 'drill' } }\n"
        "wits.tactic 'drill' { cooldown = 99, roles = { { name = 'all', max = 2 } }, stages = {\n"
        "  { name = 'call', %s start = function(leader) leader.squad.vars.at = leader.time leader:say '%s' end },\n"
        "  { name = 'next', start = function(leader) leader.vars.took = leader.time - leader.squad.vars.at end } } }",
        keys, topic);
    test_game *drill = game_start(script, NULL);
    wits_id members[] = {game_agent(drill, "a", "grunt"), game_agent(drill, "b", "grunt")};
    game_run(drill, 8);
    double took = fmax(wits_to_number(game_var(drill, members[0], "took"), -1),
                       wits_to_number(game_var(drill, members[1], "took"), -1));
    game_end(drill);
    return took;
}

TEST(a_stage_can_wait_for_its_line_and_the_reply)
{
    assert_near(stage_length("", "go"), 0.15, 0.15);
    assert_near(stage_length("wait_for_line = true,", "go"), 2.15, 0.15);
    assert_near(stage_length("wait_for_line = true,", "ask"), 3.15, 0.15);
    assert_near(stage_length("wait_for_line = true, timeout = 1,", "go"), 1.15, 0.151);
    assert_near(stage_length("wait_for_line = true,", "nothing"), 0.15, 0.15);
}

#define WITH_GAME(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_GAME(a_language_changes_the_words_and_not_the_duration),
        WITH_GAME(the_language_outlasts_a_reload_without_it_and_is_saved),
        WITH_GAME(missing_and_stale_translations_are_listed_and_not_said),
        WITH_GAME(placeholders_are_filled_in_every_language_and_only_where_they_are_on),
        WITH_GAME(a_faulty_translation_is_a_load_error_at_its_row),
        WITH_GAME(a_writers_sheet_is_a_bark_table_and_can_hold_its_translations),
        WITH_GAME(a_reload_names_the_tables_and_languages_whose_cells_changed),
        WITH_GAME(a_fault_in_a_writers_sheet_is_at_its_row),
        cmocka_unit_test(a_stage_can_wait_for_its_line_and_the_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
