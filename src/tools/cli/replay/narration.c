/* Telling a recording's events as lines. It knows no game, so it says only what the runtime did. */
#include "cli/replay/internal.h"
#include "support/array.h"

#include <string.h>

const char *telling_name(const viewing *show, wits_id agent)
{
    return agent ? wits_label(show->ai, WITS_NONE, wits_reference(agent)) : NULL;
}

static void append(char *words, size_t size, const char *more)
{
    size_t used = strlen(words);
    wits_format(words + used, size - used, "%s", more ? more : "");
}

static void append_named(const viewing *show, wits_id agent, const char *name, wits_value about, char *words,
                         size_t size)
{
    append(words, size, name);
    if (about.type == WITS_NIL)
        return;
    append(words, size, "(");
    append(words, size, wits_label(show->ai, wits_exists(show->ai, agent) ? agent : WITS_NONE, about));
    append(words, size, ")");
}

void telling_plan(const viewing *show, const wits_event *plan, char *words, size_t size)
{
    const wits_table *steps = wits_to_table(wits_table_get(plan->values, "steps"));
    wits_format(words, size, "%s", plan->name ? plan->name : "");
    for (size_t i = 0; i < wits_table_count(steps); i++) {
        const wits_table *planned = wits_to_table(wits_table_value(steps, i));
        append(words, size, i ? " > " : ": ");
        append_named(show, plan->agent, wits_to_string(wits_table_get(planned, "name"), ""),
                     wits_table_get(planned, "arg"), words, size);
    }
}

static bool has_gone_wrong(const wits_event *event)
{
    static const char *const reasons[] = {"failed", "error", "no_plan", "refused"};
    for (size_t i = 0; event->reason && i < COUNT_OF(reasons); i++)
        if (strcmp(event->reason, reasons[i]) == 0)
            return true;
    return false;
}

/* Leaves `words` empty for one that is not told. */
static void put_in_words(const viewing *show, const wits_event *event, char *words, size_t size)
{
    static const char *const openings[] = {
        [WITS_EVENT_AWARENESS] = "is now ", [WITS_EVENT_TACTIC] = "leads the tactic ",
        [WITS_EVENT_PHASE] = "phase ",      [WITS_EVENT_CUSTOM] = "emits ",
        [WITS_EVENT_RELOAD] = "",           [WITS_EVENT_ERROR] = "",
    };
    const char *opening = (size_t)event->type < COUNT_OF(openings) ? openings[event->type] : NULL;
    *words = '\0';
    if (event->type == WITS_EVENT_PLAN) {
        telling_plan(show, event, words, size);
    } else if (event->type == WITS_EVENT_BARK) {
        snprintf(words, size, "\"%s\"", event->text ? event->text : "");
    } else if (opening || has_gone_wrong(event)) {
        append(words, size, opening);
        append_named(show, event->agent, event->name, opening ? wits_nil() : event->subject, words, size);
        append(words, size, opening ? "" : " ");
        append(words, size, opening ? "" : event->reason);
        append(words, size, event->message && *words ? ": " : "");
        append(words, size, event->message);
    }
}

void telling_tell(const viewing *show, const wits_event *event)
{
    char words[1024];
    put_in_words(show, event, words, sizeof words);
    const char *who = *words ? telling_name(show, event->agent) : NULL;
    if (*words)
        print(show->call->out, "%6.1f  %-10s %s\n", event->time, who ? who : "", words);
}
