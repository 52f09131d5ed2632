/* The files that a command writes. None may be a file that the command reads, or another that it writes. */
#ifndef WITS_CLI_OUTPUTS_H
#define WITS_CLI_OUTPUTS_H

#include "cli/command.h"
#include "playground/scenario.h"

/* Holds each OPTION_OUTPUT against the others, the standard output, the operand and the options that name inputs,
 * with all the files that those refer to. A clash has been reported on return. */
exit_status outputs_check(const invocation *call);
/* The same for a scenario that a command finds as it runs. `rules` is NULL for those that its folder has. */
exit_status outputs_check_scenario(const invocation *call, const char *folder, const scenario *rules);

/* Writes a whole file, and the folders on its way. A fault has been reported on return. */
exit_status output_write(const invocation *call, const char *path, const char *content);

#endif
