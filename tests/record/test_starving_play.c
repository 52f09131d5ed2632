/* Every allocation fails in turn through a whole game on a grid: making it, ticking it, asking why and reloading. */
#include "helpers/game.h"
#include "record/monkey.h"

#include <wits/grid.h>

#include <stdlib.h>

enum {
    MEN = 3,
    EVENT_TYPES = WITS_EVENT_DESPAWN + 1
};

typedef struct skirmish {
    long calls, first_refused, last_refused;
    size_t held;
    wits_grid *grid;
    wits_runtime *ai;
    wits_id men[MEN];
    int events[EVENT_TYPES];
    int hidings;
} skirmish;

static void *allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    skirmish *fight = user;
    if (new_size > 0 && ++fight->calls >= fight->first_refused && fight->calls <= fight->last_refused)
        return NULL;
    fight->held += new_size - (block ? old_size : 0);
    if (new_size > 0)
        return realloc(block, new_size);
    free(block);
    return NULL;
}

/* A call may fail only for want of memory. */
static bool went_well(wits_status status)
{
    assert_true(status == WITS_OK || status == WITS_OUT_OF_MEMORY);
    return status == WITS_OK;
}

/* Two rooms, with a door between them and a crate in the first. */
static bool create(skirmish *fight)
{
    wits_error error;
    wits_grid_config plan = wits_default_grid_config();
    plan.width = 40;
    plan.height = 9;
    plan.allocate = allocate;
    plan.user = fight;
    if (!fight->grid && (fight->grid = wits_grid_create(&plan, &error)) == NULL)
        return went_well(error.status);
    for (int y = 0; y < plan.height; y++)
        wits_grid_set_terrain(fight->grid, wits_cell_of(14, y), y == 4 ? WITS_TERRAIN_CLOSED_DOOR : WITS_TERRAIN_WALL);
    wits_grid_set_terrain(fight->grid, wits_cell_of(4, 6), WITS_TERRAIN_LOW_COVER);
    wits_config config = wits_default_config();
    config.scripts = EVERY_KIND_PATH;
    config.world = wits_grid_world(fight->grid);
    config.allocate = allocate;
    config.user = fight;
    return (fight->ai = wits_create(&config, &error)) != NULL || went_well(error.status);
}

static wits_id add(skirmish *fight, wits_id (*adder)(wits_runtime *, const wits_object_def *), wits_object_def def)
{
    def.size = sizeof def;
    def.facing.x = 1;
    wits_id id = adder(fight->ai, &def);
    assert_true(id || wits_last_status(fight->ai) == WITS_OUT_OF_MEMORY);
    return id;
}

static void populate(skirmish *fight)
{
    static const wits_vec3 route[] = {{1, 4, 0}, {39, 4, 0}};
    static const wits_vec3 spawn_points[] = {{25, 2, 0}, {30, 6, 0}};
    for (int i = 0; i < MEN; i++)
        fight->men[i] =
            add(fight, wits_add_agent,
                (wits_object_def){.character = "squad_soldier", .team = "red", .position = {1.5, 2.5 + i, 0}});
    add(fight, wits_add_place, (wits_object_def){.kind = "cover", .position = {3.5, 6.5, 0}});
    add(fight, wits_add_place, (wits_object_def){.kind = "box", .name = "box", .position = {6.5, 1.5, 0}});
    wits_id player = add(fight, wits_add_entity, (wits_object_def){.team = "blue", .position = {10.5, 6.5, 0}});
    if (player)
        went_well(wits_set_player(fight->ai, player, true));
    if (went_well(wits_set_route(fight->ai, route, 2, sizeof *route)) &&
        went_well(wits_set_spawn_points(fight->ai, NULL, spawn_points, 2, sizeof *spawn_points, NULL, 0)))
        went_well(wits_set_director(fight->ai, "eager"));
}

static void play(skirmish *fight, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        went_well(wits_grid_sync(fight->grid, fight->ai));
        assert_int_equal(wits_tick(fight->ai, 0.1), WITS_OK);
        for (const wits_event *event; (event = wits_next_event(fight->ai)) != NULL;) {
            fight->events[event->type]++;
            fight->hidings += event->type == WITS_EVENT_GOAL && strcmp(event->name, "hide") == 0;
            if (event->type == WITS_EVENT_ERROR)
                assert_contains(event->message, "memory");
            if (event->type == WITS_EVENT_MOVE)
                wits_set_pose(fight->ai, event->agent, event->position, wits_vec(1, 0, 0));
            if (event->command && event->type != WITS_EVENT_CANCEL)
                wits_finish(fight->ai, event->command, event->type != WITS_EVENT_SPAWN);
        }
    }
}

