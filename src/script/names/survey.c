/* Gathering the names that definitions and their callbacks mention. */
#include "core/agent/when.h"
#include "script/names/names.h"

#include "core/barks/rules.h"
#include "core/perception/state.h"
#include "script/composing.h"
#include "script/names/callback_text.h"

enum {
    MAX_SURVEY_WORK = 4000000 /* tokens; the whole stock cast takes about a hundredth of it */
};

typedef struct survey {
    const script *loaded;
    const character_def *character; /* NULL for all the scripts */
    text_reader in;
} survey;

static const char *name_of(const survey *of, symbol name)
{
    return scene_name(of->loaded->bound.systems->scene, name);
}

static mention_entry *add_at(survey *of, mention_role role, const char *name, const char *path, uint32_t line)
{
    if (!name || (role >= MENTION_ANIMATION && !of->character))
        return NULL;
    const script_file *file = path ? wits_sources_find_path(of->loaded->sources, path) : NULL;
    mention_entry *entry = wits_mentions_add(of->in.found, role, name, strlen(name));
    wits_mentions_locate(entry, file ? file->path : NULL, line, !file || file->stock);
    return entry;
}

/* A name that is NOWHERE is Wits's own. */
static void add(survey *of, mention_role role, const char *name, source_line where)
{
    add_at(of, role, name, name_of(of, where.file), where.line);
}

static void add_fact(survey *of, mention_role role, uint32_t fact)
{
    const agent_rules *rules = &of->loaded->rules.agents;
    if (of->character && fact < rules->fact_count)
        add(of, role, name_of(of, rules->facts[fact].name), rules->facts[fact].where);
}

static void survey_conditions(survey *of, condition_list conditions)
{
    for (uint32_t i = 0; i < conditions.count; i++)
        add_fact(of, MENTION_FACT_READ, conditions.items[i].fact);
}

static void add_memory_kind(survey *of, symbol type, symbol kind, source_line where)
{
    bool is_noise = type && strcmp(name_of(of, type), "noise") == 0;
    add(of, is_noise ? MENTION_NOISE_WANTED : MENTION_KIND_WANTED, name_of(of, kind), where);
}

static void survey_filter(survey *of, const memory_filter *filter, source_line where)
{
    add_memory_kind(of, filter->query.type, filter->query.kind, where);
    for (uint32_t i = 0; i < filter->prop_count; i++)
        add(of, MENTION_PROP_READ, name_of(of, filter->props[i].name), where);
    add(of, MENTION_PROP_READ, filter->has_radius ? "radius" : NULL, where);
    for (int i = 0; i < MAX_WHEN_MARKS; i++)
        add(of, MENTION_MARK_TESTED, name_of(of, filter->unmarked[i]), where);
}

static void survey_tests(survey *of, const when_test *tests)
{
    for (const when_test *test = tests; test && test < tests + tests->size; test++) {
        if (test->input == WHEN_FACT || test->input == WHEN_AT)
            add_fact(of, MENTION_FACT_READ, test->fact);
        else if (test->input == WHEN_VAR || test->input == WHEN_SINCE || test->input == WHEN_CLEAR_SHOT)
            add(of, MENTION_VAR_TESTED, name_of(of, test->name), test->where);
        else if (test->input == WHEN_MEMORIES)
            survey_filter(of, test->filter, test->where);
    }
}

static void read_callback(survey *of, const callback *function)
{
    wits_callback_text_read(&of->in, function);
    survey_tests(of, function->when);
    if (!function->handle)
        return;
    luaL_checkstack(of->in.lua, 3, NULL);
    lua_rawgeti(of->in.lua, LUA_REGISTRYINDEX, function->handle);
    for (const when_test *tests; (tests = wits_composed_tests(of->in.lua));)
        survey_tests(of, tests);
    lua_pop(of->in.lua, 1);
}

