/* Tokens: limits on how many agents do one thing at once, and a queue that shares the turns fairly.
 *
 * There is no counter. An agent holds a token exactly while its plan has a step that needs it, so no token can leak,
 * however the plan ends. A borrowed token is only one that is cooling down.
 *
 * The planner asks for a token whenever it considers an action, so an agent in the queue may not want it after all. A
 * free token is therefore offered: the agent is woken, and either takes it or lets it pass to the next. */
#include "core/squad/tokens.h"

/* How long an offer waits for an agent that is held up. It doubles with each offer that the agent misses, so that an
 * agent with long uninterruptible actions still gets its turn. */
#define OFFER_TIME MICROS_PER_SECOND
/* How long an agent that let an offer pass keeps its place. */
#define PLACE_KEPT_TIME (30 * MICROS_PER_SECOND)
/* A plan that is dropped before its step runs frees the token silently, so a pool is also reviewed this often. */
#define REVIEW_INTERVAL (MICROS_PER_SECOND / 10)

enum {
    MOST_NAMED = 3 /* agents in each list of a refusal */
};

/* One token as the agents of one owner share it. */
typedef struct sharing {
    squad_system *all;
    const token_def *def;
    token_owner owner;
    squad_state *squad; /* the owner, for a token per squad */
    token_pool *pool;   /* NULL while nothing has to be remembered */
} sharing;

static const token_def *find_token(const squad_system *all, symbol name)
{
    for (uint32_t i = 0; i < all->rules->token_count; i++)
        if (all->rules->tokens[i].name == name)
            return &all->rules->tokens[i];
    return NULL;
}

static token_owner owner_for(const squad_system *all, const token_def *def, wits_id agent)
{
    if (def->scope == TOKEN_PER_TEAM)
        return (token_owner){.team = objects_find(&all->scene->objects, agent)->team};
    if (def->scope == TOKEN_PER_TARGET)
        return (token_owner){.id = wits_perception_target(all->senses, agent)};
    return (token_owner){.id = squad_of(all, agent) ? squad_of(all, agent)->id : WITS_NONE};
}

static bool owners_match(token_owner a, token_owner b)
{
    return a.id == b.id && a.team == b.team;
}

static bool is_nobody(token_owner owner)
{
    return !owner.id && !owner.team;
}

static uint64_t key_of(symbol token, token_owner owner)
{
    return hash_combine(hash_combine(token, owner.team), owner.id) | 1;
}

static sharing sharing_of(squad_system *all, const token_def *def, token_owner owner)
{
    uint64_t number = wits_map_get(&all->pool_index, key_of(def->name, owner));
    squad_state *squad = id_is(owner.id, ID_SQUAD) && id_slot(owner.id) < all->slots.count
                             ? all->slots.items[id_slot(owner.id)].squad
                             : NULL;
    return (sharing){all, def, owner, squad && squad->id == owner.id ? squad : NULL,
                     number ? &all->pools.items[number - 1] : NULL};
}

bool wits_tokens_index(squad_system *all, uint32_t index)
{
    const token_pool *pool = &all->pools.items[index];
    return wits_map_put(all->scene->memory, &all->pool_index, key_of(pool->token, pool->owner), index + 1);
}

/* False when out of memory. */
static bool open_pool(sharing *shared)
{
    squad_system *all = shared->all;
    if (shared->pool)
        return true;
    if (!array_reserve(all->scene->memory, &all->pools, all->pools.count + 1) ||
        !wits_map_put(all->scene->memory, &all->pool_index, key_of(shared->def->name, shared->owner),
                      all->pools.count + 1))
        return false;
    shared->pool = &all->pools.items[all->pools.count++];
    *shared->pool = (token_pool){.token = shared->def->name, .owner = shared->owner};
    return true;
}

static void close_pool(squad_system *all, uint32_t index)
{
    token_pool *pool = &all->pools.items[index];
    wits_map_remove(&all->pool_index, key_of(pool->token, pool->owner));
    array_free(all->scene->memory, &pool->tickets);
    array_free(all->scene->memory, &pool->cooling);
    *pool = all->pools.items[--all->pools.count];
    if (index < all->pools.count)
        wits_tokens_index(all, index);
}

void wits_tokens_dispose(squad_system *all)
{
    for (uint32_t i = 0; i < all->pools.count; i++) {
        array_free(all->scene->memory, &all->pools.items[i].tickets);
        array_free(all->scene->memory, &all->pools.items[i].cooling);
    }
    array_free(all->scene->memory, &all->pools);
    wits_map_dispose(all->scene->memory, &all->pool_index);
}

/* ---- Holders and cooldowns ---- */

static uint32_t ticket_count(const sharing *shared)
{
    return shared->pool ? shared->pool->tickets.count : 0;
}

