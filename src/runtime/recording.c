/* Recorders: starting and stopping them, and giving each the steps of the journal and a snapshot now and then. */
#include "runtime/runtime.h"

#include "record/pages.h"
#include "record/sources.h"

enum {
    FEWEST_BYTES = 64 * 1024,
    SEGMENTS_IN_FULL_RING = 8, /* at least, unless a snapshot alone is larger than that allows */
    WRITTEN_PER_ENCODED = 2    /* bytes of a snapshot, in about the same time */
};

struct wits_recorder {
    wits_runtime *runtime;
    struct wits_recorder *next;
    page_store store;
    micros keep, every;
    uint64_t most_bytes;
    micros clock;          /* game time that has passed while recording, whatever has been loaded */
    micros last_step;      /* the game's own time then */
    uint64_t opening_size; /* of the present segment, without its steps */
    bool has_reported;
    byte_array contents; /* for wits_recorder_bytes */
};

/* ---- Chunks. Each is put together in the runtime's `chunk`. ---- */

static archive *begin_chunk(wits_runtime *runtime)
{
    wits_archive_rewind(&runtime->chunk);
    return &runtime->chunk;
}

static void write_chunk(wits_recorder *recorder, chunk_type type, const archive *contents)
{
    if (!archive_is_ok(contents) && recorder->store.result == DISK_OK)
        recorder->store.result = DISK_OUT_OF_MEMORY;
    wits_pages_write_chunk(&recorder->store, type, archive_contents(contents));
}

static const archive *setup_chunk(wits_runtime *runtime, bool follows_on)
{
    const wits_world *world = &runtime->systems->scene->world;
    const char *release = WITS_VERSION;
    archive *io = begin_chunk(runtime);
    wits_serialize_string(io, 1, &release);
    wits_serialize_time(io, 2, &runtime->systems->scene->now);
    wits_serialize_bool(io, 3, &follows_on);
    wits_serialize_string(io, 4, &runtime->config.scripts);
    keep_budgets(io, 5, &runtime->config);
    wits_serialize_count(io, 6,
                         (world->cast_rays ? WORLD_RAYS : 0U) | (world->find_path_costs ? WORLD_PATHS : 0U) |
                             (world->light_at ? WORLD_LIGHT : 0U) |
                             (world->room_at ? WORLD_ROOMS | WORLD_EARSHOT_BY_ROOMS : 0U) |
                             (world->find_steps ? WORLD_STEPS : 0U),
                         UINT32_MAX);
    uint32_t count = wits_serialize_list(io, 7, runtime->game.functions.count, UINT32_MAX);
    for (uint32_t i = 0; i < count; wits_serialize_end(io), i++)
        wits_serialize_string(
            io, 1, &(const char *){scene_name(runtime->systems->scene, runtime->game.functions.items[i].name)});
    wits_serialize_end(io);
    return io;
}

static const archive *scripts_chunk(wits_runtime *runtime)
{
    wits_record_write_sources(begin_chunk(runtime), runtime->scripts);
    return &runtime->chunk;
}

static void write_to_all(wits_runtime *runtime, chunk_type type, const archive *contents)
{
    for (wits_recorder *recorder = runtime->recorders; recorder; recorder = recorder->next)
        write_chunk(recorder, type, contents);
}

/* ---- Segments ---- */

static uint64_t bytes_kept(const page_store *store)
{
    return (uint64_t)store->live.count * PAGE_SIZE_IN_FILE;
}

/* The newest segment with a whole snapshot is never dropped. Nor is one that holds any of the last `keep` seconds,
 * while there is room. */
static void let_go_of_the_old(wits_recorder *recorder, uint64_t coming)
{
    page_store *store = &recorder->store;
    uint32_t fewest = recorder->runtime->snapshot.recorder == recorder ? 2 : 1;
    while (store->segments.count > fewest && (recorder->clock - store->segments.items[1].began >= recorder->keep ||
                                              bytes_kept(store) + coming > recorder->most_bytes))
        wits_pages_drop_oldest(store);
}

