/* What a tick costs. Timing costs something too, so it runs only while the page keeps asking. */
#include "inspector/state.h"

#include "common/json.h"
#include "support/clock.h"

#define PATIENCE 3.0 /* real seconds */

void answer_costs(wits_inspector *self, exchange *request)
{
    costs *spent = &self->spent;
    if (!self->runtime) {
        exchange_refuse(request, HTTP_CONFLICT, "a recording does not hold what its ticks cost");
        return;
    }
    if (!spent->is_timing)
        wits_set_clock(self->runtime, clock_callback, NULL);
    json_t *profile = json_from_answer(self->runtime, WITS_NONE, wits_take_profile(self->runtime));
    json_t *counts = json_from_answer(self->runtime, WITS_NONE, wits_statistics(self->runtime));
    exchange_answer(request, json_pack("{so so sI sf}", "profile", profile, "statistics", counts, "polls",
                                       (json_int_t)spent->polls, "polling", (double)spent->nanoseconds / 1e9));
    *spent = (costs){.is_timing = true};
}

void costs_note_poll(wits_inspector *self, double seconds, uint64_t nanoseconds)
{
    costs *spent = &self->spent;
    if (!spent->is_timing)
        return;
    spent->polls++;
    spent->nanoseconds += nanoseconds;
    spent->unasked += seconds;
    if (spent->unasked > PATIENCE)
        costs_stop(self);
}

void costs_stop(wits_inspector *self)
{
    if (self->spent.is_timing)
        wits_set_clock(self->runtime, NULL, NULL);
    self->spent = (costs){0};
}
