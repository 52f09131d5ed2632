/* Asking a replay's agents why. An agent is identified by its name in the game, or by its id. */
#include "cli/replay/internal.h"

#include "cli/sense_questions.h"
#include "support/arena.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOMENT 1e-5 /* seconds */

exit_status asking_begin(viewing *show)
{
    if (inquiry_read(&show->questions, show->call) != EXIT_OK)
        return EXIT_USAGE;
    for (question asked; question_at(show->call, show->posed_count, &asked);) {
        if (show->posed_count == MOST_QUESTIONS)
            return report_usage(show->call, "it takes at most %d questions at a time", MOST_QUESTIONS);
        show->posed[show->posed_count++] = (posed_question){.asked = asked, .put_off = -1};
    }
    return EXIT_OK;
}

static bool is_for_the_director(const posed_question *posed)
{
    return !posed->agent && !posed->asked.action && !posed->asked.subject && strcmp(posed->asked.name, "director") == 0;
}

static bool answers_to(const viewing *show, wits_id id, const char *name)
{
    char *end;
    if (strtoull(name, &end, 10) == id && !*end)
        return true;
    const char *label = agent_label(show, id);
    return label && strcmp(label, name) == 0;
}

/* Offers every agent's name to `search`, unless that is NULL. A label is short-lived, so it is copied to `names`. */
static wits_id find_agent(const viewing *show, const char *name, spelling *search, arena *names)
{
    wits_table *everyone = wits_list_objects(show->ai);
    wits_id found = WITS_NONE;
    for (size_t i = 0; !found && i < wits_table_count(everyone); i++) {
        wits_id id = wits_to_id(wits_table_value(everyone, i));
        bool is_named = answers_to(show, id, name);
        wits_table *history = is_named || search ? wits_history(show->ai, id) : NULL;
        const char *label = history && search ? agent_label(show, id) : NULL;
        if (label && (label = wits_arena_copy_text(names, label, strlen(label))))
            wits_spelling_offer(search, label);
        found = history && is_named ? id : WITS_NONE;
        wits_table_release(history);
    }
    wits_table_release(everyone);
    return found;
}

void asking_hear(viewing *show, const wits_event *event)
{
    for (posed_question *posed = show->posed; posed < show->posed + show->posed_count; posed++) {
        if (event->type == WITS_EVENT_PHASE && is_for_the_director(posed))
            posed->has_news = true;
        if (event->type != WITS_EVENT_PLAN ||
            (event->agent != posed->agent && !answers_to(show, event->agent, posed->asked.name)))
            continue;
        posed->agent = event->agent;
        posed->has_news = posed->is_known = true;
        narrate_event(&(narrator){.ai = show->ai}, event, &posed->plan);
    }
}

/* For a time that could not be rerun: what was recorded, and the decision that a later snapshot remembers, if any. */
static void answer_from_the_record(const viewing *show, posed_question *posed, bool has_snapshot)
{
    wits_table *history = has_snapshot && posed->agent ? wits_history(show->ai, posed->agent) : NULL;
    const char *decided = NULL;
    for (size_t i = 0; i < wits_table_count(history); i++) {
        const wits_table *decision = wits_to_table(wits_table_value(history, i));
        if (wits_to_number(wits_table_get(decision, "time"), INFINITY) <= posed->put_off + MOMENT)
            decided = wits_to_string(wits_table_get(decision, "text"), NULL);
    }
    size_t size = (decided ? strlen(decided) : 0) + sizeof posed->plan.text + 200;
    char *text = malloc(size);
    if (text) {
        wits_format(text, size, "This moment cannot be rerun. %s%s\n%s%s",
                    *posed->plan.text ? "The last plan that was recorded is " : "No plan was recorded.",
                    posed->plan.text, decided ? "The next snapshot remembers this:\n" : "", decided ? decided : "");
        question_print(show->call, posed->put_off, &posed->asked, text, "history", history);
    }
    free(text);
    wits_table_release(history);
    posed->put_off = -1;
}

static exit_status ask_one(viewing *show, posed_question *posed, double time, bool is_due)
{
    if (!wits_exists(show->ai, posed->agent))
        posed->agent = find_agent(show, posed->asked.name, NULL, NULL);
    posed->is_known |= posed->agent || is_for_the_director(posed);
    if (!posed->agent && !is_for_the_director(posed))
        return EXIT_OK;
    bool is_astray = wits_replay_state(show->replay) == WITS_REPLAY_ASTRAY;
    if (posed->asked.subject && !is_astray)
        return sense_question_answer(show->call, show->ai, &posed->asked, posed->agent, is_due,
                                     &show->questions.told[posed - show->posed]);
    if (posed->asked.subject && !is_due)
        return EXIT_OK;
    if (!is_astray)
        return question_answer(&show->questions, show->ai, &posed->asked, posed->agent);
    if (posed->put_off >= 0)
        answer_from_the_record(show, posed, false);
    posed->put_off = time;
    return EXIT_OK;
}

exit_status asking_ask(viewing *show)
{
    inquiry *questions = &show->questions;
    double time = wits_replay_time(show->replay);
    if (time < show->time && time <= questions->to)
        questions->next_at = fmax(questions->from, time);
    show->time = time;
    bool is_due = inquiry_is_due(questions, time, MOMENT);
    bool follows_news = inquiry_follows_news(questions, time, MOMENT);
    exit_status status = EXIT_OK;
    for (posed_question *posed = show->posed; status == EXIT_OK && posed < show->posed + show->posed_count; posed++) {
        if (posed->put_off >= 0 && wits_time(show->ai) > posed->put_off)
            answer_from_the_record(show, posed, true);
        if (is_due || (follows_news && (posed->has_news || posed->asked.subject)))
            status = ask_one(show, posed, time, is_due);
        posed->has_news = false;
    }
    return status;
}

exit_status asking_end(viewing *show)
{
    const inquiry *questions = &show->questions;
    if (questions->is_asked && show->time + MOMENT < questions->from && questions->next_at == questions->from)
        return report_fault(show->call, "wits replay: the replay ends at %.2f s, before --at %g", show->time,
                            questions->from);
    for (posed_question *posed = show->posed; posed < show->posed + show->posed_count; posed++) {
        spelling search = {.typed = posed->asked.name};
        if (posed->put_off >= 0)
            answer_from_the_record(show, posed, false);
        arena names = {0};
        bool is_known = posed->is_known || find_agent(show, posed->asked.name, &search, &names);
        spelling_hint hint = wits_spelling_hint(&search);
        wits_arena_dispose(&names);
        if (!is_known)
            return report_fault(show->call, "wits replay: no agent is called \"%s\"%s", posed->asked.name, hint.text);
    }
    return EXIT_OK;
}
