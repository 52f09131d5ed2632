/* Characters: what they inherit, add and remove. */
#include "script/definitions/definitions.h"

#define DEFAULT_BEAT_SECONDS 0.1
#define DEFAULT_HAZARD_METRES 2

/* The lists that `extends` adds to and `without` takes from. */
typedef enum list_index {
    LIST_GOALS,
    LIST_INTENTS,
    LIST_ACTIONS,
    LIST_BARKS,
    LIST_TACTICS,
    LISTS
} list_index;

static const struct {
    const char *key, *kind, *set_kind;
} lists[LISTS] = {{"goals", "goal", "goal_set"},
                  {"intents", "intent", ""},
                  {"actions", "action", "action_set"},
                  {"barks", "barks", ""},
                  {"tactics", "tactic", ""}};

/* A character while it is being read. */
typedef struct draft {
    member_list members[LISTS];
    member_list declined_roles; /* see role_member */
    member_list costed;         /* the actions that have a cost of this character's own */
    const node **costs;         /* in the same order */
} draft;

typedef struct cast {
    reader *in;
    definitions *out;
    const declarations *declared;
    draft *drafts;
    const int32_t *start; /* by fact, for all the characters that give none a value */
} cast;

/* `name` is "TACTIC.ROLE". False if it starts with no tactic's name. */
static bool decline_role(const cast *all, const node *name, draft *own)
{
    const char *dot = strrchr(name->string, '.');
    size_t length = dot ? (size_t)(dot - name->string) : 0;
    int32_t index = wits_read_lookup(wits_read_kind(all->in, "tactic"),
                                     memcpy(wits_read_scratch(all->in, length + 1, 1), name->string, length));
    if (!dot || index < 0)
        return false;
    const tactic_def *tactic = &all->out->squads.tactics[index];
    spelling guess = {.typed = dot + 1};
    for (uint32_t role = 0; role < tactic->role_count && role < MAX_ROLES; role++) {
        if (strcmp(symbol_name(all->in->names, tactic->roles[role].name), guess.typed) == 0) {
            wits_members_add(all->in, &own->declined_roles, role_member((uint32_t)index, role));
            return true;
        }
        wits_spelling_offer(&guess, symbol_name(all->in->names, tactic->roles[role].name));
    }
    wits_read_misspelt(all->in, name, &guess, "does without the role \"%s\", which tactic \"%.*s\" does not have",
                       guess.typed, (int)length, name->string);
    return true;
}

/* Listing a tactic again takes all of its roles back. */
static void inherit_declined_roles(reader *in, const member_list *listed, const draft *parent, draft *own)
{
    for (uint32_t i = 0; parent && i < parent->declined_roles.count; i++)
        if (!wits_members_find(in, listed, parent->declined_roles.items[i] / MAX_ROLES))
            wits_members_add(in, &own->declined_roles, parent->declined_roles.items[i]);
}

static void do_without(const cast *all, const node *name, draft *own)
{
    reader *in = all->in;
    spelling guess = {.typed = wits_read_string(in, name, NULL)};
    bool known = false;
    for (int i = 0; guess.typed && i < LISTS; i++) {
        const declarations *members = wits_read_kind(in, lists[i].kind);
        const declarations *sets = wits_read_kind(in, lists[i].set_kind);
        if (wits_read_lookup(members, guess.typed) < 0 && wits_read_lookup(sets, guess.typed) < 0)
            continue;
        member_list unwanted = {0};
        wits_read_members(in, name, lists[i].kind, &unwanted);
        wits_members_remove(in, &own->members[i], &unwanted);
        known = true;
    }
    known = known || (guess.typed && decline_role(all, name, own));
    for (int i = 0; guess.typed && !known && i < LISTS; i++) {
        wits_read_offer_names(in, wits_read_kind(in, lists[i].kind), &guess);
        wits_read_offer_names(in, wits_read_kind(in, lists[i].set_kind), &guess);
    }
    if (guess.typed && !known)
        wits_read_misspelt(in, name, &guess,
                           "does without \"%s\", which is no action, goal, intent, tactic or bark table", guess.typed);
}

