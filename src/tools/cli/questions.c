/* --why and the options like it: reading the questions, timing them, and printing a runtime's answers. */
#include "cli/questions.h"

#include "cli/scripts_runtime.h"
#include "common/json.h"
#include "support/array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool question_at(const invocation *call, size_t index, question *found)
{
    static const char *const options[] = {"why", "why-not", "callback", "sight", "hearing"};
    for (size_t kind = 0; kind < COUNT_OF(options); kind++) {
        const char *text;
        for (size_t i = 0; (text = option_text_at(call, options[kind], i)); i++) {
            if (index-- > 0)
                continue;
            const char *colon = kind == 0 ? NULL : strrchr(text, ':');
            const char *rest = colon ? colon + 1 : "";
            *found = (question){.action = kind == 1 ? rest : NULL,
                                .callback = kind == 2 ? rest : NULL,
                                .subject = kind >= 3 ? rest : NULL,
                                .is_sight = kind == 3};
            wits_format(found->name, sizeof found->name, "%.*s", (int)(colon ? (size_t)(colon - text) : strlen(text)),
                        text);
            return true;
        }
    }
    return false;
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
    *questions = (inquiry){.call = call,
                           .is_asked = question_at(call, 0, &each),
                           .to = INFINITY,
                           .every = option_number(call, "every", 0)};
    for (size_t i = 0; i < COUNT_OF(helpers); i++)
        if (option_given(call, helpers[i]) && !questions->is_asked)
            return report_usage(call, "--%s goes with --why, --why-not, --callback, --sight or --hearing", helpers[i]);
    for (size_t i = 0; question_at(call, i, &each); i++) {
        if (each.action && (!*each.action || !*each.name))
            return report_usage(call, "--why-not takes NAME:ACTION, such as Adams:reload");
        if (each.callback && (!*each.callback || !*each.name))
            return report_usage(call, "--callback takes NAME:CALLBACK, such as Adams:reload.check");
        if (each.is_sight && (!*each.subject || !*each.name || strcmp(each.subject, each.name) == 0))
            return report_usage(call, "--sight takes an agent and something else, such as Adams:Intruder");
        if (each.subject && i >= MOST_QUESTIONS)
            return report_usage(call, "it takes at most %d questions at a time", MOST_QUESTIONS);
    }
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
    if (asked->subject)
        print(call->out, "%6.1f  %-10s does it %s %s?\n", time, asked->name, asked->is_sight ? "see" : "hear",
              *asked->subject ? asked->subject : "anything");
    else if (asked->callback)
        print(call->out, "%6.1f  %-10s what does %s do?\n", time, asked->name, asked->callback);
    else
        print(call->out, "%6.1f  %-10s why%s%s?\n", time, asked->name, asked->action ? " not " : "",
              asked->action ? asked->action : "");
    print_lines(call->out, "                   | ", text);
}

/* Prints the answer, or else the runtime's refusal. */
static exit_status print_trace(const invocation *call, wits_runtime *asker, double time, const question *asked,
                               wits_table *trace)
{
    if (!trace)
        return report_refusal(call, asker, "--callback");
    question_print(call, time, asked, wits_to_string(wits_table_get(trace, "text"), ""), "trace", trace);
    wits_table_release(trace);
    return EXIT_OK;
}

/* A replay of what the recorder holds, at its end. */
static wits_replay *open_ring(wits_recorder *ring, wits_error *error)
{
    wits_replay_config config = wits_default_replay_config();
    *error = (wits_error){WITS_OUT_OF_MEMORY, "out of memory"};
    bool is_kept = ring && wits_recorder_bytes(ring, &config.bytes, &config.length) == WITS_OK;
    wits_replay *replay = is_kept ? wits_replay_open(&config, error) : NULL;
    if (replay)
        wits_replay_seek(replay, INFINITY);
    return replay;
}

/* What cannot be run now is shown as it last ran. */
static exit_status trace_callback(const inquiry *questions, wits_runtime *ai, const question *asked, wits_id agent)
{
    const invocation *call = questions->call;
    double now = wits_time(ai);
    wits_table *trace = agent ? wits_trace(ai, agent, asked->callback) : NULL;
    if (agent && (!trace || wits_table_count(wits_to_table(wits_table_get(trace, "calls"))) > 0))
        return print_trace(call, ai, now, asked, trace);
    wits_table_release(trace);
    wits_error error;
    wits_replay *replay = questions->replay ? questions->replay : open_ring(questions->ring, &error);
    if (!replay)
        return report_fault(call, "--callback: %s", error.message);
    trace = wits_replay_trace(replay, agent, asked->callback, now - CALLBACK_SECONDS, INFINITY);
    exit_status status = print_trace(call, wits_replay_runtime(replay), now, asked, trace);
    if (!questions->replay)
        wits_replay_close(replay);
    return status;
}

exit_status question_answer(const inquiry *questions, wits_runtime *ai, const question *asked, wits_id agent)
{
    const invocation *call = questions->call;
    if (asked->callback)
        return trace_callback(questions, ai, asked, agent);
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
