/* A scenario's memory, and what a level adds to its rules. */
#include "playground/scenario.h"

#include <stdlib.h>
#include <string.h>

typedef struct scenario_block {
    struct scenario_block *next;
    double bytes[];
} scenario_block;

void *scenario_allocate(scenario *rules, size_t size)
{
    scenario_block *block = calloc(1, sizeof *block + size);
    if (!block)
        return NULL;
    block->next = rules->blocks;
    rules->blocks = block;
    return block->bytes;
}

const char *scenario_keep(scenario *rules, const char *text)
{
    size_t size = strlen(text) + 1;
    char *copy = scenario_allocate(rules, size);
    return copy ? memcpy(copy, text, size) : NULL;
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

void scenario_destroy(scenario *rules)
{
    while (rules && rules->blocks) {
        scenario_block *block = rules->blocks;
        rules->blocks = block->next;
        free(block);
    }
    free(rules);
}
