/* The true state of every agent, entity and place, as the game last set it. Agents learn it only through perception. */
#ifndef WITS_BASE_OBJECTS_H
#define WITS_BASE_OBJECTS_H

#include "core/base/ids.h"
#include "core/base/micros.h"
#include "core/base/spatial.h"
#include "core/base/symbols.h"
#include "core/base/values.h"
#include "core/base/vector.h"

typedef enum object_type {
    OBJECT_AGENT,
    OBJECT_ENTITY,
    OBJECT_PLACE,
    OBJECT_TYPE_COUNT
} object_type;

/* What the scripts say about objects of one kind. The places system keeps it up to date across reloads. */
typedef struct object_traits {
    double radius;     /* metres within which an agent is at it */
    double exposure;   /* from 0 to 1: how visible anyone here is, whatever raycasts say; negative for none */
    bool must_be_seen; /* agents do not know of the place until they have perceived it */
} object_traits;

/* Other systems keep their own state about an object in arrays indexed by id_slot(object->id). What searches
 * read comes first, to share a cache line. */
typedef struct object {
    wits_id id; /* WITS_NONE while the slot is free */
    wits_vec3 position;
    object_type type;
    symbol kind, team;
    bool suspended;
    bool was_argument; /* of some step, so its removal has to check every agent */
    uint8_t teleports; /* counts jumps in its position, and wraps round */
    wits_table *props; /* may be NULL; copy-on-write, so a shared reference is a snapshot */
    object_traits traits;
    wits_vec3 facing; /* of unit length */
    double radius;    /* as the game gave it: zero takes the kind's */
    const char *name; /* reference-counted; may be NULL */
    uint64_t key;
    uint32_t serial; /* uses of this slot */
} object;

typedef struct team_pair {
    symbol a, b;
    wits_relation relation;
} team_pair;

typedef struct objects {
    heap *memory;
    wits_vec3 up;
    wits_vec3 turn_axis; /* its cross product with a direction points to the left: `up`, negated if left-handed */
    ARRAY(object) slots; /* slot 0 is never used; adding an object may move them all */
    slot_list free_slots;
    spatial_index bodies, places;
    ARRAY(team_pair) relations; /* in the order that they were first set */
    map relation_index;         /* by both teams: the index in `relations`, plus one */
} objects;

void wits_objects_init(objects *all, heap *memory, wits_vec3 up);
void wits_objects_dispose(objects *all);

/* Adds an object like `model`, copying its name and props. */
wits_status wits_objects_add(objects *all, const object *model, wits_id *id);
/* Adds an object that is already in its slot to the spatial index. False when out of memory. */
bool wits_objects_index(objects *all, const object *filed);
void wits_objects_remove(objects *all, object *gone);
/* A zero facing keeps the old one. */
void wits_objects_move(objects *all, object *moved, wits_vec3 position, wits_vec3 facing);
wits_status wits_objects_set_prop(objects *all, object *changed, const char *name, wits_value value);

/* NULL for a stale id, or one that is not an object's. */
static inline object *objects_find(const objects *all, wits_id id)
{
    uint32_t slot = id_slot(id);
    return id && slot < all->slots.count && all->slots.items[slot].id == id ? &all->slots.items[slot] : NULL;
}

/* Replace `found` with the slots within `radius` that are not suspended, in no set order: whatever depends on the
 * order sorts them first. Bodies are agents and entities. False when out of memory. */
bool wits_objects_bodies_near(const objects *all, wits_vec3 centre, double radius, slot_list *found);
bool wits_objects_places_near(const objects *all, wits_vec3 centre, double radius, slot_list *found);

/* Most places, such as cover, never change and are known to everyone, so sight skips them. A place is notable until
 * this says otherwise, and again once a prop is set. */
void wits_objects_set_notable(objects *all, const object *place, bool notable);
bool wits_objects_notable_places_near(const objects *all, wits_vec3 centre, double radius, slot_list *found);

/* What has been set between two teams, or else `otherwise`. */
wits_relation wits_objects_find_relation(const objects *all, symbol a, symbol b, wits_relation otherwise);

/* An object with no team is neutral to everyone. */
static inline wits_relation wits_objects_relation(const objects *all, symbol a, symbol b)
{
    if (!a || !b)
        return WITS_NEUTRAL;
    wits_relation usual = a == b ? WITS_ALLIED : WITS_HOSTILE;
    return all->relations.count ? wits_objects_find_relation(all, a, b, usual) : usual;
}

/* False when out of memory. */
bool wits_objects_set_relation(objects *all, symbol a, symbol b, wits_relation relation);
/* Indexes one of `relations` that a load has put there. False when out of memory. */
bool wits_objects_index_relation(objects *all, uint32_t index);

#endif
