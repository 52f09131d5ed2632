-- The stock soldier: `require "wits.soldier"`, then use or extend the character "soldier".
--
-- The game plays the animations "look", "fire", "reload" and "melee", moves at the paces "walk" and "run", and may have
-- places of the kinds "patrol", "cover", "weapon" and "ammunition".
local wits = require "wits"
require "wits.fighting"
require "wits.patrol"
require "wits.searching"
require "wits.soldier_barks"

wits.character "soldier" {
  goals = { "kill_enemy", "search", "investigate", "patrol" },
  actions = { "go_to", "keep_watch", "inspect", "check_hiding_place", "weapon_handling", "fighting" },
  barks = { "soldier" },
}
