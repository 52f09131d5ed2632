/* --why and the options like it, for any runtime: what is asked, when, and how the answers are printed. */
#ifndef WITS_CLI_QUESTIONS_H
#define WITS_CLI_QUESTIONS_H

#include "cli/command.h"

#include <wits/wits.h>

/* For a command's table of options. */
/* clang-format off */
#define QUESTION_OPTIONS \
    {.name = "why", .type = OPTION_TEXT, .value_name = "NAME", .repeats = true, \
     .help = "print an agent's reasons for each new plan"}, \
    {.name = "why-not", .type = OPTION_TEXT, .value_name = "NAME:ACTION", .repeats = true, \
     .help = "print why the agent is not using an action"}, \
    {.name = "callback", .type = OPTION_TEXT, .value_name = "NAME:CALLBACK", .repeats = true, \
     .help = "print the lines that it runs, and their values"}, \
    {.name = "sight", .type = OPTION_TEXT, .value_name = "NAME:OTHER", .repeats = true, \
     .help = "print why the agent does or does not see the other"}, \
    {.name = "hearing", .type = OPTION_TEXT, .value_name = "NAME[:OTHER]", .repeats = true, \
     .help = "print why it does or does not hear each noise"}, \
    {.name = "at", .type = OPTION_TEXT, .value_name = "T|FROM..TO", \
     .help = "ask only at this time, or in this interval"}, \
    {.name = "every", .type = OPTION_NUMBER, .value_name = "S", .low = 0.01, .high = 1e7, \
     .help = "ask this often, not at each new plan"}
/* clang-format on */

#define CALLBACK_SECONDS 60.0 /* for which --callback looks back */

typedef struct question {
    char name[256];
    const char *action;   /* of --why-not; otherwise NULL */
    const char *callback; /* of --callback; otherwise NULL */
    const char *subject;  /* of --sight or --hearing, where it may be empty; otherwise NULL */
    bool is_sight;
} question;

enum {
    MOST_QUESTIONS = 32,
    MOST_VERDICTS = 8
};

/* What one --sight or --hearing last said. */
typedef struct told_verdicts {
    wits_id subject;
    uint64_t keys[MOST_VERDICTS];
    size_t count;
} told_verdicts;

/* False past the last. */
bool question_at(const invocation *call, size_t index, question *found);
/* An answer in sentences, or with --json a line that has `details` under `key` as well. */
void question_print(const invocation *call, double time, const question *asked, const char *text, const char *key,
                    const wits_table *details);

typedef struct inquiry {
    const invocation *call;
    bool is_asked;   /* there is a question at all */
    double from, to; /* seconds */
    double every;    /* seconds; 0 asks whenever the story has news of the agent */
    double next_at;  /* the time of the next scheduled question */
    /* Where --callback looks for a call that has been made: one of these two. */
    wits_replay *replay;
    wits_recorder *ring;
    told_verdicts told[MOST_QUESTIONS]; /* by the question's index */
} inquiry;

/* Asks the runtime, and prints what it says; WITS_NONE asks the director. Gives a fault that has been reported. */
exit_status question_answer(const inquiry *questions, wits_runtime *ai, const question *asked, wits_id agent);

/* Reads the options, and reports wrong usage. */
exit_status inquiry_read(inquiry *questions, const invocation *call);
/* Whether everyone is to be asked now, which moves `next_at` on; and whether those with news are. A time that is less
 * than `margin` short of another counts as that. */
bool inquiry_is_due(inquiry *questions, double time, double margin);
bool inquiry_follows_news(const inquiry *questions, double time, double margin);

#endif
