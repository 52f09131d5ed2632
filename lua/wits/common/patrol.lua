-- Patrolling: from one place of kind "patrol" to the next, by their `order` prop, with a look round at each.
local wits = require "wits"
require "wits.common.moving"

local PRIORITY = 0.1
local GLANCE_DEGREES = 70 -- to either side

---The point after the last one visited. The route is a loop, which the agent joins at the nearest point.
---@param agent wits.Agent
---@return wits.Belief?
local function next_point(agent)
  local points = agent:places("patrol")
  local wanted = agent.vars.patrol_order
  if not wanted then return points[1] end
  local first
  for _, point in ipairs(points) do
    local order = point.props.order
    if order == wanted then return point end
    if order == 1 then first = point end
  end
  return first or points[1]
end

---@param degrees number
---@return wits.Stage
local function glance(degrees)
  return function(agent) agent:animate("look", { aim = agent.position + agent.facing:turned(degrees) * 5 }) end
end

wits.facts { patrolled = wits.outcome }

wits.action "keep_watch" {
  choose = next_point,
  requires = { at = wits.arg },
  effects = { patrolled = true },
  run = { glance(GLANCE_DEGREES), glance(-2 * GLANCE_DEGREES) },
  stop = function(agent, reason, point)
    if reason == "done" then agent.vars.patrol_order = (point.props.order or 0) + 1 end
  end,
}

wits.goal "patrol" { wants = { patrolled = true }, priority = PRIORITY }
