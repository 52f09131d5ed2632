/* Wording a failure as one line that starts "file:line:". */
#include "script/sandbox/errors.h"

#include "script/sources/sheets.h"

#include "support/format.h"
#include "support/utf8.h"

#include <stdio.h>
#include <stdlib.h>

/* What to tell someone who reaches for a part of Lua that scripts do not have, by what Lua's message calls it. */
static const struct {
    const char *mention, *advice;
} missing_parts[] = {
    {"nil value (global 'io')", "scripts cannot use files; print writes to the game's log"},
    {"nil value (global 'os')", "scripts cannot reach the system or its clock"},
    {"nil value (global 'debug')", "scripts have no debug library"},
    {"nil value (global 'package')", "require finds every script in the folder"},
    {"nil value (global 'dofile')", "use require"},
    {"nil value (global 'loadfile')", "use require"},
    {"nil value (global 'load')", "scripts cannot compile code"},
    {"nil value (global 'collectgarbage')", "Wits runs the collector"},
    {"nil value (global 'wits')", "start the file with: local wits = require \"wits\""},
    {"nil value (field 'randomseed')", "the game seeds math.random"},
};

const script_file *wits_sandbox_file_of(lua_State *lua, const lua_Debug *function)
{
    sandbox *box = sandbox_of(lua);
    if (function->source[0] != '@')
        return NULL;
    if (!box->latest_file || strcmp(box->latest_file->path, function->source + 1) != 0)
        box->latest_file = wits_sources_find_path(box->sources, function->source + 1);
    return box->latest_file;
}

bool wits_sandbox_caller(lua_State *lua, const script_file **file, uint32_t *line)
{
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sl", &frame);
        const script_file *found = wits_sandbox_file_of(lua, &frame);
        if (found) {
            *file = found;
            *line = frame.currentline > 0 ? (uint32_t)frame.currentline : 1;
            return true;
        }
    }
    return false;
}

bool wits_sandbox_function_source(lua_State *lua, int index, const script_file **file, uint32_t *line)
{
    if (lua_type(lua, index) != LUA_TFUNCTION)
        return false;
    lua_Debug function;
    lua_pushvalue(lua, index);
    lua_getinfo(lua, ">S", &function);
    const script_file *found = wits_sandbox_file_of(lua, &function);
    if (!found)
        return false;
    *file = found;
    *line = function.linedefined > 0 ? (uint32_t)function.linedefined : 1;
    return true;
}

void wits_errors_note_position(sandbox *box, lua_State *lua)
{
    script_position *noted = &box->call.noted;
    if (!wits_sandbox_caller(lua, &noted->file, &noted->line) && lua != box->lua)
        wits_sandbox_caller(box->lua, &noted->file, &noted->line);
}

void wits_errors_push_position(lua_State *lua)
{
    script_position position;
    if (wits_sandbox_caller(lua, &position.file, &position.line))
        lua_pushfstring(lua, "%s:%d:", position.file->path, (int)position.line);
    else
        lua_pushliteral(lua, "");
}

void wits_errors_start(sandbox *box, script_position position)
{
    box->error_length = 0;
    box->error[0] = '\0';
    if (position.file)
        wits_errors_add(box, "%s:%u: ", position.file->path, (unsigned)position.line);
}

void wits_errors_add(sandbox *box, const char *format, ...)
{
    char *end = box->error + box->error_length;
    va_list arguments;
    va_start(arguments, format);
    if (wits_format_list(end, box->error_capacity - box->error_length, format, arguments) < 0)
        *end = '\0';
    va_end(arguments);
    box->error_length += wits_utf8_clean(end, "");
}

/* If the message starts with a position in `file`, reads the line and returns the rest. Lua writes a long path as
 * three dots and its end. */
static const char *after_position_in(const script_file *file, const char *message, uint32_t *line)
{
    const char *path = file->path;
    size_t length = strlen(path);
    if (length >= LUA_IDSIZE && strncmp(message, "...", 3) == 0) {
        message += 3;
        path += length - (LUA_IDSIZE - 4);
        length = LUA_IDSIZE - 4;
    }
    if (strncmp(message, path, length) != 0 || message[length] != ':')
        return NULL;
    const char *number = message + length + 1;
    size_t digits = strspn(number, "0123456789");
    if (digits == 0 || number[digits] != ':')
        return NULL;
    *line = (uint32_t)strtoul(number, NULL, 10);
    return number + digits + 1 + (number[digits + 1] == ' ');
}

/* The file that is running is tried first, since two long paths may end alike. */
static const char *take_position(const sandbox *box, const char *message, script_position *position)
{
    const char *rest = position->file ? after_position_in(position->file, message, &position->line) : NULL;
    for (const script_file *file = NULL; !rest && (file = wits_sources_next(box->sources, file));) {
        rest = after_position_in(file, message, &position->line);
        if (rest)
            position->file = file;
    }
    const sheet_set *sheets = wits_sources_sheets(box->sources);
    for (const script_file *file = NULL; !rest && (file = wits_sheets_next(sheets, file));) {
        rest = after_position_in(file, message, &position->line);
        if (rest)
            position->file = file;
    }
    return rest ? rest : message;
}

