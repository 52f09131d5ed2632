/* Vectors: immutable, with arithmetic. */
#include "script/bindings/vectors.h"

#include "support/portable_math.h"

typedef struct vector_userdata {
    uint32_t sort;
    wits_vec3 vector;
} vector_userdata;

void wits_bind_push_vector(lua_State *lua, wits_vec3 vector)
{
    wits_sandbox_pay(lua, 15);
    vector_userdata *made = lua_newuserdatauv(lua, sizeof *made, 0);
    made->vector = vector;
    wits_bind_set_sort(lua, made, USERDATA_VECTOR);
}

const wits_vec3 *wits_bind_to_vector(lua_State *lua, int index)
{
    const vector_userdata *found = wits_bind_to_userdata(lua, index, USERDATA_VECTOR);
    return found ? &found->vector : NULL;
}

bool wits_bind_read_vector(lua_State *lua, int index, wits_vec3 *vector)
{
    static const char *const axes[] = {"x", "y", "z"};
    const wits_vec3 *found = wits_bind_to_vector(lua, index);
    if (found)
        *vector = *found;
    if (found || !(lua_istable(lua, index) || wits_bind_to_userdata(lua, index, USERDATA_VIEW)))
        return found != NULL;
    double *coordinates[] = {&vector->x, &vector->y, &vector->z};
    index = lua_absindex(lua, index);
    bool whole = true;
    wits_sandbox_pay(lua, 15);
    wits_sandbox_enter(lua, FRAME_SMALL);
    for (int axis = 0; axis < 3; axis++) {
        if (lua_geti(lua, index, axis + 1) == LUA_TNIL) {
            lua_pop(lua, 1);
            lua_getfield(lua, index, axes[axis]);
        }
        whole = whole && lua_type(lua, -1) == LUA_TNUMBER;
        *coordinates[axis] = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
    }
    wits_sandbox_leave(lua, FRAME_SMALL);
    return whole;
}

static wits_vec3 check_other_vector(lua_State *lua, int index)
{
    wits_vec3 vector = {0};
    if (!wits_bind_read_vector(lua, index, &vector))
        luaL_error(lua, "expected a vector, not %s%s", wits_bind_type_name(lua, index),
                   wits_bind_to_userdata(lua, index, USERDATA_HANDLE) ? "; use its .position" : "");
    return vector;
}

static inline wits_vec3 check_vector(lua_State *lua, int index)
{
    const wits_vec3 *found = wits_bind_to_vector(lua, index);
    return found ? *found : check_other_vector(lua, index);
}

static int give(lua_State *lua, wits_vec3 vector)
{
    wits_bind_push_vector(lua, vector);
    return 1;
}

static int give_number(lua_State *lua, double number)
{
    lua_pushnumber(lua, number);
    return 1;
}

static int vector_new(lua_State *lua)
{
    return give(lua, wits_vec(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2), luaL_optnumber(lua, 3, 0)));
}

static int vector_add(lua_State *lua)
{
    return give(lua, vec_add(check_vector(lua, 1), check_vector(lua, 2)));
}

static int vector_subtract(lua_State *lua)
{
    return give(lua, vec_sub(check_vector(lua, 1), check_vector(lua, 2)));
}

static int vector_multiply(lua_State *lua)
{
    int factor = lua_type(lua, 1) == LUA_TNUMBER ? 1 : 2;
    return give(lua, vec_scale(check_vector(lua, 3 - factor), luaL_checknumber(lua, factor)));
}

static int vector_divide(lua_State *lua)
{
    wits_vec3 vector = check_vector(lua, 1);
    double divisor = luaL_checknumber(lua, 2);
    return give(lua, wits_vec(vector.x / divisor, vector.y / divisor, vector.z / divisor));
}

static int vector_negate(lua_State *lua)
{
    return give(lua, vec_scale(check_vector(lua, 1), -1));
}

