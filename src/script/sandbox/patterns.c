/* string.find, match, gmatch and gsub, over the matcher that pays as it goes. */
#include "script/sandbox/budget.h"
#include "script/sandbox/libraries.h"
#include "script/sandbox/matcher.h"

typedef struct span {
    const char *start, *end; /* `end` is NULL when nothing was found */
} span;

static void start_matcher(matcher *match, lua_State *lua, int subject, int pattern)
{
    size_t length;
    wits_sandbox_pay(lua, 15);
    match->lua = lua;
    match->subject = wits_library_check_string(lua, subject, &length);
    match->subject_end = match->subject + length;
    match->pattern = wits_library_check_string(lua, pattern, &length);
    match->pattern_end = match->pattern + length;
    match->capture_count = 0;
}

static bool take_anchor(matcher *match)
{
    bool anchored = *match->pattern == '^';
    match->pattern += anchored;
    return anchored;
}

static lua_Integer subject_length(const matcher *match)
{
    return match->subject_end - match->subject;
}

/* The offset that the third argument asks to start from. It may lie past the end. */
static lua_Integer first_offset(const matcher *match)
{
    lua_Integer position = luaL_optinteger(match->lua, 3, 1);
    if (position > 0)
        return position - 1;
    return position == 0 || position < -subject_length(match) ? 0 : subject_length(match) + position;
}

/* The first match from `offset` on that does not end at `excluded_end`, where the one before it ended. */
static span search(matcher *match, lua_Integer offset, bool anchored, const char *excluded_end)
{
    for (; offset <= subject_length(match); offset++) {
        const char *end = wits_matcher_try(match, match->subject + offset);
        if (end && end != excluded_end)
            return (span){match->subject + offset, end};
        if (anchored)
            break;
    }
    return (span){0};
}

static void pay_for_comparing(lua_State *lua, uint64_t bytes)
{
    wits_budget_charge(lua, bytes / BYTES_PER_INSTRUCTION);
    wits_sandbox_pay(lua, bytes / 4);
}

static span search_plain(const matcher *match, lua_Integer offset)
{
    lua_Integer length = match->pattern_end - match->pattern;
    uint64_t unpaid = 0; /* bytes */
    span found = {0};
    for (; offset <= subject_length(match) - length; offset++) {
        const char *at = match->subject + offset;
        lua_Integer same = 0;
        while (same < length && at[same] == match->pattern[same])
            same++;
        unpaid += (uint64_t)same + 1;
        if (same == length) {
            found = (span){at, at + length};
            break;
        }
        if (unpaid >= 1024) {
            pay_for_comparing(match->lua, unpaid);
            unpaid = 0;
        }
    }
    pay_for_comparing(match->lua, unpaid);
    return found;
}

static bool is_plain(const matcher *match)
{
    const char *at = match->pattern;
    while (at < match->pattern_end && (*at == '\0' || !strchr("^$*+?.([%-", *at)))
        at++;
    wits_budget_charge(match->lua, (uint64_t)(at - match->pattern) / BYTES_PER_INSTRUCTION);
    wits_sandbox_pay(match->lua, (uint64_t)(at - match->pattern));
    return at == match->pattern_end;
}

static void push_span(lua_State *lua, const char *start, const char *end)
{
    lua_pushlstring(lua, start, (size_t)(end - start));
}

/* A pattern with no captures has the whole match as its first. */
static void push_capture(const matcher *match, int index, span whole)
{
    if (index >= match->capture_count) {
        if (index > 0)
            luaL_error(match->lua, "invalid capture index %%%d in replacement string", index + 1);
        push_span(match->lua, whole.start, whole.end);
        return;
    }
    const capture *part = &match->captures[index];
    if (!part->end)
        luaL_error(match->lua, "unfinished capture");
    else if (part->is_position)
        lua_pushinteger(match->lua, part->start - match->subject + 1);
    else
        push_span(match->lua, part->start, part->end);
}

