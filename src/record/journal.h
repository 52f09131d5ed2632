/* The journal: what passes between the game and the runtime during one step, written down for the recorders.
 *
 * A step is all that happens from the end of one tick, think or reload to the end of the next. */
#ifndef WITS_RECORD_JOURNAL_H
#define WITS_RECORD_JOURNAL_H

#include "core/base/game_link.h"
#include "record/format.h"

typedef struct journal_writer {
    scene_state *scene;
    game_link *game; /* NULL while nothing is being recorded */
    archive step;
    archive answers;  /* scratch: those of one batch */
    wits_world world; /* the game's own, which the scene's stands in front of */
    wits_log_fn log;
    void *log_user;
    uint32_t depth; /* callbacks of the game's that are running, and whose answers will be written down */
} journal_writer;

/* Puts itself between the systems and the game, and takes itself away again. */
void wits_journal_open(journal_writer *journal, scene_state *scene, game_link *game);
void wits_journal_close(journal_writer *journal);

void wits_journal_call(journal_writer *journal, call_type type, const wits_value *args, size_t count);
/* The same in parts, for a call with an array: it is followed by `count` arguments and then its end. */
void wits_journal_begin_call(journal_writer *journal, call_type type, size_t count);
void wits_journal_argument(journal_writer *journal, wits_value value);
void wits_journal_end_call(journal_writer *journal);
void wits_journal_pose(journal_writer *journal, wits_id id, wits_vec3 position, wits_vec3 facing);
/* `failure` is NULL if the scripts were swapped in. */
void wits_journal_reload(journal_writer *journal, const char *failure, const wits_table *values);

/* Ends the step, whose bytes are then in `step` until it is rewound. */
void wits_journal_end_step(journal_writer *journal);

static inline bool journal_is_open(const journal_writer *journal)
{
    return journal->game != NULL;
}

/* Writes down a call whose arguments are sound, just before it takes effect. They are evaluated only if it is open. */
#define JOURNAL(book, type, ...)                                                                                       \
    (journal_is_open(book) ? wits_journal_call(book, type, (const wits_value[]){__VA_ARGS__},                          \
                                               sizeof((const wits_value[]){__VA_ARGS__}) / sizeof(wits_value))         \
                           : (void)0)

/* An argument that is a table, or nil for NULL. */
static inline wits_value journal_table(const wits_table *table)
{
    return table ? wits_nested(table) : wits_nil();
}

#endif
