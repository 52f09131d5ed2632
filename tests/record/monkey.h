/* A monkey: a seeded game that makes every call of the public API in any order, with stale ids and absurd numbers among
 * its arguments, answers late or never, and calls back from inside its callbacks.
 *
 * All that it will do follows from `mind`, which is plain data, and from the events that it gets. */
#ifndef WITS_TESTS_MONKEY_H
#define WITS_TESTS_MONKEY_H

#include <wits/wits.h>

enum {
    MONKEY_OBJECTS = 28,
    MONKEY_WAITING = 64
};

typedef struct monkey_mind {
    uint64_t dice;
    uint64_t trace; /* a hash of every event so far */
    int edition;    /* of its scripts */
    bool has_begun;
    bool is_broken; /* they do not load */
    wits_id objects[MONKEY_OBJECTS];
    wits_id commands[MONKEY_WAITING], rays[MONKEY_WAITING], paths[MONKEY_WAITING];
    wits_id memory;
    uint32_t event_counts[32];
} monkey_mind;

typedef struct monkey {
    monkey_mind mind;
    wits_runtime *ai;
    wits_error error;   /* why it could not be made */
    uint64_t setting;   /* of the budgets, and whether time is in turns */
    const char *script; /* in place of monkey.lua, or NULL */
    wits_allocate_fn allocate;
    bool is_asking;                                    /* why */
    int depth;                                         /* of its callbacks */
    void (*hear)(void *user, const wits_event *event); /* may be NULL */
    void *user;
} monkey;

/* The seed decides the runtime's configuration too. `allocate` may be NULL; its user is the monkey. False if the
 * runtime could not be made. The monkey must not move. */
bool monkey_start(monkey *ape, uint64_t seed, wits_allocate_fn allocate);
/* The same with another script, which has to outlast it. */
bool monkey_start_with(monkey *ape, uint64_t seed, wits_allocate_fn allocate, const char *script);
/* Another runtime of the same configuration and scripts, and nothing in it; with a copy of the model's mind. */
bool monkey_copy(monkey *ape, const monkey *model, uint64_t seed);
void monkey_end(monkey *ape);

/* Some calls, a tick, and then the events. */
void monkey_step(monkey *ape);

/* The text of its script, in any edition. Lasts until the next call. */
const char *monkey_script(int edition);

/* A script for it that is quick to load, and has every kind of definition. */
#define EVERY_KIND_PATH "tests/record/every_kind.lua"
const char *every_kind_script(void);

#endif
