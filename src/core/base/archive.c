/* An archive: the encoding of fields. */
#include "core/base/archive.h"

#include "core/base/vector.h"

#include <float.h>
#include <limits.h>

enum {
    WIRE_MASK = (1 << WIRE_BITS) - 1,
    DEEPEST_SKIPPED = 100
};

void wits_archive_rewind(archive *io)
{
    io->length = 0;
    io->status = WITS_OK;
}

void wits_archive_dispose(archive *io)
{
    if (io->bytes)
        wits_heap_free(io->memory, io->bytes, io->capacity);
    *io = archive_for_writing(io->memory);
}

void wits_archive_fail(archive *io, wits_status status, const char *fault)
{
    if (io->status == WITS_OK) {
        io->status = status;
        io->fault = fault;
    }
    io->at = io->end;
    io->quick_until = 0;
}

bool wits_archive_require(archive *io, bool holds, const char *fault)
{
    if (!holds && io->reading)
        wits_archive_fail(io, WITS_DAMAGED, fault);
    return io->status == WITS_OK;
}

bool wits_archive_afford(archive *io, bool had_memory)
{
    if (!had_memory)
        wits_archive_fail(io, WITS_OUT_OF_MEMORY, "out of memory");
    return io->status == WITS_OK;
}

static inline uint64_t add_to_checksum(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return sum ^ sum >> 32;
}

uint64_t wits_checksum(uint64_t seed, byte_span data)
{
    uint64_t sum = seed + data.length;
    size_t left = data.length % 8;
    for (size_t at = 0; at < data.length - left; at += 8)
        sum = add_to_checksum(sum, fixed_read_8(data.bytes + at));
    return left ? add_to_checksum(sum, fixed_read(data.bytes + data.length - left, left)) : sum;
}

/* ---- Writing ---- */

static bool grow(archive *io, size_t extra)
{
    size_t capacity = (io->length + extra) * 2;
    uint8_t *grown = extra < SIZE_MAX / 4 ? wits_heap_resize(io->memory, io->bytes, io->capacity, capacity) : NULL;
    if (grown) {
        io->bytes = grown;
        io->capacity = capacity;
    }
    return wits_archive_afford(io, grown != NULL);
}

/* Where the next `extra` bytes go, or NULL. */
static inline uint8_t *room_for(archive *io, size_t extra)
{
    if (io->status != WITS_OK || (io->capacity - io->length < extra && !grow(io, extra)))
        return NULL;
    io->quick_until = io->capacity > LONGEST_FIELD ? io->capacity - LONGEST_FIELD : 0;
    return io->bytes + io->length;
}

static inline uint8_t *room_for_field(archive *io)
{
    return archive_is_quick(io) ? io->bytes + io->length : room_for(io, LONGEST_FIELD);
}

void wits_archive_append(archive *io, const void *bytes, size_t length)
{
    uint8_t *out = length > 0 ? room_for(io, length) : NULL;
    if (!out)
        return;
    memcpy(out, bytes, length);
    io->length += length;
}

void wits_archive_append_fixed(archive *io, uint64_t number, size_t size)
{
    uint8_t bytes[sizeof number];
    fixed_write(bytes, number, size);
    wits_archive_append(io, bytes, size);
}

static inline void write_counted(archive *io, unsigned field, wire type, uint64_t number)
{
    if (room_for_field(io))
        archive_put_counted(io, field, type, number);
}

/* Writes the number in the fewest bytes that lose nothing, and returns its wire type: none for zero. */
static inline wire put_real(uint8_t **out, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    if (bits == 0)
        return WIRE_NONE;
    float single = fabs(number) <= FLT_MAX || isinf(number) ? (float)number : 0;
    if (single != number) {
        fixed_write_8(*out, bits);
        *out += 8;
        return WIRE_DOUBLE;
    }
    uint32_t short_bits;
    memcpy(&short_bits, &single, sizeof short_bits);
    fixed_write_8(*out, short_bits);
    *out += 4;
    return WIRE_SINGLE;
}

static void write_real(archive *io, unsigned field, double number)
{
    uint8_t *start = room_for_field(io);
    if (!start)
        return;
    uint8_t *out = archive_put_head(start, field, WIRE_NONE);
    wire type = put_real(&out, number);
    *start |= (uint8_t)type;
    io->length += type == WIRE_NONE ? 0 : (size_t)(out - start);
}

static void write_vector(archive *io, unsigned field, const wits_vec3 *vector)
{
    uint8_t *start = room_for_field(io);
    if (!start)
        return;
    uint8_t *body = archive_put_head(start, field, WIRE_VECTOR);
    uint8_t *out = body + 1;
    unsigned types = put_real(&out, vector->x);
    types |= (unsigned)put_real(&out, vector->y) << 2;
    types |= (unsigned)put_real(&out, vector->z) << 4;
    *body = (uint8_t)types;
    io->length += types == 0 ? 0 : (size_t)(out - start);
}

