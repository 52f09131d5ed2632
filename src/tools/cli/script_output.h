/* Showing what the scripts do apart from deciding: their prints, their errors' tracebacks, and what they cost. */
#ifndef WITS_CLI_SCRIPT_OUTPUT_H
#define WITS_CLI_SCRIPT_OUTPUT_H

#include <wits/wits.h>

#include <stdio.h>

/* `who` is "" for the director, and for a file that is loading. `line` is "file:line: text", with any repeats. */
typedef void (*print_teller)(void *user, double time, const char *who, const char *line);

/* Tells each print that is new since `*after`, which starts at 0, and moves that on. */
void script_prints_tell(wits_runtime *ai, uint64_t *after, print_teller tell, void *user);
/* The same, as lines of a story. */
void script_prints_show(wits_runtime *ai, uint64_t *after, FILE *out);
/* For a command that has no clock: the same, without the time. */
void script_prints_list(wits_runtime *ai, uint64_t *after, FILE *out);
/* Lists the prints that were repeated, with their final counts. */
void script_prints_summarise(wits_runtime *ai, FILE *out);

/* The `traceback` in an error's table, which may be NULL or have none. */
void script_traceback_show(const wits_table *error, const char *margin, FILE *out);

/* Lists the callbacks that have been timed, the most expensive first. */
void script_profile_show(wits_runtime *ai, FILE *out);

#endif