static void survey_query(survey *of, const query_def *query)
{
    const query_source *source = &query->source;
    if (source->type == SOURCE_PLACES)
        add(of, MENTION_PLACE_WANTED, name_of(of, source->kind), query->where);
    else if (source->type == SOURCE_MEMORIES)
        add_memory_kind(of, source->memory_type, source->kind, query->where);
    read_callback(of, &source->function);
    read_callback(of, &source->around.function);
    for (const query_step *each = query->steps; each != END_OF(query->steps, query->step_count); each++) {
        if (each->measure == MEASURE_PROP || each->measure == MEASURE_LINE || each->measure == MEASURE_CLEAR_SHOT ||
            each->measure == MEASURE_BLOCKS_ALLY)
            add(of, MENTION_PROP_READ, name_of(of, each->key), query->where);
        else if (each->measure == MEASURE_MARK)
            add(of, MENTION_MARK_TESTED, name_of(of, each->key), query->where);
        read_callback(of, &each->function);
        read_callback(of, &each->to.function);
    }
}

static void survey_selector(survey *of, const selector *given)
{
    read_callback(of, &given->function);
    if (given->query)
        add(of, MENTION_QUERY, name_of(of, given->query->name), given->query->where);
}

static void survey_priority(survey *of, const priority_def *priority, source_line where)
{
    read_callback(of, &priority->function);
    for (uint32_t i = 0; i < priority->consideration_count; i++) {
        const consideration *factor = &priority->considerations[i];
        read_callback(of, &factor->function);
        if (factor->input == INPUT_FACT)
            add_fact(of, MENTION_FACT_READ, factor->fact);
        else if (factor->input == INPUT_VAR)
            add(of, MENTION_VAR_TESTED, name_of(of, factor->var), where);
        else if (factor->input == INPUT_MEMORIES)
            add_memory_kind(of, factor->memory_type, factor->memory_kind, where);
    }
}

static void survey_action(survey *of, const action_def *action)
{
    survey_conditions(of, action->requirements);
    for (uint32_t i = 0; i < action->effect_count; i++)
        if (!of->loaded->rules.agents.facts[action->effects[i].fact].external)
            add_fact(of, MENTION_FACT_SET, action->effects[i].fact);
    survey_selector(of, &action->choose);
    read_callback(of, &action->cost_function);
    read_callback(of, &action->check);
    read_callback(of, &action->update);
    read_callback(of, &action->stop);
    for (uint32_t i = 0; i < action->stage_count; i++)
        read_callback(of, &action->stages[i]);
}

static void survey_goal(survey *of, const goal_def *goal)
{
    survey_conditions(of, goal->wants);
    survey_selector(of, &goal->subject);
    survey_priority(of, &goal->priority, goal->where);
    read_callback(of, &goal->wants_function);
    read_callback(of, &goal->stop);
}

static void survey_tactic(survey *of, const tactic_def *tactic)
{
    read_callback(of, &tactic->priority_function);
    read_callback(of, &tactic->check);
    read_callback(of, &tactic->keep);
    read_callback(of, &tactic->stop);
    for (uint32_t i = 0; i < tactic->role_count; i++)
        read_callback(of, &tactic->roles[i].suits);
    for (const stage_def *stage = tactic->stages; stage != END_OF(tactic->stages, tactic->stage_count); stage++) {
        read_callback(of, &stage->start);
        read_callback(of, &stage->finish);
        for (uint32_t i = 0; i < stage->order_count; i++)
            survey_selector(of, &stage->orders[i].subject);
    }
}

static void survey_barks(survey *of, const bark_table *table)
{
    for (const bark_rule *rule = table->rules; rule != END_OF(table->rules, table->rule_count); rule++) {
        add(of, MENTION_BARK_RULE, name_of(of, rule->topic), rule->where);
        add(of, MENTION_SAID, name_of(of, rule->reply), rule->where);
        read_callback(of, &rule->check);
        read_callback(of, &rule->spoken);
        for (const bark_test *test = rule->tests; test != END_OF(rule->tests, rule->test_count); test++) {
            if (test->source == BARK_FACT)
                add_fact(of, MENTION_FACT_READ, test->fact.fact);
            else if (test->source == BARK_PROP)
                add(of, MENTION_PROP_READ, test->name, rule->where);
            else if (test->source == BARK_KIND)
                add(of, MENTION_KIND_WANTED, wits_to_string(test->equals, NULL), rule->where);
        }
    }
}

