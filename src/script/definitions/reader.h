/* Reading definitions: checked ways to take values out of the designer's tables.
 *
 * A fault is reported and reading carries on, with the default, so that one load finds them all. Running out of memory
 * abandons the load with longjmp, so code that reads holds no memory but what wits_read_alloc gave it. */
#ifndef WITS_DEFINITIONS_READER_H
#define WITS_DEFINITIONS_READER_H

#include "core/base/micros.h"
#include "script/definitions/locate.h"
#include "script/sources/sources.h"
#include "support/map.h"

#include <setjmp.h>

/* A list of the callbacks that have been read, in that order, with each name once. */
typedef struct named_callback {
    callback function;
    const char *kind; /* of its definition */
    struct named_callback *next;
} named_callback;

/* A `when` that a wits.wrap has taken in, with its function. It is compiled after every `extends` has been merged. */
typedef struct wrapped_when {
    const node *written; /* lasts only while reading */
    const when_test *tests;
    struct wrapped_when *next;
} wrapped_when;

typedef struct reader {
    const char *module; /* whose functions made the declarations; NULL for "wits" */
    symbols *names;
    const script_sources *sources;
    arena *kept;   /* lasts as long as the definitions */
    arena scratch; /* lasts while reading */
    const declarations *kinds;
    uint32_t kind_count;
    text *errors;
    text message;
    uint32_t error_count;
    uint32_t repeats; /* errors among them that are not listed, because they only follow from another */
    line_index lines;
    map members;                       /* see member_list */
    uint32_t member_lists;             /* how many there have been */
    const struct tuning_rules *tuning; /* these two are set by wits_define_tuning */
    struct tuning_use *tuning_uses;
    named_callback *callbacks, *last_callback; /* in `kept` */
    wrapped_when *wrapped;                     /* likewise */
    map listed_callbacks;                      /* from name to kind; for the reader's owner to dispose of */
    map digests;                               /* the catalogue's, of tables and functions; likewise */
    jmp_buf out_of_memory;
} reader;

/* Zeroed memory that lasts as long as the definitions, or only while reading. */
void *wits_read_alloc(reader *in, size_t count, size_t item_size);
void *wits_read_scratch(reader *in, size_t count, size_t item_size);
/* A copy that lasts as long as the definitions; NULL for NULL. */
const char *wits_read_keep(reader *in, const char *string);
symbol wits_read_symbol(reader *in, const char *name);

/* The line that a node was written on, which may be in a parent, or its declaration's where that cannot be told. */
source_line wits_read_where(reader *in, const node *at);

/* Reports `file:line: KIND "name" ` and then the message, which goes on from there: "has no `wants`". */
void wits_read_error(reader *in, const node *at, const char *format, ...) PRINTF_LIKE(3, 4);
/* The same, ending in the nearest spelling. */
void wits_read_misspelt(reader *in, const node *at, const spelling *guess, const char *format, ...) PRINTF_LIKE(4, 5);
/* Reports that the node is not what it has to be: `wanted` is "a number", say. */
void wits_read_mistyped(reader *in, const node *at, const char *wanted);
/* False once there are too many errors to list another, when it is not worth seeking a spelling. */
bool wits_read_lists_errors(const reader *in);

/* NULL when `table` is NULL or has no such field. Everything below takes NULL for a missing node, silently. */
const node *wits_read_field(const node *table, const char *key);
/* The same, but a missing field is a fault. */
const node *wits_read_required(reader *in, const node *table, const char *key);

/* True for a table with no list part and no fields but `keys`, which ends in NULL. Reports whatever else it finds, but
 * is false only for a node that is missing or no table. */
bool wits_read_record(reader *in, const node *table, const char *const *keys);
/* The same for a table that may have a list part as well. */
bool wits_read_keys(reader *in, const node *table, const char *const *keys);
/* True for a table, whose keys are the designer's own; reports a list part. */
bool wits_read_map(reader *in, const node *table);
/* The items of a list, and their number. Anything but a table counts as a list of itself alone. */
uint32_t wits_read_list(reader *in, const node *list, const node **items);

bool wits_read_boolean(reader *in, const node *at, bool otherwise);
double wits_read_number(reader *in, const node *at, double otherwise, double low, double high);
int32_t wits_read_integer(reader *in, const node *at, int32_t otherwise, int32_t low, int32_t high);
/* Seconds, from 0 to math.huge. */
micros wits_read_duration(reader *in, const node *at, double otherwise);
const char *wits_read_string(reader *in, const node *at, const char *otherwise);
callback wits_read_function(reader *in, const node *at);
/* The index of the string among `choices`, which ends in NULL. */
int wits_read_choice(reader *in, const node *at, const char *const *choices, int otherwise);

bool wits_read_is_marker(const node *at, const char *name);

const declarations *wits_read_kind(const reader *in, const char *kind);
/* The entries of all the tables of a nameless kind, such as wits.facts: by name, with the project's first. */
const node **wits_read_entries(reader *in, const char *kind, uint32_t *count);
/* The index of the declaration with this name, or -1. */
int32_t wits_read_lookup(const declarations *kind, const char *name);
void wits_read_offer_names(const reader *in, const declarations *kind, spelling *guess);
/* The index of the declaration that a node names, or -1: an unknown name is reported. */
int32_t wits_read_name(reader *in, const node *at, const char *kind);

static inline bool node_has_when(const node *at)
{
    return at && at->type == NODE_TABLE && wits_read_field(at, "when");
}

/* The input "alarm" is not `agent.alarm`, so it goes by its other name, in explanations and in merges. */
static inline const char *input_name(const char *written)
{
    return strcmp(written, "alarm") == 0 ? "awareness_rank" : written;
}

#endif
