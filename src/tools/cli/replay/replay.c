/* `wits replay`: rerunning a recording without its game, to verify it, to ask why, or to ask what if. */
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/replay/internal.h"
#include "support/disk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    EDITS_NAMED = 8
};

static double number_in(const wits_table *table, const char *name)
{
    return wits_to_number(wits_table_get(table, name), 0);
}

static const char *text_in(const wits_table *table, const char *name)
{
    return wits_to_string(wits_table_get(table, name), "");
}

static const wits_table *table_in(const wits_table *table, const char *name)
{
    return wits_to_table(wits_table_get(table, name));
}

static const char *plural(double count)
{
    return count == 1 ? "" : "s";
}

/* ---- The report ---- */

static void print_heading(const viewing *show, const wits_table *about)
{
    FILE *out = show->call->out;
    double loads = number_in(about, "loads");
    fprintf(out, "%s: %.2f to %.2f s in %.0f steps, recorded by Wits %s with the scripts of %s\n", show->call->operand,
            number_in(about, "from"), number_in(about, "to"), number_in(about, "steps"), text_in(about, "release"),
            text_in(about, "scripts"));
    if (loads > 0)
        fprintf(out, "The game loads a save %.0f time%s, and its clock may then go back.\n", loads, plural(loads));
    if (wits_to_boolean(wits_table_get(about, "cut_short"), false))
        fputs("It was not stopped, or is cut short: it plays up to its last whole step.\n", out);
}

static void print_edits(const wits_table *edits, FILE *out)
{
    static const char *const lists[] = {"changed", "added", "removed"};
    size_t total = 0;
    for (size_t list = 0; list < sizeof lists / sizeof *lists; list++) {
        const wits_table *rows = table_in(edits, lists[list]);
        size_t count = wits_table_count(rows);
        for (size_t i = 0; i < count && i < EDITS_NAMED; i++) {
            const wits_table *row = wits_to_table(wits_table_value(rows, i));
            fprintf(out, "%s%s%s %s", i ? "" : lists[list], i ? ", " : ": ", text_in(row, "kind"),
                    text_in(row, "name"));
        }
        if (count > EDITS_NAMED)
            fprintf(out, " and %lu more", (unsigned long)(count - EDITS_NAMED));
        fputs(count > 0 ? "\n" : "", out);
        total += count;
    }
    fputs(total > 0 ? "" : "The edit changes no definition.\n", out);
}

static void print_what_if(const viewing *show, const wits_table *about)
{
    FILE *out = show->call->out;
    const wits_table *difference = table_in(about, "difference");
    wits_replay_verdict state = wits_replay_state(show->replay);
    double guesses = number_in(about, "unanswered");
    print_edits(table_in(about, "edits"), out);
    fputs("\n", out);
    if (!difference)
        fprintf(out, "No decision differs, up to the end at %.2f s.\n", wits_replay_time(show->replay));
    if (!difference && guesses > 0)
        fprintf(out,
                "This is not certain: the recording has no answer to %.0f ray%s and path cost%s that the edited "
                "scripts ask for.\n",
                guesses, plural(guesses), plural(guesses));
    if (state == WITS_REPLAY_ASTRAY)
        fputs("No decision differs before the point where even the recorded scripts cannot be rerun:\n", out);
    if (state == WITS_REPLAY_UNANSWERED)
        fputs("No decision differs before this:\n", out);
    if (difference)
        fprintf(out, "%s\n\nFrom here on the recorded world no longer applies, so the replay stops.\n",
                text_in(difference, "text"));
}

static void print_verdict(const viewing *show, const wits_table *about)
{
    FILE *out = show->call->out;
    double strays = number_in(about, "strays");
    if (strays == 0) {
        fputs("Verified: the rerun asks what the game was asked, and gives every event that it got.\n", out);
        return;
    }
    fprintf(out, "Not verified: the rerun goes astray %.0f time%s, and takes up again at the next snapshot.\n%s\n",
            strays, plural(strays), text_in(table_in(about, "difference"), "text"));
    if (strcmp(text_in(about, "release"), wits_version()) != 0)
        fprintf(out,
                "This is Wits %s, which may well decide otherwise. The events that are told are the recorded ones.\n",
                wits_version());
    else
        fputs("A callback that changes a file local can do this: the game's wits_warnings names those.\n", out);
}

static void print_errors(const viewing *show)
{
    wits_table *errors = wits_errors(show->ai);
    for (size_t i = 0; i < wits_table_count(errors); i++) {
        const wits_table *row = wits_to_table(wits_table_value(errors, i));
        fprintf(show->call->out, "error: %s (%.0f time%s)\n", text_in(row, "message"), number_in(row, "count"),
                plural(number_in(row, "count")));
    }
    wits_table_release(errors);
}

static exit_status report(const viewing *show)
{
    const invocation *call = show->call;
    wits_table *about = wits_replay_describe(show->replay);
    if (!about)
        return report_fault(call, "wits replay: out of memory");
    if (option_given(call, "json")) {
        json_print(json_from_table(about), 0, call->out);
    } else {
        (option_given(call, "scripts") ? print_what_if : print_verdict)(show, about);
        print_errors(show);
    }
    double gaps = number_in(about, "gaps");
    exit_status status = number_in(about, "strays") > 0 ? EXIT_FAULT : EXIT_OK;
    wits_table_release(about);
    return gaps > 0
               ? report_fault(call, "%s: this file is damaged in %.0f place%s; the replay skips to the next snapshot",
                              call->operand, gaps, plural(gaps))
               : status;
}

