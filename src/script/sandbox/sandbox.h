/* The sandbox: a private Lua state that is bounded, deterministic, and cut off from the machine.
 *
 * A userdata of ours takes part through its metatable: `__rank` (a C function giving an integer) orders it as a key,
 * `__next` lets `next` walk it, and `__type` (a string) is what `type` calls it. */
#ifndef WITS_SANDBOX_SANDBOX_H
#define WITS_SANDBOX_SANDBOX_H

#include "script/sources/sources.h"
#include "support/hash.h"

#include <lauxlib.h>
#include <lua.h>

typedef struct sandbox sandbox;

/* What a C function counts for while it may call a script, by how much of the C stack it holds. */
typedef enum frame_size {
    FRAME_SMALL = 1,
    FRAME_MEDIUM = 2,
    FRAME_LARGE = 7
} frame_size;

typedef struct sandbox_settings {
    size_t memory; /* bytes */
    uint32_t instructions_per_call;
    uint32_t instructions_per_file;
    uint64_t seed; /* of math.random while files load */
    void *owner;
    /* Hears `print`, as one "file:line: text", and is told where the text starts in that; may be NULL. */
    void (*print)(void *owner, const char *message, size_t text_at);
    /* Is given the contents of each userdata from wits_sandbox_new_owner as it is freed. It must not use Lua. */
    void (*release)(void *userdata);
} sandbox_settings;

/* False when the process has another Lua, such as LuaJIT or one before 5.4.4, in the place of the one built against. */
bool wits_sandbox_has_right_lua(void);

/* `sources` outlives it. NULL when out of memory. */
sandbox *wits_sandbox_create(heap *memory, const sandbox_settings *settings, const script_sources *sources);
void wits_sandbox_destroy(sandbox *box);

lua_State *wits_sandbox_state(const sandbox *box);
/* That, or the coroutine that is running. */
lua_State *wits_sandbox_running(const sandbox *box);
/* The settings' `owner`, from any thread of the state. A thread's extra space points to the sandbox, which starts with
 * it. */
static inline void *wits_sandbox_owner(lua_State *lua)
{
    return **(void ***)lua_getextraspace(lua);
}

/* Pops a value and makes it what `require(name)` returns. May raise an error. */
void wits_sandbox_provide(lua_State *lua, const char *name);

/* Runs each of the project's files once, and then closes the globals to assignment. For each file that fails,
 * `errors` gains one "file:line: message" ending in a newline, and the rest still run. */
wits_status wits_sandbox_run_files(sandbox *box, text *errors);

/* The Lua function `data(path, columns)`, which reads one of the sources' sheets while the files load. */
int wits_sandbox_read_sheet(lua_State *lua);

/* Whether a file has been run: a stock one is only when it is required. */
bool wits_sandbox_has_run(const sandbox *box, const script_file *file);

/* As lua_pcall, with a fresh instruction budget. It may be nested, and the inner call then spends the outer's budget.
 * On failure nothing is left on the stack. */
bool wits_sandbox_call(sandbox *box, int arg_count, int result_count);

/* Holds the outermost calls that follow to a budget of instructions and work together, or for 0 to the settings'. */
void wits_sandbox_ration(sandbox *box, uint32_t instructions);

/* wits_sandbox_call in two halves, which moves nothing about on the stack. The first pushes one value, which the
 * function and its arguments go on top of. It stays under the results, or alone on failure. */
void wits_sandbox_begin_call(sandbox *box);
bool wits_sandbox_finish_call(sandbox *box, int arg_count, int result_count);

/* Why the latest call failed, on one line. It starts with the "file:line:" of the innermost script code that was
 * running, if any was. */
const char *wits_sandbox_error(const sandbox *box);

/* Adds a "file:line: in ..." for each script function that was running then, the innermost first, with newlines between
 * them. The last is for the function that was called, which begins at `file` and `line` and is known as `name`. */
void wits_sandbox_traceback(const sandbox *box, const char *name, const char *file, uint32_t line, text *out);

/* The innermost script code that was running then. False if there was none. */
bool wits_sandbox_failed_at(const sandbox *box, const script_file **file, uint32_t *line);

/* Whether it failed because the game's allocator refused, rather than through a fault of the script's. */
bool wits_sandbox_out_of_memory(const sandbox *box);

/* Whether it was stopped for passing its budget, or the cap on memory. */
bool wits_sandbox_ran_away(const sandbox *box);

/* The instructions and the work of the latest outermost call, together. */
uint64_t wits_sandbox_spent(const sandbox *box);

/* The innermost script code that is running, for a C function that it called. False if there is none. */
bool wits_sandbox_caller(lua_State *lua, const script_file **file, uint32_t *line);
/* Where the function at `index` begins. False for a C function. */
bool wits_sandbox_function_source(lua_State *lua, int index, const script_file **file, uint32_t *line);

/* The file of a function, after lua_getinfo with "S"; NULL if it has none. */
const script_file *wits_sandbox_file_of(lua_State *lua, const lua_Debug *function);

/* From the next outermost call on, `hear` gets the hook's events in `mask`, apart from those of coroutines. It must not
 * raise an error, run a script or take Lua's memory. The budget is counted as it is without. */
void wits_sandbox_watch(sandbox *box, int mask, void (*hear)(void *user, lua_State *lua, lua_Debug *event), void *user);

/* The stream that math.random draws from, until the next call of this. NULL is the sandbox's own. */
void wits_sandbox_use_random(sandbox *box, random_stream *stream);

/* Pays for work done in C, which has an allowance of its own, and raises the stop when that is spent. One unit takes as
 * long as one instruction of an empty loop. A price must not depend on a cache, the collector or the platform. */
void wits_sandbox_pay(lua_State *lua, uint64_t work);
uint64_t wits_sandbox_work_left(lua_State *lua);
/* For finding which of so many names is nearest in spelling. */
void wits_sandbox_pay_for_hint(lua_State *lua, const char *typed, uint32_t names);

/* These go round C code that may call a script. The first raises an error when such calls are nested too deeply. An
 * error may skip the second, since whatever catches it restores the count. */
void wits_sandbox_enter(lua_State *lua, frame_size size);
void wits_sandbox_leave(lua_State *lua, frame_size size);

/* Pushes a zeroed userdata that owns something outside the state. The settings' `release` serves as its finalizer,
 * which costs the collector nothing; one of Lua's would keep it alive for a second cycle. */
void *wits_sandbox_new_owner(lua_State *lua, size_t size);

/* For bytes that a script has had copied out of the state. It spends the budget, and so may raise the stop. */
void wits_sandbox_pay_for_copy(lua_State *lua, size_t bytes);

/* Garbage is collected in small steps as scripts allocate. This takes the steps that scripts cannot, when they have no
 * memory left. Call once a tick. */
void wits_sandbox_collect(sandbox *box);

/* Notes the file locals and globals that the functions in the table at `index` can reach. May raise an error. */
void wits_sandbox_note_locals(lua_State *lua, int index);
/* Adds one "file:line: message" ending in a newline for each that has changed since. `harm` ends the message, after
 * "which". It changes nothing. */
void wits_sandbox_changed_locals(sandbox *box, const char *harm, text *warnings);
/* The same for each global that a file read while it was nil, which in a definition silently leaves a key out. */
void wits_sandbox_unset_globals(sandbox *box, text *warnings);

#endif
