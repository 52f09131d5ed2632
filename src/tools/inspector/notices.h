/* Notices: reloads and script errors, kept with the lines of script that they name as those stood at the time. */
#ifndef WITS_INSPECTOR_NOTICES_H
#define WITS_INSPECTOR_NOTICES_H

#include <wits/events.h>

#include <jansson.h>

/* An object with `time`, `type` ("reload", "refused" or "error"), `changes` for a reload, and otherwise `faults`: each
 * with its `message`, and where that names a script, `file`, `line` and `source`. NULL when out of memory. */
json_t *notice_from_event(wits_runtime *runtime, const wits_event *event);

/* The goals and actions that each character has, in a form that only notice_compare_abilities reads. */
json_t *notice_list_abilities(wits_runtime *runtime);
/* The `kind` and `name` of each that a character has in `these` and lacks in `those`. */
json_t *notice_compare_abilities(json_t *these, json_t *those);

#endif
