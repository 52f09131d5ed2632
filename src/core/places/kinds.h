/* The places of each kind, so that a query for a rare kind need not look at the rest. */
#ifndef WITS_PLACES_KINDS_H
#define WITS_PLACES_KINDS_H

#include "core/base/objects.h"

/* It is rebuilt from the objects whenever they have changed. A zeroed index is empty and out of date. */
typedef struct kind_index {
    bool current;    /* cleared when a place is added; a removal shows in the count */
    uint32_t count;  /* of places, when it was made */
    slot_list first; /* by kind: a place's slot, or 0 */
    slot_list sizes; /* by kind */
    slot_list next;  /* by slot: another of the same kind, or 0 */
} kind_index;

/* False when out of memory. */
bool wits_kinds_update(kind_index *index, const objects *all);
void wits_kinds_dispose(kind_index *index, heap *memory);

/* These need the index to be up to date. */
static inline uint32_t kinds_size(const kind_index *index, symbol kind)
{
    return kind < index->sizes.count ? index->sizes.items[kind] : 0;
}

/* As wits_objects_places_near, for one kind. */
bool wits_kinds_near(const kind_index *index, const objects *all, symbol kind, wits_vec3 centre, double radius,
                     slot_list *found);

#endif
