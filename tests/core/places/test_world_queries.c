/* The cache of world queries, against a plain table of when each was last read. */
#include "core/places/world_queries.h"
#include "helpers/testing.h"

enum {
    KEYS = 3000,
    KEPT_TICKS = 20,
    SWEEP_TICKS = 65 /* until the sweep has been round */
};

/* Half of the keys agree in their low bits, which are all that the index keeps of them. */
static uint64_t key_for(uint32_t number)
{
    return number % 2 ? hash_mix(number) : (uint64_t)number << 20;
}

static void check_cache(id_sort sort, size_t entry_size)
{
    static micros read_at[KEYS];
    static scene_state scene;
    heap memory;
    wits_heap_init(&memory, NULL, NULL);
    scene = (scene_state){.memory = &memory};
    questions all = {.scene = &scene, .sort = sort, .entry_size = entry_size, .kept_for = KEPT_TICKS};
    random_stream random = random_start(sort, 0);
    memset(read_at, 0, sizeof read_at);
    for (scene.now = 1; scene.now <= 600; scene.now++) {
        wits_questions_begin_tick(&all);
        for (uint32_t left = scene.now % 300 < 150 ? 40 : 2; left > 0; left--) {
            uint32_t number = random_below(&random, KEYS);
            question *entry = wits_questions_find(&all, key_for(number), number + 1);
            assert_ptr_equal(questions_at(&all, wits_questions_slot(&all, entry)), entry);
            entry->used = read_at[number] = scene.now;
        }
        uint32_t held = 0;
        for (uint32_t number = 0; number < KEYS; number++) {
            const question *entry = wits_questions_held(&all, key_for(number));
            micros age = read_at[number] ? scene.now - read_at[number] : MICROS_FOREVER;
            assert_true(entry ? entry->agent == number + 1 && age <= KEPT_TICKS + SWEEP_TICKS : age > KEPT_TICKS);
            held += entry != NULL;
        }
        assert_int_equal(held, all.count - all.free_entries.count);
    }
    wits_questions_dispose(&all);
    wits_heap_dispose(&memory);
}

TEST(an_answer_is_found_while_it_is_read_and_forgotten_afterwards)
{
    check_cache(ID_SCRIPT_RAY, sizeof(ray_question));
    check_cache(ID_PATH_QUERY, sizeof(path_question));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_is_found_while_it_is_read_and_forgotten_afterwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
