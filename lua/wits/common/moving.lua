-- Moving. One action serves every destination. When another action requires `at = X`, the planner calls `go_to` with X,
-- because `go_to` has the effect `at = wits.arg`.
local wits = require "wits"
require "wits.common.shelter"

local moving = {
  COST_PER_METRE = 0.1,
  METRES_PER_COST = 10, -- its inverse, for scripts that write their own cost functions
  -- For a character's `routes`: no move is sent that is known to be in vain, and moves keep away from hazards.
  ROUTES = { check = true, avoid = "danger", radius = 5 },
}

wits.tuning {
  cost_per_metre = moving.COST_PER_METRE, -- cost; of each metre that a plan walks; an ordinary action costs 1
  hurrying_alarm = 0.55, -- alarm; from which the agent runs to a place instead of walking
}

---@param agent wits.Agent
---@return "run"|"walk"
function moving.pace(agent)
  return agent.alarm >= agent.tuning.hurrying_alarm and "run" or "walk"
end

---Has doors.lua look for a door or a window that leads to the destination, unless the agent holds a post.
---@param agent wits.Agent
---@param destination wits.Vector
function moving.ask_for_way_through(agent, destination)
  if agent.post then return end
  agent.vars.unreached = destination
  agent.facts.blocked = true
end

---The `stop` of an action that walks to agent.vars.course.
---@param agent wits.Agent
---@param reason wits.StopReason
function moving.note_blockage(agent, reason)
  if reason == "failed" and agent.vars.course then moving.ask_for_way_through(agent, agent.vars.course) end
end

---A stage: turn round to look the other way.
---@param agent wits.Agent
function moving.look_behind(agent)
  agent:animate("look", { aim = agent.position - agent.facing * 5 })
end

wits.facts { at = wits.location, blocked = wits.external(false) }

wits.action "go_to" {
  -- Moving gives up cover and sight of the target, so a plan does its errands first.
  effects = { at = wits.arg, has_shot = false, beside_target = false, in_cover = false },
  distance_cost = "cost_per_metre",
  check = function(agent, place) return agent:can_reach(place) end,
  run = function(agent, place) agent:move_to(place, { pace = moving.pace(agent), avoid = agent.target }) end,
}

return moving
