/* The runtime: creating it, ticking it and reloading its scripts.
 *
 * A callback is any function of the game's that the library calls. Any call may be made there, unless its comment says
 * that it is refused: it then fails with WITS_BUSY, and changes nothing. The allocator may make none. */
#ifndef WITS_RUNTIME_H
#define WITS_RUNTIME_H

#include "values.h"
#include "version.h"
#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The game's axes. Handedness decides only which side is left, as in a script's `vector:turned`. */
typedef enum wits_up_axis {
    WITS_UP_Z = 0,         /* right-handed */
    WITS_UP_Y,             /* right-handed, as in Godot */
    WITS_UP_Z_LEFT_HANDED, /* as in Unreal, whose centimetres must be divided by 100 */
    WITS_UP_Y_LEFT_HANDED  /* as in Unity */
} wits_up_axis;

static inline bool wits_y_is_up(wits_up_axis up)
{
    return up == WITS_UP_Y || up == WITS_UP_Y_LEFT_HANDED;
}

typedef enum wits_log_level {
    WITS_LOG_PRINT = 0, /* a script called `print`; or a warning that play has passed a limit */
    WITS_LOG_ERROR      /* a script failed, or a recording could not be written */
} wits_log_level;

/* Receives each load error, and each script error the first time it happens, as one "file:line: message". */
typedef void (*wits_log_fn)(void *user, wits_log_level level, const char *message);

/* Hands one script to the library, which copies it. `path` is relative to config.scripts, with forward slashes. */
typedef void (*wits_add_script_fn)(void *list, const char *path, const char *text, size_t length);

/* Replaces the file system, for scripts in a pack: calls `add`, with `list`, for each script and sheet under `root`,
 * which is config.scripts, and returns false if they cannot be read. */
typedef bool (*wits_read_scripts_fn)(void *user, const char *root, wits_add_script_fn add, void *list);

typedef struct wits_config {
    size_t size;
    const char *scripts;     /* a .lua file, or a folder of them */
    const wits_world *world; /* copied; NULL is open, lit ground */
    wits_up_axis up;         /* default z, right-handed. Every length is in metres */
    bool watch;              /* reload during wits_tick when a script is saved; default false */
    /* Every time, here and in the scripts, is then in turns. wits_tick only advances the time, and an agent senses,
     * decides and acts only in wits_think. Default false. */
    bool turn_based;

    void *user;                        /* passed to the three functions below */
    wits_allocate_fn allocate;         /* NULL is realloc and free */
    wits_log_fn log;                   /* NULL is silence; errors are events as well */
    wits_read_scripts_fn read_scripts; /* NULL is the file system */

    /* Budgets count work, never the clock. Work that does not fit in a tick is first in line for the next. */
    uint32_t rays_per_tick;             /* raycasts for the senses; default 4,096 */
    uint32_t script_rays_per_tick;      /* raycasts that scripts ask for, apart from those; default 256 */
    uint32_t paths_per_tick;            /* path costs that the world is asked for; default 64 */
    uint32_t places_per_tick;           /* places and points that queries score before thinking stops; default 32,768 */
    uint32_t thinks_per_tick;           /* default 0: 1.5 times the scheduled thinks, and at least 64 */
    uint32_t expansions_per_tick;       /* planner nodes, shared by all agents; default 4,096 */
    uint32_t expansions_per_plan;       /* a search gives up after this many; default 20,000 */
    uint32_t instructions_per_callback; /* Lua instructions; default 200,000 */
    uint32_t instructions_per_load;     /* Lua instructions for each file; default 20,000,000 */
    uint32_t history_length;            /* decisions kept for each agent; default 8; 0 keeps none */
    size_t script_memory;               /* bytes that the Lua state may hold; default 64 MiB */
    /* Bytes that wits_create takes from the allocator at once. Until they are used up, it is not called again. The
     * statistic `spare_memory` says what is left. Default 0. */
    size_t reserved_memory;

    uint64_t seed; /* of every random stream; default 0 */
    /* Lua instructions of all callbacks in one tick, with the work that they cause in C, after which thinks and signals
     * wait. Default 0: 10,000,000, and 5,000 more for each agent and entity. */
    uint64_t instructions_per_tick;
} wits_config;

WITS_API void wits_init_config(wits_config *config, size_t size);
static inline wits_config wits_default_config(void)
{
    wits_config config;
    wits_init_config(&config, sizeof config);
    return config;
}

/* Loads the scripts. On failure returns NULL and fills `error`, which may be NULL, with a line for each error. */
WITS_API wits_runtime *wits_create(const wits_config *config, wits_error *error);

/* Frees everything, and runs no script. Refused from inside a callback. NULL is allowed. */
WITS_API wits_status wits_destroy(wits_runtime *runtime);

/* Advances by `seconds`, from 0 to an hour. A tick of zero makes every agent sense and think, with no time passing.
 * Refused from inside a callback. */
WITS_API wits_status wits_tick(wits_runtime *runtime, double seconds);

/* Seconds ticked so far. */
WITS_API double wits_time(const wits_runtime *runtime);

/* Loads the scripts again and swaps them in, or fails with the old rules still running. Emits WITS_EVENT_RELOAD.
 * Refused from inside a callback. */
WITS_API wits_status wits_reload(wits_runtime *runtime);

/* Does what config.watch does at the start of a tick, for a game that is paused or waits for a turn: reloads, as above,
 * if a script has been saved. Call it every frame. WITS_OK also when there is nothing to do, or no config.watch.
 * The next tick then does not look for a save. So a game that calls this before every tick can give newly declared
 * facts their values before any agent decides by them. */
WITS_API wits_status wits_reload_if_changed(wits_runtime *runtime);

/* The text of a script that is loaded, a stock one too, by the file name that messages give. It lasts until the next
 * reload or load. NULL if there is none. */
WITS_API const char *wits_script_text(wits_runtime *runtime, const char *file);

/* The status and the message of the latest call that failed, which a call that succeeds does not clear: ask after one
 * has given WITS_NONE, NULL or a status other than WITS_OK. Before any has, WITS_OK and "". */
WITS_API wits_status wits_last_status(const wits_runtime *runtime);
WITS_API const char *wits_last_error(const wits_runtime *runtime);

/* Reports an error in one of the game's own callbacks as a script error is reported: once, and then counted. */
WITS_API void wits_report_error(wits_runtime *runtime, const char *message);

/* A function of the game's that scripts call as `wits.game.NAME(...)`, on behalf of `agent`. It returns true with
 * `*result` set, or false with a string in `*result`, which becomes the script's error. */
typedef bool (*wits_game_fn)(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result);

/* Registers or replaces a function; NULL removes it. */
WITS_API wits_status wits_register(wits_runtime *runtime, const char *name, wits_game_fn function, void *user);

#ifdef __cplusplus
}
#endif

#endif
