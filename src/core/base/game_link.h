/* What scripts use of the game. It outlives every reload and every load. */
#ifndef WITS_BASE_GAME_LINK_H
#define WITS_BASE_GAME_LINK_H

#include "core/base/mentions.h"
#include "core/base/prints.h"
#include "core/base/profile.h"
#include "core/base/scene.h"

/* A function that the game gave to wits_register. */
typedef struct game_function {
    symbol name;
    wits_game_fn function;
    void *user;
} game_function;

typedef struct game_link {
    ARRAY(game_function) functions;
    map function_index; /* by name: its index in `functions`, plus one */
    /* Stands between the scripts and those functions, for a recording or a replay; may be NULL. */
    bool (*intercept)(void *user, const game_function *called, wits_id agent, const wits_value *args, size_t count,
                      wits_value *result);
    void *intercept_user;
    profile *timing;
    print_log prints;
    mention_list mentions; /* the names that the game has given */
    struct tracer *tracer; /* NULL unless a tool is following the callbacks; see script/tracing */
} game_link;

#endif
