/* Telling the story. A repeat is counted instead of told, for twice as long each time. */
#include "cli/running/story.h"

#include "cli/command.h"
#include "cli/script_output.h"
#include "support/utf8.h"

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

static const char *name_of(const story *teller, int who)
{
    return who == NO_INDEX ? "" : teller->play->bodies[who].name;
}

/* A script's text must not be able to steer the terminal. */
static const story_line *tell_as(story *teller, const char *name, const phrase *words)
{
    story_line *line = &teller->lines[teller->line_count++ % STORY_LINES_KEPT];
    line->tone = words->tone;
    line->time = teller->play->time;
    wits_format(line->text, sizeof line->text, STORY_LINE, fmin(line->time, 1e9), name, words->text);
    wits_utf8_clean(line->text, "");
    if (teller->out)
        print(teller->out, "%s\n", line->text);
    return line;
}

static void tell(story *teller, int who, const phrase *words)
{
    if (who == NO_INDEX || !cast_of(teller->play, &teller->play->bodies[who])->extra)
        tell_as(teller, name_of(teller, who), words);
}

/* A print may be longer than a line of the story, so only the copy that is kept is cut. */
static void tell_print(void *user, double time, const char *who, const char *words)
{
    story *teller = user;
    story_line *line = &teller->lines[teller->line_count++ % STORY_LINES_KEPT];
    *line = (story_line){.tone = TONE_PLAIN, .time = time};
    wits_format(line->text, sizeof line->text, STORY_LINE, time, who, words);
    wits_utf8_clean(line->text, "");
    if (teller->out || teller->prints_out)
        print(teller->out ? teller->out : teller->prints_out, STORY_LINE "\n", time, who, words);
}

/* A key is compared by as many bytes as fit, so it is cut at exactly that many. */
static void copy_key(char *key, size_t size, const char *whole)
{
    wits_format(key, size, "%.*s", (int)size - 1, whole);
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
    copy_key(oldest->key, sizeof oldest->key, key);
    return oldest;
}

/* `most_quiet` is the longest that this may go untold, in seconds. Returns whether it was told. */
static bool tell_unless_repeated(story *teller, int who, const char *key, double most_quiet, phrase *words)
{
    fold *last = find_fold(&teller->roles[who], key);
    double now = teller->play->time;
    if (now < last->told_at + fmin(last->quiet_for, most_quiet)) {
        last->untold++;
        return false;
    }
    if (last->untold)
        phrase_add(words, "  (%d more like this since %.1f)", last->untold, last->told_at);
    last->quiet_for = last->untold ? fmax(last->quiet_for, now - last->told_at) * 2 : first_quiet;
    last->told_at = now;
    last->untold = 0;
    tell(teller, who, words);
    return true;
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

/* The rest of a plan that is under way is not told again. */
static void tell_plan(story *teller, int who, const wits_event *event, phrase *words)
{
    role *part = &teller->roles[who];
    const wits_table *steps = wits_to_table(wits_table_get(event->values, "steps"));
    phrase actions = {0};
    for (size_t i = 0; i < wits_table_count(steps); i++)
        phrase_add(&actions, " %s",
                   wits_to_string(wits_table_get(wits_to_table(wits_table_value(steps, i)), "name"), ""));
    bool has_new_goal = strncmp(part->told_goal, event->name, sizeof part->told_goal - 1) != 0;
    bool is_the_rest = !has_new_goal && ends_with(part->steps, actions.text);
    copy_key(part->steps, sizeof part->steps, actions.text);
    if (is_the_rest && part->is_mid_plan)
        return;
    part->is_mid_plan = true;
    phrase_add(&actions, " for %s", event->name);
    /* A change of goal is news, unless the agent is going back and forth. */
    if (tell_unless_repeated(teller, who, actions.text, has_new_goal ? 3 : INFINITY, words)) {
        copy_key(part->told_goal, sizeof part->told_goal, event->name);
        part->has_news = true;
    }
}

/* Keeps what the live view shows and the summary counts. */
static void note_agent_event(story *teller, const narrator *voice, role *part, const wits_event *event)
{
    if (event->type == WITS_EVENT_GOAL) {
        copy_key(part->goal, sizeof part->goal, event->name);
        count(teller->goals, event->name);
    } else if (event->type == WITS_EVENT_GOAL_STOP && strncmp(part->goal, event->name, sizeof part->goal - 1) == 0) {
        part->goal[0] = '\0';
        part->is_mid_plan = false;
    } else if (event->type == WITS_EVENT_ACTION_START) {
        phrase subject = {0};
        narrate_value(voice, event->agent, &subject, "(", event->subject, ")");
        wits_format(part->action, sizeof part->action, "%.50s%.40s", event->name, subject.text);
        count(teller->actions, event->name);
    } else if (event->type == WITS_EVENT_ACTION_STOP) {
        part->action[0] = '\0';
    } else if (event->type == WITS_EVENT_BARK) {
        wits_format(part->speech, sizeof part->speech, "%s", event->text);
        part->speaks_until = event->time + fmax(wits_to_number(wits_table_get(event->values, "duration"), 0), 1.5);
        count(teller->concepts, event->name);
    } else if (event->type == WITS_EVENT_BARK_CUT) {
        part->speaks_until = event->time;
    } else if (event->type == WITS_EVENT_AWARENESS) {
        wits_format(part->awareness, sizeof part->awareness, "%s", event->name);
    } else if (event->type == WITS_EVENT_TACTIC) {
        count(teller->tactics, event->name);
    }
}

/* After a reload, the story prints repeated lines again. */
static void note_reload(story *teller, bool is_accepted)
{
    teller->reloads += is_accepted;
    teller->failed_reloads += !is_accepted;
    for (int i = 0; is_accepted && i < teller->play->body_count; i++) {
        memset(teller->roles[i].folds, 0, sizeof teller->roles[i].folds);
        teller->roles[i].is_mid_plan = false;
    }
}

static void tell_event(story *teller, const wits_event *event)
{
    const narrator voice = {teller->play->ai, teller->play, teller->pacing.extras};
    int who = (int)event->key - 1;
    phrase words = {0};
    narrate_event(&voice, event, &words);
    if (event->type == WITS_EVENT_RELOAD)
        note_reload(teller, event->ok);
    if (who != NO_INDEX)
        note_agent_event(teller, &voice, &teller->roles[who], event);
    if (!words.text[0])
        return;
    if (event->type == WITS_EVENT_PHASE || event->type == WITS_EVENT_SPAWN) {
        tell_as(teller, "director", &words);
    } else if (event->type == WITS_EVENT_RELOAD || event->type == WITS_EVENT_ERROR) {
        teller->banner = *tell_as(teller, name_of(teller, who), &words);
        while (words.more) {
            narrate_event(&voice, event, &words);
            tell_as(teller, name_of(teller, who), &words);
        }
    } else if (who != NO_INDEX && event->type == WITS_EVENT_PLAN) {
        tell_plan(teller, who, event, &words);
    } else if (who != NO_INDEX && event->type == WITS_EVENT_GOAL_STOP) {
        teller->roles[who].has_news |= tell_unless_repeated(teller, who, event->name, INFINITY, &words);
    } else if (who != NO_INDEX) {
        tell_unless_repeated(teller, who, words.text, INFINITY, &words);
    }
}

/* ---- The game's happenings ---- */

/* The first hit is told, and then each that costs another quarter of the body's health. */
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
    phrase words = {.tone = TONE_HARM};
    phrase_add(&words, "is hit%s%s (%s), down to %.0f%%", hit->other == NO_INDEX ? "" : " by ",
               name_of(teller, hit->other), hit->name ? hit->name : "damage", fmax(floor(left * 100), 1));
    tell(teller, hit->body, &words);
}

