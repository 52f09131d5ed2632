/* The tracer: which calls it follows, and what it keeps of each.
 *
 * Setting Lua's hook restarts its count of instructions. So the events are turned on before an outermost callback
 * starts, when the budget sets the hook anyway, and stay on to its end, since any callback may call the traced one. */
#include "script/tracing/tracer.h"

#include "script/tracing/run.h"

enum {
    TRACED_CALLS = 64
};

struct tracer {
    heap *memory;
    const char *name;
    wits_id agent;
    bool includes_squad;
    uint32_t nesting; /* of the callbacks that are running */

    const char *return_source; /* of the latest script function to return, as lua_Debug has it; or NULL */
    int return_line;
    const script_file *return_file;

    traced_run *run; /* NULL unless the traced callback is running */
    const script_call *followed;

    wits_table *calls;
    uint64_t questions[TRACED_CALLS]; /* a hash of each one's agent and arguments */
    uint32_t omitted;
    text words;
    bool is_stale, failed;
};

tracer *wits_tracer_create(heap *memory, const char *name, wits_id agent)
{
    tracer *self = wits_heap_zalloc(memory, sizeof *self);
    if (self)
        *self = (tracer){.memory = memory, .name = name, .agent = agent, .words = {.memory = memory}};
    return self;
}

void wits_tracer_include_squad(tracer *self)
{
    self->includes_squad = true;
}

void wits_tracer_destroy(tracer *self)
{
    if (!self)
        return;
    wits_table_release(self->calls);
    wits_text_dispose(&self->words);
    wits_heap_free(self->memory, self, sizeof *self);
}

static void hear(void *user, lua_State *lua, lua_Debug *event)
{
    tracer *self = user;
    if (self->run)
        wits_trace_follow(self->run, lua, event);
    if (event->event != LUA_HOOKRET || (self->name && !self->run))
        return;
    lua_getinfo(lua, "Sl", event);
    if (event->currentline <= 0)
        return;
    if (event->source != self->return_source)
        self->return_file = wits_sandbox_file_of(lua, event);
    self->return_source = event->source;
    self->return_line = event->currentline;
}

static bool follows_agent(const tracer *self, const system_set *systems, wits_id agent)
{
    if (!self->agent || agent == self->agent)
        return true;
    if (!self->includes_squad || !wits_agents_find(systems->agents, self->agent) ||
        !wits_agents_find(systems->agents, agent))
        return false;
    const squad_state *squad = active_squad_of(systems->squads, agent);
    return squad && squad == active_squad_of(systems->squads, self->agent);
}

/* A callback that only reads gives the same answer all through a step, so it is traced once for each argument. */
static bool takes(tracer *self, const script_call *call)
{
    if (self->is_stale) {
        wits_table_release(self->calls);
        wits_text_clear(&self->words);
        self->calls = NULL;
        self->omitted = 0;
        self->is_stale = false;
    }
    uint64_t asked = call->agent;
    for (uint32_t i = 0; i < call->arg_count; i++)
        asked = hash_combine(asked, wits_value_hash(call->args[i]));
    size_t count = wits_table_count(self->calls);
    for (size_t i = 0; call->access == SCRIPT_READS && i < count; i++)
        if (self->questions[i] == asked)
            return false;
    if (count == TRACED_CALLS) {
        self->omitted++;
        return false;
    }
    self->questions[count] = asked;
    return true;
}

/* If so, `calls` is ready for a row. */
static bool follows(tracer *self, const bindings *bound, const script_call *call)
{
    const char *name = scene_name(bound->systems->scene, call->function->name);
    if (!self->name || self->run || !name || strcmp(name, self->name) != 0 ||
        !follows_agent(self, bound->systems, call->agent) || !takes(self, call))
        return false;
    self->calls = self->calls ? self->calls : wits_table_new(self->memory);
    self->failed |= !self->calls;
    return self->calls != NULL;
}

void wits_tracer_enter(tracer *self, bindings *bound, const script_call *call)
{
    if (self->nesting++ == 0) {
        wits_sandbox_watch(bound->box, self->name ? LUA_MASKCALL | LUA_MASKRET | LUA_MASKLINE : LUA_MASKRET, hear,
                           self);
        self->return_source = NULL;
    }
    self->return_line = 0;
    if (!follows(self, bound, call))
        return;
    self->run = wits_heap_zalloc(self->memory, sizeof *self->run);
    self->failed |= !self->run;
    if (!self->run)
        return;
    self->followed = call;
    self->run->memory = self->run->value.memory = self->memory;
    self->run->bound = bound;
    self->run->base = wits_trace_stack_depth(wits_sandbox_state(bound->box), 0);
}

