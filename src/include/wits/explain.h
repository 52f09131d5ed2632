/* Asking why. Nothing here changes a decision or an event.
 *
 * Each answer is a table that the caller releases, or NULL with the cause in wits_last_error. A field named `text`
 * holds the same thing in sentences. docs/designers/why.md lists every field. */
#ifndef WITS_EXPLAIN_H
#define WITS_EXPLAIN_H

#include "perception.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the agent is doing and why, or why it is doing nothing, in sentences. Lasts until the next call of wits_why.
 * NULL on failure. */
WITS_API const char *wits_why(wits_runtime *runtime, wits_id agent);

/* The agent's recent decisions, oldest first. */
WITS_API wits_table *wits_history(wits_runtime *runtime, wits_id agent);

/* Why the agent is not using an action: what blocks it, or how much more its best plan costs. Refused from inside a
 * callback. */
WITS_API wits_table *wits_why_not(wits_runtime *runtime, wits_id agent, const char *action);

/* Why an agent does or does not see an object now: a `verdict` such as "seen", "too_far", "out_of_view", "too_dark" or
 * "blocked", and the `factors` of its detection meter. docs/designers/debugging.md lists the fields of these three.
 * It calls the world's cast_rays and light_at. If a ray is left pending, the agent's own last look is used, and the
 * late answer is dropped. Refused from inside a callback, as are the next two. */
WITS_API wits_table *wits_explain_sight(wits_runtime *runtime, wits_id observer, wits_id subject);

/* Why an agent did or did not hear the recent noises of `source`, or with WITS_NONE of anything else. `noises` has the
 * latest of each source and kind, newest first, each with a `verdict` such as "heard", "too_far" or "muffled". */
WITS_API wits_table *wits_explain_hearing(wits_runtime *runtime, wits_id listener, wits_id source);

/* The same for a noise that is not made: whether the agent would hear it now. It may call the world's room_at. */
WITS_API wits_table *wits_explain_noise(wits_runtime *runtime, wits_id listener, const wits_noise_def *noise);

/* Runs a callback that only reads, such as "shoot.check" or "flee.priority", as a think of this agent would now. Each
 * of `calls` has the arguments, the result, and the source of each function that ran, with its lines' values: see
 * docs/designers/debugging.md. There are none for a callback that a think would not reach, or that may change things,
 * such as a stage; wits_replay_trace finds those. Refused from inside a callback. */
WITS_API wits_table *wits_trace(wits_runtime *runtime, wits_id agent, const char *name);

/* An object's current state; for an agent also its facts, vars, memories, goal and plan. */
WITS_API wits_table *wits_describe(wits_runtime *runtime, wits_id object);

/* The loaded definitions: `facts`, `characters` with their goals and actions, and `tactics` with their roles, stages
 * and characters. Each has its file and line. `sheets` has the path of each spreadsheet that was read, by its name, and
 * `languages` the `problems` of each one's translations. `callbacks` has the name and kind of every function.
 * `game_typos` has each `name` that the game gave and has probably misspelt, with its `warning` in wits_warnings. */
WITS_API wits_table *wits_describe_scripts(wits_runtime *runtime);

/* Every definition of this name, whatever its kind, as it stands after all its `extends`, with the file and line of
 * each key: see docs/designers/extending.md. It runs the scripts' files again, so it takes as long as a reload. Refused
 * from inside a callback. */
WITS_API wits_table *wits_describe_definition(wits_runtime *runtime, const char *name);

/* A list of "file:line: message" for what loads but would leave a character standing still, for names that the scripts
 * or the game have probably misspelt, and for file locals that callbacks have changed. Refused from inside a callback.
 */
WITS_API wits_table *wits_warnings(wits_runtime *runtime);

/* What each character expects of the game: its animations, facts, places, noises, signals and more, each with a file
 * and line. It is read from the scripts without running them, and docs/designers/debugging.md says what that can miss.
 * Refused from inside a callback. */
WITS_API wits_table *wits_contract(wits_runtime *runtime);

/* A list of the script errors since the last reload, each with its message and count. One that a callback raised has a
 * `traceback` too: a line "file:line: in ..." for each function that was running, the innermost first. */
WITS_API wits_table *wits_errors(wits_runtime *runtime);

/* What the scripts have printed. `prints` lists the text, file, line, agent, name (the agent's) and time of each,
 * oldest first. Pass 0 for all that are kept, or the last answer's `latest` for the new ones; `missed` says how many of
 * those are gone. A repeat adds to the `count` of the print that was first made at `since`, which is new again at 10,
 * 100, and so on. Reading takes nothing away from another reader. */
WITS_API wits_table *wits_prints(wits_runtime *runtime, uint64_t after);

/* Counts of the work done since the runtime was created, and the worst delays. */
WITS_API wits_table *wits_statistics(wits_runtime *runtime);

#ifdef __cplusplus
}
#endif

#endif
