/* One sitting of `wits play`. */
#include "cli/play/session.h"

#include "cli/script_output.h"
#include "playground/player.h"
#include "support/clock.h"

/* Real seconds of stepping after which the page gets its turn, and the game is taken to be unable to keep up. */
static const double longest_stretch = 0.015;
static const double turns_per_second = 3;
static const double rounding = 1e-9; /* seconds that a sum of steps may be short by */
/* Between looks for a save, while no step is looking. */
static const double watch_seconds = 0.2;
/* Real seconds, and the share of them that snapshots for rewinding may take. */
static const double cheap_snapshot = 0.02, longest_gap = 5, snapshot_share = 0.02;

enum {
    CROWD = 50 /* bodies; with fewer, a slow snapshot means only that the machine is busy */
};

static bool fail(session *sitting, const char *why)
{
    sitting->fault.status = WITS_INVALID;
    wits_format(sitting->fault.message, sizeof sitting->fault.message, "%s", why);
    return false;
}

static bool stop_recording(session *sitting)
{
    wits_status status = sitting->recorder ? wits_recorder_stop(sitting->recorder) : WITS_OK;
    sitting->recorder = NULL;
    return status == WITS_OK || fail(sitting, wits_last_error(sitting->play->ai));
}

void session_configure(const session *sitting, wits_inspector_config *config)
{
    const game *play = sitting->play;
    config->title = play->rules->title ? play->rules->title : sitting->call->operand;
    config->step_seconds = play->step_seconds;
    config->time_scale = play->rules->turns ? turns_per_second : 1;
}

static void configure_inspector(const session *sitting)
{
    wits_inspector_config config = wits_default_inspector_config();
    session_configure(sitting, &config);
    wits_inspector_configure(sitting->inspector, &config);
}

static void tell_page(session *sitting, const char *words)
{
    wits_format(sitting->news.text, sizeof sitting->news.text, "%s", words);
    sitting->news.time = sitting->play->time;
    sitting->news.number++;
}

static void keep_player(const game *old, game *fresh)
{
    if (old->player.body != NO_INDEX && player_take(fresh, game_body_named(fresh, old->bodies[old->player.body].name)))
        player_take(fresh, player_default_body(fresh));
}

static void take_up(session *sitting)
{
    configure_inspector(sitting);
    sitting->set = (scenery){0};
    sitting->owed = 0;
    wits_inspector_watch(sitting->inspector, sitting->play->ai, sitting->play->grid);
}

static bool start_game(session *sitting, const wits_recorder_config *record)
{
    const invocation *call = sitting->call;
    game_options options = {.scenario = call->operand,
                            .map = option_text(call, "map", NULL),
                            .scripts = option_text(call, "scripts", NULL),
                            .language = option_text(call, "language", NULL),
                            .seed = option_integer(call, "seed", 1),
                            .watch = true,
                            .record = record};
    game *fresh = game_create(&options, &sitting->fault);
    rewinder *past = fresh ? rewinder_create(SESSION_KEEP_SECONDS) : NULL;
    if (!past) {
        if (fresh)
            fail(sitting, "wits play: out of memory");
        game_destroy(fresh);
        return false;
    }
    game *old = sitting->play;
    if (old) {
        /* The page may have chosen another language, which is refused only if the scripts have lost it. */
        wits_set_language(fresh->ai, wits_language(old->ai));
        stop_recording(sitting);
        keep_player(old, fresh);
        sitting->news.text[0] = '\0';
    }
    rewinder_destroy(sitting->past);
    sitting->play = fresh;
    sitting->prints_shown = 0;
    sitting->past = past;
    sitting->recorder = fresh->recorder;
    take_up(sitting);
    game_destroy(old);
    rewinder_note(past, fresh);
    return true;
}

bool session_start(session *sitting)
{
    return start_game(sitting, NULL);
}

/* A recording begins before anyone is added, so that edited starting facts can be tried on it. */
bool session_record(session *sitting)
{
    wits_recorder_config def = wits_default_recorder_config();
    def.path = option_text(sitting->call, "record", NULL);
    return !def.path || start_game(sitting, &def);
}

