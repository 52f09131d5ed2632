/* One performance of a scenario by `wits run`. */
#include "cli/running/session.h"

#include "common/json.h"
#include "common/picture.h"
#include "support/clock.h"
#include "support/disk.h"

#include <errno.h>
#include <string.h>

exit_status performance_fail(performance *show, const char *where, const char *cause)
{
    if (show->fault.status == WITS_OK)
        wits_format(show->fault.message, sizeof show->fault.message, "%.1000s: %.1000s", where, cause);
    show->fault.status = WITS_INVALID;
    return EXIT_FAULT;
}

static exit_status fail_to_trace(performance *show, const char *why)
{
    char cause[256];
    wits_format(cause, sizeof cause, "the trace cannot be written: %s", why);
    return performance_fail(show, option_text(show->call, "trace", ""), cause);
}

static exit_status open_trace(performance *show)
{
    const char *path = option_text(show->call, "trace", NULL);
    if (show->trace)
        fclose(show->trace);
    show->trace = NULL;
    disk_result opened = path ? wits_disk_create_stream(NULL, path, &show->trace) : DISK_OK;
    return opened == DISK_OK ? EXIT_OK : fail_to_trace(show, disk_result_words(opened));
}

/* Without the memory for a picture the recording is still whole. */
static void picture_level(performance *show)
{
    if (show->play->recorder)
        picture_attach(show->play->ai, show->play->grid);
    show->pictured = show->play->redrawings;
}

/* A stage is traced in a replay of the last minute. The runtime stops the recorder as it is destroyed. */
static void keep_past(performance *show)
{
    wits_recorder_config ring = wits_default_recorder_config();
    ring.keep_seconds = CALLBACK_SECONDS;
    ring.snapshot_every = 2;
    show->questions.ring = option_given(show->call, "callback") ? wits_record(show->play->ai, &ring) : NULL;
}

static bool start_game(performance *show, wits_error *error)
{
    const invocation *call = show->call;
    wits_recorder_config recording = wits_default_recorder_config();
    recording.path = option_text(call, "record", NULL);
    game_options options = {.scenario = call->operand,
                            .map = option_text(call, "map", NULL),
                            .scripts = option_text(call, "scripts", NULL),
                            .language = option_text(call, "language", NULL),
                            .seed = option_integer(call, "seed", 1),
                            .watch = true,
                            .record = recording.path ? &recording : NULL};
    story teller = {0};
    game *play = game_create(&options, error);
    if (play && story_init(&teller, play)) {
        story_dispose(&show->teller);
        game_destroy(show->play);
        show->teller = teller;
        show->play = play;
        show->teller.prints_out = option_given(call, "json") ? call->err : NULL;
        if (option_given(call, "profile"))
            wits_set_clock(play->ai, clock_callback, NULL);
        keep_past(show);
        picture_level(show);
        return true;
    }
    if (play)
        *error = (wits_error){WITS_OUT_OF_MEMORY, "wits run: out of memory"};
    story_dispose(&teller);
    game_destroy(play);
    return false;
}

exit_status performance_open(performance *show, const invocation *call)
{
    *show = (performance){.call = call, .seconds = option_number(call, "seconds", -1)};
    if (strcmp(option_text(call, "trace", ""), "-") == 0)
        return report_usage(call, "--trace needs a file, since the story has the standard output");
    if (inquiry_read(&show->questions, call) != EXIT_OK)
        return EXIT_USAGE;
    if (option_given(call, "json") && !show->questions.is_asked)
        return report_usage(call, "--json goes with --why, --why-not, --callback, --sight, --hearing or --seeds");
    wits_error error;
    if (!start_game(show, &error))
        return report_faults(call, error.message);
    /* The trace is opened last, so that any other mistake leaves an earlier one as it was. */
    return inquiry_check(&show->questions, show->play) == EXIT_OK ? open_trace(show) : EXIT_USAGE;
}

bool performance_restart(performance *show, wits_error *error)
{
    if (!start_game(show, error))
        return false;
    open_trace(show);
    return true;
}

static exit_status follow_game(performance *show)
{
    const game *play = show->play;
    for (int i = 0; show->trace && i < play->events.count; i++) {
        const wits_event *event = play->events.items[i];
        if (!json_print_event(play->ai, event, event->key ? play->bodies[event->key - 1].name : NULL, show->trace))
            return fail_to_trace(show, strerror(errno));
    }
    if (play->redrawings != show->pictured)
        picture_level(show);
    story_follow(&show->teller);
    return EXIT_OK;
}

exit_status performance_step(performance *show)
{
    if (!game_step(show->play))
        return performance_fail(show, show->call->operand, show->play->fault);
    return follow_game(show) == EXIT_OK ? inquiry_ask(&show->questions, &show->teller) : EXIT_FAULT;
}

exit_status performance_idle(performance *show)
{
    game_idle(show->play);
    return follow_game(show);
}

/* A question about a later time keeps the run going. */
bool performance_is_over(const performance *show)
{
    const game *play = show->play;
    if (show->seconds >= 0)
        return play->time + play->step_seconds / 2 > show->seconds;
    return game_is_over(play) && (play->time >= play->rules->seconds || play->time >= show->questions.from);
}

exit_status performance_close(performance *show)
{
    if (show->trace && fclose(show->trace) != 0)
        fail_to_trace(show, strerror(errno));
    if (show->play && wits_recorder_stop(show->play->recorder) != WITS_OK)
        performance_fail(show, "wits run", wits_last_error(show->play->ai));
    story_dispose(&show->teller);
    game_destroy(show->play);
    return show->fault.status == WITS_OK ? EXIT_OK : report_fault(show->call, "%s", show->fault.message);
}
