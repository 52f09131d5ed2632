/* Saving and loading perception. */
#ifndef WITS_PERCEPTION_SAVING_H
#define WITS_PERCEPTION_SAVING_H

#include "core/base/document.h"
#include "core/perception/perception.h"

/* Load this after the scene. Agents have no senses afterwards, until wits_perception_restore_senses is called for
 * them. */
void wits_perception_serialize(perception *senses, archive *io);
/* As wits_perception_set_senses, but it leaves the agent's timers and memories as they were saved. */
void wits_perception_restore_senses(perception *senses, wits_id agent, const senses_def *def, archive *io);

#endif
