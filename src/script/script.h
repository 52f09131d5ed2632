/* One load of the scripts: their text, their Lua state and their compiled definitions, which live and die together. */
#ifndef WITS_SCRIPT_SCRIPT_H
#define WITS_SCRIPT_SCRIPT_H

#include "script/bindings/bindings.h"
#include "script/catalogue.h"
#include "script/definitions/definitions.h"

typedef enum load_stage {
    LOAD_RUN_FILES,
    LOAD_COMPILE,
    LOAD_SURVEY,
    LOAD_DONE
} load_stage;

typedef struct script {
    load_stage stage;           /* the next to do */
    bool is_muted, has_printed; /* while it is muted, a print is only noted */
    script_sources *sources;
    bindings bound;
    definitions rules;
    catalogue declared;
    const named_callback *callbacks;
    uint64_t fingerprint; /* of the text that was run, wherever it lies and however its lines end */
    text review;          /* the warnings of the definitions, which are kept because the inspector asks often */
    bool is_reviewed;
} script;

/* Runs and compiles the scripts, without touching anything that is running. On success it takes ownership of `sources`.
 * Otherwise `*loaded` is NULL, and `errors` has a line for each error. */
wits_status wits_script_load(system_set *systems, game_link *game, const wits_config *config, script_sources *sources,
                             script **loaded, text *errors);
/* The same in stages. The first takes ownership of `sources`, unless it returns NULL for want of memory. After a
 * failure of the second, the script can only be destroyed. */
script *wits_script_begin(system_set *systems, game_link *game, script_sources *sources);
wits_status wits_script_advance(script *fresh, const wits_config *config, text *errors);
/* The file after `file` among the scripts that were run and the sheets that they read, or the first for NULL; NULL
 * after the last. */
const script_file *wits_script_next_file(const script *loaded, const script_file *file);
/* Adds a line for each thing that loads but is probably not meant, and for each file local that has changed. */
void wits_script_warn(script *loaded, text *warnings);
/* As wits_show_definitions. It takes as long as a load. On failure `words` may say why. */
wits_status wits_script_show(const script *loaded, const wits_config *config, const char *name, wits_table *out,
                             text *words);

system_rules wits_script_rules(const script *loaded);
/* Has the systems follow these rules and call these scripts. It needs wits_systems_prepare_rules first. */
void wits_script_install(script *loaded, system_set *systems);
/* Call when an agent has gained an override or the difficulty has changed, since a callback may be running. */
void wits_script_note_tuning(const script *loaded);

/* NULL is allowed. */
void wits_script_destroy(script *loaded);

#endif
