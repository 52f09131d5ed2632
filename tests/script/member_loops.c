/* An endless loop round every member that scripts have, each with the slowest arguments known for it. */
#include "script/member_loops.h"

#include "runtime/runtime.h"

#include <stdio.h>

const member_loop member_loops[] = {
    {"language", "recursion", "local function f() return 1 + f() end f()", 340000},
    {"language", "concatenation", "_ = long .. 'x'", 1400},
    {"language", "tables", "_ = {}", 13},

    {"_G", "assert select", "$(1, unpack(list))", 1100},
    {"_G", "error", "pcall($, 'x')", 55},
    {"_G", "getmetatable ipairs rawlen type", "$(list)", 15},
    {"_G", "rawget", "$(list, 1)", 16},
    {"_G", "rawset", "$(list, 1, 1)", 20},
    {"_G", "rawequal", "$(long, twin)", 400},
    {"_G", "setmetatable", "$(list, empty)", 29},
    {"_G", "next", "$(record)", 7600},
    {"_G", "next", "for _ in $, record do end", 84000},
    {"_G", "pairs", "for _ in $(record) do end", 63000},
    {"_G", "pairs", "for _ in $(list) do end", 17000},
    {"_G", "pairs", "for _ in $(by_place) do end", 5900},
    {"_G", "pairs", "$(empty)", 23},
    {"_G", "pcall", "$(nothing)", 23},
    {"_G", "xpcall", "$(error, nothing)", 49},
    {"_G", "print", "$(1e308, 1e-308, list)", 450},
    {"_G", "require", "$('wits')", 18},
    {"_G", "require", "pcall($, 'wits.soldier_and_more')", 12000},
    {"_G", "tonumber", "$(digits)", 100},
    {"_G", "tostring", "$(1.1e308)", 190},
    {"_G", "tostring", "$(0.1)", 83},
    {"_G", "tostring", "$({})", 140},

    {"coroutine", "create wrap", "coroutine.$(nothing)", 93},
    {"coroutine", "resume yield", "coroutine.resume(thread)", 64},
    {"coroutine", "close", "local co = coroutine.create(coroutine.yield) coroutine.resume(co) coroutine.$(co)", 200},
    {"coroutine", "isyieldable running status", "coroutine.$(thread)", 15},

    {"math", "abs ceil deg floor modf rad sqrt tointeger type random", "math.$(3)", 14},
    {"math", "acos asin atan exp", "math.$(0.7)", 18},
    {"math", "sin cos tan", "math.$(1e300)", 22},
    {"math", "log pow", "math.$(7.5, 3.3)", 51},
    {"math", "ult", "math.$(1, 2)", 15},
    {"math", "fmod", "math.$(1e308, 3e-308)", 310},
    {"math", "max min", "math.$(unpack(list))", 2500},

    {"string", "byte", "long:$(1, 200)", 110},
    {"string", "char", "string.$(unpack(list, 1, 200))", 490},
    {"string", "len", "string.$(1.1e308)", 180},
    {"string", "sub", "long:$(2)", 2600},
    {"string", "lower upper reverse", "long:$()", 17000},
    {"string", "rep", "_ = ('x'):$(100000)", 59000},
    {"string", "find", "long:$('y', 1, true)", 19000},
    {"string", "find", "_ = ('x'):$(long)", 69000},
    {"string", "find match", "digits:$('%d-y')", 51000},
    {"string", "gmatch", "for _ in digits:$('.') do end", 4400},
    {"string", "gsub", "digits:$('()', '%1%1%1')", 12000},
    {"string", "gsub", "digits:$('.', math.exp)", 15000},
    {"string", "format", "string.$('%99.99f', 1e308)", 2100},
    {"string", "format", "string.$('%.99e', 1e-308)", 370},
    {"string", "format", "string.$('%.2f %d %s', 1.5, 7, 'x')", 150},
    {"string", "format", "string.$('%q', controls)", 11000},

    {"table", "concat", "table.$(floats)", 71000},
    {"table", "concat", "table.$(list)", 18000},
    {"table", "insert remove", "table.insert(list, 1, 1) table.remove(list, 1)", 4200},
    {"table", "move", "table.$(list, 1, 1000, 1, {})", 3800},
    {"table", "pack unpack", "table.pack(unpack(list))", 3800},
    {"table", "sort", "table.$(floats)", 60000},
    {"table", "sort", "table.$({ long, twin, long, twin })", 1700},

    {"utf8", "char", "utf8.$(unpack(list))", 13000},
    {"utf8", "codepoint", "utf8.$(digits, 1, -1)", 170},
    {"utf8", "codes", "for _ in utf8.$(digits) do end", 1200},
    {"utf8", "len", "utf8.$(long)", 44000},
    {"utf8", "offset", "utf8.$(long, 99999)", 12000},

    {"wits", "vector", "wits.$(1, 2, 3)", 30},
    {"wits", "add at_least at_most enum external int need shared", "wits.$(1)", 24},
    {"wits", "merge", "wits.$(record)", 24},
    {"wits", "wrap", "wits.$(read)", 24},
    {"wits", "declarations", "pcall(wits.action, 'late')", 130},
    {"wits", "unknown", "pcall(read, wits, 'at_the_very_least')", 3000},
    {"wits", "game", "wits.game.echo(1)", 28},
    {"wits", "game", "wits.game.echo(record)", 96000},
    {"marker", "__tostring", "tostring(wits.arg)", 38},
    {"marker", "__call", "pcall(wits.arg)", 130},

    {"vector", "__add __sub", "_ = point + point - point", 49},
    {"vector", "__mul __div __unm", "_ = -(point * 2 / 2)", 68},
    {"vector", "__eq", "_ = point == wits.up", 13},
    {"vector", "__index", "_ = point.x", 8},
    {"vector", "length distance dot unit", "point:$({ x = 1, y = 2, z = 3 })", 83},
    {"vector", "turned", "point:$(30)", 41},
    {"vector", "__newindex", "pcall(write, point, 'x')", 120},
    {"vector", "__tostring", "tostring(point)", 220},
    {"vector", "__tostring", "tostring(point * 1e307)", 3800},

    {"table view", "__index", "_ = vars.record", 32},
    {"table view", "__index", "_ = kept.key_500", 28},
    {"table view", "__newindex", "vars.record = record", 97000},
    {"table view", "__newindex", "vars.list = list", 32000},
    {"table view", "__newindex", "vars.copy = kept", 9100},
    {"table view", "__newindex", "kept.a = 1 kept.a = nil", 420},
    {"table view", "__newindex", "vars.text = digits", 37},
    {"table view", "__next __pairs", "for _ in pairs(kept) do end", 37000},
    {"table view", "__len __eq", "_ = #kept == 0 and kept == vars", 34},
    {"facts", "__index", "_ = facts.sampled", 36},
    {"facts", "__index", "_ = facts.at", 1100},
    {"facts", "__index", "pcall(read, facts, 'misspelt')", 300},
    {"tuning", "__index", "_ = tuning.patience", 3},
    {"tuning", "__index", "pcall(read, tuning, 'misspelt')", 300},
    {"tuning", "__newindex", "pcall(write, tuning, 'x')", 130},
    {"tuning", "__next __pairs", "for _ in pairs(tuning) do end", 120},
    {"facts", "__newindex", "facts.count = 1", 20},

    {"reference", "__index", "pcall(read, agent, 'has_no_evidence')", 6300},
    {"reference", "__newindex", "pcall(write, agent, 'x')", 140},
    {"reference", "__tostring", "tostring(place)", 61},
    {"reference", "__rank", "next(by_place)", 2000},
    {"reference",
     "id name radius exists visible confidence age props type kind team about source teller relation "
     "strength importance dismissed detection claimant animation",
     "_ = memory.$", 21},
    {"reference", "position velocity", "_ = memory.$", 27},
    {"reference", "needs", "_ = place.$", 17},
    {"reference",
     "facts vars tuning character goal action subject result resumed time facing target group awareness alarm "
     "has_evidence squad role rank order meeting partner",
     "_ = agent.$", 24},
    {"reference", "distance height_of path_cost is_at can_see can_shoot can_use knows dismiss", "agent:$(place)", 28},
    {"reference", "has_clear_shot", "agent:$(place)", 70},
    {"reference", "prolong", "agent:$(place, 1)", 28},
    {"reference", "places", "agent:$('cover', { props = { low = true } })", 120000},
    {"reference", "places", "agent:$('cover', { limit = 1000, threat = point })", 63000},
    {"reference", "places", "agent:$('cover', { shortlist = 1000, score = agent.distance })", 160000},
    {"reference", "places", "agent:$('cover')", 1300},
    {"reference", "query", "agent:$('every_place')", 135000},
    {"reference", "query", "agent:$('every_point')", 55000},
    {"reference", "query", "agent:$('by_memory')", 1900},
    {"reference", "query", "agent:$('by_function')", 110000},
    {"reference", "places", "agent:$('cover', { limit = 1000, by_route = true })", 120000},
    {"reference", "can_reach", "agent:$(place)", 40},
    {"reference", "hold_post leave_post", "agent:$(place)", 24},
    {"reference", "post post_radius", "_ = agent.$", 24},
    {"reference", "find_cover", "agent:$(point, { within = 32 })", 92000},
    {"reference", "is_cover", "agent:$(point, place)", 43},
    {"reference", "find_escape", "agent:$({ point }, { steps = 8 })", 80000},
    {"reference", "mark", "agent:$('seen', point * repeats)", 150},
    {"reference", "marked", "agent:$(long)", 23000},
    {"reference", "memories", "agent:$()", 8200},
    {"reference", "recall", "agent:$('note', { within = 900 })", 480},
    {"reference", "borrow_token", "agent:$('turn', 0)", 40},
    {"reference", "shared", "agent:$('squad')", 38},
    {"reference", "remember", "agent:$('note', { position = point * repeats })", 360},
    {"reference", "forget report", "agent:$(memory)", 49},
    {"reference", "set_relation", "_ = not _ agent:$(vars.player, _ and 'hostile' or nil)", 410},
    {"reference", "noise", "agent:$('step')", 52},
    {"reference", "is_at_least", "pcall(agent.$, agent, 'misspelt')", 330},
    {"reference", "raise_alarm calm_down wait", "agent:$(0.5)", 20},
    {"reference", "signal", "agent:$(agent, 'busy')", 61},
    {"reference", "wait_for emit say", "agent:$('busy')", 61},
    {"reference", "commit stop_animation", "agent:$()", 16},
    {"reference", "move_to use", "pcall(agent.$, agent, place, record)", 95000},
    {"reference", "animate", "pcall(agent.$, agent, long)", 8900},

    {"squad", "__index", "_ = squad.id", 14},
    {"squad", "members vars center", "_ = squad.$", 30},
    {"squad", "in_role", "squad:$('all')", 54},
    {"squad", "position_of report_of", "squad:$(agent)", 34},
    {"squad", "ask", "squad:$(agent, nothing)", 34},
    {"squad", "__newindex", "pcall(write, squad, 'x')", 130},
    {"director", "__index", "_ = agent.phase", 22},
    {"director", "players", "_ = agent.$", 130},
    {"director", "alive", "agent:$('crowd')", 31},
    {"director", "__newindex", "pcall(write, agent, 'x')", 130},
    {0},
};

