/* The defaults of the structs in wits/perception.h. */
#include <wits/perception.h>

#include "core/base/sized.h"

void wits_init_noise_def(wits_noise_def *def, size_t size)
{
    sized_init(def, size, &(wits_noise_def){0}, sizeof *def);
}

void wits_init_damage_def(wits_damage_def *def, size_t size)
{
    sized_init(def, size, &(wits_damage_def){.amount = 1}, sizeof *def);
}

void wits_init_memory_def(wits_memory_def *def, size_t size)
{
    sized_init(def, size, &(wits_memory_def){.confidence = 1, .strength = 1}, sizeof *def);
}

void wits_init_detection(wits_detection *detection, size_t size)
{
    sized_init(detection, size, &(wits_detection){0}, sizeof *detection);
}
