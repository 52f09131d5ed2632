/* The inbox, where noises, reports and damage wait until an agent processes them. */
#include "core/perception/state.h"

enum {
    INBOX_SIZE = 9,
    USUAL_MAIL = 2,
    /* However many agents hear one shot, a tick reads this many inboxes, or enough to reach all within the period
     * below. */
    FEWEST_READERS = 64
};
#define READING_PERIOD (MICROS_PER_SECOND / 10)

/* The entry that a new one would replace: an earlier one about the same thing, or in a full inbox the least
 * important. */
static memory *entry_to_replace(const perception *senses, const observer *self, const memory *news)
{
    for (uint32_t i = 0; i < self->inbox.count; i++) {
        memory *waiting = &self->inbox.items[i];
        if (waiting->id == news->id && (waiting->teller != WITS_NONE) == (news->teller != WITS_NONE))
            return waiting;
    }
    memory *least = NULL;
    double lowest = 0;
    for (uint32_t i = 0; self->inbox.count == INBOX_SIZE && i < INBOX_SIZE; i++) {
        double importance = memory_importance(&self->inbox.items[i], senses->scene->now);
        if (!least || importance < lowest) {
            least = &self->inbox.items[i];
            lowest = importance;
        }
    }
    return least;
}

/* Most inboxes are filled and emptied within a tick, so this spares them the cost of growing an array. */
static void open_inbox(const perception *senses, observer *self)
{
    if (!self->inbox.items && (self->inbox.items = wits_heap_alloc(senses->scene->memory, USUAL_MAIL * sizeof(memory))))
        self->inbox.capacity = USUAL_MAIL;
}

void wits_inbox_deliver(perception *senses, observer *self, const memory *news)
{
    micros now = senses->scene->now;
    memory *rival = entry_to_replace(senses, self, news);
    if (rival && rival->id != news->id)
        wits_scene_note_cut(senses->scene, NOWHERE,
                            "more than %d noises, reports and hits reached an agent at once, and the least important "
                            "were dropped",
                            INBOX_SIZE);
    if (!rival) {
        open_inbox(senses, self);
        if (!array_push(senses->scene->memory, &self->inbox, *news))
            return;
    } else if (rival->id == news->id ? news->sensed_at >= rival->sensed_at
                                     : memory_importance(news, now) > memory_importance(rival, now)) {
        wits_table_release(rival->props);
        *rival = *news;
    } else {
        return;
    }
    wits_table_share(news->props);
    senses->has_mail = true;
}

void wits_inbox_empty(perception *senses, observer *self)
{
    for (uint32_t i = 0; i < self->inbox.count; i++)
        wits_table_release(self->inbox.items[i].props);
    array_free(senses->scene->memory, &self->inbox);
}

void wits_inbox_read(perception *senses, observer *self)
{
    for (uint32_t i = 0, count = can_perceive(senses, self) ? self->inbox.count : 0; i < count; i++)
        wits_memories_store(senses, self, &self->inbox.items[i]);
    wits_inbox_empty(senses, self);
}

static uint32_t readers_allowed(const perception *senses)
{
    if (senses->elapsed == 0 || senses->elapsed >= READING_PERIOD)
        return senses->roster.count;
    return FEWEST_READERS + (uint32_t)(senses->roster.count * senses->elapsed / READING_PERIOD);
}

void wits_inbox_read_all(perception *senses)
{
    uint32_t count = senses->has_mail ? senses->roster.count : 0;
    uint32_t allowed = readers_allowed(senses);
    uint32_t index = senses->next_reader;
    for (uint32_t visited = 0; visited < count; visited++, index++) {
        index = index < count ? index : 0;
        observer *self = senses->roster.items[index];
        if (self->inbox.count == 0)
            continue;
        if (allowed-- == 0) {
            senses->next_reader = index;
            return;
        }
        array_prefetch(&self->inbox);
        prefetch(self, sizeof *self);
        wits_inbox_read(senses, self);
    }
    senses->has_mail = false;
    senses->next_reader = 0;
}
