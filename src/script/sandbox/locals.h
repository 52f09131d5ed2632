/* Finding the file locals that callbacks have changed, which a reload or a save would lose. */
#ifndef WITS_SANDBOX_LOCALS_H
#define WITS_SANDBOX_LOCALS_H

#include "script/sandbox/state.h"

/* Drops what wits_sandbox_note_locals noted. */
void wits_locals_forget(sandbox *box);

#endif
