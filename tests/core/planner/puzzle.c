/* Writing planning problems, and answering for them. */
#include "puzzle.h"

#include "support/hash.h"

#include <stdlib.h>
#include <string.h>

puzzle *puzzle_create(void)
{
    puzzle *game = calloc(1, sizeof *game);
    if (!game)
        abort();
    puzzle_clear(game);
    return game;
}

void puzzle_clear(puzzle *game)
{
    memset(game, 0, offsetof(puzzle, facts));
    game->reference_count = 3;
    game->must_use = PLAN_NO_ACTION;
    game->budget = 20000;
    game->count_after = PLAN_COUNT_AFTER;
}

uint32_t puzzle_add_fact(puzzle *game, plan_fact fact, int32_t start)
{
    game->facts[game->fact_count] = fact;
    game->start[game->fact_count] = start;
    return game->fact_count++;
}

uint32_t puzzle_add_action(puzzle *game, double cost)
{
    game->actions[game->action_count] = (plan_action){.conditions = game->conditions + game->condition_count,
                                                      .effects = game->effects + game->effect_count,
                                                      .cost = cost};
    game->choices[game->action_count] = 0;
    return game->action_count++;
}

void puzzle_require(puzzle *game, plan_condition condition)
{
    game->conditions[game->condition_count++] = condition;
    game->actions[game->action_count - 1].condition_count++;
}

void puzzle_affect(puzzle *game, plan_effect effect)
{
    game->effects[game->effect_count++] = effect;
    game->actions[game->action_count - 1].effect_count++;
}

void puzzle_want(puzzle *game, plan_condition condition)
{
    game->wants[game->want_count++] = condition;
}

void puzzle_answer(puzzle *game, uint32_t action, double cost)
{
    game->actions[action].asks = true;
    for (int i = 0; i < PUZZLE_REFERENCES; i++)
        game->costs[action][i] = cost;
}

void puzzle_use_letters(puzzle *game)
{
    puzzle_clear(game);
    for (int i = 0; i < 26; i++)
        puzzle_add_fact(game, (plan_fact){PLAN_BOOLEAN, 0, 1, false}, 0);
}

typedef struct written_term {
    uint32_t fact;
    char sign; /* one of = ? > < + - */
    int32_t number;
} written_term;

static bool read_term(const char **text, written_term *term)
{
    const char *at = *text + strspn(*text, " ");
    if (!*at)
        return false;
    bool negated = *at == '!';
    at += negated;
    *term = (written_term){LETTER(*at), '=', !negated};
    if (at[1] && at[1] != ' ') {
        term->sign = at[at[2] == '?' ? 2 : 1];
        term->number = (int32_t)strtol(at + 2, NULL, 10);
    }
    *text = at + strcspn(at, " ");
    return true;
}

static plan_condition condition_of(const puzzle *game, written_term term)
{
    return (plan_condition){term.fact, term.sign == '?', term.sign == '<' ? game->facts[term.fact].min : term.number,
                            term.sign == '>' ? game->facts[term.fact].max : term.number};
}

uint32_t puzzle_write_action(puzzle *game, double cost, const char *conditions, const char *effects)
{
    uint32_t action = puzzle_add_action(game, cost);
    for (written_term term; read_term(&conditions, &term);)
        puzzle_require(game, condition_of(game, term));
    for (written_term term; read_term(&effects, &term);) {
        plan_effect effect = {term.fact, PLAN_ADD, term.sign == '-' ? -term.number : term.number};
        if (term.sign == '=' || term.sign == '?')
            effect.operation = term.sign == '=' ? PLAN_SET : PLAN_SET_ARGUMENT;
        puzzle_affect(game, effect);
    }
    return action;
}

void puzzle_write_wants(puzzle *game, const char *conditions)
{
    game->want_count = 0;
    for (written_term term; read_term(&conditions, &term);)
        puzzle_want(game, condition_of(game, term));
}

plan_domain *puzzle_compile(const puzzle *game, heap *memory)
{
    return wits_plan_domain_create(memory, game->facts, game->fact_count, game->actions, game->action_count);
}

static void note(puzzle *game, uint32_t *asked, plan_reference reference)
{
    game->questions++;
    game->repeats += *asked >> reference & 1;
    game->transcript =
        hash_combine(game->transcript, (uint64_t)((char *)asked - (char *)game) * 32 + (uint64_t)reference);
    *asked |= 1U << reference;
}

static int32_t sample(void *user, uint32_t fact)
{
    puzzle *game = user;
    note(game, &game->fact_asked[fact], 0);
    return game->start[fact];
}

static bool is_at(void *user, uint32_t fact, plan_reference reference)
{
    puzzle *game = user;
    note(game, &game->fact_asked[fact], reference);
    return game->start[fact] >> reference & 1;
}

static uint32_t choose(void *user, uint32_t action, plan_reference *choices)
{
    puzzle *game = user;
    uint32_t count = 0;
    note(game, &game->choose_asked[action], 0);
    for (plan_reference reference = 1; reference < PUZZLE_REFERENCES; reference++)
        if (game->choices[action] >> reference & 1)
            choices[count++] = reference;
    return count;
}

static double cost(void *user, uint32_t action, plan_reference argument)
{
    puzzle *game = user;
    note(game, &game->cost_asked[action], argument);
    return game->costs[action][argument];
}

static bool is_single_use(void *user, plan_reference reference)
{
    puzzle *game = user;
    note(game, &game->single_use_asked, reference);
    return game->single_use >> reference & 1;
}

plan_request puzzle_request(puzzle *game, const plan_domain *domain)
{
    game->questions = game->repeats = game->single_use_asked = 0;
    game->transcript = 0;
    memset(game->fact_asked, 0, game->fact_count * sizeof *game->fact_asked);
    memset(game->cost_asked, 0, game->action_count * sizeof *game->cost_asked);
    memset(game->choose_asked, 0, game->action_count * sizeof *game->choose_asked);
    for (uint32_t i = 0; i < game->fact_count; i++)
        game->stored[i] = game->facts[i].sampled ? !game->start[i] : game->start[i];
    return (plan_request){.domain = domain,
                          .start = game->stored,
                          .wants = game->wants,
                          .want_count = game->want_count,
                          .barred = game->barred,
                          .barred_count = game->barred_count,
                          .must_use = game->must_use,
                          .budget = game->budget,
                          .count_after = game->count_after,
                          .advisor = {game, sample, is_at, choose, cost, is_single_use}};
}
