/* What has been said: cooldowns, shuffle bags and used once-only lines. */
#include "core/barks/history.h"

#include "support/hash.h"

void wits_barks_history_dispose(heap *memory, bark_history *past)
{
    for (uint32_t i = 0; i < past->rules.count; i++)
        wits_cooldowns_dispose(memory, &past->rules.items[i].cooling);
    array_free(memory, &past->rules);
    wits_map_dispose(memory, &past->rule_indexes);
    wits_map_dispose(memory, &past->drawn);
    wits_map_dispose(memory, &past->said);
}

static rule_history *history_of(const bark_history *past, const bark_rule *rule)
{
    uint64_t found = wits_map_get(&past->rule_indexes, rule->key);
    return found ? &past->rules.items[found - 1] : NULL;
}

bool wits_barks_is_cooling(bark_history *past, const objects *all, perception *senses, const bark_rule *rule,
                           const bark_occasion *now)
{
    rule_history *known = rule->settings.cooldown > 0 ? history_of(past, rule) : NULL;
    return known && wits_cooldowns_hold(&known->cooling, all, senses, &rule->settings, now, past->round);
}

static bool is_spent(const bark_history *past, const bark_line *line)
{
    return line->once && wits_map_get(&past->said, line->key) > 1;
}

bool wits_barks_is_used_up(const bark_history *past, const bark_rule *rule)
{
    for (uint32_t i = 0; i < rule->line_count; i++)
        if (!is_spent(past, &rule->lines[i]))
            return false;
    return true;
}

static uint64_t bag_key(const bark_rule *rule, const bark_line *line)
{
    return hash_combine(rule->key, line->key) | 1;
}

static uint32_t left_in_bag(const bark_history *past, const bark_rule *rule, const bark_line *line)
{
    uint64_t drawn = wits_map_get(&past->drawn, bag_key(rule, line));
    drawn -= drawn > 0;
    return is_spent(past, line) || drawn >= line->weight ? 0 : line->weight - (uint32_t)drawn;
}

/* Does not count the line whose key is `avoided`. */
static uint32_t bag_size(const bark_history *past, const bark_rule *rule, uint64_t avoided)
{
    uint32_t size = 0;
    for (uint32_t i = 0; i < rule->line_count; i++)
        if (rule->lines[i].key != avoided)
            size += left_in_bag(past, rule, &rule->lines[i]);
    return size;
}

static const bark_line *pick_line(bark_history *past, const bark_rule *rule, const rule_history *known, uint64_t seed)
{
    if (bag_size(past, rule, 0) == 0)
        for (uint32_t i = 0; i < rule->line_count; i++)
            wits_map_remove(&past->drawn, bag_key(rule, &rule->lines[i]));
    /* A line is repeated at once only when the bag holds nothing else. */
    uint64_t avoided = bag_size(past, rule, known->last_line) > 0 ? known->last_line : 0;
    random_stream stream = random_start(seed, hash_combine(rule->key, known->draws));
    uint32_t ticket = random_below(&stream, bag_size(past, rule, avoided));
    const bark_line *line = rule->lines;
    for (; line + 1 < rule->lines + rule->line_count; line++) {
        uint32_t left = line->key == avoided ? 0 : left_in_bag(past, rule, line);
        if (ticket < left)
            break;
        ticket -= left;
    }
    return line;
}

static bool make_entry(heap *memory, map *counts, uint64_t key)
{
    return wits_map_get(counts, key) || wits_map_put(memory, counts, key, 1);
}

const bark_line *wits_barks_draw(heap *memory, bark_history *past, const bark_rule *rule, uint64_t seed)
{
    rule_history *known = history_of(past, rule);
    if (!known) {
        if (!array_reserve(memory, &past->rules, past->rules.count + 1) ||
            !wits_map_put(memory, &past->rule_indexes, rule->key, past->rules.count + 1))
            return NULL;
        known = &past->rules.items[past->rules.count++];
        *known = (rule_history){.key = rule->key};
    }
    const bark_line *line = pick_line(past, rule, known, seed);
    bool has_room = make_entry(memory, &past->drawn, bag_key(rule, line)) &&
                    (!line->once || make_entry(memory, &past->said, line->key)) &&
                    array_reserve(memory, &known->cooling.occasions, known->cooling.occasions.count + 1);
    return has_room ? line : NULL;
}

static void count_one_more(heap *memory, map *counts, uint64_t key)
{
    wits_map_put(memory, counts, key, wits_map_get(counts, key) + 1);
}

void wits_barks_record(scene_state *scene, bark_history *past, const bark_rule *rule, const bark_line *line,
                       const bark_occasion *now)
{
    heap *memory = scene->memory;
    rule_history *known = history_of(past, rule);
    known->draws++;
    known->last_line = line->key;
    if (!wits_cooldowns_add(&known->cooling, &scene->objects, &rule->settings, now, past->round))
        wits_scene_note_cut(scene, rule->where,
                            "more than %d cooldowns of this bark rule are running, so the oldest end early",
                            MAX_COOLING);
    count_one_more(memory, &past->drawn, bag_key(rule, line));
    if (line->once)
        count_one_more(memory, &past->said, line->key);
}

/* ---- Pruning. It must not fail, so it marks and sweeps in place without allocating. ---- */

enum {
    MAX_PARKED_BARKS = 4096 /* rules and lines */
};

#define WANTED (UINT64_C(1) << 63)

static void mark(heap *memory, map *table, uint64_t key)
{
    uint64_t content = wits_map_get(table, key);
    if (content)
        wits_map_put(memory, table, key, content | WANTED);
}

static uint32_t count_unwanted(const map *table)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < table->capacity; i++)
        count += table->entries[i].key && !(table->entries[i].content & WANTED);
    return count;
}

/* Clears the marks. A removal moves a later entry into the same place. */
static void sweep(map *table, bool drops_unwanted)
{
    for (uint32_t i = 0; drops_unwanted && i < table->capacity; i++)
        while (table->entries[i].key && !(table->entries[i].content & WANTED))
            wits_map_remove(table, table->entries[i].key);
    for (uint32_t i = 0; i < table->capacity; i++)
        table->entries[i].content &= ~WANTED;
}

void wits_barks_history_prune(scene_state *scene, bark_history *past, const bark_rules *rules)
{
    heap *memory = scene->memory;
    for (uint32_t t = 0; rules && t < rules->table_count; t++) {
        for (uint32_t r = 0; r < rules->tables[t].rule_count; r++) {
            const bark_rule *rule = &rules->tables[t].rules[r];
            mark(memory, &past->rule_indexes, rule->key);
            for (uint32_t i = 0; i < rule->line_count; i++)
                mark(memory, &past->drawn, bag_key(rule, &rule->lines[i]));
        }
    }
    bool is_over = count_unwanted(&past->rule_indexes) + count_unwanted(&past->drawn) > MAX_PARKED_BARKS;
    if (is_over)
        wits_scene_note_cut(scene, NOWHERE,
                            "reloads have removed more than %d bark rules and lines that were spoken, "
                            "so their cooldowns are forgotten",
                            MAX_PARKED_BARKS);
    sweep(&past->rule_indexes, is_over);
    sweep(&past->drawn, is_over);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < past->rules.count; i++) {
        rule_history known = past->rules.items[i];
        if (wits_map_get(&past->rule_indexes, known.key)) {
            past->rules.items[kept++] = known;
            wits_map_put(memory, &past->rule_indexes, known.key, kept);
        } else {
            wits_cooldowns_dispose(memory, &known.cooling);
        }
    }
    past->rules.count = kept;
}
