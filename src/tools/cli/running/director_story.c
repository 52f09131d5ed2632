/* Following the director, and drawing its curve. */
#include "cli/running/director_story.h"

#include "cli/narrator.h"
#include "cli/print.h"

#include <ctype.h>
#include <string.h>

enum {
    CURVE_ROWS = 5,
    TIME_LABEL_EVERY = 15
};

static void halve_curve(pacing_record *record)
{
    for (size_t i = 0; i < CURVE_COLUMNS / 2; i++) {
        struct pacing_column first = record->columns[2 * i];
        struct pacing_column second = record->columns[2 * i + 1];
        record->columns[i] = (struct pacing_column){fmax(first.intensity, second.intensity), second.phase,
                                                    first.has_crowd || second.has_crowd};
    }
    memset(record->columns + CURVE_COLUMNS / 2, 0, sizeof record->columns / 2);
    record->halvings++;
}

static int column_now(const pacing_record *record, const game *play)
{
    return (int)ldexp(play->time, -record->halvings);
}

void pacing_follow(pacing_record *record, const game *play)
{
    if (!play->rules->director.name.text)
        return;
    while (column_now(record, play) >= CURVE_COLUMNS)
        halve_curve(record);
    struct pacing_column *column = &record->columns[column_now(record, play)];
    record->has_news = false;
    for (int i = 0; i < play->events.count; i++) {
        const wits_event *event = play->events.items[i];
        if (event->type == WITS_EVENT_PHASE)
            record->phase = isalnum((unsigned char)event->name[0]) ? event->name[0] : '?';
        record->has_news |= event->type == WITS_EVENT_PHASE;
        column->has_crowd |=
            event->type == WITS_EVENT_SPAWN && wits_to_number(wits_table_get(event->values, "size"), 0) >= CROWD;
        record->spawned += event->type == WITS_EVENT_SPAWN;
        record->despawned += event->type == WITS_EVENT_DESPAWN;
    }
    column->intensity = fmax(column->intensity, wits_intensity(play->ai, WITS_NONE));
    column->phase = record->phase;
    record->extras = 0;
    for (const body *each = play->bodies; each < play->bodies + play->body_count; each++)
        record->extras += each->life == BODY_ALIVE && cast_of(play, each)->extra;
    record->most_extras = record->extras > record->most_extras ? record->extras : record->most_extras;
}

static void print_curve(const pacing_record *record, int width, FILE *out)
{
    for (int row = CURVE_ROWS; row > 0; row--) {
        print(out, "  %6.1f |", (double)row / CURVE_ROWS);
        for (int i = 0; i < width; i++) {
            double height = record->columns[i].intensity * CURVE_ROWS - (row - 1);
            fputc(height > 0.5 ? '#' : height > 0 ? '.' : ' ', out);
        }
        fputs("|\n", out);
    }
    fputs("   phase |", out);
    for (int i = 0; i < width; i++)
        fputc(record->columns[i].phase ? record->columns[i].phase : ' ', out);
    fputs("|\n  crowds |", out);
    for (int i = 0; i < width; i++)
        fputc(record->columns[i].has_crowd ? '^' : ' ', out);
    fputs("|\n seconds  ", out);
    for (int i = 0; i < width; i += TIME_LABEL_EVERY)
        print(out, "%-*.0f", i + TIME_LABEL_EVERY < width ? TIME_LABEL_EVERY : 0, ldexp(i, record->halvings));
    fputc('\n', out);
}

void pacing_summarise(const pacing_record *record, const game *play, FILE *out)
{
    print(out, "\nOutcome after %.1f s: ", play->time);
    if (isinf(play->decided_at))
        print(out, "the players are %.0f m along the route.\n", wits_progress(play->ai, WITS_NONE));
    else if (play->route.arrived > 0)
        print(out, "%d reached safety, at %.1f s.\n", play->route.arrived, play->decided_at);
    else
        print(out, "no player is left to lead the way, since %.1f s.\n", play->decided_at);
    print(out, "  The director spawned %d and despawned %d. At most %d extras were alive at once.\n\nIntensity:\n",
          record->spawned, record->despawned, record->most_extras);
    print_curve(record, column_now(record, play) + 1, out);
}
