/* Wits values as JSON. Each function returns a new reference, or NULL when out of memory. */
#ifndef WITS_COMMON_JSON_H
#define WITS_COMMON_JSON_H

#include <wits/events.h>

#include <jansson.h>
#include <stdio.h>

/* Always a string. A byte that is not valid UTF-8 becomes U+FFFD. */
json_t *json_from_bytes(const char *bytes, size_t length);
/* The same, but NULL becomes null. */
json_t *json_from_text(const char *string);
/* JSON has no number for these, so they become the strings "inf", "-inf" and "nan". */
json_t *json_from_number(double number);
/* An object with x, y and z. */
json_t *json_from_vector(wits_vec3 vector);
/* A list, or an empty table, becomes an array. Any other becomes an object, in which an integer key is its digits and
 * an id is "#" and its digits. */
json_t *json_from_table(const wits_table *table);
/* An id becomes an integer, and nil becomes null. */
json_t *json_from_value(wits_value value);

/* The same for showing to a person. An id becomes {"#": id, "label": ...}, labelled with what `agent` knows, and a
 * vector {"#": 0, "label": ...}. A key that is no string becomes its label. */
json_t *json_with_labels(wits_runtime *runtime, wits_id agent, wits_value value);
/* That for a table from the runtime, which it releases. NULL becomes null. */
json_t *json_from_answer(wits_runtime *runtime, wits_id agent, wits_table *answer);

/* Writes `json` and a newline, and releases it. `indent` is 0 for one line. False if it is NULL or was not written. */
bool json_print(json_t *json, int indent, FILE *out);

/* One line of a trace. `who` may be NULL. */
bool json_print_event(wits_runtime *ai, const wits_event *event, const char *who, FILE *out);

#endif
