/* Counting a fight. All that could be used starts at zero, so that the record also says what never was. */
#include "cli/balance/fight.h"

#include "cli/balance/record.h"
#include "cli/print.h"
#include "cli/running/story.h"
#include "common/json.h"

#include <string.h>

enum {
    STEPS_BETWEEN_STOPS = 16
};

typedef struct counting {
    const game *play;
    json_t *fight;
    json_t *line_names;   /* by a bark line's id: its concept and its words */
    const char *departed; /* a team of which someone has left the level */
    pacing_record pacing;
    double farthest;   /* metres along the director's route */
    double squads_due; /* when they are next asked for their tactics */
    bool is_out_of_memory;
} counting;

static json_t *empty_fight(void)
{
    json_t *fight = json_object();
    for (section part = 0; part < SECTION_COUNT; part++) {
        json_t *empty = part == SECTION_OUTCOME   ? json_string("broken off")
                        : part < SECTION_WARNINGS ? json_object()
                                                  : json_array();
        if (json_object_set_new(fight, section_key(part), empty) != 0) {
            json_decref(fight);
            return NULL;
        }
    }
    return fight;
}

/* Keeps thousandths, and writes a whole number as one. */
static void add(counting *counts, section part, const char *name, double amount)
{
    json_t *numbers = json_object_get(counts->fight, section_key(part));
    json_t *key = json_from_text(name);
    const char *text = json_string_value(key);
    double sum = round((json_number_value(json_object_get(numbers, text)) + fmin(amount, 1e12)) * 1000) / 1000;
    json_t *number = sum == floor(sum) && fabs(sum) < 1e15 ? json_integer((json_int_t)sum) : json_real(sum);
    counts->is_out_of_memory |= json_object_set_new(numbers, text, number) != 0;
    json_decref(key);
}

static void add_for_team(counting *counts, const char *team, const char *measure, double amount)
{
    char name[256];
    if (!team)
        return;
    wits_format(name, sizeof name, "%.200s: %s", team, measure);
    add(counts, SECTION_MEASURES, name, amount);
}

static const char *text_in(wits_value row, const char *key)
{
    return wits_to_string(wits_table_get(wits_to_table(row), key), "");
}

/* ---- What there is to use ---- */

/* The list under the section's key has a row with a name for each. */
static void list_names(counting *counts, section part, const wits_table *owner)
{
    const wits_table *rows = wits_to_table(wits_table_get(owner, section_key(part)));
    for (size_t i = 0; i < wits_table_count(rows); i++)
        add(counts, part, text_in(wits_table_value(rows, i), "name"), 0);
}

static bool is_in_cast(const scenario *rules, const char *character)
{
    for (const cast_rule *each = rules->cast.items; each && each < rules->cast.items + rules->cast.count; each++)
        if (each->character.text && strcmp(each->character.text, character) == 0)
            return true;
    return false;
}

static void list_characters(counting *counts)
{
    wits_table *scripts = wits_describe_scripts(counts->play->ai);
    const wits_table *characters = wits_to_table(wits_table_get(scripts, "characters"));
    for (size_t i = 0; i < wits_table_count(characters); i++) {
        wits_value character = wits_table_value(characters, i);
        if (!is_in_cast(counts->play->rules, text_in(character, "name")))
            continue;
        list_names(counts, SECTION_GOALS, wits_to_table(character));
        list_names(counts, SECTION_ACTIONS, wits_to_table(character));
    }
    counts->is_out_of_memory |= !scripts;
    wits_table_release(scripts);
}

static void list_barks(counting *counts)
{
    wits_table *lines = wits_list_barks(counts->play->ai);
    for (size_t i = 0; i < wits_table_count(lines); i++) {
        wits_value line = wits_table_value(lines, i);
        char name[1024];
        wits_format(name, sizeof name, "%.200s: %.800s", text_in(line, "concept"), text_in(line, "text"));
        add(counts, SECTION_BARKS, text_in(line, "concept"), 0);
        add(counts, SECTION_LINES, name, 0);
        counts->is_out_of_memory |=
            json_object_set_new_nocheck(counts->line_names, text_in(line, "id"), json_from_text(name)) != 0;
    }
    counts->is_out_of_memory |= !lines;
    wits_table_release(lines);
}

/* A squad lists every tactic that one of its members knows. */
static void list_tactics(counting *counts)
{
    wits_table *squads = wits_list_squads(counts->play->ai);
    for (size_t i = 0; i < wits_table_count(squads); i++) {
        wits_table *squad = wits_describe_squad(counts->play->ai, wits_table_value(squads, i).as.id);
        list_names(counts, SECTION_TACTICS, squad);
        counts->is_out_of_memory |= !squad;
        wits_table_release(squad);
    }
    counts->is_out_of_memory |= !squads;
    counts->squads_due = counts->play->time + 1;
    wits_table_release(squads);
}

static void list_teams(counting *counts)
{
    static const char *const measures[] = {"standing", "dead", "shots", "damage taken"};
    const scenario *rules = counts->play->rules;
    for (int i = 0; i < rules->cast.count; i++)
        for (size_t k = 0; k < sizeof measures / sizeof *measures; k++)
            add_for_team(counts, rules->cast.items[i].team, measures[k], 0);
}

/* ---- What happens ---- */

