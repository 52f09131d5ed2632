/* A spatial index: cells hashed into buckets, each a doubly linked list of slots. */
#include "core/base/spatial.h"

#include "core/base/vector.h"

#define CELL_METRES 16.0

typedef struct spatial_link {
    int32_t u, v; /* the cell */
    uint32_t previous, next;
    bool filed;
} spatial_link;

static int32_t cell_of(double metres)
{
    return (int32_t)floor(clamp(metres, -WITS_MAX_COORDINATE, WITS_MAX_COORDINATE) / CELL_METRES);
}

static uint32_t *bucket_of(const spatial_index *index, int32_t u, int32_t v)
{
    uint32_t hash = (uint32_t)u * 0x9E3779B1U + (uint32_t)v * 0x85EBCA77U;
    return &index->buckets.items[(hash ^ hash >> 15) & (index->buckets.count - 1)];
}

static void attach(spatial_index *index, uint32_t slot, int32_t u, int32_t v)
{
    uint32_t *first = bucket_of(index, u, v);
    index->links.items[slot] = (spatial_link){u, v, 0, *first, true};
    index->links.items[*first].previous = slot;
    *first = slot;
}

static void detach(spatial_index *index, uint32_t slot)
{
    spatial_link *link = &index->links.items[slot];
    *(link->previous ? &index->links.items[link->previous].next : bucket_of(index, link->u, link->v)) = link->next;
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
            attach(index, slot, index->links.items[slot].u, index->links.items[slot].v);
    return true;
}

bool wits_spatial_add(heap *memory, spatial_index *index, uint32_t slot, double u, double v)
{
    if (!array_reserve(memory, &index->links, slot + 1) ||
        (index->count >= index->buckets.count && !double_buckets(memory, index)))
        return false;
    if (index->links.count <= slot)
        index->links.count = slot + 1;
    attach(index, slot, cell_of(u), cell_of(v));
    index->count++;
    return true;
}

void wits_spatial_move(spatial_index *index, uint32_t slot, double u, double v)
{
    const spatial_link *link = &index->links.items[slot];
    if (link->u == cell_of(u) && link->v == cell_of(v))
        return;
    detach(index, slot);
    attach(index, slot, cell_of(u), cell_of(v));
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

bool wits_spatial_gather(heap *memory, const spatial_index *index, double u, double v, double reach, slot_list *found)
{
    if (!array_reserve(memory, found, (size_t)found->count + index->count))
        return false;
    int32_t low_u = cell_of(u - reach);
    int32_t high_u = cell_of(u + reach);
    int32_t low_v = cell_of(v - reach);
    int32_t high_v = cell_of(v + reach);
    const spatial_link *links = index->links.items;
    if (((double)high_u - low_u + 1) * ((double)high_v - low_v + 1) > index->count) {
        for (uint32_t slot = 1; slot < index->links.count; slot++)
            if (links[slot].filed && links[slot].u >= low_u && links[slot].u <= high_u && links[slot].v >= low_v &&
                links[slot].v <= high_v)
                found->items[found->count++] = slot;
        return true;
    }
    for (int32_t cell_v = low_v; cell_v <= high_v; cell_v++)
        for (int32_t cell_u = low_u; cell_u <= high_u; cell_u++)
            for (uint32_t slot = *bucket_of(index, cell_u, cell_v); slot; slot = links[slot].next)
                if (links[slot].u == cell_u && links[slot].v == cell_v)
                    found->items[found->count++] = slot;
    return true;
}
