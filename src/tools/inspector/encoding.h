/* What the runtime says, as JSON for the page. Each gives a new reference, or NULL when out of memory. */
#ifndef WITS_INSPECTOR_ENCODING_H
#define WITS_INSPECTOR_ENCODING_H

#include <wits/values.h>

#include <jansson.h>

/* A byte that is not UTF-8 becomes a question mark. */
json_t *encode_text(const char *text, size_t length);
json_t *encode_string(const char *string);

/* An id becomes {"#": id, "label": ...}, by what `agent` knows, and a vector {"#": 0, "label": ...}. A number that JSON
 * lacks becomes a string. A table that is empty or a list becomes an array. */
json_t *encode_value(wits_runtime *runtime, wits_id agent, wits_value value);
/* The same for an answer of the runtime's, which it releases. NULL becomes null. */
json_t *encode_answer(wits_runtime *runtime, wits_id agent, wits_table *answer);

#endif
