/* Describing where a rerun diverged from the recording. docs/programmers/recording.md lists the fields. */
#ifndef WITS_REPLAY_DIFFERENCE_H
#define WITS_REPLAY_DIFFERENCE_H

#include "replay/comparing.h"

/* Each fills a table that is empty, just after the step. */

/* The recorded scripts have not done what was recorded. `found` is NULL if only their questions differ. */
void wits_describe_straying(const rerun *run, const parting *found, wits_table *out);
/* The edited scripts made a different decision. `recorded` has replayed the same step with no difference. */
void wits_describe_decision(const recorded_step *taken, const rerun *recorded, const rerun *edited,
                            const parting *found, wits_table *out);
void wits_describe_question(const rerun *edited, wits_table *out);

#endif
