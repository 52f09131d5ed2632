/* Where the running agent believes an argument or an option to be. */
#include "script/bindings/locating.h"

bool wits_bind_locate(lua_State *lua, int index, located *found)
{
    const bindings *bound = bindings_of(lua);
    if (!lua_toboolean(lua, index))
        return false;
    found->id = wits_bind_to_id(lua, index);
    if (found->id)
        return wits_places_locate(bound->systems->places, bound->agent, wits_reference(found->id), &found->position);
    found->position = wits_bind_check_point(lua, index);
    return true;
}

bool wits_bind_locate_option(const options *given, const char *key, located *found)
{
    int at = option_at(given, key);
    return at && wits_bind_locate(given->lua, at, found);
}
