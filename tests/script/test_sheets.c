/* wits.data: what a sheet is read as, and how it is watched, packed and refused. */
#include "helpers/game.h"
#include "script/sources/sheets.h"

#include <stdio.h>
#include <stdlib.h>

/* Prints the rows of guns.csv as "name|damage|loud/...". A float has a decimal point or an exponent. */
static const char lister[] =
    "local wits = require 'wits'\n"
    "local rows = {}\n"
    "for i, gun in ipairs(wits.data('guns.csv', { name = 'string', damage = 'number', loud = 'boolean' })) do\n"
    "  rows[i] = ('%s|%s|%s'):format(gun.name, gun.damage, gun.loud):gsub('\\n', '~')\n"
    "end\n"
    "print(table.concat(rows, '/'))\n";

typedef struct pack {
    const char *script, *sheet;
    size_t length;
    const char *stray;
    char heard[2048]; /* the latest line of the log */
} pack;

static bool read_pack(void *user, const char *root, wits_add_script_fn add, void *list)
{
    const pack *files = user;
    (void)root;
    add(list, "main.lua", files->script, strlen(files->script));
    if (files->sheet)
        add(list, "guns.csv", files->sheet, files->length ? files->length : strlen(files->sheet));
    if (files->stray)
        add(list, "stray.csv", files->stray, strlen(files->stray));
    return true;
}

static void hear(void *user, wits_log_level level, const char *message)
{
    pack *files = user;
    snprintf(files->heard, sizeof files->heard, "%s", level == WITS_LOG_PRINT ? strstr(message, ": ") + 2 : message);
}

/* `root` is NULL for the pack. */
static wits_runtime *open_runtime(pack *files, const char *root)
{
    wits_config config = wits_default_config();
    config.scripts = root ? root : "ai";
    config.read_scripts = root ? NULL : read_pack;
    config.watch = true;
    config.log = hear;
    config.user = files;
    return wits_create(&config, NULL);
}

/* What the script prints, or its error. */
static const char *outcome_of(const char *script, const char *sheet, size_t length)
{
    static pack files;
    files = (pack){.script = script, .sheet = sheet, .length = length};
    wits_destroy(open_runtime(&files, NULL));
    return files.heard;
}

static const char *rows_of(const char *sheet)
{
    return outcome_of(lister, sheet, 0);
}

static const char *damage_of(char separator, const char *cell)
{
    char sheet[1024];
    snprintf(sheet, sizeof sheet, "name%cloud%cdamage\n%c%c\"%s\"\n", separator, separator, separator, separator, cell);
    return rows_of(sheet);
}

TEST(every_way_of_saving_gives_the_same_rows)
{
    static const char *const sheets[] = {
        "name,damage,loud\nrifle,12.5,true\n007,3,false\n",
        "name,damage,loud\rrifle,12.5,true\r007,3,false",
        "\xEF\xBB\xBFName;DAMAGE;Loud\r\nrifle;12,5;Yes\r\n007;3;NO\r\n",
        "sep=;\r\nname;damage;loud\r\nrifle;12,5;1\r\n007;3,0;0\r\n",
        "sep=|\nname|damage|loud\nrifle|12.5|1\n007|3|0\n",
        "loud\tname\tdamage\nTRUE\trifle\t12,5\nFALSE\t007\t3\n",
        "\"name\",\"damage\",\"loud\"\n\" rifle \",\"12,5\",\"true\"\n \"007\" , 3\xC2\xA0, false\n",
        "# Guns; \"5\"\" and up\n\"name, damage\n\n,,,\n,name,notes,damage,loud\n,rifle,\"a,\nb\",12.5,yes\n,,,,\n"
        ",,only a note,,\n\n,007,,3,no,beyond\n",
    };
    for (size_t i = 0; i < sizeof sheets / sizeof *sheets; i++)
        assert_string_equal(rows_of(sheets[i]), "rifle|12.5|true/007|3|false");
    static const char wide[] = "\xFF\xFEn\0a\0m\0e\0\t\0d\0a\0m\0a\0g\0e\0\t\0l\0o\0u\0d\0\n\0\xE9\0";
    assert_string_equal(outcome_of(lister, wide, sizeof wide - 1), "é|nil|nil");
}

