/* Wits values as JSON. */
#include "common/json.h"

#include "support/utf8.h"

#include <wits/drawing.h>

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *json_from_bytes(const char *bytes, size_t length)
{
    json_t *json = json_stringn(bytes, length);
    char *copy = json ? NULL : calloc(length + 1, 4); /* the bytes, terminated, and room for them mended */
    if (copy)
        json = json_string(wits_utf8_mend(memcpy(copy, bytes, length), copy + length + 1));
    free(copy);
    return json;
}

json_t *json_from_text(const char *string)
{
    return string ? json_from_bytes(string, strlen(string)) : json_null();
}

json_t *json_from_number(double number)
{
    if (isnan(number))
        return json_string("nan");
    if (isinf(number))
        return json_string(number > 0 ? "inf" : "-inf");
    return json_real(number);
}

json_t *json_from_vector(wits_vec3 vector)
{
    return json_pack("{so so so}", "x", json_from_number(vector.x), "y", json_from_number(vector.y), "z",
                     json_from_number(vector.z));
}

/* In these three, a NULL runtime means plain values with no labels. */
static json_t *key_from_value(wits_runtime *runtime, wits_id agent, wits_value key)
{
    if (key.type == WITS_STRING || runtime)
        return json_from_text(key.type == WITS_STRING ? key.as.string : wits_label(runtime, agent, key));
    return key.type == WITS_ID ? json_sprintf("#%" PRIu64, key.as.id) : json_sprintf("%" PRId64, key.as.integer);
}

static json_t *encode_table(wits_runtime *runtime, wits_id agent, const wits_table *table)
{
    size_t count = wits_table_count(table);
    bool is_list = wits_table_length(table) == count;
    json_t *json = is_list ? json_array() : json_object();
    for (size_t i = 0; json && i < count; i++) {
        json_t *item = json_with_labels(runtime, agent, wits_table_value(table, i));
        json_t *name = is_list ? NULL : key_from_value(runtime, agent, wits_table_key(table, i));
        int failed =
            is_list ? json_array_append_new(json, item) : json_object_set_new(json, json_string_value(name), item);
        json_decref(name);
        if (failed) {
            json_decref(json);
            return NULL;
        }
    }
    return json;
}

json_t *json_with_labels(wits_runtime *runtime, wits_id agent, wits_value value)
{
    switch (value.type) {
    case WITS_BOOLEAN:
        return json_boolean(value.as.boolean);
    case WITS_INTEGER:
        return json_integer(value.as.integer);
    case WITS_NUMBER:
        if (runtime && !isfinite(value.as.number))
            return json_from_text(wits_label(runtime, agent, value));
        return json_from_number(value.as.number);
    case WITS_STRING:
        return json_from_text(value.as.string);
    case WITS_VECTOR:
    case WITS_ID:
        if (runtime)
            return json_pack("{sI so}", "#", (json_int_t)(value.type == WITS_ID ? value.as.id : 0), "label",
                             json_from_text(wits_label(runtime, agent, value)));
        return value.type == WITS_ID ? json_integer((json_int_t)value.as.id) : json_from_vector(value.as.vector);
    case WITS_TABLE:
        return encode_table(runtime, agent, value.as.table);
    default:
        return json_null();
    }
}

json_t *json_from_value(wits_value value)
{
    return json_with_labels(NULL, WITS_NONE, value);
}

json_t *json_from_table(const wits_table *table)
{
    return encode_table(NULL, WITS_NONE, table);
}

json_t *json_from_answer(wits_runtime *runtime, wits_id agent, wits_table *answer)
{
    json_t *json = answer ? encode_table(runtime, agent, answer) : json_null();
    wits_table_release(answer);
    return json;
}

/* JSON allows the control characters from U+007F on as they are, but a terminal obeys them. They can only be in a
 * string, where an escape means the same. */
static bool print_escaped(const char *dumped, FILE *out)
{
    for (;;) {
        size_t plain = strcspn(dumped, "\x7F\xC2");
        if (fwrite(dumped, 1, plain, out) != plain || !*(dumped += plain))
            return !*dumped;
        uint32_t code;
        size_t size = wits_utf8_read(dumped, &code);
        if (utf8_is_control(code))
            fprintf(out, "\\u%04X", (unsigned)code);
        else
            fwrite(dumped, 1, size, out);
        dumped += size ? size : 1;
    }
}

/* Fifteen digits print a time of 0.1 as 0.1, where seventeen would print 0.10000000000000001. */
bool json_print(json_t *json, int indent, FILE *out)
{
    size_t layout = indent ? (size_t)JSON_INDENT(indent) : JSON_COMPACT;
    char *dumped = json ? json_dumps(json, layout | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) : NULL;
    bool written = dumped && print_escaped(dumped, out);
    free(dumped);
    json_decref(json);
    return written && fputc('\n', out) != EOF;
}

/* The type and the time lead each line, for whoever reads the file. */
bool json_print_event(wits_runtime *ai, const wits_event *event, const char *who, FILE *out)
{
    wits_table *described = wits_describe_event(ai, event);
    json_t *fields = described ? json_from_table(described) : NULL;
    json_t *line = json_pack("{sn sn}", "type", "time");
    wits_table_release(described);
    if (who)
        json_object_set_new(line, "who", json_from_text(who));
    bool is_whole = json_object_update(line, fields) == 0;
    json_decref(fields);
    return json_print(line, 0, out) && is_whole;
}
