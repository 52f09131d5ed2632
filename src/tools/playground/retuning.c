/* Taking a saved scenario's numbers, words and functions into the game in play: both sets of rules are walked by the
 * schema.
 */
#include "playground/retuning.h"

#include "playground/internal.h"
#include "playground/schema.h"

#include <string.h>

typedef struct comparison {
    bool is_live; /* the numbers here are read whenever they are needed, and never kept */
    bool copies;
    int changed;
    scenario *keeper;           /* of the texts that are copied */
    retuning_obstacle obstacle; /* where the walk stopped */
} comparison;

static bool texts_match(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool scalars_match(const wits_value *a, const wits_value *b)
{
    return a->type == b->type && texts_match(wits_to_string(*a, NULL), wits_to_string(*b, NULL)) &&
           wits_to_number(*a, 0) == wits_to_number(*b, 0) && wits_to_boolean(*a, false) == wits_to_boolean(*b, false);
}

static bool match_value(comparison *state, const field *shape, char *old_owner, const char *fresh_owner);

static bool match_fields(comparison *state, const field *fields, void *old, const void *fresh)
{
    bool was_live = state->is_live;
    for (const field *each = fields; each->key; each++) {
        state->is_live = was_live || each->is_live;
        bool matches = match_value(state, each, old, fresh);
        state->is_live = was_live;
        if (!matches) {
            state->obstacle.key = each->key;
            return false;
        }
    }
    return true;
}

/* Without the memory for a new text, the old one stays. */
static bool match_text(const comparison *state, const field *shape, const char **old, const char *fresh)
{
    if (texts_match(*old, fresh))
        return true;
    const char *kept = state->copies && fresh ? scenario_keep(state->keeper, fresh) : NULL;
    if (state->copies && (kept || !fresh))
        *old = kept;
    return shape->is_live;
}

static bool match_number(comparison *state, const field *shape, void *old, const void *fresh, size_t size)
{
    if (memcmp(old, fresh, size) == 0)
        return true;
    if (state->copies)
        memcpy(old, fresh, size);
    state->changed++;
    return state->is_live && !shape->needs_restart;
}

/* A function holds no state, so any can be replaced, added or removed. */
static bool match_function(const comparison *state, int *old, const int *fresh)
{
    if (state->copies)
        *old = *fresh;
    return true;
}

/* An entry of a map starts with its key. */
static bool match_list(comparison *state, const field *shape, const void *old_list, const void *fresh_list)
{
    any_list old;
    any_list fresh;
    memcpy(&old, old_list, sizeof old);
    memcpy(&fresh, fresh_list, sizeof fresh);
    if (old.count != fresh.count)
        return false;
    for (size_t at = 0; at < (size_t)old.count * shape->size; at += shape->size)
        if ((shape->type == FIELD_MAP &&
             !match_value(state, &(field){.type = FIELD_MENTION}, old.items + at, fresh.items + at)) ||
            !match_value(state, shape->fields, old.items + at, fresh.items + at))
            return false;
    return true;
}

static bool match_value(comparison *state, const field *shape, char *old_owner, const char *fresh_owner)
{
    void *old = old_owner + shape->offset;
    const void *fresh = fresh_owner + shape->offset;
    switch (shape->type) {
    case FIELD_NUMBER:
        return match_number(state, shape, old, fresh, sizeof(double));
    case FIELD_INTEGER:
        return match_number(state, shape, old, fresh, sizeof(int));
    case FIELD_BOOLEAN:
        return shape->is_live ? match_number(state, shape, old, fresh, sizeof(bool))
                              : *(bool *)old == *(const bool *)fresh;
    case FIELD_TEXT:
    case FIELD_SYMBOL:
        return match_text(state, shape, old, *(const char *const *)fresh);
    case FIELD_MENTION:
        return texts_match(((mention *)old)->text, ((const mention *)fresh)->text);
    case FIELD_SCALAR:
        return scalars_match(old, fresh);
    case FIELD_FUNCTION:
        return match_function(state, old, fresh);
    case FIELD_CHOICE:
    case FIELD_REFERENCE:
        return *(int *)old == *(const int *)fresh;
    case FIELD_RECORD:
        return match_fields(state, shape->fields, old, fresh);
    case FIELD_SENTENCE:
        if (*(int *)old != *(const int *)fresh)
            return false;
        if (shape->may_be_function && *(int *)old == EFFECT_FUNCTION)
            return match_function(state, &((effect *)old)->function, &((const effect *)fresh)->function);
        return match_fields(state, shape->fields, old, fresh);
    case FIELD_LIST:
    case FIELD_MAP:
        return match_list(state, shape, old, fresh);
    case FIELD_AMOUNTS:
        return match_list(state, &amounts_shape, old, fresh);
    }
    return false;
}

/* Things and the cast hand their numbers to the agents or the grid as they are made. */
static bool match_rules(comparison *state, scenario *old, const scenario *fresh)
{
    for (rule_kind kind = 0; kind < RULE_KIND_COUNT; kind++) {
        any_list before = rules_of_kind(old, kind);
        any_list after = rules_of_kind(fresh, kind);
        state->obstacle = (retuning_obstacle){.kind = rule_schemas[kind].name};
        if (before.count != after.count)
            return false;
        state->is_live = kind != RULE_THING && kind != RULE_CAST;
        for (int i = 0; i < before.count; i++) {
            mention *rule = rule_name_at(before, kind, i);
            const mention *other = rule_name_at(after, kind, i);
            state->obstacle.name = texts_match(rule->text, other->text) ? rule->text : NULL;
            if (!state->obstacle.name || !match_fields(state, rule_schemas[kind].fields, rule, other))
                return false;
        }
    }
    state->is_live = false;
    state->obstacle = (retuning_obstacle){.kind = "scenario"};
    return match_fields(state, scenario_fields, old, fresh);
}

bool retuning_is_possible(const game *play, const scenario *fresh, retuning_obstacle *obstacle)
{
    comparison state = {0};
    bool is_possible = match_rules(&state, play->rules, fresh);
    *obstacle = state.obstacle;
    return is_possible;
}

/* A body keeps its fraction of health, and as many rounds as fit. */
static void refit(game *play, const scenario *fresh, body *someone)
{
    double before = build_of(play, someone)->health;
    double after = fresh->bodies.items[play->rules->cast.items[someone->cast].body].health;
    if (before != after && someone->health > 0)
        someone->health = isinf(before) ? after : someone->health / before * after;
    play->news.breaks_with_past |= before != after;
    if (someone->weapon == NO_INDEX)
        return;
    int magazine = fresh->weapons.items[someone->weapon].magazine;
    play->news.breaks_with_past |= magazine < play->rules->weapons.items[someone->weapon].magazine;
    someone->rounds = someone->rounds > magazine ? magazine : someone->rounds;
}

int retuning_apply(game *play, scenario *fresh)
{
    for (body *each = play->bodies; each < play->bodies + play->body_count; each++) {
        if (each->life == BODY_ALIVE) {
            refit(play, fresh, each);
            each->has_news = true;
        }
    }
    comparison state = {.copies = true, .keeper = play->rules};
    match_rules(&state, play->rules, fresh);
    struct scenario_lua *replaced = play->rules->lua;
    play->rules->lua = fresh->lua;
    fresh->lua = replaced;
    return state.changed;
}
