/* An archive: serializes numbered fields to or from bytes. docs/programmers/formats.md gives the encoding.
 *
 * One function both saves and loads: each wits_serialize_*() writes what it is pointed at, or reads into it. A record's
 * fields are serialized in rising order of their numbers, which run from 1 to 255. Zero is left out when writing, a
 * missing field reads as zero and an unknown one is skipped, so a format grows by adding numbers and never reuses one.
 *
 * After the first failure nothing more is written and everything reads as zero, so callers check once, at the end. */
#ifndef WITS_BASE_ARCHIVE_H
#define WITS_BASE_ARCHIVE_H

#include "core/base/micros.h"
#include "support/array.h"
#include "support/enum_counts.h"

typedef struct byte_span {
    const uint8_t *bytes;
    size_t length;
} byte_span;

typedef struct archive {
    heap *memory;
    bool reading;
    wits_status status;
    const char *fault; /* what was wrong with the bytes: a literal */
    uint8_t *bytes;    /* written so far; owned */
    size_t length, capacity;
    const uint8_t *at, *end; /* what is left to read */
    struct document *whole;  /* the save that this is part of, or NULL */
} archive;

static inline archive archive_for_writing(heap *pool)
{
    return (archive){.memory = pool};
}

static inline archive archive_for_reading(heap *pool, byte_span source)
{
    return (archive){.memory = pool, .reading = true, .at = source.bytes, .end = source.bytes + source.length};
}

static inline bool archive_is_ok(const archive *io)
{
    return io->status == WITS_OK;
}

/* True while it is reading and nothing has failed, when what has been read can be checked and used. */
static inline bool archive_is_loading(const archive *io)
{
    return io->reading && io->status == WITS_OK;
}

static inline byte_span archive_contents(const archive *io)
{
    return (byte_span){io->bytes, io->length};
}

/* Empties an archive that is being written, and keeps its memory. */
void wits_archive_rewind(archive *io);
void wits_archive_dispose(archive *io);

void wits_archive_fail(archive *io, wits_status status, const char *fault);
/* Each returns false once any read or write has failed. The first fails an archive that is being read, unless `holds`.
 * The second fails any archive as out of memory, unless `had_memory`. */
bool wits_archive_require(archive *io, bool holds, const char *fault);
bool wits_archive_afford(archive *io, bool had_memory);

/* Bytes with no field around them. Numbers are little-endian, of `size` bytes. */
void wits_archive_append(archive *io, const void *bytes, size_t length);
void wits_archive_append_fixed(archive *io, uint64_t number, size_t size);

static inline void fixed_write(uint8_t *bytes, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(number >> 8 * i);
}

static inline uint64_t fixed_read(const uint8_t *bytes, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number |= (uint64_t)bytes[i] << 8 * i;
    return number;
}

/* The same for eight bytes, written out so that compilers make one instruction of each. */
static inline void fixed_write_8(uint8_t *bytes, uint64_t number)
{
    const uint8_t parts[8] = {(uint8_t)number,         (uint8_t)(number >> 8),  (uint8_t)(number >> 16),
                              (uint8_t)(number >> 24), (uint8_t)(number >> 32), (uint8_t)(number >> 40),
                              (uint8_t)(number >> 48), (uint8_t)(number >> 56)};
    memcpy(bytes, parts, sizeof parts);
}

static inline uint64_t fixed_read_8(const uint8_t *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24 |
           (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 | (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* A change to any one 8-byte word changes the checksum. */
uint64_t wits_checksum(uint64_t seed, byte_span data);

/* ---- Fields. A value that is read outside its range fails the archive. ---- */

/* Returns the number, so that it serves bit fields too. */
uint64_t wits_serialize_count(archive *io, unsigned field, uint64_t number, uint64_t most);
/* The same for an enum with `count` values. */
#define serialize_enum(io, field, value, count) wits_serialize_count(io, field, value, (uint64_t)(count)-1)
void wits_serialize_bool(archive *io, unsigned field, bool *flag);
void wits_serialize_u8(archive *io, unsigned field, uint8_t *number, uint8_t most);
void wits_serialize_u32(archive *io, unsigned field, uint32_t *number);
void wits_serialize_u64(archive *io, unsigned field, uint64_t *number);
void wits_serialize_i32(archive *io, unsigned field, int32_t *number);
void wits_serialize_i64(archive *io, unsigned field, int64_t *number);
void wits_serialize_id(archive *io, unsigned field, wits_id *id);
/* Limited to a range in which two times can be added or subtracted. */
void wits_serialize_time(archive *io, unsigned field, micros *time);

/* Any double, even NaN. */
void wits_serialize_bits(archive *io, unsigned field, double *number);
void wits_serialize_float(archive *io, unsigned field, float *number);
void wits_serialize_within(archive *io, unsigned field, double *number, double low, double high);
/* A number whose default is `usual`, which is what a missing field reads as. It is never zero. */
void wits_serialize_usually(archive *io, unsigned field, double *number, double usual, double low, double high);
/* Any double but NaN. */
void wits_serialize_number(archive *io, unsigned field, double *number);
/* The first takes any three doubles, and the second only a valid position. */
void wits_serialize_vector(archive *io, unsigned field, wits_vec3 *vector);
void wits_serialize_point(archive *io, unsigned field, wits_vec3 *point);

/* What these read points into the source. NULL is left out, but an empty value is written. */
void wits_serialize_bytes(archive *io, unsigned field, byte_span *span);
void wits_serialize_string(archive *io, unsigned field, const char **string);

/* A nested record. If this returns true, serialize its fields and then call wits_serialize_end. */
bool wits_serialize_record(archive *io, unsigned field, bool is_present);
/* A list of records. It returns their count: serialize the fields of each, and call wits_serialize_end after each. */
uint32_t wits_serialize_list(archive *io, unsigned field, uint32_t count, uint32_t most);
void wits_serialize_end(archive *io);

/* A list for an ARRAY, which is empty when reading and is then given its count of zeroed items. */
uint32_t wits_serialize_array(archive *io, unsigned field, void *items, uint32_t *count, uint32_t *capacity,
                              size_t item_size, uint32_t most);
#define serialize_array(io, field, array, most)                                                                        \
    wits_serialize_array(io, field, &(array)->items, &(array)->count, &(array)->capacity, sizeof *(array)->items, most)

/* A whole ARRAY, with `serialize_item(io, &item)` for the fields of each item. */
#define SERIALIZE_EACH(io, field, array, most, serialize_item)                                                         \
    for (uint32_t index_ = 0, count_ = serialize_array(io, field, array, most); index_ < count_;                       \
         wits_serialize_end(io), index_++)                                                                             \
    serialize_item(io, &(array)->items[index_])

/* Items for SERIALIZE_EACH. */
static inline void serialize_id_item(archive *io, wits_id *id)
{
    wits_serialize_id(io, 1, id);
}

static inline void serialize_u32_item(archive *io, uint32_t *number)
{
    wits_serialize_u32(io, 1, number);
}

#endif
