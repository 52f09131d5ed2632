/* One call between Godot and Wits: the objects and memory that it holds, and its failure. */
#include "binding.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static wits_error open_error;

const char *gd_open_error(void)
{
    return open_error.message;
}

/* With no message, the failure is silent. */
static void fail_with(gd_call *call, wits_status status, const char *message)
{
    if (call->status != WITS_OK)
        return;
    call->status = status;
    snprintf(call->message, sizeof call->message, "%s", message);
}

void gd_fail(gd_call *call, wits_status status, const char *format, ...)
{
    char message[512];
    int length = snprintf(message, sizeof message / 2, "%.200s: ", call->name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + length, sizeof message - (size_t)length, format, arguments);
    va_end(arguments);
    fail_with(call, status, message);
}

bool gd_check(gd_call *call, wits_status status)
{
    if (status == WITS_OK)
        return true;
    const gd_object *self = call->self;
    bool was_logged = status == WITS_SCRIPT_ERROR && self && self->errors_logged != call->errors_logged;
    if (was_logged || (status == WITS_STALE_ID && call->flags & GD_MAY_BE_LATE))
        fail_with(call, status, "");
    else if (self && self->class == &gd_grid_class)
        fail_with(call, status, wits_grid_last_error(self->handle));
    else if (call->runtime)
        fail_with(call, status, wits_last_error(call->runtime));
    else
        gd_fail(call, status, "failed with status %d", (int)status);
    return false;
}

bool gd_check_result(gd_call *call, bool is_there)
{
    wits_status status = is_there || !call->runtime ? WITS_OK : wits_last_status(call->runtime);
    if (!is_there && status == WITS_OK)
        gd_fail(call, WITS_OUT_OF_MEMORY, "out of memory");
    return gd_check(call, status) && is_there;
}

void *gd_room(gd_call *call, size_t count, size_t size)
{
    gd_scrap *scrap = count < SIZE_MAX / 2 / size ? calloc(1, sizeof *scrap + count * size) : NULL;
    if (!scrap) {
        gd_fail(call, WITS_OUT_OF_MEMORY, "out of memory");
        return NULL;
    }
    scrap->next = call->scraps;
    call->scraps = scrap;
    return scrap->room;
}

const void *gd_keep(gd_call *call, const void *record, size_t size)
{
    void *copy = gd_room(call, size, 1);
    return copy ? memcpy(copy, record, size) : NULL;
}

wits_table *gd_hold_table(gd_call *call, wits_table *table)
{
    if (gd_check_result(call, table) && gd_room(call, 0, 1))
        return call->scraps->table = table;
    wits_table_release(table);
    return NULL;
}

void *gd_give(gd_call *call, gd_object *object)
{
    if (!object->handle)
        gd_fail(call, WITS_INVALID, "the %s has been closed", object->class->name);
    else if (call->given_count == GD_MOST_NEEDS)
        gd_fail(call, WITS_LIMIT, "too many objects");
    else if (call->flags & GD_OUTSIDE && gd_is_busy(object))
        gd_fail(call, WITS_BUSY, "not allowed from inside a callback");
    else if (call->flags & GD_CHANGES && object->borrowed)
        gd_fail(call, WITS_INVALID, "a replay's runtime can be queried and drawn, but not changed");
    if (call->status != WITS_OK)
        return NULL;
    object->users++;
    call->given[call->given_count++] = object;
    if (!call->runtime)
        call->runtime = gd_runtime_of(object);
    return object->handle;
}

static void enter(gd_call *call, gd_object *object)
{
    object->users++;
    object->calls++;
    call->entered[call->entered_count++] = object;
    for (size_t i = 0; i < GD_MOST_NEEDS && object->needs[i].needed; i++)
        enter(call, object->needs[i].needed);
}

bool gd_ready(gd_call *call)
{
    for (size_t i = 0; i < call->given_count; i++)
        enter(call, call->given[i]);
    call->errors_logged = call->self ? call->self->errors_logged : 0;
    return call->status == WITS_OK;
}

void gd_begin_object(gd_call *call, const gd_class *class)
{
    call->made = malloc(sizeof *call->made);
    if (call->made)
        *call->made = (gd_object){.class = class, .users = 1};
    else
        gd_fail(call, WITS_OUT_OF_MEMORY, "out of memory");
}

void gd_finish_object(gd_call *call, void *handle, const wits_error *error)
{
    if (handle) {
        call->made->handle = handle;
        gd_set_needs(call->made, call->given, call->given_count);
        call->result = gd_new_instance(call->made);
    } else if (error) {
        fail_with(call, error->status, error->message);
    } else {
        gd_check_result(call, false);
    }
}

static void report(const gd_call *call)
{
    if (call->made)
        snprintf(open_error.message, sizeof open_error.message, "%.2047s", call->message);
    if (!call->message[0] || (call->made && call->made->errors_logged > 0))
        return;
    /* A callback would fail on every frame, and the runtime reports each error only once. */
    if (call->is_callback && call->runtime)
        wits_report_error(call->runtime, call->message);
    else
        godot.print_error(call->message, call->name, "addons/wits", 0, false);
}

void gd_end(gd_call *call)
{
    gd_free_scraps(&call->scraps);
    report(call);
    gd_drop(&call->result);
    gd_drop(&call->replaced);
    for (size_t i = 0; i < call->entered_count; i++)
        call->entered[i]->calls--;
    for (size_t i = 0; i < call->entered_count; i++) {
        gd_close_abandoned_dependents(call->entered[i]);
        gd_release(call->entered[i]);
    }
    for (size_t i = 0; i < call->given_count; i++)
        gd_release(call->given[i]);
    if (call->made)
        gd_release(call->made);
}

void gd_invoke(gd_call *call, const gd_slot *slot, variant *arguments, size_t count)
{
    *call = (gd_call){.name = slot->name, .runtime = gd_runtime_of(slot->owner), .is_callback = true};
    /* It may replace itself in the slot. */
    variant callable = gd_copy(&slot->callable);
    bool called = false;
    call->result = gd_send(&callable, "call", arguments, count, &called);
    gd_drop(&callable);
    if (!called)
        gd_fail(call, WITS_INVALID, "the Callable's object has been freed, or it does not take these %d arguments",
                (int)count);
}

wits_value gd_end_with_value(gd_call *call, gd_object *keeper, wits_value value)
{
    if (call->status != WITS_OK) {
        const char *message = gd_keep(call, call->message, strlen(call->message) + 1);
        value = wits_string(message ? message : "out of memory");
        call->message[0] = '\0';
    }
    gd_scrap *scraps = call->scraps;
    call->scraps = NULL;
    gd_end(call);
    gd_free_scraps(&keeper->answer);
    keeper->answer = scraps;
    return value;
}