static void tell_happening(story *teller, const happening *what)
{
    const game *play = teller->play;
    phrase words = {.tone = what->type == HAPPENING_DEATH || (what->body == NO_INDEX && what->type != HAPPENING_TOLD)
                                ? TONE_HARM
                                : TONE_PLAIN};
    switch (what->type) {
    case HAPPENING_SHOT:
        if (teller->roles[what->body].shots++ == 0)
            phrase_add(&words, "opens fire");
        break;
    case HAPPENING_HIT:
        tell_hit(teller, what);
        break;
    case HAPPENING_DEATH:
        phrase_add(&words, "%s%s", what->other == NO_INDEX ? "dies" : "is killed by ", name_of(teller, what->other));
        if (what->other != NO_INDEX)
            teller->roles[what->other].kills++;
        break;
    case HAPPENING_AFFLICTED:
    case HAPPENING_CURED:
        phrase_add(&words, "is %s%s", what->type == HAPPENING_CURED ? "no longer " : "", what->name);
        break;
    case HAPPENING_LEFT:
        phrase_add(&words, "leaves");
        break;
    default:
        phrase_add(&words, "%s", what->tells ? what->tells : "");
        if (what->tells && what->type == HAPPENING_ANIMATION && what->thing != NO_INDEX)
            phrase_add(&words, " %s", play->things[what->thing].name);
        else if (what->tells && what->type == HAPPENING_ANIMATION && what->other != NO_INDEX &&
                 play->rules->animations.items[scenario_find(play->rules, RULE_ANIMATION, what->name)].needs_target)
            phrase_add(&words, " %s", what->other == what->body ? "itself" : name_of(teller, what->other));
    }
    if (words.text[0] && what->body != NO_INDEX)
        tell_unless_repeated(teller, what->body, words.text, INFINITY, &words);
    else if (words.text[0])
        tell(teller, NO_INDEX, &words);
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
    script_prints_tell(play->ai, &teller->prints_told, tell_print, teller);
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
    tell(teller, NO_INDEX, &(phrase){.text = "the game has gone back to here", .tone = TONE_GOOD});
}
