/* The designer's controls in the playground: what the page offers, and carrying out the designer's input. */
#ifndef WITS_CLI_PLAY_CONTROLS_H
#define WITS_CLI_PLAY_CONTROLS_H

#include <wits/inspector.h>

/* For wits_inspector_config; `user` is a session. */
void hands_describe(void *user, wits_table *offer);
const char *hands_take_input(void *user, const wits_input *input);

#endif
