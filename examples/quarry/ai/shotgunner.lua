-- A shotgunner closes in, since its `shooting_range` is short, and leaves covering fire to the others.
local wits = require "wits"

wits.action "rush" {
  extends = "chase", cost = 0.5,
  run = { function(agent) agent:say("rushing") end, wits.inherited },
}
wits.character "shotgunner" {
  extends = "rifleman", tuning = require("numbers").shotgunner, actions = { "rush" },
  without = { "chase", "cover_fire", "take_cover", "get_to_cover", "advance_cover", "base_of_fire", "flank.shooter" },
}
