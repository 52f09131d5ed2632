/* Parking: the memories and the awareness level that new rules would lose are kept, and come back when rules that can
 * hold them return. Perceiving, dismissing or forgetting the same thing discards a parked memory. */
#include "core/base/document.h"
#include "core/perception/state.h"

static void park(const perception *senses, blackboard *board, const memory *known)
{
    scene_state *scene = senses->scene;
    if (memory_is_valid(senses, known) && !wits_blackboard_park(scene->memory, board, known, scene->now))
        wits_scene_note_cut(scene, NOWHERE,
                            "there was no room to park a memory that a reload drops: a board parks at most %d",
                            MAX_PARKED_MEMORIES);
}

static memory tuned(const perception *senses, const memory *known)
{
    memory copy = *known;
    wits_memories_apply_rules(senses, &copy);
    return copy;
}

void wits_memories_park_shortened(const perception *senses, blackboard *board)
{
    for (uint32_t i = 0; i < board->memories.count; i++) {
        const memory *known = &board->memories.items[i];
        if (!known->visible && tuned(senses, known).lasts < known->lasts)
            park(senses, board, known);
    }
}

/* A memory stays parked until it is back with all of its lifetime, or would have faded under the old rules too. */
void wits_memories_restore(const perception *senses, blackboard *board, uint32_t capacity)
{
    if (board->parked.count > 0)
        wits_memories_sweep(senses, board);
    for (uint32_t i = board->parked.count; i-- > 0;) {
        const memory *parked = &board->parked.items[i];
        memory restored = tuned(senses, parked);
        bool is_back = wits_blackboard_find(board, parked->id) != NULL;
        if (!is_back && memory_is_valid(senses, parked) && memory_is_valid(senses, &restored))
            is_back = wits_blackboard_insert(senses->scene->memory, board, &restored, capacity);
        if (!memory_is_valid(senses, parked) || (is_back && restored.lasts >= parked->lasts))
            wits_blackboard_unpark(board, parked->id);
    }
}

void wits_observer_fit(perception *senses, observer *self, const senses_def *def, archive *io)
{
    micros now = senses->scene->now;
    while (self->board.memories.count > def->capacity) {
        memory *least = wits_blackboard_least_important(&self->board, now);
        if (io && memory_is_valid(senses, least))
            wits_document_drop(io, "memory", least->type, "does not fit in the agent's smaller `capacity`");
        park(senses, &self->board, least);
        wits_blackboard_remove(&self->board, least);
    }
    awareness *aware = &self->aware;
    symbol wanted = aware->parked ? aware->parked : aware->name;
    bool exists = RULES_NAMED(def->awareness.levels, def->awareness.level_count, wanted) != NULL;
    aware->parked = exists ? 0 : wanted;
    aware->name = exists ? wanted : aware->name;
}

void wits_perception_reload_senses(perception *senses, wits_id agent, const senses_def *def)
{
    observer *self = presence_of(senses, agent)->mind;
    wits_memories_restore(senses, &self->board, def->capacity);
    wits_observer_fit(senses, self, def, NULL);
}
