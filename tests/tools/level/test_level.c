/* Reading ASCII levels and Moving AI maps. */
#include "helpers/folder.h"
#include "helpers/testing.h"
#include "level/level.h"

#include <stdio.h>
#include <stdlib.h>

static const char yard[] = "#####\n#g.@+\n#=g.\n####\n";
static const char yard_as_read[] = "#####\n#...+\n#=...\n####.\ng1@1,1 @1@3,1 g2@2,2 ";
static const char cave[] = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
static const char cave_as_read[] = "...#\n##~.\n";

/* The terrain, then the objects. */
static void check_level(level *loaded, const char *expected)
{
    char text[512];
    size_t length = 0;
    for (int32_t y = 0; y < wits_grid_height(loaded->grid); y++) {
        for (int32_t x = 0; x < wits_grid_width(loaded->grid); x++)
            text[length++] = level_terrain_symbol(wits_grid_terrain(loaded->grid, wits_cell_of(x, y)));
        text[length++] = '\n';
    }
    text[length] = '\0';
    for (size_t i = 0; i < loaded->object_count; i++) {
        const level_object *object = &loaded->objects[i];
        length += (size_t)snprintf(text + length, sizeof text - length, "%s@%d,%d ", object->name, (int)object->cell.x,
                                   (int)object->cell.y);
    }
    assert_string_equal(text, expected);
    level_dispose(loaded);
}

static void check_bytes(const void *bytes, size_t length, const char *expected)
{
    level loaded;
    wits_error error;
    if (!level_parse(&loaded, "a.txt", bytes, length, NULL, &error))
        fail_msg("%s", error.message);
    check_level(&loaded, expected);
}

static void check_text(const char *text, const char *expected)
{
    check_bytes(text, strlen(text), expected);
}

static void check_bytes_refused(const void *bytes, size_t length, const char *message)
{
    level loaded;
    wits_error error;
    assert_false(level_parse(&loaded, "a.txt", bytes, length, NULL, &error));
    assert_contains(error.message, message);
    assert_true(!loaded.grid && !loaded.objects && loaded.object_count == 0);
}

static void check_refused(const char *text, const char *message)
{
    check_bytes_refused(text, strlen(text), message);
}

TEST(each_terrain_character_is_its_terrain)
{
    static const char row[] = "# .=~|-:/+%";
    static const wits_terrain expected[] = {WITS_TERRAIN_WALL,        WITS_TERRAIN_FLOOR,       WITS_TERRAIN_FLOOR,
                                            WITS_TERRAIN_LOW_COVER,   WITS_TERRAIN_PIT,         WITS_TERRAIN_WINDOW,
                                            WITS_TERRAIN_WINDOW,      WITS_TERRAIN_OPEN_WINDOW, WITS_TERRAIN_OPEN_DOOR,
                                            WITS_TERRAIN_CLOSED_DOOR, WITS_TERRAIN_LOCKED_DOOR};
    level loaded;
    assert_true(level_parse(&loaded, "a.txt", row, strlen(row), NULL, NULL));
    for (int32_t x = 0; row[x]; x++)
        assert_int_equal(wits_grid_terrain(loaded.grid, wits_cell_of(x, 0)), expected[x]);
    assert_string_equal(level_format_name(loaded.format), "ascii");
    check_level(&loaded, "#..=~||:/+%\n");
}

TEST(a_marker_has_its_kind_line_and_position)
{
    wits_grid_config config = wits_default_grid_config();
    config.cell_size = 2;
    level loaded;
    assert_true(level_parse(&loaded, "a.txt", "\n#\n.\"", 5, &config, NULL));
    assert_int_equal(loaded.object_count, 1);
    assert_string_equal(loaded.objects[0].kind, "\"");
    assert_int_equal(loaded.objects[0].line, 3);
    assert_true(loaded.objects[0].position.x == 3 && loaded.objects[0].position.y == 3);
    level_dispose(&loaded);
}

typedef struct saving {
    const char *before, *line_end, *after;
} saving;

