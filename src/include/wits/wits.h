/* Wits: game AI with perception, GOAP planning, squads and barks. This header includes all the others. */
#ifndef WITS_WITS_H
#define WITS_WITS_H

#include "agents.h"
#include "barks.h"
#include "director.h"
#include "drawing.h"
#include "events.h"
#include "explain.h"
#include "grid.h"
#include "objects.h"
#include "perception.h"
#include "planning.h"
#include "profile.h"
#include "recording.h"
#include "replay.h"
#include "runtime.h"
#include "saving.h"
#include "squads.h"
#include "types.h"
#include "values.h"
#include "version.h"
#include "world.h"

#endif
