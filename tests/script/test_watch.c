/* Noticing every way of saving, and nothing else. */
#define _POSIX_C_SOURCE 200809L
#include "helpers/folder.h"
#include "helpers/system.h"
#include "helpers/testing.h"
#include "script/sources/watch.h"

#include <stdio.h>
#ifndef _WIN32
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

enum {
    TICK = 16667 /* microseconds */
};

typedef struct watched {
    scratch_folder folder;
    char root[1024];
    heap memory;
    script_origin origin;
    script_watch *watch;
    micros now;
} watched;

/* `read` is NULL to watch the folder "ai". */
static void start(watched *game, wits_read_scripts_fn read, void *user)
{
    *game = (watched){.origin = {game->root, read, user}};
    folder_create(&game->folder);
    folder_write(&game->folder, "ai/a.lua", "cost = 1");
    snprintf(game->root, sizeof game->root, "%s", folder_path(&game->folder, "ai"));
    wits_heap_init(&game->memory, NULL, NULL);
    game->watch = wits_watch_create(&game->memory, &game->origin);
    assert_non_null(game->watch);
}

static void finish(watched *game)
{
    wits_watch_destroy(game->watch);
    assert_int_equal(game->memory.live_bytes, 0);
    wits_heap_dispose(&game->memory);
    folder_delete(&game->folder);
}

static int reports_in(watched *game, int ticks)
{
    int reports = 0;
    for (int i = 0; i < ticks; i++)
        reports += wits_watch_poll(game->watch, game->now += TICK);
    return reports;
}

/* Within a tenth of a second of game time, and only once. */
#define assert_reported(game) (assert_int_equal(reports_in(game, 6), 1), assert_int_equal(reports_in(game, 20), 0))

static void move(watched *game, const char *from, const char *to)
{
    char old_path[1024];
    snprintf(old_path, sizeof old_path, "%s", folder_path(&game->folder, from));
    assert_true(test_move(old_path, folder_path(&game->folder, to)));
}

TEST(every_way_of_saving_is_reported_once)
{
    watched game;
    start(&game, NULL, NULL);
    assert_int_equal(reports_in(&game, 20), 0);
    folder_write(&game.folder, "ai/a.lua", "cost = 2");
    assert_reported(&game);
    folder_write(&game.folder, "ai/a.lua.tmp", "cost = 3");
    move(&game, "ai/a.lua.tmp", "ai/a.lua");
    assert_reported(&game);
    folder_write(&game.folder, "ai/squad/b.lua", "");
    assert_reported(&game);
    move(&game, "ai/squad/b.lua", "ai/squad/c.lua");
    assert_reported(&game);
    assert_int_equal(remove(folder_path(&game.folder, "ai/squad/c.lua")), 0);
    assert_reported(&game);
    finish(&game);
}

TEST(the_whole_folder_may_go_and_come_back)
{
    watched game;
    start(&game, NULL, NULL);
    folder_write(&game.folder, "new/a.lua", "cost = 2");
    move(&game, "ai", "old");
    move(&game, "new", "ai");
    assert_reported(&game);
    move(&game, "ai", "new");
    assert_reported(&game);
    move(&game, "old", "ai");
    assert_reported(&game);
    finish(&game);
}

/* A write through a mapping that is already dirty moves no time, as on a file system with coarse ones. */
TEST(a_second_save_with_the_same_size_and_times_is_noticed)
{
#ifdef _WIN32
    skip();
#else
    watched game;
    start(&game, NULL, NULL);
    int file = open(folder_path(&game.folder, "ai/a.lua"), O_RDWR);
    char *content = mmap(NULL, 8, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    assert_non_null(content);
    for (int cost = 2; cost <= 4; cost++) {
        content[7] = (char)('0' + cost);
        assert_reported(&game);
    }
    munmap(content, 8);
    close(file);
    finish(&game);
#endif
}

TEST(a_burst_is_reported_when_it_has_settled)
{
    watched game;
    start(&game, NULL, NULL);
    const char *const stages[] = {"", "co", "cost", "cost ="};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        folder_write(&game.folder, "ai/a.lua", stages[i]);
        assert_false(wits_watch_poll(game.watch, game.now += 3 * TICK));
    }
    folder_write(&game.folder, "ai/a.lua", "cost = 2");
    assert_reported(&game);
    finish(&game);
}