static size_t save_as(const char *text, saving way, char *saved, size_t room)
{
    size_t length = (size_t)snprintf(saved, room, "%s", way.before);
    for (; text[1]; text++)
        length +=
            (size_t)snprintf(saved + length, room - length, "%s", *text == '\n' ? way.line_end : (char[]){*text, 0});
    return length + (size_t)snprintf(saved + length, room - length, "%s", way.after);
}

static void check_every_saving(const char *text, const char *expected)
{
    static const saving ways[] = {
        {"", "\n", "\n"},         {"", "\r\n", "\r\n"},
        {"", "\r", "\r"},         {"", "\n", ""},
        {"", " \t\n", "  \n"},    {"\n \n", "\n", "\n\n \n"},
        {"", "\r\n", "\r\n\x1A"}, {"\xEF\xBB\xBF", "\xC2\xA0\n", "\n"},
    };
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        char saved[256];
        size_t length = save_as(text, ways[i], saved, sizeof saved);
        check_bytes(saved, length, expected);
        for (size_t high = 0; high < 2 && (unsigned char)saved[0] < 0x80; high++) {
            unsigned char wide[512] = {0};
            wide[high] = 0xFE;
            wide[1 - high] = 0xFF;
            for (size_t at = 0; at < length; at++)
                wide[3 + 2 * at - high] = (unsigned char)saved[at];
            check_bytes(wide, 2 * length + 2, expected);
            check_bytes(wide + 2, 2 * length, expected);
        }
    }
}

TEST(a_file_reads_the_same_however_it_was_saved)
{
    check_every_saving(yard, yard_as_read);
    check_every_saving(cave, cave_as_read);
}

TEST(short_and_blank_rows_go_on_as_floor)
{
    check_text("  ##\n\n#\n", "..##\n....\n#...\n");
    check_text("#\xC2\xA0#", "#.#\n");
}

TEST(a_character_that_cannot_be_a_cell_is_refused_with_its_place)
{
    check_refused("##\r\n#\t#\r\n", "a.txt:2: the tab in column 2 has no set width");
    check_refused("##\r##\xE2\x96\x88", "a.txt:2: \"\xE2\x96\x88\" (U+2588) in column 3 cannot be a cell");
    check_refused("#\xE9#", "a.txt:1: byte 0xE9 in column 2");
    check_refused("#\xC0\xA3", "a.txt:1: byte 0xC0 in column 2");
    check_refused("#\x1B[0m", "a.txt:1: control character U+001B in column 2");
    check_bytes_refused("\xFF\xFE#\0\n\0\x3D\xD8\x00\xDE", 10, "a.txt:2: \"\xF0\x9F\x98\x80\" (U+1F600) in column 1");
}

TEST(a_file_that_is_no_level_is_refused_by_name)
{
    check_refused("", "a.txt:1: the level is empty");
    check_refused(" \n\n", "a.txt:1: the level is empty");
    check_refused("\nThe guards keep to the east side of the warehouse, and the intruder comes in by the office.",
                  "a.txt:2: this looks like text, not a level");
    check_bytes_refused("\x89PNG\r\n\x1A\n\0\0", 10, "a.txt:3: the file is not text");
    check_bytes_refused("\xFF\xFE\0\0#\0\0\0", 8, "a.txt:1: the file is UTF-32");
    check_bytes_refused("\xFF\xFE#\0#", 5, "a.txt:1: the file is UTF-16 but ends in half a character");
}

TEST(a_moving_ai_header_may_be_in_any_order_and_case)
{
    check_text("WIDTH\t4\nHeight  2\n\nMap\n.GS@\n\n OTW.", cave_as_read);
}

