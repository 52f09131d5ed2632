/* Assigns a tactic's roles to the members that suit them best. */
#include "core/squad/state.h"

#define NOBODY UINT32_MAX
/* Above any score that `suits` can give. */
#define HOST_SCORE 1e31

typedef struct audition {
    const tactic_def *tactic;
    uint32_t count;
    double scores[MAX_ROLES][WITS_MAX_SQUAD];
    const char *objections[MAX_ROLES]; /* reference-counted: the first reason given against the role */
    bool scored[MAX_ROLES];
    bool rehearsed[MAX_ROLES][WITS_MAX_SQUAD];
    bool moved[WITS_MAX_SQUAD]; /* in the current search for an augmenting path */
    role_assignment *cast;
} audition;

static bool lacks_host(const squad_state *squad, const audition *trial)
{
    return squad->is_meeting && trial->scores[0][0] <= 0;
}

static void score(squad_system *all, const squad_state *squad, audition *trial, uint32_t role)
{
    const callback *suits = &trial->tactic->roles[role].suits;
    if (trial->scored[role])
        return;
    trial->scored[role] = true;
    for (uint32_t i = 0; i < squad->count; i++) {
        /* A meeting's host takes the first role, or else nobody does. */
        bool is_host = squad->is_meeting && i == 0;
        if (i > 0 && lacks_host(squad, trial))
            return;
        if ((is_host && role > 0) || !member_knows(all, squad->members[i], trial->tactic) ||
            member_declines(all, squad->members[i], trial->tactic, role))
            continue;
        const char *why = NULL;
        trial->scores[role][i] = suits->handle ? wits_squad_rate(all, suits, squad->members[i], &why) : 1;
        if (trial->scores[role][i] <= 0 && !trial->objections[role])
            squad_note(all, &trial->objections[role], why);
        if (is_host && trial->scores[role][i] > 0)
            trial->scores[role][i] = HOST_SCORE;
    }
}

/* The best member for a role, among the unassigned, or among those in another role that this search has not moved. */
static uint32_t best_for(const audition *trial, uint32_t role, bool from_other_roles)
{
    uint32_t best = NOBODY;
    double highest = 0;
    for (uint32_t i = 0; i < trial->count; i++) {
        uint32_t has = trial->cast->role[i];
        bool is_eligible = from_other_roles ? has && has != role + 1 && !trial->moved[i] : !has;
        if (is_eligible && trial->scores[role][i] > highest) {
            best = i;
            highest = trial->scores[role][i];
        }
    }
    return best;
}

/* Fills one more place in a role. A member is moved from another role only if that role can be refilled (bipartite
 * matching), so the roles are filled whenever that is possible. */
static bool fill(audition *trial, uint32_t role, bool may_move)
{
    uint32_t chosen = best_for(trial, role, false);
    for (uint32_t taken; chosen == NOBODY && may_move && (taken = best_for(trial, role, true)) != NOBODY;) {
        trial->moved[taken] = true;
        if (fill(trial, trial->cast->role[taken] - 1U, true))
            chosen = taken;
    }
    if (chosen != NOBODY)
        trial->cast->role[chosen] = (uint8_t)(role + 1);
    return chosen != NOBODY;
}

/* The first role whose minimum cannot be met, or NOBODY. No script is asked about the roles after it. */
static uint32_t fill_minimums(squad_system *all, const squad_state *squad, audition *trial)
{
    for (uint32_t role = 0; role < trial->tactic->role_count; role++) {
        if (trial->tactic->roles[role].min > 0)
            score(all, squad, trial, role);
        if (lacks_host(squad, trial))
            return 0;
        for (uint32_t place = 0; place < trial->tactic->roles[role].min; place++) {
            memset(trial->moved, 0, sizeof trial->moved);
            if (!fill(trial, role, true))
                return role;
        }
    }
    return NOBODY;
}

/* The remaining members are dealt to the roles in turn, so that the roles grow evenly. */
static void fill_the_rest(squad_system *all, const squad_state *squad, audition *trial)
{
    for (uint32_t role = 0; role < trial->tactic->role_count; role++)
        if (trial->tactic->roles[role].min == 0)
            score(all, squad, trial, role);
    for (uint32_t place = 0; place < trial->count; place++)
        for (uint32_t role = 0; role < trial->tactic->role_count; role++)
            if (place >= trial->tactic->roles[role].min && place < trial->tactic->roles[role].max)
                fill(trial, role, false);
}

