/* The places of each kind, so that a query for a rare kind need not look at the rest. */
#include "core/places/kinds.h"

static bool zero(heap *memory, slot_list *list, uint32_t count)
{
    if (!array_reserve(memory, list, count))
        return false;
    list->count = count;
    memset(list->items, 0, count * sizeof *list->items);
    return true;
}

static bool is_place(const object *each)
{
    return each->id && each->type == OBJECT_PLACE;
}

bool wits_kinds_update(kind_index *index, const objects *all)
{
    if (index->current && index->count == all->places.count)
        return true;
    symbol last = 0;
    for (uint32_t slot = 1; slot < all->slots.count; slot++)
        if (is_place(&all->slots.items[slot]) && all->slots.items[slot].kind > last)
            last = all->slots.items[slot].kind;
    index->count = all->places.count;
    index->current = zero(all->memory, &index->first, last + 1) && zero(all->memory, &index->sizes, last + 1) &&
                     zero(all->memory, &index->next, all->slots.count + 1);
    for (uint32_t slot = 1; index->current && slot < all->slots.count; slot++) {
        const object *each = &all->slots.items[slot];
        if (!is_place(each))
            continue;
        index->next.items[slot] = index->first.items[each->kind];
        index->first.items[each->kind] = slot;
        index->sizes.items[each->kind]++;
    }
    return index->current;
}

void wits_kinds_dispose(kind_index *index, heap *memory)
{
    array_free(memory, &index->first);
    array_free(memory, &index->sizes);
    array_free(memory, &index->next);
}

bool wits_kinds_near(const kind_index *index, const objects *all, symbol kind, wits_vec3 centre, double radius,
                     slot_list *found)
{
    uint32_t size = kinds_size(index, kind);
    found->count = 0;
    if (!array_reserve(all->memory, found, size))
        return false;
    for (uint32_t slot = size ? index->first.items[kind] : 0; slot; slot = index->next.items[slot]) {
        const object *place = &all->slots.items[slot];
        if (!place->suspended && vec_distance_squared(place->position, centre) <= radius * radius)
            found->items[found->count++] = slot;
    }
    return true;
}