static int push_captures(const matcher *match, span whole)
{
    int count = match->capture_count ? match->capture_count : 1;
    luaL_checkstack(match->lua, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(match, i, whole);
    return count;
}

static int return_nothing_found(lua_State *lua)
{
    lua_pushnil(lua);
    return 1;
}

static int script_find(lua_State *lua)
{
    matcher match;
    start_matcher(&match, lua, 1, 2);
    lua_Integer offset = first_offset(&match);
    bool plain = lua_toboolean(lua, 4) || is_plain(&match);
    span found = plain ? search_plain(&match, offset) : search(&match, offset, take_anchor(&match), NULL);
    if (!found.end)
        return return_nothing_found(lua);
    lua_pushinteger(lua, found.start - match.subject + 1);
    lua_pushinteger(lua, found.end - match.subject);
    return 2 + (match.capture_count ? push_captures(&match, found) : 0);
}

static int script_match(lua_State *lua)
{
    matcher match;
    start_matcher(&match, lua, 1, 2);
    lua_Integer offset = first_offset(&match);
    span found = search(&match, offset, take_anchor(&match), NULL);
    return found.end ? push_captures(&match, found) : return_nothing_found(lua);
}

/* Its upvalues are the subject, the pattern, the offset to go on from, and whether a match ended there. */
static int gmatch_step(lua_State *lua)
{
    matcher match;
    start_matcher(&match, lua, lua_upvalueindex(1), lua_upvalueindex(2));
    lua_Integer offset = lua_tointeger(lua, lua_upvalueindex(3));
    span found = search(&match, offset, false, lua_toboolean(lua, lua_upvalueindex(4)) ? match.subject + offset : NULL);
    if (!found.end)
        return 0;
    lua_pushinteger(lua, found.end - match.subject);
    lua_replace(lua, lua_upvalueindex(3));
    lua_pushboolean(lua, true);
    lua_replace(lua, lua_upvalueindex(4));
    return push_captures(&match, found);
}

static int script_gmatch(lua_State *lua)
{
    matcher match;
    start_matcher(&match, lua, 1, 2);
    lua_Integer offset = first_offset(&match);
    lua_settop(lua, 2);
    lua_pushinteger(lua, offset);
    lua_pushboolean(lua, false);
    lua_pushcclosure(lua, gmatch_step, 4);
    return 1;
}

static void add_template(const matcher *match, span found, luaL_Buffer *result)
{
    size_t length;
    const char *model = wits_library_check_string(match->lua, 3, &length);
    wits_budget_charge(match->lua, length / 4);
    for (size_t i = 0; i < length; i++) {
        if (model[i] != '%' || model[++i] == '%') {
            luaL_addchar(result, model[i]);
            continue;
        }
        if (model[i] < '0' || model[i] > '9')
            luaL_error(match->lua, "invalid use of '%%' in replacement string");
        if (model[i] == '0')
            push_span(match->lua, found.start, found.end);
        else
            push_capture(match, model[i] - '1', found);
        wits_budget_pay_for_number(match->lua, -1);
        wits_sandbox_pay(match->lua, 6);
        luaL_addvalue(result);
    }
}

/* The third argument is a template, a function or a table. */
static void add_replacement(const matcher *match, span found, luaL_Buffer *result)
{
    lua_State *lua = match->lua;
    if (lua_isstring(lua, 3)) {
        add_template(match, found, result);
        return;
    }
    if (lua_isfunction(lua, 3)) {
        lua_pushvalue(lua, 3);
        lua_call(lua, push_captures(match, found), 1);
    } else {
        push_capture(match, 0, found);
        lua_gettable(lua, 3);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        push_span(lua, found.start, found.end);
    } else if (!lua_isstring(lua, -1)) {
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    }
    wits_budget_pay_for_number(lua, -1);
    luaL_addvalue(result);
}

static int script_gsub(lua_State *lua)
{
    matcher match;
    start_matcher(&match, lua, 1, 2);
    luaL_argexpected(lua, lua_isstring(lua, 3) || lua_isfunction(lua, 3) || lua_istable(lua, 3), 3,
                     "string/function/table");
    lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    bool anchored = take_anchor(&match);
    if (anchored && most > 1)
        most = 1;
    luaL_Buffer result;
    luaL_buffinit(lua, &result);
    const char *copied = match.subject;
    lua_Integer count = 0;
    for (; count < most; count++) {
        span found = search(&match, copied - match.subject, anchored, count > 0 ? copied : NULL);
        if (!found.end)
            break;
        luaL_addlstring(&result, copied, (size_t)(found.start - copied));
        add_replacement(&match, found, &result);
        copied = found.end;
    }
    luaL_addlstring(&result, copied, (size_t)(match.subject_end - copied));
    luaL_pushresult(&result);
    lua_pushinteger(lua, count);
    return 2;
}

void wits_library_add_patterns(lua_State *lua)
{
    static const luaL_Reg functions[] = {
        {"find", script_find}, {"gmatch", script_gmatch}, {"gsub", script_gsub}, {"match", script_match}, {NULL, NULL},
    };
    wits_library_add(lua, -1, functions);
}