/* ---- Playing it ---- */

static exit_status fail_to_trace(const invocation *call, const char *cause)
{
    return report_fault(call, "%s: the trace cannot be written: %s", option_text(call, "trace", ""), cause);
}

static exit_status play(viewing *show, FILE *trace)
{
    const invocation *call = show->call;
    bool tells = option_given(call, "story");
    exit_status status = EXIT_OK;
    while (status == EXIT_OK && !ferror(call->out) && wits_replay_step(show->replay)) {
        for (const wits_event *event; (event = wits_replay_next_event(show->replay));) {
            asking_hear(show, event);
            if (tells)
                telling_tell(show, event);
            char who[256];
            const char *name = trace && wits_exists(show->ai, event->agent) ? telling_name(show, event->agent) : NULL;
            snprintf(who, sizeof who, "%s", name ? name : "");
            if (trace && !json_print_event(show->ai, event, name ? who : NULL, trace))
                return fail_to_trace(call, strerror(errno));
        }
        status = asking_ask(show);
    }
    return status;
}

static exit_status begin(viewing *show)
{
    const invocation *call = show->call;
    wits_table *about = wits_replay_describe(show->replay);
    double from = number_in(about, "from");
    if (!option_given(call, "json") && !option_given(call, "extract"))
        print_heading(show, about);
    wits_table_release(about);
    if (show->questions.to < from)
        return report_fault(call, "wits replay: the recording starts at %.2f s, after --at %g", from,
                            show->questions.to);
    if (option_given(call, "from") && wits_replay_seek(show->replay, option_number(call, "from", 0)) != WITS_OK)
        return report_fault(call, "%s", wits_last_error(show->ai));
    return EXIT_OK;
}

static exit_status watch(viewing *show)
{
    const invocation *call = show->call;
    exit_status status = begin(show);
    if (status != EXIT_OK)
        return status;
    if (option_given(call, "extract"))
        return extract_scripts(show, option_text(call, "extract", ""));
    FILE *trace = NULL;
    const char *path = option_text(call, "trace", NULL);
    disk_result opened = path ? wits_disk_create_stream(NULL, path, &trace) : DISK_OK;
    if (opened != DISK_OK)
        return fail_to_trace(call, disk_result_words(opened));
    status = play(show, trace);
    if (trace && fclose(trace) != 0 && status == EXIT_OK)
        status = fail_to_trace(call, strerror(errno));
    if (status != EXIT_OK)
        return status;
    status = asking_end(show);
    return report(show) == EXIT_OK ? status : EXIT_FAULT;
}

static exit_status replay_recording(const invocation *call)
{
    if (option_given(call, "extract") && option_given(call, "scripts"))
        return report_usage(call, "--extract writes the recorded scripts, and does not go with --scripts");
    if (option_given(call, "story") && option_given(call, "json"))
        return report_usage(call, "--story does not go with --json; --trace writes the events as JSON");
    viewing *show = calloc(1, sizeof *show);
    if (!show)
        return report_fault(call, "wits replay: out of memory");
    show->call = call;
    wits_replay_config config = wits_default_replay_config();
    config.path = call->operand;
    config.scripts = option_text(call, "scripts", NULL);
    wits_error error;
    exit_status status = asking_begin(show);
    if (status == EXIT_OK && !(show->replay = wits_replay_open(&config, &error)))
        status = report_fault(call, "%s", error.message);
    if (status == EXIT_OK) {
        show->ai = wits_replay_runtime(show->replay);
        status = watch(show);
    }
    wits_replay_close(show->replay);
    free(show);
    return status;
}

static const option options[] = {
    {.name = "scripts",
     .type = OPTION_SCRIPTS,
     .value_name = "PATH",
     .help = "what if: the first decision that these change"},
    {.name = "from",
     .type = OPTION_NUMBER,
     .value_name = "T",
     .help = "start at this time; --scripts take over at the snapshot before",
     .high = 1e12},
    {.name = "story", .type = OPTION_FLAG, .help = "tell the plans, lines, failures and errors"},
    {.name = "trace", .type = OPTION_OUTPUT, .value_name = "FILE", .help = "write every recorded event, as JSON Lines"},
    QUESTION_OPTIONS,
    {.name = "json", .type = OPTION_FLAG, .help = "print the answers and then the report, as JSON Lines"},
    {.name = "extract",
     .type = OPTION_TEXT,
     .value_name = "DIR",
     .help = "only write the recorded scripts to a new folder"},
    {0},
};

const command replay_command = {
    .name = "replay",
    .operand = "FILE",
    .summary = "Rerun a recording: verify it, ask why, or ask what if",
    .details =
        "FILE is a recording from any game, or from wits run --record. With --scripts it is rerun under those too,\n"
        "up to the first decision that they change.",
    .options = options,
    .run = replay_recording,
};
