/* Tokens: limits on how many of a squad do one thing at once.
 *
 * Nothing is counted out or in. A member holds a token exactly while his plan has a step that needs it, so none can
 * leak, however the plan ends. */
#include "core/squad/state.h"

static const token_def *find_token(const squads *all, symbol name)
{
    for (uint32_t i = 0; i < all->rules->token_count; i++)
        if (all->rules->tokens[i].name == name)
            return &all->rules->tokens[i];
    return NULL;
}

static bool holds(const agent_state *mind, symbol token)
{
    bool found = mind->activity.step.action && mind->activity.step.action->token == token;
    for (uint32_t i = 0; !found && i < mind->attempt.plan.count; i++)
        found = mind->attempt.plan.items[i].action->token == token;
    return found;
}

bool wits_squad_token_is_free(void *user, wits_id agent, symbol token, text *why)
{
    squads *all = user;
    const squad *band = squad_of(all, agent);
    if (!band)
        return true;
    uint32_t held = 0;
    uint32_t resting = 0;
    for (uint32_t i = 0; i < band->count; i++)
        held += band->members[i] != agent && holds(agents_find(all->minds, band->members[i]), token);
    for (uint32_t i = 0; i < band->resting.count; i++)
        resting += band->resting.items[i].name == token && band->resting.items[i].until > all->stage->now;
    if (held + resting < find_token(all, token)->count)
        return true;
    member_of(all, agent)->wants_token |= !all->stage->observing;
    wits_text_add(why, "his squad has no \"%s\" token free (%u in use, %u cooling down)", scene_name(all->stage, token),
                  (unsigned)held, (unsigned)resting);
    return false;
}

/* Those who were refused think before the one who gave it back, so a token goes round. `token` may be 0, for any. */
void wits_squad_token_returned(void *user, wits_id agent, symbol token)
{
    squads *all = user;
    squad *band = squad_of(all, agent);
    const token_def *def = find_token(all, token);
    if (!band)
        return;
    for (uint32_t i = band->resting.count; i-- > 0;)
        if (band->resting.items[i].until <= all->stage->now)
            array_remove(&band->resting, i);
    if (def && def->cooldown > 0)
        (void)array_push(all->stage->memory, &band->resting, ((resting_token){token, all->stage->now + def->cooldown}));
    uint32_t from = 0;
    while (band->members[from] != agent)
        from++;
    for (uint32_t i = 1; i < band->count; i++) {
        agent_state *mind = agents_find(all->minds, band->members[(from + i) % band->count]);
        if (member_of(all, mind->id)->wants_token) {
            member_of(all, mind->id)->wants_token = false;
            mind->attempt.stale = true;
            agent_wake(all->minds, mind, def ? token : all->ordered);
        }
    }
}
