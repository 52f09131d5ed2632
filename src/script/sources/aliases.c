/* The names under which release 1.0.0 offered the stock modules that have moved since. */
#include "script/sources/stock.h"
#include "support/array.h"

#include <string.h>

static const struct {
    const char *old_name;
    const char *name;
} aliases[] = {
    {"wits.ambush", "wits.common.ambush"},
    {"wits.burning", "wits.common.burning"},
    {"wits.companion_aid", "wits.companion.aid"},
    {"wits.companion_barks", "wits.companion.barks"},
    {"wits.companion_defending", "wits.companion.defending"},
    {"wits.companion_following", "wits.companion.following"},
    {"wits.companion_orders", "wits.companion.orders"},
    {"wits.companion_supplies", "wits.companion.supplies"},
    {"wits.companion_team", "wits.companion.team"},
    {"wits.cover", "wits.common.cover"},
    {"wits.cover_fire", "wits.soldier.cover_fire"},
    {"wits.danger", "wits.common.danger"},
    {"wits.doors", "wits.common.doors"},
    {"wits.fighting", "wits.common.fighting"},
    {"wits.grenades", "wits.soldier.grenades"},
    {"wits.guard_barks", "wits.guard.barks"},
    {"wits.guard_clues", "wits.guard.clues"},
    {"wits.guard_duty", "wits.guard.duty"},
    {"wits.guard_looking", "wits.guard.investigating"},
    {"wits.guard_search", "wits.guard.search"},
    {"wits.guard_senses", "wits.guard.senses"},
    {"wits.infected_hunting", "wits.infected.hunting"},
    {"wits.infected_idling", "wits.infected.idling"},
    {"wits.intents", "wits.common.intents"},
    {"wits.monster_hunting", "wits.monster.hunting"},
    {"wits.monster_surviving", "wits.monster.surviving"},
    {"wits.moving", "wits.common.moving"},
    {"wits.patrol", "wits.common.patrol"},
    {"wits.reactions", "wits.common.reactions"},
    {"wits.searching", "wits.common.searching"},
    {"wits.shelter", "wits.common.shelter"},
    {"wits.soldier_barks", "wits.soldier.barks"},
    {"wits.squad", "wits.tactics.squad"},
    {"wits.squad_barks", "wits.tactics.barks"},
    {"wits.squad_fire", "wits.tactics.covering_fire"},
    {"wits.tactics_cover", "wits.tactics.cover"},
    {"wits.tactics_file", "wits.tactics.orderly_advance"},
    {"wits.tactics_fire", "wits.tactics.base_of_fire"},
    {"wits.tactics_flush", "wits.tactics.flush_out"},
    {"wits.tactics_search", "wits.tactics.search"},
    {"wits.target", "wits.common.target"},
    {"wits.weapons", "wits.common.weapons"},
};

const char *wits_stock_alias(const char *module)
{
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (strcmp(module, aliases[i].old_name) == 0)
            return aliases[i].name;
        if (strcmp(module, aliases[i].name) == 0)
            return aliases[i].old_name;
    }
    return module;
}
