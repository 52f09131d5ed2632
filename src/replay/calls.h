/* Making a recorded call again. */
#ifndef WITS_REPLAY_CALLS_H
#define WITS_REPLAY_CALLS_H

#include "record/format.h"

/* Any but CALL_RELOAD. An argument that is missing, or of the wrong type, counts as zero. Whether the call succeeds is
 * no concern of the replay's: the events tell whether it has gone as it did. */
void wits_replay_call(wits_runtime *runtime, call_type type, const wits_value *args, uint32_t count);

#endif
