/* Values as a trace shows them. */
#include "script/tracing/run.h"

#include "core/agent/inspection.h"
#include "support/utf8.h"

enum {
    SHOWN_STRING = 80, /* bytes */
    SHOWN_ENTRIES = 6,
    SHOWN_LEVELS = 2,
    SEARCHED_ENTRIES = 64 /* a Lua table with more fields than this is too slow to put in order at every line */
};

static void write_characters(const char *characters, size_t length, text *out)
{
    size_t shown = length <= SHOWN_STRING ? length : wits_utf8_whole(characters, SHOWN_STRING);
    for (const char *at = characters; at < characters + shown; at++) {
        if (*at == '\n' || *at == '"' || *at == '\\')
            wits_text_add(out, "\\%c", *at == '\n' ? 'n' : *at);
        else if ((unsigned char)*at < ' ' || *at == 0x7F)
            wits_text_add(out, "\\%03d", *at);
        else
            wits_text_add_bytes(out, at, 1);
    }
    wits_text_add(out, "%s", shown < length ? "..." : "");
}

static void write_string(const char *characters, size_t length, text *out)
{
    wits_text_add(out, "\"");
    write_characters(characters, length, out);
    wits_text_add(out, "\"");
}

static void write_reference(const bindings *bound, wits_value value, text *out)
{
    const agent_state *agent = wits_agents_find(bound->systems->agents, bound->agent);
    text name = {.memory = out->memory};
    if (agent)
        wits_write_reference(bound->systems->agents, agent, value, &name);
    else
        wits_scene_write_value(bound->systems->scene, value, &name);
    write_characters(text_string(&name), name.length, out);
    out->failed |= name.failed;
    wits_text_dispose(&name);
}

static void write_value(const bindings *bound, wits_value value, int level, text *out)
{
    if (value.type == WITS_NIL) {
        wits_text_add(out, "nil");
    } else if (value.type == WITS_NUMBER) {
        wits_text_add(out, isnan(value.as.number) ? "nan" : "%.7g", value.as.number);
    } else if (value.type == WITS_STRING) {
        write_string(value.as.string, strlen(value.as.string), out);
    } else if (value.type != WITS_TABLE) {
        write_reference(bound, value, out);
    } else {
        const wits_table *table = value.as.table;
        size_t count = wits_table_count(table);
        size_t shown = level == SHOWN_LEVELS ? 0 : count < SHOWN_ENTRIES ? count : SHOWN_ENTRIES;
        wits_text_add(out, "{");
        for (size_t i = 0; i < shown; i++) {
            wits_value key = wits_table_key(table, i);
            wits_text_add(out, "%s", i ? ", " : "");
            if (key.type == WITS_STRING)
                write_characters(key.as.string, strlen(key.as.string), out);
            else if (wits_table_length(table) < count)
                write_value(bound, key, SHOWN_LEVELS, out);
            wits_text_add(out, "%s", wits_table_length(table) < count ? " = " : "");
            write_value(bound, wits_table_value(table, i), level + 1, out);
        }
        wits_text_add(out, "%s}", shown == count ? "" : shown ? ", ..." : "...");
    }
}

void wits_trace_write_value(const bindings *bound, wits_value value, text *out)
{
    write_value(bound, value, 0, out);
}

static void write_lua(const bindings *bound, lua_State *lua, int index, int level, text *out);

/* Counts no further than one past SEARCHED_ENTRIES. */
static size_t count_entries(lua_State *lua, int table)
{
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (++count > SEARCHED_ENTRIES) {
            lua_pop(lua, 2);
            break;
        }
    }
    return count;
}

/* Lua's own order differs from run to run, so this finds the field whose name is the next after `after`, which may be
 * NULL. It pushes the value, or nil if there is none. */
static const char *push_next_field(lua_State *lua, int table, const char *after)
{
    const char *least = NULL;
    lua_pushnil(lua);
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
        if (name && (!after || strcmp(name, after) > 0) && (!least || strcmp(name, least) < 0)) {
            least = name;
            lua_copy(lua, -1, -3);
        }
    }
    return least;
}

static void write_lua_table(const bindings *bound, lua_State *lua, int table, int level, text *out)
{
    size_t count = count_entries(lua, table);
    size_t most = level == SHOWN_LEVELS ? 0 : SHOWN_ENTRIES;
    size_t shown = 0;
    int top = lua_gettop(lua);
    wits_text_add(out, "{");
    for (; shown < most && lua_rawgeti(lua, table, (lua_Integer)shown + 1) != LUA_TNIL; lua_settop(lua, top)) {
        wits_text_add(out, "%s", shown++ ? ", " : "");
        write_lua(bound, lua, top + 1, level + 1, out);
    }
    lua_settop(lua, top);
    for (const char *name = NULL;
         shown < most && count <= SEARCHED_ENTRIES && (name = push_next_field(lua, table, name));
         lua_settop(lua, top)) {
        wits_text_add(out, "%s", shown++ ? ", " : "");
        write_characters(name, strlen(name), out);
        wits_text_add(out, " = ");
        write_lua(bound, lua, top + 1, level + 1, out);
    }
    lua_settop(lua, top);
    wits_text_add(out, "%s}", shown == count ? "" : shown ? ", ..." : "...");
}

static void write_lua(const bindings *bound, lua_State *lua, int index, int level, text *out)
{
    wits_value value;
    if (lua_type(lua, index) == LUA_TSTRING)
        write_string(lua_tostring(lua, index), (size_t)lua_rawlen(lua, index), out);
    else if (lua_istable(lua, index))
        write_lua_table(bound, lua, index, level, out);
    else if (wits_bind_to_value(lua, index, &value))
        write_value(bound, value, level, out);
    else
        wits_text_add(out, "%s", wits_bind_type_name(lua, index));
}

void wits_trace_write_lua(const bindings *bound, lua_State *lua, int index, text *out)
{
    write_lua(bound, lua, lua_absindex(lua, index), 0, out);
}
