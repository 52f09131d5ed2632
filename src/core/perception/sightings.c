/* An agent's sightings: the list of those whom its detection meters follow. */
#include "core/perception/state.h"

/* The sighting to drop first: out of sight before in sight, then the farthest, and the target only if there is no
 * other. */
sighting *wits_sight_least_urgent(const perception *senses, const observer *self)
{
    sighting *least = &self->sightings.items[0];
    double farthest = -1;
    for (uint32_t i = 0; i < self->sightings.count; i++) {
        sighting *watched = &self->sightings.items[i];
        double distance =
            watched->in_sight ? vec_distance_squared(body_of(senses, self)->position, watched->position) : INFINITY;
        if (watched->subject != self->target && distance > farthest) {
            least = watched;
            farthest = distance;
        }
    }
    return least;
}

static void stop_seeing(observer *self, wits_id subject)
{
    memory *contact = wits_blackboard_find(&self->board, subject);
    if (contact && contact->category == MEMORY_CONTACT) {
        wits_blackboard_hide(&self->board, contact);
        self->must_choose = true;
        request_upkeep(self);
    }
}

void wits_sight_lose(perception *senses, observer *self, sighting *watched, micros at)
{
    if (watched->detected) {
        stop_seeing(self, watched->subject);
        wake_for_target(senses, self, watched->subject, TOPIC_TARGET_HID);
    }
    if (watched->in_sight)
        watched->checked_at = at;
    watched->in_sight = watched->detected = false;
}

void wits_sight_drop(observer *self, wits_id subject)
{
    const sighting *watched = wits_sight_find(self, subject);
    if (!watched)
        return;
    uint32_t index = (uint32_t)(watched - self->sightings.items);
    array_remove(&self->sightings, index);
    stop_seeing(self, subject);
}

void wits_sight_clear(perception *senses, observer *self)
{
    for (uint32_t i = 0; i < self->board.memories.count; i++)
        wits_blackboard_hide(&self->board, &self->board.memories.items[i]);
    array_free(senses->scene->memory, &self->sightings);
    self->must_choose = true;
}
