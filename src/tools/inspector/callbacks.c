/* What the scripts' callbacks do: their prints, and traces of them. */
#include "inspector/state.h"

#include "common/json.h"
#include "support/clock.h"

#include <math.h>

#define LATEST 1e12

enum {
    MOST_PRINTS = 200,  /* in one answer */
    MOST_STRIDES = 1000 /* of a trace through one excerpt */
};

/* A recording's prints are those of the replay that has read it through, so they do not depend on the moment shown. */
void answer_prints(wits_inspector *self, exchange *request)
{
    wits_replay *reader = self->reader ? self->reader : self->read_through;
    wits_id agent = exchange_id(request, "id");
    wits_table *answer = wits_prints(reader ? wits_replay_runtime(reader) : self->runtime, 0);
    const wits_table *prints = wits_to_table(wits_table_get(answer, "prints"));
    json_t *newest = json_array();
    bool has_more = wits_to_number(wits_table_get(answer, "missed"), 0) > 0;
    for (size_t i = wits_table_count(prints); i-- > 0;) {
        const wits_table *row = wits_to_table(wits_table_value(prints, i));
        if (agent && wits_to_id(wits_table_get(row, "agent")) != agent)
            continue;
        if (json_array_size(newest) < MOST_PRINTS)
            json_array_append_new(newest, json_from_table(row));
        else
            has_more = true;
    }
    wits_table_release(answer);
    exchange_answer(request, json_pack("{so sb}", "prints", newest, "has_more", has_more));
}

static bool has_calls(const wits_table *trace)
{
    return wits_table_count(wits_to_table(wits_table_get(trace, "calls"))) > 0;
}

/* Releases the trace. The page lays it out from the fields, so the text is left out. */
static void send_trace(exchange *request, wits_runtime *asked, wits_table *trace)
{
    if (!trace) {
        exchange_refuse(request, HTTP_NOT_FOUND, wits_last_error(asked));
        return;
    }
    wits_table_set(trace, "text", wits_nil());
    exchange_answer(request, json_from_table(trace));
    wits_table_release(trace);
}

/* The past that a search looks back from: the one that is shown, or an excerpt of the live game's last minutes. NULL if
 * the request has been refused. */
static const past *find_history(wits_inspector *self, double before, exchange *request)
{
    past *searched = &self->searched;
    wits_error error;
    if (!request->is_begun) {
        past_close(searched);
        self->tracing = request->connection;
        self->traced_to = 0;
        if (!self->earlier.replay || (self->earlier.ring && !isinf(before))) {
            if (!past_open_ring(searched, self->ring, before - MOMENT, &error)) {
                exchange_refuse(request, HTTP_CONFLICT, error.message);
                return NULL;
            }
            past_seek(searched, before);
        }
    }
    const past *history = searched->replay ? searched : &self->earlier;
    if (history->replay && self->tracing == request->connection)
        return history;
    exchange_refuse(request, HTTP_CONFLICT, "another trace or moment has taken its place");
    return NULL;
}

/* Each trace goes on from where the last stopped, so a live game's is taken a few steps further in each poll. True once
 * little is left of it. */
static bool trace_on(wits_inspector *self, const past *history, wits_id agent, const char *name)
{
    uint64_t deadline = wits_clock_nanoseconds() + REPLAY_NANOSECONDS;
    double end = wits_replay_time(history->replay);
    double stride = fmax(self->config.step_seconds, (end - history->from) / MOST_STRIDES);
    for (double to; history->ring && (to = fmax(self->traced_to, history->from) + stride) < end - MOMENT;) {
        if (wits_clock_nanoseconds() > deadline)
            return false;
        wits_table *trace = wits_replay_trace(history->replay, agent, name, to, to);
        bool has_ended = wits_to_boolean(wits_table_get(trace, "astray"), true);
        wits_table_release(trace);
        self->traced_to = has_ended ? end : to;
    }
    return true;
}

/* What cannot be run now is looked for in the past. One request replays only from one snapshot to the next, so that the
 * game plays on in between. The page then asks again, with the answer's `from` as `before`, as far back as `until`. */
void answer_trace(wits_inspector *self, exchange *request)
{
    wits_id agent = exchange_id(request, "id");
    const char *name = exchange_text(request, "name");
    double before = exchange_number(request, "before", 0, LATEST, INFINITY);
    double until = exchange_number(request, "until", 0, LATEST, 0);
    if (request->bad_argument)
        return;
    if (isinf(before) && !request->is_begun && wits_exists(shown_runtime(self), agent)) {
        wits_table *trace = wits_trace(shown_runtime(self), agent, name);
        if (!trace || has_calls(trace)) {
            send_trace(request, shown_runtime(self), trace);
            return;
        }
        wits_table_release(trace);
    }
    const past *history = find_history(self, before, request);
    if (!history)
        return;
    request->is_begun = request->waits = history->is_seeking || !trace_on(self, history, agent, name);
    if (request->waits)
        return;
    wits_table *trace = wits_replay_trace(history->replay, agent, name, before - MOMENT, before);
    if (trace && history->ring && !history->is_first)
        wits_table_set(trace, "is_first", wits_table_get(trace, "astray"));
    bool is_over = !trace || has_calls(trace) || wits_to_boolean(wits_table_get(trace, "is_first"), true) ||
                   wits_to_number(wits_table_get(trace, "from"), 0) <= until;
    if (trace)
        wits_table_set(trace, "is_over", wits_boolean(is_over));
    send_trace(request, wits_replay_runtime(history->replay), trace);
    if (is_over)
        past_close(&self->searched);
}
