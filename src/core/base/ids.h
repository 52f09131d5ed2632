/* The layout of an id: a type (`id_sort`), a generation (`serial`) and a slot, in 53 bits. */
#ifndef WITS_BASE_IDS_H
#define WITS_BASE_IDS_H

#include "support/assertions.h"

#include <wits/types.h>

typedef enum id_sort {
    ID_OBJECT = 0,
    ID_MEMORY,
    ID_COMMAND,
    ID_SIGHT_RAY,
    ID_PATH_QUERY,
    ID_SCRIPT_RAY,
    ID_SQUAD,
    ID_DIRECTOR /* its rays and its commands; the last sort that fits in 53 bits */
} id_sort;

enum {
    ID_SLOT_BITS = 20,
    ID_SORT_SHIFT = 50,
    ID_SLOTS = 1 << ID_SLOT_BITS,
    ID_SERIALS = 1 << (ID_SORT_SHIFT - ID_SLOT_BITS)
};

/* For things that live in slots. `serial` counts the slot's uses, and wraps. */
static inline wits_id id_make(id_sort sort, uint32_t serial, uint32_t slot)
{
    WITS_ASSERT(slot < ID_SLOTS);
    return (wits_id)sort << ID_SORT_SHIFT | (wits_id)(serial % ID_SERIALS) << ID_SLOT_BITS | slot;
}

/* For things that are simply counted. */
static inline wits_id id_from_count(id_sort sort, uint64_t count)
{
    return (wits_id)sort << ID_SORT_SHIFT | (count & ((UINT64_C(1) << ID_SORT_SHIFT) - 1));
}

static inline uint32_t id_slot(wits_id id)
{
    return (uint32_t)(id % ID_SLOTS);
}

static inline bool id_is(wits_id id, id_sort sort)
{
    return id != WITS_NONE && id >> ID_SORT_SHIFT == (wits_id)sort;
}

#endif
