/* Describing where a rerun diverged from the recording: which agent, what it did in each run, and the numbers that
 * changed its decision. */
#include "replay/difference.h"

#include "core/agent/inspection.h"

/* What the agent is doing in one of the two runs. */
typedef struct course {
    wits_runtime *runtime;
    agent_state *agent; /* NULL if it is not an agent's decision */
    const char *goal, *tactic;
    wits_table *plan; /* owned: a list of name, arg and cost */
} course;

/* ---- Words ---- */

static void write_value(const scene_state *scene, wits_value value, text *out)
{
    if (value.type != WITS_TABLE) {
        wits_scene_write_value(scene, value, out);
        return;
    }
    for (size_t i = 0; i < wits_table_count(value.as.table); i++) {
        const char *key = wits_to_string(wits_table_key(value.as.table, i), NULL);
        wits_value inner = wits_table_value(value.as.table, i);
        wits_text_add(out, "%s%s%s", i ? ", " : "{", key ? key : "", key ? " = " : "");
        /* A squad is no object, and has no label. */
        if (key && strcmp(key, "squad") == 0 && inner.type == WITS_ID)
            wits_text_add(out, "#%llu", (unsigned long long)inner.as.id);
        else
            write_value(scene, inner, out);
    }
    wits_text_add(out, "%s", wits_table_count(value.as.table) ? "}" : "{}");
}

static void write_event(const scene_state *scene, const wits_event *event, text *out)
{
    wits_text_add(out, "%s", event ? wits_event_name(event->type) : "nothing");
    if (!event)
        return;
    if (event->name)
        wits_text_add(out, " %s", event->name);
    bool has_position = event->type == WITS_EVENT_MOVE || event->type == WITS_EVENT_SPAWN;
    const wits_value parts[] = {event->subject,
                                value_from_id(event->object),
                                has_position ? wits_vector(event->position) : wits_nil(),
                                value_from_string(event->text),
                                value_from_string(event->reason),
                                value_from_string(event->message),
                                wits_table_count(event->values) ? wits_nested(event->values) : wits_nil()};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].type != WITS_NIL) {
            wits_text_add(out, " ");
            write_value(scene, parts[i], out);
        }
    }
}

static void write_step(const course *side, const wits_table *planned, text *out)
{
    wits_value argument = wits_table_get(planned, "arg");
    wits_text_add(out, "%s", wits_to_string(wits_table_get(planned, "name"), "?"));
    if (argument.type == WITS_NIL)
        return;
    wits_text_add(out, "(");
    wits_write_reference(side->runtime->systems->agents, side->agent, argument, out);
    wits_text_add(out, ")");
}

static void begin(const rerun *run, const char *kind, wits_id agent, wits_table *out, text *words)
{
    const scene_state *scene = run->runtime->systems->scene;
    *words = (text){.memory = out ? out->memory : run->memory};
    if (agent)
        wits_scene_write_value(scene, wits_reference(agent), words);
    wits_table_add(out, "kind", wits_string(kind));
    wits_table_add(out, "time", wits_number(seconds_from(scene->now)));
    wits_table_add(out, "agent", value_from_id(agent));
    wits_table_add(out, "who", agent ? wits_string(text_string(words)) : wits_nil());
    wits_text_clear(words);
    wits_text_add(words, "At %.2f s ", seconds_from(scene->now));
}

static void finish(wits_table *out, text *words)
{
    wits_table_add_text(out, "text", words);
    wits_text_dispose(words);
}

static const char *who_in(const wits_table *out, const char *otherwise)
{
    return wits_to_string(wits_table_get(out, "who"), otherwise);
}

void wits_describe_straying(const rerun *run, const parting *found, wits_table *out)
{
    text words;
    begin(run, "astray", found ? found->agent : run->unanswered.agent, out, &words);
    if (run->out_of_memory) {
        wits_text_add(&words, "the rerun ran out of memory.");
    } else if (run->unanswered.words.length > 0) {
        wits_text_add(&words, "the rerun asked %s (for %s), which the game was not asked.",
                      text_string(&run->unanswered.words), who_in(out, "nobody"));
    } else if (found) {
        wits_text_add(&words, "the rerun did not do what was recorded, for %s.\n  recorded: ", who_in(out, "nobody"));
        write_event(run->runtime->systems->scene, found->was, &words);
        wits_text_add(&words, "\n  rerun:    ");
        write_event(run->runtime->systems->scene, found->now, &words);
    } else {
        wits_text_add(&words, "the rerun did not ask all that the game was asked.");
    }
    finish(out, &words);
}

