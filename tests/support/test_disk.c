/* The file layer: replacing a file whole, telling files apart, and refusing what cannot be read quickly. */
#define _XOPEN_SOURCE 700
#include "helpers/folder.h"
#include "helpers/system.h"
#include "helpers/testing.h"
#include "support/disk.h"

#include <sys/stat.h>

static scratch_folder folder;
static char slot[1024];

static int set_up(void **state)
{
    (void)state;
    folder_create(&folder);
    folder_write(&folder, "slot", "old");
    snprintf(slot, sizeof slot, "%s", folder_path(&folder, "slot"));
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    folder_delete(&folder);
    return 0;
}

static void assert_holds(const char *path, const char *expected)
{
    byte_array content = {0};
    assert_int_equal(wits_disk_read(NULL, path, 100, &content), DISK_OK);
    assert_int_equal(content.count, strlen(expected));
    assert_memory_equal(content.items, expected, content.count);
    array_free(NULL, &content);
}

static bool count_name(void *count, const char *name)
{
    *(int *)count += strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    return true;
}

static int file_count(void)
{
    int count = 0;
    assert_int_equal(wits_disk_list(NULL, folder.path, count_name, &count), DISK_OK);
    return count;
}

/* Another writer starts and finishes while this one is half way. */
static disk_result fill_with_a_rival(void *outcome, disk_file file)
{
    assert_int_equal(wits_disk_write(file, 0, "sl", 2), DISK_OK);
    assert_holds(slot, "old");
    assert_int_equal(wits_disk_replace(NULL, slot, "the rival", 9, NULL), DISK_OK);
    assert_holds(slot, "the rival");
    assert_int_equal(wits_disk_write(file, 2, "ow", 2), DISK_OK);
    return *(disk_result *)outcome;
}

TEST(two_writers_at_once_each_publish_all_of_their_own_bytes)
{
    assert_int_equal(wits_disk_replace_with(NULL, slot, fill_with_a_rival, &(disk_result){DISK_OK}, NULL), DISK_OK);
    assert_holds(slot, "slow");
    assert_int_equal(file_count(), 1);
}

TEST(a_writer_that_fails_publishes_nothing_and_leaves_nothing)
{
    assert_int_equal(wits_disk_replace_with(NULL, slot, fill_with_a_rival, &(disk_result){DISK_FULL}, NULL), DISK_FULL);
    assert_holds(slot, "the rival");
    assert_int_equal(file_count(), 1);
}

TEST(a_file_that_is_kept_open_is_the_writers_own)
{
    disk_file first;
    assert_int_equal(wits_disk_replace(NULL, slot, "a", 1, &first), DISK_OK);
    assert_int_equal(wits_disk_write(first, 1, "b", 1), DISK_OK);
    assert_holds(slot, "ab");
#ifndef _WIN32 /* where an open file cannot be replaced */
    assert_int_equal(wits_disk_replace(NULL, slot, "second", 6, NULL), DISK_OK);
    assert_int_equal(wits_disk_write(first, 2, "c", 1), DISK_OK);
    assert_holds(slot, "second");
#endif
    assert_int_equal(wits_disk_close(first), DISK_OK);
}

TEST(a_replaced_file_keeps_its_mode_whatever_the_umask)
{
#ifdef _WIN32
    skip();
#else
    static const mode_t modes[] = {0600, 0666, 0754};
    mode_t mask = umask(077);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        struct stat before = {0}, after = {0};
        assert_true(chmod(slot, modes[i]) == 0 && stat(slot, &before) == 0);
        assert_int_equal(wits_disk_replace(NULL, slot, "new", 3, NULL), DISK_OK);
        assert_int_equal(stat(slot, &after), 0);
        assert_int_equal(after.st_mode, before.st_mode);
    }
    umask(mask);
#endif
}

TEST(a_link_is_written_through_even_to_a_file_that_is_still_to_be_made)
{
    if (!test_link("later", folder_path(&folder, "link"), true))
        skip();
    uint64_t identity = wits_disk_identify(NULL, folder_path(&folder, "link"));
    assert_true(identity != 0 && identity == wits_disk_identify(NULL, folder_path(&folder, "./later")));
    assert_true(identity != wits_disk_identify(NULL, folder_path(&folder, "other")));
    assert_int_equal(wits_disk_replace(NULL, folder_path(&folder, "link"), "new", 3, NULL), DISK_OK);
    assert_holds(folder_path(&folder, "later"), "new");
    assert_true(test_link("circle", folder_path(&folder, "circle"), true));
    assert_int_equal(wits_disk_replace(NULL, folder_path(&folder, "circle"), "new", 3, NULL), DISK_MISSING);
}

TEST(what_is_too_large_foreign_or_endless_is_not_read_through)
{
    static char large[100000];
    byte_array content = {0};
    folder_write_bytes(&folder, "slot", large, sizeof large);
    assert_int_equal(wits_disk_read(NULL, slot, sizeof large - 1, &content), DISK_TOO_LARGE);
    assert_int_equal(content.capacity, 0);
    assert_int_equal(wits_disk_read_as(NULL, slot, DISK_READ_OURS, sizeof large, &content), DISK_OK);
    assert_in_range(content.count, 64, 8192);
    strcpy(large, "WITSSAVE");
    folder_write_bytes(&folder, "slot", large, sizeof large);
    assert_int_equal(wits_disk_read_as(NULL, slot, DISK_READ_OURS, sizeof large, &content), DISK_OK);
    assert_int_equal(content.count, sizeof large);
    assert_int_equal(wits_disk_read(NULL, folder.path, 100, &content), DISK_NOT_A_FILE);
#ifndef _WIN32
    assert_int_equal(mkfifo(folder_path(&folder, "pipe"), 0600), 0);
    assert_int_equal(wits_disk_read(NULL, folder_path(&folder, "pipe"), 100, &content), DISK_NOT_A_FILE);
    assert_int_equal(wits_disk_read(NULL, "/dev/zero", 100, &content), DISK_NOT_A_FILE);
    assert_int_equal(wits_disk_read_as(NULL, "/dev/zero", DISK_READ_STREAM, 1 << 20, &content), DISK_TOO_LARGE);
#endif
    array_free(NULL, &content);
}

#define IN_FOLDER(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(two_writers_at_once_each_publish_all_of_their_own_bytes),
        IN_FOLDER(a_writer_that_fails_publishes_nothing_and_leaves_nothing),
        IN_FOLDER(a_file_that_is_kept_open_is_the_writers_own),
        IN_FOLDER(a_replaced_file_keeps_its_mode_whatever_the_umask),
        IN_FOLDER(a_link_is_written_through_even_to_a_file_that_is_still_to_be_made),
        IN_FOLDER(what_is_too_large_foreign_or_endless_is_not_read_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
