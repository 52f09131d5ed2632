/* Telling the story. A repeat is counted instead of told, for twice as long each time. */
#include "cli/running/story.h"

#include "cli/command.h"
#include "support/utf8.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static const double first_quiet = 12; /* seconds */

bool story_init(story *teller, const game *play)
{
    *teller = (story){.play = play,
                      .roles = calloc((size_t)play->body_capacity, sizeof(role)),
                      .goals = json_object(),
                      .actions = json_object(),
                      .concepts = json_object(),
                      .tactics = json_object()};
    return teller->roles && teller->goals && teller->actions && teller->concepts && teller->tactics;
}

void story_dispose(story *teller)
{
    free(teller->roles);
    json_decref(teller->goals);
    json_decref(teller->actions);
    json_decref(teller->concepts);
    json_decref(teller->tactics);
    *teller = (story){0};
}

/* ---- Lines ---- */

typedef struct phrase {
    char text[STORY_LINE_SIZE - 64];
} phrase;

static void add(phrase *words, const char *format, ...) PRINTF_LIKE(2, 3);
static void add(phrase *words, const char *format, ...)
{
    size_t used = strlen(words->text);
    va_list values;
    va_start(values, format);
    wits_format_list(words->text + used, sizeof words->text - used, format, values);
    va_end(values);
}

static const char *name_of(const story *teller, int who)
{
    return who == NO_INDEX ? "" : teller->play->bodies[who].name;
}

/* A script's text must not be able to steer the terminal. */
static const story_line *tell_as(story *teller, const char *name, story_tone tone, const phrase *words)
{
    story_line *line = &teller->lines[teller->line_count++ % STORY_LINES_KEPT];
    line->tone = tone;
    line->time = teller->play->time;
    wits_format(line->text, sizeof line->text, "%6.1f  %-10s %s", fmin(line->time, 1e9), name, words->text);
    wits_utf8_clean(line->text, "");
    if (teller->out)
        print(teller->out, "%s\n", line->text);
    return line;
}

static void tell(story *teller, int who, story_tone tone, const phrase *words)
{
    if (who == NO_INDEX || !cast_of(teller->play, &teller->play->bodies[who])->extra)
        tell_as(teller, name_of(teller, who), tone, words);
}

static fold *find_fold(role *part, const char *key)
{
    fold *oldest = part->folds;
    for (fold *each = part->folds; each < part->folds + FOLDS_KEPT; each++) {
        if (strncmp(each->key, key, FOLD_KEY_SIZE - 1) == 0)
            return each;
        if (oldest->key[0] && (!each->key[0] || each->told_at < oldest->told_at))
            oldest = each;
    }
    *oldest = (fold){0};
    wits_format(oldest->key, sizeof oldest->key, "%.*s", FOLD_KEY_SIZE - 1, key);
    return oldest;
}

/* `most_quiet` is the longest that this may go untold, in seconds. Returns whether it was told. */
static bool tell_unless_repeated(story *teller, int who, story_tone tone, const char *key, double most_quiet,
                                 phrase *words)
{
    fold *last = find_fold(&teller->roles[who], key);
    double now = teller->play->time;
    if (now < last->told_at + fmin(last->quiet_for, most_quiet)) {
        last->untold++;
        return false;
    }
    if (last->untold)
        add(words, "  (%d more like this since %.1f)", last->untold, last->told_at);
    last->quiet_for = last->untold ? fmax(last->quiet_for, now - last->told_at) * 2 : first_quiet;
    last->told_at = now;
    last->untold = 0;
    tell(teller, who, tone, words);
    return true;
}

static void tell_folded(story *teller, int who, story_tone tone, phrase *words)
{
    tell_unless_repeated(teller, who, tone, words->text, INFINITY, words);
}

static void add_memory(const story *teller, int who, phrase *words, const char *before, wits_id id, const char *after)
{
    wits_table *agent = wits_describe(teller->play->ai, teller->play->bodies[who].id);
    const wits_table *memories = wits_to_table(wits_table_get(agent, "memories"));
    for (size_t i = 0; i < wits_table_count(memories); i++) {
        const wits_table *each = wits_to_table(wits_table_value(memories, i));
        const char *type = wits_to_string(wits_table_get(each, "type"), "memory");
        if (wits_table_get(each, "id").as.id == id)
            add(words, "%s%s%s", before, wits_to_string(wits_table_get(each, "kind"), type), after);
    }
    wits_table_release(agent);
}

