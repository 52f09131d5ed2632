/* A blackboard: a bounded set of memories that fade.
 *
 * Fading costs nothing: a memory keeps its confidence as of the time it was perceived, and the present value is worked
 * out when it is read. */
#ifndef WITS_BLACKBOARD_BLACKBOARD_H
#define WITS_BLACKBOARD_BLACKBOARD_H

#include "core/base/micros.h"
#include "core/base/symbols.h"
#include "core/base/values.h"
#include "support/bit_scan.h"

/* Multiplies the importance of a memory that is visible. */
#define IN_VIEW_FACTOR 2

/* Those up to MEMORY_DANGER are of an object, and are referred to by its id. */
typedef enum memory_class {
    MEMORY_CONTACT,
    MEMORY_ALLY,
    MEMORY_NEUTRAL,
    MEMORY_BODY,
    MEMORY_DANGER,
    MEMORY_GLIMPSE,
    MEMORY_NOISE,
    MEMORY_DAMAGE,
    MEMORY_CHANGE,
    MEMORY_MISSING,
    MEMORY_ORDER,
    MEMORY_FAILURE,
    MEMORY_DECLARED, /* any type of the designer's */
    MEMORY_CLASS_COUNT
} memory_class;

typedef struct memory {
    wits_id id; /* an object's id, or an ID_MEMORY that is the same for every agent that knows of it */
    wits_id about, source, teller;
    wits_vec3 position;
    micros sensed_at;  /* by whoever perceived it first-hand */
    wits_table *props; /* reference-counted once it is on a board; may be NULL */
    float velocity[3]; /* metres a second */
    float confidence;  /* at `sensed_at` */
    float lasts;       /* seconds from `sensed_at` until the confidence reaches zero; may be infinite */
    float priority, strength;
    symbol type, kind;
    symbol team;      /* of the object, or else of the source, as perceived */
    uint8_t category; /* a memory_class */
    bool visible;     /* and so not fading */
    bool dismissed;
    bool placeless : 1;                   /* `position` says nothing about where the source is */
    bool own_priority : 1, own_lasts : 1; /* set explicitly, so a reload does not change it */
} memory;

enum {
    MAX_PARKED_MEMORIES = 256,
    BOARD_HINTS = 64,
    BOARD_TYPE_MASKS = 16,
    BOARD_MASK_BITS = 32
};

/* Narrows a search of a board: bit i is clear only if memory i is not wanted. Memories past the last bit may all be. */
typedef uint32_t memory_mask;

/* A zeroed board is empty. Pointers to its memories last until one is added or removed.
 *
 * The masks, the hints and the floor are derived, and change no result. They stay true as long as a memory's id and
 * type, and whatever could lower its importance, are written only through the functions below. */
typedef struct blackboard {
    ARRAY(memory) memories; /* by id */
    double floor;           /* no memory is less important than this before `floor_until` */
    micros floor_until;
    uint64_t shared_hints; /* as bits: covers the hints that more than one memory has */
    memory_mask in_view;
    memory_mask of_type[BOARD_TYPE_MASKS]; /* by a hash of the type */
    uint8_t hints[BOARD_HINTS]; /* by a hash of the id: 0 if no memory has it, or else a likely index plus one */
    ARRAY(memory) parked; /* copies of those that a reload drops or shortens, as they were; play does not read them */
} blackboard;

/* A type of 0 is any. */
static inline memory_mask blackboard_of_type(const blackboard *board, symbol type)
{
    return type ? board->of_type[type % BOARD_TYPE_MASKS] : UINT32_MAX;
}

/* The first index from `from` on that a mask does not rule out. It may be past the last memory. */
static inline uint32_t mask_next(memory_mask mask, uint32_t from)
{
    return from < BOARD_MASK_BITS ? from + lowest_bit((UINT64_C(1) << BOARD_MASK_BITS | mask) >> from) : from;
}

/* A loop over the indexes that a mask does not rule out, in order. Its body adds and removes no memory. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared cannot be put in brackets */
#define EACH_MASKED(index, board, mask)                                                                                \
    for (uint32_t index##_mask = (mask), index = mask_next(index##_mask, 0); (index) < (board)->memories.count;        \
         (index) = mask_next(index##_mask, (index) + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline micros memory_age(const memory *known, micros now)
{
    return known->visible ? 0 : now - known->sensed_at;
}

static inline double memory_confidence(const memory *known, micros now)
{
    if (known->visible)
        return known->confidence;
    double left = 1 - seconds_from(memory_age(known, now)) / known->lasts;
    return left > 0 ? known->confidence * left : 0;
}

/* Whether it has any confidence left. */
static inline bool memory_is_held(const memory *known, micros now)
{
    return known->confidence > 0 && (known->visible || seconds_from(now - known->sensed_at) < known->lasts);
}

static inline double memory_importance(const memory *known, micros now)
{
    double importance = known->priority * memory_confidence(known, now);
    return known->visible ? IN_VIEW_FACTOR * importance : importance;
}

/* What wits_blackboard_find does when its hint is wrong. It corrects the hint. */
memory *wits_blackboard_search(const blackboard *board, wits_id id);

/* NULL when there is none. The memory may have faded without having been removed yet. */
static inline memory *wits_blackboard_find(const blackboard *board, wits_id id)
{
    uint32_t hint = board->hints[id % BOARD_HINTS];
    if (hint == 0) {
        WITS_ASSERT(!wits_blackboard_search(board, id));
        return NULL;
    }
    if (hint <= board->memories.count && board->memories.items[hint - 1].id == id)
        return &board->memories.items[hint - 1];
    return wits_blackboard_search(board, id);
}

/* The importance below which a new memory would not be kept. */
double wits_blackboard_threshold(const blackboard *board, uint32_t capacity, micros now);

/* Stores a copy, in place of any memory with the same id. A full board drops its least important memory, and gives NULL
 * if that is the new one. NULL also when out of memory. */
memory *wits_blackboard_put(heap *pool, blackboard *board, const memory *news, uint32_t capacity, micros now);
/* The same, when it is known that the board has no memory with that id, and when that memory has been found. */
memory *wits_blackboard_add(heap *pool, blackboard *board, const memory *news, uint32_t capacity, micros now);
memory *wits_blackboard_replace(blackboard *board, memory *old, const memory *news);

/* Takes a memory out of view, so that it fades. */
void wits_blackboard_hide(blackboard *board, memory *known);
/* Must follow any other direct write to the memories that the derived fields depend on. */
void wits_blackboard_reindex(blackboard *board);

/* Adds a memory that is not on the board, if there is room, and leaves any parked copy alone. */
bool wits_blackboard_insert(heap *pool, blackboard *board, const memory *known, uint32_t capacity);

/* Parks a copy, unless one is parked already. False if there is no room. Putting or replacing a memory unparks it. */
bool wits_blackboard_park(heap *pool, blackboard *board, const memory *known, micros now);
void wits_blackboard_unpark(blackboard *board, wits_id id);

/* Of equals, the one that was perceived first. The board is not empty. */
memory *wits_blackboard_least_important(const blackboard *board, micros now);
void wits_blackboard_remove(blackboard *board, memory *dropped);

/* Drops the least important memories until no more than `capacity` are left. */
void wits_blackboard_trim(blackboard *board, uint32_t capacity, micros now);

/* Drops the memories for which `is_unwanted` is true. */
void wits_blackboard_sweep(blackboard *board, bool (*is_unwanted)(const memory *known, const void *user),
                           const void *user);

/* Leaves the board empty, and usable. */
void wits_blackboard_dispose(heap *pool, blackboard *board);

#endif
