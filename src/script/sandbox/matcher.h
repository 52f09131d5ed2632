/* Matching Lua's patterns. Lua's own matcher can backtrack for years with no hook firing; this one pays as it goes. */
#ifndef WITS_SANDBOX_MATCHER_H
#define WITS_SANDBOX_MATCHER_H

#include "script/sandbox/state.h"

enum {
    MOST_CAPTURES = 32
};

typedef struct capture {
    const char *start;
    const char *end; /* NULL while it is open */
    bool is_position;
} capture;

/* Set the first five fields. Both strings are terminated, and may hold zeros. */
typedef struct matcher {
    lua_State *lua;
    const char *subject, *subject_end;
    const char *pattern, *pattern_end; /* without the ^ that anchors it */
    size_t unpaid_steps;
    int depth, capture_count;
    capture captures[MOST_CAPTURES];
} matcher;

/* Where a match that starts at `start` ends, or NULL. Raises an error for a malformed pattern. */
const char *wits_matcher_try(matcher *match, const char *start);

#endif