enum {
    COPIES = 4, /* of the statement in the loop, so that little of the budget goes on the loop itself */
    PLACES = 2000
};

static const char values[] =
    "local repeats, unpack, empty, list, floats, record = 0, table.unpack, {}, {}, {}, {}\n"
    "function count_repeats() return repeats end\n"
    "for i = 1, 1000 do list[i], floats[i], record['key_' .. i] = i, 1 / i, i end\n"
    "local long, twin, digits, controls = ('x'):rep(100000), ('x'):rep(100000), ('1'):rep(190), ('\\1'):rep(999)\n"
    "local function nothing() end local function read(t, k) return t[k] end local function write(t, k) t[k] = 1 end\n"
    "local thread = coroutine.create(function() while true do coroutine.yield() end end)\n"
    "local point, by_place, vars, facts, tuning, kept, place, memory, squad = wits.vector(9, 2, 0), {}\n"
    "local function prepare(agent)\n"
    "  vars, facts, tuning, place = agent.vars, agent.facts, agent.tuning, agent:places('cover')[1]\n"
    "  for _, each in ipairs(agent:places('cover', { limit = 100 })) do by_place[each] = true end\n"
    "  for i = 1, 256 do memory = agent:remember('note', { position = point * i, priority = i }) end\n"
    "  vars.record = record kept = vars.record agent:wait(100)\n"
    "end\n";

