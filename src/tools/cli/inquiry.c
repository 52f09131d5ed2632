/* --why and --why-not: asking agents for their reasons while a run goes on. */
#include "cli/inquiry.h"

#include "cli/json.h"
#include "level/spelling.h"

#include <stdlib.h>
#include <string.h>

typedef struct question {
    char name[2 * NAME_SIZE];
    const char *action; /* NULL for --why */
} question;

static bool question_at(const invocation *call, size_t index, question *found)
{
    size_t whys = 0;
    while (option_text_at(call, "why", whys))
        whys++;
    const char *text =
        index < whys ? option_text_at(call, "why", index) : option_text_at(call, "why-not", index - whys);
    if (!text)
        return false;
    const char *colon = index < whys ? NULL : strrchr(text, ':');
    snprintf(found->name, sizeof found->name, "%.*s", (int)(colon ? (size_t)(colon - text) : strlen(text)), text);
    found->action = colon ? colon + 1 : index < whys ? NULL : "";
    return true;
}

static bool is_for_the_director(const game *play, const question *asked)
{
    return play->rules->director.name.text && !asked->action && strcmp(asked->name, "director") == 0;
}

/* ---- The options ---- */

static bool read_seconds(const char *text, size_t length, double *seconds)
{
    char digits[32];
    char *end = NULL;
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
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
    static const char *const helpers[] = {"at", "every", "json"};
    question each;
    *questions = (inquiry){call, question_at(call, 0, &each), 0, INFINITY, option_number(call, "every", 0), 0};
    for (size_t i = 0; i < sizeof helpers / sizeof *helpers; i++)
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

exit_status inquiry_check(const inquiry *questions, const game *play)
{
    question each;
    for (size_t i = 0; question_at(questions->call, i, &each); i++) {
        if (is_for_the_director(play, &each))
            continue;
        int who = game_body_named(play, each.name);
        if (who != NO_INDEX && !play->bodies[who].is_agent)
            return report_usage(questions->call, "%s follows the scenario's steps, and has no reasons", each.name);
        spelling search = spelling_of(each.name);
        char agents[200] = "";
        for (int k = 0; who == NO_INDEX && k < play->body_count; k++) {
            if (!play->bodies[k].is_agent)
                continue;
            spelling_offer(&search, "", play->bodies[k].name);
            if (strlen(agents) + NAME_SIZE + 2 < sizeof agents)
                snprintf(agents + strlen(agents), NAME_SIZE + 2, "%s%s", *agents ? ", " : "", play->bodies[k].name);
        }
        if (who == NO_INDEX)
            return report_usage(questions->call, "nobody is called \"%s\"%s; the agents include %s", each.name,
                                search.hint, agents);
        wits_table *answer = each.action ? wits_why_not(play->ai, play->bodies[who].id, each.action) : NULL;
        if (each.action && !answer)
            return report_usage(questions->call, "%s", wits_last_error(play->ai));
        wits_table_release(answer);
    }
    return EXIT_OK;
}

/* ---- The answers ---- */

static void print_sentences(const game *play, const question *asked, const char *text, FILE *out)
{
    fprintf(out, "%6.1f  %-10s why%s%s?\n", play->time, asked->name, asked->action ? " not " : "",
            asked->action ? asked->action : "");
    while (*text) {
        size_t length = strcspn(text, "\n");
        fprintf(out, "%19s| %.*s\n", "", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

static exit_status answer(const invocation *call, const game *play, const question *asked, wits_id agent)
{
    wits_table *details = asked->action ? wits_why_not(play->ai, agent, asked->action) : wits_history(play->ai, agent);
    if (!details)
        return report_fault(call, "wits run: %s", wits_last_error(play->ai));
    const char *text =
        asked->action ? wits_to_string(wits_table_get(details, "text"), NULL) : wits_why(play->ai, agent);
    text = text ? text : "";
    if (option_given(call, "json"))
        json_print(json_pack("{sf so so so}", "time", wits_time(play->ai), "who", json_from_text(asked->name), "text",
                             json_from_text(text), asked->action ? "why_not" : "history", json_from_table(details)),
                   0, call->out);
    else
        print_sentences(play, asked, text, call->out);
    wits_table_release(details);
    return EXIT_OK;
}

static exit_status answer_for_director(const invocation *call, const game *play, const question *asked)
{
    wits_table *details = wits_describe_director(play->ai);
    if (!details)
        return report_fault(call, "wits run: %s", wits_last_error(play->ai));
    const char *text = wits_to_string(wits_table_get(details, "text"), "");
    if (option_given(call, "json"))
        json_print(json_pack("{sf ss so so}", "time", wits_time(play->ai), "who", asked->name, "text",
                             json_from_text(text), "director", json_from_table(details)),
                   0, call->out);
    else
        print_sentences(play, asked, text, call->out);
    wits_table_release(details);
    return EXIT_OK;
}

exit_status inquiry_ask(inquiry *questions, const story *teller)
{
    const game *play = teller->play;
    double now = play->time + play->step_seconds / 1000;
    bool is_due = now >= questions->next_at;
    bool follows_news = questions->every == 0 && now >= questions->from && play->time <= questions->to;
    if (!questions->is_asked || !(is_due || follows_news))
        return EXIT_OK;
    if (is_due) {
        double next = questions->every > 0 ? questions->next_at + questions->every : INFINITY;
        questions->next_at = next <= questions->to ? next : INFINITY;
    }
    question each;
    exit_status status = EXIT_OK;
    for (size_t i = 0; status == EXIT_OK && question_at(questions->call, i, &each); i++) {
        int who = game_body_named(play, each.name);
        if (is_for_the_director(play, &each) && (is_due || teller->pacing.has_news))
            status = answer_for_director(questions->call, play, &each);
        else if (who != NO_INDEX && play->bodies[who].life != BODY_GONE && (is_due || teller->roles[who].has_news))
            status = answer(questions->call, play, &each, play->bodies[who].id);
    }
    return status;
}

exit_status inquiry_close(const inquiry *questions, const game *play)
{
    if (!questions->is_asked || questions->next_at != questions->from)
        return EXIT_OK;
    return report_fault(questions->call, "wits run: the run ended at %.1f s, before --at %g; --seconds makes it longer",
                        play->time, questions->from);
}