/* A body or a thing by its name, a point by its coordinates, and one of `who`'s memories by its kind. */
static void add_reference(const story *teller, int who, phrase *words, const char *before, wits_value value,
                          const char *after)
{
    const char *name = value.type == WITS_ID ? game_name_of(teller->play, value.as.id) : wits_to_string(value, NULL);
    if (name)
        add(words, "%s%s%s", before, name, after);
    else if (value.type == WITS_ID)
        add_memory(teller, who, words, before, value.as.id, after);
    else if (value.type == WITS_VECTOR)
        add(words, "%s%.0f,%.0f%s", before, floor(value.as.vector.x), floor(value.as.vector.y), after);
}

static void count(json_t *counts, const char *name)
{
    json_int_t before = json_integer_value(json_object_get(counts, name));
    json_object_set_new_nocheck(counts, name, json_integer(before + 1));
}

/* ---- The runtime's events ---- */

static bool ends_with(const char *whole, const char *end)
{
    return strlen(whole) >= strlen(end) && strcmp(whole + strlen(whole) - strlen(end), end) == 0;
}

static void tell_plan(story *teller, int who, const wits_event *event)
{
    role *part = &teller->roles[who];
    const wits_table *steps = wits_to_table(wits_table_get(event->values, "steps"));
    phrase words = {""};
    phrase actions = {""};
    add(&words, "%s:", event->name);
    for (size_t i = 0; i < wits_table_count(steps); i++) {
        const wits_table *each = wits_to_table(wits_table_value(steps, i));
        const char *name = wits_to_string(wits_table_get(each, "name"), "");
        add(&actions, " %s", name);
        add(&words, "%s %s", i ? " >" : "", name);
        add_reference(teller, who, &words, "(", wits_table_get(each, "arg"), ")");
    }
    bool has_new_goal = strncmp(part->told_goal, event->name, sizeof part->told_goal - 1) != 0;
    bool is_the_rest = !has_new_goal && ends_with(part->steps, actions.text);
    wits_format(part->steps, sizeof part->steps, "%.*s", FOLD_KEY_SIZE - 1, actions.text);
    if (is_the_rest && part->is_mid_plan)
        return;
    part->is_mid_plan = true;
    add(&actions, " for %s", event->name);
    /* A change of goal is news, unless he is going back and forth. */
    if (tell_unless_repeated(teller, who, TONE_PLAIN, actions.text, has_new_goal ? 3 : INFINITY, &words)) {
        wits_format(part->told_goal, sizeof part->told_goal, "%s", event->name);
        part->has_news = true;
    }
}

static void tell_goal_stop(story *teller, int who, const wits_event *event)
{
    role *part = &teller->roles[who];
    if (strncmp(part->goal, event->name, sizeof part->goal - 1) == 0) {
        part->goal[0] = '\0';
        part->is_mid_plan = false;
    }
    if (strcmp(event->reason, "no_plan") != 0)
        return;
    phrase words = {""};
    add(&words, "has no plan for %s: %s", event->name, event->message ? event->message : "nothing leads there");
    part->has_news |= tell_unless_repeated(teller, who, TONE_QUIET, event->name, INFINITY, &words);
}

static void tell_action_stop(story *teller, int who, const wits_event *event)
{
    teller->roles[who].action[0] = '\0';
    if (strcmp(event->reason, "failed") != 0)
        return;
    phrase words = {""};
    add(&words, "fails to %s: %s", event->name, event->message ? event->message : "no reason is given");
    tell_folded(teller, who, TONE_QUIET, &words);
}

static void tell_bark(story *teller, int who, const wits_event *event)
{
    role *part = &teller->roles[who];
    phrase words = {""};
    add(&words, "\"%s\"", event->text);
    wits_format(part->speech, sizeof part->speech, "%s", event->text);
    part->speaks_until = event->time + fmax(wits_to_number(wits_table_get(event->values, "duration"), 0), 1.5);
    count(teller->concepts, event->name);
    tell_folded(teller, who, TONE_SPEECH, &words);
}

