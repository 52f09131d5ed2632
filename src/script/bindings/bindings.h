/* Bindings: what scripts can read and do. This header is shared by the files that add members.
 *
 * A script holds an agent, an entity, a place or a memory as a handle, which is only an id. Anything that is read
 * through a handle is what the running agent believes. `agent` is simply that agent's handle to itself. */
#ifndef WITS_BINDINGS_BINDINGS_H
#define WITS_BINDINGS_BINDINGS_H

#include "core/agent/agents.h"
#include "core/base/game_link.h"
#include "core/systems/systems.h"
#include "script/sandbox/sandbox.h"

typedef struct cached_handle {
    wits_id id;
    int reference; /* in the registry */
} cached_handle;

/* Every userdata of ours starts with its sort. */
typedef enum userdata_sort {
    USERDATA_VECTOR,
    USERDATA_HANDLE,
    USERDATA_VIEW,
    USERDATA_FACTS,
    USERDATA_MARKER,
    USERDATA_SQUAD,
    USERDATA_DIRECTOR,
    USERDATA_TUNING,
    USERDATA_SORTS
} userdata_sort;

/* Sets our userdata apart from any of the sandbox's own. */
#define SORT_TAG 0x57495400U

enum {
    RECENT_SYMBOLS = 128,
    KNOWN_NAMES = 512,
    LONGEST_SHORT_STRING = 40, /* Lua keeps one copy of each such string, so its address identifies it */
    MEMBER_SLOTS = 256         /* several times as many as there are members */
};

typedef struct handle_userdata {
    uint32_t sort;
    wits_id id;
} handle_userdata;

/* A member of every handle. */
typedef struct member_slot {
    const void *name;    /* the address of a short string; NULL in a free slot */
    lua_CFunction field; /* NULL for a method */
    int method;          /* in the registry */
    uint8_t cached;      /* one more than its index among the cache's fields, or 0 */
    bool is_free;
} member_slot;

struct bindings;

/* A number that stays the same only while a field of the running agent does, or zero if it must not be cached. No
 * method may change it. */
typedef uint64_t (*field_stamp)(const struct bindings *bound);

typedef struct cached_field {
    const char *name;
    field_stamp stamp;
    uint64_t held; /* the stamp of the value that is cached, or 0 */
} cached_field;

/* See members.c. */
typedef struct agent_cache {
    wits_id agent;        /* whose handle has the metatable, or WITS_NONE */
    int table, metatable; /* in the registry */
    cached_field fields[2];
    uint8_t field_count;
} agent_cache;

/* A short string that a script has used as a key, and what it was found to mean. */
typedef struct known_name {
    const void *address;
    const char *text;
    const fact_def *fact;       /* or NULL */
    const char *const *options; /* the list that it was last found in, or NULL */
    int option;                 /* its position there */
    uint32_t tuning;            /* one more than the index of the tuning value, or 0 */
} known_name;

/* The owner of one sandbox. */
typedef struct bindings {
    system_set *systems;
    game_link *game;
    sandbox *box;
    uint64_t fingerprint; /* of the text that was run */
    wits_id agent;        /* whose callback is running, or WITS_NONE for the director's and while files load */
    wits_id self;         /* the handle whose member is starting to run, or WITS_NONE if it is no handle */
    script_access access;
    const agent_rules *rules;     /* NULL while files load */
    ARRAY(cached_handle) handles; /* of objects, by slot */
    int metatables[USERDATA_SORTS];
    int members, known_strings, loose_handles, facts_view, vars_view, squad_view, meeting_view, tuning_views,
        recent_props;          /* in the registry, like the metatables */
    text answers[2];           /* the strings that the latest callback returned */
    source_line refused_at;    /* the inherited `check` that has just refused, or the line that a tracer saw return */
    text message;              /* for building an error */
    random_stream *random;     /* the running callback's */
    random_stream idle_random; /* for callbacks whose draws must change nothing */
    struct {
        const wits_table *table; /* the one that the running callback last added to, or NULL */
        size_t values;           /* at least as many as count against its limit */
    } counted;
    symbol recent_symbols[RECENT_SYMBOLS];  /* guesses, by where Lua keeps the name */
    member_slot member_slots[MEMBER_SLOTS]; /* a hash table; `members` keeps the names alive */
    agent_cache cache;
    known_name known_names[KNOWN_NAMES];                /* by address; `known_strings` keeps them alive */
    mention_list mentions;                              /* the names that the scripts use */
    uint32_t mentions_reviewed, game_mentions_reviewed; /* for the log */
    uint32_t typos_logged;
} bindings;

static inline bindings *bindings_of(lua_State *lua)
{
    return wits_sandbox_owner(lua);
}

