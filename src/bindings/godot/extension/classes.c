/* The library's entry point: it registers the classes with Godot, and takes each call of a method. */
#include "binding.h"

#include <stdlib.h>
#include <string.h>

/* Godot's numbers. */
enum {
    LEVEL_SCENE = 2,
    LEVEL_EDITOR = 3,
    TOO_MANY_ARGUMENTS = 3,
    TOO_FEW_ARGUMENTS = 4,
    METHOD_NORMAL = 1,
    METHOD_STATIC = 32,
    USAGE_DEFAULT = 6,
    USAGE_ENUM = 1 << 16,
    USAGE_ANY_VARIANT = 1 << 17
};

/* ---- Calling ---- */

static variant run(const gd_method *method, gd_object *self, const variant *const *arguments, size_t count)
{
    gd_call call = {.name = method->name, .flags = method->flags, .arguments = arguments, .count = count};
    call.self = method->flags & GD_STATIC ? NULL : self;
    if (method->flags & GD_STATIC || (self && gd_give(&call, self)))
        method->body(&call);
    variant result = call.result;
    call.result = (variant){0};
    gd_end(&call);
    if (method->flags & GD_STATUS)
        return gd_integer(call.status);
    return godot.variant_get_type(&result) == GD_NIL ? gd_empty(method->result.type) : result;
}

static void call_with_variants(void *user, void *self, const variant *const *arguments, int64_t count, variant *result,
                               gd_call_error *error)
{
    const gd_method *method = user;
    if ((size_t)count < method->required) {
        *error = (gd_call_error){TOO_FEW_ARGUMENTS, 0, (int32_t)method->required};
    } else if ((size_t)count > method->count) {
        *error = (gd_call_error){TOO_MANY_ARGUMENTS, 0, (int32_t)method->count};
    } else {
        variant made = run(method, self, arguments, (size_t)count);
        gd_drop(result);
        *result = made;
    }
}

/* Typed GDScript passes every argument, as the bare contents of its declared type. */
static void call_typed(void *user, void *self, void *const *contents, void *result)
{
    const gd_method *method = user;
    variant values[GD_MOST_ARGUMENTS] = {0};
    const variant *arguments[GD_MOST_ARGUMENTS];
    for (size_t i = 0; i < method->count; i++) {
        gd_type type = method->parameters[i].type;
        if (contents[i])
            values[i] = type == GD_NIL ? gd_copy(contents[i]) : gd_wrap(type, contents[i]);
        arguments[i] = &values[i];
    }
    variant made = run(method, self, arguments, method->count);
    for (size_t i = 0; i < method->count; i++)
        gd_drop(&values[i]);

    gd_type type = method->result.type;
    if (!result || method->flags & GD_VOID) {
        /* There is nowhere to put it. */
    } else if (type == GD_NIL) {
        gd_drop(result);
        *(variant *)result = gd_copy(&made);
    } else if (type == GD_OBJECT) {
        if (gd_object_in(&made))
            godot.ref_set_object(result, gd_object_in(&made));
    } else {
        gd_destroy_fn destroy = godot.variant_get_ptr_destructor(type);
        if (destroy)
            destroy(result);
        godot.get_variant_to_type_constructor(type)(result, &made);
    }
    gd_drop(&made);
}

static void free_instance(void *user, void *object)
{
    (void)user;
    gd_release(object);
}

/* ---- Registering ---- */

static variant default_of(const gd_parameter *parameter)
{
    double number = parameter->default_number;
    return parameter->type == GD_BOOL    ? gd_boolean(number != 0)
           : parameter->type == GD_INT   ? gd_integer((int64_t)number)
           : parameter->type == GD_FLOAT ? gd_number(number)
                                         : gd_empty(parameter->type);
}

