/* A sandbox over scripts that are held in memory. */
#ifndef WITS_TESTS_SANDBOX_FIXTURE_H
#define WITS_TESTS_SANDBOX_FIXTURE_H

#include "helpers/testing.h"
#include "script/sandbox/sandbox.h"

/* Zero one, and change any of the first five fields before opening it. */
typedef struct sandbox_fixture {
    const char *root;     /* default "ai" */
    size_t memory_cap;    /* default 64 MiB */
    uint32_t file_budget; /* default 1,000,000 instructions */
    uint64_t seed;
    long failing_allocation; /* it and every later one fail; counted from 1 */

    long allocations;
    heap memory;
    script_sources *sources;
    sandbox *box;
    text errors, printed;
} sandbox_fixture;

/* `files` is a path, its text, and so on to a NULL. Scripts can require "probe", whose `token(rank)` makes a userdata
 * as the bindings do, and whose `nested(f)` calls back through the sandbox and returns whether that worked. */
wits_status fixture_open(sandbox_fixture *fixture, const char *const *files);
/* Fails the test if anything has leaked. */
void fixture_close(sandbox_fixture *fixture);

/* Calls a global function as a callback. */
bool fixture_call(sandbox_fixture *fixture, const char *name);
/* Notes the locals that the global function `callback` can reach. */
bool fixture_note_locals(sandbox_fixture *fixture);

#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each of these runs `code` from line 1 of ai/main.lua, once as the file and once as a callback. */
void assert_runs(const char *code);
/* The message starts with the position, and holds `cause`. */
void assert_fails(const char *code, int line, const char *cause);

#endif