static void tell_tactic(story *teller, int who, const wits_event *event)
{
    const wits_table *roles = wits_to_table(wits_table_get(event->values, "roles"));
    phrase words = {""};
    add(&words, "calls %s", event->name);
    for (size_t i = 0; i < wits_table_count(roles); i++) {
        const wits_table *members = wits_to_table(wits_table_value(roles, i));
        if (wits_table_count(members) > 0)
            add(&words, "; %s:", wits_to_string(wits_table_key(roles, i), ""));
        for (size_t k = 0; k < wits_table_count(members); k++)
            add_reference(teller, who, &words, " ", wits_table_value(members, k), "");
    }
    count(teller->tactics, event->name);
    tell_folded(teller, who, TONE_PLAIN, &words);
}

/* For a tactic or an order that was not seen through. */
static void tell_setback(story *teller, int who, const wits_event *event)
{
    phrase words = {""};
    if (!event->message || strcmp(event->reason, "cancelled") == 0)
        return;
    if (event->type == WITS_EVENT_TACTIC_STOP)
        add(&words, "calls off %s: %s", event->name, event->message);
    else
        add(&words, "reports %s %s: %s", event->name, event->reason, event->message);
    tell_folded(teller, who, TONE_QUIET, &words);
}

static void tell_agent_event(story *teller, int who, const wits_event *event)
{
    role *part = &teller->roles[who];
    phrase words = {""};
    switch (event->type) {
    case WITS_EVENT_GOAL:
        wits_format(part->goal, sizeof part->goal, "%s", event->name);
        count(teller->goals, event->name);
        break;
    case WITS_EVENT_GOAL_STOP:
        tell_goal_stop(teller, who, event);
        break;
    case WITS_EVENT_PLAN:
        tell_plan(teller, who, event);
        break;
    case WITS_EVENT_ACTION_START:
        add_reference(teller, who, &words, "(", event->subject, ")");
        wits_format(part->action, sizeof part->action, "%.50s%.40s", event->name, words.text);
        count(teller->actions, event->name);
        break;
    case WITS_EVENT_ACTION_STOP:
        tell_action_stop(teller, who, event);
        break;
    case WITS_EVENT_BARK:
        tell_bark(teller, who, event);
        break;
    case WITS_EVENT_BARK_CUT:
        part->speaks_until = event->time;
        break;
    case WITS_EVENT_AWARENESS:
        wits_format(part->awareness, sizeof part->awareness, "%s", event->name);
        add(&words, "goes from %s to %s", event->reason ? event->reason : "nothing", event->name);
        add_reference(teller, who, &words, " (", event->subject, ")");
        tell_folded(teller, who, TONE_QUIET, &words);
        break;
    case WITS_EVENT_TACTIC:
        tell_tactic(teller, who, event);
        break;
    case WITS_EVENT_TACTIC_STOP:
    case WITS_EVENT_ORDER_STOP:
        tell_setback(teller, who, event);
        break;
    case WITS_EVENT_CUSTOM:
        add(&words, "emits %s", event->name);
        tell_folded(teller, who, TONE_QUIET, &words);
        break;
    default:
        break;
    }
}

/* A line for each of the message's lines; the first is the banner. */
static void tell_news(story *teller, int who, story_tone tone, const char *heading, const char *message)
{
    const char *rest = message ? message : "";
    do {
        phrase words = {""};
        size_t length = strcspn(rest, "\n");
        add(&words, "%s%s%.*s", heading, length ? ": " : "", (int)length, rest);
        const story_line *line = tell_as(teller, name_of(teller, who), tone, &words);
        if (!message || rest == message)
            teller->banner = *line;
        rest += length + (rest[length] != '\0');
    } while (*rest);
}

/* What the new rules do is told afresh. */
static void tell_reload(story *teller, const wits_event *event)
{
    if (!event->ok) {
        teller->failed_reloads++;
        tell_news(teller, NO_INDEX, TONE_FAULT, "reload failed, and the old rules go on", event->message);
        return;
    }
    teller->reloads++;
    tell_news(teller, NO_INDEX, TONE_GOOD, "the scripts were reloaded", NULL);
    for (int i = 0; i < teller->play->body_count; i++) {
        memset(teller->roles[i].folds, 0, sizeof teller->roles[i].folds);
        teller->roles[i].is_mid_plan = false;
    }
}

static void tell_event(story *teller, const wits_event *event)
{
    int who = (int)event->key - 1;
    phrase words = {""};
    if (pacing_phrase(&teller->pacing, teller->play, event, words.text, sizeof words.text))
        tell_as(teller, "director", event->type == WITS_EVENT_PHASE ? TONE_GOOD : TONE_PLAIN, &words);
    else if (event->type == WITS_EVENT_RELOAD)
        tell_reload(teller, event);
    else if (event->type == WITS_EVENT_ERROR)
        tell_news(teller, who, TONE_FAULT, "error", event->message);
    else if (who != NO_INDEX)
        tell_agent_event(teller, who, event);
}