/* Encodes some of the gradual snapshot, or once that is done, writes some. */
static void continue_snapshot(wits_runtime *runtime)
{
    struct gradual_snapshot *snapshot = &runtime->snapshot;
    wits_recorder *recorder = snapshot->recorder;
    page_store *store = &recorder->store;
    bool is_over = false;
    if (!snapshot->is_encoded) {
        snapshot->is_encoded = wits_document_advance(&snapshot->whole, snapshot->step_bytes);
    } else if (archive_is_ok(&snapshot->whole.io)) {
        uint64_t before = store->offset;
        is_over =
            wits_document_take(&snapshot->whole, begin_chunk(runtime), snapshot->step_bytes * WRITTEN_PER_ENCODED);
        let_go_of_the_old(recorder, runtime->chunk.length + PAGE_SIZE_IN_FILE);
        write_chunk(recorder, CHUNK_SNAPSHOT_PART, &runtime->chunk);
        recorder->opening_size += store->offset - before;
    } else {
        write_chunk(recorder, CHUNK_SNAPSHOT_PART, &snapshot->whole.io);
    }
    if (is_over || store->result != DISK_OK) {
        wits_document_close(&snapshot->whole, &snapshot->bytes);
        snapshot->recorder = NULL;
    }
}

void wits_recording_finish_snapshot(wits_runtime *runtime)
{
    while (runtime->snapshot.recorder)
        continue_snapshot(runtime);
}

/* A snapshot can be gradual only if the segment before can stand in for it, should the game end meanwhile. */
static void begin_snapshot(wits_recorder *recorder, bool follows_on)
{
    wits_runtime *runtime = recorder->runtime;
    struct gradual_snapshot *snapshot = &runtime->snapshot;
    if (!follows_on || snapshot->bytes.length <= snapshot->step_bytes) {
        wits_runtime_write_state(runtime, &snapshot->bytes);
        write_chunk(recorder, CHUNK_SNAPSHOT, &snapshot->bytes);
        return;
    }
    wits_runtime_begin_state(runtime, &snapshot->whole, &snapshot->bytes, true);
    snapshot->is_encoded = wits_document_advance(&snapshot->whole, 0);
    snapshot->recorder = recorder;
    wits_pages_write_chunk(&recorder->store, CHUNK_SNAPSHOT_PART, (byte_span){0});
}

static void begin_segment(wits_recorder *recorder, bool follows_on)
{
    wits_runtime *runtime = recorder->runtime;
    page_store *store = &recorder->store;
    wits_recording_finish_snapshot(runtime);
    if (store->result != DISK_OK)
        return;
    if (store->number > 0)
        wits_pages_write_chunk(store, CHUNK_END, (byte_span){0});
    let_go_of_the_old(recorder, recorder->opening_size + PAGE_SIZE_IN_FILE);
    wits_pages_begin_segment(store, (kept_segment){0, recorder->clock, runtime->systems->scene->now, follows_on});
    write_chunk(recorder, CHUNK_SETUP, setup_chunk(runtime, follows_on));
    write_chunk(recorder, CHUNK_SCRIPTS, scripts_chunk(runtime));
    for (uint32_t i = 0; i < runtime->attachments.count; i++)
        write_chunk(recorder, CHUNK_ATTACHMENT, &runtime->attachments.items[i].chunk);
    begin_snapshot(recorder, follows_on);
    recorder->opening_size = store->offset;
    recorder->last_step = runtime->systems->scene->now;
}

static wits_status check_store(wits_recorder *recorder, disk_result result)
{
    const char *path = recorder->store.path;
    return wits_runtime_check_disk(recorder->runtime, result, path ? path : "wits_record",
                                   "the recording cannot be written");
}

/* A write error goes to the game's log and is not an event, because recording must not change the events. */
static void flush(wits_recorder *recorder)
{
    const journal_writer *journal = &recorder->runtime->journal;
    if (wits_pages_flush(&recorder->store) == DISK_OK || recorder->has_reported)
        return;
    recorder->has_reported = true;
    check_store(recorder, recorder->store.result);
    if (journal->log)
        journal->log(journal->log_user, WITS_LOG_ERROR, wits_last_error(recorder->runtime));
}

static void take_step(wits_recorder *recorder, const archive *taken)
{
    page_store *store = &recorder->store;
    micros now = recorder->runtime->systems->scene->now;
    recorder->clock += now - recorder->last_step;
    recorder->last_step = now;
    /* After a step that did not fit in memory, a replay has to start again from a snapshot. */
    if (!archive_is_ok(taken)) {
        begin_segment(recorder, false);
        return;
    }
    let_go_of_the_old(recorder, taken->length + PAGE_SIZE_IN_FILE);
    write_chunk(recorder, CHUNK_STEP, taken);
    if (store->result == DISK_OK && !recorder->runtime->snapshot.recorder &&
        (recorder->clock - store->segments.items[store->segments.count - 1].began >= recorder->every ||
         store->offset - recorder->opening_size >= recorder->most_bytes / SEGMENTS_IN_FULL_RING))
        begin_segment(recorder, true);
}

