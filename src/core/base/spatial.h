/* A spatial hash: slots indexed by the grid cell that they are in. */
#ifndef WITS_BASE_SPATIAL_H
#define WITS_BASE_SPATIAL_H

#include "support/array.h"

#include <wits/types.h>

typedef ARRAY(uint32_t) slot_list;

typedef struct spatial_cell {
    int32_t x, y, z;
    uint32_t layer;
} spatial_cell;

/* A zeroed index is empty. Slots count from 1. */
typedef struct spatial_index {
    ARRAY(struct spatial_link) links;    /* by slot */
    ARRAY(struct spatial_entry) entries; /* by slot */
    slot_list buckets;                   /* the first slot in each; their number is a power of two */
    spatial_cell low, high; /* bounds of every cell that has been used, so that flat ground is one cell deep */
    uint32_t count;
    uint32_t in_layers[2]; /* the slots in even and in odd layers */
    bool is_fine;          /* its cells suit searches of a few metres, not of tens; set only while it is empty */
} spatial_index;

/* A search looks in one layer. Adding is false when out of memory. */
bool wits_spatial_add(heap *memory, spatial_index *index, uint32_t slot, uint32_t layer, wits_vec3 position);
void wits_spatial_move(spatial_index *index, uint32_t slot, wits_vec3 position);
void wits_spatial_set_layer(spatial_index *index, uint32_t slot, uint32_t layer);
void wits_spatial_remove(spatial_index *index, uint32_t slot);
void wits_spatial_dispose(heap *memory, spatial_index *index);

typedef struct spatial_search {
    wits_vec3 centre;
    double reach; /* metres along each axis */
    uint32_t layer;
    /* Unless `packed` is NULL, a cell with more than `most` slots is skipped, and one of its slots is appended to
     * `packed`: the same one, until the index changes. */
    uint32_t most;
    slot_list *packed;
} spatial_search;

/* Appends, in no set order, the slots in every cell of the layer that the search reaches. `found` is empty, or holds
 * what came from other layers. False when out of memory. */
bool wits_spatial_gather(heap *memory, const spatial_index *index, const spatial_search *search, slot_list *found);
/* Replaces `found` with the slots that share a cell with an indexed slot. False when out of memory. */
bool wits_spatial_gather_cell(heap *memory, const spatial_index *index, uint32_t slot, slot_list *found);

#endif