/* Where an object's handle is in the registry, or 0 if it has none yet. */
static inline int bindings_cached_handle(const bindings *bound, wits_id id)
{
    const cached_handle *cached = id_slot(id) < bound->handles.capacity ? &bound->handles.items[id_slot(id)] : NULL;
    return cached && cached->id == id ? cached->reference : 0;
}

static inline size_t slot_of_address(const void *address, size_t slots)
{
    return (size_t)((uint64_t)(uintptr_t)address * UINT64_C(0x9E3779B97F4A7C15) >> 40) % slots;
}

known_name *wits_bind_learn_name(lua_State *lua, int index);

/* What is known of the short string at `index`, until a script or this runs again. NULL for any other value, and for a
 * string with a zero byte. */
static inline known_name *bindings_name(lua_State *lua, int index)
{
    const void *address = lua_topointer(lua, index);
    known_name *known = &bindings_of(lua)->known_names[slot_of_address(address, KNOWN_NAMES)];
    if (!address)
        return NULL;
    return known->address == address ? known : wits_bind_learn_name(lua, index);
}

/* The userdata at `index` if it is of this sort, or NULL. Scripts can get hold of none that is light, or any shorter
 * than a sort. */
static inline void *wits_bind_to_userdata(lua_State *lua, int index, userdata_sort sort)
{
    uint32_t *block = lua_touserdata(lua, index);
    return block && *block == SORT_TAG + sort ? block : NULL;
}

/* The id of the handle at `index`, or WITS_NONE for anything else. */
static inline wits_id wits_bind_to_id(lua_State *lua, int index)
{
    const handle_userdata *found = wits_bind_to_userdata(lua, index, USERDATA_HANDLE);
    return found ? found->id : WITS_NONE;
}

/* For a type other than nil and boolean. */
bool wits_bind_to_typed_value(lua_State *lua, int index, int type, wits_value *value);

/* The value at `index`, borrowed. False for what is not plain data, and for a table that is not a view. */
static inline bool wits_bind_to_value(lua_State *lua, int index, wits_value *value)
{
    int type = lua_type(lua, index);
    if (type != LUA_TNONE && type != LUA_TNIL && type != LUA_TBOOLEAN)
        return wits_bind_to_typed_value(lua, index, type, value);
    *value = type == LUA_TBOOLEAN ? wits_boolean(lua_toboolean(lua, index)) : wits_nil();
    return true;
}

/* "a number", "a vector" and so on. */
const char *wits_bind_type_name(lua_State *lua, int index);

/* The sandbox's `release`. */
void wits_bind_release_view(void *view);

/* Call before a script runs on, when the running agent or one of its cached fields may have changed. It needs two free
 * slots of the stack. */
void wits_bind_update_cache(lua_State *lua);
/* Makes the handle that has the agent's cache an ordinary one again. */
void wits_bind_detach_cache(lua_State *lua);

/* Everything below may raise a Lua error, so a caller must not hold its own memory across these calls. */

/* Pays for `work`, and for what the core's queries have done since the last payment. */
static inline void bindings_pay(lua_State *lua, uint64_t work)
{
    place_system *places = bindings_of(lua)->systems->places;
    work += places->work;
    places->work = 0;
    wits_sandbox_pay(lua, work);
}

void wits_bind_refuse_entry(lua_State *lua, script_access needed, const char *name);

/* The first thing that a member of `agent` does: checks that `self` is the running agent, and that the callback may do
 * what `name`, such as "agent:say", does. */
static inline bindings *wits_bind_enter(lua_State *lua, script_access needed, const char *name)
{
    bindings *bound = bindings_of(lua);
    if (!bound->self || bound->self != bound->agent || needed > bound->access)
        wits_bind_refuse_entry(lua, needed, name);
    return bound;
}

/* Raises the text in the bindings' `message`, which wits_bind_message empties and returns. */
text *wits_bind_message(lua_State *lua);
int wits_bind_raise(lua_State *lua);

/* Makes the metatable of a sort; `name` is what `type` and messages call it. */
void wits_bind_metatable(lua_State *lua, userdata_sort sort, const char *name, const luaL_Reg *functions);
/* Pops a function, and makes it the __index of the table that is then on top. Pushes a copy of a sort's metatable,
 * whose
 * __index is that table. */
void wits_bind_push_cache_metatable(lua_State *lua, userdata_sort sort);
/* Gives the new userdata on top of the stack its first field and its metatable. */
void wits_bind_set_sort(lua_State *lua, void *userdata, userdata_sort sort);
/* Pushes a zeroed userdata whose first field is its sort. */
void *wits_bind_new_userdata(lua_State *lua, userdata_sort sort, size_t size, int user_values);