static token_ticket *ticket_of(const sharing *shared, wits_id agent)
{
    for (uint32_t i = 0; i < ticket_count(shared); i++)
        if (shared->pool->tickets.items[i].agent == agent)
            return &shared->pool->tickets.items[i];
    return NULL;
}

static bool is_waiting(const token_ticket *ticket)
{
    return ticket->state == TICKET_WAITING || ticket->state == TICKET_OFFERED;
}

static bool has_place(const token_ticket *ticket)
{
    return ticket && (is_waiting(ticket) || ticket->state == TICKET_PASSED);
}

static bool is_using(const agent_state *agent, symbol token)
{
    const action_def *action = wits_agent_step(agent, 0)->action;
    return action && action->token == token;
}

/* `ticket` may be NULL. A step keeps the token that it started with, even if the agent's team or target changes. */
static bool holds(const sharing *shared, wits_id id, const token_ticket *ticket)
{
    const agent_state *agent = wits_agents_find(shared->all->agents, id);
    if (!agent)
        return false;
    if (is_using(agent, shared->def->name))
        return shared->squad ? squad_of(shared->all, id) == shared->squad
                             : owners_match(member_of(shared->all, id)->token_owner, shared->owner);
    const step *each;
    for (uint32_t i = 1; !(ticket && ticket->refused) && (each = wits_agent_step(agent, i)); i++)
        if (each->action->token == shared->def->name)
            return owners_match(owner_for(shared->all, shared->def, id), shared->owner);
    return false;
}

/* A count of agents, and the first few of them. */
typedef struct roll {
    uint32_t count;
    wits_id first[MOST_NAMED];
} roll;

static void enrol(roll *list, wits_id agent)
{
    if (list->count < MOST_NAMED)
        list->first[list->count] = agent;
    list->count++;
}

/* A squad's members are all looked at, since one may have joined with a plan that needs the token. */
static roll holders_except(const sharing *shared, wits_id agent)
{
    roll found = {0};
    for (uint32_t i = 0; i < (shared->squad ? shared->squad->count : ticket_count(shared)); i++) {
        wits_id other = shared->squad ? shared->squad->members[i] : shared->pool->tickets.items[i].agent;
        if (other != agent &&
            holds(shared, other, shared->squad ? ticket_of(shared, other) : &shared->pool->tickets.items[i]))
            enrol(&found, other);
    }
    return found;
}

static roll waiting_ahead_of(const sharing *shared, const token_ticket *own)
{
    roll found = {0};
    for (uint32_t i = 0; i < ticket_count(shared); i++) {
        const token_ticket *ticket = &shared->pool->tickets.items[i];
        if (has_place(own) && ticket->agent == own->agent)
            break;
        if (is_waiting(ticket) && !holds(shared, ticket->agent, ticket))
            enrol(&found, ticket->agent);
    }
    return found;
}

/* A squad keeps its own cooldowns, which outlast its pools when it is parked. NULL for none. */
static cooling_list *cooling_of(const sharing *shared)
{
    if (shared->squad)
        return &shared->squad->cooling;
    return shared->pool ? &shared->pool->cooling : NULL;
}

/* Also lowers `*soonest` to when the first of them ends. */
static uint32_t count_cooling(const sharing *shared, micros *soonest)
{
    const cooling_list *list = cooling_of(shared);
    uint32_t count = 0;
    for (uint32_t i = 0; list && i < list->count; i++) {
        if (list->items[i].name != shared->def->name || list->items[i].until <= shared->all->scene->now)
            continue;
        count++;
        if (list->items[i].until < *soonest)
            *soonest = list->items[i].until;
    }
    return count;
}

/* False when out of memory. */
static bool cool(sharing *shared, micros lasts)
{
    scene_state *scene = shared->all->scene;
    if (!shared->squad && !open_pool(shared))
        return false;
    cooling_list *list = cooling_of(shared);
    for (uint32_t i = list->count; i-- > 0;)
        if (list->items[i].until <= scene->now)
            array_remove(list, i);
    return lasts == 0 || array_push(scene->memory, list, ((cooling_token){shared->def->name, scene->now + lasts}));
}

/* ---- The queue ---- */

static void set_state(const sharing *shared, token_ticket *ticket, ticket_state state)
{
    ticket->state = state;
    ticket->since = shared->all->scene->now;
}

/* Gives the agent a new ticket at the back, in place of any that it has. False when out of memory. */
static bool issue(sharing *shared, wits_id agent, ticket_state state)
{
    if (!open_pool(shared))
        return false;
    token_ticket *old = ticket_of(shared, agent);
    if (old)
        array_remove(&shared->pool->tickets, (uint32_t)(old - shared->pool->tickets.items));
    token_ticket fresh = {agent, state, shared->all->scene->now, state == TICKET_WAITING, 0};
    return array_push(shared->all->scene->memory, &shared->pool->tickets, fresh);
}

