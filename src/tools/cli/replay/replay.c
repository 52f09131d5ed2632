/* `wits replay`: rerunning a recording without its game, to verify it, to ask why, or to ask what if. */
#include "cli/commands.h"
#include "cli/replay/internal.h"
#include "cli/report.h"
#include "cli/script_output.h"
#include "common/json.h"
#include "support/disk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static double number_in(const wits_table *table, const char *name)
{
    return wits_to_number(wits_table_get(table, name), 0);
}

static FILE *prints_out(const invocation *call)
{
    return option_given(call, "json") ? call->err : call->out;
}

/* ---- The report ---- */

static exit_status print_ending(const viewing *show, const wits_table *about)
{
    wits_replay_verdict state = wits_replay_state(show->replay);
    wits_table *errors = wits_errors(show->ai);
    json_t *given = json_pack(
        "{so so ss sf sb sb sb}", "about", json_from_table(about), "errors", json_from_table(errors), "version",
        wits_version(), "time", wits_replay_time(show->replay), "is_what_if", option_given(show->call, "scripts"),
        "is_astray", state == WITS_REPLAY_ASTRAY, "is_unanswered", state == WITS_REPLAY_UNANSWERED);
    wits_table_release(errors);
    return report_print(show->call, (report_request){.name = "replay", .given = given});
}

static exit_status report(const viewing *show)
{
    const invocation *call = show->call;
    wits_table *about = wits_replay_describe(show->replay);
    if (!about)
        return report_fault(call, "wits replay: out of memory");
    bool is_told = option_given(call, "json") ? json_print(json_from_table(about), 0, call->out)
                                              : print_ending(show, about) == EXIT_OK;
    double gaps = number_in(about, "gaps");
    exit_status status = is_told && number_in(about, "strays") == 0 ? EXIT_OK : EXIT_FAULT;
    wits_table_release(about);
    return gaps > 0
               ? report_fault(call, "%s: this file is damaged in %.0f place%s; the replay skips to the next snapshot",
                              call->operand, gaps, gaps == 1 ? "" : "s")
               : status;
}

/* ---- Playing it ---- */

static exit_status fail_to_trace(const invocation *call, const char *cause)
{
    return report_fault(call, "%s: the trace cannot be written: %s", option_text(call, "trace", ""), cause);
}

static void tell(const viewing *show, const wits_event *event)
{
    phrase words = {0};
    do {
        narrate_event(&(narrator){.ai = show->ai}, event, &words);
        if (!words.text[0])
            return;
        const char *who = event->type == WITS_EVENT_PHASE ? "director" : agent_label(show, event->agent);
        print(show->call->out, STORY_LINE "\n", event->time, who ? who : "", words.text);
    } while (words.more);
}

static exit_status play(viewing *show, FILE *trace)
{
    const invocation *call = show->call;
    bool tells = option_given(call, "story");
    exit_status status = EXIT_OK;
    while (status == EXIT_OK && !ferror(call->out) && wits_replay_step(show->replay)) {
        script_prints_show(show->ai, &show->prints_shown, prints_out(call));
        for (const wits_event *event; (event = wits_replay_next_event(show->replay));) {
            asking_hear(show, event);
            if (tells)
                tell(show, event);
            char who[256];
            const char *name = trace && wits_exists(show->ai, event->agent) ? agent_label(show, event->agent) : NULL;
            wits_format(who, sizeof who, "%s", name ? name : "");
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
    if (!option_given(call, "json") && !option_given(call, "extract")) {
        json_t *given =
            json_pack("{so so}", "about", about ? json_from_table(about) : NULL, "file", json_from_text(call->operand));
        report_print(call, (report_request){.name = "replay", .given = given});
    }
    wits_table_release(about);
    if (show->questions.to < from)
        return report_fault(call, "wits replay: the recording starts at %.2f s, after --at %g", from,
                            show->questions.to);
    if (option_given(call, "from") && wits_replay_seek(show->replay, option_number(call, "from", 0)) != WITS_OK)
        return report_faults(call, wits_last_error(show->ai));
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
    script_prints_summarise(show->ai, prints_out(call));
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
        status = report_faults(call, error.message);
    if (status == EXIT_OK) {
        show->ai = wits_replay_runtime(show->replay);
        show->questions.replay = show->replay;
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
