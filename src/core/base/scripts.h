/* The core's only way into the scripts: a small table of function pointers, so that it can be tested without Lua. */
#ifndef WITS_BASE_SCRIPTS_H
#define WITS_BASE_SCRIPTS_H

#include "core/base/symbols.h"

#include <wits/values.h>

typedef struct when_test when_test; /* defined in core/agent */

/* A script function. It belongs to one load of the scripts, like the definition that holds it. */
typedef struct callback {
    int32_t handle; /* zero when there is none */
    source_line where;
    symbol name; /* its definition's name and the keys that lead to it, such as "shoot.check" or "shoot.run.2" */
    /* NULL, or tests that the gate runs first. If they fail, the answer is false and their reason. A fact may have
     * tests alone, and is then true if they pass. */
    const when_test *when;
} callback;

typedef enum script_access {
    SCRIPT_READS,  /* cost, check, priority and the like: sees the present and cannot write */
    SCRIPT_WRITES, /* stop, sensors, handlers: may write facts, vars and memories, speak and emit */
    SCRIPT_ACTS    /* run and update: may give commands as well */
} script_access;

/* The function is called with the agent, or the director for WITS_NONE, then the arguments. */
typedef struct script_call {
    const callback *function;
    wits_id agent;
    script_access access;
    const wits_value *args;
    uint32_t arg_count;
} script_call;

/* The first two results. Strings last until the next call; a table or function is a WITS_TABLE with no contents. */
typedef struct script_answer {
    wits_value first, second;
    /* Of the function that answered: the one that was called, or a `check` that it inherits. While a tool asks for
     * reasons, it is the very line that returned. */
    source_line where;
} script_answer;

/* A condition on a fact that may name any reference: `low <= fact <= high`, or `fact` is `reference`. */
typedef struct fact_want {
    uint32_t fact;
    int32_t low, high;
    wits_value reference;
} fact_want;

/* Each function is false if the script failed, which it has then reported. */
typedef struct script_gate {
    void *user;
    bool (*call)(void *user, const script_call *call, script_answer *answer);
    /* For a function that returns a list of references, a single one, or nil. Those past `capacity` are left out.
     * If there are none, `*reason` is the function's second result, which lasts until the next call; or else NULL. */
    bool (*call_for_references)(void *user, const script_call *call, wits_value *references, uint32_t capacity,
                                uint32_t *count, const char **reason);
    /* For a function that returns a table of conditions. More than `capacity` is a script error. */
    bool (*call_for_wants)(void *user, const script_call *call, fact_want *wants, uint32_t capacity, uint32_t *count);
} script_gate;

#endif
