/* A recorded decision: its allocation and its options. */
#include "core/agent/decision.h"

typedef struct option_label {
    symbol name, intent;
    source_line where;
} option_label;

typedef struct outline {
    uint32_t owners;
    option_label labels[];
} outline;

typedef struct option_rating {
    float priority;
    uint8_t verdict;
    uint8_t factor_count;
} option_rating;

static size_t outline_size(uint32_t option_count)
{
    return sizeof(outline) + option_count * sizeof(option_label);
}

decision *wits_decision_blank(heap *memory, uint32_t option_count, uint32_t factor_count, uint32_t step_count)
{
    size_t size = sizeof(decision) + step_count * sizeof(noted_step) + option_count * sizeof(option_rating) +
                  factor_count * sizeof(noted_factor);
    decision *noted = wits_heap_zalloc(memory, size);
    if (!noted || !(noted->outline = wits_heap_zalloc(memory, outline_size(option_count)))) {
        wits_heap_free(memory, noted, size);
        return NULL;
    }
    noted->outline->owners = 1;
    noted->size = size;
    noted->option_count = option_count;
    noted->step_count = step_count;
    noted->steps = (noted_step *)(noted + 1);
    noted->ratings = (option_rating *)(noted->steps + step_count);
    noted->factors = (noted_factor *)(noted->ratings + option_count);
    return noted;
}

static void release_outline(heap *memory, const decision *noted)
{
    if (--noted->outline->owners == 0)
        wits_heap_free(memory, noted->outline, outline_size(noted->option_count));
}

void wits_decision_free(heap *memory, decision *noted)
{
    if (!noted)
        return;
    wits_string_release(memory, noted->subject.label);
    wits_string_release(memory, noted->ending_message);
    for (uint32_t i = 0; i < noted->obstacles.count; i++)
        wits_obstacle_release(memory, noted->obstacles.items[i].cause);
    for (uint32_t i = 0; i < noted->step_count; i++)
        wits_string_release(memory, noted->steps[i].argument.label);
    array_free(memory, &noted->obstacles);
    release_outline(memory, noted);
    wits_heap_free(memory, noted, noted->size);
}

noted_option wits_decision_option(const decision *noted, uint32_t index)
{
    option_label label = noted->outline->labels[index];
    option_rating rating = noted->ratings[index];
    noted_option option = {label.name,     label.intent,        label.where, rating.priority,
                           rating.verdict, rating.factor_count, NULL};
    for (uint32_t i = 0; i < noted->obstacles.count; i++)
        if (noted->obstacles.items[i].option == index)
            option.obstacle = noted->obstacles.items[i].cause;
    return option;
}

bool wits_decision_set_option(heap *memory, decision *noted, uint32_t index, const noted_option *option)
{
    noted->outline->labels[index] = (option_label){option->name, option->intent, option->where};
    noted->ratings[index] = (option_rating){option->priority, option->verdict, option->factor_count};
    return !option->obstacle ||
           array_push(memory, &noted->obstacles, ((noted_obstacle){index, wits_obstacle_share(option->obstacle)}));
}

void wits_decision_share_outline(heap *memory, decision *noted, const decision *earlier)
{
    if (noted->option_count != earlier->option_count ||
        memcmp(noted->outline->labels, earlier->outline->labels, noted->option_count * sizeof(option_label)) != 0)
        return;
    earlier->outline->owners++;
    release_outline(memory, noted);
    noted->outline = earlier->outline;
}
