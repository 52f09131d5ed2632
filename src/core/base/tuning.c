/* Looking up tuning values, and saying where each came from. */
#include "core/base/tuning.h"

#include "core/base/values.h"

#include <math.h>

int32_t wits_tuning_index(const tuning_rules *rules, const symbols *names, const char *name)
{
    for (uint32_t low = 0, high = rules->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        int order = strcmp(symbol_name(names, rules->defs[middle].name), name);
        if (order == 0)
            return (int32_t)middle;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

int32_t wits_tuning_find(const tuning_rules *rules, const symbols *names, spelling *guess)
{
    int32_t index = wits_tuning_index(rules, names, guess->typed);
    for (uint32_t i = 0; index < 0 && i < rules->count; i++)
        wits_spelling_offer(guess, symbol_name(names, rules->defs[i].name));
    return index;
}

const tuning_factors *wits_tuning_factors(const tuning_rules *rules, symbol difficulty)
{
    for (uint32_t i = 1; i < rules->difficulty_count; i++)
        if (rules->difficulties[i].difficulty == difficulty)
            return &rules->difficulties[i];
    return rules->difficulties;
}

static double factor_for(const tuning_view *view, uint32_t index)
{
    const double *factors =
        view->rules->defs[index].is_scaled ? wits_tuning_factors(view->rules, view->difficulty)->factors : NULL;
    return factors ? factors[index] : 1;
}

static const tuning_override *override_for(const tuning_view *view, uint32_t index)
{
    for (uint32_t i = 0; i < view->override_count; i++)
        if (view->overrides[i].name == view->rules->defs[index].name)
            return &view->overrides[i];
    return NULL;
}

double wits_tuning_value(const tuning_view *view, uint32_t index)
{
    const tuning_override *override = override_for(view, index);
    if (override)
        return override->value;
    double factor = factor_for(view, index);
    return factor == 0 ? 0 : view->settings[index].value * factor; /* math.huge times 0 would be NaN */
}

wits_value wits_tuning_to_value(double number)
{
    return fabs(number) < 0x1p53 && number == floor(number) ? wits_integer((int64_t)number) : wits_number(number);
}

static void describe_value(const tuning_view *view, const symbols *names, uint32_t index, wits_table *row)
{
    const tuning_setting *setting = &view->settings[index];
    const char *source = setting->character ? "character" : "default";
    double factor = factor_for(view, index);
    wits_table_add(row, "value", wits_tuning_to_value(wits_tuning_value(view, index)));
    wits_table_add(row, "source", wits_string(override_for(view, index) ? "game" : source));
    wits_table_add(row, "base", wits_tuning_to_value(setting->value));
    wits_table_add(row, "character", value_from_string(symbol_name(names, setting->character)));
    wits_table_add(row, "file", wits_string(symbol_name(names, setting->where.file)));
    wits_table_add(row, "line", wits_integer(setting->where.line));
    if (factor == 1)
        return;
    wits_table_add(row, "factor", wits_number(factor));
    wits_table_add(row, "difficulty",
                   wits_string(symbol_name(names, wits_tuning_factors(view->rules, view->difficulty)->difficulty)));
}

void wits_tuning_describe(const tuning_view *view, const symbols *names, wits_table *out)
{
    wits_table *values = wits_table_add_table(out, "tuning");
    for (uint32_t i = 0; i < view->rules->count; i++)
        describe_value(view, names, i, wits_table_add_table(values, symbol_name(names, view->rules->defs[i].name)));
    for (uint32_t i = 0; i < view->override_count; i++) {
        const char *name = symbol_name(names, view->overrides[i].name);
        if (wits_tuning_index(view->rules, names, name) >= 0)
            continue;
        wits_table *row = wits_table_add_table(values, name);
        wits_table_add(row, "value", wits_tuning_to_value(view->overrides[i].value));
        wits_table_add(row, "source", wits_string("parked"));
    }
}
