/* Chooses a tactic: the one of highest priority whose roles can be filled. */
#include "core/squad/state.h"

#include "core/agent/inspection.h"

enum {
    MOST_ROUNDS = 3 /* of filling a tactic's roles, and then asking the game what the scripts guessed */
};

void wits_squad_score(squad_system *all, const tactic_def *tactic, wits_id leader, tactic_option *option)
{
    const char *why = NULL;
    double priority = tactic->priority_function.handle
                          ? wits_squad_rate(all, &tactic->priority_function, leader, &why)
                          : agent_number(all->agents, wits_agents_find(all->agents, leader), &tactic->priority);
    option->priority = fmax(priority, 0);
    option->verdict = priority > 0 ? TACTIC_OUTRANKED : TACTIC_IRRELEVANT;
    if (priority < 0)
        option->verdict = TACTIC_ERROR;
    squad_note(all, &option->why, option->verdict == TACTIC_OUTRANKED ? NULL : why);
}

bool wits_squad_check(squad_system *all, const tactic_def *tactic, wits_id leader, tactic_option *option)
{
    script_answer answer;
    bool ran = wits_squad_call(all, &tactic->check, leader, SCRIPT_READS, NULL, &answer);
    if ((!tactic->check.handle && !tactic->check.when) || (ran && value_is_true(answer.first)))
        return true;
    option->priority = 0;
    option->verdict = ran ? TACTIC_IRRELEVANT : TACTIC_ERROR;
    squad_note(all, &option->why, ran ? wits_to_string(answer.second, NULL) : text_string(&all->scene->last_fault));
    return false;
}

/* Inside a tactic's own function, the squad may be half way through a change, so no other is called. */
tactic_option wits_squad_whole_option(squad_system *all, const squad_state *squad, const tactic_def *tactic)
{
    tactic_option option = *options_find(&squad->options, tactic->name);
    option.why = wits_string_share(option.why);
    if (!all->scene->observing || all->consulting)
        return option;
    bool is_unscored = option.verdict == TACTIC_COMMITTED;
    wits_id leader = leader_for(all, squad, tactic);
    if (is_unscored)
        wits_squad_score(all, tactic, leader, &option);
    if (option.verdict == TACTIC_OUTRANKED && wits_squad_check(all, tactic, leader, &option) && is_unscored &&
        option.priority > squad->run.priority)
        option.verdict = TACTIC_COMMITTED;
    return option;
}

static bool has_enough_members(const squad_system *all, const squad_state *squad, const tactic_def *tactic,
                               uint32_t wanted)
{
    for (uint32_t i = 0; i < squad->count && wanted > 0; i++)
        wanted -= member_knows(all, squad->members[i], tactic);
    return wanted == 0;
}

static void score_tactic(squad_system *all, const squad_state *squad, const tactic_def *tactic, bool is_committed,
                         tactic_option *option)
{
    option->priority = 0;
    if (tactic == squad->run.def) {
        option->verdict = TACTIC_RUNNING;
        option->priority = squad->run.priority;
    } else if (all->scene->now < option->cooldown_until) {
        option->verdict = TACTIC_COOLDOWN;
    } else if (!has_enough_members(all, squad, tactic, tactic_fewest(tactic))) {
        option->verdict = TACTIC_TOO_FEW;
    } else if (is_committed) {
        option->verdict = TACTIC_COMMITTED;
    } else {
        wits_squad_score(all, tactic, leader_for(all, squad, tactic), option);
        return;
    }
    squad_note(all, &option->why, NULL);
}

static void weigh_all(squad_system *all, squad_state *squad)
{
    bool is_committed =
        squad->run.def && all->scene->now - squad->run.since <
                              micros_from(tactic_number(all, squad, squad->run.def, &squad->run.def->commitment));
    for (const tactic_def *tactic = all->rules->tactics;
         tactic != END_OF(all->rules->tactics, all->rules->tactic_count); tactic++) {
        if (tactic_is_meeting(tactic))
            continue;
        tactic_option *option = options_find(&squad->options, tactic->name);
        if (!option && has_enough_members(all, squad, tactic, 1) &&
            array_push(all->scene->memory, &squad->options, ((tactic_option){.name = tactic->name})))
            option = &squad->options.items[squad->options.count - 1];
        if (option)
            score_tactic(all, squad, tactic, is_committed, option);
    }
}

const tactic_def *wits_squad_best_untried(const squad_system *all, const option_list *options, bool of_meetings,
                                          double highest)
{
    const tactic_def *best = NULL;
    for (uint32_t i = 0; i < all->rules->tactic_count; i++) {
        const tactic_option *option = options_find(options, all->rules->tactics[i].name);
        if (option && tactic_is_meeting(&all->rules->tactics[i]) == of_meetings &&
            option->verdict == TACTIC_OUTRANKED && option->priority > highest) {
            best = &all->rules->tactics[i];
            highest = option->priority;
        }
    }
    return best;
}

/* A squad that rehearses neither takes nor turns down a tactic on a guess at the game's answers. Otherwise a tactic
 * would start, only to fail or be replaced on the next tick. */
static bool assign_roles(squad_system *all, squad_state *squad, const tactic_def *tactic, role_assignment *cast,
                         text *why)
{
    bool is_careful = teamwork_of(all, leader_for(all, squad, tactic))->rehearses;
    for (int round = 1;; round++) {
        uint64_t guesses = wits_agents_guesses(all->agents);
        bool is_filled = wits_squad_assign_roles(all, squad, tactic, cast, why);
        if (!is_careful || wits_agents_guesses(all->agents) == guesses)
            return is_filled;
        if (round < MOST_ROUNDS && wits_agents_settle_guesses(all->agents, guesses)) {
            wits_text_clear(why);
            continue;
        }
        for (uint32_t i = 0; is_filled && i < squad->count; i++)
            is_filled = !wits_agents_awaits_route(all->agents, squad->members[i], why);
        return is_filled;
    }
}

/* The running tactic is not dropped before its replacement is known to have the members that it needs. */
void wits_squad_choose(squad_system *all, squad_state *squad)
{
    text why = {.memory = all->scene->memory};
    weigh_all(all, squad);
    double to_beat = squad->run.def ? squad->run.priority : 0;
    for (const tactic_def *tactic; (tactic = wits_squad_best_untried(all, &squad->options, false, to_beat));
         wits_text_clear(&why)) {
        tactic_option *option = options_find(&squad->options, tactic->name);
        if (!wits_squad_check(all, tactic, leader_for(all, squad, tactic), option))
            continue;
        role_assignment cast;
        if (assign_roles(all, squad, tactic, &cast, &why)) {
            wits_text_add(&why, "%s took over", scene_name(all->scene, tactic->name));
            wits_squad_end(all, squad, STOP_INTERRUPTED, text_string(&why));
            for (uint32_t i = 0; i < squad->count; i++)
                wits_meeting_leave(all, squad->members[i], "its squad is following a tactic");
            option->verdict = TACTIC_RUNNING;
            wits_squad_begin(all, squad, tactic, option->priority, &cast);
            break;
        }
        option->verdict = TACTIC_UNMANNED;
        squad_note(all, &option->why, text_string(&why));
    }
    wits_text_dispose(&why);
}
