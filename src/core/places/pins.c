/* Pins: small records that agents leave on the map, in a spatial index. */
#include "core/places/pins.h"

/* The two lists always have room for every slot, so that removing and looking cannot fail. */
static bool find_free_slot(pins *board)
{
    heap *memory = board->all->memory;
    uint32_t slot = board->slots.count ? board->slots.count : 1;
    if (board->free_slots.count > 0)
        return true;
    if (!array_reserve(memory, &board->slots, slot + 1) || !array_reserve(memory, &board->free_slots, slot) ||
        !array_reserve(memory, &board->nearby, slot))
        return false;
    board->slots.count = slot + 1;
    board->free_slots.items[board->free_slots.count++] = slot;
    return true;
}

static bool file_pin(pins *board, uint32_t slot, const pin *filed)
{
    board->index.is_fine = true;
    return wits_spatial_add(board->all->memory, &board->index, slot, filed->name, filed->position);
}

bool wits_pins_index_all(pins *board)
{
    bool fits = array_reserve(board->all->memory, &board->nearby, board->slots.count);
    for (uint32_t slot = 1; fits && slot < board->slots.count; slot++)
        fits = !board->slots.items[slot].agent || file_pin(board, slot, &board->slots.items[slot]);
    return fits;
}

uint32_t wits_pins_add(pins *board, pin model)
{
    if (!find_free_slot(board))
        return 0;
    uint32_t slot = board->free_slots.items[board->free_slots.count - 1];
    if (!file_pin(board, slot, &model))
        return 0;
    board->free_slots.count--;
    board->slots.items[slot] = model;
    return slot;
}

void wits_pins_remove(pins *board, uint32_t slot)
{
    wits_spatial_remove(&board->index, slot);
    board->slots.items[slot] = (pin){0};
    board->free_slots.items[board->free_slots.count++] = slot;
}

void wits_pins_dispose(pins *board)
{
    heap *memory = board->all->memory;
    array_free(memory, &board->slots);
    array_free(memory, &board->free_slots);
    array_free(memory, &board->nearby);
    wits_spatial_dispose(memory, &board->index);
}

void wits_pins_near(pins *board, symbol name, wits_vec3 centre, double reach)
{
    board->nearby.count = 0;
    const spatial_search search = {.centre = centre, .reach = reach, .layer = name};
    (void)wits_spatial_gather(board->all->memory, &board->index, &search, &board->nearby);
}
