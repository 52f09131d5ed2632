/* Finding the scripts that a command's operand stands for. */
#include "cli/scripts.h"

#include "playground/scenario.h"

exit_status find_scripts(const invocation *call, scripts_path *found)
{
    wits_error error;
    scenario *rules = NULL;
    if (scenario_exists(call->operand) && (rules = scenario_load(call->operand, &error)) == NULL)
        return report_fault(call, "%s", error.message);
    int length = snprintf(found->text, sizeof found->text, "%s", rules ? rules->scripts_path : call->operand);
    scenario_destroy(rules);
    return length < (int)sizeof found->text ? EXIT_OK
                                            : report_fault(call, "%.60s...: the path is too long", found->text);
}
