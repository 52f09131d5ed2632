/* Tactics, tokens, and how a character forms squads. */
#include "script/definitions/definitions.h"

#include "support/hash.h"

#define DEFAULT_PATIENCE_SECONDS 2
#define DEFAULT_STAGE_SECONDS 10
#define DEFAULT_TACTIC_SECONDS 60
#define DEFAULT_COOLDOWN_SECONDS 2
#define DEFAULT_TOKEN_SECONDS 10
#define NEAREST_METRES 0.1
#define FARTHEST_METRES 1000
#define MAX_TOKENS 1000
#define EVERY_ROLE UINT32_MAX

const char *const wits_squad_kinds[] = {"tactic", "token", NULL};

/* Interns a name, and makes it part of the tactic's shape. */
static symbol read_part(reader *in, const node *at, tactic_def *tactic)
{
    const char *name = wits_read_string(in, at, "");
    tactic->shape = hash_combine(tactic->shape, hash_bytes(name, strlen(name)));
    return wits_read_symbol(in, name);
}

/* The items of a list that the tactic cannot do without. */
static uint32_t read_parts(reader *in, const node *body, const char *key, const node **items)
{
    const node *list = wits_read_required(in, body, key);
    uint32_t count = wits_read_list(in, list, items);
    if (list && count == 0)
        wits_read_error(in, list, "has an empty list of `%s`", key);
    return count;
}

static void read_roles(reader *in, const definitions *out, const node *body, tactic_def *tactic)
{
    static const char *const keys[] = {"name", "min", "max", "suits", NULL};
    const node *items;
    uint32_t count = read_parts(in, body, "roles", &items);
    role_def *roles = wits_read_alloc(in, count, sizeof *roles);
    if (count > MAX_ROLES)
        wits_read_error(in, &items[MAX_ROLES], "has more than the limit of %d roles", MAX_ROLES);
    for (const node *at = items; at != END_OF(items, count); at++) {
        if (!wits_read_record(in, at, keys))
            continue;
        role_def *role = &roles[tactic->role_count++];
        int32_t min = wits_read_integer(in, wits_read_field(at, "min"), 1, 0, WITS_MAX_SQUAD);
        int32_t least_max = min ? min : 1;
        role->name = read_part(in, wits_read_required(in, at, "name"), tactic);
        role->min = (uint32_t)min;
        role->max = (uint32_t)wits_read_integer(in, wits_read_field(at, "max"), least_max, least_max, WITS_MAX_SQUAD);
        role->suits = wits_read_tested_function(in, out, wits_read_field(at, "suits"));
        for (const role_def *earlier = roles; earlier < role; earlier++)
            if (earlier->name == role->name)
                wits_read_error(in, at, "has two roles named \"%s\"", symbol_name(in->names, role->name));
    }
    tactic->roles = roles;
}

/* `role_count` for a name that is no role. */
static uint32_t read_role_name(reader *in, const node *at, tactic_def *tactic)
{
    symbol name = read_part(in, at, tactic);
    spelling guess = {.typed = symbol_name(in->names, name)};
    for (uint32_t i = 0; i < tactic->role_count; i++) {
        if (tactic->roles[i].name == name)
            return i;
        wits_spelling_offer(&guess, symbol_name(in->names, tactic->roles[i].name));
    }
    if (at && at->type == NODE_STRING)
        wits_read_misspelt(in, at, &guess, "gives an order to unknown role \"%s\"", guess.typed);
    return tactic->role_count;
}

static void read_order(reader *in, const definitions *out, const node *at, tactic_def *tactic, order_def *order)
{
    static const char *const keys[] = {"role",  "goal",     "subject",  "wait", "required",
                                       "again", "patience", "rehearse", NULL};
    order->role = tactic->role_count;
    if (!wits_read_record(in, at, keys))
        return;
    const node *goal = wits_read_required(in, at, "goal");
    int32_t index = wits_read_name(in, goal, "goal");
    if (index >= 0) {
        order->goal = read_part(in, goal, tactic);
        if (!out->agents.goals[index].ordered)
            wits_read_error(in, goal, "orders goal \"%s\", which needs `ordered = true`", goal->string);
    }
    order->role = wits_read_field(at, "role") ? read_role_name(in, wits_read_field(at, "role"), tactic) : EVERY_ROLE;
    order->subject = wits_read_selector(in, out, wits_read_field(at, "subject"));
    order->awaited = wits_read_boolean(in, wits_read_field(at, "wait"), true);
    order->required = wits_read_boolean(in, wits_read_field(at, "required"), tactic_is_meeting(tactic));
    if (wits_read_field(at, "rehearse"))
        order->rehearsal =
            wits_read_boolean(in, wits_read_field(at, "rehearse"), true) ? REHEARSE_ALWAYS : REHEARSE_NEVER;
    order->again = wits_read_boolean(in, wits_read_field(at, "again"), false);
    order->patience = wits_read_tunable_duration(in, wits_read_field(at, "patience"), DEFAULT_PATIENCE_SECONDS);
}

