/* Reading events, and the names of their types and fields. */
#include "runtime/runtime.h"

enum {
    HAS_POSITION = 1,
    HAS_OK = 2,
    HAS_VALUES = 4, /* even when they are empty */
    SUBJECT_IS_ARG = 8
};

static const struct {
    const char *name;
    unsigned fields;
} types[] = {
    [WITS_EVENT_MOVE] = {"move", HAS_POSITION | HAS_VALUES},
    [WITS_EVENT_ANIMATE] = {"animate", HAS_VALUES},
    [WITS_EVENT_USE] = {"use", HAS_VALUES},
    [WITS_EVENT_CANCEL] = {"cancel", 0},
    [WITS_EVENT_GOAL] = {"goal", 0},
    [WITS_EVENT_GOAL_STOP] = {"goal_stop", 0},
    [WITS_EVENT_PLAN] = {"plan", HAS_VALUES},
    [WITS_EVENT_ACTION_START] = {"action_start", SUBJECT_IS_ARG},
    [WITS_EVENT_ACTION_STOP] = {"action_stop", SUBJECT_IS_ARG},
    [WITS_EVENT_BARK] = {"bark", HAS_VALUES},
    [WITS_EVENT_RELOAD] = {"reload", HAS_OK},
    [WITS_EVENT_ERROR] = {"error", 0},
    [WITS_EVENT_CUSTOM] = {"custom", HAS_VALUES},
    [WITS_EVENT_AWARENESS] = {"awareness", 0},
    [WITS_EVENT_BARK_CUT] = {"bark_cut", HAS_VALUES},
    [WITS_EVENT_TACTIC] = {"tactic", HAS_VALUES},
    [WITS_EVENT_TACTIC_STOP] = {"tactic_stop", HAS_VALUES},
    [WITS_EVENT_ORDER] = {"order", HAS_VALUES},
    [WITS_EVENT_ORDER_STOP] = {"order_stop", HAS_VALUES},
    [WITS_EVENT_PHASE] = {"phase", HAS_VALUES},
    [WITS_EVENT_SPAWN] = {"spawn", HAS_POSITION | HAS_VALUES},
    [WITS_EVENT_DESPAWN] = {"despawn", 0},
};

const wits_event *wits_next_event_impl(wits_runtime *runtime)
{
    return wits_events_next(&runtime->systems->scene->events);
}

const char *wits_event_name(wits_event_type type)
{
    return (size_t)type < COUNT_OF(types) ? types[type].name : NULL;
}

wits_table *wits_describe_event(wits_runtime *runtime, const wits_event *event)
{
    if (!event || !wits_event_name(event->type)) {
        wits_runtime_fail(runtime, WITS_INVALID, "wits_describe_event: event has to come from wits_next_event");
        return NULL;
    }
    unsigned fields = types[event->type].fields;
    wits_table *out = wits_table_new(&runtime->memory);
    wits_table_add(out, "type", wits_string(types[event->type].name));
    wits_table_add(out, "time", wits_number(event->time));
    wits_table_add(out, "agent", value_from_id(event->agent));
    wits_table_add(out, "key", event->key ? wits_integer((int64_t)event->key) : wits_nil());
    wits_table_add(out, "command", value_from_id(event->command));
    wits_table_add(out, "object", value_from_id(event->object));
    wits_table_add(out, "position", fields & HAS_POSITION ? wits_vector(event->position) : wits_nil());
    wits_table_add(out, fields & SUBJECT_IS_ARG ? "arg" : "subject", event->subject);
    wits_table_add(out, "name", value_from_string(event->name));
    wits_table_add(out, "reason", value_from_string(event->reason));
    wits_table_add(out, "message", value_from_string(event->message));
    wits_table_add(out, "text", value_from_string(event->text));
    wits_table_add(out, "ok", fields & HAS_OK ? wits_boolean(event->ok) : wits_nil());
    wits_table_add(out, "values", event->values || (fields & HAS_VALUES) ? wits_nested(event->values) : wits_nil());
    return wits_runtime_finish_table(runtime, out, "wits_describe_event");
}