static void add_goals_of_intents(reader *in, const agent_rules *rules, const member_list *intents, member_list *goals)
{
    for (uint32_t i = 0; i < intents->count; i++)
        for (uint32_t j = 0; j < rules->intents[intents->items[i]].goal_count; j++)
            wits_members_add(in, goals, rules->intents[intents->items[i]].goals[j]);
}

static void read_lists(const cast *all, const node *body, const draft *parent, draft *own)
{
    reader *in = all->in;
    member_list added[LISTS] = {0};
    for (int i = 0; i < LISTS; i++) {
        for (uint32_t j = 0; parent && j < parent->members[i].count; j++)
            wits_members_add(in, &own->members[i], parent->members[i].items[j]);
        wits_read_members(in, wits_read_field(body, lists[i].key), lists[i].kind, &added[i]);
        for (uint32_t j = 0; j < added[i].count; j++)
            wits_members_add(in, &own->members[i], added[i].items[j]);
    }
    add_goals_of_intents(in, &all->out->agents, &added[LIST_INTENTS], &own->members[LIST_GOALS]);
    inherit_declined_roles(in, &added[LIST_TACTICS], parent, own);

    /* Removing an intent with `without` also removes its goals. */
    member_list lost_intents = {0};
    member_list lost_goals = {0};
    for (uint32_t i = 0; i < own->members[LIST_INTENTS].count; i++)
        wits_members_add(in, &lost_intents, own->members[LIST_INTENTS].items[i]);
    const node *names;
    for (uint32_t i = 0, count = wits_read_list(in, wits_read_field(body, "without"), &names); i < count; i++)
        do_without(all, &names[i], own);
    wits_members_remove(in, &lost_intents, &own->members[LIST_INTENTS]);
    add_goals_of_intents(in, &all->out->agents, &lost_intents, &lost_goals);
    wits_members_remove(in, &own->members[LIST_GOALS], &lost_goals);
}

static void read_costs(const cast *all, const node *costs, const draft *parent, draft *own)
{
    reader *in = all->in;
    const declarations *actions = wits_read_kind(in, "action");
    uint32_t inherited = parent ? parent->costed.count : 0;
    own->costs = wits_read_scratch(in, (size_t)inherited + (costs ? costs->field_count : 0), sizeof(const node *));
    for (uint32_t i = 0; i < inherited; i++) {
        wits_members_add(in, &own->costed, parent->costed.items[i]);
        own->costs[i] = parent->costs[i];
    }
    if (!costs || !wits_read_map(in, costs))
        return;
    for (const node *cost = costs->fields; cost != END_OF(costs->fields, costs->field_count); cost++) {
        int32_t action = wits_read_lookup(actions, cost->key);
        uint32_t errors = in->error_count;
        spelling guess = {.typed = cost->key};
        wits_read_cost(in, cost, &(action_def){0});
        if (action < 0) {
            wits_read_offer_names(in, actions, &guess);
            wits_read_misspelt(in, cost, &guess, "gives a cost to unknown action \"%s\"", cost->key);
        } else if (in->error_count == errors) {
            wits_members_add(in, &own->costed, (uint32_t)action);
            own->costs[wits_members_find(in, &own->costed, (uint32_t)action) - 1] = cost;
        }
    }
}

static uint32_t values_of(const cast *all, uint32_t fact, member_list *counted)
{
    const agent_rules *rules = &all->out->agents;
    bool is_new = wits_members_add(all->in, counted, fact);
    return is_new * (rules->facts[fact].type == FACT_ENUM ? (uint32_t)rules->facts[fact].max + 1 : 2);
}

