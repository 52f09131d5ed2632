-- The time of day, walking, and using a place. Every cost in the village is in seconds.
local wits = require "wits"

wits.facts {
  period = wits.external(wits.shared(wits.enum { "work", "evening", "night" }, "world")),
  at     = wits.location,
}

wits.action "go_to" {
  effects       = { at = wits.arg },
  distance_cost = 0.3,
  run           = function(agent, place) agent:move_to(place) end,
}

local common = {}

---A consideration that is 1 in that period of the day, and 0 otherwise.
---@param period "work"|"evening"|"night"
---@return wits.Consideration
function common.during(period)
  return { name = period, input = function(agent) return agent.facts.period == period end }
end

---Completes an action that plays an animation at any place of one kind. By default the agent queues for its turn.
---@param kind string
---@param animation string
---@param action wits.ActionDef
---@return wits.ActionDef
function common.use(kind, animation, action)
  action.choose = function(agent) return agent:places(kind) end
  action.claim = action.claim or "step"
  action.requires = action.requires or {}
  action.requires.at = wits.arg
  action.run = function(agent, place) agent:use(place, { animation = animation }) end
  return action
end

return common