TEST(a_string_stays_as_typed_and_an_empty_cell_is_nil)
{
    assert_string_equal(
        rows_of("name,damage,loud\r\n\"a \"\"b\"\",\r\nc\",,\r\n\"Big\" Joe\r\n5\" gun,1\r\n\" \",2\r\n"),
        "a \"b\",~c|nil|nil/\"Big\" Joe|nil|nil/5\" gun|1|nil/nil|2|nil");
    assert_string_equal(rows_of("name,damage,loud\n"), "");
}

TEST(one_declared_column_finds_the_separator_and_one_column_has_none)
{
    const char *script = "print(require 'wits'.data('guns.csv', { ['урон'] = 'number' })[1]['урон'])";
    assert_string_equal(outcome_of(script, "name;УРОН\na,b;1,5\n", 0), "1.5");
    assert_string_equal(outcome_of(script, "Урон\n1,5\n", 0), "1.5");
}

TEST(numbers_are_read_with_either_decimal_mark)
{
    static const char *const cases[][2] = {
        {"0,125", "0.125"},
        {"0.125", "0.125"},
        {"1234,567", "1234.567"},
        {"1,2340", "1.234"},
        {"-2,50", "-2.5"},
        {"−4", "-4"},
        {"+.5", "0.5"},
        {"7.", "7"},
        {"007", "7"},
        {"1E+03", "1000"},
        {"1,234E-2", "0.01234"},
        {"1,234.5", "1234.5"},
        {"1.234,5", "1234.5"},
        {"1,234,567", "1234567"},
        {"1\xE2\x80\xAF"
         "234,5",
         "1234.5"},
        {"1'234", "1234"},
        {"-0.0", "0"},
        {"9007199254740993", "9007199254740993"},
        {"1e30", "1e+30"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char expected[64];
        snprintf(expected, sizeof expected, "nil|%s|nil", cases[i][1]);
        for (const char *separator = ",;\t"; *separator; separator++)
            assert_string_equal(damage_of(*separator, cases[i][0]), expected);
    }
    assert_string_equal(damage_of(',', "1.234"), "nil|1.234|nil");
    assert_string_equal(damage_of('\t', "1.234"), "nil|1.234|nil");
}

TEST(a_number_that_is_ambiguous_or_is_none_is_refused)
{
    for (const char *separator = ",;\t"; *separator; separator++)
        assert_string_equal(damage_of(*separator, "-1,234"),
                            "ai/guns.csv:2: column \"damage\" has \"-1,234\", which is "
                            "ambiguous: write -1234 if it is whole, or else -1,2340");
    assert_contains(damage_of(';', "1.234"), "is ambiguous");
    static const char *const wrong[] = {"ten", "0x10", "nan", "inf", "1.2.3", "1,23,456", "1 2",      "-",
                                        ".",   "1e",   "--1", "5%",  "#REF!", "1,2.5",    "12 345 6", "1e+"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_contains(damage_of(',', wrong[i]), "which is not a number");
    assert_contains(damage_of(',', "1e999"), "too large");
    assert_contains(rows_of("name,loud,damage\nrifle,no,12,5\n"), "put a number with a comma in quotes");
}

TEST(a_fault_is_at_its_physical_line)
{
    assert_string_equal(rows_of("Guns\r\nname,damage,loud\r\n\"a\r\nb\",1,no\r\n\"c\r\nd\",2,maybe\r\n"),
                        "ai/guns.csv:6: column \"loud\" has \"maybe\", which is not true, false, yes, no, 1 or 0");
    assert_string_equal(rows_of("Guns\nname;damge;loud\n"), "ai/guns.csv:2: the header has no column \"damage\"");
    assert_contains(rows_of("\n"), "ai/guns.csv:1: there is no header");
    assert_contains(rows_of("name,damage,loud,Damage\n"), "ai/guns.csv:1: column \"damage\" is in the header twice");
    assert_contains(rows_of("name,damage,loud\n\"a,1,no\n\"b\",2,no\n"), "ai/guns.csv:2: a cell starts with a quote");
    assert_contains(rows_of("name,damage,loud\na,1,no\n\"b,2"), "ai/guns.csv:3: a cell starts with a quote");
    assert_contains(rows_of("name,damage,loud\n-- \xE9p\xE9\n"),
                    "ai/guns.csv:2: this line is not valid UTF-8; save it as \"CSV UTF-8\"");
    assert_contains(rows_of("PK\3\4\x14"), "ai/guns.csv:1: this file is a workbook");
}

TEST(a_wrong_call_is_refused_at_the_scripts_line)
{
    static const char *const cases[][2] = {
        {"data('gun.csv', { a = 'string' })", "there is no sheet ai/gun.csv (did you mean \"guns.csv\"?)"},
        {"data('../guns.csv', { a = 'string' })", "has to be a path inside the folder"},
        {"data('guns.xlsx', { a = 'string' })", "has to end in .csv or .tsv"},
        {"data('guns.csv', { a = 'integer' })", "the type of column \"a\" has to be"},
        {"data('guns.csv', { 'a' })", "a table of 1 to 256 columns"},
        {"data('guns.csv')", "a table of 1 to 256 columns"},
        {"data()", "by its path"},
        {"for i = 1, 1025 do pcall(data, i .. '.csv', { a = 'string' }) end data('guns.csv', { a = 'string' })",
         "one load may read 1024 sheets"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char script[256];
        snprintf(script, sizeof script, "local data = require 'wits'.data\n%s", cases[i][0]);
        const char *said = outcome_of(script, "a\n", 0);
        assert_contains(said, "ai/main.lua:2: ");
        assert_contains(said, cases[i][1]);
    }
}

/* Ticks this long need no second look. */
static int reloads_in_a_while(wits_runtime *ai)
{
    int reloads = 0;
    for (int i = 0; i < 3; i++) {
        assert_int_equal(wits_tick(ai, 0.2), WITS_OK);
        for (const wits_event *event; (event = wits_next_event(ai));)
            reloads += event->type == WITS_EVENT_RELOAD;
    }
    return reloads;
}

static void save(pack *files, scratch_folder *folder, const char *name, const char *content)
{
    *(name[0] == 'g' ? &files->sheet : &files->stray) = content;
    if (content)
        folder_write(folder, name, content);
    else
        assert_int_equal(remove(folder_path(folder, name)), 0);
}

TEST(saving_a_sheet_reloads_once_and_a_stray_one_is_ignored)
{
    for (int way = 0; way < 3; way++) {
        scratch_folder folder;
        folder_create(&folder);
        pack files = {.script = lister};
        folder_write(&folder, "main.lua", lister);
        save(&files, &folder, "guns.csv", "name,damage,loud\nrifle,1,no\n");
        save(&files, &folder, "stray.csv", "\xE9\"");
        const char *roots[] = {NULL, folder.path, folder_path(&folder, "main.lua")};
        wits_runtime *ai = open_runtime(&files, roots[way]);
        assert_non_null(ai);
        save(&files, &folder, "stray.csv", "");
        assert_int_equal(reloads_in_a_while(ai), 0);
        save(&files, &folder, "guns.csv", "name,damage,loud\nrifle,22,no\n");
        assert_int_equal(reloads_in_a_while(ai), 1);
        assert_string_equal(files.heard, "rifle|22|false");
        save(&files, &folder, "guns.csv", NULL);
        assert_int_equal(reloads_in_a_while(ai), 1);
        assert_contains(files.heard, "there is no sheet");
        save(&files, &folder, "guns.csv", "name,damage,loud\nrifle,333,no\n");
        assert_int_equal(reloads_in_a_while(ai), 1);
        assert_string_equal(files.heard, "rifle|333|false");
        wits_destroy(ai);
        folder_delete(&folder);
    }
}

TEST(a_sheet_over_the_limit_is_refused_only_if_it_is_read)
{
    char *large = calloc(MOST_SHEET_BYTES + 2, 1);
    assert_non_null(large);
    memset(large, '\n', MOST_SHEET_BYTES + 1);
    assert_contains(rows_of(large), "larger than 8 MiB");
    assert_string_equal(outcome_of("print 'loaded'", large, 0), "loaded");
    free(large);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_saving_gives_the_same_rows),
        cmocka_unit_test(a_string_stays_as_typed_and_an_empty_cell_is_nil),
        cmocka_unit_test(one_declared_column_finds_the_separator_and_one_column_has_none),
        cmocka_unit_test(numbers_are_read_with_either_decimal_mark),
        cmocka_unit_test(a_number_that_is_ambiguous_or_is_none_is_refused),
        cmocka_unit_test(a_fault_is_at_its_physical_line),
        cmocka_unit_test(a_wrong_call_is_refused_at_the_scripts_line),
        cmocka_unit_test(saving_a_sheet_reloads_once_and_a_stray_one_is_ignored),
        cmocka_unit_test(a_sheet_over_the_limit_is_refused_only_if_it_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