/* Adds what has been written to `part` as a field, and to the words, between `before` and `after`. */
static void add_part(tracer *self, wits_table *row, const char *key, text *part, const char *before, const char *after)
{
    wits_table_add_text(row, key, part);
    wits_text_add(&self->words, "%s%s%s", before, text_string(part), after);
    wits_text_clear(part);
}

/* Lua gives nil for a result that is missing, so a last nil is left out. */
static void write_results(const bindings *bound, text *out)
{
    lua_State *lua = wits_sandbox_state(bound->box);
    wits_trace_write_lua(bound, lua, -2, out);
    if (lua_isnil(lua, -1))
        return;
    wits_text_add(out, ", ");
    wits_trace_write_lua(bound, lua, -1, out);
}

/* Adds a row with the time and the arguments. `part` is scratch. */
static wits_table *begin_row(tracer *self, const bindings *bound, const script_call *call, text *part)
{
    double time = seconds_from(bound->systems->scene->now);
    wits_table *row = wits_table_add_table(self->calls, NULL);
    wits_table_add(row, "time", wits_number(time));
    wits_table_add(row, "agent", value_from_id(call->agent));
    wits_text_add(&self->words, "%sAt %.2f s, %s(", self->words.length > 0 ? "\n" : "", time, self->name);
    wits_text_clear(part);
    if (call->agent)
        wits_trace_write_value(bound, wits_reference(call->agent), part);
    else
        wits_text_add(part, "director");
    for (uint32_t i = 0; i < call->arg_count && (call->args[i].type != WITS_NIL || i + 1 < call->arg_count); i++) {
        wits_text_add(part, ", ");
        wits_trace_write_value(bound, call->args[i], part);
    }
    add_part(self, row, "arguments", part, "", ")");
    return row;
}

void wits_tracer_skip(tracer *self, const bindings *bound, const script_call *call, const char *why)
{
    if (!follows(self, bound, call))
        return;
    text part = {.memory = self->memory};
    wits_table *row = begin_row(self, bound, call, &part);
    wits_text_add(&part, "%s%s", why ? "false, since its `when` fails: " : "true, since its `when` passes",
                  why ? why : "");
    add_part(self, row, "result", &part, " returns ", "\n");
    wits_table_add_table(row, "functions");
    self->failed |= self->words.failed;
    wits_text_dispose(&part);
}

static void keep_call(tracer *self, const bindings *bound, const script_call *call, bool ran)
{
    text *part = &self->run->value;
    wits_table *row = begin_row(self, bound, call, part);
    if (ran) {
        write_results(bound, part);
        add_part(self, row, "result", part, " returns ", "");
    } else {
        wits_text_add(part, "%s", wits_sandbox_error(bound->box));
        add_part(self, row, "error", part, " fails: ", "");
    }
    const script_file *file = self->return_line ? self->return_file : NULL;
    uint32_t line = (uint32_t)self->return_line;
    if (ran ? file != NULL : wits_sandbox_failed_at(bound->box, &file, &line)) {
        wits_table_add(row, "file", wits_string(file->path));
        wits_table_add(row, "line", wits_integer(line));
    }
    if (ran && file)
        wits_text_add(&self->words, " (%s:%u)", file->path, (unsigned)line);
    wits_text_add(&self->words, "\n");
    wits_trace_report(self->run, row, &self->words);
    self->failed |= self->words.failed;
}

source_line wits_tracer_leave(tracer *self, bindings *bound, const script_call *call, bool ran)
{
    if (self->run && call == self->followed) {
        keep_call(self, bound, call, ran);
        wits_trace_dispose(self->run);
        wits_heap_free(self->memory, self->run, sizeof *self->run);
        self->run = NULL;
    }
    if (--self->nesting == 0)
        wits_sandbox_watch(bound->box, 0, NULL, NULL);
    if (self->name || !ran || !self->return_line || !self->return_file)
        return NOWHERE;
    return (source_line){wits_symbols_find(&bound->systems->scene->names, self->return_file->path),
                         (uint32_t)self->return_line};
}

void wits_tracer_end_step(tracer *self)
{
    self->is_stale = true;
}

bool wits_tracer_has_calls(const tracer *self)
{
    return wits_table_count(self->calls) > 0;
}

void wits_tracer_describe(const tracer *self, wits_table *out, text *words)
{
    wits_table_add(out, "name", wits_string(self->name));
    wits_table_add(out, "calls", wits_nested(self->calls));
    wits_table_add(out, "omitted", wits_integer(self->omitted));
    wits_text_add(words, "%s", text_string(&self->words));
    if (self->omitted > 0)
        wits_text_add(words, "\n%u more calls are not shown.\n", (unsigned)self->omitted);
    words->failed |= self->failed || (self->calls && !wits_table_is_whole(self->calls));
}
