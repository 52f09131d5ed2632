/* Barks: the lines that agents say. Each arrives as a WITS_EVENT_BARK, for the game to play or show. */
#ifndef WITS_BARKS_H
#define WITS_BARKS_H

#include "values.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Asks the agent for a line on `topic`, a concept of its bark tables, as agent:say does. The next tick chooses the
 * line, if there is one to say. `about` is an object, a memory or WITS_NONE; `context` is copied, and may be NULL. */
WITS_API wits_status wits_say(wits_runtime *runtime, wits_id agent, const char *topic, wits_id about,
                              const wits_table *context);

/* Reports that the agent's line has ended, so that a reply or another line may follow on the next tick. A line also
 * ends by itself, after its duration. `line` is the id in the event's values, or NULL for the agent's current line. A
 * line that is already over gives WITS_STALE_ID and changes nothing. */
WITS_API wits_status wits_finish_bark(wits_runtime *runtime, wits_id agent, const char *line);

/* Makes the line last `seconds` from now, in place of its duration: for example the length of the audio, or INFINITY to
 * wait for wits_finish_bark. Otherwise as above. */
WITS_API wits_status wits_hold_bark(wits_runtime *runtime, wits_id agent, const char *line, double seconds);

/* Says each later line in a wits.language of the scripts; NULL, the default, is the words as they are written. A line
 * with no translation is said as it is written. Only the text changes, never which line is said or how long it lasts.
 */
WITS_API wits_status wits_set_language(wits_runtime *runtime, const char *language);

/* That language, or NULL if none is set or the scripts no longer define it. It lasts until the next reload or load. */
WITS_API const char *wits_language(wits_runtime *runtime);

/* Every line of the scripts, once, for recording and translation: a list of id, text, table, concept, duration in
 * seconds, note, file and line, and its `translations` and `stale` ones by language. The caller releases it. NULL when
 * out of memory. */
WITS_API wits_table *wits_list_barks(wits_runtime *runtime);

#ifdef __cplusplus
}
#endif

#endif
