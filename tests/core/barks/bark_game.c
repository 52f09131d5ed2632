/* A game that only listens, for the tests of barks. */
#include "bark_game.h"

#include <stdio.h>

#define PREAMBLE                                                                                                       \
    "local wits = require 'wits'; wits.facts { hurt = false, clips = wits.int(0, 5) }; "                               \
    "wits.character 'grunt' { barks = { 'grunt' } }\n"

bark_game game;

static bool read_script(void *user, const char *root, wits_add_script_fn offer, void *scripts)
{
    (void)user;
    (void)root;
    offer(scripts, "barks.lua", game.script, strlen(game.script));
    return true;
}

int stop(void **state)
{
    (void)state;
    wits_destroy(game.ai);
    memset(&game, 0, sizeof game);
    return 0;
}

/* The rules start on line 2. */
static void write_script(const char *rules, const char *more)
{
    snprintf(game.script, sizeof game.script, PREAMBLE "wits.barks 'grunt' { %s }\n%s", rules, more);
}

const char *try_start(const char *rules, const char *more, uint64_t seed)
{
    static wits_error error;
    stop(NULL);
    write_script(rules, more);
    wits_config config = wits_default_config();
    config.scripts = "ai";
    config.read_scripts = read_script;
    config.seed = seed;
    game.ai = wits_create(&config, &error);
    return game.ai ? "" : error.message;
}

void start(const char *rules)
{
    assert_string_equal(try_start(rules, "", 1), "");
}

void reload(const char *rules)
{
    write_script(rules, "");
    assert_int_equal(wits_reload(game.ai), WITS_OK);
}

wits_id add(const char *character, const char *team, double x, double y)
{
    wits_object_def def = wits_default_object_def();
    def.character = character;
    def.kind = character ? NULL : "intruder";
    def.team = team;
    def.position = wits_vec(x, y, 0);
    wits_id id = character ? wits_add_agent(game.ai, &def) : wits_add_entity(game.ai, &def);
    assert_true(id != WITS_NONE);
    return id;
}

wits_id grunt_at(double y)
{
    return add("grunt", "red", 0, y);
}

void move(wits_id id, double x, double y)
{
    assert_int_equal(wits_set_pose(game.ai, id, wits_vec(x, y, 0), wits_vec(0, 0, 0)), WITS_OK);
}

static void hear(const wits_event *event)
{
    size_t used = strlen(game.transcript);
    if (event->type == WITS_EVENT_ERROR) {
        snprintf(game.error, sizeof game.error, "%s", event->message);
    } else if (event->type == WITS_EVENT_BARK_CUT) {
        snprintf(game.transcript + used, sizeof game.transcript - used, "(%s %s)", event->text, event->reason);
    } else if (event->type == WITS_EVENT_BARK) {
        snprintf(game.transcript + used, sizeof game.transcript - used, "%s", event->text);
        snprintf(game.line, sizeof game.line, "%s", wits_to_string(wits_table_get(event->values, "line"), ""));
        game.speaker = event->agent;
    }
}

void run(double seconds)
{
    for (long ticks = lround(seconds * 10); ticks > 0; ticks--) {
        assert_int_equal(wits_tick(game.ai, 0.1), WITS_OK);
        for (const wits_event *event; (event = wits_next_event(game.ai));)
            hear(event);
    }
}

const char *heard(double seconds)
{
    static char words[sizeof game.transcript];
    run(seconds);
    memcpy(words, game.transcript, sizeof words);
    game.transcript[0] = '\0';
    return words;
}

void say(wits_id agent, const char *topic)
{
    assert_int_equal(wits_say(game.ai, agent, topic, WITS_NONE, NULL), WITS_OK);
}

const char *answer(wits_id agent, const char *topic)
{
    say(agent, topic);
    return heard(1);
}

const char *answer_with(wits_id agent, const char *topic, const char *key, wits_value value)
{
    wits_table *context = wits_table_create(game.ai);
    wits_table_set(context, "what", wits_string("light"));
    wits_table_set(context, key, value);
    assert_int_equal(wits_say(game.ai, agent, topic, WITS_NONE, context), WITS_OK);
    wits_table_set(context, key, wits_string("changed after the call"));
    wits_table_release(context);
    return heard(1);
}

const char *outcome(wits_id agent)
{
    static char name[32];
    wits_table *described = wits_describe(game.ai, agent);
    snprintf(name, sizeof name, "%s", wits_to_string(table_at(described, "barks.latest.outcome"), "none"));
    wits_table_release(described);
    return name;
}

void set_hurt(wits_id agent, bool hurt)
{
    assert_int_equal(wits_set_fact(game.ai, agent, "hurt", wits_boolean(hurt)), WITS_OK);
}
