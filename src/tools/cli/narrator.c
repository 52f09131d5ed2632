/* Putting the runtime's events into words. */
#include "cli/narrator.h"

#include <string.h>

void phrase_add(phrase *words, const char *format, ...)
{
    size_t used = strlen(words->text);
    va_list values;
    va_start(values, format);
    wits_format_list(words->text + used, sizeof words->text - used, format, values);
    va_end(values);
}

static const char *or_else(const char *given, const char *otherwise)
{
    return given ? given : otherwise;
}

static const char *text_in(const wits_table *table, const char *key, const char *otherwise)
{
    return wits_to_string(wits_table_get(table, key), otherwise);
}

static double number_in(const wits_event *event, const char *key)
{
    return wits_to_number(wits_table_get(event->values, key), 0);
}

/* In a game a body or a thing goes by its name, a point by its cell, and a memory by its kind. */
void narrate_value(const narrator *voice, wits_id agent, phrase *words, const char *before, wits_value value,
                   const char *after)
{
    const char *name = wits_to_string(value, NULL);
    if (!voice->play && value.type != WITS_NIL)
        name = wits_label(voice->ai, wits_exists(voice->ai, agent) ? agent : WITS_NONE, value);
    else if (value.type == WITS_ID)
        name = game_name_of(voice->play, value.as.id);
    wits_table *knower = !name && value.type == WITS_ID ? wits_describe(voice->ai, agent) : NULL;
    const wits_table *memories = wits_to_table(wits_table_get(knower, "memories"));
    for (size_t i = 0; i < wits_table_count(memories); i++) {
        const wits_table *each = wits_to_table(wits_table_value(memories, i));
        if (wits_table_get(each, "id").as.id == value.as.id)
            name = text_in(each, "kind", text_in(each, "type", "memory"));
    }
    if (name)
        phrase_add(words, "%s%s%s", before, name, after);
    else if (value.type == WITS_VECTOR)
        phrase_add(words, "%s%.0f,%.0f%s", before, floor(value.as.vector.x), floor(value.as.vector.y), after);
    wits_table_release(knower);
}

static void add_steps(const narrator *voice, const wits_event *plan, phrase *words)
{
    const wits_table *steps = wits_to_table(wits_table_get(plan->values, "steps"));
    for (size_t i = 0; i < wits_table_count(steps); i++) {
        const wits_table *each = wits_to_table(wits_table_value(steps, i));
        phrase_add(words, "%s %s", i ? " >" : "", text_in(each, "name", ""));
        narrate_value(voice, plan->agent, words, "(", wits_table_get(each, "arg"), ")");
    }
}

static void add_roles(const narrator *voice, const wits_event *tactic, phrase *words)
{
    const wits_table *roles = wits_to_table(wits_table_get(tactic->values, "roles"));
    for (size_t i = 0; i < wits_table_count(roles); i++) {
        const wits_table *members = wits_to_table(wits_table_value(roles, i));
        if (wits_table_count(members) > 0)
            phrase_add(words, "; %s:", wits_to_string(wits_table_key(roles, i), ""));
        for (size_t k = 0; k < wits_table_count(members); k++)
            narrate_value(voice, tactic->agent, words, " ", wits_table_value(members, k), "");
    }
}

/* A group is told once, and a small one of extras not at all. Only a game knows which are extras. */
static void add_spawn(const game *play, const wits_event *event, phrase *words)
{
    int cast = scenario_find(play->rules, RULE_CAST, event->name);
    double members = number_in(event, "size");
    if (number_in(event, "index") == 1 &&
        (cast == NO_INDEX || !play->rules->cast.items[cast].extra || members >= CROWD))
        phrase_add(words, "%s: %.0f %s, %.0f m %s", text_in(event->values, "population", ""), members, event->name,
                   fabs(number_in(event, "progress") - wits_progress(play->ai, WITS_NONE)),
                   text_in(event->values, "side", ""));
}

/* Each line of the message comes after the heading. */
static void add_fault(const char *heading, const char *message, phrase *words)
{
    const char *line = or_else(words->more, or_else(message, ""));
    size_t length = strcspn(line, "\n");
    phrase_add(words, "%s%s%.*s", heading, length ? ": " : "", (int)length, line);
    words->more = line[length] && line[length + 1] ? line + length + 1 : NULL;
}

/* The message, and then each line of the traceback. */
static void add_error(const wits_event *event, phrase *words)
{
    const char *traceback = text_in(event->values, "traceback", NULL);
    bool is_first = !words->more;
    if (traceback && is_first)
        phrase_add(words, "error: %s", or_else(event->message, ""));
    else
        add_fault(traceback ? "  from" : "error", event->message, words);
    words->more = traceback && is_first ? traceback : words->more;
}

/* The obstacle that a goal's stop tells of, or NULL if the agent has since found another. */
static const wits_table *find_obstacle(const wits_table *agent, const char *why)
{
    const wits_table *goals = wits_to_table(wits_table_get(agent, "goals"));
    for (size_t i = 0; i < wits_table_count(goals); i++) {
        const wits_table *found = wits_to_table(wits_table_get(wits_to_table(wits_table_value(goals, i)), "obstacle"));
        if (found && strcmp(text_in(found, "text", ""), why) == 0)
            return found;
    }
    return NULL;
}