void wits_bind_push_vector(lua_State *lua, wits_vec3 vector);
void wits_bind_push_uncached_id(lua_State *lua, wits_id id);

/* Nil for WITS_NONE. */
static inline void wits_bind_push_id(lua_State *lua, wits_id id)
{
    int reference = bindings_cached_handle(bindings_of(lua), id);
    if (reference)
        lua_rawgeti(lua, LUA_REGISTRYINDEX, reference);
    else
        wits_bind_push_uncached_id(lua, id);
}

/* What a callback that belongs to no agent is given in the agent's place. */
void wits_bind_push_director(lua_State *lua);
/* The tuning values' defaults under the present difficulty. It may leave other values under them. */
void wits_bind_push_default_tuning(lua_State *lua);
/* A table becomes a read-only view, which shares it. */
void wits_bind_push_value(lua_State *lua, wits_value value);

/* A read-only view of what is believed of `owner`. It may leave other values under it. */
void wits_bind_push_props(lua_State *lua, wits_id owner, const wits_table *props);
/* A view that the running agent may write to, such as its vars. */
void wits_bind_push_writable(lua_State *lua, wits_table *table);

/* The same for a table that is not ours to share, which is copied. */
void wits_bind_push_copy(lua_State *lua, wits_value value);

/* The id of the handle at `index`. */
wits_id wits_bind_check_id(lua_State *lua, int index);
/* A handle, a vector, or nil for nil and wits.none. */
wits_value wits_bind_check_reference(lua_State *lua, int index);
/* A vector, a table of three numbers, or where the running agent believes a handle to be. */
wits_vec3 wits_bind_check_point(lua_State *lua, int index);
/* Any plain data. The result lasts while `index` stays on the stack, where a table is replaced by a view of its copy.
 */
wits_value wits_bind_check_value(lua_State *lua, int index);
/* The same for a table or nothing, which gives NULL. The result is never written again, so it may be shared. */
const wits_table *wits_bind_optional_table(lua_State *lua, int index);

/* Pushes the text of a key that is about to be refused. */
const char *wits_bind_key_text(lua_State *lua, int index);
/* A string that is copied, and so is paid for. */
const char *wits_bind_check_text(lua_State *lua, int index);
/* Gives back a name that is about to become a symbol, if the limits allow that. NULL is allowed. */
const char *wits_bind_check_name(lua_State *lua, const char *name);
/* The symbol of a name that a script gave, or 0 if it is none; NULL is allowed. */
symbol wits_bind_symbol(lua_State *lua, const char *name);
/* Notes a name that the running callback uses, in case its text did not show it. NULL is allowed. It costs the script
 * nothing, and raises no error. */
void wits_bind_mention(lua_State *lua, mention_role role, const char *name);
/* Offers the names in the table at `index`. */
void wits_bind_offer_keys(lua_State *lua, int index, spelling *guess);

/* Adds members to every handle; either list may be NULL. A field's function finds its handle in `self`, and
 * pushes one value. Members that only `agent` has begin with wits_bind_enter. A flat price and the work of the place
 * system are paid for each; one whose own work can grow pays for that with wits_sandbox_pay. */
void wits_bind_members(lua_State *lua, const luaL_Reg *methods, const luaL_Reg *fields);
/* These add a field of `agent` that is cached: while its stamp is the same, or for good as a value in the registry. */
void wits_bind_cached_field(lua_State *lua, const char *name, lua_CFunction field, field_stamp stamp);
void wits_bind_constant_field(lua_State *lua, const char *name, lua_CFunction field, int reference);
/* The __index of an ordinary handle. */
int wits_bind_index_handle(lua_State *lua);
/* Comes after the metatable of handles, and before any member. */
void wits_bind_open_members(lua_State *lua);

/* Each adds one part of the script API. The `wits` module is on top of the stack, and stays there. */
void wits_bind_vectors(lua_State *lua);
void wits_bind_handles(lua_State *lua);
void wits_bind_views(lua_State *lua);
void wits_bind_markers(lua_State *lua);
void wits_bind_agent(lua_State *lua);
void wits_bind_tuning(lua_State *lua);
void wits_bind_commands(lua_State *lua);
void wits_bind_beliefs(lua_State *lua);
void wits_bind_places(lua_State *lua);
void wits_bind_place_queries(lua_State *lua);
void wits_bind_reach(lua_State *lua);
void wits_bind_escape(lua_State *lua);
void wits_bind_barks(lua_State *lua);
void wits_bind_squads(lua_State *lua);
void wits_bind_director(lua_State *lua);
void wits_bind_game(lua_State *lua);

#endif
