/* Finding the lowest and the highest bit that is set in a word. */
#ifndef WITS_SUPPORT_BIT_SCAN_H
#define WITS_SUPPORT_BIT_SCAN_H

#include <stdint.h>

#if defined(_MSC_VER) && defined(_WIN64)
#include <intrin.h>
#endif

/* `word` is not zero. */
static inline uint32_t lowest_bit(uint64_t word)
{
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(word);
#elif defined(_MSC_VER) && defined(_WIN64)
    unsigned long bit;
    _BitScanForward64(&bit, word);
    return bit;
#else
    uint32_t bit = 0;
    for (; !(word & 1); word >>= 1)
        bit++;
    return bit;
#endif
}

/* `word` is not zero. */
static inline uint32_t highest_bit(uint64_t word)
{
#if defined(__GNUC__)
    return 63 - (uint32_t)__builtin_clzll(word);
#else
    uint32_t bit = 0;
    for (uint32_t half = 32; half > 0; half /= 2)
        bit += word >> (bit + half) ? half : 0;
    return bit;
#endif
}

#endif
