/* Following a call through the hook's events, and noting the values of each line.
 *
 * An error that a script catches skips the events of returning, so the depth is always read from the stack itself. */
#include "script/tracing/run.h"

#include "support/format.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    SHOWN_RESULTS = 4
};

int wits_trace_stack_depth(lua_State *lua, int guess)
{
    lua_Debug frame;
    while (lua_getstack(lua, guess, &frame))
        guess++;
    while (guess > 0 && !lua_getstack(lua, guess - 1, &frame))
        guess--;
    return guess;
}

/* ---- Lines ---- */

/* NULL past the limits. */
static traced_line *line_of(const traced_frame *frame)
{
    const traced_function *function = frame->function;
    uint32_t index = function ? frame->line - function->first : 0;
    return function && index < function->lines.count ? &function->lines.items[index] : NULL;
}

static void begin_pass(traced_frame *frame, uint32_t number)
{
    frame->line = number;
    traced_line *line = line_of(frame);
    if (!line)
        return;
    if (line->count <= TRACED_PASSES && line->latest.length > 0)
        wits_text_add(&line->earlier, "%s\n", text_string(&line->latest));
    line->count++;
    wits_text_clear(&line->latest);
}

static bool has_note(const text *pass, const text *note)
{
    const char *all = text_string(pass);
    for (const char *at = all; (at = strstr(at, text_string(note))); at++)
        if ((at == all || at[-1] == ' ') && (at[note->length] == ';' || !at[note->length]))
            return true;
    return false;
}

/* Adds the run's `value` to the frame's running line. */
static void note(traced_run *run, const traced_frame *frame)
{
    traced_line *line = line_of(frame);
    run->failed |= run->value.failed;
    if (!line || line->latest.length > TRACED_PASS_BYTES || has_note(&line->latest, &run->value))
        return;
    wits_text_add(&line->latest, "%s%s", line->latest.length > 0 ? "; " : "", text_string(&run->value));
    if (line->latest.length > TRACED_PASS_BYTES)
        wits_text_add(&line->latest, "; ...");
    run->failed |= line->latest.failed || line->earlier.failed;
}

/* Sets the run's `value` to "name = value", for the value on top of the stack. */
static void write_binding(traced_run *run, lua_State *lua, const char *name)
{
    wits_text_clear(&run->value);
    wits_text_add(&run->value, "%.96s = ", name);
    wits_trace_write_lua(run->bound, lua, -1, &run->value);
}

/* Lua's own variables have names in brackets, and the unnamed ones come last. */
static void note_changed_locals(traced_run *run, lua_State *lua, const lua_Debug *event, traced_frame *frame)
{
    int count = 0;
    for (const char *name; count < TRACED_LOCALS && (name = lua_getlocal(lua, event, count + 1)); lua_pop(lua, 1)) {
        uint64_t *known = &frame->locals[count++];
        if (name[0] == '(' || strcmp(name, "_") == 0 || lua_isfunction(lua, -1)) {
            *known = 0;
            continue;
        }
        write_binding(run, lua, name);
        uint64_t hash = hash_bytes(text_string(&run->value), run->value.length);
        if (hash != *known)
            note(run, frame);
        *known = hash;
    }
    memset(frame->locals + count, 0, (size_t)(TRACED_LOCALS - count) * sizeof *frame->locals);
}

/* ---- Script functions ---- */

/* NULL for one that has no file, and past the limits. */
static traced_function *find_function(traced_run *run, lua_State *lua, const lua_Debug *event)
{
    const script_file *file = wits_sandbox_file_of(lua, event);
    traced_function *found = run->functions;
    for (; found < run->functions + run->function_count; found++)
        if (found->file == file && (int)found->first == event->linedefined &&
            (int)found->last == event->lastlinedefined)
            return found;
    run->is_cut |= run->function_count == TRACED_FUNCTIONS;
    if (!file || run->function_count == TRACED_FUNCTIONS)
        return NULL;
    *found = (traced_function){
        .file = file, .first = (uint32_t)event->linedefined, .last = (uint32_t)event->lastlinedefined};
    uint32_t count = found->last - found->first + 1;
    run->is_cut |= count > TRACED_LINES;
    count = count < TRACED_LINES ? count : TRACED_LINES;
    if (!array_reserve(run->memory, &found->lines, count)) {
        run->failed = true;
        return NULL;
    }
    while (found->lines.count < count)
        found->lines.items[found->lines.count++] = (traced_line){0, {.memory = run->memory}, {.memory = run->memory}};
    wits_format(found->name, sizeof found->name, "%s", event->name ? event->name : "");
    run->function_count++;
    return found;
}

