/* Reading the tables of scenario.lua into C structs, by the schema. A fault is raised as a Lua error. */
#ifndef WITS_PLAYGROUND_READER_H
#define WITS_PLAYGROUND_READER_H

#include "playground/schema.h"

#include <lua.h>

/* A spot in a source file. Lua keeps no line for a table's keys, so they are looked for in the text that follows. */
typedef struct source_spot {
    const char *file;
    const char *text;
    int line;
} source_spot;

typedef struct scenario_reader {
    lua_State *lua;
    scenario *rules;
    char subject[128]; /* what is being read, such as `weapon "rifle"` */
    size_t allocated;  /* bytes */
} scenario_reader;

/* Zeroed memory that lasts as long as the scenario. */
void *reader_allocate(scenario_reader *reader, size_t size);
mention reader_mention(scenario_reader *reader, source_spot spot, const char *text);

/* Fills `target` from the table on top of the stack. The key "extends" is left to the caller. */
void reader_read(scenario_reader *reader, source_spot spot, const field *fields, void *target);

#endif
