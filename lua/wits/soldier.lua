-- The stock soldier: `require "wits.soldier"`, then use or extend the character "soldier". docs/cast/cast.md lists the
-- animations, facts and places that it expects of the game.
local wits = require "wits"
local holding = require "wits.common.holding"
local intents = require "wits.common.intents"
local moving = require "wits.common.moving"
local reactions = require "wits.common.reactions"
local return_fire = require "wits.common.return_fire"
require "wits.soldier.cover_fire"
require "wits.soldier.grenades"
require "wits.soldier.barks"

local LOOK_EVERY = 0.15 -- seconds; still quicker than a player can react

wits.character "soldier" {
  senses = { every = LOOK_EVERY },
  routes = moving.ROUTES,
  intents = intents,
  goals = { "return_fire", "holding" },
  actions = {
    "go_to", "keep_watch", "inspect", "check_hiding_place", "doors",
    "weapon_handling", "fighting", "cover", "cover_fire", "look_for_shot", "throw_grenade", "lie_in_wait",
    "danger", "burning", "reactions", "holding",
  },
  barks = { "soldier" },
  on = {
    hurt = reactions.hurt, died = reactions.died, saw_enemy = return_fire.note_sighting,
    hold_post = holding.take_post, leave_post = holding.leave_post,
  },
}
