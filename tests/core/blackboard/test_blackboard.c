/* Blackboards: fading, lookup, and which memory gives way. */
#include "helpers/testing.h"

#include "core/blackboard/blackboard.h"
#include "support/hash.h"

static memory noise(wits_id id, float priority, micros sensed_at)
{
    return (memory){.id = id, .priority = priority, .confidence = 1, .lasts = 10, .sensed_at = sensed_at, .type = 3};
}

TEST(confidence_falls_evenly_to_zero_unless_it_is_in_view)
{
    memory known = noise(1, 4, 2 * MICROS_PER_SECOND);
    known.confidence = 0.5F;
    assert_near(memory_confidence(&known, 2 * MICROS_PER_SECOND), 0.5, 0);
    assert_near(memory_confidence(&known, 7 * MICROS_PER_SECOND), 0.25, 0);
    assert_near(memory_importance(&known, 7 * MICROS_PER_SECOND), 1, 0);
    assert_near(memory_confidence(&known, 13 * MICROS_PER_SECOND), 0, 0);
    known.visible = true;
    assert_near(memory_importance(&known, 13 * MICROS_PER_SECOND), 4, 0);
    known.visible = false;
    known.lasts = INFINITY;
    assert_near(memory_confidence(&known, MICROS_FOREVER), 0.5, 0);
}

static bool is_odd(const memory *known, const void *user)
{
    (void)user;
    return known->id % 2 == 1;
}

TEST(props_are_shared_while_a_memory_is_kept_and_no_longer)
{
    heap pool;
    wits_heap_init(&pool, NULL, NULL);
    blackboard board = {0};
    wits_table *props = wits_table_new(&pool);
    for (wits_id id = 1; id <= 5; id++) {
        memory news = noise(id, id == 5 ? 0.5F : 1, 0);
        news.props = props;
        news.type = id % 2 ? 3 : 4;
        wits_blackboard_put(&pool, &board, &news, 4, 0);
        wits_blackboard_put(&pool, &board, &news, 4, 0);
    }
    assert_int_equal(props->owners, 5);
    wits_blackboard_sweep(&board, is_odd, NULL);
    assert_int_equal(props->owners, 3);
    assert_int_equal(blackboard_of_type(&board, 3), 0);
    assert_int_equal(blackboard_of_type(&board, 4), 3);
    wits_blackboard_trim(&board, 1, 0);
    assert_int_equal(props->owners, 2);
    wits_table_release(props);
    wits_blackboard_dispose(&pool, &board);
    assert_int_equal(pool.live_bytes, 0);
    wits_heap_dispose(&pool);
}

enum {
    IDS = 40,
    CAPACITY = 8
};

/* The model is a table by id, which takes the new memory and then drops the least important of all. */
static void put_in_model(memory *model, memory news, micros now)
{
    model[news.id] = news;
    memory *least = NULL;
    int count = 0;
    for (int id = 1; id <= IDS; id++) {
        count += model[id].id != 0;
        if (model[id].id && (!least || memory_importance(&model[id], now) < memory_importance(least, now)))
            least = &model[id];
    }
    if (least && count > CAPACITY)
        least->id = 0;
}

TEST(a_full_board_drops_its_least_important_memory)
{
    heap pool;
    wits_heap_init(&pool, NULL, NULL);
    blackboard board = {0};
    memory model[IDS + 1] = {{0}};
    random_stream random = random_start(1, 0);
    for (micros now = 0; now < 100 * MICROS_PER_SECOND; now += 20000) {
        memory news = noise(1 + random_below(&random, IDS), (float)(0.1 + random_fraction(&random)), now);
        put_in_model(model, news, now);
        assert_int_equal(wits_blackboard_put(&pool, &board, &news, CAPACITY, now) != NULL, model[news.id].id != 0);
        for (wits_id id = 1; id <= IDS; id++) {
            const memory *found = wits_blackboard_find(&board, id);
            assert_int_equal(found ? found->sensed_at : -1, model[id].id ? model[id].sensed_at : -1);
        }
    }
    wits_blackboard_dispose(&pool, &board);
    wits_heap_dispose(&pool);
}

static void assert_index_is_true(const blackboard *board, wits_id most_id)
{
    uint32_t at = 0;
    for (wits_id id = 1; id <= most_id; id++) {
        bool is_held = at < board->memories.count && board->memories.items[at].id == id;
        const memory *known = is_held ? &board->memories.items[at] : NULL;
        assert_ptr_equal(wits_blackboard_find(board, id), known);
        if (!known)
            continue;
        assert_int_equal(mask_next(blackboard_of_type(board, known->type), at), at);
        assert_true(!known->visible || mask_next(board->in_view, at) == at);
        at++;
    }
    assert_int_equal(at, board->memories.count);
}

/* The capacities lie on both sides of what the masks and the hints can count to. */
TEST(the_index_agrees_with_a_plain_search_after_any_change)
{
    static const uint32_t capacities[] = {5, 31, 32, 33, 256};
    heap pool;
    wits_heap_init(&pool, NULL, NULL);
    random_stream random = random_start(2, 0);
    for (size_t i = 0; i < COUNT_OF(capacities); i++) {
        blackboard board = {0};
        uint32_t capacity = capacities[i];
        for (micros now = 0; now < 20 * MICROS_PER_SECOND; now += 10000) {
            memory news = noise(1 + random_below(&random, 3 * capacity), (float)(0.1 + random_fraction(&random)), now);
            news.type = 1 + random_below(&random, 40);
            news.visible = random_below(&random, 2);
            memory *old = wits_blackboard_find(&board, news.id);
            uint32_t change = random_below(&random, 1000);
            if (change == 0) {
                wits_blackboard_sweep(&board, is_odd, NULL);
            } else if (old && change < 300) {
                wits_blackboard_remove(&board, old);
            } else if (old && change < 700) {
                wits_blackboard_hide(&board, old);
            } else {
                bool fits = old || memory_importance(&news, now) > wits_blackboard_threshold(&board, capacity, now);
                assert_int_equal(wits_blackboard_put(&pool, &board, &news, capacity, now) != NULL, fits);
            }
            assert_index_is_true(&board, 3 * capacity);
        }
        wits_blackboard_dispose(&pool, &board);
    }
    wits_heap_dispose(&pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(confidence_falls_evenly_to_zero_unless_it_is_in_view),
        cmocka_unit_test(props_are_shared_while_a_memory_is_kept_and_no_longer),
        cmocka_unit_test(a_full_board_drops_its_least_important_memory),
        cmocka_unit_test(the_index_agrees_with_a_plain_search_after_any_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
