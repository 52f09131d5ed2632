/* Looking up the rules of a scenario by name. */
#include "level/spelling.h"
#include "playground/schema.h"

#include <stdio.h>
#include <string.h>

any_list rules_of_kind(const scenario *rules, rule_kind kind)
{
    any_list list;
    memcpy(&list, (const char *)rules + rule_schemas[kind].list_offset, sizeof list);
    return list;
}

mention *rule_name_at(any_list list, rule_kind kind, int index)
{
    return (mention *)(void *)(list.items + (size_t)index * rule_schemas[kind].size);
}

int scenario_find(const scenario *rules, rule_kind kind, const char *name)
{
    any_list list = rules_of_kind(rules, kind);
    for (int i = 0; i < list.count; i++)
        if (strcmp(rule_name_at(list, kind, i)->text, name) == 0)
            return i;
    return NO_INDEX;
}

void scenario_describe_unknown(const scenario *rules, rule_kind kind, const char *name, char *text, size_t size)
{
    any_list list = rules_of_kind(rules, kind);
    spelling search = spelling_of(name);
    for (int i = 0; i < list.count; i++)
        spelling_offer(&search, "", rule_name_at(list, kind, i)->text);
    snprintf(text, size, "unknown %s \"%.64s\"%s", rule_schemas[kind].name, name, search.hint);
}

int original_cast(const scenario *rules, int cast)
{
    const cast_rule *rule = &rules->cast.items[cast];
    return rule->is_variant ? scenario_find(rules, RULE_CAST, rule->name.text) : cast;
}

bool scenario_ignores(const scenario *rules, const char *name)
{
    for (int i = 0; i < rules->ignore.count; i++)
        if (strcmp(rules->ignore.items[i], name) == 0)
            return true;
    return false;
}
