/* A runtime for the commands that look at scripts without playing them. */
#ifndef WITS_CLI_SCRIPTS_RUNTIME_H
#define WITS_CLI_SCRIPTS_RUNTIME_H

#include "cli/command.h"

#include <wits/wits.h>

/* Loads the scripts that the operand stands for. On failure returns NULL, having written each fault to `faults`. */
wits_runtime *open_scripts(const invocation *call, FILE *faults);

/* Reports the runtime's last error after `context`, without the name of the C function that gave it. */
exit_status report_refusal(const invocation *call, const wits_runtime *runtime, const char *context);
/* A message of the runtime's, less the name of the C function that starts it. */
const char *without_call(const char *message);

#endif
