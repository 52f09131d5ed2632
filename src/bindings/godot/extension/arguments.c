/* Reading Variants as C values. Godot checks neither the number nor the types of an extension's arguments. */
#include "binding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const variant *gd_argument(const gd_call *call, size_t index)
{
    static const variant null;
    return index < call->count ? call->arguments[index] : &null;
}

bool gd_is_null(const variant *value)
{
    gd_type type = godot.variant_get_type(value);
    return type == GD_NIL || (type == GD_OBJECT && godot.variant_get_object_instance_id(value) == 0);
}

static const char *utf8(gd_call *call, const gd_text *string)
{
    int64_t length = godot.string_to_utf8_chars(string, NULL, 0);
    char *made = gd_room(call, (size_t)length + 1, 1);
    if (made)
        godot.string_to_utf8_chars(string, made, length);
    return made ? made : "";
}

static const char *type_name(gd_call *call, gd_type type)
{
    gd_text name;
    godot.variant_get_type_name(type, &name);
    const char *made = type == GD_NIL ? "null" : utf8(call, &name);
    godot.variant_get_ptr_destructor(GD_STRING)(&name);
    return made;
}

static void refuse(gd_call *call, const variant *value, const char *label, const char *wanted)
{
    gd_fail(call, WITS_INVALID, "%s must be %s, not %s", label, wanted, type_name(call, godot.variant_get_type(value)));
}

bool gd_expect(gd_call *call, const variant *value, const char *label, gd_type type)
{
    if (call->status == WITS_OK && godot.variant_get_type(value) != type)
        refuse(call, value, label, type_name(call, type));
    return call->status == WITS_OK;
}

static const void *contents(gd_call *call, const variant *value, const char *label, gd_type type)
{
    static const variant zero;
    return gd_expect(call, value, label, type) ? godot.contents[type](value) : &zero;
}

bool gd_read_boolean(gd_call *call, const variant *value, const char *label)
{
    return *(const bool *)contents(call, value, label, GD_BOOL);
}

double gd_read_number(gd_call *call, const variant *value, const char *label)
{
    if (godot.variant_get_type(value) == GD_INT)
        return (double)*(const int64_t *)contents(call, value, label, GD_INT);
    return *(const double *)contents(call, value, label, GD_FLOAT);
}

int64_t gd_read_integer(gd_call *call, const variant *value, const char *label, int64_t low, int64_t high)
{
    /* Godot reads every number of a JSON file as a float. */
    double number = godot.variant_get_type(value) == GD_FLOAT ? gd_read_number(call, value, label) : (double)NAN;
    int64_t integer = fabs(number) <= 0x1p53 && number == floor(number)
                          ? (int64_t)number
                          : *(const int64_t *)contents(call, value, label, GD_INT);
    if (integer >= low && integer <= high)
        return integer;
    gd_fail(call, WITS_INVALID, "%s must be from %.0f to %.0f, not %.0f", label, (double)low, (double)high,
            (double)integer);
    return 0;
}

int64_t gd_read_flag(gd_call *call, const variant *value, const char *label, int count)
{
    int64_t flag = gd_read_integer(call, value, label, 1, (int64_t)1 << (count - 1));
    if (flag & (flag - 1))
        gd_fail(call, WITS_INVALID, "%s must be a single flag", label);
    return flag;
}

uint64_t gd_read_bits(gd_call *call, const variant *value, const char *label)
{
    return (uint64_t)gd_read_integer(call, value, label, INT64_MIN, INT64_MAX);
}

const char *gd_read_string(gd_call *call, const variant *value, const char *label)
{
    if (godot.variant_get_type(value) != GD_STRING_NAME)
        return utf8(call, contents(call, value, label, GD_STRING));
    variant string;
    godot.variant_construct(GD_STRING, &string, &value, 1, &(gd_call_error){0});
    const char *made = gd_read_string(call, &string, label);
    gd_drop(&string);
    return made;
}

