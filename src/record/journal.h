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

/* Writes a call with `count` arguments, which `more` arguments and then its end have to follow. False, with nothing
 * written, if one is not a value at all: that call is about to be refused. */
bool wits_journal_begin_call(journal_writer *journal, call_type type, const wits_value *args, size_t count,
                             size_t more);
void wits_journal_arguments(journal_writer *journal, const wits_value *args, size_t count);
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

#endif
