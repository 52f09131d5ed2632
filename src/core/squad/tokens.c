/* Tokens: limits on how many members of a squad do one thing at once.
 *
 * There is no counter. A member holds a token exactly while its plan has a step that needs it, so no token can leak,
 * however the plan ends. A borrowed token is only one that is cooling down. */
#include "core/squad/state.h"

static const token_def *find_token(const squad_system *all, symbol name)
{
    for (uint32_t i = 0; i < all->rules->token_count; i++)
        if (all->rules->tokens[i].name == name)
            return &all->rules->tokens[i];
    return NULL;
}

static bool holds(const agent_state *agent, symbol token)
{
    const step *each;
    for (uint32_t i = 0; (each = wits_agent_step(agent, i)); i++)
        if (each->action && each->action->token == token)
            return true;
    return false;
}

bool wits_squad_token_is_free(squad_system *all, wits_id agent, symbol token, text *why)
{
    const squad_state *squad = squad_of(all, agent);
    if (!squad)
        return true;
    uint32_t held = 0;
    uint32_t cooling = 0;
    for (uint32_t i = 0; i < squad->count; i++)
        held += squad->members[i] != agent && holds(wits_agents_find(all->agents, squad->members[i]), token);
    for (uint32_t i = 0; i < squad->cooling.count; i++)
        cooling += squad->cooling.items[i].name == token && squad->cooling.items[i].until > all->scene->now;
    if (held + cooling < find_token(all, token)->count)
        return true;
    member_of(all, agent)->wants_token |= !all->scene->observing;
    if (why)
        wits_text_add(why, "the squad has no \"%s\" token free (%u in use, %u cooling down)",
                      scene_name(all->scene, token), (unsigned)held, (unsigned)cooling);
    return false;
}

static void drop_cooled(const squad_system *all, squad_state *squad)
{
    for (uint32_t i = squad->cooling.count; i-- > 0;)
        if (squad->cooling.items[i].until <= all->scene->now)
            array_remove(&squad->cooling, i);
}

wits_status wits_squad_borrow_token(squad_system *all, wits_id agent, symbol token, micros lasts)
{
    squad_state *squad = squad_of(all, agent);
    const token_def *def = find_token(all, token);
    if (!def)
        return WITS_INVALID;
    if (!squad)
        return WITS_OK;
    if (!wits_squad_token_is_free(all, agent, token, NULL))
        return WITS_BUSY;
    drop_cooled(all, squad);
    cooling_token borrowed = {token, all->scene->now + lasts + def->cooldown};
    return array_push(all->scene->memory, &squad->cooling, borrowed) ? WITS_OK : WITS_OUT_OF_MEMORY;
}

/* Members that were refused think before the one that released the token, so it rotates. `token` may be 0, for any. */
void wits_squad_token_returned(squad_system *all, wits_id agent, symbol token)
{
    squad_state *squad = squad_of(all, agent);
    const token_def *def = find_token(all, token);
    if (!squad)
        return;
    drop_cooled(all, squad);
    if (def && def->cooldown > 0)
        (void)array_push(all->scene->memory, &squad->cooling,
                         ((cooling_token){token, all->scene->now + def->cooldown}));
    uint32_t from = 0;
    while (squad->members[from] != agent)
        from++;
    for (uint32_t i = 1; i < squad->count; i++) {
        wits_id next = squad->members[(from + i) % squad->count];
        if (member_of(all, next)->wants_token) {
            member_of(all, next)->wants_token = false;
            wits_agents_wake(all->agents, wits_agents_find(all->agents, next), def ? token : all->ordered, true);
        }
    }
}
