/* The contract: what each character expects of the game. */
#include "script/names/names.h"

#include "support/sort.h"

static const struct {
    const char *key;
    mention_role role;
} sections[] = {
    {"animations", MENTION_ANIMATION}, {"facts", MENTION_FACT_READ},     {"own_facts", MENTION_FACT_SET},
    {"places", MENTION_PLACE_WANTED},  {"noises", MENTION_NOISE_WANTED}, {"signals", MENTION_SIGNAL_TAKEN},
    {"props", MENTION_PROP_READ},      {"kinds", MENTION_KIND_WANTED},   {"functions", MENTION_FUNCTION},
    {"events", MENTION_EVENT},
};

static bool has(const mention_list *found, mention_role role, const mention_entry *named)
{
    return wits_mentions_find(found, role, named->hash) != NULL;
}

/* What the character or Wits supplies is not expected of the game. */
static bool is_expected(const script *loaded, const mention_list *found, const mention_entry *named)
{
    if (named->role == MENTION_SIGNAL_TAKEN)
        return !has(found, MENTION_NOTICE, named) && !has(&loaded->bound.mentions, MENTION_SIGNAL_SENT, named);
    if (named->role != MENTION_FACT_READ && named->role != MENTION_FACT_SET)
        return named->file != NULL;
    const symbols *names = &loaded->bound.systems->scene->names;
    const fact_def *fact = rules_fact(&loaded->rules.agents, wits_symbols_find(names, named->name));
    return fact && fact_is_stored(fact) && fact->type != FACT_OUTCOME && !fact->need_number &&
           has(found, MENTION_FACT_READ, named) &&
           has(found, MENTION_FACT_SET, named) == (named->role == MENTION_FACT_SET);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const mention_entry *const *)a)->name, (*(const mention_entry *const *)b)->name);
}

static void add_row(wits_table *list, const char *name, const char *file, uint32_t line, bool stock)
{
    wits_table *row = wits_table_add_table(list, NULL);
    wits_table_add(row, "name", wits_string(name));
    wits_table_add(row, "file", value_from_string(file));
    wits_table_add(row, "line", wits_integer(line));
    wits_table_add(row, "stock", wits_boolean(stock));
}

static bool describe(const script *loaded, mention_list *found, wits_table *out)
{
    uint32_t count = found->entries.count;
    const mention_entry **sorted = (const mention_entry **)wits_arena_alloc(&found->names, count, sizeof *sorted);
    if (!sorted)
        return false;
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = &found->entries.items[i];
    wits_sort((void *)sorted, count, sizeof *sorted, compare_names);
    for (size_t section = 0; section < COUNT_OF(sections); section++) {
        wits_table *list = wits_table_add_table(out, sections[section].key);
        for (uint32_t i = 0; i < count; i++)
            if (sorted[i]->role == sections[section].role && is_expected(loaded, found, sorted[i]))
                add_row(list, sorted[i]->name, sorted[i]->file, sorted[i]->line, !sorted[i]->in_project);
    }
    wits_table *computed = wits_table_add_table(out, "computed");
    for (uint32_t i = 0; i < count; i++)
        if (sorted[i]->role == MENTION_COMPUTED)
            wits_table_add(computed, NULL, wits_string(sorted[i]->name));
    wits_table_add(out, "cut", wits_boolean(found->is_partial));
    return true;
}

bool wits_names_contract(const script *loaded, wits_table *out)
{
    const agent_rules *rules = &loaded->rules.agents;
    const scene_state *scene = loaded->bound.systems->scene;
    wits_table *characters = wits_table_add_table(out, "characters");
    bool fits = true;
    for (const character_def *each = rules->characters;
         fits && each != END_OF(rules->characters, rules->character_count); each++) {
        mention_list found = {.names.memory = scene->memory};
        fits = wits_names_survey_character(loaded, each, &found) &&
               describe(loaded, &found, wits_table_add_table(characters, scene_name(scene, each->name)));
        wits_mentions_dispose(&found);
    }
    wits_table *stimuli = wits_table_add_table(out, "stimuli");
    const mention_list *all = &loaded->bound.mentions;
    for (const mention_entry *each = all->entries.items; each != END_OF(all->entries.items, all->entries.count); each++)
        if (each->role == MENTION_NOISE_WANTED && each->is_declared)
            add_row(stimuli, each->name, each->file, each->line, !each->in_project);
    return fits;
}
