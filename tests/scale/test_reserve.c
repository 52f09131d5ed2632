/* Memory that is taken from the game once, at the start. */
#include "helpers/game.h"

#include "support/heap.h"

#include <stdlib.h>

enum {
    MEGABYTE = 1 << 20
};

typedef struct ledger {
    long calls;
    size_t held;
} ledger;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    ledger *account = user;
    account->calls++;
    if (new_size > (size_t)100 * MEGABYTE)
        return NULL;
    account->held += new_size - (block ? old_size : 0);
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

static wits_config reserving(ledger *account, size_t bytes)
{
    heap any;
    wits_heap_init(&any, NULL, NULL);
    if (!any.pooled)
        skip(); /* under AddressSanitizer every block is the allocator's */
    wits_config config = wits_default_config();
    config.allocate = allocate;
    config.user = account;
    config.reserved_memory = bytes;
    return config;
}

/* There are places enough for lists of a megabyte. Gives the calls that were made after the start. */
static long calls_in_a_game(size_t reserve, double *spare)
{
    ledger account = {0};
    const void *bytes;
    size_t length;
    wits_config config = reserving(&account, reserve);
    test_game *game = game_start("require 'wits.soldier'", &config);
    long at_start = account.calls;
    game->obliging = true;
    for (int i = 0; i < 5000; i++)
        game_place(game, NULL, "cover", i, 3);
    game_agent(game, "a", "soldier");
    game_entity(game, "b", "blue", 10, 0);
    game_run(game, 1);
    assert_int_equal(wits_reload(game->ai), WITS_OK);
    assert_int_equal(wits_save(game->ai, &bytes, &length), WITS_OK);
    assert_int_equal(wits_load(game->ai, bytes, length), WITS_OK);
    game_run(game, 1);
    long calls = account.calls - at_start;
    *spare = game_statistic(game, "spare_memory");
    game_end(game);
    assert_int_equal(account.held, 0);
    return calls;
}

TEST(the_allocator_is_left_alone_until_the_reserve_is_used_up)
{
    const size_t plenty = (size_t)64 * MEGABYTE;
    double spare;
    assert_int_equal(calls_in_a_game(plenty, &spare), 0);
    size_t used = plenty - (size_t)spare;
    assert_int_equal(calls_in_a_game(used + 4096, &spare), 0);
    assert_true(calls_in_a_game(used / 2 + 1, &spare) > 0);
    assert_true(calls_in_a_game(0, &spare) > 0);
}

TEST(a_reserve_that_cannot_be_had_is_refused)
{
    const size_t sizes[] = {(size_t)200 * MEGABYTE, SIZE_MAX};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        ledger account = {0};
        wits_error error;
        wits_config config = reserving(&account, sizes[i]);
        config.scripts = "examples/warehouse/ai";
        assert_null(wits_create(&config, &error));
        assert_int_equal(error.status, WITS_OUT_OF_MEMORY);
        assert_int_equal(account.held, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_allocator_is_left_alone_until_the_reserve_is_used_up),
        cmocka_unit_test(a_reserve_that_cannot_be_had_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
