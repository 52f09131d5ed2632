/* Hashing and random streams: the same numbers on every platform. */
#ifndef WITS_SUPPORT_HASH_H
#define WITS_SUPPORT_HASH_H

#include <wits/types.h>

#include <math.h>
#include <string.h>

/* SplitMix64's finaliser. */
static inline uint64_t hash_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
    return bits ^ (bits >> 31);
}

static inline uint64_t hash_combine(uint64_t hash, uint64_t bits)
{
    return hash_mix(hash * UINT64_C(0x9E3779B97F4A7C15) + bits + 1);
}

/* Quick, for a run of several that ends in hash_mix. NaNs are all one, since processors differ in their bits. */
static inline uint64_t hash_number(uint64_t hash, double number)
{
    uint64_t bits = 1;
    if (!isnan(number))
        memcpy(&bits, &number, sizeof bits);
    hash = (hash ^ bits) * UINT64_C(0x9E3779B97F4A7C15);
    return hash << 32 | hash >> 32;
}

static inline uint64_t hash_point(uint64_t hash, wits_vec3 where)
{
    return hash_number(hash_number(hash_number(hash, where.x), where.y), where.z);
}

/* FNV-1a. */
#define HASH_START UINT64_C(0xCBF29CE484222325)

static inline uint64_t hash_byte(uint64_t hash, unsigned char byte)
{
    return (hash ^ byte) * UINT64_C(0x100000001B3);
}

static inline uint64_t hash_more_bytes(uint64_t hash, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = hash_byte(hash, ((const unsigned char *)bytes)[i]);
    return hash;
}

static inline uint64_t hash_bytes(const void *bytes, size_t length)
{
    return hash_more_bytes(HASH_START, bytes, length);
}

/* SplitMix64. Each user has a stream of its own, so that one's draws never shift another's. */
typedef struct random_stream {
    uint64_t state;
} random_stream;

static inline random_stream random_start(uint64_t seed, uint64_t stream)
{
    return (random_stream){hash_combine(hash_mix(seed), stream)};
}

static inline uint64_t random_bits(random_stream *stream)
{
    return hash_mix(stream->state += UINT64_C(0x9E3779B97F4A7C15));
}

/* In [0, 1). */
static inline double random_fraction(random_stream *stream)
{
    return (double)(random_bits(stream) >> 11) * 0x1p-53;
}

/* In [0, count). */
static inline uint32_t random_below(random_stream *stream, uint32_t count)
{
    return (uint32_t)(((random_bits(stream) >> 32) * count) >> 32);
}

#endif
