/* Finding the scripts that a command's operand stands for. */
#ifndef WITS_CLI_SCRIPTS_H
#define WITS_CLI_SCRIPTS_H

#include "cli/command.h"

typedef struct scripts_path {
    char text[4096];
} scripts_path;

/* The operand itself or, when that is a scenario, the scripts that it names. A fault has been reported on return. */
exit_status find_scripts(const invocation *call, scripts_path *found);

#endif
