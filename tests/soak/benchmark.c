/* Each scenario for eight hours and a thousand reloads, with its memory by the hour. Arguments name other scenarios. */
#include "soak/soak.h"

#include <stdio.h>

enum {
    HOURS = 8
};

static void report(const char *folder)
{
    soak_reading hours[HOURS];
    soak(&(soak_plan){folder, HOURS, 3600, 125, 600}, hours);
    printf("%s\nhour  resting KB  peak KB  reserved KB  spawns  deaths  actions  reloads  refused\n", folder);
    for (const soak_reading *hour = hours; hour < hours + HOURS; hour++)
        printf("%4d %11.1f %8.0f %12.0f %7ld %7ld %8ld %8ld %8ld\n", (int)(hour - hours) + 1,
               (double)hour->resting / 1e3, (double)hour->peak / 1e3, (double)hour->reserved / 1e3, hour->spawns,
               hour->deaths, hour->actions, hour->reloads, hour->refusals);
    fflush(stdout);
}

int main(int count, char **arguments)
{
    static const char *const examples[] = {"examples/warehouse", "examples/stealth", "examples/horde",
                                           "examples/dungeon", "examples/museum"};
    for (size_t i = 0; count == 1 && i < sizeof examples / sizeof *examples; i++)
        report(examples[i]);
    for (int i = 1; i < count; i++)
        report(arguments[i]);
    return 0;
}
