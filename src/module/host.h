/* wits.host: what the files of the Lua module have in common.
 *
 * Every function of the module runs inside a lua_pcall of its own, as a host_call. Whatever the call holds is given
 * back when it ends, so any helper here may raise an error. Every callback runs inside another, so no error unwinds
 * through libwits. */
#ifndef WITS_MODULE_HOST_H
#define WITS_MODULE_HOST_H

#include <wits/wits.h>

#include <lauxlib.h>
#include <lua.h>

#if defined(__GNUC__)
#define HOST_NORETURN __attribute__((noreturn))
#else
#define HOST_NORETURN __declspec(noreturn)
#endif

/* A module may leave names for its loader to define. A hidden one that nobody has written fails the link instead. */
#if defined(__GNUC__) && !defined(_WIN32)
#define HOST_HIDDEN __attribute__((visibility("hidden")))
#else
#define HOST_HIDDEN
#endif

/* ---- Calls and objects: calls.c ---- */

typedef struct host_call host_call;

typedef struct host_method {
    const char *name; /* as a game writes it: "ai:tick" */
    int (*function)(host_call *call);
} host_method;

/* The start of each userdata. */
typedef struct host_object {
    const struct host_class *type;
    bool open;
    unsigned calls; /* that are using it now; it is not closed under them */
} host_object;

#define HOST_RUNTIME "wits.runtime"
#define HOST_PROBLEM "wits.problem"
#define HOST_GRID "wits.grid"
#define HOST_REPLAY "wits.replay"

typedef struct host_class {
    const char *name;           /* of its metatable */
    const host_method *methods; /* ends in a NULL name */
    /* Fills in the call's view of the object at `index`. */
    void (*enter)(host_call *call, int index);
    /* Frees what an open object holds. It runs no Lua. */
    void (*release)(host_object *object);
} host_class;

typedef struct host_grid {
    host_object object;
    wits_grid *grid;
    unsigned owners; /* the userdata while it is open, and each runtime whose world it is */
} host_grid;

/* The user values of a runtime's userdata. */
enum {
    RUNTIME_VISIBLE = 1,
    RUNTIME_PATH_COST,
    RUNTIME_LIGHT,
    RUNTIME_ROOM,
    RUNTIME_STEPS,
    RUNTIME_LOG,
    RUNTIME_READ_SCRIPTS,
    RUNTIME_GRID,
    RUNTIME_FUNCTIONS, /* by name, a userdata that holds each registered function */
    RUNTIME_RECORDERS, /* by number; false for one that has stopped */
    RUNTIME_ANSWER,    /* the string that libwits is reading, or the error of a callback */
    RUNTIME_VALUES = RUNTIME_ANSWER
};

typedef struct host_runtime {
    host_object object;
    wits_runtime *runtime;
    wits_replay *replay; /* that the runtime belongs to, or NULL */
    host_call *call;     /* the innermost, on whose thread callbacks run */
    host_grid *grid;     /* may be NULL */
    struct host_problem *problems;
    wits_table *answer; /* the table that a registered function last returned */
    lua_Alloc allocate; /* the game's, with its `allocator` */
    void *allocator;
    bool logging;
} host_runtime;

enum {
    HOST_ARGUMENTS = 8, /* a method finds this many on the stack, padded with nil */
    HOST_TABLES = WITS_MAX_TABLE_DEPTH + 4
};

struct host_call {
    lua_State *lua;
    const host_method *method;
    const host_class *type; /* NULL for a function of the module itself */
    host_runtime *ai;
    int ai_index; /* on the stack */
    host_call *outer;
    wits_runtime *runtime;
    wits_problem *problem;
    wits_grid *grid;
    /* What is given back at the end: */
    host_object *objects[2];
    wits_table *tables[HOST_TABLES];
    void *copies[2];
    int object_count, table_count, copy_count;
};

extern const host_class host_runtime_class, host_problem_class, host_grid_class, host_replay_class;

/* The methods of each class, and what reads or pushes each struct and enum: generated from src/api/description. */
#include "host_methods.h"

/* Sets the methods as fields of the table on top of the stack. */
void host_add_methods(lua_State *lua, const host_class *type, const host_method *methods);
void host_define_class(lua_State *lua, const host_class *type);

/* Pushes a zeroed userdata, which is not yet open. */
void *host_new_object(host_call *call, const host_class *type, size_t size, int user_values);
/* Checks that `index` is an open object of this class, and holds it for the rest of the call. */
void *host_use_object(host_call *call, int index, const char *class_name, const char *field);
/* The same for a runtime that is an argument. */
wits_runtime *host_other_runtime(host_call *call, int index, const char *field);
/* Gives back what the call holds. */
void host_end_call(host_call *call);

/* Has the call release the table, which is not NULL. */
wits_table *host_hold_table(host_call *call, wits_table *table);
/* A copy that lasts for the call. Making a Lua value may run a finaliser of the game's, and that may call the library
 * and change what it has only lent. */