static void read_stage(reader *in, const definitions *out, const node *at, tactic_def *tactic, stage_def *stage)
{
    static const char *const keys[] = {"name", "orders", "start", "finish", "lasts", "timeout", "wait_for_line", NULL};
    if (!wits_read_record(in, at, keys))
        return;
    const node *items;
    stage->name = read_part(in, wits_read_required(in, at, "name"), tactic);
    stage->start = wits_read_function(in, wits_read_field(at, "start"));
    stage->finish = wits_read_function(in, wits_read_field(at, "finish"));
    stage->lasts = wits_read_tunable_duration(in, wits_read_field(at, "lasts"), 0);
    stage->timeout = wits_read_tunable_duration(in, wits_read_field(at, "timeout"), DEFAULT_STAGE_SECONDS);
    stage->waits_for_line = wits_read_boolean(in, wits_read_field(at, "wait_for_line"), false);
    uint32_t count = wits_read_list(in, wits_read_field(at, "orders"), &items);
    order_def *orders = wits_read_alloc(in, tactic->role_count, sizeof *orders);
    stage->orders = orders;
    for (uint32_t i = 0; i < count; i++) {
        order_def order = {0};
        read_order(in, out, &items[i], tactic, &order);
        for (uint32_t role = 0; role < tactic->role_count; role++) {
            if (order.role != role && order.role != EVERY_ROLE)
                continue;
            if (stage_order_for(stage, role)) {
                wits_read_error(in, &items[i], "gives role \"%s\" two orders in one stage",
                                symbol_name(in->names, tactic->roles[role].name));
                break;
            }
            orders[stage->order_count] = order;
            orders[stage->order_count++].role = role;
        }
    }
}

/* Each member's first order is what it is asked to agree to. */
static void check_meeting(reader *in, const node *body, const tactic_def *tactic)
{
    if (tactic->roles[0].min == 0 || tactic_fewest(tactic) < 2)
        wits_read_error(in, wits_read_field(body, "roles"),
                        "is a meeting, so its roles need a `min` of at least 2 in all, and 1 for the first");
    for (uint32_t role = 0; role < tactic->role_count; role++)
        if (!stage_order_for(&tactic->stages[0], role))
            wits_read_error(in, wits_read_field(body, "stages"),
                            "is a meeting, so its first stage needs an order for role \"%s\"",
                            symbol_name(in->names, tactic->roles[role].name));
}

static void read_tactic(reader *in, const definitions *out, const node *body, tactic_def *tactic)
{
    static const char *const keys[] = {"priority", "check",    "keep",       "roles",       "stages", "stop",
                                       "timeout",  "cooldown", "commitment", "meet_within", NULL};
    wits_read_record(in, body, keys);
    const node *priority = wits_read_field(body, "priority");
    if (priority && priority->type == NODE_FUNCTION)
        tactic->priority_function = wits_read_function(in, priority);
    else if (priority && priority->type != NODE_NUMBER && priority->type != NODE_STRING)
        wits_read_mistyped(in, priority, "a number or a function");
    else
        tactic->priority = wits_read_tunable(in, priority, 1, 0, 1e15);
    tactic->check = wits_read_condition(in, out, wits_read_field(body, "check"));
    tactic->keep = wits_read_function(in, wits_read_field(body, "keep"));
    tactic->stop = wits_read_function(in, wits_read_field(body, "stop"));
    tactic->timeout = wits_read_tunable_duration(in, wits_read_field(body, "timeout"), DEFAULT_TACTIC_SECONDS);
    tactic->cooldown = wits_read_tunable_duration(in, wits_read_field(body, "cooldown"), DEFAULT_COOLDOWN_SECONDS);
    tactic->commitment = wits_read_tunable_duration(in, wits_read_field(body, "commitment"), 0);
    tactic->meet_within =
        wits_read_number(in, wits_read_field(body, "meet_within"), 0, NEAREST_METRES, FARTHEST_METRES);
    tactic->shape = tactic_is_meeting(tactic);
    read_roles(in, out, body, tactic);
    const node *items;
    tactic->stage_count = read_parts(in, body, "stages", &items);
    stage_def *stages = wits_read_alloc(in, tactic->stage_count, sizeof *stages);
    for (uint32_t i = 0; i < tactic->stage_count; i++)
        read_stage(in, out, &items[i], tactic, &stages[i]);
    tactic->stages = stages;
    if (tactic_is_meeting(tactic) && tactic->role_count > 0 && tactic->stage_count > 0)
        check_meeting(in, body, tactic);
}

