/* What the tracer's files share: the record of one call while it runs. */
#ifndef WITS_TRACING_RUN_H
#define WITS_TRACING_RUN_H

#include "script/bindings/bindings.h"

enum {
    TRACED_DEPTH = 32,      /* of nested calls, those of library functions included */
    TRACED_FUNCTIONS = 24,  /* different ones, in one call */
    TRACED_EVENTS = 20000,  /* lines, calls and returns, in one call */
    TRACED_LINES = 200,     /* of one function */
    TRACED_LOCALS = 64,     /* of one function */
    TRACED_PATHS = 4,       /* that a frame remembers */
    TRACED_PASSES = 3,      /* over one line, whose values are kept, besides the last */
    TRACED_PASS_BYTES = 400 /* after which one pass takes no more values */
};

/* A pass is one execution of a line. Its text lists the values that the line read, set or returned. */
typedef struct traced_line {
    uint32_t count;
    text earlier; /* the first passes, each ending in a newline */
    text latest;
} traced_line;

typedef struct traced_function {
    const script_file *file;
    uint32_t first, last; /* its lines */
    char name[48];        /* that its first caller knows it by; may be empty */
    ARRAY(traced_line) lines;
} traced_function;

/* An object that a library function has given a script, and how the script got it: "agent.target". */
typedef struct traced_path {
    const void *object;
    char words[96];
} traced_path;

typedef struct traced_frame {
    traced_function *function;       /* NULL for a library function, and past the limits */
    uint32_t line;                   /* that is running */
    bool is_starting;                /* it has been called, and has run no line yet */
    uint64_t locals[TRACED_LOCALS];  /* a hash of each one's name and value, as last noted */
    char label[96];                  /* of a library function whose result is worth noting; otherwise empty */
    traced_path paths[TRACED_PATHS]; /* a ring */
    uint32_t path_count;
} traced_frame;

/* Starts zeroed, but for the first three. */
typedef struct traced_run {
    heap *memory;
    const bindings *bound;
    int base; /* how many frames lie under the callback's */
    int depth;
    uint32_t events;
    bool is_cut, failed; /* a limit was passed; memory ran out */
    traced_function functions[TRACED_FUNCTIONS];
    uint32_t function_count;
    traced_frame frames[TRACED_DEPTH];
    text value; /* scratch */
} traced_run;

/* following.c */
int wits_trace_stack_depth(lua_State *lua, int guess);
/* Takes an event of the hook, on the main thread. */
void wits_trace_follow(traced_run *run, lua_State *lua, lua_Debug *event);
void wits_trace_dispose(traced_run *run);

/* report.c: adds `functions`, and writes their source. */
void wits_trace_report(const traced_run *run, wits_table *out, text *words);

/* value_text.c. Each writes a value on one short line, and neither runs a script nor takes Lua's memory. */
void wits_trace_write_value(const bindings *bound, wits_value value, text *out);
void wits_trace_write_lua(const bindings *bound, lua_State *lua, int index, text *out);

#endif
