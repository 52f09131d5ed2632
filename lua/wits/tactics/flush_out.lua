-- flush_out: one member throws a grenade at an enemy who stays in cover, and the rest shoot when the enemy runs.
local wits = require "wits"
local fire = require "wits.tactics.covering_fire"
local grenades = require "wits.soldier.grenades"
local squad = require "wits.tactics.squad"
local target = require "wits.common.target"

wits.tuning {
  flush_out_priority = 0.8, -- priority; of the tactic `flush_out`
  flush_out_speed_limit = 1, -- metres a second; below which an enemy counts as staying put
  flush_out_timeout = 4, -- seconds; that the thrower has to throw
  flush_out_fire_time = 1, -- seconds; of fire after the throw
  flush_out_cooldown = 1, -- seconds; before the tactic may start again
  grenade_min_range = 7,
  grenade_max_range = 18,
  order_priority = squad.ORDER_PRIORITY,
}

local HAS_GRENADE_IN_RANGE = {
  { "facts.grenades", why = "the agent has no grenade" },
  target.IS_LOCATED,
  { "target_distance", min = "grenade_min_range", max = "grenade_max_range", why = "the range is wrong" },
}

---@param member wits.Agent
---@return boolean, string?
local function can_flush(member)
  if member.target.velocity:length() > member.tuning.flush_out_speed_limit then
    return false, "the enemy is on the move"
  end
  return grenades.can_throw(member)
end

wits.goal "flush" { ordered = true, priority = "order_priority", wants = { target_flushed = true } }

wits.tactic "flush_out" {
  priority = "flush_out_priority",
  check = { when = { target.IS_LOCATED, why = "no enemy is located" } },
  keep = squad.while_fighting,
  roles = {
    { name = "thrower", suits = { when = HAS_GRENADE_IN_RANGE, can_flush } },
    { name = "shooter", max = 15, suits = fire.suits },
  },
  stages = {
    {
      name = "throw", timeout = "flush_out_timeout",
      orders = { fire.order("shooter"), { role = "thrower", goal = "flush" } },
    },
    { name = "catch", lasts = "flush_out_fire_time", orders = { fire.order("thrower") } },
  },
  cooldown = "flush_out_cooldown",
}
