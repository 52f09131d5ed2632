-- Patrolling: from one place of kind "patrol" to the next, by their `order` prop, with a look round at each.
local wits = require "wits"
require "wits.common.moving"

wits.tuning {
  patrol_priority = 0.1, -- priority; of the goal `patrol`, within the intent `routine`
  patrol_glance_angle = 70, -- degrees; to either side, that the agent looks at each point of its route
}

local NEAREST = { by_route = true, limit = 1 }
local NEXT_LAP = 1e9 -- added to an order that the agent has passed

---Of the points that the agent can reach, the first from this order on. The game is asked only about the next few.
---@param agent wits.Agent
---@param wanted number
---@return wits.Belief?
local function point_from(agent, wanted)
  local points, turns = agent:places("patrol"), {}
  for i = 1, #points do
    local order = points[i].props.order or math.huge
    turns[i] = order < wanted and order + NEXT_LAP or order
  end
  while true do
    local best, soonest = nil, math.huge
    for i = 1, #points do
      if turns[i] < soonest then best, soonest = i, turns[i] end
    end
    if not best or agent:can_reach(points[best]) then return points[best] end
    turns[best] = math.huge
  end
end

---The point after the last one visited. The route is a loop, which the agent joins at the nearest point.
---A point that it cannot reach is skipped.
---@param agent wits.Agent
---@return wits.Belief?, string?
local function next_point(agent)
  local wanted = agent.vars.patrol_order
  local point = wanted and point_from(agent, wanted)
  if point then return point end
  local points, why = agent:places("patrol", NEAREST)
  return points[1], why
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
