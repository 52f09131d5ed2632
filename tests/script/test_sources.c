/* Reading scripts as people really save them. */
#define _POSIX_C_SOURCE 200809L
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "script/sources/sources.h"

#include <stdio.h>
#include <stdlib.h>
#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

typedef struct project {
    scratch_folder folder;
    heap memory;
    text errors;
    script_sources *sources;
} project;

static void start(project *scripts)
{
    *scripts = (project){.errors.memory = &scripts->memory};
    wits_heap_init(&scripts->memory, NULL, NULL);
    folder_create(&scripts->folder);
}

static void finish(project *scripts)
{
    wits_sources_destroy(scripts->sources);
    wits_text_dispose(&scripts->errors);
    assert_int_equal(scripts->memory.live_bytes, 0);
    wits_heap_dispose(&scripts->memory);
    folder_delete(&scripts->folder);
}

/* As a reload does: the old snapshot stays unless the new one is good. */
static wits_status read_origin(project *scripts, script_origin origin)
{
    wits_text_clear(&scripts->errors);
    script_sources *fresh;
    wits_status status = wits_sources_read(&scripts->memory, &origin, scripts->sources, &fresh, &scripts->errors);
    assert_int_equal(fresh != NULL, status == WITS_OK);
    assert_int_equal(scripts->errors.length == 0, status == WITS_OK);
    if (fresh) {
        wits_sources_destroy(scripts->sources);
        scripts->sources = fresh;
    }
    return status;
}

static wits_status read_root(project *scripts, const char *root)
{
    return read_origin(scripts, (script_origin){.root = folder_path(&scripts->folder, root)});
}

static void assert_modules(project *scripts, const char *expected)
{
    text names = {.memory = &scripts->memory};
    for (uint32_t i = 0; i < wits_sources_count(scripts->sources); i++)
        wits_text_add(&names, "%s;", wits_sources_file(scripts->sources, i)->module);
    assert_string_equal(text_string(&names), expected);
    wits_text_dispose(&names);
}

