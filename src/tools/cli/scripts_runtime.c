/* A runtime for the commands that look at scripts without playing them. */
#include "cli/scripts_runtime.h"

#include "playground/scenario.h"

#include <string.h>

/* What a file prints comes by this way too, so that it is seen even if the scripts then fail to load. */
static void print_logged(void *faults, wits_log_level severity, const char *message)
{
    (void)severity;
    print(faults, "%s\n", message);
}

wits_runtime *open_scripts(const invocation *call, FILE *faults)
{
    wits_error error;
    scenario *rules = NULL;
    if (scenario_exists(call->operand) && (rules = scenario_load(call->operand, &error)) == NULL) {
        report_fault(call, "%s", error.message);
        return NULL;
    }
    wits_config config = wits_default_config();
    config.scripts = rules ? rules->scripts_path : call->operand;
    config.log = print_logged;
    config.user = faults;
    wits_runtime *runtime = wits_create(&config, &error);
    scenario_destroy(rules);
    /* The log has had every fault of the scripts and their files, however many. */
    if (!runtime && error.status == WITS_INVALID)
        report_fault(call, "%s", error.message);
    return runtime;
}

const char *without_call(const char *message)
{
    size_t name_length = strspn(message, "abcdefghijklmnopqrstuvwxyz_");
    bool has_name = strncmp(message, "wits_", strlen("wits_")) == 0 && strncmp(message + name_length, ": ", 2) == 0;
    return has_name ? message + name_length + 2 : message;
}

exit_status report_refusal(const invocation *call, const wits_runtime *runtime, const char *context)
{
    return report_fault(call, "%s: %s", context, without_call(wits_last_error(runtime)));
}
