/* Showing how many seeds are done: a bar on a terminal, and ever rarer lines in a log. */
#ifndef WITS_CLI_BALANCE_PROGRESS_H
#define WITS_CLI_BALANCE_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Set the first three fields and zero the rest. */
typedef struct progress {
    FILE *out;
    bool in_place;
    size_t total;
    double shown_at; /* seconds */
    int width;       /* of the longest bar so far */
} progress;

/* Prints nothing unless it is due. `elapsed` is in seconds. */
void progress_show(progress *bar, size_t done, double elapsed);
void progress_clear(const progress *bar);

#endif
