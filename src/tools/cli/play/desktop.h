/* What `wits play` needs of the system: a browser, and word that it is to end. */
#ifndef WITS_CLI_PLAY_DESKTOP_H
#define WITS_CLI_PLAY_DESKTOP_H

#include <stdbool.h>

/* Does nothing where there is no desktop. It does not wait. */
void desktop_open(const char *address);

/* From now on Ctrl-C and its like only make desktop_wants_end true, so that a recording can be finished. */
void desktop_catch_end(void);
bool desktop_wants_end(void);

#endif
