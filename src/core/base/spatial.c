/* A spatial index: cells hashed into buckets, each a doubly linked list of slots. */
#include "core/base/spatial.h"

#include "core/base/vector.h"

#define CELL_METRES 16.0
#define FINE_CELL_METRES 8.0
/* From one cell's key to that of the next along x. */
#define KEY_STEP UINT64_C(0x9E3779B97F4A7C15)

/* All that a walk along a bucket reads. It is kept apart from the rest, so that more of it stays in the cache. */
typedef struct spatial_link {
    uint64_t key; /* of the cell */
    uint32_t previous, next;
} spatial_link;

typedef struct spatial_entry {
    spatial_cell cell;
    bool filed;
} spatial_entry;

/* Rounds without a call to the C library. Zero is the middle of a cell, so that ground near it lies in one. */
static inline int32_t cell_along(double metres, double cells_per_metre)
{
    double cells = clamp(metres, -WITS_MAX_COORDINATE, WITS_MAX_COORDINATE) * cells_per_metre + 0.5;
    int32_t whole = (int32_t)cells;
    return whole - (whole > cells);
}

static inline spatial_cell cell_at(const spatial_index *index, wits_vec3 point, double shift, uint32_t layer)
{
    double scale = index->is_fine ? 1 / FINE_CELL_METRES : 1 / CELL_METRES;
    return (spatial_cell){cell_along(point.x + shift, scale), cell_along(point.y + shift, scale),
                          cell_along(point.z + shift, scale), layer};
}

static inline bool is_same(spatial_cell a, spatial_cell b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.layer == b.layer;
}

static inline spatial_cell lower(spatial_cell a, spatial_cell b)
{
    return (spatial_cell){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z, a.layer};
}

static inline spatial_cell higher(spatial_cell a, spatial_cell b)
{
    return (spatial_cell){a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z, a.layer};
}

/* Cells that share a key are hundreds of kilometres apart, where a caller's test of distance tells them apart. */
static inline uint64_t key_of(spatial_cell cell)
{
    return (uint64_t)cell.x * KEY_STEP + (uint64_t)cell.y * UINT64_C(0xC2B2AE3D27D4EB4F) +
           (uint64_t)cell.z * UINT64_C(0x165667B19E3779F9) + cell.layer * UINT64_C(0xD6E8FEB86659FD93);
}

static inline uint32_t *bucket_of(const spatial_index *index, uint64_t key)
{
    return &index->buckets.items[(key >> 32) * index->buckets.count >> 32];
}

static void attach(spatial_index *index, uint32_t slot, spatial_cell cell)
{
    uint64_t key = key_of(cell);
    uint32_t *first = bucket_of(index, key);
    index->links.items[slot] = (spatial_link){key, 0, *first};
    index->entries.items[slot] = (spatial_entry){cell, true};
    index->links.items[*first].previous = slot;
    *first = slot;
    index->low = lower(cell, index->low);
    index->high = higher(cell, index->high);
}

static void detach(spatial_index *index, uint32_t slot)
{
    spatial_link *link = &index->links.items[slot];
    *(link->previous ? &index->links.items[link->previous].next : bucket_of(index, link->key)) = link->next;
    index->links.items[link->next].previous = link->previous;
    index->entries.items[slot].filed = false;
}

static bool double_buckets(heap *memory, spatial_index *index)
{
    uint32_t count = index->buckets.count ? index->buckets.count * 2 : 64;
    if (!array_reserve(memory, &index->buckets, count))
        return false;
    index->buckets.count = count;
    memset(index->buckets.items, 0, count * sizeof(uint32_t));
    for (uint32_t slot = 1; slot < index->links.count; slot++)
        if (index->entries.items[slot].filed)
            attach(index, slot, index->entries.items[slot].cell);
    return true;
}

bool wits_spatial_add(heap *memory, spatial_index *index, uint32_t slot, uint32_t layer, wits_vec3 position)
{
    if (!array_reserve(memory, &index->links, slot + 1) || !array_reserve(memory, &index->entries, slot + 1) ||
        (index->count >= index->buckets.count && !double_buckets(memory, index)))
        return false;
    if (index->links.count <= slot)
        index->links.count = index->entries.count = slot + 1;
    spatial_cell cell = cell_at(index, position, 0, layer);
    if (index->count == 0)
        index->low = index->high = cell;
    attach(index, slot, cell);
    index->count++;
    index->in_layers[layer % 2]++;
    return true;
}