TEST(a_folder_gives_its_scripts_in_order_and_not_what_editors_leave)
{
    project scripts;
    start(&scripts);
    const char *const names[] = {"z.lua",
                                 "my squad/兵士 é.lua",
                                 "a.lua",
                                 "B.LUA",
                                 "folder.lua/c.lua",
                                 ".hidden.lua",
                                 ".git/x.lua",
                                 ".a.lua.swp",
                                 "#a.lua#",
                                 "a.lua~",
                                 "a.lua.bak",
                                 "~$a.lua",
                                 "a.lua___jb_tmp___",
                                 "4913",
                                 "lua"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        folder_write(&scripts.folder, names[i], "return 1");
#ifdef _WIN32
    /* Making a link takes a privilege there, and no pipe is in a folder. */
    folder_write(&scripts.folder, "linked.lua", "return 1");
#else
    assert_int_equal(symlink("someone.1234", folder_path(&scripts.folder, ".#a.lua")), 0);
    assert_int_equal(symlink("nowhere", folder_path(&scripts.folder, "gone.lua")), 0);
    assert_int_equal(symlink("self.lua", folder_path(&scripts.folder, "self.lua")), 0);
    assert_int_equal(symlink("..", folder_path(&scripts.folder, "my squad/loop")), 0);
    assert_int_equal(symlink("a.lua.bak", folder_path(&scripts.folder, "linked.lua")), 0);
    assert_int_equal(mkfifo(folder_path(&scripts.folder, "pipe.lua"), 0600), 0);
#endif

    assert_int_equal(read_root(&scripts, "/"), WITS_OK);
    assert_modules(&scripts, "B;a;folder.lua.c;linked;my squad.兵士 é;z;");
    const script_file *file = wits_sources_find_module(scripts.sources, "my squad.兵士 é");
    assert_ptr_equal(wits_sources_find_path(scripts.sources, folder_path(&scripts.folder, "my squad/兵士 é.lua")),
                     file);
    assert_string_equal(file->text, "return 1");

    assert_int_equal(read_root(&scripts, "folder.lua/c.lua"), WITS_OK);
    assert_modules(&scripts, "c;");
    assert_int_equal(read_root(&scripts, "pipe.lua"), WITS_FILE_ERROR);
    finish(&scripts);
}

TEST(a_missing_or_empty_folder_is_an_error)
{
    project scripts;
    start(&scripts);
    assert_int_equal(read_root(&scripts, "ai"), WITS_FILE_ERROR);
    assert_contains(text_string(&scripts.errors), "/ai: no such file or folder\n");
    folder_write(&scripts.folder, "ai/notes.txt", "");
    assert_int_equal(read_root(&scripts, "ai"), WITS_FILE_ERROR);
    assert_contains(text_string(&scripts.errors), "/ai: holds no .lua files\n");
    finish(&scripts);
}

static void check_decoding(const char *bytes, size_t length, const char *expected, const char *error)
{
    project scripts;
    start(&scripts);
    folder_write_bytes(&scripts.folder, "a.lua", bytes, length);
    assert_int_equal(read_root(&scripts, ""), expected ? WITS_OK : WITS_SCRIPT_ERROR);
    if (expected) {
        assert_string_equal(wits_sources_file(scripts.sources, 0)->text, expected);
        assert_int_equal(wits_sources_file(scripts.sources, 0)->length, strlen(expected));
    } else {
        assert_contains(text_string(&scripts.errors), error);
    }
    finish(&scripts);
}

#define assert_read_as(bytes, expected) check_decoding(bytes, sizeof(bytes) - 1, expected, NULL)
#define assert_refused(bytes, error) check_decoding(bytes, sizeof(bytes) - 1, NULL, error)

TEST(marks_at_the_start_go_and_line_numbers_stay)
{
    assert_read_as("", "");
    assert_read_as("\xEF\xBB\xBFx = 1", "x = 1");
    assert_read_as("\xEF\xBB\xBF#!/usr/bin/lua\r\nx = 1\r\n", "\r\nx = 1\r\n");
    assert_read_as("#!lua", "");
}

TEST(utf16_is_read_in_either_order)
{
    assert_read_as("\xFF\xFEx\0\xE9\0\x75\x51\x3D\xD8\x00\xDE\n\0", "xé兵😀\n");
    assert_read_as("\xFE\xFF\0x\0\xE9\x51\x75\xD8\x3D\xDE\x00\0\n", "xé兵😀\n");
    assert_read_as("\xFF\xFE\x75\x51\x75\x51", "兵兵");
    assert_read_as("\xFF\xFE", "");
}

TEST(what_is_not_source_text_is_refused_by_name)
{
    assert_refused("x\0=\0001\0", "a.lua:1: this file looks like UTF-16");
    assert_refused("\xFF\xFE\0\0x\0\0\0", "a.lua:1: this file is UTF-32");
    assert_refused("\x1BLuaT\0\x19\x93", "a.lua:1: this file is compiled bytecode");
    assert_refused("\x1B[32mlocal", "a.lua:1: this file starts with an escape character");
    assert_refused("#!lua\n\x1BLuaT\0", "a.lua:1: this file is compiled bytecode");
    assert_refused("x = 1\r\n\r\ny\0\0\0", "a.lua:3: this line holds a NUL byte");
    assert_refused("\nsay 'wait -- caf\xE9'", "a.lua:2: this line is not valid UTF-8");
    assert_refused("\xFF\xFE\n\0\x3D\xD8", "a.lua:2: this line is not valid UTF-8");
}

TEST(an_older_encoding_is_harmless_in_a_comment)
{
    assert_read_as("say 'it\\'s' -- caf\xE9 cr\xE8me\nx = 'é'", "say 'it\\'s' -- caf? cr?me\nx = 'é'");
}

TEST(a_file_that_becomes_empty_is_refused_until_it_is_deleted)
{
    project scripts;
    start(&scripts);
    folder_write(&scripts.folder, "a.lua", "x = 1");
    folder_write(&scripts.folder, "new.lua", "");
    assert_int_equal(read_root(&scripts, ""), WITS_OK);
    const char *const blanks[] = {"\0\0\0", " \r\n", "\xEF\xBB\xBF"};
    for (size_t i = 0; i <= COUNT_OF(blanks); i++) {
        folder_write_bytes(&scripts.folder, "a.lua", blanks[i % COUNT_OF(blanks)], i < COUNT_OF(blanks) ? 3 : 0);
        assert_int_equal(read_root(&scripts, ""), WITS_SCRIPT_ERROR);
        assert_contains(text_string(&scripts.errors), "a.lua:1: this file is now empty");
        assert_contains(text_string(&scripts.errors), "delete it");
    }
    assert_int_equal(remove(folder_path(&scripts.folder, "a.lua")), 0);
    assert_int_equal(read_root(&scripts, ""), WITS_OK);
    assert_modules(&scripts, "new;");
    finish(&scripts);
}

/* `user` is how many scripts there are. With none, reading fails. */
static bool read_numbered(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    assert_string_equal(root, "pack");
    add(scripts, "readme.txt", "?", 1);
    add(scripts, "old/.trash/x.lua", "?", 1);
    for (int i = *(int *)user; i > 0; i--) {
        char path[32];
        snprintf(path, sizeof path, "./ai/%d.lua", i);
        add(scripts, path, "x = 1 and more", 5);
    }
    return *(int *)user > 0;
}

TEST(the_game_can_hand_over_the_scripts)
{
    project scripts;
    start(&scripts);
    int count = 2;
    assert_int_equal(read_origin(&scripts, (script_origin){"pack", read_numbered, &count}), WITS_OK);
    assert_modules(&scripts, "ai.1;ai.2;");
    assert_string_equal(wits_sources_find_path(scripts.sources, "pack/ai/2.lua")->text, "x = 1");
    count = 0;
    assert_int_equal(read_origin(&scripts, (script_origin){"pack", read_numbered, &count}), WITS_FILE_ERROR);
    finish(&scripts);
}

TEST(only_what_passes_a_limit_is_refused)
{
    project scripts;
    start(&scripts);
    int count = 4096;
    assert_int_equal(read_origin(&scripts, (script_origin){"pack", read_numbered, &count}), WITS_OK);
    count++;
    assert_int_equal(read_origin(&scripts, (script_origin){"pack", read_numbered, &count}), WITS_LIMIT);
    assert_string_equal(text_string(&scripts.errors), "pack: holds more than 4096 scripts, which is the limit\n");

    char deep[128] = "";
    for (size_t depth = 1; depth <= 33; depth++) {
        snprintf(deep + 2 * (depth - 1), 16, "d/a.lua");
        folder_write(&scripts.folder, deep, "");
        assert_int_equal(read_root(&scripts, ""), depth <= 32 ? WITS_OK : WITS_LIMIT);
    }

    char *zeros = calloc((8 << 20) + 1, 1);
    folder_write_bytes(&scripts.folder, "d/a.lua", zeros, (8 << 20) + 1);
    free(zeros);
    assert_int_equal(read_root(&scripts, "d/a.lua"), WITS_FILE_ERROR);
    assert_contains(text_string(&scripts.errors), "a.lua: is larger than 8 MiB");
    finish(&scripts);
}

/* `user` is how many bytes of spaces there are, in scripts of the largest size. */
static bool read_spaces(void *user, const char *root, wits_add_script_fn add, void *scripts)
{
    (void)root;
    static char spaces[8 << 20];
    memset(spaces, ' ', sizeof spaces);
    char path[] = "a.lua";
    for (size_t added = 0, all = *(size_t *)user; added < all; added += sizeof spaces, path[0]++)
        add(scripts, path, spaces, all - added < sizeof spaces ? all - added : sizeof spaces);
    return true;
}

TEST(all_the_scripts_together_have_a_limit)
{
    project scripts;
    start(&scripts);
    size_t bytes = (64 << 20) + 1;
    assert_int_equal(read_origin(&scripts, (script_origin){"pack", read_spaces, &bytes}), WITS_LIMIT);
    assert_string_equal(text_string(&scripts.errors), "pack: holds more than 64 MiB of scripts, which is the limit\n");
    bytes--;
    assert_int_equal(read_origin(&scripts, (script_origin){"pack", read_spaces, &bytes}), WITS_OK);
    finish(&scripts);
}

TEST(every_stock_script_is_inside_the_library)
{
    project scripts;
    start(&scripts);
    assert_int_equal(read_origin(&scripts, (script_origin){.root = "lua/wits"}), WITS_OK);
    size_t on_disk = 0;
    size_t inside = 0;
    for (const script_file *file = NULL; (file = wits_sources_next(scripts.sources, file));) {
        inside += file->stock;
        if (file->stock || strncmp(file->module, "types.", 6) == 0)
            continue;
        on_disk++;
        char module[128];
        snprintf(module, sizeof module, "wits.%s", file->module);
        const script_file *stock = wits_sources_find_module(scripts.sources, module);
        assert_non_null(stock);
        assert_string_equal(stock->text, file->text);
        assert_ptr_equal(wits_sources_find_path(scripts.sources, file->path + strlen("lua/")), stock);
    }
    assert_int_equal(inside, on_disk);
    finish(&scripts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_gives_its_scripts_in_order_and_not_what_editors_leave),
        cmocka_unit_test(a_missing_or_empty_folder_is_an_error),
        cmocka_unit_test(marks_at_the_start_go_and_line_numbers_stay),
        cmocka_unit_test(utf16_is_read_in_either_order),
        cmocka_unit_test(what_is_not_source_text_is_refused_by_name),
        cmocka_unit_test(an_older_encoding_is_harmless_in_a_comment),
        cmocka_unit_test(a_file_that_becomes_empty_is_refused_until_it_is_deleted),
        cmocka_unit_test(the_game_can_hand_over_the_scripts),
        cmocka_unit_test(only_what_passes_a_limit_is_refused),
        cmocka_unit_test(all_the_scripts_together_have_a_limit),
        cmocka_unit_test(every_stock_script_is_inside_the_library),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
