/* Reading a scenario's definitions into C structs, by the schema, with the library's definitions reader. */
#include "playground/reader.h"

#include <stdio.h>

static const uint32_t any_verb = 0;

typedef struct rule_reader {
    reader *in;
    scenario *rules;
    const char **step_words; /* the verbs of steps, then the names of the animations */
} rule_reader;

/* ---- Plain values ---- */

static mention mention_of(reader *in, const node *at, const char *name)
{
    source_line where = wits_read_where(in, at);
    wits_text_clear(&in->message);
    wits_text_add(&in->message, "%s:%u", symbol_name(in->names, where.file), (unsigned)where.line);
    return (mention){wits_read_keep(in, name), wits_read_keep(in, text_string(&in->message))};
}

/* NULL after a fault. */
static const char *read_text(reader *in, const node *at, const field *shape)
{
    const char *string = wits_read_string(in, at, NULL);
    bool is_symbol = shape->type == FIELD_SYMBOL;
    if (!string || (is_symbol ? string[0] > ' ' && string[0] <= '~' && !string[1] : string[0] != '\0'))
        return string;
    wits_read_mistyped(in, at, is_symbol ? "one printable ASCII character" : "a string that is not empty");
    return NULL;
}

static wits_value read_scalar(reader *in, const node *at)
{
    if (at->type == NODE_NUMBER)
        return at->is_integer ? wits_integer(at->integer) : wits_number(at->number);
    if (at->type == NODE_STRING)
        return wits_string(wits_read_keep(in, at->string));
    if (at->type != NODE_BOOLEAN)
        wits_read_mistyped(in, at, "a boolean, a number or a string");
    return wits_boolean(at->boolean);
}

/* `name` is NULL after a fault. */
static int resolve(const rule_reader *self, const node *at, rule_kind kind, const char *name)
{
    int index = name ? scenario_find(self->rules, kind, name) : NO_INDEX;
    if (name && index == NO_INDEX) {
        spelling guess = {.typed = name};
        wits_read_offer_names(self->in, &self->in->kinds[kind], &guess);
        wits_read_misspelt(self->in, at, &guess, "names unknown %s \"%s\"", rule_schemas[kind].name, name);
    }
    return index;
}

/* ---- Tables ---- */

static void read_value(const rule_reader *self, const node *at, const field *shape, char *owner);

static void set_defaults(const field *fields, char *owner)
{
    for (const field *each = fields; each->key; each++) {
        void *target = owner + each->offset;
        if (each->type == FIELD_NUMBER)
            *(double *)target = each->initial;
        else if (each->type == FIELD_INTEGER || each->type == FIELD_CHOICE)
            *(int *)target = (int)each->initial;
        else if (each->type == FIELD_REFERENCE)
            *(int *)target = NO_INDEX;
        else if (each->type == FIELD_BOOLEAN)
            *(bool *)target = each->initial != 0;
        else if (each->type == FIELD_RECORD)
            set_defaults(each->fields, target);
    }
}

static bool takes(const field *shape, uint32_t verb)
{
    return verb == any_verb || (shape->verbs & verb);
}

/* `false` stands for a value that is left out, so that a rule can drop what it would inherit. */
static void read_fields(const rule_reader *self, const node *table, const field *fields, uint32_t verb, char *owner)
{
    const char *keys[MOST_FIELDS + 2] = {"extends"};
    size_t count = !table->parent && table->owner->name;
    for (const field *each = fields; each->key && count <= MOST_FIELDS; each++)
        if (takes(each, verb))
            keys[count++] = each->key;
    keys[count] = NULL;
    if (!(verb == any_verb ? wits_read_record : wits_read_keys)(self->in, table, keys))
        return;
    for (const field *each = fields; each->key; each++) {
        if (!takes(each, verb))
            continue;
        bool is_required = each->required || (each->required_by & verb);
        const node *given =
            is_required ? wits_read_required(self->in, table, each->key) : wits_read_field(table, each->key);
        bool is_dropped = given && given->type == NODE_BOOLEAN && !given->boolean && each->type != FIELD_BOOLEAN;
        if (given && (is_required || !is_dropped))
            read_value(self, given, each, owner);
    }
}

static void read_sentence(const rule_reader *self, const node *at, const field *shape, char *target)
{
    if (shape->may_be_function && at->type == NODE_FUNCTION) {
        *(effect *)(void *)target = (effect){.verb = EFFECT_FUNCTION, .function = at->function.handle};
        return;
    }
    if (at->type != NODE_TABLE || at->item_count != 1) {
        char wanted[96];
        snprintf(wanted, sizeof wanted, "one verb and then keys, as in { \"%s\", KEY = VALUE },", shape->choices[0]);
        wits_read_mistyped(self->in, at, wanted);
        return;
    }
    set_defaults(shape->fields, target);
    int verb = wits_read_choice(self->in, at->items, shape->plays ? self->step_words : shape->choices, NO_INDEX);
    if (verb == NO_INDEX)
        return;
    if (shape->plays && verb >= STEP_PLAY) {
        *(int *)(void *)(target + shape->fields[0].offset) = verb - STEP_PLAY;
        verb = STEP_PLAY;
    }
    memcpy(target, &verb, sizeof verb);
    read_fields(self, at, shape->fields, 1U << verb, target);
}