void wits_errors_set(sandbox *box, const char *message, script_position fallback)
{
    message = take_position(box, message, &fallback);
    wits_errors_start(box, fallback);
    wits_errors_add(box, "%.2000s", *message ? message : "error was given an empty message");
    for (size_t i = 0; i < COUNT_OF(missing_parts); i++)
        if (strstr(message, missing_parts[i].mention))
            wits_errors_add(box, "; %s", missing_parts[i].advice);
}

/* The text of the error object that is the first argument, or nothing. */
static int text_of_object(lua_State *lua)
{
    if (lua_type(lua, 1) == LUA_TNUMBER)
        return lua_tostring(lua, 1) != NULL;
    if (luaL_callmeta(lua, 1, "__tostring"))
        return 1;
    if (!lua_istable(lua, 1))
        return 0;
    if (lua_getfield(lua, 1, "message") != LUA_TSTRING)
        lua_rawgeti(lua, 1, 1);
    return 1;
}

static void note_frames(sandbox *box, lua_State *lua)
{
    uint32_t count = 0;
    lua_Debug frame;
    for (int level = 0; count < TRACEBACK_FRAMES && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sln", &frame);
        const script_file *file = wits_sandbox_file_of(lua, &frame);
        if (!file)
            continue;
        failed_frame *noted = &box->failed[count++];
        noted->at = (script_position){file, frame.currentline > 0 ? (uint32_t)frame.currentline : 1};
        noted->first_line = (uint32_t)frame.linedefined;
        wits_format(noted->name, sizeof noted->name, "%s", frame.name ? frame.name : "");
        wits_utf8_clean(noted->name, "");
    }
    box->call.failed_count = count;
}

bool wits_sandbox_failed_at(const sandbox *box, const script_file **file, uint32_t *line)
{
    *file = box->call.noted.file;
    *line = box->call.noted.line;
    return *file != NULL;
}

void wits_sandbox_traceback(const sandbox *box, const char *name, const char *file, uint32_t line, text *out)
{
    for (const failed_frame *frame = box->failed; frame < box->failed + box->call.failed_count; frame++) {
        bool is_called = !*frame->name && frame->first_line == line && strcmp(frame->at.file->path, file) == 0;
        if (is_called) {
            line = frame->at.line;
            break;
        }
        wits_text_add(out, "%s:%u: in ", frame->at.file->path, (unsigned)frame->at.line);
        if (*frame->name)
            wits_text_add(out, "function %s\n", frame->name);
        else
            wits_text_add(out, "the function that starts on line %u\n", (unsigned)frame->first_line);
        if (frame == box->failed + TRACEBACK_FRAMES - 1)
            wits_text_add(out, "...\n");
    }
    wits_text_add(out, "%s:%u: in %s", file ? file : "?", (unsigned)line, name ? name : "a callback");
}

/* A load error is one line. The callers that matter end at the top level of the file that was loading. */
void wits_errors_add_callers(sandbox *box)
{
    const failed_frame *end = box->failed + box->call.failed_count;
    const failed_frame *frame = box->failed;
    uint32_t line = 0;
    while (frame < end && frame->first_line > 0 &&
           !(after_position_in(frame->at.file, box->error, &line) && line == frame->at.line))
        frame++;
    for (; frame + 1 < end && frame->first_line > 0; frame++)
        wits_errors_add(box, "; called from %s:%u", frame[1].at.file->path, (unsigned)frame[1].at.line);
}

int wits_errors_handle(lua_State *lua)
{
    sandbox *box = sandbox_of(lua);
    note_frames(box, lua);
    /* A stop is raised inside the hook, where script code would run with no budget. */
    if (box->call.stopped)
        return 1;
    int type = lua_type(lua, 1);
    if (type != LUA_TSTRING) {
        lua_pushcfunction(lua, text_of_object);
        lua_pushvalue(lua, 1);
        if (lua_pcall(lua, 1, 1, 0) != LUA_OK)
            lua_pushnil(lua);
        if (box->call.stopped)
            return 1;
    }
    wits_errors_note_position(box, lua);
    if (lua_type(lua, -1) == LUA_TSTRING) {
        wits_errors_set(box, lua_tostring(lua, -1), box->call.noted);
    } else {
        wits_errors_start(box, box->call.noted);
        wits_errors_add(box, "error was given a %s value instead of a message", lua_typename(lua, type));
    }
    return 1;
}

void wits_errors_finish(sandbox *box, lua_State *lua, int status)
{
    if (status != LUA_ERRRUN) /* the handler has not run to its end */
        box->call.failed_count = 0;
    if (status == LUA_ERRMEM)
        wits_errors_note_no_memory(box);
    else if (status == LUA_ERRERR && !box->call.stopped)
        wits_errors_set(box, "stack overflow", box->call.noted);
    lua_pop(lua, 1);
}

void wits_errors_note_no_memory(sandbox *box)
{
    if (box->call.stopped)
        return;
    box->call.stopped = true;
    box->call.out_of_memory = box->call.heap_refused;
    box->call.ran_away = !box->call.heap_refused;
    wits_errors_start(box, box->call.noted);
    if (box->call.heap_refused)
        wits_errors_add(box, "out of memory: the game's allocator has no more");
    else
        wits_errors_add(box, "out of memory: scripts may hold %llu KiB (is a table or a string growing without end?)",
                        (unsigned long long)box->settings.memory / 1024);
}