static void check_values(const cast *all, const node *body, const character_def *character)
{
    member_list counted = {0};
    uint32_t values = 0;
    for (const plan_action *action = character->planning;
         action != END_OF(character->planning, character->action_count); action++) {
        for (uint32_t i = 0; i < action->condition_count; i++)
            values += values_of(all, action->conditions[i].fact, &counted);
        for (uint32_t i = 0; i < action->effect_count; i++)
            values += values_of(all, action->effects[i].fact, &counted);
    }
    for (uint32_t i = 0; i < character->action_count; i++)
        values += tunable_is(&character->actions[i].cooldown, 0) ? 0 : 2; /* for the count of its uses */
    if (values > PLAN_MAX_VALUES)
        wits_read_error(all->in, body, "has actions whose facts have %u values in all, which is over the limit of %d",
                        (unsigned)values, PLAN_MAX_VALUES);
}

/* Others' reservations can make such a precondition seem to hold, so each search has to ask. */
static bool caps_shared_count(const agent_rules *rules, const action_def *action)
{
    for (uint32_t i = 0; i < action->requirements.count; i++) {
        const plan_condition *required = &action->requirements.items[i];
        const fact_def *fact = &rules->facts[required->fact];
        if (fact->scope != SCOPE_AGENT && fact->type == FACT_INTEGER && required->high < fact->max)
            return true;
    }
    return false;
}

/* Whether a walk's metres may cost less than those of another action. Tuning values can change at any time. */
static bool may_be_cheaper(const action_def *walk, const action_def *actions, uint32_t count)
{
    for (const action_def *other = actions; other < actions + count; other++)
        if (other->walks && (other->distance_cost.source != walk->distance_cost.source ||
                             other->distance_cost.number > walk->distance_cost.number))
            return true;
    return false;
}

static bool names_argument(const action_def *action)
{
    bool names = false;
    for (uint32_t i = 0; i < action->requirements.count; i++)
        names |= action->requirements.items[i].is_argument;
    for (uint32_t i = 0; i < action->effect_count; i++)
        names |= action->effects[i].operation == PLAN_SET_ARGUMENT;
    return names;
}

static void compile_actions(const cast *all, const node *body, const draft *own, character_def *character)
{
    const member_list *members = &own->members[LIST_ACTIONS];
    if (members->count > PLAN_MAX_ACTIONS)
        wits_read_error(all->in, body, "has %u actions, which is over the limit of %d", (unsigned)members->count,
                        PLAN_MAX_ACTIONS);
    action_def *actions = wits_read_alloc(all->in, members->count, sizeof *actions);
    plan_action *planning = wits_read_alloc(all->in, members->count, sizeof *planning);
    for (uint32_t i = 0; i < members->count; i++) {
        action_def *action = &actions[i];
        *action = all->out->agents.actions[members->items[i]];
        uint32_t cost = wits_members_find(all->in, &own->costed, members->items[i]);
        if (cost)
            wits_read_cost(all->in, own->costs[cost - 1], action);
        planning[i] = (plan_action){
            .conditions = action->requirements.items,
            .effects = action->effects,
            .condition_count = action->requirements.count,
            .effect_count = action->effect_count,
            .cost = action->cost.source ? 0 : action->cost.number,
            .asks = action->cost_function.handle || action->check.handle || action->check.when || action->cost.source ||
                    !tunable_is(&action->chance, 1) || action->argument ||
                    caps_shared_count(&all->out->agents, action) || action->token || !tunable_is(&action->cooldown, 0),
            .chooses = selector_is_set(&action->choose),
            .walks = action->walks,
            .is_lazy = action->lazy && selector_is_set(&action->choose) && !names_argument(action),
        };
    }
    for (uint32_t i = 0; i < members->count; i++)
        planning[i].is_shortcut =
            planning[i].walks && planning[i].chooses && may_be_cheaper(&actions[i], actions, members->count);
    character->actions = actions;
    character->planning = planning;
    character->action_count = members->count;
    check_values(all, body, character);
}