TEST(what_changes_no_script_is_not_reported)
{
    watched game;
    start(&game, NULL, NULL);
    assert_true(test_backdate(folder_path(&game.folder, "ai/a.lua")));
    folder_write(&game.folder, "ai/.a.lua.swp", "x");
    folder_write(&game.folder, "ai/a.lua~", "x");
    assert_int_equal(reports_in(&game, 20), 0);
    folder_write(&game.folder, "ai/a.lua", "");
    assert_false(wits_watch_poll(game.watch, game.now += 3 * TICK));
    folder_write(&game.folder, "ai/a.lua", "cost = 1");
    assert_int_equal(reports_in(&game, 20), 0);
    finish(&game);
}

TEST(catching_up_takes_a_save_as_seen)
{
    watched game;
    start(&game, NULL, NULL);
    folder_write(&game.folder, "ai/a.lua", "cost = 2");
    wits_watch_catch_up(game.watch);
    assert_int_equal(reports_in(&game, 20), 0);
    finish(&game);
}

TEST(a_paused_game_sees_a_save_after_real_time)
{
    watched game;
    start(&game, NULL, NULL);
    folder_write(&game.folder, "ai/a.lua", "cost = 2");
    int reports = 0;
    for (int i = 0; i < 2; i++) {
        test_sleep(50);
        reports += wits_watch_poll(game.watch, 0);
    }
    assert_int_equal(reports, 1);
    finish(&game);
}

TEST(a_slow_game_sees_a_save_on_its_next_tick)
{
    watched game;
    start(&game, NULL, NULL);
    folder_write(&game.folder, "ai/a.lua", "cost = 2");
    assert_true(wits_watch_poll(game.watch, 500000));
    finish(&game);
}

TEST(files_that_come_and_go_leave_no_memory_behind)
{
    watched game;
    start(&game, NULL, NULL);
    size_t settled = 0;
    for (int i = 100; i < 300; i++) {
        char name[32];
        snprintf(name, sizeof name, "ai/%d.lua", i);
        folder_write(&game.folder, name, "x = 1");
        assert_int_equal(reports_in(&game, 6), 1);
        assert_int_equal(remove(folder_path(&game.folder, name)), 0);
        if (i == 110)
            settled = game.memory.live_bytes;
    }
    assert_int_equal(game.memory.live_bytes, settled);
    finish(&game);
}

static bool read_pack(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    (void)root;
    add(scripts, "a.lua", user, strlen(user));
    return true;
}

TEST(a_pack_is_compared_by_content)
{
    char script[] = "local cost = 1";
    watched game;
    start(&game, read_pack, script);
    assert_int_equal(reports_in(&game, 20), 0);
    for (size_t i = 0; i < strlen(script); i++) {
        script[i] = '-';
        assert_reported(&game);
    }
    finish(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_is_reported_once),
        cmocka_unit_test(the_whole_folder_may_go_and_come_back),
        cmocka_unit_test(a_second_save_with_the_same_size_and_times_is_noticed),
        cmocka_unit_test(a_burst_is_reported_when_it_has_settled),
        cmocka_unit_test(what_changes_no_script_is_not_reported),
        cmocka_unit_test(catching_up_takes_a_save_as_seen),
        cmocka_unit_test(a_paused_game_sees_a_save_after_real_time),
        cmocka_unit_test(a_slow_game_sees_a_save_on_its_next_tick),
        cmocka_unit_test(files_that_come_and_go_leave_no_memory_behind),
        cmocka_unit_test(a_pack_is_compared_by_content),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