const void *host_copy(host_call *call, const void *bytes, size_t size);

/* For a mistake in the game's code: raises "file:line: ai:tick: " and the message, in lua_pushfstring's format. */
HOST_NORETURN void host_raise(host_call *call, const char *format, ...);
/* The same, for a value that is not what `field` has to be. */
HOST_NORETURN void host_mistyped(host_call *call, int index, const char *field, const char *wanted);
/* For what a game may meet in play: returns nil, and the message unless that is NULL. */
int host_fail(host_call *call, const char *message);
/* Returns true, or nil and the library's message. */
int host_result(host_call *call, wits_status status);
/* Returns what the library has lent as a string, or nil and its message. */
int host_bytes_result(host_call *call, wits_status status, const void *bytes, size_t length);

/* ---- Arguments: arguments.c ---- */

/* Each raises an error that names `field` for a value of another type. */
void host_check_type(host_call *call, int index, const char *field, int type);
bool host_boolean(host_call *call, int index, const char *field);
double host_number(host_call *call, int index, const char *field);
lua_Integer host_integer(host_call *call, int index, const char *field, lua_Integer low, lua_Integer high);
uint32_t host_count(host_call *call, int index, const char *field);
int32_t host_int(host_call *call, int index, const char *field);
size_t host_size(host_call *call, int index, const char *field);
/* Nil and false are no route. */
double host_path_cost(host_call *call, int index, const char *field);
/* A list of the names of layers. In drawing.c. */
uint64_t host_layers(host_call *call, int list, const char *field);
wits_id host_id(host_call *call, int index, const char *field);
const char *host_string(host_call *call, int index, const char *field);
/* A string that may hold zeros. */
const void *host_bytes(host_call *call, int index, const char *field, size_t *length);
/* The index of the string among `choices`, which ends in NULL. */
int host_choice(host_call *call, int index, const char *field, const char *const *choices);
/* Pushes room for the items of the list at `index`, and gives their number. */
void *host_list_room(host_call *call, int index, const char *field, size_t item_size, size_t *count);
/* For a list that has to be as long as the `other`. */
void host_check_length(host_call *call, const char *field, size_t length, const char *other, size_t wanted);
/* For a table that stands for a struct. `keys` ends in NULL. */
void host_check_keys(host_call *call, int index, const char *field, const char *const *keys);
/* Pushes the key's value, which stays on the stack for the sake of its strings. False if it is nil. */
bool host_has_key(host_call *call, int index, const char *key);

/* ---- Points: points.c ---- */

void host_define_points(lua_State *lua);
wits_vec3 host_point(host_call *call, int index, const char *field);
/* The same, in room that is left on the stack. */
const wits_vec3 *host_point_pointer(host_call *call, int index, const char *field);
wits_cell host_cell(host_call *call, int index, const char *field);
wits_hazard host_hazard(host_call *call, int index, const char *field);
/* The points of the list at `index`, in room that is left on the stack. */
const wits_vec3 *host_points(host_call *call, int index, const char *field, size_t *count);
void host_push_point(lua_State *lua, wits_vec3 point);
void host_push_cell(lua_State *lua, wits_cell cell);

/* ---- Values: values.c ---- */

void host_define_ids(lua_State *lua);
/* Nil for WITS_NONE. */
void host_push_id(lua_State *lua, wits_id id);
/* For a value that nothing else can change meanwhile. */
void host_push_value(lua_State *lua, wits_value value);
/* For a value that the library has lent. */
void host_push_lent_value(host_call *call, wits_value value);
/* These last for the call, while `index` stays on the stack. */
wits_value host_value(host_call *call, int index, const char *field);
/* No fact holds a table, so for one { 1, 2, 3 } is a point too. */
wits_value host_fact_value(host_call *call, int index, const char *field);
/* An integer is an id. */
wits_value host_labelled_value(host_call *call, int index, const char *field);
const wits_table *host_table(host_call *call, int index, const char *field);
/* Returns the table, which the call takes over, or nil and the library's message. */
int host_table_result(host_call *call, wits_table *table);
/* Returns the event as a table, or nil for NULL. */
int host_event_result(host_call *call, const wits_event *event);

/* ---- Callbacks: callbacks.c ---- */

/* What a world callback returns to answer on a later frame. */
void host_push_later(lua_State *lua);
/* Takes the callbacks from the tables at `index`, for the call's runtime. */
void host_read_world(host_call *call, int index, wits_world *world);
void host_read_config_callbacks(host_call *call, int index, wits_config *config);

/* ---- The makers and ends of objects ---- */

/* Pushes one that has no wits_runtime yet, and makes it the call's. */
host_runtime *host_blank_runtime(host_call *call);
/* Drops one owner, and destroys the grid with the last. */
void host_release_grid(host_grid *shared);
void host_close_problems(host_runtime *ai);

#endif
