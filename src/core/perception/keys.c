/* Sorting the integer keys that order observers, undetected enemies and places. */
#include "core/perception/state.h"

/* Shell's sort, which needs no memory. */
void wits_keys_sort(key_list *keys)
{
    static const uint32_t gaps[] = {8929, 3905, 1750, 701, 301, 132, 57, 23, 10, 4, 1};
    for (size_t step = keys->count < 16 ? COUNT_OF(gaps) - 1 : 0; step < COUNT_OF(gaps); step++) {
        uint32_t gap = gaps[step];
        for (uint32_t i = gap; i < keys->count; i++) {
            uint64_t key = keys->items[i];
            uint32_t at = i;
            for (; at >= gap && keys->items[at - gap] > key; at -= gap)
                keys->items[at] = keys->items[at - gap];
            keys->items[at] = key;
        }
    }
}
