/* A spatial index: cells hashed into buckets, each a doubly linked list of slots. */
#include "core/base/spatial.h"

#include "core/base/vector.h"

#define CELL_METRES 16.0
#define FINE_CELL_METRES 8.0

typedef struct spatial_cell {
    int32_t u, v;
    uint32_t layer;
} spatial_cell;

typedef struct spatial_link {
    spatial_cell cell;
    uint32_t previous, next;
    bool filed;
} spatial_link;

/* Rounds down without a call to the C library. */
static int32_t cell_of(const spatial_index *index, double metres)
{
    double cells = clamp(metres, -WITS_MAX_COORDINATE, WITS_MAX_COORDINATE) *
                   (index->is_fine ? 1 / FINE_CELL_METRES : 1 / CELL_METRES);
    int32_t whole = (int32_t)cells;
    return whole - (whole > cells);
}

static uint32_t *bucket_of(const spatial_index *index, spatial_cell cell)
{
    uint32_t hash = (uint32_t)cell.u * 0x9E3779B1U + (uint32_t)cell.v * 0x85EBCA77U + cell.layer * 0xC2B2AE3DU;
    return &index->buckets.items[(hash ^ hash >> 15) & (index->buckets.count - 1)];
}

static void attach(spatial_index *index, uint32_t slot, spatial_cell cell)
{
    uint32_t *first = bucket_of(index, cell);
    index->links.items[slot] = (spatial_link){cell, 0, *first, true};
    index->links.items[*first].previous = slot;
    *first = slot;
}

static void detach(spatial_index *index, uint32_t slot)
{
    spatial_link *link = &index->links.items[slot];
    *(link->previous ? &index->links.items[link->previous].next : bucket_of(index, link->cell)) = link->next;
    index->links.items[link->next].previous = link->previous;
    link->filed = false;
}

static bool double_buckets(heap *memory, spatial_index *index)
{
    uint32_t count = index->buckets.count ? index->buckets.count * 2 : 64;
    if (!array_reserve(memory, &index->buckets, count))
        return false;
    index->buckets.count = count;
    memset(index->buckets.items, 0, count * sizeof(uint32_t));
    for (uint32_t slot = 1; slot < index->links.count; slot++)
        if (index->links.items[slot].filed)
            attach(index, slot, index->links.items[slot].cell);
    return true;
}

bool wits_spatial_add(heap *memory, spatial_index *index, uint32_t slot, uint32_t layer, double u, double v)
{
    if (!array_reserve(memory, &index->links, slot + 1) ||
        (index->count >= index->buckets.count && !double_buckets(memory, index)))
        return false;
    if (index->links.count <= slot)
        index->links.count = slot + 1;
    attach(index, slot, (spatial_cell){cell_of(index, u), cell_of(index, v), layer});
    index->count++;
    return true;
}

void wits_spatial_move(spatial_index *index, uint32_t slot, double u, double v)
{
    spatial_cell old = index->links.items[slot].cell;
    spatial_cell cell = {cell_of(index, u), cell_of(index, v), old.layer};
    if (cell.u == old.u && cell.v == old.v)
        return;
    detach(index, slot);
    attach(index, slot, cell);
}

void wits_spatial_set_layer(spatial_index *index, uint32_t slot, uint32_t layer)
{
    spatial_cell cell = index->links.items[slot].cell;
    if (cell.layer == layer)
        return;
    cell.layer = layer;
    detach(index, slot);
    attach(index, slot, cell);
}

void wits_spatial_remove(spatial_index *index, uint32_t slot)
{
    detach(index, slot);
    index->count--;
}

void wits_spatial_dispose(heap *memory, spatial_index *index)
{
    array_free(memory, &index->links);
    array_free(memory, &index->buckets);
    index->count = 0;
}

static uint32_t *gather_by_slot(const spatial_index *index, spatial_cell low, spatial_cell high, uint32_t *end)
{
    for (uint32_t slot = 1; slot < index->links.count; slot++) {
        spatial_cell cell = index->links.items[slot].cell;
        if (index->links.items[slot].filed && cell.layer == low.layer && cell.u >= low.u && cell.u <= high.u &&
            cell.v >= low.v && cell.v <= high.v)
            *end++ = slot;
    }
    return end;
}

static uint32_t *gather_by_cell(const spatial_index *index, spatial_cell low, spatial_cell high, uint32_t *end)
{
    const spatial_link *links = index->links.items;
    for (spatial_cell cell = low; cell.v <= high.v; cell.v++) {
        for (cell.u = low.u; cell.u <= high.u; cell.u++) {
            for (uint32_t slot = *bucket_of(index, cell); slot; slot = links[slot].next) {
                const spatial_cell *filed = &links[slot].cell;
                if (filed->u == cell.u && filed->v == cell.v && filed->layer == cell.layer)
                    *end++ = slot;
            }
        }
    }
    return end;
}

bool wits_spatial_gather(heap *memory, const spatial_index *index, uint32_t layer, double u, double v, double reach,
                         slot_list *found)
{
    if (index->count == 0)
        return true;
    if (!array_reserve(memory, found, index->count))
        return false;
    spatial_cell low = {cell_of(index, u - reach), cell_of(index, v - reach), layer};
    spatial_cell high = {cell_of(index, u + reach), cell_of(index, v + reach), layer};
    bool is_wide = ((double)high.u - low.u + 1) * ((double)high.v - low.v + 1) > index->count;
    const uint32_t *end = (is_wide ? gather_by_slot : gather_by_cell)(index, low, high, found->items + found->count);
    found->count = (uint32_t)(end - found->items);
    return true;
}
