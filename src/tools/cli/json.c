/* Wits values as JSON. */
#include "cli/json.h"

#include "support/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *json_from_text(const char *text)
{
    json_t *json = json_string(text);
    char *mended = json ? NULL : malloc(strlen(text) * 3 + 1);
    if (mended)
        json = json_string(wits_utf8_mend(text, mended));
    free(mended);
    return json;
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

static json_t *key_from_value(wits_value key)
{
    if (key.type == WITS_STRING)
        return json_from_text(key.as.string);
    return key.type == WITS_ID ? json_sprintf("#%" PRIu64, key.as.id) : json_sprintf("%" PRId64, key.as.integer);
}

static bool add_entry(json_t *json, wits_value key, wits_value value)
{
    if (json_is_array(json))
        return json_array_append_new(json, json_from_value(value)) == 0;
    json_t *name = key_from_value(key);
    bool added = name && json_object_set_new(json, json_string_value(name), json_from_value(value)) == 0;
    json_decref(name);
    return added;
}

json_t *json_from_table(const wits_table *table)
{
    size_t count = wits_table_count(table);
    json_t *json = wits_table_length(table) == count ? json_array() : json_object();
    for (size_t i = 0; json && i < count; i++) {
        if (!add_entry(json, wits_table_key(table, i), wits_table_value(table, i))) {
            json_decref(json);
            return NULL;
        }
    }
    return json;
}

json_t *json_from_value(wits_value value)
{
    switch (value.type) {
    case WITS_BOOLEAN:
        return json_boolean(value.as.boolean);
    case WITS_INTEGER:
        return json_integer(value.as.integer);
    case WITS_NUMBER:
        return json_from_number(value.as.number);
    case WITS_STRING:
        return json_from_text(value.as.string);
    case WITS_VECTOR:
        return json_from_vector(value.as.vector);
    case WITS_ID:
        return json_integer((json_int_t)value.as.id);
    case WITS_TABLE:
        return json_from_table(value.as.table);
    default:
        return json_null();
    }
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
