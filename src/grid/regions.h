/* Connected components. Each door and window is a patch by itself, so that when one opens or locks the patches are
 * joined again without a look at any other cell. */
#ifndef WITS_GRID_REGIONS_H
#define WITS_GRID_REGIONS_H

#include "grid/passages.h"
#include "support/array.h"

typedef struct grid_regions {
    uint32_t *patches;          /* by cell; 0 where nobody can ever walk */
    ARRAY(uint32_t) touching;   /* by patch: union-find over patches with no opening between them */
    ARRAY(uint32_t) components; /* by patch */
    ARRAY(cell_index) openings;
    bool labelled; /* patches, touching and openings are up to date */
    bool joined;   /* so are components */
} grid_regions;

/* With passages, any change labels every cell again. False when out of memory. */
bool wits_grid_regions_update(heap *memory, grid_regions *regions, const grid_cells *cells,
                              const grid_passages *passages);

/* The regions must be up to date. */
static inline uint32_t regions_component(const grid_regions *regions, const grid_cells *cells, cell_index at)
{
    return cells_walkable(cells, at) ? regions->components.items[regions->patches[at]] : 0;
}

#endif
