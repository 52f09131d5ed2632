/* Reading a command's arguments, and printing its help. */
#include "cli/command.h"

#include "support/spelling.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* ---- Walking the words ---- */

typedef struct argument {
    int next;          /* the word after this argument */
    bool options_over; /* "--" has been passed */
    bool is_option;
    char name[64];       /* of an option, with its dashes */
    const option *known; /* NULL when the command has no such option */
    const char *value;   /* the operand, the option's value, or NULL */
} argument;

static const option *find_option(const command *chosen, const char *name)
{
    for (const option *each = chosen->options; each && each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

static bool is_long_option(const char *word)
{
    return word[0] == '-' && word[1] == '-';
}

static bool next_argument(const invocation *call, argument *at)
{
    if (!at->options_over && at->next < call->word_count && strcmp(call->words[at->next], "--") == 0) {
        at->options_over = true;
        at->next++;
    }
    if (at->next >= call->word_count)
        return false;
    const char *word = call->words[at->next++];
    at->is_option = !at->options_over && word[0] == '-' && word[1];
    at->known = NULL;
    at->value = word;
    if (!at->is_option)
        return true;

    size_t length = strcspn(word, "=");
    wits_format(at->name, sizeof at->name, "%.*s", (int)length, word);
    at->known = is_long_option(at->name) ? find_option(call->command, at->name + 2) : NULL;
    at->value = word[length] ? word + length + 1 : NULL;
    bool needs_value = at->known && at->known->type != OPTION_FLAG && !at->value;
    if (needs_value && at->next < call->word_count && !is_long_option(call->words[at->next]))
        at->value = call->words[at->next++];
    return true;
}

size_t command_operands(const invocation *call, const char **operands)
{
    size_t count = 0;
    for (argument at = {0}; next_argument(call, &at);)
        if (!at.is_option)
            operands[count++] = at.value;
    return count;
}

const char *option_text_at(const invocation *call, const char *name, size_t index)
{
    for (argument at = {0}; next_argument(call, &at);)
        if (at.known && strcmp(at.known->name, name) == 0 && index-- == 0)
            return at.value ? at.value : "";
    return NULL;
}

bool option_given(const invocation *call, const char *name)
{
    return option_text_at(call, name, 0) != NULL;
}

const char *option_text(const invocation *call, const char *name, const char *otherwise)
{
    const char *value = option_text_at(call, name, 0);
    return value ? value : otherwise;
}

uint64_t option_integer(const invocation *call, const char *name, uint64_t otherwise)
{
    const char *value = option_text_at(call, name, 0);
    return value ? strtoull(value, NULL, 10) : otherwise;
}

double option_number(const invocation *call, const char *name, double otherwise)
{
    const char *value = option_text_at(call, name, 0);
    return value ? strtod(value, NULL) : otherwise;
}

/* ---- Reporting ---- */

exit_status report_fault(const invocation *call, const char *format, ...)
{
    fflush(call->out);
    va_list values;
    va_start(values, format);
    print_list(call->err, format, values);
    va_end(values);
    fputc('\n', call->err);
    return EXIT_FAULT;
}

exit_status report_faults(const invocation *call, const char *lines)
{
    fflush(call->out);
    print_lines(call->err, "", lines);
    return EXIT_FAULT;
}

exit_status report_usage(const invocation *call, const char *format, ...)
{
    print(call->err, "wits %s: ", call->command->name);
    va_list values;
    va_start(values, format);
    print_list(call->err, format, values);
    va_end(values);
    print(call->err, "\nSee \"wits %s --help\".\n", call->command->name);
    return EXIT_USAGE;
}

static void print_help(const command *chosen, FILE *out)
{
    print(out, "Usage: wits %s %s [OPTIONS]\n\n%s.\n", chosen->name, chosen->operand, chosen->summary);
    if (chosen->details) {
        fputc('\n', out);
        fputs(chosen->details, out);
        fputc('\n', out);
    }
    fputs("\nOptions:\n", out);
    for (const option *each = chosen->options; each && each->name; each++) {
        char usage[64];
        wits_format(usage, sizeof usage, "--%s %s", each->name, each->value_name ? each->value_name : "");
        print(out, "  %-23s %s%s\n", usage, each->help, each->required ? " (required)" : "");
    }
    print(out, "  %-23s %s\n", "--help", "print this help");
}

/* ---- Checking ---- */

/* Plain decimal only: strtod and strtoull would also take spaces, "nan", hexadecimal and a sign that wraps. */
static bool is_in_range(const option *known, const char *value)
{
    bool whole = known->type == OPTION_INTEGER;
    if (value[strspn(value, whole ? "0123456789" : "0123456789.eE+-")])
        return false;
    char *end = NULL;
    errno = 0;
    double number = whole ? (double)strtoull(value, &end, 10) : strtod(value, &end);
    return !*end && !errno && number >= known->low && (number <= known->high || (whole && known->high == 0));
}

static exit_status check_value(const invocation *call, const option *known, const char *value)
{
    if (known->type == OPTION_FLAG)
        return value ? report_usage(call, "--%s takes no value", known->name) : EXIT_OK;
    if (!value || !*value)
        return report_usage(call, "--%s needs a value: --%s %s", known->name, known->name, known->value_name);
    if ((known->type != OPTION_INTEGER && known->type != OPTION_NUMBER) || is_in_range(known, value))
        return EXIT_OK;
    char high[32] = "18446744073709551615";
    if (known->high != 0)
        snprintf(high, sizeof high, "%.15g", known->high);
    return report_usage(call, "--%s needs a %snumber from %.15g to %s, not \"%s\"", known->name,
                        known->type == OPTION_INTEGER ? "whole " : "", known->low, high, value);
}

static exit_status check_option(const invocation *call, const argument *at)
{
    if (!at->known) {
        spelling search = {.typed = at->name + strspn(at->name, "-"), .prefix = "--"};
        wits_spelling_offer(&search, "help");
        for (const option *each = call->command->options; each && each->name; each++)
            wits_spelling_offer(&search, each->name);
        return report_usage(call, "unknown option \"%s\"%s", at->name, wits_spelling_hint(&search).text);
    }
    if (!at->known->repeats && option_text_at(call, at->known->name, 1))
        return report_usage(call, "%s is given twice", at->name);
    return check_value(call, at->known, at->value);
}

exit_status command_check(invocation *call)
{
    const command *chosen = call->command;
    for (argument at = {0}; next_argument(call, &at);) {
        if (at.is_option && check_option(call, &at) != EXIT_OK)
            return EXIT_USAGE;
        if (!at.is_option && call->operand && !chosen->takes_many)
            return report_usage(call, "takes one %s, but \"%s\" follows \"%s\"", chosen->operand, at.value,
                                call->operand);
        if (!at.is_option && !call->operand)
            call->operand = at.value;
    }
    if (!call->operand || !*call->operand)
        return report_usage(call, "%s is missing", chosen->operand);
    for (const option *each = chosen->options; each && each->name; each++)
        if (each->required && !option_given(call, each->name))
            return report_usage(call, "--%s %s is missing", each->name, each->value_name);
    return EXIT_OK;
}

bool command_help(const invocation *call)
{
    for (argument at = {0}; next_argument(call, &at);) {
        if (at.is_option && (strcmp(at.name, "--help") == 0 || strcmp(at.name, "-h") == 0)) {
            print_help(call->command, call->out);
            return true;
        }
    }
    return false;
}
