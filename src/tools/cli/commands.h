/* The commands of the `wits` tool. */
#ifndef WITS_CLI_COMMANDS_H
#define WITS_CLI_COMMANDS_H

#include "cli/command.h"

extern const command new_command;
extern const command play_command;
extern const command run_command;
extern const command merge_command;
extern const command test_command;
extern const command replay_command;
extern const command check_command;
extern const command show_command;
extern const command plan_command;
extern const command barks_command;
extern const command level_command;

/* The whole tool. `words` are those after the program's name. */
exit_status commands_dispatch(int word_count, const char *const *words, FILE *out, FILE *err);

#endif
