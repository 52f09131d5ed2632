/* Delivering reports: memories that an agent has sent to its allies. */
#include "core/perception/state.h"

/* The time of a report that has arrived. Many are swept up at once, since that moves all the others. */
#define ARRIVED INT64_MAX

static void tell(perception *senses, observer *listener, const memory *content)
{
    if (listener->id != content->teller && listener->id != content->id && can_perceive(senses, listener) &&
        !is_from_enemy(senses, listener, content))
        wits_inbox_deliver(senses, listener, content);
}

static void tell_squad(perception *senses, const observer *teller, const memory *content)
{
    const group *squad = wits_groups_find(senses, teller->group);
    for (uint32_t i = 0; squad && i < squad->members.count; i++)
        tell(senses, presence_of(senses, squad->members.items[i])->mind, content);
}

static bool is_merged(perception *senses, const observer *teller, const memory *content, double range)
{
    const object *body = body_of(senses, teller);
    bool is_repeat = wits_crowds_is_repeat(senses, content, body->team, body->position, range);
    senses->counts.merged_reports += is_repeat;
    return is_repeat;
}

static void tell_team(perception *senses, const observer *teller, const memory *content)
{
    symbol team = body_of(senses, teller)->team;
    if (!team || is_merged(senses, teller, content, 0))
        return;
    senses->crowds.listeners_left -= senses->roster.count;
    for (uint32_t i = 0; i < senses->roster.count; i++)
        if (body_of(senses, senses->roster.items[i])->team == team)
            tell(senses, senses->roster.items[i], content);
}

/* A shout travels as any noise does. */
static void tell_nearby(perception *senses, const observer *teller, const memory *content)
{
    double range = teller->def->reports.range;
    if (range > 0 && is_merged(senses, teller, content, range))
        return;
    wits_hearing_spread(senses, body_of(senses, teller)->position, range, wits_perception_plain_stimulus.muffle);
    for (uint32_t i = 0; i < senses->nearby.count; i++) {
        observer *listener = senses->presences.items[senses->nearby.items[i]].mind;
        if (!listener || !listener->def || relation_to_object(senses, teller, body_of(senses, listener)) != WITS_ALLIED)
            continue;
        arrival shout = wits_acoustics_arrival(&senses->sound, senses->scene, body_of(senses, listener)->position);
        if (shout.distance < range * wits_hearing_sensitivity(senses, listener))
            tell(senses, listener, content);
    }
}

/* A report is dropped if its sender dies first, so a guard who is silenced in time warns nobody. */
static void arrive(perception *senses, report *sent)
{
    const observer *teller = observer_of(senses, sent->content.teller);
    if (!teller || !can_perceive(senses, teller) || !memory_is_valid(senses, &sent->content))
        return;
    senses->counts.reports++;
    wits_memories_reclass(senses, teller, &sent->content);
    wits_groups_post(senses, teller, BOARD_SQUAD, &sent->content);
    tell_squad(senses, teller, &sent->content);
    if (sent->to == AUDIENCE_NEARBY) {
        tell_nearby(senses, teller, &sent->content);
    } else if (sent->to == AUDIENCE_TEAM) {
        wits_groups_post(senses, teller, BOARD_TEAM, &sent->content);
        tell_team(senses, teller, &sent->content);
    }
}

void wits_reports_sweep(perception *senses)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < senses->reports.count; i++)
        if (senses->reports.items[i].arrives_at != ARRIVED)
            senses->reports.items[kept++] = senses->reports.items[i];
    senses->reports.count = kept;
    senses->arrived_reports = 0;
}

/* Those that the game causes from inside room_at are kept for the next update. */
void wits_reports_update(perception *senses)
{
    micros now = senses->scene->now;
    wits_crowds_begin_news(senses);
    for (uint32_t i = 0, count = senses->reports.count; i < count; i++) {
        report *waiting = &senses->reports.items[i];
        if (waiting->arrives_at > now)
            continue;
        report sent = *waiting;
        waiting->arrives_at = ARRIVED;
        waiting->content.props = NULL;
        senses->arrived_reports++;
        arrive(senses, &sent);
        wits_table_release(sent.content.props);
    }
    if (senses->arrived_reports > senses->reports.count / 4)
        wits_reports_sweep(senses);
}