/* Snapshots of a crowd are expensive, so they are taken less often. */
static void keep_snapshot(session *sitting)
{
    double began = clock_seconds();
    if (began < sitting->snapshot_at)
        return;
    rewinder_note(sitting->past, sitting->play);
    double spent = clock_seconds() - began;
    bool is_expensive = sitting->play->body_count >= CROWD && spent > cheap_snapshot;
    sitting->snapshot_at = is_expensive ? began + fmin(spent / snapshot_share, longest_gap) : 0;
}

static void pass_events_on(session *sitting)
{
    const game *play = sitting->play;
    script_prints_show(play->ai, &sitting->prints_shown, sitting->call->err);
    for (int i = 0; i < play->events.count; i++) {
        const wits_event *event = play->events.items[i];
        wits_inspector_note(sitting->inspector, event);
        if (event->type == WITS_EVENT_RELOAD || event->type == WITS_EVENT_ERROR) {
            print(sitting->call->err, "%.1f: ", event->time);
            print_lines(sitting->call->err, "", event->message);
            script_traceback_show(event->values, "  from: ", sitting->call->err);
        }
    }
}

static bool step_once(session *sitting)
{
    game *play = sitting->play;
    if (!game_step(play))
        return fail(sitting, play->fault);
    pass_events_on(sitting);
    scenery_follow(&sitting->set, play);
    for (int i = 0; i < play->happenings.count; i++)
        if (play->happenings.items[i].type == HAPPENING_TOLD)
            tell_page(sitting, play->happenings.items[i].tells);
    keep_snapshot(sitting);
    return true;
}

static bool has_level_news(const game *play)
{
    for (int i = 0; i < play->happenings.count; i++)
        if (play->happenings.items[i].type == HAPPENING_LEVEL)
            return true;
    return false;
}

static bool take_level_news(session *sitting)
{
    struct game_news news = sitting->play->news;
    print(sitting->call->err, "%.1f: %s\n", sitting->play->time, news.text);
    if (news.breaks_with_past) {
        rewinder_forget(sitting->past);
        rewinder_note(sitting->past, sitting->play);
    }
    /* Should the files have broken again meanwhile, their next save is news too. */
    if (news.kind == NEWS_RESTART && !session_start(sitting))
        return true;
    if (news.kind == NEWS_RESTART && !session_record(sitting))
        return false;
    configure_inspector(sitting);
    tell_page(sitting, news.kind == NEWS_BROKEN ? "" : news.text);
    return true;
}

/* The game continues after the scenario is over, so that there is still something to try an edit on. */
bool session_pass_time(session *sitting, double seconds)
{
    game *play = sitting->play;
    double until = clock_seconds() + longest_stretch;
    /* A player's turn does not wait for the clock. */
    bool is_turn = play->rules->turns && play->player.has_acted && seconds > 0;
    sitting->owed = is_turn ? play->step_seconds : sitting->owed + seconds;
    while (sitting->owed >= play->step_seconds - rounding) {
        if (player_is_awaited(play) || clock_seconds() > until) {
            sitting->owed = 0;
            break;
        }
        sitting->owed -= play->step_seconds;
        if (!step_once(sitting))
            return false;
        sitting->watched_at = clock_seconds();
        if (has_level_news(play))
            return take_level_news(sitting);
    }
    if (clock_seconds() < sitting->watched_at + watch_seconds)
        return true;
    sitting->watched_at = clock_seconds();
    game_idle(play);
    pass_events_on(sitting);
    return !has_level_news(play) || take_level_news(sitting);
}

bool session_rewind(session *sitting, double time)
{
    if (time < rewinder_earliest(sitting->past) - sitting->play->step_seconds / 2)
        return fail(sitting, "the game cannot go back that far: its walls or bodies have been edited since, or it "
                             "has kept no snapshot");
    if (!rewinder_go_back(sitting->past, sitting->play, time))
        return fail(sitting, sitting->play->fault);
    take_up(sitting);
    return true;
}

bool session_end(session *sitting)
{
    wits_inspector_close(sitting->inspector);
    bool is_whole = stop_recording(sitting);
    rewinder_destroy(sitting->past);
    game_destroy(sitting->play);
    return is_whole;
}
