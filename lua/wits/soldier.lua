-- The stock soldier: `require "wits.soldier"`, then use or extend the character "soldier". docs/cast/cast.md lists the
-- animations, facts and places that it expects of the game.
local wits = require "wits"
local intents = require "wits.common.intents"
local reactions = require "wits.common.reactions"
require "wits.soldier.cover_fire"
require "wits.soldier.grenades"
require "wits.soldier.barks"

local LOOK_EVERY = 0.15 -- seconds; still quicker than a player can react

wits.character "soldier" {
  senses = { every = LOOK_EVERY },
  intents = intents,
  actions = {
    "go_to", "keep_watch", "inspect", "check_hiding_place", "doors",
    "weapon_handling", "fighting", "cover", "cover_fire", "throw_grenade", "lie_in_wait",
    "danger", "burning", "reactions",
  },
  barks = { "soldier" },
  on = { hurt = reactions.hurt, died = reactions.died },
}