void wits_describe_question(const rerun *edited, wits_table *out)
{
    text words;
    begin(edited, "question", edited->unanswered.agent, out, &words);
    wits_text_add(&words, "the edited scripts have %s ask %s, which the game was never asked.",
                  who_in(out, "the runtime"), text_string(&edited->unanswered.words));
    finish(out, &words);
}

/* ---- The two courses ---- */

static void add_step(const scene_state *scene, const step *planned, wits_table *plan)
{
    wits_table *row = wits_table_add_table(plan, NULL);
    wits_table_add(row, "name", wits_string(scene_name(scene, planned->action->name)));
    wits_table_add(row, "arg", planned->argument);
    wits_table_add(row, "cost", wits_number(planned->cost));
}

static course present_course(const rerun *run, wits_id agent)
{
    wits_runtime *runtime = run->runtime;
    agent_state *state = wits_agents_find(runtime->systems->agents, agent);
    const squad_state *squad = state ? squad_of(runtime->systems->squads, agent) : NULL;
    course side = {.runtime = runtime, .agent = state, .plan = wits_table_new(run->memory)};
    side.tactic = squad && squad->run.def ? scene_name(runtime->systems->scene, squad->run.def->name) : NULL;
    side.goal =
        state && wits_agent_goal(state) ? scene_name(runtime->systems->scene, wits_agent_goal(state)->name) : NULL;
    for (uint32_t i = 0; state && wits_agent_step(state, i); i++)
        if (wits_agent_step(state, i)->action)
            add_step(runtime->systems->scene, wits_agent_step(state, i), side.plan);
    return side;
}

/* A plan that was made in this step may have ended already, so its event is read first. Returns true once the plan has
 * been read. */
static bool take_plan(course *side, const wits_event *event)
{
    if (!side->agent || event->agent != wits_agent_id(side->agent) || event->type != WITS_EVENT_PLAN)
        return false;
    wits_table_release(side->plan);
    side->plan = wits_table_share(wits_to_table(wits_table_get(event->values, "steps")));
    side->goal = event->name;
    return true;
}

static bool names_differ(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) != 0 : a != b;
}

static void describe_course(const course *side, const wits_event *event, bool by_plan, wits_table *out, text *words)
{
    text line = {.memory = words->memory};
    write_event(side->runtime->systems->scene, event, &line);
    wits_table_add(out, "event", event ? wits_string(text_string(&line)) : wits_nil());
    wits_table_add(out, "goal", value_from_string(side->goal));
    wits_table_add(out, "tactic", value_from_string(side->tactic));
    wits_table_add(out, "plan", wits_nested(side->plan));
    if (by_plan) {
        double cost = 0;
        wits_text_add(words, "%s", side->goal ? side->goal : "no goal");
        for (size_t i = 0; i < wits_table_count(side->plan); i++) {
            const wits_table *planned = wits_to_table(wits_table_value(side->plan, i));
            wits_text_add(words, "%s", i ? ", " : ": ");
            write_step(side, planned, words);
            cost += wits_to_number(wits_table_get(planned, "cost"), 0);
        }
        if (wits_table_count(side->plan) > 0)
            wits_text_add(words, " (cost %.4g)", cost);
    } else {
        wits_text_add(words, "%s", text_string(&line));
    }
    wits_text_dispose(&line);
}

/* ---- What changed the decision ---- */

typedef struct weighing {
    const course *was, *now;
    wits_table *list;
    text *words;
} weighing;

/* NaN is for a number that one of the runs does not have. */
static void write_figure(double number, text *out)
{
    if (isnan(number) || isinf(number))
        wits_text_add(out, "%s", isnan(number) ? "none" : "ruled out");
    else
        wits_text_add(out, "%.4g", number);
}

static void add_row(const weighing *scales, const char *kind, const char *name, double was, double now,
                    source_line where, const char *note)
{
    const scene_state *scene = scales->now->runtime->systems->scene;
    text *words = scales->words;
    wits_table *row = wits_table_add_table(scales->list, NULL);
    wits_table_add(row, "kind", wits_string(kind));
    wits_table_add(row, "name", wits_string(name));
    wits_table_add(row, "was", isnan(was) ? wits_nil() : wits_number(was));
    wits_table_add(row, "now", isnan(now) ? wits_nil() : wits_number(now));
    wits_table_add(row, "note", *note ? wits_string(note) : wits_nil());
    wits_describe_source(scene, where, row);
    wits_text_add(words, "\n  the %s of %s %s ", kind, name, was == now ? "is still" : "was");
    write_figure(was, words);
    if (was != now) {
        wits_text_add(words, " and is now ");
        write_figure(now, words);
    }
    wits_write_source(scene, where, words);
    wits_text_add(words, "%s%s", *note ? ": " : "", note);
}