TEST(a_faulty_moving_ai_map_is_refused_with_its_line)
{
    check_refused("type hex\nheight 1\nwidth 1\nmap\n.", "a.txt:1: the type must be \"octile\", not \"hex\"");
    check_refused("My map\ntype octile\n", "a.txt:1: a Moving AI header has");
    check_refused("type octile\nheight 1.5\n", "a.txt:2: the height must be a whole number from 1 to 4096");
    check_refused("type octile\nwidth 99999999999999999999\n", "a.txt:2: the width must be a whole number");
    check_refused("type octile\nwidth 1\nwidth 1\n", "a.txt:3: the width is given twice");
    check_refused("type octile\nwidth 1\nmap\n.", "a.txt:3: the header gives no height");
    check_refused("type octile\nwidth 1\n", "a.txt:2: the file ends before the line \"map\"");
    check_refused("height 4096\nwidth 4096\nmap\n", "a.txt:3: 4096 by 4096 cells is over the limit");
    check_refused("height 2\nwidth 2\nmap\n..\n.\n", "a.txt:5: the row has 1 cells, but the header's width is 2");
    check_refused("height 2\nwidth 2\nmap\n..\n", "a.txt:4: the file ends after 1 rows");
    check_refused("height 1\nwidth 2\nmap\n..\n..\n", "a.txt:5: there are more rows");
    check_refused("height 1\nwidth 2\nmap\n.#\n", "a.txt:4: \"#\" (U+0023) in column 2 is not Moving AI terrain");
}

static char *filled(char symbol, size_t width, size_t height)
{
    char *text = test_calloc((width + 1) * height + 1, 1);
    for (size_t y = 0; y < height; y++) {
        memset(text + y * (width + 1), symbol, width);
        text[y * (width + 1) + width] = '\n';
    }
    return text;
}

static void check_limit(char symbol, size_t width, size_t height, const char *message)
{
    char *text = filled(symbol, width, height);
    level loaded = {0};
    if (message)
        check_refused(text, message);
    else
        assert_true(level_parse(&loaded, "a.txt", text, strlen(text), NULL, NULL));
    level_dispose(&loaded);
    test_free(text);
}

TEST(only_a_level_past_a_limit_is_refused)
{
    check_limit('#', 4096, 2, NULL);
    check_limit('#', 4097, 2, "a.txt:1: 4097 by 2 cells is over the limit");
    check_limit('#', 1, 4097, "a.txt:4097: 1 by 4097 cells is over the limit");
    check_limit('g', 1000, 100, NULL);
    check_limit('g', 1000, 101, "a.txt:101: a level may hold 100000 objects");
    check_limit(' ', LEVEL_MAX_BYTES, 1, "a.txt: a level file may be at most 64 MiB");
}

TEST(a_level_is_loaded_from_a_file_and_a_missing_one_is_named)
{
    scratch_folder folder;
    folder_create(&folder);
    folder_write(&folder, "my cave.txt", cave);
    level loaded;
    wits_error error;
    assert_true(level_load(&loaded, folder_path(&folder, "my cave.txt"), NULL, &error));
    assert_string_equal(level_format_name(loaded.format), "movingai");
    check_level(&loaded, cave_as_read);
    assert_false(level_load(&loaded, folder_path(&folder, "gone.map"), NULL, &error));
    assert_contains(error.message, "gone.map: cannot open the level");
    assert_false(level_load(&loaded, folder.path, NULL, &error));
    assert_int_equal(error.status, WITS_FILE_ERROR);
    folder_delete(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_terrain_character_is_its_terrain),
        cmocka_unit_test(a_marker_has_its_kind_line_and_position),
        cmocka_unit_test(a_file_reads_the_same_however_it_was_saved),
        cmocka_unit_test(short_and_blank_rows_go_on_as_floor),
        cmocka_unit_test(a_character_that_cannot_be_a_cell_is_refused_with_its_place),
        cmocka_unit_test(a_file_that_is_no_level_is_refused_by_name),
        cmocka_unit_test(a_moving_ai_header_may_be_in_any_order_and_case),
        cmocka_unit_test(a_faulty_moving_ai_map_is_refused_with_its_line),
        cmocka_unit_test(only_a_level_past_a_limit_is_refused),
        cmocka_unit_test(a_level_is_loaded_from_a_file_and_a_missing_one_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
