/* The promises about actions, goals, commands and claims, held while a seeded game does anything at any time. */
#include "helpers/game.h"
#include "support/hash.h"

#include <stdio.h>

enum {
    AGENTS = 4,
    PLACES = 3,
    RECENT_COMMANDS = 6
};

/* A reload changes the stages of `work`, and the goals. */
#define RULES_FORMAT                                                                                                   \
    "wits.facts { at = wits.location, tool = false, held = wits.ref, stock = wits.int(0, 3), safe = wits.outcome,\n"   \
    "  done = wits.outcome, lucky = function(a) return a.vars.luck end }\n"                                            \
    "local function stop(a) a:emit('stop') end\n"                                                                      \
    "local function stage(a, arg)\n"                                                                                   \
    "  local roll = math.random(14)\n"                                                                                 \
    "  if roll == 1 then return 'failed' elseif roll == 2 then return 'again' elseif roll == 3 then error('x')\n"      \
    "  elseif roll == 4 then a:commit() elseif roll == 5 then a:wait(math.random())\n"                                 \
    "  elseif roll == 6 then a.facts.tool = false elseif roll == 7 then wits.game.meddle()\n"                          \
    "  elseif roll == 8 then a:wait_for('bell') end\n"                                                                 \
    "  if roll < 13 then a:animate('x') end\n"                                                                         \
    "  if arg and roll == 9 then a:move_to(arg) end\n"                                                                 \
    "end\n"                                                                                                            \
    "local function act(name, def) def.stop, def.timeout, def.retry_after = stop, 1, 0.2; wits.action(name)(def) "     \
    "end\n"                                                                                                            \
    "act('go', { effects = { at = wits.arg }, cost = function(a, p) return a:path_cost(p) end,\n"                      \
    "  run = function(a, p) a:move_to(p) end })\n"                                                                     \
    "act('take', { choose = function(a) return a:places('box') end, claim = true, requires = { at = wits.arg },\n"     \
    "  effects = { held = wits.arg, tool = true }, run = { stage, stage } })\n"                                        \
    "act('work', { requires = { tool = true }, keep = { lucky = true }, interruptible = false,\n"                      \
    "  effects = { done = true, stock = wits.add(1) }, run = { stage, %s } })\n"                                       \
    "act('hope', { effects = { lucky = true }, chance = 0.7, run = stage,\n"                                           \
    "  update = function(a) if math.random(4) == 1 then a.vars.luck = true; return 'done' end end })\n"                \
    "act('duck', { effects = { safe = true }, run = stage })\n"                                                        \
    "wits.goal 'job' { wants = { done = true }, commitment = 0.2 }\n"                                                  \
    "wits.goal 'hide' { wants = { safe = true }, priority = function(a) return a.vars.fear end, interrupt = 1,\n"      \
    "  cooldown = 0.3 }\n"                                                                                             \
    "wits.goal 'visit' { subject = function(a) return a.vars.sight end, wants = { at = wits.arg }, priority = 1.5 }\n" \
    "wits.character 'worker' { goals = { %s }, actions = { 'go', 'take', 'work', 'hope', 'duck' } }\n"                 \
    "wits.character 'idler' { extends = 'worker', without = { 'work' } }\n"

/* What the events have said of one agent. */
typedef struct ledger {
    wits_id id;
    bool acting;
    char goal[16];
    int open_commands, stops_owed;
} ledger;

typedef struct chaos {
    test_game *game;
    random_stream dice;
    ledger agents[AGENTS];
    wits_id places[PLACES];
    open_command commands[RECENT_COMMANDS]; /* answered or not */
    wits_id path_ticket;
    uint32_t command_count;
    int finished_actions;
} chaos;

static uint32_t roll(chaos *run, uint32_t sides)
{
    return random_below(&run->dice, sides);
}

static const char *rules_for(uint32_t variant)
{
    static char script[4096];
    snprintf(script, sizeof script, RULES_FORMAT, variant % 2 ? "stage" : "",
             variant % 3 ? "'job', 'hide', 'visit'" : "'hide', 'job'");
    return script;
}

static ledger *ledger_of(chaos *run, wits_id agent)
{
    int index = 0;
    while (index < AGENTS - 1 && run->agents[index].id != agent)
        index++;
    assert_int_equal(run->agents[index].id, agent);
    return &run->agents[index];
}

static void audit(chaos *run, const wits_event *event)
{
    ledger *book = ledger_of(run, event->agent);
    if (event->type == WITS_EVENT_ACTION_START) {
        assert_true(!book->acting && book->goal[0] && book->stops_owed == 0);
        book->acting = true;
    } else if (event->type == WITS_EVENT_ACTION_STOP) {
        assert_true(book->acting && book->open_commands == 0);
        run->finished_actions += strcmp(event->reason, "done") == 0;
        book->acting = false;
        book->stops_owed++;
    } else if (event->type == WITS_EVENT_CUSTOM) {
        assert_int_equal(book->stops_owed--, 1);
    } else if (event->type == WITS_EVENT_GOAL) {
        assert_string_equal(book->goal, "");
        snprintf(book->goal, sizeof book->goal, "%s", event->name);
    } else if (event->type == WITS_EVENT_GOAL_STOP && strcmp(event->name, book->goal) != 0) {
        assert_string_equal(event->reason, "no_plan");
    } else if (event->type == WITS_EVENT_GOAL_STOP) {
        book->goal[0] = '\0';
    } else if (event->type == WITS_EVENT_CANCEL) {
        assert_true(book->open_commands-- > 0);
    } else if (event->command) {
        assert_true(book->acting);
        book->open_commands++;
        run->commands[run->command_count++ % RECENT_COMMANDS] =
            (open_command){event->command, event->agent, event->type, event->position, ""};
    }
}

