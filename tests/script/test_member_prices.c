/* Every member that scripts have is priced so that a loop round it is stopped neither late nor early. */
#include "runtime/runtime.h"
#include "script/member_loops.h"

/* In times that of an empty loop. */
#define LONGEST_CALLBACK 20.0
#define ALWAYS_RUNS 5.0

TEST(a_loop_round_any_member_is_stopped_within_twenty_times_an_empty_one_and_not_before_five)
{
    double budget = wits_default_config().instructions_per_callback;
    int mispriced = 0;
    for (const member_loop *loop = member_loops; loop->owner; loop++) {
        char member[32];
        for (const char *members = loop->members; member_next(&members, member);) {
            test_game *game = member_loop_prepare(loop, member);
            while (!member_loop_tick(game))
                continue;
            double times = member_loop_repeats(game) * loop->cost / budget;
            wits_table *errors = wits_errors(game->ai);
            bool spent_work = strstr(text_at(errors, "1.message"), "did the work of") != NULL;
            wits_table_release(errors);
            game_end(game);
            if (times <= 0 || times > LONGEST_CALLBACK || (spent_work && times < ALWAYS_RUNS)) {
                print_error("%s, in `%s`, is stopped after %.1f times an empty loop\n", member, loop->code, times);
                mispriced++;
            }
        }
    }
    assert_int_equal(mispriced, 0);
}

static bool has_loop(const char *owner, const char *name)
{
    char member[32];
    for (const member_loop *loop = member_loops; loop->owner; loop++)
        for (const char *members = loop->members; member_next(&members, member);)
            if (strcmp(loop->owner, owner) == 0 && strcmp(member, name) == 0)
                return true;
    return false;
}

/* Pops a table, each of whose functions has to have a loop. A handle's members are listed as booleans. */
static int check_table(lua_State *lua, const char *owner, bool has_fields)
{
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        if (!lua_isfunction(lua, -1) && !(has_fields && lua_isboolean(lua, -1)))
            continue;
        const char *name = lua_tostring(lua, -2);
        if (!has_loop(owner, name))
            fail_msg("%s of %s has no loop in member_loops.c", name, owner);
        count++;
    }
    lua_pop(lua, 1);
    return count;
}

/* It gives each library by name. The functions that declare are one, which a callback is refused at once. */
static const char lister[] =
    "local function list()\n"
    "  local libraries = { wits = {} }\n"
    "  for name, value in pairs(_G) do\n"
    "    if type(value) == 'table' then libraries[name] = {} for k, v in pairs(value) do libraries[name][k] = v end "
    "end\n"
    "  end\n"
    "  for name, value in pairs(wits) do\n"
    "    local _, why = pcall(value, 'name')\n"
    "    libraries.wits[tostring(why):find 'while the scripts load' and 'declarations' or name] = value\n"
    "  end\n"
    "  libraries._G.list_libraries = nil\n"
    "  return libraries\n"
    "end\n"
    "list_libraries = list\n";

TEST(every_member_of_the_running_sandbox_has_a_loop)
{
    test_game *game = game_start(lister, NULL);
    const bindings *bound = &game->ai->scripts->bound;
    lua_State *lua = wits_sandbox_state(bound->box);
    int count = 0;
    lua_getglobal(lua, "list_libraries");
    assert_true(wits_sandbox_call(bound->box, 0, 1));
    for (lua_pushnil(lua); lua_next(lua, -2);)
        count += check_table(lua, lua_tostring(lua, -2), false);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, bound->members);
    count += check_table(lua, "reference", true);
    for (int sort = 0; sort < USERDATA_SORTS; sort++) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, bound->metatables[sort]);
        lua_getfield(lua, -1, "__name");
        lua_insert(lua, -2);
        count += check_table(lua, sort == USERDATA_VIEW ? "table view" : lua_tostring(lua, -2), false);
    }
    assert_true(count > 180);
    game_end(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_of_the_running_sandbox_has_a_loop),
        cmocka_unit_test(a_loop_round_any_member_is_stopped_within_twenty_times_an_empty_one_and_not_before_five),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