static void register_method(const gd_text *class_name, const gd_method *method)
{
    /* In each of these the result comes after the parameters. */
    gd_property_info properties[GD_MOST_ARGUMENTS + 1];
    gd_text names[GD_MOST_ARGUMENTS + 1][2], no_hint = {0};
    variant defaults[GD_MOST_ARGUMENTS + 1], *default_pointers[GD_MOST_ARGUMENTS + 1];
    for (size_t i = 0; i <= method->count; i++) {
        const gd_parameter *each = i < method->count ? &method->parameters[i] : &method->result;
        names[i][0] = gd_name(each->name);
        names[i][1] = gd_name(each->class_name);
        uint32_t usage = each->type == GD_NIL ? USAGE_ANY_VARIANT : 0;
        usage |= each->type == GD_INT && each->class_name ? USAGE_ENUM : 0;
        properties[i] = (gd_property_info){each->type, &names[i][0], &names[i][1], 0, &no_hint, USAGE_DEFAULT | usage};
        defaults[i] = default_of(each);
        default_pointers[i] = &defaults[i];
    }
    gd_text name = gd_name(strchr(method->name, '.') + 1);
    gd_method_info info = {.name = &name,
                           .method = method,
                           .call = call_with_variants,
                           .typed_call = call_typed,
                           .flags = METHOD_NORMAL | (method->flags & GD_STATIC ? METHOD_STATIC : 0),
                           .has_result = !(method->flags & GD_VOID),
                           .result = &properties[method->count],
                           .argument_count = (uint32_t)method->count,
                           .arguments = properties,
                           .argument_widths = (int32_t[GD_MOST_ARGUMENTS]){0},
                           .default_count = (uint32_t)(method->count - method->required),
                           .defaults = default_pointers + method->required};
    godot.classdb_register_extension_class_method(godot.library, class_name, &info);
    gd_drop_name(&name);
    for (size_t i = 0; i <= method->count; i++) {
        gd_drop_name(&names[i][0]);
        gd_drop_name(&names[i][1]);
        gd_drop(&defaults[i]);
    }
}

static void register_class(const gd_class *class)
{
    /* Being abstract rules out `new()`, which could only make an object with no handle. */
    gd_class_info info = {.is_abstract = true, .is_exposed = true, .free_instance = free_instance};
    gd_text name = gd_name(class->name), parent = gd_name("RefCounted");
    godot.classdb_register_extension_class4(godot.library, &name, &parent, &info);
    for (const gd_method *method = class->methods; method->name; method++)
        register_method(&name, method);
    for (const gd_constant *each = gd_constants; class == &gd_runtime_class && each->name; each++) {
        gd_text enum_name = gd_name(each->enum_name), constant = gd_name(each->name);
        godot.classdb_register_extension_class_integer_constant(godot.library, &name, &enum_name, &constant,
                                                                each->value, false);
        gd_drop_name(&enum_name);
        gd_drop_name(&constant);
    }
    gd_drop_name(&name);
    gd_drop_name(&parent);
}

/* The help is kept in lines because C limits the length of a string literal. */
static void load_help(const gd_class *class)
{
    size_t length = 0;
    for (const char *const *line = class->help; *line; line++)
        length += strlen(*line);
    char *xml = calloc(length + 1, 1), *end = xml;
    for (const char *const *line = class->help; xml && *line; end += strlen(*line++))
        memcpy(end, *line, strlen(*line));
    void (*load)(const char *) = (void (*)(const char *))godot.find("editor_help_load_xml_from_utf8_chars");
    if (xml && load)
        load(xml);
    free(xml);
}

static void initialize(void *user, int32_t level)
{
    (void)user;
    for (const gd_class *const *each = gd_classes; *each; each++) {
        if (level == LEVEL_SCENE)
            register_class(*each);
        else if (level == LEVEL_EDITOR)
            load_help(*each);
    }
}

static void deinitialize(void *user, int32_t level)
{
    (void)user;
    for (const gd_class *const *each = gd_classes; *each && level == LEVEL_SCENE; each++) {
        gd_text name = gd_name((*each)->name);
        godot.classdb_unregister_extension_class(godot.library, &name);
        gd_drop_name(&name);
    }
}

GD_EXPORT bool wits_godot_init(gd_find_fn find, void *library, gd_initialization *initialization);

bool wits_godot_init(gd_find_fn find, void *library, gd_initialization *initialization)
{
    *initialization = (gd_initialization){LEVEL_SCENE, NULL, initialize, deinitialize};
    return gd_connect(find, library);
}