static inline void write_bytes(archive *io, unsigned field, const void *bytes, size_t length)
{
    if (io->length + length >= io->quick_until && !room_for(io, length + LONGEST_FIELD))
        return;
    archive_put_counted(io, field, WIRE_BYTES, length);
    io->length += length;
    memcpy(io->bytes + io->length - length, bytes, length);
}

static void write_byte(archive *io, unsigned byte)
{
    uint8_t *out = room_for(io, 1);
    if (!out)
        return;
    *out = (uint8_t)byte;
    io->length++;
}

/* ---- Reading ---- */

/* Consumes `length` bytes. NULL if there are fewer. */
static const uint8_t *take(archive *io, uint64_t length)
{
    if (!wits_archive_require(io, length <= (uint64_t)(io->end - io->at), "a field runs past the end of its chunk"))
        return NULL;
    io->at += length;
    return io->at - length;
}

static uint64_t read_count(archive *io)
{
    uint64_t number = 0;
    for (unsigned shift = 0; wits_archive_require(io, shift < 64, "a number is too long"); shift += 7) {
        const uint8_t *byte = take(io, 1);
        number |= byte ? (uint64_t)(*byte & 0x7F) << shift : 0;
        if (byte && *byte < 0x80)
            return number;
    }
    return 0;
}

static double read_real(archive *io, unsigned type)
{
    if (type == WIRE_NONE ||
        !wits_archive_require(io, type == WIRE_SINGLE || type == WIRE_DOUBLE, "a field has the wrong type"))
        return 0;
    size_t size = type == WIRE_SINGLE ? sizeof(float) : sizeof(double);
    const uint8_t *bytes = take(io, size);
    uint64_t bits = bytes ? fixed_read(bytes, size) : 0;
    uint32_t short_bits = (uint32_t)bits;
    float single;
    double number;
    memcpy(&single, &short_bits, sizeof single);
    memcpy(&number, &bits, sizeof number);
    return type == WIRE_SINGLE ? single : number;
}

static wits_vec3 read_vector(archive *io)
{
    const uint8_t *types = take(io, 1);
    double parts[3] = {0};
    for (unsigned axis = 0; types && axis < 3; axis++)
        parts[axis] = read_real(io, *types >> 2 * axis & 3);
    return wits_vec(parts[0], parts[1], parts[2]);
}

/* The number of the next field, or UINT_MAX at the end of the record or of the bytes. */
static inline unsigned peek_field(const archive *io)
{
    if (io->at == io->end || *io->at == 0)
        return UINT_MAX;
    if (*io->at > WIRE_MASK)
        return *io->at >> WIRE_BITS;
    return io->end - io->at > 1 ? io->at[1] : 0;
}

static inline wire take_head(archive *io)
{
    unsigned head = *io->at++;
    return head > WIRE_MASK || take(io, 1) ? (wire)(head & WIRE_MASK) : WIRE_NONE;
}

static void skip_record(archive *io, unsigned depth);

static void skip_field(archive *io, unsigned depth)
{
    wire type = take_head(io);
    if (type == WIRE_COUNT)
        read_count(io);
    else if (type == WIRE_BYTES)
        take(io, read_count(io));
    else if (type == WIRE_VECTOR)
        read_vector(io);
    else if (type == WIRE_RECORD || type == WIRE_LIST)
        for (uint64_t left = type == WIRE_LIST ? read_count(io) : 1; left > 0 && archive_is_ok(io); left--)
            skip_record(io, depth + 1);
    else
        read_real(io, type);
}

static void skip_record(archive *io, unsigned depth)
{
    wits_archive_require(io, depth < DEEPEST_SKIPPED, "records are nested too deeply");
    while (io->at < io->end && *io->at)
        skip_field(io, depth);
    take(io, 1);
}

/* Moves to a field's contents and returns their type, or WIRE_NONE if the record lacks it. */
static wire find_field(archive *io, unsigned field)
{
    unsigned next;
    while ((next = peek_field(io)) < field)
        skip_field(io, 0);
    return next == field ? take_head(io) : WIRE_NONE;
}

static bool has_field(archive *io, unsigned field, wire wanted)
{
    wire type = find_field(io, field);
    return type != WIRE_NONE && wits_archive_require(io, type == wanted, "a field has the wrong type");
}

/* ---- Both ---- */

uint64_t wits_archive_count(archive *io, unsigned field, uint64_t number, uint64_t most)
{
    if (!io->reading) {
        WITS_ASSERT(number <= most); /* or a load would refuse it */
        if (number)
            write_counted(io, field, WIRE_COUNT, number);
        return number;
    }
    number = has_field(io, field, WIRE_COUNT) ? read_count(io) : 0;
    return wits_archive_require(io, number <= most, "a number is out of range") ? number : 0;
}

