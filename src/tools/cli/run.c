/* `wits run`: playing a scenario and telling its story. */
#include "cli/balance/seeds.h"
#include "cli/commands.h"
#include "cli/running/live.h"
#include "cli/script_output.h"
#include "support/clock.h"

#include <inttypes.h>

/* Seconds of real time between reports of progress. */
static const double progress_on_terminal = 0.5, progress_elsewhere = 5;

static void print_heading(const performance *show, FILE *out)
{
    const game *play = show->play;
    print(out, "%s, %s %s, seed %" PRIu64 "\n\n  time  who\n",
          play->rules->title ? play->rules->title : show->call->operand, play->is_staged ? "staged on" : "on",
          option_text(show->call, "map", play->rules->level_path), option_integer(show->call, "seed", 1));
}

/* Where the story is not on the same terminal, each report is written over the last. */
static void print_progress(const performance *show, bool in_place)
{
    double whole = show->seconds >= 0 ? show->seconds : show->play->rules->seconds;
    fflush(show->call->out);
    print(show->call->err, "wits run: %.0f of %.0f s (%.0f%%)", show->play->time, whole,
          fmin(100 * show->play->time / whole, 100));
    fputc(in_place ? '\r' : '\n', show->call->err);
    fflush(show->call->err);
}

static exit_status play_flat_out(performance *show)
{
    FILE *err = show->call->err;
    bool in_place = is_terminal(err) && !is_terminal(show->call->out);
    double interval = in_place ? progress_on_terminal : is_terminal(err) ? progress_elsewhere / 2 : progress_elsewhere;
    double report_at = clock_seconds() + interval;
    bool has_reported = false;
    exit_status status = EXIT_OK;
    while (status == EXIT_OK && !performance_is_over(show) && !ferror(show->call->out)) {
        status = performance_step(show);
        if (clock_seconds() < report_at)
            continue;
        print_progress(show, in_place);
        report_at = clock_seconds() + interval;
        has_reported = true;
    }
    if (in_place && has_reported)
        fprintf(err, "%48s\r", "");
    return status;
}

static exit_status play_in_real_time(performance *show)
{
    double start = clock_seconds();
    double speed = option_number(show->call, "speed", 1);
    exit_status status = EXIT_OK;
    while (status == EXIT_OK && !performance_is_over(show) && !ferror(show->call->out)) {
        status = performance_step(show);
        if (show->play->news.kind == NEWS_RESTART && performance_restart(show, &(wits_error){0})) {
            show->teller.out = option_given(show->call, "json") ? NULL : show->call->out;
            start = clock_seconds();
        }
        fflush(show->call->out);
        if (show->trace)
            fflush(show->trace);
        wits_clock_sleep(start + show->play->time / speed - clock_seconds());
    }
    return status;
}

static exit_status play(performance *show)
{
    const invocation *call = show->call;
    bool is_live = option_given(call, "live");
    terminal *console = is_live && !show->questions.is_asked ? terminal_open(call->out) : NULL;
    if (console) {
        exit_status status = live_play(show, console);
        terminal_close(console);
        return status;
    }
    if (!option_given(call, "json")) {
        print_heading(show, call->out);
        show->teller.out = call->out;
    }
    return is_live ? play_in_real_time(show) : play_flat_out(show);
}

/* The first of `names` that is given, or NULL. */
static const char *first_given(const invocation *call, const char *const *names)
{
    while (*names && !option_given(call, *names))
        names++;
    return *names;
}

static exit_status run_scenario(const invocation *call)
{
    static const char *const for_one[] = {"seed",    "language", "trace",   "record",  "live",
                                          "speed",   "why",      "why-not", "at",      "every",
                                          "profile", "callback", "sight",   "hearing", NULL};
    static const char *const for_many[] = {"jobs", "against", "results", NULL};
    bool is_many = option_given(call, "seeds");
    const char *misplaced = first_given(call, is_many ? for_one : for_many);
    if (misplaced)
        return report_usage(call, "--%s %s --seeds", misplaced,
                            is_many ? "is for one fight, and does not go with" : "goes with");
    if (is_many)
        return seeds_run(call);
    if (option_given(call, "speed") && !option_given(call, "live"))
        return report_usage(call, "--speed goes with --live");
    performance show;
    exit_status status = performance_open(&show, call);
    if (status == EXIT_OK)
        status = play(&show);
    if (status == EXIT_OK) {
        FILE *out = option_given(call, "json") ? call->err : call->out;
        size_t errors = story_summarise(&show.teller, out);
        if (option_given(call, "profile"))
            script_profile_show(show.play->ai, out);
        status = inquiry_close(&show.questions, show.play) != EXIT_OK || errors ? EXIT_FAULT : EXIT_OK;
    }
    return performance_close(&show) == EXIT_OK ? status : EXIT_FAULT;
}

static const option options[] = {
    {.name = "map", .type = OPTION_LEVEL, .value_name = "FILE", .help = "stage the cast on another level"},
    {.name = "seed", .type = OPTION_INTEGER, .value_name = "N", .help = "of everything random; default 1"},
    {.name = "seconds", .type = OPTION_NUMBER, .value_name = "S", .help = "play exactly this long", .high = 1e7},
    {.name = "trace", .type = OPTION_OUTPUT, .value_name = "FILE", .help = "write every event, as JSON Lines"},
    {.name = "record", .type = OPTION_OUTPUT, .value_name = "FILE", .help = "write a recording, for wits replay"},
    {.name = "scripts", .type = OPTION_SCRIPTS, .value_name = "PATH", .help = "use these in place of the scenario's"},
    {.name = "language", .type = OPTION_TEXT, .value_name = "NAME", .help = "say the lines in this wits.language"},
    {.name = "live", .type = OPTION_FLAG, .help = "play in real time, and draw the level on a terminal"},
    {.name = "speed",
     .type = OPTION_NUMBER,
     .value_name = "X",
     .help = "with --live: this many times as fast",
     .low = 0.125,
     .high = 16},
    {.name = "profile", .type = OPTION_FLAG, .help = "end with each callback's calls, instructions and time"},
    QUESTION_OPTIONS,
    {.name = "json", .type = OPTION_FLAG, .help = "print only the answers, or each seed's results, as JSON Lines"},
    {.name = "seeds",
     .type = OPTION_TEXT,
     .value_name = "A..B",
     .help = "play each of these, and report on them all; B alone is 1..B"},
    {.name = "jobs",
     .type = OPTION_INTEGER,
     .value_name = "N",
     .help = "with --seeds: fights at a time; default one for each core",
     .low = 1,
     .high = MOST_JOBS},
    {.name = "against",
     .type = OPTION_SCRIPTS,
     .value_name = "PATH",
     .help = "with --seeds: compare with these scripts"},
    {.name = "results",
     .type = OPTION_OUTPUT,
     .value_name = "FILE",
     .help = "with --seeds: keep each seed's results, for wits merge"},
    {0},
};

const command run_command = {
    .name = "run",
    .operand = "SCENARIO",
    .summary = "Play a scenario and tell its story",
    .details =
        "SCENARIO is a folder with a scenario.lua, such as examples/warehouse. It plays until its time is up or\n"
        "one team is left. A script that is saved meanwhile takes effect at once.\n\n"
        "With --seeds it plays many fights on all cores, and reports the outcomes, how often each goal, action,\n"
        "tactic and bark was used, and what never was. A save meanwhile then has no effect.",
    .options = options,
    .run = run_scenario,
};
