/* The reports that are written in Lua. Each is a module in cli/reports that returns a function of one table. */
#ifndef WITS_CLI_REPORT_H
#define WITS_CLI_REPORT_H

#include "cli/command.h"
#include "support/embedded.h"

#include <jansson.h>

struct lua_State;

typedef struct report_request {
    const char *name;
    json_t *given; /* the function's table, which is released; NULL stands for running out of memory */
    /* For data too large to hold at once: gives a new reference, or NULL. `index` counts from 0. Optional. */
    json_t *(*item)(void *user, size_t index);
    void *user;
} report_request;

/* Gives a fault if the function returns false, or if it fails, which has then been reported. */
exit_status report_print(const invocation *call, report_request request);

/* Opens Lua's libraries, lets `require` find each file as "PACKAGE.NAME", and pushes the module `name`. May raise. */
void embedded_require(struct lua_State *lua, const char *package, const embedded_file *files, const char *name);

#endif