static const char rules[] =
    "wits.facts { done = wits.outcome, count = wits.int(0, 9), at = wits.location, sampled = nothing }\n"
    "wits.tuning { patience = 8 }\n"
    "wits.place_kind 'cover' {} wits.place_kind 'hatch' { after = 'cover' } wits.memory 'note' { lasts = 100 }\n"
    "wits.query 'every_place' { from = { places = 'cover' }, require = { 'usable', { 'reachable', is = false } } }\n"
    "wits.query 'every_point' { from = { grid = 32 }, score = { { input = 'bearing', to = 180 } } }\n"
    "wits.query 'by_memory' { from = { ring = 9 }, score = { { input = 'nearest.note', to = 1000 } } }\n"
    "wits.query 'by_function' { from = { places = 'cover' }, require = { nothing } }\n"
    "wits.action 'work' { effects = { done = true }, run = prepare, update = when('agent') }\n"
    "wits.goal 'job' { wants = { done = true } } wits.barks 'talk' { { on = 'busy', say = { 'Busy.' } } }\n"
    "wits.token 'turn' {}\n"
    "wits.tactic 'drill' { keep = when('squad'), roles = { { name = 'all', max = 2 } },\n"
    "  stages = { { name = 'only', lasts = 100 } } }\n"
    "wits.character 'c' { goals = { 'job' }, actions = { 'work' }, barks = { 'talk' }, tactics = { 'drill' },\n"
    "  senses = { capacity = 256 } }\n"
    "wits.director 'pace' { phases = { only = { lasts = 100, ends = when('director'), next = 'only' } },\n"
    "  populations = { crowd = { spawn = 'c', cap = 1, every = 100, ahead = { 20, 90 } } } }\n";

