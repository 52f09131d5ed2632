/* Building the index of a bark table, so that matching costs about the same however many rules there are. */
#include "core/barks/rules.h"

#include "support/hash.h"

#include <stdlib.h>

enum {
    /* Trying this many rules costs no more than another level of the tree. */
    LEAF_RULES = 2
};

/* Where a rule goes at one level of the tree. A probe identifies the value that a test reads; zero is none. */
typedef struct filing {
    const bark_rule *rule;
    const bark_test *test;
    uint64_t probe, value;
} filing;

/* The probes that the levels above have branched on. */
typedef struct trail {
    uint64_t probe;
    const struct trail *above;
} trail;

uint64_t wits_barks_value_key(wits_value value)
{
    if (value.type == WITS_STRING)
        return hash_bytes(value.as.string, strlen(value.as.string));
    if (value.type != WITS_INTEGER && value.type != WITS_NUMBER)
        return value_is_true(value);
    double number = wits_to_number(value, 0) + 0.0; /* the sum turns minus zero into zero */
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash_mix(bits + 2);
}

const bark_node *wits_barks_branch(const bark_branch *branches, uint32_t count, uint64_t value)
{
    while (count > 1) {
        uint32_t half = count / 2;
        if (branches[half].value <= value)
            branches += half;
        count -= half;
    }
    return count && branches->value == value ? &branches->node : NULL;
}

/* Returns zero for a test that accepts more than one value, and for one that a level above has branched on. */
static uint64_t probe_of(const bark_test *test, const trail *used)
{
    bool is_fact = test->source == BARK_FACT;
    if (is_fact ? test->fact.low != test->fact.high : test->equals.type == WITS_NIL)
        return 0;
    uint64_t name = test->name ? hash_bytes(test->name, strlen(test->name)) : test->fact.fact;
    uint64_t probe = hash_combine(name, (uint64_t)test->source * 2 + test->of_target) | 1;
    for (; used; used = used->above)
        if (used->probe == probe)
            return 0;
    return probe;
}

static bool count_probes(heap *memory, map *uses, const bark_rule *rule, const trail *used)
{
    for (uint32_t i = 0; i < rule->test_count; i++) {
        uint64_t probe = probe_of(&rule->tests[i], used);
        if (probe && !wits_map_put(memory, uses, probe, wits_map_get(uses, probe) + 1))
            return false;
    }
    return true;
}

/* Files the rule under the probe that most other rules here share, so that a search has few values to read. */
static filing file_rule(const bark_rule *rule, const map *uses, const trail *used)
{
    filing best = {.rule = rule};
    uint64_t most = 0;
    for (uint32_t i = 0; i < rule->test_count; i++) {
        const bark_test *test = &rule->tests[i];
        uint64_t probe = probe_of(test, used);
        uint64_t count = probe ? wits_map_get(uses, probe) : 0;
        if (count > most || (count > 0 && count == most && probe < best.probe)) {
            most = count;
            best = (filing){rule, test, probe,
                            test->source == BARK_FACT ? bark_fact_key(test->fact.low)
                                                      : wits_barks_value_key(test->equals)};
        }
    }
    return best;
}

static int compare_filings(const void *first, const void *second)
{
    const filing *a = first;
    const filing *b = second;
    if (a->probe != b->probe)
        return a->probe < b->probe ? -1 : 1;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    return (bark_rank(a->rule) < bark_rank(b->rule)) - (bark_rank(a->rule) > bark_rank(b->rule));
}

static bool file_rules(heap *memory, filing *filings, uint32_t count, const trail *used)
{
    map uses = {0};
    bool counted = true;
    for (uint32_t i = 0; counted && count > LEAF_RULES && i < count; i++)
        counted = count_probes(memory, &uses, filings[i].rule, used);
    for (uint32_t i = 0; i < count; i++)
        filings[i] = file_rule(filings[i].rule, &uses, used);
    wits_map_dispose(memory, &uses);
    qsort(filings, count, sizeof *filings, compare_filings);
    return counted;
}

/* The end of the run that shares the probe of `start`, and perhaps its value too. */
static uint32_t run_end(const filing *filings, uint32_t count, uint32_t start, bool by_value)
{
    uint32_t end = start + 1;
    while (end < count && filings[end].probe == filings[start].probe &&
           (!by_value || filings[end].value == filings[start].value))
        end++;
    return end;
}

static uint32_t count_runs(const filing *filings, uint32_t count, bool by_value)
{
    uint32_t runs = 0;
    for (uint32_t start = 0; start < count; start = run_end(filings, count, start, by_value))
        runs++;
    return runs;
}

static uint64_t best_rank_of(const filing *filings, uint32_t count)
{
    uint64_t best = 0;
    for (uint32_t i = 0; i < count; i++)
        if (bark_rank(filings[i].rule) > best)
            best = bark_rank(filings[i].rule);
    return best;
}

static bool build_node(arena *kept, filing *filings, uint32_t count, const trail *used, bark_node *node);

/* `filings` are sorted, and share one probe. The rules of each run are filed again at the next level. */
static bool build_split(arena *kept, filing *filings, uint32_t count, const trail *used, bark_split *split)
{
    uint32_t branch_count = count_runs(filings, count, true);
    bark_branch *branch = wits_arena_alloc(kept, branch_count, sizeof *branch);
    if (!branch)
        return false;
    *split = (bark_split){filings->test, branch, branch_count, best_rank_of(filings, count)};
    trail here = {filings->probe, used};
    for (uint32_t start = 0, end = 0; start < count; start = end, branch++) {
        end = run_end(filings, count, start, true);
        branch->value = filings[start].value;
        if (!build_node(kept, filings + start, end - start, &here, &branch->node))
            return false;
    }
    return true;
}

/* Each level uses up a test of every rule, so the tree is at most BARK_MAX_TESTS deep. */
static bool build_node(arena *kept, filing *filings, uint32_t count, const trail *used, bark_node *node)
{
    if (!file_rules(kept->memory, filings, count, used))
        return false;
    uint32_t rule_count = filings->probe ? 0 : run_end(filings, count, 0, false);
    uint32_t split_count = count_runs(filings + rule_count, count - rule_count, false);
    const bark_rule **rules = wits_arena_alloc(kept, rule_count, sizeof *rules);
    bark_split *split = wits_arena_alloc(kept, split_count, sizeof *split);
    if (!rules || !split)
        return false;
    *node = (bark_node){rules, split, rule_count, split_count, best_rank_of(filings, count)};
    for (uint32_t i = 0; i < rule_count; i++)
        rules[i] = filings[i].rule;
    for (uint32_t start = rule_count, end = 0; start < count; start = end, split++) {
        end = run_end(filings, count, start, false);
        if (!build_split(kept, filings + start, end - start, used, split))
            return false;
    }
    return true;
}

bool wits_barks_index(bark_table *table, arena *kept, arena *scratch)
{
    if (table->rule_count == 0)
        return true;
    filing *filings = wits_arena_alloc(scratch, table->rule_count, sizeof *filings);
    if (!filings)
        return false;
    for (uint32_t i = 0; i < table->rule_count; i++)
        filings[i] = (filing){.rule = &table->rules[i], .value = table->rules[i].topic};
    qsort(filings, table->rule_count, sizeof *filings, compare_filings);
    bark_split by_topic;
    if (!build_split(kept, filings, table->rule_count, NULL, &by_topic))
        return false;
    table->topics = by_topic.branches;
    table->topic_count = by_topic.branch_count;
    return true;
}
