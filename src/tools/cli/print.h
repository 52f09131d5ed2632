/* Printing text that comes from scripts, levels, recordings or the command line. Every command prints such text through
 * these, so that it can neither send the terminal a command nor pass for a line of the command's own. */
#ifndef WITS_CLI_PRINT_H
#define WITS_CLI_PRINT_H

#include "support/format.h"

#include <stdio.h>

/* As fprintf, but only the format's own newlines break a line. See wits_utf8_clean for the rest. */
int print(FILE *out, const char *format, ...) PRINTF_LIKE(2, 3);
int print_list(FILE *out, const char *format, va_list values) PRINTF_LIKE(2, 0);

/* For a text that is rightly several lines, such as a list of errors. Each gets `margin` before it and a newline. */
void print_lines(FILE *out, const char *margin, const char *lines);

#endif
