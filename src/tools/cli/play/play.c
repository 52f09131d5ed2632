/* `wits play`: a scenario, or a recording, in the inspector. */
#include "cli/commands.h"
#include "cli/play/controls.h"
#include "cli/play/desktop.h"
#include "cli/play/session.h"
#include "cli/system/terminal.h"
#include "support/clock.h"
#include "support/disk.h"

#include <stdlib.h>
#include <string.h>

static const double poll_seconds = 0.004;

static void draw_scenery(void *user, const wits_drawer *drawer)
{
    const session *sitting = user;
    scenery_draw(&sitting->set, sitting->play, drawer);
}

static wits_inspector_config config_for(const invocation *call)
{
    wits_inspector_config config = wits_default_inspector_config();
    config.title = call->operand;
    config.port = (uint32_t)option_integer(call, "port", 0);
    config.paused = option_given(call, "paused");
    config.page_timeout = config.paused ? INFINITY : config.page_timeout;
    return config;
}

static bool open_game(session *sitting)
{
    if (!session_start(sitting))
        return false;
    game *play = sitting->play;
    wits_inspector_config config = config_for(sitting->call);
    session_configure(sitting, &config);
    config.keep_seconds = SESSION_KEEP_SECONDS;
    config.user = sitting;
    config.draw = draw_scenery;
    config.describe = hands_describe;
    config.input = hands_take_input;
    sitting->inspector = wits_inspector_open(play->ai, play->grid, &config, &sitting->fault);
    return sitting->inspector && session_record(sitting);
}

static bool open_recording(session *sitting)
{
    wits_inspector_config config = config_for(sitting->call);
    sitting->inspector = wits_inspector_open_recording(sitting->call->operand, &config, &sitting->fault);
    return sitting->inspector != NULL;
}

static void announce(const session *sitting)
{
    const invocation *call = sitting->call;
    const char *address = wits_inspector_address(sitting->inspector);
    print(call->out, "Open %s\n", address);
    if (sitting->play)
        print(call->out, "A script under %s takes effect as soon as it is saved. ", sitting->play->scripts);
    fputs("Ctrl-C ends.\n", call->out);
    fflush(call->out);
    if (is_terminal(call->out) && !option_given(call, "no-browser"))
        desktop_open(address);
}

static bool serve(session *sitting)
{
    double began = clock_seconds();
    double end = began + option_number(sitting->call, "seconds", INFINITY);
    for (double before = began; !desktop_wants_end() && before < end;) {
        double now = clock_seconds();
        double passing = wits_inspector_poll(sitting->inspector, now - before);
        if (sitting->play && !session_pass_time(sitting, passing))
            return false;
        before = now;
        wits_clock_sleep(now + poll_seconds - clock_seconds());
    }
    return true;
}

/* Anything else is left for the scenario's reader to object to. */
static bool is_recording(const char *path)
{
    size_t length = strlen(path);
    disk_entry entry;
    return (length < 4 || strcmp(path + length - 4, ".lua") != 0) && wits_disk_inspect(NULL, path, &entry) == DISK_OK &&
           !entry.is_folder;
}

static exit_status play_operand(const invocation *call)
{
    static const char *const for_scenarios[] = {"map", "seed", "scripts", "language", "record"};
    bool replays = is_recording(call->operand);
    for (size_t i = 0; replays && i < sizeof for_scenarios / sizeof *for_scenarios; i++)
        if (option_given(call, for_scenarios[i]))
            return report_usage(call, "--%s goes with a scenario, not a recording", for_scenarios[i]);
    session *sitting = calloc(1, sizeof *sitting);
    if (!sitting)
        return report_fault(call, "wits play: out of memory");
    sitting->call = call;
    bool is_sound = replays ? open_recording(sitting) : open_game(sitting);
    if (is_sound) {
        desktop_catch_end();
        announce(sitting);
        is_sound = serve(sitting);
    }
    is_sound = session_end(sitting) && is_sound;
    exit_status status = is_sound ? EXIT_OK : report_faults(call, sitting->fault.message);
    free(sitting);
    return status;
}

static const option options[] = {
    {.name = "map", .type = OPTION_LEVEL, .value_name = "FILE", .help = "stage the cast on another level"},
    {.name = "seed", .type = OPTION_INTEGER, .value_name = "N", .help = "of everything random; default 1"},
    {.name = "scripts", .type = OPTION_SCRIPTS, .value_name = "PATH", .help = "use these in place of the scenario's"},
    {.name = "language", .type = OPTION_TEXT, .value_name = "NAME", .help = "say the lines in this wits.language"},
    {.name = "record", .type = OPTION_OUTPUT, .value_name = "FILE", .help = "record the game, to play or replay later"},
    {.name = "port",
     .type = OPTION_INTEGER,
     .value_name = "N",
     .help = "listen here; default a free one",
     .high = 65535},
    {.name = "paused", .type = OPTION_FLAG, .help = "start paused, and never go on without the page"},
    {.name = "no-browser", .type = OPTION_FLAG, .help = "only print the address"},
    {.name = "seconds",
     .type = OPTION_NUMBER,
     .value_name = "S",
     .help = "end after this long by the clock",
     .high = 1e7},
    {0},
};

const command play_command = {
    .name = "play",
    .operand = "SCENARIO",
    .summary = "Play a scenario in the browser, and see what its agents think",
    .details =
        "SCENARIO is a folder with a scenario.lua, such as examples/warehouse, or a recording. The page is served\n"
        "to this machine alone. A script that is saved meanwhile takes effect at once.",
    .options = options,
    .run = play_operand,
};
