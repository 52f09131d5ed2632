-- flush_out: one member throws a grenade at an enemy who stays in cover, and the rest shoot when the enemy runs.
local wits = require "wits"
local fire = require "wits.tactics.covering_fire"
local grenades = require "wits.soldier.grenades"
local squad = require "wits.tactics.squad"
local target = require "wits.common.target"

local PRIORITY = 0.8
local STILL = 1 -- metres a second, below which an enemy counts as camping
local THROW_SECONDS = 4
local CATCH_SECONDS = 1 -- of fire after the throw

---@param member wits.Agent
---@return boolean, string?
local function can_flush(member)
  if member.facts.grenades == 0 then return false, "the agent has no grenade" end
  if not target.is_located(member) then return target.is_located(member) end
  if member.target.velocity:length() > STILL then return false, "the enemy is on the move" end
  return grenades.can_throw(member)
end

wits.goal "flush" { ordered = true, priority = squad.ORDER_PRIORITY, wants = { target_flushed = true } }

wits.tactic "flush_out" {
  priority = function(leader) return target.is_located(leader) and PRIORITY, "no enemy is located" end,
  roles = {
    { name = "thrower", suits = can_flush },
    { name = "shooter", max = 15, suits = fire.suits },
  },
  stages = {
    {
      name = "throw", timeout = THROW_SECONDS,
      orders = { fire.order("shooter"), { role = "thrower", goal = "flush" } },
    },
    { name = "catch", lasts = CATCH_SECONDS, orders = { fire.order("thrower") } },
  },
  cooldown = 1,
}