/* The project may give one of the stock functions a name of its own, so such a handler is placed at its character. */
static void survey_handlers(survey *of, const character_def *character)
{
    for (const signal_handler *each = character->handlers;
         each != END_OF(character->handlers, character->handler_count); each++) {
        const char *path = name_of(of, each->function.where.file);
        const script_file *file = path ? wits_sources_find_path(of->loaded->sources, path) : NULL;
        bool is_borrowed = !file || (file->stock && !character->stock);
        add(of, MENTION_SIGNAL_TAKEN, name_of(of, each->name), is_borrowed ? character->where : each->function.where);
        read_callback(of, &each->function);
    }
}

/* The queries and function facts that have been mentioned may mention more. */
static void follow_mentions(survey *of)
{
    const agent_rules *rules = &of->loaded->rules.agents;
    const symbols *names = &of->loaded->bound.systems->scene->names;
    for (uint32_t i = 0; i < of->in.found->entries.count; i++) {
        mention_entry met = of->in.found->entries.items[i];
        const query_def *query = met.role == MENTION_QUERY ? wits_rules_query(rules, names, met.name, NULL) : NULL;
        const fact_def *fact =
            met.role == MENTION_FACT_READ ? rules_fact(rules, wits_symbols_find(names, met.name)) : NULL;
        if (query)
            survey_query(of, query);
        if (fact)
            read_callback(of, &fact->sample);
    }
}

/* What Wits itself offers: its notices, and the values that docs/programmers/embedding.md gives commands. */
static void add_built_in(survey *of)
{
    static const char *const values[] = {"pace",  "within", "stance", "face",   "hazards", "avoid",    "follow",
                                         "force", "steps",  "aim",    "target", "seconds", "animation"};
    static const char *const paces[] = {"walk", "run", "sneak", "shamble", "sprint"};
    const system_set *systems = of->loaded->bound.systems;
    const perception_rules *perceiving = of->loaded->rules.perception;
    const symbol of_squads[] = {systems->squads->ordered, systems->squads->order_refused,
                                systems->squads->meeting_ended};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        add(of, MENTION_VALUE_KNOWN, values[i], NOWHERE);
    for (size_t i = 0; i < COUNT_OF(paces); i++)
        add(of, MENTION_PACE_KNOWN, paces[i], NOWHERE);
    for (size_t i = 0; i < COUNT_OF(of_squads); i++)
        add(of, MENTION_NOTICE, name_of(of, of_squads[i]), NOWHERE);
    for (size_t i = 0; i < TOPIC_COUNT; i++)
        add(of, MENTION_NOTICE, name_of(of, systems->senses->topics[i]), NOWHERE);
    for (uint32_t i = 0; i < perceiving->type_count; i++)
        add(of, MENTION_NOTICE, name_of(of, perceiving->types[i].effect.notice), NOWHERE);
    for (uint32_t i = 0; i < perceiving->stimulus_count; i++)
        add(of, MENTION_NOTICE, name_of(of, perceiving->stimuli[i].effect.notice), NOWHERE);
    add(of, MENTION_PROP_READ, "animation", NOWHERE);
    add(of, MENTION_PROP_READ, "after", NOWHERE);
}

static void survey_character(survey *of, const character_def *character)
{
    add_built_in(of);
    for (uint32_t i = 0; i < character->action_count; i++)
        survey_action(of, &character->actions[i]);
    for (uint32_t i = 0; i < character->goal_count; i++)
        survey_goal(of, character->goals[i].def);
    for (uint32_t i = 0; i < character->intent_count; i++)
        survey_priority(of, &character->intents[i]->priority, character->intents[i]->where);
    for (uint32_t i = 0; i < character->teamwork->tactic_count; i++)
        survey_tactic(of, &of->loaded->rules.squads.tactics[character->teamwork->tactics[i]]);
    for (uint32_t i = 0; character->voice && i < character->voice->table_count; i++)
        survey_barks(of, character->voice->tables[i]);
    for (uint32_t i = 0; i < character->senses->sensor_count; i++)
        read_callback(of, &character->senses->sensors[i].run);
    read_callback(of, &character->senses->target.score);
    survey_handlers(of, character);
    follow_mentions(of);
    const place_rules *places = &of->loaded->rules.places;
    for (const place_kind *kind = places->kinds; kind != END_OF(places->kinds, places->kind_count); kind++) {
        uint64_t hash = hash_bytes(name_of(of, kind->name), strlen(name_of(of, kind->name)));
        const mention_entry *wanted = wits_mentions_find(of->in.found, MENTION_PLACE_WANTED, hash);
        if (wanted)
            add_at(of, MENTION_ANIMATION, kind->animation, wanted->file, wanted->line);
    }
}

