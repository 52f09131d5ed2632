-- base_of_fire: between moves, all members who see an enemy hold their positions and split the targets between them.
local wits = require "wits"
local fire = require "wits.tactics.covering_fire"
local squad = require "wits.tactics.squad"

wits.tuning {
  base_of_fire_priority = 0.55, -- priority; of the tactic `base_of_fire`
  volley_time = 1, -- seconds; of fire, before the squad chooses a tactic again
  covering_fire_range = 24,
}

local SEES_ENEMY = { "memories.contact", visible = true, within = "covering_fire_range", why = "the agent has no shot" }

-- The role has already tested what the order needs, and nobody calls a volley aloud.
local volley = fire.order("shooter")
volley.rehearse = false

wits.tactic "base_of_fire" {
  priority = "base_of_fire_priority",
  check = function(leader)
    if leader.squad.size == 1 then return false, "the leader is alone" end
    return squad.sees_enemy(leader), "nobody sees the enemy"
  end,
  keep = squad.while_fighting,
  roles = { { name = "shooter", max = 16, suits = { when = SEES_ENEMY, fire.is_able } } },
  stages = { { name = "volley", lasts = "volley_time", orders = { volley } } },
  commitment = "volley_time", -- a volley that has been called is fired
  cooldown = 0,
}
