/* The format of a recording, which docs/programmers/formats.md describes. Every number here is in files, so none is
 * ever changed.
 *
 * A recording is segments, each of which can be replayed alone. A segment is a stream of chunks, laid out on pages. */
#ifndef WITS_RECORD_FORMAT_H
#define WITS_RECORD_FORMAT_H

#include "api/call_numbers.h"
#include "core/base/archive_values.h"
#include "support/hash.h"

#include <wits/runtime.h>

#define RECORDING_MAGIC "WITSRECD"
/* A recorder may go past its `most_bytes` by its newest segment. */
#define LARGEST_RECORDING ((size_t)INT32_MAX)

enum {
    RECORDING_VERSION = 2,
    RECORDING_MAGIC_SIZE = 8,
    RECORDING_HEADER_SIZE = 12, /* the magic, and the version */
    PAGE_SIZE_IN_FILE = 4096,
    PAGE_HEADER_SIZE = 8, /* its segment, from 1, and its place in that, from 0 */
    PAGE_ROOM = PAGE_SIZE_IN_FILE - PAGE_HEADER_SIZE,
    CHUNK_HEAD_SIZE = 9, /* its type, its length and its checksum */
    STEP_TIME_SIZE = 8
};

typedef enum chunk_type {
    CHUNK_SETUP = 1,
    CHUNK_SCRIPTS,
    CHUNK_ATTACHMENT,
    CHUNK_SNAPSHOT,
    CHUNK_STEP,
    CHUNK_END,
    /* A large snapshot comes in parts, between the first steps. The first part, which is empty, stands in its place. */
    CHUNK_SNAPSHOT_PART
} chunk_type;

/* It covers where the chunk is, so that what an earlier turn of a ring left on a page is never taken for one. */
static inline uint32_t chunk_checksum(uint32_t segment, uint64_t offset, chunk_type type, byte_span contents)
{
    return (uint32_t)wits_checksum((uint64_t)segment << 40 ^ offset << 8 ^ type, contents);
}

/* The functions of the world that the game has, as bits. */
enum {
    WORLD_RAYS = 1,
    WORLD_PATHS = 2,
    WORLD_LIGHT = 4,
    WORLD_ROOMS = 8,
    WORLD_EARSHOT_BY_ROOMS = 256, /* with WORLD_ROOMS: the runtime asked about rooms for barks and squads too */
    WORLD_STEPS = 16
};

/* A step is a run of entries and then its time. The first field of an entry says which of these it is. */
typedef enum entry_type {
    ENTRY_CALL = 1,
    ENTRY_POSE,
    ENTRY_EVENT,
    ENTRY_RELOAD,
    /* The game's answers. Each comes after the calls that the game made while it was answering. */
    ENTRY_RAYS,
    ENTRY_PATHS,
    ENTRY_LIGHT,
    ENTRY_ROOM,
    ENTRY_STEPS,
    ENTRY_FUNCTION,
    ENTRY_LOG,
    ENTRY_TYPE_COUNT
} entry_type;

/* A question is kept as 32 bits of its hash: enough to tell that a replay asks the same, and to find the answer when
 * edited scripts ask in another order. A ray's two lowest bits are left for its answer. */
enum {
    QUESTION_SIZE = 4,
    RAY_ANSWER_MASK = 3
};

static inline uint32_t question_of_ray(const wits_ray *ray)
{
    uint64_t hash = hash_point(hash_point(ray->agent * 31 + ray->target * 2 + ray->kind, ray->from), ray->to);
    return (uint32_t)hash_mix(hash) & ~(uint32_t)RAY_ANSWER_MASK;
}

static inline uint32_t question_of_path(const wits_path_query *query)
{
    uint64_t hash = hash_point(hash_point(hash_point(query->agent, query->from), query->to), query->threat);
    for (size_t i = 0; i < query->hazard_count; i++)
        hash = hash_number(hash_point(hash, query->hazards[i].position), query->hazards[i].radius);
    return (uint32_t)hash_mix(hash_number(hash, query->threat_penalty));
}

static inline uint32_t question_of_point(wits_id agent, wits_vec3 point)
{
    return (uint32_t)hash_mix(hash_point(agent, point));
}

static inline uint32_t question_of_text(const char *words)
{
    return (uint32_t)hash_mix(hash_bytes(words, strlen(words)));
}

static inline uint32_t question_of_call(const char *name, wits_id agent, const wits_value *args, size_t count)
{
    uint64_t hash = hash_combine(question_of_text(name), agent);
    for (size_t i = 0; i < count; i++)
        hash = hash_combine(hash, wits_value_hash(args[i]));
    return (uint32_t)hash;
}

/* The part of CHUNK_SETUP that is the game's configuration. */
static inline void keep_budgets(archive *io, unsigned field, wits_config *config)
{
    if (!wits_serialize_record(io, field, true))
        return;
    wits_serialize_u64(io, 1, &config->seed);
    config->up = (wits_up_axis)serialize_enum(io, 2, config->up, UP_AXIS_COUNT);
    wits_serialize_bool(io, 3, &config->turn_based);
    wits_serialize_u32(io, 4, &config->rays_per_tick);
    wits_serialize_u32(io, 5, &config->paths_per_tick);
    wits_serialize_u32(io, 6, &config->thinks_per_tick);
    wits_serialize_u32(io, 7, &config->expansions_per_tick);
    wits_serialize_u32(io, 8, &config->expansions_per_plan);
    wits_serialize_u32(io, 9, &config->instructions_per_callback);
    wits_serialize_u32(io, 10, &config->instructions_per_load);
    wits_serialize_u32(io, 11, &config->history_length);
    config->script_memory = (size_t)wits_serialize_count(io, 12, config->script_memory, SIZE_MAX);
    wits_serialize_u32(io, 13, &config->script_rays_per_tick);
    wits_serialize_u32(io, 14, &config->places_per_tick);
    wits_serialize_u64(io, 15, &config->instructions_per_tick);
    wits_serialize_end(io);
}

#endif
