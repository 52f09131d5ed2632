/* What the sandbox's own files share. */
#ifndef WITS_SANDBOX_STATE_H
#define WITS_SANDBOX_STATE_H

#include "script/sandbox/sandbox.h"

enum {
    HOOK_INTERVAL = 100, /* Lua instructions between two checks of the budget */
    MOST_NESTING = 64,   /* in frame sizes; it keeps scripts within 128 KiB of the C stack */
    TRACEBACK_FRAMES = 16,
    COMPARED_BYTES_PER_WORK = 128,
    BYTES_PER_INSTRUCTION = 16 /* what a library function may read for the price of one instruction */
};

typedef struct script_position {
    const script_file *file; /* NULL when it is not known */
    uint32_t line;
} script_position;

/* A script function that was running when an error was raised. */
typedef struct failed_frame {
    script_position at;
    uint32_t first_line; /* of the function; 0 for a file's top level */
    char name[48];       /* that its caller knows it by; may be empty */
} failed_frame;

/* Tables that the sandbox keeps in the registry. */
typedef enum private_table {
    TABLE_GLOBALS,       /* the values; scripts see an empty table that guards this one */
    TABLE_GLOBAL_PLACES, /* name to the "file:line:" that set it */
    TABLE_UNSET_GLOBALS, /* the names that files read before anything set them, and each to its "file:line:" */
    TABLE_PROVIDED,      /* module name to value */
    TABLE_RESULTS,       /* script_file to what it returned */
    TABLE_PROGRESS,      /* script_file to how far it has run */
    TABLE_METATABLES,    /* those set by the file that is loading, to the "file:line:" that set each */
    TABLE_NUMBERS,       /* object to the number that tostring gave it; weak */
    TABLE_TRAVERSALS,    /* table to the sorted keys that `next` is going through; weak */
    TABLE_COUNT
} private_table;

/* The state that is reset for each outermost call and each file. */
typedef struct call_state {
    int64_t instructions_left, work_left;
    uint32_t instructions; /* the budget that it started with */
    uint32_t checks;       /* of the budget, so far */
    int paid_depth;        /* Lua frames */
    uint32_t failed_count; /* of the sandbox's `failed` */
    bool rationed;
    bool ran_away;
    script_position noted; /* the latest known, for an error that comes with no position */
    bool stopped;          /* by an error that scripts cannot catch, whose message is final */
    bool crowded;          /* an allocation has reached into the reserve */
    bool collected;        /* in full, for lack of room */
    bool heap_refused;     /* the latest refusal was the game's allocator's, not the cap's */
    bool out_of_memory;    /* the call failed for that reason */
} call_state;

struct sandbox {
    void *owner; /* first, for wits_sandbox_owner */
    lua_State *lua;
    lua_State *running; /* the thread */
    call_state call;
    uint32_t depth;          /* of wits_sandbox_call */
    uint32_t nesting;        /* the sizes of the frames that wits_sandbox_enter has counted */
    uint32_t thread_nesting; /* what that was as the running thread was resumed */
    uint32_t ration;
    struct {
        int mask;
        void (*hear)(void *user, lua_State *lua, lua_Debug *event);
        void *user;
    } watcher;
    bool yields_again; /* the thread that is being resumed is to yield at once */
    uint64_t calls;    /* outermost ones so far */
    sandbox_settings settings;
    heap *memory;
    const script_sources *sources;
    const script_file *latest_file; /* that wits_sandbox_file_of found, or NULL */
    int tables[TABLE_COUNT];        /* references */

    size_t used;             /* bytes */
    size_t since_collection; /* bytes allocated since the latest full collection */
    bool may_collect_again;
    uint64_t blocks;             /* allocated so far */
    const char *newest_userdata; /* its block */
    size_t userdata_offsets[3];  /* from block to content, by the number of user values */

    char *error;
    size_t error_length, error_capacity;
    failed_frame failed[TRACEBACK_FRAMES]; /* the innermost first */

    struct loading *loading; /* NULL once the files have run */
    const void *globals_guard;
    random_stream *random;
    random_stream own_random;
    lua_Integer numbered_objects;
    struct noted_locals *locals;
};

static inline sandbox *sandbox_of(lua_State *lua)
{
    return *(sandbox **)lua_getextraspace(lua);
}

static inline void push_private(lua_State *lua, private_table table)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, sandbox_of(lua)->tables[table]);
}

#endif
