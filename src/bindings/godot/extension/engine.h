/* The part of Godot 4.4's extension interface that the binding uses, and helpers for Godot's Variants.
 *
 * A function that returns a `variant` hands it over: the caller drops it, or passes it on by value to a function that
 * takes it over. A pointer to one is only lent. */
#ifndef WITS_GODOT_ENGINE_H
#define WITS_GODOT_ENGINE_H

#include <wits/wits.h>

#ifdef _WIN32
#define GD_EXPORT __declspec(dllexport)
#else
#define GD_EXPORT __attribute__((visibility("default")))
#endif

/* Of a build of Godot with single-precision vectors. All zero is null. It may be moved as plain bytes. */
typedef struct variant {
    uint64_t opaque[3];
} variant;

/* A String or a StringName. All zero is empty. */
typedef struct gd_text {
    void *opaque;
} gd_text;

/* The numbers of Variant.Type. As a declared type, GD_NIL stands for any Variant. */
typedef enum gd_type {
    GD_NIL = 0,
    GD_BOOL,
    GD_INT,
    GD_FLOAT,
    GD_STRING,
    GD_VECTOR2I = 6,
    GD_VECTOR3 = 9,
    GD_COLOR = 20,
    GD_STRING_NAME,
    GD_RID = 23,
    GD_OBJECT,
    GD_CALLABLE,
    GD_DICTIONARY = 27,
    GD_ARRAY,
    GD_PACKED_BYTE_ARRAY, /* this and all later types are packed arrays */
    GD_PACKED_INT64_ARRAY = 31,
    GD_PACKED_FLOAT64_ARRAY = 33,
    GD_PACKED_STRING_ARRAY,
    GD_PACKED_VECTOR3_ARRAY = 36,
    GD_PACKED_COLOR_ARRAY,
    GD_PACKED_VECTOR4_ARRAY,
    GD_TYPE_COUNT
} gd_type;

typedef struct gd_call_error {
    int32_t error, argument, expected;
} gd_call_error;

typedef struct gd_property_info {
    gd_type type;
    gd_text *name, *class_name;
    uint32_t hint;
    gd_text *hint_string;
    uint32_t usage;
} gd_property_info;

typedef struct gd_method_info {
    gd_text *name;
    const void *method;
    void (*call)(void *method, void *instance, const variant *const *arguments, int64_t count, variant *result,
                 gd_call_error *error);
    void (*typed_call)(void *method, void *instance, void *const *arguments, void *result);
    uint32_t flags;
    bool has_result;
    gd_property_info *result;
    int32_t result_width;
    uint32_t argument_count;
    gd_property_info *arguments;
    int32_t *argument_widths;
    uint32_t default_count;
    variant **defaults;
} gd_method_info;

typedef void (*gd_function)(void);

typedef struct gd_class_info {
    bool is_virtual, is_abstract, is_exposed, is_runtime;
    gd_text *icon;
    gd_function property_and_notification_hooks[11];
    gd_function create_instance;
    void (*free_instance)(void *user, void *instance);
    gd_function reload_and_virtual_hooks[4];
    void *user;
} gd_class_info;

typedef struct gd_initialization {
    int32_t lowest_level;
    void *user;
    void (*initialize)(void *user, int32_t level);
    void (*deinitialize)(void *user, int32_t level);
} gd_initialization;

typedef void (*gd_wrap_fn)(variant *made, const void *contents);
typedef void (*gd_unwrap_fn)(void *made, const variant *);
typedef void *(*gd_contents_fn)(const variant *);
typedef void (*gd_destroy_fn)(void *contents);
typedef void (*gd_utility_fn)(void *result, const variant *const *arguments, int32_t count);

