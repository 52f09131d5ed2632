/* `wits run --live` on a terminal. */
#ifndef WITS_CLI_RUNNING_LIVE_H
#define WITS_CLI_RUNNING_LIVE_H

#include "cli/running/session.h"
#include "cli/system/terminal.h"

/* Plays in real time until the designer quits or --seconds is up. `show` may be restarted on the way. */
exit_status live_play(performance *show, terminal *console);

#endif