/* The runtime is marked busy, because this may call the game's log. */
void wits_recording_end_step(wits_runtime *runtime)
{
    journal_writer *journal = &runtime->journal;
    if (!journal_is_open(journal) || (journal->step.length == 0 && archive_is_ok(&journal->step)))
        return;
    bool was_busy = runtime->busy;
    runtime->busy = true;
    wits_journal_end_step(journal);
    if (runtime->snapshot.recorder)
        continue_snapshot(runtime);
    for (wits_recorder *recorder = runtime->recorders; recorder; recorder = recorder->next)
        take_step(recorder, &journal->step);
    wits_archive_rewind(&journal->step);
    for (wits_recorder *recorder = runtime->recorders; recorder; recorder = recorder->next)
        flush(recorder);
    runtime->busy = was_busy;
}

void wits_recording_start_afresh(wits_runtime *runtime)
{
    for (wits_recorder *recorder = runtime->recorders; recorder; recorder = recorder->next)
        begin_segment(recorder, false);
    for (wits_recorder *recorder = runtime->recorders; recorder; recorder = recorder->next)
        flush(recorder);
}

void wits_recording_note_reload(wits_runtime *runtime, const char *failure, const wits_table *values)
{
    if (!journal_is_open(&runtime->journal))
        return;
    wits_journal_reload(&runtime->journal, failure, values);
    if (!failure)
        write_to_all(runtime, CHUNK_SCRIPTS, scripts_chunk(runtime));
}

/* ---- The public API ---- */

static wits_status release(wits_recorder *recorder)
{
    wits_runtime *runtime = recorder->runtime;
    wits_status status = check_store(recorder, wits_pages_dispose(&recorder->store));
    wits_string_release(&runtime->memory, recorder->store.path);
    array_free(&runtime->memory, &recorder->contents);
    wits_heap_free(&runtime->memory, recorder, sizeof *recorder);
    return status;
}

static const char *objection_to(const wits_recorder_config *config)
{
    if (!(config->keep_seconds >= 0))
        return "keep_seconds has to be 0 or more";
    if (!(config->snapshot_every > 0))
        return "snapshot_every has to be above 0";
    if (config->most_bytes < FEWEST_BYTES || config->most_bytes > WITS_MAX_RECORDING_BYTES)
        return "most_bytes has to be from 64 KiB to 1 GiB";
    return config->path && !*config->path ? "path is empty" : NULL;
}

wits_recorder *wits_record_impl(wits_runtime *runtime, const wits_recorder_config *config)
{
    const char *objection = objection_to(config);
    if (!objection && runtime->game.intercept && !journal_is_open(&runtime->journal))
        objection = "a replay's runtime cannot be recorded";
    if (objection) {
        wits_runtime_fail(runtime, WITS_INVALID, "wits_record: %s", objection);
        return NULL;
    }
    wits_recording_end_step(runtime);
    wits_recorder *recorder = wits_heap_zalloc(&runtime->memory, sizeof *recorder);
    if (!recorder) {
        wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_record");
        return NULL;
    }
    *recorder =
        (wits_recorder){.runtime = runtime,
                        .next = runtime->recorders,
                        .store = {.memory = &runtime->memory, .path = wits_string_copy(&runtime->memory, config->path)},
                        .keep = config->keep_seconds > 0 ? micros_from(config->keep_seconds) : MICROS_FOREVER,
                        .every = micros_from(config->snapshot_every),
                        .most_bytes = config->most_bytes};
    if (config->path && !recorder->store.path)
        recorder->store.result = DISK_OUT_OF_MEMORY;
    begin_segment(recorder, false);
    if (wits_pages_flush(&recorder->store) != DISK_OK) {
        release(recorder);
        return NULL;
    }
    if (!runtime->recorders)
        wits_journal_open(&runtime->journal, runtime->systems->scene, &runtime->game);
    return runtime->recorders = recorder;
}

