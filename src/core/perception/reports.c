/* Delivering reports: memories that an agent has sent to its allies. */
#include "core/perception/state.h"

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

/* Those that the game causes from inside room_at are kept for the next update. */
void wits_reports_update(perception *senses)
{
    micros now = senses->scene->now;
    uint32_t sent_before = senses->reports.count;
    uint32_t kept = 0;
    wits_crowds_begin_news(senses);
    for (uint32_t i = 0; i < senses->reports.count;) {
        if (i < sent_before && senses->reports.items[i].arrives_at <= now) {
            report sent = senses->reports.items[i++];
            arrive(senses, &sent);
            wits_table_release(sent.content.props);
            continue;
        }
        /* Most reports take equally long, so those that are still on their way are moved as one run. */
        report *all = senses->reports.items;
        uint32_t first = i++;
        while (i < sent_before && all[i].arrives_at > now)
            i++;
        memmove(all + kept, all + first, (i - first) * sizeof *all);
        kept += i - first;
    }
    senses->reports.count = kept;
}
