/* `wits run --live` on a terminal: keeping the game in step with the clock, and taking keys. */
#include "cli/running/live.h"

#include "cli/running/view.h"
#include "rewind/rewind.h"
#include "support/array.h"
#include "support/clock.h"

#include <stdlib.h>
#include <string.h>

static const double frame_seconds = 0.04;
static const double slowest = 0.125, fastest = 16;
static const double rewind_by = 5, rewind_at_most = 300; /* seconds */

typedef struct session {
    performance *show;
    view seen;
    rewinder *past;
    double owed; /* game seconds that the clock is ahead */
    bool is_done;
    canvas page;
} session;

static bool locale_is_utf8(void)
{
    static const char *const names[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        if (value && *value)
            return strstr(value, "UTF-8") || strstr(value, "utf8") || strstr(value, "utf-8");
    }
    return false;
}

/* The scenario is read again too. If that fails, the current game continues. */
static void restart(session *live)
{
    wits_error error;
    view *seen = &live->seen;
    if (performance_restart(live->show, &error)) {
        *seen = (view){.selected = seen->selected < live->show->play->body_count ? seen->selected : NO_INDEX,
                       .speed = seen->speed,
                       .has_unicode = seen->has_unicode};
        rewinder_forget(live->past);
        return;
    }
    seen->complaint = (story_line){.tone = TONE_FAULT};
    wits_format(seen->complaint.text, sizeof seen->complaint.text, "restart failed: %.400s", error.message);
}

/* The game then continues with the current scripts. */
static void go_back(session *live)
{
    game *play = live->show->play;
    view *seen = &live->seen;
    if (rewinder_go_back(live->past, play, play->time - rewind_by)) {
        story_rewind(&live->show->teller);
        *seen = (view){.selected = seen->selected < play->body_count ? seen->selected : NO_INDEX,
                       .speed = seen->speed,
                       .is_paused = seen->is_paused,
                       .explains = seen->explains,
                       .has_unicode = seen->has_unicode};
        return;
    }
    seen->complaint = (story_line){.tone = TONE_FAULT};
    wits_format(seen->complaint.text, sizeof seen->complaint.text, "cannot go back: %.400s", play->fault);
}

static void take_key(session *live, int key)
{
    view *seen = &live->seen;
    if (key == ' ')
        seen->is_paused = !seen->is_paused;
    else if (key == '.')
        seen->is_paused = true;
    else if (key == '+' || key == '=' || key == '-')
        seen->speed = fmax(slowest, fmin(seen->speed * (key == '-' ? 0.5 : 2), fastest));
    else if (key == 'n' || key == '\t' || key == 'p')
        view_select(seen, live->show->play, key == 'p' ? -1 : 1);
    else if (key == 'w')
        seen->explains = !seen->explains;
    else if (key == 'r')
        restart(live);
    else if (key == 'b')
        go_back(live);
    live->owed += key == '.' ? 0.1 : 0;
    live->page.is_stale |= key == KEY_RESUMED;
    live->is_done = key == 'q' || key == KEY_INTERRUPT;
}

/* `move` is a step, or what stands in for one. */
static exit_status advance(session *live, exit_status (*move)(performance *))
{
    performance *show = live->show;
    int reloads = show->teller.reloads;
    exit_status status = move(show);
    view_follow(&live->seen, show->play);
    for (int i = 0; i < show->play->happenings.count; i++)
        if (show->play->happenings.items[i].type == HAPPENING_LEVEL && show->play->news.breaks_with_past)
            rewinder_forget(live->past);
    if (show->play->news.kind == NEWS_RESTART)
        restart(live);
    if (show->teller.reloads != reloads)
        live->seen.complaint.text[0] = '\0';
    return status;
}

/* The game continues after the scenario is over, so that there is still something to try an edit on. */
static exit_status catch_up(session *live)
{
    performance *show = live->show;
    exit_status status = live->seen.is_paused ? advance(live, performance_idle) : EXIT_OK;
    while (status == EXIT_OK && !live->is_done && live->owed >= show->play->step_seconds) {
        live->owed -= show->play->step_seconds;
        rewinder_note(live->past, show->play);
        status = advance(live, performance_step);
        live->seen.is_over = performance_is_over(show);
        live->is_done = live->seen.is_over && show->seconds >= 0;
    }
    return status;
}

exit_status live_play(performance *show, terminal *console)
{
    session *live = calloc(1, sizeof *live);
    if (!live || !(live->past = rewinder_create(rewind_at_most))) {
        free(live);
        return performance_fail(show, "wits run", "out of memory");
    }
    const char *no_colour = getenv("NO_COLOR");
    live->show = show;
    live->seen =
        (view){.selected = NO_INDEX, .speed = option_number(show->call, "speed", 1), .has_unicode = locale_is_utf8()};
    live->page.has_colour = !no_colour || !*no_colour;
    exit_status status = EXIT_OK;
    for (double before = clock_seconds(); status == EXIT_OK && !live->is_done;) {
        int columns = 0;
        int rows = 0;
        terminal_size(console, &columns, &rows);
        canvas_clear(&live->page, columns, rows);
        view_draw(&live->seen, &show->teller, &live->page);
        canvas_show(&live->page, show->call->out);
        take_key(live, terminal_key(console, before + frame_seconds - clock_seconds()));
        /* A machine that cannot keep up slows the game down, and does not pile up debt. */
        double now = clock_seconds();
        live->owed += live->seen.is_paused ? 0 : fmin(now - before, 4 * frame_seconds) * live->seen.speed;
        before = now;
        status = catch_up(live);
    }
    rewinder_destroy(live->past);
    free(live);
    return status;
}
