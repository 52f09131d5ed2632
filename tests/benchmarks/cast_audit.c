/* Many seeds of the warehouse, on its own level and on the maps under WITS_DATA: is anyone stuck, idle or hoarding?
 * Arguments give the number of seeds, and one map to play in place of them all. */
#include "lua/audit.h"

#include <stdio.h>
#include <stdlib.h>

static int audit_level(const char *name, const char *map, unsigned long seeds)
{
    audit found = {0};
    for (uint64_t seed = 1; seed <= seeds; seed++)
        audit_game(&found, (game_options){.scenario = "examples/warehouse", .map = map, .seed = seed});
    printf(
        "%-14s %d games, %d samples under threat: %d still with a reason, %d without, %d stuck, %d leaks, %d errors\n",
        name, found.games, found.samples, found.explained, found.unexplained, found.stuck, found.leaks, found.errors);
    if (audit_faults(&found))
        puts(found.first_fault);
    fflush(stdout);
    return audit_faults(&found);
}

int main(int count, char **words)
{
    static const char *const maps[] = {"AR0011SR", "arena", "brc202d", "den312d", "ht_mansion_n", "orz900d"};
    unsigned long seeds = count > 1 ? strtoul(words[1], NULL, 10) : 200;
    const char *data = getenv("WITS_DATA");
    if (count > 2)
        return audit_level(words[2], words[2], seeds) ? EXIT_FAILURE : EXIT_SUCCESS;
    int faults = audit_level("warehouse", NULL, seeds);
    for (size_t i = 0; data && i < sizeof maps / sizeof *maps; i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/grids/%s.map", data, maps[i]);
        faults += audit_level(maps[i], path, seeds);
    }
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
