/* Looking up definitions, and turning values into the numbers that facts hold. */
#include "core/agent/rules.h"

/* From 1; 0 when there is no such character. */
static uint32_t character_number(const agent_rules *rules, symbol name)
{
    return name < rules->character_symbol_count ? rules->character_by_symbol[name] : 0;
}

const character_def *wits_rules_character(const agent_rules *rules, symbol name)
{
    uint32_t number = character_number(rules, name);
    return number ? &rules->characters[number - 1] : NULL;
}

const action_def *wits_rules_action(const character_def *character, symbol name)
{
    for (uint32_t i = 0; i < character->action_count; i++)
        if (character->actions[i].name == name)
            return &character->actions[i];
    return NULL;
}

const character_goal *wits_rules_goal(const character_def *character, symbol name)
{
    for (uint32_t i = 0; i < character->goal_count; i++)
        if (character->goals[i].def->name == name)
            return &character->goals[i];
    return NULL;
}

static spelling spelling_of(const char *name)
{
    return (spelling){.typed = name ? name : ""};
}

static void write_unknown(const symbols *names, const character_def *owner, const char *kind, const spelling *guess,
                          text *problem)
{
    if (owner)
        wits_text_add(problem, "character \"%s\" has no %s \"%s\"", symbol_name(names, owner->name), kind,
                      guess->typed);
    else
        wits_text_add(problem, "unknown %s \"%s\"", kind, guess->typed);
    wits_spelling_suggest(guess, problem);
}

const fact_def *wits_rules_find_fact(const agent_rules *rules, const symbols *names, const char *name, text *problem)
{
    symbol wanted = wits_symbols_find(names, name);
    if (rules_has_fact(rules, wanted))
        return rules_fact(rules, wanted);
    spelling guess = spelling_of(name);
    for (uint32_t i = 0; i < rules->fact_count; i++)
        wits_spelling_offer(&guess, symbol_name(names, rules->facts[i].name));
    write_unknown(names, NULL, "fact", &guess, problem);
    return NULL;
}

const character_def *wits_rules_find_character(const agent_rules *rules, const symbols *names, const char *name,
                                               text *problem)
{
    symbol wanted = wits_symbols_find(names, name);
    if (character_number(rules, wanted))
        return wits_rules_character(rules, wanted);
    spelling guess = spelling_of(name);
    for (uint32_t i = 0; i < rules->character_count; i++)
        wits_spelling_offer(&guess, symbol_name(names, rules->characters[i].name));
    write_unknown(names, NULL, "character", &guess, problem);
    return NULL;
}

const action_def *wits_rules_find_action(const character_def *character, const symbols *names, const char *name,
                                         text *problem)
{
    const action_def *found = wits_rules_action(character, wits_symbols_find(names, name));
    if (found)
        return found;
    spelling guess = spelling_of(name);
    for (uint32_t i = 0; i < character->action_count; i++)
        wits_spelling_offer(&guess, symbol_name(names, character->actions[i].name));
    write_unknown(names, character, "action", &guess, problem);
    return NULL;
}

const character_goal *wits_rules_find_goal(const character_def *character, const symbols *names, const char *name,
                                           text *problem)
{
    const character_goal *found = wits_rules_goal(character, wits_symbols_find(names, name));
    if (found)
        return found;
    spelling guess = spelling_of(name);
    for (uint32_t i = 0; i < character->goal_count; i++)
        wits_spelling_offer(&guess, symbol_name(names, character->goals[i].def->name));
    write_unknown(names, character, "goal", &guess, problem);
    return NULL;
}

static bool is_whole_number(wits_value value)
{
    double number = wits_to_number(value, NAN);
    return number == floor(number);
}

static bool encode_label(const fact_def *fact, const symbols *names, const char *label, int32_t *number, text *problem)
{
    symbol wanted = wits_symbols_find(names, label);
    for (*number = 0; *number <= fact->max; ++*number)
        if (fact->labels[*number] == wanted)
            return true;
    spelling guess = spelling_of(label);
    for (int32_t i = 0; i <= fact->max; i++)
        wits_spelling_offer(&guess, symbol_name(names, fact->labels[i]));
    wits_text_add(problem, "fact \"%s\" has no value \"%s\"", symbol_name(names, fact->name), label);
    wits_spelling_suggest(&guess, problem);
    return false;
}

