/* A short soak of each scenario. The benchmark runs the long one. */
#include "helpers/testing.h"
#include "soak/soak.h"

enum {
    STRETCHES = 4
};

/* Lists keep the room that they once needed, so the first stretches are for warming up. */
static void check_flat(const char *folder, double seconds)
{
    soak_reading readings[STRETCHES];
    soak(&(soak_plan){folder, STRETCHES, seconds, 5, seconds / 2}, readings);
    for (const soak_reading *each = readings; each < readings + STRETCHES; each++) {
        assert_true(each->spawns > 0 && each->deaths > 0 && each->actions > 10);
        assert_true(each->reloads == 5 && each->refusals == 1);
    }
    double early = fmax((double)readings[0].resting, (double)readings[1].resting);
    assert_true(fmin((double)readings[2].resting, (double)readings[3].resting) < early * 1.04);
}

TEST(the_warehouse_stays_flat)
{
    check_flat("examples/warehouse", 30);
}

TEST(the_depot_stays_flat)
{
    check_flat("examples/stealth", 30);
}

TEST(the_horde_stays_flat)
{
    check_flat("examples/horde", 10);
}

TEST(the_dungeon_stays_flat)
{
    check_flat("examples/dungeon", 200);
}

TEST(the_museum_stays_flat)
{
    check_flat("examples/museum", 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_warehouse_stays_flat), cmocka_unit_test(the_depot_stays_flat),
        cmocka_unit_test(the_horde_stays_flat),     cmocka_unit_test(the_dungeon_stays_flat),
        cmocka_unit_test(the_museum_stays_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
