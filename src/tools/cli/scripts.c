/* Finding the scripts that a command's operand stands for. */
#include "cli/scripts.h"

exit_status find_scripts(const invocation *call, scripts_path *found)
{
    if (snprintf(found->text, sizeof found->text, "%s/scenario.lua", call->operand) >= (int)sizeof found->text)
        return report_fault(call, "%.60s...: the path is too long", call->operand);
    FILE *scenario = fopen(found->text, "rb");
    snprintf(found->text, sizeof found->text, scenario ? "%s/ai" : "%s", call->operand);
    if (scenario)
        fclose(scenario);
    return EXIT_OK;
}