/* ---- The game's happenings ---- */

/* The first hit is told, and then each that costs him another quarter of his health. */
static void tell_hit(story *teller, const happening *hit)
{
    const body *victim = &teller->play->bodies[hit->body];
    role *part = &teller->roles[hit->body];
    double full = build_of(teller->play, victim)->health;
    double left = isinf(full) ? 1 : victim->health / full;
    int quarter = 1 + (int)((1 - left) * 4);
    if (hit->other != NO_INDEX)
        teller->roles[hit->other].hits++;
    bool is_news = quarter > part->told_quarter && victim->life == BODY_ALIVE;
    part->told_quarter = quarter;
    if (!is_news)
        return;
    phrase words = {""};
    add(&words, "is hit%s%s (%s), down to %.0f%%", hit->other == NO_INDEX ? "" : " by ", name_of(teller, hit->other),
        hit->name ? hit->name : "damage", fmax(floor(left * 100), 1));
    tell(teller, hit->body, TONE_HARM, &words);
}

static void tell_happening(story *teller, const happening *what)
{
    const game *play = teller->play;
    phrase words = {""};
    switch (what->type) {
    case HAPPENING_SHOT:
        if (teller->roles[what->body].shots++ == 0)
            add(&words, "opens fire");
        break;
    case HAPPENING_HIT:
        tell_hit(teller, what);
        break;
    case HAPPENING_DEATH:
        add(&words, "%s%s", what->other == NO_INDEX ? "dies" : "is killed by ", name_of(teller, what->other));
        if (what->other != NO_INDEX)
            teller->roles[what->other].kills++;
        break;
    case HAPPENING_AFFLICTED:
    case HAPPENING_CURED:
        add(&words, "is %s%s", what->type == HAPPENING_CURED ? "no longer " : "", what->name);
        break;
    case HAPPENING_LEFT:
        add(&words, "leaves");
        break;
    default:
        add(&words, "%s", what->tells ? what->tells : "");
        if (what->tells && what->type == HAPPENING_ANIMATION && what->thing != NO_INDEX)
            add(&words, " %s", play->things[what->thing].name);
        else if (what->tells && what->type == HAPPENING_ANIMATION && what->other != NO_INDEX &&
                 play->rules->animations.items[scenario_find(play->rules, RULE_ANIMATION, what->name)].needs_target)
            add(&words, " %s", what->other == what->body ? "itself" : name_of(teller, what->other));
    }
    if (words.text[0] && what->body != NO_INDEX)
        tell_folded(teller, what->body, what->type == HAPPENING_DEATH ? TONE_HARM : TONE_PLAIN, &words);
    else if (words.text[0])
        tell(teller, NO_INDEX, TONE_HARM, &words);
}

void story_follow(story *teller)
{
    const game *play = teller->play;
    for (int i = 0; i < play->body_count; i++) {
        if (teller->roles[i].id != play->bodies[i].id)
            teller->roles[i] = (role){.id = play->bodies[i].id};
        teller->roles[i].has_news = false;
    }
    pacing_follow(&teller->pacing, play);
    for (int i = 0; i < play->happenings.count; i++)
        if (!play->happenings.items[i].is_quiet)
            tell_happening(teller, &play->happenings.items[i]);
    for (int i = 0; i < play->events.count; i++)
        tell_event(teller, play->events.items[i]);
}

void story_rewind(story *teller)
{
    const game *play = teller->play;
    memset(teller->roles, 0, (size_t)play->body_capacity * sizeof(role));
    for (int who = 0; who < play->body_count; who++) {
        role *part = &teller->roles[who];
        wits_table *now = play->bodies[who].is_agent ? wits_describe(play->ai, play->bodies[who].id) : NULL;
        part->id = play->bodies[who].id;
        wits_format(part->goal, sizeof part->goal, "%s", wits_to_string(wits_table_get(now, "goal"), ""));
        wits_format(part->action, sizeof part->action, "%s", wits_to_string(wits_table_get(now, "action"), ""));
        wits_table_release(now);
    }
    phrase words = {0};
    add(&words, "the game has gone back to here");
    tell(teller, NO_INDEX, TONE_GOOD, &words);
}
