/* Running a method so that nothing leaks when it raises an error, and closing objects only when none is running. */
#include "host.h"

#include <stdlib.h>
#include <string.h>

void host_raise(host_call *call, const char *format, ...)
{
    lua_State *lua = call->lua;
    luaL_checkstack(lua, 4, NULL);
    /* Level 1 is the function that made the protected call. */
    luaL_where(lua, 2);
    lua_pushfstring(lua, "%s: ", call->method->name);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(lua, format, arguments);
    va_end(arguments);
    lua_concat(lua, 3);
    lua_error(lua);
    abort();
}

int host_fail(host_call *call, const char *message)
{
    lua_pushnil(call->lua);
    if (message)
        lua_pushstring(call->lua, message);
    return message ? 2 : 1;
}

int host_result(host_call *call, wits_status status)
{
    if (status != WITS_OK)
        return host_fail(call, call->grid ? wits_grid_last_error(call->grid) : wits_last_error(call->runtime));
    lua_pushboolean(call->lua, true);
    return 1;
}

int host_bytes_result(host_call *call, wits_status status, const void *bytes, size_t length)
{
    if (status != WITS_OK)
        return host_result(call, status);
    lua_pushlstring(call->lua, host_copy(call, bytes, length), length);
    return 1;
}

wits_table *host_hold_table(host_call *call, wits_table *table)
{
    return call->tables[call->table_count++] = table;
}

const void *host_copy(host_call *call, const void *bytes, size_t size)
{
    void *copy = malloc(size + 1);
    if (!copy)
        host_raise(call, "not enough memory");
    call->copies[call->copy_count++] = copy;
    return size ? memcpy(copy, bytes, size) : copy;
}

void host_end_call(host_call *call)
{
    while (call->table_count > 0)
        wits_table_release(call->tables[--call->table_count]);
    while (call->copy_count > 0)
        free(call->copies[--call->copy_count]);
    while (call->object_count > 0)
        call->objects[--call->object_count]->calls--;
    if (call->ai && call->ai->call == call)
        call->ai->call = call->outer;
}

void *host_new_object(host_call *call, const host_class *type, size_t size, int user_values)
{
    host_object *object = memset(lua_newuserdatauv(call->lua, size, user_values), 0, size);
    object->type = type;
    luaL_setmetatable(call->lua, type->name);
    return object;
}

void *host_use_object(host_call *call, int index, const char *class_name, const char *field)
{
    index = lua_absindex(call->lua, index);
    host_object *object = luaL_testudata(call->lua, index, class_name);
    if (!object)
        host_mistyped(call, index, field, lua_pushfstring(call->lua, "a %s", class_name));
    if (!object->open)
        host_raise(call, "the %s is closed", class_name);
    object->calls++;
    call->objects[call->object_count++] = object;
    object->type->enter(call, index);
    return object;
}

wits_runtime *host_other_runtime(host_call *call, int index, const char *field)
{
    return ((host_runtime *)host_use_object(call, index, HOST_RUNTIME, field))->runtime;
}

static int run_method(lua_State *lua)
{
    host_call *call = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    lua_settop(lua, HOST_ARGUMENTS);
    if (call->type)
        host_use_object(call, 1, call->type->name, "self (is a colon missing?)");
    return call->method->function(call);
}

static int dispatch(lua_State *lua)
{
    host_call call = {.lua = lua,
                      .method = lua_touserdata(lua, lua_upvalueindex(1)),
                      .type = lua_touserdata(lua, lua_upvalueindex(2))};
    lua_pushcfunction(lua, run_method);
    lua_insert(lua, 1);
    lua_pushlightuserdata(lua, &call);
    int status = lua_pcall(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0);
    host_end_call(&call);
    return status == LUA_OK ? lua_gettop(lua) : lua_error(lua);
}

void host_add_methods(lua_State *lua, const host_class *type, const host_method *methods)
{
    for (; methods->name; methods++) {
        lua_pushlightuserdata(lua, (void *)methods);
        lua_pushlightuserdata(lua, (void *)type);
        lua_pushcclosure(lua, dispatch, 2);
        lua_setfield(lua, -2, methods->name + strcspn(methods->name, ".:") + 1);
    }
}

/* `close`, `__close` and `__gc`. Closing twice is allowed. */
static int close_object(lua_State *lua)
{
    const host_class *type = lua_touserdata(lua, lua_upvalueindex(1));
    host_object *object = luaL_checkudata(lua, 1, type->name);
    if (object->calls > 0) {
        lua_pushnil(lua);
        lua_pushfstring(lua, "a %s cannot be closed from inside a callback", type->name);
        return 2;
    }
    if (object->open)
        type->release(object);
    object->open = false;
    lua_pushboolean(lua, true);
    return 1;
}

void host_define_class(lua_State *lua, const host_class *type)
{
    luaL_newmetatable(lua, type->name);
    lua_newtable(lua);
    host_add_methods(lua, type, type->methods);
    lua_pushlightuserdata(lua, (void *)type);
    lua_pushcclosure(lua, close_object, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -4, "__gc");
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -4, "__close");
    lua_setfield(lua, -2, "close");
    lua_setfield(lua, -2, "__index");
    lua_pop(lua, 1);
}

void host_mistyped(host_call *call, int index, const char *field, const char *wanted)
{
    const char *found = luaL_typename(call->lua, index);
    host_raise(call, "%s must be %s, not %s%s", field, wanted, lua_isnil(call->lua, index) ? "" : "a ", found);
}
