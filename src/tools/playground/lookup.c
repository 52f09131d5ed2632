/* A loaded scenario: its memory, looking up its rules by name, and the variants that a level adds. */
#include "playground/schema.h"
#include "support/spelling.h"

#include "playground/internal.h"
#include <stdio.h>
#include <stdlib.h>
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
    spelling search = {.typed = name};
    for (int i = 0; i < list.count; i++)
        wits_spelling_offer(&search, rule_name_at(list, kind, i)->text);
    snprintf(text, size, "unknown %s \"%.64s\"%s", rule_schemas[kind].name, name, wits_spelling_hint(&search).text);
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

/* Finding bodies, things and marks by their names and ids. */

int game_body_named(const game *play, const char *name)
{
    for (int i = 0; i < play->body_count; i++)
        if (strcmp(play->bodies[i].name, name) == 0)
            return i;
    return NO_INDEX;
}

int game_body_of(const game *play, wits_id id)
{
    uint64_t key = wits_key(play->ai, id);
    return key & THING_KEY ? NO_INDEX : (int)key - 1;
}

int game_thing_of(const game *play, wits_id id)
{
    uint64_t key = wits_key(play->ai, id);
    return key & THING_KEY ? (int)(key - THING_KEY) - 1 : NO_INDEX;
}

/* A free slot keeps its name and id until it is used again, so what was removed a moment ago can still be named. */
const char *game_name_of(const game *play, wits_id id)
{
    int index = game_body_of(play, id);
    if (index != NO_INDEX)
        return play->bodies[index].name;
    for (int i = 0; id != WITS_NONE && i < play->thing_count; i++)
        if (play->things[i].id == id)
            return play->things[i].name;
    for (int i = 0; id != WITS_NONE && i < play->body_count; i++)
        if (play->bodies[i].id == id)
            return play->bodies[i].name;
    return NULL;
}

bool mark_answers_to(const game *play, const mark *marked, const char *name)
{
    const mention *meaning = marked->cast != NO_INDEX ? &play->rules->cast.items[marked->cast].name
                                                      : &play->rules->things.items[marked->thing_rule].name;
    return strcmp(marked->name, name) == 0 || strcmp(marked->kind, name) == 0 || strcmp(meaning->text, name) == 0;
}

void *scenario_allocate(scenario *rules, size_t size)
{
    return wits_arena_alloc(&rules->pool, size, 1);
}

const char *scenario_keep(scenario *rules, const char *text)
{
    return wits_arena_copy_text(&rules->pool, text, strlen(text));
}

cast_rule *scenario_vary_cast(scenario *rules, int *cast, const char *where)
{
    if (rules->cast.count >= rules->cast_capacity) {
        cast_rule *items = scenario_allocate(rules, 2 * (size_t)rules->cast.count * sizeof *items);
        if (!items)
            return NULL;
        rules->cast.items = memcpy(items, rules->cast.items, (size_t)rules->cast.count * sizeof *items);
        rules->cast_capacity = 2 * rules->cast.count;
    }
    cast_rule *variant = &rules->cast.items[rules->cast.count];
    *variant = rules->cast.items[*cast];
    variant->is_variant = true;
    variant->name.where = scenario_keep(rules, where);
    *cast = rules->cast.count++;
    return variant->name.where ? variant : NULL;
}
