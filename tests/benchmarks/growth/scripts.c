/* The scenes with ten times the definitions. */
#include "benchmarks/growth/rows.h"

enum {
    USUAL_DEFINITIONS = 100,
    USUAL_MISTAKES = 200 /* as many as a load lists */
};

/* Writes the line once for each number, which takes the place of every '@'. */
static void add_lines(crowd_game *game, uint32_t count, const char *line)
{
    for (uint32_t i = 0; i < count; i++) {
        for (const char *at = line; *at; at++) {
            if (*at == '@')
                wits_text_add(&game->script, "%u", (unsigned)i);
            else
                wits_text_add(&game->script, "%c", *at);
        }
        wits_text_add(&game->script, "\n");
    }
}

/* The agents stay few, because each has a value for every fact. */
static void count_script_calls(crowd_game *game, const char *character)
{
    const void *bytes = NULL;
    size_t length = 0;
    ONCE(game->ai = wits_create(&game->config, NULL));
    for (int i = 0; i < 10; i++)
        crowd_add(game, character, NULL, wits_vec(i, 0, 0));
    ONCE(!wits_tick(game->ai, 0));
    ONCE(!wits_reload(game->ai));
    ONCE(released(wits_warnings(game->ai)));
    ONCE(released(wits_contract(game->ai)));
    ONCE(released(wits_describe_scripts(game->ai)));
    ONCE(released(wits_describe_definition(game->ai, character)));
    ONCE(released(wits_describe(game->ai, game->agents[0])));
    ONCE(released(wits_list_barks(game->ai)));
    ONCE(!wits_save(game->ai, &bytes, &length));
    ONCE(!wits_load(game->ai, bytes, length));
    crowd_end(game);
}

static void play_characters(uint32_t scale)
{
    crowd_game *game = crowd_begin("");
    add_lines(game, USUAL_DEFINITIONS * scale,
              "wits.facts { done_@ = false }\n"
              "wits.action 'do_@' { effects = { done_@ = true }, run = function(agent) agent:wait(1) end }\n"
              "wits.goal 'want_@' { wants = { done_@ = true } }\n"
              "wits.intent 'mood_@' { priority = 1, goals = { 'want_@' } }\n"
              "wits.character 'doer_@' { intents = { 'mood_@' }, actions = { 'do_@' }, costs = { do_@ = 2 } }");
    count_script_calls(game, "doer_0");
}

static void play_tables(uint32_t scale)
{
    crowd_game *game = crowd_begin("wits.facts {");
    add_lines(game, USUAL_DEFINITIONS * scale, "done_@ = false,");
    wits_text_add(&game->script, "}\nwits.barks 'talk' {\n");
    add_lines(game, USUAL_DEFINITIONS * scale, "{ on = 'topic_@', say = 'Line @.' },");
    wits_text_add(&game->script, "}\nwits.character 'talker' { barks = { 'talk' } }\n");
    count_script_calls(game, "talker");
}

static void play_spelling(uint32_t scale)
{
    crowd_game *game = crowd_begin("");
    add_lines(game, USUAL_MISTAKES * scale,
              "wits.facts { fact_@ = false } wits.action 'action_@' { effects = { old_fact_@ = true } }");
    wits_text_add(&game->script, "wits.character 'doer' { actions = {\n");
    add_lines(game, USUAL_MISTAKES * scale, "'old_action_@',");
    wits_text_add(&game->script, "} }\n");
    ONCE(!wits_create(&game->config, NULL));
    crowd_end(game);
}

const growth_scene script_scenes[] = {
    {"characters", play_characters}, {"tables", play_tables}, {"spelling", play_spelling}, {NULL, NULL}};