void wits_serialize_bits(archive *io, unsigned field, double *number)
{
    if (io->reading)
        *number = read_real(io, find_field(io, field));
    else
        write_real(io, field, *number);
}

void wits_serialize_within(archive *io, unsigned field, double *number, double low, double high)
{
    if (!io->reading) {
        write_real(io, field, *number);
        return;
    }
    wits_serialize_bits(io, field, number);
    if (!wits_archive_require(io, *number >= low && *number <= high, "a number is out of range"))
        *number = 0;
}

void wits_serialize_usually(archive *io, unsigned field, double *number, double usual, double low, double high)
{
    double kept = *number == usual ? 0 : *number;
    wits_serialize_bits(io, field, &kept);
    bool fits = wits_archive_require(io, kept == 0 || (kept >= low && kept <= high), "a number is out of range");
    if (io->reading)
        *number = fits && kept != 0 ? kept : usual;
}

void wits_serialize_number(archive *io, unsigned field, double *number)
{
    wits_serialize_within(io, field, number, -INFINITY, INFINITY);
}

void wits_archive_float(archive *io, unsigned field, float *number)
{
    double wide = *number;
    wits_serialize_bits(io, field, &wide);
    if (io->reading)
        *number = wits_archive_require(io, !(fabs(wide) > FLT_MAX) || isinf(wide), "a number is out of range")
                      ? (float)wide
                      : 0;
}

void wits_serialize_vector(archive *io, unsigned field, wits_vec3 *vector)
{
    if (io->reading)
        *vector = has_field(io, field, WIRE_VECTOR) ? read_vector(io) : wits_vec(0, 0, 0);
    else
        write_vector(io, field, vector);
}

/* An eye or a guess may lie a little beyond the furthest pose. */
void wits_serialize_point(archive *io, unsigned field, wits_vec3 *point)
{
    if (!io->reading) {
        write_vector(io, field, point);
        return;
    }
    wits_serialize_vector(io, field, point);
    if (!wits_archive_require(io, vec_is_valid(vec_scale(*point, 1e-3)), "a point is out of range"))
        *point = wits_vec(0, 0, 0);
}

void wits_serialize_bytes(archive *io, unsigned field, byte_span *span)
{
    if (io->reading) {
        bool is_present = has_field(io, field, WIRE_BYTES);
        uint64_t length = is_present ? read_count(io) : 0;
        span->bytes = is_present ? take(io, length) : NULL;
        span->length = span->bytes ? (size_t)length : 0;
    } else if (span->bytes) {
        write_bytes(io, field, span->bytes, span->length);
    }
}

/* The terminator is stored too, so that a string can be used in place. */
void wits_serialize_string(archive *io, unsigned field, const char **string)
{
    if (!io->reading) {
        if (*string)
            write_bytes(io, field, *string, strlen(*string) + 1);
        return;
    }
    byte_span span = {0};
    wits_serialize_bytes(io, field, &span);
    bool is_whole =
        !span.bytes || (span.length > 0 && memchr(span.bytes, 0, span.length) == &span.bytes[span.length - 1]);
    *string = wits_archive_require(io, is_whole, "a string has no end") ? (const char *)span.bytes : NULL;
}

bool wits_archive_record(archive *io, unsigned field, bool is_present)
{
    if (io->reading)
        return has_field(io, field, WIRE_RECORD);
    uint8_t *out = is_present ? room_for(io, LONGEST_FIELD) : NULL;
    if (out)
        io->length = (size_t)(archive_put_head(out, field, WIRE_RECORD) - io->bytes);
    return is_present;
}

uint32_t wits_serialize_list(archive *io, unsigned field, uint32_t count, uint32_t most)
{
    if (!io->reading) {
        WITS_ASSERT(count <= most);
        if (count > 0)
            write_counted(io, field, WIRE_LIST, count);
        return count;
    }
    uint64_t stated = has_field(io, field, WIRE_LIST) ? read_count(io) : 0;
    bool fits = stated <= most && stated <= (uint64_t)(io->end - io->at);
    return wits_archive_require(io, fits, "a list is too long") ? (uint32_t)stated : 0;
}

void wits_archive_end(archive *io)
{
    if (io->reading)
        skip_record(io, 0);
    else
        write_byte(io, 0);
}

uint32_t wits_serialize_array(archive *io, unsigned field, void *items, uint32_t *count, uint32_t *capacity,
                              size_t item_size, uint32_t most)
{
    uint32_t wanted = wits_serialize_list(io, field, *count, most);
    if (io->reading && wanted > *capacity &&
        !wits_archive_afford(io, wits_array_grow(io->memory, items, capacity, wanted, SIZE_MAX, item_size)))
        wanted = 0;
    /* An array that is being used again still has its old items past its count. */
    if (io->reading && wanted > *count) {
        char *block;
        memcpy(&block, items, sizeof block);
        memset(block + *count * item_size, 0, (wanted - *count) * item_size);
    }
    return *count = wanted;
}