static void read_list(const rule_reader *self, const node *at, const field *shape, void *target)
{
    bool is_one_function = shape->fields->may_be_function && at->type == NODE_FUNCTION;
    if (at->type != NODE_TABLE && !is_one_function) {
        wits_read_mistyped(self->in, at, "a list");
        return;
    }
    const node *items = at;
    any_list list = {.count = is_one_function ? 1 : (int)wits_read_list(self->in, at, &items)};
    list.items = wits_read_alloc(self->in, (size_t)list.count, shape->size);
    for (int i = 0; i < list.count; i++)
        read_value(self, &items[i], shape->fields, list.items + (size_t)i * shape->size);
    memcpy(target, &list, sizeof list);
}

/* The entries come out sorted by key, as the node's fields are. */
static void read_map(const rule_reader *self, const node *at, const field *shape, void *target)
{
    if (!wits_read_map(self->in, at))
        return;
    any_list list = {wits_read_alloc(self->in, at->field_count, shape->size), (int)at->field_count};
    for (uint32_t i = 0; i < at->field_count; i++) {
        void *entry = list.items + i * shape->size;
        *(mention *)entry = mention_of(self->in, &at->fields[i], at->fields[i].key);
        read_value(self, &at->fields[i], shape->fields, entry);
    }
    memcpy(target, &list, sizeof list);
}

static void read_amounts(const rule_reader *self, const node *at, item_amounts *amounts)
{
    read_map(self, at, &amounts_shape, amounts);
    for (int i = 0; i < amounts->count; i++)
        amounts->items[i].item = resolve(self, &at->fields[i], RULE_ITEM, at->fields[i].key);
}

static void read_value(const rule_reader *self, const node *at, const field *shape, char *owner)
{
    reader *in = self->in;
    void *target = owner + shape->offset;
    switch (shape->type) {
    case FIELD_NUMBER:
        *(double *)target = wits_read_number(in, at, 0, shape->low, shape->high);
        break;
    case FIELD_INTEGER:
        *(int *)target = wits_read_integer(in, at, 0, (int32_t)shape->low, (int32_t)shape->high);
        break;
    case FIELD_BOOLEAN:
        *(bool *)target = wits_read_boolean(in, at, false);
        break;
    case FIELD_TEXT:
    case FIELD_SYMBOL:
        *(const char **)target = wits_read_keep(in, read_text(in, at, shape));
        break;
    case FIELD_MENTION:
        *(mention *)target = mention_of(in, at, read_text(in, at, shape));
        break;
    case FIELD_SCALAR:
        *(wits_value *)target = read_scalar(in, at);
        break;
    case FIELD_FUNCTION:
        *(int *)target = wits_read_function(in, at).handle;
        break;
    case FIELD_CHOICE:
        *(int *)target = wits_read_choice(in, at, shape->choices, 0);
        break;
    case FIELD_REFERENCE:
        *(int *)target = resolve(self, at, shape->kind, read_text(in, at, shape));
        break;
    case FIELD_RECORD:
        read_fields(self, at, shape->fields, any_verb, target);
        break;
    case FIELD_SENTENCE:
        read_sentence(self, at, shape, target);
        break;
    case FIELD_LIST:
        read_list(self, at, shape, target);
        break;
    case FIELD_MAP:
        read_map(self, at, shape, target);
        break;
    case FIELD_AMOUNTS:
        read_amounts(self, at, target);
        break;
    }
}

/* ---- Definitions ---- */

/* Every rule gets its name before any is read, so that references resolve in any order. */
static void name_rules(rule_reader *self)
{
    reader *in = self->in;
    for (rule_kind kind = 0; kind < RULE_KIND_COUNT; kind++) {
        const declarations *declared = &in->kinds[kind];
        any_list list = {wits_read_alloc(in, declared->count, rule_schemas[kind].size), (int)declared->count};
        memcpy((char *)self->rules + rule_schemas[kind].list_offset, &list, sizeof list);
        for (int i = 0; i < list.count; i++)
            *rule_name_at(list, kind, i) = mention_of(in, &declared->items[i].body, declared->items[i].name);
    }
    const declarations *animations = &in->kinds[RULE_ANIMATION];
    self->step_words = wits_read_scratch(in, STEP_PLAY + animations->count + 1, sizeof *self->step_words);
    for (uint32_t i = 0; i < STEP_PLAY + animations->count; i++)
        self->step_words[i] = i < STEP_PLAY ? step_verbs[i] : animations->items[i - STEP_PLAY].name;
}

static void read_definitions(rule_reader *self)
{
    name_rules(self);
    for (int kind = 0; kind <= SETTINGS; kind++) {
        const field *fields = kind == SETTINGS ? scenario_fields : rule_schemas[kind].fields;
        for (uint32_t i = 0; i < self->in->kinds[kind].count; i++) {
            void *target = self->rules;
            if (kind != SETTINGS)
                target = rule_name_at(rules_of_kind(self->rules, (rule_kind)kind), (rule_kind)kind, (int)i);
            set_defaults(fields, target);
            read_fields(self, &self->in->kinds[kind].items[i].body, fields, any_verb, target);
        }
    }
}

wits_status scenario_read(reader *in, scenario *rules)
{
    if (setjmp(in->out_of_memory))
        return WITS_OUT_OF_MEMORY;
    read_definitions(&(rule_reader){in, rules, NULL});
    return in->error_count > 0 ? WITS_SCRIPT_ERROR : WITS_OK;
}
