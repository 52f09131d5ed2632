/* Finding the names that a callback uses, without running it.
 *
 * The function's text says which members of `agent` it calls, and its upvalues say what its variables hold. So a name
 * is found if it is written in the call, kept in a local, a constant or a table, passed to a helper or a factory, or
 * returned by a helper. One that is put together, or that comes from a var or a prop, is not. */
#ifndef WITS_NAMES_CALLBACK_TEXT_H
#define WITS_NAMES_CALLBACK_TEXT_H

#include "core/base/mentions.h"
#include "core/base/scripts.h"
#include "script/definitions/locate.h"
#include "script/sandbox/sandbox.h"

typedef struct text_token {
    const char *text;
    uint32_t length, line;
    uint32_t closer; /* of a token that opens a bracket or a block: the index of the one that closes it; else 0 */
} text_token;

/* Start one with `found`, `scratch.memory` and `work_left`. */
typedef struct text_reader {
    lua_State *lua;
    mention_list *found;
    bool for_contract; /* the roles that only a contract needs are listed too */
    arena scratch;
    line_index lines;
    ARRAY(text_token) tokens; /* a stack: those of each function that is being read */
    map seen;                 /* functions and tables, by address */
    uint32_t depth;
    uint64_t work_left; /* in tokens and table entries */
    bool is_unknown;    /* some part of the expression in hand could not be followed */
} text_reader;

/* These two may raise a Lua error when out of memory. */

/* Adds the mentions of a callback, and of the functions that it can call. One that has been read is skipped. */
void wits_callback_text_read(text_reader *in, const callback *function);
/* Adds a mention of `name` if a stage's own text has `return false, ...`. */
void wits_callback_text_check_stage(text_reader *in, const callback *stage, const char *name);

void wits_callback_text_dispose(text_reader *in);

#endif