/* From comments such as "-- not a typo: place, card". */
static void add_accepted(survey *of, const script_file *file)
{
    static const char lead[] = "-- not a typo:";
    for (const char *at = file->text; (at = strstr(at, lead));) {
        at += strlen(lead);
        for (size_t length; (length = strcspn(at += strspn(at, " \t,\""), " \t,\"\r\n")) > 0; at += length)
            wits_mentions_add(of->in.found, MENTION_ACCEPTED, at, length);
    }
}

static void survey_declarations(survey *of)
{
    const catalogue *declared = &of->loaded->declared;
    for (uint32_t i = 0; i < declared->entries.count; i++) {
        const catalogue_entry *each = &declared->entries.items[i];
        bool is_place = strcmp(each->kind, "place_kind") == 0;
        if (!is_place && strcmp(each->kind, "stimulus") != 0)
            continue;
        mention_entry *entry =
            add_at(of, is_place ? MENTION_PLACE_WANTED : MENTION_NOISE_WANTED, each->name, each->file, each->line);
        if (entry)
            entry->is_declared = true;
    }
}

static void survey_everything(survey *of)
{
    const definitions *all = &of->loaded->rules;
    const agent_rules *rules = &all->agents;
    add_built_in(of);
    survey_declarations(of);
    for (uint32_t i = 0; i < wits_sources_count(of->loaded->sources); i++)
        add_accepted(of, wits_sources_file(of->loaded->sources, i));
    for (const named_callback *each = of->loaded->callbacks; each; each = each->next)
        read_callback(of, &each->function);
    for (uint32_t i = 0; i < rules->fact_count; i++)
        survey_tests(of, rules->facts[i].sample.when);
    for (uint32_t i = 0; i < all->squads.tactic_count; i++)
        survey_tactic(of, &all->squads.tactics[i]);
    for (uint32_t i = 0; i < rules->query_count; i++)
        survey_query(of, &rules->queries[i]);
    for (uint32_t i = 0; i < rules->goal_count; i++)
        survey_goal(of, &rules->goals[i]);
    for (uint32_t i = 0; i < rules->intent_count; i++)
        survey_priority(of, &rules->intents[i].priority, rules->intents[i].where);
    for (uint32_t i = 0; i < rules->character_count; i++)
        survey_handlers(of, &rules->characters[i]);
    for (uint32_t i = 0; all->barks && i < all->barks->table_count; i++)
        survey_barks(of, &all->barks->tables[i]);
    for (const action_def *each = rules->actions; each != END_OF(rules->actions, rules->action_count); each++) {
        survey_tests(of, each->choose.function.when);
        survey_tests(of, each->check.when);
        survey_tests(of, each->update.when);
        for (uint32_t i = 0; !each->stock && i <= each->stage_count; i++) {
            const callback *stage = i < each->stage_count ? &each->stages[i] : &each->update;
            wits_callback_text_check_stage(&of->in, stage, name_of(of, stage->name));
        }
    }
}

static int run_survey(lua_State *lua)
{
    survey *of = lua_touserdata(lua, 1);
    if (of->character)
        survey_character(of, of->character);
    else
        survey_everything(of);
    return 0;
}

static bool take_survey(const script *loaded, const character_def *character, mention_list *found)
{
    lua_State *lua = wits_sandbox_state(loaded->bound.box);
    survey of = {loaded,
                 character,
                 {.lua = lua,
                  .found = found,
                  .for_contract = character != NULL,
                  .scratch.memory = found->names.memory,
                  .work_left = MAX_SURVEY_WORK}};
    lua_pushcfunction(lua, run_survey);
    lua_pushlightuserdata(lua, &of);
    bool ran = wits_sandbox_call(loaded->bound.box, 1, 0);
    found->is_partial |= !ran;
    wits_callback_text_dispose(&of.in);
    return ran;
}

void wits_names_survey(script *loaded)
{
    take_survey(loaded, NULL, &loaded->bound.mentions);
}

bool wits_names_survey_character(const script *loaded, const character_def *character, mention_list *found)
{
    uint32_t refusals = found->names.memory->refusals;
    return take_survey(loaded, character, found) && found->names.memory->refusals == refusals;
}