static symbol name_in(const course *side, const char *name)
{
    return wits_symbols_find(&side->runtime->systems->scene->names, name);
}

static const character_goal *goal_in(const course *side, const char *name)
{
    return wits_rules_goal(wits_agent_character(side->agent), name_in(side, name));
}

static void weigh_goal(const weighing *scales, const char *name)
{
    const character_goal *old = goal_in(scales->was, name);
    const character_goal *fresh = goal_in(scales->now, name);
    text note = {.memory = scales->words->memory};
    goal_rating was = {NAN, NAN};
    goal_rating now = {NAN, NAN};
    if (old)
        was = wits_explain_goal(scales->was->runtime->systems->agents, scales->was->agent, old, NULL);
    if (fresh)
        now = wits_explain_goal(scales->now->runtime->systems->agents, scales->now->agent, fresh, &note);
    if (fresh && fresh->intent != NO_INTENT) {
        const intent_def *intent = wits_agent_character(scales->now->agent)->intents[fresh->intent];
        add_row(scales, "priority", scene_name(scales->now->runtime->systems->scene, intent->name), was.rank, now.rank,
                intent->where, "");
    }
    if (!fresh)
        wits_text_add(&note, "the agent no longer has this goal");
    add_row(scales, "priority", name, was.priority, now.priority, fresh ? fresh->def->where : (source_line){0},
            text_string(&note));
    wits_text_dispose(&note);
}

static void weigh_tactic(const weighing *scales, const char *name)
{
    double figures[2];
    const tactic_option *option = NULL;
    for (int i = 0; i < 2; i++) {
        const course *side = i ? scales->now : scales->was;
        const squad_state *squad = squad_of(side->runtime->systems->squads, wits_agent_id(side->agent));
        option = squad ? options_find(&squad->options, name_in(side, name)) : NULL;
        figures[i] = option ? option->priority : NAN;
    }
    const tactic_def *def = rules_tactic(scales->now->runtime->systems->squads->rules, name_in(scales->now, name));
    add_row(scales, "priority", name, figures[0], figures[1], def ? def->where : (source_line){0},
            option && option->why ? option->why : "");
}

static double price_in(const course *side, const wits_table *planned, text *why)
{
    const char *name = wits_to_string(wits_table_get(planned, "name"), NULL);
    const action_def *action = wits_rules_action(wits_agent_character(side->agent), name_in(side, name));
    wits_value argument = wits_table_get(planned, "arg");
    if (!action || !value_is_reference(argument))
        return NAN;
    runtime_mode before = wits_runtime_observe(side->runtime);
    double cost = wits_search_price(side->runtime->systems->agents, side->agent, action, argument, why);
    wits_runtime_resume(side->runtime, before);
    return cost;
}

static bool is_listed(const wits_table *list, const char *name)
{
    for (size_t i = 0; i < wits_table_count(list); i++)
        if (wits_value_equal(wits_table_get(wits_to_table(wits_table_value(list, i)), "name"), wits_string(name)))
            return true;
    return false;
}

/* Each step's cost is computed again under both sets of scripts, so that only the edit can make the two differ. */
static void weigh_steps(const weighing *scales, const course *side)
{
    for (size_t i = 0; i < wits_table_count(side->plan); i++) {
        const wits_table *planned = wits_to_table(wits_table_value(side->plan, i));
        text label = {.memory = scales->words->memory};
        text note = {.memory = scales->words->memory};
        write_step(side, planned, &label);
        double was = price_in(scales->was, planned, &note);
        wits_text_clear(&note);
        double now = price_in(scales->now, planned, &note);
        const action_def *action =
            wits_rules_action(wits_agent_character(scales->now->agent),
                              name_in(scales->now, wits_to_string(wits_table_get(planned, "name"), NULL)));
        if (!action)
            wits_text_add(&note, "the agent no longer has this action");
        if (was != now && !is_listed(scales->list, text_string(&label)))
            add_row(scales, "cost", text_string(&label), was, now, action ? action->where : (source_line){0},
                    text_string(&note));
        wits_text_dispose(&label);
        wits_text_dispose(&note);
    }
}

