/* One load of the scripts: their text, their Lua state and their compiled definitions, which live and die together. */
#ifndef WITS_SCRIPT_SCRIPT_H
#define WITS_SCRIPT_SCRIPT_H

#include "script/bindings/bindings.h"
#include "script/definitions/definitions.h"

typedef struct script {
    script_sources *sources;
    bindings bound;
    definitions rules;
} script;

/* Reads, runs and compiles the scripts, touching nothing that is running. `previous` may be NULL. On failure `*loaded`
 * is NULL, and `errors` has a line for each fault. */
wits_status wits_script_load(script_systems *systems, const wits_config *config, const script_origin *origin,
                             const script *previous, script **loaded, text *errors);
/* Adds a line for each thing that loads but is probably not meant, and for each file local that has changed. */
void wits_script_warn(const script *loaded, text *warnings);

/* NULL is allowed. */
void wits_script_destroy(script *loaded);

#endif