/* Ranks each role's members, the best suited first. False if nobody has a role. */
static bool rank(const audition *trial)
{
    role_assignment *cast = trial->cast;
    bool anyone = false;
    for (uint32_t i = 0; i < trial->count; i++) {
        if (!cast->role[i])
            continue;
        const double *scores = trial->scores[cast->role[i] - 1];
        for (uint32_t j = 0; j < trial->count; j++)
            if (cast->role[j] == cast->role[i] && (j <= i ? scores[j] >= scores[i] : scores[j] > scores[i]))
                cast->rank[i]++;
        anyone = true;
    }
    return anyone;
}

static void write_decliners(const squad_system *all, const squad_state *squad, const tactic_def *tactic, uint32_t role,
                            text *why)
{
    for (uint32_t i = 0; i < squad->count; i++) {
        if (!member_declines(all, squad->members[i], tactic, role))
            continue;
        wits_text_add(why, "; ");
        wits_scene_write_value(all->scene, wits_reference(squad->members[i]), why);
        wits_text_add(why, " has it in `without`");
    }
}

/* A member that could not carry out its order no longer suits that role. False at the first such member, since the
 * roles may then be filled otherwise, or not at all. */
static bool rehearse_all(squad_system *all, squad_state *squad, audition *trial)
{
    text why = {.memory = all->scene->memory};
    bool all_can = true;
    for (uint32_t role = 0; role < trial->tactic->role_count; role++) {
        for (uint32_t i = 0; i < trial->count && all_can; i++) {
            if (trial->cast->role[i] != role + 1 || trial->rehearsed[role][i])
                continue;
            trial->rehearsed[role][i] = true;
            wits_text_clear(&why);
            all_can = wits_squad_rehearse(all, squad, trial->tactic, trial->cast, i, &why);
            if (!all_can) {
                trial->scores[role][i] = 0;
                squad_note(all, &trial->objections[role], text_string(&why));
            }
        }
    }
    wits_text_dispose(&why);
    return all_can;
}

bool wits_squad_assign_roles(squad_system *all, squad_state *squad, const tactic_def *tactic, role_assignment *cast,
                             text *why)
{
    audition trial = {.tactic = tactic, .count = squad->count, .cast = cast};
    uint32_t unfilled;
    do {
        *cast = (role_assignment){0};
        unfilled = fill_minimums(all, squad, &trial);
        if (unfilled == NOBODY) {
            fill_the_rest(all, squad, &trial);
            unfilled = rank(&trial) ? NOBODY : 0;
        }
    } while (unfilled == NOBODY && !rehearse_all(all, squad, &trial));
    if (unfilled != NOBODY) {
        wits_text_add(why, "too few suit the role %s", scene_name(all->scene, tactic->roles[unfilled].name));
        if (trial.objections[unfilled])
            wits_text_add(why, ": %s", trial.objections[unfilled]);
        write_decliners(all, squad, tactic, unfilled, why);
    }
    for (uint32_t role = 0; role < tactic->role_count; role++)
        wits_string_release(all->scene->memory, trial.objections[role]);
    return unfilled == NOBODY;
}

/* ---- Calling a tactic's functions ---- */

double wits_squad_rate(squad_system *all, const callback *function, wits_id agent, const char **why)
{
    script_answer answer;
    if (wits_squad_call(all, function, agent, SCRIPT_READS, NULL, &answer)) {
        bool is_truth = answer.first.type == WITS_BOOLEAN || answer.first.type == WITS_NIL;
        double number = is_truth ? value_is_true(answer.first) : wits_to_number(answer.first, NAN);
        *why = wits_to_string(answer.second, NULL);
        if (!isnan(number))
            return clamp(number, 0, 1e30);
        wits_scene_report_at(all->scene, agent, function->where,
                             "this function has to return a number, a boolean or nil, not %s",
                             answer.first.type == WITS_NUMBER ? "NaN" : wits_value_type_name(answer.first.type));
    }
    *why = text_string(&all->scene->last_fault);
    return -1;
}
