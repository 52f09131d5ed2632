/* Warnings: what loads, but would leave a character standing still. */
#include "core/agent/inspection.h"

#include "core/planner/analysis.h"
#include "support/hash.h"

typedef struct review {
    const agent_rules *rules;
    const scene_state *scene;
    const character_def *character;
    text *out;
    plan_finding *lacks; /* by action: why it can never be used, where that is so */
    map said;            /* findings already reported, so that characters do not repeat one */
} review;

static const char *name_of(const review *of, symbol name)
{
    return scene_name(of->scene, name);
}

static void begin_warning(const review *of, source_line where)
{
    wits_text_add(of->out, "%s:%u: warning: ", name_of(of, where.file), (unsigned)where.line);
}

/* Starts a warning about one of the character's definitions, unless it was already reported. Findings in the stock
 * characters are recorded but not shown, so a project is warned only of what its own changes broke, at its own line. */
static bool begin_finding(review *of, plan_finding_kind kind, symbol name, uint32_t detail, source_line where,
                          bool stock)
{
    uint64_t key = hash_combine(hash_combine(kind, name), detail) | 1;
    if (wits_map_get(&of->said, key))
        return false;
    of->out->failed |= !wits_map_put(of->scene->memory, &of->said, key, 1);
    if (stock && of->character->stock)
        return false;
    begin_warning(of, stock ? of->character->where : where);
    wits_text_add(of->out, "character \"%s\" ", name_of(of, of->character->name));
    return true;
}

static void write_lack(const review *of, const plan_condition *condition, uint32_t provider)
{
    wits_rules_write_condition(of->rules, of->scene, condition, of->out);
    if (provider != PLAN_NO_ACTION) {
        const character_def *character = of->character;
        /* Follows the providers to the root cause, unless they form a cycle. */
        for (uint32_t links = 0; provider != PLAN_NO_ACTION && of->lacks[provider].kind == PLAN_ACTION_UNUSABLE &&
                                 links < character->action_count;
             links++) {
            condition = &character->actions[provider].requirements.items[of->lacks[provider].condition];
            provider = of->lacks[provider].provider;
        }
        wits_text_add(of->out, ", which in the end needs ");
        wits_rules_write_condition(of->rules, of->scene, condition, of->out);
    }
    const fact_def *fact = &of->rules->facts[condition->fact];
    if (provider != PLAN_NO_ACTION)
        wits_text_add(of->out, ", and whatever provides that needs it first\n");
    else if (fact->type == FACT_OUTCOME)
        wits_text_add(of->out, ", which none of its actions provides\n");
    else
        wits_text_add(
            of->out,
            ", which none of its actions provides (if the game sets fact \"%s\", declare it with wits.external)\n",
            name_of(of, fact->name));
}

static void note_lack(void *user, const plan_finding *found)
{
    const review *of = user;
    if (found->kind == PLAN_ACTION_UNUSABLE && of->lacks[found->action].kind != PLAN_ACTION_UNUSABLE)
        of->lacks[found->action] = *found;
}

static void warn_of_action(review *of, const plan_finding *found)
{
    const action_def *action = &of->character->actions[found->action];
    const char *name = name_of(of, action->name);
    if (found->kind == PLAN_ACTION_UNUSABLE) {
        const plan_condition *condition = &action->requirements.items[found->condition];
        if (!begin_finding(of, found->kind, action->name, condition->fact, action->where, action->stock))
            return;
        wits_text_add(of->out, "can never use action \"%s\": it requires ", name);
        write_lack(of, condition, found->provider);
    } else if (found->kind == PLAN_ACTION_BEATEN) {
        const action_def *rival = &of->character->actions[found->rival];
        if (begin_finding(of, found->kind, action->name, rival->name, action->where, action->stock))
            wits_text_add(of->out,
                          "uses action \"%s\" only after \"%s\" has failed: it is always beaten, as that does the "
                          "same for less and requires no more\n",
                          name, name_of(of, rival->name));
    } else if (!action->stock && !of->character->extended && /* a base may hold it for the goals of others */
               begin_finding(of, found->kind, action->name, 0, action->where, false)) {
        wits_text_add(of->out, "never uses action \"%s\": it serves none of its goals\n", name);
    }
}

static void warn_of_finding(void *user, const plan_finding *found)
{
    review *of = user;
    if (found->kind != PLAN_GOAL_UNREACHABLE) {
        warn_of_action(of, found);
        return;
    }
    const goal_def *goal = of->character->goals[found->goal].def;
    const plan_condition *condition = &goal->wants.items[found->condition];
    if (!begin_finding(of, found->kind, goal->name, condition->fact, goal->where, goal->stock))
        return;
    wits_text_add(of->out, "can never meet goal \"%s\": it wants ", name_of(of, goal->name));
    write_lack(of, condition, found->provider);
}