static void wake(const sharing *shared, wits_id agent)
{
    wits_agents_wake(shared->all->agents, wits_agents_find(shared->all->agents, agent), shared->def->name, true);
}

/* Brings a ticket up to date with what its agent has done. False if it is no longer needed. */
static bool review_ticket(const sharing *shared, token_ticket *ticket, uint32_t *passes)
{
    const squad_system *all = shared->all;
    const agent_state *agent = wits_agents_find(all->agents, ticket->agent);
    micros age = all->scene->now - ticket->since;
    if (!agent || objects_find(&all->scene->objects, ticket->agent)->suspended)
        return false;
    if (holds(shared, ticket->agent, ticket)) {
        if (ticket->state != TICKET_HOLDING)
            set_state(shared, ticket, TICKET_HOLDING);
        return true;
    }
    if (ticket->state == TICKET_HOLDING || wits_perception_is_body(all->senses, ticket->agent) ||
        !owners_match(owner_for(all, shared->def, ticket->agent), shared->owner))
        return false;
    if (ticket->state == TICKET_ALLOWED)
        return age == 0 || wits_agent_is_held_up(agent);
    if (ticket->state == TICKET_OFFERED) {
        bool is_held_up = wits_agent_is_held_up(agent) && !wits_agent_is_paused(agent);
        if (is_held_up && age <= OFFER_TIME << ticket->misses)
            return true;
        if (is_held_up && ticket->misses < MAX_OFFER_DOUBLINGS)
            ticket->misses++;
        set_state(shared, ticket, TICKET_PASSED);
        ++*passes;
    }
    return ticket->state != TICKET_PASSED || all->scene->now - ticket->since < PLACE_KEPT_TIME;
}

/* A holder that is too slow to start its action goes to the back of the queue, if anyone is waiting. */
static void revoke_overdue(sharing *shared)
{
    for (uint32_t i = 0; i < ticket_count(shared); i++) {
        token_ticket ticket = shared->pool->tickets.items[i];
        if (ticket.state != TICKET_HOLDING || shared->all->scene->now - ticket.since < shared->def->timeout ||
            is_using(wits_agents_find(shared->all->agents, ticket.agent), shared->def->name))
            continue;
        if (waiting_ahead_of(shared, NULL).count > 0 && issue(shared, ticket.agent, TICKET_WAITING))
            wake(shared, ticket.agent);
        return;
    }
}

/* Each offer that passes is made to two more agents, so a long queue of agents that have lost interest clears in a few
 * ticks. False if the pool is no longer needed. */
static bool review(sharing *shared)
{
    token_pool *pool = shared->pool;
    uint32_t passes = 0;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pool->tickets.count; i++)
        if (review_ticket(shared, &pool->tickets.items[i], &passes))
            pool->tickets.items[kept++] = pool->tickets.items[i];
    pool->tickets.count = kept;
    revoke_overdue(shared);
    pool->due_at = shared->all->scene->now + REVIEW_INTERVAL;
    uint32_t cooling = count_cooling(shared, &pool->due_at);
    uint32_t taken = holders_except(shared, WITS_NONE).count + cooling;
    uint32_t offers = taken < shared->def->count ? shared->def->count - taken + 2 * passes : 0;
    for (uint32_t i = 0; i < pool->tickets.count && offers > 0; i++) {
        token_ticket *ticket = &pool->tickets.items[i];
        if (!is_waiting(ticket))
            continue;
        offers--;
        pool->due_at = 0;
        if (ticket->state == TICKET_WAITING) {
            set_state(shared, ticket, TICKET_OFFERED);
            wake(shared, ticket->agent);
        }
    }
    return pool->tickets.count > 0 || (cooling > 0 && !shared->squad);
}

void wits_tokens_update(squad_system *all)
{
    for (uint32_t i = all->pools.count; i-- > 0;) {
        const token_pool *pool = &all->pools.items[i];
        if (pool->due_at > all->scene->now)
            continue;
        const token_def *def = find_token(all, pool->token);
        sharing shared = def ? sharing_of(all, def, pool->owner) : (sharing){0};
        if (!shared.pool || !review(&shared))
            close_pool(all, i);
    }
}

/* ---- Asking and returning ---- */

static void write_roll(const scene_state *scene, const char *heading, const roll *list, text *why)
{
    for (uint32_t i = 0; i < list->count && i < MOST_NAMED; i++) {
        wits_text_add(why, "%s", i == 0 ? heading : ", ");
        wits_scene_write_value(scene, wits_reference(list->first[i]), why);
    }
    if (list->count > MOST_NAMED)
        wits_text_add(why, " and %u more", (unsigned)(list->count - MOST_NAMED));
}

