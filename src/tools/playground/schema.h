/* The shape of scenario.lua as data: which keys each table takes, and where in a C struct each value goes. */
#ifndef WITS_PLAYGROUND_SCHEMA_H
#define WITS_PLAYGROUND_SCHEMA_H

#include "playground/scenario.h"

typedef enum field_type {
    FIELD_NUMBER,    /* double */
    FIELD_INTEGER,   /* int */
    FIELD_BOOLEAN,   /* bool */
    FIELD_TEXT,      /* const char * */
    FIELD_SYMBOL,    /* const char *, of one printable character */
    FIELD_MENTION,   /* mention */
    FIELD_SCALAR,    /* wits_value */
    FIELD_FUNCTION,  /* int */
    FIELD_CHOICE,    /* int: an index into `choices` */
    FIELD_REFERENCE, /* int: an index among the rules of `kind` */
    FIELD_RECORD,    /* a struct of `fields` */
    FIELD_SENTENCE,  /* the same, starting with an int for the verb among `choices` that the table starts with */
    FIELD_LIST,      /* a LIST of `fields[0]`, each of `size` bytes */
    FIELD_MAP,       /* the same, each starting with its key */
    FIELD_AMOUNTS    /* item_amounts */
} field_type;

enum {
    MOST_FIELDS = 48 /* in one list of fields */
};

typedef struct field {
    const char *key; /* NULL ends a list of fields */
    field_type type;
    size_t offset;
    double initial, low, high;
    bool required;
    bool needs_restart; /* of a number: it cannot change in play, though the others of its rule can */
    bool is_live; /* it can change in play, even in a rule whose numbers cannot; of a list or record: its numbers can */
    const char *const *choices; /* ends with NULL */
    rule_kind kind;
    const struct field *fields;
    size_t size;
    uint32_t verbs;       /* in a sentence, a bit for each verb that takes this field */
    uint32_t required_by; /* and for each that needs it */
    bool plays;           /* of a sentence: its verb may be an animation, which goes in fields[0] */
    bool may_be_function; /* of a sentence, which is then an effect */
} field;

typedef struct rule_schema {
    const char *name; /* as in game.NAME */
    size_t list_offset, size;
    const field *fields;
    int most;
} rule_schema;

/* Every LIST is laid out like this one. */
typedef LIST(char) any_list;

extern const rule_schema rule_schemas[RULE_KIND_COUNT];
extern const field scenario_fields[];
extern const field amounts_shape; /* FIELD_AMOUNTS, as a map */
extern const char *const step_verbs[];
extern const char *const compass_names[];

/* The rules of one kind, and the name that each starts with. */
any_list rules_of_kind(const scenario *rules, rule_kind kind);
mention *rule_name_at(any_list list, rule_kind kind, int index);

#endif