bool member_next(const char **members, char name[32])
{
    int length = 0;
    bool found = sscanf(*members, "%31s%n", name, &length) == 1;
    *members += length;
    return found;
}

static void write_script(const member_loop *loop, const char *member, text *source)
{
    bool has_own_callback = strcmp(loop->owner, "squad") == 0 || strcmp(loop->owner, "director") == 0;
    wits_text_add(source, "%slocal function loop(agent) local _ while true do repeats = repeats + %d;", values, COPIES);
    for (int copy = 0; copy < COPIES; copy++) {
        wits_text_add(source, " do ");
        for (const char *at = loop->code; *at; at++)
            wits_text_add_bytes(source, *at == '$' ? member : at, *at == '$' ? strlen(member) : 1);
        wits_text_add(source, " end");
    }
    wits_text_add(source,
                  " end end\n"
                  "local function when(where) return function(agent)\n"
                  "  if where == 'squad' then squad = agent.squad end\n"
                  "  if where == '%s' and kept and repeats == 0 then loop(agent) end\n"
                  "  return where == 'squad' or nil\n"
                  "end end\n%s",
                  has_own_callback ? loop->owner : "agent", rules);
}

static bool echo(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result)
{
    (void)user, (void)agent, (void)count;
    *result = args[0];
    return true;
}

test_game *member_loop_prepare(const member_loop *loop, const char *member)
{
    static const wits_vec3 route[] = {{0, 500, 0}, {100, 500, 0}};
    text source = {0};
    write_script(loop, member, &source);
    test_game *game = game_start(text_string(&source), NULL);
    wits_text_dispose(&source);
    game->expects_errors = true;
    for (int row = 0; row < PLACES / 50; row++)
        for (int column = 0; column < 50; column++)
            game_place(game, NULL, "cover", 2 * column, 2 * row);
    wits_register(game->ai, "echo", echo, NULL);
    wits_id agent = game_agent(game, "agent", "c");
    wits_id player = game_entity(game, "player", "red", 0, 500);
    wits_set_squad(game->ai, agent, 1);
    wits_set_player(game->ai, player, true);
    wits_set_var(game->ai, agent, "player", wits_reference(player));
    wits_set_route(game->ai, route, COUNT_OF(route), sizeof *route);
    assert_int_equal(wits_set_director(game->ai, "pace"), WITS_OK);
    return game;
}

bool member_loop_tick(test_game *game)
{
    assert_true(wits_time(game->ai) < 10);
    wits_tick(game->ai, 0.1);
    wits_table *errors = wits_errors(game->ai);
    bool stopped = wits_table_count(errors) > 0;
    if (stopped)
        assert_contains(text_at(errors, "1.message"), "ran past the budget");
    wits_table_release(errors);
    return stopped;
}

double member_loop_repeats(test_game *game)
{
    sandbox *box = game->ai->scripts->bound.box;
    lua_State *lua = wits_sandbox_state(box);
    lua_getglobal(lua, "count_repeats");
    assert_true(wits_sandbox_call(box, 0, 1));
    double repeats = lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return repeats;
}
