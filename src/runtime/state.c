/* The runtime's whole state as a save, and putting a save in its place. */
#include "runtime/runtime.h"

#include "core/agent/saving.h"
#include "core/barks/saving.h"
#include "core/base/scene_saving.h"
#include "core/director/saving.h"
#include "core/perception/saving.h"
#include "core/places/saving.h"
#include "core/squad/saving.h"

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
    head->up = (wits_up_axis)wits_serialize_count(io, 3, head->up, WITS_UP_Y);
    wits_serialize_bool(io, 4, &head->turn_based);
    wits_serialize_u64(io, 5, &head->fingerprint);
    wits_serialize_u64(io, 6, &head->ticks);
    wits_serialize_u64(io, 7, &head->loads);
    wits_serialize_chunk_end(whole);
}

static void restore_equipment(wits_runtime *runtime, archive *io)
{
    for (uint32_t slot = 0; slot < runtime->agents.slots.count && archive_is_loading(io); slot++) {
        const agent_state *agent = runtime->agents.slots.items[slot].agent;
        if (!agent)
            continue;
        wits_perception_restore_senses(runtime->systems.senses, agent->id, agent->character->senses, io);
        wits_barks_set_voice(runtime->systems.barks, agent->id, agent->character->voice);
    }
}

/* In the order that they use each other. */
static void serialize_systems(wits_runtime *runtime, document *whole)
{
    wits_scene_keep(&runtime->scene, wits_serialize_chunk(whole, "SCEN"));
    wits_serialize_chunk_end(whole);
    wits_perception_keep(runtime->systems.senses, wits_serialize_chunk(whole, "SENS"));
    wits_serialize_chunk_end(whole);
    wits_places_keep(&runtime->places, wits_serialize_chunk(whole, "PLAC"));
    wits_serialize_chunk_end(whole);
    wits_barks_keep(runtime->systems.barks, wits_serialize_chunk(whole, "BARK"));
    wits_serialize_chunk_end(whole);
    wits_agents_keep(&runtime->agents, wits_serialize_chunk(whole, "MIND"));
    wits_serialize_chunk_end(whole);
    restore_equipment(runtime, &whole->io);
    wits_squads_keep(&runtime->squads, wits_serialize_chunk(whole, "SQAD"));
    wits_serialize_chunk_end(whole);
    wits_director_keep(&runtime->director, wits_serialize_chunk(whole, "DIRE"));
    wits_serialize_chunk_end(whole);
    archive *io = wits_serialize_chunk(whole, "WAIT");
    uint32_t count = serialize_array(io, 1, &runtime->deferred, UINT32_MAX);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++) {
        deferred_request *asked = &runtime->deferred.items[i];
        asked->what = (deferred_change)wits_serialize_count(io, 1, asked->what, DEFERRED_CHARACTER);
        wits_serialize_id(io, 2, &asked->object);
        wits_serialize_name(io, 3, &asked->character);
    }
    wits_serialize_chunk_end(whole);
}

wits_status wits_runtime_write_state(wits_runtime *runtime, archive *bytes)
{
    document whole;
    save_head head = {runtime->scene.seed, runtime->scripts->fingerprint, runtime->ticks, runtime->loads,
                      runtime->config.up,  runtime->config.turn_based};
    wits_document_begin(&whole, SAVE_MAGIC, &runtime->scene.names, bytes);
    serialize_head(&whole, &head);
    serialize_systems(runtime, &whole);
    return wits_document_finish(&whole, bytes);
}

/* ---- Loading ---- */

/* All that a load replaces. The systems point at each other where the runtime holds them, so one set at a time is put
 * there, to be built or to be disposed of, while the other waits here. */
typedef struct set_aside {
    scene_state scene;
    perception *senses;
    bark_system *barks;
    place_system places;
    agent_system agents;
    squad_system squads;
    director_system director;
    deferred_list deferred;
} set_aside;

static void swap_bytes(void *a, void *b, size_t size)
{
    for (unsigned char *first = a, *second = b; size > 0; size--, first++, second++) {
        unsigned char held = *first;
        *first = *second;
        *second = held;
    }
}

#define SWAP(a, b) swap_bytes(&(a), &(b), sizeof(a))

/* The names belong to the runtime, and stay. */
static void exchange(wits_runtime *runtime, set_aside *other)
{
    SWAP(runtime->scene, other->scene);
    SWAP(runtime->scene.names, other->scene.names);
    SWAP(runtime->systems.senses, other->senses);
    SWAP(runtime->systems.barks, other->barks);
    SWAP(runtime->places, other->places);
    SWAP(runtime->agents, other->agents);
    SWAP(runtime->squads, other->squads);
    SWAP(runtime->director, other->director);
    SWAP(runtime->deferred, other->deferred);
}

