-- A tactic: one member runs round to the enemy's side, while the rest keep firing.
local wits = require "wits"
local fire = require "wits.tactics.covering_fire"

wits.query "flank_spot" {
  from    = { ring = "flank_radius", around = "target" },
  require = { { "angle", min = "flank_angle" }, "line_of_fire", "reachable" },
  score   = { { input = "path_cost", from = 80, to = 0 } },
}
wits.goal "go_round" { ordered = true, priority = "order_priority", wants = { at = wits.arg } }
wits.tactic "flank" {
  priority = 0.75, cooldown = "flank_cooldown",
  roles = { { name = "flanker", suits = fire.is_able }, { name = "shooter", max = 15, suits = fire.suits } },
  stages = { { name = "go_round", timeout = 12, orders = {
    fire.order("shooter"), { role = "flanker", goal = "go_round", subject = "flank_spot" },
  } } },
}
