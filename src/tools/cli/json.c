/* Wits values as JSON. */
#include "cli/json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The length of the character that `text` starts with, or 0 when it is not valid UTF-8. jansson is the judge. */
static size_t character_length(const char *text)
{
    unsigned char lead = (unsigned char)text[0];
    if (lead < 0x80)
        return 1;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if (!text[i])
            return 0;
    json_t *character = json_stringn(text, length);
    size_t valid = character ? length : 0;
    json_decref(character);
    return valid;
}

json_t *json_from_text(const char *text)
{
    static const char replacement[3] = {'\xEF', '\xBF', '\xBD'};
    json_t *json = json_string(text);
    char *mended = json ? NULL : malloc(strlen(text) * sizeof replacement + 1);
    if (!mended)
        return json;
    size_t used = 0;
    while (*text) {
        size_t length = character_length(text);
        memcpy(mended + used, length ? text : replacement, length ? length : sizeof replacement);
        used += length ? length : sizeof replacement;
        text += length ? length : 1;
    }
    json = json_stringn(mended, used);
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

/* Fifteen digits print a time of 0.1 as 0.1, where seventeen would print 0.10000000000000001. */
bool json_print(json_t *json, int indent, FILE *out)
{
    size_t layout = indent ? (size_t)JSON_INDENT(indent) : JSON_COMPACT;
    bool written = json && json_dumpf(json, out, layout | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) == 0;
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