/* A goal under two of the character's intents belongs to the later. */
static void compile_goals(const cast *all, const draft *own, character_def *character)
{
    const agent_rules *rules = &all->out->agents;
    const member_list *listed = &own->members[LIST_GOALS];
    const intent_def **intents = wits_read_alloc(all->in, own->members[LIST_INTENTS].count, sizeof(intent_def *));
    character_goal *goals = wits_read_alloc(all->in, listed->count, sizeof *goals);
    for (uint32_t i = 0; i < listed->count; i++)
        goals[i] = (character_goal){.def = &rules->goals[listed->items[i]], .intent = NO_INTENT};
    for (uint32_t i = 0; i < own->members[LIST_INTENTS].count; i++) {
        intents[i] = &rules->intents[own->members[LIST_INTENTS].items[i]];
        character->factor_count += intents[i]->priority.consideration_count;
        for (uint32_t j = 0; j < intents[i]->goal_count; j++) {
            uint32_t goal = wits_members_find(all->in, listed, intents[i]->goals[j]);
            if (goal)
                goals[goal - 1].intent = i;
        }
    }
    character->last_subject_slot = 0;
    for (uint32_t i = 0; i < listed->count; i++) {
        goals[i].subject_slot = selector_is_set(&goals[i].def->subject) ? ++character->last_subject_slot : 0;
        goals[i].first_factor = character->factor_count;
        character->factor_count += goals[i].def->priority.consideration_count;
    }
    character->goals = goals;
    character->goal_count = listed->count;
    character->intents = intents;
    character->intent_count = own->members[LIST_INTENTS].count;
}

/* Handlers add to the parent's, which run first. */
static void read_handlers(reader *in, const node *table, character_def *character)
{
    if (!wits_read_map(in, table))
        return;
    signal_handler *handlers = wits_read_alloc(in, character->handler_count + table->field_count, sizeof *handlers);
    for (uint32_t i = 0; i < character->handler_count; i++)
        handlers[i] = character->handlers[i];
    for (const node *at = table->fields; at != END_OF(table->fields, table->field_count); at++)
        handlers[character->handler_count++] =
            (signal_handler){wits_read_symbol(in, at->key), wits_read_function(in, at)};
    character->handlers = handlers;
}

static void read_starting_facts(const cast *all, const node *table, character_def *character)
{
    const agent_rules *rules = &all->out->agents;
    if (!wits_read_map(all->in, table))
        return;
    int32_t *start = wits_read_alloc(all->in, rules->fact_count, sizeof *start);
    character->start = memcpy(start, character->start, rules->fact_count * sizeof *start);
    for (const node *at = table->fields; at != END_OF(table->fields, table->field_count); at++) {
        const fact_def *fact = wits_read_fact(all->in, all->out, at, "starts with");
        if (fact && fact->type != FACT_BOOLEAN && fact->type != FACT_INTEGER && fact->type != FACT_ENUM)
            wits_read_error(all->in, at, "gives \"%s\" a starting value, which only booleans, integers and enums have",
                            at->key);
        else if (fact && fact->scope != SCOPE_AGENT)
            wits_read_error(all->in, at, "gives \"%s\" a starting value, but it is shared: give that in wits.facts",
                            at->key);
        else if (fact)
            wits_read_fact_value(all->in, fact, at, &start[rules_fact_index(rules, fact)]);
    }
}

static void read_routes(const cast *all, const node *table, route_rules *routes)
{
    static const char *const keys[] = {"check", "avoid", "radius", NULL};
    reader *in = all->in;
    if (!wits_read_record(in, table, keys))
        return;
    routes->checked = wits_read_boolean(in, wits_read_field(table, "check"), routes->checked);
    routes->hazard_radius =
        wits_read_number(in, wits_read_field(table, "radius"), routes->hazard_radius, 0, MAX_HAZARD_RADIUS);
    const node *avoid = wits_read_field(table, "avoid");
    bool is_off = avoid && avoid->type == NODE_BOOLEAN && !wits_read_boolean(in, avoid, false);
    const char *name = is_off ? NULL : wits_read_string(in, avoid, NULL);
    if (avoid)
        routes->hazard_type = name ? wits_read_memory_type(in, all->out, avoid, name, "avoids") : 0;
}

