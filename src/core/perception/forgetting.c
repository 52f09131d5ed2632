/* Making an agent dismiss or forget what he knows. */
#include "core/perception/state.h"

void wits_perception_dismiss(perception *senses, wits_id agent, wits_id about)
{
    observer *self = observer_of(senses, agent);
    memory *known = wits_blackboard_find(&self->board, about);
    if (!known || senses->stage->observing)
        return;
    known->dismissed = true;
    self->must_choose = true;
    tend_soon(self);
}

static void forget_everything(perception *senses, observer *self)
{
    wits_blackboard_dispose(senses->stage->memory, &self->board);
    wits_inbox_empty(senses, self);
    wits_acquaintances_forget_all(senses, self);
    self->sightings.count = 0;
    self->aware = (awareness){.updated_at = senses->stage->now, .rising_since = MICROS_FOREVER};
    wits_awareness_adopt(self);
}

void wits_perception_forget(perception *senses, wits_id agent, wits_id about)
{
    observer *self = observer_of(senses, agent);
    if (!self || senses->stage->observing)
        return;
    memory *known = wits_blackboard_find(&self->board, about);
    if (known)
        wits_blackboard_remove(&self->board, known);
    wits_sight_drop(self, about);
    if (!about)
        forget_everything(senses, self);
    self->must_choose = true;
    tend_soon(self);
}
