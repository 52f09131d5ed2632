/* The parts of Lua's standard library that scripts get. Each function here may raise an error. */
#ifndef WITS_SANDBOX_LIBRARIES_H
#define WITS_SANDBOX_LIBRARIES_H

#include "script/sandbox/state.h"

/* Each adds to the table of globals, which is on top of the stack. */
void wits_library_open_basics(lua_State *lua);
void wits_library_open_control(lua_State *lua);
void wits_library_open_math(lua_State *lua);
void wits_library_open_modules(lua_State *lua);
void wits_library_open_strings(lua_State *lua);
void wits_library_open_tables(lua_State *lua);
void wits_library_open_traversal(lua_State *lua);

/* Adds find, match, gmatch and gsub to the table on top of the stack. */
void wits_library_add_patterns(lua_State *lua);

/* Adds functions to the table on top of the stack. Each is a closure, and so has a place in the order of keys. Its
 * upvalue is what has the same name in the table at `originals`; an entry with no function is that original itself. */
void wits_library_add(lua_State *lua, int originals, const luaL_Reg *functions);

/* Makes a global library of `functions`, whose originals come from `open`, and pushes it. */
void wits_library_open(lua_State *lua, const char *name, lua_CFunction open, const luaL_Reg *functions);

/* Puts wits_sandbox_enter and wits_sandbox_leave round a function of the library on top of the stack. */
void wits_library_count_frame(lua_State *lua, const char *name, frame_size size);

/* Runs the original, for a function whose work grows with the number of its arguments. */
int wits_library_pay_for_arguments(lua_State *lua);

/* Runs the original of the running function on the arguments as they now are. */
static inline int call_original(lua_State *lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

/* As luaL_checklstring, and pays if that has to write a number. */
const char *wits_library_check_string(lua_State *lua, int index, size_t *length);

/* Pushes what tostring gives, which holds no address. */
const char *wits_library_push_text(lua_State *lua, int index);
/* Pushes a text that tells an object from every other. */
void wits_library_push_identity(lua_State *lua, int index);

/* If the value at `index` is what scripts know as _G, puts the table of their values in its place. */
void wits_library_unguard(lua_State *lua, int index);

/* Raises an error if a metatable that was set while loading has since been made weak. */
void wits_library_check_metatables(lua_State *lua);

#endif
