/* However scripts nest their calls, a thread with 128 KiB of stack is enough. */
#define _POSIX_C_SOURCE 200809L

#include "helpers/game.h"
#include "support/array.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    PROMISED_STACK = 128 << 10,
    ROOM = 8 << 20, /* so that going past the promise fails the test rather than crashing it */
    PAINT = 0xA5
};

/* Each is the body of `f`, and calls it again by way of C. */
static const char *const ways[] = {
    "local _ = proxy.x",
    "local _ = proxy < proxy",
    "local _ = proxy .. 'x'",
    "local _ = '1' + proxy",
    "local _ <close> = proxy",
    "for _ in f do end",
    "for _ in ipairs(proxy) do end",
    "pairs(proxy)",
    "tostring(proxy)",
    "print(proxy)",
    "error(select(2, pcall(f)), 0)",
    "error(select(2, xpcall(error, f)), 0)",
    "coroutine.wrap(f)()",
    "local co = coroutine.create(function() local _ <close> = proxy coroutine.yield() end) "
    "coroutine.resume(co) error(select(2, coroutine.close(co)), 0)",
    "local _ = ('x'):gsub('x', f)",
    "local _ = ('%s'):format(proxy)",
    "table.concat(proxy)",
    "table.unpack(proxy)",
    "table.sort({ 1, 2 }, f)",
    "local _ = wits.up + proxy",
    "local _ = wits[proxy]",
    "local _ = self[proxy]",
    "local _ = self.facts.deep",
    "self:find_escape({ proxy })",
    "self:memories(nil, proxy)",
    "self:places('post', { score = f })",
};

/* The first way is taken so many times, and the second from then on. At each level, the deepest library functions run.
 */
static const char model[] =
    "local self, proxy, f, depth = nil, {}, nil, 0\n"
    "local function search() pcall(string.find, ('a'):rep(199), ('a?'):rep(199)) end\n"
    "function f() depth = depth + 1 if depth %% 4 == 0 then search() end\n"
    "  if depth <= %d then %s else %s end end\n"
    "setmetatable(proxy, { __index = f, __lt = f, __concat = f, __add = f, __close = f, __pairs = f, __len = f,\n"
    "  __tostring = f })\n"
    "wits.facts { deep = function() f() end }\n"
    "wits.character 'c' { on = { go = function(agent) self = agent f() end } }\n";

static void *play(void *script)
{
    wits_config config = wits_default_config();
    config.instructions_per_callback = 2000000;
    test_game *game = game_start(script, &config);
    game->expects_errors = true;
    game_place(game, "post", "post", 1, 0);
    wits_signal(game->ai, game_agent(game, "agent", "c"), "go", NULL);
    game_ticks(game, 1);
    return game;
}

static void check_nesting(unsigned char *stack, const char *first, int times, const char *second)
{
    char script[2048];
    snprintf(script, sizeof script, model, times, first, second);
    memset(stack + ROOM - 2 * PROMISED_STACK, PAINT, 2 * PROMISED_STACK);
    pthread_attr_t attributes;
    pthread_t thread;
    void *game;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, ROOM), 0);
    assert_int_equal(pthread_create(&thread, &attributes, play, script), 0);
    pthread_join(thread, &game);
    pthread_attr_destroy(&attributes);
    assert_log(game, "main.lua:", "stack overflow");
    game_end(game);
    size_t used = 2 * PROMISED_STACK;
    while (stack[ROOM - used] == PAINT)
        used--;
    if (used > PROMISED_STACK)
        fail_msg("`%s` %d times and then `%s` take %zu KiB", first, times, second, used / 1024);
}

TEST(endless_nesting_of_any_kind_is_an_error_within_the_promised_stack)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__)
    skip();
#endif
    unsigned char *stack = aligned_alloc(1 << 16, ROOM);
    assert_non_null(stack);
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        check_nesting(stack, ways[way], 1000, "");
        /* Lua's own limit is 200, and the sandbox's is reached after 9, 32 or 64. A mixture may reach both. */
        for (int times = 136; times < 200; times += 24)
            check_nesting(stack, "local _ = proxy .. 'x'", times, ways[way]);
    }
    free(stack);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endless_nesting_of_any_kind_is_an_error_within_the_promised_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
