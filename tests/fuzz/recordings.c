/* Recordings. An input is a recording whose checksums may be wrong. */
#include "fuzz/fields.h"
#include "record/format.h"
#include "record/tampering.h"

#include <stdlib.h>

/* One in four is replayed under other scripts. */
static bool try_any_recording(const uint8_t *bytes, size_t length)
{
    uint8_t *sealed = malloc(length + !length);
    assert_non_null(sealed);
    seal_recording(memcpy(sealed, bytes, length), length);
    bool is_taken = try_recording(sealed, length, length % 4 == 0 ? EVERY_KIND_PATH : NULL);
    free(sealed);
    return is_taken;
}

static void sow_recordings(take_seed_fn take, void *user)
{
    for (uint64_t seed = 1; seed <= 5; seed++) {
        monkey ape;
        const void *bytes;
        size_t length;
        wits_recorder_config def = wits_default_recorder_config();
        def.snapshot_every = seed == 3 ? 0.3 : 1e9;
        assert_true(monkey_start_with(&ape, seed, NULL, every_kind_script()));
        for (uint64_t step = 0; step < 8 * (seed - 1); step++)
            monkey_step(&ape);
        wits_recorder *recorder = wits_record(ape.ai, &def);
        wits_attach(ape.ai, "build", "1.0", 3);
        for (int step = 0; step < 10; step++) {
            monkey_step(&ape);
            if (seed == 2 && step == 5)
                wits_reload(ape.ai);
        }
        assert_int_equal(wits_recorder_bytes(recorder, &bytes, &length), WITS_OK);
        take(user, bytes, length);
        monkey_end(&ape);
    }
}

static void bend_stream(random_stream *dice, draft *stream)
{
    size_t chosen = 0;
    uint32_t met = 0;
    for (size_t at = CHUNK_HEAD_SIZE, size; at <= stream->length; at += size + CHUNK_HEAD_SIZE) {
        size = (size_t)fixed_read(stream->bytes + at - CHUNK_HEAD_SIZE + 1, 4);
        if (size > stream->length - at || stream->bytes[at - CHUNK_HEAD_SIZE] == 0)
            break;
        if (random_below(dice, ++met) == 0)
            chosen = at;
    }
    if (!chosen)
        return;
    uint8_t *head = stream->bytes + chosen - CHUNK_HEAD_SIZE;
    size_t size = (size_t)fixed_read(head + 1, 4);
    size_t before = stream->length;
    uint32_t how = random_below(dice, 24);
    if (how < 2) {
        size_t start = chosen - CHUNK_HEAD_SIZE;
        draft_replace(stream, start, how ? start : chosen + size, head, how ? CHUNK_HEAD_SIZE + size : 0);
        return;
    }
    if (*head == CHUNK_SNAPSHOT)
        bend_save(dice, stream, chosen, chosen + size);
    else
        bend_fields(dice, stream, chosen,
                    chosen + size - (*head == CHUNK_STEP && size >= STEP_TIME_SIZE ? STEP_TIME_SIZE : 0));
    fixed_write(head + 1, size + stream->length - before, 4);
}

/* Takes one segment off its pages, changes it, and lays it out again. */
static void bend_recording(random_stream *dice, draft *input)
{
    size_t pages = input->length > RECORDING_HEADER_SIZE + PAGE_HEADER_SIZE
                       ? (input->length - RECORDING_HEADER_SIZE - PAGE_HEADER_SIZE - 1) / PAGE_SIZE_IN_FILE + 1
                       : 0;
    if (pages == 0)
        return;
    size_t first = RECORDING_HEADER_SIZE + (size_t)random_below(dice, (uint32_t)pages) * PAGE_SIZE_IN_FILE;
    while (first > RECORDING_HEADER_SIZE && fixed_read(input->bytes + first + 4, 4) != 0)
        first -= PAGE_SIZE_IN_FILE;
    draft stream = {malloc(input->capacity), 0, input->capacity};
    uint8_t *laid = calloc(input->capacity / PAGE_ROOM + 1, PAGE_SIZE_IN_FILE);
    assert_true(stream.bytes && laid);
    stream.length = copy_pages(input->bytes + first, input->bytes + input->length, stream.bytes, false);
    size_t end = first + (stream.length + PAGE_ROOM - 1) / PAGE_ROOM * PAGE_SIZE_IN_FILE;
    bend_stream(dice, &stream);
    size_t count = (stream.length + PAGE_ROOM - 1) / PAGE_ROOM;
    for (size_t place = 0; place < count; place++) {
        memcpy(laid + place * PAGE_SIZE_IN_FILE, input->bytes + first, 4);
        fixed_write(laid + place * PAGE_SIZE_IN_FILE + 4, place, 4);
    }
    size_t length = stream.length + count * PAGE_HEADER_SIZE;
    copy_pages(laid, laid + length, stream.bytes, true);
    bool is_last = end >= input->length;
    draft_replace(input, first, is_last ? input->length : end, laid, is_last ? length : count * PAGE_SIZE_IN_FILE);
    free(stream.bytes);
    free(laid);
}

const harness recording_harness = {"recordings", try_any_recording, sow_recordings, bend_recording};