static void ask_why(skirmish *fight)
{
    wits_runtime *ai = fight->ai;
    wits_why(ai, fight->men[1]);
    wits_table_release(wits_why_not(ai, fight->men[1], "work"));
    wits_table_release(wits_trace(ai, fight->men[1], "go_to.cost"));
    wits_table_release(wits_explain_sight(ai, fight->men[1], fight->men[0]));
    wits_table_release(wits_explain_hearing(ai, fight->men[1], WITS_NONE));
    wits_table_release(wits_history(ai, fight->men[1]));
    wits_table_release(wits_describe(ai, fight->men[1]));
    wits_table_release(wits_describe_squad(ai, wits_squad_of(ai, fight->men[1])));
    wits_table_release(wits_describe_director(ai));
    wits_table_release(wits_warnings(ai));
    wits_table_release(wits_contract(ai));
}

static void live(skirmish *fight)
{
    if (!create(fight))
        return;
    populate(fight);
    play(fight, 12);
    ask_why(fight);
    wits_grid_set_terrain(fight->grid, wits_cell_of(14, 4), WITS_TERRAIN_OPEN_DOOR);
    went_well(wits_reload(fight->ai));
    wits_remove(fight->ai, fight->men[0]);
    play(fight, 3);
}

/* With memory back, its state passes the checks of a load, and newcomers do all that the first ones would have. */
static void check_recovery(skirmish *fight)
{
    const void *bytes;
    size_t length;
    fight->last_refused = 0;
    assert_true(fight->ai || create(fight));
    assert_int_equal(wits_save(fight->ai, &bytes, &length), WITS_OK);
    play(fight, 2);
    if (wits_load(fight->ai, bytes, length) != WITS_OK)
        fail_msg("after allocation %ld: %s", fight->first_refused, wits_last_error(fight->ai));
    memset(fight->events, 0, sizeof fight->events);
    populate(fight);
    for (int tick = 0; !fight->events[WITS_EVENT_TACTIC] || !fight->events[WITS_EVENT_BARK] ||
                       !fight->events[WITS_EVENT_MOVE] || !fight->events[WITS_EVENT_SPAWN];
         tick++) {
        assert_true(tick < 400);
        play(fight, 1);
    }
}

/* Gives how many allocations its life asked for. */
static long starve(long first, long last)
{
    skirmish fight = {.first_refused = first, .last_refused = last};
    live(&fight);
    long calls = fight.calls;
    if (last == 0)
        assert_true(fight.hidings && fight.events[WITS_EVENT_TACTIC] && fight.events[WITS_EVENT_BARK] &&
                    fight.events[WITS_EVENT_SPAWN] && fight.events[WITS_EVENT_PHASE] &&
                    !fight.events[WITS_EVENT_ERROR]);
    check_recovery(&fight);
    assert_int_equal(wits_destroy(fight.ai), WITS_OK);
    wits_grid_destroy(fight.grid);
    assert_int_equal(fight.held, 0);
    return calls;
}

/* Under AddressSanitizer the heap keeps no blocks, so there are thousands of allocations, and some three hundred have a
 * turn. With WITS_ROUNDS set all do. */
static void starve_in_turn(long span)
{
    long calls = starve(0, 0);
    long stride = getenv("WITS_ROUNDS") ? 1 : 1 + calls / 300;
    print_message("# %ld allocations, in strides of %ld\n", calls, stride);
    for (long turn = 1; turn <= calls; turn += stride)
        starve(turn, turn + span - 1);
}

TEST(any_one_allocation_may_fail)
{
    starve_in_turn(1);
}

/* Lua collects and asks again, so one refusal seldom reaches a script. */
TEST(every_allocation_from_any_one_on_may_fail)
{
    starve_in_turn(1000000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_allocation_may_fail),
        cmocka_unit_test(every_allocation_from_any_one_on_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