/* All of it if `seconds` is NULL. */
static wits_status read_back(wits_recorder *recorder, const double *seconds, const void **bytes, size_t *length,
                             const char *call)
{
    wits_runtime *runtime = recorder->runtime;
    page_store *store = &recorder->store;
    if (!bytes || !length)
        return wits_runtime_fail(runtime, WITS_INVALID, "%s: %s is NULL", call, bytes ? "length" : "bytes");
    *bytes = NULL;
    *length = 0;
    if (seconds && isnan(*seconds))
        return wits_runtime_fail(runtime, WITS_INVALID, "%s: seconds is not a number", call);
    if (runtime->busy)
        return wits_runtime_check(runtime, WITS_BUSY, call);
    wits_recording_end_step(runtime);
    uint32_t end = store->segments.count;
    while (seconds && end > 1 && store->segments.items[end - 1].time > micros_from(*seconds))
        end--;
    /* An excerpt has no earlier segment to stand in for a snapshot that is still being written. */
    if (seconds && end == store->segments.count && runtime->snapshot.recorder == recorder) {
        wits_recording_finish_snapshot(runtime);
        end = store->segments.count;
    }
    disk_result result = wits_pages_read(store, seconds ? end - 1 : 0, end, &recorder->contents);
    if (result == DISK_OK) {
        *bytes = recorder->contents.items;
        *length = recorder->contents.count;
    }
    return wits_runtime_check_disk(runtime, result, store->path ? store->path : call, "the recording cannot be read");
}

wits_status wits_recorder_bytes(wits_recorder *recorder, const void **bytes, size_t *length)
{
    return read_back(recorder, NULL, bytes, length, "wits_recorder_bytes");
}

wits_status wits_recorder_excerpt(wits_recorder *recorder, double seconds, const void **bytes, size_t *length)
{
    return read_back(recorder, &seconds, bytes, length, "wits_recorder_excerpt");
}

wits_table *wits_recorder_snapshots(wits_recorder *recorder)
{
    wits_table *list = wits_table_new(&recorder->runtime->memory);
    for (uint32_t i = 0; i < recorder->store.segments.count; i++) {
        wits_table *row = wits_table_add_table(list, NULL);
        wits_table_add(row, "time", wits_number(seconds_from(recorder->store.segments.items[i].time)));
        wits_table_add(row, "follows_on", wits_boolean(recorder->store.segments.items[i].follows_on));
    }
    return wits_runtime_finish_table(recorder->runtime, list, "wits_recorder_snapshots");
}

wits_status wits_recorder_stop(wits_recorder *recorder)
{
    if (!recorder)
        return WITS_OK;
    wits_runtime *runtime = recorder->runtime;
    if (runtime->busy)
        return wits_runtime_check(runtime, WITS_BUSY, "wits_recorder_stop");
    wits_recording_end_step(runtime);
    wits_recording_finish_snapshot(runtime);
    wits_pages_write_chunk(&recorder->store, CHUNK_END, (byte_span){0});
    wits_recorder **link = &runtime->recorders;
    while (*link != recorder)
        link = &(*link)->next;
    *link = recorder->next;
    if (!runtime->recorders)
        wits_journal_close(&runtime->journal);
    return release(recorder);
}

wits_status wits_attach_impl(wits_runtime *runtime, const char *name, const void *bytes, size_t length)
{
    if (!name || !*name)
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_attach: name is missing");
    if (bytes && length > WITS_MAX_ATTACHMENT_BYTES)
        return wits_runtime_fail(runtime, WITS_LIMIT, "wits_attach: \"%s\" is over the limit of 64 MiB", name);
    attachment added = {wits_symbols_intern(&runtime->systems->scene->names, name),
                        archive_for_writing(&runtime->memory)};
    wits_serialize_string(&added.chunk, 1, &name);
    wits_serialize_bytes(&added.chunk, 2, &(byte_span){bytes, length});
    wits_serialize_end(&added.chunk);
    if (!added.name || !archive_is_ok(&added.chunk) ||
        !array_reserve(&runtime->memory, &runtime->attachments, runtime->attachments.count + 1)) {
        wits_archive_dispose(&added.chunk);
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, "wits_attach");
    }
    for (uint32_t i = runtime->attachments.count; i-- > 0;) {
        if (runtime->attachments.items[i].name == added.name) {
            wits_archive_dispose(&runtime->attachments.items[i].chunk);
            array_remove(&runtime->attachments, i);
        }
    }
    write_to_all(runtime, CHUNK_ATTACHMENT, &added.chunk);
    if (bytes)
        runtime->attachments.items[runtime->attachments.count++] = added;
    else
        wits_archive_dispose(&added.chunk);
    return WITS_OK;
}

void wits_recording_dispose(wits_runtime *runtime)
{
    while (runtime->recorders)
        wits_recorder_stop(runtime->recorders);
    for (uint32_t i = 0; i < runtime->attachments.count; i++)
        wits_archive_dispose(&runtime->attachments.items[i].chunk);
    array_free(&runtime->memory, &runtime->attachments);
    wits_archive_dispose(&runtime->chunk);
    wits_archive_dispose(&runtime->snapshot.bytes);
}
