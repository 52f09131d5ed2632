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
#include "support/specialised.h"

#include <math.h>

/* A field starts with one byte: its number times eight, plus one of these. A number too large for that is written as
 * zero, and follows in a byte of its own. A zero byte ends a record. */
typedef enum wire {
    WIRE_NONE,
    WIRE_COUNT,
    WIRE_SINGLE,
    WIRE_DOUBLE,
    WIRE_BYTES,
    WIRE_RECORD,
    WIRE_LIST,
    WIRE_VECTOR
} wire;

enum {
    WIRE_BITS = 3,
    LAST_SHORT_FIELD = UINT8_MAX >> WIRE_BITS,
    LONGEST_FIELD = 32 /* bytes, of a field that is not a record, a list or a string */
};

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
    size_t quick_until;      /* while `length` is below this, it is being written, has not failed, and any field fits */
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

/* A save of a large game has millions of fields, so the common ones are written inline whenever there is room. These
 * do the rest. */
uint64_t wits_archive_count(archive *io, unsigned field, uint64_t number, uint64_t most);
void wits_archive_float(archive *io, unsigned field, float *number);
bool wits_archive_record(archive *io, unsigned field, bool is_present);
void wits_archive_end(archive *io);

static inline bool archive_is_quick(const archive *io)
{
    return io->length < io->quick_until;
}

/* Returns where the field's contents go. Its wire type may be added to the first byte later. */
static inline uint8_t *archive_put_head(uint8_t *out, unsigned field, wire type)
{
    WITS_ASSERT(field >= 1 && field <= UINT8_MAX);
    *out++ = (uint8_t)(field <= LAST_SHORT_FIELD ? field << WIRE_BITS | type : type);
    if (field > LAST_SHORT_FIELD)
        *out++ = (uint8_t)field;
    return out;
}

static inline void archive_put_counted(archive *io, unsigned field, wire type, uint64_t number)
{
    uint8_t *start = io->bytes;
    uint8_t *out = archive_put_head(start + io->length, field, type);
    for (; number >= 0x80; number >>= 7)
        *out++ = (uint8_t)(number | 0x80);
    *out++ = (uint8_t)number;
    io->length = (size_t)(out - start);
}

/* False if it has to be left to wits_archive_count. */
SPECIALISED bool archive_put_count(archive *io, unsigned field, uint64_t number, uint64_t most)
{
    if (!archive_is_quick(io))
        return false;
    WITS_ASSERT(number <= most); /* or a load would refuse it */
    (void)most;
    if (number)
        archive_put_counted(io, field, WIRE_COUNT, number);
    return true;
}

/* Returns the number, so that it serves bit fields too. */
SPECIALISED uint64_t wits_serialize_count(archive *io, unsigned field, uint64_t number, uint64_t most)
{
    return archive_put_count(io, field, number, most) ? number : wits_archive_count(io, field, number, most);
}

/* The same for an enum with `count` values. */
#define serialize_enum(io, field, value, count) wits_serialize_count(io, field, value, (uint64_t)(count)-1)

SPECIALISED void wits_serialize_bool(archive *io, unsigned field, bool *flag)
{
    if (!archive_put_count(io, field, *flag, 1))
        *flag = (bool)wits_archive_count(io, field, *flag, 1);
}

SPECIALISED void wits_serialize_u8(archive *io, unsigned field, uint8_t *number, uint8_t most)
{
    if (!archive_put_count(io, field, *number, most))
        *number = (uint8_t)wits_archive_count(io, field, *number, most);
}

SPECIALISED void wits_serialize_u32(archive *io, unsigned field, uint32_t *number)
{
    if (!archive_put_count(io, field, *number, UINT32_MAX))
        *number = (uint32_t)wits_archive_count(io, field, *number, UINT32_MAX);
}

SPECIALISED void wits_serialize_u64(archive *io, unsigned field, uint64_t *number)
{
    if (!archive_put_count(io, field, *number, UINT64_MAX))
        *number = wits_archive_count(io, field, *number, UINT64_MAX);
}

SPECIALISED void wits_serialize_id(archive *io, unsigned field, wits_id *id)
{
    if (!archive_put_count(io, field, *id, (UINT64_C(1) << 53) - 1))
        *id = wits_archive_count(io, field, *id, (UINT64_C(1) << 53) - 1);
}

/* Zigzag encoding: 0, -1, 1 and -2 are stored as 0, 1, 2 and 3, so that small numbers are short whatever their sign. */
SPECIALISED void serialize_signed(archive *io, unsigned field, int64_t *number, uint64_t most)
{
    uint64_t folded = *number < 0 ? ~((uint64_t)*number << 1) : (uint64_t)*number << 1;
    if (archive_put_count(io, field, folded, most))
        return;
    folded = wits_archive_count(io, field, folded, most);
    *number = folded & 1 ? -(int64_t)(folded >> 1) - 1 : (int64_t)(folded >> 1);
}

static inline void wits_serialize_i32(archive *io, unsigned field, int32_t *number)
{
    int64_t wide = *number;
    serialize_signed(io, field, &wide, UINT32_MAX);
    *number = (int32_t)wide;
}

static inline void wits_serialize_i64(archive *io, unsigned field, int64_t *number)
{
    serialize_signed(io, field, number, UINT64_MAX);
}

/* Limited to a range in which two times can be added or subtracted. */
SPECIALISED void wits_serialize_time(archive *io, unsigned field, micros *time)
{
    serialize_signed(io, field, time, 3 * (uint64_t)MICROS_FOREVER);
}

/* Any float or double, even NaN. */
SPECIALISED void wits_serialize_float(archive *io, unsigned field, float *number)
{
    uint32_t bits;
    memcpy(&bits, number, sizeof bits);
    if (!archive_is_quick(io) || isnan(*number)) {
        wits_archive_float(io, field, number);
    } else if (bits) {
        uint8_t *start = io->bytes;
        uint8_t *out = archive_put_head(start + io->length, field, WIRE_SINGLE);
        fixed_write_8(out, bits);
        io->length = (size_t)(out - start) + sizeof bits;
    }
}

void wits_serialize_bits(archive *io, unsigned field, double *number);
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
SPECIALISED bool wits_serialize_record(archive *io, unsigned field, bool is_present)
{
    if (!archive_is_quick(io))
        return wits_archive_record(io, field, is_present);
    uint8_t *start = io->bytes;
    if (is_present)
        io->length = (size_t)(archive_put_head(start + io->length, field, WIRE_RECORD) - start);
    return is_present;
}

/* A list of records. It returns their count: serialize the fields of each, and call wits_serialize_end after each. */
uint32_t wits_serialize_list(archive *io, unsigned field, uint32_t count, uint32_t most);

SPECIALISED void wits_serialize_end(archive *io)
{
    if (archive_is_quick(io))
        io->bytes[io->length++] = 0;
    else
        wits_archive_end(io);
}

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
