/* The table of objects, their spatial index, and the relations between teams. */
#include "core/base/objects.h"

/* The layers of the spatial indexes. Bodies are all in the first. */
enum {
    LAYER_NOTABLE,
    LAYER_PLAIN
};

void wits_objects_init(objects *all, heap *memory, wits_vec3 up)
{
    *all = (objects){.memory = memory, .up = up, .turn_axis = up};
}

static void release(objects *all, object *gone)
{
    wits_string_release(all->memory, gone->name);
    wits_table_release(gone->props);
    *gone = (object){.serial = gone->serial};
}

void wits_objects_dispose(objects *all)
{
    for (uint32_t slot = 0; slot < all->slots.count; slot++)
        release(all, &all->slots.items[slot]);
    array_free(all->memory, &all->slots);
    array_free(all->memory, &all->free_slots);
    array_free(all->memory, &all->relations);
    wits_map_dispose(all->memory, &all->relation_index);
    wits_spatial_dispose(all->memory, &all->bodies);
    wits_spatial_dispose(all->memory, &all->places);
}

static spatial_index *index_for(objects *all, const object *filed)
{
    return filed->type == OBJECT_PLACE ? &all->places : &all->bodies;
}

bool wits_objects_index(objects *all, const object *filed)
{
    return wits_spatial_add(all->memory, index_for(all, filed), id_slot(filed->id), LAYER_NOTABLE, filed->position);
}

/* Makes sure that there is a free slot. The free list always has room for every slot, so that removal cannot fail. */
static wits_status find_free_slot(objects *all)
{
    if (all->free_slots.count > 0)
        return WITS_OK;
    uint32_t slot = all->slots.count ? all->slots.count : 1;
    if (slot >= ID_SLOTS)
        return WITS_LIMIT;
    if (!array_reserve(all->memory, &all->slots, slot + 1) || !array_reserve(all->memory, &all->free_slots, slot))
        return WITS_OUT_OF_MEMORY;
    all->slots.count = slot + 1;
    all->free_slots.items[all->free_slots.count++] = slot;
    return WITS_OK;
}

wits_status wits_objects_add(objects *all, const object *model, wits_id *id)
{
    wits_status status = find_free_slot(all);
    if (status != WITS_OK)
        return status;
    uint32_t slot = all->free_slots.items[all->free_slots.count - 1];
    object *added = &all->slots.items[slot];
    WITS_ASSERT(slot > 0 && !added->id);
    uint32_t serial = added->serial;
    *added = *model;
    added->serial = serial;
    added->id = id_make(ID_OBJECT, serial, slot);
    added->facing = vec_unit(model->facing, wits_vec(1, 0, 0));
    added->name = wits_string_copy(all->memory, model->name);
    added->props = model->props ? wits_table_copy(all->memory, model->props) : NULL;
    if ((model->name && !added->name) || (model->props && !added->props) || !wits_objects_index(all, added)) {
        release(all, added);
        return WITS_OUT_OF_MEMORY;
    }
    all->free_slots.count--;
    *id = added->id;
    return WITS_OK;
}

void wits_objects_remove(objects *all, object *gone)
{
    WITS_ASSERT(objects_find(all, gone->id) == gone);
    uint32_t slot = id_slot(gone->id);
    wits_spatial_remove(index_for(all, gone), slot);
    release(all, gone);
    /* A slot that has used up its serials is retired, so that no id is reused. */
    if (++gone->serial < ID_SERIALS)
        all->free_slots.items[all->free_slots.count++] = slot;
}

void wits_objects_move(objects *all, object *moved, wits_vec3 position, wits_vec3 facing)
{
    WITS_ASSERT(vec_is_valid(position));
    moved->position = position;
    moved->facing = vec_unit(facing, moved->facing);
    wits_spatial_move(index_for(all, moved), id_slot(moved->id), position);
}

void wits_objects_set_notable(objects *all, const object *place, bool notable)
{
    if (place->type == OBJECT_PLACE)
        wits_spatial_set_layer(&all->places, id_slot(place->id), notable ? LAYER_NOTABLE : LAYER_PLAIN);
}

wits_status wits_objects_set_prop(objects *all, object *changed, const char *name, wits_value value)
{
    wits_objects_set_notable(all, changed, true);
    if (changed->props && changed->props->owners == 1)
        return wits_table_set(changed->props, name, value);
    wits_table *own = wits_table_copy(all->memory, changed->props);
    wits_status status = own ? wits_table_set(own, name, value) : WITS_OUT_OF_MEMORY;
    wits_table_release(status == WITS_OK ? changed->props : own);
    if (status == WITS_OK)
        changed->props = own;
    return status;
}

/* Looks in the search's layer and those before it. */
static bool within(const objects *all, const spatial_index *index, spatial_search search, slot_list *found)
{
    wits_vec3 centre = search.centre;
    double radius = search.reach;
    uint32_t last_layer = search.layer;
    found->count = 0;
    for (search.layer = 0; search.layer <= last_layer; search.layer++) {
        if (!wits_spatial_gather(all->memory, index, &search, found)) {
            found->count = 0;
            return false;
        }
    }
    const object *slots = all->slots.items;
    uint32_t *items = found->items;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = found->count; i < count; i++) {
        const object *candidate = &slots[items[i]];
        items[kept] = items[i];
        kept +=
            (unsigned)(vec_distance_squared(candidate->position, centre) <= radius * radius) & !candidate->suspended;
    }
    found->count = kept;
    return true;
}

bool wits_objects_bodies_near(const objects *all, wits_vec3 centre, double radius, slot_list *found)
{
    return within(all, &all->bodies, (spatial_search){.centre = centre, .reach = radius, .layer = LAYER_NOTABLE},
                  found);
}

bool wits_objects_places_near(const objects *all, wits_vec3 centre, double radius, slot_list *found)
{
    return within(all, &all->places, (spatial_search){.centre = centre, .reach = radius, .layer = LAYER_PLAIN}, found);
}

bool wits_objects_notable_places_near(const objects *all, wits_vec3 centre, double radius, slot_list *found)
{
    return within(all, &all->places, (spatial_search){.centre = centre, .reach = radius, .layer = LAYER_NOTABLE},
                  found);
}

static uint64_t pair_key(symbol a, symbol b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

/* Its index in `relations`, plus one; 0 when it has none. */
static inline uint64_t pair_number(const objects *all, symbol a, symbol b)
{
    return wits_map_get(&all->relation_index, pair_key(a, b));
}

bool wits_objects_index_relation(objects *all, uint32_t index)
{
    const team_pair *pair = &all->relations.items[index];
    return !pair->a || !pair->b ||
           wits_map_put(all->memory, &all->relation_index, pair_key(pair->a, pair->b), index + 1);
}

wits_relation wits_objects_find_relation(const objects *all, symbol a, symbol b, wits_relation otherwise)
{
    uint64_t number = pair_number(all, a, b);
    return number ? all->relations.items[number - 1].relation : otherwise;
}

bool wits_objects_set_relation(objects *all, symbol a, symbol b, wits_relation relation)
{
    uint64_t number = pair_number(all, a, b);
    if (number) {
        all->relations.items[number - 1].relation = relation;
        return true;
    }
    if (!array_push(all->memory, &all->relations, ((team_pair){a, b, relation})))
        return false;
    bool is_indexed = wits_objects_index_relation(all, all->relations.count - 1);
    all->relations.count -= !is_indexed;
    return is_indexed;
}
