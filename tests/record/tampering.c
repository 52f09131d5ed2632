/* Saves and recordings that have been tampered with. The offsets are those of docs/programmers/formats.md. */
#include "record/tampering.h"

#include "record/format.h"

#include <stdlib.h>

enum {
    STEPS_AFTER_LOAD = 12
};

void seal_save(uint8_t *bytes, size_t length)
{
    if (length < SAVE_HEADER_SIZE)
        return;
    byte_span body = {bytes + SAVE_HEADER_SIZE, length - SAVE_HEADER_SIZE};
    fixed_write_8(bytes + 12, length);
    fixed_write_8(bytes + 20, wits_checksum(fixed_read(bytes + 8, 4), body));
}

static void seal_stream(uint32_t segment, uint8_t *stream, size_t length)
{
    for (size_t at = 0, size; length - at >= CHUNK_HEAD_SIZE; at += CHUNK_HEAD_SIZE + size) {
        uint8_t *contents = stream + at + CHUNK_HEAD_SIZE;
        size = (size_t)fixed_read(stream + at + 1, 4);
        if (size > length - at - CHUNK_HEAD_SIZE)
            return;
        if (stream[at] == CHUNK_SNAPSHOT)
            seal_save(contents, size);
        fixed_write(stream + at + 5, chunk_checksum(segment, at, (chunk_type)stream[at], (byte_span){contents, size}),
                    4);
    }
}

size_t copy_pages(uint8_t *first, const uint8_t *end, uint8_t *stream, bool to_pages)
{
    size_t length = 0;
    for (uint8_t *page = first; end - page > PAGE_HEADER_SIZE && memcmp(page, first, 4) == 0;
         page += PAGE_SIZE_IN_FILE) {
        size_t size = end - page < PAGE_SIZE_IN_FILE ? (size_t)(end - page) - PAGE_HEADER_SIZE : PAGE_ROOM;
        memcpy(to_pages ? page + PAGE_HEADER_SIZE : stream + length,
               to_pages ? stream + length : page + PAGE_HEADER_SIZE, size);
        length += size;
        if (size < PAGE_ROOM)
            break;
    }
    return length;
}

void seal_recording(uint8_t *bytes, size_t length)
{
    uint8_t *stream = malloc(length + 1);
    for (size_t at = RECORDING_HEADER_SIZE; at + PAGE_HEADER_SIZE < length;) {
        size_t size = copy_pages(bytes + at, bytes + length, stream, false);
        seal_stream((uint32_t)fixed_read(bytes + at, 4), stream, size);
        copy_pages(bytes + at, bytes + length, stream, true);
        at += (size + PAGE_ROOM - 1) / PAGE_ROOM * PAGE_SIZE_IN_FILE;
    }
    free(stream);
}

static void take_line(void *user, const wits_pen *pen, wits_vec3 from, wits_vec3 to)
{
    (void)user, (void)pen, (void)from, (void)to;
}

static void ask_about_everyone(wits_runtime *ai)
{
    wits_drawer drawer = wits_default_drawer();
    drawer.line = take_line;
    drawer.layers = WITS_ALL_LAYERS;
    wits_draw(ai, &drawer);
    for (wits_id id = 1; id <= MONKEY_OBJECTS; id++) {
        wits_table_release(wits_describe(ai, id));
        wits_table_release(wits_history(ai, id));
        wits_table_release(wits_describe_squad(ai, wits_squad_of(ai, id)));
    }
    wits_table_release(wits_describe_director(ai));
    wits_table_release(wits_statistics(ai));
}

void question_monkey(monkey *ape)
{
    ape->is_asking = true;
    ask_about_everyone(ape->ai);
    ape->is_asking = false;
}

wits_status try_save(monkey *ape, const uint8_t *bytes, size_t length)
{
    wits_status status = wits_load(ape->ai, bytes, length);
    if (status != WITS_OK)
        return status;
    question_monkey(ape);
    for (int i = 0; i < STEPS_AFTER_LOAD; i++)
        monkey_step(ape);
    const void *again;
    return wits_save(ape->ai, &again, &length);
}

bool try_recording(const uint8_t *bytes, size_t length, const char *scripts)
{
    wits_replay_config config = wits_default_replay_config();
    config.bytes = bytes;
    config.length = length;
    config.scripts = scripts;
    wits_replay *replay = wits_replay_open(&config, NULL);
    if (!replay)
        return false;
    while (wits_replay_step(replay))
        for (const wits_event *event; (event = wits_replay_next_event(replay));)
            wits_table_release(wits_describe_event(wits_replay_runtime(replay), event));
    ask_about_everyone(wits_replay_runtime(replay));
    wits_table_release(wits_replay_describe(replay));
    wits_replay_seek(replay, wits_replay_time(replay) / 2);
    wits_replay_close(replay);
    return true;
}
