-- Moving. One action serves every destination. When another action requires `at = X`, the planner calls `go_to` with X,
-- because `go_to` has the effect `at = wits.arg`.
local wits = require "wits"
require "wits.common.shelter"

local moving = { METRES_PER_COST = 10 }

wits.tuning {
  metres_per_cost = moving.METRES_PER_COST, -- metres; a walk this long costs as much as an ordinary action
  hurrying_alarm = 0.55, -- alarm; from which the agent runs to a place instead of walking
}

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
  cost = function(agent, place) return 1 + agent:path_cost(place) / agent.tuning.metres_per_cost end,
  run = function(agent, place)
    local pace = agent.alarm >= agent.tuning.hurrying_alarm and "run" or "walk"
    agent:move_to(place, { pace = pace, avoid = agent.target })
  end,
}

return moving
