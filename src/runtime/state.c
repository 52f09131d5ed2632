/* The runtime's whole state as a save, and putting a save in its place. */
#include "runtime/runtime.h"

#define SAVE_MAGIC "WITSSAVE"

typedef struct save_head {
    uint64_t seed, fingerprint, ticks, loads;
    wits_up_axis up;
    bool turn_based;
} save_head;

static void serialize_head(document *whole, save_head *head)
{
    const char *release = whole->io.reading ? NULL : WITS_VERSION;
    archive *io = wits_serialize_chunk(whole, "HEAD");
    wits_serialize_string(io, 1, &release);
    wits_serialize_u64(io, 2, &head->seed);
    head->up = (wits_up_axis)serialize_enum(io, 3, head->up, UP_AXIS_COUNT);
    wits_serialize_bool(io, 4, &head->turn_based);
    wits_serialize_u64(io, 5, &head->fingerprint);
    wits_serialize_u64(io, 6, &head->ticks);
    wits_serialize_u64(io, 7, &head->loads);
    wits_serialize_chunk_end(whole);
}

void wits_runtime_begin_state(wits_runtime *runtime, document *whole, archive *bytes, bool is_gradual)
{
    save_head head = {runtime->systems->scene->seed,
                      runtime->scripts->fingerprint,
                      runtime->ticks,
                      runtime->loads,
                      runtime->config.up,
                      runtime->config.turn_based};
    wits_document_begin(whole, SAVE_MAGIC, &runtime->systems->scene->names, bytes);
    whole->progress.is_gradual = is_gradual;
    serialize_head(whole, &head);
    wits_systems_serialize(runtime->systems, whole);
}

wits_status wits_runtime_write_state(wits_runtime *runtime, archive *bytes)
{
    document whole;
    wits_runtime_begin_state(runtime, &whole, bytes, false);
    return wits_document_finish(&whole, bytes);
}

/* ---- Loading ---- */

static void check_head(const wits_runtime *runtime, archive *io, const save_head *head)
{
    if (wits_y_is_up(head->up) != wits_y_is_up(runtime->config.up))
        wits_document_refuse(io, WITS_INVALID, "was made with %s up, and this runtime has %s up",
                             wits_y_is_up(head->up) ? "y" : "z", wits_y_is_up(head->up) ? "z" : "y");
    if (head->turn_based != runtime->config.turn_based)
        wits_document_refuse(io, WITS_INVALID, "was made by a runtime that is %s, and this one is %s",
                             head->turn_based ? "turn-based" : "not turn-based",
                             head->turn_based ? "not" : "turn-based");
}

static script_sources *copy_sources(const script *running)
{
    script_sources *sources = wits_sources_create(running->rules.memory.memory);
    for (const script_file *file = NULL; sources && (file = wits_script_next_file(running, file));) {
        if (!wits_sources_add(sources, file)) {
            wits_sources_destroy(sources);
            return NULL;
        }
    }
    return sources;
}

/* Files may draw random numbers as they load, so under another seed they are run again. NULL if they need not be. */
static script *compile_for(wits_runtime *runtime, archive *io, uint64_t seed, script_sources *sources)
{
    if (!sources && seed != runtime->config.seed && archive_is_ok(io))
        wits_archive_afford(io, (sources = copy_sources(runtime->scripts)) != NULL);
    wits_config config = runtime->config;
    config.seed = seed;
    text errors = {.memory = &runtime->memory};
    script *fresh = NULL;
    wits_status status = sources && archive_is_ok(io)
                             ? wits_script_load(runtime->systems, &runtime->game, &config, sources, &fresh, &errors)
                             : WITS_OK;
    if (status != WITS_OK)
        wits_document_refuse(io, status, "cannot be loaded: %s",
                             errors.length ? text_string(&errors) : "out of memory");
    if (!fresh)
        wits_sources_destroy(sources);
    wits_text_dispose(&errors);
    return fresh;
}

static wits_table *make_report(wits_runtime *runtime, const document *whole, bool scripts_changed)
{
    wits_table *report = wits_table_new(&runtime->memory);
    wits_table *list = wits_table_add_table(report, "dropped");
    text all = {.memory = &runtime->memory};
    wits_text_add(&all, "%s",
                  scripts_changed ? "The scripts have changed since the save." : "The scripts are as they were.");
    for (uint32_t i = 0; i < whole->dropped.count; i++) {
        const dropped_part *part = &whole->dropped.items[i];
        const char *name = scene_name(runtime->systems->scene, part->name);
        text *line = wits_runtime_problem(runtime);
        wits_text_add(line, "%s \"%s\" %s", part->kind, name, part->why);
        wits_text_add(&all, "\n%s (%u)", text_string(line), (unsigned)part->count);
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "kind", wits_string(part->kind));
        wits_table_add(row, "name", wits_string(name));
        wits_table_add(row, "count", wits_integer(part->count));
        wits_table_add_text(row, "text", line);
    }
    wits_table_add(report, "scripts_changed", wits_boolean(scripts_changed));
    wits_table_add_text(report, "text", &all);
    wits_text_dispose(&all);
    return report;
}