/* Its parent has been read. */
static void read_character(const cast *all, uint32_t index)
{
    static const char *const keys[] = {"extends", "goals",  "intents", "actions", "barks",       "costs",
                                       "without", "facts",  "senses",  "on",      "think_every", "tactics",
                                       "squad",   "tuning", "routes",  NULL};
    reader *in = all->in;
    const declaration *declared = &all->declared->items[index];
    const node *body = &declared->body;
    draft *own = &all->drafts[index];
    wits_read_record(in, body, keys);
    int32_t parent = declared->base ? (int32_t)(declared->base - all->declared->items) : -1;
    character_def *character = &all->out->agents.characters[index];
    *character = parent < 0 ? (character_def){.start = all->start,
                                              .routes = {.hazard_radius = DEFAULT_HAZARD_METRES},
                                              .tuning = in->tuning->defaults,
                                              .think_interval = micros_from(DEFAULT_BEAT_SECONDS)}
                            : all->out->agents.characters[parent];
    character->name = wits_read_symbol(in, declared->name);
    character->where = declared->where;
    character->stock = declared->stock;
    character->extended = false;
    character->factor_count = 0;
    if (parent >= 0)
        all->out->agents.characters[parent].extended = true;
    character->think_interval = micros_from(wits_read_number(in, wits_read_field(body, "think_every"),
                                                             seconds_from(character->think_interval), 0.001, 3600));
    read_lists(all, body, parent < 0 ? NULL : &all->drafts[parent], own);
    read_costs(all, wits_read_field(body, "costs"), parent < 0 ? NULL : &all->drafts[parent], own);
    character->tuning =
        wits_read_character_tuning(in, wits_read_field(body, "tuning"), character->name, character->tuning);
    read_handlers(in, wits_read_field(body, "on"), character);
    read_starting_facts(all, wits_read_field(body, "facts"), character);
    read_routes(all, wits_read_field(body, "routes"), &character->routes);
    compile_actions(all, body, own, character);
    compile_goals(all, own, character);
    if (parent < 0 || wits_read_field(body, "senses"))
        character->senses = wits_define_senses(in, all->out, wits_read_field(body, "senses"));
    character->voice = wits_define_voice(in, all->out, own->members[LIST_BARKS].items, own->members[LIST_BARKS].count);
    character->teamwork = wits_define_teamwork(in, wits_read_field(body, "squad"), character->teamwork,
                                               &own->members[LIST_TACTICS], &own->declined_roles);
}

void wits_define_characters(reader *in, definitions *out)
{
    const declarations *declared = wits_read_kind(in, "character");
    int32_t *start = wits_read_alloc(in, out->agents.fact_count, sizeof *start);
    for (uint32_t i = 0; i < out->agents.fact_count; i++)
        start[i] = out->agents.facts[i].start;
    cast all = {in, out, declared, wits_read_scratch(in, declared->slot_count, sizeof(draft)), start};
    out->agents.characters = wits_read_alloc(in, declared->slot_count, sizeof(character_def));
    out->agents.character_count = declared->count;
    for (uint32_t i = 0; i < declared->layer_count; i++)
        read_character(&all, declared->parents_first[i]);
    out->agents.character_symbol_count = in->names->names.count + 1;
    uint32_t *by_symbol = wits_read_alloc(in, out->agents.character_symbol_count, sizeof *by_symbol);
    for (uint32_t i = 0; i < declared->count; i++)
        by_symbol[out->agents.characters[i].name] = i + 1;
    out->agents.character_by_symbol = by_symbol;
}
