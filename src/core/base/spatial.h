/* A spatial index: slots filed by the cell of ground that they stand on. */
#ifndef WITS_BASE_SPATIAL_H
#define WITS_BASE_SPATIAL_H

#include "support/array.h"

typedef ARRAY(uint32_t) slot_list;

/* A zeroed index is empty. Slots count from 1. */
typedef struct spatial_index {
    ARRAY(struct spatial_link) links; /* by slot */
    slot_list buckets;                /* the first slot in each; their number is a power of two */
    uint32_t count;
    bool is_fine; /* its cells suit searches of a few metres, not of tens; set only while it is empty */
} spatial_index;

/* `u` and `v` are metres along the ground. A search looks in one layer. Adding is false when out of memory. */
bool wits_spatial_add(heap *memory, spatial_index *index, uint32_t slot, uint32_t layer, double u, double v);
void wits_spatial_move(spatial_index *index, uint32_t slot, double u, double v);
void wits_spatial_set_layer(spatial_index *index, uint32_t slot, uint32_t layer);
void wits_spatial_remove(spatial_index *index, uint32_t slot);
void wits_spatial_dispose(heap *memory, spatial_index *index);

/* Appends, in no set order, the slots in every cell of the layer that the square reaches. `found` is empty, or holds
 * what came from other layers. False when out of memory. */
bool wits_spatial_gather(heap *memory, const spatial_index *index, uint32_t layer, double u, double v, double reach,
                         slot_list *found);

#endif
