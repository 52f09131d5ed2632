/* What the files of the Godot binding share. Most methods are generated, by src/api/godot. */
#ifndef WITS_GODOT_BINDING_H
#define WITS_GODOT_BINDING_H

#include "engine.h"

#include <wits/inspector.h>

typedef struct gd_call gd_call;
typedef struct gd_object gd_object;

/* ---- What is registered with Godot ---- */

typedef struct gd_parameter {
    const char *name;
    gd_type type;
    const char *class_name; /* of an object or an enum */
    double default_number;  /* the default of any other type is its empty value */
} gd_parameter;

enum {
    GD_STATIC = 1 << 0,
    GD_VOID = 1 << 1,
    GD_STATUS = 1 << 2,      /* it returns a wits_status */
    GD_OUTSIDE = 1 << 3,     /* it is refused while a call on one of its objects is under way */
    GD_CHANGES = 1 << 4,     /* it is refused on a borrowed object */
    GD_MAY_BE_LATE = 1 << 5, /* a stale id is no mistake */
};

typedef struct gd_method {
    const char *name; /* such as "WitsGrid.cell_at" */
    void (*body)(gd_call *call);
    unsigned flags;
    gd_parameter result;
    size_t required, count;
    const gd_parameter *parameters;
} gd_method;

typedef struct gd_class {
    const char *name;
    wits_status (*close)(void *handle);
    const gd_method *methods; /* ends with one that has no name */
    const char *const *help;  /* lines of XML, and then NULL */
} gd_class;

typedef struct gd_constant {
    const char *enum_name, *name;
    int64_t value;
} gd_constant;

/* ---- Objects: objects.c ---- */

/* A block of memory or a table, in a list that is freed as one. */
typedef struct gd_scrap {
    struct gd_scrap *next;
    wits_table *table;
    wits_value room[]; /* of the type with the strictest alignment that is needed */
} gd_scrap;

/* A Callable that an object keeps. */
typedef struct gd_slot {
    struct gd_slot *next;
    gd_object *owner;
    variant callable;
    char name[];
} gd_slot;

/* Says that one object's handle must be closed before another's, as a recorder's before its runtime's. */
typedef struct gd_link {
    struct gd_link *next; /* among those of `needed` */
    gd_object *dependent, *needed;
} gd_link;

enum {
    GD_MOST_NEEDS = 3
};

/* It can outlive Godot's object, so that a callback may drop the last reference to anything. */
struct gd_object {
    const gd_class *class;
    void *handle;   /* NULL once it is closed */
    bool borrowed;  /* the handle is another's, as a replay's runtime is */
    unsigned users; /* Godot's object, each dependent, and each call that was given it */
    unsigned calls; /* that are under way on it or on a dependent */
    unsigned errors_logged;
    gd_link needs[GD_MOST_NEEDS], *dependents;
    gd_slot *slots;
    bool is_logging;
    gd_scrap *answer; /* the memory of the latest value that a Callable returned */
};

void gd_free_scraps(gd_scrap **scraps);
void gd_release(gd_object *object);
wits_status gd_close(gd_object *object); /* and its dependents first */
void gd_close_abandoned_dependents(gd_object *object);
bool gd_is_busy(const gd_object *object);
void gd_set_needs(gd_object *object, gd_object *const *needs, size_t count);
wits_runtime *gd_runtime_of(const gd_object *object); /* that it is or belongs to, or NULL */
gd_slot *gd_find_slot(const gd_object *object, const char *name);
variant gd_new_instance(gd_object *object);

/* ---- A call from Godot, or to a Callable: calls.c ---- */

/* The first failure is kept, and is reported when the call ends. After it, readers give zero. */
struct gd_call {
    const char *name;
    unsigned flags;
    const variant *const *arguments;
    size_t count;
    variant result;
    wits_runtime *runtime; /* makes its tables */

    gd_object *self, *made;
    gd_object *given[GD_MOST_NEEDS]; /* `self`, and its arguments that are objects */
    size_t given_count;
    gd_object *entered[GD_MOST_NEEDS * 8]; /* those, and all that they need */
    size_t entered_count;
    unsigned errors_logged;

    gd_scrap *scraps;
    variant replaced; /* Callables that it took out of their slots */
    wits_status status;
    bool is_callback;
    char message[2200];
};

