/* What the page may change: how time passes, which moment is shown, and whatever the game takes as input. */
#include "inspector/state.h"

#include <math.h>
#include <string.h>

#define SLOWEST (1.0 / 64)
#define FASTEST 16.0
#define MOST_STEPS 1000.0
#define LATEST 1e12
/* A longer frame, as after a breakpoint, does not count toward the page's timeout. */
#define LONGEST_FRAME 0.25

void answer_pace(wits_inspector *self, exchange *request)
{
    bool is_paused = exchange_number(request, "paused", 0, 1, self->pace.is_paused) != 0;
    double speed = exchange_number(request, "speed", SLOWEST, FASTEST, self->pace.speed);
    if (request->bad_argument)
        return;
    past *earlier = &self->earlier;
    if (!self->runtime && self->pace.is_paused && !is_paused && earlier->wanted >= earlier->to)
        past_seek(earlier, earlier->from);
    self->pace.is_paused = is_paused;
    self->pace.speed = speed;
}

/* Lets one step pass, or with `until` the steps up to that time. */
void answer_step(wits_inspector *self, exchange *request)
{
    double until = exchange_number(request, "until", 0, LATEST, -1);
    if (request->bad_argument)
        return;
    self->pace.is_paused = true;
    self->earlier.wanted = shown_time(self);
    double step = self->config.step_seconds;
    if (until < 0)
        self->pace.stepped += step;
    else
        self->pace.stepped = step * fmax(0, fmin(round((until - shown_time(self)) / step), MOST_STEPS));
}

/* Returns NULL, or why that moment cannot be shown. */
static const char *begin_seek(wits_inspector *self, double time, bool is_exact, wits_error *error)
{
    past *earlier = &self->earlier;
    double earliest = self->ring ? past_earliest(self->ring) : earlier->from;
    if (is_exact && time < earliest - MOMENT)
        return "that moment is no longer recorded";
    time = fmax(time, earliest);
    /* The game may have kept ticking although it was paused. */
    bool is_held = earlier->replay && time >= earlier->from && time < earlier->until &&
                   (time <= earlier->to || self->time <= earlier->to);
    if (self->runtime && !is_held && !past_open_ring(earlier, self->ring, time, error))
        return error->message;
    self->pace.is_paused = true;
    return past_seek(earlier, time) == WITS_OK ? NULL : "that moment cannot be replayed";
}

/* With `exact`, a moment that is out of reach is refused. Without it, the nearest one is shown. The answer comes when
 * it is shown, or with `wait=0` at once. */
void answer_seek(wits_inspector *self, exchange *request)
{
    wits_error error;
    double time = exchange_number(request, "time", 0, LATEST, 0);
    bool is_exact = exchange_number(request, "exact", 0, 1, 0) != 0;
    bool waits = exchange_number(request, "wait", 0, 1, 1) != 0;
    if (request->bad_argument)
        return;
    const char *refusal = request->is_begun ? NULL : begin_seek(self, time, is_exact, &error);
    if (refusal)
        exchange_refuse(request, HTTP_CONFLICT, refusal);
    else
        request->is_begun = request->waits = waits && self->earlier.is_seeking;
}

void answer_present(wits_inspector *self, exchange *request)
{
    if (self->runtime)
        past_close(&self->earlier);
    else
        exchange_refuse(request, HTTP_CONFLICT, "a recording has no present");
}

/* No name is the words as they are written. */
void answer_language(wits_inspector *self, exchange *request)
{
    const char *name = exchange_text(request, "name");
    if (!self->runtime || self->earlier.replay)
        exchange_refuse(request, HTTP_CONFLICT, "the past cannot be changed");
    else if (wits_set_language(self->runtime, *name ? name : NULL) != WITS_OK)
        exchange_refuse(request, HTTP_NOT_FOUND, wits_last_error(self->runtime));
}

static wits_vec3 read_point(wits_inspector *self, exchange *request, const char *x_name, const char *y_name)
{
    double x = exchange_number(request, x_name, -WITS_MAX_COORDINATE, WITS_MAX_COORDINATE, 0);
    double y = exchange_number(request, y_name, -WITS_MAX_COORDINATE, WITS_MAX_COORDINATE, 0);
    return projection_lift(&self->view, x, y);
}

static wits_input read_input(wits_inspector *self, exchange *request)
{
    static const char *const types[] = {"press", "release", "steer", "aim", "let_go", "drag", "turn", "rewind"};
    wits_input input = {.control = exchange_text(request, "control")};
    while (input.type < WITS_INPUT_REWIND && strcmp(types[input.type], exchange_text(request, "type")) != 0)
        input.type++;
    if (strcmp(types[input.type], exchange_text(request, "type")) != 0)
        request->bad_argument = "type";
    input.pointer = read_point(self, request, "x", "y");
    input.direction = read_point(self, request, "dx", "dy");
    input.object = exchange_id(request, "object");
    input.selected = exchange_id(request, "selected");
    input.time = exchange_number(request, "time", 0, LATEST, 0);
    return input;
}

static const char *give_input(wits_inspector *self, const wits_input *input)
{
    if (!self->runtime || !self->config.input)
        return "the game takes no input";
    bool lets_go = input->type == WITS_INPUT_LET_GO || input->type == WITS_INPUT_RELEASE;
    if (self->earlier.replay && !lets_go && input->type != WITS_INPUT_REWIND)
        return "the past cannot be changed";
    const char *refusal = self->config.input(self->config.user, input);
    follow_time(self);
    if (!refusal && input->type == WITS_INPUT_REWIND) {
        past_close(&self->earlier);
        self->pace.is_paused = false;
    }
    return refusal;
}

/* The game may refuse an input in ordinary play, so a refusal is a normal response and not an HTTP error. */
void answer_input(wits_inspector *self, exchange *request)
{
    wits_input input = read_input(self, request);
    const char *refusal = request->bad_argument ? NULL : give_input(self, &input);
    if (refusal)
        exchange_refuse(request, HTTP_OK, refusal);
}

static void resume_without_page(wits_inspector *self)
{
    self->pace = (playback){.speed = 1};
    past_close(&self->earlier);
    give_input(self, &(wits_input){.type = WITS_INPUT_LET_GO, .control = ""});
}

double controls_pass_time(wits_inspector *self, double seconds)
{
    playback *pace = &self->pace;
    pace->page_silence += fmin(seconds, LONGEST_FRAME);
    if (self->runtime && pace->page_in_control && pace->page_silence > self->config.page_timeout)
        resume_without_page(self);
    if (self->earlier.is_seeking)
        return 0;
    double passing = pace->stepped + (pace->is_paused ? 0 : seconds * pace->speed * self->config.time_scale);
    pace->stepped = 0;
    if (!self->earlier.replay)
        return passing;
    if (passing > 0 && !past_play(&self->earlier, passing)) {
        if (self->runtime)
            past_close(&self->earlier);
        else
            pace->is_paused = true;
    }
    return 0;
}
