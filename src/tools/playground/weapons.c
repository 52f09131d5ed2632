/* Weapons: loading, dropping and picking up. */
#include "playground/parts.h"

void weapon_reload(game *play, body *someone)
{
    if (someone->weapon == NO_INDEX)
        return;
    const weapon_rule *weapon = &play->rules->weapons.items[someone->weapon];
    if (weapon->ammunition != NO_INDEX) {
        if (someone->items[weapon->ammunition] == 0)
            return;
        someone->items[weapon->ammunition]--;
    }
    someone->rounds = weapon->magazine;
    someone->has_news = true;
}

void weapon_drop(game *play, body *someone)
{
    int pickup = someone->weapon == NO_INDEX ? NO_INDEX : play->rules->weapons.items[someone->weapon].pickup;
    int made = pickup == NO_INDEX ? NO_INDEX : game_spawn_thing(play, pickup, someone->position);
    if (made != NO_INDEX) {
        play->things[made].owner = index_of(play, someone);
        play->things[made].rounds = someone->rounds;
    }
    someone->weapon = NO_INDEX;
    someone->rounds = 0;
    someone->has_news = true;
}

void weapon_take(game *play, body *someone, thing *pickup)
{
    int weapon = rule_of(play, pickup)->weapon;
    if (weapon == NO_INDEX)
        return;
    weapon_drop(play, someone);
    someone->weapon = weapon;
    someone->rounds = pickup->rounds;
    pickup->rounds = 0;
}