/* The numbers, strings and flags that it takes from outside, such as a file's constants. */
static void note_upvalues(traced_run *run, lua_State *lua, lua_Debug *event, const traced_frame *frame)
{
    lua_getinfo(lua, "f", event);
    const char *name;
    for (int i = 1; (name = lua_getupvalue(lua, -1, i)); i++, lua_pop(lua, 1)) {
        if (!lua_isstring(lua, -1) && !lua_isboolean(lua, -1))
            continue;
        write_binding(run, lua, name);
        note(run, frame);
    }
    lua_pop(lua, 1);
}

static void enter_script(traced_run *run, lua_State *lua, lua_Debug *event, traced_frame *frame)
{
    if (!(frame->function = find_function(run, lua, event)))
        return;
    begin_pass(frame, frame->function->first);
    frame->is_starting = true;
    note_changed_locals(run, lua, event, frame);
    note_upvalues(run, lua, event, frame);
}

static void leave_script(traced_run *run, lua_State *lua, lua_Debug *event, traced_frame *frame)
{
    note_changed_locals(run, lua, event, frame);
    wits_text_clear(&run->value);
    for (int i = 0; i < event->ntransfer && i < SHOWN_RESULTS && lua_getlocal(lua, event, event->ftransfer + i); i++) {
        wits_text_add(&run->value, "%s", i ? ", " : "returns ");
        wits_trace_write_lua(run->bound, lua, -1, &run->value);
        lua_pop(lua, 1);
    }
    if (event->ntransfer > 0)
        note(run, frame);
}

/* ---- Library functions, whose results are what a script learns of the game ---- */

/* Writes what the caller knows the object on top of the stack as: one of its locals, or the way that it got it. */
static void write_owner(traced_run *run, lua_State *lua, const traced_frame *caller)
{
    lua_Debug frame;
    const char *known = NULL;
    const char *name;
    lua_getstack(lua, 1, &frame);
    for (int i = 1; !known && (name = lua_getlocal(lua, &frame, i)); i++, lua_pop(lua, 1))
        known = name[0] != '(' && lua_rawequal(lua, -1, -2) ? name : NULL;
    for (uint32_t age = 1; !known && age <= TRACED_PATHS; age++) {
        const traced_path *path = &caller->paths[(caller->path_count - age) % TRACED_PATHS];
        known = path->object == lua_topointer(lua, -1) ? path->words : NULL;
    }
    if (known && *known)
        wits_text_add(&run->value, "%s", known);
    else
        wits_trace_write_lua(run->bound, lua, -1, &run->value);
}

/* Writes "agent.target" or "post.props[2]". */
static void write_member(traced_run *run, lua_State *lua, const lua_Debug *event)
{
    if (!lua_getlocal(lua, event, 2))
        return;
    size_t length = lua_type(lua, -1) == LUA_TSTRING ? (size_t)lua_rawlen(lua, -1) : 0;
    if (length > 0 && strspn(lua_tostring(lua, -1), NAME_CHARACTERS) == length) {
        wits_text_add(&run->value, ".%.96s", lua_tostring(lua, -1));
    } else {
        wits_text_add(&run->value, "[");
        wits_trace_write_lua(run->bound, lua, -1, &run->value);
        wits_text_add(&run->value, "]");
    }
    lua_pop(lua, 1);
}