/* Loads the save into the runtime's systems, which are new. Returns the report, whatever the archive's status. */
static wits_table *build(wits_runtime *runtime, document *whole, script *rules, bool scripts_changed, bool replans)
{
    archive *io = &whole->io;
    text *errors = wits_runtime_problem(runtime);
    if (wits_archive_afford(io, wits_systems_prepare_rules(runtime->systems, wits_script_rules(rules), errors) ==
                                    WITS_OK)) {
        wits_script_install(rules, runtime->systems);
        wits_systems_serialize(runtime->systems, whole);
    }
    wits_table *report = make_report(runtime, whole, scripts_changed);
    wits_archive_afford(io, wits_table_is_whole(report));
    if (replans && archive_is_ok(io) &&
        wits_archive_afford(io,
                            wits_systems_prepare_rules(runtime->systems, wits_script_rules(rules), errors) == WITS_OK))
        wits_script_install(rules, runtime->systems);
    return report;
}

/* Points the runtime, and all that it owns, at a set of systems. */
static void use_systems(wits_runtime *runtime, document *whole, system_set *systems)
{
    runtime->systems = runtime->scripts->bound.systems = systems;
    runtime->journal.scene = systems->scene;
    whole->names = &systems->scene->names;
}

static void replace_state(wits_runtime *runtime, document *whole, const save_head *head, script *rules, bool carry_on)
{
    archive *io = &whole->io;
    wits_config config = runtime->config;
    config.seed = head->seed;
    uint32_t refusals = runtime->memory.refusals;
    system_set *old = runtime->systems;
    system_set *fresh = wits_systems_create(&runtime->memory, &config, old);
    if (!wits_archive_afford(io, fresh != NULL) || !fresh)
        return;
    bool scripts_changed = rules->fingerprint != head->fingerprint;
    use_systems(runtime, whole, fresh);
    rules->bound.systems = fresh;
    wits_table *report = build(runtime, whole, rules, scripts_changed, scripts_changed && !carry_on);
    /* Much of the code that builds the state also runs in play, where it tolerates a failed allocation. A load must be
     * complete. */
    wits_archive_afford(io, runtime->memory.refusals == refusals);
    if (!archive_is_ok(io) ||
        !wits_archive_afford(io, wits_events_inherit(&fresh->scene->events, &old->scene->events))) {
        use_systems(runtime, whole, old);
        rules->bound.systems = old;
        wits_systems_destroy(fresh, old);
        wits_table_release(report);
        return;
    }
    /* Set last, so that nothing in the load is recorded. */
    fresh->scene->witness = old->scene->witness;
    fresh->scene->witness_user = old->scene->witness_user;
    runtime->config.seed = head->seed;
    runtime->ticks = head->ticks;
    runtime->loads = head->loads;
    wits_table_release(runtime->load_report);
    runtime->load_report = report;
    wits_prints_start_over(&runtime->game.prints, fresh->scene->now);
    for (uint32_t slot = 0; slot < fresh->scene->objects.slots.count; slot++)
        if (fresh->scene->objects.slots.items[slot].id)
            wits_runtime_mention_object(runtime, &fresh->scene->objects.slots.items[slot]);
    wits_systems_destroy(old, NULL);
}

wits_status wits_runtime_read_state(wits_runtime *runtime, byte_span save, const char *name, script_sources *sources,
                                    bool carry_on)
{
    document whole;
    save_head head = {0};
    wits_document_open(&whole, SAVE_MAGIC, "save", &runtime->memory, &runtime->systems->scene->names, save);
    serialize_head(&whole, &head);
    check_head(runtime, &whole.io, &head);
    script *fresh = compile_for(runtime, &whole.io, head.seed, sources);
    if (archive_is_ok(&whole.io))
        replace_state(runtime, &whole, &head, fresh ? fresh : runtime->scripts, carry_on);
    wits_status status = wits_document_verdict(&whole);
    script *unused = fresh;
    if (status == WITS_OK && fresh) {
        unused = runtime->scripts;
        runtime->scripts = fresh;
    }
    if (status != WITS_OK)
        wits_runtime_fail(runtime, status, "%s %s", name, text_string(&whole.problem));
    wits_script_destroy(unused);
    wits_document_dispose(&whole);
    return status;
}
