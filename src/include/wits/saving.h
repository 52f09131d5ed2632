/* Saving and loading the whole runtime. docs/programmers/saving.md is the manual. Each call is refused from inside a
 * callback. */
#ifndef WITS_SAVING_H
#define WITS_SAVING_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* All the state that affects the future, as bytes that any platform and any later release can load. They belong to the
 * runtime, and last until the next wits_save. Saving changes nothing. */
WITS_API wits_status wits_save(wits_runtime *runtime, const void **bytes, size_t *length);

/* Replaces every object and all that is known of them, the time and the seed; or fails, and changes nothing. The
 * scripts, the world, the budgets and the registered functions stay the runtime's own. No script runs. Events that have
 * been read stay valid until the next tick; the unread ones are those of the save.
 *
 * WITS_DAMAGED or WITS_TOO_NEW for the bytes; WITS_UNKNOWN_NAME for a character or a running director that the scripts
 * lack; WITS_INVALID when config.up or config.turn_based is not as it was. */
WITS_API wits_status wits_load(wits_runtime *runtime, const void *bytes, size_t length);

/* The same through a file. If the process or the machine stops while saving, the old file is left whole. */
WITS_API wits_status wits_save_file(wits_runtime *runtime, const char *path);
WITS_API wits_status wits_load_file(wits_runtime *runtime, const char *path);

/* How the latest successful load matched the scripts: `scripts_changed`; `dropped`, a list of kind, name, count and
 * text; and `text`. The caller releases it. NULL when out of memory. */
WITS_API wits_table *wits_load_report(wits_runtime *runtime);

/* For a game whose own save does not hold what its characters were doing: queues again each unanswered command, under
 * the same id, and asks again for the raycasts and path costs that were left pending. */
WITS_API wits_status wits_reissue_commands(wits_runtime *runtime);

#ifdef __cplusplus
}
#endif

#endif