bool wits_rules_encode(const fact_def *fact, const symbols *names, wits_value value, int32_t *number, text *problem)
{
    const char *wanted = "true or false";
    const char *name = symbol_name(names, fact->name);
    *number = 0;
    if (fact_takes_reference(fact)) {
        wanted = "a reference or a finite point";
        if (value_is_reference(reference_from(value)) && (value.type != WITS_VECTOR || vec_is_valid(value.as.vector)))
            return true;
    } else if (fact->type == FACT_INTEGER) {
        wanted = "a whole number";
        *number = (int32_t)clamp(wits_to_number(value, 0), fact->min, fact->max);
        if (is_whole_number(value))
            return true;
    } else if (fact->type == FACT_ENUM) {
        wanted = "the name of one of its values";
        if (wits_to_string(value, NULL))
            return encode_label(fact, names, value.as.string, number, problem);
    } else if (value.type == WITS_BOOLEAN) {
        *number = value.as.boolean;
        return true;
    }
    wits_text_add(problem, "fact \"%s\" takes %s, not ", name, wanted);
    if (value.type == WITS_NUMBER)
        wits_text_add(problem, "%g", value.as.number);
    else
        wits_text_add(problem, "%s", wits_value_type_name(value.type));
    return false;
}

wits_value wits_rules_decode(const fact_def *fact, const symbols *names, int32_t number)
{
    if (fact->type == FACT_INTEGER)
        return wits_integer(number);
    if (fact->type == FACT_ENUM)
        return wits_string(symbol_name(names, fact->labels[number]));
    return fact_takes_reference(fact) ? wits_nil() : wits_boolean(number != 0);
}

bool wits_rules_make_want(const agent_rules *rules, const symbols *names, const fact_def *fact,
                          wits_comparison comparison, wits_value value, fact_want *want, text *problem)
{
    const char *name = symbol_name(names, fact->name);
    int32_t number;
    if (comparison != WITS_EQUAL && fact->type != FACT_INTEGER) {
        wits_text_add(problem, "fact \"%s\" is not an integer, so it cannot be at least or at most anything", name);
        return false;
    }
    if (!wits_rules_encode(fact, names, value, &number, problem))
        return false;
    if (fact->type == FACT_LOCATION && !value_is_true(value)) {
        wits_text_add(problem, "fact \"%s\" is a location, so a condition on it has to name somewhere", name);
        return false;
    }
    *want = (fact_want){rules_fact_index(rules, fact), number, number,
                        fact_takes_reference(fact) ? reference_from(value) : wits_nil()};
    if (fact->type == FACT_INTEGER) {
        /* A bound beyond the fact's range leaves low above high: a condition that never holds. */
        int32_t bound = (int32_t)clamp(wits_to_number(value, 0), -PLAN_MAX_INTEGER - 1, PLAN_MAX_INTEGER + 1);
        want->low = comparison == WITS_AT_MOST || bound < fact->min ? fact->min : bound;
        want->high = comparison == WITS_AT_LEAST || bound > fact->max ? fact->max : bound;
    }
    return true;
}

void wits_rules_write_want(const agent_rules *rules, const scene_state *scene, const fact_want *want, text *out)
{
    const fact_def *fact = &rules->facts[want->fact];
    const char *name = scene_name(scene, fact->name);
    if (want->low == want->high) {
        wits_text_add(out, "%s = ", name);
        wits_scene_write_value(
            scene, fact_takes_reference(fact) ? want->reference : wits_rules_decode(fact, &scene->names, want->low),
            out);
    } else if (want->high == fact->max) {
        wits_text_add(out, "%s >= %d", name, (int)want->low);
    } else if (want->low == fact->min) {
        wits_text_add(out, "%s <= %d", name, (int)want->high);
    } else {
        wits_text_add(out, "%s from %d to %d", name, (int)want->low, (int)want->high);
    }
}

void wits_rules_write_condition(const agent_rules *rules, const scene_state *scene, const plan_condition *condition,
                                text *out)
{
    fact_want want = want_from(condition, wits_nil());
    if (condition->is_argument)
        wits_text_add(out, "%s = arg", scene_name(scene, rules->facts[condition->fact].name));
    else
        wits_rules_write_want(rules, scene, &want, out);
}

const query_def *wits_rules_query(const agent_rules *rules, const symbols *names, const char *name, spelling *guess)
{
    for (uint32_t low = 0, high = rules->query_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(name, symbol_name(names, rules->queries[middle].name));
        if (order == 0)
            return &rules->queries[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    for (uint32_t i = 0; guess && i < rules->query_count; i++)
        wits_spelling_offer(guess, symbol_name(names, rules->queries[i].name));
    return NULL;
}