static void write_refusal(const sharing *shared, const roll *holders, uint32_t cooling, const roll *ahead, text *why)
{
    const scene_state *scene = shared->all->scene;
    if (shared->def->scope == TOKEN_PER_TARGET) {
        wits_text_add(why, "the target ");
        wits_scene_write_value(scene, wits_reference(shared->owner.id), why);
    } else {
        wits_text_add(why, "the %s", shared->squad ? "squad" : "team");
    }
    wits_text_add(why, " has no \"%s\" token free (%u in use, %u cooling down)", scene_name(scene, shared->def->name),
                  (unsigned)holders->count, (unsigned)cooling);
    write_roll(scene, "; held by ", holders, why);
    write_roll(scene, "; ahead in the queue: ", ahead, why);
}

static void note_refused(sharing *shared, wits_id agent, token_ticket *own)
{
    if (has_place(own)) {
        set_state(shared, own, TICKET_WAITING);
        own->refused = true;
        return;
    }
    /* A squad needs no tickets until someone has to wait. From then on its holders are timed. */
    for (uint32_t i = 0; shared->squad && i < shared->squad->count; i++)
        if (!ticket_of(shared, shared->squad->members[i]) && holds(shared, shared->squad->members[i], NULL))
            issue(shared, shared->squad->members[i], TICKET_HOLDING);
    issue(shared, agent, TICKET_WAITING);
}

/* False when out of memory. */
static bool note_allowed(sharing *shared, wits_id agent, token_ticket *own, bool is_holder)
{
    if (!own)
        return (shared->squad && !shared->pool) || issue(shared, agent, TICKET_ALLOWED);
    own->refused = false;
    own->misses = 0;
    if (!has_place(own) && !is_holder)
        set_state(shared, own, TICKET_ALLOWED);
    return true;
}

static bool ask(sharing *shared, wits_id agent, text *why)
{
    token_ticket *own = ticket_of(shared, agent);
    bool is_holder = (own || shared->squad) && holds(shared, agent, own);
    micros soonest = MICROS_FOREVER;
    roll holders = holders_except(shared, agent);
    roll ahead = is_holder ? (roll){0} : waiting_ahead_of(shared, own);
    uint32_t cooling = count_cooling(shared, &soonest);
    bool is_free = holders.count + cooling + ahead.count < shared->def->count;
    if (!is_free && why)
        write_refusal(shared, &holders, cooling, &ahead, why);
    if (shared->all->scene->observing)
        return is_free;
    if (is_free)
        is_free = note_allowed(shared, agent, own, is_holder);
    else
        note_refused(shared, agent, own);
    if (shared->pool && is_free)
        shared->pool->due_at = 0;
    return is_free;
}

bool wits_tokens_is_free(squad_system *all, wits_id agent, symbol token, text *why)
{
    const token_def *def = find_token(all, token);
    sharing shared = sharing_of(all, def, owner_for(all, def, agent));
    /* A step asks just before it starts, so the last answer until then is the one that it runs under. */
    const action_def *running = wits_agent_step(wits_agents_find(all->agents, agent), 0)->action;
    if (!all->scene->observing && !running)
        member_of(all, agent)->token_owner = shared.owner;
    return is_nobody(shared.owner) || ask(&shared, agent, why);
}

/* The agent has had its turn, so it loses its place. False when out of memory. */
static bool end_turn(sharing *shared, wits_id agent, micros unavailable)
{
    if (!cool(shared, unavailable))
        return false;
    token_ticket *own = ticket_of(shared, agent);
    if (own)
        *own = (token_ticket){.agent = agent, .state = TICKET_ALLOWED, .since = shared->all->scene->now};
    if (shared->pool)
        review(shared);
    return true;
}

wits_status wits_tokens_borrow(squad_system *all, wits_id agent, symbol token, micros lasts)
{
    const token_def *def = find_token(all, token);
    if (!def)
        return WITS_INVALID;
    sharing shared = sharing_of(all, def, owner_for(all, def, agent));
    if (is_nobody(shared.owner))
        return WITS_OK;
    if (!ask(&shared, agent, NULL))
        return WITS_BUSY;
    return end_turn(&shared, agent, lasts + def->cooldown) ? WITS_OK : WITS_OUT_OF_MEMORY;
}

void wits_tokens_return(squad_system *all, wits_id agent, symbol token)
{
    const token_def *def = find_token(all, token);
    if (!def)
        return;
    token_owner owner = def->scope == TOKEN_PER_SQUAD ? owner_for(all, def, agent) : member_of(all, agent)->token_owner;
    sharing shared = sharing_of(all, def, owner);
    if (!is_nobody(owner))
        end_turn(&shared, agent, def->cooldown);
}
