/* Choosing a tactic: the most pressing one whose roles can be filled. */
#include "core/squad/state.h"

static uint32_t fewest_for(const tactic_def *tactic)
{
    uint32_t fewest = 0;
    for (uint32_t i = 0; i < tactic->role_count; i++)
        fewest += tactic->roles[i].min;
    return fewest ? fewest : 1;
}

/* Gives the option its verdict. TACTIC_OUTRANKED stands for a candidate until it has been tried. */
static void weigh(squads *all, const squad *band, const tactic_def *tactic, uint32_t knowers, tactic_option *option)
{
    const char *why = NULL;
    option->priority = 0;
    if (tactic == band->run.def) {
        option->verdict = TACTIC_RUNNING;
        option->priority = band->run.priority;
    } else if (all->stage->now < option->cooldown_until) {
        option->verdict = TACTIC_COOLDOWN;
    } else if (knowers < fewest_for(tactic)) {
        option->verdict = TACTIC_TOO_FEW;
    } else {
        double priority = tactic->priority_function.handle
                              ? wits_squad_rate(all, &tactic->priority_function, leader_for(all, band, tactic), &why)
                              : tactic->priority;
        option->priority = fmax(priority, 0);
        option->verdict = priority > 0 ? TACTIC_OUTRANKED : TACTIC_IRRELEVANT;
        if (priority < 0)
            option->verdict = TACTIC_ERROR;
    }
    squad_note(all, &option->why, option->verdict == TACTIC_OUTRANKED ? NULL : why);
}

static void weigh_all(squads *all, squad *band)
{
    for (const tactic_def *tactic = all->rules->tactics;
         tactic != END_OF(all->rules->tactics, all->rules->tactic_count); tactic++) {
        uint32_t knowers = 0;
        for (uint32_t i = 0; i < band->count; i++)
            knowers += member_knows(all, band->members[i], tactic);
        tactic_option *option = wits_squad_option(band, tactic->name);
        if (!option && knowers > 0 &&
            array_push(all->stage->memory, &band->options, ((tactic_option){.name = tactic->name})))
            option = &band->options.items[band->options.count - 1];
        if (option)
            weigh(all, band, tactic, knowers, option);
    }
}

/* The best candidate that outranks the running tactic; of equals, the first by name. NULL for none. */
static const tactic_def *best_untried(const squads *all, const squad *band)
{
    const tactic_def *best = NULL;
    double highest = band->run.def ? band->run.priority : 0;
    for (uint32_t i = 0; i < all->rules->tactic_count; i++) {
        const tactic_option *option = wits_squad_option(band, all->rules->tactics[i].name);
        if (option && option->verdict == TACTIC_OUTRANKED && option->priority > highest) {
            best = &all->rules->tactics[i];
            highest = option->priority;
        }
    }
    return best;
}

/* The running tactic is not dropped before its replacement is known to have the members that it needs. */
void wits_squad_choose(squads *all, squad *band)
{
    text why = {.memory = all->stage->memory};
    weigh_all(all, band);
    for (const tactic_def *tactic; (tactic = best_untried(all, band)); wits_text_clear(&why)) {
        tactic_option *option = wits_squad_option(band, tactic->name);
        casting cast;
        if (wits_squad_cast(all, band, tactic, &cast, &why)) {
            wits_text_add(&why, "%s took over", scene_name(all->stage, tactic->name));
            wits_squad_end(all, band, STOP_INTERRUPTED, text_string(&why));
            option->verdict = TACTIC_RUNNING;
            wits_squad_begin(all, band, tactic, option->priority, &cast);
            break;
        }
        option->verdict = TACTIC_UNMANNED;
        squad_note(all, &option->why, text_string(&why));
    }
    wits_text_dispose(&why);
}