static void enter_library(traced_run *run, lua_State *lua, const lua_Debug *event, traced_frame *frame,
                          const traced_frame *caller)
{
    const char *name = event->name ? event->name : "";
    bool is_operator = strcmp(event->namewhat, "metamethod") == 0;
    bool is_assignment = is_operator && strcmp(name, "newindex") == 0;
    bool is_member = is_assignment || (is_operator && strcmp(name, "index") == 0);
    bool is_method = strcmp(event->namewhat, "method") == 0;
    wits_text_clear(&run->value);
    if ((is_member || is_method) && lua_getlocal(lua, event, 1)) {
        bool is_ours = lua_type(lua, -1) == LUA_TUSERDATA;
        if (is_ours)
            write_owner(run, lua, caller);
        lua_pop(lua, 1);
        if (is_ours && is_member)
            write_member(run, lua, event);
        else if (is_ours)
            wits_text_add(&run->value, ":%s()", name);
    } else if (strcmp(event->namewhat, "field") == 0) {
        wits_text_add(&run->value, "%s()", name);
    }
    if (!is_assignment) {
        wits_format(frame->label, sizeof frame->label, "%s", text_string(&run->value));
    } else if (run->value.length > 0 && lua_getlocal(lua, event, 3)) {
        wits_text_add(&run->value, " becomes ");
        wits_trace_write_lua(run->bound, lua, -1, &run->value);
        lua_pop(lua, 1);
        note(run, caller);
    }
}

/* A method, or a member such as agent.facts, is only a step on the way to a value. */
static void leave_library(traced_run *run, lua_State *lua, const lua_Debug *event, const traced_frame *frame,
                          traced_frame *caller)
{
    if (event->ntransfer == 0 || !lua_getlocal(lua, event, event->ftransfer))
        return;
    wits_value value = wits_nil();
    bool is_userdata = lua_type(lua, -1) == LUA_TUSERDATA;
    if (is_userdata) {
        traced_path *path = &caller->paths[caller->path_count++ % TRACED_PATHS];
        path->object = lua_topointer(lua, -1);
        memcpy(path->words, frame->label, sizeof path->words);
    }
    bool is_step = lua_isfunction(lua, -1) ||
                   (is_userdata &&
                    (!wits_bind_to_value(lua, -1, &value) || (value.type == WITS_TABLE && !strchr(frame->label, '('))));
    if (*frame->label && !is_step) {
        write_binding(run, lua, frame->label);
        note(run, caller);
    }
    lua_pop(lua, 1);
}

/* ---- Events ---- */

static void begin_line(traced_run *run, lua_State *lua, const lua_Debug *event, traced_frame *frame)
{
    note_changed_locals(run, lua, event, frame);
    /* A function's first statement may be on the line that has its arguments. */
    if (!frame->is_starting || (int)frame->line != event->currentline)
        begin_pass(frame, (uint32_t)event->currentline);
    frame->is_starting = false;
}

void wits_trace_follow(traced_run *run, lua_State *lua, lua_Debug *event)
{
    if (run->events == TRACED_EVENTS) {
        run->is_cut = true;
        return;
    }
    run->events++;
    run->depth = wits_trace_stack_depth(lua, run->depth);
    int level = run->depth - run->base - 1;
    run->is_cut |= level >= TRACED_DEPTH;
    if (level < 0 || level >= TRACED_DEPTH)
        return;
    traced_frame *frame = &run->frames[level];
    traced_frame *caller = level > 0 && frame[-1].function ? frame - 1 : NULL;
    if (event->event == LUA_HOOKLINE) {
        if (frame->function)
            begin_line(run, lua, event, frame);
    } else if (event->event == LUA_HOOKRET) {
        lua_getinfo(lua, "r", event);
        if (frame->function)
            leave_script(run, lua, event, frame);
        else if (caller)
            leave_library(run, lua, event, frame, caller);
    } else {
        lua_getinfo(lua, "Sn", event);
        *frame = (traced_frame){0};
        if (*event->what != 'C')
            enter_script(run, lua, event, frame);
        else if (caller)
            enter_library(run, lua, event, frame, caller);
    }
}

void wits_trace_dispose(traced_run *run)
{
    for (traced_function *function = run->functions; function < run->functions + run->function_count; function++) {
        for (uint32_t i = 0; i < function->lines.count; i++) {
            wits_text_dispose(&function->lines.items[i].earlier);
            wits_text_dispose(&function->lines.items[i].latest);
        }
        array_free(run->memory, &function->lines);
    }
    wits_text_dispose(&run->value);
}
