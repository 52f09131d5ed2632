/* Showing the scripts' prints, tracebacks and costs. */
#include "cli/script_output.h"

#include "cli/narrator.h"
#include "cli/print.h"
#include "support/text.h"

enum {
    MOST_SUMMARISED = 20
};

static const char *text_in(const wits_table *row, const char *key)
{
    return wits_to_string(wits_table_get(row, key), "");
}

static double number_in(const wits_table *row, const char *key)
{
    return wits_to_number(wits_table_get(row, key), 0);
}

static const wits_table *row_at(const wits_table *answer, const char *list, size_t index)
{
    return wits_to_table(
        wits_table_find(wits_to_table(wits_table_get(answer, list)), wits_integer((int64_t)index + 1)));
}

static void tell_row(const wits_table *row, print_teller tell, void *user)
{
    text line = {0};
    if (*text_in(row, "file"))
        wits_text_add(&line, "%s:%.0f: ", text_in(row, "file"), number_in(row, "line"));
    wits_text_add(&line, "%s", text_in(row, "text"));
    if (number_in(row, "since") < number_in(row, "time"))
        wits_text_add(&line, "  (%.0f times since %.1f)", number_in(row, "count"), number_in(row, "since"));
    else if (number_in(row, "count") > 1)
        wits_text_add(&line, "  (%.0f times)", number_in(row, "count"));
    tell(user, number_in(row, "time"), text_in(row, "name"), text_string(&line));
    wits_text_dispose(&line);
}

void script_prints_tell(wits_runtime *ai, uint64_t *after, print_teller tell, void *user)
{
    wits_table *answer = wits_prints(ai, *after);
    if (number_in(answer, "missed") > 0) {
        char line[80];
        wits_format(line, sizeof line, "(%.0f earlier prints are left out)", number_in(answer, "missed"));
        tell(user, number_in(row_at(answer, "prints", 0), "since"), "", line);
    }
    for (size_t i = 0; row_at(answer, "prints", i); i++)
        tell_row(row_at(answer, "prints", i), tell, user);
    *after = answer ? (uint64_t)number_in(answer, "latest") : *after;
    wits_table_release(answer);
}

static void show_with_time(void *out, double time, const char *who, const char *line)
{
    print(out, STORY_LINE "\n", time, who, line);
}

void script_prints_show(wits_runtime *ai, uint64_t *after, FILE *out)
{
    script_prints_tell(ai, after, show_with_time, out);
}

static void show_without_time(void *out, double time, const char *who, const char *line)
{
    (void)time, (void)who;
    print(out, "%s\n", line);
}

void script_prints_list(wits_runtime *ai, uint64_t *after, FILE *out)
{
    script_prints_tell(ai, after, show_without_time, out);
}

void script_prints_summarise(wits_runtime *ai, FILE *out)
{
    wits_table *answer = wits_prints(ai, 0);
    int repeated = 0;
    for (size_t i = 0; row_at(answer, "prints", i); i++) {
        const wits_table *row = row_at(answer, "prints", i);
        if (number_in(row, "count") < 2 || ++repeated > MOST_SUMMARISED)
            continue;
        if (repeated == 1)
            print(out, "\nRepeated prints:\n");
        tell_row(row, show_with_time, out);
    }
    if (repeated > MOST_SUMMARISED)
        print(out, "  and %d more\n", repeated - MOST_SUMMARISED);
    wits_table_release(answer);
}

void script_traceback_show(const wits_table *error, const char *margin, FILE *out)
{
    if (*text_in(error, "traceback"))
        print_lines(out, margin, text_in(error, "traceback"));
}

void script_profile_show(wits_runtime *ai, FILE *out)
{
    wits_table *profile = wits_take_profile(ai);
    print(out, "\nProfile: %.0f ticks took %.1f ms, and the worst %.2f ms.\n", number_in(profile, "ticks"),
          number_in(profile, "seconds") * 1e3, number_in(profile, "worst") * 1e3);
    print(out, "  %9s %13s %9s %9s  %s\n", "calls", "instructions", "per call", "ms", "callback");
    const wits_table *row;
    for (size_t i = 0; (row = row_at(profile, "callbacks", i)); i++)
        print(out, "  %9.0f %13.0f %9.0f %9.2f  %s (%s:%.0f)\n", number_in(row, "calls"),
              number_in(row, "instructions"), number_in(row, "instructions") / number_in(row, "calls"),
              number_in(row, "seconds") * 1e3, text_in(row, "name"), text_in(row, "file"), number_in(row, "line"));
    if (number_in(profile, "unlisted_callbacks") > 0)
        print(out, "  and %.0f cheaper ones\n", number_in(profile, "unlisted_callbacks"));
    wits_table_release(profile);
}
