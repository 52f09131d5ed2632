/* Union-find over numbers. Each number's parent is no greater than itself, so a set's root is its least member. */
#ifndef WITS_GRID_SETS_H
#define WITS_GRID_SETS_H

#include <stdint.h>

static inline uint32_t set_root(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

/* Merges two sets, and returns their root. */
static inline uint32_t set_join(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = set_root(parents, a);
    b = set_root(parents, b);
    uint32_t root = a < b ? a : b;
    parents[a] = parents[b] = root;
    return root;
}

#endif
