/* --why and --why-not: reading the questions, timing them, and printing a runtime's answers. */
#include "cli/questions.h"

#include "common/json.h"
#include "support/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool question_at(const invocation *call, size_t index, question *found)
{
    size_t whys = 0;
    while (option_text_at(call, "why", whys))
        whys++;
    const char *text =
        index < whys ? option_text_at(call, "why", index) : option_text_at(call, "why-not", index - whys);
    if (!text)
        return false;
    const char *colon = index < whys ? NULL : strrchr(text, ':');
    wits_format(found->name, sizeof found->name, "%.*s", (int)(colon ? (size_t)(colon - text) : strlen(text)), text);
    found->action = colon ? colon + 1 : index < whys ? NULL : "";
    return true;
}

static bool read_seconds(const char *text, size_t length, double *seconds)
{
    char digits[32];
    char *end = NULL;
    wits_format(digits, sizeof digits, "%.*s", (int)length, text);
    *seconds = strtod(digits, &end);
    return length > 0 && strspn(digits, "0123456789.") == length && !*end;
}

static bool read_times(const char *text, inquiry *questions)
{
    const char *dots = strstr(text, "..");
    const char *last = dots ? dots + 2 : text;
    return read_seconds(text, dots ? (size_t)(dots - text) : strlen(text), &questions->from) &&
           read_seconds(last, strlen(last), &questions->to) && questions->from <= questions->to;
}

exit_status inquiry_read(inquiry *questions, const invocation *call)
{
    static const char *const helpers[] = {"at", "every"};
    question each;
    *questions = (inquiry){call, question_at(call, 0, &each), 0, INFINITY, option_number(call, "every", 0), 0};
    for (size_t i = 0; i < COUNT_OF(helpers); i++)
        if (option_given(call, helpers[i]) && !questions->is_asked)
            return report_usage(call, "--%s goes with --why or --why-not", helpers[i]);
    for (size_t i = 0; question_at(call, i, &each); i++)
        if (each.action && (!*each.action || !*each.name))
            return report_usage(call, "--why-not takes NAME:ACTION, such as Adams:reload");
    const char *times = option_text(call, "at", NULL);
    if (times && !read_times(times, questions))
        return report_usage(call, "--at takes a time such as 12.5, or an interval such as 10..20, not \"%s\"", times);
    questions->next_at = questions->from;
    return EXIT_OK;
}

bool inquiry_is_due(inquiry *questions, double time, double margin)
{
    if (!questions->is_asked || time + margin < questions->next_at)
        return false;
    double next = questions->every > 0 ? questions->next_at + questions->every : INFINITY;
    while (next <= time + margin)
        next += questions->every;
    questions->next_at = next <= questions->to ? next : INFINITY;
    return true;
}

bool inquiry_follows_news(const inquiry *questions, double time, double margin)
{
    return questions->is_asked && questions->every == 0 && time + margin >= questions->from && time <= questions->to;
}

void question_print(const invocation *call, double time, const question *asked, const char *text, const char *key,
                    const wits_table *details)
{
    if (option_given(call, "json")) {
        json_print(json_pack("{sf so so so}", "time", time, "who", json_from_text(asked->name), "text",
                             json_from_text(text), key, json_from_table(details)),
                   0, call->out);
        return;
    }
    print(call->out, "%6.1f  %-10s why%s%s?\n", time, asked->name, asked->action ? " not " : "",
          asked->action ? asked->action : "");
    print_lines(call->out, "                   | ", text);
}

exit_status question_answer(const invocation *call, wits_runtime *ai, const question *asked, wits_id agent)
{
    const char *key = asked->action ? "why_not" : "history";
    wits_table *details = NULL;
    if (!agent)
        details = wits_describe_director(ai);
    else
        details = asked->action ? wits_why_not(ai, agent, asked->action) : wits_history(ai, agent);
    if (!details)
        return report_fault(call, "wits %s: %s", call->command->name, wits_last_error(ai));
    const char *text =
        agent && !asked->action ? wits_why(ai, agent) : wits_to_string(wits_table_get(details, "text"), NULL);
    question_print(call, wits_time(ai), asked, text ? text : "", agent ? key : "director", details);
    wits_table_release(details);
    return EXIT_OK;
}
