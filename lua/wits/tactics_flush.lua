-- flush_out: one throws a grenade at an enemy who has gone to ground, and the rest shoot him as he runs.
local wits = require "wits"
local fire = require "wits.squad_fire"
local grenades = require "wits.grenades"
local squad = require "wits.squad"
local target = require "wits.target"

local PRIORITY = 0.8
local HIDDEN_SECONDS = 1 -- out of sight, before he counts as camping
local FUSE_SECONDS = 3

---@param member wits.Agent
---@return boolean, string?
local function can_flush(member)
  if member.facts.grenades == 0 then return false, "he has no grenade" end
  if not target.is_located(member) or member.target.age < HIDDEN_SECONDS then return false, "nobody is camping" end
  return grenades.can_throw(member)
end

wits.goal "flush" { ordered = true, priority = squad.ORDER_PRIORITY, wants = { target_flushed = true } }

wits.tactic "flush_out" {
  priority = function(leader) return target.is_located(leader) and PRIORITY, "no enemy is located" end,
  roles = {
    { name = "thrower", suits = can_flush },
    { name = "gunner", max = 5, suits = fire.suits_gunner },
  },
  stages = {
    { name = "throw", timeout = 4, orders = { { role = "thrower", goal = "flush" } } },
    { name = "catch", lasts = FUSE_SECONDS, orders = { fire.order("gunner"), fire.order("thrower") } },
  },
  cooldown = 5,
}
