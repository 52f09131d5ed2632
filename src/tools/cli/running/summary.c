/* The summary that ends a run. */
#include "cli/running/story.h"

#include "cli/print.h"
#include "cli/script_output.h"

#include <string.h>

enum {
    MOST_ROWS = 24, /* of bodies */
    LINE_WIDTH = 100
};

static bool is_on_team(const game *play, int who, const char *team)
{
    const char *own_team = cast_of(play, &play->bodies[who])->team;
    return own_team && strcmp(own_team, team) == 0;
}

const char *story_winner(const game *play)
{
    const char *winner = NULL;
    for (int i = 0; !isinf(play->decided_at) && !winner && i < play->body_count; i++)
        winner = play->bodies[i].life == BODY_ALIVE ? cast_of(play, &play->bodies[i])->team : NULL;
    return winner;
}

static void print_outcome(const game *play, FILE *out)
{
    const char *winner = story_winner(play);
    int decimals = play->rules->turns ? 0 : 1;
    const char *unit = play->rules->turns ? "turns" : "s";
    print(out, "\nOutcome after %.*f %s: ", decimals, play->time, unit);
    if (winner)
        print(out, "only team \"%s\" is left, since %.*f %s.\n", winner, decimals, play->decided_at, unit);
    else
        fputs(isinf(play->decided_at) ? "undecided.\n" : "no team is left.\n", out);
    for (int i = 0; i < play->body_count; i++) {
        const char *team = cast_of(play, &play->bodies[i])->team;
        int first = 0;
        while (team && !is_on_team(play, first, team))
            first++;
        int members = 0;
        int standing = 0;
        for (int k = i; team && first == i && k < play->body_count; k++) {
            members += is_on_team(play, k, team);
            standing += is_on_team(play, k, team) && play->bodies[k].life == BODY_ALIVE;
        }
        if (members)
            print(out, "  %s: %d of %d standing\n", team, standing, members);
    }
}

static void print_bodies(const story *teller, FILE *out)
{
    const game *play = teller->play;
    print(out, "\n  %-14s %-14s %7s %6s %5s %6s\n", "who", "character", "health", "shots", "hits", "kills");
    int rows = 0;
    for (int i = 0; i < play->body_count; i++) {
        const body *each = &play->bodies[i];
        if (cast_of(play, each)->extra || ++rows > MOST_ROWS)
            continue;
        const role *part = &teller->roles[i];
        char health[32];
        snprintf(health, sizeof health, "%.0f", ceil(each->health));
        print(out, "  %-14s %-14s %7s %6d %5d %6d\n", each->name,
              each->is_agent ? cast_of(play, each)->character.text : "(scripted)",
              each->health == 0         ? "dead"
              : each->life == BODY_GONE ? "gone"
                                        : health,
              part->shots, part->hits, part->kills);
    }
    if (rows > MOST_ROWS)
        print(out, "  and %d more\n", rows - MOST_ROWS);
    fputc('\n', out);
}

static void print_counts(const char *title, json_t *counts, FILE *out)
{
    int column = print(out, "%-8s%s", title, json_object_size(counts) ? "" : " none");
    for (void *each = json_object_iter(counts); each;) {
        if (column + (int)strlen(json_object_iter_key(each)) > LINE_WIDTH)
            column = print(out, "\n%8s", "");
        column += print(out, " %s %lld", json_object_iter_key(each),
                        (long long)json_integer_value(json_object_iter_value(each)));
        each = json_object_iter_next(counts, each);
        column += print(out, "%s", each ? "," : "");
    }
    fputc('\n', out);
}

/* Prints a list of messages, each a string or a table with a count, and releases it. */
static size_t print_messages(const char *title, wits_table *list, FILE *out)
{
    size_t total = wits_table_count(list);
    if (total)
        print(out, "\n%s:\n", title);
    for (size_t i = 0; i < total; i++) {
        wits_value each = wits_table_value(list, i);
        double times = wits_to_number(wits_table_get(wits_to_table(each), "count"), 1);
        print(out, "  %s", wits_to_string(wits_table_get(wits_to_table(each), "message"), wits_to_string(each, "")));
        if (times > 1)
            print(out, " (%.0f times)", times);
        fputc('\n', out);
        script_traceback_show(wits_to_table(each), "    from: ", out);
    }
    wits_table_release(list);
    return total;
}

size_t story_summarise(const story *teller, FILE *out)
{
    if (teller->play->rules->director.name.text)
        pacing_summarise(&teller->pacing, teller->play, out);
    else
        print_outcome(teller->play, out);
    print_bodies(teller, out);
    print_counts("Goals:", teller->goals, out);
    print_counts("Actions:", teller->actions, out);
    if (json_object_size(teller->tactics) > 0)
        print_counts("Tactics:", teller->tactics, out);
    print_counts("Barks:", teller->concepts, out);
    if (teller->reloads || teller->failed_reloads)
        print(out, "Reloads: %d, and %d refused\n", teller->reloads, teller->failed_reloads);
    script_prints_summarise(teller->play->ai, out);
    print_messages("Warnings", game_warnings(teller->play), out);
    return print_messages("Script errors", wits_errors(teller->play->ai), out);
}
