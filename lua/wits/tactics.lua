-- The stock soldier as one of a squad: `require "wits.tactics"`, then use or extend the character "squad_soldier".
-- docs/cast/tactics.md describes each tactic, and what it expects of the game.
local wits = require "wits"
require "wits.soldier"
require "wits.tactics.barks"
require "wits.tactics.cover"
require "wits.tactics.orderly_advance"
require "wits.tactics.base_of_fire"
require "wits.tactics.flush_out"
require "wits.tactics.search"

wits.goal_set "squad_orders" {
  "lay_fire", "run_for_cover", "move_up", "flush", "lead_file", "keep_in_file", "clear_room", "guard_room",
}
wits.action_set "squad_drills" {
  "covering_fire", "bound_forward", "take_point", "follow_in_file", "sweep_room", "guard_chokepoint",
}

wits.character "squad_soldier" {
  extends = "soldier",
  squad = { rehearse = true }, -- a member takes a role only if it has a plan for the order
  tactics = { "get_to_cover", "advance_cover", "flush_out", "base_of_fire", "orderly_advance", "search" },
  goals = { "squad_orders" },
  actions = { "squad_drills" },
  barks = { "squad" },
}
