-- Covering fire: the order, and the role, that the fighting tactics share.
local wits = require "wits"
local shelter = require "wits.shelter"
local squad = require "wits.squad"
local target = require "wits.target"
require "wits.cover"

local LONGEST_SHOT = 22 -- metres

local fire = {}

---A role's `suits`. Best is one who sees his target, and then one who is in cover.
---@param member wits.Agent
---@return number|false, string?
function fire.suits_gunner(member)
  if not (member.facts.armed and member.facts.loaded) then return false, "he has nothing to fire" end
  if not target.is_located(member) then return target.is_located(member) end
  if member:distance(member.target) > LONGEST_SHOT then return false, "he is out of range" end
  if not (member.target.visible or shelter.has_line(member)) then return false, "he has no line of fire" end
  return 1 + (member.target.visible and 2 or 0) + (member.facts.in_cover and 1 or 0)
end

---The order for a role to keep firing for as long as the tactic lasts.
---@param role string
---@return wits.OrderDef
function fire.order(role)
  return { role = role, goal = "lay_fire", wait = false, again = true }
end

wits.facts { fire_laid = wits.outcome }

-- Unlike a soldier who fights for himself, he does not duck between bursts.
wits.action "covering_fire" {
  token = "attack",
  requires = { armed = true, loaded = true },
  effects = { fire_laid = true },
  check = fire.suits_gunner,
  run = {
    shelter.lean_out,
    function(agent)
      if not fire.suits_gunner(agent) then return "done" end
      agent:animate(agent.target.visible and "fire" or "suppress", { aim = agent.target.position })
      return "again"
    end,
  },
}

wits.goal "lay_fire" { ordered = true, priority = squad.ORDER_PRIORITY, wants = { fire_laid = true } }

return fire
