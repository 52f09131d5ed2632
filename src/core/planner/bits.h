/* Sets of small numbers, as arrays of 64-bit words. */
#ifndef WITS_PLANNER_BITS_H
#define WITS_PLANNER_BITS_H

#include "support/bit_scan.h"
#include "support/specialised.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define NO_BIT UINT32_MAX

static inline size_t words_for(size_t bit_count)
{
    return (bit_count + 63) / 64;
}

/* `count` is at most 64. */
static inline uint64_t first_bits(uint32_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

/* The least member of a set's word number `index`, which is not zero. */
static inline size_t member_at(size_t index, uint64_t word)
{
    return index * 64 + lowest_bit(word);
}

/* Runs a statement for each member, in rising order, of the set whose word number `w` is `expression`. The statement
 * may `continue` or `return`, but not `break`. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares names */
#define EACH_BIT(member, w, words, expression)                                                                         \
    for (size_t w = 0, member = 0; w < (words); w++)                                                                   \
        for (uint64_t w##_rest = (expression); w##_rest && (member = member_at(w, w##_rest), true);                    \
             w##_rest &= w##_rest - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool bits_has(const uint64_t *set, size_t bit)
{
    return set[bit / 64] >> bit % 64 & 1;
}

static inline void bits_add(uint64_t *set, size_t bit)
{
    set[bit / 64] |= UINT64_C(1) << bit % 64;
}

/* These two are quicker where `words` is a constant 1. */
SPECIALISED bool bits_has_within(const uint64_t *set, size_t bit, size_t words)
{
    return set[words == 1 ? 0 : bit / 64] >> bit % 64 & 1;
}

SPECIALISED void bits_add_within(uint64_t *set, size_t bit, size_t words)
{
    set[words == 1 ? 0 : bit / 64] |= UINT64_C(1) << bit % 64;
}

static inline void bits_remove(uint64_t *set, size_t bit)
{
    set[bit / 64] &= ~(UINT64_C(1) << bit % 64);
}

static inline void bits_put(uint64_t *set, size_t bit, bool present)
{
    bits_remove(set, bit);
    set[bit / 64] |= (uint64_t)present << bit % 64;
}

SPECIALISED void bits_clear(uint64_t *set, size_t words)
{
    for (size_t w = 0; w < words; w++)
        set[w] = 0;
}

SPECIALISED void bits_copy(uint64_t *set, const uint64_t *from, size_t words)
{
    for (size_t w = 0; w < words; w++)
        set[w] = from[w];
}

SPECIALISED void bits_unite(uint64_t *set, const uint64_t *other, size_t words)
{
    for (size_t w = 0; w < words; w++)
        set[w] |= other[w];
}

SPECIALISED bool bits_meet(const uint64_t *set, const uint64_t *other, size_t words)
{
    uint64_t shared = 0;
    for (size_t w = 0; w < words; w++)
        shared |= set[w] & other[w];
    return shared != 0;
}

SPECIALISED bool bits_within(const uint64_t *set, const uint64_t *whole, size_t words)
{
    uint64_t outside = 0;
    for (size_t w = 0; w < words; w++)
        outside |= set[w] & ~whole[w];
    return outside == 0;
}

SPECIALISED bool bits_equal(const uint64_t *set, const uint64_t *other, size_t words)
{
    for (size_t w = 0; w < words; w++)
        if (set[w] != other[w])
            return false;
    return true;
}

/* The least member of `set` that `whole` lacks, or NO_BIT. */
SPECIALISED uint32_t bits_first_outside(const uint64_t *set, const uint64_t *whole, size_t words)
{
    for (size_t w = 0; w < words; w++)
        if (set[w] & ~whole[w])
            return (uint32_t)member_at(w, set[w] & ~whole[w]);
    return NO_BIT;
}

#endif
