/* Wording a failure as one line that starts "file:line:". Nothing here needs memory to succeed. */
#ifndef WITS_SANDBOX_ERRORS_H
#define WITS_SANDBOX_ERRORS_H

#include "script/sandbox/state.h"

/* Notes the innermost script code that is running on `lua`, if there is any, as the call's position. */
void wits_errors_note_position(sandbox *box, lua_State *lua);
/* Pushes the "file:line:" of that code, or an empty string. */
void wits_errors_push_position(lua_State *lua);

/* Replaces the sandbox's message with the position. */
void wits_errors_start(sandbox *box, script_position position);
void wits_errors_add(sandbox *box, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the message from one of Lua's, which is put at `fallback` unless it starts with a position of its own. */
void wits_errors_set(sandbox *box, const char *message, script_position fallback);

/* A message handler that sets the sandbox's message. */
int wits_errors_handle(lua_State *lua);
/* Completes the message after a protected call with that handler has failed, and pops the error. */
void wits_errors_finish(sandbox *box, lua_State *lua, int status);

/* Adds the lines that called the one in the message, for a file that has failed to load. */
void wits_errors_add_callers(sandbox *box);

/* Sets the message for lack of memory, and marks the call as stopped. */
void wits_errors_note_no_memory(sandbox *box);

#endif
