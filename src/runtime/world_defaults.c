/* The defaults of the structs in wits/world.h. */
#include <wits/world.h>

#include "core/base/sized.h"

void wits_init_world(wits_world *world, size_t size)
{
    const wits_world defaults = {0};
    sized_init(world, size, &defaults, sizeof defaults);
}

void wits_init_portal(wits_portal *portal, size_t size)
{
    const wits_portal defaults = {.width = 1, .openness = 1};
    sized_init(portal, size, &defaults, sizeof defaults);
}