static int vector_equal(lua_State *lua)
{
    const wits_vec3 *a = wits_bind_to_vector(lua, 1);
    const wits_vec3 *b = wits_bind_to_vector(lua, 2);
    lua_pushboolean(lua, a && b && vec_equal(*a, *b));
    return 1;
}

static int vector_to_string(lua_State *lua)
{
    wits_vec3 vector = check_vector(lua, 1);
    double longest = fmax(fmax(fabs(vector.x), fabs(vector.y)), fmax(fabs(vector.z), 1));
    wits_sandbox_pay(lua, 150 + (isfinite(longest) ? 5 * (uint64_t)ilogb(longest) : 0));
    text *out = wits_bind_message(lua);
    wits_scene_write_value(bindings_of(lua)->systems->scene, wits_vector(vector), out);
    lua_pushstring(lua, text_string(out));
    return 1;
}

static int vector_length(lua_State *lua)
{
    return give_number(lua, vec_length(check_vector(lua, 1)));
}

static int vector_distance(lua_State *lua)
{
    return give_number(lua, vec_distance(check_vector(lua, 1), check_vector(lua, 2)));
}

static int vector_dot(lua_State *lua)
{
    return give_number(lua, vec_dot(check_vector(lua, 1), check_vector(lua, 2)));
}

static int vector_unit(lua_State *lua)
{
    return give(lua, vec_unit(check_vector(lua, 1), wits_vec(0, 0, 0)));
}

/* Anticlockwise as seen from above, so that a script need not know the game's axes. */
static int vector_turned(lua_State *lua)
{
    wits_vec3 vector = check_vector(lua, 1);
    double angle = luaL_checknumber(lua, 2) * RADIANS_PER_DEGREE;
    wits_vec3 up = bindings_of(lua)->systems->scene->objects.up;
    wits_vec3 height = vec_scale(up, vec_dot(up, vector));
    wits_vec3 along = vec_scale(vec_sub(vector, height), wits_math_cos(angle));
    wits_vec3 left = vec_cross(bindings_of(lua)->systems->scene->objects.turn_axis, vector);
    return give(lua, vec_add(height, vec_add(along, vec_scale(left, wits_math_sin(angle)))));
}

static int vector_index(lua_State *lua)
{
    static const luaL_Reg methods[] = {{"length", vector_length},
                                       {"distance", vector_distance},
                                       {"dot", vector_dot},
                                       {"unit", vector_unit},
                                       {"turned", vector_turned}};
    const wits_vec3 *vector = wits_bind_to_vector(lua, 1);
    const char *key = lua_type(lua, 2) == LUA_TSTRING ? lua_tostring(lua, 2) : "";
    if (key[0] >= 'x' && key[0] <= 'z' && !key[1])
        return give_number(lua, (const double[]){vector->x, vector->y, vector->z}[key[0] - 'x']);
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (methods[i].name[0] == key[0] && strcmp(methods[i].name, key) == 0) {
            lua_pushcfunction(lua, methods[i].func);
            return 1;
        }
    }
    return luaL_error(lua, "a vector has no `%s`; it has x, y, z, length, distance, dot, unit and turned",
                      wits_bind_key_text(lua, 2));
}

static int vector_assign(lua_State *lua)
{
    return luaL_error(lua, "a vector cannot be changed; make a new one with wits.vector(x, y, z)");
}

void wits_bind_vectors(lua_State *lua)
{
    static const luaL_Reg functions[] = {{"__index", vector_index},
                                         {"__newindex", vector_assign},
                                         {"__add", vector_add},
                                         {"__sub", vector_subtract},
                                         {"__mul", vector_multiply},
                                         {"__div", vector_divide},
                                         {"__unm", vector_negate},
                                         {"__eq", vector_equal},
                                         {"__tostring", vector_to_string},
                                         {NULL, NULL}};
    wits_bind_metatable(lua, USERDATA_VECTOR, "vector", functions);
    lua_pushcfunction(lua, vector_new);
    lua_setfield(lua, -2, "vector");
    wits_bind_push_vector(lua, bindings_of(lua)->systems->scene->objects.up);
    lua_setfield(lua, -2, "up");
}