/* Waiting for a cooldown or a token is part of ordinary play, so only the action that waits is told. */
static void add_no_plan(const narrator *voice, const wits_event *stop, phrase *words)
{
    const char *goal = or_else(stop->name, "");
    const char *why = or_else(stop->message, "nothing leads there");
    wits_table *agent = wits_exists(voice->ai, stop->agent) ? wits_describe(voice->ai, stop->agent) : NULL;
    const wits_table *found = find_obstacle(agent, why);
    const char *kind = text_in(found, "kind", "");
    const char *action = text_in(found, "action", "");
    double left = wits_to_number(wits_table_get(wits_to_table(wits_table_get(agent, "cooldowns")), action), INFINITY);
    if (strcmp(kind, "cooldown") == 0 && text_in(found, "reason", NULL) && !isinf(left))
        phrase_add(words, "puts off %s: %s is cooling down", goal, action);
    else if (strcmp(kind, "no_token") == 0)
        phrase_add(words, "puts off %s: %s needs a token", goal, action);
    else
        phrase_add(words, "has no plan for %s: %s", goal, why);
    wits_table_release(agent);
}

static story_tone tone_of(const wits_event *event)
{
    if (event->type == WITS_EVENT_PLAN || event->type == WITS_EVENT_TACTIC || event->type == WITS_EVENT_SPAWN)
        return TONE_PLAIN;
    if (event->type == WITS_EVENT_PHASE || (event->type == WITS_EVENT_RELOAD && event->ok))
        return TONE_GOOD;
    if (event->type == WITS_EVENT_RELOAD || event->type == WITS_EVENT_ERROR)
        return TONE_FAULT;
    return event->type == WITS_EVENT_BARK ? TONE_SPEECH : TONE_QUIET;
}

static bool has_gone_wrong(const char *reason)
{
    return strcmp(reason, "failed") == 0 || strcmp(reason, "error") == 0 || strcmp(reason, "refused") == 0;
}

void narrate_event(const narrator *voice, const wits_event *event, phrase *words)
{
    wits_event_type type = event->type;
    const char *name = or_else(event->name, "");
    const char *reason = or_else(event->reason, "nothing");
    bool is_setback = event->message && strcmp(reason, "cancelled") != 0;
    words->text[0] = '\0';
    words->tone = tone_of(event);
    if (type == WITS_EVENT_PLAN) {
        phrase_add(words, "%s:", name);
        add_steps(voice, event, words);
    } else if (type == WITS_EVENT_TACTIC) {
        phrase_add(words, "calls %s", name);
        add_roles(voice, event, words);
    } else if (type == WITS_EVENT_AWARENESS) {
        phrase_add(words, "goes from %s to %s", reason, name);
        narrate_value(voice, event->agent, words, " (", event->subject, ")");
    } else if (type == WITS_EVENT_GOAL_STOP && strcmp(reason, "no_plan") == 0) {
        add_no_plan(voice, event, words);
    } else if (type == WITS_EVENT_ACTION_STOP && strcmp(reason, "failed") == 0) {
        phrase_add(words, "fails to %s: %s", name, or_else(event->message, "no reason is given"));
    } else if (type == WITS_EVENT_TACTIC_STOP && is_setback) {
        phrase_add(words, "calls off %s: %s", name, event->message);
    } else if (type == WITS_EVENT_ORDER_STOP && is_setback) {
        phrase_add(words, "reports %s %s: %s", name, reason, event->message);
    } else if (!voice->play && event->reason && has_gone_wrong(reason)) {
        /* A recording has no summary of errors, so its story tells of everything that they stop. */
        phrase_add(words, "%s", name);
        narrate_value(voice, event->agent, words, "(", event->subject, ")");
        phrase_add(words, " %s%s%s", reason, event->message ? ": " : "", or_else(event->message, ""));
    } else if (type == WITS_EVENT_BARK) {
        phrase_add(words, "\"%s\"", or_else(event->text, ""));
    } else if (type == WITS_EVENT_CUSTOM) {
        phrase_add(words, "emits %s", name);
    } else if (type == WITS_EVENT_SPAWN && voice->play) {
        add_spawn(voice->play, event, words);
    } else if (type == WITS_EVENT_PHASE) {
        phrase_add(words, "== %s == %s (intensity %.2f, %.0f m along", name, or_else(event->message, ""),
                   number_in(event, "intensity"), number_in(event, "progress"));
        phrase_add(words, voice->play ? ", %d extras alive)" : ")", voice->extras);
    } else if (type == WITS_EVENT_RELOAD && event->ok) {
        phrase_add(words, "the scripts were reloaded");
    } else if (type == WITS_EVENT_ERROR) {
        add_error(event, words);
    } else if (type == WITS_EVENT_RELOAD) {
        add_fault("reload failed, and the old rules go on", event->message, words);
    }
}
