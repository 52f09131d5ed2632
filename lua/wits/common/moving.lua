-- Moving. One action serves every destination. When another action requires `at = X`, the planner calls `go_to` with X,
-- because `go_to` has the effect `at = wits.arg`.
local wits = require "wits"
require "wits.common.shelter"

local METRES_PER_COST = 10 -- a walk this long costs as much as an ordinary action
local HURRYING_ALARM = 0.55 -- from 0 to 1; at this alarm the agent runs

local moving = { METRES_PER_COST = METRES_PER_COST }

---The `stop` of an action that walks to agent.vars.course. If it fails, doors.lua looks for a way through.
---@param agent wits.Agent
---@param reason wits.StopReason
function moving.note_blockage(agent, reason)
  if reason ~= "failed" or not agent.vars.course then return end
  agent.vars.unreached = agent.vars.course
  agent.facts.blocked = true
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
  cost = function(agent, place) return 1 + agent:path_cost(place) / METRES_PER_COST end,
  run = function(agent, place)
    agent:move_to(place, { pace = agent.alarm >= HURRYING_ALARM and "run" or "walk", avoid = agent.target })
  end,
}

return moving
