/* --why and --why-not: asking agents for their reasons while a run goes on. */
#include "cli/running/questions.h"

#include "cli/scripts_runtime.h"
#include "cli/sense_questions.h"

#include <string.h>

static bool is_for_the_director(const game *play, const question *asked)
{
    return play->rules->director.name.text && !asked->action && !asked->subject && strcmp(asked->name, "director") == 0;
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
        spelling search = {.typed = each.name};
        char agents[200] = "";
        for (int k = 0; who == NO_INDEX && k < play->body_count; k++) {
            if (!play->bodies[k].is_agent)
                continue;
            wits_spelling_offer(&search, play->bodies[k].name);
            if (strlen(agents) + NAME_SIZE + 2 < sizeof agents)
                wits_format(agents + strlen(agents), NAME_SIZE + 2, "%s%s", *agents ? ", " : "", play->bodies[k].name);
        }
        if (who == NO_INDEX)
            return report_usage(questions->call, "nobody is called \"%s\"%s; the agents include %s", each.name,
                                wits_spelling_hint(&search).text, agents);
        spelling_hint hint;
        if (each.subject && *each.subject && !object_called(play->ai, each.subject, &hint))
            return report_usage(questions->call, "nothing is called \"%s\"%s", each.subject, hint.text);
        wits_id id = play->bodies[who].id;
        wits_table *answer = each.action     ? wits_why_not(play->ai, id, each.action)
                             : each.callback ? wits_trace(play->ai, id, each.callback)
                                             : NULL;
        if ((each.action || each.callback) && !answer)
            return report_usage(questions->call, "%s", without_call(wits_last_error(play->ai)));
        wits_table_release(answer);
    }
    return EXIT_OK;
}

exit_status inquiry_ask(inquiry *questions, const story *teller)
{
    const game *play = teller->play;
    bool is_due = inquiry_is_due(questions, play->time, play->step_seconds / 1000);
    if (!is_due && !inquiry_follows_news(questions, play->time, play->step_seconds / 1000))
        return EXIT_OK;
    question each;
    exit_status status = EXIT_OK;
    for (size_t i = 0; status == EXIT_OK && question_at(questions->call, i, &each); i++) {
        int who = game_body_named(play, each.name);
        bool is_there = who != NO_INDEX && play->bodies[who].life != BODY_GONE;
        if (each.subject && is_there)
            status = sense_question_answer(questions->call, play->ai, &each, play->bodies[who].id, is_due,
                                           &questions->told[i]);
        else if (is_for_the_director(play, &each) && (is_due || teller->pacing.has_news))
            status = question_answer(questions, play->ai, &each, WITS_NONE);
        else if (is_there && (is_due || teller->roles[who].has_news))
            status = question_answer(questions, play->ai, &each, play->bodies[who].id);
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