/* Each function's result, the name that Godot knows it by, and its parameters. */
#define GD_FUNCTIONS(X)                                                                                                \
    X(void, print_error, const char *message, const char *function, const char *file, int32_t line, bool toast)        \
    X(void, get_library_path, void *library, gd_text *made)                                                            \
    X(void, variant_new_copy, variant *made, const variant *)                                                          \
    X(void, variant_destroy, variant *)                                                                                \
    X(void, variant_construct, gd_type, variant *made, const variant *const *, int32_t count, gd_call_error *)         \
    X(void, variant_call, const variant *, const gd_text *, const variant *const *, int64_t, variant *,                \
      gd_call_error *)                                                                                                 \
    X(void, variant_get_keyed, const variant *, const variant *key, variant *made, bool *valid)                        \
    X(void, variant_set_keyed, variant *, const variant *key, const variant *value, bool *valid)                       \
    X(void, variant_get_indexed, const variant *, int64_t, variant *made, bool *valid, bool *outside)                  \
    X(void, variant_set_indexed, variant *, int64_t, const variant *value, bool *valid, bool *outside)                 \
    X(gd_type, variant_get_type, const variant *)                                                                      \
    X(void, variant_get_type_name, gd_type, gd_text *made)                                                             \
    X(uint64_t, variant_get_object_instance_id, const variant *)                                                       \
    X(gd_wrap_fn, get_variant_from_type_constructor, gd_type)                                                          \
    X(gd_unwrap_fn, get_variant_to_type_constructor, gd_type)                                                          \
    X(gd_contents_fn, variant_get_ptr_internal_getter, gd_type)                                                        \
    X(gd_destroy_fn, variant_get_ptr_destructor, gd_type)                                                              \
    X(gd_utility_fn, variant_get_ptr_utility_function, const gd_text *, int64_t hash)                                  \
    X(void, string_new_with_utf8_chars, gd_text *made, const char *)                                                   \
    X(int64_t, string_to_utf8_chars, const gd_text *, char *buffer, int64_t capacity)                                  \
    X(void, string_name_new_with_utf8_chars, gd_text *made, const char *)                                              \
    X(uint8_t *, packed_byte_array_operator_index, void *, int64_t)                                                    \
    X(const uint8_t *, packed_byte_array_operator_index_const, const void *, int64_t)                                  \
    X(void *, global_get_singleton, const gd_text *)                                                                   \
    X(void *, object_get_instance_from_id, uint64_t)                                                                   \
    X(void, object_set_instance, void *object, const gd_text *class_name, void *instance)                              \
    X(void, object_set_instance_binding, void *object, void *library, void *binding, const gd_function hooks[3])       \
    X(void *, object_get_instance_binding, void *object, void *library, const gd_function hooks[3])                    \
    X(void, ref_set_object, void *reference, void *object)                                                             \
    X(void *, classdb_construct_object2, const gd_text *)                                                              \
    X(void, classdb_register_extension_class4, void *library, const gd_text *, const gd_text *parent,                  \
      const gd_class_info *)                                                                                           \
    X(void, classdb_register_extension_class_method, void *library, const gd_text *, const gd_method_info *)           \
    X(void, classdb_register_extension_class_integer_constant, void *library, const gd_text *,                         \
      const gd_text *enum_name, const gd_text *name, int64_t value, bool is_flag)                                      \
    X(void, classdb_unregister_extension_class, void *library, const gd_text *)

typedef gd_function (*gd_find_fn)(const char *name);

typedef struct gd_engine {
    void *library;
    gd_find_fn find;
#define GD_MEMBER(result, name, ...) result (*name)(__VA_ARGS__);
    GD_FUNCTIONS(GD_MEMBER)
#undef GD_MEMBER
    gd_wrap_fn wrap[GD_TYPE_COUNT];
    gd_contents_fn contents[GD_TYPE_COUNT];
} gd_engine;

extern gd_engine godot;

/* Fills `godot`. False if this Godot lacks a function. */
bool gd_connect(gd_find_fn find, void *library);

/* ---- Making ---- */

gd_text gd_name(const char *name);
void gd_drop_name(gd_text *name);
void gd_drop(variant *value); /* leaves null */
variant gd_copy(const variant *value);
variant gd_wrap(gd_type type, const void *contents);
variant gd_take_string(gd_text string);
variant gd_empty(gd_type type);
variant gd_list(gd_type type, size_t count);
variant gd_boolean(bool boolean);
variant gd_integer(int64_t integer);
variant gd_number(double number);
variant gd_string(const char *string); /* NULL is "" */
variant gd_bytes(const void *bytes, size_t length);
variant gd_vector(wits_vec3 vector);
variant gd_cell(wits_cell cell);
variant gd_color(uint32_t rgba);
variant gd_value(wits_value value);
variant gd_table(const wits_table *table, gd_type type); /* GD_ARRAY or GD_DICTIONARY */

/* ---- Using ---- */

size_t gd_size(const variant *list);
variant gd_at(const variant *list, size_t index);
void gd_set_at(variant *list, size_t index, variant value);
void gd_append(variant *list, variant value);
void gd_put(variant *dictionary, const char *key, variant value);
void *gd_object_in(const variant *value); /* NULL unless it is an object that has not been freed */

enum {
    GD_MOST_ARGUMENTS = 12
};

/* Calls a method, and takes over the arguments. `called`, unless it is NULL, says whether the call could be made. */
variant gd_send(const variant *receiver, const char *method, variant *arguments, size_t count, bool *called);
/* Calls a method of a singleton, such as ProjectSettings, likewise. */
variant gd_ask(const char *singleton, const char *method, variant *arguments, size_t count);
void gd_print(const char *line);

#endif