static void count_event(counting *counts, const wits_event *event)
{
    if (event->type == WITS_EVENT_GOAL) {
        add(counts, SECTION_GOALS, event->name, 1);
    } else if (event->type == WITS_EVENT_ACTION_START) {
        add(counts, SECTION_ACTIONS, event->name, 1);
    } else if (event->type == WITS_EVENT_TACTIC) {
        add(counts, SECTION_TACTICS, event->name, 1);
    } else if (event->type == WITS_EVENT_BARK) {
        const json_t *line = json_object_get(counts->line_names, text_in(wits_nested(event->values), "line"));
        add(counts, SECTION_BARKS, event->name, 1);
        add(counts, SECTION_LINES, line ? json_string_value(line) : event->text, 1);
    }
}

static void count_happening(counting *counts, const happening *what)
{
    const game *play = counts->play;
    const char *team = what->body == NO_INDEX ? NULL : cast_of(play, &play->bodies[what->body])->team;
    if (what->type == HAPPENING_SHOT)
        add_for_team(counts, team, "shots", 1);
    else if (what->type == HAPPENING_HIT)
        add_for_team(counts, team, "damage taken", what->amount);
    else if (what->type == HAPPENING_DEATH)
        add_for_team(counts, team, "dead", 1);
    else if (what->type == HAPPENING_LEFT && team && play->time <= play->decided_at)
        counts->departed = team;
}

static void count_step(counting *counts)
{
    const game *play = counts->play;
    for (int i = 0; i < play->events.count; i++)
        count_event(counts, play->events.items[i]);
    for (int i = 0; i < play->happenings.count; i++)
        count_happening(counts, &play->happenings.items[i]);
    if (play->time >= counts->squads_due)
        list_tactics(counts);
    pacing_follow(&counts->pacing, play);
    if (play->rules->director.name.text)
        counts->farthest = fmax(counts->farthest, wits_progress(play->ai, WITS_NONE));
}

/* ---- How it ends ---- */

/* A thief who gets away leaves the guards alone on the level, but they have not won. */
static json_t *outcome_of(const counting *counts)
{
    const game *play = counts->play;
    if (isinf(play->decided_at))
        return json_string("undecided");
    if (play->rules->director.name.text)
        return json_string(play->route.arrived > 0 ? "reached safety" : "no player is left to lead");
    const char *winner = story_winner(play);
    bool got_away = counts->departed && (!winner || strcmp(winner, counts->departed) != 0);
    if (!winner && !got_away)
        return json_string("no team is left");
    char words[256];
    wits_format(words, sizeof words, "%.200s %s", got_away ? counts->departed : winner, got_away ? "got away" : "won");
    return json_from_text(words);
}

static bool add_message(json_t *fight, section part, const char *message)
{
    return json_array_append_new(json_object_get(fight, section_key(part)), json_from_text(message)) == 0;
}

/* Releases the list, of which each is a string or a table with a message. */
static void add_messages(counting *counts, section part, wits_table *list)
{
    for (size_t i = 0; i < wits_table_count(list); i++) {
        wits_value each = wits_table_value(list, i);
        counts->is_out_of_memory |= !add_message(counts->fight, part, wits_to_string(each, text_in(each, "message")));
    }
    counts->is_out_of_memory |= !list;
    wits_table_release(list);
}

static void count_ending(counting *counts, bool is_broken)
{
    const game *play = counts->play;
    if (is_broken)
        counts->is_out_of_memory |= !add_message(counts->fight, SECTION_ERRORS, play->fault);
    else
        counts->is_out_of_memory |= json_object_set_new(counts->fight, "outcome", outcome_of(counts)) != 0;
    add(counts, SECTION_MEASURES, play->rules->turns ? "turns" : "seconds", fmin(play->time, play->decided_at));
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        if (each->life == BODY_ALIVE)
            add_for_team(counts, cast_of(play, each)->team, "standing", 1);
    if (play->rules->director.name.text) {
        add(counts, SECTION_MEASURES, "metres along the route", counts->farthest);
        add(counts, SECTION_MEASURES, "spawned", counts->pacing.spawned);
        add(counts, SECTION_MEASURES, "most extras at once", counts->pacing.most_extras);
    }
    add_messages(counts, SECTION_WARNINGS, game_warnings(play));
    add_messages(counts, SECTION_ERRORS, wits_errors(play->ai));
}

json_t *fight_play(game *play, double seconds, fight_stop_fn should_stop, void *user)
{
    counting counts = {.play = play, .fight = empty_fight(), .line_names = json_object()};
    list_teams(&counts);
    list_characters(&counts);
    list_barks(&counts);
    bool is_broken = false;
    bool is_stopped = false;
    while (!is_broken && !is_stopped &&
           !(seconds >= 0 ? play->time + play->step_seconds / 2 > seconds : game_is_over(play))) {
        is_broken = !game_step(play);
        count_step(&counts);
        is_stopped = play->tick % STEPS_BETWEEN_STOPS == 0 && should_stop(user);
    }
    count_ending(&counts, is_broken);
    json_decref(counts.line_names);
    if (!is_stopped && !counts.is_out_of_memory)
        return counts.fight;
    json_decref(counts.fight);
    return NULL;
}

json_t *fight_refused(const char *cause)
{
    json_t *fight = empty_fight();
    if (add_message(fight, SECTION_ERRORS, cause))
        return fight;
    json_decref(fight);
    return NULL;
}
