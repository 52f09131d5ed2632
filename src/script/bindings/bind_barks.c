/* agent:say, which asks for a bark. */
#include "script/bindings/bindings.h"

/* agent:say(concept, about, context). Either of the last two may be left out. */
static int say(lua_State *lua)
{
    const bindings *bound = wits_bind_enter(lua, SCRIPT_WRITES, "agent:say");
    luaL_checktype(lua, 2, LUA_TSTRING);
    wits_id about = wits_bind_to_id(lua, 3);
    bool has_about = about || lua_gettop(lua) > 3;
    if (!about && has_about && wits_bind_check_reference(lua, 3).type != WITS_NIL)
        return luaL_typeerror(lua, 3, "agent, entity, place or memory");
    const wits_table *context = wits_bind_optional_table(lua, has_about ? 4 : 3);
    /* A name that is no symbol is one that no rule is on. */
    symbol topic = wits_symbols_find(&bound->systems->stage->names, lua_tostring(lua, 2));
    if (topic)
        wits_barks_request(bound->systems->voices, bound->agent, topic, about, context);
    return 0;
}

void wits_bind_barks(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"say", say}, {NULL, NULL}};
    wits_bind_members(lua, methods, NULL);
}
