/* Asking a tactic: calling its functions, and finding what it last answered. */
#include "core/squad/state.h"

#include "core/agent/facts.h"

bool wits_squad_call(squads *all, const callback *function, wits_id agent, script_access access,
                     const wits_value *argument, script_answer *answer)
{
    *answer = (script_answer){wits_nil(), wits_nil()};
    if (!function->handle)
        return true;
    all->consulting = squad_of(all, agent);
    facts_forget_samples(all->minds);
    bool ran = scene_call(all->stage, function, agent, access, argument, answer);
    all->consulting = NULL;
    return ran;
}

double wits_squad_rate(squads *all, const callback *function, wits_id agent, const char **why)
{
    script_answer answer;
    if (wits_squad_call(all, function, agent, SCRIPT_READS, NULL, &answer)) {
        bool is_truth = answer.first.type == WITS_BOOLEAN || answer.first.type == WITS_NIL;
        double number = is_truth ? value_is_true(answer.first) : wits_to_number(answer.first, NAN);
        *why = wits_to_string(answer.second, NULL);
        if (!isnan(number))
            return clamp(number, 0, 1e30);
        wits_scene_report_at(all->stage, agent, function->where,
                             "this function has to return a number, a boolean or nil, not %s",
                             answer.first.type == WITS_NUMBER ? "NaN" : wits_value_type_name(answer.first.type));
    }
    *why = text_string(&all->stage->last_fault);
    return -1;
}

tactic_option *wits_squad_option(const squad *band, symbol name)
{
    for (uint32_t i = 0; i < band->options.count; i++)
        if (band->options.items[i].name == name)
            return &band->options.items[i];
    return NULL;
}