const char *gd_read_file_name(gd_call *call, const variant *value, const char *label)
{
    const char *path = gd_read_string(call, value, label);
    if (!gd_is_godot_path(path))
        return path;
    variant global = gd_ask("ProjectSettings", "globalize_path", (variant[]){gd_string(path)}, 1);
    path = gd_read_string(call, &global, label);
    gd_drop(&global);
    return path;
}

bool gd_is_godot_path(const char *path)
{
    return path && (strncmp(path, "res://", 6) == 0 || strncmp(path, "user://", 7) == 0);
}

const char *gd_unless_empty(const char *string)
{
    return *string ? string : NULL;
}

const void *gd_read_bytes(gd_call *call, const variant *value, const char *label, size_t *length)
{
    const void *array = contents(call, value, label, GD_PACKED_BYTE_ARRAY);
    *length = call->status == WITS_OK ? gd_size(value) : 0;
    return *length > 0 ? gd_keep(call, godot.packed_byte_array_operator_index_const(array, 0), *length) : NULL;
}

wits_vec3 gd_read_vector(gd_call *call, const variant *value, const char *label)
{
    float axes[3];
    memcpy(axes, contents(call, value, label, GD_VECTOR3), sizeof axes);
    return wits_vec(axes[0], axes[1], axes[2]);
}

wits_cell gd_read_cell(gd_call *call, const variant *value, const char *label)
{
    wits_cell cell;
    memcpy(&cell, contents(call, value, label, GD_VECTOR2I), sizeof cell);
    return cell;
}

/* ---- Values and tables ---- */

static bool is_list(gd_type type)
{
    return type >= GD_ARRAY && type < GD_TYPE_COUNT;
}

bool gd_is_empty_list(const variant *value)
{
    return is_list(godot.variant_get_type(value)) && gd_size(value) == 0;
}

static wits_value read_value(gd_call *call, const variant *value, const char *label, int depth);

static const wits_table *read_table(gd_call *call, const variant *value, const char *label, int depth)
{
    bool has_keys = !is_list(godot.variant_get_type(value));
    if (depth > WITS_MAX_TABLE_DEPTH)
        gd_fail(call, WITS_LIMIT, "%s is nested more than %d deep, or contains itself", label, WITS_MAX_TABLE_DEPTH);
    if (!call->runtime)
        gd_fail(call, WITS_INVALID, "%s cannot be a table, since there is no runtime", label);
    if (call->status != WITS_OK || (has_keys && !gd_expect(call, value, label, GD_DICTIONARY)))
        return NULL;
    wits_table *table = gd_hold_table(call, wits_table_create(call->runtime));
    variant keys = has_keys ? gd_send(value, "keys", NULL, 0, NULL) : (variant){0};
    for (size_t i = 0, count = gd_size(value); i < count && call->status == WITS_OK; i++) {
        variant key = has_keys ? gd_at(&keys, i) : gd_integer((int64_t)i + 1), item;
        if (has_keys)
            godot.variant_get_keyed(value, &key, &item, &(bool){0});
        else
            item = gd_at(value, i);
        wits_value read_key = read_value(call, &key, label, depth), read_item = read_value(call, &item, label, depth);
        wits_status status = wits_table_put(table, read_key, read_item);
        if (status == WITS_INVALID)
            gd_fail(call, status, "%s may have only integers, strings and ids as keys, and finite numbers", label);
        else if (status != WITS_OK)
            gd_fail(call, status, "%s is too large", label);
        gd_drop(&key);
        gd_drop(&item);
    }
    gd_drop(&keys);
    return table;
}

static wits_value read_value(gd_call *call, const variant *value, const char *label, int depth)
{
    gd_type type = godot.variant_get_type(value);
    switch (type) {
    case GD_BOOL:
        return wits_boolean(gd_read_boolean(call, value, label));
    case GD_INT:
        return wits_integer((int64_t)gd_read_bits(call, value, label));
    case GD_FLOAT:
        return wits_number(gd_read_number(call, value, label));
    case GD_STRING:
    case GD_STRING_NAME:
        return wits_string(gd_read_string(call, value, label));
    case GD_VECTOR3:
        return wits_vector(gd_read_vector(call, value, label));
    case GD_RID:
        return wits_reference(*(const wits_id *)contents(call, value, label, GD_RID));
    default:
        if (type == GD_DICTIONARY || is_list(type))
            return wits_nested(read_table(call, value, label, depth + 1));
        if (!gd_is_null(value))
            refuse(call, value, label, "made of bool, int, float, String, Vector3, Array and Dictionary");
        return wits_nil();
    }
}