#ifdef __GNUC__
__attribute__((format(__printf__, 3, 4)))
#endif
void gd_fail(gd_call *call, wits_status status, const char *format, ...);
bool gd_check(gd_call *call, wits_status status); /* fails with the library's message unless it is WITS_OK */
bool gd_check_result(gd_call *call, bool is_there);
void *gd_room(gd_call *call, size_t count, size_t size);             /* zeroed, and lasts for the call */
const void *gd_keep(gd_call *call, const void *record, size_t size); /* a copy that lasts for the call */
wits_table *gd_hold_table(gd_call *call, wits_table *table);         /* releases it after the call; fails for NULL */
void *gd_give(gd_call *call, gd_object *object);                     /* gives its handle */
bool gd_ready(gd_call *call);                               /* comes between reading the arguments and using them */
void gd_begin_object(gd_call *call, const gd_class *class); /* sets `made` */
void gd_finish_object(gd_call *call, void *handle, const wits_error *error); /* and makes it the result */
void gd_end(gd_call *call);
const char *gd_open_error(void);

/* Begins a call to a slot's Callable, which takes over the arguments. The caller reads `result`, and calls gd_end. */
void gd_invoke(gd_call *call, const gd_slot *slot, variant *arguments, size_t count);
/* Ends it, and gives the value that was read from its result, or the message if it failed. The library reads either
 * after the callback has returned, so `keeper` holds it until the next. */
wits_value gd_end_with_value(gd_call *call, gd_object *keeper, wits_value value);

/* ---- Reading: arguments.c. `label` names the argument or key in messages ---- */

const variant *gd_argument(const gd_call *call, size_t index); /* null if it was left out */
bool gd_is_null(const variant *value);
bool gd_is_empty_list(const variant *value);
bool gd_expect(gd_call *call, const variant *value, const char *label, gd_type type);
bool gd_read_boolean(gd_call *call, const variant *value, const char *label);
double gd_read_number(gd_call *call, const variant *value, const char *label);
int64_t gd_read_integer(gd_call *call, const variant *value, const char *label, int64_t low, int64_t high);
int64_t gd_read_flag(gd_call *call, const variant *value, const char *label, int count);
uint64_t gd_read_bits(gd_call *call, const variant *value, const char *label);
const char *gd_read_string(gd_call *call, const variant *value, const char *label);
const char *gd_read_file_name(gd_call *call, const variant *value, const char *label); /* as the system names it */
bool gd_is_godot_path(const char *path);
const char *gd_unless_empty(const char *string);
const void *gd_read_bytes(gd_call *call, const variant *value, const char *label, size_t *length); /* NULL for none */
wits_vec3 gd_read_vector(gd_call *call, const variant *value, const char *label);
wits_cell gd_read_cell(gd_call *call, const variant *value, const char *label);
wits_value gd_read_value(gd_call *call, const variant *value, const char *label);
wits_value gd_read_labelled_value(gd_call *call, const variant *value, const char *label);
const wits_table *gd_read_table(gd_call *call, const variant *value, const char *label);
void *gd_read_object(gd_call *call, const variant *value, const char *label, const gd_class *class);

/* Keeps a Callable in the object that the call makes, or else in its own. NULL for an empty Callable. */
gd_slot *gd_read_callable(gd_call *call, const variant *value, const char *name);

/* Room for the elements of an Array or a packed array; NULL for none. `*count` is SIZE_MAX, or what it has to be. */
void *gd_read_list(gd_call *call, const variant *value, const char *label, size_t size, size_t *count);

/* Steps through a Dictionary, and skips null values. It starts as all zero, and is used until it returns false. */
typedef struct gd_entry {
    variant keys, value;
    size_t index, count;
    const char *key;
} gd_entry;
bool gd_next_entry(gd_call *call, const variant *dictionary, const char *label, gd_entry *entry);

/* ---- The other files ---- */

const wits_world *gd_read_world_or_grid(gd_call *call, const variant *value, const char *label);
bool gd_call_game_fn(void *user, wits_id agent, const wits_value *args, size_t count, wits_value *result);
bool gd_find_project_scripts(gd_call *call, const char *root);
bool gd_read_project_scripts(void *user, const char *root, wits_add_script_fn add, void *list);
bool gd_load_inspector(gd_call *call);

#include "godot_methods.h"

#endif
