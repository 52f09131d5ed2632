/* The small types that every other header shares.
 *
 * A struct whose first field is `size` may grow at its end in a later release. Get one from its wits_default_*()
 * function, which records the size that the caller was compiled with; the library touches only that many bytes and
 * defaults the rest. Enums are only appended to, so expect values that you do not know. Strings are UTF-8.
 *
 * An array is passed as its first element, its count and its stride in bytes; another of the same count, as its first
 * element and its stride. A wits_get_*() returns a status and fills its last argument; other readers return the answer.
 */
#ifndef WITS_TYPES_H
#define WITS_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(WITS_EXPORTS)
#define WITS_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WITS_API __attribute__((visibility("default")))
#else
#define WITS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* One world of agents: one allocator, one private Lua state, used by one thread at a time. */
typedef struct wits_runtime wits_runtime;

/* Names an agent, entity, place, memory, command or world query. Fits in 53 bits. An id is not reused, so passing one
 * whose object is gone gives WITS_STALE_ID. */
typedef uint64_t wits_id;
#define WITS_NONE ((wits_id)0)

/* A point in metres, or a direction, along the game's own axes. wits_config.up says which of them is up, and their
 * handedness: by default z is up, and they are right-handed. */
typedef struct wits_vec3 {
    double x, y, z;
} wits_vec3;

/* The result of a call. For one that returns an id or a pointer instead, see wits_last_status. */
typedef enum wits_status {
    WITS_OK = 0,
    WITS_INVALID,       /* an argument makes no sense; the message names the field */
    WITS_STALE_ID,      /* the id names nothing, or something of the wrong type */
    WITS_UNKNOWN_NAME,  /* the scripts define no such fact, character, action or goal */
    WITS_SCRIPT_ERROR,  /* the scripts did not load; the message starts "file:line:" */
    WITS_FILE_ERROR,    /* a file or folder could not be read or written */
    WITS_OUT_OF_MEMORY, /* the allocator refused; the call changed nothing */
    WITS_LIMIT,         /* a documented limit would be passed */
    WITS_BUSY,          /* the call is refused from inside a callback; make it after the tick */
    WITS_DAMAGED,       /* a save or a recording is cut off, damaged, or not one at all */
    WITS_TOO_NEW        /* a save or a recording is in the format of a later release */
} wits_status;

/* Why a call failed, for calls that have no runtime to ask. */
typedef struct wits_error {
    wits_status status; /* the kind of error */
    char message[2048]; /* a line for each error, as many as fit */
} wits_error;

/* Allocates (block is NULL), frees (new_size is 0) or resizes, like lua_Alloc. Blocks are aligned as malloc's are. */
typedef void *(*wits_allocate_fn)(void *user, void *block, size_t old_size, size_t new_size);

/* Element `index` of an array whose elements are `stride` bytes apart. */
#define WITS_AT(type, first, stride, index) ((type *)(void *)((char *)(first) + (size_t)(index) * (stride)))

static inline wits_vec3 wits_vec(double x, double y, double z)
{
    wits_vec3 vector;
    vector.x = x;
    vector.y = y;
    vector.z = z;
    return vector;
}

#ifdef __cplusplus
}
#endif

#endif
