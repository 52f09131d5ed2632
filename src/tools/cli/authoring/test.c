/* `wits test`: a Lua state for the harness, which finds the tests, runs them and reports. */
#include "cli/authoring/stage.h"
#include "cli/balance/range.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "cli/report.h"
#include "support/disk.h"
#include "support/embedded.h"
#include "support/spelling.h"

#include <stdlib.h>

extern const embedded_file harness_files[]; /* the Lua half of `wits test` */

enum {
    MOST_LUA_BYTES = 512 * 1024 * 1024,
    MOST_SEEDS = 10000
};

typedef struct test_run {
    const invocation *call;
    size_t lua_bytes;
    seed_range seeds;    /* in place of each test's own; empty when none are given */
    exit_status stopped; /* by a fault that has been reported */
} test_run;

static test_run *run_of(lua_State *lua)
{
    void *user = NULL;
    lua_getallocf(lua, &user);
    return user;
}

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    test_run *run = user;
    size_t total = run->lua_bytes - (block ? old_size : 0) + new_size;
    void *moved = NULL;
    if (new_size == 0)
        free(block);
    else if (total > MOST_LUA_BYTES || (moved = realloc(block, new_size)) == NULL)
        return NULL;
    run->lua_bytes = total;
    return moved;
}

/* ---- The module "harness.engine" ---- */

static int write_out(lua_State *lua)
{
    FILE *out = run_of(lua)->call->out;
    print_lines(out, "", luaL_checkstring(lua, 1));
    fflush(out);
    return 0;
}

static int sort_of(lua_State *lua)
{
    disk_entry entry;
    if (wits_disk_inspect(NULL, luaL_checkstring(lua, 1), &entry) != DISK_OK)
        return 0;
    lua_pushstring(lua, entry.is_file ? "file" : entry.is_folder ? "folder" : "other");
    return 1;
}

static bool add_name(void *lua, const char *name)
{
    lua_pushstring(lua, name);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    return true;
}

static int list_folder(lua_State *lua)
{
    const char *path = luaL_checkstring(lua, 1);
    lua_newtable(lua);
    disk_result result = wits_disk_list(NULL, path, add_name, lua);
    if (result == DISK_OK)
        return 1;
    lua_pushfstring(lua, "%s: %s", path, disk_result_words(result));
    return lua_error(lua);
}

/* Tests choose their scenarios, levels and scripts as they run, so each is held against --junit when it is met. */
static void check_outputs(lua_State *lua, const char *folder, const scenario *rules)
{
    test_run *run = run_of(lua);
    if (run->stopped == EXIT_OK)
        run->stopped = outputs_check_scenario(run->call, folder, rules);
}

static int check_suite(lua_State *lua)
{
    check_outputs(lua, luaL_checkstring(lua, 1), NULL);
    lua_pushboolean(lua, run_of(lua)->stopped == EXIT_OK);
    return 1;
}

static int start(lua_State *lua)
{
    int results = stage_start(lua, option_text(run_of(lua)->call, "language", NULL));
    game *const *held = luaL_testudata(lua, -results, STAGE_TYPE);
    if (held)
        check_outputs(lua, lua_tostring(lua, 1), (*held)->rules);
    return results;
}

static int write_file(lua_State *lua)
{
    test_run *run = run_of(lua);
    if (run->stopped == EXIT_OK)
        run->stopped = output_write(run->call, luaL_checkstring(lua, 1), luaL_checkstring(lua, 2));
    return 0;
}

static int hint(lua_State *lua)
{
    spelling search = {.typed = luaL_checkstring(lua, 1)};
    luaL_checktype(lua, 2, LUA_TTABLE);
    for (int i = 1; lua_rawgeti(lua, 2, i) == LUA_TSTRING; i++) {
        wits_spelling_offer(&search, lua_tostring(lua, -1));
        lua_pop(lua, 1);
    }
    lua_pushstring(lua, wits_spelling_hint(&search).text);
    return 1;
}

static int open_engine(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"start", start},
                                         {"check_suite", check_suite},
                                         {"write_file", write_file},
                                         {"write", write_out},
                                         {"sort_of", sort_of},
                                         {"list", list_folder},
                                         {"hint", hint},
                                         {NULL, NULL}};
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    return 1;
}

/* ---- Running ---- */

static int run_harness(lua_State *lua)
{
    const invocation *call = run_of(lua)->call;
    luaL_requiref(lua, "harness.engine", open_engine, 0);
    embedded_require(lua, "harness", harness_files, "runner");
    lua_newtable(lua);
    stage_set_text(lua, "path", call->operand);
    stage_set_text(lua, "only", option_text(call, "only", NULL));
    stage_set_text(lua, "junit", option_text(call, "junit", NULL));
    lua_pushinteger(lua, (lua_Integer)run_of(lua)->seeds.first);
    lua_setfield(lua, -2, "first_seed");
    lua_pushinteger(lua, (lua_Integer)run_of(lua)->seeds.last);
    lua_setfield(lua, -2, "last_seed");
    stage_set_text(lua, "strict", option_text(call, "strict", NULL));
    stage_set_text(lua, "tap", option_text(call, "tap", NULL));
    lua_call(lua, 1, 1);
    return 1;
}

static exit_status run_tests(const invocation *call)
{
    if (option_given(call, "seed") && option_given(call, "seeds"))
        return report_usage(call, "give --seed or --seeds, not both");
    test_run run = {call, 0, {option_integer(call, "seed", 1), option_integer(call, "seed", 0)}, EXIT_OK};
    if (option_given(call, "seeds") && range_read(call, &run.seeds) != EXIT_OK)
        return EXIT_USAGE;
    if (run.seeds.last >= run.seeds.first + MOST_SEEDS)
        return report_usage(call, "tests run on at most %d seeds", MOST_SEEDS);
    lua_State *lua = lua_newstate(allocate, &run);
    if (!lua)
        return report_fault(call, "wits test: out of memory");
    lua_pushcfunction(lua, run_harness);
    exit_status status = EXIT_OK;
    if (lua_pcall(lua, 0, 1, 0) != LUA_OK)
        status = report_faults(call, lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "wits test: failed");
    else if (!lua_toboolean(lua, -1))
        status = EXIT_FAULT;
    lua_close(lua);
    return run.stopped == EXIT_OK ? status : run.stopped;
}

static const option options[] = {
    {.name = "only", .type = OPTION_TEXT, .value_name = "WORDS", .help = "run the tests that have these in their name"},
    {.name = "seed",
     .type = OPTION_INTEGER,
     .value_name = "N",
     .help = "run every test on this seed alone",
     .high = 1e15},
    {.name = "seeds",
     .type = OPTION_TEXT,
     .value_name = "A..B",
     .help = "run every test on each of these; B alone is 1..B"},
    {.name = "language", .type = OPTION_TEXT, .value_name = "NAME", .help = "say the lines in this wits.language"},
    {.name = "junit", .type = OPTION_OUTPUT, .value_name = "FILE", .help = "write the results as JUnit XML too"},
    {.name = "tap", .type = OPTION_FLAG, .help = "print them in the Test Anything Protocol"},
    {.name = "strict", .type = OPTION_FLAG, .help = "end with status 1 for a warning too"},
    {0},
};

const command test_command = {
    .name = "test",
    .operand = "DIR",
    .summary = "Run a scenario's tests, and say why any that fails did",
    .details =
        "DIR is a scenario, whose tests are the .lua files in its folder \"tests\"; or a folder of scenarios; or one\n"
        "test file. It is a fault when there is no test to run.",
    .options = options,
    .run = run_tests,
};