static void dispose_present(wits_runtime *runtime)
{
    wits_runtime_dispose_systems(runtime);
    wits_scene_dispose_contents(&runtime->scene);
    array_free(&runtime->memory, &runtime->deferred);
}

/* A scene with nothing in it, and the same ways out to the game. It has no witness: a recording starts afresh. */
static void clear_scene(scene_state *blank, const scene_state *model, uint64_t seed)
{
    wits_scene_init(blank, model->memory, model->objects.up);
    blank->world = model->world;
    blank->seed = seed;
    blank->turn_based = model->turn_based;
    blank->log = model->log;
    blank->log_user = model->log_user;
}

static void check_head(const wits_runtime *runtime, archive *io, const save_head *head)
{
    if (head->up != runtime->config.up)
        wits_document_refuse(io, WITS_INVALID, "was made with %s up, and this runtime has %s up",
                             head->up == WITS_UP_Y ? "y" : "z", head->up == WITS_UP_Y ? "z" : "y");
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
    if (!sources && seed != runtime->config.seed && archive_is_sound(io))
        wits_archive_afford(io, (sources = copy_sources(runtime->scripts)) != NULL);
    wits_config config = runtime->config;
    config.seed = seed;
    text errors = {.memory = &runtime->memory};
    script *fresh = NULL;
    wits_status status = sources && archive_is_sound(io)
                             ? wits_script_load(&runtime->systems, &config, sources, &fresh, &errors)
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
        const char *name = scene_name(&runtime->scene, part->name);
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

/* Builds the save's state in the runtime, which has none. Gives the report, whatever the archive's status. */
static wits_table *build(wits_runtime *runtime, document *whole, script *rules, bool scripts_changed, bool replans)
{
    archive *io = &whole->io;
    text *errors = wits_runtime_problem(runtime);
    if (wits_archive_afford(io, wits_runtime_create_systems(runtime) &&
                                    wits_runtime_prepare_rules(runtime, rules, errors) == WITS_OK)) {
        wits_runtime_set_rules(runtime, rules);
        serialize_systems(runtime, whole);
    }
    wits_table *report = make_report(runtime, whole, scripts_changed);
    wits_archive_afford(io, wits_table_is_whole(report));
    if (replans && archive_is_sound(io) &&
        wits_archive_afford(io, wits_runtime_prepare_rules(runtime, rules, errors) == WITS_OK))
        wits_runtime_set_rules(runtime, rules);
    return report;
}

static void replace_state(wits_runtime *runtime, document *whole, const save_head *head, script *rules, bool carry_on)
{
    archive *io = &whole->io;
    set_aside *other = wits_heap_zalloc(&runtime->memory, sizeof *other);
    if (!wits_archive_afford(io, other != NULL) || !other)
        return;
    bool scripts_changed = rules->fingerprint != head->fingerprint;
    clear_scene(&other->scene, &runtime->scene, head->seed);
    exchange(runtime, other);
    uint32_t refusals = runtime->memory.refusals;
    wits_table *report = build(runtime, whole, rules, scripts_changed, scripts_changed && !carry_on);
    /* Much of what builds the state also runs in play, where it makes do without memory. A load has to be whole. */
    wits_archive_afford(io, runtime->memory.refusals == refusals);
    if (archive_is_sound(io) &&
        wits_archive_afford(io, wits_events_inherit(&runtime->scene.events, &other->scene.events))) {
        runtime->scene.witness = other->scene.witness;
        runtime->scene.witness_user = other->scene.witness_user;
        runtime->config.seed = head->seed;
        runtime->ticks = head->ticks;
        runtime->loads = head->loads;
        SWAP(runtime->load_report, report);
        exchange(runtime, other);
    }
    dispose_present(runtime);
    exchange(runtime, other);
    wits_table_release(report);
    wits_heap_free(&runtime->memory, other, sizeof *other);
}

wits_status wits_runtime_read_state(wits_runtime *runtime, byte_span save, const char *name, script_sources *sources,
                                    bool carry_on)
{
    document whole;
    save_head head = {0};
    wits_document_open(&whole, SAVE_MAGIC, "save", &runtime->memory, &runtime->scene.names, save);
    serialize_head(&whole, &head);
    check_head(runtime, &whole.io, &head);
    script *fresh = compile_for(runtime, &whole.io, head.seed, sources);
    if (archive_is_sound(&whole.io))
        replace_state(runtime, &whole, &head, fresh ? fresh : runtime->scripts, carry_on);
    wits_status status = wits_document_verdict(&whole);
    if (status == WITS_OK && fresh)
        SWAP(runtime->scripts, fresh);
    if (status != WITS_OK)
        wits_runtime_fail(runtime, status, "%s %s", name, text_string(&whole.problem));
    wits_script_destroy(fresh);
    wits_document_dispose(&whole);
    return status;
}
