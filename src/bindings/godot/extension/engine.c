/* Finding Godot's functions, and making and using its Variants. */
#include "engine.h"

#include <string.h>

gd_engine godot;

bool gd_connect(gd_find_fn find, void *library)
{
    bool complete = true;
    godot.find = find;
    godot.library = library;
#define GD_FIND(result, name, ...) complete &= (godot.name = (result(*)(__VA_ARGS__))find(#name)) != NULL;
    GD_FUNCTIONS(GD_FIND)
    for (gd_type type = GD_BOOL; complete && type < GD_TYPE_COUNT; type++) {
        godot.wrap[type] = godot.get_variant_from_type_constructor(type);
        godot.contents[type] = godot.variant_get_ptr_internal_getter(type);
    }
    return complete;
}

/* ---- Making ---- */

gd_text gd_name(const char *name)
{
    gd_text made;
    godot.string_name_new_with_utf8_chars(&made, name ? name : "");
    return made;
}

void gd_drop_name(gd_text *name)
{
    godot.variant_get_ptr_destructor(GD_STRING_NAME)(name);
}

void gd_drop(variant *value)
{
    /* Dropping may run a script, which must not find the old value. */
    variant old = *value;
    *value = (variant){0};
    godot.variant_destroy(&old);
}

variant gd_copy(const variant *value)
{
    variant made;
    godot.variant_new_copy(&made, value);
    return made;
}

variant gd_wrap(gd_type type, const void *contents)
{
    variant made;
    godot.wrap[type](&made, contents);
    return made;
}

variant gd_take_string(gd_text string)
{
    variant made = gd_wrap(GD_STRING, &string);
    godot.variant_get_ptr_destructor(GD_STRING)(&string);
    return made;
}

variant gd_empty(gd_type type)
{
    variant made = {0};
    if (type != GD_NIL && type != GD_OBJECT)
        godot.variant_construct(type, &made, NULL, 0, &(gd_call_error){0});
    return made;
}

variant gd_list(gd_type type, size_t count)
{
    variant list = gd_empty(type);
    if (count > 0)
        gd_send(&list, "resize", (variant[]){gd_integer((int64_t)count)}, 1, NULL);
    return list;
}

variant gd_boolean(bool boolean)
{
    return gd_wrap(GD_BOOL, &boolean);
}

variant gd_integer(int64_t integer)
{
    return gd_wrap(GD_INT, &integer);
}

variant gd_number(double number)
{
    return gd_wrap(GD_FLOAT, &number);
}

variant gd_string(const char *string)
{
    gd_text made = {0};
    if (string)
        godot.string_new_with_utf8_chars(&made, string);
    return gd_take_string(made);
}

variant gd_bytes(const void *bytes, size_t length)
{
    variant made = gd_list(GD_PACKED_BYTE_ARRAY, length);
    if (length > 0 && gd_size(&made) == length)
        memcpy(godot.packed_byte_array_operator_index(godot.contents[GD_PACKED_BYTE_ARRAY](&made), 0), bytes, length);
    return made;
}

variant gd_vector(wits_vec3 vector)
{
    return gd_wrap(GD_VECTOR3, (float[]){(float)vector.x, (float)vector.y, (float)vector.z});
}

variant gd_cell(wits_cell cell)
{
    return gd_wrap(GD_VECTOR2I, (int32_t[]){cell.x, cell.y});
}

variant gd_color(uint32_t rgba)
{
    float channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = (float)(rgba >> (24 - 8 * i) & 255) / 255;
    return gd_wrap(GD_COLOR, channels);
}

variant gd_value(wits_value value)
{
    switch (value.type) {
    case WITS_NIL:
        break;
    case WITS_BOOLEAN:
        return gd_boolean(value.as.boolean);
    case WITS_INTEGER:
        return gd_integer(value.as.integer);
    case WITS_NUMBER:
        return gd_number(value.as.number);
    case WITS_STRING:
        return gd_string(value.as.string);
    case WITS_VECTOR:
        return gd_vector(value.as.vector);
    case WITS_ID:
        return gd_integer((int64_t)value.as.id);
    case WITS_TABLE: {
        size_t count = wits_table_count(value.as.table);
        bool is_list = count > 0 && wits_table_length(value.as.table) == count;
        return gd_table(value.as.table, is_list ? GD_ARRAY : GD_DICTIONARY);
    }
    }
    return (variant){0};
}

static void put_keyed(variant *dictionary, variant key, variant value)
{
    godot.variant_set_keyed(dictionary, &key, &value, &(bool){0});
    gd_drop(&key);
    gd_drop(&value);
}

variant gd_table(const wits_table *table, gd_type type)
{
    size_t count = wits_table_count(table);
    variant made = gd_list(type, type == GD_ARRAY ? count : 0);
    for (size_t i = 0; i < count; i++) {
        variant value = gd_value(wits_table_value(table, i));
        if (type == GD_ARRAY)
            gd_set_at(&made, i, value);
        else
            put_keyed(&made, gd_value(wits_table_key(table, i)), value);
    }
    return made;
}

/* ---- Using ---- */

size_t gd_size(const variant *list)
{
    variant size = gd_send(list, "size", NULL, 0, NULL);
    return godot.variant_get_type(&size) == GD_INT ? (size_t)(*(int64_t *)godot.contents[GD_INT](&size)) : 0;
}

variant gd_at(const variant *list, size_t index)
{
    variant made;
    godot.variant_get_indexed(list, (int64_t)index, &made, &(bool){0}, &(bool){0});
    return made;
}

void gd_set_at(variant *list, size_t index, variant value)
{
    godot.variant_set_indexed(list, (int64_t)index, &value, &(bool){0}, &(bool){0});
    gd_drop(&value);
}

void gd_append(variant *list, variant value)
{
    gd_send(list, "append", &value, 1, NULL);
}

void gd_put(variant *dictionary, const char *key, variant value)
{
    put_keyed(dictionary, gd_string(key), value);
}

void *gd_object_in(const variant *value)
{
    return godot.object_get_instance_from_id(godot.variant_get_object_instance_id(value));
}

variant gd_send(const variant *receiver, const char *method, variant *arguments, size_t count, bool *called)
{
    const variant *pointers[GD_MOST_ARGUMENTS] = {0};
    for (size_t i = 0; i < count; i++)
        pointers[i] = &arguments[i];
    gd_text name = gd_name(method);
    gd_call_error error = {0};
    variant result;
    godot.variant_call(receiver, &name, pointers, (int64_t)count, &result, &error);
    gd_drop_name(&name);
    for (size_t i = 0; i < count; i++)
        gd_drop(&arguments[i]);
    if (called)
        *called = error.error == 0;
    return result;
}

variant gd_ask(const char *singleton, const char *method, variant *arguments, size_t count)
{
    gd_text name = gd_name(singleton);
    void *object = godot.global_get_singleton(&name);
    gd_drop_name(&name);
    variant receiver = gd_wrap(GD_OBJECT, (const void *)&object);
    variant result = gd_send(&receiver, method, arguments, count, NULL);
    gd_drop(&receiver);
    return result;
}

void gd_print(const char *line)
{
    const int64_t hash_of_signature = 2648703342;
    gd_text name = gd_name("print");
    variant text = gd_string(line);
    godot.variant_get_ptr_utility_function(&name, hash_of_signature)(NULL, (const variant *[]){&text}, 1);
    gd_drop(&text);
    gd_drop_name(&name);
}
