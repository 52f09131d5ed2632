/* The `string` and `utf8` of scripts: paid for by length, and free of addresses and the locale. */
#include "script/sandbox/budget.h"
#include "script/sandbox/errors.h"
#include "script/sandbox/libraries.h"

#include <lualib.h>
#include <math.h>
#include <stdlib.h>

static int pay_for_conversion(lua_State *lua)
{
    wits_budget_pay_for_number(lua, 1);
    return call_original(lua);
}

static const char *read_subject(lua_State *lua, size_t *length)
{
    const char *subject = wits_library_check_string(lua, 1, length);
    wits_sandbox_pay(lua, *length / 6);
    wits_budget_charge(lua, *length / BYTES_PER_INSTRUCTION);
    return subject;
}

/* For a function that may read all of its first argument. */
static int pay_for_subject(lua_State *lua)
{
    size_t length;
    read_subject(lua, &length);
    return call_original(lua);
}

static int pay_for_results(lua_State *lua)
{
    int count = pay_for_conversion(lua);
    wits_budget_charge(lua, (uint64_t)count);
    return count;
}

static int script_rep(lua_State *lua)
{
    size_t length;
    size_t separator_length;
    wits_library_check_string(lua, 1, &length);
    lua_Integer count = luaL_checkinteger(lua, 2);
    wits_budget_pay_for_number(lua, 3);
    luaL_optlstring(lua, 3, "", &separator_length);
    if (count <= 0 || length + separator_length == 0) {
        lua_pushliteral(lua, "");
        return 1;
    }
    sandbox *box = sandbox_of(lua);
    if ((uint64_t)count > box->settings.memory / (length + separator_length)) {
        box->call.heap_refused = false;
        wits_errors_note_position(box, lua);
        wits_budget_pass_on(lua, LUA_ERRMEM);
    }
    wits_budget_charge(lua, (uint64_t)count / BYTES_PER_INSTRUCTION);
    wits_sandbox_pay(lua, (uint64_t)count * (separator_length ? 2 : 1) * 3 / 4);
    return call_original(lua);
}

/* Flips the case of the 26 letters that start at `first`. */
static int change_case(lua_State *lua, char first)
{
    size_t length;
    const char *subject = read_subject(lua, &length);
    luaL_Buffer result;
    char *out = luaL_buffinitsize(lua, &result, length);
    for (size_t i = 0; i < length; i++)
        out[i] = (char)(subject[i] >= first && subject[i] < first + 26 ? subject[i] ^ 0x20 : subject[i]);
    luaL_pushresultsize(&result, length);
    return 1;
}

static int script_lower(lua_State *lua)
{
    return change_case(lua, 'A');
}

static int script_upper(lua_State *lua)
{
    return change_case(lua, 'a');
}

/* Turns into text, beforehand, whatever Lua's own format would show as an address or a signed NaN. */
static void prepare_argument(lua_State *lua, int index, char conversion)
{
    int type = lua_type(lua, index);
    if (conversion == 's')
        wits_library_push_text(lua, index);
    else if (conversion == 'p' && (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER))
        lua_pushliteral(lua, "(null)");
    else if (conversion == 'p' && type != LUA_TSTRING)
        wits_library_push_identity(lua, index);
    else if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, index)))
        lua_pushnumber(lua, fabs(lua_tonumber(lua, index)));
    else
        lua_pushvalue(lua, index);
    wits_budget_charge(lua, 1 + (lua_type(lua, -1) == LUA_TSTRING ? lua_rawlen(lua, -1) / BYTES_PER_INSTRUCTION : 0));
    lua_replace(lua, index);
}

/* `flags` is what stands between the percent sign and the conversion. */
static void pay_for_format(lua_State *lua, int index, const char *flags, size_t length)
{
    char conversion = flags[length];
    const char *point = memchr(flags, '.', length);
    unsigned long digits = point ? strtoul(point + 1, NULL, 10) % 100 : 6;
    wits_sandbox_pay(lua, conversion == 's' && length == 0 ? 10 : 25);
    if (conversion == 'q' && lua_type(lua, index) == LUA_TSTRING) {
        size_t size;
        const char *quoted = lua_tolstring(lua, index, &size);
        uint64_t work = size / 2;
        for (size_t i = 0; i < size; i++)
            work += (unsigned char)quoted[i] < ' ' || quoted[i] == 0x7F ? 12 : 0;
        wits_sandbox_pay(lua, work);
    } else if (conversion && strchr("eEfFgG", conversion)) {
        double number = lua_tonumber(lua, index);
        bool has_whole_digits = (conversion | 0x20) == 'f' && isfinite(number) && fabs(number) >= 1;
        wits_budget_pay_for_digits(lua, number,
                                   (unsigned)digits + (has_whole_digits ? (unsigned)ilogb(number) * 3 / 10 : 0));
    }
}

static void replace_format_character(lua_State *lua, size_t at, char character)
{
    size_t length;
    const char *format = lua_tolstring(lua, 1, &length);
    luaL_Buffer changed;
    char *out = memcpy(luaL_buffinitsize(lua, &changed, length), format, length);
    out[at] = character;
    luaL_pushresultsize(&changed, length);
    lua_replace(lua, 1);
}

static int script_format(lua_State *lua)
{
    size_t length;
    const char *format = read_subject(lua, &length);
    int count = lua_gettop(lua);
    int argument = 1;
    for (size_t at = 0; at < length && argument < count; at++) {
        if (format[at] != '%' || format[++at] == '%')
            continue;
        size_t flags = strspn(format + at, "-+ #0123456789.");
        pay_for_format(lua, ++argument, format + at, flags);
        at += flags;
        prepare_argument(lua, argument, format[at]);
        if (format[at] == 'p') {
            replace_format_character(lua, at, 's');
            format = read_subject(lua, &length);
        }
    }
    return call_original(lua);
}

static int script_utf8_char(lua_State *lua)
{
    wits_sandbox_pay(lua, 10 * (uint64_t)lua_gettop(lua));
    return call_original(lua);
}

void wits_library_open_strings(lua_State *lua)
{
    static const luaL_Reg strings[] = {
        {"byte", pay_for_results},    {"char", wits_library_pay_for_arguments},
        {"format", script_format},    {"len", pay_for_conversion},
        {"lower", script_lower},      {"rep", script_rep},
        {"reverse", pay_for_subject}, {"sub", pay_for_conversion},
        {"upper", script_upper},      {NULL, NULL},
    };
    static const luaL_Reg utf8[] = {
        {"char", script_utf8_char},
        {"charpattern", NULL},
        {"codepoint", pay_for_results},
        {"codes", pay_for_conversion},
        {"len", pay_for_subject},
        {"offset", pay_for_subject},
        {NULL, NULL},
    };
    wits_library_open(lua, "utf8", luaopen_utf8, utf8);
    lua_pop(lua, 1);
    wits_library_open(lua, "string", luaopen_string, strings);
    wits_library_add_patterns(lua);
    wits_library_count_frame(lua, "format", FRAME_MEDIUM);
    wits_library_count_frame(lua, "gsub", FRAME_LARGE);

    /* Methods of strings come from this table too, and not from the original. */
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 3);
}
