/* Pins: small records that agents leave on the map, in a spatial index. Claims and marks are stored as pins. */
#ifndef WITS_PLACES_PINS_H
#define WITS_PLACES_PINS_H

#include "core/base/objects.h"

typedef struct pin {
    wits_id agent; /* who left it; WITS_NONE while the slot is free */
    symbol team;   /* the agent's, at the time */
    symbol name;
    uint32_t next; /* of a claim: the slot of another on the same thing, or 0 */
    wits_vec3 position;
    double radius;
    micros until;
} pin;

/* Start one as (pins){.all = ..., .work = ...}. */
typedef struct pins {
    const objects *all;
    uint64_t *work;   /* the place system's */
    ARRAY(pin) slots; /* slot 0 is never used */
    slot_list free_slots;
    spatial_index index;
    slot_list nearby; /* the answer of the latest wits_pins_near */
} pins;

/* The new pin's slot, or 0 when out of memory. */
uint32_t wits_pins_add(pins *board, pin model);
/* After a load: adds the pins in their slots to the spatial index. False when out of memory. */
bool wits_pins_index_all(pins *board);
void wits_pins_remove(pins *board, uint32_t slot);
void wits_pins_dispose(pins *board);

/* Fills `nearby`, in no set order, with the pins of that name within `reach` and perhaps some more. It cannot fail. */
void wits_pins_near(pins *board, symbol name, wits_vec3 centre, double reach);

#endif
