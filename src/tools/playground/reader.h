/* Reading a scenario's definitions into C structs, by the schema, with the library's definitions reader. */
#ifndef WITS_PLAYGROUND_READER_H
#define WITS_PLAYGROUND_READER_H

#include "playground/schema.h"
#include "script/definitions/reader.h"

enum {
    SETTINGS = RULE_KIND_COUNT /* game.scenario is kept as one more kind, of one rule */
};

/* `in->kinds` are by rule_kind, then SETTINGS, and each is in the order of definition. Faults go to `in->errors`. */
wits_status scenario_read(reader *in, scenario *rules);

#endif