void wits_spatial_move(spatial_index *index, uint32_t slot, wits_vec3 position)
{
    spatial_cell old = index->entries.items[slot].cell;
    spatial_cell cell = cell_at(index, position, 0, old.layer);
    if (is_same(cell, old))
        return;
    detach(index, slot);
    attach(index, slot, cell);
}

void wits_spatial_set_layer(spatial_index *index, uint32_t slot, uint32_t layer)
{
    spatial_cell cell = index->entries.items[slot].cell;
    if (cell.layer == layer)
        return;
    index->in_layers[cell.layer % 2]--;
    index->in_layers[layer % 2]++;
    cell.layer = layer;
    detach(index, slot);
    attach(index, slot, cell);
}

void wits_spatial_remove(spatial_index *index, uint32_t slot)
{
    detach(index, slot);
    index->count--;
    index->in_layers[index->entries.items[slot].cell.layer % 2]--;
}

void wits_spatial_dispose(heap *memory, spatial_index *index)
{
    array_free(memory, &index->links);
    array_free(memory, &index->entries);
    array_free(memory, &index->buckets);
    index->count = index->in_layers[0] = index->in_layers[1] = 0;
}

/* Writes a cell's slots from `end` on, and returns the new end. `packed` has room. */
static inline uint32_t *take_cell(const spatial_index *index, uint64_t key, uint32_t most, slot_list *packed,
                                  uint32_t *end)
{
    const spatial_link *links = index->links.items;
    size_t taken = 0;
    for (uint32_t slot = *bucket_of(index, key); slot; slot = links[slot].next) {
        if (links[slot].key != key)
            continue;
        if (taken == most) {
            packed->items[packed->count++] = slot;
            return end;
        }
        end[taken++] = slot;
    }
    return end + taken;
}

static bool is_first_in_cell(const spatial_index *index, uint32_t slot)
{
    const spatial_link *links = index->links.items;
    uint32_t before = links[slot].previous;
    while (before && links[before].key != links[slot].key)
        before = links[before].previous;
    return !before;
}

static uint32_t *gather_by_slot(const spatial_index *index, spatial_cell low, spatial_cell high, uint32_t most,
                                slot_list *packed, uint32_t *end)
{
    for (uint32_t slot = 1; slot < index->links.count; slot++) {
        spatial_cell cell = index->entries.items[slot].cell;
        if (!index->entries.items[slot].filed || cell.layer != low.layer || cell.x < low.x || cell.x > high.x ||
            cell.y < low.y || cell.y > high.y || cell.z < low.z || cell.z > high.z)
            continue;
        if (index->count <= most)
            *end++ = slot;
        else if (is_first_in_cell(index, slot))
            end = take_cell(index, key_of(cell), most, packed, end);
    }
    return end;
}

static uint32_t *gather_by_cell(const spatial_index *index, spatial_cell low, spatial_cell high, uint32_t most,
                                slot_list *packed, uint32_t *end)
{
    const spatial_index fixed = *index; /* which the compiler knows that no write to `end` changes */
    for (spatial_cell cell = low; cell.z <= high.z; cell.z++) {
        for (cell.y = low.y; cell.y <= high.y; cell.y++) {
            uint64_t key = key_of(cell);
            for (int32_t x = low.x; x <= high.x; x++, key += KEY_STEP)
                end = take_cell(&fixed, key, most, packed, end);
        }
    }
    return end;
}

bool wits_spatial_gather(heap *memory, const spatial_index *index, const spatial_search *search, slot_list *found)
{
    slot_list *packed = search->packed;
    uint32_t most = packed ? search->most : UINT32_MAX;
    if (index->in_layers[search->layer % 2] == 0)
        return true;
    if (!array_reserve(memory, found, index->count) ||
        (index->count > most && !array_reserve(memory, packed, packed->count + index->count / (most + 1))))
        return false;
    spatial_cell low = higher(cell_at(index, search->centre, -search->reach, search->layer), index->low);
    spatial_cell high = lower(cell_at(index, search->centre, search->reach, search->layer), index->high);
    if (low.x > high.x || low.y > high.y || low.z > high.z)
        return true;
    bool is_wide = (double)(high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1) > index->count;
    const uint32_t *end =
        (is_wide ? gather_by_slot : gather_by_cell)(index, low, high, most, packed, found->items + found->count);
    found->count = (uint32_t)(end - found->items);
    return true;
}

bool wits_spatial_gather_cell(heap *memory, const spatial_index *index, uint32_t slot, slot_list *found)
{
    found->count = 0;
    if (!array_reserve(memory, found, index->count))
        return false;
    found->count =
        (uint32_t)(take_cell(index, index->links.items[slot].key, UINT32_MAX, NULL, found->items) - found->items);
    return true;
}