static bool has_a_change(const wits_table *list)
{
    for (size_t i = 0; i < wits_table_count(list); i++) {
        const wits_table *row = wits_to_table(wits_table_value(list, i));
        if (!wits_value_equal(wits_table_get(row, "was"), wits_table_get(row, "now")))
            return true;
    }
    return false;
}

/* Used when neither plan shows the cause. A search that was still running may have considered any of the agent's
 * actions. */
static void weigh_fixed_costs(const weighing *scales)
{
    const character_def *fresh = wits_agent_character(scales->now->agent);
    for (const action_def *now = fresh->actions; now != END_OF(fresh->actions, fresh->action_count); now++) {
        const char *name = scene_name(scales->now->runtime->systems->scene, now->name);
        const action_def *was = wits_rules_action(wits_agent_character(scales->was->agent), name_in(scales->was, name));
        if (was && was->walks && now->walks) {
            double old_rate =
                agent_number(scales->was->runtime->systems->agents, scales->was->agent, &was->distance_cost);
            double rate = agent_number(scales->now->runtime->systems->agents, scales->now->agent, &now->distance_cost);
            if (old_rate != rate)
                add_row(scales, "distance_cost", name, old_rate, rate, now->where, "");
        }
        if (!was || was->cost_function.handle || now->cost_function.handle)
            continue;
        double old_cost = agent_number(scales->was->runtime->systems->agents, scales->was->agent, &was->cost);
        double cost = agent_number(scales->now->runtime->systems->agents, scales->now->agent, &now->cost);
        if (old_cost != cost)
            add_row(scales, "cost", name, old_cost, cost, now->where, "");
    }
}

static void weigh_pair(const weighing *scales, const char *was, const char *now,
                       void (*weigh)(const weighing *scales, const char *name))
{
    if (!names_differ(was, now))
        return;
    if (was)
        weigh(scales, was);
    if (now)
        weigh(scales, now);
}

static bool is_about_tactics(const wits_event *event)
{
    return event && (event->type == WITS_EVENT_TACTIC || event->type == WITS_EVENT_TACTIC_STOP);
}

void wits_describe_decision(const recorded_step *taken, const rerun *recorded, const rerun *edited,
                            const parting *found, wits_table *out)
{
    course was = present_course(recorded, found->agent);
    course now = present_course(edited, found->agent);
    for (uint32_t i = found->was_at; i < taken->events.count && !take_plan(&was, &taken->events.items[i]); i++)
        continue;
    for (uint32_t i = found->now_at;
         i < edited->produced.events.count && !take_plan(&now, edited->produced.events.items[i]); i++)
        continue;
    bool by_tactic =
        is_about_tactics(found->was) || is_about_tactics(found->now) || names_differ(was.tactic, now.tactic);
    bool by_plan = was.agent && now.agent && !by_tactic &&
                   (names_differ(was.goal, now.goal) || !wits_compare_plans(was.plan, now.plan));

    text words;
    begin(edited, "decision", found->agent, out, &words);
    wits_text_add(&words, "%s decides otherwise.\n  was: ", who_in(out, "the director"));
    describe_course(&was, found->was, by_plan, wits_table_add_table(out, "was"), &words);
    wits_text_add(&words, "\n  now: ");
    describe_course(&now, found->now, by_plan, wits_table_add_table(out, "now"), &words);
    weighing scales = {&was, &now, wits_table_add_table(out, "tipped"), &words};
    if (was.agent && now.agent)
        weigh_pair(&scales, was.tactic, now.tactic, weigh_tactic);
    if (by_plan) {
        weigh_pair(&scales, was.goal, now.goal, weigh_goal);
        weigh_steps(&scales, &was);
        weigh_steps(&scales, &now);
        if (!has_a_change(scales.list))
            weigh_fixed_costs(&scales);
    }
    uint64_t pending = found->agent ? wits_map_get(&edited->left_pending, found->agent) : 0;
    wits_table_add(out, "unanswered", wits_integer((int64_t)pending));
    if (pending > 0)
        wits_text_add(
            &words,
            "\n  This is not certain: the recording has no answer to %llu of the agent's rays and path costs, so it "
            "went by guesses.",
            (unsigned long long)pending);
    finish(out, &words);
    wits_table_release(was.plan);
    wits_table_release(now.plan);
}
