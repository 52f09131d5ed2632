/* Tuning values: their defaults, what characters and difficulties make of them, and the numbers that name them. */
#include "script/definitions/definitions.h"

#include "core/perception/rules.h"

#define LARGEST_NUMBER 1e15
#define MAX_TUNING_FACTOR 1e6

/* What is known of one value only while reading. */
struct tuning_use {
    const node *declared;
    double low, high; /* what every definition that names it accepts */
};

static double read_value(reader *in, const node *at)
{
    if (at->type == NODE_NUMBER && !isnan(at->number))
        return at->number;
    wits_read_mistyped(in, at, "a number");
    return 0;
}

void wits_define_tuning(reader *in, definitions *out)
{
    uint32_t count;
    const node **fields = wits_read_entries(in, "tuning", &count);
    tuning_rules *rules = &out->agents.tuning;
    tuning_def *defs = wits_read_alloc(in, count, sizeof *defs);
    tuning_setting *defaults = wits_read_alloc(in, count, sizeof *defaults);
    *rules = (tuning_rules){.defs = defs, .defaults = defaults};
    in->tuning = rules;
    in->tuning_uses = wits_read_scratch(in, count, sizeof *in->tuning_uses);
    const node *kept = NULL;
    for (uint32_t i = 0; i < count; i++) {
        double value = read_value(in, fields[i]);
        if (kept && strcmp(kept->key, fields[i]->key) == 0) {
            const tuning_setting *first = &defaults[rules->count - 1];
            if (kept->owner->stock == fields[i]->owner->stock && value != first->value)
                wits_read_error(in, fields[i], "declares \"%s\" differently from %s:%u", kept->key,
                                symbol_name(in->names, first->where.file), (unsigned)first->where.line);
        } else if (rules->count == MAX_TUNING_VALUES) {
            wits_read_error(in, fields[i], "goes over the limit of %d tuning values", MAX_TUNING_VALUES);
            break;
        } else {
            kept = fields[i];
            defs[rules->count].name = wits_read_symbol(in, kept->key);
            defaults[rules->count] = (tuning_setting){value, wits_read_where(in, kept), 0};
            in->tuning_uses[rules->count++] = (struct tuning_use){kept, -INFINITY, INFINITY};
        }
    }
}

/* -1 for an unknown name, which is reported. */
static int32_t read_name(reader *in, const node *at, const char *name, const char *verb)
{
    spelling guess = {.typed = name};
    int32_t index = wits_read_lists_errors(in) ? wits_tuning_find(in->tuning, in->names, &guess)
                                               : wits_tuning_index(in->tuning, in->names, name);
    if (index < 0)
        wits_read_misspelt(in, at, &guess, "%s unknown tuning value \"%s\"", verb, name);
    return index;
}

tunable wits_read_tunable(reader *in, const node *at, double otherwise, double low, double high)
{
    static const char *const keys[] = {"plus", NULL};
    bool is_sum = at && at->type == NODE_TABLE && at->item_count == 1 && wits_read_field(at, "plus");
    const node *name = is_sum ? at->items : at;
    if (!name || name->type != NODE_STRING)
        return (tunable){.number = wits_read_number(in, at, otherwise, low, high)};
    double plus = is_sum && wits_read_keys(in, at, keys)
                      ? wits_read_number(in, wits_read_field(at, "plus"), 0, -LARGEST_NUMBER, LARGEST_NUMBER)
                      : 0;
    int32_t index = read_name(in, name, name->string, "names");
    if (index < 0)
        return (tunable){.number = otherwise};
    /* A bound that only keeps the arithmetic finite is no reason to refuse math.huge. */
    struct tuning_use *use = &in->tuning_uses[index];
    use->low = low > -LARGEST_NUMBER ? fmax(use->low, low - plus) : use->low;
    use->high = high < LARGEST_NUMBER ? fmin(use->high, high - plus) : use->high;
    return (tunable){plus, (uint32_t)index + 1, low, high};
}

tunable wits_read_tunable_duration(reader *in, const node *at, double otherwise)
{
    if (at && (at->type == NODE_STRING || at->type == NODE_TABLE))
        return wits_read_tunable(in, at, otherwise, 0, INFINITY);
    wits_read_duration(in, at, otherwise);
    return (tunable){.number = at && at->type == NODE_NUMBER && at->number >= 0 ? at->number : otherwise};
}

const tuning_setting *wits_read_character_tuning(reader *in, const node *table, symbol character,
                                                 const tuning_setting *inherited)
{
    if (!wits_read_map(in, table))
        return inherited;
    tuning_setting *settings = wits_read_alloc(in, in->tuning->count, sizeof *settings);
    memcpy(settings, inherited, in->tuning->count * sizeof *settings);
    for (const node *at = table->fields; at != END_OF(table->fields, table->field_count); at++) {
        int32_t index = read_name(in, at, at->key, "sets");
        double value = read_value(in, at);
        if (index >= 0)
            settings[index] = (tuning_setting){value, wits_read_where(in, at), character};
    }
    return settings;
}

static const double *read_factors(reader *in, const node *table)
{
    if (!wits_read_map(in, table))
        return NULL;
    double *factors = wits_read_alloc(in, in->tuning->count, sizeof *factors);
    for (uint32_t i = 0; i < in->tuning->count; i++)
        factors[i] = 1;
    for (const node *at = table->fields; at != END_OF(table->fields, table->field_count); at++) {
        int32_t index = read_name(in, at, at->key, "scales");
        double factor = wits_read_number(in, at, 1, 0, MAX_TUNING_FACTOR);
        if (index < 0)
            continue;
        factors[index] = factor;
        ((tuning_def *)in->tuning->defs)[index].is_scaled = true;
    }
    return factors;
}

static void read_difficulties(reader *in, definitions *out)
{
    const declarations *declared = wits_read_kind(in, "difficulty");
    uint32_t count = out->perception->difficulty_count;
    tuning_factors *difficulties = wits_read_alloc(in, count, sizeof *difficulties);
    for (uint32_t i = 0; i < count; i++) {
        symbol name = out->perception->difficulties[i].name;
        int32_t own = wits_read_lookup(declared, symbol_name(in->names, name));
        difficulties[i] = (tuning_factors){
            name, own < 0 ? NULL : read_factors(in, wits_read_field(&declared->items[own].body, "tuning"))};
    }
    out->agents.tuning.difficulties = difficulties;
    out->agents.tuning.difficulty_count = count;
}

static void check_range(reader *in, const node *at)
{
    int32_t index = wits_tuning_index(in->tuning, in->names, at->key);
    if (index >= 0 && at->type == NODE_NUMBER && !isnan(at->number))
        wits_read_number(in, at, 0, in->tuning_uses[index].low, in->tuning_uses[index].high);
}

void wits_finish_tuning(reader *in, definitions *out)
{
    const declarations *characters = wits_read_kind(in, "character");
    read_difficulties(in, out);
    for (uint32_t i = 0; i < in->tuning->count; i++)
        check_range(in, in->tuning_uses[i].declared);
    for (uint32_t i = 0; i < characters->count; i++) {
        const node *table = wits_read_field(characters->items[i].merged, "tuning");
        for (uint32_t j = 0; table && j < table->field_count; j++)
            check_range(in, &table->fields[j]);
    }
}