/* Reads the events, and replaces whatever has been removed. */
static void settle(chaos *run)
{
    wits_runtime *ai = run->game->ai;
    for (const wits_event *event; (event = wits_next_event(ai));)
        if (event->agent)
            audit(run, event);
    for (ledger *book = run->agents; book < run->agents + AGENTS; book++) {
        assert_int_equal(book->stops_owed, 0);
        if (wits_exists(ai, book->id))
            continue;
        assert_true(!book->acting && !book->goal[0] && book->open_commands == 0);
        book->id = game_agent(run->game, "a", "worker");
    }
    for (int i = 0; i < PLACES; i++)
        if (!wits_exists(ai, run->places[i]))
            run->places[i] = game_place(run->game, "box", "box", roll(run, 9), roll(run, 9));
}

/* What a game may do to an agent at any time, also from inside his callbacks. */
static void meddle_with(chaos *run, wits_id agent)
{
    wits_runtime *ai = run->game->ai;
    wits_id place = run->places[roll(run, PLACES)];
    uint32_t choice = roll(run, 16);
    if (choice == 0)
        wits_remove(ai, roll(run, 2) ? agent : place);
    else if (choice <= 2)
        wits_suspend(ai, roll(run, 4) ? agent : place, roll(run, 5) == 0);
    else if (choice == 3)
        wits_set_character(ai, agent, roll(run, 4) ? "worker" : "idler");
    else if (choice <= 5)
        wits_set_fact(ai, agent, "tool", wits_boolean(roll(run, 2)));
    else if (choice <= 7)
        wits_set_var(ai, agent, "fear", wits_integer(roll(run, 3) ? 0 : 3));
    else if (choice <= 9)
        wits_set_var(ai, agent, "sight", roll(run, 2) ? wits_reference(place) : wits_nil());
    else if (choice == 10)
        wits_set_var(ai, agent, "luck", wits_nil());
    else if (choice == 11)
        game_move(run->game, agent, roll(run, 9), roll(run, 9));
    else if (choice == 12)
        wits_invalidate(ai, wits_vec(0, 0, 0), wits_vec(4, 4, 1));
    else
        wits_signal(ai, agent, "bell", NULL);
}

static bool meddle(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)args;
    (void)count;
    (void)result;
    meddle_with(user, agent);
    return true;
}

static void find_path_costs(void *user, wits_path_query *queries, size_t count, size_t stride)
{
    chaos *run = user;
    for (size_t i = 0; i < count; i++) {
        wits_path_query *query = WITS_AT(wits_path_query, queries, stride, i);
        if (roll(run, 3))
            query->cost = roll(run, 20);
        else
            run->path_ticket = query->ticket;
    }
}

static void answer_a_command(chaos *run)
{
    const open_command *given = &run->commands[roll(run, RECENT_COMMANDS)];
    if (wits_finish(run->game->ai, given->id, roll(run, 8) > 0) != WITS_OK)
        return;
    ledger_of(run, given->agent)->open_commands--;
    if (given->type == WITS_EVENT_MOVE)
        game_move(run->game, given->agent, given->position.x, given->position.y);
}

static void take_a_turn(chaos *run)
{
    static const double tick_lengths[] = {0, 0.001, 1.0 / 60, 1.0 / 60, 0.05, 0.3};
    wits_runtime *ai = run->game->ai;
    wits_id agent = run->agents[roll(run, AGENTS)].id;
    uint32_t choice = roll(run, 200);
    if (choice < 70) {
        assert_int_equal(wits_tick(ai, tick_lengths[roll(run, 6)]), WITS_OK);
    } else if (choice < 150) {
        answer_a_command(run);
    } else if (choice < 185) {
        meddle_with(run, agent);
    } else if (choice < 190) {
        wits_answer_path(ai, run->path_ticket, roll(run, 4) ? roll(run, 20) : (double)INFINITY);
    } else if (choice < 195) {
        wits_think(ai, agent);
    } else if (choice < 199) {
        wits_table_release(wits_why_not(ai, agent, "take"));
        wits_table_release(wits_history(ai, agent));
        assert_non_null(wits_why(ai, agent));
    } else {
        game_write(run->game, rules_for(roll(run, 6)));
        assert_int_equal(wits_reload(ai), WITS_OK);
    }
    settle(run);
}

TEST(every_start_has_one_stop_every_command_one_end_and_no_claim_is_left)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        chaos run = {.dice = random_start(seed, 0)};
        wits_world world = wits_default_world();
        world.user = &run;
        world.find_path_costs = find_path_costs;
        wits_config config = wits_default_config();
        config.world = &world;
        config.seed = seed;
        config.expansions_per_tick = seed % 3 ? config.expansions_per_tick : 4;
        config.thinks_per_tick = seed % 4 ? 0 : 1;
        run.game = game_start(rules_for(1), &config);
        wits_register(run.game->ai, "meddle", meddle, &run);
        settle(&run);
        for (int turn = 0; turn < 5000; turn++)
            take_a_turn(&run);
        assert_true(run.finished_actions > 50);
        for (int i = 0; i < AGENTS; i++)
            wits_remove(run.game->ai, run.agents[i].id);
        settle(&run);
        assert_near(game_statistic(run.game, "claims"), 0, 0);
        game_end(run.game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_start_has_one_stop_every_command_one_end_and_no_claim_is_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
