/* A terminal to draw on and take keys from. */
#ifndef WITS_CLI_SYSTEM_TERMINAL_H
#define WITS_CLI_SYSTEM_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

enum {
    KEY_NONE = 0,
    KEY_INTERRUPT = -1, /* Ctrl-C, or a request to end */
    KEY_RESUMED = -2    /* after Ctrl-Z: the screen has to be drawn again */
};

typedef struct terminal terminal;

bool is_terminal(FILE *stream);

/* Takes over the screen and the keyboard. NULL when `out` and the standard input are not a terminal that can. */
terminal *terminal_open(FILE *out);
/* Gives the screen and the keyboard back as they were. NULL is allowed. */
void terminal_close(terminal *console);
void terminal_size(const terminal *console, int *columns, int *rows);
/* Waits up to `seconds` for a key. */
int terminal_key(terminal *console, double seconds);

#endif
