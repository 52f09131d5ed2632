/* The gate: the core's calls into the scripts. */
#ifndef WITS_BINDINGS_GATE_H
#define WITS_BINDINGS_GATE_H

#include "script/bindings/bindings.h"

script_gate wits_gate_for(bindings *bound);

#endif
