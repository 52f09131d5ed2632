/* The `math` of scripts: the same results on every platform, and random numbers from the stream in use. */
#include "script/sandbox/libraries.h"
#include "support/portable_math.h"

#include <lualib.h>
#include <math.h>

static int return_number(lua_State *lua, double number)
{
    wits_sandbox_pay(lua, 12);
    lua_pushnumber(lua, number);
    return 1;
}

static int script_sin(lua_State *lua)
{
    return return_number(lua, wits_math_sin(luaL_checknumber(lua, 1)));
}

static int script_cos(lua_State *lua)
{
    return return_number(lua, wits_math_cos(luaL_checknumber(lua, 1)));
}

static int script_tan(lua_State *lua)
{
    return return_number(lua, wits_math_tan(luaL_checknumber(lua, 1)));
}

static int script_asin(lua_State *lua)
{
    return return_number(lua, wits_math_asin(luaL_checknumber(lua, 1)));
}

static int script_acos(lua_State *lua)
{
    return return_number(lua, wits_math_acos(luaL_checknumber(lua, 1)));
}

static int script_atan(lua_State *lua)
{
    double y = luaL_checknumber(lua, 1);
    return return_number(lua, wits_math_atan2(y, luaL_optnumber(lua, 2, 1)));
}

static int script_exp(lua_State *lua)
{
    return return_number(lua, wits_math_exp(luaL_checknumber(lua, 1)));
}

static int script_pow(lua_State *lua)
{
    double base = luaL_checknumber(lua, 1);
    return return_number(lua, wits_math_pow(base, luaL_checknumber(lua, 2)));
}

/* The C library takes a step for each power of two between the operands. */
static int script_fmod(lua_State *lua)
{
    double dividend = lua_tonumber(lua, 1);
    double divisor = lua_tonumber(lua, 2);
    if (isfinite(dividend) && divisor != 0 && fabs(dividend) > fabs(divisor))
        wits_sandbox_pay(lua, (uint64_t)(ilogb(dividend) - ilogb(divisor)) / 5);
    return call_original(lua);
}

static int script_log(lua_State *lua)
{
    double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2))
        return return_number(lua, wits_math_log(x));
    double base = luaL_checknumber(lua, 2);
    wits_sandbox_pay(lua, 20);
    double power = wits_math_log(x) / wits_math_log(base);
    /* The quotient can miss by a bit, and math.log(1000, 10) must be 3. */
    double whole = floor(power + 0.5);
    return return_number(lua, wits_math_pow(base, whole) == x ? whole : power);
}

/* From zero to `most`, each as likely as any other. */
static uint64_t random_up_to(random_stream *stream, uint64_t most)
{
    uint64_t mask = most;
    for (int shift = 1; shift < 64; shift *= 2)
        mask |= mask >> shift;
    uint64_t drawn;
    do
        drawn = random_bits(stream) & mask;
    while (drawn > most);
    return drawn;
}

static int script_random(lua_State *lua)
{
    random_stream *stream = sandbox_of(lua)->random;
    int count = lua_gettop(lua);
    if (count == 0)
        return return_number(lua, random_fraction(stream));
    luaL_argcheck(lua, count <= 2, 3, "at most two numbers expected");
    lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    lua_Integer high = luaL_checkinteger(lua, count);
    bool any_integer = count == 1 && high == 0; /* as in Lua; from 1 to 0 wraps all the way round */
    luaL_argcheck(lua, low <= high || any_integer, count, "interval is empty");
    uint64_t drawn = (uint64_t)low + random_up_to(stream, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

void wits_sandbox_use_random(sandbox *box, random_stream *stream)
{
    box->random = stream ? stream : &box->own_random;
}

void wits_library_open_math(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"abs", NULL},
        {"acos", script_acos},
        {"asin", script_asin},
        {"atan", script_atan},
        {"ceil", NULL},
        {"cos", script_cos},
        {"deg", NULL},
        {"exp", script_exp},
        {"floor", NULL},
        {"fmod", script_fmod},
        {"huge", NULL},
        {"log", script_log},
        {"max", wits_library_pay_for_arguments},
        {"maxinteger", NULL},
        {"min", wits_library_pay_for_arguments},
        {"mininteger", NULL},
        {"modf", NULL},
        {"pi", NULL},
        {"pow", script_pow},
        {"rad", NULL},
        {"random", script_random},
        {"sin", script_sin},
        {"sqrt", NULL},
        {"tan", script_tan},
        {"tointeger", NULL},
        {"type", NULL},
        {"ult", NULL},
        {NULL, NULL},
    };
    wits_library_open(lua, "math", luaopen_math, functions);
    lua_pop(lua, 1);
}