wits_value gd_read_value(gd_call *call, const variant *value, const char *label)
{
    return read_value(call, value, label, 0);
}

wits_value gd_read_labelled_value(gd_call *call, const variant *value, const char *label)
{
    wits_value read = gd_read_value(call, value, label);
    return read.type == WITS_INTEGER ? wits_reference((wits_id)read.as.integer) : read;
}

const wits_table *gd_read_table(gd_call *call, const variant *value, const char *label)
{
    return read_table(call, value, label, 1);
}

/* ---- Objects, Callables and containers ---- */

void *gd_read_object(gd_call *call, const variant *value, const char *label, const gd_class *class)
{
    void *instance = gd_object_in(value);
    gd_object *object = instance ? godot.object_get_instance_binding(instance, godot.library, NULL) : NULL;
    if (object && object->class == class)
        return gd_give(call, object);
    refuse(call, value, label, class->name);
    return NULL;
}

gd_slot *gd_read_callable(gd_call *call, const variant *value, const char *name)
{
    if (gd_is_null(value) || !gd_expect(call, value, name, GD_CALLABLE))
        return NULL;
    variant is_empty = gd_send(value, "is_null", NULL, 0, NULL);
    if (gd_read_boolean(call, &is_empty, name))
        return NULL;
    gd_object *owner = call->made ? call->made : call->self;
    gd_slot *slot = gd_find_slot(owner, name);
    if (!slot) {
        size_t size = strlen(name) + 1;
        slot = calloc(1, sizeof *slot + size);
        if (!slot) {
            gd_fail(call, WITS_OUT_OF_MEMORY, "out of memory");
            return NULL;
        }
        memcpy(slot->name, name, size);
        slot->owner = owner;
        slot->next = owner->slots;
        owner->slots = slot;
    }
    /* Dropping the old one may run a script, so that waits until the call has ended. */
    if (gd_is_null(&call->replaced))
        call->replaced = gd_empty(GD_ARRAY);
    gd_append(&call->replaced, slot->callable);
    slot->callable = gd_copy(value);
    return slot;
}

void *gd_read_list(gd_call *call, const variant *value, const char *label, size_t size, size_t *count)
{
    if (!is_list(godot.variant_get_type(value)))
        refuse(call, value, label, "an Array or a packed array");
    size_t length = call->status == WITS_OK ? gd_size(value) : 0;
    if (*count == SIZE_MAX)
        *count = length;
    else if (length != *count)
        gd_fail(call, WITS_INVALID, "%s must have %.0f elements, not %.0f", label, (double)*count, (double)length);
    return length > 0 && call->status == WITS_OK ? gd_room(call, length, size) : NULL;
}

bool gd_next_entry(gd_call *call, const variant *dictionary, const char *label, gd_entry *entry)
{
    if (entry->index == 0 && gd_expect(call, dictionary, label, GD_DICTIONARY)) {
        entry->keys = gd_send(dictionary, "keys", NULL, 0, NULL);
        entry->count = gd_size(&entry->keys);
    }
    gd_drop(&entry->value);
    while (entry->index < entry->count && call->status == WITS_OK) {
        variant key = gd_at(&entry->keys, entry->index++);
        entry->key = gd_read_string(call, &key, "each key");
        godot.variant_get_keyed(dictionary, &key, &entry->value, &(bool){0});
        gd_drop(&key);
        if (call->status == WITS_OK && !gd_is_null(&entry->value))
            return true;
        gd_drop(&entry->value);
    }
    gd_drop(&entry->keys);
    return false;
}
