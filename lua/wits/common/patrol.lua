-- Patrolling: from one place of kind "patrol" to the next, by their `order` prop, with a look round at each.
local wits = require "wits"
require "wits.common.moving"

wits.tuning {
  patrol_priority = 0.1, -- priority; of the goal `patrol`, within the intent `routine`
  patrol_glance_angle = 70, -- degrees; to either side, that the agent looks at each point of its route
}

---The point after the last one visited. The route is a loop, which the agent joins at the nearest point.
---A point that it cannot reach is skipped.
---@param agent wits.Agent
---@return wits.Belief?, string?
local function next_point(agent)
  local wanted = agent.vars.patrol_order
  local points, why = agent:places("patrol", { by_route = true, limit = not wanted and 1 or nil })
  if not wanted then return points[1], why end
  local first, following
  for _, point in ipairs(points) do
    local order = point.props.order
    if order and order >= wanted and (not following or order < following.props.order) then following = point end
    if order and (not first or order < first.props.order) then first = point end
  end
  return following or first or points[1], why
end

---@param turns number how many times `patrol_glance_angle` to turn, anticlockwise
---@return wits.Stage
local function glance(turns)
  return function(agent)
    agent:animate("look", { aim = agent.position + agent.facing:turned(turns * agent.tuning.patrol_glance_angle) * 5 })
  end
end

wits.facts { patrolled = wits.outcome }

wits.action "keep_watch" {
  choose = next_point,
  requires = { at = wits.arg },
  effects = { patrolled = true },
  run = { glance(1), glance(-2) },
  stop = function(agent, reason, point)
    if reason == "done" then agent.vars.patrol_order = (point.props.order or 0) + 1 end
  end,
}

wits.goal "patrol" { wants = { patrolled = true }, priority = "patrol_priority" }
