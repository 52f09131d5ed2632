/* `wits.data`: the rows of a spreadsheet, as Lua tables. */
#include "script/sandbox/budget.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/libraries.h"
#include "script/sources/sheets.h"
#include "support/csv.h"
#include "support/sort.h"

enum {
    MOST_COLUMNS = 256,
    PROBLEM_BYTES = 1500,
    /* Work: for each byte of the sheet, each of its rows and each value. */
    BYTE_PRICE = 2,
    ROW_PRICE = 20,
    VALUE_PRICE = 20
};

enum {
    ARGUMENT_PATH = 1,
    ARGUMENT_COLUMNS
};

typedef enum column_type {
    COLUMN_STRING,
    COLUMN_NUMBER,
    COLUMN_BOOLEAN
} column_type;

static int compare_columns(const void *a, const void *b)
{
    return strcmp(((const csv_column *)a)->name, ((const csv_column *)b)->name);
}

/* Pushes a userdata with the columns, sorted, so that the first fault is the same in every run. */
static csv_column *push_columns(lua_State *lua, uint32_t *count)
{
    bool are_names = lua_istable(lua, ARGUMENT_COLUMNS);
    *count = 0;
    for (lua_pushnil(lua); are_names && *count <= MOST_COLUMNS && lua_next(lua, ARGUMENT_COLUMNS); lua_pop(lua, 1)) {
        are_names = lua_type(lua, -2) == LUA_TSTRING;
        ++*count;
    }
    if (!are_names || *count == 0 || *count > MOST_COLUMNS)
        luaL_error(lua,
                   "a sheet is read with a table of 1 to %d columns, as in { name = \"string\", damage = \"number\" }",
                   (int)MOST_COLUMNS);
    lua_settop(lua, ARGUMENT_COLUMNS);
    csv_column *columns = lua_newuserdatauv(lua, *count * sizeof *columns, 0);
    csv_column *next = columns;
    for (lua_pushnil(lua); lua_next(lua, ARGUMENT_COLUMNS); lua_pop(lua, 1))
        *next++ = (csv_column){.name = lua_tostring(lua, -2)};
    wits_sort(columns, *count, sizeof *columns, compare_columns);
    return columns;
}

static column_type type_of(lua_State *lua, const char *column)
{
    static const char *const names[] = {
        [COLUMN_STRING] = "string", [COLUMN_NUMBER] = "number", [COLUMN_BOOLEAN] = "boolean"};
    lua_pushstring(lua, column);
    const char *given = lua_rawget(lua, ARGUMENT_COLUMNS) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    size_t type = 0;
    while (type < COUNT_OF(names) && strcmp(given, names[type]) != 0)
        type++;
    if (type == COUNT_OF(names))
        luaL_error(lua, "the type of column \"%s\" has to be \"string\", \"number\" or \"boolean\"", column);
    lua_pop(lua, 1);
    return (column_type)type;
}

static const script_file *open_sheet(lua_State *lua, const char *name)
{
    sandbox *box = sandbox_of(lua);
    text problem = {.memory = box->memory};
    bool is_located;
    const script_file *file = wits_sheets_open(wits_sources_sheets(box->sources), name, &problem, &is_located);
    bool is_out_of_memory = problem.failed;
    char message[PROBLEM_BYTES];
    wits_format(message, sizeof message, "%s", text_string(&problem));
    wits_text_dispose(&problem);
    if (is_out_of_memory) {
        box->call.heap_refused = true;
        wits_errors_note_no_memory(box);
        wits_budget_stop(lua);
    }
    if (!file) {
        wits_sandbox_pay(lua, 10000); /* for seeking a spelling */
        if (!is_located)
            luaL_error(lua, "%s", message);
        lua_pushstring(lua, message);
        lua_error(lua);
    }
    return file;
}

static bool push_cell(lua_State *lua, csv_reader *csv, const csv_column *column, column_type type)
{
    wits_value value;
    if (type == COLUMN_STRING) {
        luaL_Buffer buffer;
        char *room = luaL_buffinitsize(lua, &buffer, column->cell.length + 1);
        luaL_pushresultsize(&buffer, wits_csv_copy(&column->cell, room));
    } else if (!(type == COLUMN_NUMBER ? wits_csv_number : wits_csv_boolean)(csv, column, &value)) {
        return false;
    } else if (value.type == WITS_BOOLEAN) {
        lua_pushboolean(lua, value.as.boolean);
    } else if (value.type == WITS_INTEGER) {
        lua_pushinteger(lua, value.as.integer);
    } else {
        lua_pushnumber(lua, value.as.number);
    }
    return true;
}

static bool push_row(lua_State *lua, csv_reader *csv, const uint8_t *types)
{
    wits_sandbox_pay(lua, ROW_PRICE + csv->column_count);
    lua_newtable(lua);
    for (uint32_t i = 0; i < csv->column_count; i++) {
        const csv_column *column = &csv->columns[i];
        if (column->cell.length == 0)
            continue;
        wits_sandbox_pay(lua, VALUE_PRICE);
        if (!push_cell(lua, csv, column, (column_type)types[i]))
            return false;
        lua_setfield(lua, -2, column->name);
    }
    return true;
}

int wits_sandbox_read_sheet(lua_State *lua)
{
    if (!sandbox_of(lua)->loading)
        return luaL_error(lua, "a sheet can only be read while the scripts load, not from a callback");
    if (lua_type(lua, ARGUMENT_PATH) != LUA_TSTRING)
        return luaL_error(lua, "a sheet is read by its path, such as \"guns.csv\"");
    lua_settop(lua, ARGUMENT_COLUMNS);
    uint32_t count;
    csv_column *columns = push_columns(lua, &count);
    uint8_t types[MOST_COLUMNS] = {0};
    for (uint32_t i = 0; i < count; i++)
        types[i] = (uint8_t)type_of(lua, columns[i].name);
    wits_sandbox_pay(lua, 100 + (uint64_t)count * VALUE_PRICE);
    const script_file *file = open_sheet(lua, lua_tostring(lua, ARGUMENT_PATH));
    wits_sandbox_pay(lua, (uint64_t)file->length * (BYTE_PRICE + count / 16));

    csv_reader csv;
    lua_newtable(lua);
    if (wits_csv_open(&csv, file->text, file->length, columns, count))
        for (lua_Integer rows = 0; wits_csv_next_row(&csv) && push_row(lua, &csv, types);)
            lua_rawseti(lua, -2, ++rows);
    if (!csv.fault[0])
        return 1;
    lua_pushfstring(lua, "%s:%d: %s", file->path, (int)csv.fault_line, csv.fault);
    return lua_error(lua);
}
