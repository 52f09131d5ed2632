/* Comparing what a rerun did in a step with what was recorded. */
#include "replay/comparing.h"

static bool strings_match(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* NaN equals NaN here. */
static bool values_match(wits_value a, wits_value b)
{
    return wits_value_hash(a) == wits_value_hash(b);
}

static bool orders_match(const wits_event *a, const wits_event *b)
{
    return a->type == b->type && a->agent == b->agent && a->command == b->command && a->object == b->object &&
           vec_equal(a->position, b->position) && values_match(a->subject, b->subject) &&
           strings_match(a->name, b->name) && strings_match(a->reason, b->reason) && strings_match(a->text, b->text);
}

bool wits_compare_plans(const wits_table *a, const wits_table *b)
{
    bool same = wits_table_count(a) == wits_table_count(b);
    for (size_t i = 0; same && i < wits_table_count(a); i++) {
        const wits_table *first = wits_to_table(wits_table_value(a, i));
        const wits_table *second = wits_to_table(wits_table_value(b, i));
        same = values_match(wits_table_get(first, "name"), wits_table_get(second, "name")) &&
               values_match(wits_table_get(first, "arg"), wits_table_get(second, "arg"));
    }
    return same;
}

static bool decisions_match(const wits_event *a, const wits_event *b)
{
    if (!orders_match(a, b))
        return false;
    return a->type == WITS_EVENT_PLAN
               ? wits_compare_plans(wits_to_table(wits_table_get(a->values, "steps")),
                                    wits_to_table(wits_table_get(b->values, "steps")))
               : a->type == WITS_EVENT_ERROR || values_match(wits_nested(a->values), wits_nested(b->values));
}

/* The message is left out: its wording may change between releases, and the reason says the same for code. So is
 * a reload's list of what changed, which is a report to the designer and may become more exact, and an
 * error's traceback. */
static bool events_match(const wits_event *a, const wits_event *b)
{
    return orders_match(a, b) && a->ok == b->ok && a->time == b->time && a->key == b->key &&
           (a->type == WITS_EVENT_RELOAD || a->type == WITS_EVENT_ERROR ||
            values_match(wits_nested(a->values), wits_nested(b->values)));
}

static parting parting_at(const recorded_step *taken, const rerun *run, uint32_t was_at, uint32_t now_at)
{
    parting found = {.was = was_at < taken->events.count ? &taken->events.items[was_at] : NULL,
                     .now = now_at < run->produced.events.count ? run->produced.events.items[now_at] : NULL,
                     .was_at = was_at,
                     .now_at = now_at};
    if (found.was || found.now)
        found.agent = (found.was ? found.was : found.now)->agent;
    return found;
}

bool wits_compare_exactly(const recorded_step *taken, const rerun *run, parting *found)
{
    for (uint32_t i = 0; i < taken->events.count || i < run->produced.events.count; i++) {
        *found = parting_at(taken, run, i, i);
        if (!found->was || !found->now || !events_match(found->was, found->now))
            return true;
    }
    return false;
}

static bool is_decision_of(const wits_event *event, wits_id agent)
{
    return event && event->agent == agent && event->type != WITS_EVENT_ERROR && event->type != WITS_EVENT_RELOAD;
}

/* False if the agent's decisions are the same in both. */
static bool compare_agent(const recorded_step *taken, const rerun *run, wits_id agent, parting *found)
{
    for (uint32_t was = 0, now = 0;; was++, now++) {
        while (was < taken->events.count && !is_decision_of(&taken->events.items[was], agent))
            was++;
        while (now < run->produced.events.count && !is_decision_of(run->produced.events.items[now], agent))
            now++;
        *found = parting_at(taken, run, was, now);
        if (!found->was || !found->now || !decisions_match(found->was, found->now))
            return found->was || found->now;
    }
}

/* The two lists match up to the first difference. After it, the first agent whose decisions differ is reported. */
bool wits_compare_decisions(const recorded_step *taken, const rerun *run, parting *found)
{
    uint32_t at = 0;
    for (parting pair; (pair = parting_at(taken, run, at, at)).was && pair.now && decisions_match(pair.was, pair.now);)
        at++;
    for (; at < taken->events.count || at < run->produced.events.count; at++) {
        parting pair = parting_at(taken, run, at, at);
        if ((pair.now && compare_agent(taken, run, pair.now->agent, found)) ||
            (pair.was && compare_agent(taken, run, pair.was->agent, found)))
            return true;
    }
    return false;
}

bool wits_compare_questions(const recorded_step *taken, const rerun *run)
{
    for (uint32_t i = 0; i < taken->answers.count; i++)
        if (!run->taken.items[i] && taken->answers.items[i].type != ENTRY_LOG)
            return false;
    return true;
}
