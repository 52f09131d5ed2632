/* A command of the `wits` tool: how it is declared, and how it reads its arguments and reports faults. */
#ifndef WITS_CLI_COMMAND_H
#define WITS_CLI_COMMAND_H

#include "cli/print.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum exit_status {
    EXIT_OK = 0,
    EXIT_FAULT = 1, /* something is wrong with the input */
    EXIT_USAGE = 2
} exit_status;

typedef enum option_type {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_INTEGER, /* whole, and not negative */
    OPTION_NUMBER,
    /* Paths, which outputs.h keeps apart. */
    OPTION_SCRIPTS,
    OPTION_LEVEL,
    OPTION_OUTPUT
} option_type;

typedef struct option {
    const char *name; /* without its dashes; NULL ends a list of options */
    option_type type;
    const char *value_name; /* such as "FILE"; NULL for a flag */
    const char *help;
    double low, high; /* the range of an integer or a number; an integer with a `high` of 0 may take all 64 bits */
    bool repeats;
    bool required;
} option;

typedef struct invocation invocation;

typedef struct command {
    const char *name;
    const char *operand; /* what its one operand is called, such as "FILE" */
    const char *summary; /* one line, for the list of commands */
    const char *details; /* for its own help; may be NULL */
    const option *options;
    exit_status (*run)(const invocation *call);
    bool takes_many; /* operands: one or more */
} command;

/* A command line whose options have all been checked. */
struct invocation {
    const command *command;
    const char *operand; /* the first */
    FILE *out, *err;
    int word_count;
    const char *const *words; /* those after the command's name */
};

/* Prints the command's help, if the words ask for it. */
bool command_help(const invocation *call);
/* Checks the words, and sets `operand`. Wrong usage has been reported on return. */
exit_status command_check(invocation *call);

/* Fills `operands`, which has room for `word_count`, and returns how many there are. */
size_t command_operands(const invocation *call, const char **operands);

bool option_given(const invocation *call, const char *name);
const char *option_text(const invocation *call, const char *name, const char *otherwise);
/* The value of an option that repeats, counting from 0; NULL after the last. */
const char *option_text_at(const invocation *call, const char *name, size_t index);
uint64_t option_integer(const invocation *call, const char *name, uint64_t otherwise);
double option_number(const invocation *call, const char *name, double otherwise);

/* Each prints a line and returns the status to end with. A fault is printed as it is, since it starts with its file. */
exit_status report_fault(const invocation *call, const char *format, ...) PRINTF_LIKE(2, 3);
exit_status report_usage(const invocation *call, const char *format, ...) PRINTF_LIKE(2, 3);
/* For the library's list of errors. */
exit_status report_faults(const invocation *call, const char *lines);

#endif