static void review_character(review *of, const character_def *character, const bool *changes)
{
    size_t size = (character->goal_count + 1) * sizeof(plan_goal);
    plan_goal *goals = wits_heap_alloc(of->scene->memory, size);
    for (uint32_t i = 0; goals && i < character->goal_count; i++) {
        const goal_def *goal = character->goals[i].def;
        goals[i] = (plan_goal){goal->wants.items, goal->wants.count, goal->wants_function.handle != 0};
    }
    plan_subject subject = {
        of->rules->planning_facts, character->start,     changes, character->planning, goals, of->rules->fact_count,
        character->action_count,   character->goal_count};
    of->character = character;
    size_t lacks_size = (character->action_count + 1) * sizeof(plan_finding);
    of->lacks = wits_heap_zalloc(of->scene->memory, lacks_size);
    of->out->failed |= !goals || !of->lacks || !wits_plan_analyse(of->scene->memory, &subject, note_lack, of) ||
                       !wits_plan_analyse(of->scene->memory, &subject, warn_of_finding, of);
    wits_heap_free(of->scene->memory, of->lacks, lacks_size);
    wits_heap_free(of->scene->memory, goals, size);
}

static uint64_t key_of_use(symbol name, bool is_goal)
{
    return (uint64_t)name << 1 | is_goal;
}

/* The actions and goals that any character has. False when out of memory. */
static bool list_uses(const review *of, map *uses)
{
    const agent_rules *rules = of->rules;
    bool fits = true;
    for (const character_def *each = rules->characters; each != END_OF(rules->characters, rules->character_count);
         each++) {
        for (uint32_t i = 0; fits && i < each->action_count; i++)
            fits = wits_map_put(of->scene->memory, uses, key_of_use(each->actions[i].name, false), 1);
        for (uint32_t i = 0; fits && i < each->goal_count; i++)
            fits = wits_map_put(of->scene->memory, uses, key_of_use(each->goals[i].def->name, true), 1);
    }
    return fits;
}

static void warn_if(const review *of, bool amiss, const char *kind, symbol name, source_line where, const char *what)
{
    if (!amiss)
        return;
    begin_warning(of, where);
    wits_text_add(of->out, "%s \"%s\" %s\n", kind, name_of(of, name), what);
}

static bool may_want_a_count(const agent_rules *rules, const goal_def *goal)
{
    for (uint32_t i = 0; i < goal->wants.count; i++)
        if (rules->facts[goal->wants.items[i].fact].type == FACT_INTEGER)
            return true;
    return goal->wants_function.handle != 0;
}

static void review_definitions(const review *of, const map *uses)
{
    const agent_rules *rules = of->rules;
    for (const action_def *each = rules->actions; each != END_OF(rules->actions, rules->action_count); each++) {
        warn_if(of, !each->stock && !wits_map_get(uses, key_of_use(each->name, false)), "action", each->name,
                each->where, "can never be used: no character has it");
        warn_if(of, tunable_is(&each->chance, 0), "action", each->name, each->where,
                "can never be used: its chance is 0");
        warn_if(of, tunable_is(&each->cost, MAX_COST), "action", each->name, each->where,
                "costs 1e+15 or more, which counts as 1e+15");
        warn_if(
            of, each->update.handle && each->stage_count == 0, "action", each->name, each->where,
            "has no `run`, so it succeeds at once and `update` is never called; agent:wait(math.huge) keeps it going");
    }
    for (const goal_def *each = rules->goals; each != END_OF(rules->goals, rules->goal_count); each++) {
        warn_if(of, !each->stock && !wits_map_get(uses, key_of_use(each->name, true)), "goal", each->name, each->where,
                "is never pursued: no character has it");
        warn_if(of, !each->wants_function.handle && each->wants.count == 0, "goal", each->name, each->where,
                "wants nothing, so it is always met");
        warn_if(of, !tunable_is(&each->batch, 0) && !may_want_a_count(rules, each), "goal", each->name, each->where,
                "has a `batch`, which does nothing because it wants no integer fact");
    }
    for (const character_def *each = rules->characters; each != END_OF(rules->characters, rules->character_count);
         each++)
        warn_if(of, !each->stock && !each->extended && each->goal_count == 0, "character", each->name, each->where,
                "has no goals, so it stands still");
}

void wits_review_warn(const agent_rules *rules, const scene_state *scene, const bool *changes, text *warnings)
{
    review of = {.rules = rules, .scene = scene, .out = warnings};
    for (int stock = 1; stock >= 0; stock--)
        for (const character_def *each = rules->characters; each != END_OF(rules->characters, rules->character_count);
             each++)
            if (each->stock == stock && each->goal_count > 0)
                review_character(&of, each, changes);
    map uses = {0};
    warnings->failed |= !list_uses(&of, &uses);
    review_definitions(&of, &uses);
    wits_map_dispose(scene->memory, &uses);
    wits_map_dispose(scene->memory, &of.said);
}
