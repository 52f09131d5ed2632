/* The public API of saving and loading. */
#include "runtime/runtime.h"

#define LARGEST_SAVE ((size_t)INT32_MAX)

static wits_status save(wits_runtime *runtime, const char *call)
{
    return wits_runtime_check(runtime, wits_runtime_write_state(runtime, &runtime->saved), call);
}

wits_status wits_save_impl(wits_runtime *runtime, const void **bytes, size_t *length)
{
    wits_status status = save(runtime, "wits_save");
    *bytes = status == WITS_OK ? runtime->saved.bytes : NULL;
    *length = status == WITS_OK ? runtime->saved.length : 0;
    return status;
}

static wits_status load(wits_runtime *runtime, byte_span bytes, const char *name)
{
    wits_recording_end_step(runtime);
    wits_runtime_enter(runtime, false, name);
    wits_recording_finish_snapshot(runtime);
    wits_runtime_drop_early_load(runtime);
    wits_status status = wits_runtime_read_state(runtime, bytes, name, NULL, false);
    if (status == WITS_OK)
        wits_recording_start_afresh(runtime);
    wits_runtime_leave(runtime);
    return status;
}

wits_status wits_load_impl(wits_runtime *runtime, const void *bytes, size_t length)
{
    if (!bytes && length > 0)
        return wits_runtime_fail(runtime, WITS_INVALID, "wits_load: bytes is NULL");
    return load(runtime, (byte_span){bytes, length}, "wits_load: what was given");
}

/* Uses its own buffer, so that the bytes from the latest wits_save stay valid. */
wits_status wits_save_file_impl(wits_runtime *runtime, const char *path)
{
    archive earlier = runtime->saved;
    runtime->saved = archive_for_writing(&runtime->memory);
    wits_status status = save(runtime, "wits_save_file");
    if (status == WITS_OK)
        status = wits_runtime_check_disk(
            runtime, wits_disk_replace(&runtime->memory, path, runtime->saved.bytes, runtime->saved.length, NULL), path,
            "the save cannot be written");
    wits_archive_dispose(&runtime->saved);
    runtime->saved = earlier;
    return status;
}

wits_status wits_load_file_impl(wits_runtime *runtime, const char *path)
{
    byte_array contents = {0};
    text name = {.memory = &runtime->memory};
    wits_text_add(&name, "%s: this file", path);
    wits_status status = wits_runtime_check_disk(
        runtime, wits_disk_read_as(&runtime->memory, path, DISK_READ_OURS, LARGEST_SAVE, &contents), path,
        "the save cannot be read");
    if (status == WITS_OK)
        status = load(runtime, (byte_span){(const uint8_t *)contents.items, contents.count}, text_string(&name));
    wits_text_dispose(&name);
    array_free(&runtime->memory, &contents);
    return status;
}

wits_table *wits_load_report(wits_runtime *runtime)
{
    return wits_runtime_finish_table(runtime, wits_table_copy(&runtime->memory, runtime->load_report),
                                     "wits_load_report");
}

wits_status wits_reissue_commands_impl(wits_runtime *runtime)
{
    const char *call = "wits_reissue_commands";
    if (!wits_events_reissue(&runtime->systems->scene->events))
        return wits_runtime_check(runtime, WITS_OUT_OF_MEMORY, call);
    wits_questions_ask_again(&runtime->systems->places->paths.asked);
    wits_questions_ask_again(&runtime->systems->places->lines.asked);
    wits_perception_invalidate(runtime->systems->senses, wits_vec(-INFINITY, -INFINITY, -INFINITY),
                               wits_vec(INFINITY, INFINITY, INFINITY));
    return WITS_OK;
}
