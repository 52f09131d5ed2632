/* Spreadsheets, read as wits.data reads them. */
#include "fuzz/harness.h"
#include "script/sources/encoding.h"
#include "support/csv.h"
#include "support/utf8.h"

static bool read_row(csv_reader *csv, char *room)
{
    const csv_column *columns = csv->columns;
    wits_value value;
    for (uint32_t i = 0; i < csv->column_count; i++) {
        size_t length = wits_csv_copy(&columns[i].cell, room);
        assert_true(length <= columns[i].cell.length && strlen(room) == length && !strchr(room, '\r'));
        assert_true(length == 0 || (!strchr(" \t\n", room[0]) && !strchr(" \t\n", room[length - 1])));
        assert_int_equal(wits_utf8_whole(room, length), length);
        assert_in_range(columns[i].cell.line, csv->row_line, csv->line);
    }
    if (columns[1].cell.length > 0) {
        if (!wits_csv_number(csv, &columns[1], &value))
            return false;
        assert_true(value.type == WITS_INTEGER || isfinite(value.as.number));
    }
    return columns[2].cell.length == 0 || wits_csv_boolean(csv, &columns[2], &value);
}

static bool try_sheet(const uint8_t *bytes, size_t length)
{
    arena pool = {0};
    script_file file = {.sheet = true};
    encoding_fault fault;
    assert_true(wits_encoding_decode(&pool, length ? (const char *)bytes : "", length, &file, &fault));
    char *room = wits_arena_alloc(&pool, file.length + 1, 1);
    assert_non_null(room);
    csv_column columns[] = {{.name = "name"}, {.name = "n"}, {.name = "b", .is_optional = true}};
    csv_reader csv = {0};
    if (!fault.reason && wits_csv_open(&csv, file.text, file.length, columns, COUNT_OF(columns)))
        while (wits_csv_next_row(&csv) && read_row(&csv, room))
            continue;
    if (csv.fault[0])
        assert_in_range(csv.fault_line, 1, file.length + 1);
    wits_arena_dispose(&pool);
    return !fault.reason && !csv.fault[0];
}

static void sow_sheets(take_seed_fn take, void *user)
{
    static const char *const seeds[] = {
        "name,n,b\nrifle,12.5,true\n\"a \"\"b\"\"\nc\",\"1,234.5\",0\n",
        "\xEF\xBB\xBFsep=;\r\nTitle\r\n;;\r\nName;N;B\r\n\xC2\xA0x;-1\xE2\x80\xAF"
        "234,5E+3;Yes\r\n",
        "n\tother\tname\r.5\t\"x\" y\tz\t\t\r",
    };
    for (size_t i = 0; i < COUNT_OF(seeds); i++)
        take(user, (const uint8_t *)seeds[i], strlen(seeds[i]));
}

const harness sheet_harness = {"sheets", try_sheet, sow_sheets, NULL};