static void define_tokens(reader *in, definitions *out)
{
    static const char *const keys[] = {"count", "cooldown", "per", "timeout", NULL};
    static const char *const scopes[] = {
        [TOKEN_PER_SQUAD] = "squad", [TOKEN_PER_TEAM] = "team", [TOKEN_PER_TARGET] = "target", NULL};
    const declarations *declared = wits_read_kind(in, "token");
    token_def *tokens = wits_read_alloc(in, declared->count, sizeof *tokens);
    for (uint32_t i = 0; i < declared->count; i++) {
        const node *body = &declared->items[i].body;
        wits_read_record(in, body, keys);
        tokens[i].name = wits_read_symbol(in, declared->items[i].name);
        tokens[i].count = (uint32_t)wits_read_integer(in, wits_read_field(body, "count"), 1, 0, MAX_TOKENS);
        tokens[i].scope = (token_scope)wits_read_choice(in, wits_read_field(body, "per"), scopes, TOKEN_PER_SQUAD);
        tokens[i].timeout = wits_read_duration(in, wits_read_field(body, "timeout"), DEFAULT_TOKEN_SECONDS);
        tokens[i].cooldown = wits_read_duration(in, wits_read_field(body, "cooldown"), 0);
    }
    out->squads.tokens = tokens;
    out->squads.token_count = declared->count;
}

void wits_define_tactics(reader *in, definitions *out)
{
    const declarations *declared = wits_read_kind(in, "tactic");
    tactic_def *tactics = wits_read_alloc(in, declared->count, sizeof *tactics);
    for (uint32_t i = 0; i < declared->count; i++) {
        tactics[i].name = wits_read_symbol(in, declared->items[i].name);
        tactics[i].where = declared->items[i].where;
        read_tactic(in, out, &declared->items[i].body, &tactics[i]);
        out->squads.meeting_count += tactic_is_meeting(&tactics[i]);
    }
    out->squads.tactics = tactics;
    out->squads.tactic_count = declared->count;
    define_tokens(in, out);
}

const teamwork_def *wits_define_teamwork(reader *in, const node *settings, const teamwork_def *inherited,
                                         const member_list *tactics, const member_list *declined_roles)
{
    static const char *const keys[] = {"join", "leave", "size", "rehearse", NULL};
    teamwork_def *teamwork = wits_read_alloc(in, 1, sizeof *teamwork);
    uint32_t *kept = wits_read_alloc(in, tactics->count, sizeof *kept);
    *teamwork = inherited ? *inherited : (teamwork_def){.join = 12, .leave = 30, .size = 6};
    for (uint32_t i = 0; i < tactics->count; i++)
        kept[i] = tactics->items[i];
    uint8_t *declined = wits_read_alloc(in, tactics->count, sizeof *declined);
    for (uint32_t i = 0; i < tactics->count; i++)
        for (uint32_t role = 0; role < MAX_ROLES; role++)
            if (wits_members_find(in, declined_roles, role_member(kept[i], role)))
                declined[i] |= (uint8_t)(1U << role);
    teamwork->declined_roles = declined;
    teamwork->tactics = kept;
    teamwork->tactic_count = tactics->count;
    if (!wits_read_record(in, settings, keys))
        return teamwork;
    teamwork->join = wits_read_number(in, wits_read_field(settings, "join"), teamwork->join, 0, FARTHEST_METRES);
    teamwork->leave = wits_read_number(in, wits_read_field(settings, "leave"), teamwork->leave, 0, INFINITY);
    teamwork->size =
        (uint32_t)wits_read_integer(in, wits_read_field(settings, "size"), (int32_t)teamwork->size, 1, WITS_MAX_SQUAD);
    teamwork->rehearses = wits_read_boolean(in, wits_read_field(settings, "rehearse"), teamwork->rehearses);
    if (teamwork->leave < teamwork->join)
        wits_read_error(in, settings,
                        "would leave a squad at %g m, which is nearer than the %g m at which it joins one",
                        teamwork->leave, teamwork->join);
    return teamwork;
}
