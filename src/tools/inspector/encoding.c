/* What the runtime says, as JSON for the page. */
#include "inspector/encoding.h"

#include <wits/drawing.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The length of the UTF-8 character at `text`, or 0 if jansson would reject it. */
static size_t measure_character(const char *text, size_t left)
{
    for (size_t length = 2; length <= 4 && length <= left; length++) {
        json_t *trial = json_stringn(text, length);
        bool is_taken = trial != NULL;
        json_decref(trial);
        if (is_taken)
            return length;
    }
    return 0;
}

json_t *encode_text(const char *text, size_t length)
{
    json_t *json = json_stringn(text, length);
    char *copy = json ? NULL : malloc(length + 1);
    if (!copy)
        return json;
    memcpy(copy, text, length);
    for (size_t at = 0; at < length;) {
        size_t taken = (unsigned char)copy[at] < 0x80 ? 1 : measure_character(copy + at, length - at);
        if (!taken)
            copy[at++] = '?';
        at += taken;
    }
    json = json_stringn(copy, length);
    free(copy);
    return json;
}

json_t *encode_string(const char *string)
{
    return string ? encode_text(string, strlen(string)) : json_null();
}

static json_t *encode_table(wits_runtime *runtime, wits_id agent, const wits_table *table)
{
    size_t count = wits_table_count(table);
    bool is_list = wits_table_length(table) == count;
    json_t *json = is_list ? json_array() : json_object();
    bool is_whole = true;
    for (size_t i = 0; i < count; i++) {
        json_t *item = encode_value(runtime, agent, wits_table_value(table, i));
        wits_value key = wits_table_key(table, i);
        json_t *name =
            is_list ? NULL : encode_string(key.type == WITS_STRING ? key.as.string : wits_label(runtime, agent, key));
        is_whole &= (is_list ? json_array_append_new(json, item)
                             : json_object_set_new(json, json_string_value(name), item)) == 0;
        json_decref(name);
    }
    if (is_whole)
        return json;
    json_decref(json);
    return NULL;
}

json_t *encode_value(wits_runtime *runtime, wits_id agent, wits_value value)
{
    switch (value.type) {
    case WITS_NIL:
        return json_null();
    case WITS_BOOLEAN:
        return json_boolean(value.as.boolean);
    case WITS_INTEGER:
        return json_integer(value.as.integer);
    case WITS_NUMBER:
        return isfinite(value.as.number) ? json_real(value.as.number)
                                         : encode_string(wits_label(runtime, agent, value));
    case WITS_STRING:
        return encode_string(value.as.string);
    case WITS_TABLE:
        return encode_table(runtime, agent, value.as.table);
    default:
        return json_pack("{sI so}", "#", (json_int_t)(value.type == WITS_ID ? value.as.id : 0), "label",
                         encode_string(wits_label(runtime, agent, value)));
    }
}

json_t *encode_answer(wits_runtime *runtime, wits_id agent, wits_table *answer)
{
    json_t *json = answer ? encode_table(runtime, agent, answer) : json_null();
    wits_table_release(answer);
    return json;
}
