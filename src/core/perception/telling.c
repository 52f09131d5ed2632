/* Telling: an agent sending a report on its way. */
#include "core/perception/state.h"

enum {
    MAX_WAITING_REPORTS = 65536
};

static bool send(perception *senses, observer *self, const memory *known, audience to)
{
    const reports_def *def = &self->def->reports;
    micros now = senses->stage->now;
    if (senses->reports.count == MAX_WAITING_REPORTS ||
        !array_reserve(senses->stage->memory, &senses->reports, senses->reports.count + 1))
        return false;
    report sent = {now + reaction_time(senses, def->delay), to, *known};
    sent.content.teller = self->id;
    sent.content.confidence *= (float)def->trust;
    sent.content.visible = sent.content.dismissed = false;
    wits_table_share(known->props);
    senses->reports.items[senses->reports.count++] = sent;
    return true;
}

bool wits_perception_report(perception *senses, wits_id agent, wits_id about, audience to)
{
    observer *self = observer_of(senses, agent);
    const memory *known = standing_find(senses, &self->board, about);
    return known && (senses->stage->observing || send(senses, self, known, to));
}

void wits_telling_volunteer(perception *senses, observer *self, const memory *known)
{
    const reports_def *def = &self->def->reports;
    if (known->category == MEMORY_CONTACT)
        self->report_at = senses->stage->now + def->every;
    if ((def->to != AUDIENCE_SQUAD || self->group) && RULES_NAMED(def->types, def->type_count, known->type))
        send(senses, self, known, def->to);
}
